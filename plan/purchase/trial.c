#include "plan/purchase/trial.h"

#include "models/parts/traffic/periods.h"
#include "plan/length.h"
#include "plan/purchase/bounds.h"
#include "plan/purchase/loss.h"

#include <math.h>

enum {
    LENGTHENING = 4,
    MANY_PARTITIONS = 16,
    COSTLY_FIRINGS = 10000000, /* no run follows one that took more */
};

/* A glance fails a candidate only if its whole interval is so many times its bound. */
static const double glance_margin = 1.25;
/* Near an overload a run has no interval, however long it is. Two in a row that are so many times
 * their bound fail it all the same, and so does one full run that is the second of these. */
static const double far_margin = 2, hopeless_margin = 8;
/* An interval this narrow that still holds the bound is too close to be worth calling. */
static const double usual_precision = 0.02;

PlanTarget plan_target_for(const PlanBrief *brief, const ModelScenario *scenario)
{
    PlanTarget target = brief->target;
    plan_target_complete(&target, scenario);
    return target;
}

void plan_candidate_clear(PlanCandidate *candidate)
{
    g_clear_pointer(&candidate->finding.message, g_free);
}

void plan_candidate_note_error(PlanCandidate *candidate, PlanGround ground, const GError *error)
{
    plan_candidate_clear(candidate);
    candidate->finding = (PlanFinding){ground,
                                       ground == PLAN_IMPOSSIBLE ? PLAN_FAILS : PLAN_CLOSE,
                                       g_strdup(error->message),
                                       PLAN_MEASURES,
                                       .excess = INFINITY,
                                       .is_final = true};
}

void plan_trial_bound(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions)
{
    const PlanBrief *brief = bench->brief;
    g_autoptr(GError) error = NULL;
    g_auto(ModelSupply) supply = {0};
    conditions.is_all_up = true;
    g_autoptr(ModelScenario) scenario =
        plan_candidate_scenario(brief, candidate->choice, conditions, &error);
    if (!scenario || !model_stock_take(brief->stock, scenario, &supply, &error)) {
        plan_candidate_note_error(candidate, PLAN_IMPOSSIBLE, error);
        return;
    }
    PlanTarget target = plan_target_for(brief, scenario);
    candidate->finding = plan_bound(scenario, brief->survive, &target, &supply, bench->demands);
}

/* Every candidate meets the same queries at a level, so that they differ by themselves alone. */
static ModelResult *simulate(PlanBench *bench, const ModelScenario *scenario,
                             const PlanFinding *run, ModelRunOptions options, GError **error)
{
    g_auto(ModelSupply) supply = {0};
    if (!model_stock_take(bench->brief->stock, scenario, &supply, error))
        return NULL;
    SimRandom random =
        sim_random_stream(scenario->run.seed, run->level, run->is_fresh ? "confirm" : "search");
    ModelScenario judged = plan_judged_scenario(scenario);
    judged.run.seed = sim_random_below(&random, G_MAXUINT32);
    judged.run.queries = run->queries;
    options.work = supply.work;
    options.log_start = sim_random_below(&random, G_MAXUINT32);
    bench->runs++;
    g_autoptr(ModelResult) result = model_simulate(&judged, supply.collection, options, error);
    return result && result->outcome != SIM_RUN_UNFINISHED ? g_steal_pointer(&result) : NULL;
}

uint64_t plan_steady_length(const ModelScenario *scenario, const PlanTarget *target, unsigned level)
{
    return (uint64_t)((double)plan_shortest_run(scenario, target) *
                      pow(LENGTHENING, (double)level - PLAN_FIRST_FULL_LEVEL));
}

/* Part of a day, of a replay or of the time around a restart says nothing about the whole. */
static uint64_t length_of(const ModelScenario *scenario, const PlanTarget *target, unsigned level)
{
    ModelScenario judged = plan_judged_scenario(scenario);
    if (model_has_periods(&judged) || scenario->faults.restart.machine > 0)
        level = MAX(level, PLAN_FIRST_FULL_LEVEL);
    return plan_allow_for_traffic(&judged, plan_shortest_run(scenario, target),
                                  plan_steady_length(scenario, target, level));
}

static void note_result(PlanFinding *finding, const ModelScenario *scenario,
                        const PlanTarget *target, const ModelResult *result)
{
    finding->ground = PLAN_SIMULATED;
    finding->measures = plan_measures_of(result);
    finding->bottleneck = result->bottleneck;
    finding->firings = result->firings;
    finding->measure = plan_tightest(target, &finding->measures);
    if (result->verdict == SIM_VERDICT_OVERLOADED) {
        finding->measure = PLAN_MEASURES;
        finding->value = finding->excess =
            fmax(plan_judged_scenario(scenario).load.rate / result->capacity.value, 1);
    } else if (finding->measure != PLAN_MEASURES) {
        finding->value = finding->measures.of[finding->measure].value;
        finding->excess = finding->value / target->most[finding->measure];
    }
}

static bool is_far_off(const PlanFinding *finding, const PlanFinding *before)
{
    if (finding->level >= PLAN_FIRST_FULL_LEVEL && finding->excess > hopeless_margin)
        return true;
    return before->ground == PLAN_SIMULATED && before->level > PLAN_PEEK_LEVEL &&
           fmin(before->excess, finding->excess) > far_margin;
}

