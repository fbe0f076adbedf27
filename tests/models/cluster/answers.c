/* The cluster on a real index: its answers, and the work that it charges for. */
#include "engine/search/run.h"
#include "tests/engine/corpus.h"
#include "tests/models/clusters.h"

enum { QUERIES = 30 };

typedef struct {
    Corpus *corpus;
    CorpusQuery queries[QUERIES];
    ModelCollection collection;
} Fixture;

static Fixture fixture_new(void)
{
    Fixture fixture = {.corpus = corpus_new(300, 7)};
    fixture.collection.index = fixture.corpus->index;
    fixture.collection.queries = engine_query_log_new();
    for (int i = 0; i < QUERIES; i++) {
        fixture.queries[i] = corpus_draw_query(fixture.corpus);
        engine_query_log_add(fixture.collection.queries, NULL, fixture.queries[i].text, NULL);
    }
    return fixture;
}

static void fixture_clear(Fixture *fixture)
{
    engine_query_log_free(fixture->collection.queries);
    corpus_free(fixture->corpus);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

static ModelResult *simulate(const Fixture *fixture, const char *sets)
{
    return test_cluster_with(&fixture->collection, (ModelRunOptions){.answers = true},
                             INDEX "cluster: {n: 2, k: 3, p: 5}\nload.users: 8\nrun.queries: 90",
                             sets);
}

/* The postings of the first `count` queries' words, from the documents themselves. */
static double count_postings(const Fixture *fixture, int count)
{
    double postings = 0;
    for (int i = 0; i < count; i++)
        for (uint32_t document = 0; document < fixture->corpus->size; document++)
            for (int word = 0; word < CORPUS_WORDS; word++)
                postings += fixture->queries[i % QUERIES].times[word] &&
                            fixture->corpus->frequencies[document][word];
    return postings;
}

static GString *search_all(const Fixture *fixture, EngineSearchOptions options)
{
    GString *run = g_string_new(NULL);
    for (size_t i = 0; i < QUERIES; i++) {
        EngineLoggedQuery query = engine_query_log_at(fixture->collection.queries, i);
        g_autoptr(EngineHits) hits =
            search_index(fixture->corpus->index, options, query.text, NULL);
        engine_run_append(run, fixture->corpus->index, query.id, hits);
    }
    return run;
}

TEST(the_ledger_holds_each_posting_of_each_query_once)
{
    g_auto(Fixture) fixture = fixture_new();
    double postings = count_postings(&fixture, 90);
    CU_ASSERT(postings > 1000);
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_autoptr(ModelResult) result = simulate(&fixture, *variant);
        ASSERT_NEAR(result->ledger.fetched, postings, 0);
        ASSERT_NEAR(result->ledger.ranked, postings, 0);
    }
}

TEST(replications_replay_one_stretch_of_the_log_after_another)
{
    g_auto(Fixture) fixture = fixture_new();
    g_autoptr(ModelResult) result = simulate(&fixture, "run.queries=23;run.replications=4");
    ASSERT_NEAR(result->ledger.fetched, count_postings(&fixture, 23), 0);
    CU_ASSERT_EQUAL(result->answers_missing, QUERIES - 23);
}

TEST(a_filter_saves_the_cluster_what_it_saves_the_engine)
{
    g_auto(Fixture) fixture = fixture_new();
    g_autoptr(GString) wanted = search_all(
        &fixture, (EngineSearchOptions){ENGINE_PROTOCOL_RANKER, 5, 3, .filter = {0.9, 0.8}});
    g_autoptr(ModelResult) result = simulate(
        &fixture, "cluster.protocol=ranker;work.top=3;work.filter.insert=0.9;work.filter.add=0.8");
    CU_ASSERT(result->ledger.fetched < count_postings(&fixture, 90));
    CU_ASSERT_STRING_EQUAL(result->answers->str, wanted->str);
}

TEST(other_queries_at_a_ranker_slow_its_ranking)
{
    /* Five users leave four others, which is half of the crowding. Only ranking takes time. */
    g_auto(Fixture) fixture = fixture_new();
    const char *text = INDEX "cluster.protocol: ranker\nrun.queries: 1500\n"
                             "costs: {F: 0, R: 1, l: 0, crowding: 100%}\n";
    ModelRunOptions options = {0};
    g_autoptr(ModelResult) lone =
        test_cluster_with(&fixture.collection, options, text, "load.users=1");
    g_autoptr(ModelResult) five =
        test_cluster_with(&fixture.collection, options, text, "load.users=5");
    ASSERT_NEAR(lone->throughput.value * lone->cost.ranking, 1, 0.02);
    ASSERT_NEAR(five->throughput.value * five->cost.ranking, 1 / 1.5, 0.02);
}
