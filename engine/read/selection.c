#include "engine/read/selection.h"

#include <glib.h>

static bool are_all(const char *list, const char *item_pattern)
{
    g_autofree char *pattern = g_strdup_printf("^ *(%s)( *, *(?1))* *$", item_pattern);
    return g_str_is_ascii(list) && g_regex_match_simple(pattern, list, G_REGEX_CASELESS, 0);
}

bool engine_selection_are_statuses(const char *list)
{
    return are_all(list, "[1-9x][0-9x][0-9x]");
}

bool engine_selection_are_types(const char *list)
{
    return are_all(list, "\\*|[\\w.+-]+/(?:\\*|[\\w.+-]+)");
}

static bool has(const char *list, EngineSpan value, bool (*matches)(EngineSpan, EngineSpan))
{
    for (EngineSpan rest = engine_span_of(list); rest.size > 0;) {
        if (matches(engine_span_trim(engine_span_cut(&rest, ',')), value))
            return true;
    }
    return false;
}

static bool matches_status(EngineSpan item, EngineSpan status)
{
    bool matches = item.size == status.size;
    for (size_t i = 0; matches && i < item.size; i++)
        matches = item.bytes[i] == status.bytes[i] || g_ascii_tolower(item.bytes[i]) == 'x';
    return matches;
}

static bool matches_type(EngineSpan item, EngineSpan type)
{
    bool is_open = engine_span_ends_with(item, "*");
    size_t size = item.size - is_open;
    return (is_open ? type.size >= size : type.size == size) &&
           (size == 0 || g_ascii_strncasecmp(item.bytes, type.bytes, size) == 0);
}

bool engine_selection_has_status(EngineSelection selection, EngineSpan status)
{
    const char *list = selection.statuses ? selection.statuses : ENGINE_DEFAULT_STATUSES;
    return has(list, status, matches_status);
}

bool engine_selection_has_type(EngineSelection selection, EngineSpan type)
{
    return has(selection.types ? selection.types : ENGINE_DEFAULT_TYPES, type, matches_type);
}
