#include "sim/calendar.h"
#include "sim/random.h"
#include "tests/harness.h"

typedef struct {
    double due;
    bool pending;
} Event;

enum { EVENTS = 6000 };

/* The obvious calendar: the first of the earliest among all events ever added. */
static Event *earliest(Event *events, size_t count)
{
    Event *found = NULL;
    for (size_t i = 0; i < count; i++)
        if (events[i].pending && (!found || events[i].due < found->due))
            found = &events[i];
    return found;
}

static bool drop_at_random(void *payload, void *random)
{
    Event *event = payload;
    CU_ASSERT(event->pending);
    event->pending = sim_random_below(random, 4) > 0;
    return !event->pending;
}

/* Mixes every operation at random. A delay is `step` times a whole number below `steps`. */
static void compare_with_a_scan(double step, uint64_t steps, double add_chance)
{
    g_autofree Event *events = g_new(Event, EVENTS);
    SimRandom random = sim_random_stream(1, 0, "calendar");
    SimCalendar calendar;
    sim_calendar_init(&calendar);

    size_t added = 0, wrong = 0;
    double now = 1;
    for (Event *first = NULL; first || added < EVENTS; first = earliest(events, added)) {
        double choice = sim_random_uniform(&random);

        if (choice < 0.002) {
            sim_calendar_remove_if(&calendar, drop_at_random, &random);
        } else if (choice < 0.1) {
            wrong += sim_calendar_next_due(&calendar) != (first ? first->due : INFINITY);
            wrong += first && sim_calendar_peek(&calendar) != first;
        } else if (added < EVENTS && sim_random_uniform(&random) < add_chance) {
            events[added] = (Event){now + step * (double)sim_random_below(&random, steps), true};
            sim_calendar_add(&calendar, events[added].due, &events[added]);
            added++;
        } else if (first) {
            wrong += sim_calendar_pop(&calendar) != first;
            first->pending = false;
            now = first->due;
            const Event *next = earliest(events, added);
            double end = now;
            for (int i = 0; i < SIM_INSTANT_DOUBLES; i++)
                end = nextafter(end, INFINITY);
            wrong += sim_calendar_has_tie(&calendar, now) != (next && next->due <= end);
        }
    }
    CU_ASSERT_EQUAL(wrong, 0);
    CU_ASSERT_EQUAL(sim_calendar_length(&calendar), 0);
    sim_calendar_clear(&calendar);
}

TEST(a_nearly_empty_calendar_agrees_with_a_scan)
{
    compare_with_a_scan(1, 5, 0.45);
}

TEST(a_growing_calendar_agrees_with_a_scan)
{
    compare_with_a_scan(1, 5, 0.7);
}

TEST(rare_ties_are_noticed)
{
    compare_with_a_scan(1, 3000, 0.5);
}

TEST(times_that_differ_only_in_their_last_bits_keep_their_order)
{
    compare_with_a_scan(DBL_EPSILON, 3000, 0.6);
}

TEST(nothing_ties_with_the_last_event_at_the_latest_time)
{
    int first, last;
    SimCalendar calendar;
    sim_calendar_init(&calendar);
    sim_calendar_add(&calendar, DBL_MAX, &first);
    sim_calendar_add(&calendar, DBL_MAX, &last);
    CU_ASSERT(sim_calendar_pop(&calendar) == &first && sim_calendar_has_tie(&calendar, DBL_MAX));
    CU_ASSERT(sim_calendar_pop(&calendar) == &last && !sim_calendar_has_tie(&calendar, DBL_MAX));
    sim_calendar_clear(&calendar);
}

TEST(negative_zero_is_the_earliest_time)
{
    int late, early;
    SimCalendar calendar;
    sim_calendar_init(&calendar);
    sim_calendar_add(&calendar, 1e-300, &late);
    sim_calendar_add(&calendar, -0.0, &early);
    CU_ASSERT_EQUAL(sim_calendar_length(&calendar), 2);
    CU_ASSERT_PTR_EQUAL(sim_calendar_pop(&calendar), &early);
    CU_ASSERT_PTR_EQUAL(sim_calendar_pop(&calendar), &late);
    sim_calendar_clear(&calendar);
}
