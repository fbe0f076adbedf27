#include "models/work.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

enum { QUERIES = 40, P = 5, TOP = 10 };

typedef struct {
    Corpus *corpus;
    CorpusQuery queries[QUERIES];
    EngineQueryLog *log;
    EngineSearchOptions options;
    ModelWork *work;
} Fixture;

static Fixture fixture_new(EngineSearchOptions options, size_t budget_bytes)
{
    Fixture fixture = {
        .corpus = corpus_new(500, 5), .log = engine_query_log_new(), .options = options};
    for (int i = 0; i < QUERIES; i++) {
        fixture.queries[i] = corpus_draw_query(fixture.corpus);
        engine_query_log_add(fixture.log, NULL, fixture.queries[i].text, NULL);
    }
    fixture.work = model_work_new(fixture.corpus->index, fixture.log,
                                  (ModelWorkOptions){options, .budget_bytes = budget_bytes}, NULL);
    return fixture;
}

static void fixture_clear(Fixture *fixture)
{
    model_work_free(fixture->work);
    engine_query_log_free(fixture->log);
    corpus_free(fixture->corpus);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

/* Follows a table as a net does. Returns whether its last round is the one that it says. */
static bool follow(const Fixture *fixture, uint64_t position, GArray *replies, EngineWork *total)
{
    const ModelTable *table = model_work_acquire(fixture->work, position);
    uint32_t rounds = table->rounds, last_round = 0;
    for (EngineReply reply = {0}; reply.partition < fixture->options.p;) {
        ModelStep step = model_table_step(table, reply.partition, reply.round);
        engine_work_add(
            total, (EngineWork){step.fetched, step.ranked, step.bytes, step.pages, step.words});
        g_array_append_val(replies, reply);
        last_round = MAX(last_round, reply.round);
        if (model_table_asks_again(table, reply.partition, reply.round))
            reply.round++;
        else
            reply = (EngineReply){reply.partition + 1, 0};
    }
    model_work_release(fixture->work, table);
    return last_round + 1 == rounds;
}

static EngineHits *answer_from(const Fixture *fixture, uint64_t position, const GArray *replies)
{
    return model_work_answer(fixture->work, position, (const EngineReply *)(void *)replies->data,
                             replies->len);
}

static bool agrees_with_the_engine(const Fixture *fixture, uint64_t position)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(EngineStep));
    g_autoptr(EngineHits) wanted = search_index(fixture->corpus->index, fixture->options,
                                                fixture->queries[position % QUERIES].text, steps);
    EngineWork wanted_work = {0}, work = {0};
    for (unsigned i = 0; i < steps->len; i++)
        engine_work_add(&wanted_work, g_array_index(steps, EngineStep, i).work);
    g_autoptr(GArray) replies = g_array_new(false, false, sizeof(EngineReply));
    bool counts_agree = follow(fixture, position, replies, &work);
    g_autoptr(EngineHits) found = answer_from(fixture, position, replies);
    return counts_agree && memcmp(&work, &wanted_work, sizeof work) == 0 &&
           hits_equal(found, wanted);
}

TEST(following_a_table_gives_the_engines_work_and_answer)
{
    const EngineSearchOptions cases[] = {
        {ENGINE_PROTOCOL_MERGE, P, TOP, .match = ENGINE_MATCH_ALL},
        {ENGINE_PROTOCOL_RANKER, P, TOP, .fixed_pieces = true},
        {ENGINE_PROTOCOL_RANKER, P, TOP, .filter = {0.4, 0.2}},
        {ENGINE_PROTOCOL_RANKER, ENGINE_MAX_PARTITIONS, TOP, .ranking = ENGINE_RANKING_COSINE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Fixture) fixture = fixture_new(cases[i], 0);
        for (int position = 0; position<2 * QUERIES; position += cases[i].p> P ? 19 : 1)
            CU_ASSERT(agrees_with_the_engine(&fixture, position));
    }
}

