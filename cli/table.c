#include "cli/table.h"

#include "cli/command.h"
#include "models/paper/formula.h"

#include <csv.h>
#include <stdio.h>
#include <string.h>

enum { GAP = 2, TERMINAL_WIDTH = 80 };

typedef struct {
    CliCellKind kind;
    char *text;
} Cell;

struct CliTable {
    GArray *cells;
    unsigned rows;
};

bool cli_parse_format(const char *text, bool as_json, CliFormat *format, GError **error)
{
    static const char *const names[] = {"table", "csv", "markdown", "latex", "json", NULL};
    unsigned choice = as_json ? CLI_JSON : CLI_TERMINAL;
    if (!cli_parse_choice("--format", text, names, &choice, error))
        return false;
    *format = choice;
    return !as_json || choice == CLI_JSON ||
           cli_misuse(error, "--json and --format %s disagree; keep one", text);
}

static void cell_clear(void *cell)
{
    g_free(((Cell *)cell)->text);
}

CliTable *cli_table_new(void)
{
    CliTable *table = g_new0(CliTable, 1);
    table->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_array_set_clear_func(table->cells, cell_clear);
    return table;
}

void cli_table_free(CliTable *table)
{
    g_array_unref(table->cells);
    g_free(table);
}

void cli_table_add_row(CliTable *table)
{
    table->rows++;
}

