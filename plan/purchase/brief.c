#include "plan/purchase/brief.h"

#include "models/limits.h"

#include <math.h>
#include <string.h>

#define TARGET "plan.target."
#define VARY "plan.vary."

static const double hours_in_year = 8766;

static bool is_set_by_flag(const PlanBrief *brief, const char *key)
{
    for (unsigned i = 0; i < brief->flags->len; i++) {
        const char *assignment = g_array_index(brief->flags, ModelOverride, i).assignment;
        g_autofree char *name = g_strstrip(g_strndup(assignment, strcspn(assignment, "=")));
        if (strcmp(name, key) == 0)
            return true;
    }
    return false;
}

/* Whether the value is right in itself. */
static bool check_value(const PlanBrief *brief, const char *key, const char *text, BasePosition at,
                        GError **error)
{
    g_autofree char *assignment = g_strconcat(key, "=", text, NULL);
    g_autoptr(ModelScenario) scenario =
        model_scenario_read_values(brief->source, &(ModelOverride){assignment, .at = at}, 1, error);
    return scenario != NULL;
}

static bool read_axis(PlanBrief *brief, const ModelInput *input, GError **error)
{
    const char *key = input->key + strlen(VARY);
    g_autoptr(GError) cause = NULL;
    if (g_str_has_prefix(key, "plan.") || g_str_has_prefix(key, "run."))
        return base_error_at(error, input->at, "plan.vary: %s is no part of what is planned", key);
    if (is_set_by_flag(brief, key))
        return true;
    if (!plan_grid_add(brief->grid, key, input->text, &cause))
        return base_error_at(error, input->at, "plan.vary: %s", cause->message);
    g_array_append_val(brief->axis_places, input->at);
    guint64 candidates = (guint64)plan_grid_points(brief->grid) *
                         (brief->catalogue ? brief->catalogue->machines->len : 1);
    if (candidates > PLAN_MAX_CANDIDATES)
        return base_error_at(error, input->at,
                             "plan.vary: %s: with these values there are %s candidates, and the "
                             "limit is %s; take larger steps, or doublings, as in 1..1024 x2",
                             key, base_format_count(candidates).text,
                             base_format_count(PLAN_MAX_CANDIDATES).text);
    const GPtrArray *values = plan_grid_axis(brief->grid, brief->axis_places->len - 1)->values;
    for (unsigned i = 0; i < values->len; i++) {
        if (!check_value(brief, key, values->pdata[i], input->at, error))
            return false;
    }
    return true;
}

static bool read_deadline(PlanBrief *brief, const ModelInput *input, GError **error)
{
    static const char *const names[] = {"duration", "first_shard", NULL};
    double *const limits_s[] = {&brief->deadline.duration_s, &brief->deadline.first_shard_s};
    g_autoptr(GError) cause = NULL;
    unsigned which = 0;
    BaseQuantity limit = {0};
    if (!base_parse_choice(input->key + strlen(TARGET), names, &which, &cause) ||
        !base_parse_quantity(input->text, BASE_TIME, &limit, &cause))
        return base_error_at(error, input->at, "plan.target: %s", cause->message);
    *limits_s[which] = limit.value;
    return limit.value > 0 ||
           base_error_at(error, input->at, "%s: give a time above 0", input->key);
}

static bool read_bound(PlanBrief *brief, const ModelInput *input, GError **error)
{
    if (brief->values->is_workflow)
        return read_deadline(brief, input, error);
    g_autoptr(GError) cause = NULL;
    return plan_target_set(&brief->target, input->key + strlen(TARGET), input->text,
                           brief->values->units, &cause) ||
           base_error_at(error, input->at, "plan.target: %s", cause->message);
}

static bool read_members(PlanBrief *brief, GError **error)
{
    for (unsigned i = 0; i < brief->values->inputs->len; i++) {
        const ModelInput *input = &g_array_index(brief->values->inputs, ModelInput, i);
        if ((g_str_has_prefix(input->key, TARGET) && !read_bound(brief, input, error)) ||
            (g_str_has_prefix(input->key, VARY) && !read_axis(brief, input, error))) {
            if (is_set_by_flag(brief, input->key))
                base_error_blame_usage(error);
            return false;
        }
    }
    return true;
}

static bool read_catalogue(PlanBrief *brief, GError **error)
{
    const char *path = brief->values->plan.catalogue;
    if (!path)
        return true;
    brief->catalogue = plan_catalogue_read(path, error);
    for (unsigned i = 0; brief->catalogue && i < brief->catalogue->machines->len; i++) {
        const GArray *cells = plan_brief_machine(brief, (PlanChoice){.machine = i})->specifications;
        for (unsigned at = 0; at < cells->len; at++) {
            PlanSpecification cell = g_array_index(cells, PlanSpecification, at);
            if (!check_value(brief, cell.key, cell.text, cell.at, error))
                return false;
        }
    }
    return brief->catalogue != NULL;
}

