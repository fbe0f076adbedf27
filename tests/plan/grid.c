#include "plan/grid.h"

#include "tests/harness.h"

/* The values between bars, or the error. */
static void check_values(const char *text, const char *wanted)
{
    g_autoptr(PlanGrid) grid = plan_grid_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) found = g_string_new("|");
    bool added = plan_grid_add(grid, "key", text, &error);
    for (size_t point = 0; added && point < plan_grid_points(grid); point++)
        g_string_append_printf(found, "%s|", plan_grid_value(grid, point, 0));
    ASSERT_CONTAINS(added ? found->str : error->message, wanted);
    CU_ASSERT(added ? found->len == strlen(wanted) : g_str_has_prefix(error->message, "key: "));
}

TEST(lists_ranges_and_doublings_give_their_values_once_each)
{
    check_values("3", "|3|");
    check_values(" [sync, async] ", "|sync|async|");
    check_values("1..4, 4..32 x2, unlimited", "|1|2|3|4|8|16|32|unlimited|");
    check_values("-1 .. 1", "|-1|0|1|");
    check_values("1..1000*10", "|1|10|100|1000|");
    check_values("0.1..0.3 by 0.1", "|0.1|0.2|0.3|");
    check_values("-0.3..0.1 by 0.1", "|-0.3|-0.2|-0.1|0|0.1|");
    check_values("-100..0.2 by 50.05", "|-100|-49.95|0.1|");
    check_values("1000000000.1..1000000000.3 by 0.1", "|1000000000.1|1000000000.2|1000000000.3|");
    check_values("999999999999998..999999999999999", "|999999999999998|999999999999999|");
    check_values("0..0, 1 ms..3ms", "|0|1 ms|2 ms|3 ms|");
    check_values("100/s..350/s by 100/s", "|100/s|200/s|300/s|");
    check_values("1..2 ms by 0.5", "|1 ms|1.5 ms|2 ms|");
    check_values("256 GB..1.1 TB x2", "|256 GB|512 GB|1024 GB|");
    check_values("lognormal(5 ms, 2 ms),1 ms", "|lognormal(5 ms, 2 ms)|1 ms|");
    check_values("[1, 2],[3]", "|[1, 2]|[3]|");
    check_values("../a.idx,2024/../b.idx", "|../a.idx|2024/../b.idx|");
}

TEST(what_gives_no_values_or_could_mean_others_is_refused_with_the_cause)
{
    check_values("", "a value is missing");
    check_values("[]", "a value is missing");
    check_values("1,,2", "a value is missing");
    check_values("8..4", "the range 8..4 is empty");
    check_values("1..", "1.. is no range");
    check_values("1...4", "1...4 is no range");
    check_values("1..8x", "1..8x is no range");
    check_values("999999999999999..1e15", "too many digits");
    check_values("1..1.00000000000002 by 1e-14", "too many digits");
    check_values("0..8 x2", "needs a start above 0");
    check_values("1..8 x1", "a factor above 1");
    check_values("1..8 by 0", "needs a step above 0");
    check_values("0.5..1.5", "needs a step or a factor, as in 0.5..1.5 by 0.25");
    check_values("500us..2ms", "as in 500us..2ms by 375us");
    check_values("1 ms..2 s", "needs a step");
    check_values("1 ms..8 GB", "is a size");
    check_values("1..8 step 2", "is no unit");
    check_values("1,000,2,000", "write thousands as in 2000");
}

TEST(a_grid_has_every_combination_up_to_its_limit)
{
    g_autoptr(PlanGrid) grid = plan_grid_new();
    g_autoptr(GError) error = NULL;
    CU_ASSERT(plan_grid_add(grid, "a", "1..1000", NULL) &&
              plan_grid_add(grid, "b", "0..999", NULL));
    CU_ASSERT_EQUAL(plan_grid_points(grid), PLAN_MAX_POINTS);
    CU_ASSERT_STRING_EQUAL(plan_grid_value(grid, 12345, 0), "13");
    CU_ASSERT_STRING_EQUAL(plan_grid_value(grid, 12345, 1), "345");
    CU_ASSERT_FALSE(plan_grid_add(grid, "a", "1", NULL));
    CU_ASSERT_FALSE(plan_grid_add(grid, "c", "x,y", NULL));
    CU_ASSERT_FALSE_FATAL(plan_grid_add(grid, "c", "1..1000", &error));
    ASSERT_CONTAINS(error->message, "c: with these values the grid has 1,000,000,000 points");
    check_values("1..1e300", "the limit is 1,000,000");
}
