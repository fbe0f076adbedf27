#include "plan/catalogue/sheet.h"

#include <csv.h>
#include <string.h>

enum { MOST_ROWS = 5000 };

typedef struct {
    GPtrArray *rows;
    GArray *row;
    bool is_row_filled;
    GStringChunk *texts;
    PlanCell cell; /* the one being read; its line is 0 until it has begun */
    BasePosition at;
} Reader;

/* A line break, or any other control character, becomes a space. */
static const char *keep_line(GStringChunk *texts, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    size_t length = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        bool is_control = g_unichar_iscntrl(character);
        bool is_blank = is_control || g_unichar_isspace(character) ||
                        g_unichar_type(character) == G_UNICODE_FORMAT;
        if (!is_blank || (length && (!is_control || line->len == length)))
            g_string_append_unichar(line, is_control ? ' ' : character);
        if (!is_blank)
            length = line->len;
    }
    return length ? g_string_chunk_insert_len(texts, line->str, (gssize)length) : "";
}

static void end_cell(void *text, size_t length, void *data)
{
    Reader *reader = data;
    reader->cell.text = length ? keep_line(reader->texts, text) : "";
    if (!reader->cell.at.line)
        reader->cell.at = reader->at;
    reader->is_row_filled |= *reader->cell.text != '\0';
    g_array_append_val(reader->row, reader->cell);
    reader->cell = (PlanCell){0};
}

static void end_row(int terminator G_GNUC_UNUSED, void *data)
{
    Reader *reader = data;
    if (reader->is_row_filled)
        g_ptr_array_add(reader->rows, g_array_copy(reader->row));
    g_array_set_size(reader->row, 0);
    reader->is_row_filled = false;
}

/* libcsv tells no positions, so it is given one character at a time. It is strict only in a quoted
 * cell, where a stray quote would swallow rows; elsewhere one means inches. */
static bool read_cells(struct csv_parser *parser, Reader *reader)
{
    for (const char *at = reader->at.source->text; *at && reader->rows->len <= MOST_ROWS;
         at = g_utf8_next_char(at)) {
        if (!reader->cell.at.line && !strchr(" \t\r\n", *at))
            reader->cell = (PlanCell){.at = reader->at, .is_quoted = *at == '"'};
        csv_set_opts(parser,
                     CSV_APPEND_NULL | (reader->cell.is_quoted ? CSV_STRICT | CSV_STRICT_FINI : 0));
        size_t length = (size_t)(g_utf8_next_char(at) - at);
        if (csv_parse(parser, at, length, end_cell, end_row, reader) != length)
            return false;
        reader->at.column++;
        if (*at == '\n')
            reader->at = (BasePosition){reader->at.source, reader->at.line + 1, 1};
    }
    return csv_fini(parser, end_cell, end_row, reader) == 0;
}

GPtrArray *plan_sheet_read(const BaseSource *source, char separator, GStringChunk *texts,
                           GError **error)
{
    g_autoptr(GArray) row = g_array_new(false, false, sizeof(PlanCell));
    Reader reader = {.rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                     .row = row,
                     .texts = texts,
                     .at = {source, 1, 1}};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    if (!read_cells(&parser, &reader))
        base_error_at(error, reader.cell.at,
                      "this cell starts with a quote and does not end with one; close it, and "
                      "double any quote inside it");
    if (reader.rows->len > MOST_ROWS)
        base_error_at(error, plan_sheet_cell(reader.rows->pdata[MOST_ROWS], 0).at,
                      "more filled rows than the limit of %d", MOST_ROWS);
    csv_free(&parser);
    return reader.rows;
}

PlanCell plan_sheet_cell(const GArray *row, size_t column)
{
    return column < row->len
               ? g_array_index(row, PlanCell, column)
               : (PlanCell){.text = "", .at = g_array_index(row, PlanCell, row->len - 1).at};
}
