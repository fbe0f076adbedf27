/* The Internet Archive's ARC. A record is a line, a block of `length` bytes and, from most
 * writers, a line end:
 *
 *     URL address date type length                                              in version 1
 *     URL address date type status checksum location offset filename length     in version 2
 *
 * Real URLs and types hold spaces, so the fields are found from the address and the date. */
#include "engine/read/archive/archive.h"
#include "engine/read/archive/extent.h"

enum { MAX_LINE_BYTES = 8192 };

static bool is_address(EngineSpan word)
{
    for (size_t i = 0; i < word.size; i++) {
        if (!g_ascii_isxdigit(word.bytes[i]) && !engine_byte_is_in(word.bytes[i], ".:-"))
            return false;
    }
    return word.size > 0;
}

/* YYYYMMDDhhmmss, which some writers shorten or lengthen. */
static bool is_date(EngineSpan word)
{
    uint64_t number;
    return word.size >= strlen("YYYYMMDDhhmm") && engine_span_to_whole(word, &number);
}

/* Whether it is `usual` with stray letters before it, or without its first ones. */
static bool is_misread(EngineSpan scheme, const char *usual)
{
    size_t size = strlen(usual);
    if (scheme.size >= size)
        return scheme.size > size && engine_span_ends_with(scheme, usual);
    return engine_span_is(scheme, usual + size - scheme.size);
}

static bool is_url(EngineSpan url)
{
    size_t at = 0;
    while (at < url.size && g_ascii_isalnum(url.bytes[at]))
        at++;
    EngineSpan scheme = {url.bytes, at};
    return at > 0 && at < url.size && url.bytes[at] == ':' && !is_misread(scheme, "http") &&
           !is_misread(scheme, "https");
}

/* Whether it is a header that was cut short after its URL, and then the URL of the next. */
static bool is_torn(EngineSpan url)
{
    engine_span_cut(&url, ' ');
    while (url.size > 0 && !g_ascii_isdigit(*url.bytes))
        engine_span_cut(&url, ' ');
    while (url.size > 0 && !engine_span_starts_with(url, "//"))
        engine_span_cut(&url, ':');
    return url.size > 0;
}

/* Takes whatever precedes the last address as the URL. */
static bool parse_line(EngineSpan line, EngineRecord *record)
{
    size_t length_start = line.size;
    while (length_start > 0 && g_ascii_isdigit(line.bytes[length_start - 1]))
        length_start--;
    if (length_start == 0 || line.bytes[length_start - 1] != ' ' ||
        !engine_span_to_whole(engine_span_from(line, length_start), &record->block_bytes))
        return false;
    EngineSpan rest = {line.bytes, length_start}, address = {0}, after_date = {0};
    engine_span_cut(&rest, ' ');
    while (rest.size > 0) {
        EngineSpan word = engine_span_cut(&rest, ' ');
        if (is_date(word) && is_address(address)) {
            record->url = (EngineSpan){line.bytes, (size_t)(address.bytes - line.bytes) - 1};
            after_date = rest;
        }
        address = word;
    }
    record->type = engine_span_cut(&after_date, ' ');
    EngineSpan status = engine_span_cut(&after_date, ' ');
    uint64_t number;
    if (status.size == 3 && engine_span_to_whole(status, &number))
        record->status = status;
    return record->url.size > 0;
}

static bool parse(EngineSpan text, EngineRecord *record)
{
    text.size = MIN(text.size, MAX_LINE_BYTES);
    if (!is_url(text))
        return false;
    EngineSpan rest = text, line = engine_span_cut_line(&rest);
    *record = (EngineRecord){
        .kind = ENGINE_RECORD_RESPONSE, .header_bytes = text.size - rest.size, .ending = "\n"};
    return rest.bytes[-1] == '\n' && parse_line(line, record) && !is_torn(record->url);
}

static bool starts(EngineSpan text)
{
    EngineRecord record;
    return parse(text, &record);
}

/* A record that was cut short leaves its last line in front of the next URL. So this finds the last
 * HTTP URL in `text` that is not a part of another's path or query, and gives 0 if there is none.
 */
static size_t find_url(EngineSpan text)
{
    bool is_whole = is_url(text) && !is_torn(text);
    for (size_t at = text.size; at-- > 1 && text.size - at < MAX_LINE_BYTES;) {
        EngineSpan rest = engine_span_from(text, at);
        if ((engine_span_starts_with(rest, "http://") ||
             engine_span_starts_with(rest, "https://")) &&
            !(is_whole && engine_byte_is_in(text.bytes[at - 1], "=/?")))
            return at;
    }
    return 0;
}

static size_t find(EngineSpan text, size_t from)
{
    for (EngineSpan rest = engine_span_from(text, MIN(from, text.size)); rest.size > 0;) {
        EngineRecord record = {0};
        if (!parse_line(engine_span_cut_line(&rest), &record))
            continue;
        size_t start = (size_t)(record.url.bytes - text.bytes) + find_url(record.url);
        if (starts(engine_span_from(text, start)))
            return start;
    }
    return text.size;
}

const EngineRecordSyntax engine_arc_syntax = {parse, starts, find};

/* Other formats have this suffix too. */
static bool is_arc(EngineSpan head, const char *name)
{
    static const char *const suffixes[] = {".arc", NULL};
    return engine_span_starts_with(head, "filedesc://") ||
           engine_extent_has_records(&engine_arc_syntax, head) ||
           (engine_name_has_suffix(name, suffixes) &&
            (head.size == 0 || find(head, 0) < head.size));
}

static bool read_arc(EngineSource *source, const char *name G_GNUC_UNUSED, const EngineSink *sink,
                     GError **error)
{
    return engine_archive_read(&engine_arc_syntax, source, sink, error);
}

const EngineFormat engine_arc_format = {is_arc, read_arc, .holds_many = true};
