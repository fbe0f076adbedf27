/* A workflow through each command that takes one. */
#include "tests/cli/results.h"
#include "tests/models/workflow/workflows.h"

#include <math.h>
#include <string.h>

#define SHARDS WORKFLOW "workflow.shard: 2 MB\nworkflow.optimise: 100 kB/s\n"
#define PLAN                                                                                       \
    SHARDS "plan:\n  target: {duration: 90 s}\n"                                                   \
           "  vary: {workflow.builders: 1..6, workflow.fat_nodes: 1..4}\n"

TEST(a_workflow_is_reported_as_text_as_json_and_as_a_chart)
{
    test_write("archive.yaml", WORKFLOW);
    g_autoptr(TestRun) text = test_simulate("archive.yaml --plot archive.svg --trace archive.json");
    ASSERT_CONTAINS(text->out, "Bottleneck  builders");
    ASSERT_CONTAINS(text->out, "twice the builders would save 49% of the time");
    ASSERT_CONTAINS(test_read("archive.svg"), "searchable");
    ASSERT_CONTAINS(test_read("archive.json"), "dispatch");
    g_autoptr(TestRun) json = test_simulate("archive.yaml --json");
    CU_ASSERT_EQUAL(test_result_number(json, "workflow.duration.high"), 121);
    CU_ASSERT_EQUAL(test_result_number(json, "workflow.files"), 12);
    ASSERT_NEAR(test_result_number(json, "utilisation.parsers"), 12.0 / 121, 1e-9);
    ASSERT_CONTAINS(test_result_text(json, "course"), "\"time\":121.0,\"indexed\":1.0");
}

TEST(a_stuck_workflow_and_an_option_for_clusters_have_their_own_exit_statuses)
{
    test_write("stuck.yaml", WORKFLOW "workflow.builders: 3\nworkflow.shard: 4 MB\n"
                                      "workflow.storage: 6 MB");
    g_autoptr(TestRun) stuck = test_simulate("stuck.yaml");
    CU_ASSERT_EQUAL(stuck->status, 3);
    ASSERT_CONTAINS(stuck->out, "stuck: with 50.0% indexed, the builders wait for room");
    const char *const commands[] = {"simulate stuck.yaml --explain",
                                    "simulate stuck.yaml --capacity p99=1s", "calibrate stuck.yaml",
                                    "measure stuck.yaml"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(TestRun) run = test_command("%s", commands[i]);
        CU_ASSERT(run->status == 1 || run->status == 2);
        ASSERT_CONTAINS(run->err, "workflow");
    }
}

TEST(a_plan_finds_the_fewest_machines_that_a_sweep_of_all_of_them_finds)
{
    test_write("deadline.yaml", PLAN);
    g_autoptr(TestRun) sweep =
        test_shell("\"$WPSE\" sweep deadline.yaml --vary workflow.builders=1..6 --vary "
                   "workflow.fat_nodes=1..4 "
                   "--format csv | awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next } "
                   "$at[\"workflow.duration\"] <= 90 { print $1 + $2 }' | sort -n | head -n 1");
    g_autoptr(TestRun) plan = test_wpse("plan", "deadline.yaml", "--json", NULL);
    /* Two builders seal six shards from 21 s on, and two fat nodes take 60 s for them. */
    ASSERT_CONTAINS(sweep->out, "4\n");
    CU_ASSERT_EQUAL(test_result_number(plan, "best.price"), 4);
    CU_ASSERT_EQUAL(test_result_number(plan, "best.duration"), 82);

    g_autoptr(TestRun) priced =
        test_wpse("plan", "deadline.yaml", "--set", "plan.price.builder=100", "--set",
                  "plan.price.fat_node=7", "--all", "--report", "deadline.html", NULL);
    ASSERT_CONTAINS(priced->out, "Answer      builders 2, fat nodes 2, for 214");
    ASSERT_CONTAINS(priced->out, "late: at least 2.00 min for the builders alone");
    ASSERT_CONTAINS(test_read("deadline.html"), "<b>builders 2, fat nodes 2</b>");
    CU_ASSERT(!strstr(priced->err, "free") && !strstr(plan->err, "free"));

    g_autoptr(TestRun) partly =
        test_wpse("plan", "deadline.yaml", "--set", "plan.price.builder=100", NULL);
    ASSERT_CONTAINS(partly->err,
                    "workflow.fat_nodes is varied and has no price, so it counts as free");
}

