/* The text of HTML, and of the loose SGML inside TREC documents. No tree is built, so the time is
 * linear however the elements nest.
 *
 * Debian's parsers do not keep to that: gumbo takes time in the square of the depth, and libxml2 in
 * the square of a tag's attributes. */
#pragma once

#include "engine/read/bytes/span.h"

#include <glib.h>

/* Appends the text of UTF-8 markup, without comments, scripts, styles or templates, and with
 * character references replaced. */
void engine_markup_append_text(GString *text, EngineSpan markup);

/* The label of the character set that a <meta> declares, or else an XML declaration; or an empty
 * span. One that is known is preferred. */
EngineSpan engine_markup_find_charset(EngineSpan markup);
