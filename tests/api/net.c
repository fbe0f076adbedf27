/* Nets through the library. */
#include "tests/api/parts.h"

#include <math.h>

#define MMC TEST_SOURCE_DIR "/examples/nets/mmc.tcpn"

static const char jobs_net[] = "extern fun cost(job: (int, bool), scale: real): real\n"
                               "param last : int = 4\n"
                               "place jobs : int = job for job in 1 .. last\n"
                               "transition serve { take jobs(job)\n"
                               "    observe costs = cost((job, job == 2), 0.5) }\n"
                               "final count(jobs) == 0\n";

static const char *cost(void *state G_GNUC_UNUSED, const wpse_value *arguments, wpse_value *result)
{
    result->real = (double)(arguments[0].whole + 100 * arguments[1].whole) * arguments[2].real;
    return arguments[0].whole > 9 ? "too late" : NULL;
}

static wpse_model *jobs_model(void)
{
    wpse_model *model = wpse_model_new(test_write("jobs.tcpn", jobs_net));
    wpse_model_add_extern(model, "cost", "int, int, real -> real", WPSE_PURE, cost);
    return model;
}

TEST(an_extern_gets_its_arguments_and_gives_its_result)
{
    g_autoptr(wpse_model) model = jobs_model();
    wpse_model_set(model, "last", "nonsense");
    wpse_model_set(model, "last", "5");
    g_autoptr(wpse_result) result = wpse_simulate(model);
    g_clear_pointer(&model, wpse_model_free);
    CU_ASSERT_EQUAL(wpse_result_status(result), WPSE_ANSWERED);
    CU_ASSERT_PTR_NULL(wpse_result_message(result));
    CU_ASSERT_STRING_EQUAL(wpse_result_text(result, "verdict"), "ended");
    ASSERT_NEAR(wpse_result_figure(result, "monitors.costs.mean").value, 115 * 0.5 / 5, 1e-12);
    ASSERT_NEAR(wpse_result_figure(result, "firings").value, 5, 0);
    CU_ASSERT(isnan(wpse_result_figure(result, "monitors.other.mean").value));
    CU_ASSERT_PTR_NULL(wpse_result_text(result, "other"));
}

TEST(an_extern_that_fails_or_is_not_as_declared_is_reported_at_its_line)
{
    g_autoptr(wpse_model) model = jobs_model();
    wpse_model_set(model, "last", "10");
    CU_ASSERT(test_model_fails(model, "too late"));
    CU_ASSERT(test_model_fails(model, "jobs.tcpn:5:"));
    wpse_model_add_extern(model, "cost", "int -> real", WPSE_PURE, cost);
    CU_ASSERT(test_model_fails(model, "is (int -> real), not (int, int, real -> real)"));
    wpse_model_add_extern(model, "cost", "int, int, real -> real", WPSE_STATEFUL, cost);
    CU_ASSERT(test_model_fails(model, "write \"extern stateful fun\""));
    g_autoptr(wpse_model) bare = wpse_model_new(test_path("jobs.tcpn"));
    CU_ASSERT(test_model_fails(bare, "no function \"cost\""));
}

static void *new_counter(uint32_t replication, void *counters)
{
    return (int64_t *)counters + replication;
}

static void close_counter(void *counter, void *counters G_GNUC_UNUSED)
{
    *(int64_t *)counter *= -1;
}

static const char *next(void *counter, const wpse_value *arguments G_GNUC_UNUSED,
                        wpse_value *result)
{
    result->whole = ++*(int64_t *)counter;
    return NULL;
}

TEST(each_replication_has_a_state_of_its_own)
{
    g_autoptr(wpse_model) model =
        wpse_model_new(test_write("count.tcpn", "extern stateful fun next(): int\nplace p = 5\n"
                                                "transition t { take p  charge total += next() }\n"
                                                "final count(p) == 0\n"));
    int64_t counters[] = {0, 100, 200};
    wpse_model_add_extern(model, "next", "unit -> int", WPSE_STATEFUL, next);
    wpse_model_keep_state(model, new_counter, close_counter, counters);
    wpse_model_set_option(model, "replications", "3");
    g_autoptr(wpse_result) result = wpse_simulate(model);
    ASSERT_NEAR(wpse_result_figure(result, "ledger.total").value, 3 * 15 + 5 * 300, 0);
    CU_ASSERT(counters[0] == -5 && counters[1] == -105 && counters[2] == -205);
}

