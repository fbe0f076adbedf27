/* One run of a net. The same net, seed and replication always give the same run, however it is
 * cut into calls. One thread per simulation.
 *
 * At each instant the tokens that are due become ready, and transitions fire, the highest priority
 * first, until none is enabled. Then the clock moves to the next token. Bindings that do not
 * affect each other fire in an order that is fixed but not specified. */
#pragma once

#include "petri/net.h"
#include "sim/series.h"

typedef struct PetriSimulation PetriSimulation;
typedef struct PetriCompiler PetriCompiler;

/* Sees each firing before it happens: the words of each arc's token, NULL for a weighted arc. */
typedef void (*PetriTracer)(const PetriTransition *transition, const PetriWord *const *tokens,
                            double now, void *data);

#define PETRI_DEFAULT_MEMORY_BYTES ((size_t)2 << 30)
#define PETRI_DEFAULT_INSTANT_FIRINGS UINT64_C(10000000)

typedef struct {
    uint64_t seed;
    uint32_t replication;
    void *context;            /* for the net's externs */
    size_t memory_bytes;      /* for tokens; 0 for the default */
    uint64_t instant_firings; /* more at one instant are a zero-time loop; 0 for the default */
    PetriTracer trace;        /* may be NULL */
    void *trace_data;
    PetriCompiler *compiler; /* NULL for petri_compiler_default */
} PetriSimulationOptions;

/* Borrows `net`. The initial marking is given when the simulation first runs. */
PetriSimulation *petri_simulation_new(const PetriNet *net, PetriSimulationOptions options,
                                      GError **error);
void petri_simulation_free(PetriSimulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriSimulation, petri_simulation_free)

/* Where to pause: at whichever comes first. Each counts from the start, and 0 sets no bound. */
typedef struct {
    uint64_t firings;
    double time; /* having fired all that is enabled at that time */
    unsigned monitor;
    uint64_t observations; /* by that monitor */
    bool leaves_clock;     /* at the last event before `time`, so that no monitor sees the pause */
} PetriGoal;

typedef enum {
    PETRI_PAUSED,  /* at the goal's firings or observations */
    PETRI_TIME_UP, /* at the goal's time */
    PETRI_ENDED,   /* nothing can ever fire again, and the net's `final` holds */
    PETRI_DEAD,    /* nothing can ever fire again, and the net did not mean to end so */
    PETRI_FAILED,  /* with BASE_ERROR_LIMIT if memory ran out; it cannot be run further */
} PetriStop;

PetriStop petri_simulation_run(PetriSimulation *simulation, PetriGoal goal, GError **error);

/* Whether it runs as machine code by now. */
bool petri_simulation_is_compiled(const PetriSimulation *simulation);

double petri_simulation_now(const PetriSimulation *simulation);
uint64_t petri_simulation_firings(const PetriSimulation *simulation);
/* Those since the clock last moved. */
uint64_t petri_simulation_firings_now(const PetriSimulation *simulation);
uint64_t petri_simulation_firings_of(const PetriSimulation *simulation, unsigned transition);

/* A monitor's series, which the simulation owns until it is stolen. It cannot run after that. */
SimSeries *petri_simulation_series(const PetriSimulation *simulation, unsigned monitor);
SimSeries *petri_simulation_steal_series(PetriSimulation *simulation, unsigned monitor);
/* Unlike its series' count, this goes on when the series is closed. */
uint64_t petri_simulation_observations(const PetriSimulation *simulation, unsigned monitor);

/* What has been charged to a counter, as doubles by key. */
const GArray *petri_simulation_charges(const PetriSimulation *simulation, unsigned counter);
/* Their sum. */
double petri_simulation_charged(const PetriSimulation *simulation, unsigned counter);

/* Starts every counter again from zero. */
void petri_simulation_clear_charges(PetriSimulation *simulation);

/* Shows the words of each token in a place, ready or not, in no useful order. */
void petri_simulation_visit(const PetriSimulation *simulation, unsigned place,
                            void (*visit)(const PetriWord *words, void *data), void *data);

/* How many of them are ready, between instants. Adds to `effort` the tokens that it counted, which
 * are the place's and all that are delayed. It also passes over the most that the place has held.
 */
uint64_t petri_simulation_ready(PetriSimulation *simulation, unsigned place, uint64_t *effort);
