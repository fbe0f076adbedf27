/* Whether a record of a web archive ends where its header says. */
#pragma once

#include "engine/read/archive/record.h"
#include "engine/read/bytes/source.h"

#define ENGINE_NOWHERE SIZE_MAX

/* Where a record lies. The view may have moved on from its header, into its block. */
typedef struct {
    const EngineRecordSyntax *syntax;
    const EngineSource *source;
    const EngineView *view;
    uint64_t position; /* of its header, in the file's text */
    EnginePlace place;
    bool starts_member;
    uint64_t end; /* of its block, in the view */
    size_t inner; /* the first header inside its block, in the view, or ENGINE_NOWHERE */
} EngineExtent;

/* The first sound header that starts from `from` and before `end`, or ENGINE_NOWHERE. */
size_t engine_extent_find_header(const EngineRecordSyntax *syntax, EngineSpan text, size_t from,
                                 uint64_t end);

/* Whether `head` has, anywhere, a record that another follows. */
bool engine_extent_has_records(const EngineRecordSyntax *syntax, EngineSpan head);

/* The view reaches a header's length past the end, if it can. `block` is empty if it is not held.
 * Only the record's numbers and its `ending` are used. */
bool engine_extent_is_sound(const EngineExtent *extent, const EngineRecord *record,
                            EngineSpan block);

/* Whether a sound record has a gzip member to itself. */
bool engine_extent_is_member(const EngineExtent *extent);
