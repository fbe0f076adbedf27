#include "models/scale/enlarge.h"

#include "models/scale/copies.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

enum { SAMPLE = 500, LARGER = 8 * SAMPLE };

static EngineQueryLog *log_of_every_word(void)
{
    EngineQueryLog *log = engine_query_log_new();
    for (int word = 0; word < CORPUS_WORDS; word++) {
        g_autofree char *text = g_strdup_printf("w%d", word);
        engine_query_log_add(log, NULL, text, NULL);
    }
    return log;
}

/* By document. */
static uint32_t *frequencies_of(const EngineIndex *index, int word)
{
    uint32_t *frequencies = g_new0(uint32_t, engine_index_summary(index)->documents);
    g_autofree char *text = g_strdup_printf("w%d", word);
    EngineTerm term;
    if (!engine_index_find(index, text, &term))
        return frequencies;
    EngineList list = engine_index_list(index, &term);
    EngineCursor cursor;
    for (engine_cursor_open(&cursor, &list, 0); cursor.posting.document != ENGINE_DOCUMENT_END;
         engine_cursor_next(&cursor))
        frequencies[cursor.posting.document] = cursor.posting.frequency;
    return frequencies;
}

TEST(an_enlarged_sample_keeps_its_originals_and_no_weight_passes_one)
{
    g_autoptr(Corpus) corpus = corpus_new(SAMPLE, 1);
    g_autoptr(EngineQueryLog) log = log_of_every_word();
    g_autoptr(EngineIndex) larger = model_enlarge(corpus->index, log, ENGINE_MATCH_ANY, LARGER);
    g_auto(ModelCopies) copies = model_copies(engine_index_documents(corpus->index), LARGER);
    CU_ASSERT_EQUAL_FATAL(engine_index_summary(larger)->documents, LARGER);
    size_t changed = 0, too_heavy = 0;
    for (int word = 0; word < CORPUS_WORDS; word++) {
        g_autofree uint32_t *found = frequencies_of(larger, word);
        for (uint32_t i = 0; i < SAMPLE; i++)
            changed += found[copies.originals[i]] != corpus->frequencies[i][word];
        for (uint32_t i = 0; i < LARGER; i++)
            too_heavy += found[i] > 0 && engine_document_weight(ENGINE_RANKING_COSINE,
                                                                engine_index_documents(larger), i,
                                                                found[i]) > 1 + 1e-6;
    }
    CU_ASSERT_EQUAL(changed, 0);
    CU_ASSERT_EQUAL(too_heavy, 0);
}

TEST(enlarged_lists_grow_with_the_documents_and_alike_each_time)
{
    g_autoptr(Corpus) corpus = corpus_new(SAMPLE, 2);
    g_autoptr(EngineQueryLog) log = log_of_every_word();
    g_autoptr(EngineIndex) first = model_enlarge(corpus->index, log, ENGINE_MATCH_ANY, LARGER);
    g_autoptr(EngineIndex) second = model_enlarge(corpus->index, log, ENGINE_MATCH_ANY, LARGER);
    /* The sample's thousands of postings fix the total to a few percent. */
    ASSERT_NEAR((double)engine_index_summary(first)->postings /
                    (double)engine_index_summary(corpus->index)->postings,
                8, 0.4);
    for (int word = 0; word < CORPUS_WORDS; word++) {
        g_autofree uint32_t *a = frequencies_of(first, word), *b = frequencies_of(second, word);
        CU_ASSERT(memcmp(a, b, LARGER * sizeof *a) == 0);
    }
}

TEST(enlarging_keeps_the_stemmer_and_stops_at_its_limit)
{
    g_autoptr(EngineIndex) sample =
        index_of("english", (const char *[]){"running dogs", "a dog runs", "cats", NULL});
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    engine_query_log_add(log, NULL, "Dogs", NULL);
    g_autoptr(EngineIndex) larger = model_enlarge(sample, log, ENGINE_MATCH_ANY, 1e9);
    CU_ASSERT_EQUAL(engine_index_summary(larger)->documents, 3 * MODEL_MOST_ENLARGEMENT);
    CU_ASSERT_EQUAL(engine_index_summary(larger)->terms, 1);
    CU_ASSERT(search_work(larger, (EngineSearchOptions){.p = 1, .top = 10}, "dogs").fetched > 2);
    CU_ASSERT_PTR_NULL(model_enlarge(sample, log, ENGINE_MATCH_ANY, 3));
}

TEST(a_log_that_shares_no_word_with_the_sample_enlarges_to_no_work)
{
    g_autoptr(EngineIndex) sample = index_of(NULL, (const char *[]){"", "one", NULL});
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    engine_query_log_add(log, NULL, "other words", NULL);
    g_autoptr(EngineIndex) larger = model_enlarge(sample, log, ENGINE_MATCH_ALL, 20);
    CU_ASSERT_EQUAL(search_work(larger, (EngineSearchOptions){.p = 2, .top = 10}, "other").fetched,
                    0);
}
