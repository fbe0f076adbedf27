/* The one queue, and which replica takes a query from it: `admit` of cluster.tcpn and of
 * supersteps.tcpn. It sends nothing itself. */
#pragma once

#include "models/scenario.h"

#include <stdint.h>

typedef struct {
    uint64_t number;
    double due_s;
} MeasureQuery;

typedef struct MeasureAdmission MeasureAdmission;

/* Borrows the scenario. */
MeasureAdmission *measure_admission_new(const ModelScenario *scenario);
void measure_admission_free(MeasureAdmission *admission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureAdmission, measure_admission_free)

/* Queues it, unless cluster.queue leaves no room. */
bool measure_admission_offer(MeasureAdmission *admission, MeasureQuery query);

/* Takes the next query for the replica whose turn it is, if one can have it now. */
bool measure_admission_next(MeasureAdmission *admission, MeasureQuery *query, uint32_t *replica);

/* In sync, once those are taken: a replica that holds queries and is to begin a superstep. */
bool measure_admission_begin(MeasureAdmission *admission, uint32_t *replica);

void measure_admission_answered(MeasureAdmission *admission, uint32_t replica);
void measure_admission_between(MeasureAdmission *admission, uint32_t replica);

/* Forgets the queries that wait. */
void measure_admission_drop(MeasureAdmission *admission);

uint64_t measure_admission_held(const MeasureAdmission *admission);
/* Whether no query waits or is held, and no superstep runs. */
bool measure_admission_is_idle(const MeasureAdmission *admission);
