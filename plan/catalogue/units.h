/* The units and currencies of a price list, which are spelt more freely than a scenario's. */
#pragma once

#include <stdbool.h>

typedef enum {
    PLAN_TEXT,
    PLAN_COUNT,
    PLAN_FACTOR,
    PLAN_SIZE,
    PLAN_TIME,
    PLAN_BANDWIDTH,
    PLAN_POWER,
    PLAN_MONEY,
} PlanKind;

typedef struct {
    const char *name; /* as a scenario spells it; "" for a bare number and for watts */
    double times;
} PlanUnit;

/* The unit that `text` spells, perhaps with words such as "SSD" after it, or NULL. The empty text
 * is a unit of counts, factors and power only. Money has none. */
const PlanUnit *plan_unit_find(PlanKind kind, const char *text);

/* What stands beside a price, such as "EUR/month, excl. VAT". */
typedef struct {
    char currency[16]; /* "" if it names none */
    bool is_monthly;
} PlanTerms;

/* False if `text` says anything else, which might change what the number means. */
bool plan_terms_read(const char *text, PlanTerms *terms);

/* "$" can be "USD" or "CAD", but those two differ. */
bool plan_currencies_agree(const char *first, const char *second);
