#include "tests/cli/results.h"

/* Small enough to be quick. */
static TestRun *compare(const char *arguments)
{
    return test_command("paper compare -p 2 %s", arguments);
}

TEST(the_formulas_and_the_simulation_stand_side_by_side)
{
    /* With P = 2 and l = 10, q is 21/80 by the equations and 21/60 by the nets. */
    g_autoptr(TestRun) run = compare("--vary l=10,0 --vary P=1 --users 8");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "sync overtakes async");
    CU_ASSERT(g_regex_match_simple("paper's nets +3\\.50 +0\\.350\n", run->out, 0, 0));
    CU_ASSERT(g_regex_match_simple("\n 0 +never +never +never +not found\n10 ", run->out, 0, 0));
    ASSERT_CONTAINS(run->out, "Simulated with l=0, async is still faster");
    ASSERT_CONTAINS(run->out, "Simulated with P=1, async is never the faster");
}

TEST(json_has_the_crossover_inside_its_range_and_each_point_that_was_asked_for)
{
    g_autoptr(TestRun) run = compare("--vary l=10 --json");
    ASSERT_NEAR(test_result_number(run, "equations.q"), 21.0 / 80, 1e-9);
    ASSERT_NEAR(test_result_number(run, "nets.in_flight"), 3.5, 1e-9);
    ASSERT_NEAR(test_result_number(run, "nets.sync.fixed"), 21, 1e-9);
    double value = test_result_number(run, "simulated.in_flight.value");
    CU_ASSERT(test_result_number(run, "simulated.in_flight.low") < value);
    CU_ASSERT(test_result_number(run, "simulated.in_flight.high") > value);
    ASSERT_NEAR(test_result_number(run, "simulated.q.value"), value / 10, 1e-7);
    CU_ASSERT(test_result_number(run, "simulated.async_wins.ratio.high") < 1);
    CU_ASSERT(test_result_number(run, "simulated.sync_wins.ratio.low") > 1);
    ASSERT_CONTAINS(test_result_text(run, "vary.l"), test_result_text(run, "simulated"));
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "vary.P"), "(none)");
}

TEST(with_no_sweep_given_both_default_ones_pass_through_the_values_set)
{
    g_autoptr(TestRun) run = compare("--set l=7 --users 1 --format csv");
    CU_ASSERT(g_str_has_prefix(run->out, "P,K,F,R,l,source,outcome,in_flight,low,high,q\n"));
    ASSERT_CONTAINS(run->out, "\n2,20,1,2,100,nets,crosses,3.35,,,0.335\n");
    ASSERT_CONTAINS(run->out, "\n16,20,1,2,7,simulated,async_always,,,,\n");
}

LONG_TEST(the_seed_changes_the_result_and_the_threads_do_not)
{
    g_autoptr(TestRun) one = compare("--vary P=2 --json --threads 1");
    g_autoptr(TestRun) three = compare("--vary P=2 --json --threads 3");
    g_autoptr(TestRun) other = compare("--vary P=2 --json --seed 2");
    CU_ASSERT_STRING_EQUAL(one->out, three->out);
    CU_ASSERT(test_result_number(one, "simulated.in_flight.value") !=
              test_result_number(other, "simulated.in_flight.value"));
    CU_ASSERT_EQUAL(other->status, 0);
}

TEST(documents_get_their_own_tables)
{
    g_autoptr(TestRun) markdown = compare("--vary P=2 --users 1 --format markdown");
    ASSERT_CONTAINS(markdown->out, "| The paper's nets | 3.50 |  | 0.350 |");
    g_autoptr(TestRun) latex = compare("--vary P=2 --users 1 --format latex");
    ASSERT_CONTAINS(latex->out, "The paper's nets & 3.50 &  & 0.350 \\\\");
    ASSERT_CONTAINS(latex->out, "95\\%");
}

TEST(a_q_that_is_set_gets_a_warning)
{
    g_autoptr(TestRun) run = compare("--vary P=2 --users 1 --set q=8");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->err, "q is not used");
}

TEST(bad_input_is_named_before_anything_runs)
{
    static const char *const cases[][2] = {
        {"--vary P", "write KEY=VALUES"},
        {"--vary P=", "write KEY=VALUES"},
        {"--vary q=1,2", "\"q\" cannot be varied"},
        {"--vary P=2,0", "--vary P=2,0: P"},
        {"--vary P=2,257", "P is 257; the comparison needs at most 256"},
        {"--vary l=1,-1", "--vary l=1,-1: l"},
        {"--vary l=1,,2", "--vary l=1,,2: l"},
        {"--vary l=$(seq -s, 33)", "at most 32 values"},
        {"--set l=1e-9", "l is 1e-09; the comparison needs 0, or at least 8e-07"},
        {"--set l=0 --set F=0 --set R=0", "(K/P)(F + R) is 0"},
        {"--set Z=1", "no parameter \"Z\""},
        {"--distribution gamma", "--distribution"},
        {"--plot chart.bmp", "chart.bmp"},
        {"--users 16385", "--users"},
        {"--query-count 999", "--query-count"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_check_refused(compare(cases[i][0]), 2, cases[i][1]);
}

TEST(the_chart_marks_the_crossover_and_names_the_points_that_have_none)
{
    g_autoptr(TestRun) run =
        compare("--vary l=0,10 --vary P=2,3 --users 8 --json --plot crossover.svg");
    CU_ASSERT_EQUAL(run->status, 0);
    g_autofree char *mark =
        g_strdup_printf("crossover at %.2f", test_result_number(run, "simulated.in_flight.value"));
    const char *svg = test_read("crossover.svg");
    ASSERT_CONTAINS(svg, mark);
    ASSERT_CONTAINS(svg, "The crossover against P");
    ASSERT_CONTAINS(svg, "The crossover against l");
    ASSERT_CONTAINS(svg, "found no crossover at l=0.");
}

TEST(without_gnuplot_the_tables_still_print)
{
    g_autoptr(TestRun) run =
        test_shell("PATH=/nowhere \"$WPSE\" paper compare --vary P=4 --users 1 --plot none.svg");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->out, "Equations 2 and 3");
    ASSERT_CONTAINS(run->err, "gnuplot");
}
