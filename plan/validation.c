/* A short run's figures are skewed: it usually misses the worst spells that a long one would meet.
 * So both sides are the median of runs of one length. */
#include "plan/validation.h"

#include "measure/saved.h"
#include "models/stock.h"
#include "plan/twin.h"
#include "sim/random.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { SIMULATED_QUERIES = 100000, MOST_RUNS = 101, MOST_RUN_QUERIES = 1000000 };

const char *const plan_figure_names[PLAN_FIGURES] = {"throughput", "mean", "p99"};

/* One run's. If it was overloaded, the throughput is its capacity and its latencies are endless. */
typedef struct {
    double of[PLAN_FIGURES];
} Figures;

static Figures figures_of(SimVerdict verdict, SimEstimate throughput, SimEstimate capacity,
                          SimLatency latency)
{
    if (verdict == SIM_VERDICT_OVERLOADED)
        return (Figures){{capacity.value, INFINITY, INFINITY}};
    return (Figures){{throughput.value, latency.mean.value, latency.p99.value}};
}

/* Of those that are known. Both are NAN if none is, or if the median is endless. */
static double median_of(const GArray *runs, PlanCompared figure, double *deviation)
{
    g_autofree double *values = g_new(double, 2 * (size_t)runs->len);
    size_t count = 0;
    for (unsigned i = 0; i < runs->len; i++) {
        values[count] = g_array_index(runs, Figures, i).of[figure];
        count += values[count] > 0;
    }
    double median = count > 0 ? gsl_stats_median(values, 1, count) : NAN;
    if (deviation)
        *deviation =
            count > 1 && isfinite(median) ? gsl_stats_mad(values, 1, count, values + count) : NAN;
    return isfinite(median) ? median : NAN;
}

static void note_measured(PlanCase *each, const GPtrArray *repeats)
{
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(Figures));
    unsigned overloaded = 0;
    for (unsigned i = 0; i < repeats->len; i++) {
        const MeasureResult *result = repeats->pdata[i];
        Figures figures =
            figures_of(result->verdict, result->throughput, result->capacity, result->latency);
        g_array_append_val(runs, figures);
        overloaded += result->verdict == SIM_VERDICT_OVERLOADED;
    }
    each->repeats = repeats->len;
    for (PlanCompared figure = 0; figure < PLAN_FIGURES; figure++) {
        PlanComparison *comparison = &each->of[figure];
        comparison->measured = median_of(runs, figure, &comparison->noise);
        comparison->noise /= comparison->measured;
    }
    if (!measure_result_input(repeats->pdata[0], "load.users") && 2 * overloaded < repeats->len)
        each->of[PLAN_THROUGHPUT].measured = each->of[PLAN_THROUGHPUT].noise = NAN;
}

/* With D for a query's processor time and U for the share of the cores that the load takes, the
 * capacity is the cores over D, and the latency is exponential with the mean D / (1 - U). */
static Figures formula_of(const ModelScenario *scenario, const ModelCost *cost)
{
    double demand_s = cost->fetching + cost->ranking + cost->messages + cost->service + cost->fixed;
    double cores = model_machine_count(scenario) > 0
                       ? (double)(model_machine_count(scenario) * scenario->machine.cores)
                       : (double)(scenario->cluster.n * scenario->cluster.p);
    double users = (double)scenario->load.users, capacity = cores / demand_s;
    double mean_s = scenario->load.rate < capacity ? demand_s / (1 - scenario->load.rate / capacity)
                                                   : (double)INFINITY;
    if (users > 0) {
        capacity = fmin(capacity, users / (demand_s + scenario->load.think.mean));
        mean_s = users / capacity - scenario->load.think.mean;
    }
    return (Figures){{capacity, mean_s, log(100) * mean_s}};
}

/* Sets the length of a run to that of the measurements, unless the user has chosen one, and returns
 * how many there should be. */
static unsigned match_length(ModelScenario *scenario, const GPtrArray *repeats)
{
    if (scenario->run.queries > 0)
        return 1;
    double queries = 0;
    for (unsigned i = 0; i < repeats->len; i++)
        queries += (double)((const MeasureResult *)repeats->pdata[i])->queries / repeats->len;
    scenario->run.queries = (uint64_t)fmin(round(queries), MOST_RUN_QUERIES);
    scenario->run.replications = 1;
    return (unsigned)fmin(SIMULATED_QUERIES / queries, MOST_RUNS) | 1;
}

