#include "engine/log/table.h"

#include "base/error.h"

#include <csv.h>

enum { MOST_TITLE_LINES = 10, LONGEST_HEADING_BYTES = 4096, JUDGED_LINES = 1000 };

static void take_cell(void *bytes, size_t size_bytes, void *cells)
{
    g_ptr_array_add(cells, g_strstrip(g_strndup(size_bytes ? bytes : "", size_bytes)));
}

/* Without the empty cells at its end; NULL if a quote is left open. */
static GPtrArray *split(EngineSpan line, const EngineTable *table)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)table->separator);
    csv_set_quote(&parser, table->has_quotes ? '"' : '\0');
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

/* Fills in the table's columns if the line is a heading, which does not start with an id like q7.
 */
static bool read_heading(EngineSpan line, EngineTable *table)
{
    table->has_quotes = table->separator != '\t' || engine_span_starts_with(line, "\"");
    g_autoptr(GPtrArray) names = line.size <= LONGEST_HEADING_BYTES ? split(line, table) : NULL;
    if (!names || find_column(names, "\\S*\\d") == 0)
        return false;
    table->columns = names->len;
    table->id = find_column(names, "(q|query|topic)?[ _-]?(id|num|number|no\\.?)|#");
    table->query =
        find_column(names, "((top|search|user)[ _]?)?(query|queries)([ _]?(text|string))?|"
                           "search[ _]?(term|phrase)s?|keywords?");
    if (table->query < 0 && names->len > 1)
        table->query = find_column(names, table->id < 0 ? "q" : "q|text|title|question");
    return table->query >= 0;
}

/* As 7 or q7 does. "1,000 islands" is a query. */
static bool starts_with_id(EngineSpan line, char separator)
{
    size_t end = engine_span_find(line, 0, separator), digits = 0;
    while (end + 1 + digits < line.size && g_ascii_isdigit(line.bytes[end + 1 + digits]))
        digits++;
    if (end == 0 || end + 1 >= line.size || (digits == 3 && end <= 3 && separator == ','))
        return false;
    EngineSpan id = engine_span_between(line, 0, end);
    id.size -= engine_span_ends_with(id, "\"");
    return id.size > 0 && g_ascii_isdigit(id.bytes[id.size - 1]) &&
           engine_span_find(id, 0, ' ') == id.size && engine_span_find(id, 0, '\t') == id.size &&
           engine_span_find(id, 0, ':') == id.size;
}

static bool ends_with_number(EngineSpan line, char separator)
{
    size_t start = line.size;
    while (start > 0 && engine_byte_is_in(line.bytes[start - 1], "0123456789.%"))
        start--;
    return start > 1 && start < line.size && line.bytes[start - 1] == separator &&
           !g_ascii_isdigit(line.bytes[0]);
}

typedef struct {
    unsigned rows, parted, with_id, with_number;
} Census;

static bool is_empty_row(EngineSpan line, char separator)
{
    size_t end = 0;
    while (end < line.size && line.bytes[end] == separator)
        end++;
    return end == line.size;
}

static Census take_census(EngineSpan text, char separator)
{
    Census census = {0};
    while (text.size > 0 && census.rows < JUDGED_LINES) {
        EngineSpan line = engine_span_trim(engine_span_cut_line(&text));
        if (is_empty_row(line, separator))
            continue;
        census.rows++;
        census.parted += engine_span_find(line, 0, separator) < line.size;
        census.with_id += starts_with_id(line, separator);
        census.with_number += ends_with_number(line, separator);
    }
    return census;
}

/* A spreadsheet puts no space after a separator. */
static bool is_prose(EngineSpan line, char separator)
{
    size_t at = engine_span_find(line, 0, separator);
    return separator != '\t' && at + 1 < line.size && line.bytes[at + 1] == ' ';
}

static bool may_be_title(EngineSpan line, char separator)
{
    size_t at = engine_span_find(line, 0, separator);
    return is_prose(line, separator) || is_empty_row(engine_span_from(line, at), separator);
}

/* Only titles are above it. One such as "Queries, March" looks like a heading too, so a plain
 * heading below it counts instead. */
static bool find_heading(EngineSpan text, char separator, EngineTable *table)
{
    EngineSpan below = {0};
    bool has_title = false;
    for (unsigned number = 1; number <= MOST_TITLE_LINES + 1 && text.size > 0; number++) {
        EngineSpan line = engine_span_trim(engine_span_cut_line(&text));
        EngineTable found = {separator, .heading_line = number};
        if (read_heading(line, &found) && found.columns > 1 &&
            (!has_title || found.id >= 0 || !is_prose(line, separator))) {
            *table = found;
            below = text;
            if (found.id >= 0)
                break;
        }
        if (!may_be_title(line, separator))
            break;
        has_title |= !is_empty_row(line, separator);
    }
    Census census = take_census(below, separator);
    return census.parted > census.rows / 2;
}

/* One column has no title, since any line might be a query. */
static bool find_lone_heading(EngineSpan text, EngineTable *table)
{
    *table = (EngineTable){'\t', .heading_line = 1};
    EngineSpan line = engine_span_trim(engine_span_cut_line(&text));
    Census below = take_census(text, '\t');
    return read_heading(line, table) && table->columns == 1 && below.rows > 0 && below.parted == 0;
}

bool engine_table_recognise(EngineSpan text, EngineTable *table)
{
    for (const char *separator = "\t;,"; *separator; separator++) {
        if (find_heading(text, *separator, table))
            return true;
    }
    for (const char *separator = ";,"; *separator; separator++) {
        *table = (EngineTable){*separator, true, .id = 0, .query = 1, .columns = 2};
        Census census = take_census(text, *separator);
        if (census.with_id > MAX(1, census.rows / 2))
            return true;
    }
    return find_lone_heading(text, table);
}

bool engine_table_lacks_heading(EngineSpan text)
{
    for (const char *separator = "\t;,"; *separator; separator++) {
        Census census = take_census(text, *separator);
        if (census.with_number > MAX(1, census.rows / 2) && census.with_id <= census.rows / 2)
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
    g_autoptr(GPtrArray) cells = split(line, table);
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
