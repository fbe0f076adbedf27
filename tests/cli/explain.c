/* Where the time goes, as `wpse simulate` shows it. */
#include "tests/cli/results.h"

static void write_scenario(void)
{
    test_write("alone.yaml", "cluster: {p: 4}\nwork: {service: 5 ms}\ncosts: {l: 1 ms}\n"
                             "load: {users: 1, think: 1 s}\nrun: {queries: 200}\n");
}

TEST(the_report_gives_shares_and_explain_gives_times)
{
    write_scenario();
    g_autoptr(TestRun) plain = test_simulate("alone.yaml");
    ASSERT_CONTAINS(plain->out, "Mean query  50% processor, 35% network, 15% straggler\n"
                                "Slowest 1%  50% processor, 35% network, 15% straggler\n");
    g_autoptr(TestRun) full = test_simulate("alone.yaml --explain");
    ASSERT_CONTAINS(full->out, "  network          3.50 ms   35%  (3.50 ms to 3.50 ms)");
    ASSERT_CONTAINS(full->out, "Remedy      try more partitions");
    g_autoptr(TestRun) json = test_simulate("alone.yaml --json");
    ASSERT_NEAR(test_result_number(json, "time.slowest.straggler"), 0.0015, 1e-9);
    ASSERT_NEAR(test_result_number(json, "time.mean.total"), 0.010, 1e-9);
    ASSERT_NEAR(test_result_number(json, "time.mean.queue_for.core"), 0, 0);
}

TEST(an_overloaded_cluster_has_a_remedy_and_no_times)
{
    write_scenario();
    g_autoptr(TestRun) run =
        test_simulate("alone.yaml -k 1 --set load.rate=150/s --set run.queries=3000 --json");
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "time"), "null");
    ASSERT_CONTAINS(test_result_text(run, "remedy"), "add brokers");
}

TEST(a_stage_that_a_user_adds_to_the_net_is_other_time)
{
    write_scenario();
    g_autoptr(TestRun) run = test_shell(
        "\"$WPSE\" nets staged >/dev/null && sed -i -e 's/give gathered(query)/give late(query) "
        "after 0.002/' -e 's/^    transition broadcast/place late : int\\ntransition finish { take "
        "late(q) give gathered(q) }\\n&/' staged/merge.tcpn && "
        "\"$WPSE\" simulate alone.yaml --net staged/cluster.tcpn --json");
    ASSERT_NEAR(test_result_number(run, "time.mean.other"), 0.002, 1e-9);
    ASSERT_NEAR(test_result_number(run, "time.mean.processor"), 0.005, 1e-9);
}
