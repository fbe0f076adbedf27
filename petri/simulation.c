/* Setting a simulation up, and reading it. run/loop.c runs it. */
#include "petri/compiler.h"
#include "petri/emit/program.h"
#include "petri/run/agenda.h"

static void make_stores(PetriSimulation *simulation)
{
    const GPtrArray *places = simulation->net->places;
    for (size_t i = 0; i < G_N_ELEMENTS(simulation->machine.levels); i++)
        simulation->machine.levels[i].end = &simulation->machine.levels[i].first;
    simulation->machine.stores = PETRI_NEW(simulation->arena, PetriStore, places->len);
    simulation->indexes = PETRI_NEW(simulation->arena, GPtrArray *, places->len);
    for (unsigned i = 0; i < places->len; i++) {
        const PetriPlace *place = places->pdata[i];
        const PetriPlaceRole *role = &simulation->conflicts.places[i];
        size_t words = place->colour->width + role->cancelled;
        simulation->machine.stores[i] = (PetriStore){
            .tokens = {.arena = simulation->arena,
                       .item_bytes = sizeof(PetriToken) + words * sizeof(PetriWord)},
            .place = i,
            .level = role->level,
            .width = place->colour->width,
            .cancelled = role->cancelled,
        };
        simulation->indexes[i] = petri_arena_list(simulation->arena);
    }
}

static void make_agendas(PetriSimulation *simulation)
{
    const GPtrArray *transitions = simulation->net->transitions;
    simulation->contenders =
        PETRI_NEW(simulation->arena, PetriAgenda *, simulation->net->transitions->len);
    simulation->machine.fired = PETRI_NEW(simulation->arena, uint64_t, transitions->len);
    simulation->agendas = PETRI_NEW(simulation->arena, PetriAgenda, transitions->len);
    unsigned most_arcs = 0;
    for (unsigned i = 0; i < transitions->len; i++) {
        const PetriTransition *transition = transitions->pdata[i];
        petri_agenda_init(simulation, transition);
        most_arcs = MAX(most_arcs, transition->arc_count);
    }
    simulation->tokens = PETRI_NEW(simulation->arena, PetriToken *, most_arcs);
}

static void make_streams(PetriSimulation *simulation)
{
    const GPtrArray *names = simulation->net->streams;
    PetriSimulationOptions options = simulation->options;
    simulation->choices = sim_random_stream(options.seed, options.replication, "#choices");
    simulation->streams = PETRI_NEW(simulation->arena, PetriStream, names->len);
    for (unsigned i = 0; i < names->len; i++) {
        SimRandom start = sim_random_stream(options.seed, options.replication, names->pdata[i]);
        simulation->streams[i] = (PetriStream){start, start};
    }
}

static void make_tallies(PetriSimulation *simulation)
{
    const PetriNet *net = simulation->net;
    simulation->watches = PETRI_NEW(simulation->arena, PetriWatch, net->monitors->len);
    for (unsigned i = 0; i < net->monitors->len; i++)
        simulation->watches[i].series = sim_series_new();
    simulation->counters = PETRI_NEW(simulation->arena, PetriCounter, net->counters->len);
    simulation->charges = PETRI_NEW(simulation->arena, GArray *, net->counters->len);
    for (unsigned i = 0; i < net->counters->len; i++)
        simulation->charges[i] =
            petri_arena_own(simulation->arena, g_array_new(FALSE, TRUE, sizeof(double)),
                            (GDestroyNotify)g_array_unref);
}

PetriSimulation *petri_simulation_new(const PetriNet *net, PetriSimulationOptions options,
                                      GError **error)
{
    if (options.memory_bytes == 0)
        options.memory_bytes = PETRI_DEFAULT_MEMORY_BYTES;
    if (options.instant_firings == 0)
        options.instant_firings = PETRI_DEFAULT_INSTANT_FIRINGS;
    if (!options.compiler)
        options.compiler = petri_compiler_default();
    PetriArena *arena = petri_arena_new();
    g_autoptr(PetriSimulation) simulation = PETRI_NEW(arena, PetriSimulation, 1);
    simulation->arena = arena;
    simulation->net = net;
    simulation->options = options;
    simulation->machine.context = options.context;
    simulation->machine.age = PETRI_FIRST_AGE;
    simulation->conflicts = petri_conflicts(arena, net);
    sim_calendar_init(&simulation->machine.calendar);
    make_stores(simulation);
    make_agendas(simulation);
    make_streams(simulation);
    make_tallies(simulation);
    return petri_emit_program(simulation, error) ? g_steal_pointer(&simulation) : NULL;
}

