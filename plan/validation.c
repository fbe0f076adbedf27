#include "plan/validation.h"

#include "measure/profile.h"
#include "measure/saved.h"
#include "models/scenario/keys.h"
#include "models/stock.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

const char *const plan_figure_names[PLAN_FIGURES] = {"throughput", "mean", "p99"};

/* The scenario of a measurement */

/* A server's log is not run on an index here, and a run's length is no part of the system. */
static bool describes_the_system(const MeasureResult *result, const MeasureInput *input)
{
    const char *key = input->key;
    if (!model_key_find(key) || input->origin == MODEL_ASSUMED)
        return false;
    if (result->system == MEASURE_MOSE)
        return g_str_has_prefix(key, "work.") || g_str_has_prefix(key, "load.") ||
               g_strv_contains((const char *[]){"cluster.mode", "cluster.protocol", "cluster.n",
                                                "cluster.k", "cluster.p", NULL},
                               key);
    return g_str_has_prefix(key, "cluster.") || g_str_has_prefix(key, "machine.") ||
           g_str_has_prefix(key, "load.");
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
        if (describes_the_system(result, input))
            g_ptr_array_add(all, g_strconcat(input->key, "=", input->value, NULL));
    }
    return all;
}

static ModelScenario *read_scenario(const GPtrArray *assignments, const char *name,
                                    const PlanValidation *validation, GError **error)
{
    g_autoptr(GArray) overrides = g_array_new(false, false, sizeof(ModelOverride));
    g_array_append_vals(overrides, &(ModelOverride){.assignment = "run.queries=100000"}, 1);
    for (unsigned i = 0; i < assignments->len; i++)
        g_array_append_vals(overrides, &(ModelOverride){assignments->pdata[i], .flag = name}, 1);
    g_array_append_vals(overrides, validation->flags->data, validation->flags->len);
    return model_scenario_read_source(validation->scenario, (const void *)overrides->data,
                                      overrides->len, error);
}

/* What the scenario's profiles know of how they were made */

typedef struct {
    double generator_s;
    bool was_calibrated;
} Provenance;

static Provenance provenance_of(const ModelScenario *scenario, const char *configuration)
{
    Provenance provenance = {0};
    for (unsigned i = 1; i < scenario->sources->len; i++) {
        const BaseSource *source = scenario->sources->pdata[i];
        g_autoptr(JsonObject) observed = measure_profile_read_observed(source->path, NULL);
        if (!observed)
            continue;
        provenance.generator_s =
            fmax(provenance.generator_s, measure_json_number(observed, "generator"));
        JsonNode *node = measure_json_find(observed, "configurations");
        JsonArray *seen = node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
        for (unsigned at = 0; seen && at < json_array_get_length(seen); at++)
            provenance.was_calibrated |=
                g_strcmp0(json_node_get_string(json_array_get_element(seen, at)), configuration) ==
                0;
    }
    return provenance;
}

/* The figures */

static double measured_figure(const MeasureResult *result, PlanFigure figure)
{
    bool is_overloaded = result->verdict == SIM_VERDICT_OVERLOADED;
    if (figure != PLAN_THROUGHPUT)
        return figure == PLAN_MEAN_LATENCY ? result->latency.mean.value : result->latency.p99.value;
    if (is_overloaded)
        return result->capacity.value;
    return measure_result_input(result, "load.users") ? result->throughput.value : NAN;
}

static void note_measured(PlanCase *each, const GPtrArray *repeats)
{
    each->repeats = repeats->len;
    g_autofree double *values = g_new(double, repeats->len);
    for (PlanFigure figure = 0; figure < PLAN_FIGURES; figure++) {
        size_t count = 0;
        for (unsigned i = 0; i < repeats->len; i++) {
            values[count] = measured_figure(repeats->pdata[i], figure);
            count += values[count] > 0;
        }
        PlanComparison *comparison = &each->of[figure];
        comparison->measured = count > 0 ? gsl_stats_mean(values, 1, count) : NAN;
        comparison->noise = count > 1 ? gsl_stats_sd(values, 1, count) / comparison->measured : NAN;
    }
}

static void note_predicted(PlanCase *each, const ModelResult *result)
{
    bool is_overloaded = result->verdict == SIM_VERDICT_OVERLOADED;
    each->utilisation = result->utilisation[result->bottleneck];
    each->of[PLAN_THROUGHPUT].predicted =
        is_overloaded ? result->capacity.value : result->throughput.value;
    each->of[PLAN_MEAN_LATENCY].predicted = is_overloaded ? NAN : result->latency.mean.value;
    each->of[PLAN_P99_LATENCY].predicted = is_overloaded ? NAN : result->latency.p99.value;
}

