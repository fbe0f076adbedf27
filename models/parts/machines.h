/* A scenario's machines, and where its searchers and brokers are. docs/machines.md has the keys. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct ModelScenario ModelScenario;

/* Machines as a scenario lists them, but numbered from 0. */
typedef struct {
    const uint32_t *each;
    size_t count;
} ModelMachineList;

typedef struct {
    unsigned rule;         /* among the key's choices */
    ModelMachineList list; /* in place of that, if it has any */
} ModelPlacement;

typedef struct {
    guint64 cores;
    double speed;
    double cold; /* the share by which work takes longer when the machine has been idle */
    struct {
        double spread; /* the deviation of its speed, as a share of the mean */
        double spell;  /* how long one speed lasts */
    } drift;
    double ram, reserved; /* in bytes. Without them the whole index is in memory */
    struct {
        double size, latency, bandwidth; /* a size of zero holds anything */
        guint64 parallel;
    } disk; /* all zero if there is none */
    struct {
        double latency, bandwidth,
            envelope; /* the last in bytes. All zero if there is no network */
    } network;
} ModelMachine;

/* Those of the searchers, then any more of the brokers. 0 if every node has its own processor. */
uint32_t model_machine_count(const ModelScenario *scenario);

/* `node` is a partition, or p for the replica's brokers. The count, if it is on no machine. */
uint32_t model_machine_of(const ModelScenario *scenario, uint32_t replica, uint32_t node);
