/* What a cell is worth, given its heading and the way in which the file writes numbers. */
#include "models/limits.h"
#include "plan/catalogue/reader.h"

#include <math.h>
#include <string.h>

#define LARGEST_NUMBER 1e12

/* Past this, what follows "2 x" is a processor's model. */
enum { MOST_SOCKET_CORES = 1024 };

G_GNUC_PRINTF(4, 5)
static bool refuse(PlanCell cell, PlanColumnId id, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown =
        g_utf8_substring(cell.text, 0, MIN(g_utf8_strlen(cell.text, -1), PLAN_LONGEST_AMOUNT));
    return base_error_at(error, cell.at, "%s: \"%s\" %s", plan_column(id)->name, shown, fault);
}

void plan_reader_note_marks(PlanReader *reader, const GArray *row)
{
    for (PlanColumnId id = 0; id < PLAN_COLUMN_NOTES; id++) {
        PlanAmount amount;
        if (plan_column(id)->kind != PLAN_TEXT &&
            plan_amount_read(plan_reader_cell(reader, row, id).text, &amount))
            reader->fields[id].marks |= plan_amount_mark(&amount);
        reader->marks |= reader->fields[id].marks;
    }
}

/* The decimal mark by which to read 1.500 or 1,500, or else none or both. */
static unsigned choose_mark(const PlanReader *reader, PlanColumnId id, const PlanAmount *amount)
{
    unsigned for_thousands = amount->with_point > amount->with_comma ? PLAN_POINT : PLAN_COMMA;
    PlanKind kind = plan_column(id)->kind;
    if (kind == PLAN_FACTOR)
        return PLAN_EITHER_MARK ^ for_thousands;
    if (reader->fields[id].marks)
        return reader->fields[id].marks;
    /* A pasted "1.92 TB" is too little on which to make a price of 1.500 a thousand times less. */
    return kind == PLAN_MONEY && reader->marks != for_thousands ? 0 : reader->marks;
}

static bool read_number(PlanReader *reader, PlanCell cell, PlanColumnId id, PlanAmount *amount,
                        double *number, GError **error)
{
    const PlanColumn *column = plan_column(id);
    if (!plan_amount_read(cell.text, amount) || (amount->count != 1 && !column->adds_up))
        return refuse(cell, id, error, "%s; write it as in %s",
                      plan_has_footnote(cell.text) ? "has a footnote's mark or a fraction in it"
                                                   : "is not a number",
                      column->example);
    if (amount->is_negative)
        return refuse(cell, id, error, "is negative");
    unsigned mark =
        amount->with_point == amount->with_comma ? PLAN_POINT : plan_amount_mark(amount);
    bool is_ambiguous = !mark;
    if (is_ambiguous)
        mark = choose_mark(reader, id, amount);
    double larger = fmax(amount->with_point, amount->with_comma);
    if (mark != PLAN_POINT && mark != PLAN_COMMA)
        return refuse(cell, id, error,
                      "can be read as %.10g or as %.10g; write it without a thousands separator, "
                      "or with two decimals",
                      larger, larger / 1000);
    *number = mark == PLAN_POINT ? amount->with_point : amount->with_comma;
    /* No speed is in the thousands, and no column has one sign for both of its purposes. */
    bool is_by_column = reader->fields[id].marks != 0;
    if (is_ambiguous && column->kind != PLAN_FACTOR && !(is_by_column && *number == larger))
        plan_reader_warn(
            reader, cell.at, "%s: \"%s\" is read as %.10g and not as %.10g, since %s a decimal %s",
            column->name, cell.text, *number, *number < larger ? larger : larger / 1000,
            is_by_column ? "the column has" : "another column has",
            mark == PLAN_POINT ? "point" : "comma");
    *number *= amount->count;
    return *number <= LARGEST_NUMBER ||
           refuse(cell, id, error, "is above the limit of %g", LARGEST_NUMBER);
}