static PlanJudgement judge(PlanTarget target, const PlanFinding *finding, const PlanFinding *before)
{
    bool is_short = finding->level < PLAN_FIRST_FULL_LEVEL;
    for (PlanMeasure measure = 0; is_short && measure < PLAN_MEASURES; measure++)
        target.most[measure] *= glance_margin;
    PlanJudgement judgement = plan_judge(&target, &finding->measures);
    /* So soon, a cluster that is still filling up looks overloaded. */
    if (finding->level == PLAN_PEEK_LEVEL && finding->measure == PLAN_MEASURES)
        return PLAN_CLOSE;
    if (judgement == PLAN_CLOSE && finding->measure != PLAN_MEASURES &&
        !sim_estimate_has_interval(finding->measures.of[finding->measure]) &&
        is_far_off(finding, before))
        return PLAN_FAILS;
    return is_short && judgement == PLAN_MEETS ? PLAN_CLOSE : judgement;
}

static bool is_worth_lengthening(const ModelScenario *scenario, const PlanTarget *target,
                                 const PlanFinding *finding)
{
    if (finding->level < PLAN_FIRST_FULL_LEVEL)
        return true;
    const ModelInput *given = model_scenario_input(scenario, "run.precision");
    double precision =
        given && given->origin != MODEL_ASSUMED ? scenario->run.precision : usual_precision;
    bool is_precise = finding->measures.verdict == SIM_VERDICT_STABLE;
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        SimEstimate found = finding->measures.of[measure];
        is_precise &= target->most[measure] == 0 || found.high <= target->most[measure] ||
                      sim_estimate_is_precise(found, precision);
    }
    return !is_precise && finding->level < PLAN_TOP_LEVEL && finding->firings <= COSTLY_FIRINGS &&
           length_of(scenario, target, finding->level + 1) > finding->queries;
}

static void run_level(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions,
                      unsigned level, bool is_fresh)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario =
        plan_candidate_scenario(bench->brief, candidate->choice, conditions, &error);
    if (!scenario) {
        plan_candidate_note_error(candidate, PLAN_IMPOSSIBLE, error);
        return;
    }
    PlanTarget target = plan_target_for(bench->brief, scenario);
    PlanFinding finding = {.level = level,
                           .queries = length_of(scenario, &target, level),
                           .is_fresh = is_fresh,
                           .is_all_up = conditions.is_all_up,
                           .is_other_loss = conditions.is_other_loss};
    g_autoptr(ModelResult) result =
        simulate(bench, scenario, &finding, plan_bench_run_options(bench), &error);
    if (error)
        plan_candidate_note_error(candidate, PLAN_UNRUNNABLE, error);
    if (!result)
        return;
    note_result(&finding, scenario, &target, result);
    finding.judgement = judge(target, &finding, &candidate->finding);
    finding.is_final =
        result->outcome != SIM_RUN_COMPLETE || !is_worth_lengthening(scenario, &target, &finding);
    candidate->finding = finding;
}

void plan_trial_peek(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions)
{
    if (plan_bench_goes_on(bench))
        run_level(bench, candidate, conditions, PLAN_PEEK_LEVEL, false);
}

void plan_trial_run(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions)
{
    const PlanFinding *last = &candidate->finding;
    unsigned first = candidate->p >= MANY_PARTITIONS ? PLAN_PEEK_LEVEL : PLAN_GLANCE_LEVEL;
    if (plan_bench_goes_on(bench))
        run_level(bench, candidate, conditions,
                  last->ground == PLAN_SIMULATED ? last->level + 1 : first, false);
}

/* Goes on until it is decided or a longer run is not worth it. */
static bool meets_afresh(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions)
{
    const PlanFinding *last = &candidate->finding;
    unsigned level = MAX(last->level, last->firings > COSTLY_FIRINGS ? PLAN_FIRST_FULL_LEVEL
                                                                     : PLAN_CONFIRMING_LEVEL);
    do
        run_level(bench, candidate, conditions, level++, true);
    while (last->judgement == PLAN_CLOSE && !last->is_final && plan_bench_goes_on(bench));
    return last->judgement == PLAN_MEETS && !bench->is_interrupted;
}

static bool meets_besides(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions,
                          PlanFinding *found)
{
    PlanCandidate copy = *candidate;
    copy.finding.level = 0;
    bool meets = meets_afresh(bench, &copy, conditions);
    if (!meets)
        candidate->finding = copy.finding;
    else if (found)
        *found = copy.finding;
    return meets;
}

/* Of many that are searched, one may pass by luck. Nor need a cluster do better with more machines
 * up, since its load may then be less even. */
bool plan_trial_confirm(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions,
                        PlanFinding *all_up)
{
    const PlanBrief *brief = bench->brief;
    bool meets = meets_afresh(bench, candidate, conditions);
    if (!meets || brief->survive == 0)
        return meets;
    PlanConditions other = conditions, whole = conditions;
    other.is_other_loss = whole.is_all_up = true;
    g_autoptr(ModelScenario) plain = plan_plain_scenario(brief, candidate->choice, NULL);
    PlanFinding rival = {0};
    if (plain && plan_losses_differ(plain, brief->survive) &&
        !meets_besides(bench, candidate, other, &rival))
        return false;
    if (rival.excess > candidate->finding.excess)
        candidate->finding = rival;
    return meets_besides(bench, candidate, whole, all_up);
}

ModelResult *plan_trial_repeat(PlanBench *bench, const PlanCandidate *candidate,
                               const ModelScenario *scenario, GError **error)
{
    ModelRunOptions options = plan_bench_run_options(bench);
    options.is_brief = false;
    options.explains =
        candidate->finding.firings > COSTLY_FIRINGS ? MODEL_EXPLAIN_SAMPLE : MODEL_EXPLAIN_ALL;
    return simulate(bench, scenario, &candidate->finding, options, error);
}
