#include "plan/length.h"

#include "models/cluster/simulate.h"
#include "models/cluster/span.h"
#include "models/parts/traffic/periods.h"

#include <math.h>

enum {
    SHORTEST_RUN = 10000,
    PER_SERVER = 200, /* so that filling up is a small part of a run */
    FAILURES = 50,    /* a share can be told from its bound only if it would be seen so often */
    FEWEST_BURSTS = 200,
    FEWEST_STOPS = 100, /* pauses or failures, of all machines together */
    FEWEST_TURNS = 20,  /* and of each, since all may stop at once */
    MOST_FOR_STOPS = 2000000,
    USUAL_RETRIES = 3, /* a run that meets more is undecided, and is made longer */
    PER_USER = 40,
    USUAL_REPLICATIONS = 4, /* with more, each would be too short to fill up */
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

/* Enough to meet many of something that each machine does `every` so often. What is too rare for
 * that is left to the run's warning. */
static double queries_to_meet(const ModelScenario *scenario, ModelDelay every, ModelDelay takes)
{
    double turns = fmax(FEWEST_STOPS / fmax(model_machine_count(scenario), 1), FEWEST_TURNS);
    double queries = turns * (every.mean + takes.mean) * scenario->load.rate;
    return queries <= MOST_FOR_STOPS ? queries : 0;
}

static double least_queries(const ModelScenario *scenario, double shortest)
{
    const ModelFaults *faults = &scenario->faults;
    double least = FEWEST_BURSTS * scenario->load.rate * scenario->load.bursts.every;
    if (model_has_periods(scenario)) {
        ModelScenario unbounded = *scenario;
        unbounded.run.queries = 0;
        least = (double)model_first_run(&unbounded).queries;
    }
    least = fmax(least, queries_to_meet(scenario, faults->pause.every, faults->pause.takes));
    least = fmax(least, queries_to_meet(scenario, faults->failure, faults->repair));
    double per_time =
        scenario->load.rate * (scenario->run.replications ? (double)scenario->run.replications
                                                          : MODEL_RESTART_REPLICATIONS);
    least = fmax(least,
                 fmin(per_time * model_span_for_backoffs(scenario, USUAL_RETRIES), MOST_FOR_STOPS));
    if (faults->restart.machine > 0)
        least = fmax(least, fmax((double)scenario->run.queries,
                                 per_time * model_span_for_restart(scenario)));
    least = fmax(least, PER_USER * (double)scenario->load.users);
    return fmax(least, shortest * (double)scenario->run.replications / USUAL_REPLICATIONS);
}

uint64_t plan_allow_for_traffic(const ModelScenario *scenario, uint64_t shortest, uint64_t queries)
{
    double factor = fmax(least_queries(scenario, (double)shortest) / (double)shortest, 1);
    uint64_t most = scenario->run.queries ? scenario->run.queries : MODEL_MOST_UNASKED_QUERIES;
    if (scenario->faults.restart.machine > 0) /* which a longer run would dilute */
        queries = shortest;
    return (uint64_t)fmin(ceil(factor * (double)queries), (double)most);
}
