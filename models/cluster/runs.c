#include "models/cluster/runs.h"

#include <math.h>

static SimSummary *summary_of(ModelRuns runs, const char *monitor)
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
    g_autoptr(SimSummary) summary = summary_of(runs, monitor);
    return sim_summary_mean(summary);
}

SimEstimate model_chance_of(const SimSummary *summary)
{
    SimEstimate share = sim_summary_mean(summary);
    if (!sim_estimate_has_interval(share))
        return share;
    double unseen = 1 - pow(0.05, 1 / (double)sim_summary_count(summary));
    return (SimEstimate){share.value, share.value == 1 ? 1 - unseen : share.low,
                         share.value == 0 ? unseen : fmin(share.high, 1)};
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
