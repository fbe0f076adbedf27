/* Records fed with made-up times, so that the answers are known. */
#include "measure/record.h"
#include "measure/arrivals.h"
#include "tests/harness.h"

#include <math.h>

/* One server that takes 10 ms for each query. */
static MeasureResult *serve(double rate_per_s, unsigned queries)
{
    g_autoptr(MeasureRecord) record = measure_record_new(NULL, false);
    g_autofree double *due_s = g_new(double, queries), *done_s = g_new(double, queries);
    MeasureArrivals arrivals = measure_arrivals_poisson(rate_per_s, 1);
    unsigned ended = 0;
    for (unsigned i = 0; i < queries; i++, measure_arrivals_advance(&arrivals)) {
        due_s[i] = arrivals.due_s;
        done_s[i] = fmax(due_s[i], i > 0 ? done_s[i - 1] : 0) + 0.01;
        for (; ended < i && done_s[ended] <= due_s[i]; ended++)
            measure_record_end(record, MEASURE_ANSWERED, due_s[ended], done_s[ended]);
        measure_record_arrive(record, due_s[i], due_s[i]);
    }
    measure_record_close(record);
    for (; ended < queries; ended++)
        measure_record_end(record, MEASURE_ANSWERED, due_s[ended], done_s[ended]);
    return measure_record_result(record);
}

/* Pollaczek and Khinchine: S + rho S / (2 (1 - rho)). The tolerances are some 4 standard errors. */
TEST(a_half_loaded_server_with_constant_service_takes_half_as_long_again)
{
    g_autoptr(MeasureResult) result = serve(50, 40000);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_STABLE);
    ASSERT_NEAR(result->latency.mean.value, 0.015, 0.0005);
    ASSERT_NEAR(result->throughput.value, 50, 1);
    CU_ASSERT_EQUAL_FATAL(result->latencies->len, MEASURE_MOST_LATENCIES);
    double sum_s = 0;
    for (unsigned i = 0; i < result->latencies->len; i++)
        sum_s += g_array_index(result->latencies, double, i);
    ASSERT_NEAR(sum_s / MEASURE_MOST_LATENCIES, result->latency.mean.value, 0.0001);
}

TEST(an_overloaded_server_shows_its_capacity)
{
    g_autoptr(MeasureResult) result = serve(150, 3000);
    /* Queries come for 20 s, in each tenth of which it answers ten. */
    ASSERT_NEAR(result->timeline->len, 200, 15);
    ASSERT_NEAR(g_array_index(result->timeline, double, result->timeline->len - 1), 10, 0);
    CU_ASSERT_EQUAL(result->verdict, SIM_VERDICT_OVERLOADED);
    ASSERT_NEAR(result->capacity.value, 100, 0.5);
}

TEST(latency_counts_from_when_a_query_was_due_and_only_for_answers)
{
    g_autoptr(MeasureRecord) record = measure_record_new(NULL, true);
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++) {
        measure_record_arrive(record, 10.0 * ending, 10.0 * ending + (ending == 0 ? 1 : 0));
        measure_record_end(record, ending, 10.0 * ending,
                           10.0 * ending + (ending <= MEASURE_PARTIAL ? 2 : 9));
    }
    g_autoptr(MeasureResult) result = measure_record_result(record);
    CU_ASSERT_EQUAL(result->queries, 2);
    CU_ASSERT_EQUAL(result->endings[MEASURE_ERROR], 1);
    ASSERT_NEAR(result->latency.mean.value, 2, 1e-9);
    ASSERT_NEAR(result->shares[MEASURE_REFUSED].value, 0.2, 1e-9);
    ASSERT_NEAR(result->lateness.mean_s, 0.2, 1e-9);
    ASSERT_NEAR(result->lateness.worst_s, 1, 1e-9);
}

TEST(what_is_stolen_is_counted_on_the_allowed_processors_only)
{
    g_autoptr(MeasureResult) result = measure_result_new(MEASURE_MOSE);
    result->machine = measure_machine_parse("cpu  9 9 9 9 9 9 9 9 9 9\n"
                                            "cpu0 100 0 0 300 0 0 0 100 70 0\n"
                                            "cpu1 500 0 0 0 0 0 0 0 0 0\n"
                                            "cpu2 100 50 50 200 100 0 0 0 0 0\nintr 5\n",
                                            "Name:\tx\nCpus_allowed_list:\t0,2-3\n", 100);
    result->queries = 10;
    result->processor_s[MEASURE_SEARCHERS] = 0.15;
    CU_ASSERT_EQUAL(result->machine.cores, 2);
    ASSERT_NEAR(measure_result_stolen(result), (4 - 1.5) / 10, 1e-9);
}
