/* Each net of examples/nets, against a closed form or a Markov chain that is solved here. */
#include "petri/experiment.h"
#include "petri/load.h"
#include "tests/harness.h"
#include "tests/models/clusters.h"

#include <math.h>
#include <string.h>

enum { FIRINGS = 600000 };

typedef struct {
    PetriNet *net;
    PetriResult *result;
} Example;

static void example_clear(Example *example)
{
    g_clear_pointer(&example->result, petri_result_free);
    g_clear_pointer(&example->net, petri_net_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Example, example_clear)

/* `settings` are separated by spaces. */
static Example simulate(const char *name, const char *settings)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_strdup_printf("%s/examples/nets/%s.tcpn", TEST_SOURCE_DIR, name);
    g_auto(GStrv) each = g_strsplit(settings, " ", -1);
    PetriLoadOptions options = {.settings = (const char *const *)each};
    Example example = {.net = petri_net_load(path, &options, &error)};
    ASSERT_NO_ERROR(error);
    PetriExperiment experiment = {.seed = 1, .firings = example.net->final ? 0 : FIRINGS};
    example.result = petri_experiment_run(example.net, experiment, &error);
    ASSERT_NO_ERROR(error);
    CU_ASSERT_PTR_NULL(example.result->dead_marking);
    return example;
}

static const PetriMonitorResult *monitor(Example example, const char *name)
{
    int number = petri_net_find_monitor(example.net, name);
    CU_ASSERT_FATAL(number >= 0);
    return &example.result->monitors[number];
}

static double fired(Example example, const char *name)
{
    for (unsigned i = 0; i < example.net->transitions->len; i++) {
        const PetriTransition *transition = example.net->transitions->pdata[i];
        if (g_str_equal(transition->name, name))
            return (double)example.result->fired[i];
    }
    return NAN;
}

/* A 95% interval is about four standard errors wide, and that is the tolerance. It must itself be
 * within a tenth of the answer, or noise alone would pass. */
static bool agrees(SimEstimate estimate, double exact)
{
    return test_agrees(estimate, exact, 0.1);
}

#define ASSERT_MEAN(example, name, exact) CU_ASSERT(agrees(monitor(example, name)->mean, exact))

static double harmonic(int n)
{
    return n == 0 ? 0 : 1.0 / n + harmonic(n - 1);
}

static void check_mmc(const char *settings, int c, double rate, double service)
{
    g_auto(Example) mmc = simulate("mmc", settings);
    double must_wait = test_erlang_c(c, rate * service);
    ASSERT_MEAN(mmc, "must_wait", must_wait);
    ASSERT_MEAN(mmc, "response", service + must_wait / (c / service - rate));
    ASSERT_MEAN(mmc, "busy", rate * service);
}

TEST(mmc_follows_erlangs_formula)
{
    check_mmc("", 3, 2, 1);
    check_mmc("c=10 rate=700 service=10ms", 10, 700, 0.01);
}

TEST(mmc_serves_in_order_of_arrival)
{
    /* The mean is the same in any order, but only this one makes M/M/1's response exponential. */
    g_auto(Example) mm1 = simulate("mmc", "c=1 rate=0.5");
    CU_ASSERT(agrees(monitor(mm1, "response")->p95, -log(0.05) / (1 - 0.5)));
}

static void check_bounded_queue(const char *settings, int room, double rate)
{
    double total = 0, jobs = 0;
    for (int n = 0; n <= room; n++) {
        total += pow(rate, n);
        jobs += n * pow(rate, n);
    }
    double refused = pow(rate, room) / total;
    g_auto(Example) queue = simulate("bounded-queue", settings);
    ASSERT_MEAN(queue, "refused", refused);
    ASSERT_MEAN(queue, "jobs", jobs / total);
    ASSERT_MEAN(queue, "response", jobs / total / (rate * (1 - refused))); /* Little's law */
}

TEST(bounded_queue_has_truncated_geometric_lengths)
{
    check_bounded_queue("", 5, 0.9);
    check_bounded_queue("K=1 rate=2", 1, 2);
}

/* At 70% load the chance of a queue this long is about 0.7^60. */
enum { LONGEST = 30 };

typedef struct {
    double of[LONGEST + 1][LONGEST + 1];
} Lengths;