static bool depends_on_years(const PlanBrief *brief)
{
    const ModelPlan *plan = &brief->values->plan;
    bool depends = plan->growth.traffic.is_yearly || plan->growth.data.is_yearly;
    for (uint32_t i = 0; i < brief->catalogue->machines->len; i++) {
        const PlanMachine *machine = plan_brief_machine(brief, (PlanChoice){.machine = i});
        depends |= machine->monthly_price > 0 || machine->power_watts * plan->electricity > 0;
    }
    return depends;
}

static double factor_of(ModelGrowth growth, double years)
{
    return growth.factor == 0 ? 1 : pow(growth.factor, growth.is_yearly ? years : 1);
}

bool plan_work_can_grow(const ModelScenario *scenario, GError **error)
{
    return !scenario->work.service.family || scenario->work.service_partitions > 0 ||
           model_scenario_refuse(scenario, "plan.growth.data", error,
                                 "needs an index or work.generate, or work.service_partitions, "
                                 "the number of shards at which work.service holds today");
}

static bool read_demands(PlanBrief *brief, GError **error)
{
    const ModelScenario *values = brief->values;
    const ModelPlan *plan = &values->plan;
    brief->survive = (uint32_t)plan->survive;
    if (brief->catalogue && depends_on_years(brief))
        brief->years = plan->years > 0 ? plan->years : PLAN_ASSUMED_YEARS;
    brief->traffic = factor_of(plan->growth.traffic, brief->years);
    brief->data = factor_of(plan->growth.data, brief->years);
    if (brief->survive > 0 &&
        (values->faults.down.count > 0 || plan_grid_varies(brief->grid, "faults.down")))
        return model_scenario_refuse(values, "plan.survive", error,
                                     "faults.down also says which machines are down; keep one");
    return brief->data == 1 || plan_work_can_grow(values, error);
}

static bool check_whole(const PlanBrief *brief, GError **error)
{
    const ModelScenario *values = brief->values;
    if (!values->is_workflow && !brief->catalogue)
        return base_error_at(error, (BasePosition){.source = brief->source},
                             "there is no plan.catalogue, the machines to choose from; "
                             "wpse init writes a scenario and a catalogue to start from");
    return model_scenario_has_key_from(values, TARGET) ||
           model_scenario_refuse(values, "plan.target", error,
                                 "there is none; add one, as in target: {%s}",
                                 values->is_workflow ? "duration: 90 d" : "p99: 200 ms");
}

PlanBrief *plan_brief_read_draft(const BaseSource *source, const GArray *flags, GError **error)
{
    g_autoptr(PlanBrief) brief = g_new(PlanBrief, 1);
    *brief = (PlanBrief){.source = base_source_new(source->path, source->text),
                         .flags = flags,
                         .grid = plan_grid_new(),
                         .axis_places = g_array_new(false, false, sizeof(BasePosition)),
                         .stock = model_stock_new()};
    brief->values =
        model_scenario_read_values(brief->source, (const void *)flags->data, flags->len, error);
    if (!brief->values || !read_catalogue(brief, error) || !read_members(brief, error) ||
        !read_demands(brief, error))
        return NULL;
    return g_steal_pointer(&brief);
}

PlanBrief *plan_brief_read(const char *path, const GArray *flags, GError **error)
{
    g_autoptr(BaseSource) source = base_source_read(path, MODEL_MAX_SCENARIO_BYTES, error);
    g_autoptr(PlanBrief) brief = source ? plan_brief_read_draft(source, flags, error) : NULL;
    return brief && check_whole(brief, error) ? g_steal_pointer(&brief) : NULL;
}

void plan_brief_free(PlanBrief *brief)
{
    model_stock_free(brief->stock);
    g_array_unref(brief->axis_places);
    plan_grid_free(brief->grid);
    g_clear_pointer(&brief->catalogue, plan_catalogue_free);
    g_clear_pointer(&brief->values, model_scenario_free);
    g_clear_pointer(&brief->source, base_source_free);
    g_free(brief);
}

const PlanMachine *plan_brief_machine(const PlanBrief *brief, PlanChoice choice)
{
    return &g_array_index(brief->catalogue->machines, PlanMachine, choice.machine);
}

PlanCost plan_brief_cost(const PlanBrief *brief, PlanChoice choice)
{
    const PlanMachine *machine = plan_brief_machine(brief, choice);
    double kilowatt_hours = machine->power_watts / 1000 * hours_in_year * brief->years;
    return (PlanCost){machine->price, machine->monthly_price * 12 * brief->years,
                      kilowatt_hours * brief->values->plan.electricity};
}