void cli_table_add(CliTable *table, CliCellKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Cell cell = {kind, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(table->cells, cell);
}

static unsigned column_count(const CliTable *table)
{
    return table->cells->len / table->rows;
}

static Cell cell_at(const CliTable *table, unsigned row, unsigned column)
{
    return g_array_index(table->cells, Cell, row * column_count(table) + column);
}

static void print_escaped(const char *text, CliFormat format)
{
    static const char *const backslashed[] = {
        [CLI_TERMINAL] = "", [CLI_MARKDOWN] = "\\`*_[]<>|#$&~", [CLI_LATEX] = "#$%&_{}"};
    for (; *text; text++) {
        if (g_ascii_iscntrl(*text))
            putchar(' ');
        else if (strchr(backslashed[format], *text))
            printf("\\%c", *text);
        else if (format == CLI_LATEX && strchr("\\^~", *text))
            printf("\\symbol{%d}", *text);
        else if (format == CLI_LATEX && strchr("<>|", *text))
            printf("$%c$", *text);
        else
            putchar(*text);
    }
}

static void print_cell(Cell cell, CliFormat format)
{
    if (format == CLI_LATEX && cell.kind == CLI_FORMULA && *cell.text) {
        g_autofree char *latex = model_formula_latex(cell.text);
        printf("$%s$", latex);
    } else {
        print_escaped(cell.text, format);
    }
}

/* A spreadsheet would compute text that starts as a formula does, so an apostrophe leads it. */
void cli_table_append_csv(const CliTable *table, GString *csv)
{
    for (unsigned i = 0; i < table->cells->len; i++) {
        Cell cell = g_array_index(table->cells, Cell, i);
        bool computed = cell.kind != CLI_NUMBER && *cell.text && strchr("=+-@\t\r", *cell.text);
        g_autofree char *text = g_strconcat(computed ? "'" : "", cell.text, NULL);
        if (strpbrk(text, ",\"\r\n")) {
            size_t start = csv->len, length = csv_write(NULL, 0, text, strlen(text));
            csv_write(g_string_set_size(csv, start + length)->str + start, length, text,
                      strlen(text));
        } else {
            g_string_append(csv, text);
        }
        g_string_append_c(csv, (i + 1) % column_count(table) ? ',' : '\n');
    }
}

typedef struct {
    unsigned number, width;
    bool right; /* aligned */
} Column;

static Column measure(const CliTable *table, unsigned number)
{
    Column column = {number, 0, false};
    for (unsigned row = 0; row < table->rows; row++) {
        Cell cell = cell_at(table, row, number);
        column.width = MAX(column.width, (unsigned)g_utf8_strlen(cell.text, -1));
        column.right |= cell.kind == CLI_NUMBER;
    }
    return column;
}

static void print_aligned(const CliTable *table, const GArray *columns)
{
    for (unsigned row = 0; row < table->rows; row++) {
        int blanks = 0;
        for (unsigned i = 0; i < columns->len; i++) {
            Column column = g_array_index(columns, Column, i);
            Cell cell = cell_at(table, row, column.number);
            int spare = (int)(column.width - g_utf8_strlen(cell.text, -1));
            blanks += column.right ? spare : 0;
            if (*cell.text) {
                printf("%*s", blanks, "");
                print_cell(cell, CLI_TERMINAL);
                blanks = 0;
            }
            blanks += GAP + (column.right ? 0 : spare);
        }
        putchar('\n');
    }
}

static void print_row(const CliTable *table, unsigned row, const GArray *columns, CliFormat format)
{
    bool latex = format == CLI_LATEX;
    fputs(latex ? "" : "| ", stdout);
    for (unsigned i = 0; i < columns->len; i++) {
        fputs(i == 0 ? "" : latex ? " & " : " | ", stdout);
        print_cell(cell_at(table, row, g_array_index(columns, Column, i).number), format);
    }
    puts(latex ? " \\\\" : " |");
}

static void print_markdown(const CliTable *table, const GArray *columns)
{
    print_row(table, 0, columns, CLI_MARKDOWN);
    for (unsigned i = 0; i < columns->len; i++)
        fputs(g_array_index(columns, Column, i).right ? "| ---: " : "| --- ", stdout);
    puts("|");
    for (unsigned row = 1; row < table->rows; row++)
        print_row(table, row, columns, CLI_MARKDOWN);
}

static void print_latex(const CliTable *table, const GArray *columns)
{
    fputs("\\noindent\\begin{tabular}{", stdout);
    for (unsigned i = 0; i < columns->len; i++)
        putchar(g_array_index(columns, Column, i).right ? 'r' : 'l');
    puts("}\n\\hline");
    for (unsigned row = 0; row < table->rows; row++) {
        print_row(table, row, columns, CLI_LATEX);
        if (row == 0 || row == table->rows - 1)
            puts("\\hline");
    }
    puts("\\end{tabular}\\medskip");
}

void cli_table_print(const CliTable *table, unsigned fixed_columns, CliFormat format)
{
    static const struct {
        void (*print)(const CliTable *table, const GArray *columns);
        unsigned width, gap; /* in digits */
    } layouts[] = {
        [CLI_TERMINAL] = {print_aligned, TERMINAL_WIDTH, GAP},
        [CLI_MARKDOWN] = {print_markdown, 100, GAP},
        [CLI_LATEX] = {print_latex, 68, 3}, /* the lines of the article class */
    };
    if (format == CLI_CSV) {
        g_autoptr(GString) csv = g_string_new(NULL);
        cli_table_append_csv(table, csv);
        fputs(csv->str, stdout);
        return;
    }
    unsigned next = fixed_columns, count = column_count(table);
    do {
        g_autoptr(GArray) block = g_array_new(FALSE, FALSE, sizeof(Column));
        for (unsigned width = 0; block->len < fixed_columns || next < count;) {
            bool fixed = block->len < fixed_columns;
            Column column = measure(table, fixed ? block->len : next);
            width += column.width + (block->len > 0 ? layouts[format].gap : 0);
            if (width > layouts[format].width && block->len > fixed_columns)
                break;
            g_array_append_val(block, column);
            next += !fixed;
        }
        layouts[format].print(table, block);
        putchar('\n');
    } while (next < count);
}

/* A formula that fits on a line is not broken: its spaces become tabs, which print as spaces. */
static void print_wrapped(char **pieces)
{
    for (unsigned i = 0; pieces[i]; i++) {
        if (i % 2 && strlen(pieces[i]) <= TERMINAL_WIDTH)
            g_strdelimit(pieces[i], " ", '\t');
    }
    g_autofree char *text = g_strjoinv("", pieces);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (long i = 0, column = 0; words[i]; i++) {
        long length = g_utf8_strlen(words[i], -1);
        bool wraps = column + 1 + length > TERMINAL_WIDTH;
        fputs(i == 0 ? "" : wraps ? "\n" : " ", stdout);
        column = length + (i == 0 || wraps ? 0 : column + 1);
        print_escaped(words[i], CLI_TERMINAL);
    }
}

void cli_print_paragraph(CliFormat format, const char *text, ...)
{
    va_list arguments;
    va_start(arguments, text);
    g_autofree char *whole = g_strdup_vprintf(text, arguments);
    va_end(arguments);
    if (format == CLI_CSV)
        return;
    g_auto(GStrv) pieces = g_strsplit(whole, "$", -1);
    if (format == CLI_LATEX)
        fputs("\\noindent ", stdout);
    if (format == CLI_TERMINAL)
        print_wrapped(pieces);
    for (unsigned i = 0; pieces[i] && format != CLI_TERMINAL; i++)
        print_cell((Cell){i % 2 ? CLI_FORMULA : CLI_WORDS, pieces[i]}, format);
    puts(format == CLI_LATEX ? "\\medskip\n" : "\n");
}
