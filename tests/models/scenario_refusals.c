/* Each mistake in a scenario is refused with its place and its cause. */
#include "models/limits.h"
#include "tests/models/scenarios.h"

#include <string.h>

typedef struct {
    const char *text, *place, *cause;
} Refusal;

static void check_refusals(const Refusal *refusals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *message = test_scenario_refusal(refusals[i].text, NULL);
        g_autofree char *place = g_strconcat("s.yaml", refusals[i].place, ": ", NULL);
        ASSERT_CONTAINS(message, place);
        ASSERT_CONTAINS(message, refusals[i].cause);
    }
}

TEST(a_wrong_key_is_refused)
{
    static const Refusal refusals[] = {
        {SERVICE RATE "clustre: {p: 2}", ":3:1", "\"clustre\"; did you mean \"cluster\"?"},
        {"cluster: {protocl: merge}", ":1:11", "\"cluster.protocl\"; did you mean \"protocol\"?"},
        {"cluster: {rate: 1/s}", ":1:11", "did you mean \"load.rate\"?"},
        {"load: {volume: 1}", ":1:8", "load has rate, users, think"},
        {"\"\": {cluster: {p: 2}}", ":1:1", "unknown key"},
        {"cluster: {p:4}", ":1:11", "put a space after the colon"},
        {"cluster:\n  p:4", ":2:3", "put a space after the colon"},
        {SERVICE RATE RATE, ":3:1", "\"load\" is repeated; it is already on line 2"},
        {"cluster.p: 2\ncluster: {p: 2}", ":2:11", "\"cluster.p\" is repeated"},
        {"cluster: 4", ":1:10", "cluster holds keys, not a value: mode, protocol, n, k, p"},
        {"- 1", ":1:1", "a scenario holds keys"},
    };
    check_refusals(refusals, G_N_ELEMENTS(refusals));
}

TEST(a_wrong_value_is_refused)
{
    static const Refusal refusals[] = {
        {"cluster: {p: [1, 2]}", ":1:14", "cluster.p takes one value, not a list"},
        {"cluster:\n  p:\n", ":2:3", "cluster.p has no value"},
        {"cluster: {k: all}", ":1:14", "or \"unlimited\""},
        {"cluster: {mode: asinc}", ":1:17", "did you mean \"async\"?"},
        {"load: {users: 1,000}", ":1:15", "without separators"},
        {"costs: {l: 1,5 ms}", ":1:12", "\"1,5 ms\" has a separator"},
        {"costs: {l: -1 ms}", ":1:12", "is negative"},
        {"load: {rate: 10 ms}", ":1:14", "is a time; give a rate"},
        {"load: {rate: 0/s}", ":1:14", "no query would arrive"},
        {"run: {precision: 5}", ":1:18", "not a share from 0.01% to 50%"},
        {"work: {service: 10 GB}", ":1:17", "\"10 GB\" is a size"},
        {"work: {service: exponental(1 s)}", ":1:17", "did you mean \"exponential\"?"},
        {"work: {service: zipf(9, 1)}", ":1:17", "\"zipf\" is not constant"},
        {"work: {service: gamma(1 s)}", ":1:17", "found 1 argument; write gamma(shape, mean)"},
        {"work: {service: gamma(1 s, 2)}", ":1:17", "\"1 s\" is a time; give a bare number"},
        {"work: {service: exponential(1 s}", ":1:17", "a parenthesis is missing"},
        {"work: {service: exponential}", ":1:17", "write exponential(mean)"},
        {"work: {service: empirical()}", ":1:17", "found 0 arguments"},
        {"work: {service: uniform(2 s, 1 s)}", ":1:17", "low is above high"},
        {"work: {service: empirical(0,5 ms, 2 ms)}", ":1:17", "a comma stands between digits"},
        {"work.service: empirical(2 ms, 0,5 ms)", ":1:15", "a comma stands between digits"},
        {"work: {service: empirical(gone.txt)}", ":1:17", "gone.txt: No such file"},
    };
    check_refusals(refusals, G_N_ELEMENTS(refusals));
}

