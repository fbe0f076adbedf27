/* A small part of what bench/coverage measures. A share of 95% out of 300 seeds has a standard
 * error of 1.3 points, so 90% is four of them away. The widths are bounded too, or an interval
 * that said nothing would pass. */
#include "tests/harness.h"
#include "tests/sim/queue.h"

enum { SEEDS = 300 };

static void assert_honest(TestCoverage coverage, double widest)
{
    CU_ASSERT(coverage.given >= 0.98 * SEEDS);
    ASSERT_NEAR((double)coverage.covered / SEEDS, 0.945, 0.045);
    ASSERT_NEAR(coverage.half_widths / coverage.given, 0, widest);
}

LONG_TEST(one_short_replication_covers_the_exact_answers)
{
    TestQueueTally tally = test_queue_tally((TestQueue){.load = 0.8, .jobs = 10000}, SEEDS);
    assert_honest(tally.mean, 0.3);
    assert_honest(tally.median, 0.25);
    assert_honest(tally.p99, 0.6);
    assert_honest(tally.rate, 0.03);
}

LONG_TEST(stopping_at_a_precision_covers_the_exact_answers)
{
    TestQueue queue = {.load = 0.8, .jobs = 100000000, .precision = 0.2};
    TestQueueTally tally = test_queue_tally(queue, SEEDS);
    assert_honest(tally.mean, 0.2);
    assert_honest(tally.p99, 0.2);
    CU_ASSERT(tally.jobs / SEEDS < 200000);
}

TEST(a_million_jobs_land_near_the_exact_answers)
{
    /* The bounds are over four standard errors each. */
    TestQueueTally tally = test_queue_tally((TestQueue){.load = 0.7, .jobs = 1000000}, 5);
    ASSERT_NEAR(tally.mean.worst_error, 0, 0.03);
    ASSERT_NEAR(tally.p99.worst_error, 0, 0.06);
}
