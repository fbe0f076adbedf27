/* How a scenario routes its queries, and what it does about slow ones. See docs/policies.md. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ModelScenario ModelScenario;

typedef enum {
    MODEL_SHARED_QUEUE,
    MODEL_ROTATION,
    MODEL_RANDOM,
    MODEL_LEAST_OUTSTANDING,
    MODEL_BETTER_OF_TWO
} ModelRouting;
typedef enum { MODEL_PER_REPLICA, MODEL_PER_PARTITION } ModelScope;
typedef enum { MODEL_CANCEL_NONE, MODEL_CANCEL_WAITING } ModelCancelling;

typedef struct {
    ModelRouting routing;
    ModelScope per;
    ModelCancelling cancel;
    double timeout, backoff, partial_after; /* zero for none */
    guint64 retries;
    struct {
        double time, share; /* one or the other: after so long, or after that share of replies */
    } hedge_after;
} ModelPolicy;

/* Whether a query can end otherwise than answered at its first attempt. */
bool model_has_clients(const ModelScenario *scenario);
/* Whether a queue that is full refuses a query. */
bool model_sheds_load(const ModelScenario *scenario);
/* Whether a broker looks after each partition's request by itself. */
bool model_has_dispatch(const ModelScenario *scenario);
