/* Whether a system keeps up with its arrivals, judged by the trend of its backlog. */
#pragma once

#include "sim/series.h"

typedef enum {
    SIM_VERDICT_UNDECIDED,  /* the run is too short to tell */
    SIM_VERDICT_STABLE,     /* the backlog keeps coming back to one level */
    SIM_VERDICT_OVERLOADED, /* the backlog is still growing steadily when the run ends */
} SimVerdict;

/* Each series is one replication's number in the system, observed at every arrival. One may be
 * empty or NULL. A bounded system that is still filling looks overloaded, so a caller that knows of
 * a bound should not stop at that verdict. */
SimVerdict sim_verdict(SimSeries *const *backlogs, size_t count);
/* The same from the later half of each series alone, for a system that was disturbed before. */
SimVerdict sim_verdict_of_later_half(SimSeries *const *backlogs, size_t count);

/* "undecided", "stable" or "overloaded". */
const char *sim_verdict_name(SimVerdict verdict);
