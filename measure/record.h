/* One run's arrivals and endings, in memory that does not grow with it. The warm-up, the intervals
 * and the verdict are found as a simulation's are. To leave out a warm-up of a given length too,
 * run it with a record of its own and drop that.
 *
 * Times are in seconds from the start of the run. One thread per record. */
#pragma once

#include "measure/result.h"

typedef struct MeasureRecord MeasureRecord;

/* Starts the run's clock. `scenario` is borrowed and describes MOSE; it is NULL for a server.
 * In a closed load, users wait for their answers. */
MeasureRecord *measure_record_new(const ModelScenario *scenario, bool is_closed);
void measure_record_free(MeasureRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureRecord, measure_record_free)

double measure_record_now_s(const MeasureRecord *record);

/* A query was due at `due_s`, and the generator got to it at `now_s`. From here to its ending it is
 * part of the backlog, even if it has to wait for a broker or a connection. */
void measure_record_arrive(MeasureRecord *record, double due_s, double now_s);

/* Once for each arrival. An answer's latency counts from `due_s`. */
void measure_record_end(MeasureRecord *record, MeasureEnding ending, double due_s, double now_s);

/* No more will arrive. The system then drains, so later endings are counted but left out of the
 * estimates, unless they are half of the run or more. */
void measure_record_close(MeasureRecord *record);

uint64_t measure_record_arrivals(const MeasureRecord *record);
uint64_t measure_record_answers(const MeasureRecord *record);
/* The arrivals that have not ended. */
uint64_t measure_record_backlog(const MeasureRecord *record);

/* Whether it is clearly overloaded, or stable with the throughput and the mean latency known to
 * within `share` and the p99 to within twice that. */
bool measure_record_is_enough(const MeasureRecord *record, double share);

/* The run so far. Call it as soon as the run ends, since it also reads the machine's counters. */
MeasureResult *measure_record_result(const MeasureRecord *record);
