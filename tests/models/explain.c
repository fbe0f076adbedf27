/* Where the time goes, against queueing theory and counts by hand. */
#include "tests/engine/corpus.h"
#include "tests/models/clusters.h"

#include <math.h>

/* Queries that never meet, with the times in whole units so that the counts can be read. */
#define ALONE "work: {service: 100}\nload: {users: 1, think: 1000}\nrun: {queries: 40}\n"

static ModelResult *run(const char *text, const char *sets, ModelExplaining explains)
{
    return test_cluster_with(NULL, (ModelRunOptions){.explains = explains}, text, sets);
}

static ModelExplanation explain(const char *text, const char *sets)
{
    g_autoptr(ModelResult) result = run(text, sets, MODEL_EXPLAIN_ALL);
    const ModelExplanation *found = &result->explanation;
    double mean = result->latency.mean.value;
    CU_ASSERT(found->is_whole && found->has_slowest);
    ASSERT_NEAR(model_times_total(&found->mean), mean, 1e-9 * mean);
    CU_ASSERT(model_times_total(&found->slowest) >= 0.9999 * result->latency.p99.value);
    CU_ASSERT(found->mean.in[MODEL_IN_OTHER] == 0);
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++)
        CU_ASSERT(found->mean.in[phase] > -1e-9 * mean);
    return *found;
}

static void check_by_hand(const char *sets, ModelTimes wanted)
{
    ModelExplanation found = explain(ALONE, sets);
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++) {
        ASSERT_NEAR(found.mean.in[phase], wanted.in[phase], 1e-6);
        ASSERT_NEAR(found.slowest.in[phase], wanted.in[phase], 1e-6);
    }
}

TEST(mm1_splits_into_its_wait_and_its_service_in_the_tail_too)
{
    /* With mu = 1 and lambda = 1/2 a response is exponential with mean 2, so the slowest 1% take
     * 2 (1 + ln 100). Given a response t, the service is min(t, an exponential of rate lambda),
     * whose mean over that tail is (1 - 0.01 (mu - lambda) / mu) / lambda. The tolerances are about
     * three standard errors. */
    ModelExplanation found = explain(
        "work: {service: exponential(1)}\nload: {rate: 0.5}\nrun: {queries: 100000}\n", NULL);
    ASSERT_NEAR(found.mean.in[MODEL_IN_SEARCHER_QUEUE], 1, 0.06);
    ASSERT_NEAR(found.mean.in[MODEL_IN_PROCESSOR], 1, 0.01);
    ASSERT_NEAR(found.slowest.in[MODEL_IN_PROCESSOR], 1.99, 0.2);
    ASSERT_NEAR(found.slowest.in[MODEL_IN_SEARCHER_QUEUE], 2 * (1 + log(100)) - 1.99, 1);
}

LONG_TEST(mmc_waits_by_erlangs_formula_for_a_broker_or_for_a_core)
{
    /* M/M/2 at lambda = mu = 1 waits 1/3, and a response exceeds t with chance (1 + t/3) e^-t,
     * which is 1% at t = 5.666. The slowest 1% then take t + (4 + t) / (3 + t). Of those, the ones
     * that waited did so for half of their time: e^-t (t^2 + 2t + 2) / 6 in all. */
    const char *text = "work: {service: exponential(1)}\nload: {rate: 1}\nrun: {queries: 60000}\n";
    const char *sets[] = {"cluster.n=2;cluster.k=1", "cluster.machines=1;machine.cores=2"};
    const ModelPhase queues[] = {MODEL_IN_BROKER_QUEUE, MODEL_IN_CORE_QUEUE};
    double t = 5.666, wait = 100 * exp(-t) * (t * t + 2 * t + 2) / 6;
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        ModelExplanation found = explain(text, sets[i]);
        ASSERT_NEAR(found.mean.in[queues[i]], 1.0 / 3, 0.03);
        ASSERT_NEAR(found.mean.in[MODEL_IN_PROCESSOR], 1, 0.015);
        ASSERT_NEAR(found.slowest.in[queues[i]], wait, 0.5);
        ASSERT_NEAR(found.slowest.in[MODEL_IN_PROCESSOR], t + (4 + t) / (3 + t) - wait, 0.4);
    }
}

LONG_TEST(the_slowest_of_p_exponentials_takes_the_harmonic_number)
{
    /* H(8) = 2.718. In sync it is the barrier that waits. The standard error is 0.02. */
    for (size_t i = 0; test_variants[i]; i++) {
        ModelExplanation found = explain("cluster: {p: 8}\nwork: {service: exponential(1)}\n"
                                         "load: {users: 1}\nrun: {queries: 3000}\n",
                                         test_variants[i]);
        ASSERT_NEAR(found.mean.in[i < 2 ? MODEL_IN_SLOWEST : MODEL_IN_BARRIER], 1.718, 0.07);
        ASSERT_NEAR(found.mean.in[MODEL_IN_PROCESSOR], 1, 0.025);
    }
}

