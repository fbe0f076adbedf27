/* How many queries a run needs before it can be held to a target. */
#pragma once

#include "plan/target.h"

/* Under a steady load. */
uint64_t plan_shortest_run(const ModelScenario *scenario, const PlanTarget *target);

/* A load that varies needs whole days, plays of its file or many bursts even in the `shortest` run,
 * and a run of more `queries` grows in proportion. A scenario with run.queries gets no allowance.
 */
uint64_t plan_allow_for_traffic(const ModelScenario *scenario, uint64_t shortest, uint64_t queries);
