#include "plan/purchase/demand.h"

#include "models/parts/pace.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    MOST_LOGGED = 2000, /* queries in a sample; each is run for real */
    MOST_DRAWN = 20000,
    FEWEST_DRAWN = 200,
    MOST_DRAWS = 2000000, /* of service times */
    STANDARD_ERRORS = 4,
};

struct PlanDemand {
    size_t is_made; /* for g_once_init_enter */
    size_t count;
    bool is_whole_log;
    double *times[PLAN_WORK_KINDS]; /* rising */
};

struct PlanDemands {
    GMutex lock;
    GHashTable *by_inputs;
};

typedef struct {
    double of[PLAN_WORK_KINDS];
} Work;

static void add_round(Work *work, Work round)
{
    for (PlanWorkKind kind = 0; kind < PLAN_WORK_KINDS; kind++)
        work->of[kind] += round.of[kind];
}

static void add_request(Work *round, double time)
{
    round->of[PLAN_WHOLE_WORK] += time;
    round->of[PLAN_LONGEST_PATH] = fmax(round->of[PLAN_LONGEST_PATH], time);
}

static double fixed_time(const ModelScenario *scenario, const ModelFacts *facts, int64_t id,
                         int64_t partition)
{
    return scenario->costs.request * (model_holds_a_result(facts, id, partition) ? 2 : 1);
}

static Work drawn_work(const ModelScenario *scenario, const ModelFacts *facts, int64_t id)
{
    Work work = {0};
    for (guint64 number = 0; number < MAX(scenario->work.rounds, 1); number++) {
        Work round = {0};
        for (guint64 partition = 0; partition < scenario->cluster.p; partition++)
            add_request(&round,
                        (fixed_time(scenario, facts, id, (int64_t)partition) +
                         model_facts_service(facts, id, (int64_t)partition, (int64_t)number)) *
                            model_facts_pace(facts, id, (int64_t)partition, (int64_t)number));
        add_round(&work, round);
    }
    return work;
}

/* A ranker ranks a round's pieces by itself, once it has them all. */
static Work logged_work(const ModelScenario *scenario, ModelFacts *facts, int64_t id)
{
    const ModelTable *table = model_facts_table(facts, id);
    bool has_ranker = scenario->cluster.protocol == ENGINE_PROTOCOL_RANKER;
    Work work = {0};
    for (uint32_t number = 0; number < table->rounds; number++) {
        Work round = {0};
        double at_ranker = 0;
        for (uint32_t partition = 0; partition < scenario->cluster.p; partition++) {
            if (number > 0 && !model_table_asks_again(table, partition, number - 1))
                continue;
            ModelStep step = model_table_step(table, partition, number);
            double ranking = scenario->costs.R * (double)step.ranked;
            double fetching = fixed_time(scenario, facts, id, partition) +
                              scenario->costs.F * (double)step.fetched;
            add_request(&round, (fetching + (has_ranker ? 0 : ranking)) *
                                    model_facts_pace(facts, id, partition, number));
            at_ranker += has_ranker ? ranking : 0;
        }
        add_round(&work, round);
        at_ranker *= model_facts_pace(facts, id, (int64_t)scenario->cluster.p, number);
        add_round(&work, (Work){{at_ranker, at_ranker}});
    }
    return work;
}