/* False without an error if it is interrupted. */
static bool predict(PlanCase *each, ModelScenario *scenario, unsigned count, ModelStock *stock,
                    ModelRunOptions options, GError **error)
{
    g_auto(ModelSupply) supply = {0};
    if (!model_stock_take(stock, scenario, &supply, error))
        return false;
    options.work = supply.work;
    options.is_brief = true;
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(Figures));
    g_autoptr(GArray) formulas = g_array_new(false, false, sizeof(Figures));
    SimRandom seeds = sim_random_stream(scenario->run.seed, 0, "validation");
    while (runs->len < count) {
        scenario->run.seed = sim_random_bits(&seeds);
        g_autoptr(ModelResult) result = model_simulate(scenario, supply.collection, options, error);
        if (!result || result->outcome == SIM_RUN_UNFINISHED)
            return false;
        Figures figures =
            figures_of(result->verdict, result->throughput, result->capacity, result->latency);
        Figures formula = formula_of(scenario, &result->cost);
        g_array_append_val(runs, figures);
        g_array_append_val(formulas, formula);
        each->utilisation += result->utilisation[result->bottleneck] / count;
    }
    for (PlanCompared figure = 0; figure < PLAN_FIGURES; figure++) {
        each->of[figure].predicted = median_of(runs, figure, NULL);
        each->of[figure].formula = median_of(formulas, figure, NULL);
    }
    return true;
}

/* A server's measurement need not give its replicas and shards, and the scenario then does. */
static char *configuration_of(const MeasureResult *measured, const ModelScenario *scenario)
{
    g_autoptr(MeasureResult) shown = measure_result_new(measured->system);
    for (unsigned i = 0; i < measured->inputs->len; i++) {
        const MeasureInput *input = &g_array_index(measured->inputs, MeasureInput, i);
        measure_result_set_input(shown, input->key, input->value, input->origin);
    }
    const char *const keys[] = {"cluster.n", "cluster.p"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const ModelInput *input = model_scenario_input(scenario, keys[i]);
        if (input)
            measure_result_set_input(shown, keys[i], input->text, input->origin);
    }
    return measure_result_configuration(shown);
}

static bool compare(PlanCase *each, const GPtrArray *repeats, const char *name, ModelStock *stock,
                    const PlanValidation *validation, GError **error)
{
    const MeasureResult *first = repeats->pdata[0];
    g_auto(PlanTwin) twin = {0};
    if (!plan_twin_init(&twin, first, name, validation->scenario, validation->flags, error) ||
        !predict(each, twin.scenario, match_length(twin.scenario, repeats), stock, validation->run,
                 error))
        return false;
    note_measured(each, repeats);
    each->configuration = configuration_of(first, twin.scenario);
    each->load = measure_result_load(first);
    each->was_calibrated = twin.was_calibrated;
    return true;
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
        g_autoptr(GPtrArray) repeats = g_ptr_array_new();
        for (unsigned other = i; other < measurements->len; other++) {
            if (!is_taken[other] && (is_taken[other] = plan_are_repeats(
                                         measurements->pdata[i], measurements->pdata[other])))
                g_ptr_array_add(repeats, measurements->pdata[other]);
        }
        PlanCase each = {0};
        GError *failure = NULL;
        if (!compare(&each, repeats, names[i], stock, &validation, &failure)) {
            if (failure)
                g_propagate_error(error, failure);
            return failure ? NULL : g_steal_pointer(&cases);
        }
        g_array_append_val(cases, each);
    }
    return g_steal_pointer(&cases);
}

/* The median of normal values is less certain than their mean by the root of pi / 2. */
double plan_doubt_of(const PlanCase *each, PlanCompared figure)
{
    return gsl_cdf_tdist_Pinv(0.975, MAX(each->repeats, 2) - 1) * each->of[figure].noise *
           sqrt(G_PI / 2 / each->repeats);
}
