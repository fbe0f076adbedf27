#include "engine/log/query_file.h"

#include "base/error.h"
#include "engine/limits.h"
#include "engine/log/table.h"
#include "engine/log/topics.h"
#include "engine/read/bytes/source.h"
#include "engine/read/json/object.h"
#include "engine/search/boolean.h"

#include <string.h>

enum { HEAD_BYTES = 256 };

typedef struct {
    size_t queries;
    size_t with_tab;    /* between two pieces of text */
    size_t with_number; /* and a colon after it, at the start */
} Census;

/* A carriage return by itself ends a line too, and messages must count it as one. */
static void mend_line_ends(char *text)
{
    for (; (text = strchr(text, '\r')); text++) {
        if (text[1] != '\n')
            *text = '\n';
    }
}

/* The colon of a leading "123:", or NULL. */
static const char *find_colon(EngineSpan line)
{
    line = engine_span_trim(line);
    size_t digits = line.size ? strspn(line.bytes, "0123456789") : 0;
    return digits > 0 && line.bytes[digits] == ':' ? line.bytes + digits : NULL;
}

static Census take_census(EngineSpan text)
{
    Census census = {0};
    while (text.size > 0) {
        EngineSpan line = engine_span_trim(engine_span_cut_line(&text));
        census.queries += line.size > 0;
        census.with_tab += memchr(line.bytes, '\t', line.size) != NULL;
        census.with_number += find_colon(line) != NULL;
    }
    return census;
}

static char *copy_trimmed(EngineSpan span)
{
    span = engine_span_trim(span);
    return g_strndup(span.bytes, span.size);
}

/* Gives the line's id, which may be empty, and its query. The error has no place. */
static bool split_line(EngineSpan line, Census census, char **id, char **query, GError **error)
{
    /* One line cannot tell "12:30 train" from an id and a query, but a whole file can. */
    bool numbered = census.with_number > census.queries / 2;
    const char *separator = census.with_tab ? memchr(line.bytes, '\t', line.size) : NULL;
    if (numbered && !(separator = find_colon(line))) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "most lines are \"number:query\", and this one is not");
        return false;
    }
    size_t id_size = separator ? (size_t)(separator - line.bytes) : 0;
    *id = copy_trimmed(engine_span_between(line, 0, id_size));
    *query = copy_trimmed(engine_span_from(line, separator ? id_size + 1 : 0));
    return true;
}

/* JSON Lines, as BEIR and MS MARCO have them. Of each kind, the first name that is there counts. */
static const char *const members[] = {"_id",   "id",   "qid",   "query_id",
                                      "query", "text", "title", "q"};
enum { FIRST_QUERY_MEMBER = 4, MEMBERS = G_N_ELEMENTS(members) };

static char *first_member(const EngineSpan *values, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count && text->len == 0; i++) {
        if (engine_object_is_string(values[i]))
            engine_object_append_string(text, values[i]);
        else if (values[i].size > 0 && g_ascii_isdigit(values[i].bytes[values[i].size - 1]))
            g_string_append_len(text, values[i].bytes, (gssize)values[i].size);
    }
    return g_strstrip(g_string_free(text, false));
}

static bool split_object(EngineSpan line, char **id, char **query, GError **error)
{
    EngineSpan values[MEMBERS];
    bool has_query = false;
    bool is_object = engine_object_scan(line, members, MEMBERS, values);
    for (size_t i = FIRST_QUERY_MEMBER; is_object && i < MEMBERS; i++)
        has_query |= values[i].size > 0;
    if (!has_query) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "give a JSON object on each line, with a \"query\" or a \"text\"");
        return false;
    }
    *id = first_member(values, FIRST_QUERY_MEMBER);
    *query = first_member(values + FIRST_QUERY_MEMBER, MEMBERS - FIRST_QUERY_MEMBER);
    return true;
}

