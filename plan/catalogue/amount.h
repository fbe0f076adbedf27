/* A number as a price list writes it, with what stands around it: "$1,500.00", "1.500,00 €",
 * "2 x 960 GB". */
#pragma once

#include <stdbool.h>

/* Longer text is no amount, unit or heading. */
enum { PLAN_LONGEST_AMOUNT = 100 };

/* A set of decimal marks. */
enum { PLAN_POINT = 1, PLAN_COMMA = 2, PLAN_EITHER_MARK = 3 };

typedef struct {
    char before[PLAN_LONGEST_AMOUNT + 1], after[PLAN_LONGEST_AMOUNT + 1];
    bool is_negative;
    unsigned count; /* the 2 of "2 x 960 GB", or 1 */
    /* The number if the decimal mark is a point, and if it is a comma. One may be NAN, as the
     * second is for 1,500.00; they differ for 1,500 and are the same for 1500. */
    double with_point, with_comma;
} PlanAmount;

/* Whether it has a sign such as ², ① or ½, which would pass for digits, or a raised letter, which
 * would pass for a unit. */
bool plan_has_footnote(const char *text);

/* False if `text` has such a sign, no number, or one that neither mark makes sense of. */
bool plan_amount_read(const char *text, PlanAmount *amount);

/* The decimal mark that the amount proves its writer to use, or 0. */
unsigned plan_amount_mark(const PlanAmount *amount);
