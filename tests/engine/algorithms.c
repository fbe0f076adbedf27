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
