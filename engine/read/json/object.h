/* The members of a JSON object, found in one pass and without building a tree, since the indexer's
 * workers wait for this. json-glib builds one, and yajl refuses a whole line for the NaN that
 * Python writes in a member that is not even wanted. */
#pragma once

#include "engine/read/bytes/span.h"

#include <glib.h>

/* Sets each of `values` to the member with that one of `names`, as it is written, or to an empty
 * span. Returns whether `text` is one object and no more; if not, those before the fault are set,
 * and so is a string that is cut short. Inside a nested value only strings and depth are checked.
 */
bool engine_object_scan(EngineSpan text, const char *const *names, size_t count,
                        EngineSpan *values);

bool engine_object_is_string(EngineSpan value);

/* Appends the text of a string from a sound object. Half a surrogate pair becomes U+FFFD. */
void engine_object_append_string(GString *text, EngineSpan value);
