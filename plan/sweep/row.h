/* What one point of a sweep came to. */
#pragma once

#include "base/quantity.h"
#include "models/cluster/result.h"
#include "models/workflow/result.h"
#include "petri/experiment.h"

typedef struct {
    const char *name; /* interned; its path in JSON, as "latency.p99" */
    ModelFigureKind kind;
    bool is_estimate;     /* or else it never has an interval */
    SimEstimate estimate; /* what is unknown is NAN */
} PlanFigure;

typedef enum {
    PLAN_ROW_COMPLETE,
    PLAN_ROW_STOPPED,    /* at a limit or a deadlock, with the figures so far */
    PLAN_ROW_IMPOSSIBLE, /* there was nothing to simulate */
    PLAN_ROW_FAILED,     /* the simulation met a fault */
} PlanRowState;

/* It counts its references, and does not change once it is shared. */
typedef struct {
    PlanRowState state;
    const char *verdict;            /* these three are interned */
    const char *bottleneck, *units; /* NULL unless a scenario was simulated */
    char *note;                     /* why it is not complete, on one line; or NULL */
    GArray *figures;                /* of PlanFigure */
    GPtrArray *warnings;
} PlanRow;

PlanRow *plan_row_new(PlanRowState state, const char *verdict);
PlanRow *plan_row_ref(PlanRow *row);
/* Does nothing for NULL. */
void plan_row_unref(PlanRow *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlanRow, plan_row_unref)

/* A row that is impossible or failed, with the first line of `why`. */
PlanRow *plan_row_without_figures(PlanRowState state, const char *why);

void plan_row_add(PlanRow *row, PlanFigure figure);
/* NULL if there is none, or no row. */
const PlanFigure *plan_row_figure(const PlanRow *row, const char *name);

/* The fewest digits that give the same number back. Empty if it is not finite. */
BaseText plan_exact_text(double number);
void plan_append_json_text(GString *json, const char *text);

/* Appends the members of a JSON object, on one line and without its braces. docs/sweeps.md has
 * them, for they are a journal's. Reading them gives exactly the same row. */
void plan_row_write(const PlanRow *row, GString *json);
/* From a whole object, which may have other members. NULL if it is no row. */
PlanRow *plan_row_read(const char *json);

/* figures.c */

PlanRow *plan_row_of_cluster(const ModelScenario *scenario, const ModelResult *result);
PlanRow *plan_row_of_workflow(const ModelWorkflowResult *result);
PlanRow *plan_row_of_net(const PetriNet *net, const PetriResult *result);
