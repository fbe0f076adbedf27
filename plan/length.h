/* How many queries a run needs before it can be held to a target. */
#pragma once

#include "plan/target.h"

/* Under a steady load. */
uint64_t plan_shortest_run(const ModelScenario *scenario, const PlanTarget *target);

/* Even the `shortest` run needs whole days or plays of a file, many bursts, pauses and failures,
 * and many queries from each user. A run of more `queries` grows in proportion. None is longer than
 * the scenario's run.queries. Back-offs need time too. With a restart all runs are of one length,
 * which is run.queries if that is given. */
uint64_t plan_allow_for_traffic(const ModelScenario *scenario, uint64_t shortest, uint64_t queries);
