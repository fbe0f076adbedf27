#include "plan/loads.h"

#include "models/parts/traffic/periods.h"

#include <math.h>

enum {
    SHORTEST_RUN = 10000, /* queries */
    LONGEST_RUN = 256 * SHORTEST_RUN,
    PER_SERVER = 200, /* so that filling up is a small part of a run */
    FEWEST_BURSTS = 200,
    COSTLY_FIRINGS = 50000000,
};

static const double default_precision = 0.05;

typedef struct {
    const ModelScenario *scenario;
    const ModelCollection *collection;
    PlanLoadOptions options;
    uint64_t shortest;
} Runner;

/* A load that varies needs whole days, plays of its file or many bursts even in the shortest run,
 * and the longer runs grow in proportion. */
static uint64_t allow_for_traffic(const Runner *runner, ModelScenario scenario, uint64_t queries)
{
    if (scenario.run.queries)
        return queries;
    double least = FEWEST_BURSTS * scenario.load.rate * scenario.load.bursts.every;
    if (model_has_periods(&scenario))
        least = (double)model_first_run(&scenario).queries;
    double factor = fmax(least / (double)runner->shortest, 1);
    return (uint64_t)fmin(ceil(factor * (double)queries), MODEL_MOST_UNASKED_QUERIES);
}

static ModelResult *simulate_at(const Runner *runner, double rate, uint64_t queries,
                                ModelExplaining explains, GError **error)
{
    ModelScenario scenario = *runner->scenario;
    scenario.load.rate = rate;
    scenario.load.users = 0;
    scenario.load.think = (ModelDelay){0};
    scenario = plan_judged_scenario(&scenario);
    scenario.run.queries = allow_for_traffic(runner, scenario, queries);
    ModelRunOptions options = runner->options.run;
    options.explains = explains;
    if (runner->options.announce)
        runner->options.announce(rate, scenario.run.queries, options.data);
    return model_simulate(&scenario, runner->collection, options, error);
}

static bool run_point(PlanPoint *point, void *data, GError **error)
{
    const Runner *runner = data;
    g_autoptr(ModelResult) result =
        simulate_at(runner, point->rate, point->queries, MODEL_EXPLAIN_NOTHING, error);
    if (!result || result->outcome == SIM_RUN_UNFINISHED)
        return false;
    point->arrivals = result->arrivals;
    point->measures = plan_measures_of(result);
    if (result->verdict == SIM_VERDICT_STABLE && result->outcome != SIM_RUN_COMPLETE)
        point->measures.verdict = SIM_VERDICT_UNDECIDED;
    point->bottleneck = result->bottleneck;
    point->utilisation = result->utilisation[result->bottleneck];
    point->saturation = result->capacity.value / model_peak_level(runner->scenario);
    bool is_long = result->firings > COSTLY_FIRINGS || result->arrivals >= LONGEST_RUN;
    point->is_costly =
        result->outcome != SIM_RUN_COMPLETE || (is_long && !runner->scenario->run.queries);
    return true;
}

/* A share can be told from its bound only in a run that would see it many times. */
static uint64_t shortest_run(const ModelScenario *scenario, const PlanTarget *target)
{
    enum { FAILURES = 50 };
    double servers = MAX((double)scenario->cluster.n, (double)model_machine_count(scenario) *
                                                          (double)scenario->machine.cores /
                                                          (double)scenario->cluster.p);
    double queries = MAX(SHORTEST_RUN, PER_SERVER * servers);
    for (PlanMeasure measure = PLAN_REFUSED; measure < PLAN_MEASURES; measure++) {
        if (target->most[measure] > 0)
            queries = MAX(queries, FAILURES / target->most[measure]);
    }
    return (uint64_t)MIN(queries, MODEL_MOST_UNASKED_QUERIES);
}

bool plan_loads_search(PlanLoads *loads, const ModelScenario *scenario,
                       const ModelCollection *collection, PlanLoadOptions options, GError **error)
{
    g_autoptr(ModelWork) work =
        collection->index ? model_collection_work(collection, scenario, error) : NULL;
    if (collection->index && !work)
        return false;
    options.run.work = work;
    uint64_t shortest = shortest_run(scenario, &options.target);
    uint64_t longest = scenario->run.queries ? scenario->run.queries : MAX(shortest, LONGEST_RUN);
    Runner runner = {scenario, collection, options, shortest};
    PlanCapacitySearch search = {
        .target = options.target,
        .first_rate = scenario->load.users ? 1 : scenario->load.rate,
        .precision = scenario->run.precision > 0 ? scenario->run.precision : default_precision,
        .shortest = MIN(shortest, longest),
        .longest = longest,
        .fills = options.fills,
        .run = run_point,
        .data = &runner,
    };
    const PlanCapacity *capacity = loads->capacity = plan_capacity_find(&search, error);
    if (!capacity || capacity->outcome == PLAN_SEARCH_CUT || !options.run.explains)
        return capacity != NULL;
    const PlanPoint *deciding =
        capacity->meets.rate > 0 ? &capacity->meets : plan_capacity_point(capacity, 0);
    bool is_whole = options.run.explains == MODEL_EXPLAIN_ALL;
    loads->explained =
        simulate_at(&runner, deciding->rate, is_whole ? deciding->queries : search.shortest,
                    options.run.explains, error);
    return loads->explained != NULL;
}

void plan_loads_clear(PlanLoads *loads)
{
    g_clear_pointer(&loads->capacity, plan_capacity_free);
    g_clear_pointer(&loads->explained, model_result_free);
}
