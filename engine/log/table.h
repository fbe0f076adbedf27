/* Queries in a table, as a spreadsheet saves one: commas, semicolons or tabs part its columns.
 * A row is one line. */
#pragma once

#include "engine/read/bytes/span.h"

typedef struct {
    char separator;
    bool has_quotes;       /* around its cells. Between tabs they are usually a query's own */
    unsigned heading_line; /* 0 if it has none, and then each row is an id and a query */
    int id, query;         /* columns, from 0; `id` is -1 if there is none */
    unsigned columns;
} EngineTable;

/* Lines of an id, a tab and a query are no table, unless they have a heading. */
bool engine_table_recognise(EngineSpan text, EngineTable *table);

/* Whether most lines of a text that is no table end with a column of numbers, which would be taken
 * for queries or for their words. */
bool engine_table_lacks_heading(EngineSpan text);

/* Gives the cells of a line below the heading, for the caller to free. Both are empty in an empty
 * row. The error has no place. */
bool engine_table_read_row(const EngineTable *table, EngineSpan line, char **id, char **query,
                           GError **error);
