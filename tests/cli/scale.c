#include "tests/cli/results.h"

#include <string.h>

static TestRun *simulate(const char *options)
{
    test_write("scale.yaml",
               "work: {generate: {documents: 1000, document_words: 20, queries: 50}}\n"
               "load: {users: 1}\nrun: {queries: 100}\n");
    return test_simulate("scale.yaml %s", options);
}

TEST(a_scaled_run_is_marked_and_charges_the_predicted_work)
{
    g_autoptr(TestRun) text = simulate("--set 'work.scale_to=50k documents'");
    ASSERT_CONTAINS(text->out, "extrapolated x50.0 to 50,000 documents");
    CU_ASSERT_PTR_NULL(strstr(text->err, "warning"));
    g_autoptr(TestRun) json = simulate("--json -p 4 --set work.scale_to=50000");
    CU_ASSERT_EQUAL(test_result_number(json, "extrapolated.factor"), 50);
    CU_ASSERT_EQUAL(test_result_number(json, "partition.documents"), 12500);
    ASSERT_NEAR(test_result_number(json, "ledger.fetched"),
                100 * test_result_number(json, "work.fetched.mean"), 0.01);
}

TEST(an_unscaled_run_gives_its_partitions_size_and_no_mark)
{
    g_autoptr(TestRun) text = simulate("-p 4");
    ASSERT_CONTAINS(text->out, "of index: 250 documents");
    g_autoptr(TestRun) json = simulate("--json --set work.scale_to=1000");
    CU_ASSERT_STRING_EQUAL(test_result_text(json, "extrapolated"), "null");
}

TEST(a_petabyte_overflows_nothing_and_gets_a_warning)
{
    g_autoptr(TestRun) own = simulate("--json --protocol ranker");
    g_autoptr(TestRun) run = simulate("--json --protocol ranker --set 'work.scale_to=1 PB' --set "
                                      "work.generate.document_words=40");
    ASSERT_CONTAINS(run->err, "index a larger sample");
    ASSERT_NEAR(test_result_number(run, "collection.document_bytes"), 1e15, 1000);
    double fetched = test_result_number(run, "work.fetched.mean");
    CU_ASSERT(fetched > 1e9 * test_result_number(own, "work.fetched.mean"));
    ASSERT_NEAR(test_result_number(run, "ledger.fetched") / 100 / fetched, 1, 1e-9);
}

TEST(a_small_sample_gets_a_warning)
{
    g_autoptr(TestRun) run = simulate("--set work.generate.documents=1 --set work.scale_to=50 -p "
                                      "64 --set work.algorithm=block-max");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->err, "too small");
    ASSERT_CONTAINS(run->err, "pruned or intersected work is only rough");
}

TEST(what_cannot_be_scaled_or_generated_is_refused_at_its_key)
{
    const char *const cases[][2] = {
        {"--set work.scale_to=600G", "write it like 600 GB"},
        {"--set work.scale_to=10000000000001", "give from 1 to 1e+13 documents"},
        {"--set work.scale_to=5B", "that is 0 documents"},
        {"--set work.scale_to=1e9 --protocol ranker --set work.pieces=fixed", "raise work.K"},
        {"--set work.scale_to=5000 --answers a.run", "there are no answers"},
        {"--set work.generate.documents=5e7", "work.scale_to reaches more"},
        {"--set work.generate.documents=5000001", "generate at most 5000000"},
        {"--set work.generate.heaps=0.91", "from 0.3 to 0.9"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TestRun) run = simulate(cases[i][0]);
        CU_ASSERT(run->status == 1 || run->status == 2);
        ASSERT_CONTAINS(run->err, cases[i][1]);
    }
}

TEST(a_power_of_ten_is_printed_as_json_has_it)
{
    g_autoptr(TestRun) run =
        simulate("--json --set costs.F=0 --set costs.R=0 --set costs.l=5ns -p 1");
    ASSERT_CONTAINS(run->out, "\"l\" : 1e-08,\n"); /* a request and a reply */
}
