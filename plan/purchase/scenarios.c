#include "plan/purchase/scenarios.h"

#include "plan/purchase/loss.h"
#include "plan/purchase/multiple.h"

#include <math.h>
#include <string.h>

static void clear_override(void *override)
{
    g_free((char *)((ModelOverride *) override)->assignment);
}

static void add(GArray *overrides, const char *key, const char *text, BasePosition at)
{
    g_array_append_vals(overrides, &(ModelOverride){g_strconcat(key, "=", text, NULL), .at = at},
                        1);
}

static GArray *plain_overrides(const PlanBrief *brief, PlanChoice choice)
{
    GArray *overrides = g_array_new(false, false, sizeof(ModelOverride));
    g_array_set_clear_func(overrides, clear_override);
    const GArray *cells = plan_brief_machine(brief, choice)->specifications;
    for (unsigned i = 0; i < cells->len; i++) {
        PlanSpecification cell = g_array_index(cells, PlanSpecification, i);
        add(overrides, cell.key, cell.text, cell.at);
    }
    for (size_t axis = 0; axis < plan_grid_axes(brief->grid); axis++)
        add(overrides, plan_grid_axis(brief->grid, axis)->key,
            plan_grid_value(brief->grid, choice.point, axis),
            g_array_index(brief->axis_places, BasePosition, axis));
    for (unsigned i = 0; i < brief->flags->len; i++) {
        ModelOverride flag = g_array_index(brief->flags, ModelOverride, i);
        flag.assignment = g_strdup(flag.assignment);
        g_array_append_val(overrides, flag);
    }
    return overrides;
}

static ModelScenario *read_with(const PlanBrief *brief, const GArray *overrides, GError **error)
{
    return model_scenario_read_source(brief->source, (const void *)overrides->data, overrides->len,
                                      error);
}

ModelScenario *plan_plain_scenario(const PlanBrief *brief, PlanChoice choice, GError **error)
{
    g_autoptr(GArray) overrides = plain_overrides(brief, choice);
    return read_with(brief, overrides, error);
}

/* Where the plan's `key` is given, or else the scenario as a whole. */
static BasePosition place_of(const PlanBrief *brief, const char *key)
{
    const ModelInput *input = model_scenario_input(brief->values, key);
    return input ? input->at : (BasePosition){.source = brief->source};
}

static void add_number(GArray *overrides, const char *key, double number, const char *unit,
                       BasePosition at)
{
    g_autofree char *text = plan_amount_text(number, unit);
    add(overrides, key, text, at);
}

static void add_multiple(GArray *overrides, const ModelInput *input, double factor, BasePosition at)
{
    g_autofree char *text = plan_multiple_of(input, factor);
    if (text)
        add(overrides, input->key, text, at);
}

static void add_traffic(GArray *overrides, const PlanBrief *brief, const ModelScenario *plain)
{
    BasePosition at = place_of(brief, "plan.growth.traffic");
    if (plain->load.users > 0)
        add_multiple(overrides, model_scenario_input(plain, "load.users"), brief->traffic, at);
    else
        add_number(overrides, "load.rate", plain->load.rate * brief->traffic,
                   plain->units == MODEL_SECONDS ? "/s" : "", at);
}

static bool add_data(GArray *overrides, const PlanBrief *brief, const ModelScenario *plain,
                     double factor, GError **error)
{
    BasePosition at = place_of(brief, "plan.growth.data");
    if (plain->work.service.family) {
        /* Shards of the measured size are then more. */
        if (!plan_work_can_grow(plain, error))
            return false;
        add_number(overrides, "work.service_partitions", plain->work.service_partitions * factor,
                   "", at);
        return true;
    }
    if (plain->work.scale_to.document_bytes > 0) {
        add_multiple(overrides, model_scenario_input(plain, "work.scale_to"), factor, at);
        return true;
    }
    double documents = plain->work.scale_to.documents;
    g_auto(ModelSupply) supply = {0};
    if (documents == 0 && !model_stock_take(brief->stock, plain, &supply, error))
        return false;
    if (supply.work)
        documents = model_work_subject(supply.work).documents;
    add_number(overrides, "work.scale_to", round(documents * factor), "", at);
    return true;
}

