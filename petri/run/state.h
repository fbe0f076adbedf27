/* The inside of a simulation, shared by the files of petri/run, petri/emit and petri/compile. */
#pragma once

#include "petri/match/conflicts.h"
#include "petri/run/index.h"
#include "petri/run/machine.h"
#include "petri/simulation.h"

struct PetriWatch {
    SimSeries *series;
    uint64_t count, goal;
};

typedef struct {
    SimRandom start, running;
} PetriStream;

/* Runs to the machine's pause. Returns whether it stopped before, with nothing to do by `until`. */
typedef bool (*PetriLoop)(PetriMachine *machine, double until);

struct PetriSimulation {
    PetriMachine machine;
    size_t cancelled_since_purge;

    GPtrArray **indexes;    /* by place */
    PetriAgenda *agendas;   /* by transition */
    PetriWatch *watches;    /* by monitor */
    PetriCounter *counters; /* each a view of its `charges` */
    GArray **charges;
    PetriStream *streams;
    SimRandom choices; /* between competing transitions */
    PetriAgenda **contenders;
    unsigned contender_count;
    double arguments[PETRI_MAX_OPERANDS]; /* scratch for draws */
    PetriToken **tokens;                  /* and for one binding */

    PetriInstruction *code;
    const BasePosition *origins;             /* of each instruction */
    const PetriInstruction *initial, *final; /* the first becomes NULL once it has run */
    unsigned repeated_length;                /* of the code before those two */
    unsigned register_count;

    PetriLoop compiled_loop;      /* or NULL */
    struct PetriRequest *request; /* to the compiler, once it is made */

    const PetriNet *net;
    PetriSimulationOptions options;
    PetriConflicts conflicts;
    PetriArena *arena;
    GError *failure;
};

static inline PetriSimulation *petri_simulation_of(PetriMachine *machine)
{
    return (PetriSimulation *)machine;
}

static inline double petri_now(const PetriMachine *machine)
{
    return machine->registers[PETRI_REGISTER_NOW].real;
}
