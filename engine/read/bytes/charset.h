/* Character sets as the web uses them. ICU knows their labels and converts them. */
#pragma once

#include "engine/read/bytes/span.h"

#include <glib.h>

/* The name that ICU has for what the web means by `label`, or NULL if it is unknown. */
const char *engine_charset_find(EngineSpan label);

/* The same for a byte-order mark, which this removes, or NULL if `bytes` has none. */
const char *engine_charset_cut_mark(EngineSpan *bytes);

/* Whether even ASCII takes several bytes in it. `charset` may be NULL. */
bool engine_charset_is_wide(const char *charset);

/* NULs are valid. */
bool engine_charset_is_valid_utf8(EngineSpan bytes);

/* Appends `bytes` as UTF-8, with U+FFFD for any that are invalid. Returns whether none were. */
bool engine_charset_append(GString *text, EngineSpan bytes, const char *charset);

/* Appends UTF-8, reading each byte that is not valid in it as windows-1252. The HTML standard
 * has that for pages that declare nothing, which old crawls are full of. */
void engine_charset_append_mended(GString *text, EngineSpan bytes);

/* The character that a byte stands for in windows-1252. */
gunichar engine_charset_windows_1252(char byte);

/* Whether the start of `bytes` shows that they are not text. `label` is as declared, or NULL. */
bool engine_charset_is_binary(EngineSpan bytes, const char *label);
