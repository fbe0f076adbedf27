/* The header of a record in a web archive. Its spans are parts of what was parsed, and are empty
 * if not given. */
#pragma once

#include "engine/read/bytes/span.h"

enum { ENGINE_RECORD_MAX_HEADER_BYTES = 1 << 16 };

typedef enum {
    ENGINE_RECORD_OTHER,
    ENGINE_RECORD_RESPONSE,
    ENGINE_RECORD_CONVERSION,
    ENGINE_RECORD_CONTINUATION,
    ENGINE_RECORD_REVISIT,
} EngineRecordKind;

typedef struct {
    EngineRecordKind kind;
    size_t header_bytes;
    uint64_t block_bytes;
    const char *ending; /* the line ends that should follow the block */
    EngineSpan url;
    EngineSpan type, status; /* which count only if the block has no HTTP header */
    EngineSpan digest;       /* of the block */
    bool is_truncated;       /* by the crawler */
    uint64_t segment;        /* from 1, or 0 if the record is whole */
    EngineSpan id, first_segment_id;
} EngineRecord;

/* What sets WARC and ARC apart. */
typedef struct {
    /* Of the record at the start of `text`. */
    bool (*parse)(EngineSpan text, EngineRecord *record);
    /* Whether a header, sound or not, seems to start `text`. */
    bool (*starts)(EngineSpan text);
    /* The first place at or after `from` where one does, or else the size of `text`. */
    size_t (*find)(EngineSpan text, size_t from);
} EngineRecordSyntax;

extern const EngineRecordSyntax engine_arc_syntax, engine_warc_syntax;
