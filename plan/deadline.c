#include "plan/deadline.h"

#include <math.h>
#include <string.h>

enum { COARSE_FILES = 20000, RANDOM_RUNS = 8 };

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
    return model_scenario_read_source(brief->source, (const void *)overrides->data, overrides->len,
                                      error);
}

/* Prices */

bool plan_deadline_has_prices(const PlanBrief *brief)
{
    return model_scenario_has_key_from(brief->values, "plan.price.");
}

static double unit_price(const PlanBrief *brief, const char *key)
{
    const double terabyte = 1e12;
    const ModelPrices *prices =
        plan_deadline_has_prices(brief) ? &brief->values->plan.price : &(ModelPrices){1, 1, 1, 0};
    const struct {
        const char *key;
        double price;
    } units[] = {{"workflow.drives", prices->drive},
                 {"workflow.builders", prices->builder},
                 {"workflow.fat_nodes", prices->fat_node},
                 {"workflow.storage", prices->terabyte / terabyte}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(units[i].key, key) == 0)
            return units[i].price;
    }
    return 0;
}

/* Of what is varied alone. */
static double price_at(const PlanBrief *brief, size_t point)
{
    double price = 0;
    for (size_t axis = 0; axis < plan_grid_axes(brief->grid); axis++) {
        BaseQuantity amount = {0};
        base_parse_quantity(plan_grid_value(brief->grid, point, axis), PLAN_ANY_DIMENSION, &amount,
                            NULL);
        price += amount.value * unit_price(brief, plan_grid_axis(brief->grid, axis)->key);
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
        PlanAttempt attempt = {point, price_at(brief, point), .duration_s = NAN, .latest_s = NAN};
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

static ModelWorkflowResult *simulate(const ModelScenario *scenario, ModelWorkflowOptions options,
                                     GError **error)
{
    ModelScenario coarse = *scenario;
    coarse.workflow = model_workflow_coarsen(&scenario->workflow, COARSE_FILES);
    if (coarse.run.replications == 0 && model_workflow_is_random(&coarse.workflow))
        coarse.run.replications = RANDOM_RUNS;
    return model_workflow_simulate(&coarse, options, error);
}

/* A project is one run and not the mean of many, so this is the end of its prediction interval. */
static double latest(const ModelWorkflowResult *result, ModelWorkflowFigure figure)
{
    SimEstimate mean = result->of[figure];
    return mean.value + fmax(mean.high - mean.value, 0) * sqrt(result->replications + 1);
}

static bool keeps_to(double time_s, double limit_s)
{
    return limit_s == 0 || time_s <= limit_s;
}

static void judge(PlanAttempt *attempt, const PlanBrief *brief, ModelWorkflowResult *result)
{
    attempt->duration_s = result->of[MODEL_DURATION].value;
    attempt->latest_s = latest(result, MODEL_DURATION);
    attempt->bottleneck = result->bottleneck;
    attempt->note = g_strdup(result->stuck);
    bool is_in_time = keeps_to(attempt->latest_s, brief->deadline.duration_s) &&
                      keeps_to(latest(result, MODEL_FIRST_SHARD), brief->deadline.first_shard_s);
    attempt->punctuality = result->stuck ? PLAN_STUCK : is_in_time ? PLAN_IN_TIME : PLAN_LATE;
}

/* False on an error, or without one if it is interrupted. An edited net may beat any bound. */
static bool attempt_it(PlanAttempt *attempt, const PlanBrief *brief, bool trusts_bound,
                       ModelWorkflowOptions options, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(ModelScenario) scenario = scenario_at(brief, attempt->point, &cause);
    if (!scenario) {
        attempt->punctuality = PLAN_UNREADABLE;
        attempt->note = g_strndup(cause->message, strcspn(cause->message, "\n"));
        return true;
    }
    attempt->duration_s = least_duration(&scenario->workflow, &attempt->bottleneck);
    attempt->punctuality = PLAN_BOUND_TO_BE_LATE;
    if (trusts_bound && !scenario->cluster.net &&
        !keeps_to(attempt->duration_s, brief->deadline.duration_s))
        return true;
    g_autoptr(ModelWorkflowResult) result = simulate(scenario, options, error);
    if (!result || result->outcome == SIM_RUN_UNFINISHED)
        return false;
    judge(attempt, brief, result);
    return true;
}

/* The search */

static bool is_sooner(const PlanAttempt *attempt, const PlanAttempt *rival)
{
    return attempt->duration_s > 0 && (!rival || attempt->duration_s < rival->duration_s);
}

static bool search(PlanDeadline *plan, const PlanBrief *brief, ModelWorkflowOptions options,
                   GError **error)
{
    GError *failure = NULL;
    unsigned tried = 0;
    for (; tried < plan->attempts->len; tried++) {
        PlanAttempt *attempt = &g_array_index(plan->attempts, PlanAttempt, tried);
        if (plan->best && attempt->price > plan->best->price)
            break;
        plan->is_interrupted = !attempt_it(attempt, brief, true, options, &failure);
        if (plan->is_interrupted)
            break;
        if (attempt->punctuality == PLAN_IN_TIME && is_sooner(attempt, plan->best))
            plan->best = attempt;
    }
    g_array_set_size(plan->attempts, tried);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

/* A bound flatters its attempt, so the soonest is simulated until one that has been is soonest, or
 * a few have. */
static bool find_closest(PlanDeadline *plan, const PlanBrief *brief, ModelWorkflowOptions options,
                         GError **error)
{
    enum { MOST_TRIES = 8 };
    for (int tries = 0;; tries++) {
        PlanAttempt *soonest = NULL;
        for (unsigned i = plan->attempts->len; i-- > 0;) {
            PlanAttempt *each = &g_array_index(plan->attempts, PlanAttempt, i);
            if ((tries < MOST_TRIES || each->punctuality == PLAN_LATE) && is_sooner(each, soonest))
                soonest = each;
        }
        if (!soonest || soonest->punctuality != PLAN_BOUND_TO_BE_LATE) {
            plan->closest = soonest;
            return true;
        }
        plan->is_interrupted = !attempt_it(soonest, brief, false, options, error);
        if (plan->is_interrupted)
            return !*error;
    }
}

static bool describe(PlanDeadline *plan, const PlanBrief *brief, const PlanAttempt *attempt,
                     ModelWorkflowOptions options, GError **error)
{
    options.progress = NULL;
    plan->scenario = scenario_at(brief, attempt->point, error);
    plan->result = plan->scenario ? simulate(plan->scenario, options, error) : NULL;
    plan->levers = plan->result ? model_workflow_levers(plan->scenario, options, error) : NULL;
    return plan->levers != NULL;
}

static bool has_any_scenario(const PlanDeadline *plan, const PlanBrief *brief, GError **error)
{
    for (unsigned i = 0; i < plan->attempts->len; i++) {
        if (g_array_index(plan->attempts, PlanAttempt, i).punctuality != PLAN_UNREADABLE)
            return true;
    }
    g_autoptr(ModelScenario) first = plan->is_interrupted ? NULL : scenario_at(brief, 0, error);
    return plan->is_interrupted || first;
}

PlanDeadline *plan_deadline(const PlanBrief *brief, ModelWorkflowOptions options, GError **error)
{
    g_autoptr(PlanDeadline) plan = g_new0(PlanDeadline, 1);
    plan->attempts = list_attempts(brief);
    if (!search(plan, brief, options, error) || !has_any_scenario(plan, brief, error) ||
        (!plan->best && !plan->is_interrupted && !find_closest(plan, brief, options, error)))
        return NULL;
    const PlanAttempt *shown = plan->best ? plan->best : plan->closest;
    return !shown || describe(plan, brief, shown, options, error) ? g_steal_pointer(&plan) : NULL;
}

void plan_deadline_free(PlanDeadline *plan)
{
    g_array_unref(plan->attempts);
    g_clear_pointer(&plan->levers, g_array_unref);
    g_clear_pointer(&plan->result, model_workflow_result_free);
    g_clear_pointer(&plan->scenario, model_scenario_free);
    g_free(plan);
}
