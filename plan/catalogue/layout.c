/* Where the table is: its separator, its row of headings and the column of each thing. */
#include "plan/catalogue/reader.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 20, MOST_COLUMNS = 200 };

void plan_reader_warn(PlanReader *reader, BasePosition at, const char *format, ...)
{
    g_autofree char *place = base_position_text(at);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(reader->catalogue->warnings, g_strconcat(place, ": ", message, NULL));
}

static unsigned count_known_columns(const GArray *row)
{
    unsigned seen = 0;
    for (size_t i = 0; i < MIN(row->len, MOST_COLUMNS); i++)
        seen |= 1U << plan_heading_read(plan_sheet_cell(row, i).text).id;
    return (unsigned)__builtin_popcount(seen & ~(1U << PLAN_COLUMN_UNKNOWN));
}

/* The headings are the row, and the separator is the one, that make most columns known. */
static bool find_header(PlanReader *reader, GError **error)
{
    const BaseSource *source = reader->catalogue->source;
    const char *told = source->text + (*source->text == '"');
    char only[2] = "";
    if (g_ascii_strncasecmp(told, "sep=", 4) == 0)
        only[0] = told[4];
    g_autoptr(GError) fault = NULL;
    unsigned most = 0;
    for (const char *separator = g_ascii_ispunct(*only) || *only == '\t' ? only : ",;\t|";
         *separator; separator++) {
        g_autoptr(GError) own_fault = NULL;
        g_autoptr(GPtrArray) rows =
            plan_sheet_read(source, *separator, reader->catalogue->texts, &own_fault);
        for (size_t i = 0; i < MIN(rows->len, MOST_TITLE_ROWS + 1); i++) {
            unsigned known = count_known_columns(rows->pdata[i]);
            if (known <= most)
                continue;
            most = known;
            reader->header = i;
            reader->separator = *separator;
        }
        if (reader->rows && reader->separator != *separator)
            continue;
        g_clear_pointer(&reader->rows, g_ptr_array_unref);
        g_clear_error(&fault);
        reader->rows = g_steal_pointer(&rows);
        fault = g_steal_pointer(&own_fault);
    }
    if (fault) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    return most > 0 ||
           base_error_at(error, (BasePosition){source, reader->rows->len > 0, 1},
                         "%s; a catalogue starts with a row such as name,cores,ram,disk,price",
                         reader->rows->len ? "found no headings" : "the file is empty");
}

static bool add_field(PlanReader *reader, const GArray *header, size_t index, GError **error)
{
    PlanCell cell = plan_sheet_cell(header, index);
    PlanHeading heading = plan_heading_read(cell.text);
    if (heading.id == PLAN_COLUMN_UNKNOWN && *cell.text) {
        g_autofree char *hint = plan_heading_hint(cell.text);
        plan_reader_warn(reader, cell.at, "the column \"%s\" is ignored%s", cell.text, hint);
    }
    if (heading.id >= PLAN_COLUMN_NOTES)
        return true;
    PlanField *field = &reader->fields[heading.id];
    if (field->is_present) {
        PlanCell earlier = plan_sheet_cell(header, field->index);
        const char *name = plan_column(heading.id)->name;
        if (heading.is_vague == field->heading.is_vague)
            return base_error_at(
                error, cell.at,
                "the columns \"%s\" and \"%s\" both give the %s; remove or rename one",
                earlier.text, cell.text, name);
        PlanCell loser = heading.is_vague ? cell : earlier;
        plan_reader_warn(reader, loser.at,
                         "the column \"%s\" is ignored, since \"%s\" gives the %s", loser.text,
                         heading.is_vague ? earlier.text : cell.text, name);
        if (heading.is_vague)
            return true;
    }
    *field = (PlanField){.is_present = true, .index = index, .heading = heading};
    return true;
}

static bool require(const PlanReader *reader, const GArray *header, PlanColumnId id, GError **error)
{
    if (reader->fields[id].is_present)
        return true;
    const char *name = plan_column(id)->name;
    for (size_t i = 0; i < MIN(header->len, MOST_COLUMNS); i++) {
        PlanCell cell = plan_sheet_cell(header, i);
        g_autofree char *hint = plan_heading_hint(cell.text);
        g_autofree char *lower = g_ascii_strdown(cell.text, -1);
        if (plan_heading_read(cell.text).id == PLAN_COLUMN_UNKNOWN &&
            (strstr(hint, name) || strstr(lower, name)))
            return base_error_at(error, cell.at,
                                 "there is no %s column; if \"%s\" is the %s of one machine, head "
                                 "it \"%s\"",
                                 name, cell.text, name, name);
    }
    return base_error_at(error, plan_sheet_cell(header, 0).at,
                         "there is no %s column; a catalogue needs name, cores and price", name);
}

static bool is_row_of_units(const PlanReader *reader, const GArray *row)
{
    for (PlanColumnId id = 0; id < PLAN_COLUMN_NOTES; id++)
        if (strpbrk(plan_reader_cell(reader, row, id).text, G_CSET_DIGITS))
            return false;
    return !*plan_reader_cell(reader, row, PLAN_COLUMN_NAME).text ||
           strcmp(plan_reader_cell(reader, row, PLAN_COLUMN_NAME).text, "-") == 0;
}

