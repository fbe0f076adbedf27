#include "plan/purchase/scenarios.h"

#include "models/scenario/keys.h"
#include "plan/purchase/loss.h"

#include <math.h>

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
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *text = g_strconcat(
        g_ascii_formatd(digits, sizeof digits, number == floor(number) ? "%.15g" : "%.6g", number),
        unit, NULL);
    add(overrides, key, text, at);
}

/* In the unit that it has. */
static void add_multiple(GArray *overrides, const ModelInput *input, double factor, BasePosition at)
{
    const ModelKey *key = model_key_find(input->key);
    char *unit;
    double number = factor * g_ascii_strtod(input->text, &unit);
    add_number(overrides, input->key, key->most > 0 ? round(number) : number, unit, at);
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

GArray *plan_candidate_overrides(const PlanBrief *brief, PlanChoice choice,
                                 PlanConditions conditions, GError **error)
{
    g_autoptr(GArray) overrides = plain_overrides(brief, choice);
    g_autoptr(ModelScenario) plain = read_with(brief, overrides, error);
    double data = brief->data * (conditions.more_data > 0 ? conditions.more_data : 1);
    if (!plain || (data != 1 && !add_data(overrides, brief, plain, data, error)))
        return NULL;
    if (brief->traffic != 1)
        add_traffic(overrides, brief, plain);
    const ModelInput *input = conditions.key ? model_scenario_input(plain, conditions.key) : NULL;
    if (input && input->origin == MODEL_ASSUMED)
        add_multiple(overrides, input, conditions.factor, place_of(brief, conditions.key));
    if (brief->survive > 0 && !conditions.is_all_up) {
        g_auto(PlanLoss) loss = plan_worst_loss(plain, brief->survive);
        g_autofree char *list = plan_loss_list(&loss);
        add(overrides, "faults.down", list, place_of(brief, "plan.survive"));
    }
    return g_steal_pointer(&overrides);
}

ModelScenario *plan_candidate_scenario(const PlanBrief *brief, PlanChoice choice,
                                       PlanConditions conditions, GError **error)
{
    g_autoptr(GArray) overrides = plan_candidate_overrides(brief, choice, conditions, error);
    return overrides ? read_with(brief, overrides, error) : NULL;
}
