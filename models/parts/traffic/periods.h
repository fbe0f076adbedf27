/* A daily curve or a replay has no steady state. Its run is cut into periods, the hours of the day
 * or stretches of the file, and each replication plays them all. docs/traffic.md has the method. */
#pragma once

#include "models/scenario.h"

/* Times are the simulation's. */
typedef struct {
    uint32_t count; /* 0 for a load that has a steady state */
    uint32_t first; /* the one in which a replication starts */
    double length;  /* of each but the last, which ends the cycle */
    double cycle;
    double from, to; /* what arrives between these counts */
    double scale;    /* a shortened day's share of its true length; otherwise 1 */
} ModelPeriods;

bool model_has_periods(const ModelScenario *scenario);

/* Those of a replication whose source stops after `queries`. */
ModelPeriods model_periods(const ModelScenario *scenario, uint64_t queries);

uint32_t model_period_at(const ModelPeriods *periods, double time);
double model_period_length(const ModelPeriods *periods, uint32_t period);
/* How much of the time that counts, up to `until`, lies in the period. */
double model_period_covered(const ModelPeriods *periods, uint32_t period, double until);

typedef struct {
    uint64_t queries; /* in all */
    uint32_t replications;
} ModelRunSize;

/* That of run.queries, or else the shortest that is worth a try. */
ModelRunSize model_first_run(const ModelScenario *scenario);
/* What to try if a run was too short. It has no queries if a longer one would tell little more. */
ModelRunSize model_longer_run(const ModelScenario *scenario, ModelRunSize size);

/* Refuses full days that the run cannot hold. */
bool model_check_days(const ModelScenario *scenario, GError **error);
