/* Rules a candidate out without simulating it. Each bound leaves out every cost that it cannot be
 * sure of, so a candidate that it fails would fail its simulation too. docs/planning.md has them.
 */
#pragma once

#include "plan/purchase/candidate.h"
#include "plan/purchase/demand.h"

/* `scenario` has all its machines up, and `down` of them are to be lost. The ground is PLAN_VIABLE
 * if no bound applies. */
PlanFinding plan_bound(const ModelScenario *scenario, uint32_t down, const PlanTarget *target,
                       const ModelSupply *supply, PlanDemands *demands);