static void measure(PlanDemand *demand, const ModelScenario *scenario, const ModelSupply *supply)
{
    size_t logged = supply->work ? engine_query_log_count(supply->collection->queries) : 0;
    size_t requests = scenario->cluster.p * MAX(scenario->work.rounds, 1);
    demand->is_whole_log = logged > 0 && logged <= MOST_LOGGED &&
                           scenario->load.classes.count == 0 && scenario->costs.spread == 0 &&
                           scenario->cluster.fetch_size == 0;
    demand->count = demand->is_whole_log ? logged
                    : supply->work       ? MOST_LOGGED
                                         : CLAMP(MOST_DRAWS / requests, FEWEST_DRAWN, MOST_DRAWN);
    for (PlanWorkKind kind = 0; kind < PLAN_WORK_KINDS; kind++)
        demand->times[kind] = g_new(double, demand->count);

    ModelFacts *facts =
        model_facts_new((ModelFactsOptions){scenario, .work = supply->work, .log_length = logged,
                                            .class_logs = supply->collection->class_logs});
    SimRandom random = sim_random_stream(0, 0, "demand");
    for (size_t i = 0; i < demand->count; i++) {
        int64_t id = (int64_t)(demand->is_whole_log ? i : sim_random_below(&random, G_MAXINT32));
        Work work =
            supply->work ? logged_work(scenario, facts, id) : drawn_work(scenario, facts, id);
        for (PlanWorkKind kind = 0; kind < PLAN_WORK_KINDS; kind++)
            demand->times[kind][i] = work.of[kind];
    }
    model_facts_free(facts);
    for (PlanWorkKind kind = 0; kind < PLAN_WORK_KINDS; kind++)
        gsl_sort(demand->times[kind], 1, demand->count);
}

static void free_demand(void *demand)
{
    for (PlanWorkKind kind = 0; kind < PLAN_WORK_KINDS; kind++)
        g_free(((PlanDemand *)demand)->times[kind]);
    g_free(demand);
}

PlanDemands *plan_demands_new(void)
{
    PlanDemands *demands = g_new(PlanDemands, 1);
    g_mutex_init(&demands->lock);
    demands->by_inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_demand);
    return demands;
}

void plan_demands_free(PlanDemands *demands)
{
    g_hash_table_unref(demands->by_inputs);
    g_mutex_clear(&demands->lock);
    g_free(demands);
}

const PlanDemand *plan_demand_of(PlanDemands *demands, const ModelScenario *scenario,
                                 const ModelSupply *supply)
{
    static const char *const inputs[] = {"work.",
                                         "costs.F",
                                         "costs.R",
                                         "costs.request",
                                         "costs.spread",
                                         "cluster.protocol",
                                         "cluster.fetch_size",
                                         "load.classes",
                                         NULL};
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "p=%" G_GUINT64_FORMAT "\n", scenario->cluster.p);
    model_scenario_append_inputs(scenario, inputs, key);

    g_mutex_lock(&demands->lock);
    PlanDemand *demand = g_hash_table_lookup(demands->by_inputs, key->str);
    if (!demand) {
        demand = g_new0(PlanDemand, 1);
        g_hash_table_insert(demands->by_inputs, g_strdup(key->str), demand);
    }
    g_mutex_unlock(&demands->lock);
    if (g_once_init_enter(&demand->is_made)) {
        measure(demand, scenario, supply);
        g_once_init_leave(&demand->is_made, 1);
    }
    return demand;
}

double plan_demand_mean(const PlanDemand *demand, PlanWorkKind kind, double lost)
{
    size_t kept = (size_t)floor((double)demand->count * (1 - lost));
    if (kept < 2 - (size_t)demand->is_whole_log)
        return 0;
    double mean = gsl_stats_mean(demand->times[kind], 1, kept);
    if (demand->is_whole_log)
        return mean;
    /* The spread of all of them, since where the sample is cut is uncertain too. */
    double spread = gsl_stats_sd(demand->times[kind], 1, demand->count);
    return fmax(mean - STANDARD_ERRORS * spread / sqrt((double)kept), 0);
}

double plan_demand_quantile(const PlanDemand *demand, PlanWorkKind kind, double share, double lost)
{
    double count = (double)demand->count, below = share * (1 - lost);
    double doubt = demand->is_whole_log ? 0 : STANDARD_ERRORS * sqrt(count * below * (1 - below));
    double rank = floor(count * below - doubt);
    return rank >= 1 ? demand->times[kind][(size_t)rank - 1] : 0;
}
