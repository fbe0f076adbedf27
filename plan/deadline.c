#include "plan/deadline.h"

#include <math.h>
#include <string.h>

enum { RANDOM_RUNS = 8 };

/* One run of a random workflow would not show its luck. */
static ModelScenario *scenario_at(const PlanBrief *brief, size_t point, GError **error)
{
    g_autoptr(GArray) overrides = g_array_copy((GArray *)brief->flags);
    g_array_set_clear_func(overrides, NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t axis = 0; axis < plan_grid_axes(brief->grid); axis++) {
        char *text = g_strconcat(plan_grid_axis(brief->grid, axis)->key, "=",
                                 plan_grid_value(brief->grid, point, axis), NULL);
        g_ptr_array_add(texts, text);
        ModelOverride override = {text,
                                  .at = g_array_index(brief->axis_places, BasePosition, axis)};
        g_array_append_val(overrides, override);
    }
    ModelScenario *scenario = model_scenario_read_source(
        brief->source, (const void *)overrides->data, overrides->len, error);
    if (scenario && scenario->run.replications < 2 && model_workflow_is_random(&scenario->workflow))
        scenario->run.replications = RANDOM_RUNS;
    return scenario;
}

/* Prices */

bool plan_deadline_has_prices(const PlanBrief *brief)
{
    return model_scenario_has_key_from(brief->values, "plan.price.");
}

typedef struct {
    const char *price_key; /* NULL for what is not bought */
    double price;
} Unit;

static Unit unit_of(const PlanBrief *brief, const char *key)
{
    const double terabyte = 1e12;
    const ModelPrices *prices =
        plan_deadline_has_prices(brief) ? &brief->values->plan.price : &(ModelPrices){1, 1, 1, 0};
    const struct {
        const char *key;
        Unit unit;
    } units[] = {{"workflow.drives", {"plan.price.drive", prices->drive}},
                 {"workflow.builders", {"plan.price.builder", prices->builder}},
                 {"workflow.fat_nodes", {"plan.price.fat_node", prices->fat_node}},
                 {"workflow.storage", {"plan.price.terabyte", prices->terabyte / terabyte}}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(units[i].key, key) == 0)
            return units[i].unit;
    }
    return (Unit){0};
}

static void warn_of_free_units(const PlanBrief *brief, ModelScenario *scenario)
{
    for (size_t axis = 0; axis < plan_grid_axes(brief->grid); axis++) {
        const char *key = plan_grid_axis(brief->grid, axis)->key;
        Unit unit = unit_of(brief, key);
        if (unit.price_key && unit.price == 0 &&
            !model_scenario_input(brief->values, unit.price_key))
            base_warn(scenario->warnings,
                      "%s is varied and has no price, so it counts as free; give %s", key,
                      unit.price_key);
    }
}

/* Of what is varied alone. */
static double price_at(const PlanBrief *brief, size_t point)
{
    double price = 0;
    for (size_t axis = 0; axis < plan_grid_axes(brief->grid); axis++) {
        BaseQuantity amount = {0};
        base_parse_quantity(plan_grid_value(brief->grid, point, axis), PLAN_ANY_DIMENSION, &amount,
                            NULL);
        price += amount.value * unit_of(brief, plan_grid_axis(brief->grid, axis)->key).price;
    }
    return price;
}

static int cheapest_first(const void *first, const void *second)
{
    const PlanAttempt *a = first, *b = second;
    return (a->price > b->price) - (a->price < b->price);
}

static void clear_attempt(void *attempt)
{
    g_free(((PlanAttempt *)attempt)->note);
}

static GArray *list_attempts(const PlanBrief *brief)
{
    GArray *attempts = g_array_new(false, false, sizeof(PlanAttempt));
    g_array_set_clear_func(attempts, clear_attempt);
    for (size_t point = 0; point < plan_grid_points(brief->grid); point++) {
        PlanAttempt attempt = {point, price_at(brief, point), .duration = {NAN, NAN},
                               .first_shard = {NAN, NAN}};
        g_array_append_val(attempts, attempt);
    }
    g_array_sort(attempts, cheapest_first);
    return attempts;
}

/* One attempt */

