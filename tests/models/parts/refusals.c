#include "tests/models/scenarios.h"

TEST(hardware_policies_and_faults_that_cannot_be_are_refused_by_their_key)
{
    static const char *const cases[][2] = {
        {"faults.down: 7", "faults.down: 7 is more than the 6 machines"},
        {"faults.down: [7]", "faults.down: names machine 7, and there are 6"},
        {"faults.down: [0]", "faults.down: \"0\" is no machine"},
        {"faults.down: [[1]]", "faults.down takes one value or a plain list"},
        {"faults.down: [1, 4]", "faults.down: leaves no copy of partition 1"},
        {"faults.down: [1, 5]", "faults.down: leaves no replica whole"},
        {"faults.down: [7]\ncluster.broker_placement: front", "faults.down: leaves no broker"},
        {"faults: {down: 1, restart.at: 1 s}", "faults.restart.machine: machine 1 is among"},
        {"faults.restart.at: 1 s\nload.daily.curve: [1, 2]",
         "faults.restart.at: needs run.day: full"},
        {"faults.restart.at: 1 s\nload.daily.curve: [1, 2]\nrun.day: full",
         "is a warm-up that no figure counts"},
        {"faults.failure: 1 h", "faults.failure needs faults.repair"},
        {"faults.pause: {every: 0, takes: 1 s}", "faults.pause.every: give a time above 0"},
        {"cluster.placement: [1, 2]",
         "cluster.placement: lists 2 machines; give one for each of the 6"},
        {"cluster.placement: [1, 1, 1, 2, 2, 3]\ncluster.machines: 2",
         "cluster.placement: names machine 3"},
        {"cluster.placement: anywhere", "or list the machines"},
        {"cluster.broker_placement: [1]", "one for each of the 2 replicas"},
        {"machine.network.bandwidth: 100", "\"100\" for machine.network.bandwidth"},
        {"machine.network.bandwidth: 1 GB", "is a size; give a bandwidth"},
        {"machine.network.envelope: 200", "machine.network.envelope: \"200\" is a bare number"},
        {"cluster.mode: sync\ncluster.threads: unlimited",
         "cluster.threads: needs a bound in sync"},
        {"cluster.mode: sync\ncluster.searcher_queue: 9",
         "cluster.searcher_queue: needs cluster.mode"},
        {"machine.cores: 8\ncluster.searcher_queue: 9", "searcher_queue: needs cluster.threads"},
        {"policy.cancel: waiting", "policy.cancel: needs policy.hedge_after or"},
        {"cluster.mode: sync\npolicy.hedge_after: p95", "policy.hedge_after: needs cluster.mode"},
        {"cluster.protocol: ranker\npolicy.per: partition", "policy.per: needs cluster.protocol"},
        {"policy: {per: partition, routing: shared}", "policy.routing: only whole queries"},
        {"policy.hedge_after: p100", "a percentile from p1 to p99.9"},
        {"policy.timeout: 0", "policy.timeout: give a time above 0"},
        {"policy.retries: 2", "policy.retries: needs policy.timeout or cluster.queue"},
        {"policy: {timeout: 1 s, retries: 31}", "from 0 to 30"},
        {"cluster.queue: 5", "cluster.queue: needs cluster.k"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strconcat(SERVICE RATE "cluster: {n: 2, p: 3}\n", cases[i][0], NULL);
        ASSERT_CONTAINS(test_scenario_refusal(text, NULL), cases[i][1]);
    }
}

TEST(users_who_could_be_refused_must_think)
{
    const char *text = SERVICE "cluster: {n: 2, k: 3, queue: 4}\nload.users: 10";
    g_autoptr(ModelScenario) all_fit = test_scenario(text, NULL);
    CU_ASSERT_EQUAL(all_fit->load.users, 10);
    static const char *const cases[] = {"load.users=11", "policy.timeout=1 s",
                                        "policy.routing=random", "cluster.searcher_queue=8"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_scenario_refusal(text, cases[i]), "queue: needs load.think");
}

TEST(a_bandwidth_is_read_in_bytes_or_in_bits)
{
    static const char *const spellings[] = {"125 MB/s", "1 Gbit/s", "1Gbps", "1000 Mb/s",
                                            "7.5 GB/min"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *set = g_strconcat("machine.network.bandwidth=", spellings[i], NULL);
        g_autoptr(ModelScenario) scenario = test_scenario(SERVICE RATE, set);
        ASSERT_NEAR(scenario->machine.network.bandwidth, 125e6, 0);
    }
}
