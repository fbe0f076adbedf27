/* A result is a sweep's row, whose figures already have the keys of the program's JSON. */
#include "api/parts.h"

#include <math.h>

struct wpse_result {
    wpse_status status;
    char *message;
    PlanRow *row;
};

wpse_result *api_result_new(PlanRow *row, SimOutcome outcome)
{
    const char *why =
        outcome == SIM_RUN_UNFINISHED ? "interrupted; these are the results so far" : row->note;
    wpse_result *result = g_new(wpse_result, 1);
    *result = (wpse_result){why ? WPSE_STOPPED : WPSE_ANSWERED, g_strdup(why), row};
    return result;
}

wpse_result *api_result_of_error(const GError *error)
{
    bool is_limit = g_error_matches(error, BASE_ERROR, BASE_ERROR_LIMIT);
    wpse_result *result = g_new(wpse_result, 1);
    *result = (wpse_result){is_limit ? WPSE_STOPPED : WPSE_FAILED, g_strdup(error->message),
                            plan_row_new(PLAN_ROW_FAILED, NULL)};
    return result;
}

void wpse_result_free(wpse_result *result)
{
    if (!result)
        return;
    g_free(result->message);
    plan_row_unref(result->row);
    g_free(result);
}

wpse_status wpse_result_status(const wpse_result *result)
{
    return result->status;
}

const char *wpse_result_message(const wpse_result *result)
{
    return result->message;
}

const char *wpse_result_warning(const wpse_result *result, size_t index)
{
    const GPtrArray *warnings = result->row->warnings;
    return index < warnings->len ? warnings->pdata[index] : NULL;
}

wpse_estimate wpse_result_figure(const wpse_result *result, const char *key)
{
    const PlanFigure *figure = plan_row_figure(result->row, key);
    if (!figure || !figure->is_estimate)
        return (wpse_estimate){figure ? figure->estimate.value : NAN, NAN, NAN};
    return (wpse_estimate){figure->estimate.value, figure->estimate.low, figure->estimate.high};
}

const char *wpse_result_key(const wpse_result *result, size_t index)
{
    const GArray *figures = result->row->figures;
    return index < figures->len ? g_array_index(figures, PlanFigure, index).name : NULL;
}

const char *wpse_result_text(const wpse_result *result, const char *key)
{
    return g_str_equal(key, "verdict")      ? result->row->verdict
           : g_str_equal(key, "bottleneck") ? result->row->bottleneck
           : g_str_equal(key, "units")      ? result->row->units
                                            : NULL;
}
