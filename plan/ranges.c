#include "plan/ranges.h"

#include "engine/search/query.h"
#include "models/limits.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    SAMPLED_QUERIES = 2000,
    MACHINE_COUNTS = 24,
    REPLICA_COUNTS = 4,
    PARTITION_COUNTS = 10,
    MOST_SPARE_PARTITIONS = 32
};

/* What a small machine can be relied on for. */
static const double usable_cores = 6, usable_bytes = 48e9;

typedef struct {
    double mean, p99, matching;
} Postings;

static Postings count_postings(const ModelScenario *scenario, const ModelCollection *collection)
{
    EngineSearchOptions options = model_scenario_search_options(scenario);
    size_t logged = engine_query_log_count(collection->queries);
    size_t count = MIN(logged, SAMPLED_QUERIES), matching = 0;
    g_autofree double *postings = g_new0(double, count);
    for (size_t i = 0; i < count; i++) {
        const char *text = engine_query_log_at(collection->queries, i * logged / count).text;
        g_autoptr(EngineQuery) query = engine_query_new(collection->index, &options, text);
        for (uint32_t term = 0; term < query->count; term++)
            postings[i] += query->terms[term].term.documents;
        matching += query->count > 0;
    }
    gsl_sort(postings, 1, count);
    return (Postings){gsl_stats_mean(postings, 1, count),
                      gsl_stats_quantile_from_sorted_data(postings, 1, count, 0.99),
                      (double)matching / (double)count};
}

/* Whether `number` is a power of two times one of the odd numbers up to `most_odd`. */
static bool is_round(guint64 number, guint64 most_odd)
{
    return number >> __builtin_ctzll(number) <= most_odd;
}

/* The `count` highest round numbers from `least` to `most`, as a list. */
static char *list_round(guint64 least, double most, guint64 most_odd, unsigned count)
{
    GString *list = g_string_new("]");
    for (guint64 number = (guint64)most; number >= least && count > 0; number--) {
        if (!is_round(number, most_odd) && number != least)
            continue;
        g_autofree char *item =
            g_strdup_printf("%" G_GUINT64_FORMAT "%s", number, list->len > 1 ? ", " : "");
        g_string_prepend(list, item);
        count--;
    }
    return g_string_free(g_string_prepend_c(list, '['), false);
}

bool plan_ranges_suggest(const ModelScenario *scenario, const ModelCollection *collection,
                         double latency_s, PlanRanges *ranges, GError **error)
{
    double documents;
    if (!model_collection_scale(collection, scenario, &documents, error))
        return false;
    double factor = documents ? documents / engine_index_summary(collection->index)->documents : 1;
    Postings postings = count_postings(scenario, collection);
    double posting_s = factor * (scenario->costs.F + scenario->costs.R);
    guint64 copies = scenario->plan.survive + 1;

    /* A slow query's share on one partition should take half of the time allowed. */
    double for_latency = fmax(1, postings.p99 * posting_s / (latency_s / 2));
    double for_memory = factor * (double)engine_index_size_bytes(collection->index) / usable_bytes;
    double query_s = postings.mean * posting_s + for_latency * scenario->costs.request;
    double for_load = scenario->load.rate * query_s / usable_cores;
    double each_copy = fmax(fmax(for_latency / usable_cores, for_memory), 1);
    double machines = 2 * fmax(for_load + (double)copies, each_copy * (double)copies);
    /* A run's time goes with its partitions, so a wide cluster gets less to spare. */
    double partitions = fmax(for_latency, machines / (double)(copies + REPLICA_COUNTS - 1));
    partitions += fmin(partitions, MOST_SPARE_PARTITIONS);

    guint64 most_copies = MIN(copies + REPLICA_COUNTS - 1, MODEL_MAX_REPLICAS);
    double most_partitions = MIN(MODEL_MAX_PARTITIONS, MODEL_MAX_SEARCHERS / most_copies);
    *ranges = (PlanRanges){
        list_round(copies, CLAMP(machines, 16, MODEL_MAX_MACHINES), machines <= 32 ? 15 : 7,
                   MACHINE_COUNTS),
        g_strdup_printf("%" G_GUINT64_FORMAT "..%" G_GUINT64_FORMAT, copies, most_copies),
        list_round(1, CLAMP(partitions, 16, most_partitions), 3, PARTITION_COUNTS),
        postings.matching};
    return true;
}

void plan_ranges_clear(PlanRanges *ranges)
{
    g_free(ranges->machines);
    g_free(ranges->n);
    g_free(ranges->p);
}
