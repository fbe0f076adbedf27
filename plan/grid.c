#include "plan/grid.h"

#include "base/error.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define RANGE_EXAMPLES "1..16, 10..50 ms by 10 or 1..64 x2"

struct PlanGrid {
    GArray *axes;
    size_t points;
};

/* Keeps the end of 0.1..0.3 by 0.1, which rounding would lose. */
static const double rounding = 1e-9;

/* An axis as it is being read. */
typedef struct {
    const char *key;
    size_t other_points; /* of the axes before it */
    GPtrArray *values;
    GHashTable *seen;
} Reader;

static bool check_room(const Reader *reader, double more, GError **error)
{
    double points = (double)reader->other_points * (reader->values->len + more);
    return points <= PLAN_MAX_POINTS ||
           base_error_in(
               error, reader->key,
               "with these values the grid has %s points, and the limit is %s; take larger "
               "steps, as in 10..100 by 10, or doublings, as in 1..1024 x2",
               base_format_number(points).text, base_format_count(PLAN_MAX_POINTS).text);
}

/* Takes `value`. */
static void add_value(Reader *reader, char *value)
{
    if (g_hash_table_contains(reader->seen, value)) {
        g_free(value);
        return;
    }
    g_hash_table_add(reader->seen, value);
    g_ptr_array_add(reader->values, value);
}

/* What follows the number at the start of `text`, with its space. */
static const char *unit_of(const char *text)
{
    char *unit;
    g_ascii_strtod(text, &unit);
    return unit;
}

/* How many of `unit` the text is. A bare number is so many of them. */
static bool count_in(const Reader *reader, const char *text, const char *unit, double *count,
                     GError **error)
{
    g_autofree char *one_text = g_strconcat("1", unit, NULL);
    g_autoptr(GError) cause = NULL;
    BaseQuantity one = {1, BASE_NUMBER}, found;
    if (!base_parse_quantity(one_text, PLAN_ANY_DIMENSION, &one, NULL) ||
        !base_parse_quantity(text, one.dimension | BASE_NUMBER | BASE_SIGNED, &found, &cause))
        return cause ? base_error_in(error, reader->key, "%s", cause->message)
                     : base_error_in(error, reader->key,
                                     "\"%s\" is no unit; write a range as " RANGE_EXAMPLES,
                                     g_strstrip(one_text + 1));
    *count = found.dimension == BASE_NUMBER ? found.value : found.value / one.value;
    return true;
}

typedef struct {
    double first, last, step;
    bool multiplies;
} Range;

/* 10 to the decimal places that the larger end leaves of 14 digits. Sums are rounded to those, or
 * -0.3..0.3 by 0.1 would pass 5.6e-17 in place of 0. */
static double scale_of(Range range)
{
    double places = 13 - floor(log10(fmax(fabs(range.first), fabs(range.last))));
    return pow(10, CLAMP(places, 0, DBL_MAX_10_EXP));
}

static double tidy(Range range, double sum)
{
    return round(sum * scale_of(range)) / scale_of(range) + 0.0; /* never -0 */
}

/* How many values it has, or 0 with an error. */
static double count_range(const Reader *reader, const char *text, Range range, GError **error)
{
    if (range.multiplies && (range.step <= 1 || range.first <= 0))
        return base_error_in(error, reader->key, "%s needs a start above 0 and a factor above 1",
                             text);
    if (range.step <= 0)
        return base_error_in(error, reader->key, "%s needs a step above 0", text);
    double steps = range.multiplies ? log(range.last / range.first) / log(range.step)
                                    : tidy(range, range.last - range.first) / range.step;
    return floor(steps + rounding) + 1;
}

static bool is_exact(Range range)
{
    return range.multiplies || (fmax(fabs(range.first), fabs(range.last)) < 1e15 &&
                                range.step * scale_of(range) >= 1 - rounding);
}

static char *value_at(Range range, int i, const char *unit)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (range.multiplies)
        g_ascii_formatd(digits, sizeof digits, "%.14g", range.first * pow(range.step, i));
    else
        g_ascii_formatd(digits, sizeof digits, "%.15g", tidy(range, range.first + range.step * i));
    return g_strconcat(digits, unit, NULL);
}

/* A step of 1 goes without saying only between whole numbers of one unit. */
static bool implies_step(Range range, const char *last)
{
    double number = g_ascii_strtod(last, NULL);
    return range.first == floor(range.first) && number == floor(number) &&
           fabs(range.last - number) <= rounding * fabs(number);
}

