/* What became of one replication's queries, by period and by class. The net tells it of each
 * arrival and each ending. */
#pragma once

#include "models/parts/traffic/periods.h"
#include "sim/estimate.h"
#include "sim/series.h"

typedef enum {
    MODEL_TALLY_LATENCY,
    MODEL_TALLY_PARTIAL, /* these three as in ModelEnding: 1 for a query that ended so, or 0 */
    MODEL_TALLY_REFUSED,
    MODEL_TALLY_TIMED_OUT,
    MODEL_TALLY_BACKLOG, /* at each arrival; only of a period, in the first cycle */
    MODEL_TALLY_SERIES,
} ModelTallySeries;

/* Some of the queries. One belongs to the period in which it arrived. */
typedef struct {
    SimSeries *series[MODEL_TALLY_SERIES]; /* NULL until there is an observation */
    uint64_t arrivals;
    uint64_t answers; /* given before the source stopped; of a period, those given during it */
} ModelGroup;

enum { MODEL_BACKLOG_LEVELS = 65 };

/* The answers and the time with so many queries in the system, by the bits in that number. */
typedef struct {
    uint64_t present;
    double since;
    SimRatio at[MODEL_BACKLOG_LEVELS];
} ModelBacklogs;

typedef struct ModelTally {
    ModelPeriods periods;
    ModelGroup whole; /* only if there are periods */
    ModelGroup *by_period, *by_class;
    size_t classes;
    ModelBacklogs backlogs;
    double last_arrival;
    uint64_t to_come;
    bool can_fail, closed;
} ModelTally;

/* NULL if the scenario has neither periods nor classes. */
ModelTally *model_tally_new(const ModelScenario *scenario, uint64_t queries);
void model_tally_free(ModelTally *tally);

/* The answers and the time while the backlog was near its highest: over a half to a quarter of it.
 */
SimRatio model_tally_busiest(const ModelTally *tally);

/* As sim_series_close, for a load with a steady state. `tally` may be NULL. */
void model_tally_close(ModelTally *tally);
