#include "engine/read/skip.h"

static const EngineSkipName skip_names[ENGINE_SKIP_REASONS] = {
    [ENGINE_SKIP_INDEXED] = {"indexed", "a file that is in the index", true},
    [ENGINE_SKIP_CHANGED] = {"changed", "a file that is in the index in another version", false},
    [ENGINE_SKIP_PIPED] = {"piped", "a pipe that starts as a file in the index does", false},
    [ENGINE_SKIP_HIDDEN] = {"hidden", "hidden", false},
    [ENGINE_SKIP_REPEATED] = {"repeated", "already read", false},
    [ENGINE_SKIP_SPECIAL] = {"special", "a device, pipe or socket", false},
    [ENGINE_SKIP_UNREADABLE] = {"unreadable", "unreadable, or a broken link", false},
    [ENGINE_SKIP_BINARY] = {"binary", "binary, UTF-16, or packed other than by gzip", false},
    [ENGINE_SKIP_TOO_LARGE] = {"too_large", "larger than 64 MB", false},
    [ENGINE_SKIP_NO_DOCNO] = {"no_docno", "a <DOC> without a usable <DOCNO>", false},
    [ENGINE_SKIP_UNCLOSED] = {"unclosed", "a <DOC> without a </DOC>", false},
    [ENGINE_SKIP_PREFACE] = {"preface", "text before the first <DOC>", false},
    [ENGINE_SKIP_NOT_RESPONSE] = {"not_response", "not an HTTP response", true},
    [ENGINE_SKIP_REVISIT] = {"revisit", "a revisit, which has no content", true},
    [ENGINE_SKIP_OTHER_STATUS] = {"other_status", "a status that --statuses leaves out", true},
    [ENGINE_SKIP_OTHER_TYPE] = {"other_type", "a type that --types leaves out", true},
    [ENGINE_SKIP_DAMAGED] = {"damaged", "damaged or cut short", false},
    [ENGINE_SKIP_GARBLED] =
        {"garbled",
         "the end of damaged gzip data, whose earlier documents were indexed and may be garbled",
         false},
    [ENGINE_SKIP_NOT_HTTP] = {"not_http", "a response without an HTTP status line", false},
    [ENGINE_SKIP_UNDECODABLE] = {"undecodable", "a body that cannot be decompressed", false},
    [ENGINE_SKIP_STRAY_SEGMENT] = {"stray_segment", "a segment apart from those before it", false},
    [ENGINE_SKIP_LONG_ID] = {"long_id", "a URL or id longer than 4096 bytes", false},
    [ENGINE_SKIP_BAD_JSON] = {"bad_json", "a line that is not a JSON object", false},
    [ENGINE_SKIP_NO_TEXT] = {"no_text", "an object without contents, text, body or title", false},
    [ENGINE_SKIP_JSON_ARRAY] = {"json_array",
                                "an array of documents, which jq -c '.[]' makes into JSON Lines",
                                false},
};

EngineSkipName engine_skip_name(EngineSkipReason reason)
{
    return skip_names[reason];
}
