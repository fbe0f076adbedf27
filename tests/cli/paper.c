/* wpse paper sync, async and errata, as a reader of the paper runs them. */
#include "tests/cli/results.h"

#include <string.h>

static TestRun *paper(const char *arguments)
{
    return test_command("paper %s", arguments);
}

static void check_prints(const char *arguments, const char *part)
{
    g_autoptr(TestRun) run = paper(arguments);
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, part);
}

static void check_refuses(const char *arguments, int status, const char *message)
{
    test_check_refused(paper(arguments), status, message);
}

/* Writes the nets to `edited`, and applies the sed script to paper.tcpn. */
static void edit_net(const char *edit)
{
    g_autofree char *script = g_strdup_printf(
        "rm -rf edited && \"$WPSE\" nets edited && sed -i '%s' edited/paper.tcpn", edit);
    g_autoptr(TestRun) run = test_shell(script);
    CU_ASSERT_EQUAL(run->status, 0);
}

TEST(paper_prints_the_table_and_three_totals)
{
    g_autoptr(TestRun) run = paper("sync");
    ASSERT_CONTAINS(run->out, "t7  send        50   90   94  114  118  138  142\n");
    ASSERT_CONTAINS(run->out, "Equation 2 as printed        542\n"
                              "The sum of the last column   491\n"
                              "The corrected closed form    491\n");
    check_prints("sync --steps 30", "SS30\n");
}

TEST(paper_gives_half_of_an_odd_q_and_a_part_of_a_posting)
{
    g_autoptr(TestRun) run = paper("async --set q=3 --set K=10 -p 3 --set F=7 --json");
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "steps[3].t8"), "1.5");
    ASSERT_NEAR(test_result_number(run, "steps[3].t5"), 4.5 * 10 * 7, 0);
    ASSERT_NEAR(test_result_number(run, "equation.corrected"),
                test_result_number(run, "equation.sum"), 0);
}

TEST(paper_writes_each_format)
{
    check_prints("sync --steps 2 --format csv",
                 "step,t0,t1,t2,t3,t4,t5,t6,t7,t8,sum,printed,corrected,rankings\n"
                 "1,2,2,0,0,8,0,0,50,0,62,122,62,0\n");
    check_prints("sync --steps 2 --format markdown",
                 "| --- | --- | ---: | ---: |\n| t0 | inject | 2 | 2 |\n");
    check_prints("sync --symbolic --format latex", "$t_5$ & $(q + \\frac{q}{2})KF$");
    check_prints("async --set latency=per_reply --format latex", "latency=per\\_reply");
    check_prints("async --symbolic --steps 1 --format csv", "\n1,q,q,0,0,qP,0,0,qP + qPl,0,");
    g_autoptr(TestRun) run = paper("sync --symbolic --json");
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "symbolic.steps[5].t7"),
                           "\"qP + 2qK + qP + log P + Pl\"");
}

TEST(paper_an_edit_to_an_arc_changes_the_numbers_and_the_formulas)
{
    /* Each broadcast goes out twice, so twice the queries are fetched in the next step. */
    edit_net("s/give p5(y/give 2 of p5(y/");
    g_autoptr(TestRun) run = paper("sync --net edited/paper-sync.tcpn --symbolic --json");
    ASSERT_NEAR(test_result_number(run, "steps[1].t2"), 2 * 2 * 4, 0);
    CU_ASSERT_STRING_EQUAL(test_result_text(run, "symbolic.steps[1].t5"), "\"2qKF\"");
    check_prints("async --net edited/paper-async.tcpn", "this net's costs differ");
}

TEST(paper_sets_a_parameter_that_a_net_has_added)
{
    edit_net("s/^param F/param seek : real = 0\\n&/; s/fetched(w, fetcher) \\* F/& + w.n * seek/");
    check_prints("sync --net edited/paper-sync.tcpn --set seek=5 --symbolic", "5qP + qKF");
    check_prints("sync --net edited/paper-sync.tcpn --set seek=5", "seek=5.");
    check_refuses("sync --net edited/paper-sync.tcpn --set sek=5", 2, "did you mean \"seek\"?");
}

TEST(paper_names_what_is_wrong_with_an_edited_net)
{
    edit_net("s/postings \\* R/postings * log2(K) * R/");
    check_refuses("sync --net edited/paper-sync.tcpn --symbolic", 1, "t6 of step 3 has no formula");
    edit_net("s/counter t4//; s/charge t4/charge broadcasting/");
    check_refuses("sync --net edited/paper-sync.tcpn", 1, "the table needs a counter named t4");
    edit_net("s/Finish = fixed$/Finish = half/");
    check_refuses("sync --net edited/paper-sync.tcpn", 1, "choose with --set finish=half");
    edit_net("/give coming/d");
    check_refuses("async --net edited/paper-async.tcpn --steps 9", 1, "in step 5 the net is dead");
}

TEST(paper_refuses_the_net_of_the_other_mode)
{
    edit_net("");
    check_refuses("sync --net edited/paper-async.tcpn", 1, "run it with `wpse paper async`");
    check_refuses("async --net edited/paper-sync.tcpn", 1, "run it with `wpse paper sync`");
}

TEST(paper_nets_run_on_every_processor_as_any_net_does)
{
    edit_net("");
    g_autoptr(TestRun) run = test_simulate("edited/paper-sync.tcpn --set P=5 --until 2.5 --json");
    ASSERT_NEAR(test_result_number(run, "fired.t4"), 3 * 5, 0);
    ASSERT_NEAR(test_result_number(run, "fired.t5"), 2 * 5 * 5, 0);
    ASSERT_NEAR(test_result_number(run, "fired.t7"), 3, 0);
}

