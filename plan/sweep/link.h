/* What wpse needs of MPI. mpi.c supplies it as the module wpse-mpi.so, which is loaded only under a
 * launcher, so that no other run needs MPI's libraries or pays for them. One thread makes all the
 * calls. A failure of MPI's ends every rank. */
#pragma once

#include <stdbool.h>

typedef struct {
    int rank, size;
    int cores; /* this rank's share of its machine */
} PlanPlace;

typedef struct {
    int from, tag, size_bytes;
} PlanEnvelope;

typedef struct {
    PlanPlace (*start)(void);
    /* Sleeps until the bytes are on their way. Messages between two ranks keep their order. */
    void (*send)(int to, int tag, const char *bytes, int size_bytes);
    /* Whether a message has come. It does not wait. */
    bool (*look)(PlanEnvelope *envelope);
    void (*receive)(PlanEnvelope envelope, char *bytes);
    void (*finish)(void);
} PlanLink;

/* The module's one symbol. Its number changes with this file. */
#define PLAN_LINK_SYMBOL plan_link_1
