/* Why something in a collection is not indexed. */
#pragma once

#include <stdbool.h>

typedef enum {
    ENGINE_SKIP_INDEXED,
    ENGINE_SKIP_CHANGED,
    ENGINE_SKIP_PIPED,
    ENGINE_SKIP_HIDDEN,
    ENGINE_SKIP_REPEATED,
    ENGINE_SKIP_SPECIAL,
    ENGINE_SKIP_UNREADABLE,
    ENGINE_SKIP_BINARY,
    ENGINE_SKIP_TOO_LARGE,
    ENGINE_SKIP_NO_DOCNO,
    ENGINE_SKIP_UNCLOSED,
    ENGINE_SKIP_PREFACE,
    ENGINE_SKIP_NOT_RESPONSE,
    ENGINE_SKIP_REVISIT,
    ENGINE_SKIP_OTHER_STATUS,
    ENGINE_SKIP_OTHER_TYPE,
    ENGINE_SKIP_DAMAGED,
    ENGINE_SKIP_GARBLED,
    ENGINE_SKIP_NOT_HTTP,
    ENGINE_SKIP_UNDECODABLE,
    ENGINE_SKIP_STRAY_SEGMENT,
    ENGINE_SKIP_LONG_ID,
    ENGINE_SKIP_BAD_JSON,
    ENGINE_SKIP_NO_TEXT,
    ENGINE_SKIP_JSON_ARRAY,
    ENGINE_SKIP_REASONS,
} EngineSkipReason;

typedef struct {
    const char *key, *text; /* a name for JSON, and words for people */
    bool is_routine;        /* it was never meant to be indexed, so it deserves no warning */
} EngineSkipName;

EngineSkipName engine_skip_name(EngineSkipReason reason);
