/* What a plan says must be true of the case in hand. */
#include "tests/cli/plan/question.h"
#include "tests/cli/results.h"

#include <string.h>

#define SHORT "--quick --set run.queries=10000 "

TEST(a_rented_machine_is_rented_and_its_price_is_over_the_years)
{
    test_write("rent.csv", "name,cores,monthly price\nleased,16,$10\n");
    g_autoptr(TestRun) run = test_plan(SHORT "--set plan.catalogue=rent.csv --report rent.html");
    ASSERT_CONTAINS(run->out, "Rent 1 x leased for $360 over 3 years,");
    CU_ASSERT_PTR_NULL(strstr(test_read("rent.html"), "$0"));
    ASSERT_CONTAINS(test_read("rent.html"), "did not try what happens if an assumption is off");
}

TEST(the_answer_names_every_choice_that_was_searched)
{
    g_autoptr(TestRun) run = test_plan(SHORT "--json --set 'plan.vary.cluster.k=[1, 64]'");
    ASSERT_CONTAINS(test_result_text(run, "answer"), "1 replica of 1 partition (k=64): p99 is");
}

TEST(a_daily_curve_shows_its_peak_beside_its_mean)
{
    g_autoptr(TestRun) run =
        test_plan(SHORT "--set load.rate=5000/s --set load.daily.peak=1.6 --report day.html");
    CU_ASSERT_EQUAL(run->status, 3);
    const char *page = test_read("day.html");
    ASSERT_CONTAINS(page, "5,000 queries a second on average and 8,000 at the peak");
    /* Bounds rule out every machine. */
    CU_ASSERT(!strstr(page, "come from a simulation") && !strstr(page, "Before you sign"));
}

TEST(a_lone_front_machine_is_named_as_what_cannot_be_lost)
{
    g_autoptr(TestRun) run = test_plan(SHORT "-n 2 --set cluster.broker_placement=front "
                                             "--set plan.survive=1 --set plan.growth.traffic=2x "
                                             "--report front.html");
    CU_ASSERT_EQUAL(run->status, 3);
    ASSERT_CONTAINS(test_read("front.html"), "500 queries a second (before growing 100%)");
    ASSERT_CONTAINS(test_read("front.html"), "Every broker is on the one front machine");
}

TEST(a_cheaper_cluster_that_is_too_close_to_call_is_not_said_to_fail)
{
    /* The bound is the exact p99 with 6 cores. */
    g_autoptr(TestRun) run = test_plan(SHORT "--json --set plan.target.p99=61.3ms");
    ASSERT_CONTAINS(test_result_text(run, "notes"), "1 x six for $200, may also do");
}

LONG_TEST(the_load_that_is_said_to_fail_is_the_one_that_was_seen_to)
{
    g_autoptr(TestRun) run = test_plan("--json --set run.queries=10000");
    g_autofree char *failing =
        g_strdup_printf(" At %.0f/s ", test_result_number(run, "headroom.traffic.capacity.high"));
    ASSERT_CONTAINS(test_result_text(run, "headroom.traffic.limit"), failing);
}

TEST(a_dearer_cluster_that_had_only_a_glance_is_not_listed_as_a_close_call)
{
    /* Every machine from 6 cores up is far within this bound. */
    g_autoptr(TestRun) run = test_plan(SHORT "--format csv --set plan.target.p99=1s");
    ASSERT_CONTAINS(run->out, "six,1,best");
    CU_ASSERT_PTR_NULL(strstr(run->out, "close"));
}

TEST(a_short_log_gets_a_note)
{
    test_write("one.txt", "red green\n");
    test_write("log.txt", "red\ngreen\nred green\n");
    test_write("log.csv", "name,cores,price\nnode,1,100\n");
    test_write("log.yaml", "work: {index: one.idx, queries: log.txt}\nload: {rate: 1/s}\n"
                           "plan: {target: {mean: 1 s}, catalogue: log.csv}\n");
    g_autoptr(TestRun) run = test_shell("\"$WPSE\" index -o one.idx one.txt >/dev/null && "
                                        "\"$WPSE\" plan log.yaml --json " SHORT);
    ASSERT_CONTAINS(test_result_text(run, "notes"), "The log has only 3 queries");
    ASSERT_CONTAINS(test_result_text(run, "answer"), "the mean latency is");
}
