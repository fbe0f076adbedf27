#include "engine/search/run.h"
#include "engine/search/split.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

static const EngineSearchOptions plain = {.p = 1, .top = 10};

static GArray *steps_new(void)
{
    return g_array_new(false, false, sizeof(EngineStep));
}

static void check_every_configuration(const Corpus *corpus, const CorpusQuery *query,
                                      EngineSearchOptions options)
{
    g_autofree double *scores = corpus_scores(corpus, query, options.ranking, options.match);
    g_autoptr(EngineHits) wanted = search_index(corpus->index, options, query->text, NULL);
    CU_ASSERT(corpus_agrees(corpus, scores, options.top, wanted));
    static const uint32_t partitions[] = {1, 2, 7, 64, ENGINE_MAX_PARTITIONS};
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(partitions); i++) {
        options.p = partitions[i / 3];
        options.protocol = i % 3 ? ENGINE_PROTOCOL_RANKER : ENGINE_PROTOCOL_MERGE;
        options.fixed_pieces = i % 3 == 2;
        g_autoptr(EngineHits) found = search_index(corpus->index, options, query->text, NULL);
        CU_ASSERT(hits_equal(found, wanted));
    }
}

TEST(every_protocol_and_p_gives_the_answer_of_scoring_every_document)
{
    static const uint32_t sizes[] = {1, 2, 64, 300, 2500}, tops[] = {1, 10, 5000};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Corpus) corpus = corpus_new(sizes[i], i);
        for (unsigned trial = 0; trial < 36; trial++) {
            CorpusQuery query = corpus_draw_query(corpus);
            EngineSearchOptions options = {
                .p = 1, .top = tops[trial % 3], .ranking = trial % 2, .match = trial / 2 % 2};
            check_every_configuration(corpus, &query, options);
        }
    }
}

TEST(bm25_matches_a_hand_calculation_and_counts_a_repeated_word_twice)
{
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"a a b", "b", "c c", NULL});
    /* N = 3, n = 1, f = 2, L = 3, mean L = 2. */
    double wanted = log(1 + 2.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 1.5));
    g_autoptr(EngineHits) once = search_index(index, plain, "a", NULL);
    g_autoptr(EngineHits) twice = search_index(index, plain, "a, A!", NULL);
    CU_ASSERT_FATAL(once->len == 1 && twice->len == 1);
    ASSERT_NEAR(engine_score_value(engine_hits_at(once, 0).score), wanted, 1e-9);
    ASSERT_NEAR(engine_score_value(engine_hits_at(twice, 0).score), 2 * wanted, 1e-9);
}

TEST(a_query_is_stemmed_as_its_index_was)
{
    const char *texts[] = {"connected graphs", "a connection", NULL};
    g_autoptr(EngineIndex) stemmed = index_of("english", texts);
    g_autoptr(EngineIndex) unstemmed = index_of(NULL, texts);
    g_autoptr(EngineHits) both = search_index(stemmed, plain, "Connecting", NULL);
    g_autoptr(EngineHits) none = search_index(unstemmed, plain, "Connecting", NULL);
    CU_ASSERT_EQUAL(both->len, 2);
    CU_ASSERT_EQUAL(none->len, 0);
}

TEST(a_query_or_a_collection_without_words_matches_nothing)
{
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"a", NULL});
    g_autoptr(EngineIndex) wordless = index_of(NULL, (const char *[]){"", "?", NULL});
    for (unsigned i = 0; i < 4; i++) {
        EngineSearchOptions options = {.protocol = i % 2, .match = i / 2, .p = 3, .top = 10};
        g_autoptr(EngineHits) first = search_index(index, options, " - ", NULL);
        g_autoptr(EngineHits) second = search_index(wordless, options, "a", NULL);
        CU_ASSERT(first->len == 0 && second->len == 0);
    }
}

static uint32_t holding_in(const Corpus *corpus, uint32_t word, EngineShard shard)
{
    uint32_t count = 0;
    for (uint32_t document = shard.partition; document < corpus->size; document += shard.p)
        count += corpus->frequencies[document][word] > 0;
    return count;
}

/* An index of nothing but the shard's documents. */
static EngineIndex *index_of_shard(const Corpus *corpus, uint32_t word, EngineShard shard)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(0, g_free, true);
    for (uint32_t document = shard.partition; document < corpus->size; document += shard.p) {
        GString *text = g_string_new(NULL);
        for (uint32_t i = 0; i < corpus->frequencies[document][word]; i++)
            g_string_append_printf(text, "w%u ", word);
        g_ptr_array_add(texts, g_string_free(text, false));
    }
    return index_of(NULL, (const char *const *)texts->pdata);
}

