/* The keys under "plan". No net has a module for them. */
#include "base/quantity.h"
#include "models/limits.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

#include <string.h>

enum { MOST_GROWTH = 1000000 };

static bool read_member(const ModelValue *value, void *field G_GNUC_UNUSED, GError **error)
{
    const char *name = value->key->name;
    if (strcmp(model_key_find(name)->name, name) != 0)
        return true;
    return model_value_refuse(value, error, "it holds keys, as in %s",
                              g_str_has_suffix(name, "target") ? "{p99: 200 ms}"
                                                               : "{cluster.n: 1..16}");
}

/* "50%" more or "2x" as much, in all or "a year". */
static bool read_growth(const ModelValue *value, void *field, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(.*?)\\s*([%x])\\s*((?:a|per|/)\\s*year)?$",
                                               value->input.text, 0, 0);
    BaseQuantity amount;
    if (!parts[1] || !base_parse_quantity(parts[1], BASE_NUMBER, &amount, NULL))
        return model_value_refuse(value, error, "write \"%s\" as in 50%%, 2x or 30%% a year",
                                  value->input.text);
    ModelGrowth *growth = field;
    *growth = (ModelGrowth){*parts[2] == 'x' ? amount.value : 1 + amount.value / 100,
                            parts[3] && *parts[3]};
    return (growth->factor >= 1 && growth->factor <= MOST_GROWTH) ||
           model_value_refuse(value, error, "give from 1x to %dx", MOST_GROWTH);
}

static const ModelKey keys[] = {
    {OWN_KEY(plan.target, read_member), .is_family = true},
    {WHOLE(plan.survive, 0, MODEL_MAX_MACHINES)},
    {KEY(plan.catalogue, path)},
    {OWN_KEY(plan.vary, read_member), .is_family = true, .takes_list = true},
    {OWN_KEY(plan.growth.traffic, read_growth)},
    {OWN_KEY(plan.growth.data, read_growth)},
    {NUMBER(plan.years, 0.01, 100, false)},
    {NUMBER(plan.electricity, 0, 1e9, false)},
    {NUMBER(plan.price.drive, 0, 1e12, false)},
    {NUMBER(plan.price.builder, 0, 1e12, false)},
    {NUMBER(plan.price.fat_node, 0, 1e12, false)},
    {NUMBER(plan.price.terabyte, 0, 1e12, false)},
    {.name = NULL},
};

const ModelPart model_plan_part = {.keys = keys};
