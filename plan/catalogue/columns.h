/* What a catalogue's headings mean. */
#pragma once

#include "plan/catalogue/amount.h"
#include "plan/catalogue/units.h"

typedef enum {
    PLAN_COLUMN_NAME,
    PLAN_COLUMN_CORES,
    PLAN_COLUMN_RAM,
    PLAN_COLUMN_DISK,
    PLAN_COLUMN_DISK_LATENCY,
    PLAN_COLUMN_DISK_BANDWIDTH,
    PLAN_COLUMN_DISK_PARALLEL,
    PLAN_COLUMN_NETWORK,
    PLAN_COLUMN_NETWORK_LATENCY,
    PLAN_COLUMN_SPEED,
    PLAN_COLUMN_POWER,
    PLAN_COLUMN_PRICE,
    PLAN_COLUMN_MONTHLY_PRICE,
    PLAN_COLUMN_CURRENCY,
    PLAN_COLUMN_NOTES, /* there may be many of this and the next, and neither is read */
    PLAN_COLUMN_UNKNOWN,
} PlanColumnId;

typedef struct {
    const char *name;
    PlanKind kind;
    const char *key; /* of a scenario, or NULL */
    const char *example;
    const char *synonyms; /* between bars */
    bool adds_up;         /* "2 x 960 GB" is 1920 GB */
} PlanColumn;

const PlanColumn *plan_column(PlanColumnId id);

typedef struct {
    PlanColumnId id;
    char unit[PLAN_LONGEST_AMOUNT + 1]; /* the "GB" of "RAM (GB)", or a currency, or "" */
    bool is_vague;                      /* as "Model" is: it gives way to "Name" */
} PlanHeading;

PlanHeading plan_heading_read(const char *text);

/* For a heading that is unknown, `; did you mean "x"?` or "". The caller frees it. */
char *plan_heading_hint(const char *text);
