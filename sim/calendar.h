/* Pending events. The earliest leaves first and ties leave in the order of adding, so the same
 * seed always replays the same run. One thread per calendar.
 *
 * It is a tournament tree: each event has a leaf, and each inner node holds the winner of its two
 * children. A change replays the matches from one leaf to the root. That path is known before any
 * comparison is made, so unlike a heap's it has no dependent loads and no branches to mispredict.
 *
 * A node is one word, its key: the bit pattern of a time, which orders as the time does, with the
 * leaf's number in place of the lowest bits. Keys that are too near to tell their times apart, or
 * whose times may be one instant, are a *close match*, which the events themselves settle. The
 * struct is public only so that these functions can be inlined.
 */
#pragma once

#include "base/hints.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    double due;
    uint64_t serial;
    void *payload;
    const char *const *lead; /* see sim_calendar_add_led */
} SimEvent;

typedef struct {
    uint64_t *nodes;         /* the root is 1, and leaf i is capacity + i */
    SimEvent *events;        /* by leaf */
    uint32_t *vacant;        /* from `length` on, the leaves that have no event */
    size_t length, capacity; /* which is a power of two */
    uint64_t serial;         /* of the next event */
    double latest_tie;       /* no two events that have met were of one instant at a later time */
    bool stale;              /* the root was popped, and its matches are still to be replayed */
} SimCalendar;

enum {
    SIM_CALENDAR_CACHED = 1024, /* events that fit the processor's cache, with their payloads */
    /* 0.1 + 0.2 is not 0.3 in binary. Times that are at most so many doubles apart, a share of
     * under 6e-14, are one instant. That covers the rounding of 500 additions. */
    SIM_INSTANT_DOUBLES = 256,
};

void sim_calendar_init(SimCalendar *calendar);
/* Frees the calendar's memory but not the payloads. Only `init` or `clear` may follow. */
void sim_calendar_clear(SimCalendar *calendar);

/* Removes the events for which `drop` is true, by looking at every one. `drop` sees
 * each payload once, in no useful order. It may free it, and must not touch the calendar. */
void sim_calendar_remove_if(SimCalendar *calendar, bool (*drop)(void *payload, void *data),
                            void *data);

/* Makes room in a full calendar, as `add` does when it must. */
void sim_calendar_grow(SimCalendar *calendar);

/* Private: a time's place among the doubles. Dropping the sign keeps -0.0 from being the latest. */
static inline uint64_t sim_calendar_rank(double time)
{
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    return bits & INT64_MAX;
}

/* Private: the key of an event. */
static inline uint64_t sim_calendar_key(const SimCalendar *calendar, uint32_t leaf, double due)
{
    return (sim_calendar_rank(due) & -(uint64_t)calendar->capacity) | leaf;
}

/* Private: whether two numbers differ by at most `reach`. */
static inline bool sim_calendar_are_near(uint64_t one, uint64_t other, uint64_t reach)
{
    return one + reach - other <= 2 * reach;
}

/* Private: how far apart the keys of a close match can be. */
static inline uint64_t sim_calendar_reach(const SimCalendar *calendar)
{
    return 2 * calendar->capacity + SIM_INSTANT_DOUBLES;
}

/* Private. */
static inline bool sim_calendar_is_one_instant(double time, double other)
{
    return sim_calendar_are_near(sim_calendar_rank(time), sim_calendar_rank(other),
                                 SIM_INSTANT_DOUBLES);
}

/* Private: the key of a leaf without an event. It loses to every event, and is close to no key. */
static inline uint64_t sim_calendar_vacancy(uint32_t leaf)
{
    return UINT64_C(1) << 63 | (uint64_t)leaf << 32;
}

/* Private: replays the matches above a node, close or not. */
void sim_calendar_replay_closely(SimCalendar *calendar, size_t at);

/* Private: the winner of the one of so many parts of the tree that holds the leaf. It will leave
 * after about as many events as there are parts. */
static inline size_t sim_calendar_winner(const SimCalendar *calendar, uint32_t leaf, size_t parts)
{
    size_t part = (calendar->capacity + leaf) * parts >> __builtin_ctzll(calendar->capacity);
    return calendar->nodes[part] & (calendar->capacity - 1);
}