/* `parts` are the first value, the last, and the step's sign and size, which may be empty. */
static bool add_range(Reader *reader, const char *text, char *const parts[4], GError **error)
{
    const char *unit = *unit_of(parts[0]) ? unit_of(parts[0]) : unit_of(parts[1]);
    Range range = {.step = 1, .multiplies = *parts[2] && strcmp(parts[2], "by") != 0};
    if (strstr(text, "...") || !*parts[1] || (*parts[2] && !*parts[3]))
        return base_error_in(error, reader->key, "%s is no range; write one as " RANGE_EXAMPLES,
                             text);
    if (!count_in(reader, parts[0], unit, &range.first, error) ||
        !count_in(reader, parts[1], unit, &range.last, error) ||
        (*parts[2] &&
         !count_in(reader, parts[3], range.multiplies ? "" : unit, &range.step, error)))
        return false;
    if (range.last < range.first)
        return base_error_in(error, reader->key, "the range %s is empty; put its lower end first",
                             text);
    if (!*parts[2] && !implies_step(range, parts[1]))
        return base_error_in(error, reader->key, "%s needs a step or a factor, as in %s by %g%s",
                             text, text,
                             range.last > range.first ? (range.last - range.first) / 4 : 1, unit);
    double count = count_range(reader, text, range, error);
    if (count == 0 || !check_room(reader, count, error))
        return false;
    if (!is_exact(range))
        return base_error_in(error, reader->key,
                             "%s has too many digits for a range; list its values", text);
    for (int i = 0; i < (int)count; i++)
        add_value(reader, value_at(range, i, unit));
    return true;
}

static bool add_item(Reader *reader, const char *text, GError **error)
{
    if (!*text)
        return base_error_in(error, reader->key,
                             "a value is missing; give some as in 1,2,4 or 1..16");
    if (g_regex_match_simple("^0\\d\\d(\\D|$)", text, 0, 0) && reader->values->len > 0)
        return base_error_in(error, reader->key,
                             "commas part the values, so write thousands as in 2000");
    /* A path may have two dots too. */
    g_auto(GStrv) found = g_regex_split_simple(
        "^(-?\\.?\\d.*?)\\s*(?<!/)\\.\\.\\s*(.*?)\\s*(?:(by|x|\\*)\\s*(.*))?$", text, 0, 0);
    if (found[1]) {
        bool has_step = g_strv_length(found) > 4;
        char *const parts[] = {found[1], found[2], has_step ? found[3] : "",
                               has_step ? found[4] : ""};
        return add_range(reader, text, parts, error);
    }
    add_value(reader, g_strdup(text));
    return check_room(reader, 0, error);
}

/* The length of the text up to the first of `ends` that is outside all brackets. */
static size_t span_to(const char *text, const char *ends)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(ends, text[length])); length++)
        depth += (strchr("([", text[length]) != NULL) - (strchr(")]", text[length]) != NULL);
    return length;
}

static bool add_list(Reader *reader, const char *values, GError **error)
{
    g_autofree char *copy = g_strstrip(g_strdup(values));
    char *list = copy;
    if (*list == '[' && g_str_has_suffix(list, "]") && span_to(list + 1, "]") + 2 == strlen(list))
        (++list)[strlen(copy) - 2] = '\0';
    for (;; list++) {
        size_t length = span_to(list, ",");
        g_autofree char *item = g_strstrip(g_strndup(list, length));
        if (!add_item(reader, item, error))
            return false;
        list += length;
        if (!*list)
            return true;
    }
}

static void clear_axis(void *axis)
{
    g_free(((PlanAxis *)axis)->key);
    g_ptr_array_unref(((PlanAxis *)axis)->values);
}

PlanGrid *plan_grid_new(void)
{
    PlanGrid *grid = g_new(PlanGrid, 1);
    *grid = (PlanGrid){g_array_new(false, false, sizeof(PlanAxis)), 1};
    g_array_set_clear_func(grid->axes, clear_axis);
    return grid;
}

void plan_grid_free(PlanGrid *grid)
{
    g_array_unref(grid->axes);
    g_free(grid);
}

bool plan_grid_add(PlanGrid *grid, const char *key, const char *values, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {key, grid->points, list, seen};
    if (plan_grid_varies(grid, key))
        return base_error_in(error, reader.key, "it is varied twice; put its values in one list");
    if (!add_list(&reader, values, error))
        return false;
    grid->points *= list->len;
    g_array_append_vals(grid->axes, &(PlanAxis){g_strdup(key), g_steal_pointer(&list)}, 1);
    return true;
}

size_t plan_grid_axes(const PlanGrid *grid)
{
    return grid->axes->len;
}

const PlanAxis *plan_grid_axis(const PlanGrid *grid, size_t axis)
{
    return &g_array_index(grid->axes, PlanAxis, axis);
}

bool plan_grid_varies(const PlanGrid *grid, const char *key)
{
    for (size_t axis = 0; axis < grid->axes->len; axis++) {
        if (strcmp(plan_grid_axis(grid, axis)->key, key) == 0)
            return true;
    }
    return false;
}

size_t plan_grid_points(const PlanGrid *grid)
{
    return grid->points;
}

const char *plan_grid_value(const PlanGrid *grid, size_t point, size_t axis)
{
    PlanSlice slice = plan_slice_at(grid, axis, 0);
    return plan_grid_axis(grid, axis)->values->pdata[point / slice.stride % slice.values];
}

PlanSlice plan_slice_at(const PlanGrid *grid, size_t axis, size_t value)
{
    PlanSlice slice = {.stride = 1, plan_grid_axis(grid, axis)->values->len, value};
    slice.count = plan_grid_points(grid) / slice.values;
    for (size_t later = axis + 1; later < plan_grid_axes(grid); later++)
        slice.stride *= plan_grid_axis(grid, later)->values->len;
    return slice;
}

size_t plan_slice_point(PlanSlice slice, size_t i)
{
    return (i / slice.stride * slice.values + slice.value) * slice.stride + i % slice.stride;
}