TEST(messages_are_as_counted_by_hand)
{
    /* The four requests leave after 1 to 4 messages, each reply takes one, and the mean reply
     * waits 1.5 for the last. */
    check_by_hand(
        "cluster.p=4;costs.l=1",
        (ModelTimes){
            {[MODEL_IN_PROCESSOR] = 100, [MODEL_IN_NETWORK] = 3.5, [MODEL_IN_SLOWEST] = 1.5}});
    /* Two such rounds, and a message each way between broker and ranker. */
    check_by_hand("cluster.protocol=ranker;work.rounds=2;costs.l=1",
                  (ModelTimes){{[MODEL_IN_PROCESSOR] = 200, [MODEL_IN_NETWORK] = 6}});
}

TEST(barriers_are_as_counted_by_hand)
{
    /* A lane has a bundle each way. It waits for three other bundles and two barriers of 2 x 5. */
    check_by_hand(
        "cluster.mode=sync;cluster.p=4;costs.l=1;costs.barrier=5",
        (ModelTimes){
            {[MODEL_IN_PROCESSOR] = 100, [MODEL_IN_NETWORK] = 2, [MODEL_IN_BARRIER] = 23}});
    check_by_hand("cluster.mode=sync;cluster.protocol=ranker;cluster.p=4;costs.barrier=5",
                  (ModelTimes){{[MODEL_IN_PROCESSOR] = 100, [MODEL_IN_BARRIER] = 40}});
}

TEST(the_wire_the_brokers_and_a_shared_core_are_as_counted_by_hand)
{
    /* On one core the second request waits for the first, which then waits for it. */
    check_by_hand("cluster.p=2;cluster.machines=1;machine.network.latency=7;costs.query=3;"
                  "costs.merge=2",
                  (ModelTimes){{[MODEL_IN_CORE_QUEUE] = 50,
                                [MODEL_IN_PROCESSOR] = 107,
                                [MODEL_IN_NETWORK] = 14,
                                [MODEL_IN_SLOWEST] = 50}});
}

TEST(a_partition_that_is_given_up_is_a_straggler_throughout)
{
    check_by_hand("cluster.p=2;cluster.machines=2;faults.slow.factor=3;policy.partial_after=160",
                  (ModelTimes){{[MODEL_IN_PROCESSOR] = 50, [MODEL_IN_SLOWEST] = 110}});
}

TEST(an_attempt_that_timed_out_is_a_retry)
{
    /* Every first attempt goes to the slow replica, and its retry to the other. */
    check_by_hand("cluster.n=2;cluster.machines=2;faults.slow.factor=3;policy.routing=rotation;"
                  "faults.slow.machines=[1];"
                  "policy.timeout=150;policy.retries=1",
                  (ModelTimes){{[MODEL_IN_PROCESSOR] = 100, [MODEL_IN_RETRIES] = 150}});
}

TEST(the_wait_for_a_hedge_that_wins_is_no_retry)
{
    /* The replica that is slow takes 300, and the other 100 after a wait of 120. */
    ModelExplanation found = explain(
        ALONE, "cluster.n=2;cluster.machines=2;faults.slow.factor=3;policy.hedge_after=120");
    ASSERT_NEAR(found.slowest.in[MODEL_IN_HEDGE], 120, 1e-6);
    ASSERT_NEAR(found.slowest.in[MODEL_IN_PROCESSOR], 100, 1e-6);
    ASSERT_NEAR(found.mean.in[MODEL_IN_RETRIES], 0, 0);
}

TEST(a_failure_cuts_a_pause_short)
{
    /* It works until 60 and stands still until it fails at 70. Then it starts again. */
    g_autoptr(ModelResult) result =
        run("work.service: 100\nload.users: 1\nrun.queries: 1\npolicy.per: partition\n"
            "faults: {pause: {every: 60, takes: 50}, restart.at: 70}",
            NULL, MODEL_EXPLAIN_ALL);
    ASSERT_NEAR(result->explanation.mean.in[MODEL_IN_PROCESSOR], 60 + 100, 1e-9);
    ASSERT_NEAR(result->explanation.mean.in[MODEL_IN_PAUSE], 10, 1e-9);
}

TEST(the_interval_of_a_part_mostly_holds_its_exact_value)
{
    int held = 0;
    for (int seed = 1; seed <= 10; seed++) {
        g_autofree char *sets = g_strdup_printf("run.seed=%d", seed);
        ModelExplanation found =
            explain("work.service: exponential(1)\nload.rate: 0.5\nrun.queries: 8000", sets);
        SimEstimate wait = found.estimates[MODEL_IN_SEARCHER_QUEUE];
        ASSERT_NEAR(wait.value, found.mean.in[MODEL_IN_SEARCHER_QUEUE], 1e-9);
        held += wait.low <= 1 && 1 <= wait.high && wait.high - wait.low < 0.6;
    }
    CU_ASSERT(held >= 8);
}

