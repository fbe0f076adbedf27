/* Saving and resuming a sweep. */
#include "tests/cli/sweep/script.h"

#include <string.h>

/* Two quick points, and one that would take minutes. */
#define START_ENDLESS(file)                                                                        \
    "\"$WPSE\" sweep s.yaml --vary run.queries=200,300,1e9 -o " file " >out 2>err &\n"             \
    "await " file ".journal 3\n"

TEST(a_journal_that_is_cut_anywhere_resumes_to_the_same_bytes)
{
    g_autoptr(TestRun) run = test_sweep(
        "go() { sweep s.yaml --vary cluster.p=1..3 -o $1; }\n"
        "go whole.csv >whole.txt; two=$(head -3 whole.csv.journal | wc -c)\n"
        "for n in 0 9 30 $((two - 2)) $((two - 1)) $two $((two + 400)); do\n"
        "  head -c $n whole.csv.journal >$n.csv.journal\n"
        "  go $n.csv | cmp - whole.txt; cmp $n.csv whole.csv; grep -c '{\"point\"' $n.csv.journal\n"
        "done");
    CU_ASSERT_STRING_EQUAL(run->out, "3\n3\n3\n3\n3\n3\n3\n");
    ASSERT_CONTAINS(run->err, "already has 1 of the 3");
    ASSERT_CONTAINS(run->err, "already has 2 of the 3");
    CU_ASSERT(!strstr(run->err, "warning"));
}

TEST(a_second_sweep_is_refused_and_a_killed_one_keeps_its_points)
{
    g_autoptr(TestRun) run = test_sweep(START_ENDLESS(
        "r.csv") "sweep s.yaml --vary cluster.p=1 -o r.csv; echo $?\n"
                 "kill -9 $!; wait\n"
                 "sweep s.yaml --vary run.queries=200,300,400 -o r.csv >/dev/null\n"
                 "sweep s.yaml --vary run.queries=200,300,400 --format csv | cmp - r.csv");
    CU_ASSERT_STRING_EQUAL(run->out, "1\n");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->err, "r.csv is in use by another sweep");
    ASSERT_CONTAINS(run->err, "already has 2 of the 3");
}

TEST(an_interrupted_sweep_gives_the_points_so_far)
{
    static const char *const scripts[] = {
        START_ENDLESS("r.json") "kill -INT $!; wait $!; echo $? >>err; cat err out >&2; cat r.json",
        START_ENDLESS("r.json") "kill $!; wait $!; echo $? >>err; cat err out >&2; cat r.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autoptr(TestRun) run = test_sweep(scripts[i]);
        ASSERT_CONTAINS(run->err, "interrupted with 2 of 3 points; the same command resumes\n3\n");
        ASSERT_CONTAINS(run->err, "  300  ");
        ASSERT_NEAR(test_result_number(run, "missing"), 1, 0);
        ASSERT_NEAR(test_result_number(run, "points[1].queries"), 300, 0);
    }
}

TEST(a_wider_grid_and_a_scenario_that_means_the_same_reuse_the_points)
{
    g_autoptr(TestRun) run = test_sweep(
        "sweep s.yaml --vary cluster.p=1,2 -o r.csv >/dev/null\n"
        "sed -i -e 's|50/s|3000/min|' -e '1i # A comment' -e '$a plan: {survive: 1}' s.yaml\n"
        "sweep s.yaml --vary cluster.n=1,2 cluster.p=3,2,1 -o r.csv --format csv >out\n"
        "cmp out r.csv; ls r.*");
    CU_ASSERT_STRING_EQUAL(run->err, "r.csv.journal already has 2 of the 6 points.\n");
    CU_ASSERT_STRING_EQUAL(run->out, "r.csv\nr.csv.journal\n");
}

TEST(a_file_is_known_by_its_bytes_and_not_by_its_name)
{
    g_autoptr(TestRun) run = test_sweep(
        "indexed; sweep i.yaml --vary cluster.p=1 -o r.csv >/dev/null 2>&1; mv q.txt moved.txt\n"
        "sweep i.yaml --vary cluster.p=1 --set work.queries=./moved.txt -o r.csv");
    ASSERT_CONTAINS(run->err, "already has 1 of the 1 points");
}

/* The second sweep must be as if the first had never run, and the first's file must be kept. */
static void check_apart(const char *setup, const char *arguments, const char *change)
{
    g_autofree char *script =
        g_strdup_printf("%s\ngo() { sweep %s $more \"$@\"; }\n"
                        "go -o r.csv --format csv >first\n%s\ngo -o r.csv >/dev/null\n"
                        "cmp first r.old1.csv && go --format csv | cmp - r.csv && echo apart",
                        setup, arguments, change);
    g_autoptr(TestRun) run = test_sweep(script);
    CU_ASSERT_STRING_EQUAL(run->out, "apart\n");
    CU_ASSERT(!strstr(run->err, "already has"));
    ASSERT_CONTAINS(run->err, "r.csv held other results, and is kept as r.old1.csv");
}

