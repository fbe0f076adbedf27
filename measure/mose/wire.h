/* The messages of a real MOSE, and one rank's way to the others. All ranks run the same program on
 * the same kind of processor, so a message is a struct's bytes. */
#pragma once

#include "measure/mpi/link.h"
#include "measure/result.h"

/* With what each carries besides its query. */
typedef enum {
    /* The protocols' messages, which the ledger counts: */
    MEASURE_SAY_SEARCH,  /* the text */
    MEASURE_SAY_RESULTS, /* hits */
    MEASURE_SAY_LEAD,    /* the text */
    MEASURE_SAY_FETCH,   /* the text; count: the round; value: the least partial score */
    MEASURE_SAY_PIECES,  /* postings; count: the partition; value: the next partial score */
    MEASURE_SAY_RANKED,  /* hits */
    /* Between the load generator and the brokers: */
    MEASURE_SAY_QUERY,   /* the text; value: when it was due */
    MEASURE_SAY_ANSWER,  /* hits; value: the same */
    MEASURE_SAY_BEGIN,   /* a superstep */
    MEASURE_SAY_BETWEEN, /* supersteps */
    /* Within a superstep: */
    MEASURE_SAY_GO,     /* count: the bundles to read */
    MEASURE_SAY_BUNDLE, /* messages; count: the superstep that sent it */
    MEASURE_SAY_PART,   /* the same, with more of the bundle to come */
    MEASURE_SAY_DONE,   /* the nodes to which bundles went */
    /* Between rank 0 and every other: */
    MEASURE_SAY_READY,   /* the digest */
    MEASURE_SAY_TROUBLE, /* why the rank cannot go on */
    MEASURE_SAY_BALLAST, /* bytes, only so that they are timed */
    MEASURE_SAY_COUNT,   /* asks for the account, and begins a new one */
    MEASURE_SAY_ACCOUNT,
    MEASURE_SAY_END, /* count: whether all ranks are there to end MPI together */
} MeasureSaying;

typedef struct {
    MeasureSaying says;
    uint32_t count;
    uint64_t query;
    double value;
    const void *body;
    size_t size_bytes;
} MeasureDraft;

/* One g_malloc block. Its body is aligned for any of the above, and a text has its NUL. */
typedef struct {
    MeasureSaying says;
    uint32_t count;
    uint64_t query;
    double value, sent_s;
    size_t size_bytes;
    int64_t from;
    char body[];
} MeasureMessage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureMessage, g_free)

typedef struct {
    const MeasureLink *link;
    MeasurePost *post;
    MeasurePlace place;
    int machines;
    MeasureSteps steps; /* it counts the messages and the sleeps */
    bool is_broken;     /* a rank is lost, so MPI cannot be ended */
    GQueue come;
    GString *bytes;
} MeasureWire;

/* Starts MPI, together with the other ranks. */
MeasureWire *measure_wire_join(GError **error);
/* Rank 0 dismisses the others. Another must have had MEASURE_SAY_END. */
void measure_wire_free(MeasureWire *wire);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureWire, measure_wire_free)

/* A QUERY or a BUNDLE that is `quiet` waits for the message that wakes its receiver. */
void measure_wire_send(MeasureWire *wire, int to, MeasureDraft draft, bool quiet);
void measure_wire_send_text(MeasureWire *wire, int to, MeasureSaying says, const char *text);

/* The message that came first, or NULL. It does not wait. */
MeasureMessage *measure_wire_receive(MeasureWire *wire);
/* After that has given NULL. It may return early. */
void measure_wire_wait(MeasureWire *wire, double limit_s);

/* Appends a message to those in a bundle, and adds a bundle's messages to a queue. */
void measure_wire_pack(const MeasureWire *wire, GString *bundle, MeasureDraft draft);
void measure_wire_unpack(const MeasureMessage *bundle, GQueue *messages);
