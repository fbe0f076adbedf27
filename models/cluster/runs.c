#include "models/cluster/runs.h"

SimSummary *model_runs_summary(ModelRuns runs, const char *monitor)
{
    g_autofree SimSeries **series = g_new0(SimSeries *, runs.count);
    for (uint32_t i = 0; i < runs.count; i++) {
        if (runs.records[i].series)
            series[i] = g_hash_table_lookup(runs.records[i].series, monitor);
    }
    return sim_summary_new(series, runs.count);
}

SimEstimate model_runs_mean(ModelRuns runs, const char *monitor)
{
    g_autoptr(SimSummary) summary = model_runs_summary(runs, monitor);
    return sim_summary_mean(summary);
}

double model_runs_duration(ModelRuns runs)
{
    double duration = 0;
    for (uint32_t i = 0; i < runs.count; i++)
        duration += runs.records[i].totals.duration;
    return duration;
}

GArray *model_runs_charges(ModelRuns runs, const char *counter)
{
    GArray *sums = g_array_new(FALSE, TRUE, sizeof(double));
    for (const ModelRecord *record = runs.records; record < runs.records + runs.count; record++) {
        const GArray *own = record->charges ? g_hash_table_lookup(record->charges, counter) : NULL;
        if (own && own->len > sums->len)
            g_array_set_size(sums, own->len);
        for (unsigned key = 0; own && key < own->len; key++)
            g_array_index(sums, double, key) += g_array_index(own, double, key);
    }
    return sums;
}

double model_runs_charged(ModelRuns runs, const char *counter)
{
    g_autoptr(GArray) sums = model_runs_charges(runs, counter);
    double sum = 0;
    for (unsigned key = 0; key < sums->len; key++)
        sum += g_array_index(sums, double, key);
    return sum;
}
