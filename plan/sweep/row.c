#include "plan/sweep/row.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

/* Journals hold these words, so they stay as they are. */
static const char *const state_names[] = {"complete", "stopped", "impossible", "failed", NULL};
static const char *const kind_names[] = {
    [MODEL_NUMBER] = "number",
    [MODEL_COUNT] = "count",
    [MODEL_SHARE] = "share",
    [MODEL_TIME] = "time",
    [MODEL_RATE] = "rate",
    [MODEL_SIZE] = "size",
    NULL,
};

/* A figure is written as [name, kind, value], and an estimate goes on with its interval. */
enum { TOTAL_LENGTH = 3, ESTIMATE_LENGTH = 5 };

PlanRow *plan_row_new(PlanRowState state, const char *verdict)
{
    PlanRow *row = g_atomic_rc_box_new0(PlanRow);
    row->state = state;
    row->verdict = g_intern_string(verdict);
    row->figures = g_array_new(false, false, sizeof(PlanFigure));
    row->warnings = g_ptr_array_new_with_free_func(g_free);
    return row;
}

PlanRow *plan_row_ref(PlanRow *row)
{
    return g_atomic_rc_box_acquire(row);
}

static void clear_row(void *data)
{
    PlanRow *row = data;
    g_free(row->note);
    g_array_unref(row->figures);
    g_ptr_array_unref(row->warnings);
}

void plan_row_unref(PlanRow *row)
{
    if (row)
        g_atomic_rc_box_release_full(row, clear_row);
}

PlanRow *plan_row_without_figures(PlanRowState state, const char *why)
{
    PlanRow *row = plan_row_new(state, state_names[state]);
    row->note = g_utf8_make_valid(why, (gssize)strcspn(why, "\n"));
    return row;
}

/* JSON would bring back neither an infinity nor the sign of a zero. */
static double plain(double number)
{
    return isfinite(number) ? number + 0.0 : NAN;
}

void plan_row_add(PlanRow *row, PlanFigure figure)
{
    SimEstimate given = figure.estimate;
    figure.name = g_intern_string(figure.name);
    figure.estimate = (SimEstimate){plain(given.value), figure.is_estimate ? plain(given.low) : NAN,
                                    figure.is_estimate ? plain(given.high) : NAN};
    g_array_append_val(row->figures, figure);
}

const PlanFigure *plan_row_figure(const PlanRow *row, const char *name)
{
    for (unsigned i = 0; row && i < row->figures->len; i++) {
        const PlanFigure *figure = &g_array_index(row->figures, PlanFigure, i);
        if (g_str_equal(figure->name, name))
            return figure;
    }
    return NULL;
}

BaseText plan_exact_text(double number)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    BaseText out = {""};
    for (size_t i = 0; isfinite(number) && i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(out.text, sizeof out.text, formats[i], number);
        if (g_ascii_strtod(out.text, NULL) == number)
            break;
    }
    return out;
}

void plan_append_json_text(GString *json, const char *text)
{
    g_autoptr(JsonNode) node = json_node_new(JSON_NODE_NULL);
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    g_autofree char *quoted = json_to_string(valid ? json_node_init_string(node, valid) : node, 0);
    g_string_append(json, quoted);
}

static void write_text(GString *json, const char *name, const char *text)
{
    g_string_append_printf(json, "\"%s\":", name);
    plan_append_json_text(json, text);
    g_string_append_c(json, ',');
}

static void write_figure(GString *json, const PlanFigure *figure)
{
    const double numbers[] = {figure->estimate.value, figure->estimate.low, figure->estimate.high};
    plan_append_json_text(json, figure->name);
    g_string_append_printf(json, ",\"%s\"", kind_names[figure->kind]);
    for (size_t i = 0; i < (figure->is_estimate ? G_N_ELEMENTS(numbers) : 1); i++)
        g_string_append_printf(json, ",%s",
                               isnan(numbers[i]) ? "null" : plan_exact_text(numbers[i]).text);
}

void plan_row_write(const PlanRow *row, GString *json)
{
    write_text(json, "state", state_names[row->state]);
    write_text(json, "verdict", row->verdict);
    write_text(json, "bottleneck", row->bottleneck);
    write_text(json, "units", row->units);
    write_text(json, "note", row->note);
    g_string_append(json, "\"warnings\":[");
    for (unsigned i = 0; i < row->warnings->len; i++) {
        g_string_append(json, i ? "," : "");
        plan_append_json_text(json, row->warnings->pdata[i]);
    }
    g_string_append(json, "],\"figures\":[");
    for (unsigned i = 0; i < row->figures->len; i++) {
        g_string_append(json, i ? ",[" : "[");
        write_figure(json, &g_array_index(row->figures, PlanFigure, i));
        g_string_append_c(json, ']');
    }
    g_string_append_c(json, ']');
}

/* These two give NULL for a node that is missing or of another type. */
static const char *text_in(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_string(node) : NULL;
}

static JsonArray *array_in(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

static bool read_choice(JsonNode *node, const char *const *choices, unsigned *choice)
{
    return text_in(node) && base_parse_choice(text_in(node), choices, choice, NULL);
}

static double number_at(JsonArray *array, unsigned i)
{
    JsonNode *node = i < json_array_get_length(array) ? json_array_get_element(array, i) : NULL;
    return node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_double(node) : NAN;
}

static bool read_figure(PlanRow *row, JsonArray *parts)
{
    unsigned length = parts ? json_array_get_length(parts) : 0, kind;
    if (length != TOTAL_LENGTH && length != ESTIMATE_LENGTH)
        return false;
    const char *name = text_in(json_array_get_element(parts, 0));
    if (!name || !read_choice(json_array_get_element(parts, 1), kind_names, &kind))
        return false;
    SimEstimate estimate = {number_at(parts, 2), number_at(parts, 3), number_at(parts, 4)};
    plan_row_add(row, (PlanFigure){name, kind, length == ESTIMATE_LENGTH, estimate});
    return true;
}

PlanRow *plan_row_read(const char *json)
{
    g_autoptr(JsonNode) root = json_from_string(json, NULL);
    if (!root || !JSON_NODE_HOLDS_OBJECT(root))
        return NULL;
    JsonObject *object = json_node_get_object(root);
    JsonArray *figures = array_in(json_object_get_member(object, "figures"));
    JsonArray *warnings = array_in(json_object_get_member(object, "warnings"));
    const char *verdict = text_in(json_object_get_member(object, "verdict"));
    unsigned state;
    if (!figures || !warnings || !verdict ||
        !read_choice(json_object_get_member(object, "state"), state_names, &state))
        return NULL;
    g_autoptr(PlanRow) row = plan_row_new(state, verdict);
    row->bottleneck = g_intern_string(text_in(json_object_get_member(object, "bottleneck")));
    row->units = g_intern_string(text_in(json_object_get_member(object, "units")));
    row->note = g_strdup(text_in(json_object_get_member(object, "note")));
    for (unsigned i = 0; i < json_array_get_length(warnings); i++) {
        const char *warning = text_in(json_array_get_element(warnings, i));
        if (!warning)
            return NULL;
        g_ptr_array_add(row->warnings, g_strdup(warning));
    }
    for (unsigned i = 0; i < json_array_get_length(figures); i++) {
        if (!read_figure(row, array_in(json_array_get_element(figures, i))))
            return NULL;
    }
    return g_steal_pointer(&row);
}
