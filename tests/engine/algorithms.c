#include "tests/engine/corpus.h"
#include "tests/harness.h"

static void check_against_exhaustive(const EngineIndex *index, EngineSearchOptions options,
                                     const char *text)
{
    g_autoptr(EngineHits) wanted = search_index(index, options, text, NULL);
    while (++options.algorithm < ENGINE_ALGORITHMS) {
        g_autoptr(EngineHits) found = search_index(index, options, text, NULL);
        CU_ASSERT(hits_equal(found, wanted));
    }
}

TEST(every_algorithm_gives_the_exhaustive_answer_with_its_ties)
{
    static const uint32_t sizes[] = {1, 130, 700, 9000}, tops[] = {1, 3, 10, 100, 5000};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Corpus) corpus = corpus_new(sizes[i], i);
        for (unsigned trial = 0; trial < 120; trial++) {
            EngineSearchOptions options = {.p = trial % 7 ? 1 : 3,
                                           .top = tops[trial % 5],
                                           .ranking = trial % 2,
                                           .match = trial / 2 % 2};
            check_against_exhaustive(corpus->index, options, corpus_draw_query(corpus).text);
        }
    }
}

/* Topics drift, as they do along a real collection, so that blocks differ in their maxima and
 * lists have long gaps. */
static EngineIndex *clustered_index(SimRandom *random, uint32_t size)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(size, g_free, true);
    for (uint64_t topic = 0, longest = 1; texts->len < size;) {
        if (sim_random_below(random, 300) == 0) {
            topic = sim_random_below(random, 20);
            longest = 2 + sim_random_below(random, 20);
        }
        GString *text = g_string_new(NULL);
        for (uint64_t left = sim_random_below(random, longest); left-- > 0;) {
            unsigned rank = (unsigned)(pow(sim_random_uniform(random), 6) * 30);
            g_string_append_printf(text, "w%u ", rank < 3 ? rank : rank + (unsigned)topic);
        }
        g_ptr_array_add(texts, g_string_free(text, false));
    }
    return index_of(NULL, (const char *const *)texts->pdata);
}

TEST(every_algorithm_gives_the_exhaustive_answer_on_a_clustered_collection)
{
    SimRandom random = sim_random_stream(1, 0, "clusters");
    g_autoptr(EngineIndex) index = clustered_index(&random, 8000);
    for (unsigned trial = 0; trial < 150; trial++) {
        EngineSearchOptions options = {
            .p = 1, .top = 1 + trial % 11, .ranking = trial % 2, .match = trial % 3};
        g_autoptr(GString) text = g_string_new("w1");
        for (uint64_t left = sim_random_below(&random, 6); left-- > 0;)
            g_string_append_printf(text, " %s w%u", sim_random_below(&random, 4) ? "OR" : "NOT",
                                   (unsigned)(pow(sim_random_uniform(&random), 2) * 50));
        check_against_exhaustive(
            index, options,
            options.match == ENGINE_MATCH_ALL ? g_strdelimit(text->str, "ORNT", ' ') : text->str);
    }
}

/* Documents of the word "a", with "b" in one of them. */
static EngineIndex *index_with_one_b(uint32_t size, uint32_t holder)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(size, NULL, true);
    while (texts->len < size)
        g_ptr_array_add(texts, texts->len == holder ? "a b" : "a");
    return index_of(NULL, (const char *const *)texts->pdata);
}

static EngineWork work_of(const EngineIndex *index, EngineAlgorithm algorithm, EngineMatch match,
                          const char *text)
{
    EngineSearchOptions options = {.p = 1, .top = 1, .match = match, .algorithm = algorithm};
    return search_work(index, options, text);
}

TEST(an_intersection_is_charged_for_the_blocks_and_skip_entries_that_it_reads)
{
    /* A block of "a" is the codec's bit, 128 marks and 128 widths: 33 bytes. Its 400 blocks fill
     * pages 0 to 3, and their skip entries end in page 4. The list of "b" is 1 + 2 + 15 + 1 bits.
     */
    g_autoptr(EngineIndex) index = index_with_one_b(400 * 128, 300 * 128 + 5);
    EngineWork all = work_of(index, ENGINE_ALGORITHM_EXHAUSTIVE, ENGINE_MATCH_ALL, "a b");
    CU_ASSERT(all.fetched == 400 * 128 + 1 && all.ranked == all.fetched);
    CU_ASSERT(all.bytes == 400 * (33 + 12) + 3 && all.pages == 5 + 1);
    /* It opens in block 0, and block 300 is in page 2. Entry 300 is in page 4. */
    EngineWork some = work_of(index, ENGINE_ALGORITHM_SKIPPING, ENGINE_MATCH_ALL, "a b");
    CU_ASSERT(some.fetched == 3 && some.ranked == 2);
    CU_ASSERT(some.bytes == 2 * 33 + 301 * 12 + 3 && some.pages == 4 + 1);
    EngineWork negated =
        work_of(index, ENGINE_ALGORITHM_EXHAUSTIVE, ENGINE_MATCH_BOOLEAN, "b NOT a");
    CU_ASSERT(negated.fetched == all.fetched && negated.ranked == 1);
}

TEST(pruning_passes_over_the_blocks_of_a_word_that_cannot_decide)
{
    g_autoptr(EngineIndex) index = index_with_one_b(100 * 128, 70 * 128);
    for (EngineAlgorithm algorithm = ENGINE_ALGORITHM_BLOCK_MAX; algorithm < ENGINE_ALGORITHMS;
         algorithm++) {
        EngineWork work = work_of(index, algorithm, ENGINE_MATCH_ANY, "a b");
        CU_ASSERT(work.fetched <= 3 && work.bytes <= 2 * 33 + 100 * 12 + 3);
    }
}

TEST(a_query_with_too_many_terms_to_prune_is_scored_exhaustively)
{
    g_autoptr(GString) text = g_string_new("a b");
    for (int term = 2; term < ENGINE_MAX_PRUNED_TERMS; term++)
        g_string_append_printf(text, " w%d", term);
    g_autofree char *longer = g_strconcat(text->str, " c", NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(0, NULL, true);
    while (texts->len < 1000)
        g_ptr_array_add(texts, texts->len ? "a" : longer);
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *const *)texts->pdata);
    const EngineAlgorithm pruned = ENGINE_ALGORITHM_BLOCK_MAX;
    CU_ASSERT(work_of(index, pruned, ENGINE_MATCH_ANY, text->str).fetched < 200);
    CU_ASSERT_EQUAL(work_of(index, pruned, ENGINE_MATCH_ANY, longer).fetched, 1000 + 64);
}
