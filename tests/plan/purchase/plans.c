#include "tests/plan/purchase/plans.h"

void test_plan_clear(TestPlan *plan)
{
    g_clear_pointer(&plan->purchase, plan_purchase_free);
    g_clear_pointer(&plan->brief, plan_brief_free);
    g_clear_pointer(&plan->flags, g_array_unref);
}

static TestPlan read_plan(const char *catalogue, const char *text, GError **error)
{
    test_write("plan/machines.csv", catalogue);
    g_autofree char *whole = g_strconcat(text, "plan.catalogue: machines.csv\n", NULL);
    TestPlan plan = {.flags = g_array_new(false, false, sizeof(ModelOverride))};
    plan.brief = plan_brief_read(test_write("plan/p.yaml", whole), plan.flags, error);
    return plan;
}

TestPlan test_plan_read(const char *catalogue, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GError) error = NULL;
    TestPlan plan = read_plan(catalogue, text, &error);
    ASSERT_NO_ERROR(error);
    return plan;
}

const char *test_plan_refusal(const char *catalogue, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_auto(TestPlan) plan = read_plan(catalogue, text, &error);
    return plan.brief ? "(accepted)" : g_intern_string(error->message);
}

static const PlanPurchase *purchase(TestPlan *plan, PlanOptions options, bool is_quick)
{
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&plan->purchase, plan_purchase_free);
    plan->purchase = plan_purchase(plan->brief, options, is_quick, &error);
    ASSERT_NO_ERROR(error);
    return plan->purchase;
}

const PlanPurchase *test_plan_quickly(TestPlan *plan)
{
    return purchase(plan, (PlanOptions){0}, true);
}

const PlanPurchase *test_plan_fully(TestPlan *plan, PlanOptions options)
{
    return purchase(plan, options, false);
}

const PlanCandidate *test_plan_candidate(const TestPlan *plan, guint64 n)
{
    const PlanCandidate *found = NULL;
    for (unsigned i = plan->purchase->candidates->len; i-- > 0;) {
        const PlanCandidate *each = plan_purchase_candidate(plan->purchase, i);
        found = each->n == n ? each : found;
    }
    CU_ASSERT_PTR_NOT_NULL_FATAL(found);
    return found;
}

const char *test_pick(SimRandom *random, const char *const *texts)
{
    return texts[sim_random_below(random, g_strv_length((char **)texts))];
}
