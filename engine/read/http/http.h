/* HTTP responses as crawlers store them, and the header fields that WARC shares with them.
 * Every span is a part of what was parsed. */
#pragma once

#include "engine/read/bytes/span.h"

/* Removes a field, with its folded lines, from `rest`. A line without a colon is all `name`.
 * At a blank line, which is removed too, or at the end, this returns false. */
bool engine_http_cut_field(EngineSpan *rest, EngineSpan *name, EngineSpan *value);

/* The label after "charset=" in a Content-Type, or an empty span. */
EngineSpan engine_http_charset(EngineSpan content_type);

enum { ENGINE_HTTP_MAX_CODINGS = 4 };

typedef struct {
    EngineSpan names[ENGINE_HTTP_MAX_CODINGS]; /* in the order they were applied */
    unsigned count;                            /* any past the limit are left out */
} EngineCodings;

typedef struct {
    EngineSpan status;        /* three digits */
    EngineSpan type, charset; /* empty if not given */
    EngineCodings content_codings, transfer_codings;
    bool is_chunked;
    uint64_t length; /* as declared, or 0 */
    EngineSpan body;
} EngineResponse;

/* Takes the type and the character set from the value of a Content-Type. */
void engine_http_set_type(EngineResponse *response, EngineSpan content_type);

/* Passes over interim responses. Returns false if there is no status line. */
bool engine_http_parse(EngineSpan message, EngineResponse *response);