TEST(each_option_means_what_it_does_to_the_program)
{
    static const char *const options[][2] = {
        {"seed", "7"},       {"threads", "1"},  {"firings", "1e4"},
        {"precision", "1%"}, {"until", "2min"}, {"replications", "3"},
    };
    g_autoptr(wpse_model) model = wpse_model_new(MMC);
    wpse_model_set(model, "rate", "1.5");
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        wpse_model_set_option(model, options[i][0], options[i][1]);
        g_autoptr(wpse_result) result = wpse_simulate(model);
        wpse_model_set_option(model, options[i][0], NULL);
        g_autofree char *flag = g_strconcat("--", options[i][0], NULL);
        g_autoptr(TestRun) run =
            test_wpse("simulate", MMC, "--set", "rate=1.5", flag, options[i][1], "--json", NULL);
        test_result_is_as_printed(result, run);
    }
}

TEST(a_bad_option_is_named)
{
    static const char *const cases[][3] = {
        {"sead", "1", "the option sead: "},
        {"threads", "4097", "the option threads: "},
        {"replications", "1001", "the option replications: "},
        {"firings", "0", "the option firings: "},
        {"until", "0 s", "the option until: give more than zero"},
        {"precision", "1 GB", "the option precision: "},
        {"precision", "1%", "precision and the net's \"final\" both say when to stop"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(wpse_model) model = jobs_model();
        wpse_model_set_option(model, cases[i][0], cases[i][1]);
        CU_ASSERT(test_model_fails(model, cases[i][2]));
    }
}

TEST(a_file_that_is_missing_or_no_model_is_named)
{
    g_autoptr(wpse_model) missing = wpse_model_new("missing.TCPN");
    CU_ASSERT(test_model_fails(missing, "No such file"));
    g_autoptr(wpse_model) other = wpse_model_new("notes.txt");
    CU_ASSERT(test_model_fails(other, "notes.txt: a model is"));
}

TEST(a_deadlock_or_a_watch_stops_a_net)
{
    g_autoptr(wpse_model) dead =
        wpse_model_new(test_write("dead.tcpn", "place p = 1\nfinal count(p) == 0\n"));
    g_autoptr(wpse_result) deadlock = wpse_simulate(dead);
    CU_ASSERT_EQUAL(wpse_result_status(deadlock), WPSE_STOPPED);
    ASSERT_CONTAINS(wpse_result_message(deadlock), "dead");

    g_autoptr(wpse_model) endless = wpse_model_new(MMC);
    wpse_model_set_option(endless, "firings", "1e15");
    wpse_model_watch(endless, test_stop, NULL);
    g_autoptr(wpse_result) so_far = wpse_simulate(endless);
    CU_ASSERT_EQUAL(wpse_result_status(so_far), WPSE_STOPPED);
    ASSERT_CONTAINS(wpse_result_message(so_far), "interrupted");
}

static void keep_cause(const char *cause, void *kept)
{
    *(char **)kept = g_strdup(cause);
}

static double long_runs_response(const char *compiler, char **cause)
{
    g_autoptr(wpse_model) model = wpse_model_new(MMC);
    wpse_model_set_option(model, "firings", "1.2e7");
    wpse_use_compiler(compiler, test_path("api-cache"), keep_cause, cause);
    g_autoptr(wpse_result) result = wpse_simulate(model);
    wpse_use_compiler(NULL, NULL, NULL, NULL);
    return wpse_result_figure(result, "monitors.response.mean").value;
}

LONG_TEST(a_compiler_is_used_only_if_it_is_given_and_changes_no_result)
{
    g_autofree char *cause = NULL;
    double compiled = long_runs_response("cc", &cause);
    CU_ASSERT_PTR_NULL(cause);
    g_autoptr(GDir) cache = g_dir_open(test_path("api-cache"), 0, NULL);
    CU_ASSERT(cache && g_dir_read_name(cache));
    ASSERT_NEAR(long_runs_response("no-such-cc", &cause), compiled, 0);
    CU_ASSERT(cause && test_contains(cause, "no-such-cc"));
    /* Erlang's formula, in the net's heading. Four million jobs give it to within 0.3%. */
    ASSERT_NEAR(compiled, 13.0 / 9, 0.01);
}
