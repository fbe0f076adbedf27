#include "tests/measure/import/imports.h"

#define FIO "{\n  'fio version' : 'fio-3.33', 'global options': {'direct': '1'}, 'jobs': ["
#define JOB(group, rw, iops, kib, latency)                                                         \
    "{'groupid': " #group ", 'error': 0, 'elapsed': 9, 'job options': {'rw': '" rw "'}, "          \
    "'read': {'iops': " #iops ", 'bw': " #kib ", " latency "}}"
#define NS(mean) "'lat_ns': {'mean': " #mean "}"

TEST(fio_gives_latency_parallelism_and_bandwidth_each_from_its_own_kind_of_run)
{
    g_autoptr(JsonObject) profile = test_import(
        "note: a warning comes first\n" FIO JOB(0, "randread", 40000, 160000, NS(800000)) "," JOB(
            0, "randread", 40000, 160000,
            NS(800000)) "," JOB(1, "randread", 10000, 40000,
                                NS(100000)) "," JOB(2, "read", 1000, 1000000,
                                                    NS(900000)) "," JOB(3, "write", 0, 0,
                                                                        NS(0)) ","
                                                                               "{'error': "
                                                                               "5}]}\nRun status "
                                                                               "group 0\n",
        NULL);
    ASSERT_OBSERVED(profile, "disk.read_latency", 100e-6);
    CU_ASSERT_STRING_EQUAL(test_key(profile, "machine.disk.latency"), "100 us");
    CU_ASSERT_STRING_EQUAL(test_key(profile, "machine.disk.parallel"), "8");
    CU_ASSERT_STRING_EQUAL(test_key(profile, "machine.disk.bandwidth"), "1024 MB/s");
    CU_ASSERT(test_skipped(profile, "no_reads") == 1 && test_skipped(profile, "failed_runs") == 1);
    CU_ASSERT(!test_has_note(profile, "page cache"));
}

TEST(a_queued_or_cached_read_does_not_pass_for_the_disks_latency)
{
    g_autoptr(JsonObject) queued =
        test_import(FIO JOB(0, "randread", 1000, 4000, NS(1000000)) "," JOB(0, "randread", 1000,
                                                                            4000, NS(1000000)) "]}",
                    NULL);
    ASSERT_OBSERVED(queued, "disk.in_flight", 2);
    CU_ASSERT_STRING_EQUAL(test_key(queued, "machine.disk.latency"), "");
    CU_ASSERT(test_has_note(queued, "--iodepth=1"));

    g_autoptr(JsonObject) old = test_import(
        "{'fio version': 'fio-2.2', 'jobs': [{'elapsed': 1, 'read': {'iops': 9, 'bw': 9}}]}\n"
        "{'fio version': 'fio-2.2', 'jobs': [" JOB(0, "randread", 500, 2000,
                                                   "'lat': {'mean': 2000}") "]}",
        NULL);
    CU_ASSERT_STRING_EQUAL(test_key(old, "machine.disk.latency"), "2 ms");
    CU_ASSERT(test_has_note(old, "machine.disk.latency: fio ran without --direct=1"));
    CU_ASSERT(test_skipped(old, "repeated") == 1);
}

#define START(protocol) "{'connected': [], 'test_start': {'protocol': '" protocol "'}}"
#define END                                                                                        \
    "{'streams': [{'sender': {'min_rtt': 90}}, {'sender': {'min_rtt': 80}}], "                     \
    "'sum_sent': {'bits_per_second': 9.5e9}, 'sum_received': {'bits_per_second': 9.4e9}}"

TEST(iperf_gives_what_was_received_unless_it_was_paced)
{
    static const char *const texts[] = {
        "{\n\t'start':\t" START("TCP") ", 'end': " END "}",
        "{'event':'start','data':" START("TCP") "}\n{'event':'interval','data':{}}\n"
                                                "{'event':'end','data':" END "}\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(JsonObject) profile = test_import(texts[i], NULL);
        CU_ASSERT_STRING_EQUAL(test_key(profile, "machine.network.bandwidth"), "9.4 Gbit/s");
        CU_ASSERT_STRING_EQUAL(test_key(profile, "machine.network.latency"), "40 us");
    }
    g_autoptr(JsonObject) udp = test_import(
        "{'start': " START("UDP") ", 'end': {'sum': {'bits_per_second': 1e6, 'lost_percent': 10}}}",
        NULL);
    ASSERT_OBSERVED(udp, "network.bits_per_second", 9e5);
    CU_ASSERT_STRING_EQUAL(test_key(udp, "machine.network.bandwidth"), "");
}

TEST(a_benchmark_that_did_not_finish_is_refused_with_its_reason)
{
    static const char *const cases[][2] = {
        {FIO "{'read': {", "the JSON is cut short; run fio again"},
        {"{'fio version': 'x', 'jobs': 3}", "this has no \"jobs\""},
        {FIO "7, {'read': []}]}", "nothing was measured: skipped 2 malformed"},
        {"{'start': " START("TCP") ", 'end': {}, 'error': 'unable to connect'}",
         "unable to connect"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *refusal = test_import_refusal(cases[i][0], NULL);
        ASSERT_CONTAINS(refusal, cases[i][1]);
    }
}
