/* Shorthand for the tests of plans. */
#pragma once

#include "plan/purchase/purchase.h"
#include "tests/harness.h"

#define ONE_CORE "name,cores,price\nsmall,1,1000\n"

typedef struct {
    GArray *flags;
    PlanBrief *brief;
    PlanPurchase *purchase; /* NULL if it was only read */
} TestPlan;

void test_plan_clear(TestPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestPlan, test_plan_clear)

/* Saves `text` as plan/p.yaml with `catalogue` as its plan.catalogue, and reads it. `format` and
 * what follows make the text, in which the keys under "plan" are written with dots. */
TestPlan test_plan_read(const char *catalogue, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The message with which that is refused, or "(accepted)". The harness owns it. */
const char *test_plan_refusal(const char *catalogue, const char *text);

/* These make the purchase, which must not fail. The first stops once it has the best. */
const PlanPurchase *test_plan_quickly(TestPlan *plan);
const PlanPurchase *test_plan_fully(TestPlan *plan, PlanOptions options);

/* The cheapest candidate with `n` replicas, which must exist. */
const PlanCandidate *test_plan_candidate(const TestPlan *plan, guint64 n);

/* One of the texts, at random. */
#define TEST_PICK(random, ...) test_pick(random, (const char *[]){__VA_ARGS__, NULL})
const char *test_pick(SimRandom *random, const char *const *texts);
