#include "measure/result.h"

#include <math.h>

/* /proc/stat counts in hundredths of a second, which say little about less time than this. */
static const double least_machine_s = 0.5;

static void clear_input(void *input)
{
    g_free(((MeasureInput *)input)->key);
    g_free(((MeasureInput *)input)->value);
}

MeasureResult *measure_result_new(MeasureSystem system)
{
    const SimEstimate unknown = {NAN, NAN, NAN};
    MeasureResult *result = g_new(MeasureResult, 1);
    *result = (MeasureResult){
        .system = system,
        .shares = {unknown, unknown, unknown, unknown, unknown},
        .throughput = unknown,
        .capacity = unknown,
        .latency = {unknown, unknown, unknown, unknown},
        .latencies = g_array_new(false, false, sizeof(double)),
        .timeline = g_array_new(false, false, sizeof(double)),
        .byte_s = NAN,
        .lateness = {NAN, NAN},
        .processor_s = {NAN, NAN, NAN, NAN},
        .inputs = g_array_new(false, false, sizeof(MeasureInput)),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .ledger = {NAN, NAN, NAN},
        .utilisation = {NAN, NAN, NAN},
        .tasks = g_array_new(false, false, sizeof(MeasureTask)),
    };
    g_array_set_clear_func(result->inputs, clear_input);
    return result;
}

void measure_result_free(MeasureResult *result)
{
    g_array_unref(result->latencies);
    g_array_unref(result->timeline);
    g_array_unref(result->inputs);
    g_array_unref(result->tasks);
    g_ptr_array_unref(result->warnings);
    g_free(result->failure);
    g_free(result);
}

static MeasureInput *find_input(const MeasureResult *result, const char *key)
{
    for (unsigned i = 0; i < result->inputs->len; i++) {
        MeasureInput *input = &g_array_index(result->inputs, MeasureInput, i);
        if (g_str_equal(input->key, key))
            return input;
    }
    return NULL;
}

void measure_result_set_input(MeasureResult *result, const char *key, const char *value,
                              ModelOrigin origin)
{
    MeasureInput input = {g_strdup(key), g_strdup(value), origin};
    MeasureInput *earlier = find_input(result, key);
    if (earlier) {
        clear_input(earlier);
        *earlier = input;
    } else {
        g_array_append_val(result->inputs, input);
    }
}

const char *measure_result_input(const MeasureResult *result, const char *key)
{
    const MeasureInput *input = find_input(result, key);
    return input ? input->value : NULL;
}

double measure_result_processor_s(const MeasureResult *result)
{
    double sum_s = NAN;
    for (MeasureRole role = 0; role < MEASURE_ROLES; role++) {
        if (isfinite(result->processor_s[role]))
            sum_s = result->processor_s[role] + (isnan(sum_s) ? 0 : sum_s);
    }
    return sum_s;
}

double measure_result_stolen(const MeasureResult *result)
{
    double own_s = measure_result_processor_s(result) * (double)result->queries;
    if (isnan(own_s) || result->machine.total_s < least_machine_s)
        return NAN;
    return fmax(result->machine.busy_s - own_s, 0) / result->machine.total_s;
}

const char *measure_system_name(MeasureSystem system)
{
    return system == MEASURE_MOSE ? "mose" : "server";
}

const char *measure_ending_name(MeasureEnding ending)
{
    static const char *const names[] = {"answered", "partial", "refused", "timed_out", "error"};
    return names[ending];
}

const char *measure_role_name(MeasureRole role)
{
    static const char *const names[] = {"generator", "brokers", "searchers", "server"};
    return names[role];
}

const char *measure_kind_name(MeasureKind kind)
{
    static const char *const names[] = {"search", "merge", "lead", "fetch", "rank"};
    return names[kind];
}
