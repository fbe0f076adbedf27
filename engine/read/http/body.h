/* Undoes the chunking and the compression of an HTTP body. */
#pragma once

#include "engine/read/http/http.h"
#include "engine/read/skip.h"

#include <glib.h>

/* Replaces the response's body. If that changed, `*storage`, which starts as NULL, holds it for the
 * caller to free. A coding that the crawler has already undone is passed over, and a body that was
 * cut short gives what it has. Returns false, with the `reason`, if it is corrupt or too large. */
bool engine_body_decode(EngineResponse *response, bool is_truncated, GString **storage,
                        EngineSkipReason *reason);