bool plan_reader_note_currency(PlanReader *reader, const char *currency, BasePosition at,
                               GError **error)
{
    if (!*currency)
        return true;
    for (size_t i = 0; i < reader->currencies->len; i++) {
        PlanCell other = g_array_index(reader->currencies, PlanCell, i);
        if (g_ascii_strcasecmp(currency, other.text) == 0)
            return true;
        if (!plan_currencies_agree(currency, other.text))
            return base_error_at(
                error, at, "mixed currencies: %s here and %s on line %u; convert the prices to one",
                currency, other.text, other.at.line);
    }
    PlanCell first = {.text = g_string_chunk_insert(reader->catalogue->texts, currency), .at = at};
    g_array_append_val(reader->currencies, first);
    reader->catalogue->currency = g_array_index(reader->currencies, PlanCell, 0).text;
    return true;
}

/* A spreadsheet's accounting format shows zero as "$ -" or "- €". */
static bool is_accountants_zero(const char *text, PlanTerms *terms)
{
    g_autofree char *rest = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    return strchr(text, '-') && plan_terms_read(g_strdelimit(rest, "-", ' '), terms) &&
           *terms->currency;
}

bool plan_reader_price(PlanReader *reader, PlanCell cell, PlanColumnId id, double *price,
                       GError **error)
{
    PlanTerms terms;
    *price = 0;
    if (!is_accountants_zero(cell.text, &terms)) {
        PlanAmount amount;
        if (!read_number(reader, cell, id, &amount, price, error))
            return false;
        g_autofree char *around = g_strconcat(amount.before, " ", amount.after, NULL);
        if (!plan_terms_read(around, &terms))
            return refuse(cell, id, error,
                          "is not a plain amount; write one number, with a currency's sign or "
                          "code if you like, as in %s EUR",
                          plan_column(id)->example);
    }
    if (terms.is_monthly && id == PLAN_COLUMN_PRICE)
        return refuse(cell, id, error, "belongs in a column headed \"monthly price\"");
    return plan_reader_note_currency(reader, terms.currency, cell.at, error);
}

static bool check_range(PlanCell cell, PlanColumnId id, double number, GError **error)
{
    switch (plan_column(id)->kind) {
    case PLAN_COUNT:
        return (number >= 1 && number <= MODEL_MAX_CORES && number == floor(number)) ||
               refuse(cell, id, error, "is not a whole number from 1 to %s",
                      base_format_count(MODEL_MAX_CORES).text);
    case PLAN_FACTOR:
    case PLAN_SIZE:
    case PLAN_BANDWIDTH:
        return number > 0 ||
               refuse(cell, id, error, "is zero; leave the cell empty if it is not known");
    default:
        return true;
    }
}

bool plan_reader_quantity(PlanReader *reader, PlanCell cell, PlanColumnId id, double *number,
                          const char **unit, GError **error)
{
    const PlanColumn *column = plan_column(id);
    PlanAmount amount;
    if (!read_number(reader, cell, id, &amount, number, error))
        return false;
    if (id == PLAN_COLUMN_CORES && amount.count > 1 && *number / amount.count > MOST_SOCKET_CORES)
        return refuse(cell, id, error,
                      "has more than %d cores to a processor, so it may name a model; give the "
                      "number of cores",
                      MOST_SOCKET_CORES);
    const char *spelling = *amount.after ? amount.after : reader->fields[id].heading.unit;
    const PlanUnit *found = plan_unit_find(column->kind, spelling);
    if (!found && !*spelling)
        return refuse(cell, id, error,
                      "has no unit; put one in the cell, as in %s, or in the heading, as in "
                      "\"%s (%s)\"",
                      column->example, column->name, strchr(column->example, ' ') + 1);
    if (!found || *amount.before)
        return refuse(cell, id, error, "is not %s; write it as in %s",
                      id == PLAN_COLUMN_SPEED ? "relative to the machine on which the costs hold"
                                              : "one number with a unit that suits the column",
                      column->example);
    *number *= found->times;
    *unit = found->name;
    return check_range(cell, id, *number, error);
}