TEST(a_changed_scenario_never_mixes_with_old_results)
{
    check_apart("", "s.yaml --vary cluster.p=1", "sed -i s/10/11/ s.yaml");
    check_apart("", "s.yaml --vary cluster.p=1", "more='--set costs.l=1ms'");
    check_apart("more='--seed 9007199254740992'", "s.yaml --vary cluster.p=1",
                "more='--seed 9007199254740993'");
    check_apart("indexed", "i.yaml --vary cluster.p=1", "echo blue >>q.txt");
    check_apart("indexed", "i.yaml --vary cluster.p=1", "echo fish >d/3.txt; indexed");
    check_apart("\"$WPSE\" nets own >/dev/null", "s.yaml --net own/cluster.tcpn --vary cluster.p=1",
                "echo >>own/merge.tcpn");
}

TEST(a_changed_net_never_mixes_with_old_results)
{
    check_apart("", "n.tcpn --vary a=1,2", "sed -i 's/= 1$/= 2/' b.tcpn");
    check_apart("", "n.tcpn --vary a=1,2", "more='--set b=2'");
    check_apart("", "n.tcpn --vary a=1,2", "more='--replications 2'");
    check_apart("", "n.tcpn --vary a=1,2", "more='--seed 2'");
}

TEST(a_file_that_changes_during_a_sweep_stops_it)
{
    g_autoptr(TestRun) run =
        test_sweep("indexed; sweep i.yaml --vary run.seed=1..300 --set run.queries=20000"
                   " --threads 1 -o r.csv & await r.csv.journal 2; echo blue >>q.txt; wait $!");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "q.txt: it changed while the sweep ran");
}

TEST(a_file_with_anything_that_the_new_results_lack_is_kept)
{
    g_autoptr(TestRun) run =
        test_sweep("go() { sweep n.tcpn -o r.csv --vary $1 >/dev/null; }\n"
                   "echo mine >r.csv; go a=1,2; go a=1,2; go a=1; echo edited >>r.csv; go a=1..3\n"
                   "wc -l r*.csv | tr -s ' '");
    CU_ASSERT_STRING_EQUAL(run->out,
                           " 4 r.csv\n 1 r.old1.csv\n 3 r.old2.csv\n 3 r.old3.csv\n 11 total\n");
    ASSERT_CONTAINS(run->err, "already has 2 of the 3");
}

TEST(a_damaged_line_is_run_again_and_a_strange_journal_is_left_alone)
{
    g_autoptr(TestRun) run =
        test_sweep("go() { sweep n.tcpn --vary a=7,8 -o $1; }\n"
                   "go r.csv >first; sed -i 's/\"number\",7,/\"number\",9,/' r.csv.journal; go "
                   "r.csv | cmp - first\n"
                   "echo 'wpse sweep journal 2' >a.csv.journal; printf notes >b.csv.journal\n"
                   "go a.csv || go b.csv || cat a.csv.journal b.csv.journal");
    CU_ASSERT_STRING_EQUAL(run->out, "wpse sweep journal 2\nnotes");
    ASSERT_CONTAINS(run->err, "r.csv.journal has damaged lines (1)");
    ASSERT_CONTAINS(run->err,
                    "a.csv.journal is a journal of version 2, and this wpse reads version 1");
    ASSERT_CONTAINS(run->err, "b.csv.journal is not a sweep's journal");
}

TEST(a_last_line_that_lacks_only_its_end_is_kept)
{
    g_autoptr(TestRun) run =
        test_sweep("go() { sweep n.tcpn --vary $1 -o r.csv >/dev/null; }\n"
                   "go a=1; head -n 2 r.csv.journal | head -c -1 >cut; mv cut r.csv.journal\n"
                   "go a=2; go a=1,2");
    ASSERT_CONTAINS(run->err, "already has 2 of the 2");
    CU_ASSERT(!strstr(run->err, "damaged"));
}

TEST(a_full_disk_stops_a_sweep_and_loses_no_saved_point)
{
    g_autoptr(TestRun) run =
        test_sweep("go() { sweep n.tcpn --vary a=1..20 \"$@\"; }\n"
                   "(ulimit -f 8; go -o r.csv); echo $?; go -o r.csv >/dev/null\n"
                   "go --format csv | cmp - r.csv");
    CU_ASSERT_STRING_EQUAL(run->out, "1\n");
    ASSERT_CONTAINS(run->err,
                    "cannot write r.csv.journal: File too large\nr.csv.journal already has");
    CU_ASSERT_EQUAL(run->status, 0);
}
