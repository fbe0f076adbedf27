#include "tests/measure/import/imports.h"

#define FIO "{\n  'fio version' : 'fio-3.33', 'global options': {'direct': '1'}, 'jobs': ["
#define JOB(group, rw, iops, kib, latency)                                                         \
    "{'groupid': " #group ", 'error': 0, 'elapsed': 9, 'job options': {'rw': '" rw "'}, "          \
    "'read': {'iops': " #iops ", 'bw': " #kib ", " latency "}}"
#define US(mean) "'lat': {'mean': " #mean "}"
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

#define OLD(iops, kib, mean)                                                                       \
    "{'fio version': 'fio-2.10', 'jobs': [" JOB(0, "randread", iops, kib, US(mean)) "]}\n"
    g_autoptr(JsonObject) old = test_import(OLD(9, 36, 7) OLD(500, 2000, 2000), NULL);
    CU_ASSERT_STRING_EQUAL(test_key(old, "machine.disk.latency"), "2 ms");
    CU_ASSERT(test_has_note(old, "machine.disk.latency: fio ran without --direct=1"));
    CU_ASSERT(test_skipped(old, "repeated") == 1);
}

#define RUN(seconds, options, figures)                                                             \
    FIO "{'elapsed': " #seconds ", 'job options': {" options "}, " figures "}]}\n"
#define SMALL "{'iops': 10000, 'bw': 40000, " NS(100000) "}"
#define LARGE "{'iops': 20, 'bw': 20000, " NS(1000000) "}"

TEST(fio_is_believed_only_as_far_as_its_options_allow)
{
    static const char *const cases[][4] = {
        /* The text, the latency, the bandwidth and a note. */
        {RUN(9, "'rw': 'randread'", "'read': " SMALL) RUN(30, "'rw': 'read'", "'read': " LARGE),
         "100 us", "20.48 MB/s", NULL},
        {RUN(9, "'rate': '20m'", "'read': " LARGE), "", "", "at a set rate"},
        {RUN(9, "'rate': ',20m'", "'read': " LARGE), "", "20.48 MB/s", NULL},
        {RUN(9, "'rw': 'randread'", "'mixed': " SMALL) RUN(9, "'rw': 'write'", "'mixed': " LARGE),
         "100 us", "", NULL},
        {RUN(9, "'rw': 'randrw'", "'read': " SMALL ", 'write': " SMALL), "100 us", "",
         "machine.disk.latency: fio wrote as well"},
        {RUN(9, "'rw': 'randread'", "'read': {'iops': 9, 'bw': 36, " NS(0) "}"), "", "",
         "--gtod_reduce"},
        {"{'fio version': 'fio-2.2.10', 'jobs': [{'read': {'iops': 9, 'bw': 36, " US(99) "}}]}", "",
         "", "too old to record"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(JsonObject) profile = test_import(cases[i][0], NULL);
        CU_ASSERT_STRING_EQUAL(test_key(profile, "machine.disk.latency"), cases[i][1]);
        CU_ASSERT_STRING_EQUAL(test_key(profile, "machine.disk.bandwidth"), cases[i][2]);
        CU_ASSERT(!cases[i][3] || test_has_note(profile, cases[i][3]));
    }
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

TEST(iperf_on_loopback_or_paced_by_the_kernel_does_not_pass_for_a_link)
{
    g_autoptr(JsonObject) server = test_import(
        "{'start': {'connected': [{'local_host': '10.0.0.7', 'remote_host': '10.0.0.7'}]}, "
        "'end': " END "}",
        NULL);
    CU_ASSERT(test_has_note(server, "bandwidth: iperf3 ran within one machine"));
    CU_ASSERT(test_has_note(server, "latency: iperf3 ran within one machine"));
    g_autoptr(JsonObject) paced = test_import(
        "{'start': {'connected': [], 'test_start': {'target_bitrate': 0, 'fqrate': 9.4e9}}, "
        "'end': " END "}",
        NULL);
    CU_ASSERT_STRING_EQUAL(test_key(paced, "machine.network.bandwidth"), "");
}

TEST(a_benchmark_that_did_not_finish_is_refused_with_its_reason)
{
    static const char *const cases[][2] = {
        {FIO "{'read': {", "the JSON is cut short; run fio again"},
        {"{'fio version': 'x', 'jobs': 3}", "this has no \"jobs\""},
        {FIO "7, {'read': []}]}", "nothing was measured: skipped 2 malformed"},
        {"{'start': " START("TCP") ", 'end': {}, 'error': 'unable to connect'}",
         "unable to connect"},
        {"{'start': " START("TCP") ", 'end': " END ", 'error': 'the client has terminated'}",
         "the client has terminated"},
        {"{'event':'start','data':" START("TCP") "}\n{'event':'error','data':'interrupt'}\n"
                                                 "{'event':'end','data':" END "}\n",
         "interrupt"},
        {"{'event':'error','data':'unable to connect'}\n{'event':'end','data':{}}\n",
         "did not finish a test: unable to connect"},
        {"{'start': " START("TCP") ", 'end': {'sum_sent': {'bits_per_second': 9e9}, "
                                   "'sum_received': {'bits_per_second': 0}}}",
         "give the client's report"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *refusal = test_import_refusal(cases[i][0], NULL);
        ASSERT_CONTAINS(refusal, cases[i][1]);
    }
}
