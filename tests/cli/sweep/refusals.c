/* What a sweep refuses before it simulates anything. */
#include "tests/cli/sweep/script.h"

/* A journal would show that it had started. */
static void check_refused(const char *setup, const char *arguments, int status, const char *message)
{
    g_autofree char *script = g_strdup_printf(
        "%s\nsweep -o r.csv %s; status=$?; ls | grep '^r\\.'; exit $status", setup, arguments);
    g_autoptr(TestRun) run = test_sweep(script);
    ASSERT_CONTAINS(run->err, message);
    CU_ASSERT_EQUAL(run->status, status);
    CU_ASSERT_STRING_EQUAL(run->out, "");
}

TEST(a_bad_command_line_for_a_sweep_is_refused)
{
    static const char *const cases[][2] = {
        {"s.yaml", "say what to vary"},
        {"s.yaml --vary cluster.p", "give KEY=VALUES"},
        {"s.yaml --vary cluster.p=8..1", "cluster.p: the range 8..1 is empty"},
        {"s.yaml --vary cluster.n=1..1000 cluster.k=1..1000 cluster.p=1..1000", "1,000,000,000"},
        {"s.yaml --vary cluster.p=1..8 x2", "put quotes around"},
        {"s.yaml --vary cluster.p=1,2 -p 4", "cluster.p is both set and varied"},
        {"s.yaml --vary p=1,2", "did you mean \"cluster.p\""},
        {"s.yaml --vary cluster.n=1..1000 cluster.p=1..999,0", "--vary cluster.p=0: "},
        {"s.yaml --vary run.seed=-1..2500", "--vary run.seed=-1: "},
        {"s.yaml --vary plan.survive=0,1", "only wpse plan reads it"},
        {"s.yaml --vary cluster.p=1 --firings 10", "--firings is for a net"},
        {"s.yaml --vary cluster.p=1 -o r.xlsx", "end the name with .csv or .json"},
        {"n.tcpn --vary a=1 -p 2", "-p is for a scenario"},
        {"n.tcpn --vary a=1 --precision 1%", "has a \"final\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_refused("", cases[i][0], 2, cases[i][1]);
}

TEST(a_mistake_of_every_point_or_a_bad_value_is_refused)
{
    check_refused("echo 'costs: {l: soon}' >>s.yaml", "s.yaml --vary cluster.p=1..4", 1,
                  "s.yaml:4:");
    check_refused("", "s.yaml --vary faults.down=2,3", 1, "more than the 1 machine");
    check_refused("", "n.tcpn --vary a=1,2 b=99..101", 2, "--vary:1:3: 101 is not from 1 to 100");
    check_refused("", "n.tcpn --vary c=1,2", 2, "has no parameter \"c\"");
    check_refused("indexed", "i.yaml --vary work.queries=q.txt,lost.txt", 1, "lost.txt: No such");
    check_refused("indexed", "i.yaml --vary work.index=i.idx,q.txt", 1, "work.index: q.txt");
    check_refused("indexed", "i.yaml --vary work.queries=/dev/null", 1, "must be a plain file");
}

TEST(an_index_that_fits_at_no_point_is_a_failure)
{
    g_autoptr(TestRun) run = test_sweep("indexed; sweep i.yaml --vary machine.disk.size=1B,2B");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->err, "no point is possible. At machine.disk.size=1B: ");
}

TEST(a_sweep_never_writes_over_an_input)
{
    g_autoptr(TestRun) run =
        test_sweep("indexed; cp q.txt q.csv; cp q.txt q.json.journal; ln -s b.tcpn b.csv; cksum q* "
                   "b* >before\n"
                   "sweep i.yaml --vary work.queries=q.txt,q.csv -o ./q.csv; echo $?\n"
                   "sweep i.yaml --vary work.queries=q.json.journal -o q.json; echo $?\n"
                   "sweep n.tcpn --vary a=1 -o b.csv; echo $?\n"
                   "sweep i.yaml --vary cluster.p=1 --plot q.txt; echo $?\n"
                   "cksum q* b.* | sort >after; grep -v before before | sort | cmp - after");
    CU_ASSERT_STRING_EQUAL(run->out, "2\n2\n2\n2\n");
    ASSERT_CONTAINS(run->err, "./q.csv is an input");
    ASSERT_CONTAINS(run->err, "q.json.journal is an input");
    ASSERT_CONTAINS(run->err, "b.csv is an input");
    ASSERT_CONTAINS(run->err, "--plot: q.txt is an input");
}