/* Private: asks the processor for what will soon be needed, in three stages. */
__attribute__((noinline, unused)) static void sim_calendar_look_ahead(const SimCalendar *calendar,
                                                                      uint32_t leaf)
{
    size_t far = sim_calendar_winner(calendar, leaf, 128);
    __builtin_prefetch(&calendar->events[far]);
    for (size_t at = calendar->capacity + far; at > SIM_CALENDAR_CACHED; at /= 2)
        __builtin_prefetch(&calendar->nodes[at]);
    const SimEvent *near = &calendar->events[sim_calendar_winner(calendar, leaf, 32)];
    base_prefetch_two_lines(near->payload);
    __builtin_prefetch((const void *)near->lead);
    const SimEvent *next = &calendar->events[sim_calendar_winner(calendar, leaf, 4)];
    if (next->lead)
        base_prefetch_two_lines(*next->lead - BASE_CACHE_LINE_BYTES);
}

/* Private: gives a leaf its key. */
static inline void sim_calendar_replay(SimCalendar *calendar, uint32_t leaf, uint64_t key)
{
    uint64_t *nodes = calendar->nodes;
    size_t capacity = calendar->capacity, at = capacity + leaf;
    uint64_t reach = sim_calendar_reach(calendar);
    calendar->stale = false;
    do {
        uint64_t rival = nodes[at ^ 1];
        nodes[at] = key;
        if (BASE_RARELY(sim_calendar_are_near(key, rival, reach))) {
            sim_calendar_replay_closely(calendar, at);
            return;
        }
        key = key < rival ? key : rival;
        at /= 2;
    } while (at != 1);
    nodes[1] = key;
    if (BASE_RARELY(capacity > SIM_CALENDAR_CACHED))
        sim_calendar_look_ahead(calendar, leaf);
}

/* Private: the leaf of the earliest event, if there is any. */
static inline uint32_t sim_calendar_first(SimCalendar *calendar)
{
    if (calendar->stale) {
        uint32_t leaf = calendar->vacant[calendar->length];
        sim_calendar_replay(calendar, leaf, sim_calendar_vacancy(leaf));
    }
    return (uint32_t)(calendar->nodes[1] & (calendar->capacity - 1));
}

static inline size_t sim_calendar_length(const SimCalendar *calendar)
{
    return calendar->length;
}

static inline bool sim_calendar_is_full(const SimCalendar *calendar)
{
    return calendar->length == calendar->capacity;
}

/* Borrows `payload` until it is popped or removed. `due` is finite and not negative. An add that
 * follows a pop takes over its leaf, and the two share one replay.
 *
 * `lead` changes only the speed. It is NULL, or a pointer that lasts as long as the calendar and
 * will likely be followed when the event is handled. */
static inline void sim_calendar_add_led(SimCalendar *calendar, double due, void *payload,
                                        const void *lead)
{
    if (BASE_RARELY(sim_calendar_is_full(calendar)))
        sim_calendar_grow(calendar);
    uint32_t leaf = calendar->vacant[calendar->length++];
    calendar->events[leaf] = (SimEvent){due, calendar->serial++, payload, lead};
    sim_calendar_replay(calendar, leaf, sim_calendar_key(calendar, leaf, due));
}

static inline void sim_calendar_add(SimCalendar *calendar, double due, void *payload)
{
    sim_calendar_add_led(calendar, due, payload, NULL);
}

/* When the earliest event is due, or INFINITY if there is none. */
static inline double sim_calendar_next_due(SimCalendar *calendar)
{
    return BASE_USUALLY(calendar->length > 0) ? calendar->events[sim_calendar_first(calendar)].due
                                              : INFINITY;
}

/* Directly after the pop of an event that was due at `due`: whether another is due at that instant.
 * Two such events have met, so as a rule this need not replay anything. */
static inline bool sim_calendar_has_tie(SimCalendar *calendar, double due)
{
    return BASE_RARELY(due <= calendar->latest_tie) && calendar->length > 0 &&
           sim_calendar_is_one_instant(sim_calendar_next_due(calendar), due);
}

/* The payload of the earliest event. The calendar is not empty. */
static inline void *sim_calendar_peek(SimCalendar *calendar)
{
    return calendar->events[sim_calendar_first(calendar)].payload;
}

/* Removes the earliest event and returns it, until the next add. NULL if none is due by `time`. */
static inline const SimEvent *sim_calendar_pop_by(SimCalendar *calendar, double time)
{
    uint32_t leaf = sim_calendar_first(calendar);
    const SimEvent *event = &calendar->events[leaf];
    if (BASE_RARELY(calendar->length == 0 || event->due > time))
        return NULL;
    calendar->vacant[--calendar->length] = leaf;
    calendar->stale = true;
    return event;
}

/* Removes the earliest event and returns its payload. The calendar is not empty. */
static inline void *sim_calendar_pop(SimCalendar *calendar)
{
    void *payload = sim_calendar_peek(calendar);
    sim_calendar_pop_by(calendar, INFINITY);
    return payload;
}