/* Moves the units from a row of their own, if one is under the headings, into the fields. */
static bool take_row_of_units(PlanReader *reader, GError **error)
{
    size_t next = reader->header + 1;
    if (next == reader->rows->len || !is_row_of_units(reader, reader->rows->pdata[next]))
        return true;
    for (PlanColumnId id = PLAN_COLUMN_CORES; id < PLAN_COLUMN_CURRENCY; id++) {
        PlanCell cell = plan_reader_cell(reader, reader->rows->pdata[next], id);
        if (!*cell.text)
            continue;
        g_autofree char *text = g_strconcat(plan_column(id)->name, " ", cell.text, NULL);
        PlanHeading found = plan_heading_read(text);
        PlanHeading *heading = &reader->fields[id].heading;
        if (found.id != id || (*heading->unit && strcmp(heading->unit, found.unit) != 0))
            return base_error_at(error, cell.at,
                                 "\"%s\" is not a unit that suits the heading above", cell.text);
        *heading = found;
    }
    g_ptr_array_remove_index(reader->rows, (guint)next);
    return true;
}

/* "CPU" and "CPUs" as often head a number of sockets, or a processor's model. */
static void warn_of_processors(PlanReader *reader, const GArray *header)
{
    const PlanField *field = &reader->fields[PLAN_COLUMN_CORES];
    PlanCell cell = plan_sheet_cell(header, field->index);
    if (field->heading.is_vague &&
        !g_regex_match_simple("core|vcpu", cell.text, G_REGEX_CASELESS, 0))
        plan_reader_warn(reader, cell.at,
                         "the column \"%s\" is read as the number of cores, not of sockets; if "
                         "that is right, head it \"cores\"",
                         cell.text);
}

bool plan_reader_find_table(PlanReader *reader, GError **error)
{
    if (!find_header(reader, error))
        return false;
    const GArray *header = reader->rows->pdata[reader->header];
    for (size_t i = 0; i < header->len; i++) {
        PlanCell cell = plan_sheet_cell(header, i);
        if (i >= MOST_COLUMNS && *cell.text)
            return base_error_at(error, cell.at, "more columns than the limit of %d", MOST_COLUMNS);
        if (!add_field(reader, header, i, error))
            return false;
    }
    warn_of_processors(reader, header);
    return require(reader, header, PLAN_COLUMN_NAME, error) &&
           require(reader, header, PLAN_COLUMN_CORES, error) &&
           (reader->fields[PLAN_COLUMN_MONTHLY_PRICE].is_present ||
            require(reader, header, PLAN_COLUMN_PRICE, error)) &&
           take_row_of_units(reader, error);
}

/* Whether the price in this field and the next cell read as the two halves of 1,500. */
static bool looks_split(const PlanReader *reader, const GArray *row, const PlanField *field)
{
    PlanCell first = plan_sheet_cell(row, field->index);
    PlanCell second = plan_sheet_cell(row, field->index + 1);
    if (reader->separator != ',' || !field->is_present || first.is_quoted || second.is_quoted ||
        !*first.text || strspn(second.text, "0123456789") != 3 ||
        second.at.column != first.at.column + g_utf8_strlen(first.text, -1) + 1)
        return false;
    g_autofree char *joined = g_strconcat(first.text, ",", second.text, NULL);
    PlanAmount amount;
    PlanTerms terms;
    return plan_amount_read(joined, &amount) && amount.with_point >= 1000 &&
           plan_terms_read(amount.after, &terms);
}

/* A row that leaves out its last cells can hide a split price without having too many. */
static bool check_split(const PlanReader *reader, const GArray *row, PlanColumnId id,
                        GError **error)
{
    const GArray *header = reader->rows->pdata[reader->header];
    const PlanField *field = &reader->fields[id];
    if (!looks_split(reader, row, field))
        return true;
    PlanCell first = plan_sheet_cell(row, field->index);
    const char *second = plan_sheet_cell(row, field->index + 1).text;
    const char *above = plan_sheet_cell(header, field->index + 1).text;
    if (row->len <= header->len && *second != '0' && *above &&
        plan_heading_read(above).id != PLAN_COLUMN_NOTES)
        return true;
    return base_error_at(
        error, first.at,
        "the comma in %s,%s splits it into two cells; write %s%s, or put it in quotes", first.text,
        second, first.text, second);
}

bool plan_reader_check_row(PlanReader *reader, const GArray *row, GError **error)
{
    const GArray *header = reader->rows->pdata[reader->header];
    if (!check_split(reader, row, PLAN_COLUMN_PRICE, error) ||
        !check_split(reader, row, PLAN_COLUMN_MONTHLY_PRICE, error))
        return false;
    for (size_t i = row->len; i-- > 0 && !*plan_sheet_cell(header, i).text;) {
        PlanCell cell = plan_sheet_cell(row, i);
        if (*cell.text)
            return base_error_at(error, cell.at,
                                 "this row has more cells than there are headings; give \"%s\" a "
                                 "heading, or put quotes around the cell that has a \"%c\" in it",
                                 cell.text, reader->separator);
    }
    /* A split cell can also push an empty one past the headings. That is harmless only if all rows
     * have it. */
    return row->len <= header->len || row->len == reader->narrowest ||
           base_error_at(error, plan_sheet_cell(row, row->len - 1).at,
                         "this row has more cells than the headings and the other rows; remove the "
                         "last, or put quotes around the cell that has a \"%c\" in it",
                         reader->separator);
}

PlanCell plan_reader_cell(const PlanReader *reader, const GArray *row, PlanColumnId id)
{
    static const char *const blanks[] = {"-", "–", "—", "n/a", "N/A", "NA", NULL};
    PlanCell cell = plan_sheet_cell(row, reader->fields[id].index);
    if (!reader->fields[id].is_present ||
        (id != PLAN_COLUMN_NAME && g_strv_contains(blanks, cell.text)))
        cell.text = "";
    return cell;
}
