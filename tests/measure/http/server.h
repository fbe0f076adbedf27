/* An HTTP server on loopback. What it does depends on the last word of the request's first line
 * before the version, which is the query of a URL that ends with {query}:
 *
 *   late, shards   a partial answer          busy, broken, denied, moved   429, 500, 401, 302
 *   empty          an answer with no hits    page, huge                    HTML, and 100 kB
 *   slow           answers after 20 ms       stall                         never answers
 *   die            from now on, hangs up     cut                           hangs up a byte early
 *
 * Anything else is answered, with a `took` of 7. An error repeats the request, as some servers do.
 * `interrupt` sends SIGINT to the wpse of test_server_measure and `terminate` SIGTERM, and `freeze`
 * stops it for 60 ms. */
#pragma once

#include "tests/harness.h"

typedef struct TestServer TestServer;

TestServer *test_server_new(void);
/* Holds a port at which nothing listens. */
TestServer *test_server_new_refusing(void);
void test_server_free(TestServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestServer, test_server_free)

/* "127.0.0.1:PORT" */
const char *test_server_host(const TestServer *server);

/* Runs wpse measure on a log of `queries`, which spaces separate. A shell reads the `options`, with
 * $HOST set, and $URL a template that ends with {query}. `variables` are set for wpse. */
TestRun *test_server_measure(const TestServer *server, const char *queries, const char *options);
TestRun *test_server_measure_with(const TestServer *server, const char *variables,
                                  const char *queries, const char *options);

/* How often the requests so far hold `part`. */
unsigned test_server_count(TestServer *server, const char *part);
unsigned test_server_connections(TestServer *server);
