/* A record's length is believed only if what follows bears it out. If it does not, the search for
 * the next record starts inside the block, so a length that is too great loses no other record. */
#include "engine/read/archive/archive.h"

#include "engine/limits.h"
#include "engine/read/archive/capture.h"
#include "engine/read/archive/digest.h"
#include "engine/read/archive/extent.h"

enum {
    MAX_HEADER_BYTES = ENGINE_RECORD_MAX_HEADER_BYTES,
    LOOK_BYTES = 2 * MAX_HEADER_BYTES, /* a record's header and HTTP's */
    MAX_BLOCK_BYTES = ENGINE_MAX_DOCUMENT_BYTES + MAX_HEADER_BYTES,
};

typedef struct {
    const EngineRecordSyntax *syntax;
    EngineSource *source;
    EngineCaptures *captures;
    EngineView view;
    bool is_lost;           /* damage has been reported, and no record found since */
    bool trusts_digests;    /* one of this file's has been right */
    uint64_t indexed_until; /* the position at which the last capture ended */
} Reader;

static bool look(Reader *reader, size_t size_bytes, GError **error)
{
    return engine_source_look(reader->source, size_bytes, &reader->view, error);
}

static EnginePlace place_of_view(const Reader *reader)
{
    const EngineDamage *damage = reader->view.damage;
    if (damage && damage->start == reader->view.position)
        return (EnginePlace){damage->offset, 0};
    return engine_source_place(reader->source, 0);
}

static void report_damage(Reader *reader, EnginePlace place)
{
    engine_captures_skip(reader->captures, ENGINE_SKIP_DAMAGED, place);
    reader->is_lost = true;
}

/* Drops a block as it is read, until its end or a header in it is in view. From a header on it is
 * held, if it can be, since only its end tells whether that header starts a record of this file. */
static bool pass_over(Reader *reader, size_t from, bool holds_archive, EngineExtent *extent,
                      GError **error)
{
    for (;; from = 0) {
        EngineSpan text = reader->view.text;
        if (!holds_archive)
            extent->inner = engine_extent_find_header(reader->syntax, text, from, extent->end);
        if (extent->inner != ENGINE_NOWHERE)
            return extent->end > MAX_BLOCK_BYTES || look(reader, extent->end + LOOK_BYTES, error);
        if (reader->view.is_final || extent->end + MAX_HEADER_BYTES <= text.size)
            return look(reader, MIN(extent->end, text.size) + LOOK_BYTES, error);
        engine_source_drop(reader->source, text.size - MAX_HEADER_BYTES);
        extent->end -= text.size - MAX_HEADER_BYTES;
        if (!look(reader, LOOK_BYTES, error))
            return false;
    }
}

/* As much of it as is in view. */
static EngineSpan block_of(const Reader *reader, const EngineRecord *record)
{
    EngineSpan rest = engine_span_from(reader->view.text, record->header_bytes);
    return (EngineSpan){rest.bytes, MIN(rest.size, record->block_bytes)};
}

static bool parse_header(const Reader *reader, EngineRecord *record)
{
    if (!reader->syntax->parse(reader->view.text, record))
        return false;
    record->block_bytes = engine_capture_true_length(record, block_of(reader, record));
    return true;
}

/* Some tools rewrite blocks and keep their digests, so a file must first get one right. A record
 * with a gzip member to itself has had its checksum checked already. */
static bool fails_digest(Reader *reader, const EngineRecord *record, const EngineExtent *extent)
{
    if (engine_extent_is_member(extent))
        return false;
    EngineDigestCheck check = engine_digest_check(record->digest, block_of(reader, record));
    reader->trusts_digests |= check == ENGINE_DIGEST_RIGHT;
    return check == ENGINE_DIGEST_WRONG && reader->trusts_digests;
}

static void abandon(Reader *reader, const EngineRecord *record, const EngineExtent *extent)
{
    report_damage(reader, extent->place);
    if (reader->view.position == extent->position)
        engine_source_drop(reader->source, record->header_bytes);
}

static bool read_capture(Reader *reader, EngineExtent *extent, GError **error)
{
    EngineRecord record = {0};
    if (!look(reader, extent->end + LOOK_BYTES, error))
        return false;
    parse_header(reader, &record); /* the window may have moved */
    extent->inner = engine_extent_find_header(reader->syntax, reader->view.text,
                                              record.header_bytes, extent->end);
    EngineSpan block = block_of(reader, &record);
    if (!engine_extent_is_sound(extent, &record, block)) {
        abandon(reader, &record, extent);
        return true;
    }
    if (fails_digest(reader, &record, extent)) {
        engine_captures_skip(reader->captures, ENGINE_SKIP_DAMAGED, extent->place);
    } else if (!engine_captures_add(reader->captures, &record, block, extent->place, error)) {
        return false;
    }
    reader->indexed_until = extent->position + extent->end;
    engine_source_drop(reader->source, extent->end);
    return true;
}

