#include "plan/catalogue.h"

#include "plan/catalogue/reader.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 200, LONGEST_CURRENCY = 12 };

static void clear_machine(void *machine)
{
    g_array_unref(((PlanMachine *)machine)->specifications);
}

void plan_catalogue_free(PlanCatalogue *catalogue)
{
    g_array_unref(catalogue->machines);
    g_ptr_array_unref(catalogue->warnings);
    g_string_chunk_free(catalogue->texts);
    base_source_free(catalogue->source);
    g_free(catalogue);
}

static bool read_name(const PlanReader *reader, const GArray *row, PlanMachine *machine,
                      GError **error)
{
    PlanCell cell = plan_reader_cell(reader, row, PLAN_COLUMN_NAME);
    if (!*cell.text)
        return base_error_at(error, cell.at, "this machine has no name");
    if (g_utf8_strlen(cell.text, -1) > LONGEST_NAME)
        return base_error_at(error, cell.at, "the name is longer than the limit of %d characters",
                             LONGEST_NAME);
    const GArray *machines = reader->catalogue->machines;
    for (size_t i = 0; i + 1 < machines->len; i++) {
        const PlanMachine *other = &g_array_index(machines, PlanMachine, i);
        if (strcmp(other->name, cell.text) == 0)
            return base_error_at(error, cell.at,
                                 "\"%s\" is also the name on line %u; give each machine its own",
                                 cell.text, other->at.line);
    }
    machine->name = cell.text;
    machine->at = cell.at;
    return true;
}

static bool read_specifications(PlanReader *reader, const GArray *row, PlanMachine *machine,
                                GError **error)
{
    for (PlanColumnId id = PLAN_COLUMN_CORES; id <= PLAN_COLUMN_POWER; id++) {
        PlanCell cell = plan_reader_cell(reader, row, id);
        double number = 0;
        const char *unit = NULL;
        if (!*cell.text && id == PLAN_COLUMN_CORES)
            return base_error_at(error, cell.at,
                                 "\"%s\" has no cores; give their number, or start the row with "
                                 "\"# \" if it is no machine",
                                 machine->name);
        if (!*cell.text)
            continue;
        if (!plan_reader_quantity(reader, cell, id, &number, &unit, error))
            return false;
        if (id == PLAN_COLUMN_POWER) {
            machine->power_watts = number;
            continue;
        }
        g_autofree char *text = g_strdup_printf("%.13g%s%s", number, *unit ? " " : "", unit);
        PlanSpecification specification = {
            plan_column(id)->key, g_string_chunk_insert(reader->catalogue->texts, text), cell.at};
        g_array_append_val(machine->specifications, specification);
    }
    return true;
}

static bool read_prices(PlanReader *reader, const GArray *row, PlanMachine *machine, GError **error)
{
    PlanCell price = plan_reader_cell(reader, row, PLAN_COLUMN_PRICE);
    PlanCell monthly = plan_reader_cell(reader, row, PLAN_COLUMN_MONTHLY_PRICE);
    PlanCell currency = plan_reader_cell(reader, row, PLAN_COLUMN_CURRENCY);
    if (strlen(currency.text) > LONGEST_CURRENCY)
        return base_error_at(error, currency.at,
                             "give the currency as a sign or a code, such as EUR");
    if (!plan_reader_note_currency(reader, currency.text, currency.at, error) ||
        (*price.text &&
         !plan_reader_price(reader, price, PLAN_COLUMN_PRICE, &machine->price, error)) ||
        (*monthly.text && !plan_reader_price(reader, monthly, PLAN_COLUMN_MONTHLY_PRICE,
                                             &machine->monthly_price, error)))
        return false;
    if (machine->price > 0 || machine->monthly_price > 0)
        return true;
    PlanCell cell = reader->fields[PLAN_COLUMN_PRICE].is_present ? price : monthly;
    if (!*cell.text)
        return base_error_at(
            error, cell.at,
            "\"%s\" has no price; give a price or a monthly price, or remove the row",
            machine->name);
    plan_reader_warn(reader, cell.at, "\"%s\" costs nothing, so any number of it is free to buy",
                     machine->name);
    return true;
}

