/* The machine's steps that are rare or long. */
#include "petri/run/instruction.h"

#include <inttypes.h>

/* Cancelled tokens leave the calendar when they fall due, or all at once if they crowd it. */
enum { FEWEST_WORTH_PURGING = 256 };

G_GNUC_PRINTF(3, 4)
static bool fault(PetriMachine *machine, const PetriInstruction *at, const char *format, ...)
{
    PetriSimulation *simulation = petri_simulation_of(machine);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    machine->pause = 0;
    return base_error_at(&simulation->failure, simulation->origins[at - simulation->code],
                         "at time %g: %s", petri_now(machine), cause);
}

void petri_fail_step(PetriMachine *machine, const PetriInstruction *at, const char *reason)
{
    const PetriExpression *expression = at->data;
    if (at->opcode == OP_CALL)
        fault(machine, at, "%s: %s", expression->function->name, reason);
    else if (at->opcode == OP_DRAW)
        fault(machine, at, "%s: %s", expression->family->usage, reason);
    else
        fault(machine, at, "%s", reason);
}

void petri_fail_check(PetriMachine *machine, const PetriInstruction *at, int64_t value)
{
    fault(machine, at, "%" PRId64 " is not from %" PRId64 " to %" PRId64, value,
          machine->registers[at->b].whole, machine->registers[at->c].whole);
}

static size_t used_bytes(const PetriSimulation *simulation)
{
    size_t event_bytes = sizeof(SimEvent) + 2 * sizeof(uint64_t) + sizeof(uint32_t);
    return petri_arena_size_bytes(simulation->arena) +
           simulation->machine.calendar.capacity * event_bytes;
}

bool petri_make_room(PetriMachine *machine, const PetriInstruction *at, PetriStore *store)
{
    PetriSimulation *simulation = petri_simulation_of(machine);
    if (used_bytes(simulation) > simulation->options.memory_bytes) {
        const PetriPlace *place = simulation->net->places->pdata[store->place];
        fault(machine, at, "the tokens outgrow the limit of %zu MiB, last of all in \"%s\"",
              simulation->options.memory_bytes >> 20, place->name);
        simulation->failure->code = BASE_ERROR_LIMIT;
        return false;
    }
    petri_pool_grow(&store->tokens);
    for (void **spare = store->tokens.spares; spare < store->tokens.top; spare++)
        ((PetriToken *)*spare)->store = store;
    return true;
}

/* Tokens that are given in a row for one time, as at a barrier, share an event. One that can be
 * cancelled has its own, since it may leave the calendar early. */
bool petri_schedule_rarely(PetriMachine *machine, const PetriInstruction *at, PetriToken *token,
                           double delay)
{
    double now = petri_now(machine), due = now + delay;
    if (delay < 0 || isinf(due))
        return fault(machine, at, "a token cannot be delayed by %g", delay);
    if (due == now) {
        petri_enqueue(machine, token, token->store->level);
    } else if (due == machine->last_due && !token->store->cancelled &&
               !machine->last_scheduled->store->cancelled) {
        token->next = NULL;
        machine->last_scheduled->next = token;
        machine->last_scheduled = token;
    } else {
        petri_add_event(machine, token, due, NULL);
    }
    return true;
}

static bool drop_if_cancelled(void *token, void *unused G_GNUC_UNUSED)
{
    return petri_drop_if_cancelled(token);
}

void petri_cancel_coming(PetriMachine *machine, PetriToken *token)
{
    size_t *cancelled = &petri_simulation_of(machine)->cancelled_since_purge;
    token->age = PETRI_AGE_GONE;
    if (++*cancelled > FEWEST_WORTH_PURGING + sim_calendar_length(&machine->calendar) / 2) {
        sim_calendar_remove_if(&machine->calendar, drop_if_cancelled, NULL);
        *cancelled = 0;
    }
}

void petri_enqueue_due(PetriMachine *machine, PetriToken *token)
{
    while (token) {
        PetriToken *next = token->next;
        petri_enqueue(machine, token, token->store->level);
        if (!next && sim_calendar_has_tie(&machine->calendar, petri_now(machine)))
            next = sim_calendar_pop(&machine->calendar);
        token = next;
    }
}

const char *petri_draw(PetriMachine *machine, const PetriInstruction *at, PetriWord *result)
{
    PetriSimulation *simulation = petri_simulation_of(machine);
    const PetriExpression *draw = at->data;
    unsigned keys = draw->key_count, count = at->count - keys;
    for (unsigned i = 0; i < count; i++)
        simulation->arguments[i] = machine->operands[keys + i].real;
    const char *reason = draw->family->check(simulation->arguments, count);
    if (reason)
        return reason;
    PetriStream *stream = &simulation->streams[draw->stream];
    SimRandom keyed, *random = keys ? &keyed : &stream->running;
    if (keys)
        keyed = sim_random_keyed(&stream->start, &machine->operands->whole, keys);
    double drawn = draw->family->draw(random, simulation->arguments, count);
    return draw->slot.real ? petri_set_real(result, drawn) : petri_set_rounded(result, drawn);
}

static void count_observation(PetriMachine *machine, PetriWatch *watch)
{
    if (++watch->count == watch->goal)
        machine->pause = 0;
}

void petri_observe(PetriMachine *machine, PetriWatch *watch, double value)
{
    count_observation(machine, watch);
    sim_series_add(watch->series, petri_now(machine), value);
}

void petri_hold_level(PetriMachine *machine, PetriWatch *watch, double value)
{
    count_observation(machine, watch);
    sim_series_hold(watch->series, petri_now(machine), value,
                    machine->registers[PETRI_REGISTER_RESULT].real);
}

void petri_measure(PetriMachine *machine, double time_passed)
{
    machine->registers[PETRI_REGISTER_RESULT].real = time_passed;
    petri_execute(machine, machine->measure);
}

void petri_widen_counter(PetriMachine *machine, PetriCounter *counter, int64_t key)
{
    const PetriSimulation *simulation = petri_simulation_of(machine);
    GArray *totals = simulation->charges[counter - simulation->counters];
    g_array_set_size(totals, (unsigned)key + 1);
    *counter = (PetriCounter){(void *)totals->data, key + 1};
}

void petri_trace(PetriMachine *machine, const PetriInstruction *at, PetriToken *const *tokens)
{
    const PetriSimulationOptions *options = &petri_simulation_of(machine)->options;
    const PetriWord **words = g_newa(const PetriWord *, at->count + 1);
    for (unsigned i = 0; i < at->count; i++)
        words[i] = tokens[i] ? tokens[i]->words : NULL;
    options->trace(at->data, words, petri_now(machine), options->trace_data);
}
