/* The processes that share a sweep. Without a launcher such as mpirun there is one, rank 0.
 *
 *   another rank    READY or TROUBLE         ROW or TROUBLE, for each POINT        GONE
 *   rank 0                            POINT                                   END
 *
 * Rank 0 may send END at any time, and always does, as every other rank always ends with GONE. So
 * none is left waiting, whichever of them fails. */
#pragma once

#include "measure/mpi/load.h"

#include <glib.h>

typedef enum {
    PLAN_READY,   /* "threads digest-of-the-sweep" */
    PLAN_POINT,   /* "point threads" */
    PLAN_ROW,     /* "point {...}" */
    PLAN_TROUBLE, /* why the rank cannot go on */
    PLAN_END,
    PLAN_GONE,
} PlanTag;

typedef struct {
    int from;
    PlanTag tag;
    char *text;
} PlanMessage;

void plan_message_clear(PlanMessage *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanMessage, plan_message_clear)

typedef struct {
    MeasurePlace place;
    const MeasureLink *link; /* NULL for a rank that is alone */
    gulong nap_us;
    bool has_ended; /* END is sent, or has come */
} PlanRanks;

/* Starts MPI if there are other ranks. It fails if it cannot reach them. */
PlanRanks *plan_ranks_join(GError **error);
/* Rank 0 dismisses the others and waits until they are gone. Another waits to be dismissed. */
void plan_ranks_free(PlanRanks *ranks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanRanks, plan_ranks_free)

void plan_ranks_send(PlanRanks *ranks, int to, PlanTag tag, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* Fills in a clear `message`, if one has come. It does not wait. */
bool plan_ranks_receive(PlanRanks *ranks, PlanMessage *message);
/* How long to sleep before looking again, which grows while nothing happens. */
gulong plan_ranks_nap_us(PlanRanks *ranks);

/* For rank 0: sends END, if that is yet to do. */
void plan_ranks_dismiss(PlanRanks *ranks);