/* An empty cell takes the scenario's value or the default, which can flatter a machine. */
static void warn_of_gaps(PlanReader *reader, const GArray *row, const PlanMachine *machine)
{
    PlanCell disk = plan_reader_cell(reader, row, PLAN_COLUMN_DISK);
    const GArray *header = reader->rows->pdata[reader->header];
    g_autofree char *said =
        g_strconcat(plan_reader_cell(reader, header, PLAN_COLUMN_DISK).text, disk.text, NULL);
    g_autofree char *lower = g_ascii_strdown(said, -1);
    if (*disk.text && strstr(lower, "hdd") &&
        !*plan_reader_cell(reader, row, PLAN_COLUMN_DISK_LATENCY).text)
        plan_reader_warn(reader, disk.at,
                         "\"%s\" has a spinning disk and no disk latency; the default is an SSD's",
                         machine->name);
    PlanCell power = plan_reader_cell(reader, row, PLAN_COLUMN_POWER);
    if (reader->fields[PLAN_COLUMN_POWER].is_present && !*power.text && machine->monthly_price == 0)
        plan_reader_warn(reader, power.at, "\"%s\" has no power given, so its electricity is free",
                         machine->name);
    for (PlanColumnId id = PLAN_COLUMN_RAM; id <= PLAN_COLUMN_DISK; id++) {
        PlanCell cell = plan_reader_cell(reader, row, id);
        if (reader->fields[id].is_present && !*cell.text)
            plan_reader_warn(reader, cell.at,
                             "\"%s\" has no %s given, so it has the scenario's, or else enough",
                             machine->name, plan_column(id)->name);
    }
}

static bool is_marked_example(const GArray *row, const GRegex *mark, const char *name)
{
    for (size_t i = 0; i < row->len; i++) {
        const char *text = plan_sheet_cell(row, i).text;
        if (*text && text != name && g_regex_match(mark, text, 0, NULL))
            return true;
    }
    return false;
}

static bool is_comment(const GArray *row)
{
    const char *first = plan_sheet_cell(row, 0).text;
    return g_str_has_prefix(first, "# ") || (*first == '#' && row->len == 1);
}

/* A spreadsheet's table often has rows that sum up others: "Rack 1 total", "Mean (USD)". A machine
 * may well be a "Max 2" or an "M3 Max", so such words count only with what goes with a sum. */
static GRegex *new_total_pattern(void)
{
    return g_regex_new(
        "^\\W*(grand\\W*|sub\\W*)?totals?\\b|\\b(sub)?totals?\\W*(\\(.*\\)\\W*)?$|"
        "^\\W*(grand |overall )?(sum|average|avg|mean|median|min|minimum|max|maximum|count|"
        "std?\\W*dev|summe|zwischensumme|gesamt|gesamtsumme|totale|totaal|somme|suma)"
        "(\\W+(prices?|costs?|values?|usd|eur|gbp|(of|per|in)\\s.*))*\\W*(\\(\\D*\\)\\W*)?$",
        G_REGEX_CASELESS, 0, NULL);
}

static bool is_total(const PlanReader *reader, const GArray *row)
{
    const char *name = plan_reader_cell(reader, row, PLAN_COLUMN_NAME).text;
    return g_utf8_strlen(name, -1) <= LONGEST_NAME && g_regex_match(reader->total, name, 0, NULL);
}

static bool add_machine(PlanReader *reader, const GArray *row, GError **error)
{
    GArray *machines = reader->catalogue->machines;
    if (is_total(reader, row)) {
        PlanCell name = plan_reader_cell(reader, row, PLAN_COLUMN_NAME);
        plan_reader_warn(reader, name.at,
                         "the row \"%s\" is ignored as a summary; if it is a machine, rename it",
                         name.text);
        return true;
    }
    if (machines->len == PLAN_MAX_CATALOGUE_MACHINES)
        return base_error_at(error, plan_sheet_cell(row, 0).at,
                             "more machines than the limit of %s",
                             base_format_count(PLAN_MAX_CATALOGUE_MACHINES).text);
    PlanMachine empty = {.specifications = g_array_new(false, false, sizeof(PlanSpecification))};
    g_array_append_val(machines, empty);
    PlanMachine *machine = &g_array_index(machines, PlanMachine, machines->len - 1);
    if (!plan_reader_check_row(reader, row, error) || !read_name(reader, row, machine, error) ||
        !read_specifications(reader, row, machine, error) ||
        !read_prices(reader, row, machine, error))
        return false;
    warn_of_gaps(reader, row, machine);
    return true;
}