void petri_simulation_free(PetriSimulation *simulation)
{
    for (unsigned i = 0; i < simulation->net->monitors->len; i++)
        g_clear_pointer(&simulation->watches[i].series, sim_series_free);
    g_clear_error(&simulation->failure);
    sim_calendar_clear(&simulation->machine.calendar);
    petri_arena_free(simulation->arena);
}

bool petri_simulation_is_compiled(const PetriSimulation *simulation)
{
    return simulation->compiled_loop != NULL;
}

double petri_simulation_now(const PetriSimulation *simulation)
{
    return petri_now(&simulation->machine);
}

uint64_t petri_simulation_firings(const PetriSimulation *simulation)
{
    return simulation->machine.firings;
}

uint64_t petri_simulation_firings_now(const PetriSimulation *simulation)
{
    return simulation->machine.firings - simulation->machine.firings_before_now;
}

uint64_t petri_simulation_firings_of(const PetriSimulation *simulation, unsigned transition)
{
    return simulation->machine.fired[transition];
}

SimSeries *petri_simulation_series(const PetriSimulation *simulation, unsigned monitor)
{
    return simulation->watches[monitor].series;
}

SimSeries *petri_simulation_steal_series(PetriSimulation *simulation, unsigned monitor)
{
    return g_steal_pointer(&simulation->watches[monitor].series);
}

uint64_t petri_simulation_observations(const PetriSimulation *simulation, unsigned monitor)
{
    return simulation->watches[monitor].count;
}

const GArray *petri_simulation_charges(const PetriSimulation *simulation, unsigned counter)
{
    return simulation->charges[counter];
}

double petri_simulation_charged(const PetriSimulation *simulation, unsigned counter)
{
    const GArray *charges = simulation->charges[counter];
    double sum = 0;
    for (unsigned key = 0; key < charges->len; key++)
        sum += g_array_index(charges, double, key);
    return sum;
}

void petri_simulation_clear_charges(PetriSimulation *simulation)
{
    for (unsigned i = 0; i < simulation->net->counters->len; i++) {
        g_array_set_size(simulation->charges[i], 0);
        simulation->counters[i].count = 0;
    }
}

typedef struct {
    void (*visit)(const PetriWord *words, void *data);
    void *data;
} Visitor;

static void visit_if_present(const void *item, void *data)
{
    const PetriToken *token = item;
    const Visitor *visitor = data;
    if (token->age != PETRI_AGE_GONE)
        visitor->visit(token->words, visitor->data);
}

void petri_simulation_visit(const PetriSimulation *simulation, unsigned place,
                            void (*visit)(const PetriWord *words, void *data), void *data)
{
    petri_pool_visit(&simulation->machine.stores[place].tokens, visit_if_present,
                     &(Visitor){visit, data});
}

typedef struct {
    const PetriStore *store;
    uint64_t ready, effort;
} Count;

static void add_if_present(const void *item, void *data)
{
    Count *count = data;
    count->ready += ((const PetriToken *)item)->age != PETRI_AGE_GONE;
}

/* A token does not know whether it is ready, but those that are not are all in the calendar. */
static bool deduct_delayed(void *event, void *data)
{
    Count *count = data;
    for (const PetriToken *token = event; token; token = token->next) {
        count->ready -= token->store == count->store && token->age != PETRI_AGE_GONE;
        count->effort++;
    }
    return false;
}

uint64_t petri_simulation_ready(PetriSimulation *simulation, unsigned place, uint64_t *effort)
{
    Count count = {.store = &simulation->machine.stores[place]};
    petri_pool_visit(&count.store->tokens, add_if_present, &count);
    count.effort = count.ready;
    sim_calendar_remove_if(&simulation->machine.calendar, deduct_delayed, &count);
    *effort += count.effort + simulation->machine.calendar.capacity;
    return count.ready;
}
