#include "petri/experiment.h"
#include "tests/petri/nets.h"

/* Ticks at 0, 2, 4 and so on. */
static const char ticking[] = "place p = 1\n"
                              "transition tick { take p  give p after 2  charge wear += 3 }\n";

/* M/M/1 at half load: the response is exponential with mean 2, and one job is there on average. */
static const char queue[] =
    "place next = 1  place idle = 1  place waiting : time fifo  place serving : time\n"
    "monitor response\n"
    "monitor jobs = count(waiting) + count(serving)\n"
    "transition arrive { take next  give next after exponential(2), waiting(now) }\n"
    "transition start { take idle, waiting(born)  give serving(born) after exponential(1) }\n"
    "transition finish { take serving(born)  give idle  observe response = now - born }\n";

static PetriResult *run(const char *text, PetriExperiment experiment)
{
    g_autoptr(PetriNet) net = nets_load(text);
    g_autoptr(GError) error = NULL;
    PetriResult *result = petri_experiment_run(net, experiment, &error);
    ASSERT_NO_ERROR(error);
    return result;
}

static void assert_fails(const char *text, PetriExperiment experiment, const char *message)
{
    g_autoptr(PetriNet) net = nets_load(text);
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriResult) result = petri_experiment_run(net, experiment, &error);
    ASSERT_CONTAINS(result ? "a result" : error->message, message);
}

TEST(firings_are_shared_among_the_replications)
{
    g_autoptr(PetriResult) result =
        run(ticking, (PetriExperiment){.firings = 10, .replications = 3});
    CU_ASSERT_EQUAL(result->outcome, SIM_RUN_COMPLETE);
    CU_ASSERT(result->firings == 10 && result->fired[0] == 10 && result->counters[0] == 30);
    CU_ASSERT_EQUAL(result->time, 6 + 4 + 4);
    g_autoptr(PetriResult) few = run(ticking, (PetriExperiment){.firings = 2, .replications = 5});
    CU_ASSERT(few->replications == 2 && few->firings == 2);
}

TEST(each_replication_runs_until_the_time_unless_the_firings_end_first)
{
    g_autoptr(PetriResult) result = run(ticking, (PetriExperiment){.until = 9, .replications = 2});
    CU_ASSERT_EQUAL(result->outcome, SIM_RUN_COMPLETE);
    CU_ASSERT(result->firings == 10 && result->time == 18);
    g_autoptr(PetriResult) cut = run(ticking, (PetriExperiment){.until = 9, .firings = 3});
    CU_ASSERT(cut->firings == 3 && cut->time == 4);
}

TEST(with_no_bound_a_run_goes_on_until_its_means_are_precise)
{
    g_autoptr(PetriResult) result = run(queue, (PetriExperiment){.seed = 1, .precision = 0.01});
    CU_ASSERT(result->outcome == SIM_RUN_COMPLETE && result->warmed_up);
    const PetriMonitorResult *response = &result->monitors[0], *jobs = &result->monitors[1];
    CU_ASSERT(sim_estimate_is_precise(response->mean, 0.01));
    CU_ASSERT(sim_estimate_is_precise(jobs->mean, 0.01));
    /* Twice the precision is four standard errors; a tail is known less well. */
    ASSERT_NEAR(response->mean.value, 2, 0.04);
    ASSERT_NEAR(jobs->mean.value, 1, 0.02);
    ASSERT_NEAR(response->p50.value, 2 * log(2), 0.04);
    ASSERT_NEAR(response->p95.value, 2 * log(20), 0.2);
    ASSERT_NEAR(response->p99.value, 2 * log(100), 0.5);
    CU_ASSERT_EQUAL(response->count, result->fired[2]);

    g_autoptr(PetriResult) rough = run(queue, (PetriExperiment){.seed = 1, .precision = 0.05});
    CU_ASSERT(rough->firings < result->firings / 4);
}

TEST(threads_change_no_result_and_the_seed_does)
{
    PetriExperiment experiment = {.seed = 1, .precision = 0.03, .threads = 1};
    g_autoptr(PetriResult) alone = run(queue, experiment);
    experiment.threads = 3;
    g_autoptr(PetriResult) shared = run(queue, experiment);
    experiment.seed = 2;
    g_autoptr(PetriResult) other = run(queue, experiment);
    CU_ASSERT(alone->firings == shared->firings && alone->time == shared->time);
    CU_ASSERT_EQUAL(alone->monitors[0].mean.low, shared->monitors[0].mean.low);
    CU_ASSERT_NOT_EQUAL(alone->time, other->time);
}

TEST(a_net_with_a_final_runs_once_and_every_observation_counts)
{
    g_autoptr(PetriResult) result =
        run("place p : int = 1\n"
            "transition t { take p(i)  observe x = i  give p(i + 1) after 1 if i < 999 }\n"
            "final count(p) == 0",
            (PetriExperiment){.precision = 0.01});
    CU_ASSERT(result->outcome == SIM_RUN_ENDED && result->ended && !result->dead_marking);
    CU_ASSERT(result->replications == 1 && !result->warmed_up && result->time == 998);
    CU_ASSERT(result->monitors[0].count == 999 && !result->monitors[0].growing);
    ASSERT_NEAR(result->monitors[0].mean.value, 500, 1e-9);
}

