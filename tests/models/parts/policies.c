/* Routing, bounded queues, deadlines and hedges, against closed forms.
 * A tolerance with no reason beside it is two or more standard deviations over seeds. */
#include "models/parts/traffic/breakdown.h"
#include "tests/models/clusters.h"

#define EXPONENTIAL "work: {service: exponential(1)}\nrun: {queries: 40000}\n"
/* No request waits for another. */
#define AMPLE EXPONENTIAL "machine.cores: 100\nload.rate: 1\n"

static double share_that_finds_it_full(int servers, int room, double rate)
{
    double weight = 1, sum = 1;
    for (int present = 1; present <= servers + room; present++)
        sum += weight *= rate / MIN(present, servers);
    return weight / sum;
}

LONG_TEST(a_bounded_queue_refuses_as_erlang_b_and_mmck_say)
{
    static const struct {
        const char *sets;
        int servers, room;
    } cases[] = {
        {"cluster.n=3;cluster.k=1;cluster.queue=0", 3, 0},
        {"cluster.n=3;cluster.k=1;cluster.queue=2;cluster.mode=sync", 3, 2},
        {"machine.cores=2;cluster.k=2;cluster.queue=4", 2, 4}, /* which is offered too much */
        {"machine.cores=3;cluster.k=3;cluster.queue=1;policy.routing=rotation", 3, 1},
        {"cluster.n=3;cluster.k=1;cluster.queue=0;policy.routing=least-outstanding;"
         "cluster.mode=sync",
         3, 0},
        {"machine.cores=4;cluster.threads=3;cluster.searcher_queue=2", 3, 2},
        /* A request tries each copy that is up. */
        {"cluster.n=4;faults.down=[2];cluster.threads=1;cluster.searcher_queue=0;"
         "policy.per=partition;policy.routing=random;machine.network.latency=1e-6",
         3, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result = test_cluster(EXPONENTIAL "load.rate: 2.5", cases[i].sets);
        double refused = share_that_finds_it_full(cases[i].servers, cases[i].room, 2.5);
        CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
        CU_ASSERT(test_agrees(result->refused, refused, 0.2));
        CU_ASSERT(test_agrees(result->throughput, 2.5 * (1 - refused), 0.05));
    }
}

TEST(a_full_searcher_makes_an_answer_partial_if_that_is_allowed_and_else_refuses_it)
{
    /* The slow searcher takes 1 and has no room, so by Erlang's formula it declines half. */
    const char *text = "cluster: {p: 2, threads: 1, searcher_queue: 0}\nwork.service: 1e-6\n"
                       "faults.slow.factor: 1e6\nload.rate: 1\nrun.queries: 5000";
    g_autoptr(ModelResult) strict = test_cluster(text, NULL);
    g_autoptr(ModelResult) lenient = test_cluster(text, "policy.partial_after=9");
    g_autoptr(ModelResult) alone = test_cluster(text, "policy.partial_after=9;cluster.p=1");
    CU_ASSERT(test_agrees(strict->refused, 0.5, 0.1) && strict->endings[MODEL_PARTIAL] == 0);
    CU_ASSERT(test_agrees(lenient->partial, 0.5, 0.1) && lenient->endings[MODEL_REFUSED] == 0);
    CU_ASSERT(test_agrees(alone->refused, 0.5, 0.1) && alone->endings[MODEL_PARTIAL] == 0);
}

TEST(a_queue_keeps_its_bound_while_no_replica_is_up)
{
    /* The user's first query waits for the repair, and is given up. The others find it there. */
    static const char *const routings[] = {NULL, "policy.routing=rotation"};
    for (size_t i = 0; i < G_N_ELEMENTS(routings); i++) {
        g_autoptr(ModelResult) result =
            test_cluster("cluster: {k: 1, queue: 1}\nwork.service: 1\nload: {users: 1, think: 1}\n"
                         "policy.timeout: 5\nfaults.restart: {at: 0, takes: 1000}\nrun.queries: 20",
                         routings[i]);
        CU_ASSERT(result->endings[MODEL_TIMED_OUT] == 1 && result->endings[MODEL_REFUSED] == 19);
    }
}

/* Every n-th arrival makes an Erlang/M/1 queue, in which one finds the server busy with the chance
 * that solves x = (rate / (rate + 1 - x))^n. */
static double rotation_response(int n, double rate)
{
    double busy = 0.5;
    for (int i = 0; i < 200; i++)
        busy = pow(rate / (rate + 1 - busy), n);
    return 1 / (1 - busy);
}

/* For many servers, in Mitzenmacher, "The power of two choices in randomized load balancing". */
static double two_choices_response(double load)
{
    double sum = 0;
    for (int i = 1; i < 10; i++)
        sum += pow(load, pow(2, i) - 2);
    return sum;
}

TEST(each_routing_gives_its_queue_for_whole_replicas_and_by_partition)
{
    enum { N = 40 };
    const double load = 0.6;
    const struct {
        const char *routing;
        double response;
    } cases[] = {
        {"random", 1 / (1 - load)},
        {"rotation", rotation_response(N, N * load)},
        {"better-of-two", two_choices_response(load)},
        {"least-outstanding", 1}, /* one of so many is always idle */
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autofree char *sets = g_strdup_printf(
            "policy.routing=%s;policy.per=%s;cluster.n=%d;load.rate=%d", cases[i / 2].routing,
            i % 2 ? "partition" : "replica", N, (int)(N * load));
        g_autoptr(ModelResult) result = test_cluster(
            "work.service: exponential(1)\nrun: {queries: 20000, replications: 1}", sets);
        /* The four answers are 2.5, 1.5, 1.4 and 1, and the longer ones are the noisier. */
        ASSERT_NEAR(result->latency.mean.value, cases[i / 2].response,
                    0.04 * cases[i / 2].response * cases[i / 2].response);
    }
}

TEST(a_balancer_feeds_supersteps_too)
{
    /* With one broker, a replica in sync serves one query after another. */
    const char *text = EXPONENTIAL "cluster: {mode: sync, n: 3, k: 1}\nload.rate: 1.5";
    g_autoptr(ModelResult) random = test_cluster(text, "policy.routing=random");
    g_autoptr(ModelResult) rotation = test_cluster(text, "policy.routing=rotation");
    CU_ASSERT(test_agrees(random->latency.mean, 2, 0.15));
    CU_ASSERT(test_agrees(rotation->latency.mean, rotation_response(3, 1.5), 0.15));
}

TEST(a_reply_just_at_a_deadline_is_in_time)
{
    g_autoptr(ModelResult) result =
        test_cluster("cluster: {n: 2, p: 2}\nwork.service: 1\nload.users: 1\nrun.queries: 50\n"
                     "policy: {timeout: 1, partial_after: 1, hedge_after: 1}",
                     NULL);
    CU_ASSERT_EQUAL(result->endings[MODEL_ANSWERED], 50);
    ASSERT_NEAR(model_result_figure(result, "hedged")->estimate.value, 0, 0);
}

TEST(queries_time_out_as_often_as_an_mm1_queue_is_that_slow)
{
    g_autoptr(ModelResult) result =
        test_cluster(EXPONENTIAL "load.rate: 0.5\npolicy.timeout: 3", NULL);
    CU_ASSERT(test_agrees(result->timed_out, exp(-0.5 * 3), 0.2));
    CU_ASSERT(result->latency.p99.value <= 3);
}

TEST(each_retry_is_a_fresh_draw_after_a_wait_that_doubles)
{
    const double late = exp(-1),
                 in_time = (1 - 2 * late) / (1 - late); /* the mean of such a draw */
    g_autoptr(ModelResult) result =
        test_cluster(AMPLE "policy: {timeout: 1, retries: 2, backoff: 10}", NULL);
    CU_ASSERT(test_agrees(result->timed_out, pow(late, 3), 0.2));
    ASSERT_NEAR(model_result_figure(result, "attempts")->estimate.value, 1 + late + late * late,
                0.015);
    double waited = (late * (1 + 10) + late * late * (2 + 10 + 20)) / (1 + late + late * late);
    CU_ASSERT(test_agrees(result->latency.mean, in_time + waited, 0.09));
}

TEST(an_answer_is_partial_if_any_partition_misses_the_deadline)
{
    g_autoptr(ModelResult) result =
        test_cluster(AMPLE "cluster.p: 3\npolicy.partial_after: 2", "run.queries=20000");
    CU_ASSERT(test_agrees(result->partial, 1 - pow(1 - exp(-2), 3), 0.08));
    ASSERT_NEAR(result->latency.p95.value, 2, 0.02);
}

TEST(partial_answers_hide_no_overload)
{
    g_autoptr(ModelResult) result = test_cluster(
        "cluster: {p: 3, k: 50, queue: 5}\nwork.service: 1\nload.rate: 2\npolicy.partial_after: 5\n"
        "run.queries: 4000",
        NULL);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
    ASSERT_NEAR(result->capacity.value, 1, 0.01);
}

TEST(requests_that_are_cancelled_leave_as_impatient_customers_do)
{
    /* Barrer's M/M/1 queue, in which nobody waits longer than 2 to be served. */
    const double load = 1.5, decay = exp(-(1 - load) * 2);
    double leaving = (1 - load) * load * decay / (1 - load * load * decay);
    g_autoptr(ModelResult) result = test_cluster(
        EXPONENTIAL "load.rate: 1.5\npolicy: {partial_after: 2, cancel: waiting}", NULL);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
    ASSERT_NEAR(result->cost.service, 1 - leaving, 0.012);
}

TEST(the_share_hedged_is_of_the_requests_sent_whether_or_not_they_are_served)
{
    g_autoptr(ModelResult) result =
        test_cluster("cluster.n: 2\nwork.service: 1\nload.rate: 9\nrun.queries: 300\n"
                     "policy: {hedge_after: 0.1, timeout: 2}",
                     NULL);
    ASSERT_NEAR(model_result_figure(result, "hedged")->estimate.value, 1, 0);
}

TEST(hedging_at_the_95th_percentile_adds_a_twentieth_and_halves_the_tail)
{
    for (int by_time = 0; by_time <= 1; by_time++) {
        g_autoptr(ModelResult) result = test_cluster(
            AMPLE "cluster.n: 2", by_time ? "policy.hedge_after=2.9957" : "policy.hedge_after=p95");
        ASSERT_NEAR(model_result_figure(result, "hedged")->estimate.value, 0.05, 0.004);
        /* From then on two exponentials race. */
        CU_ASSERT(test_agrees(result->latency.p99, log(20) + log(5) / 2, 0.08));
    }
}

TEST(every_arrival_ends_in_one_of_four_ways)
{
    g_autoptr(ModelResult) result = test_cluster(
        "work.service: exponential(1)\nload.rate: 2\nrun.queries: 3000\ncluster: {n: 3, p: 2, k: "
        "2, queue: 1}\n"
        "policy: {per: partition, timeout: 4, retries: 1, partial_after: 3.5, hedge_after: 2}\n"
        "faults: {failure: exponential(40), repair: 5, pause: {every: 30, takes: 2}}",
        NULL);
    uint64_t sum = 0;
    for (ModelEnding ending = 0; ending < MODEL_ENDINGS; ending++) {
        CU_ASSERT(result->endings[ending] > 0);
        sum += result->endings[ending];
    }
    CU_ASSERT(sum == 3000 && result->arrivals == 3000 && result->dropped == 0);
    CU_ASSERT_EQUAL(result->queries,
                    result->endings[MODEL_ANSWERED] + result->endings[MODEL_PARTIAL]);
}

TEST(a_retry_storm_is_an_overload_whether_or_not_the_backlog_is_bounded)
{
    static const char *const bounds[] = {
        NULL, "cluster.k=20;cluster.queue=100;load.rate=0.7;policy.retries=2"};
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
        g_autoptr(ModelResult) result =
            test_cluster("work.service: exponential(1)\nload.rate: 0.8\npolicy: {timeout: 3, "
                         "retries: 5}\nrun.queries: 6000",
                         bounds[i]);
        CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
        ASSERT_NEAR(result->capacity.value, 1, 0.06);
    }
}

