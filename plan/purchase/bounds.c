#include "plan/purchase/bounds.h"

#include "models/cache/storage.h"
#include "models/parts/pace.h"
#include "plan/purchase/loss.h"

#include <math.h>

typedef struct {
    const ModelScenario *scenario;
    const PlanTarget *target;
    const PlanDemand *demand;
    double lost;     /* the share of the queries that the target lets go without a whole answer */
    double replicas; /* that can be asked for anything */
    double cores;    /* on the machines that can */
    double servers;  /* requests that can be under way at once */
} Facts;

/* Keeps what is furthest past its limit. */
static void consider(PlanFinding *worst, PlanGround ground, PlanMeasure measure, double value,
                     double limit)
{
    if (limit > 0 && value > limit && value / limit > worst->excess)
        *worst = (PlanFinding){ground, PLAN_FAILS, .measure = measure, .value = value,
                               .excess = value / limit};
}

static void bound_disks(PlanFinding *worst, const ModelScenario *scenario, ModelWork *work)
{
    if (!work || scenario->machine.disk.size == 0)
        return;
    g_autoptr(GArray) machines = model_storage_new(scenario, model_work_partition_size(work));
    for (unsigned i = 0; i < machines->len; i++)
        consider(worst, PLAN_TOO_LARGE, PLAN_MEASURES,
                 g_array_index(machines, ModelStorage, i).file_bytes, scenario->machine.disk.size);
}

/* A second attempt or copy of a request draws a time of its own, which may be shorter. */
static bool draws_again(const ModelScenario *scenario)
{
    const ModelPolicy *policy = &scenario->policy;
    return (scenario->work.service.family || scenario->costs.spread > 0 ||
            scenario->cluster.fetch_size > 0) &&
           (policy->hedge_after.time + policy->hedge_after.share > 0 || policy->retries > 0 ||
            scenario->faults.failure.family || scenario->faults.restart.machine > 0);
}

/* A query takes as long as its longest path, and as long as all its work does on all the servers
 * that it can use. `share` is that of a quantile, or 0 for the mean. */
static double idle_latency(const Facts *facts, double share)
{
    if (draws_again(facts->scenario))
        return 0;
    double times[PLAN_WORK_KINDS];
    for (PlanWorkKind kind = 0; kind < PLAN_WORK_KINDS; kind++)
        times[kind] = share > 0 ? plan_demand_quantile(facts->demand, kind, share, facts->lost)
                                : plan_demand_mean(facts->demand, kind, facts->lost);
    return fmax(times[PLAN_LONGEST_PATH], times[PLAN_WHOLE_WORK] / facts->servers) /
           (facts->scenario->machine.speed * model_top_drift(facts->scenario));
}

/* A partial answer counts towards the latency, and may have taken no time. */
static double least_latency(const Facts *facts, double share)
{
    double partial = facts->target->most[PLAN_PARTIAL];
    if (facts->lost == 1)
        return 0;
    double whole = (1 - facts->lost) / (1 - facts->lost + partial); /* of the answers */
    if (share == 0)
        return whole * idle_latency(facts, 0);
    return share > 1 - whole ? idle_latency(facts, 1 - (1 - share) / whole) : 0;
}

static void bound_latency(PlanFinding *worst, const Facts *facts)
{
    static const double shares[] = {
        [PLAN_MEAN] = 0, [PLAN_P50] = 0.5, [PLAN_P95] = 0.95, [PLAN_P99] = 0.99};
    for (PlanMeasure measure = 0; measure < G_N_ELEMENTS(shares); measure++) {
        if (facts->target->most[measure] > 0)
            consider(worst, PLAN_TOO_SLOW, measure, least_latency(facts, shares[measure]),
                     facts->target->most[measure]);
    }
}

/* The utilisation law, and Little's for the brokers. Users who wait for answers have no rate. */
static void bound_load(PlanFinding *worst, const Facts *facts)
{
    const ModelScenario *scenario = facts->scenario;
    double answers = plan_judged_scenario(scenario).load.rate * (1 - facts->lost);
    double busy = answers * plan_demand_mean(facts->demand, PLAN_WHOLE_WORK, facts->lost) /
                  scenario->machine.speed;
    consider(worst, PLAN_TOO_BUSY, PLAN_MEASURES, busy / facts->servers, 1);
    if (scenario->cluster.k != MODEL_UNLIMITED)
        consider(worst, PLAN_TOO_FEW_BROKERS, PLAN_MEASURES,
                 answers * idle_latency(facts, 0) / (facts->replicas * (double)scenario->cluster.k),
                 1);
    if (worst->judgement != PLAN_FAILS)
        consider(worst, PLAN_TOO_BUSY, PLAN_UTILISATION, busy / facts->cores,
                 facts->target->most[PLAN_UTILISATION]);
}

static Facts facts_of(const ModelScenario *scenario, const PlanTarget *target, const PlanLoss *loss)
{
    double cores = (double)scenario->machine.cores, threads = (double)scenario->cluster.threads;
    Facts facts = {
        scenario,
        target,
        .lost =
            target->most[PLAN_REFUSED] + target->most[PLAN_TIMED_OUT] + target->most[PLAN_PARTIAL],
        .replicas = model_has_dispatch(scenario) ? (double)scenario->cluster.n : loss->copies,
        .cores = cores * loss->working,
    };
    double searchers = facts.replicas * (double)scenario->cluster.p;
    facts.servers = fmin(facts.cores, searchers * (threads > 0 ? fmin(threads, cores) : cores));
    facts.lost = fmin(facts.lost, 1);
    return facts;
}

PlanFinding plan_bound(const ModelScenario *scenario, uint32_t down, const PlanTarget *target,
                       const ModelSupply *supply, PlanDemands *demands)
{
    g_auto(PlanLoss) loss = plan_worst_loss(scenario, down, PLAN_FEWEST_COPIES);
    if (loss.copies == 0)
        return (PlanFinding){PLAN_FRAGILE, PLAN_FAILS, .measure = PLAN_MEASURES,
                             .excess = INFINITY};
    PlanFinding worst = {PLAN_VIABLE, .measure = PLAN_MEASURES};
    bound_disks(&worst, scenario, supply->work);
    /* An edited net may do anything, and a cache of results may spare any query its work. */
    if (worst.judgement == PLAN_FAILS || scenario->cluster.net ||
        scenario->cluster.result_cache > 0)
        return worst;
    Facts facts = facts_of(scenario, target, &loss);
    facts.demand = plan_demand_of(demands, scenario, supply);
    bound_load(&worst, &facts);
    /* One that cannot keep up has no latency. */
    if (worst.judgement != PLAN_FAILS || worst.measure != PLAN_MEASURES)
        bound_latency(&worst, &facts);
    return worst;
}
