#include "engine/read/archive/extent.h"

#include "engine/read/archive/capture.h"

/* Where the line ends at `at` stop. Writers differ in how many they put between records. */
static size_t pass_line_ends(EngineSpan text, size_t at)
{
    enum { MOST_BYTES = 64 };
    size_t limit = MIN(text.size, at + MOST_BYTES);
    while (at < limit && (text.bytes[at] == '\r' || text.bytes[at] == '\n'))
        at++;
    return at;
}

static unsigned count_line_ends(EngineSpan text)
{
    unsigned count = 0;
    for (size_t at = 0; at < text.size; at++)
        count += text.bytes[at] == '\n';
    return count;
}

size_t engine_extent_find_header(const EngineRecordSyntax *syntax, EngineSpan text, size_t from,
                                 uint64_t end)
{
    EngineRecord record;
    for (; (from = syntax->find(text, from)) < MIN(end, text.size); from++) {
        if (syntax->parse(engine_span_from(text, from), &record))
            return from;
    }
    return ENGINE_NOWHERE;
}

/* Where the block of the record at `at` ends, or ENGINE_NOWHERE if that is not in `text`. */
static size_t find_end(const EngineRecordSyntax *syntax, EngineSpan text, size_t at)
{
    EngineRecord record;
    if (!syntax->parse(engine_span_from(text, at), &record) ||
        record.block_bytes > text.size - at - record.header_bytes)
        return ENGINE_NOWHERE;
    return at + record.header_bytes + record.block_bytes;
}

bool engine_extent_has_records(const EngineRecordSyntax *syntax, EngineSpan head)
{
    size_t at = engine_extent_find_header(syntax, head, 0, head.size);
    for (EngineRecord record;
         at != ENGINE_NOWHERE && syntax->parse(engine_span_from(head, at), &record);) {
        size_t end = find_end(syntax, head, at);
        at = engine_extent_find_header(syntax, head, at + record.header_bytes, head.size);
        if (record.block_bytes > 0 && end < at && pass_line_ends(head, end) == at)
            return true;
    }
    return false;
}

/* Whether a gzip member starts at `at`, be it sound or not. */
static bool member_starts(const EngineExtent *extent, size_t at)
{
    const EngineView *view = extent->view;
    return engine_source_starts_member(extent->source, at) ||
           (view->damage && view->damage->start == view->position + at);
}

/* Whether the length is too great by whole records, so that the last of them is followed by `next`.
 * After an archive that is really inside the block come its own line ends and the outer ones. */
static bool swallows_records(const EngineExtent *extent, const char *ending, size_t next)
{
    enum { MOST_RECORDS = 32 }; /* keeps the reading linear */
    EngineSpan text = extent->view->text;
    size_t end = find_end(extent->syntax, text, extent->inner);
    for (int i = 1; i < MOST_RECORDS && end != ENGINE_NOWHERE && pass_line_ends(text, end) < next;
         i++)
        end = find_end(extent->syntax, text, pass_line_ends(text, end));
    return end <= next && pass_line_ends(text, end) == next &&
           count_line_ends(engine_span_between(text, end, next)) <
               2 * count_line_ends(engine_span_of(ending));
}

/* Where nothing parts the records, a block's last line and the next header can pass for one. */
static bool has_inner_header(const EngineExtent *extent, bool is_followed)
{
    if (extent->inner == ENGINE_NOWHERE)
        return false;
    EngineSpan inside = engine_span_between(extent->view->text, extent->inner, extent->end);
    return !is_followed || engine_span_find(inside, 0, '\n') < inside.size;
}

/* A page may quote a header, and a body may be an archive. Crawlers rewrite bodies and keep HTTP's
 * length, so that counts only against a block with a whole record in it. */
static bool owns_inner_header(const EngineExtent *extent, const EngineRecord *record,
                              EngineSpan block, size_t next)
{
    EngineSpan text = extent->view->text;
    if ((extent->starts_member && engine_source_starts_member(extent->source, extent->inner)) ||
        swallows_records(extent, record->ending, next))
        return false;
    size_t end = find_end(extent->syntax, text, extent->inner);
    bool holds_record = end != ENGINE_NOWHERE &&
                        engine_span_starts_with(engine_span_from(text, end), record->ending);
    return !holds_record || engine_capture_excess_bytes(record, block) == 0;
}

/* Whether the garbage after a block is no part of it. A file's first member may hold all of its
 * records, but a later one that starts with a record holds only that. */
static bool ends_before_garbage(const EngineExtent *extent, const EngineRecord *record,
                                EngineSpan block)
{
    return !(extent->starts_member && extent->position > 0) &&
           engine_span_starts_with(engine_span_from(extent->view->text, extent->end),
                                   record->ending) &&
           engine_capture_excess_bytes(record, block) >= 0;
}

bool engine_extent_is_sound(const EngineExtent *extent, const EngineRecord *record,
                            EngineSpan block)
{
    const EngineView *view = extent->view;
    if (extent->end > view->text.size)
        return false;
    size_t next = pass_line_ends(view->text, extent->end);
    bool is_last = next == view->text.size;
    bool is_followed = extent->syntax->starts(engine_span_from(view->text, next));
    bool in_failed_member = view->damage && view->damage->start < view->position + extent->end;
    if (in_failed_member && !is_followed && (is_last || view->damage->start >= extent->position))
        return false;
    bool is_confirmed = is_last || is_followed || member_starts(extent, next);
    if (has_inner_header(extent, is_followed))
        return is_confirmed && owns_inner_header(extent, record, block, next);
    return is_confirmed || ends_before_garbage(extent, record, block);
}

bool engine_extent_is_member(const EngineExtent *extent)
{
    size_t next = pass_line_ends(extent->view->text, extent->end);
    return extent->starts_member &&
           (next == extent->view->text.size || member_starts(extent, next));
}
