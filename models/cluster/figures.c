/* What the parts of a cluster add to its result. */
#include "models/cluster/drain.h"

static BaseText format_count(double count)
{
    return base_format_count((guint64)count);
}

ModelFormat model_figure_format(ModelFigureKind kind)
{
    static const ModelFormat formats[] = {
        [MODEL_NUMBER] = base_format_number, [MODEL_COUNT] = format_count,
        [MODEL_SHARE] = base_format_share,   [MODEL_TIME] = base_format_time,
        [MODEL_RATE] = base_format_rate,     [MODEL_SIZE] = base_format_size};
    return formats[kind];
}

void model_result_add(ModelResult *result, const char *key, const char *label, ModelFigureKind kind,
                      SimEstimate estimate, const char *note)
{
    ModelFigure figure = {g_string_chunk_insert(result->texts, key),
                          g_string_chunk_insert(result->texts, label),
                          g_string_chunk_insert(result->texts, note),
                          kind,
                          .is_estimate = true,
                          estimate};
    g_array_append_val(result->figures, figure);
}

void model_result_add_total(ModelResult *result, const char *key, const char *label,
                            ModelFigureKind kind, double value, const char *note)
{
    model_result_add(result, key, label, kind, (SimEstimate){value, NAN, NAN}, note);
    g_array_index(result->figures, ModelFigure, result->figures->len - 1).is_estimate = false;
}

const ModelFigure *model_result_figure(const ModelResult *result, const char *key)
{
    for (unsigned i = 0; i < result->figures->len; i++) {
        const ModelFigure *figure = &g_array_index(result->figures, ModelFigure, i);
        if (g_str_equal(figure->key, key))
            return figure;
    }
    return NULL;
}

void model_result_use(ModelResult *result, ModelResource resource, ModelRuns runs,
                      const char *counter, double servers)
{
    g_autofree ModelRecord *records = model_records_under_load(runs);
    runs.records = records;
    g_autoptr(GArray) charges = model_runs_charges(runs, counter);
    double available = servers * model_runs_duration(runs), *most = &result->utilisation[resource];
    *most = fmax(*most, 0);
    for (unsigned machine = 0; machine < charges->len; machine++) {
        if (g_array_index(charges, double, machine) / available > *most) {
            *most = g_array_index(charges, double, machine) / available;
            result->busiest_machine[resource] = machine;
        }
    }
}
