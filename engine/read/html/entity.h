/* HTML's character references, such as "&eacute;" and "&#233;". libxml2 has only the names of
 * HTML 4, so the build takes the standard's from Python's library: see scripts/list-entities. */
#pragma once

#include "engine/read/bytes/span.h"

#include <glib.h>

/* `text` starts with "&". Returns the size of the reference there, having set one character or
 * two; the second is 0 if there is none. An ampersand that starts no reference stands for itself.
 */
size_t engine_entity_read(EngineSpan text, gunichar characters[2]);