/* All the archive must pass each stage. Sets the slowest. */
static double least_duration(const ModelWorkflow *workflow, ModelStage *slowest)
{
    double size = workflow->size, index = size * workflow->index_share;
    const double times_s[MODEL_STAGES] = {
        [MODEL_STAGE_ARRIVAL] = model_time_at(workflow->arrival, size),
        [MODEL_STAGE_PARSERS] = model_time_at(workflow->parse, size) / (double)workflow->drives,
        [MODEL_STAGE_NETWORK] = model_time_at(workflow->network, size * workflow->text_share),
        [MODEL_STAGE_BUILDERS] = model_time_at(workflow->build, size) / (double)workflow->builders,
        [MODEL_STAGE_FAT_NODES] =
            model_time_at(workflow->optimise, index) / (double)workflow->fat_nodes};
    *slowest = 0;
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++)
        *slowest = times_s[stage] > times_s[*slowest] ? stage : *slowest;
    return times_s[*slowest];
}

/* A project is one run and not the mean of many, so the latest is the end of its prediction
 * interval. */
static PlanTime time_of(const ModelWorkflowResult *result, ModelWorkflowFigure figure)
{
    SimEstimate mean = result->of[figure];
    return (PlanTime){mean.value, mean.value + fmax(mean.high - mean.value, 0) *
                                                   sqrt(result->replications + 1)};
}

static bool keeps_to(double time_s, double limit_s)
{
    return limit_s == 0 || time_s <= limit_s;
}

static void judge(PlanAttempt *attempt, const PlanBrief *brief, const ModelWorkflowResult *result)
{
    attempt->duration = time_of(result, MODEL_DURATION);
    attempt->first_shard = time_of(result, MODEL_FIRST_SHARD);
    attempt->bottleneck = result->bottleneck;
    attempt->note = g_strdup(result->stuck);
    bool is_in_time = keeps_to(attempt->duration.latest_s, brief->deadline.duration_s) &&
                      keeps_to(attempt->first_shard.latest_s, brief->deadline.first_shard_s);
    attempt->punctuality = result->stuck ? PLAN_STUCK : is_in_time ? PLAN_IN_TIME : PLAN_LATE;
}

typedef struct {
    PlanDeadline *plan;
    const PlanBrief *brief;
    ModelWorkflowOptions options;
    GError *error;
} Search;

static bool goes_on(const Search *search)
{
    return !search->error && !search->plan->is_interrupted;
}

static void take_result(Search *search, PlanAttempt *attempt, const ModelWorkflowResult *result)
{
    search->plan->is_interrupted = result && result->outcome == SIM_RUN_UNFINISHED;
    if (result && goes_on(search))
        judge(attempt, search->brief, result);
}

/* By its bound or else its coarse copy. An edited net may beat any bound. */
static void estimate(Search *search, PlanAttempt *attempt, bool trusts_bound)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(ModelScenario) scenario = scenario_at(search->brief, attempt->point, &cause);
    if (!scenario) {
        attempt->punctuality = PLAN_UNREADABLE;
        attempt->note = g_strndup(cause->message, strcspn(cause->message, "\n"));
        return;
    }
    attempt->duration.mean_s = least_duration(&scenario->workflow, &attempt->bottleneck);
    attempt->punctuality = PLAN_BOUND_TO_BE_LATE;
    if (trusts_bound && !scenario->cluster.net &&
        !keeps_to(attempt->duration.mean_s, search->brief->deadline.duration_s))
        return;
    g_autoptr(ModelWorkflowResult) result =
        model_workflow_estimate(scenario, search->options, &search->error);
    take_result(search, attempt, result);
}

static void forget_simulation(PlanDeadline *plan)
{
    g_clear_pointer(&plan->result, model_workflow_result_free);
    g_clear_pointer(&plan->scenario, model_scenario_free);
}

/* With all its files. The plan keeps the simulation. */
static void confirm(Search *search, PlanAttempt *attempt)
{
    PlanDeadline *plan = search->plan;
    forget_simulation(plan);
    plan->scenario = scenario_at(search->brief, attempt->point, &search->error);
    if (plan->scenario)
        plan->result = model_workflow_simulate(plan->scenario, search->options, &search->error);
    take_result(search, attempt, plan->result);
}

/* The search */

