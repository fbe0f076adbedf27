/* What a scenario asks of `wpse plan`. A simulation ignores it. See docs/planning.md. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double factor; /* 0 if none is given */
    bool is_yearly;
} ModelGrowth;

/* Of a workflow's hardware. A terabyte is of its shared storage. */
typedef struct {
    double drive, builder, fat_node, terabyte;
} ModelPrices;

/* The members of plan.target and plan.vary stay text, among the scenario's inputs. */
typedef struct {
    char target, vary; /* only so that those keys have a field */
    const char *catalogue;
    guint64 survive;
    struct {
        ModelGrowth traffic, data;
    } growth;
    double years;       /* 0 if it is not given */
    double electricity; /* the price of a kilowatt-hour */
    ModelPrices price;
} ModelPlan;
