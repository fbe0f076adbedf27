/* The event loop. */
#include "petri/compiler.h"
#include "petri/run/agenda.h"

/* How long to watch a zero-time loop, to learn which transitions are in it. */
enum { LOOP_SAMPLE_FIRINGS = 10000, MOST_NAMED_IN_LOOP = 8 };

G_GNUC_NO_INLINE static void fire_or_sleep(PetriMachine *machine, const PetriLevel *level)
{
    int transition = petri_choose_firing(machine, (unsigned)(level - machine->levels));
    if (transition >= 0)
        petri_execute(machine, petri_simulation_of(machine)->agendas[transition].fire);
}

/* A PetriLoop. compile/translate.c writes another for each net. */
static bool interpret(PetriMachine *machine, double until)
{
    PetriWord *registers = machine->registers;
    PetriLevel *level = machine->levels;
    uint64_t level_bit = 1;
    while (machine->firings < machine->pause) {
        PetriToken *token = NULL;
        if (machine->busy) {
            /* It is mostly the same level as before, and a branch lets the processor run ahead. */
            if (BASE_RARELY((machine->busy & -machine->busy) != level_bit)) {
                level_bit = machine->busy & -machine->busy;
                level = &machine->levels[__builtin_ctzll(level_bit)];
            }
            if (level->first)
                token = petri_dequeue(machine, level);
            else
                fire_or_sleep(machine, level);
        } else {
            const SimEvent *event = sim_calendar_pop_by(&machine->calendar, until);
            if (BASE_RARELY(!event))
                return true;
            token = petri_start_instant(machine, registers, event);
        }
        if (!token)
            continue;
        const PetriInstruction *code = token->store->arrive;
        petri_token_unpack(token, token->store->width, &registers[PETRI_REGISTER_INPUT]);
        do
            code = code->run(code, registers);
        while (BASE_RARELY(code));
    }
    return false;
}

/* Returns whether it stopped for want of anything to do by `until`, rather than at `pause`. */
static bool run_to_pause(PetriSimulation *simulation, uint64_t pause, double until)
{
    if (!simulation->compiled_loop && simulation->options.compiler)
        petri_compiler_attend(simulation->options.compiler, simulation);
    simulation->machine.pause = pause;
    return (simulation->compiled_loop ? simulation->compiled_loop : interpret)(&simulation->machine,
                                                                               until);
}

static void report_loop(PetriSimulation *simulation)
{
    const GPtrArray *transitions = simulation->net->transitions;
    g_autofree uint64_t *before =
        g_memdup2(simulation->machine.fired, transitions->len * sizeof *before);
    double now = petri_now(&simulation->machine);
    run_to_pause(simulation, simulation->machine.firings + LOOP_SAMPLE_FIRINGS, now);

    g_autoptr(GString) names = g_string_new(NULL);
    BasePosition at = ((const PetriTransition *)transitions->pdata[0])->at;
    for (unsigned i = 0, named = 0; i < transitions->len && named <= MOST_NAMED_IN_LOOP; i++) {
        const PetriTransition *transition = transitions->pdata[i];
        if (simulation->machine.fired[i] == before[i])
            continue;
        at = named == 0 ? transition->at : at;
        g_string_append(names, named == 0 ? ", lately of " : ", ");
        g_string_append(names, ++named > MOST_NAMED_IN_LOOP ? "and others" : transition->name);
    }
    base_error_at(&simulation->failure, at,
                  "a zero-time loop: the clock has stood at %g for %" G_GUINT64_FORMAT
                  " firings%s; delay a token of the loop with \"after\"",
                  now, simulation->options.instant_firings, names->str);
}

static bool only_cancelled_remain(SimCalendar *calendar)
{
    while (sim_calendar_length(calendar) > 0) {
        if (!petri_drop_if_cancelled(sim_calendar_peek(calendar)))
            return false;
        sim_calendar_pop(calendar);
    }
    return true;
}

static PetriStop come_to_rest(PetriSimulation *simulation, double until)
{
    if (!only_cancelled_remain(&simulation->machine.calendar)) {
        if (until > petri_now(&simulation->machine))
            petri_move_clock(&simulation->machine, simulation->machine.registers, until);
        return PETRI_TIME_UP;
    }
    petri_execute(&simulation->machine, simulation->final);
    return simulation->machine.registers[PETRI_REGISTER_RESULT].whole ? PETRI_ENDED : PETRI_DEAD;
}

static PetriStop run_to_goal(PetriSimulation *simulation, PetriGoal goal, const PetriWatch *watch)
{
    uint64_t firings = goal.firings ? goal.firings : UINT64_MAX;
    double until = goal.time > 0 ? MIN(goal.time, G_MAXDOUBLE) : G_MAXDOUBLE;
    while (!simulation->failure && simulation->machine.firings < firings &&
           watch->count < watch->goal) {
        uint64_t looping =
            simulation->machine.firings_before_now + simulation->options.instant_firings;
        if (simulation->machine.firings > looping)
            report_loop(simulation);
        else if (run_to_pause(simulation, MIN(firings, looping + 1), until))
            return come_to_rest(simulation, goal.leaves_clock ? 0 : until);
    }
    return PETRI_PAUSED;
}

PetriStop petri_simulation_run(PetriSimulation *simulation, PetriGoal goal, GError **error)
{
    PetriWatch unwatched = {.goal = 1};
    PetriWatch *watch = goal.observations ? &simulation->watches[goal.monitor] : &unwatched;
    watch->goal = MAX(goal.observations, 1);
    if (simulation->initial)
        petri_execute(&simulation->machine, g_steal_pointer(&simulation->initial));
    PetriStop stop = run_to_goal(simulation, goal, watch);
    watch->goal = 0;
    if (!simulation->failure)
        return stop;
    g_propagate_error(error, g_error_copy(simulation->failure));
    return PETRI_FAILED;
}
