#include "measure/journal.h"
#include "tests/harness.h"

#include <unistd.h>

/* Five events: an answer after 2 s, a refusal, and a query that stays out. */
static MeasureResult *replay_with_room(size_t most_events, bool *is_whole)
{
    g_autoptr(MeasureJournal) reader = measure_journal_new(most_events, NULL);
    CU_ASSERT_FATAL(reader != NULL);
    g_autoptr(MeasureJournal) writer =
        measure_journal_open(dup(measure_journal_descriptor(reader)));
    measure_journal_arrive(writer, 0, 0);
    CU_ASSERT(!measure_journal_is_empty(reader));
    measure_journal_forget(writer);
    CU_ASSERT(measure_journal_is_empty(reader));
    measure_journal_arrive(writer, 1, 1.5);
    measure_journal_end(writer, MEASURE_ANSWERED, 1, 3);
    measure_journal_arrive(writer, 4, 4);
    measure_journal_end(writer, MEASURE_REFUSED, 4, 4);
    measure_journal_arrive(writer, 5, 5);
    g_autoptr(MeasureRecord) record = measure_record_new(NULL, true);
    *is_whole = measure_journal_replay(reader, record);
    return measure_record_result(record);
}

TEST(a_journal_makes_the_record_again_as_far_as_it_had_room)
{
    for (size_t room = 4; room <= 6; room++) {
        bool is_whole;
        g_autoptr(MeasureResult) result = replay_with_room(room, &is_whole);
        CU_ASSERT_EQUAL(is_whole, room == 6);
        CU_ASSERT_EQUAL(result->arrivals, room == 4 ? 2 : 3);
        CU_ASSERT_EQUAL(result->endings[MEASURE_REFUSED], 1);
        ASSERT_NEAR(result->latency.mean.value, 2, 0);
        ASSERT_NEAR(result->lateness.worst_s, 0.5, 0);
    }
}
