/* Machines, their cores and their links, against queueing theory and counts by hand.
 * A random figure is allowed three or more of the standard deviations that it has over seeds. */
#include "tests/models/clusters.h"

#define EXPONENTIAL "work: {service: exponential(1)}\nrun: {queries: 60000}\n"
/* Each cost has digits of its own, and the user finds the cluster at rest. */
#define CONSTANT "work: {service: 1000000}\nload: {users: 1, think: 1e9}\nrun: {queries: 4}\n"

TEST(searchers_that_share_a_machine_are_an_mmc_queue_of_its_cores_or_their_threads)
{
    static const struct {
        const char *sets;
        int servers;
        double speed;
    } cases[] = {
        {"machine.cores=4", 4, 1},
        {"machine.cores=4;cluster.n=3", 4, 1},
        {"machine.cores=8;cluster.threads=4", 4, 1},
        {"machine.cores=2;machine.speed=2", 2, 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result =
            test_cluster(EXPONENTIAL "load.rate: 2.4\ncluster.machines: 1", cases[i].sets);
        double speed = cases[i].speed;
        CU_ASSERT(test_agrees(result->latency.mean,
                              test_mmc_response(cases[i].servers, 2.4 / speed) / speed, 0.12));
        ASSERT_NEAR(result->utilisation[result->bottleneck], 0.6, 0.015);
        CU_ASSERT_EQUAL(result->bottleneck,
                        strstr(cases[i].sets, "threads") ? MODEL_SEARCHERS : MODEL_CORES);
    }
}

TEST(a_fixed_cost_for_each_request_makes_more_shards_cost_capacity)
{
    for (int p = 1; p <= 16; p *= 4) {
        g_autofree char *sets = g_strdup_printf("cluster.p=%d;work.service=%.17g ms", p, 5.0 / p);
        g_autoptr(ModelResult) result =
            test_cluster("cluster.machines: 1\nmachine.cores: 24\ncosts.request: 5 ms\nload.rate: "
                         "6000/s\nrun.queries: 3000",
                         sets);
        double capacity = 24 / (5e-3 * p + 5e-3);
        CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
        ASSERT_NEAR(result->capacity.value, capacity, 0.01 * capacity);
        ASSERT_NEAR(result->cost.fixed, 5e-3 * p, 1e-9);
    }
}

TEST(one_slow_request_in_a_hundred_slows_most_queries_of_a_hundred_partitions)
{
    g_autoptr(GString) sets = g_string_new("work.service=empirical(1");
    for (int i = 1; i < 100; i++)
        g_string_append(sets, ", 0");
    g_string_append_c(sets, ')');
    g_autoptr(ModelResult) result =
        test_cluster("cluster.p: 100\nload.users: 1\nload.think: 1\nrun.queries: 4000", sets->str);
    CU_ASSERT(test_agrees(result->latency.mean, 1 - pow(0.99, 100), 0.08));
}

TEST(a_lone_query_takes_the_time_that_is_counted_by_hand)
{
#define LINKS                                                                                      \
    "machine.network.latency=100;machine.network.bandwidth=1;machine.network.envelope=1 B;"
#define STEPS "cluster.p=3;cluster.mode=sync;costs.barrier=0;"
#define FIXED "costs.query=10000;costs.request=100;costs.merge=1;"
    static const struct {
        const char *sets;
        double latency;
    } cases[] = {
        {"cluster.p=4;cluster.machines=2", 2000000},
        {"cluster.p=5;cluster.machines=1;machine.cores=2", 3000000},
        {"cluster.p=3;cluster.placement=[2, 2, 2];machine.speed=2", 1500000},
        {"cluster.p=5;cluster.machines=1;machine.cores=2;cluster.mode=sync", 3000000},
        {"cluster.p=5;cluster.machines=1;machine.cores=2;cluster.protocol=ranker", 3000000},
        {FIXED "cluster.p=3", 1010103},
        {FIXED "cluster.p=3;cluster.mode=sync", 1010103},
        {FIXED "cluster.p=3;cluster.protocol=ranker;work.rounds=2", 2010201},
        {FIXED "cluster.broker_placement=front;machine.speed=0.5", 2020202},
        /* The broker's core is not free for the searcher until its last message has gone. */
        {"cluster.p=3;cluster.machines=1;cluster.broker_placement=shared;costs.l=1", 3000006},
        /* Two supersteps end before the answer is read. Four nodes attend each, at once or in turn,
         * and three bundles are sent in each. */
        {STEPS "costs.superstep=1", 1000002},
        {STEPS "costs.superstep=1;cluster.machines=1", 3000006},
        {STEPS "costs.superstep=1;cluster.machines=1;cluster.broker_placement=shared", 3000008},
        {STEPS "costs.l=1;cluster.machines=1;cluster.broker_placement=shared", 3000006},
        /* Out and back, each with the latency and the searcher's link. */
        {LINKS "cluster.p=3", 1000202},
        {LINKS "cluster.p=3;cluster.mode=sync", 1000202},
        /* Three requests in turn over the brokers' link; the replies do not meet. */
        {LINKS "cluster.p=3;cluster.broker_placement=front", 1000206},
        {LINKS "cluster.broker_placement=shared", 1000000},
        /* The ranker's own request and pieces stay on its machine. */
        {LINKS "cluster.p=2;cluster.protocol=ranker", 1000406},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result = test_cluster(CONSTANT, cases[i].sets);
        ASSERT_NEAR(result->latency.mean.value, cases[i].latency, 1e-3);
    }
}

TEST(a_link_is_a_queue_and_can_be_the_bottleneck)
{
    /* Each way is an M/D/1 queue at 60%, but the replies come no faster than they can leave. */
    g_autoptr(ModelResult) result =
        test_cluster("work.service: 0\nload.rate: 600/s\nrun.queries: 60000\nmachine.network: "
                     "{bandwidth: 8 Mbit/s, envelope: 1 kB}",
                     NULL);
    CU_ASSERT(test_agrees(result->latency.mean, 1e-3 * (2 + 0.6 / (2 * 0.4)), 0.05));
    CU_ASSERT_EQUAL(result->bottleneck, MODEL_NETWORK);
    ASSERT_NEAR(result->utilisation[MODEL_NETWORK], 0.6, 0.01);
}

TEST(each_rule_places_the_searchers_as_it_says)
{
    static const char *const cases[][2] = {
        {"cluster.machines=2", "000-111-"}, /* each replica's searchers, then its brokers */
        {"cluster.machines=3;cluster.placement=by-partition;cluster.broker_placement=front",
         "01230123"},
        {"cluster.machines=4;cluster.placement=dealt;cluster.broker_placement=shared", "02001311"},
        {"cluster.placement=[1, 1, 3, 2, 2, 3];cluster.broker_placement=[4, 1]", "00231120"},
        {"machine.cores=2", "012-345-"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelScenario) scenario =
            test_scenario(SERVICE RATE "cluster: {n: 2, p: 3}", cases[i][0]);
        char found[9] = "";
        for (uint32_t node = 0; node < 8; node++) {
            uint32_t machine = model_machine_of(scenario, node / 4, node % 4);
            found[node] = (char)(machine == model_machine_count(scenario) ? '-' : '0' + machine);
        }
        ASSERT_CONTAINS(found, cases[i][1]);
    }
}
