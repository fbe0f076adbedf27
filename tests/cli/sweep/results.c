/* What a sweep prints. */
#include "tests/cli/sweep/script.h"

#include <string.h>

TEST(a_sweep_of_the_load_follows_the_mm1_formula)
{
    g_autoptr(TestRun) run = test_sweep(
        "sweep s.yaml --vary 'load.rate=20/s..60/s by 40' --set run.queries=40000 --json");
    for (int i = 0; i < 2; i++) {
        g_autofree char *rate = g_strdup_printf("points[%d].values['load.rate']", i);
        g_autofree char *mean = g_strdup_printf("points[%d].latency.mean.value", i);
        /* 1 / (mu - lambda). Four standard errors at 60% load are about 10%. */
        double exact = 1.0 / (100 - (20 + 40 * i));
        ASSERT_NEAR(test_result_number(run, rate), 20 + 40 * i, 0);
        ASSERT_NEAR(test_result_number(run, mean), exact, exact / 10);
    }
    CU_ASSERT_EQUAL(run->status, 0);
}

/* `point` is the path of a point of the sweep. */
static void check_as_simulated(const char *sweep, const char *point, const char *simulate,
                               const char *const *keys)
{
    g_autoptr(TestRun) swept = test_sweep(sweep), alone = test_sweep(simulate);
    for (; *keys; keys++) {
        g_autofree char *path = g_strconcat(point, ".", *keys, NULL);
        ASSERT_NEAR(test_result_number(swept, path), test_result_number(alone, *keys), 0);
    }
}

TEST(a_point_is_exactly_what_simulate_gives)
{
    check_as_simulated(
        "indexed; sweep i.yaml --vary cluster.p=1,2 cluster.n=1,3 --seed 7 --mode sync --json",
        "points[3]", "indexed; \"$WPSE\" simulate i.yaml -p 2 -n 3 --seed 7 --mode sync --json",
        (const char *[]){"latency.p99.value", "throughput.low", "ledger.fetched", "queries",
                         "utilisation.searchers", NULL});
#define CLASSES "sed -i 's|50/s|&, classes: {a.b: {share: 50%}, c: {share: 50%}}|' s.yaml; "
    check_as_simulated(CLASSES "sweep s.yaml --vary cluster.p=2 --json", "points[0]",
                       CLASSES "\"$WPSE\" simulate s.yaml -p 2 --json",
                       (const char *[]){"classes['a.b'].latency.mean.value",
                                        "classes.c.latency.mean.value", NULL});
#define MMC "'" TEST_SOURCE_DIR "/examples/nets/mmc.tcpn' --firings 3000 --seed 5 --json"
    check_as_simulated("sweep " MMC " --vary c=3,4", "points[1]",
                       "\"$WPSE\" simulate " MMC " --set c=4",
                       (const char *[]){"monitors.response.mean.value", "time", "firings", NULL});
}

TEST(axes_keep_their_order_however_they_are_typed)
{
    g_autoptr(TestRun) run =
        test_sweep("sweep --vary b=1..4x2 a=-3,5 n.tcpn --format csv | cut -d, -f1,2,5 >one\n"
                   "sweep n.tcpn --vary=b=1,2,4 --vary a=-3,5 --format csv | cut -d, -f1,2,5 |"
                   " cmp - one && cat one");
    CU_ASSERT_STRING_EQUAL(run->out, "b,a,monitors.product.mean\n"
                                     "1,-3,-3\n1,5,5\n2,-3,-6\n2,5,10\n4,-3,-12\n4,5,20\n");
}

TEST(a_table_has_a_nets_counters_only_if_its_points_are_of_one_length)
{
    test_write("ring.tcpn",
               "param d : time = 1  place p = 1  counter served\n"
               "transition t { take p  give p after d  observe x = d  charge served += 1 }");
    g_autoptr(TestRun) open = test_sweep("sweep ../ring.tcpn --vary d=1,2");
    g_autoptr(TestRun) fixed = test_sweep("sweep ../ring.tcpn --vary d=1,2 --until 100");
    CU_ASSERT(strstr(open->out, "running") && !strstr(open->out, "served"));
    ASSERT_CONTAINS(fixed->out, "served");
}

TEST(threads_change_no_byte_of_a_sweep)
{
    g_autoptr(TestRun) run = test_sweep(
        "indexed; for t in 1 3 16; do sweep i.yaml --vary cluster.p=1,2 cluster.mode=sync,async"
        " --set run.replications=2 --threads $t -o $t.json >$t.txt; done\n"
        "cmp 1.json 3.json && cmp 1.json 16.json && cmp 1.txt 16.txt && cat 1.json");
    ASSERT_NEAR(test_result_number(run, "points[3].queries"), 300, 0);
}

TEST(an_impossible_point_is_a_row_that_says_why)
{
    g_autoptr(TestRun) run = test_sweep(
        "indexed; sweep i.yaml -n 2 --vary faults.down=1,3 machine.disk.size=1B,1GB --json");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(test_result_text(run, "points[0].verdict"), "impossible");
    ASSERT_CONTAINS(test_result_text(run, "points[0].note"), "machine.disk.size");
    ASSERT_NEAR(test_result_number(run, "points[1].queries"), 300, 0);
    ASSERT_CONTAINS(test_result_text(run, "points[3].note"), "\"faults.down: 3 is more than the 2");
}

TEST(a_range_that_depends_on_another_parameter_makes_a_row_impossible)
{
    g_autoptr(TestRun) run = test_sweep("echo 'param c : 0 .. a = 0' >>n.tcpn\n"
                                        "sweep n.tcpn --vary a=1,2 c=1,2");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "1  2  impossible");
    ASSERT_CONTAINS(run->out, "1  2  2 is not from 0 to 1");
    ASSERT_CONTAINS(run->out, "2  2  ended");
}