/* The rate of a replay that has a speed is the file's own. */
static bool is_guess(const ModelScenario *plain, const char *key)
{
    const ModelInput *input = model_scenario_input(plain, key);
    return input && input->origin == MODEL_ASSUMED &&
           !(strcmp(key, "load.rate") == 0 && model_scenario_input(plain, "load.replay.speed"));
}

/* On top of its growth. */
static bool add_doubt(GArray *overrides, const PlanBrief *brief, PlanConditions conditions,
                      GError **error)
{
    g_autoptr(ModelScenario) grown = read_with(brief, overrides, error);
    const ModelInput *input = grown ? model_scenario_input(grown, conditions.key) : NULL;
    if (input)
        add_multiple(overrides, input, conditions.factor, place_of(brief, conditions.key));
    return grown != NULL;
}

static void add_loss(GArray *overrides, const PlanBrief *brief, const ModelScenario *plain,
                     bool is_other)
{
    PlanLossKind kind = plan_likely_loss(plain);
    if (is_other)
        kind = kind == PLAN_FEWEST_COPIES ? PLAN_BUSIEST_MACHINE : PLAN_FEWEST_COPIES;
    g_auto(PlanLoss) loss = plan_worst_loss(plain, brief->survive, kind);
    g_autofree char *list = plan_loss_list(&loss);
    BasePosition at = place_of(brief, "plan.survive");
    add(overrides, "faults.down", list, at);

    /* A machine that is down cannot restart, so the first that is up does. */
    guint64 restarted = plain->faults.restart.machine;
    const bool *up = memchr(loss.is_down, false, loss.machines);
    if (restarted > 0 && loss.is_down[restarted - 1] && up)
        add_number(overrides, "faults.restart.machine", (double)(up - loss.is_down + 1), "", at);
}

static GArray *overrides_of(const PlanBrief *brief, PlanChoice choice, const ModelScenario *plain,
                            PlanConditions conditions, GError **error)
{
    g_autoptr(GArray) overrides = plain_overrides(brief, choice);
    double data = brief->data * (conditions.more_data > 0 ? conditions.more_data : 1);
    if (data != 1 && !add_data(overrides, brief, plain, data, error))
        return NULL;
    if (brief->traffic != 1)
        add_traffic(overrides, brief, plain);
    if (conditions.key && is_guess(plain, conditions.key) &&
        !add_doubt(overrides, brief, conditions, error))
        return NULL;
    if (brief->survive > 0 && !conditions.is_all_up)
        add_loss(overrides, brief, plain, conditions.is_other_loss);
    return g_steal_pointer(&overrides);
}

GArray *plan_candidate_overrides(const PlanBrief *brief, PlanChoice choice,
                                 PlanConditions conditions, GError **error)
{
    g_autoptr(ModelScenario) plain = plan_plain_scenario(brief, choice, error);
    return plain ? overrides_of(brief, choice, plain, conditions, error) : NULL;
}

ModelScenario *plan_candidate_scenario(const PlanBrief *brief, PlanChoice choice,
                                       PlanConditions conditions, GError **error)
{
    g_autoptr(ModelScenario) plain = plan_plain_scenario(brief, choice, error);
    g_autoptr(GArray) overrides =
        plain ? overrides_of(brief, choice, plain, conditions, error) : NULL;
    ModelScenario *scenario = overrides ? read_with(brief, overrides, error) : NULL;
    static const char *const growing[] = {"load.rate", "load.users", "work.scale_to",
                                          "work.service_partitions", NULL};
    for (unsigned i = 0; scenario && i < scenario->inputs->len; i++) {
        ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        const ModelInput *before = model_scenario_input(plain, input->key);
        if (g_strv_contains(growing, input->key))
            input->origin = is_guess(plain, input->key)                  ? MODEL_ASSUMED
                            : before && before->origin == MODEL_MEASURED ? MODEL_MEASURED
                                                                         : MODEL_GIVEN;
    }
    return scenario;
}