/* What the rows have in common, by which each of them is then read. */
static void survey_rows(PlanReader *reader)
{
    const GPtrArray *rows = reader->rows;
    reader->narrowest = G_MAXSIZE;
    size_t count = 0;
    for (size_t i = reader->header + 1; i < rows->len && count < PLAN_MAX_CATALOGUE_MACHINES; i++) {
        const GArray *row = rows->pdata[i];
        if (is_comment(row) || is_total(reader, row))
            continue;
        plan_reader_note_marks(reader, row);
        reader->narrowest = MIN(reader->narrowest, row->len);
        count++;
    }
}

static bool read_machines(PlanReader *reader, GError **error)
{
    PlanCatalogue *catalogue = reader->catalogue;
    const GPtrArray *rows = reader->rows;
    const GArray *header = rows->pdata[reader->header];
    for (PlanColumnId id = PLAN_COLUMN_PRICE; id <= PLAN_COLUMN_MONTHLY_PRICE; id++)
        if (!plan_reader_note_currency(reader, reader->fields[id].heading.unit,
                                       plan_sheet_cell(header, reader->fields[id].index).at, error))
            return false;
    survey_rows(reader);
    g_autoptr(GRegex) mark =
        g_regex_new("\\bexample\\sprices?\\b|\\bprices\\sare\\sexamples\\b|^example$|\\(example\\)",
                    G_REGEX_CASELESS, 0, NULL);
    for (size_t i = 0; i < rows->len; i++) {
        const GArray *row = rows->pdata[i];
        bool is_machine = i > reader->header && !is_comment(row);
        if (is_machine && !add_machine(reader, row, error))
            return false;
        const char *name = is_machine ? plan_reader_cell(reader, row, PLAN_COLUMN_NAME).text : NULL;
        catalogue->is_example = catalogue->is_example || is_marked_example(row, mark, name);
    }
    return catalogue->machines->len > 0 ||
           base_error_at(error, plan_sheet_cell(header, 0).at,
                         "there are no machines under these headings; add a row for each");
}

/* Spreadsheets on a Mac may end lines with CR alone, and a message finds its line by LF. */
static void end_lines_with_feeds(char *text)
{
    for (char *at = text; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? '\r' : '\n';
}

PlanCatalogue *plan_catalogue_read(const char *path, GError **error)
{
    BaseSource *source = base_source_read(path, PLAN_MAX_CATALOGUE_BYTES, error);
    if (!source)
        return NULL;
    end_lines_with_feeds(source->text);
    g_autoptr(PlanCatalogue) catalogue = g_new(PlanCatalogue, 1);
    *catalogue = (PlanCatalogue){.source = source,
                                 .machines = g_array_new(false, false, sizeof(PlanMachine)),
                                 .currency = "",
                                 .warnings = g_ptr_array_new_with_free_func(g_free),
                                 .texts = g_string_chunk_new(4096)};
    g_array_set_clear_func(catalogue->machines, clear_machine);
    g_autoptr(GArray) currencies = g_array_new(false, false, sizeof(PlanCell));
    g_autoptr(GRegex) total = new_total_pattern();
    PlanReader reader = {.catalogue = catalogue, .currencies = currencies, .total = total};
    bool is_read = plan_reader_find_table(&reader, error) && read_machines(&reader, error);
    g_ptr_array_unref(reader.rows);
    return is_read ? g_steal_pointer(&catalogue) : NULL;
}

BaseText plan_format_price(const PlanCatalogue *catalogue, double price)
{
    double cents = round(fabs(price) * 100);
    BaseText number = base_format_number(fabs(price));
    if (cents < 0x1p53) {
        guint64 whole = (guint64)cents;
        g_snprintf(number.text, sizeof number.text, whole % 100 ? "%s.%02u" : "%s",
                   base_format_count(whole / 100).text, (unsigned)(whole % 100));
    }
    const char *currency = catalogue->currency;
    const char *sign = price < 0 && cents > 0 ? "-" : "";
    const char *last = g_utf8_find_prev_char(currency, currency + strlen(currency));
    g_autofree char *text =
        last && g_unichar_type(g_utf8_get_char(last)) == G_UNICODE_CURRENCY_SYMBOL
            ? g_strconcat(sign, currency, number.text, NULL)
            : g_strconcat(sign, number.text, last ? " " : "", currency, NULL);
    BaseText out;
    g_strlcpy(out.text, text, sizeof out.text);
    return out;
}
