/* Scenarios, overrides and the files that they name, as people type and save them. */
#include "tests/models/scenarios.h"

#include <string.h>

/* A key's name, and its field. */
#define AT(field) #field, offsetof(ModelScenario, field)

typedef struct {
    const char *rest, *key;
    size_t offset;
} Key;

/* Each form, in each of the keys, in a block, between braces and after --set. */
static void check_forms(const char *const *forms, const Key *keys, const void *wanted, size_t size)
{
    for (; keys->key; keys++) {
        for (const char *const *form = forms; *form; form++) {
            const char *dot = strrchr(keys->key, '.');
            g_autofree char *block = g_strdup_printf("%s%s: %s", keys->rest, keys->key, *form);
            g_autofree char *braces = g_strdup_printf(
                "%s%.*s: {%s: %s}", keys->rest, (int)(dot - keys->key), keys->key, dot + 1, *form);
            g_autofree char *set = g_strdup_printf("%s=%s", keys->key, *form);
            const char *ways[][2] = {{block}, {braces}, {keys->rest, set}};
            for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
                g_autoptr(ModelScenario) scenario = test_scenario(ways[i][0], ways[i][1]);
                CU_ASSERT(memcmp((char *)scenario + keys->offset, wanted, size) == 0);
            }
        }
    }
}

#define CLUSTER "work.service: 1 ms\nload.rate: 1/s\n"
#define ARCHIVE "workflow.size: 1 TB\nworkflow.build: 1 MB/s\n"
#define FORMS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define KEYS(...) ((const Key[]){__VA_ARGS__, {0}})

TEST(each_form_of_a_time_is_read_by_each_kind_of_key_that_takes_one)
{
    check_forms(
        FORMS("10ms", "10 ms", "10\u00a0ms", "0.01 s", "1e4us", "10000 \u00b5s", "10000\u03bcs",
              "1E7 ns"),
        KEYS({CLUSTER, AT(costs.l)}, {CLUSTER, AT(policy.timeout)},
             {CLUSTER "cluster.n: 2\n", "policy.hedge_after",
              offsetof(ModelScenario, policy.hedge_after.time)},
             {"load.rate: 1/s\n", "work.service", offsetof(ModelScenario, work.service.mean)},
             {ARCHIVE, AT(workflow.job.poll)},
             {ARCHIVE, "workflow.job.wait", offsetof(ModelScenario, workflow.job.wait.mean)}),
        &(double){0.01}, sizeof(double));
}

TEST(each_form_of_a_rate_or_a_bandwidth_is_read_by_each_kind_of_key_that_takes_one)
{
    check_forms(FORMS("200/s", "200 qps", "200QPS", "12000/min", "2e2 / s", "720000/h"),
                KEYS({"work.service: 1 ms\n", AT(load.rate)},
                     {CLUSTER "load.indexing.time: 1 us\n", AT(load.indexing.rate)}),
                &(double){200}, sizeof(double));
    check_forms(FORMS("125 MB/s", "125MB/s", "1 Gbit/s", "1Gbps", "7.5 GB/min"),
                KEYS({CLUSTER, AT(machine.network.bandwidth)}, {ARCHIVE, AT(workflow.parse)}),
                &(double){125e6}, sizeof(double));
}

TEST(each_form_of_a_size_is_read_by_each_kind_of_key_that_takes_one)
{
    const Key *keys = KEYS({CLUSTER, AT(machine.disk.size)},
                           {CLUSTER, AT(machine.network.envelope)}, {ARCHIVE, AT(workflow.shard)},
                           {"work.generate.documents: 9\nload.rate: 1/s\n", "work.scale_to",
                            offsetof(ModelScenario, work.scale_to.document_bytes)});
    check_forms(FORMS("2 GB", "2GB", "2000 MB", "2e9 B"), keys, &(double){2e9}, sizeof(double));
    check_forms(FORMS("2 GiB", "2048MiB"), keys, &(double){2147483648}, sizeof(double));
}

TEST(each_form_of_a_count_or_a_share_is_read_by_each_kind_of_key_that_takes_one)
{
    check_forms(FORMS("1000", "1e3", "1E+3", "1000.0", "01000"),
                KEYS({CLUSTER, AT(run.queries)}, {CLUSTER, AT(cluster.k)},
                     {"load.rate: 1/s\n", AT(work.generate.documents)},
                     {CLUSTER "cluster.n: 1001\n", "faults.down",
                      offsetof(ModelScenario, faults.down.count)}),
                &(guint64){1000}, sizeof(guint64));
    check_forms(FORMS("5%", "5 %", "0.05", ".05", "5e-2"),
                KEYS({CLUSTER, AT(run.precision)}, {ARCHIVE, AT(workflow.index_share)}),
                &(double){0.05}, sizeof(double));
}

TEST(a_curve_reads_the_same_however_it_is_listed)
{
    static const char *const ways[][2] = {
        {CLUSTER "load.daily.curve: [100, 300]"},
        {CLUSTER "load.daily.curve: [100,300]"},
        {CLUSTER "load.daily.curve: 25%, 75%"},
        {CLUSTER "load.daily.curve: [1 qps, 180/min,]"},
        {"\ufeff" CLUSTER "load.daily.curve:\r\n  - 1e2\r\n\r\n  - 3e2"},
        {CLUSTER, "load.daily.curve=1,3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(ModelScenario) scenario = test_scenario(ways[i][0], ways[i][1]);
        ModelNumbers curve = scenario->load.daily.curve;
        CU_ASSERT(curve.count == 2 && curve.each[0] == 0.5 && curve.each[1] == 1.5);
    }
}

TEST(a_comma_inside_a_number_is_never_taken_for_two_numbers)
{
    static const char *const cases[][3] = {
        {CLUSTER "load.daily.curve: [900, 1,200]", NULL, "may be inside a number"},
        {CLUSTER "load.daily.curve:\n- 0,5\n- 1,5", NULL, "may be inside a number"},
        {CLUSTER, "load.daily.curve=[0,5, 1,5]", "may be inside a number"},
        {CLUSTER "costs: {l: 0,5 ms}", NULL, "has a separator in it"},
        {CLUSTER "run: {queries: 10,000}", NULL, "without separators"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_scenario_refusal(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(a_spreadsheets_empty_rows_are_no_timestamps)
{
    test_write("scenario/times.csv", "\ufeff;\r\ntime;query\r\n1;a\r\n;\r\n\"\",\"\"\r\n3;b\r\n;");
    g_autoptr(ModelScenario) scenario = test_scenario(SERVICE "load.replay.file: times.csv", NULL);
    ModelNumbers times = scenario->load.replay.times;
    CU_ASSERT(times.count == 2 && times.each[1] == 2);
}

TEST(lines_that_end_with_cr_alone_are_read_or_named)
{
    test_write("scenario/old.txt", "# times\r1 s\r\r3 s\r");
    g_autoptr(ModelScenario) scenario =
        test_scenario("work.service: empirical(old.txt)\r" RATE, NULL);
    CU_ASSERT(scenario->work.service.count == 2 && scenario->work.service.mean == 2);
    test_write("scenario/old.txt", "time,query\r1,a\r3,b\r");
    ASSERT_CONTAINS(test_scenario_refusal(SERVICE "load.replay.file: old.txt", NULL), "CR alone");
}