TEST(a_plan_for_the_first_shard_is_judged_by_that_and_shows_all_the_files)
{
    /* A builder fills a shard in 20 s. Fat nodes shorten the whole, but not the way to the first.
     */
    test_write("first.yaml",
               SHARDS "plan: {target.first_shard: 50 s, vary.workflow.shard: [2 MB, 1 MB, 4 MB]}");
    g_autoptr(TestRun) run =
        test_wpse("plan", "first.yaml", "--set", "workflow.file=2 kB", "--json", NULL);
    ASSERT_CONTAINS(test_result_text(run, "best.values"), ":1000000}");
    ASSERT_NEAR(test_result_number(run, "best.first_shard"), 10 + 10, 0.01);
    CU_ASSERT_EQUAL(test_result_number(run, "simulation.workflow.files"), 60000);
}

TEST(a_plan_leaves_room_for_bad_luck)
{
    /* One builder takes 121 s and its wait, so that is in time on average, and often late. */
    test_write("luck.yaml",
               WORKFLOW "workflow.job.wait: uniform(0 s, 20 s)\n"
                        "plan: {target.duration: 138 s, vary.workflow.builders: 1..3}");
    g_autoptr(TestRun) run =
        test_wpse("plan", "luck.yaml", "--all", "--set", "run.replications=1", NULL);
    ASSERT_CONTAINS(run->out, "Answer      builders 2");
    CU_ASSERT(g_regex_match_simple("late: 2\\.[0-2]\\d min \\(up to 2\\.[3-5]", run->out, 0, 0));
}

TEST(a_plan_that_no_candidate_meets_shows_the_closest)
{
    test_write("deadline.yaml", PLAN);
    g_autoptr(TestRun) run =
        test_wpse("plan", "deadline.yaml", "--set", "plan.target.duration=5s", "--json", NULL);
    CU_ASSERT_EQUAL(run->status, 3);
    ASSERT_CONTAINS(test_result_text(run, "best"), "null");
    ASSERT_CONTAINS(test_result_text(run, "closest.outcome"), "late");
    g_autoptr(TestRun) wrong =
        test_wpse("plan", "deadline.yaml", "--set", "plan.target.p99=1s", NULL);
    ASSERT_CONTAINS(wrong->err, "first_shard");
}

TEST(sample_archives_give_the_shares_that_their_text_and_their_index_have)
{
    enum { PAGES = 50, TEXT_BYTES = 24 };
    g_autoptr(GString) warc = g_string_new(NULL);
    for (int page = 0; page < PAGES; page++) {
        g_autofree char *block = g_strdup_printf(
            "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\nwords of the page no %03d", page);
        g_string_append_printf(
            warc,
            "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.test/%d"
            "\r\nContent-Length: %zu\r\n\r\n%s\r\n\r\n",
            page, strlen(block), block);
    }
    test_write("sample/one.warc", warc->str);
    test_write("sample/notes.txt", "no archive");
    test_write("sampled.yaml", "workflow:\n  size: 1 GB\n  index_share: 1%  # assumed\n");
    g_autoptr(TestRun) run =
        test_wpse("calibrate", "sample", "--duration", "1ms", "-o", "rates.json", "--json", NULL);
    g_autoptr(TestRun) index =
        test_shell("\"$WPSE\" index -o sample.idx sample/one.warc >/dev/null && wc -c <sample.idx");
    CU_ASSERT_EQUAL(test_result_number(run, "observed.archive_bytes"), (double)warc->len);
    CU_ASSERT_EQUAL(test_result_number(run, "observed.text_bytes"), PAGES * TEXT_BYTES);
    double index_share = g_ascii_strtod(index->out, NULL) / (double)warc->len;
    g_autoptr(TestRun) used = test_simulate("sampled.yaml --set profile=rates.json --json");
    ASSERT_NEAR(test_result_number(used, "workflow.peak_storage.value"), 1e9 * index_share, 1e6);
    ASSERT_CONTAINS(used->err, "a sample under 100 MB");

    g_string_truncate(warc, warc->len - 20);
    test_write("cut.warc", warc->str);
    g_autoptr(TestRun) cut = test_wpse("calibrate", "cut.warc", "--duration", "1ms", NULL);
    ASSERT_CONTAINS(cut->err, "in 1 place; the first is cut.warc");

    g_autoptr(TestRun) mixed = test_wpse("calibrate", "sample", "sampled.yaml", NULL);
    ASSERT_CONTAINS(mixed->err, "sampled.yaml is no web archive");
}
