#include "plan/purchase/closest.h"

#include "plan/purchase/search.h"

enum {
    MOST_SIMULATED = 8, /* that have had a run already */
    MOST_BOUNDED = 12,
    MOST_ALIKE = 3, /* of those with one and the same bound */
};

static void run_fully(void *item, void *bench)
{
    PlanCandidate *candidate = item;
    const PlanFinding *finding = &candidate->finding;
    PlanJudgement before = finding->judgement;
    while (finding->level < PLAN_FIRST_FULL_LEVEL && !finding->message && plan_bench_goes_on(bench))
        plan_trial_run(bench, candidate, (PlanConditions){0});
    /* It has failed once already, and that stands. */
    if (before == PLAN_FAILS || finding->judgement == PLAN_MEETS)
        candidate->finding.judgement = before;
}

/* Of those with one bound, the dearest is likely to have the least to do, and so to be nearest. */
static int compare_bounds(const void *one, const void *other)
{
    const PlanCandidate *a = *(PlanCandidate *const *)one, *b = *(PlanCandidate *const *)other;
    if (a->finding.excess != b->finding.excess)
        return a->finding.excess < b->finding.excess ? -1 : 1;
    return (a->price < b->price) - (a->price > b->price);
}

/* Those that a bound on a measure ruled out, but which may still be nearer than `excess`. */
static GPtrArray *most_promising(const GPtrArray *candidates, double excess)
{
    g_autoptr(GPtrArray) bounded = g_ptr_array_new();
    for (unsigned i = 0; i < candidates->len; i++) {
        const PlanFinding *finding = &((const PlanCandidate *)candidates->pdata[i])->finding;
        if (plan_is_ruled_out(finding) && finding->measure != PLAN_MEASURES &&
            finding->excess < excess)
            g_ptr_array_add(bounded, candidates->pdata[i]);
    }
    g_ptr_array_sort(bounded, compare_bounds);
    GPtrArray *promising = g_ptr_array_new();
    PlanCandidate *const *each = (PlanCandidate *const *)bounded->pdata;
    for (unsigned i = 0; i < bounded->len && promising->len < MOST_BOUNDED; i++) {
        if (i < MOST_ALIKE || each[i - MOST_ALIKE]->finding.excess != each[i]->finding.excess)
            g_ptr_array_add(promising, each[i]);
    }
    return promising;
}

static const PlanCandidate *nearest_of(const GPtrArray *candidates)
{
    g_autoptr(GPtrArray) nearest = plan_nearest_misses(candidates, 1);
    return nearest->len > 0 ? nearest->pdata[0] : NULL;
}

static bool is_as_near(const PlanFinding *one, const PlanFinding *nearest)
{
    return one->ground == PLAN_SIMULATED && nearest->ground == PLAN_SIMULATED &&
           one->measure == nearest->measure && one->measure != PLAN_MEASURES &&
           one->judgement == nearest->judgement &&
           one->value <= nearest->measures.of[one->measure].high;
}

/* A dearer one that is nearer only by chance is no better. */
static const PlanCandidate *cheapest_like(const PlanCandidate *nearest, const GPtrArray *finalists)
{
    const PlanCandidate *cheapest = nearest;
    for (unsigned i = 0; i < finalists->len; i++) {
        const PlanCandidate *each = finalists->pdata[i];
        if (each->price < cheapest->price && is_as_near(&each->finding, &nearest->finding))
            cheapest = each;
    }
    return cheapest;
}

const PlanCandidate *plan_find_closest(PlanBench *bench, const GPtrArray *candidates)
{
    plan_bench_begin(bench, "finding the closest", 0);
    g_autoptr(GPtrArray) simulated = g_ptr_array_new();
    for (unsigned i = 0; i < candidates->len; i++) {
        if (((const PlanCandidate *)candidates->pdata[i])->finding.ground == PLAN_SIMULATED)
            g_ptr_array_add(simulated, candidates->pdata[i]);
    }
    g_autoptr(GPtrArray) finalists = plan_nearest_misses(simulated, MOST_SIMULATED);
    plan_bench_share(bench, run_fully, finalists, bench);

    const PlanCandidate *leader = nearest_of(finalists);
    bool keeps_up = leader && leader->finding.measure != PLAN_MEASURES;
    GPtrArray *promising =
        most_promising(candidates, keeps_up ? leader->finding.excess : G_MAXDOUBLE);
    plan_bench_share(bench, run_fully, promising, bench);
    g_ptr_array_extend_and_steal(finalists, promising);
    leader = nearest_of(finalists);
    return leader ? cheapest_like(leader, finalists) : nearest_of(candidates);
}
