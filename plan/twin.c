#include "plan/twin.h"

#include "measure/profile.h"
#include "measure/saved.h"
#include "models/scenario/keys.h"

#include <math.h>

/* A server's log is not run on an index here, and a run's length is no part of the system. */
static bool describes_the_system(const MeasureResult *result, const char *key)
{
    if (!model_key_find(key) || g_str_has_prefix(key, "run."))
        return false;
    return result->system == MEASURE_MOSE || g_str_has_prefix(key, "cluster.") ||
           g_str_has_prefix(key, "machine.") || g_str_has_prefix(key, "load.");
}

/* As KEY=VALUE, first what follows from how it was run and then its own inputs. */
static GPtrArray *assignments_of(const MeasureResult *result)
{
    GPtrArray *all = g_ptr_array_new_null_terminated(0, g_free, true);
    if (result->system == MEASURE_MOSE || measure_result_is_local(result)) {
        g_ptr_array_add(all, g_strdup_printf("cluster.machines=%u", MAX(result->machines, 1)));
        g_ptr_array_add(all, g_strdup_printf("machine.cores=%u", MAX(result->machine.cores, 1)));
        g_ptr_array_add(all, g_strdup("cluster.broker_placement=shared"));
    }
    if (result->system == MEASURE_MOSE)
        g_ptr_array_add(all, g_strdup("cluster.threads=1"));
    for (unsigned i = 0; i < result->inputs->len; i++) {
        const MeasureInput *input = &g_array_index(result->inputs, MeasureInput, i);
        if (describes_the_system(result, input->key))
            g_ptr_array_add(all, g_strconcat(input->key, "=", input->value, NULL));
    }
    return all;
}

bool plan_are_repeats(const MeasureResult *one, const MeasureResult *other)
{
    g_autoptr(GPtrArray) ones = assignments_of(one), others = assignments_of(other);
    g_ptr_array_add(ones, g_strdup(measure_system_name(one->system)));
    g_ptr_array_add(others, g_strdup(measure_system_name(other->system)));
    return g_strv_equal((const char *const *)ones->pdata, (const char *const *)others->pdata);
}

static bool lists(JsonArray *array, const char *text)
{
    for (unsigned i = 0; array && i < json_array_get_length(array); i++) {
        JsonNode *item = json_array_get_element(array, i);
        if (JSON_NODE_HOLDS_VALUE(item) && g_strcmp0(json_node_get_string(item), text) == 0)
            return true;
    }
    return false;
}

/* The generator takes a core once for each query, as its broker does. */
static void consult_profiles(PlanTwin *twin, const MeasureResult *result)
{
    g_autofree char *configuration = measure_result_configuration(result);
    double generator_s = 0;
    for (unsigned i = 1; i < twin->scenario->sources->len; i++) {
        const BaseSource *source = twin->scenario->sources->pdata[i];
        g_autoptr(JsonObject) observed = measure_profile_read_observed(source->path, NULL);
        if (!observed)
            continue;
        generator_s = fmax(generator_s, measure_json_number(observed, "generator"));
        twin->was_calibrated |=
            lists(measure_json_array(observed, "configurations"), configuration);
    }
    if (measure_result_is_local(result))
        twin->scenario->costs.query += generator_s;
}

/* Files move, and the cores that a measurement saw are only those of its load generator. */
static bool check_flags(const GPtrArray *assignments, const GArray *flags, const char *name,
                        GError **error)
{
    static const char *const free_keys[] = {"work.index", "work.queries", "machine.cores", NULL};
    for (unsigned i = 0; i < flags->len; i++) {
        g_auto(GStrv) flag = g_strsplit(g_array_index(flags, ModelOverride, i).assignment, "=", 2);
        if (g_strv_length(flag) < 2 || g_strv_contains(free_keys, g_strstrip(flag[0])))
            continue;
        for (char **each = (char **)assignments->pdata; *each; each++) {
            g_auto(GStrv) fixed = g_strsplit(*each, "=", 2);
            if (!g_str_equal(flag[0], fixed[0]) || g_str_equal(g_strstrip(flag[1]), fixed[1]))
                continue;
            g_set_error(error, BASE_ERROR, BASE_ERROR_USAGE,
                        "--set %s: %s was measured with %s, and is compared with a prediction of "
                        "just that; `wpse simulate` predicts any other",
                        flag[0], name, *each);
            return false;
        }
    }
    return true;
}

bool plan_twin_init(PlanTwin *twin, const MeasureResult *result, const char *name,
                    const BaseSource *rest, const GArray *flags, GError **error)
{
    *twin = (PlanTwin){0};
    g_autoptr(GPtrArray) assignments = assignments_of(result);
    if (!check_flags(assignments, flags, name, error))
        return false;
    g_autoptr(GArray) overrides = g_array_new(false, false, sizeof(ModelOverride));
    for (unsigned i = 0; i < assignments->len; i++)
        g_array_append_vals(overrides, &(ModelOverride){assignments->pdata[i], .flag = name}, 1);
    g_array_append_vals(overrides, flags->data, flags->len);
    twin->scenario =
        model_scenario_read_source(rest, (const void *)overrides->data, overrides->len, error);
    if (twin->scenario)
        consult_profiles(twin, result);
    return twin->scenario != NULL;
}

void plan_twin_clear(PlanTwin *twin)
{
    g_clear_pointer(&twin->scenario, model_scenario_free);
}