TEST(keys_that_do_not_go_together_are_refused)
{
    static const Refusal refusals[] = {
        {SERVICE "load: {rate: 1/s, users: 2}", ":2:14", "s.yaml:2:26)"},
        {INDEX RATE "work.service: 1 s", ":1:15", "work.service stands in place"},
        {SERVICE "load: {rate: 1/s, think: 1 s}", ":2:26", "load.think needs load.users"},
        {SERVICE RATE "work.queries: q.txt", ":3:15", "work.queries is for a real index"},
        {INDEX RATE "work.rounds: 2", ":3:14", "work.rounds needs work.service"},
        {SERVICE RATE "work.rounds: 2", ":3:14", "needs cluster.protocol: ranker"},
        {INDEX RATE "work.filter: {insert: 1%, add: 0}", ":3:23", "cluster.protocol: ranker"},
        {INDEX RATE "work.filter.add: 0\ncluster.protocol: ranker", ":3:18", "filter.insert"},
        {INDEX RATE "work.filter: {insert: 1%, add: 2%}\ncluster.protocol: ranker", ":3:32",
         "at most work.filter.insert"},
        {SERVICE RATE "run: {queries: 9, precision: 1%}", ":3:16", "both say when to stop"},
        {SERVICE RATE "run: {queries: 2, replications: 3}", ":3:33", "at most run.queries"},
        {"work: {service: 0}\n" USERS "costs.barrier: 1 s", ":2:15", "nothing takes any time"},
        {INDEX USERS "costs: {F: 0, R: 0, l: 0}", ":2:15", "nothing takes any time"},
    };
    check_refusals(refusals, G_N_ELEMENTS(refusals));
}

TEST(one_thing_that_takes_time_is_enough_for_a_closed_load)
{
    static const char *const sets[] = {"load.think=1 s", "costs.l=1 s",
                                       "costs.barrier=1 s;cluster.mode=sync;cluster.p=2"};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        model_scenario_free(test_scenario("work: {service: 0}\n" USERS, sets[i]));
}

TEST(bare_numbers_among_times_are_refused_with_both_places)
{
    static const Refusal refusals[] = {
        {SERVICE "load: {rate: 200}", ":2:14", "s.yaml:1:17) is in real time"},
        {INDEX RATE "costs: {l: 50}", ":2:14", "s.yaml:3:12) is in abstract cost units"},
        {"work: {service: uniform(1, 2 ms)}", ":1:17", "\"1\" for work.service"},
        {INDEX "load: {rate: 200}", ":2:14", "\"8 ns\" for costs.F (assumed)"},
    };
    check_refusals(refusals, G_N_ELEMENTS(refusals));
}

TEST(what_is_missing_is_named)
{
    static const Refusal refusals[] = {
        {"", "", "there is no work"},
        {SERVICE, "", "there is no load"},
        {"work: {index: gone.idx}\n" RATE, ":1:15", "gone.idx: No such file"},
        {"work: {index: a.idx, queries: gone.txt}\n", ":1:31", "gone.txt: No such file"},
        {"work: {index: a.idx}\n" RATE, ":1:15", "needs work.queries"},
        {"work: {queries: q.txt}\n" RATE, ":1:17", "needs work.index"},
    };
    check_refusals(refusals, G_N_ELEMENTS(refusals));
}

TEST(malformed_or_hostile_yaml_is_refused)
{
    static const Refusal refusals[] = {
        {"work: {service: 1 s\n" RATE, ":2:5", "while parsing a flow mapping (from line 1)"},
        {"work:\n\tservice: 1 s", ":2:1", "use spaces"},
        {"work:\n  top: 1\n\tK: 2", ":3:1", "use spaces"},
        {RATE "é: \x01", ":2:4", "control characters"},
        {"work: {index: \"a.idx\\0\"}", ":1:15", "NUL"},
        {"cluster: {p: !foo 2}", ":1:14", "this tag is not supported"},
        {"cluster: !!set {p: 2}", ":1:10", "this tag is not supported"},
        {"a: &a [1, 1]\nb: [*a, *a]", ":2:5", "aliases are not supported"},
        {"[a]: 1", ":1:1", "a key must be a name"},
        {SERVICE "---\n" RATE, ":2:1", "a second document"},
    };
    check_refusals(refusals, G_N_ELEMENTS(refusals));
}

