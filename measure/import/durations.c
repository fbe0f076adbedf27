#include "measure/import/durations.h"

#include "measure/import/times.h"
#include "measure/json.h"

#include <math.h>

void measure_durations_add(MeasureDurations *durations, double start_s, double duration_s)
{
    if (durations->count++ == 0) {
        durations->histogram = sim_histogram_new();
        durations->least_s = duration_s;
    }
    sim_histogram_add(durations->histogram, 0, duration_s, 1);
    durations->sum_s += duration_s;
    durations->least_s = fmin(durations->least_s, duration_s);
    durations->most_s = fmax(durations->most_s, duration_s);
    if (isnan(start_s))
        return;
    durations->first_s = durations->first_s > 0 ? fmin(durations->first_s, start_s) : start_s;
    durations->last_s = fmax(durations->last_s, start_s + duration_s);
}

void measure_durations_clear(MeasureDurations *durations)
{
    g_clear_pointer(&durations->histogram, sim_histogram_free);
}

size_t measure_durations_table(const MeasureDurations *durations,
                               double values_s[MEASURE_MOST_VALUES])
{
    size_t bin_count = 0, count = MIN(durations->count, MEASURE_MOST_VALUES);
    g_autofree SimBin *bins = sim_histogram_bins(durations->histogram, &bin_count);
    double share = (double)durations->count / (double)count, below = 0;
    for (size_t i = 0, bin = 0; i < count; i++) {
        double from = (double)i * share, to = from + share;
        values_s[i] = 0;
        for (; bin < bin_count; bin++) {
            double overlap = fmin(to, below + bins[bin].weight) - fmax(from, below);
            values_s[i] += fmax(overlap, 0) / share * (bins[bin].low + bins[bin].high) / 2;
            if (below + bins[bin].weight > to)
                break;
            below += bins[bin].weight;
        }
    }
    return count;
}

/* The duration of that rank, taking those in a bin as evenly spaced. */
static double quantile(const MeasureDurations *durations, double percent)
{
    size_t count = 0, bin = 0;
    g_autofree SimBin *bins = sim_histogram_bins(durations->histogram, &count);
    double rank = ceil(percent * (double)durations->count / 100);
    for (; bin + 1 < count && rank > bins[bin].weight; bin++)
        rank -= bins[bin].weight;
    return bins[bin].low +
           (bins[bin].high - bins[bin].low) * (rank - 1) / fmax(bins[bin].weight - 1, 1);
}

void measure_durations_describe(const MeasureDurations *durations, JsonBuilder *json)
{
    if (durations->count == 0)
        return;
    measure_json_add_number(json, "timed", (double)durations->count);
    measure_json_add_number(json, "mean", durations->sum_s / (double)durations->count);
    measure_json_add_number(json, "least", durations->least_s);
    measure_json_add_number(json, "p50", quantile(durations, 50));
    measure_json_add_number(json, "p95", quantile(durations, 95));
    measure_json_add_number(json, "p99", quantile(durations, 99));
    measure_json_add_number(json, "most", durations->most_s);
    double span_s = durations->last_s - durations->first_s;
    if (durations->count > 1 && (!durations->are_starts_whole || span_s >= MEASURE_ROUGH_SPAN_S)) {
        measure_json_add_number(json, "rate", (double)durations->count / span_s);
        /* Little's law. */
        measure_json_add_number(json, "concurrency", durations->sum_s / span_s);
    }
    double values_s[MEASURE_MOST_VALUES];
    measure_json_add_numbers(json, "values", values_s,
                             measure_durations_table(durations, values_s));
}
