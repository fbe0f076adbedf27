/* Shorthand for the tests of the simulated cluster. */
#pragma once

#include "models/cluster/simulate.h"
#include "tests/models/scenarios.h"

/* Overrides for each protocol in each mode, ending with NULL. */
extern const char *const test_variants[];

/* Simulates a scenario that must run. `collection` is NULL with work.service, and otherwise stands
 * for the files that INDEX names. */
ModelResult *test_cluster_with(const ModelCollection *collection, ModelRunOptions options,
                               const char *text, const char *sets);

/* The same with work.service and no options. */
ModelResult *test_cluster(const char *text, const char *sets);

/* Generated documents of about 20 words, and a log. */
ModelCollection *test_sample_collection(unsigned documents, unsigned queries);

/* Allows twice the 95% interval, some four standard errors, if that is within `share`. The share
 * only keeps noise from passing, so give about one and a half times the usual width. */
bool test_agrees(SimEstimate estimate, double exact, double share);

/* The chance of waiting, and the mean response time, in an M/M/c queue whose mean service time
 * is 1. */
double test_erlang_c(int servers, double rate);
double test_mmc_response(int servers, double rate);
