/* Which of a web archive's captures are documents. */
#pragma once

#include "engine/read/bytes/span.h"

/* Each is a borrowed list with commas between its items, or NULL for the default. */
typedef struct {
    const char *statuses; /* an x stands for any digit: "200,4xx" */
    const char *types;    /* a final * stands for any ending */
} EngineSelection;

#define ENGINE_DEFAULT_STATUSES "200"
#define ENGINE_DEFAULT_TYPES "text/html,application/xhtml+xml,text/plain"

/* Whether a list is well formed. */
bool engine_selection_are_statuses(const char *list);
bool engine_selection_are_types(const char *list);

/* `status` is three digits, and `type` has no parameters. */
bool engine_selection_has_status(EngineSelection selection, EngineSpan status);
bool engine_selection_has_type(EngineSelection selection, EngineSpan type);
