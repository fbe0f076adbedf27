/* A generated collection's first documents are a random sample of it, so the engine's work on the
 * whole is an independent answer for what is predicted from them. */
#include "models/profile.h"
#include "models/sample.h"
#include "models/scale/target.h"
#include "models/scale/terms.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

enum { WHOLE = 10000, QUERIES = 400 };

typedef struct {
    EngineIndex *whole, *tenth;
    EngineQueryLog *log;
} Fixture;

/* Made once, since it takes longer than any test. */
static const Fixture *fixture(void)
{
    static Fixture made;
    if (!made.log) {
        ModelSampleOptions options = MODEL_SAMPLE_DEFAULTS;
        options.document_words = 40;
        options.queries = QUERIES;
        options.documents = WHOLE;
        made.whole = model_sample_index(options, NULL);
        options.documents = WHOLE / 10;
        made.tenth = model_sample_index(options, NULL);
        made.log = model_sample_queries(options);
    }
    return &made;
}

static ModelProfile profile_of(const EngineIndex *index, EngineSearchOptions search,
                               double documents)
{
    ModelWorkOptions options = {.search = search, .documents = documents};
    g_autoptr(ModelWork) work = model_work_new(index, fixture()->log, options, NULL);
    return model_profile(work, QUERIES);
}

/* Returns the prediction. The tolerance is the target for real collections. */
static ModelProfile check_prediction(EngineSearchOptions search)
{
    ModelProfile real = profile_of(fixture()->whole, search, 0);
    ModelProfile predicted = profile_of(fixture()->tenth, search, WHOLE);
    CU_ASSERT(predicted.extrapolated && !real.extrapolated);
    for (ModelQueryFigure figure = 0; figure < MODEL_QUERY_FIGURES; figure++)
        ASSERT_NEAR(predicted.work[figure].mean / real.work[figure].mean, 1, 0.15);
    ASSERT_NEAR(predicted.work[MODEL_QUERY_FETCHED].p99 / real.work[MODEL_QUERY_FETCHED].p99, 1,
                0.15);
    ASSERT_NEAR(predicted.partition.bytes / real.partition.bytes, 1, 0.15);
    ASSERT_NEAR(predicted.partition.terms / real.partition.terms, 1, 0.15);
    return predicted;
}

TEST(a_tenth_predicts_exhaustive_work_on_partitions_larger_and_smaller_than_itself)
{
    ModelProfile one = check_prediction((EngineSearchOptions){.p = 1, .top = 10});
    ASSERT_NEAR(one.work[MODEL_QUERY_FETCHED].growth, 1, 0.01);
    ASSERT_NEAR(one.partition.heaps, 0.55, 0.07);
    check_prediction((EngineSearchOptions){.p = 32, .top = 10});
}

TEST(a_tenth_predicts_pruned_work_which_grows_more_slowly)
{
    ModelProfile pruned = check_prediction(
        (EngineSearchOptions){.p = 1, .top = 10, .algorithm = ENGINE_ALGORITHM_BLOCK_MAX});
    CU_ASSERT(pruned.work[MODEL_QUERY_RANKED].growth < 0.95);
}

TEST(a_tenth_predicts_intersections)
{
    check_prediction((EngineSearchOptions){.p = 4, .top = 10, .match = ENGINE_MATCH_ALL});
    check_prediction((EngineSearchOptions){
        .p = 4, .top = 10, .match = ENGINE_MATCH_BOOLEAN, .algorithm = ENGINE_ALGORITHM_SKIPPING});
}

TEST(a_tenth_predicts_the_rankers_rounds)
{
    EngineSearchOptions search = {ENGINE_PROTOCOL_RANKER, .p = 4, .top = 10};
    check_prediction(search);
    search.fixed_pieces = true;
    search.K = 200;
    check_prediction(search);
}

TEST(a_tenth_predicts_the_filter)
{
    check_prediction(
        (EngineSearchOptions){ENGINE_PROTOCOL_RANKER, .p = 4, .top = 10, .filter = {0.3, 0.1}});
}

TEST(work_past_32_bits_is_exact_and_replies_stay_at_top)
{
    g_autoptr(EngineIndex) index =
        model_sample_index((ModelSampleOptions){50, 1, 1000, 1, 1, 0.5, 0, 1}, NULL);
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    engine_query_log_add(log, NULL, "ba", NULL); /* which is in every document */
    ModelWorkOptions options = {.search = {.p = 2, .top = 10}, .documents = 1e12};
    g_autoptr(ModelWork) merge = model_work_new(index, log, options, NULL);
    const ModelTable *table = model_work_acquire(merge, 0);
    CU_ASSERT_EQUAL(model_table_step(table, 1, 0).fetched, 500000000000);
    CU_ASSERT_EQUAL(model_table_step(table, 1, 0).words, 20);
    model_work_release(merge, table);

    options.search.protocol = ENGINE_PROTOCOL_RANKER;
    g_autoptr(ModelWork) ranker = model_work_new(index, log, options, NULL);
    table = model_work_acquire(ranker, 0);
    CU_ASSERT_EQUAL(table->rounds, 36); /* 10 (2^35 - 1) < 5e11 < 10 (2^36 - 1) */
    CU_ASSERT_EQUAL(model_table_step(table, 0, 34).fetched, UINT64_C(10) << 34);
    model_work_release(ranker, table);
}