TEST(paper_sets_real_queries_beside_the_assumption)
{
    test_write("paper.trec", "<DOC><DOCNO>1</DOCNO>cat dog</DOC><DOC><DOCNO>2</DOCNO>cat</DOC>"
                             "<DOC><DOCNO>3</DOCNO>cat</DOC>");
    test_write("paper.txt", "cat dog\n");
    test_run_free(test_wpse("index", "-o", "paper.idx", "paper.trec", NULL));
    /* One posting of each list a round: cat's takes three rounds, and one document has both. */
    g_autoptr(TestRun) run =
        paper("sync --index paper.idx --queries paper.txt -p 1 --set K=1 --set q=1 --json");
    ASSERT_NEAR(test_result_number(run, "ledger.rankings"), 7 * 3, 0);
    ASSERT_NEAR(test_result_number(run, "ledger.ranked"), 7 * 4, 0);
    ASSERT_NEAR(test_result_number(run, "intersected.ledger.ranked"), 7 * 2, 0);
    ASSERT_NEAR(test_result_number(run, "assumed.steps[4].t8"), 0.75, 0);
    check_prints("sync --index paper.idx --queries paper.txt -p 1 --set K=1",
                 "Ranked queries that finish            33.3%        33.3%    50.0%\n");
    check_refuses("sync --index paper.idx --queries paper.txt --set q=1.5", 2, "q is 1.5");
    check_refuses("sync --index paper.idx --queries paper.txt --symbolic", 2, "do not go together");
    check_refuses("sync --index paper.txt --queries paper.txt", 1, "paper.txt");
}

TEST(paper_errata_have_the_figures_of_the_analysis)
{
    static const struct {
        const char *path;
        double first, second;
    } figures[] = {
        /* With q = 2, P = 4, K = 20, l = 10 and N = 200. */
        {"errata[0].figures[0]", 138 + 8, 138},
        {"errata[1].figures[0]", 222 - 2 * 10, 222},
        {"errata[1].figures[1]", 2.0 / 3, 1},
        {"errata[2].figures[2]", 50.5 * 2, 2 * 2},
        {"errata[3].figures[1]", 200, 100.5 * 2},
        {"errata[4].figures[0]", 2 + 200 * 30 + 4000 + 4000 + 8 + 42,
         5 + 200 * 48 + 4000 + 8000 + 16 + 42},
        {"errata[5].figures[1]", 48 + (8 + 2) * 10, 48 + (8 + 8) * 10},
        {"errata[6].figures[0]", 0, 1.5},
        {"errata[7].figures[2]", 400 - 198, 1},
    };
    g_autoptr(TestRun) run = paper("errata --json");
    ASSERT_NEAR(test_result_number(run, "cells.equal"), 96, 0);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(figures); i++) {
        g_autofree char *path = g_strdup_printf("%s.values[%zu]", figures[i / 2].path, i % 2);
        ASSERT_NEAR(test_result_number(run, path),
                    i % 2 ? figures[i / 2].second : figures[i / 2].first, 1e-9);
    }
    check_prints("errata", "8. The load is closed");
    check_prints("errata --format csv", "5,\"Equation 2, and step N of the net\",The sum,10903\n");
}

TEST(paper_errata_warn_of_values_that_hide_a_point)
{
    /* The misprint is P/2 for qP/2. */
    g_autoptr(TestRun) run = paper("errata --set q=1 --steps 4 --json");
    ASSERT_NEAR(test_result_number(run, "errata[1].figures[0].values[0]"),
                test_result_number(run, "errata[1].figures[0].values[1]"), 0);
    ASSERT_CONTAINS(run->err, "give the same figures");
}

TEST(paper_names_bad_input)
{
    check_refuses("sync --set P=0", 2, "P: \"0\" is not a whole number from 1 to 1,024");
    check_refuses("sync -p 1025", 2, "-p: \"1025\"");
    check_refuses("sync --set F=-1", 2, "F: \"-1\" is negative");
    check_refuses("sync --set q=0", 2, "q is 0");
    check_refuses("async --set l=20us", 2, "l: \"20us\" is a time");
    check_refuses("sync --set Q=2", 2, "no parameter \"Q\"; it has q, P, K");
    check_refuses("async --set barrier=early", 2, "no parameter \"barrier\"");
    check_refuses("sync --set finish=halv", 2, "did you mean \"half\"?");
    check_refuses("sync --set N=20", 2, "write --steps 20");
    check_refuses("compare --set N=20", 2, "no parameter \"N\"");
    check_refuses("sync --set q=2,P=4", 2, "give each its own --set");
    check_refuses("sync --set barrier=early --symbolic", 2, "leave out --symbolic");
    check_refuses("sync --steps 10001", 2, "--steps: \"10001\"");
    check_refuses("sync --steps 1001 --symbolic", 2, "--symbolic takes at most 1000");
    check_refuses("sync --steps 500 -p 1000", 2, "500 steps are too many for this P");
    check_refuses("sync --json --format csv", 2, "disagree");
    check_refuses("sync --top 5", 2, "need --index");
    check_refuses("errata --steps 3", 2, "at least 4");
    check_refuses("synk", 2, "did you mean \"sync\"?");
    check_prints("sync --steps 10000 -p 1 --format csv", "\n10000,");
}