/* With D for a query's processor time and U for the share of the cores that the load takes, the
 * capacity is the cores over D, and the latency is exponential with the mean D / (1 - U). */
static void note_formula(PlanCase *each, const ModelScenario *scenario, const ModelResult *result)
{
    const ModelCost *cost = &result->cost;
    double demand_s = cost->fetching + cost->ranking + cost->messages + cost->service + cost->fixed;
    double cores = model_machine_count(scenario) > 0
                       ? (double)(model_machine_count(scenario) * scenario->machine.cores)
                       : (double)(scenario->cluster.n * scenario->cluster.p);
    double users = (double)scenario->load.users, capacity = cores / demand_s;
    double mean_s =
        scenario->load.rate < capacity ? demand_s / (1 - scenario->load.rate / capacity) : NAN;
    if (users > 0) {
        capacity = fmin(capacity, users / (demand_s + scenario->load.think.mean));
        mean_s = users / capacity - scenario->load.think.mean;
    }
    each->of[PLAN_THROUGHPUT].formula = capacity;
    each->of[PLAN_MEAN_LATENCY].formula = mean_s;
    each->of[PLAN_P99_LATENCY].formula = log(100) * mean_s;
}

static char *load_of(const MeasureResult *result)
{
    const char *users = measure_result_input(result, "load.users");
    return users ? g_strdup_printf("%s user%s", users, strcmp(users, "1") == 0 ? "" : "s")
                 : g_strdup(measure_result_input(result, "load.rate"));
}

/* False without an error if it is interrupted. */
static bool predict(PlanCase *each, const MeasureResult *first, const char *name, ModelStock *stock,
                    const PlanValidation *validation, GError **error)
{
    g_autoptr(GPtrArray) assignments = assignments_of(first);
    g_autoptr(ModelScenario) scenario = read_scenario(assignments, name, validation, error);
    g_auto(ModelSupply) supply = {0};
    if (!scenario || !model_stock_take(stock, scenario, &supply, error))
        return false;
    Provenance provenance = provenance_of(scenario, each->configuration);
    each->was_calibrated = provenance.was_calibrated;
    /* The generator takes a core once for each query, as its broker does. */
    if (measure_result_is_local(first))
        scenario->costs.query += provenance.generator_s;
    ModelRunOptions options = validation->run;
    options.work = supply.work;
    options.is_brief = true;
    g_autoptr(ModelResult) result = model_simulate(scenario, supply.collection, options, error);
    if (!result || result->outcome == SIM_RUN_UNFINISHED)
        return false;
    note_predicted(each, result);
    note_formula(each, scenario, result);
    return true;
}

static bool are_repeats(const MeasureResult *one, const MeasureResult *other)
{
    g_autoptr(GPtrArray) ones = assignments_of(one), others = assignments_of(other);
    g_ptr_array_add(ones, g_strdup(measure_system_name(one->system)));
    g_ptr_array_add(others, g_strdup(measure_system_name(other->system)));
    return g_strv_equal((const char *const *)ones->pdata, (const char *const *)others->pdata);
}

static void clear_case(void *each)
{
    g_free(((PlanCase *)each)->configuration);
    g_free(((PlanCase *)each)->load);
}

GArray *plan_validate(const GPtrArray *measurements, const char *const *names,
                      PlanValidation validation, GError **error)
{
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(PlanCase));
    g_array_set_clear_func(cases, clear_case);
    g_autoptr(ModelStock) stock = model_stock_new();
    g_autofree bool *is_taken = g_new0(bool, measurements->len);
    for (unsigned i = 0; i < measurements->len; i++) {
        if (is_taken[i])
            continue;
        const MeasureResult *first = measurements->pdata[i];
        g_autoptr(GPtrArray) repeats = g_ptr_array_new();
        for (unsigned other = i; other < measurements->len; other++) {
            if (!is_taken[other] &&
                (is_taken[other] = are_repeats(first, measurements->pdata[other])))
                g_ptr_array_add(repeats, measurements->pdata[other]);
        }
        PlanCase each = {measure_result_configuration(first), .load = load_of(first)};
        note_measured(&each, repeats);
        GError *failure = NULL;
        if (!predict(&each, first, names[i], stock, &validation, &failure)) {
            clear_case(&each);
            if (failure)
                g_propagate_error(error, failure);
            return failure ? NULL : g_steal_pointer(&cases);
        }
        g_array_append_val(cases, each);
    }
    return g_steal_pointer(&cases);
}