static bool read_record(Reader *reader, const EngineRecord *record, GError **error)
{
    EngineExtent extent = {
        .syntax = reader->syntax,
        .source = reader->source,
        .view = &reader->view,
        .position = reader->view.position,
        .place = engine_source_place(reader->source, 0),
        .starts_member = engine_source_starts_member(reader->source, 0),
        .end = record->header_bytes + record->block_bytes,
        .inner = ENGINE_NOWHERE,
    };
    reader->is_lost = false;
    EngineSpan block = block_of(reader, record);
    EngineSkipReason reason = ENGINE_SKIP_TOO_LARGE;
    bool fits = record->block_bytes <= MAX_BLOCK_BYTES;
    if (engine_captures_wants(reader->captures, record, block, &reason) && fits)
        return read_capture(reader, &extent, error);

    bool holds_archive =
        extent.end > MAX_BLOCK_BYTES && reader->syntax->starts(engine_capture_payload(block));
    if (!pass_over(reader, record->header_bytes, holds_archive, &extent, error))
        return false;
    if (!engine_extent_is_sound(&extent, record, (EngineSpan){0})) {
        abandon(reader, record, &extent);
        return true;
    }
    engine_captures_skip(reader->captures, reason, extent.place);
    engine_source_drop(reader->source, extent.end);
    return true;
}

static void pass_damage(Reader *reader)
{
    const EngineDamage *damage = reader->view.damage;
    EnginePlace place = {damage->offset, damage->end - damage->start};
    if (!reader->is_lost)
        report_damage(reader, place);
    if (!damage->is_cut_short && reader->indexed_until > damage->start)
        engine_captures_skip(reader->captures, ENGINE_SKIP_GARBLED, place);
    engine_source_pass_damage(reader->source);
}

/* Whether the view starts inside a member that failed, and is not the file's last. It may have run
 * on into the next, whose records must not be read twice. */
static bool is_in_failed_member(const Reader *reader)
{
    const EngineView *view = &reader->view;
    return view->damage && view->damage->start < view->position &&
           view->text.size < engine_source_window(reader->source).size;
}

/* How far the view can move on without passing the start of a header. */
static size_t measure_garbage(const Reader *reader)
{
    EngineSpan text = reader->view.text;
    size_t start = reader->syntax->find(text, 0);
    return start < text.size || reader->view.is_final ? start : text.size - MAX_HEADER_BYTES;
}

/* Of line ends, spaces, NULs and byte-order marks, none of which is a loss. */
static size_t measure_padding(EngineSpan text)
{
    size_t at = engine_span_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    while (at < text.size && (g_ascii_isspace(text.bytes[at]) || text.bytes[at] == '\0'))
        at++;
    return at;
}

/* Archives of both kinds may have been joined into one file. */
static bool change_syntax(Reader *reader)
{
    const EngineRecordSyntax *other =
        reader->syntax == &engine_arc_syntax ? &engine_warc_syntax : &engine_arc_syntax;
    if (!other->parse(reader->view.text, &(EngineRecord){0}))
        return false;
    reader->syntax = other;
    return true;
}

static bool step(Reader *reader, GError **error)
{
    EngineSpan text = reader->view.text;
    if (text.size == 0 || (reader->is_lost && is_in_failed_member(reader))) {
        pass_damage(reader);
        return true;
    }
    size_t passed = reader->is_lost ? measure_garbage(reader) : measure_padding(text);
    EngineRecord record;
    if (passed == 0 && parse_header(reader, &record))
        return read_record(reader, &record, error);
    if (passed == 0 && !reader->is_lost && change_syntax(reader))
        return true;
    if (passed == 0)
        report_damage(reader, place_of_view(reader));
    engine_source_drop(reader->source, MAX(passed, 1));
    return true;
}

bool engine_archive_read(const EngineRecordSyntax *syntax, EngineSource *source,
                         const EngineSink *sink, GError **error)
{
    g_autoptr(EngineCaptures) captures = engine_captures_new(engine_source_path(source), sink);
    Reader reader = {.syntax = syntax, .source = source, .captures = captures};
    while (look(&reader, LOOK_BYTES, error)) {
        if (reader.view.text.size == 0 && !reader.view.damage)
            return engine_captures_finish(captures, error);
        if (!step(&reader, error))
            break;
    }
    return false;
}
