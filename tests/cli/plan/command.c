#include "tests/cli/plan/question.h"
#include "tests/cli/results.h"

#include <string.h>

TEST(the_json_names_the_cheapest_and_why_each_cheaper_one_fails)
{
    g_autoptr(TestRun) run = test_plan("--json --quick");
    CU_ASSERT_EQUAL(run->status, 0);
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "best.machine"), "\"" TEST_WINNER "\"");
    CU_ASSERT(test_result_number(run, "best.price") == 300 &&
              test_result_number(run, "best.machines") == 1);
    /* The interval of 40,000 queries reaches about 4% either side. */
    ASSERT_NEAR(test_result_number(run, "best.p99.value"), 0.0469, 0.003);
    CU_ASSERT(test_result_number(run, "cheaper_by_outcome.cores") == 1 &&
              test_result_number(run, "cheaper_by_outcome.misses") == 1);
    ASSERT_CONTAINS(test_result_text(run, "cheaper"), "the load needs at least 12");
    const char *inputs = test_result_text(run, "inputs");
    ASSERT_CONTAINS(inputs, "\"500/s\",\"origin\":\"assumed\"");
    ASSERT_CONTAINS(inputs, "\"1 ns\",\"origin\":\"measured\"");
}

LONG_TEST(the_command_that_a_plan_prints_simulates_its_answer)
{
    g_autoptr(TestRun) run = test_plan(
        "--quick >plan.out && wpse() { \"$WPSE\" \"$@\" --json --set run.queries=40000; } && "
        "eval \"$(tail -n 1 plan.out)\"");
    ASSERT_CONTAINS(test_read("plan.out"), "Buy 1 x " TEST_WINNER " for $300");
    ASSERT_NEAR(test_result_number(run, "latency.p99.value"), 0.0469, 0.003);
}

TEST(a_name_that_looks_like_a_formula_stays_text_in_the_csv)
{
    g_autoptr(TestRun) run = test_plan("--quick --format csv --set run.queries=10000");
    CU_ASSERT(g_str_has_prefix(run->out, "price,machine,machines,outcome,reason,"));
    ASSERT_CONTAINS(run->out, "'=1+1");
    CU_ASSERT(!strstr(run->out, ",=1+1") && !strstr(run->out, "\"=1+1"));
}

TEST(without_an_answer_it_says_what_comes_closest_and_the_page_says_so_too)
{
    g_autoptr(TestRun) run = test_plan("--set plan.target.p99=30ms --report none.html");
    CU_ASSERT_EQUAL(run->status, 3);
    ASSERT_CONTAINS(run->out, "No cluster is sure to meet the target. The closest is");
    ASSERT_CONTAINS(test_read("none.html"), "Why none is recommended");
    CU_ASSERT_PTR_NULL(strstr(test_read("none.html"), "Buy "));
}

TEST(a_report_that_cannot_be_written_is_refused_before_the_search)
{
    const struct {
        const char *arguments, *message;
    } cases[] = {
        {"--report question.csv", "also uses question.csv"},
        {"--report question.yaml", "also uses question.yaml"},
        {"--report plan.pdf", "end its name with .html"},
        {"--report missing/plan.html", "missing/plan.html"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestRun) run = test_plan(cases[i].arguments);
        CU_ASSERT(run->status > 0 && !*run->out);
        ASSERT_CONTAINS(run->err, cases[i].message);
        ASSERT_CONTAINS(test_read("question.csv"), "six,6");
    }
}

TEST(a_bad_range_is_named_by_its_key)
{
    g_autoptr(TestRun) empty = test_plan("--set plan.vary.cluster.n=8..2");
    g_autoptr(TestRun) huge = test_plan("--set plan.vary.cluster.n=1..1000 "
                                        "--set plan.vary.cluster.p=1..1000 "
                                        "--set plan.vary.cluster.k=1..1000");
    CU_ASSERT(empty->status > 0 && huge->status > 0);
    ASSERT_CONTAINS(empty->err, "cluster.n");
    ASSERT_CONTAINS(huge->err, "plan.vary.cluster.");
}

TEST(without_gnuplot_the_report_is_still_written)
{
    g_autoptr(TestRun) run =
        test_plan("--help >/dev/null && PATH=/nowhere \"$WPSE\" plan "
                  "question.yaml --quick --report bare.html --set run.queries=10000");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "bare.html is written, but cannot draw the chart");
    ASSERT_CONTAINS(test_read("bare.html"), "gnuplot-nox");
    ASSERT_CONTAINS(test_read("bare.html"), "The inputs");
}

#define SMALL_PLAN "work.service: 1 ms\nload.rate: 10/s\nrun.queries: 4000\n"

TEST(a_table_alone_still_comes_with_its_caveats)
{
    test_write("noted.csv", "name,cores,price,colour,notes\na,2,5,red,example price\n");
    test_write("noted.yaml", SMALL_PLAN "plan: {target.mean: 50 ms, catalogue: noted.csv}");
    g_autoptr(TestRun) run = test_command("plan noted.yaml --quick --format csv");
    CU_ASSERT(run->status == 0 && g_str_has_prefix(run->out, "price,"));
    ASSERT_CONTAINS(run->err, "warning: The prices are examples");
    ASSERT_CONTAINS(run->err, "the column \"colour\" is ignored");
}

TEST(check_reads_as_much_of_a_plan_as_there_is)
{
    static const struct {
        const char *plan;
        int status;
        const char *message;
    } cases[] = {
        {"target.p98: 1 s", 1, "\"p98\" is not"},
        {"target.p99: banana", 1, "\"banana\" is not a number"},
        {"vary.foo: 1", 1, "unknown key \"foo\""},
        {"catalogue: nope.csv", 1, "nope.csv"},
        {"catalogue: odd.csv", 0, "the column \"colour\" is ignored"},
        {"target.p99: 1 s", 0, ""},
    };
    test_write("odd.csv", "name,cores,price,colour\na,2,5,red\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(SMALL_PLAN "plan.", cases[i].plan, NULL);
        g_autoptr(TestRun) run = test_wpse("check", test_write("draft.yaml", text), NULL);
        CU_ASSERT_EQUAL(run->status, cases[i].status);
        ASSERT_CONTAINS(run->err, cases[i].message);
    }
}

TEST(a_wrong_target_or_range_in_a_flag_is_a_misuse)
{
    static const char *const flags[] = {"--set plan.target.p99=200", "--set plan.target.p98=1s",
                                        "--set plan.vary.cluster.p=0..2"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        g_autoptr(TestRun) run = test_plan(flags[i]);
        CU_ASSERT_EQUAL(run->status, 2);
    }
}