TEST(a_lost_reply_loses_its_documents_and_a_repeated_one_counts_once)
{
    for (EngineProtocol protocol = 0; protocol < 2; protocol++) {
        g_auto(Fixture) fixture =
            fixture_new((EngineSearchOptions){.protocol = protocol, .p = P, .top = TOP}, 0);
        for (int position = 0; position < QUERIES; position++) {
            g_autoptr(GArray) replies = g_array_new(false, false, sizeof(EngineReply));
            follow(&fixture, position, replies, &(EngineWork){0});
            while (g_array_index(replies, EngineReply, 0).partition == 0)
                g_array_remove_index(replies, 0);
            EngineReply repeated = g_array_index(replies, EngineReply, 0);
            g_array_append_val(replies, repeated);

            g_autofree double *scores = corpus_scores(fixture.corpus, &fixture.queries[position],
                                                      ENGINE_RANKING_BM25, ENGINE_MATCH_ANY);
            for (uint32_t document = 0; document < fixture.corpus->size; document += P)
                scores[document] = -1;
            g_autoptr(EngineHits) found = answer_from(&fixture, position, replies);
            CU_ASSERT(corpus_agrees(fixture.corpus, scores, TOP, found));
        }
    }
}

TEST(a_log_of_plain_words_is_checked_before_it_is_replayed_as_boolean)
{
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"a", NULL});
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    g_autoptr(GError) error = NULL;
    engine_query_log_add(log, "x", "a", NULL);
    engine_query_log_add(log, "y", "a (b", NULL);
    ModelWorkOptions options = {.search = {.p = 1, .top = 1, .match = ENGINE_MATCH_BOOLEAN}};
    CU_ASSERT_PTR_NULL_FATAL(model_work_new(index, log, options, &error));
    ASSERT_CONTAINS(error->message, "with id y: query:1:3: this \"(\" is never closed");
}

TEST(a_table_is_computed_once_for_a_text_and_a_run_has_an_id_once)
{
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"a", "b", NULL});
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    ModelWorkOptions options = {.search = {.p = 2, .top = 1}};
    CU_ASSERT_PTR_NULL(model_work_new(index, log, options, NULL));
    engine_query_log_add(log, "x", "a", NULL);
    engine_query_log_add(log, "x", "b", NULL);
    engine_query_log_add(log, "y", "a", NULL);
    g_autoptr(ModelWork) work = model_work_new(index, log, options, NULL);
    const ModelTable *tables[5];
    for (int position = 0; position < 5; position++) {
        tables[position] = model_work_acquire(work, position);
        CU_ASSERT_EQUAL(model_work_belongs_in_run(work, position), position == 0 || position == 2);
    }
    CU_ASSERT(tables[0] != tables[1] && tables[0] == tables[2] && tables[1] == tables[4]);
    for (int position = 0; position < 5; position++)
        model_work_release(work, tables[position]);

    g_autoptr(EngineHits) answer = model_work_answer(work, 2, &(EngineReply){0, 0}, 1);
    g_autoptr(GString) run = g_string_new(NULL);
    model_work_append_run(work, 2, answer, run);
    CU_ASSERT(g_str_has_prefix(run->str, "y Q0 0 1 0.693")); /* ln 2 */
}

static void *replay(void *fixture)
{
    bool agrees = true;
    for (int position = 0; position < 3 * QUERIES; position++)
        agrees &= agrees_with_the_engine(fixture, position);
    return agrees ? fixture : NULL;
}

TEST(threads_get_the_same_work_within_a_budget_that_holds_only_part_of_it)
{
    enum { BUDGET_BYTES = 6000 };
    EngineSearchOptions options = {.protocol = ENGINE_PROTOCOL_RANKER, .p = P, .top = TOP};
    g_auto(Fixture) tight = fixture_new(options, BUDGET_BYTES);
    g_auto(Fixture) ample = fixture_new(options, 0);
    GThread *threads[4];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("replay", replay, i ? &tight : &ample);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        CU_ASSERT_PTR_NOT_NULL(g_thread_join(threads[i]));
    size_t kept_bytes = model_work_kept_bytes(tight.work);
    CU_ASSERT(kept_bytes > BUDGET_BYTES / 2 && kept_bytes <= BUDGET_BYTES);
    CU_ASSERT(model_work_kept_bytes(ample.work) > 2 * (size_t)BUDGET_BYTES);
}
