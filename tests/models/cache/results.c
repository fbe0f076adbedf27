/* The brokers' cache of results. */
#include "models/cache/repeats.h"
#include "tests/engine/corpus.h"
#include "tests/models/clusters.h"

#define ONE_USER INDEX "costs: {F: 0, R: 0, l: 0, query: 1 ms, request: 10 ms}\nload.users: 1\n"

static EngineQueryLog *log_of(const char *queries)
{
    g_auto(GStrv) texts = g_strsplit(queries, "/", -1);
    EngineQueryLog *log = engine_query_log_new();
    for (char **text = texts; *text; text++)
        engine_query_log_add(log, NULL, *text, NULL);
    return log;
}

static ModelResult *simulate(const char *queries, const char *sets)
{
    g_autoptr(ModelCollection) collection = g_new0(ModelCollection, 1);
    collection->index = index_of(NULL, (const char *[]){"a b c d", NULL});
    collection->queries = log_of(queries);
    return test_cluster_with(collection, (ModelRunOptions){0}, ONE_USER "run.queries: 600", sets);
}

/* Each fetches one posting. */
static double count_misses(const ModelResult *result)
{
    return result->ledger.fetched;
}

TEST(case_and_spacing_make_no_new_query_but_an_operator_does)
{
    g_autoptr(EngineQueryLog) log = log_of("été or b/  ÉTÉ \t Or B /étéor b/été OR b/b or été");
    g_autofree uint32_t *plain = model_find_repeats(log, ENGINE_MATCH_ANY);
    CU_ASSERT(memcmp(plain, (uint32_t[]){0, 0, 2, 0, 4}, 5 * sizeof *plain) == 0);
    g_autofree uint32_t *boolean = model_find_repeats(log, ENGINE_MATCH_BOOLEAN);
    CU_ASSERT(memcmp(boolean, (uint32_t[]){0, 0, 2, 3, 4}, 5 * sizeof *boolean) == 0);
}

TEST(a_warm_cache_of_two_keeps_the_query_that_is_asked_every_other_time)
{
    g_autoptr(ModelResult) result = simulate("a/b/A/c/a/d", "cluster.result_cache=2");
    ASSERT_NEAR(count_misses(result), 300, 1e-6);
    ASSERT_NEAR(model_result_figure(result, "result_hits")->estimate.value, 0.5, 0.005);
    ASSERT_NEAR(result->latency.mean.value, 0.006, 0.00005);
    CU_ASSERT_EQUAL(result->warnings->len, 0);
    g_autoptr(ModelResult) smaller = simulate("a/b/A/c/a/d", "cluster.result_cache=1");
    ASSERT_NEAR(count_misses(smaller), 600, 1e-6);
}

TEST(partial_answers_are_not_kept_so_the_warm_entries_stay)
{
    g_autoptr(ModelResult) result =
        simulate("a/b/A/c/a/d", "cluster.result_cache=2;policy.partial_after=5 ms");
    CU_ASSERT_EQUAL(result->endings[MODEL_PARTIAL], 200); /* every b and c */
    CU_ASSERT_EQUAL(result->endings[MODEL_ANSWERED], 400);
}

TEST(a_cache_that_holds_the_whole_log_is_said_to_be_inflated)
{
    g_autoptr(ModelResult) result = simulate("a/b/A/c/a/d", "cluster.result_cache=4");
    ASSERT_NEAR(count_misses(result), 0, 1e-6);
    CU_ASSERT_EQUAL_FATAL(result->warnings->len, 1);
    ASSERT_CONTAINS(result->warnings->pdata[0], "short log inflates the result cache");
    ASSERT_CONTAINS(result->warnings->pdata[0], "without those it is 50.");
}

TEST(a_restart_empties_the_caches_of_the_brokers_on_that_machine_only)
{
    const char *restart =
        "cluster.result_cache=4;faults.restart.at=100.5 ms;cluster.broker_placement=";
    g_autofree char *shared = g_strconcat(restart, "shared", NULL),
                    *front = g_strconcat(restart, "front", NULL);
    g_autoptr(ModelResult) cold = simulate("a/b/c", shared);
    g_autoptr(ModelResult) warm = simulate("a/b/c", front);
    ASSERT_NEAR(count_misses(cold), 3, 1e-6);
    ASSERT_NEAR(count_misses(warm), 0, 1e-6);
}

TEST(the_answers_are_the_same_with_a_cache_as_without)
{
    g_autoptr(Corpus) corpus = corpus_new(200, 7);
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    for (int i = 0; i < 30; i++) {
        CorpusQuery query = corpus_draw_query(corpus);
        for (int times = 0; times <= i % 2; times++)
            engine_query_log_add(log, NULL, query.text, NULL);
    }
    ModelCollection collection = {.index = corpus->index, .queries = log};
    const char *text = ONE_USER "cluster.p: 3\nrun.queries: 45\n";
    ModelRunOptions options = {.answers = true};
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_autofree char *sets = g_strconcat(*variant, ";cluster.result_cache=5", NULL);
        g_autoptr(ModelResult) plain = test_cluster_with(&collection, options, text, *variant);
        g_autoptr(ModelResult) cached = test_cluster_with(&collection, options, text, sets);
        CU_ASSERT(cached->ledger.fetched < 0.9 * plain->ledger.fetched);
        CU_ASSERT(plain->answers->len > 1000);
        CU_ASSERT_STRING_EQUAL(cached->answers->str, plain->answers->str);
    }
}

TEST(a_result_cache_needs_a_log_and_hits_that_cannot_repeat_without_end)
{
    ASSERT_CONTAINS(test_scenario_refusal(SERVICE RATE, "cluster.result_cache=9"),
                    "cluster.result_cache is driven by a log");
    ASSERT_CONTAINS(test_scenario_refusal(INDEX USERS, "cluster.result_cache=9"),
                    "give costs.query");
}
