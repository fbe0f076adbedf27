/* Queries in flight over HTTP/1.1, each on a connection that is kept for the next. One thread does
 * it all, and sleeps until a socket or a timer needs it. Times are those of measure_now_s. */
#pragma once

#include "measure/http/answer.h"
#include "measure/http/target.h"

typedef struct {
    unsigned connections;
    double timeout_s; /* from sending */
    size_t most_response_bytes;
    bool uses_proxy;          /* that the environment names */
    const char *certificates; /* a file of those to trust, or NULL for the system's */
} MeasureClientOptions;

/* A query has ended. `body` lasts only for the call, which must not call the client. */
typedef void (*MeasureEndedFunc)(void *data, double due_s, const MeasureAnswer *answer,
                                 EngineSpan body);

typedef struct MeasureClient MeasureClient;

/* Borrows `target`. Connects to nothing yet. The process must ignore SIGPIPE. */
MeasureClient *measure_client_new(const MeasureTarget *target, MeasureClientOptions options,
                                  GError **error);
/* Abandons the queries in flight. */
void measure_client_free(MeasureClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureClient, measure_client_free)

bool measure_client_has_room(const MeasureClient *client);

/* Needs room. `due_s` is only handed back. */
void measure_client_send(MeasureClient *client, const char *query, double due_s);

/* Returns at `until_s`, which is finite, or sooner if anything has happened. */
void measure_client_wait(MeasureClient *client, double until_s, MeasureEndedFunc ended, void *data);
