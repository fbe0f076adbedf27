#include "plan/purchase/search.h"

#include <math.h>

/* Fixed, so that what is tried does not depend on the threads. */
enum { RUNS_AT_ONCE = 8, BOUNDS_AT_ONCE = 256 };

/* A candidate that seems to need no more than this share of its bound is likely to win. */
static const double promising_excess = 0.9;

typedef struct {
    PlanBench *bench;
    const GPtrArray *candidates;
    PlanSearch search;
    unsigned first_open; /* all before it are settled */
} State;

static PlanCandidate *candidate_at(const State *state, unsigned number)
{
    return state->candidates->pdata[number];
}

static void bound_one(void *candidate, void *data)
{
    const State *state = data;
    if (plan_bench_goes_on(state->bench))
        plan_trial_bound(state->bench, candidate, state->search.conditions);
}

static void run_one(void *candidate, void *data)
{
    const State *state = data;
    plan_trial_run(state->bench, candidate, state->search.conditions);
}

static void bound_from(State *state, unsigned first)
{
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    for (unsigned i = first; i < state->candidates->len && batch->len < BOUNDS_AT_ONCE; i++) {
        if (candidate_at(state, i)->finding.ground == PLAN_UNTRIED)
            g_ptr_array_add(batch, candidate_at(state, i));
    }
    plan_bench_share(state->bench, bound_one, batch, state);
}

static bool beats(const PlanCandidate *one, const PlanCandidate *other)
{
    return !other || one->price < other->price ||
           (one->price == other->price && one->finding.excess < other->finding.excess);
}

/* One at the leader's price is worth a full run only if its glance looked better. */
static bool is_open(const State *state, const PlanCandidate *candidate, const PlanCandidate *leader)
{
    const PlanFinding *finding = &candidate->finding;
    if (finding->ground != PLAN_SIMULATED)
        return finding->ground == PLAN_VIABLE;
    return finding->judgement == PLAN_CLOSE && !finding->is_final &&
           finding->level < state->search.top_level && beats(candidate, leader) &&
           (!leader || candidate->price < leader->price || finding->level < PLAN_FIRST_FULL_LEVEL);
}

static PlanCandidate *find_leader(PlanCandidate *leader, const GPtrArray *among)
{
    for (unsigned i = 0; i < among->len; i++) {
        PlanCandidate *candidate = among->pdata[i];
        if (candidate->finding.judgement == PLAN_MEETS && beats(candidate, leader))
            leader = candidate;
    }
    return leader;
}

static bool is_due_a_full_run(const PlanCandidate *candidate)
{
    return candidate->finding.ground == PLAN_SIMULATED &&
           candidate->finding.level >= PLAN_GLANCE_LEVEL;
}

/* If the favourite wins, full runs at its price or above are wasted. So they wait, and its own
 * waits only for the short runs that could find a better one at its price. */
static void admit_favourite(GPtrArray *batch, PlanCandidate *favourite)
{
    bool has_rival = false;
    for (unsigned i = batch->len; i-- > 0;) {
        const PlanCandidate *each = batch->pdata[i];
        if (each->price >= favourite->price && is_due_a_full_run(each))
            g_ptr_array_remove_index(batch, i);
        else
            has_rival |= each->price >= favourite->price;
    }
    if (!has_rival)
        g_ptr_array_insert(batch, 0, favourite);
}

static bool is_too_dear(const State *state, const PlanCandidate *candidate,
                        const PlanCandidate *leader)
{
    return leader && (state->search.most_runs > 0 ? candidate->price >= leader->price
                                                  : candidate->price > leader->price);
}

/* The cheapest that are open, and no dearer than the leader. */
static GPtrArray *next_batch(State *state, const PlanCandidate *leader)
{
    GPtrArray *batch = g_ptr_array_new();
    PlanCandidate *favourite = NULL;
    for (unsigned i = state->first_open; i < state->candidates->len && batch->len < RUNS_AT_ONCE;
         i++) {
        PlanCandidate *candidate = candidate_at(state, i);
        if (is_too_dear(state, candidate, favourite ? favourite : leader) ||
            !plan_bench_goes_on(state->bench))
            break;
        if (candidate->finding.ground == PLAN_UNTRIED)
            bound_from(state, i);
        if (is_open(state, candidate, leader)) {
            if (!is_due_a_full_run(candidate) || candidate->finding.excess > promising_excess)
                g_ptr_array_add(batch, candidate);
            else if (beats(candidate, favourite))
                favourite = candidate;
        }
        if (batch->len == 0 && !favourite)
            state->first_open = i + 1;
        if (state->search.shows_progress)
            state->bench->done = state->first_open;
    }
    if (favourite && !state->bench->is_interrupted)
        admit_favourite(batch, favourite);
    return batch;
}

PlanCandidate *plan_search(PlanBench *bench, const GPtrArray *candidates, PlanSearch search)
{
    State state = {bench, candidates, .search = search};
    PlanCandidate *leader = find_leader(NULL, candidates);
    for (unsigned runs = 0; search.most_runs == 0 || runs < search.most_runs;) {
        g_autoptr(GPtrArray) batch = next_batch(&state, leader);
        if (batch->len == 0)
            break;
        plan_bench_share(bench, run_one, batch, &state);
        leader = find_leader(leader, batch);
        runs += batch->len;
    }
    return leader;
}

/* A cluster that keeps up is nearer than one that does not, and a bound tells only half. */
double plan_distance(const PlanFinding *finding)
{
    if (finding->ground < PLAN_TOO_LARGE)
        return INFINITY;
    if (finding->ground == PLAN_SIMULATED && finding->measure != PLAN_MEASURES)
        return finding->excess < 2 ? finding->excess : 3 - 2 / finding->excess;
    return 3 * fmax(finding->excess, 1);
}

int plan_compare_distances(const void *one, const void *other)
{
    double a = plan_distance(&(*(PlanCandidate *const *)one)->finding);
    double b = plan_distance(&(*(PlanCandidate *const *)other)->finding);
    return (a > b) - (a < b);
}

GPtrArray *plan_nearest_misses(const GPtrArray *candidates, unsigned count)
{
    GPtrArray *misses = g_ptr_array_new();
    for (unsigned i = 0; i < candidates->len; i++) {
        PlanCandidate *candidate = candidates->pdata[i];
        const PlanFinding *finding = &candidate->finding;
        if (finding->judgement != PLAN_MEETS && isfinite(plan_distance(finding)))
            g_ptr_array_add(misses, candidate);
    }
    g_ptr_array_sort(misses, plan_compare_distances);
    g_ptr_array_set_size(misses, (int)MIN(misses->len, count));
    return misses;
}