TEST(a_merge_step_reports_the_list_that_an_index_of_its_partition_would_store)
{
    g_autoptr(Corpus) corpus = corpus_new(50000, 1);
    g_autoptr(GArray) steps = steps_new();
    g_array_unref(
        search_index(corpus->index, (EngineSearchOptions){.p = 2, .top = 10}, "w0", steps));
    CU_ASSERT_FATAL(steps->len == 2);
    for (uint32_t partition = 0; partition < 2; partition++) {
        EngineShard shard = {partition, 2};
        g_autoptr(EngineIndex) own = index_of_shard(corpus, 0, shard);
        EngineTerm term;
        CU_ASSERT_FATAL(engine_index_find(own, "w0", &term));
        EngineWork work = g_array_index(steps, EngineStep, partition).work;
        CU_ASSERT_EQUAL(work.fetched, holding_in(corpus, 0, shard));
        CU_ASSERT_EQUAL(work.ranked, work.fetched);
        CU_ASSERT_EQUAL(work.bytes, term.list_bytes);
        CU_ASSERT(work.pages == (term.list_bytes + 4095) / 4096 && work.pages > 1);
        CU_ASSERT_EQUAL(work.words, 20);
    }
}

static void check_pieces(bool fixed)
{
    g_autoptr(Corpus) corpus = corpus_new(1000, 2);
    EngineSearchOptions options = {
        .protocol = ENGINE_PROTOCOL_RANKER, .p = 3, .top = 10, .fixed_pieces = fixed};
    g_autoptr(GArray) steps = steps_new();
    g_array_unref(search_index(corpus->index, options, "w0", steps));
    uint64_t left[3], bytes[3] = {0};
    for (uint32_t partition = 0; partition < 3; partition++)
        left[partition] = holding_in(corpus, 0, (EngineShard){partition, 3});
    for (unsigned i = 0; i < steps->len; i++) {
        EngineStep step = g_array_index(steps, EngineStep, i);
        uint64_t piece = fixed ? 7 : UINT64_C(7) << step.reply.round; /* ceil(2 x 10 / 3) */
        CU_ASSERT_EQUAL(step.work.fetched, MIN(piece, left[step.reply.partition]));
        CU_ASSERT(step.work.ranked == step.work.fetched && step.work.pages == 1);
        CU_ASSERT_EQUAL(step.work.words, 2 * step.work.fetched);
        left[step.reply.partition] -= step.work.fetched;
        bytes[step.reply.partition] += step.work.bytes;
    }
    EngineTerm term;
    CU_ASSERT_FATAL(engine_index_find(corpus->index, "w0", &term));
    g_autofree EngineSplit *split = engine_split_new(corpus->index, &term, 3, options.protocol);
    for (uint32_t partition = 0; partition < 3; partition++) {
        CU_ASSERT_EQUAL(left[partition], 0);
        CU_ASSERT_EQUAL(bytes[partition], engine_split_list(split, partition).size_bytes);
    }
}

TEST(pieces_start_at_K_over_p_double_and_add_up_to_the_list)
{
    check_pieces(false);
}

TEST(fixed_pieces_stay_at_K_over_p)
{
    check_pieces(true);
}

TEST(under_match_all_a_partition_that_lacks_a_term_fetches_nothing)
{
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"a b", "a", "a", "a", NULL});
    for (EngineProtocol protocol = 0; protocol < 2; protocol++) {
        EngineSearchOptions options = {protocol, .p = 2, .top = 10, .match = ENGINE_MATCH_ALL};
        CU_ASSERT_EQUAL(search_work(index, options, "a b").fetched, 3);
        CU_ASSERT_EQUAL(search_work(index, options, "a b c").fetched, 0);
    }
}

TEST(options_are_checked_at_their_limits)
{
    const EngineProtocol ranker = ENGINE_PROTOCOL_RANKER;
    const EngineSearchOptions good = {ranker, ENGINE_MAX_PARTITIONS, ENGINE_MAX_TOP,
                                      .K = ENGINE_MAX_K, .filter = {1, 1}};
    const EngineSearchOptions bad[] = {
        {.p = 0, .top = 1},
        {.p = ENGINE_MAX_PARTITIONS + 1, .top = 1},
        {.p = 1, .top = 0},
        {.p = 1, .top = ENGINE_MAX_TOP + 1},
        {.p = 1, .top = 1, .K = ENGINE_MAX_K + 1},
        {.p = 1, .top = 1, .filter = {0.2, 0.1}},
        {ranker, 1, 1, .filter = {0.1, 0.2}},
        {ranker, 1, 1, .filter = {1.1, 0}},
        {ranker, 1, 1, .filter = {NAN, 0}},
    };
    CU_ASSERT(engine_search_options_check(&good, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        CU_ASSERT_FALSE(engine_search_options_check(&bad[i], NULL));
}

TEST(a_run_line_has_six_fields_whatever_its_ids_hold)
{
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"a", NULL});
    g_autoptr(EngineHits) hits = engine_hits_new();
    EngineHit hit = {(EngineScore)(1.5 * ENGINE_SCORE_ONE), 0};
    g_array_append_val(hits, hit);
    g_autoptr(GString) run = g_string_new(NULL);
    engine_run_append(run, index, "é b\tc\u00a0d", hits);
    CU_ASSERT_STRING_EQUAL(run->str, "é%20b%09c%C2%A0d Q0 0 1 1.500000000000 wpse\n");
}
