/* A real MOSE: the cluster of docs/cluster.md as MPI ranks. Every rank reads the same scenario.
 * Rank 0 then leads, and each other serves, or declines if it could not read it. */
#pragma once

#include "measure/journal.h"
#include "measure/mose/wire.h"
#include "models/collection.h"

/* The length of a run that is to reach run.precision and does not. */
enum { MEASURE_LONGEST_UNASKED_S = 60 };

typedef struct {
    const ModelScenario *scenario; /* that has passed measure_check_keys */
    const ModelCollection *collection;
    double duration_s; /* if not 0, in place of run.queries and run.precision */
    double warm_up_s;
    bool (*is_signalled)(void); /* whether this process has been asked to stop */

    /* For rank 0, and optional: */
    GString *answers;        /* gets the run file */
    MeasureJournal *journal; /* gets the run as it goes, and is left empty */
    /* Called about ten times a second. `done` is a share, or negative if unknown. */
    void (*progress)(const char *stage, uint64_t answers, double done, void *data);
    void *data;
} MeasureMose;

/* NULL if the ranks could not get ready, or with a BASE_ERROR_LIMIT if they were stopped first. A
 * rank that is lost later is the result's `failure`. */
MeasureResult *measure_mose_lead(MeasureWire *wire, const MeasureMose *mose, GError **error);

/* The results so far, from the journal of a rank 0 that was lost for `reason`. */
MeasureResult *measure_mose_salvage(const ModelScenario *scenario, const MeasureJournal *journal,
                                    const char *reason);

/* These return when rank 0 frees its wire. */
void measure_mose_serve(MeasureWire *wire, const MeasureMose *mose);
void measure_mose_decline(MeasureWire *wire, const GError *reason);
