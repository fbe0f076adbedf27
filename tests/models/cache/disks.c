/* Page caches and disks in the cluster. */
#include "models/cache/storage.h"
#include "tests/engine/corpus.h"
#include "tests/models/cache/slow.h"
#include "tests/models/clusters.h"

#include <math.h>

#define FREE "costs: {F: 0, R: 0, l: 0}\n"
#define ONE_USER INDEX FREE "load: {users: 1, think: 1 ms}\n"

#define AMPLE "machine.ram=1 GB"
#define NO_CACHE "machine.ram=1 B;machine.reserved=0 B"

/* Each word has a list of one page, and the one query asks for one or two. */
static ModelCollection *tiny_collection(unsigned words)
{
    ModelCollection *collection = g_new0(ModelCollection, 1);
    collection->index = index_of(NULL, (const char *[]){"ant bee", "ant bee", NULL});
    collection->queries = engine_query_log_new();
    engine_query_log_add(collection->queries, NULL, words == 1 ? "ant" : "ant bee", NULL);
    return collection;
}

static ModelResult *simulate(const ModelCollection *collection, const char *text, const char *sets)
{
    return test_cluster_with(collection, (ModelRunOptions){0}, text, sets);
}

static double figure(const ModelResult *result, const char *key)
{
    return model_result_figure(result, key)->estimate.value;
}

static bool warns_of(const ModelResult *result, const char *part)
{
    for (unsigned i = 0; i < result->warnings->len; i++) {
        if (strstr(result->warnings->pdata[i], part))
            return true;
    }
    return false;
}

static GArray *extents_of(const EngineIndex *index, EngineSearchOptions options, const char *text,
                          GArray *steps)
{
    GArray *extents = g_array_new(FALSE, FALSE, sizeof(EngineExtent));
    g_autoptr(EngineShards) shards = engine_shards_new(index, &options, 0);
    g_autoptr(EngineQuery) query = engine_query_new(index, &options, text);
    g_array_unref(engine_search_paged(shards, query, steps, extents));
    return extents;
}

/* The log twice, of which the second pass counts. */
static ModelTouch replay_slowly(const ModelCollection *collection, EngineSearchOptions options,
                                uint64_t capacity_pages)
{
    int64_t length = (int64_t)engine_query_log_count(collection->queries);
    g_auto(SlowLru) slow = slow_lru(capacity_pages, length);
    ModelTouch total = {0};
    for (int64_t turn = -length; turn < length; turn++) {
        const char *text =
            engine_query_log_at(collection->queries, (size_t)((turn + length) % length)).text;
        g_autoptr(GArray) extents = extents_of(collection->index, options, text, NULL);
        for (unsigned i = 0; i < extents->len; i++) {
            EngineExtent extent = g_array_index(extents, EngineExtent, i);
            ModelTouch touch = slow_lru_touch(
                &slow, (ModelSpan){0, extent.list, extent.first_page, extent.pages}, turn);
            total.missed += turn < 0 ? 0 : touch.missed;
            total.gaps += turn < 0 ? 0 : touch.gaps;
        }
    }
    return total;
}

TEST(replicas_on_one_machine_miss_what_one_slow_cache_misses_of_the_engines_pages)
{
    enum { QUERIES = 150, PAGES = 12 };
    g_autoptr(ModelCollection) collection = test_sample_collection(4000, QUERIES);
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_autoptr(ModelScenario) scenario = test_scenario(ONE_USER, *variant);
        EngineSearchOptions options = model_scenario_search_options(scenario);
        ModelPartitionSize size = model_partition_size(collection->index, &options, 4000);
        g_autofree char *sets = g_strdup_printf(
            "%s;cluster.n=3;cluster.machines=1;run.queries=%d;machine.reserved=1 "
            "MB;machine.ram=%.0f B",
            *variant, QUERIES, 1e6 + size.bytes - size.list_bytes + (PAGES + 0.5) * 4096);
        g_autoptr(ModelResult) result = simulate(collection, ONE_USER, sets);
        ModelTouch wanted = replay_slowly(collection, options, PAGES);
        CU_ASSERT(wanted.missed > 0 && figure(result, "page_hits") > 0);
        ASSERT_NEAR(figure(result, "disk_bytes") * QUERIES / 4096, (double)wanted.missed, 1e-6);
        ASSERT_NEAR(figure(result, "disk_reads") * QUERIES, (double)wanted.gaps, 1e-6);
        CU_ASSERT(!warns_of(result, "short log"));
    }
}

