#include "sim/calendar.h"

#include <glib.h>

enum { FIRST_CAPACITY = 2 };

void sim_calendar_init(SimCalendar *calendar)
{
    *calendar = (SimCalendar){.latest_tie = -1};
    sim_calendar_grow(calendar);
}

void sim_calendar_clear(SimCalendar *calendar)
{
    g_free(calendar->nodes);
    g_free(calendar->events);
    g_free(calendar->vacant);
    *calendar = (SimCalendar){0};
}

static uint64_t winner(SimCalendar *calendar, uint64_t a, uint64_t b)
{
    if (!sim_calendar_are_near(a, b, sim_calendar_reach(calendar)))
        return MIN(a, b);
    const SimEvent *first = &calendar->events[a & (calendar->capacity - 1)];
    const SimEvent *second = &calendar->events[b & (calendar->capacity - 1)];
    if (sim_calendar_is_one_instant(first->due, second->due))
        calendar->latest_tie = MAX(calendar->latest_tie, MIN(first->due, second->due));
    if (first->due != second->due)
        return first->due < second->due ? a : b;
    return first->serial < second->serial ? a : b;
}

void sim_calendar_replay_closely(SimCalendar *calendar, size_t at)
{
    uint64_t *nodes = calendar->nodes;
    for (uint64_t key = nodes[at]; at > 1; at /= 2)
        nodes[at / 2] = key = winner(calendar, key, nodes[at ^ 1]);
}

void sim_calendar_grow(SimCalendar *calendar)
{
    g_assert(sim_calendar_is_full(calendar) && calendar->capacity <= INT32_MAX);
    size_t capacity = calendar->capacity = MAX(2 * calendar->capacity, FIRST_CAPACITY);
    uint64_t *nodes = calendar->nodes = g_renew(uint64_t, calendar->nodes, 2 * capacity);
    calendar->events = g_renew(SimEvent, calendar->events, capacity);
    calendar->vacant = g_renew(uint32_t, calendar->vacant, capacity);
    for (uint32_t leaf = 0; leaf < capacity; leaf++) {
        calendar->vacant[leaf] = leaf;
        if (leaf >= calendar->length)
            calendar->events[leaf] = (SimEvent){0};
        nodes[capacity + leaf] = leaf < calendar->length
                                     ? sim_calendar_key(calendar, leaf, calendar->events[leaf].due)
                                     : sim_calendar_vacancy(leaf);
    }
    for (size_t at = capacity; at-- > 1;)
        nodes[at] = winner(calendar, nodes[2 * at], nodes[2 * at + 1]);
}

void sim_calendar_remove_if(SimCalendar *calendar, bool (*drop)(void *payload, void *data),
                            void *data)
{
    sim_calendar_first(calendar);
    const uint64_t *leaves = calendar->nodes + calendar->capacity;
    for (uint32_t leaf = 0; leaf < calendar->capacity; leaf++) {
        uint64_t vacancy = sim_calendar_vacancy(leaf);
        if (leaves[leaf] != vacancy && drop(calendar->events[leaf].payload, data)) {
            calendar->vacant[--calendar->length] = leaf;
            sim_calendar_replay(calendar, leaf, vacancy);
        }
    }
}
