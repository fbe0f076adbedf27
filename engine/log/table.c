#include "engine/log/table.h"

#include "base/error.h"

#include <csv.h>

enum { MOST_TITLE_LINES = 10, LONGEST_HEADING_BYTES = 4096, JUDGED_LINES = 1000 };

static void take_cell(void *bytes, size_t size_bytes, void *cells)
{
    g_ptr_array_add(cells, g_strstrip(g_strndup(size_bytes ? bytes : "", size_bytes)));
}

/* Without the empty cells at its end; NULL if a quote is left open. Between tabs, quotes are part
 * of a query. */
static GPtrArray *split(EngineSpan line, char separator)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_quote(&parser, separator == '\t' ? '\0' : '"');
    csv_parse(&parser, line.bytes, line.size, take_cell, NULL, cells);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool is_closed = csv_fini(&parser, take_cell, NULL, cells) == 0;
    csv_free(&parser);
    while (cells->len > 0 && !*(char *)cells->pdata[cells->len - 1])
        g_ptr_array_remove_index(cells, cells->len - 1);
    return is_closed ? g_steal_pointer(&cells) : NULL;
}

static int find_column(const GPtrArray *names, const char *pattern)
{
    g_autofree char *whole = g_strdup_printf("^(%s)$", pattern);
    for (unsigned i = 0; i < names->len; i++) {
        if (g_regex_match_simple(whole, names->pdata[i], G_REGEX_CASELESS, 0))
            return (int)i;
    }
    return -1;
}

static bool read_heading(const GPtrArray *names, EngineTable *table)
{
    table->columns = names->len;
    table->id = find_column(names, "(q|query|topic)?[ _-]?(id|num|number|no\\.?)|#");
    table->query = find_column(names, "q|query([ _]?(text|string))?|queries|search[ _]?terms?");
    if (table->query < 0 && table->id >= 0)
        table->query = find_column(names, "text|title|keywords?");
    /* Or else it would be an id, a tab and a query of that one word. */
    bool could_be_a_row =
        table->separator == '\t' && names->len == 2 && table->query == 1 && table->id < 0;
    return table->query >= 0 && !could_be_a_row;
}

/* As 7 or q7 does. "1,000 islands" is a query. */
static bool starts_with_id(EngineSpan line, char separator)
{
    size_t end = engine_span_find(line, 0, separator);
    if (end == 0 || end + 1 >= line.size || g_ascii_isdigit(line.bytes[end + 1]))
        return false;
    EngineSpan id = engine_span_between(line, 0, end);
    id.size -= engine_span_ends_with(id, "\"");
    return id.size > 0 && g_ascii_isdigit(id.bytes[id.size - 1]) &&
           engine_span_find(id, 0, ' ') == id.size && engine_span_find(id, 0, '\t') == id.size &&
           engine_span_find(id, 0, ':') == id.size;
}

typedef struct {
    unsigned rows, parted, with_id;
} Census;

static Census take_census(EngineSpan text, char separator)
{
    Census census = {0};
    while (text.size > 0 && census.rows < JUDGED_LINES) {
        EngineSpan line = engine_span_trim(engine_span_cut_line(&text));
        size_t first = engine_span_find(line, 0, separator);
        census.rows += line.size > 0 && (first > 0 || line.bytes[line.size - 1] != separator);
        census.parted += first < line.size;
        census.with_id += starts_with_id(line, separator);
    }
    return census;
}

/* The heading is the first line with two cells, so only titles are above it. */
static bool find_heading(EngineSpan text, EngineTable *table)
{
    for (unsigned number = 1; number <= MOST_TITLE_LINES + 1 && text.size > 0; number++) {
        EngineSpan line = engine_span_cut_line(&text);
        g_autoptr(GPtrArray) names =
            line.size <= LONGEST_HEADING_BYTES ? split(line, table->separator) : NULL;
        if (!names)
            return false;
        if (names->len < 2)
            continue;
        Census below = take_census(text, table->separator);
        table->heading_line = number;
        return below.parted > below.rows / 2 && read_heading(names, table);
    }
    return false;
}

bool engine_table_recognise(EngineSpan text, EngineTable *table)
{
    for (const char *separator = "\t;,"; *separator; separator++) {
        *table = (EngineTable){.separator = *separator};
        if (find_heading(text, table))
            return true;
    }
    for (const char *separator = ";,"; *separator; separator++) {
        *table = (EngineTable){.separator = *separator, .id = 0, .query = 1, .columns = 2};
        Census census = take_census(text, *separator);
        if (census.with_id > MAX(1, census.rows / 2))
            return true;
    }
    return false;
}

static char *copy_cell(const GPtrArray *cells, int column)
{
    return g_strdup(column >= 0 && (unsigned)column < cells->len ? cells->pdata[column] : "");
}

bool engine_table_read_row(const EngineTable *table, EngineSpan line, char **id, char **query,
                           GError **error)
{
    g_autoptr(GPtrArray) cells = split(line, table->separator);
    const char *fault = NULL;
    if (!cells)
        fault = "a quote is not closed; a query is on one line";
    else if (cells->len > table->columns && table->heading_line)
        fault = "it has more columns than the heading; put its query in quotes";
    else if (cells->len > table->columns)
        fault =
            "it has more than an id and a query; put the query in quotes, or give the columns a "
            "heading that calls one \"query\"";
    else if (cells->len == 1 && !table->heading_line &&
             engine_span_find(line, 0, table->separator) == line.size)
        fault = "most lines are an id and a query, and this one is not";
    if (fault) {
        g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, fault);
        return false;
    }
    *id = copy_cell(cells, table->id);
    *query = copy_cell(cells, table->query);
    return true;
}
