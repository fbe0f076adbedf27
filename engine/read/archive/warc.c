/* WARC (ISO 28500) from version 0.17, and so WET. A record is:
 *
 *     WARC/1.1 CRLF
 *     Name: value CRLF, for each field
 *     CRLF
 *     a block of Content-Length bytes
 *     CRLF CRLF
 */
#include "engine/read/archive/archive.h"
#include "engine/read/archive/extent.h"
#include "engine/read/http/http.h"

#define MARK "WARC/"

/* The size of "WARC/1.0" or "WARC/0.17" at the start of `text`, or 0. */
static size_t version_bytes(EngineSpan text)
{
    size_t at = strlen(MARK);
    if (text.size < at + 3 || memcmp(text.bytes, MARK, at) != 0 ||
        !g_ascii_isdigit(text.bytes[at]) || text.bytes[at + 1] != '.' ||
        !g_ascii_isdigit(text.bytes[at + 2]))
        return 0;
    at += 3;
    return at + (at < text.size && g_ascii_isdigit(text.bytes[at]));
}

static bool starts(EngineSpan text)
{
    size_t size = version_bytes(text);
    return size > 0 && size < text.size && (text.bytes[size] == '\r' || text.bytes[size] == '\n');
}

/* Not only at the start of a line: a record that was cut short leaves the next one anywhere. */
static size_t find(EngineSpan text, size_t from)
{
    while ((from = engine_span_find(text, from, *MARK)) < text.size &&
           !starts(engine_span_from(text, from)))
        from++;
    return from;
}

static EngineRecordKind kind_of(EngineSpan type)
{
    static const char *const names[] = {
        [ENGINE_RECORD_RESPONSE] = "response",
        [ENGINE_RECORD_CONVERSION] = "conversion",
        [ENGINE_RECORD_CONTINUATION] = "continuation",
        [ENGINE_RECORD_REVISIT] = "revisit",
    };
    for (EngineRecordKind kind = ENGINE_RECORD_RESPONSE; kind < G_N_ELEMENTS(names); kind++) {
        if (engine_span_is(type, names[kind]))
            return kind;
    }
    return ENGINE_RECORD_OTHER;
}

/* The grammar of WARC 1.0 has these around every URI, and some writers followed it. */
static EngineSpan without_angles(EngineSpan uri)
{
    bool has_angles = engine_span_starts_with(uri, "<") && engine_span_ends_with(uri, ">");
    return has_angles ? engine_span_between(uri, 1, uri.size - 1) : uri;
}

typedef struct {
    EngineRecord *record;
    unsigned types;
    bool has_length;
} Header;

static void note_field(Header *header, EngineSpan name, EngineSpan value)
{
    EngineRecord *record = header->record;
    if (engine_span_is(name, "WARC-Type")) {
        record->kind = kind_of(value);
        header->types++;
    } else if (engine_span_is(name, "Content-Length")) {
        header->has_length = engine_span_to_whole(value, &record->block_bytes);
    } else if (engine_span_is(name, "Content-Type")) {
        record->type = value;
    } else if (engine_span_is(name, "WARC-Target-URI")) {
        record->url = without_angles(value);
    } else if (engine_span_is(name, "WARC-Block-Digest")) {
        record->digest = value;
    } else if (engine_span_is(name, "WARC-Truncated")) {
        record->is_truncated = true;
    } else if (engine_span_is(name, "WARC-Record-ID")) {
        record->id = without_angles(value);
    } else if (engine_span_is(name, "WARC-Segment-Origin-ID")) {
        record->first_segment_id = without_angles(value);
    } else if (engine_span_is(name, "WARC-Segment-Number")) {
        engine_span_to_whole(value, &record->segment);
    }
}

/* Where the header's blank line ends, or 0 if another header starts first. A URI or two may end as
 * a version line does, and ClueWeb09 has URIs with blank lines in them. */
static size_t find_header_end(EngineSpan text)
{
    enum { MOST_LOOKALIKES = 2 };
    EngineSpan rest = text;
    if (engine_span_cut_line(&rest).size != version_bytes(text))
        return 0;
    for (unsigned lookalikes = 0, lengths = 0; rest.size > 0;) {
        EngineSpan line = engine_span_cut_line(&rest);
        if (line.size == 0 && (lengths > 0 || !engine_span_starts_with(rest, "WARC-")))
            return rest.bytes[-1] == '\n' ? text.size - rest.size : 0;
        lengths += engine_span_starts_with(line, "Content-Length");
        EngineSpan whole = {line.bytes, (size_t)(rest.bytes - line.bytes)};
        size_t version = find(whole, 0);
        if (version < whole.size &&
            (engine_span_find(line, 0, ':') > version || ++lookalikes > MOST_LOOKALIKES))
            break;
    }
    return 0;
}

static bool parse(EngineSpan text, EngineRecord *record)
{
    text.size = MIN(text.size, ENGINE_RECORD_MAX_HEADER_BYTES);
    if (!starts(text))
        return false;
    *record = (EngineRecord){.header_bytes = find_header_end(text)};
    record->ending = text.bytes[version_bytes(text)] == '\r' ? "\r\n\r\n" : "\n\n";
    Header header = {.record = record};
    for (EngineSpan rest = {text.bytes, record->header_bytes}, name, value; rest.size > 0;) {
        if (engine_http_cut_field(&rest, &name, &value))
            note_field(&header, name, value);
    }
    bool needs_url =
        record->kind == ENGINE_RECORD_RESPONSE || record->kind == ENGINE_RECORD_CONVERSION;
    return header.types == 1 && header.has_length && (record->url.size > 0 || !needs_url);
}

const EngineRecordSyntax engine_warc_syntax = {parse, starts, find};

static bool is_warc(EngineSpan head, const char *name)
{
    static const char *const suffixes[] = {".warc", ".wet", NULL};
    EngineRecord record;
    /* A name is the last resort, and misleads if the file is an ARC. */
    return starts(head) || parse(engine_span_trim(head), &record) ||
           (!engine_span_starts_with(head, "filedesc://") &&
            (engine_name_has_suffix(name, suffixes) ||
             engine_extent_has_records(&engine_warc_syntax, head)));
}

static bool read_warc(EngineSource *source, const char *name G_GNUC_UNUSED, const EngineSink *sink,
                      GError **error)
{
    return engine_archive_read(&engine_warc_syntax, source, sink, error);
}

const EngineFormat engine_warc_format = {is_warc, read_warc, .holds_many = true};
