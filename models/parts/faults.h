/* What goes wrong with a scenario's machines. See docs/faults.md. */
#pragma once

#include "models/parts/machines.h"
#include "models/scenario/delay.h"

/* So many of the searchers' machines, or those of a list. */
typedef struct {
    guint64 count;
    ModelMachineList list;
} ModelSomeMachines;

typedef struct {
    ModelSomeMachines down;
    ModelDelay failure, repair;
    struct {
        guint64 machine; /* from 1; 0 for none */
        double at, takes;
    } restart;
    struct {
        ModelSomeMachines machines;
        double factor;
    } slow;
    struct {
        ModelDelay every, takes;
    } pause;
} ModelFaults;

/* Whether each machine is slow, and then a false for whatever is on none. The caller frees it. */
bool *model_slow_machines(const ModelScenario *scenario);

/* Whether any machine is ever down. */
bool model_has_outages(const ModelScenario *scenario);
