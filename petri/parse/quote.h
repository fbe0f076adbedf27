/* Names in quotes, written and read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether it needs no quotes: letters, digits and "_", not led by a digit and not reserved. */
bool petri_name_is_plain(const char *name);

/* Appends the name in quotes. It is valid UTF-8 and holds no line break. */
void petri_append_quoted(GString *text, const char *name);

/* Appends what the quotes hold, and returns what follows them; NULL if the line ends first. */
const char *petri_read_quoted(const char *opening, GString *name);

/* A whole name as an option gives it, with or without quotes: in tray, "in tray" or M."in tray".
 * It ends with the text or at a `stop` outside quotes, where `end` is left. The caller frees it. */
char *petri_read_typed_name(const char *text, char stop, const char **end);
