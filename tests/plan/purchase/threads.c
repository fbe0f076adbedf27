/* A whole plan with an index, on one thread or two, and interrupted in each of its stages. */
#include "tests/plan/purchase/plans.h"

#include <string.h>

static TestPlan read_plan(void)
{
    return test_plan_read("name,cores,speed,price\nsmall,1,1,1000\nlarge,2,1,2500\n",
                          "work.generate: {documents: 200, queries: 31, document_words: 100, zipf: "
                          "1, heaps: 0.6, query_words: 2, repeats: 0}\n"
                          "work.scale_to: 2000\n"
                          "costs: {F: 2 us, R: 1 us, l: 0}\n"
                          "costs.request: 1 ms  # assumed\n"
                          "load.rate: 100/s\n"
                          "run.queries: 600\n"
                          "plan: {survive: 1, target: {mean: 12 ms}, vary: {cluster.n: 1..3}}\n");
}

static void describe_finding(GString *text, const PlanFinding *finding)
{
    g_string_append_printf(text, "%d %d %u %a\n", finding->ground, finding->judgement,
                           finding->level, finding->value);
}

static char *describe(const PlanPurchase *purchase)
{
    CU_ASSERT_FATAL(purchase->best && purchase->traffic && purchase->sensitivities);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u %u %a %a %a\n", (unsigned)purchase->runs, purchase->runners_up->len,
                    purchase->best->price, purchase->traffic->rate.value, purchase->data.meets);
    for (unsigned i = 0; i < purchase->candidates->len; i++)
        describe_finding(text, &plan_purchase_candidate(purchase, i)->finding);
    describe_finding(text, &purchase->all_up);
    for (unsigned i = 0; i < purchase->sensitivities->len; i++)
        g_string_append_printf(text, "%d",
                               g_array_index(purchase->sensitivities, PlanSensitivity, i).change);
    return g_string_free(text, false);
}

TEST(one_thread_and_two_find_the_same)
{
    g_auto(TestPlan) plan = read_plan();
    g_autofree char *one = describe(test_plan_fully(&plan, (PlanOptions){.threads = 1}));
    g_autofree char *two = describe(test_plan_fully(&plan, (PlanOptions){.threads = 2}));
    ASSERT_TEXT(two, one);
}

static bool is_before(PlanProgress progress, void *stage)
{
    return !g_str_has_prefix(progress.stage, stage);
}

TEST(an_interrupted_plan_has_a_winner_only_if_it_was_confirmed)
{
    const char *const stages[] = {"pricing", "trying them", "confirming", "adding data"};
    g_auto(TestPlan) plan = read_plan();
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        const PlanPurchase *purchase =
            test_plan_fully(&plan, (PlanOptions){.progress = is_before, .data = (void *)stages[i]});
        CU_ASSERT(purchase->is_interrupted && purchase->data.meets == 0 &&
                  !purchase->sensitivities);
        CU_ASSERT_EQUAL(purchase->best != NULL, i == 3);
    }
}