TEST(a_timeout_that_nothing_can_meet_is_no_overload_and_the_run_still_ends)
{
    g_autoptr(ModelResult) result =
        test_cluster("work.service: 1\nload.rate: 0.1\npolicy.timeout: 0.5", NULL);
    CU_ASSERT(result->outcome == SIM_RUN_COMPLETE && result->verdict != SIM_VERDICT_OVERLOADED);
    ASSERT_NEAR(result->timed_out.value, 1, 0);
}

/* A lone user is never refused or late, which a run cannot know. By the rule of three, the share
 * that 2,000 arrivals in a row would escape one time in twenty is 3 / 2,000. A few of
 * them are left out as the warm-up. */
TEST(an_ending_that_was_never_seen_is_bounded_by_the_rule_of_three)
{
    const char *text = "work.service: 1\nload.users: 1\nrun.queries: 2000\ncluster.k: 1\n"
                       "load.classes: {a: {share: 25%}, b: {share: 75%}}\n";
    g_autoptr(ModelResult) bounded = test_cluster(text, "cluster.queue=5");
    CU_ASSERT(bounded->refused.value == 0 && bounded->refused.low == 0);
    ASSERT_NEAR(bounded->refused.high, 3.0 / 2000, 0.1 * 3 / 2000);
    ASSERT_NEAR(bounded->breakdown->classes[1].refused.high, 3.0 / 1500, 0.1 * 3 / 1500);
    CU_ASSERT(bounded->timed_out.high == 0 && bounded->partial.high == 0);

    g_autoptr(ModelResult) late = test_cluster(text, "policy.timeout=0.5");
    CU_ASSERT(late->timed_out.value == 1 && late->timed_out.high == 1);
    ASSERT_NEAR(late->timed_out.low, 1 - 3.0 / 2000, 0.1 * 3 / 2000);
    CU_ASSERT_EQUAL(late->refused.high, 0);
}

TEST(over_a_day_only_the_peak_bounds_an_ending_that_was_never_seen)
{
    g_autoptr(ModelResult) result =
        test_cluster("work.service: 1 ms\nload: {rate: 10/s, daily: {curve: [1, 9]}}\n"
                     "policy.timeout: 1 min\nrun.queries: 20000",
                     NULL);
    const ModelSlice *quiet = &result->breakdown->periods[0], *peak = quiet + 1;
    ASSERT_NEAR(peak->timed_out.high * (double)peak->arrivals, 3, 0.01);
    CU_ASSERT(quiet->timed_out.value == 0 && isnan(quiet->timed_out.high));
    CU_ASSERT_EQUAL(quiet->refused.high, 0);
}