/* The mean number of jobs at two servers. Each step is one event of the uniformised chain: an
 * arrival, or a tick of either server. It forgets its start within some hundreds of steps. */
static double solve_shortest_queue(double rate)
{
    Lengths chance = {.of[0][0] = 1};
    double jobs = 0;
    for (int step = 0; step < 2000; step++) {
        Lengths next = {0};
        jobs = 0;
        for (int a = 0; a < LONGEST; a++) {
            for (int b = 0; b < LONGEST; b++) {
                double share = chance.of[a][b] / (rate + 2);
                next.of[a + (a <= b)][b + (a > b)] += rate * share;
                next.of[MAX(a - 1, 0)][b] += share;
                next.of[a][MAX(b - 1, 0)] += share;
                jobs += (a + b) * chance.of[a][b];
            }
        }
        chance = next;
    }
    return jobs;
}

TEST(shortest_queue_agrees_with_its_markov_chain)
{
    double response = solve_shortest_queue(1.4) / 1.4;
    ASSERT_NEAR(response, 2.108, 0.0005); /* as the net's comment has it */
    g_auto(Example) busy = simulate("shortest-queue", "");
    ASSERT_MEAN(busy, "response", response);
    /* Here the interval is narrow enough to tell these queues from a shared one, with its 4/3. */
    g_auto(Example) calm = simulate("shortest-queue", "load=0.5");
    ASSERT_MEAN(calm, "response", solve_shortest_queue(1));
    CU_ASSERT(monitor(calm, "response")->mean.low > 4.0 / 3);
}

static void check_timeout(const char *settings, double rate, double patience)
{
    /* A job times out if the work that it finds exceeds its patience. Level crossing gives that
     * work the density rate * idle * exp(rate * min(x, patience) - x) beside its atom at 0. */
    double e = exp((rate - 1) * patience);
    double within = rate * (1 - e) / (1 - rate), beyond = rate * e;
    g_auto(Example) queue = simulate("timeout", settings);
    ASSERT_MEAN(queue, "timed_out", beyond / (1 + within + beyond));
}

TEST(timeout_loses_the_jobs_that_find_too_much_work)
{
    check_timeout("", 0.8, 2);
    check_timeout("rate=1.5 patience=4", 1.5, 4);
}

static void check_hedged_request(const char *settings, double delay)
{
    /* A response outlasts t with chance exp(-t) up to the delay, and exp(delay - 2 t) after it. */
    g_auto(Example) requests = simulate("hedged-request", settings);
    ASSERT_MEAN(requests, "hedged", exp(-delay));
    ASSERT_MEAN(requests, "response", 1 - exp(-delay) / 2);
    /* No copy is sent for an answered request. Four binomial errors are below 0.005. */
    ASSERT_NEAR(fired(requests, "hedge") / fired(requests, "ask"), exp(-delay), 0.005);
    CU_ASSERT(agrees(monitor(requests, "response")->p99, (log(100) + delay) / 2));
}

TEST(hedged_request_takes_the_first_of_two_replies)
{
    check_hedged_request("", 2);
    check_hedged_request("delay=0.5", 0.5);
}

static void check_barrier(const char *settings, int workers)
{
    g_auto(Example) barrier = simulate("barrier", settings);
    ASSERT_MEAN(barrier, "superstep", harmonic(workers));
    ASSERT_MEAN(barrier, "bundle", 1 / (1 - pow(1 - 1.0 / workers, workers)));
}

TEST(barrier_waits_for_the_slowest_and_bundles_by_destination)
{
    check_barrier("", 8);
    check_barrier("P=100", 100);
}

TEST(fork_join_of_two_servers_has_its_exact_mean)
{
    g_auto(Example) two = simulate("fork-join", "P=2 rate=0.5");
    ASSERT_MEAN(two, "response", (12 - 0.5) / 8 / (1 - 0.5));
    CU_ASSERT(two.result->ended);
    CU_ASSERT_EQUAL(monitor(two, "response")->count, 100000);
}

TEST(fork_join_without_queues_waits_for_its_slowest_part)
{
    /* At this rate, queueing adds about a ten-thousandth. */
    g_auto(Example) eight = simulate("fork-join", "rate=0.0001 jobs=20000");
    ASSERT_MEAN(eight, "response", harmonic(8));
}