#define SLOW_DISK "machine.disk: {latency: 10 ms, bandwidth: 4096 kB/s}\nrun.queries: 40\n"

TEST(a_miss_takes_its_reads_in_turn_and_then_the_one_channel)
{
    g_autoptr(ModelCollection) collection = tiny_collection(2);
    static const struct {
        const char *sets;
        double latency_s;
    } cases[] = {
        {NO_CACHE, 0.022}, /* two lists, at 10 ms and 1 ms each */
        {NO_CACHE ";cluster.p=2;cluster.machines=2", 0.022},
        {NO_CACHE ";cluster.p=2;cluster.machines=1;machine.disk.parallel=2", 0.024},
        {NO_CACHE ";cluster.p=2;cluster.machines=1;machine.disk.parallel=1", 0.044},
        {AMPLE, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelResult) result = simulate(collection, ONE_USER SLOW_DISK, cases[i].sets);
        ASSERT_NEAR(result->latency.mean.value, cases[i].latency_s, 1e-9);
        CU_ASSERT_EQUAL(warns_of(result, "lexicons"), cases[i].latency_s > 0);
    }
}

TEST(a_disk_that_every_query_reads_once_is_an_md1_queue)
{
    g_autoptr(ModelCollection) collection = tiny_collection(1);
    g_autoptr(ModelResult) result =
        simulate(collection, INDEX FREE SLOW_DISK,
                 NO_CACHE ";machine.disk.parallel=1;load.rate=50/s;run.queries=30000");
    /* Pollaczek and Khinchine. The standard error is about 1%. */
    double service_s = 0.011, load = 50 * service_s;
    ASSERT_NEAR(result->latency.mean.value, service_s * (1 + load / (2 * (1 - load))), 0.0006);
    ASSERT_NEAR(result->utilisation[MODEL_DISKS], load, 0.015);
    CU_ASSERT_EQUAL(result->bottleneck, MODEL_DISKS);
}

TEST(indexing_takes_the_disk_for_one_write_a_batch)
{
    g_autoptr(ModelResult) result =
        test_cluster(SERVICE RATE SLOW_DISK
                     "load.indexing: {rate: 100/s, time: 1 us, written: 4096 B, batch: 10}\n",
                     "machine.disk.parallel=1;run.queries=400");
    /* 10 batches a second, of 10 ms and 10 pages. The standard error of 4,000 is under 2%. */
    ASSERT_NEAR(result->utilisation[MODEL_DISKS], 0.2, 0.012);
}

/* The cache holds the one query's pages and 3 more, so it misses if 4 were written since it last
 * came. Each event is a write with a chance of 3 in 4. */
TEST(indexing_pushes_pages_out_unless_the_index_fits)
{
    g_autoptr(ModelCollection) collection = test_sample_collection(4000, 1);
    g_autoptr(ModelScenario) scenario = test_scenario(ONE_USER, NULL);
    EngineSearchOptions options = model_scenario_search_options(scenario);
    ModelPartitionSize size = model_partition_size(collection->index, &options, 4000);
    const char *query = engine_query_log_at(collection->queries, 0).text;
    g_autoptr(GArray) extents = extents_of(collection->index, options, query, NULL);
    double pages = 3.5;
    for (unsigned i = 0; i < extents->len; i++)
        pages += (double)g_array_index(extents, EngineExtent, i).pages;
    const char *text = INDEX FREE "run.queries: 4000\nmachine.reserved: 0 B\nload:\n  rate: 1/s\n"
                                  "  indexing: {rate: 3/s, time: 1 us, written: 4096 B}\n";
    g_autofree char *ram =
        g_strdup_printf("machine.ram=%.0f B", size.bytes - size.list_bytes + pages * 4096);
    g_autoptr(ModelResult) tight = simulate(collection, text, ram);
    ASSERT_NEAR(figure(tight, "from_memory"), 1 - pow(0.75, 4), 0.03); /* four standard errors */
    g_autofree char *enough = g_strdup_printf("machine.ram=%.0f B", size.bytes + 1);
    g_autoptr(ModelResult) fitting = simulate(collection, text, enough);
    CU_ASSERT_EQUAL(figure(fitting, "page_hits"), 1);
}

