/* What wpse needs of MPI. module.c and post.c supply it as wpse-mpi.so, which is loaded only under
 * a launcher, so that no other run needs MPI's libraries or pays for them. One thread makes all the
 * calls. A failure of MPI's ends every rank. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int rank, size;
    int cores; /* this rank's share of its machine */
} MeasurePlace;

typedef struct {
    int from, tag, size_bytes;
} MeasureEnvelope;

/* Messages for ranks that must answer at once, and yet use no processor while they wait. */
typedef struct MeasurePost MeasurePost;

typedef struct {
    /* Every rank calls these two together. Closing drops what is still on its way. */
    MeasurePost *(*open)(int *machines);
    void (*close)(MeasurePost *post);
    /* Says whose messages are urgent. If one of them is on another machine, `wait` only naps. */
    void (*listen)(MeasurePost *post, int first_rank, int ranks);
    /* Copies the bytes and never waits. Messages between two ranks keep their order. Unless it
     * `rings`, a receiver that sleeps is left to sleep. */
    void (*send)(MeasurePost *post, int to, const void *bytes, size_t size_bytes, bool rings);
    /* A whole message, for the caller to free(), or NULL. It never waits. */
    void *(*receive)(MeasurePost *post);
    /* After `receive` has given NULL: sleeps until there may be more, a signal comes or the time
     * is over. Returns whether it slept. */
    bool (*wait)(MeasurePost *post, double limit_s);
    /* A rank of this machine that has died, or -1. */
    int (*find_dead)(MeasurePost *post);
    /* From now on, when this rank is woken, it does not push another process off its processor. */
    void (*give_way)(void);
} MeasurePostCalls;

typedef struct {
    MeasurePlace (*start)(void);
    /* Sleeps until the bytes are on their way. Messages between two ranks keep their order. */
    void (*send)(int to, int tag, const char *bytes, int size_bytes);
    /* Whether a message has come. It does not wait. */
    bool (*look)(MeasureEnvelope *envelope);
    void (*receive)(MeasureEnvelope envelope, char *bytes);
    void (*finish)(void);
    const MeasurePostCalls *post; /* in place of `send`, `look` and `receive` */
} MeasureLink;

/* The module's symbols. The number changes with this file. */
#define MEASURE_LINK_SYMBOL measure_link_2
extern const MeasurePostCalls measure_post_calls;
