#include "measure/http/usage.h"

#include "tests/harness.h"

TEST(processor_time_is_read_whatever_the_process_is_called)
{
    MeasureUsage usage = {0};
    CU_ASSERT(measure_usage_parse("7 (a) 1 (b) S 4 5 6 7 8 9 10 11 12 13 250 50 16 17 18 19 20 21 "
                                  "9876 23\n",
                                  100, &usage));
    ASSERT_NEAR(usage.processor_s, 3, 1e-12);
    CU_ASSERT_EQUAL(usage.started, 9876);
    CU_ASSERT(!measure_usage_parse("7 (a) Z 4 5 6 7 8 9 10 11 12 13 1 1 16 17 18 19 20 21 22 23",
                                   100, &usage));
    CU_ASSERT(!measure_usage_parse("7 (a) S 4 5", 100, &usage));
    CU_ASSERT(!measure_usage_parse("", 100, &usage));
}