TEST(a_predicted_piece_of_a_long_list_also_reads_its_offset)
{
    g_autoptr(EngineIndex) index =
        model_sample_index((ModelSampleOptions){50, 1, 1000, 1, 1, 0.5, 0, 1}, NULL);
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    engine_query_log_add(log, NULL, "ba", NULL);
    ModelWorkOptions options = {.search = {ENGINE_PROTOCOL_RANKER, .p = 2, .top = 10},
                                .documents = 1e6};
    g_autoptr(ModelWork) work = model_work_new(index, log, options, NULL);
    const ModelTable *table = model_work_acquire(work, 0);
    /* Pieces start at postings 0, 10, 30 and 70, all on the first page. A block has 32. */
    CU_ASSERT_EQUAL(model_table_step(table, 0, 2).pages, 1);
    CU_ASSERT_EQUAL(model_table_step(table, 0, 3).pages, 2);
    model_work_release(work, table);
}

TEST(no_more_is_predicted_to_be_ranked_than_fetched)
{
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"hello world", NULL});
    g_autoptr(EngineQueryLog) log = engine_query_log_new();
    engine_query_log_add(log, NULL, "hello", NULL);
    engine_query_log_add(log, NULL, "hello world", NULL);
    ModelWorkOptions options = {.search = {.p = 4,
                                           .top = 10,
                                           .ranking = ENGINE_RANKING_COSINE,
                                           .algorithm = ENGINE_ALGORITHM_BLOCK_MAX},
                                .documents = 1e6};
    g_autoptr(ModelWork) work = model_work_new(index, log, options, NULL);
    ModelProfile profile = model_profile(work, 2);
    /* Each partition rounds the two apart. */
    CU_ASSERT(profile.work[MODEL_QUERY_RANKED].p99 <= profile.work[MODEL_QUERY_FETCHED].p99 + 4);
}

TEST(pruned_work_is_rough_from_where_the_enlarged_sample_ends)
{
    EngineSearchOptions search = {.p = 1, .top = 10, .algorithm = ENGINE_ALGORITHM_BLOCK_MAX};
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){"ba", "be", NULL});
    CU_ASSERT_FALSE(profile_of(index, search, 1).rough);
    CU_ASSERT_FALSE(profile_of(index, search, 32).rough);
    CU_ASSERT_TRUE(profile_of(index, search, 33).rough);
    search.algorithm = ENGINE_ALGORITHM_EXHAUSTIVE;
    CU_ASSERT_FALSE(profile_of(index, search, 33).rough);
}

TEST(a_dealt_list_keeps_its_length_and_has_the_variance_of_a_random_split)
{
    enum { P = 2000 };
    SimRandom random = sim_random_stream(1, 0, "test");
    const double means[] = {0.5, 400};
    for (size_t i = 0; i < G_N_ELEMENTS(means); i++) {
        double left = means[i] * P, squares = 0;
        for (uint32_t partitions = P; partitions > 0; partitions--) {
            double dealt = model_deal_postings(left, partitions, 1000, &random);
            squares += (dealt - means[i]) * (dealt - means[i]);
            left -= dealt;
        }
        CU_ASSERT_EQUAL(left, 0);
        /* Hypergeometric, to four standard errors. */
        ASSERT_NEAR(squares / P / (means[i] * (1 - means[i] / 1000)), 1, 0.18);
    }
}

TEST(terms_that_the_sample_lacks_appear_as_heaps_law_says)
{
    SimRandom random = sim_random_stream(1, 0, "test");
    ModelRarity rarity = {.discount = 0.5, .novelty = 0.1};
    double present = 0;
    for (int i = 0; i < 10000; i++)
        present += model_whole_postings(rarity, 0, 9, &random) > 0;
    ASSERT_NEAR(present / 10000, 0.1 * (3 - 1) / 0.5, 0.02); /* four standard errors */
    CU_ASSERT_EQUAL(model_whole_postings(rarity, 1, 9, &random), 1 + 0.5 * 8);
}

TEST(one_partition_is_the_size_of_the_index)
{
    const EngineIndex *index = fixture()->whole;
    ModelPartitionSize size = model_partition_size(index, &(EngineSearchOptions){.p = 1}, WHOLE);
    ASSERT_NEAR(size.bytes, (double)engine_index_size_bytes(index), 16); /* less its last padding */
    CU_ASSERT_EQUAL(size.terms, engine_index_summary(index)->terms);
    /* And one of ten is like an index of a tenth. */
    size = model_partition_size(index, &(EngineSearchOptions){.p = 10}, WHOLE);
    ASSERT_NEAR(size.bytes / (double)engine_index_size_bytes(fixture()->tenth), 1, 0.07);
}

TEST(a_target_is_a_size_or_a_number_of_documents)
{
    const char *const counts[] = {"50000000",        "5e7",
                                  "50M documents",   "50 million docs",
                                  "0.05B documents", "50000000 documents",
                                  "50 million",      "50 Million Pages",
                                  "50000K Documents"};
    ModelTarget target;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        CU_ASSERT(model_target_parse(counts[i], &target, NULL) && target.documents == 5e7);
    CU_ASSERT(model_target_parse("600 GB", &target, NULL) && target.document_bytes == 6e11);
    const char *const wrong[] = {"600G",           "50M",          "0",    "0 GB",  "-1", "1.5",
                                 "5 GB documents", "5 GB million", "docs", "50.000"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        CU_ASSERT_FALSE(model_target_parse(wrong[i], &target, NULL));
}