TEST(a_wrong_override_is_a_bad_command_line_and_names_its_flag)
{
    static const struct {
        ModelOverride override;
        const char *message;
    } cases[] = {
        {{.assignment = "cluster.p=0", .flag = "-p 0"},
         "-p 0: cluster.p: \"0\" is not a whole number"},
        {{.assignment = "cluster.p"}, "--set cluster.p: give KEY=VALUE"},
        {{.assignment = "cluster.p="}, "--set cluster.p=: cluster.p has no value"},
        {{.assignment = "p=2"}, "--set p: unknown key \"p\"; did you mean \"cluster.p\"?"},
        {{.assignment = "work.filter=1"}, "work.filter holds keys, not a value: insert, add"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        CU_ASSERT_FATAL(!model_scenario_read_built_in("demo", RATE, &cases[i].override, 1, &error));
        ASSERT_CONTAINS(error->message, cases[i].message);
        CU_ASSERT_EQUAL(error->code, BASE_ERROR_USAGE);
    }
    ASSERT_CONTAINS(test_scenario_refusal(SERVICE, "load.rate=1/s;load.users=2"),
                    "keep one (see --set load.users=2)");
}

TEST(each_value_is_accepted_at_its_limit_and_refused_past_it)
{
    static const char *const cases[][3] = {
        /* what both share, at the limit, past it */
        {"cluster.p=", "1", "0"},
        {"cluster.p=", "65536", "65537"},
        {"cluster.n=", "1", "0"},
        {"cluster.n=", "65536", "65537"},
        {"cluster.k=", "1", "0"},
        {"cluster.k=", "1048576", "1048577"},
        /* 1,048,577 is 17 x 61,681. */
        {"", "cluster.n=16;cluster.p=65536", "cluster.n=17;cluster.p=61681"},
        {"", "cluster.n=16;cluster.k=65536", "cluster.n=17;cluster.k=61681"},
        {"load.users=", "1000000", "1000001"},
        {"work.top=", "10000", "10001"},
        {"work.K=", "1000000", "1000001"},
        {"work.service=1 s;cluster.protocol=ranker;work.rounds=", "1000", "1001"},
        {"cluster.protocol=ranker;work.filter.add=0;work.filter.insert=", "1", "1.001"},
        {"run.queries=", "1e12", "1000000000001"},
        {"run.replications=", "1000", "1001"},
        {"cluster.n=16;cluster.p=65536;run.replications=", "16", "17"},
        {"load.users=1000000;run.replications=", "16", "17"},
        {"run.queries=5;run.replications=", "5", "6"},
        {"run.seed=", "9223372036854775807", "9223372036854775808"},
        {"run.precision=", "0.01%", "0.0099%"},
        {"run.precision=", "50%", "50.1%"},
        {"costs.l=", "1e15 s", "1.001e15 s"},
        {"costs.l=", "1e-15 s", "0.999e-15 s"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *at = g_strconcat(cases[i][0], cases[i][1], NULL);
        g_autofree char *past = g_strconcat(cases[i][0], cases[i][2], NULL);
        model_scenario_free(test_scenario(INDEX USERS, at));
        ASSERT_CONTAINS(test_scenario_refusal(INDEX USERS, past), "--set ");
    }
}

/* `start`, then a comment that brings it to `size_bytes`. */
static char *pad(const char *start, size_t size_bytes)
{
    g_autofree char *comment = g_strnfill(size_bytes - strlen(start), '#');
    return g_strconcat(start, comment, NULL);
}

TEST(files_are_read_up_to_their_limit_and_no_further)
{
    for (size_t past = 0; past <= 1; past++) {
        const char *wanted = past ? "larger than the limit" : "(accepted)";
        g_autofree char *scenario = pad(SERVICE RATE, MODEL_MAX_SCENARIO_BYTES + past);
        ASSERT_CONTAINS(test_scenario_refusal(scenario, NULL), wanted);
        g_autofree char *sample = pad("1 s", MODEL_MAX_SAMPLE_BYTES + past);
        test_write("scenario/big.txt", sample);
        ASSERT_CONTAINS(test_scenario_refusal("work.service: empirical(big.txt)\n" RATE, NULL),
                        wanted);
    }
}

TEST(nesting_is_read_up_to_its_limit_and_no_further)
{
    for (size_t past = 0; past <= 1; past++) {
        g_autofree char *opening = g_strnfill(MODEL_MAX_NESTING + past, '[');
        g_autofree char *closing = g_strnfill(MODEL_MAX_NESTING + past, ']');
        g_autofree char *text = g_strconcat(opening, closing, NULL);
        ASSERT_CONTAINS(test_scenario_refusal(text, NULL), past ? "nested deeper" : "holds keys");
    }
}

TEST(keys_of_the_users_naming_are_read_up_to_their_limit_and_no_further)
{
    g_autoptr(GString) text = g_string_new(SERVICE RATE "plan.vary:\n");
    for (int i = 0; i < MODEL_MAX_MEMBERS; i++)
        g_string_append_printf(text, "  key%d: 1\n", i);
    model_scenario_free(test_scenario(text->str, NULL));
    g_string_append(text, "  one_more: 1\n");
    ASSERT_CONTAINS(test_scenario_refusal(text->str, NULL), "plan.vary: the limit is 1000 keys");
}

/* A query comes each second, so two machines may each take 20 us for a fault and its end. */
TEST(faults_that_would_leave_no_time_for_queries_are_refused)
{
    static const char *const cases[][2] = {
        {"faults.failure=11 us;faults.repair=10 us", "(accepted)"},
        {"faults.failure=9 us;faults.repair=10 us", "100,000 times for each query"},
        {"faults.pause.every=21 us;faults.pause.takes=0", "(accepted)"},
        {"faults.pause.every=19 us;faults.pause.takes=0", "100,000 times for each query"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_scenario_refusal(SERVICE RATE "cluster.n: 2", cases[i][0]),
                        cases[i][1]);
}
