/* The paper's nets on a real index, against counts from the documents and against the cluster. */
#include "models/paper/run.h"
#include "tests/engine/corpus.h"
#include "tests/models/clusters.h"

enum { Q = 2, P = 3, K = 40, PIECE = (K + P - 1) / P, STEPS = 12, QUERIES = Q * P * STEPS };

typedef struct {
    Corpus *corpus;
    CorpusQuery queries[QUERIES];
    ModelCollection collection;
} Log;

static void log_free(Log *log)
{
    engine_query_log_free(log->collection.queries);
    corpus_free(log->corpus);
    g_free(log);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Log, log_free)

static Log *log_new(void)
{
    Log *log = g_new0(Log, 1);
    log->corpus = corpus_new(200, 3);
    log->collection = (ModelCollection){log->corpus->index, .queries = engine_query_log_new()};
    for (CorpusQuery *query = log->queries; query < log->queries + QUERIES; query++) {
        *query = corpus_draw_query(log->corpus);
        engine_query_log_add(log->collection.queries, NULL, query->text, NULL);
    }
    return log;
}

static ModelPaperTable *run(const Log *log, ModelMode mode, unsigned readings,
                            EngineSearchOptions search)
{
    ModelPaper paper = {mode,
                        {{['q'] = Q, ['P'] = P, ['K'] = K, ['F'] = 1, ['R'] = 1}},
                        readings,
                        STEPS,
                        .collection = &log->collection,
                        .search = search};
    paper.search.top = 3;
    paper.search.fixed_pieces = true;
    g_autoptr(GError) error = NULL;
    ModelPaperTable *table = model_paper_run(&paper, &error);
    ASSERT_NO_ERROR(error);
    CU_ASSERT(table->complete && table->totals.queries == QUERIES);
    return table;
}

static int postings_in_round(const Log *log, const CorpusQuery *query, int round)
{
    int postings = 0;
    for (int word = 0; word < CORPUS_WORDS; word++) {
        int lengths[P] = {0};
        for (uint32_t document = 0; query->times[word] && document < log->corpus->size; document++)
            lengths[document % P] += log->corpus->frequencies[document][word] > 0;
        for (int partition = 0; partition < P; partition++)
            postings += CLAMP(lengths[partition] - round * PIECE, 0, PIECE);
    }
    return postings;
}

TEST(each_step_fetches_and_ranks_the_pieces_that_are_due)
{
    g_autoptr(Log) log = log_new();
    double fetched[STEPS + 2] = {0}, finished[STEPS + 2] = {0};
    for (int i = 0; i < QUERIES; i++) {
        for (int round = 0, step = i / (Q * P) + 1; step < STEPS; round++, step += 2) {
            fetched[step] += postings_in_round(log, &log->queries[i], round);
            if (postings_in_round(log, &log->queries[i], round + 1) == 0) {
                finished[step + 1]++;
                break;
            }
        }
    }
    CU_ASSERT(fetched[STEPS - 1] > fetched[1] && finished[STEPS - 1] > 0);
    for (ModelMode mode = MODEL_ASYNC; mode <= MODEL_SYNC; mode++) {
        g_autoptr(ModelPaperTable) table = run(log, mode, 0, (EngineSearchOptions){0});
        for (int step = 1; step < STEPS; step++) {
            ASSERT_NEAR(model_paper_cost(&table->steps[step], 5) * P, fetched[step], 1e-9);
            ASSERT_NEAR(model_paper_cost(&table->steps[step], 6) * P, fetched[step - 1], 1e-9);
            ASSERT_NEAR(model_paper_cost(&table->steps[step], 8) * P, finished[step], 1e-9);
        }
    }
}

TEST(intersecting_ranks_only_the_documents_that_have_every_word)
{
    g_autoptr(Log) log = log_new();
    double postings = 0;
    for (const CorpusQuery *query = log->queries; query < log->queries + QUERIES; query++) {
        g_autofree double *scores =
            corpus_scores(log->corpus, query, ENGINE_RANKING_BM25, ENGINE_MATCH_ALL);
        for (uint32_t document = 0; document < log->corpus->size; document++)
            for (int word = 0; word < CORPUS_WORDS; word++)
                postings += scores[document] >= 0 && query->times[word];
    }
    g_autoptr(ModelPaperTable) table =
        run(log, MODEL_SYNC, 0, (EngineSearchOptions){.match = ENGINE_MATCH_ALL});
    ASSERT_NEAR(table->totals.ranked, postings, 0);
    CU_ASSERT(postings > 0 && postings < table->totals.fetched);
}

TEST(the_postings_equal_those_of_the_general_cluster)
{
    static const struct {
        EngineSearchOptions search;
        const char *sets;
    } cases[] = {
        {{0}, NULL},
        {{.match = ENGINE_MATCH_ALL}, "work.match=all;cluster.mode=sync"},
        {{.filter = {0.9, 0.6}}, "work.filter.insert=0.9;work.filter.add=0.6"},
    };
    g_autoptr(Log) log = log_new();
    g_autofree char *scenario =
        g_strdup_printf(INDEX USERS "cluster: {protocol: ranker, p: %d}\nwork.pieces: "
                                    "fixed\nwork.top: 3\nwork.K: %d\nrun.queries: %d",
                        P, K, QUERIES);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) cluster =
            test_cluster_with(&log->collection, (ModelRunOptions){0}, scenario, cases[i].sets);
        for (unsigned each = 0; each < 4; each++) {
            g_autoptr(ModelPaperTable) table =
                run(log, each % 2, each / 2 * MODEL_CLOSED_LOAD, cases[i].search);
            ASSERT_NEAR(table->totals.fetched, cluster->ledger.fetched, 0);
            ASSERT_NEAR(table->totals.ranked, cluster->ledger.ranked, 0);
        }
    }
}
