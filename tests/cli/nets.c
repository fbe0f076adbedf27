/* wpse nets, and simulating with what it wrote: the net is the model. */
#include "tests/cli/results.h"

#include <string.h>

/* Writes the nets to `own`, and applies the sed script to one of them. */
static void edit_net(const char *name, const char *edit)
{
    test_write("lone.yaml", "cluster: {p: 4}\nwork: {service: 100}\ncosts: {l: 1}\n"
                            "load: {users: 1}\nrun: {queries: 10}\n");
    g_autofree char *script = g_strdup_printf(
        "rm -rf own && \"$WPSE\" nets own && sed '%s' own/%s >edited && mv edited own/%s", edit,
        name, name);
    g_autoptr(TestRun) run = test_shell(script);
    CU_ASSERT_EQUAL(run->status, 0);
}

static void check_refused(const char *arguments, int status, const char *message)
{
    test_check_refused(test_simulate("lone.yaml --net own/cluster.tcpn %s", arguments), status,
                       message);
}

static double latency(const char *arguments)
{
    g_autoptr(TestRun) run = test_simulate("lone.yaml --json %s", arguments);
    return test_result_number(run, "latency.mean.value");
}

TEST(an_edit_to_the_net_changes_the_result_as_predicted)
{
    edit_net("merge.tcpn", "");
    ASSERT_NEAR(latency(""), 4 + 100 + 1, 0);
    ASSERT_NEAR(latency("--net own/cluster.tcpn"), 4 + 100 + 1, 0);
    /* A multicast reaches all four searchers in the time of one message. */
    edit_net("merge.tcpn", "s/paid(s + 1)/paid(1)/");
    ASSERT_NEAR(latency("--net own/cluster.tcpn"), 1 + 100 + 1, 0);
}

TEST(a_parameter_added_to_the_net_is_set_from_the_command_line)
{
    edit_net("merge.tcpn", "s/^colour Body/param merging : time = 7\\n&/; "
                           "s/give gathered(query)/& after merging/");
    ASSERT_NEAR(latency("--net own/cluster.tcpn"), 105 + 7, 0);
    ASSERT_NEAR(latency("--net own/cluster.tcpn --set merging=30"), 105 + 30, 0);
    check_refused("--set mergin=30", 2, "did you mean \"merging\"?");
    check_refused("--set p=2", 2, "the scenario sets \"p\"");
}

TEST(a_reply_that_the_net_drops_is_missing_from_the_answer)
{
    edit_net("merge.tcpn", "s/do collect(query, s, 0) if indexed/& and s > 0/");
    test_write("two.trec", "<DOC><DOCNO>first</DOCNO>cat</DOC><DOC><DOCNO>second</DOCNO>cat</DOC>");
    test_write("two.txt", "cat\n");
    test_run_free(test_wpse("index", "-o", "two.idx", "two.trec", NULL));
    test_run_free(test_simulate("lone.yaml --net own/cluster.tcpn --answers two.run "
                                "--set work.index=two.idx --set work.queries=two.txt"));
    ASSERT_CONTAINS(test_read("two.run"), "Q0 second 1 ");
    CU_ASSERT_PTR_NULL(strstr(test_read("two.run"), "first"));
}

TEST(a_broken_net_is_refused_with_its_place_and_cause)
{
    edit_net("merge.tcpn", "s/give gathered/give gatherd/");
    check_refused("", 1, "own/merge.tcpn:");
    check_refused("", 1, "did you mean \"gathered\"?");
    edit_net("merge.tcpn", "s/give pending(query, p)/give pending(query, p + 1)/");
    check_refused("", 1, "at time 105 the net is dead, with queries unanswered");
    edit_net("cluster.tcpn", "s/latency/delay/");
    check_refused("", 1, "own/cluster.tcpn: a cluster's net must observe \"latency\"");
    edit_net("cluster.tcpn", "/observe latency/d");
    check_refused("", 1, "own/cluster.tcpn: a cluster's net must observe \"latency\"");
    edit_net("work.tcpn", "s/if indexed then postings_fetched/if true then postings_fetched/");
    check_refused("", 1, "the scenario has no index");
}

TEST(writing_the_nets_again_loses_no_edit)
{
    edit_net("ranker.tcpn", "");
    g_autoptr(TestRun) same = test_wpse("nets", "own", NULL);
    CU_ASSERT_EQUAL(same->status, 0);
    test_write("own/ranker.tcpn", "# mine\n");
    g_autoptr(TestRun) edited = test_wpse("nets", "own", NULL);
    CU_ASSERT_EQUAL(edited->status, 1);
    ASSERT_CONTAINS(edited->err, "own/ranker.tcpn differs");
    CU_ASSERT_STRING_EQUAL(test_read("own/ranker.tcpn"), "# mine\n");
}

TEST(queries_that_the_net_drops_are_warned_of)
{
    edit_net("cluster.tcpn", "s/give asked(Query(id, now)), next(id + 1)/"
                             "give next(id + 1)  give asked(Query(id, now)) if id mod 5 > 0/");
    g_autoptr(TestRun) run =
        test_simulate("lone.yaml --net own/cluster.tcpn --set load.rate=0.001");
    ASSERT_CONTAINS(run->err, "without answering 2 of the queries");
}
