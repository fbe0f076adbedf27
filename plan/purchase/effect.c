#include "plan/purchase/effect.h"

/* Less than the narrowest interval that a plan asks for. */
static const double negligible = 0.01;

struct PlanEffects {
    PlanBench *bench;
    GPtrArray *candidates, *unchanged; /* the second has copies of the first, with their peeks */
};

static void free_copy(void *candidate)
{
    plan_candidate_clear(candidate);
    g_free(candidate);
}

static void peek_unchanged(void *item, void *bench)
{
    PlanCandidate *copy = item;
    PlanConditions conditions = {.is_other_loss = copy->finding.is_other_loss};
    copy->finding = (PlanFinding){0};
    plan_trial_peek(bench, copy, conditions);
}

static void add(PlanEffects *effects, const PlanCandidate *candidate)
{
    if (candidate->finding.ground != PLAN_SIMULATED)
        return;
    g_ptr_array_add(effects->candidates, (void *)candidate);
    g_ptr_array_add(effects->unchanged, g_memdup2(candidate, sizeof *candidate));
}

PlanEffects *plan_effects_new(PlanBench *bench, const PlanCandidate *winner,
                              const GPtrArray *others)
{
    PlanEffects *effects = g_new(PlanEffects, 1);
    *effects = (PlanEffects){bench, g_ptr_array_new(), g_ptr_array_new_with_free_func(free_copy)};
    add(effects, winner);
    for (unsigned i = 0; i < others->len; i++)
        add(effects, others->pdata[i]);
    plan_bench_share(bench, peek_unchanged, effects->unchanged, bench);
    return effects;
}

void plan_effects_free(PlanEffects *effects)
{
    g_ptr_array_unref(effects->candidates);
    g_ptr_array_unref(effects->unchanged);
    g_free(effects);
}

/* Any other key changes the queries themselves, or something too rare for a short run. */
static bool acts_on_every_query(const char *key)
{
    return g_str_has_prefix(key, "costs.") || g_str_has_prefix(key, "machine.");
}

PlanEffect plan_effect_of(const PlanEffects *effects, const PlanCandidate *candidate,
                          PlanConditions conditions)
{
    const PlanEffect unknown = {true, true};
    unsigned place;
    if (!acts_on_every_query(conditions.key) ||
        !g_ptr_array_find(effects->candidates, candidate, &place))
        return unknown;
    const PlanFinding *before = &((const PlanCandidate *)effects->unchanged->pdata[place])->finding;
    PlanCandidate changed = *candidate;
    changed.finding = (PlanFinding){0};
    conditions.is_other_loss = candidate->finding.is_other_loss;
    plan_trial_bound(effects->bench, &changed, conditions);
    if (changed.finding.ground == PLAN_VIABLE)
        plan_trial_peek(effects->bench, &changed, conditions);
    plan_candidate_clear(&changed);
    if (before->ground != PLAN_SIMULATED || changed.finding.ground != PLAN_SIMULATED)
        return unknown;

    /* An overloaded run has no latency, which is neither more nor less than any. */
    PlanEffect effect = {0};
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        double was = before->measures.of[measure].value,
               is = changed.finding.measures.of[measure].value;
        if (plan_measure_is_share(measure) && !(was > 0) && !(is > 0))
            continue;
        effect.may_help |= !(is >= was * (1 - negligible));
        effect.may_harm |= !(is <= was * (1 + negligible));
    }
    return effect;
}
