/* Records fed with made-up times, so that the answers are known. */
#include "measure/record.h"
#include "measure/arrivals.h"
#include "tests/harness.h"
#include "tests/models/scenarios.h"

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

static SimEstimate share_among_answers(const char *scenario_text, MeasureEnding ending)
{
    g_autoptr(ModelScenario) scenario = scenario_text ? test_scenario(scenario_text, NULL) : NULL;
    g_autoptr(MeasureRecord) record = measure_record_new(scenario, true);
    for (unsigned i = 0; i < 3000; i++) {
        measure_record_arrive(record, i, i);
        measure_record_end(record, MEASURE_ANSWERED, i, i + 0.5);
    }
    g_autoptr(MeasureResult) result = measure_record_result(record);
    return result->shares[ending];
}

/* The rule of three gives 3 / 3,000, and a warm-up may take up to half of the run. */
static bool is_below_three_in_n(SimEstimate share)
{
    return share.value == 0 && share.low == 0 && share.high > 0.00099 && share.high < 0.002;
}

TEST(an_ending_that_was_not_seen_is_ruled_out_only_if_it_cannot_happen)
{
    static const char bounded[] = SERVICE RATE "cluster: {k: 1, queue: 5}\n";
    for (MeasureEnding ending = MEASURE_PARTIAL; ending < MEASURE_ENDINGS; ending++) {
        CU_ASSERT(is_below_three_in_n(share_among_answers(NULL, ending)));
        ASSERT_NEAR(share_among_answers(SERVICE RATE, ending).high, 0, 0);
    }
    CU_ASSERT(is_below_three_in_n(share_among_answers(bounded, MEASURE_REFUSED)));
    ASSERT_NEAR(share_among_answers(bounded, MEASURE_TIMED_OUT).high, 0, 0);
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
