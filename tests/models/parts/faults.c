#include "tests/engine/corpus.h"
#include "tests/models/clusters.h"

#define EXPONENTIAL "work: {service: exponential(1)}\nrun: {queries: 30000}\n"
/* A query then takes only the time that it is kept waiting. */
#define INSTANT "work: {service: 1e-6}\nload: {rate: 1}\nrun: {queries: 20000}\n"

LONG_TEST(with_a_machine_down_the_other_replicas_are_an_mmc_queue_in_every_protocol_and_mode)
{
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_autoptr(ModelResult) result = test_cluster(
            EXPONENTIAL "load.rate: 1.5\ncluster: {n: 4, k: 1}\nfaults.down: 1", *variant);
        CU_ASSERT(test_agrees(result->latency.mean, test_mmc_response(3, 1.5), 0.12));
    }
}

TEST(a_replica_that_is_down_admits_nothing_wherever_its_brokers_stand_in_line)
{
    /* Any query that it took would fail and come again, and so be charged for twice. */
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_autoptr(ModelResult) result = test_cluster("work.service: 1\nload.users: 4\nrun.queries: "
                                                     "50\ncluster: {n: 3, k: 1}\nfaults.down: [3]",
                                                     *variant);
        ASSERT_NEAR(result->cost.service, 1, 0);
        ASSERT_NEAR(result->utilisation[MODEL_BROKERS], 2.0 / 3, 1e-9);
    }
}

TEST(routing_by_partition_keeps_the_rest_of_a_replica_that_has_lost_a_machine)
{
#define THREE_DOWN                                                                                 \
    "work.service: 1\nload.rate: 9\nrun.queries: 3000\ncluster: {n: 4, p: 3}\nfaults.down: [1, "   \
    "5, 9]"
    g_autoptr(ModelResult) whole = test_cluster(THREE_DOWN, NULL);
    g_autoptr(ModelResult) by_partition = test_cluster(THREE_DOWN, "policy.per=partition");
    ASSERT_NEAR(whole->capacity.value, 1, 0.01);
    ASSERT_NEAR(by_partition->capacity.value, 3, 0.03);
}

TEST(a_partition_with_no_copy_is_given_up_at_once)
{
    g_autoptr(ModelResult) result =
        test_cluster("work.service: 1\nload.users: 1\nrun.queries: 100\ncluster.p: 2\nfaults.down: "
                     "1\npolicy.partial_after: 50",
                     NULL);
    CU_ASSERT_EQUAL(result->endings[MODEL_PARTIAL], 100);
    ASSERT_NEAR(result->latency.mean.value, 1, 1e-9);
}

TEST(a_query_waits_out_the_rest_of_a_repair_or_a_pause)
{
    /* It comes during one a fifth of the time, and then half of it is left. */
    static const char *const cases[] = {
        "faults.failure=exponential(8);faults.repair=2",
        "faults.failure=exponential(8);faults.repair=2;policy.routing=random",
        "faults.failure=exponential(8);faults.repair=2;policy.per=partition",
        "faults.failure=exponential(8);faults.repair=2;cluster.mode=sync;cluster.protocol=ranker",
        "faults.pause.every=exponential(8);faults.pause.takes=2",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result = test_cluster(INSTANT, cases[i]);
        CU_ASSERT(test_agrees(result->latency.mean, 0.2, 0.3));
    }
}

TEST(work_that_is_under_way_is_stretched_by_a_pause_or_slowness_and_lost_in_a_restart)
{
    static const struct {
        const char *sets;
        double latency;
    } cases[] = {
        {"faults.pause.every=30;faults.pause.takes=1", 103},
        {"cluster.p=3;faults.slow.factor=2.5", 250},
        {"faults.restart.at=90;faults.restart.takes=50", 140 + 100},
        {"faults.restart.at=90;faults.restart.takes=50;cluster.n=2", 90 + 100},
        {"faults.restart.at=90;faults.restart.takes=50;cluster.n=2;policy.per=partition", 90 + 100},
        /* The machine is back before the work would have ended, and has still lost it. */
        {"faults.restart.at=10;faults.restart.takes=5", 15 + 100},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result =
            test_cluster("work.service: 100\nload.users: 1\nrun.queries: 1", cases[i].sets);
        ASSERT_NEAR(result->latency.mean.value, cases[i].latency, 1e-9);
    }
}

TEST(work_that_is_longer_than_a_machine_stays_up_is_refused_in_the_end)
{
    static const char *const scopes[] = {"policy.per=replica", "policy.per=partition"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(ModelResult) result = test_cluster(
            "work.service: 10\nload.users: 1\nrun.queries: 2\nfaults: {failure: 4, repair: 1}",
            scopes[i]);
        CU_ASSERT_EQUAL(result->endings[MODEL_REFUSED], 2);
        ASSERT_NEAR(model_result_figure(result, "failures")->estimate.value,
                    i ? 2 * 11 * 11 : 2 * 11, 0);
    }
}

TEST(failures_and_hedges_change_no_answer)
{
    g_autoptr(Corpus) corpus = corpus_new(200, 3);
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    for (int i = 0; i < 40; i++)
        engine_query_log_add(log, NULL, corpus_draw_query(corpus).text, NULL);
    const ModelCollection collection = {.index = corpus->index, .queries = log};
#define FAILING "faults.failure=exponential(400 us);faults.repair=20 us;"
    static const char *const troubles[] = {
        NULL, FAILING "cluster.machines=4", FAILING "cluster.protocol=ranker;cluster.mode=sync",
        FAILING "policy.per=partition;policy.hedge_after=30 us;machine.network.bandwidth=1 Gbit/s"};
    g_autofree char *wanted = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(troubles); i++) {
        g_autoptr(ModelResult) result = test_cluster_with(
            &collection, (ModelRunOptions){.answers = true},
            INDEX "cluster: {n: 2, p: 3}\nload.users: 8\nrun.queries: 40", troubles[i]);
        wanted = wanted ? wanted : g_strdup(result->answers->str);
        CU_ASSERT_STRING_EQUAL(result->answers->str, wanted);
        CU_ASSERT(i == 0 || model_result_figure(result, "failures")->estimate.value > 0);
    }
}
