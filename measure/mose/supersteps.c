#include "measure/mose/supersteps.h"

/* A bundle sets out in parts of about this size, each while it is still in the cache. */
enum { PART_BYTES = 1 << 15 };

typedef enum { RESTING, LACKING_BUNDLES, WORKING } Phase;

/* A faster node's bundle may come while this one still waits for those of the superstep before. */
typedef struct {
    GQueue messages;
    uint32_t bundles;
} Transit;

struct MeasureSupersteps {
    MeasureWire *wire;
    int first_rank;
    uint32_t nodes, number, expected;
    Phase phase;
    Transit transit[2]; /* by the parity of the superstep that sent them */
    GString **bundles;  /* by node */
    bool *is_receiver;  /* by node: whether its bundle has anything */
    GArray *receivers;  /* those nodes */
    /* At the brokers: */
    uint32_t done, *bundles_for;
};

MeasureSupersteps *measure_supersteps_new(MeasureWire *wire, int first_rank, uint32_t nodes)
{
    MeasureSupersteps steps = {wire,
                               first_rank,
                               nodes,
                               .bundles = g_new(GString *, nodes),
                               .is_receiver = g_new0(bool, nodes),
                               .receivers = g_array_new(false, false, sizeof(uint32_t)),
                               .bundles_for = g_new0(uint32_t, nodes)};
    for (uint32_t node = 0; node < nodes; node++)
        steps.bundles[node] = g_string_new(NULL);
    return g_memdup2(&steps, sizeof steps);
}

void measure_supersteps_free(MeasureSupersteps *steps)
{
    for (uint32_t node = 0; node < steps->nodes; node++)
        g_string_free(steps->bundles[node], true);
    for (size_t i = 0; i < G_N_ELEMENTS(steps->transit); i++)
        g_queue_clear_full(&steps->transit[i].messages, g_free);
    g_array_unref(steps->receivers);
    g_free(steps->bundles);
    g_free(steps->is_receiver);
    g_free(steps->bundles_for);
    g_free(steps);
}

static void go(MeasureSupersteps *steps, uint32_t bundles)
{
    steps->number++;
    steps->expected = bundles;
    steps->phase = LACKING_BUNDLES;
    steps->wire->steps.supersteps++;
}

static void begin(MeasureSupersteps *steps)
{
    for (uint32_t node = 1; node < steps->nodes; node++)
        measure_wire_send(steps->wire, steps->first_rank + (int)node,
                          (MeasureDraft){MEASURE_SAY_GO, .count = steps->bundles_for[node]}, false);
    go(steps, steps->bundles_for[0]);
    memset(steps->bundles_for, 0, steps->nodes * sizeof *steps->bundles_for);
    steps->done = 0;
}

static void reach_barrier(MeasureSupersteps *steps, const uint32_t *receivers, size_t size_bytes)
{
    for (size_t i = 0; i < size_bytes / sizeof *receivers; i++)
        steps->bundles_for[receivers[i]]++;
    if (++steps->done == steps->nodes)
        measure_wire_send(steps->wire, 0, (MeasureDraft){.says = MEASURE_SAY_BETWEEN}, false);
}

bool measure_supersteps_hear(MeasureSupersteps *steps, const MeasureMessage *message)
{
    switch (message->says) {
    case MEASURE_SAY_BEGIN:
        begin(steps);
        return true;
    case MEASURE_SAY_GO:
        go(steps, message->count);
        return true;
    case MEASURE_SAY_PART:
    case MEASURE_SAY_BUNDLE:
        measure_wire_unpack(message, &steps->transit[message->count % 2].messages);
        steps->transit[message->count % 2].bundles += message->says == MEASURE_SAY_BUNDLE;
        return true;
    case MEASURE_SAY_DONE:
        reach_barrier(steps, (const void *)message->body, message->size_bytes);
        return true;
    default:
        return false;
    }
}

bool measure_supersteps_work(MeasureSupersteps *steps, GQueue *inbox)
{
    Transit *transit = &steps->transit[(steps->number - 1) % 2];
    if (steps->phase == LACKING_BUNDLES && transit->bundles == steps->expected) {
        while (transit->messages.length > 0)
            g_queue_push_tail_link(inbox, g_queue_pop_head_link(&transit->messages));
        transit->bundles = 0;
        steps->phase = WORKING;
    }
    return steps->phase == WORKING;
}

static void send_bundle(MeasureSupersteps *steps, uint32_t node, MeasureSaying says)
{
    GString *bundle = steps->bundles[node];
    MeasureDraft draft = {says, steps->number, .body = bundle->str, .size_bytes = bundle->len};
    measure_wire_send(steps->wire, steps->first_rank + (int)node, draft, true);
    g_string_truncate(bundle, 0);
}

void measure_supersteps_send(MeasureSupersteps *steps, uint32_t node, MeasureDraft draft)
{
    if (!steps->is_receiver[node])
        g_array_append_val(steps->receivers, node);
    steps->is_receiver[node] = true;
    measure_wire_pack(steps->wire, steps->bundles[node], draft);
    if (steps->bundles[node]->len >= PART_BYTES)
        send_bundle(steps, node, MEASURE_SAY_PART);
}

uint32_t measure_supersteps_finish(MeasureSupersteps *steps)
{
    const uint32_t *receivers = (const void *)steps->receivers->data;
    uint32_t count = steps->receivers->len;
    for (uint32_t i = 0; i < count; i++) {
        send_bundle(steps, receivers[i], MEASURE_SAY_BUNDLE);
        steps->is_receiver[receivers[i]] = false;
    }
    MeasureDraft done = {MEASURE_SAY_DONE, .body = receivers,
                         .size_bytes = count * sizeof *receivers};
    if (steps->wire->place.rank == steps->first_rank)
        reach_barrier(steps, receivers, done.size_bytes);
    else
        measure_wire_send(steps->wire, steps->first_rank, done, false);
    g_array_set_size(steps->receivers, 0);
    steps->phase = RESTING;
    return count;
}