/* The greatest share of a deadline that it uses; NAN if that is not known. */
static double lateness(const PlanAttempt *attempt, const PlanBrief *brief)
{
    double duration_s = brief->deadline.duration_s, first_s = brief->deadline.first_shard_s;
    return fmax(duration_s > 0 ? attempt->duration.mean_s / duration_s : NAN,
                first_s > 0 ? attempt->first_shard.mean_s / first_s : NAN);
}

/* Among those from `first` and before `end` whose punctuality is a bit of `kinds`. The cheapest of
 * equals. */
static PlanAttempt *soonest(const Search *search, unsigned first, unsigned end, unsigned kinds)
{
    PlanAttempt *found = NULL;
    for (unsigned i = first; i < end; i++) {
        PlanAttempt *each = &g_array_index(search->plan->attempts, PlanAttempt, i);
        if (kinds >> each->punctuality & 1 &&
            (!found || lateness(each, search->brief) < lateness(found, search->brief)))
            found = each;
    }
    return found;
}

static void choose_among(Search *search, unsigned first, unsigned end)
{
    PlanAttempt *next;
    while (goes_on(search) && !search->plan->best &&
           (next = soonest(search, first, end, 1U << PLAN_IN_TIME))) {
        confirm(search, next);
        if (goes_on(search) && next->punctuality == PLAN_IN_TIME)
            search->plan->best = next;
    }
}

static void find_best(Search *search)
{
    PlanAttempt *attempts = (void *)search->plan->attempts->data;
    unsigned tried = 0, first_at_price = 0, count = search->plan->attempts->len;
    while (tried < count && !search->plan->best && goes_on(search)) {
        estimate(search, &attempts[tried], true);
        tried += goes_on(search);
        if (tried > 0 && (tried == count || attempts[tried].price > attempts[tried - 1].price)) {
            choose_among(search, first_at_price, tried);
            first_at_price = tried;
        }
    }
    g_array_set_size(search->plan->attempts, tried);
}

/* A bound flatters its attempt, so the soonest is simulated until one that has been is soonest, or
 * a few have. In full it may be in time after all. */
static void find_closest(Search *search)
{
    enum { MOST_TRIES = 8, SIMULATED = 1 << PLAN_LATE | 1 << PLAN_IN_TIME };
    unsigned count = search->plan->attempts->len;
    PlanAttempt *next;
    for (int tries = 0; tries < MOST_TRIES && goes_on(search); tries++) {
        next = soonest(search, 0, count, SIMULATED | 1 << PLAN_BOUND_TO_BE_LATE);
        if (next && next->punctuality == PLAN_BOUND_TO_BE_LATE)
            estimate(search, next, false);
    }
    if (!goes_on(search) || !(next = soonest(search, 0, count, SIMULATED)))
        return;
    confirm(search, next);
    if (goes_on(search))
        *(next->punctuality == PLAN_IN_TIME ? &search->plan->best : &search->plan->closest) = next;
}

/* If no candidate can be read, the first one's fault is the plan's. */
static void check_some_are_readable(Search *search)
{
    const GArray *attempts = search->plan->attempts;
    if (!soonest(search, 0, attempts->len, ~(1U << PLAN_UNREADABLE)))
        search->plan->scenario = scenario_at(search->brief, 0, &search->error);
}

PlanDeadline *plan_deadline(const PlanBrief *brief, ModelWorkflowOptions options, GError **error)
{
    g_autoptr(PlanDeadline) plan = g_new0(PlanDeadline, 1);
    plan->attempts = list_attempts(brief);
    Search search = {plan, brief, options, NULL};
    find_best(&search);
    if (goes_on(&search))
        check_some_are_readable(&search);
    if (goes_on(&search) && !plan->best)
        find_closest(&search);
    if (plan->best || plan->closest)
        plan->levers = model_workflow_levers(plan->scenario, options, &search.error);
    else
        forget_simulation(plan);
    if (plan->scenario)
        warn_of_free_units(brief, plan->scenario);
    if (search.error) {
        g_propagate_error(error, search.error);
        return NULL;
    }
    return g_steal_pointer(&plan);
}

void plan_deadline_free(PlanDeadline *plan)
{
    g_array_unref(plan->attempts);
    g_clear_pointer(&plan->levers, g_array_unref);
    forget_simulation(plan);
    g_free(plan);
}
