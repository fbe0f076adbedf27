#include "engine/read/skip.h"

static const EngineSkipName skip_names[ENGINE_SKIP_REASONS] = {
    [ENGINE_SKIP_INDEXED] = {"indexed", "a file that is in the index", true},
    [ENGINE_SKIP_CHANGED] = {"changed", "a file that is in the index in another version", false},
    [ENGINE_SKIP_HIDDEN] = {"hidden", "hidden", false},
    [ENGINE_SKIP_REPEATED] = {"repeated", "already read", false},
    [ENGINE_SKIP_SPECIAL] = {"special", "a device, pipe or socket", false},
    [ENGINE_SKIP_UNREADABLE] = {"unreadable", "unreadable, or a broken link", false},
    [ENGINE_SKIP_BINARY] = {"binary", "binary, UTF-16 or a web archive", false},
    [ENGINE_SKIP_TOO_LARGE] = {"too_large", "larger than 64 MB", false},
    [ENGINE_SKIP_NO_DOCNO] = {"no_docno", "a <DOC> without a usable <DOCNO>", false},
    [ENGINE_SKIP_UNCLOSED] = {"unclosed", "a <DOC> without a </DOC>", false},
};

EngineSkipName engine_skip_name(EngineSkipReason reason)
{
    return skip_names[reason];
}
