#include "engine/log/topics.h"

#include "base/error.h"
#include "engine/read/html/markup.h"
#include "engine/search/boolean.h"

#include <string.h>

/* The patterns are matched within one topic, and capture its id and its query. */
typedef struct {
    const char *start;
    const char *id_name, *id_pattern;
    const char *query_name, *query_pattern;
} Shape;

static const Shape shapes[] = {
    {"<top>", "<num>", "<num>\\s*(?:Number:)?\\s*([^<\\r\\n]*)", "<title>",
     "<title>\\s*(?:Topic:)?(.*?)(?:</?[a-z]+>|$)"},
    {"<topic ", "number", "\\bnumber\\s*=\\s*[\"']([^\"']*)", "<query>", "<query>(.*?)</query>"},
    {"<doc>", "<DOCNO>", "<docno>([^<]*)", "</DOC>", "</docno>(.*?)</doc>"},
};

static const Shape *shape_of(EngineSpan text)
{
    if (!engine_span_starts_with(engine_span_trim(text), "<"))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        if (engine_span_find_tag(text, 0, shapes[i].start) < text.size)
            return &shapes[i];
    }
    return NULL;
}

bool engine_topics_recognise(const char *text)
{
    return shape_of((EngineSpan){text, strlen(text)}) != NULL;
}

static char *capture(const GRegex *pattern, const char *name, EngineSpan topic, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match_full(pattern, topic.bytes, (gssize)topic.size, 0, 0, &match, NULL))
        return g_strstrip(g_match_info_fetch(match, 1));
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "this topic has no %s", name);
    return NULL;
}

static bool add_topic(EngineQueryLog *log, const Shape *shape, const GRegex *id_pattern,
                      const GRegex *query_pattern, EngineSpan topic, bool boolean, GError **error)
{
    g_autofree char *id = capture(id_pattern, shape->id_name, topic, error);
    g_autofree char *markup = id ? capture(query_pattern, shape->query_name, topic, error) : NULL;
    if (!markup)
        return false;
    g_autoptr(GString) query = g_string_new(NULL);
    engine_markup_append_text(query, (EngineSpan){markup, strlen(markup)});
    return engine_query_log_add(log, id, g_strstrip(query->str), error) &&
           (!boolean || engine_boolean_check(query->str, NULL, error));
}

static unsigned line_at(const char *text, size_t offset)
{
    unsigned line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

bool engine_topics_add(EngineQueryLog *log, const char *path, const char *text, bool boolean,
                       GError **error)
{
    EngineSpan all = {text, strlen(text)};
    const Shape *shape = shape_of(all);
    GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_DOTALL;
    g_autoptr(GRegex) id_pattern = g_regex_new(shape->id_pattern, flags, 0, NULL);
    g_autoptr(GRegex) query_pattern = g_regex_new(shape->query_pattern, flags, 0, NULL);
    for (size_t start = engine_span_find_tag(all, 0, shape->start), end; start < all.size;
         start = end) {
        end = engine_span_find_tag(all, start + 1, shape->start);
        EngineSpan topic = engine_span_between(all, start, end);
        if (!add_topic(log, shape, id_pattern, query_pattern, topic, boolean, error)) {
            g_prefix_error(error, "%s:%u: ", path, line_at(text, start));
            return false;
        }
    }
    return true;
}