TEST(a_read_is_disk_time_unless_a_cache_spares_it)
{
    /* One page is read in 5 ms and moved in 1 ms. A cached result takes only the broker's 2 ms. */
    g_autoptr(ModelCollection) collection = g_new0(ModelCollection, 1);
    collection->index = index_of(NULL, (const char *[]){"ant bee", "ant bee", NULL});
    collection->queries = engine_query_log_new();
    engine_query_log_add(collection->queries, NULL, "ant", NULL);
    const char *text = INDEX "costs: {F: 0, R: 0, l: 0, query: 2 ms}\n"
                             "machine: {ram: 1 B, reserved: 0 B, disk: {latency: 5 ms, "
                             "bandwidth: 4096 kB/s}}\n"
                             "load: {users: 1, think: 1 s}\nrun: {queries: 200}\n";
    ModelRunOptions options = {.explains = MODEL_EXPLAIN_ALL};
    for (int cached = 0; cached <= 1; cached++) {
        g_autoptr(ModelResult) result =
            test_cluster_with(collection, options, text, cached ? "cluster.result_cache=1" : NULL);
        const ModelTimes *mean = &result->explanation.mean;
        ASSERT_NEAR(mean->in[MODEL_IN_DISK], cached ? 0 : 0.006, 1e-9);
        ASSERT_NEAR(mean->in[MODEL_IN_PROCESSOR], 0.002, 1e-9);
        ASSERT_NEAR(model_times_total(mean), result->latency.mean.value, 1e-9);
    }
}

TEST(a_pause_is_not_work)
{
    /* A pause of 20 begins after each 400 of running on average, so a request of 100 meets a
     * quarter of one. The standard error is 0.2. */
    ModelExplanation found = explain(ALONE, "cluster.machines=1;faults.pause.takes=20;"
                                            "faults.pause.every=exponential(400);run.queries=3000");
    ASSERT_NEAR(found.mean.in[MODEL_IN_PROCESSOR], 100, 1e-6);
    ASSERT_NEAR(found.mean.in[MODEL_IN_PAUSE], 5, 0.7);
}

TEST(with_every_module_the_parts_add_up_and_none_is_lost)
{
    const char *text = "cluster: {n: 2, k: 3, p: 3, machines: 3, broker_placement: shared, "
                       "queue: 2, threads: 2}\n"
                       "machine: {cores: 2, network: {latency: 1 ms, bandwidth: 1 MB/s}}\n"
                       "work: {service: exponential(5 ms)}\n"
                       "costs: {l: 100 us, query: 1 ms, request: 1 ms, merge: 100 us}\n"
                       "policy: {timeout: 80 ms, retries: 2, backoff: 10 ms}\n"
                       "faults: {failure: 3 s, repair: 50 ms, pause: {every: 1 s, takes: 9 ms}}\n"
                       "load: {rate: 40/s}\nrun: {queries: 600}\n";
    for (const char *const *variant = test_variants; *variant; variant++) {
        ModelExplanation found = explain(text, *variant);
        CU_ASSERT(found.mean.in[MODEL_IN_RETRIES] > 0 && found.mean.in[MODEL_IN_PAUSE] > 0);
    }
    explain(text, "policy.routing=better-of-two");
    explain(text, "policy.per=partition;policy.hedge_after=p90;policy.partial_after=30ms");
}

TEST(a_varying_load_is_explained_over_the_queries_that_its_latency_is_of)
{
    const char *text = "work: {service: exponential(10 ms)}\nrun: {queries: 6000}\n";
    explain(text, "load.rate=30/s;load.daily.curve=[1, 3, 2]");
    explain(text, "load.rate=30/s;load.bursts.factor=2;load.bursts.lasts=1s;load.bursts.every=4s");
}

TEST(a_sample_is_near_the_whole_and_changes_no_result)
{
    const char *text = "cluster: {p: 4}\nwork: {service: exponential(1)}\nload: {rate: 0.3}\n"
                       "run: {queries: 50000}\n";
    g_autoptr(ModelResult) plain = run(text, NULL, MODEL_EXPLAIN_NOTHING);
    g_autoptr(ModelResult) sampled = run(text, NULL, MODEL_EXPLAIN_SAMPLE);
    const ModelExplanation *found = &sampled->explanation;
    CU_ASSERT(plain->explanation.queries == 0 && plain->firings == sampled->firings);
    CU_ASSERT(plain->latency.p99.high == sampled->latency.p99.high);
    CU_ASSERT(!found->is_whole && found->is_typical && found->has_slowest);
    CU_ASSERT(found->queries > 20000 && found->queries < 32000);
    /* Each searcher is an M/M/1 queue. */
    ASSERT_NEAR(found->mean.in[MODEL_IN_SEARCHER_QUEUE], 0.3 / 0.7, 0.03);
}
