/* Puts one candidate to the test: first by its bounds, and then by ever longer runs. What it finds
 * depends on the candidate and the conditions alone, so any number may be tried at once. */
#pragma once

#include "plan/purchase/bench.h"
#include "plan/purchase/scenarios.h"

/* The first two can only fail a candidate, and only one that is far off. A search peeks only where
 * queries have many partitions, and so are slow to simulate. */
enum {
    PLAN_PEEK_LEVEL,
    PLAN_GLANCE_LEVEL,
    PLAN_FIRST_FULL_LEVEL,
    PLAN_CONFIRMING_LEVEL,
    PLAN_TOP_LEVEL = PLAN_CONFIRMING_LEVEL + 3,
};

/* The plan's, with the bounds that this scenario needs besides. */
PlanTarget plan_target_for(const PlanBrief *brief, const ModelScenario *scenario);

/* The queries of a run at `level`, before any allowance for its traffic. */
uint64_t plan_steady_length(const ModelScenario *scenario, const PlanTarget *target,
                            unsigned level);

/* Each of these replaces the candidate's finding, unless it is interrupted. */

void plan_trial_bound(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions);
/* The shortest run, which meets the same queries under any conditions. */
void plan_trial_peek(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions);
/* The next longer run, of one that is viable or too close to call. */
void plan_trial_run(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions);

/* Whether one that met the target in a search does so on fresh seeds, under each kind of loss and
 * with every machine up. Its finding is then that of the worse loss, and otherwise the one that
 * did not meet it. `all_up` may be NULL. */
bool plan_trial_confirm(PlanBench *bench, PlanCandidate *candidate, PlanConditions conditions,
                        PlanFinding *all_up);

/* Repeats the run behind a simulated candidate's finding, with its profile and its explanation.
 * NULL without an error if it is interrupted. */
ModelResult *plan_trial_repeat(PlanBench *bench, const PlanCandidate *candidate,
                               const ModelScenario *scenario, GError **error);

/* `ground` is PLAN_IMPOSSIBLE or PLAN_UNRUNNABLE. */
void plan_candidate_note_error(PlanCandidate *candidate, PlanGround ground, const GError *error);
void plan_candidate_clear(PlanCandidate *candidate);
