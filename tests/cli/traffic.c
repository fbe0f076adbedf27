/* Traffic as a user sees it: the reports by hour and by class, and the states of its nets. */
#include "tests/cli/results.h"

TEST(an_overloaded_peak_is_named_with_the_hour_by_which_it_clears)
{
    test_write("day.yaml", "work.service: 10 ms\n"
                           "load: {rate: 60/s, daily: {curve: [20, 20, 150, 70, 30, 70]}}\n");
    g_autoptr(TestRun) text = test_simulate("day.yaml --plot");
    ASSERT_CONTAINS(text->out, "Latency in each period");
    CU_ASSERT_EQUAL(text->status, 0);
    ASSERT_CONTAINS(text->out, "overloaded from 08:00 to 12:00; the backlog clears by 20:00\n");
    ASSERT_CONTAINS(text->out, "Peak        08:00 to 12:00");
    g_autoptr(TestRun) json = test_simulate("day.yaml --json");
    ASSERT_CONTAINS(test_result_text(json, "periods.peak.state"), "overloaded");
    ASSERT_NEAR(test_result_number(json, "periods.peak.start"), 8 * 3600, 1e-6);
    ASSERT_NEAR(test_result_number(json, "periods.peak.throughput.value"), 100, 1);
    g_autoptr(TestRun) worse = test_simulate("day.yaml --set load.rate=130/s");
    ASSERT_CONTAINS(worse->out, "the backlog does not clear within the day");
}

/* A query costs F for each document that has its word: 3 for "cat", 1 for "dog", 2 for "eel". */
TEST(a_class_replays_its_own_log_and_its_name_stays_text)
{
    test_write("pets.trec", "<DOC><DOCNO>a</DOCNO>cat eel</DOC><DOC><DOCNO>b</DOCNO>cat eel</DOC>"
                            "<DOC><DOCNO>c</DOCNO>cat dog</DOC>");
    test_write("cats.txt", "cat\n");
    test_write("dogs.txt", "dog\n");
    test_write("eels.txt", "eel\n");
    test_run_free(test_wpse("index", "-o", "pets.idx", "pets.trec", NULL));
    test_write("pets.yaml",
               "work: {index: pets.idx, queries: cats.txt}\ncosts: {F: 1, R: 0, l: 0}\n"
               "load.users: 1\nrun.queries: 300\n"
               "load.classes: {'%s \"猫\"': {share: 50%}, dogs: {queries: dogs.txt}}\n");
    g_autoptr(TestRun) json = test_simulate("pets.yaml --json --answers pets.run");
    ASSERT_NEAR(test_result_number(json, "classes.dogs.latency.mean.value"), 1, 0);
    ASSERT_CONTAINS(json->out, "\"%s \\\"猫\\\"\"");
    ASSERT_CONTAINS(test_read("pets.run"), "2 Q0 c 1 ");
    g_autoptr(TestRun) text = test_simulate("pets.yaml");
    ASSERT_CONTAINS(text->out, "\n%s \"猫\"     ");

    test_write("own.yaml", "work.index: pets.idx\ncosts: {F: 1, R: 0, l: 0}\nload.users: 1\n"
                           "run.queries: 300\nload.classes:\n  dogs: {queries: dogs.txt}\n"
                           "  eels: {share: 10%, queries: eels.txt}\n");
    g_autoptr(TestRun) own = test_simulate("own.yaml --json");
    ASSERT_NEAR(test_result_number(own, "classes.eels.latency.mean.value"), 2, 0);
}

TEST(every_kind_of_traffic_can_be_explored_and_has_no_deadlock)
{
    static const char *const loads[] = {
        "{rate: 1/s, bursts: {factor: 3, lasts: 1 s, every: 5 s}, daily: {curve: [1, 0, 2]}}",
        "{rate: 1/s, indexing: {rate: 1/s, time: 0.5 s}}",
        "{replay: {file: few.txt}, classes: {a: {share: 50%}, b: {service: 2 s}}}",
    };
    test_write("few.txt", "0\n0.5\n");
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        g_autofree char *text =
            g_strdup_printf("work.service: 1 s\nrun.queries: 2\nload: %s\n", loads[i]);
        test_write("few.yaml", text);
        g_autoptr(TestRun) run = test_wpse("states", "few.yaml", "--json", NULL);
        CU_ASSERT_EQUAL(run->status, 0);
        ASSERT_CONTAINS(test_result_text(run, "complete"), "true");
        ASSERT_CONTAINS(test_result_text(run, "deadlock"), "false");
    }
}

TEST(no_output_replaces_a_file_that_the_traffic_reads)
{
    test_write("kept.csv", "0\n1\n");
    test_write("kept.yaml", "work.service: 1 s\nload.replay.file: kept.csv\n");
    g_autoptr(TestRun) run = test_simulate("kept.yaml --trace kept.csv");
    CU_ASSERT_EQUAL(run->status, 2);
    CU_ASSERT_STRING_EQUAL(test_read("kept.csv"), "0\n1\n");
}
