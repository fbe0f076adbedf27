/* What one rank has done since it was last asked, and how rank 0 adds that up. */
#pragma once

#include "measure/mose/wire.h"
#include "sim/random.h"

/* One g_malloc block, which travels as it is. */
typedef struct {
    MeasureSteps steps;
    uint64_t messages; /* that the ledger counts */
    MeasureTasks kinds[MEASURE_KINDS];
    uint64_t tasks;
    uint32_t room;
    double since_s; /* on the process's clock */
    SimRandom random;
    MeasureTask sample[]; /* in random order, so that any first part of it is a sample too */
} MeasureAccount;

MeasureAccount *measure_account_new(const MeasureWire *wire, uint64_t seed);

/* Counts an engine step that began at `since_s` on the thread's clock, and ends now. */
void measure_account_task(MeasureAccount *account, MeasureKind kind, EngineWork work,
                          double since_s);

/* Adds the wire's counts and the processor time. Returns the size to send. */
size_t measure_account_close(MeasureAccount *account, const MeasureWire *wire);
/* Starts from nothing, and so does the wire. */
void measure_account_reset(MeasureAccount *account, MeasureWire *wire);

/* Fills in the steps, the tasks, the ledger, the processor times and the hardware's utilisation
 * from the closed accounts of all ranks. */
void measure_account_sum(const MeasureAccount *const *accounts, const ModelScenario *scenario,
                         MeasureResult *result);