TEST(a_fault_or_a_deadlock_at_one_point_spares_the_others_and_shows_in_the_status)
{
    g_autoptr(TestRun) fault = test_sweep("sed -i 's/x \\* b/1 + 6 mod x/' n.tcpn\n"
                                          "sweep n.tcpn --vary a=0,4 --json");
    CU_ASSERT_EQUAL(fault->status, 1);
    ASSERT_CONTAINS(test_result_text(fault, "points[0].verdict"), "failed");
    ASSERT_CONTAINS(test_result_text(fault, "points[0].note"), "n.tcpn:6:");
    ASSERT_NEAR(test_result_number(fault, "points[1].monitors.product.mean.value"), 3, 0);
    g_autoptr(TestRun) dead = test_sweep("sed -i 's/take start(x)/&\\n when x > 0/' n.tcpn\n"
                                         "sweep n.tcpn --vary a=0,4 --json");
    CU_ASSERT_EQUAL(dead->status, 3);
    ASSERT_CONTAINS(test_result_text(dead, "points[0].verdict"), "dead");
    ASSERT_CONTAINS(test_result_text(dead, "points[1].complete"), "true");
}

TEST(an_overloaded_point_has_a_capacity_and_no_latency)
{
    g_autoptr(TestRun) run =
        test_sweep("sweep s.yaml --vary load.rate=300/s --set run.queries=10000 --json");
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "points[0].latency"), "null");
    /* Four standard errors of 10,000 exponential services. */
    ASSERT_NEAR(test_result_number(run, "points[0].capacity.value"), 100, 4);
}

TEST(csv_has_base_units_and_keeps_a_formula_as_text)
{
    g_autoptr(TestRun) run =
        test_sweep("indexed; cp q.txt =1+1; cp q.txt '\"<b>'\n"
                   "sweep i.yaml --vary 'work.queries==1+1,\"<b>' costs.l=20us load.rate=600/min"
                   " run.seed=9223372036854775807 -o r.csv --format csv >out\n"
                   "cmp out r.csv && cut -d, -f1-4,7-9 r.csv");
    ASSERT_CONTAINS(run->out, "work.queries,costs.l,load.rate,run.seed,"
                              "throughput,throughput.low,throughput.high\n"
                              "'=1+1,2e-05,10,9223372036854775807,");
    ASSERT_CONTAINS(run->out, "\n\"\"\"<b>\",2e-05,10,");
}

TEST(a_warning_is_given_once_with_its_points)
{
    g_autoptr(TestRun) run =
        test_sweep("sweep s.yaml --set load.users=100 --vary cluster.p=1..3 2>&1 | grep warning");
    CU_ASSERT_STRING_EQUAL(run->out,
                           "wpse: warning: at cluster.p=1 and 2 more: too few queries for "
                           "100 users to settle; set run.queries to 1000 or more\n");
}

TEST(a_chart_runs_along_the_first_numeric_axis_with_a_bounded_number_of_series)
{
    g_autoptr(TestRun) run = test_sweep("echo 'param on : bool = true' >>n.tcpn\n"
                                        "sweep n.tcpn --vary on=true,false a=1..1000x10 b=1..5"
                                        " --plot c.svg >/dev/null && cat c.svg");
    ASSERT_CONTAINS(run->out, "Only the first 8 of 10 series are drawn.");
    ASSERT_CONTAINS(run->out, "on=false, b=3");
    CU_ASSERT(!strstr(run->out, "on=false, b=4") && !strstr(run->out, ">400<"));
    ASSERT_CONTAINS(run->out, ">a<");
    g_autoptr(TestRun) words = test_sweep("sweep s.yaml --vary cluster.k=2,unlimited --plot c.svg"
                                          " >/dev/null && cat c.svg");
    ASSERT_CONTAINS(words->out, ">unlimited<");
}

TEST(a_chart_keeps_markup_as_text_and_shows_where_long_values_differ)
{
    g_autoptr(TestRun) run =
        test_sweep("indexed; mkdir a-long-folder; cp q.txt 'a-long-folder/<script>'; cp q.txt "
                   "a-long-folder/=1+1\n"
                   "sweep i.yaml --vary 'work.queries=a-long-folder/<script>,a-long-folder/=1+1'"
                   " --plot c.svg >/dev/null && cat c.svg");
    ASSERT_CONTAINS(run->out, ">…&lt;script>");
    ASSERT_CONTAINS(run->out, ">…=1+1<");
    ASSERT_CONTAINS(run->out, "a-long-folder/");
    CU_ASSERT(!strstr(run->out, "<script"));
}

TEST(a_sweep_compares_profiles)
{
    /* One user never waits, so the latency is the service time. */
    g_autoptr(TestRun) run = test_sweep(
        "for ms in 2 5; do printf '{\"format\": \"wpse-profile\", \"version\": 1, "
        "\"keys\": {\"work.service\": \"%s ms\"}}' $ms > $ms.json; done; "
        "printf 'load.users: 1\\nrun.queries: 300\\n' > u.yaml; \"$WPSE\" nets own > /dev/null; "
        "sweep u.yaml --vary profile=2.json,5.json --json && "
        "sweep u.yaml --vary profile=2.json,5.json --net own/cluster.tcpn -o own.csv > /dev/null");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_NEAR(test_result_number(run, "points[0].latency.mean.value"), 0.002, 1e-9);
    ASSERT_NEAR(test_result_number(run, "points[1].latency.mean.value"), 0.005, 1e-9);
}
