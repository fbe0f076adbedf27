/* The pages that a query reads, as the engine and a prediction list them. */
#include "models/scale/pages.h"
#include "tests/models/clusters.h"

TEST(a_footprint_joins_adjacent_pages_of_its_own_list_and_lists_each_once)
{
    g_autoptr(GArray) extents = g_array_new(FALSE, FALSE, sizeof(EngineExtent));
    EngineFootprint one = {.extents = extents, .list = 1}, two = {.extents = extents, .list = 2};
    engine_footprint_touch(&one, 0, 4096);
    engine_footprint_touch(&two, 4095, 4097);
    engine_footprint_touch(&one, 4096, 4097);
    engine_footprint_touch(&one, 5000, 6000);
    engine_footprint_touch(&one, 12288, 20480);
    const EngineExtent wanted[] = {{1, 0, 2, 0}, {2, 0, 2, 0}, {1, 3, 2, 0}};
    CU_ASSERT_EQUAL_FATAL(extents->len, 3);
    for (unsigned i = 0; i < 3; i++) {
        EngineExtent found = g_array_index(extents, EngineExtent, i);
        CU_ASSERT(found.list == wanted[i].list && found.first_page == wanted[i].first_page &&
                  found.pages == wanted[i].pages);
    }
}

/* Returns how many extents stand for scattered pages. */
static unsigned check_listed_pages(const ModelCollection *collection, ModelWorkOptions options)
{
    g_autoptr(ModelWork) work =
        model_work_new(collection->index, collection->queries, options, NULL);
    unsigned wrong = 0, scattered = 0;
    uint64_t all = 0;
    for (size_t position = 0; position < engine_query_log_count(collection->queries); position++) {
        const ModelTable *table = model_work_acquire(work, position);
        for (uint32_t partition = 0; partition < options.search.p; partition++) {
            for (uint32_t round = 0; round < table->rounds; round++) {
                size_t count = 0;
                const EngineExtent *each = model_table_extents(table, partition, round, &count);
                uint64_t pages = 0, counted = model_table_step(table, partition, round).pages;
                for (size_t i = 0; i < count; i++) {
                    pages += each[i].pages;
                    scattered += each[i].run_pages > 0;
                }
                wrong += pages != counted;
                all += pages;
            }
        }
        model_work_release(work, table);
    }
    CU_ASSERT(all > 0);
    CU_ASSERT_EQUAL(wrong, 0);
    return scattered;
}

TEST(every_algorithm_lists_the_pages_that_it_counts_at_any_scale)
{
    g_autoptr(ModelCollection) collection = test_sample_collection(600, 40);
    for (int scaled = 0; scaled < 2; scaled++) {
        ModelWorkOptions options = {
            {.p = 3, .top = 2}, .documents = scaled * 1e8, .lists_pages = true};
        CU_ASSERT_EQUAL(check_listed_pages(collection, options), 0);
        options.search.match = ENGINE_MATCH_ALL;
        while (++options.search.algorithm < ENGINE_ALGORITHMS)
            check_listed_pages(collection, options);
        options.search = (EngineSearchOptions){ENGINE_PROTOCOL_RANKER, .p = 3, .top = 2};
        CU_ASSERT_EQUAL(check_listed_pages(collection, options), 0);
    }
}

TEST(a_prediction_reads_its_short_list_whole_and_scatters_the_rest_over_the_long_one)
{
    enum { QUERIES = 2000, LONG = 100, SHORT = 5, SCATTERED = 25 };
    ModelPredictedTerm terms[] = {{.list = 7}, {.list = 8}};
    ModelList lists[] = {{.bytes = LONG * 4096}, {.bytes = SHORT * 4096}};
    g_autoptr(GArray) extents = g_array_new(FALSE, FALSE, sizeof(EngineExtent));
    ModelPrediction prediction = {.extents = extents, .count = 2, .terms = terms, .lists = lists};
    double uses[LONG] = {0}, reads = 0;
    for (uint32_t query = 0; query < QUERIES; query++) {
        prediction.rounding = sim_random_stream(1, query, "query");
        g_array_set_size(extents, 0);
        model_prediction_list_pages(&prediction, 0, SHORT + SCATTERED);
        const EngineExtent *each = (const void *)extents->data;
        CU_ASSERT_FATAL(each->list == 8 && each->pages == SHORT && each->run_pages == 0);
        for (unsigned i = 1; i < extents->len; i++) {
            CU_ASSERT_FATAL(each[i].first_page + each[i].pages <= LONG);
            reads += (double)each[i].pages / each[i].run_pages;
            for (uint64_t page = 0; page < each[i].pages; page++)
                uses[each[i].first_page + page]++;
        }
    }
    /* A quarter each, to four standard errors. 25 pages picked from 100 lie in 25 x 76 / 100 runs.
     */
    for (int page = 0; page < LONG; page++)
        ASSERT_NEAR(uses[page] / QUERIES, 0.25, 0.04);
    ASSERT_NEAR(reads / QUERIES, 19, 1e-9);
}
