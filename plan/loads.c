#include "plan/loads.h"

#include "plan/length.h"

#include <math.h>

enum { LONGEST_RUN = 2560000, COSTLY_FIRINGS = 50000000 };

static const double default_precision = 0.05;

typedef struct {
    const ModelScenario *scenario;
    const ModelCollection *collection;
    PlanLoadOptions options;
    uint64_t shortest;
} Runner;

static ModelResult *simulate_at(const Runner *runner, double rate, uint64_t queries,
                                ModelExplaining explains, GError **error)
{
    ModelScenario scenario = *runner->scenario;
    scenario.load.rate = rate;
    scenario.load.users = 0;
    scenario.load.think = (ModelDelay){0};
    scenario = plan_judged_scenario(&scenario);
    scenario.run.queries = plan_allow_for_traffic(&scenario, runner->shortest, queries);
    ModelRunOptions options = runner->options.run;
    options.explains = explains;
    options.is_brief = explains == MODEL_EXPLAIN_NOTHING;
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
    point->bottleneck = result->bottleneck;
    point->utilisation = result->utilisation[result->bottleneck];
    point->saturation = result->capacity.value / model_peak_level(runner->scenario);
    bool is_long = result->firings > COSTLY_FIRINGS || result->arrivals >= LONGEST_RUN;
    point->is_costly =
        result->outcome != SIM_RUN_COMPLETE || (is_long && !runner->scenario->run.queries) ||
        runner->scenario->faults.restart.machine > 0; /* whose runs are of one length */
    return true;
}

bool plan_loads_search(PlanLoads *loads, const ModelScenario *scenario,
                       const ModelCollection *collection, PlanLoadOptions options, GError **error)
{
    bool needs_work = collection->index && !options.run.work;
    g_autoptr(ModelWork) work =
        needs_work ? model_collection_work(collection, scenario, error) : NULL;
    if (needs_work && !work)
        return false;
    options.run.work = needs_work ? work : options.run.work;
    uint64_t shortest = plan_shortest_run(scenario, &options.target);
    uint64_t longest = scenario->run.queries ? scenario->run.queries : MAX(shortest, LONGEST_RUN);
    if (options.longest)
        longest = MIN(longest, MAX(options.longest, shortest));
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
