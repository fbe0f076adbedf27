#include "plan/length.h"

#include "models/cluster/simulate.h"
#include "models/parts/traffic/periods.h"

#include <math.h>

enum {
    SHORTEST_RUN = 10000,
    PER_SERVER = 200, /* so that filling up is a small part of a run */
    FAILURES = 50,    /* a share can be told from its bound only if it would be seen so often */
    FEWEST_BURSTS = 200,
};

uint64_t plan_shortest_run(const ModelScenario *scenario, const PlanTarget *target)
{
    double servers = MAX((double)scenario->cluster.n, (double)model_machine_count(scenario) *
                                                          (double)scenario->machine.cores /
                                                          (double)scenario->cluster.p);
    double queries = MAX(SHORTEST_RUN, PER_SERVER * servers);
    for (PlanMeasure measure = PLAN_REFUSED; measure <= PLAN_PARTIAL; measure++) {
        if (target->most[measure] > 0)
            queries = MAX(queries, FAILURES / target->most[measure]);
    }
    return (uint64_t)MIN(queries, MODEL_MOST_UNASKED_QUERIES);
}

uint64_t plan_allow_for_traffic(const ModelScenario *scenario, uint64_t shortest, uint64_t queries)
{
    if (scenario->run.queries)
        return queries;
    double least = FEWEST_BURSTS * scenario->load.rate * scenario->load.bursts.every;
    if (model_has_periods(scenario))
        least = (double)model_first_run(scenario).queries;
    double factor = fmax(least / (double)shortest, 1);
    return (uint64_t)fmin(ceil(factor * (double)queries), MODEL_MOST_UNASKED_QUERIES);
}
