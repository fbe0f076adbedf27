#include "models/cluster/drain.h"

#include <math.h>

static ModelRecord under_load(ModelRecord record)
{
    if (record.under_load) {
        record.charges = record.under_load;
        record.totals.duration = record.last_arrival;
    }
    return record;
}

ModelRecord *model_records_under_load(ModelRuns runs)
{
    ModelRecord *records = g_new(ModelRecord, runs.count);
    for (uint32_t i = 0; i < runs.count; i++)
        records[i] = under_load(runs.records[i]);
    return records;
}

static double busiest(GHashTable *charges, const char *counter)
{
    const GArray *each = g_hash_table_lookup(charges, counter);
    double most = 0;
    for (unsigned key = 0; each && key < each->len; key++)
        most = fmax(most, g_array_index(each, double, key));
    return most;
}

static double work_of(const ModelScenario *scenario, GHashTable *charges, ModelResource resource)
{
    const char *const counters[MODEL_RESOURCES][2] = {
        [MODEL_SEARCHERS] = {scenario->cluster.machines ? "occupied" : "busy"},
        [MODEL_BROKERS] = {"holding"},
        [MODEL_SENDING] = {"busy"},
        [MODEL_BARRIERS] = {"barriers"},
        [MODEL_CORES] = {"computing"},
        [MODEL_DISKS] = {"seeking", "transferring"},
        [MODEL_NETWORK] = {"sending", "receiving"},
    };
    const char *const *names = counters[resource];
    return fmax(busiest(charges, names[0]), names[1] ? busiest(charges, names[1]) : 0);
}

double model_time_for_all_work(const ModelScenario *scenario, const ModelRecord *record,
                               ModelResource resource)
{
    ModelRecord loaded = under_load(*record);
    double done = work_of(scenario, loaded.charges, resource);
    double all =
        work_of(scenario, record->in_the_end ? record->in_the_end : record->charges, resource);
    return done > 0 ? loaded.totals.duration * (all / done) : NAN;
}

bool model_abandons_work(const ModelScenario *scenario)
{
    const ModelPolicy *policy = &scenario->policy;
    return policy->timeout > 0 || policy->partial_after > 0 || policy->hedge_after.time > 0 ||
           policy->hedge_after.share > 0;
}

double model_share_left_over(const ModelScenario *scenario, ModelRuns runs, ModelResource resource)
{
    enum { FEWEST_ARRIVALS = 500, FEWEST_PER_USER = 10 };
    double least = INFINITY;
    for (const ModelRecord *record = runs.records; record < runs.records + runs.count; record++) {
        if (!record->drained || !record->in_the_end ||
            record->totals.arrived < MAX(FEWEST_ARRIVALS, FEWEST_PER_USER * scenario->load.users))
            return 0;
        double done = work_of(scenario, record->charges, resource);
        least =
            fmin(least, done > 0 ? work_of(scenario, record->in_the_end, resource) / done - 1 : 0);
    }
    return least;
}