TEST(an_index_that_fits_never_misses_until_its_machine_restarts_and_then_once_for_each_page)
{
    g_autoptr(ModelCollection) collection = tiny_collection(2);
    g_autoptr(ModelResult) warm = simulate(collection, ONE_USER SLOW_DISK, AMPLE);
    CU_ASSERT_EQUAL(figure(warm, "page_hits"), 1);
    CU_ASSERT_EQUAL(warm->warnings->len, 0);
    g_autoptr(ModelResult) cold =
        simulate(collection, ONE_USER SLOW_DISK, AMPLE ";faults.restart.at=10 ms");
    ASSERT_NEAR(figure(cold, "disk_reads") * 40, 2, 1e-9);
}

TEST(a_short_log_over_a_huge_collection_is_said_to_inflate_the_hits)
{
    g_autoptr(ModelCollection) collection = test_sample_collection(600, 5);
    g_autoptr(ModelResult) result =
        simulate(collection, ONE_USER,
                 "work.scale_to=4e9;machine.ram=64 GB;machine.reserved=0 B;run.queries=50");
    CU_ASSERT(result->profile.partition.list_bytes > figure(result, "page_cache"));
    CU_ASSERT_EQUAL(figure(result, "page_hits"), 1);
    CU_ASSERT(warns_of(result, "short log inflates the page cache"));
}

TEST(copies_of_a_partition_on_one_machine_are_one_set_of_files)
{
    const char *text = INDEX RATE "cluster: {n: 2, p: 2, machines: 2}\nmachine.disk.size: 1 GB\n";
    g_autoptr(ModelScenario) together = test_scenario(text, "cluster.placement=by-partition");
    g_autoptr(ModelScenario) apart = test_scenario(text, NULL);
    CU_ASSERT(model_storage_check(together, (ModelPartitionSize){.bytes = 1e9}, NULL));
    CU_ASSERT(!model_storage_check(together, (ModelPartitionSize){.bytes = 1e9 + 1}, NULL));
    g_autoptr(GError) error = NULL;
    CU_ASSERT_FATAL(!model_storage_check(apart, (ModelPartitionSize){.bytes = 1e9}, &error));
    ASSERT_CONTAINS(error->message,
                    "machine.disk.size: the index does not fit its disks: machine 1 needs 2.00 GB");
}

TEST(memory_needs_a_unit_and_is_accepted_beside_a_service_time)
{
    ASSERT_CONTAINS(test_scenario_refusal(INDEX RATE "machine.ram: 64", NULL),
                    "machine.ram: \"64\"");
    ASSERT_CONTAINS(test_scenario_refusal(INDEX RATE "machine.ram: 0 GB", NULL), "above 0");
    ASSERT_CONTAINS(test_scenario_refusal(INDEX RATE "machine: {ram: 1 GB, reserved: 2 GB}", NULL),
                    "machine.reserved: is more than");
    g_autoptr(ModelResult) result =
        test_cluster(SERVICE RATE "machine: {cores: 8, ram: 64 GB}", "run.queries=10");
    ASSERT_NEAR(result->latency.mean.value, 0.010, 1e-9);
}

TEST(both_caches_can_be_explored_and_no_order_of_hits_and_misses_deadlocks)
{
    test_write(
        "cached.yaml",
        "work.generate: {documents: 20, queries: 2}\nmachine.ram: 1 GB\n"
        "machine.disk.parallel: 1\ncluster.result_cache: 1\nload.rate: 1/s\nrun.queries: 2\n");
    for (int i = 0; i < 2; i++) {
        g_autoptr(TestRun) run =
            test_wpse("states", "cached.yaml", "--mode", i ? "sync" : "async", NULL);
        CU_ASSERT_EQUAL(run->status, 0);
        ASSERT_CONTAINS(run->out, "untimed, complete");
        ASSERT_CONTAINS(run->out, "Deadlock    none");
    }
}
