/* wpse measure with real ranks on this machine. Nothing here depends on how long anything takes. */
#include "tests/cli/mpi.h"
#include "tests/cli/results.h"

#include <math.h>
#include <string.h>

/* Open MPI itself leaks. */
#define PRELUDE "mkdir -p mose; cd mose; export ASAN_OPTIONS=detect_leaks=0\n"

static void write_scenarios(void)
{
    test_write("mose/s.yaml", "work.service: 200 us\nload.rate: 500/s\n");
    test_write("mose/i.yaml",
               "work: {index: i.idx, queries: q.txt}\nload.users: 8\nrun.queries: 60\n");
}

/* NULL if the test is skipped. */
G_GNUC_PRINTF(1, 2)
static TestRun *run_with_mpi(const char *format, ...)
{
    if (!test_needs_mpi())
        return NULL;
    write_scenarios();
    va_list arguments;
    va_start(arguments, format);
    TestRun *run = test_shell_after(PRELUDE, format, arguments);
    va_end(arguments);
    return run;
}

#define INDEXED                                                                                    \
    "[ -f i.idx ] || { \"$WPSE\" generate -o d.jsonl --queries q.txt --documents 3000 "            \
    "--document-words 30 --query-count 40 && \"$WPSE\" index -o i.idx d.jsonl &&\n"                \
    "\"$WPSE\" search i.idx --queries q.txt --run want.run; } >/dev/null 2>&1\n"

/* Returns the measurement, or NULL if the test is skipped. */
static TestRun *check_against_search_and_simulate(const char *environment, const char *options,
                                                  const char *own_options)
{
    g_autoptr(TestRun) real = run_with_mpi(
        INDEXED "%s \"$WPSE\" measure i.yaml %s %s --json --answers got.run -o m.json >out.json &&"
                " cmp got.run want.run && cmp m.json out.json && cat m.json",
        environment, options, own_options);
    if (!real)
        return NULL;
    g_autoptr(TestRun) model = test_simulate("mose/i.yaml %s --json", options);
    CU_ASSERT_EQUAL(real->status, 0);
    CU_ASSERT(test_result_number(real, "ledger.fetched") > 0);
    static const char *const equal[] = {"queries", "ledger.fetched", "ledger.ranked",
                                        "ledger.messages"};
    for (size_t i = 0; i < G_N_ELEMENTS(equal); i++)
        ASSERT_NEAR(test_result_number(real, equal[i]), test_result_number(model, equal[i]), 0);
    return g_steal_pointer(&real);
}

TEST(merge_in_async_answers_as_search_does_and_a_warm_up_is_not_counted)
{
    g_autoptr(TestRun) run =
        check_against_search_and_simulate("", "-n 2 -k 2 -p 2", "--warm-up 20ms");
    if (!run)
        return;
    ASSERT_NEAR(test_result_number(run, "steps.searchers.ranks"), 4, 0);
    ASSERT_NEAR(test_result_number(run, "steps.brokers.sent"), 60 * (2 + 1), 0);
    ASSERT_NEAR(test_result_number(run, "kinds.search.count"), 60 * 2, 0);
    ASSERT_CONTAINS(test_result_text(run, "inputs"), test_path("mose/i.idx"));
}

/* With one query at a time, the bundles do not depend on timing. */
TEST(merge_in_sync_takes_three_supersteps_for_a_query)
{
    g_autoptr(TestRun) run = check_against_search_and_simulate("", "--mode sync -k 1 -p 2", "");
    if (run)
        ASSERT_NEAR(test_result_number(run, "steps.brokers.supersteps"), 3 * 60, 0);
}

TEST(the_ranker_in_async_answers_as_search_does_without_doorbells_too)
{
    g_autoptr(TestRun) run = check_against_search_and_simulate(
        "WPSE_NO_DOORBELLS=1", "--protocol ranker -p 2 --set work.K=400", "");
    if (run)
        ASSERT_NEAR(test_result_number(run, "machines"), 4, 0);
}

/* All the queries are in one superstep, whose bundles are more than MPI's buffers hold. */
TEST(the_ranker_in_sync_gets_very_long_bundles_through)
{
    g_autoptr(TestRun) run = check_against_search_and_simulate(
        "",
        "--protocol ranker --mode sync -p 2 --set work.K=10000 --set load.users=2000"
        " --set run.queries=2000",
        "");
    if (run)
        CU_ASSERT(test_result_number(run, "steps.searchers.sent_bytes") > 4 * 2e6);
}

/* A rank is known by its environment. The run is under way once the searcher has become a batch
 * process, and has then slept 50 times. */
static const char started[] =
    "MOSE_TEST=$$ \"$WPSE\" measure s.yaml --duration 100s --json -o so-far.json 2>err & "
    "launcher=$!\n"
    "own() { grep -lzs \"^MOSE_TEST=$$\\$\" /proc/[0-9]*/environ; }\n"
    "await() { until eval \"$1\" || ! kill -0 $launcher; do sleep 0.05; done; }\n"
    "sleeps() { awk '/^voluntary/ {print $2}' /proc/$searcher/status; }\n"
    "await 'searcher=$(grep -lzs ^OMPI_COMM_WORLD_RANK=2 $(own) /dev/null | cut -d/ -f3);"
    " [ \"$searcher\" ] && [ \"$(cut -d\" \" -f41 /proc/$searcher/stat)\" = 3 ]'\n"
    "before=$(sleeps); await '[ $(sleeps) -gt $((before + 50)) ]'\n";
