/* The part of a simulation that its code works on, and the steps that the code takes. The
 * interpreter and a compiled net both take these very steps, so this header and those that it
 * includes use nothing but the C library.
 *
 * A token that is given waits in the calendar until it is due, and then in the queue of its
 * place's level. The lowest level with anything to do goes first: level 0 only stores tokens, and
 * the others are the priorities. At each level the tokens arrive, each running its place's code,
 * which fires a direct transition or else stores the token; then the agenda's transitions fire. */
#pragma once

#include "petri/limits.h"
#include "petri/run/token.h"
#include "sim/calendar.h"

#include <float.h>

typedef struct PetriAgenda PetriAgenda;
typedef struct PetriListener PetriListener;
typedef struct PetriWatch PetriWatch;

typedef struct {
    PetriToken *first, **end;
    PetriAgenda *first_awake, *last_awake;
} PetriLevel;

typedef struct {
    double *totals; /* by key */
    int64_t count;
} PetriCounter;

/* The first registers. Constants lie below zero, and each piece of code has the rest to itself. */
enum {
    PETRI_REGISTER_NOW,
    PETRI_REGISTER_MACHINE,
    PETRI_REGISTER_RESULT, /* the time that passes, for `measure`; the answer of `final` */
    PETRI_REGISTER_INPUT,  /* an arriving token and its words, or a seed's key */
    PETRI_FIRST_FREE_REGISTER = PETRI_REGISTER_INPUT + 1 + PETRI_MAX_WIDTH,
};

typedef struct {
    uint64_t busy;           /* a bit for each level that has tokens or transitions waiting */
    uint64_t firings, pause; /* the event loop stops when the first reaches the second */
    uint64_t age;
    PetriWord *registers;
    SimCalendar calendar;
    PetriToken *last_scheduled; /* the last to be put in the calendar */
    double last_due;
    uint64_t firings_before_now;
    const PetriInstruction *measure; /* runs when the clock moves, unless it is NULL */
    PetriStore *stores;              /* by place */
    uint64_t *fired;                 /* by transition */
    void *context;                   /* for externs */
    const PetriWord *constants;      /* for compiled code */
    PetriLevel levels[PETRI_MAX_PRIORITIES + 1];
    PetriWord operands[PETRI_MAX_OPERANDS]; /* scratch for calls and draws */
} PetriMachine;

/* Runs the code from `self` on. Returns where the code goes on, or NULL at its end. */
typedef const PetriInstruction *(*PetriHandler)(const PetriInstruction *self, PetriWord *registers);

/* Steps that are rare or long. `at` is the instruction that takes the step. Those that return a
 * bool have stopped the simulation with an error if it is false, as the first two always do. */

void petri_fail_step(PetriMachine *machine, const PetriInstruction *at, const char *reason);
void petri_fail_check(PetriMachine *machine, const PetriInstruction *at, int64_t value);
/* Gives the store more spare tokens. */
bool petri_make_room(PetriMachine *machine, const PetriInstruction *at, PetriStore *store);
bool petri_schedule_rarely(PetriMachine *machine, const PetriInstruction *at, PetriToken *token,
                           double delay);
void petri_cancel_coming(PetriMachine *machine, PetriToken *token);
/* On the machine's operands. Returns NULL, or why there is no result. */
const char *petri_draw(PetriMachine *machine, const PetriInstruction *at, PetriWord *result);
void petri_observe(PetriMachine *machine, PetriWatch *watch, double value);
/* Observes a level, for the time that passes. */
void petri_hold_level(PetriMachine *machine, PetriWatch *watch, double value);
void petri_widen_counter(PetriMachine *machine, PetriCounter *counter, int64_t key);
/* `tokens` are by arc, with NULL for a weighted one. */
void petri_trace(PetriMachine *machine, const PetriInstruction *at, PetriToken *const *tokens);
void petri_measure(PetriMachine *machine, double time_passed);
/* Queues the tokens of an event, and of any others that are due now. */
void petri_enqueue_due(PetriMachine *machine, PetriToken *token);

/* For agenda.h. */
void petri_agenda_wake(PetriMachine *machine, const PetriListener *listener, PetriBucket *bucket);
/* Keeps a binding if it is the search's best so far. */
void petri_agenda_propose(PetriAgenda *agenda, PetriToken *const *tokens, double least);
/* The transition that is to fire its proposed binding, at a level that has no tokens queued. It is
 * -1 if the first that was awake has gone to sleep, or on a failure. */
int petri_choose_firing(PetriMachine *machine, unsigned level);

/* The steps that are worth inlining. */

BASE_INLINE void petri_enqueue(PetriMachine *machine, PetriToken *token, unsigned level)
{
    token->next = NULL;
    *machine->levels[level].end = token;
    machine->levels[level].end = &token->next;
    machine->busy |= UINT64_C(1) << level;
}

/* `level` is the most urgent that is busy. */
BASE_INLINE PetriToken *petri_dequeue(PetriMachine *machine, PetriLevel *level)
{
    PetriToken *token = level->first;
    level->first = token->next;
    if (!token->next) {
        level->end = &level->first;
        if (!level->first_awake)
            machine->busy &= machine->busy - 1;
    } else {
        base_prefetch_two_lines(token->next);
    }
    return token;
}

/* Whether a token that is due then needs only an event of its own. */
BASE_INLINE bool petri_is_plainly_due(const PetriMachine *machine, double now, double due)
{
    return BASE_USUALLY(due > now) && BASE_USUALLY(due <= DBL_MAX) &&
           BASE_USUALLY(due != machine->last_due) &&
           BASE_USUALLY(!sim_calendar_is_full(&machine->calendar));
}

/* `source` is NULL, or a bucket that may well be looked at when the token is due. */
BASE_INLINE void petri_add_event(PetriMachine *machine, PetriToken *token, double due,
                                 const PetriBucket *source)
{
    token->next = NULL;
    machine->last_scheduled = token;
    machine->last_due = due;
    sim_calendar_add_led(&machine->calendar, due, token, source);
}

BASE_INLINE void petri_move_clock(PetriMachine *machine, PetriWord *registers, double time)
{
    double before = registers[PETRI_REGISTER_NOW].real;
    registers[PETRI_REGISTER_NOW].real = time;
    machine->firings_before_now = machine->firings;
    if (BASE_RARELY(machine->measure))
        petri_measure(machine, time - before);
}

/* Moves the clock to an event just popped. Returns its token if that can be matched at once: if it
 * comes alone, and no monitor has brought on the pause. */
BASE_INLINE PetriToken *petri_start_instant(PetriMachine *machine, PetriWord *registers,
                                            const SimEvent *event)
{
    PetriToken *token = event->payload;
    double due = event->due;
    if (petri_drop_if_cancelled(token))
        return NULL;
    petri_move_clock(machine, registers, due);
    if (BASE_USUALLY(!token->next && !sim_calendar_has_tie(&machine->calendar, due) &&
                     machine->pause > 0))
        return token;
    petri_enqueue_due(machine, token);
    return NULL;
}

BASE_INLINE void petri_charge(PetriMachine *machine, PetriCounter *counter, int64_t key,
                              double amount)
{
    if (BASE_RARELY(key >= counter->count))
        petri_widen_counter(machine, counter, key);
    counter->totals[key] += amount;
}