TEST(replications_that_are_cut_off_are_counted_and_the_net_has_not_ended)
{
    g_autoptr(PetriResult) result =
        run("place a = 1 after exponential(1)  transition t { take a }\n"
            "final count(a) == 0",
            (PetriExperiment){.until = 1, .replications = 400});
    /* A share of 1/e lasts longer; four standard errors. */
    ASSERT_NEAR(result->cut_off, 400 * exp(-1), 39);
    g_autofree char *doubt = petri_result_doubt(result);
    CU_ASSERT(!result->ended && doubt && strstr(doubt, "of the 400 replications were cut off"));
}

/* The server is free again just as every `turn`-th job comes, so it takes that share of them. */
TEST(fixed_delays_tie_whatever_their_unit)
{
    static const char *const gaps[] = {"1", "1 ms", "0.1", "7 us", "0.3 h"};
    static const unsigned turns[] = {3, 10, 400};
    for (size_t i = 0; i < G_N_ELEMENTS(gaps) * G_N_ELEMENTS(turns); i++) {
        unsigned turn = turns[i % G_N_ELEMENTS(turns)];
        g_autofree char *text =
            g_strdup_printf("const GAP = %s  place job = 1  place free = 1  place busy\n"
                            "transition serve priority 1 { take job, free  give job after GAP, "
                            "busy after %u * GAP }\n"
                            "transition drop { take job  give job after GAP }\n"
                            "transition finish priority 2 { take busy  give free }",
                            gaps[i / G_N_ELEMENTS(turns)], turn);
        g_autoptr(PetriResult) result =
            run(text, (PetriExperiment){.firings = 200 * (turn + 1ULL)});
        CU_ASSERT_EQUAL(result->fired[1], 200 * (turn - 1ULL));
    }
}

TEST(a_net_that_dies_gives_the_time_and_the_marking)
{
    g_autoptr(PetriResult) result =
        run("place p : int = 0  transition t { take p(i)  when i < 3  give p(i + 1) after 2 }",
            (PetriExperiment){.precision = 0.01});
    CU_ASSERT_FATAL(result->outcome == SIM_RUN_ENDED && !result->ended && result->dead_marking);
    CU_ASSERT_STRING_EQUAL(result->dead_marking, "  p: 3");
    CU_ASSERT_EQUAL(result->dead_time, 6);
}

TEST(a_monitor_that_sees_nothing_is_not_waited_for_for_ever)
{
    g_autofree char *text = g_strconcat(ticking, "monitor never", NULL);
    g_autoptr(PetriResult) result =
        run(text, (PetriExperiment){.precision = 0.01, .replications = 1});
    CU_ASSERT(result->outcome == SIM_RUN_COMPLETE && result->firings >= 1000000);
    CU_ASSERT(result->monitors[0].count == 0 && isnan(result->monitors[0].mean.value));
}

TEST(a_fault_in_a_replication_is_the_error)
{
    assert_fails("place p : 0 .. 5 = 0  transition t { take p(i)  give p(i + 1) after 1 }",
                 (PetriExperiment){.until = 100, .replications = 3},
                 "net:1:58: at time 5: 6 is not from 0 to 5");
}

TEST(a_transition_that_needs_no_token_runs_only_for_a_number_of_firings)
{
    static const char source[] = "place p\ntransition arrive { give p after 1 }";
    assert_fails(source, (PetriExperiment){.until = 5},
                 "net:2:12: a zero-time loop: arrive needs no token");
    g_autoptr(PetriResult) result = run(source, (PetriExperiment){.firings = 7});
    CU_ASSERT(result->firings == 7 && result->time == 0);
}

static bool interrupt(SimProgress progress, void *seen)
{
    *(SimProgress *)seen = progress;
    return progress.done == 0;
}

TEST(progress_can_stop_a_run_which_keeps_its_results)
{
    const PetriExperiment experiments[] = {{.firings = G_MAXINT64}, {.precision = 1e-9}};
    for (size_t i = 0; i < G_N_ELEMENTS(experiments); i++) {
        SimProgress seen = {0};
        PetriExperiment experiment = experiments[i];
        experiment.progress = interrupt;
        experiment.data = &seen;
        g_autoptr(PetriResult) result = run(queue, experiment);
        CU_ASSERT_EQUAL(result->outcome, SIM_RUN_UNFINISHED);
        CU_ASSERT_EQUAL(seen.goal, experiment.firings);
        CU_ASSERT(seen.done > 0 && result->firings >= seen.done);
        ASSERT_NEAR(result->monitors[0].mean.value, 2, 0.3); /* from 20,000 jobs or more */
    }
}