/* `at` is the start of the line. */
static bool check_boolean(const char *query, EngineSpan line, BasePosition at, GError **error)
{
    const char *start = g_strrstr_len(line.bytes, (gssize)line.size, query);
    at.column += start ? (unsigned)g_utf8_pointer_to_offset(line.bytes, start) : 0;
    return engine_boolean_check(query, &at, error);
}

static bool add_lines(EngineQueryLog *log, const BaseSource *source, bool boolean, GError **error)
{
    EngineSpan text = engine_span_of(source->text);
    g_autofree char *head = g_strndup(text.bytes, MIN(text.size, HEAD_BYTES));
    EngineTable table;
    bool is_json = g_regex_match_simple("\\A\\s*(\\[\\s*)?\\{\\s*\"", head, G_REGEX_RAW, 0);
    bool is_table = !is_json && engine_table_recognise(text, &table);
    if (!is_json && !is_table && engine_table_lacks_heading(text))
        return base_error_in(error, source->path,
                             "most lines end with a column of numbers; give the columns a heading "
                             "that calls one \"query\"");
    Census census = is_table || is_json ? (Census){0} : take_census(text);
    for (BasePosition at = {source, 1, 1}; text.size > 0; at.line++) {
        EngineSpan line = engine_span_cut_line(&text);
        if (engine_span_trim(line).size == 0 || (is_table && at.line <= table.heading_line))
            continue;
        g_autofree char *id = NULL, *query = NULL;
        bool is_read = is_json    ? split_object(line, &id, &query, error)
                       : is_table ? engine_table_read_row(&table, line, &id, &query, error)
                                  : split_line(line, census, &id, &query, error);
        if (is_read && is_table && id[0] == '\0' && query[0] == '\0')
            continue;
        if (!is_read || !engine_query_log_add(log, id, query, error)) {
            g_prefix_error(error, "%s:%u: ", source->path, at.line);
            return false;
        }
        if (boolean && !check_boolean(query, line, at, error))
            return false;
    }
    return true;
}

static char *read_text(const char *path, unsigned *misencoded_line, GError **error)
{
    g_autoptr(EngineSource) source = engine_source_open(path, error);
    if (!source || !engine_source_fill(source, ENGINE_MAX_QUERY_LOG_BYTES + 1, error))
        return NULL;
    EngineSpan bytes = engine_source_window(source);
    if (bytes.size > ENGINE_MAX_QUERY_LOG_BYTES) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s: larger than the limit of %d bytes; use a part of the log", path,
                    ENGINE_MAX_QUERY_LOG_BYTES);
        return NULL;
    }
    if (memchr(bytes.bytes, '\0', bytes.size)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s: not UTF-8 text; save the file as UTF-8", path);
        return NULL;
    }
    const char *stray = NULL;
    bool valid = g_utf8_validate_len(bytes.bytes, bytes.size, &stray);
    engine_source_drop(source, (size_t)(stray - bytes.bytes));
    if (misencoded_line)
        *misencoded_line = valid ? 0 : (unsigned)engine_source_line(source);
    return g_utf8_make_valid(bytes.bytes, (gssize)bytes.size);
}

EngineQueryLog *engine_query_log_read_for(const char *path, EngineMatch match,
                                          unsigned *misencoded_line, GError **error)
{
    g_autofree char *text = read_text(path, misencoded_line, error);
    if (!text)
        return NULL;
    mend_line_ends(text);
    g_autoptr(BaseSource) source = base_source_new(path, text);
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    bool boolean = match == ENGINE_MATCH_BOOLEAN;
    if (!(engine_topics_recognise(text) ? engine_topics_add(log, path, text, boolean, error)
                                        : add_lines(log, source, boolean, error)))
        return NULL;
    if (engine_query_log_count(log) == 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: there are no queries in it", path);
        return NULL;
    }
    return g_steal_pointer(&log);
}

EngineQueryLog *engine_query_log_read(const char *path, unsigned *misencoded_line, GError **error)
{
    return engine_query_log_read_for(path, ENGINE_MATCH_ANY, misencoded_line, error);
}