#define ENDED "wait $launcher; status=$?; cat err >&2; own | sed 's/^/left: /' >&2; exit $status"

TEST(ctrl_c_gives_the_results_so_far_and_leaves_no_process)
{
    g_autoptr(TestRun) run = run_with_mpi("%s kill -INT $launcher\n" ENDED, started);
    if (!run)
        return;
    CU_ASSERT_EQUAL(run->status, 3);
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "complete"), "false");
    CU_ASSERT(test_result_number(run, "latency.mean.value") >= 200e-6);
    CU_ASSERT(test_result_number(run, "processor.searchers") >= 200e-6);
    CU_ASSERT(!strstr(run->err, "left: "));
    /* A rank that polled would wake far more often than messages come. */
    CU_ASSERT(test_result_number(run, "steps.searchers.sleeps") <=
              2 * test_result_number(run, "steps.searchers.received"));
}

TEST(a_rank_that_dies_is_named_with_the_results_so_far_and_leaves_no_process)
{
    g_autoptr(TestRun) run = run_with_mpi("%s kill -KILL $searcher\n" ENDED, started);
    if (!run)
        return;
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err,
                    "wpse: rank 2 (searcher 1 of replica 1) died; these are the results so far");
    CU_ASSERT(test_result_number(run, "queries") > 0);
    CU_ASSERT(isnan(test_result_number(run, "ledger.messages")));
    CU_ASSERT(!strstr(run->err, "left: "));
}

TEST(if_rank_0_dies_the_launcher_gives_and_saves_the_results_so_far)
{
    g_autoptr(TestRun) run = run_with_mpi(
        "%s kill -KILL $(grep -lzs ^OMPI_COMM_WORLD_RANK=0 $(own) /dev/null | cut -d/ -f3)\n" ENDED,
        started);
    if (!run)
        return;
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err,
                    "wpse: rank 0 (the load generator) died; these are the results so far");
    CU_ASSERT(test_result_number(run, "latency.mean.value") >= 200e-6);
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "stolen"), "null");
    CU_ASSERT_STRING_EQUAL(test_read("mose/so-far.json"), run->out);
    CU_ASSERT(!strstr(run->err, "left: "));
}

TEST(a_run_too_short_for_any_query_fails)
{
    g_autoptr(TestRun) run =
        run_with_mpi("\"$WPSE\" measure s.yaml --set load.rate=1/d --duration 1ms");
    if (!run)
        return;
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "no query was due");
}

TEST(under_a_users_mpirun_one_rank_says_how_many_are_needed)
{
    g_autoptr(TestRun) run =
        run_with_mpi(TEST_MPIRUN " -np 2 \"$WPSE\" measure s.yaml -n 2 -p 4 </dev/null");
    if (!run)
        return;
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "not 2; give mpirun -np 11");
    CU_ASSERT(strstr(run->err, "wpse: ") == g_strrstr(run->err, "wpse: "));
}

TEST(what_cannot_be_measured_is_refused_before_a_rank_starts)
{
    static const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {
        {"", "give a scenario", 2},
        {"n.tcpn", "only a scenario", 2},
        {"s.yaml --set policy.timeout=1s", "policy.timeout: cannot be measured", 1},
        {"s.yaml --set cluster.searcher_queue=1", "cluster.searcher_queue: cannot be measured", 1},
        {"s.yaml --set machine.cores=4 --set cluster.threads=2", "has one thread", 1},
        {"s.yaml --set work.service=1 --set load.rate=0.5", "is in cost units", 1},
        {"s.yaml -p 255", "need 257 ranks", 1},
        {"s.yaml --answers a.run", "--answers needs work.index", 2},
        {"s.yaml -o s.yaml", "-o: this command also uses s.yaml", 2},
        {"s.yaml -o none/m.json", "none/m.json", 1},
        {"i.yaml -o m --answers ./m", "also uses ./m", 2},
        {"s.yaml -o /dev/fd/3 3>m", "the ranks cannot reach /dev/fd/3", 2},
        {"i.yaml --set work.queries=/dev/stdin <s.yaml", "cannot reach /dev/stdin", 2},
        {"i.yaml --set work.queries=/dev/null", "must be a file and not a pipe", 2},
        {"s.yaml --duration 25h", "over the limit", 2},
    };
    write_scenarios();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strconcat("cd mose\n" INDEXED "PATH= \"$WPSE\" measure ", cases[i].arguments, NULL);
        g_autoptr(TestRun) run = test_shell(script);
        ASSERT_CONTAINS(run->err, cases[i].message);
        CU_ASSERT_EQUAL(run->status, cases[i].status);
    }
}

TEST(a_missing_mpirun_is_named_with_its_package)
{
    g_autoptr(TestRun) run = run_with_mpi("PATH=/none \"$WPSE\" measure s.yaml");
    if (run)
        ASSERT_CONTAINS(run->err, "install Debian's openmpi-bin");
}
