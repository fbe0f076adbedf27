/* Sets predictions beside measurements. docs/calibration.md gives the method. */
#pragma once

#include "measure/result.h"
#include "models/cluster/simulate.h"

typedef enum { PLAN_THROUGHPUT, PLAN_MEAN_LATENCY, PLAN_P99_LATENCY, PLAN_FIGURES } PlanCompared;

/* As in JSON. */
extern const char *const plan_figure_names[PLAN_FIGURES];

/* Any of these is NAN where there is none, as an overloaded run has no latency. */
typedef struct {
    double measured;  /* the median of the repeats */
    double noise;     /* their deviation, as a share of that */
    double predicted; /* the median of simulated runs of their length */
    double formula;   /* by the utilisation formula, from the same costs */
} PlanComparison;

/* One cluster under one load. */
typedef struct {
    char *configuration, *load;
    bool was_calibrated; /* the profile was fitted to this cluster */
    unsigned repeats;
    double utilisation; /* of the bottleneck, as predicted */
    /* The throughput is compared only where the system decides it: with users, or overloaded. */
    PlanComparison of[PLAN_FIGURES];
} PlanCase;

typedef struct {
    const BaseSource *scenario; /* what the measurements do not say; it may be empty */
    const GArray *flags;        /* of ModelOverride, which have the last word */
    ModelRunOptions run;
} PlanValidation;

/* A PlanCase for each set of `measurements` with the same inputs, in the order of their first.
 * `names` has the path of each, for errors. If it is interrupted, those so far. */
GArray *plan_validate(const GPtrArray *measurements, const char *const *names,
                      PlanValidation validation, GError **error);

/* Half the 95% interval of what was measured, as a share of it. */
double plan_doubt_of(const PlanCase *each, PlanCompared figure);

/* Positive if `value` is above what was measured. */
static inline double plan_error_of(const PlanComparison *comparison, double value)
{
    return value / comparison->measured - 1;
}
