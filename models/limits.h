/* The limits of a scenario. What passes one is refused before anything is built.
 * docs/scenarios.md lists them. */
#pragma once

#include "engine/limits.h"

enum {
    MODEL_MAX_PARTITIONS = ENGINE_MAX_PARTITIONS,
    MODEL_MAX_REPLICAS = 65536,
    MODEL_MAX_SEARCHERS = 1048576, /* n x p */
    MODEL_MAX_BROKERS = 1048576,   /* n x k */
    MODEL_MAX_MACHINES = 1000000,
    MODEL_MAX_DRIVES = 100000,
    MODEL_MAX_BUILDERS = 4096, /* and fat nodes */
    MODEL_MAX_SHARDS = 1000000,
    MODEL_MAX_ARCHIVE_FILES = 1000000000,
    MODEL_MAX_CORES = 65536,       /* of a machine, and a searcher's threads */
    MODEL_MAX_ALL_CORES = 1 << 22, /* and all searchers' threads */
    MODEL_MAX_SPANS = 8000000, /* in one replication's caches of a kind, at about 130 bytes each */
    MODEL_MAX_RETRIES = 30,
    MODEL_MAX_USERS = 1000000,
    MODEL_MAX_TOP = 10000,
    MODEL_MAX_K = 1000000,
    MODEL_MAX_ROUNDS = 1000,
    MODEL_MAX_REPLICATIONS = 1000,
    MODEL_MAX_THREADS = 4096,
    MODEL_MAX_REPLICATED = 1 << 24, /* those times the searchers, brokers, cores or users */

    /* What a scenario generates is held in memory. */
    MODEL_MAX_GENERATED_DOCUMENTS = 10000000,
    MODEL_MAX_GENERATED_WORDS = 100000000, /* in the documents */
    MODEL_MAX_GENERATED_QUERIES = 1000000,

    MODEL_MAX_SCALED_PIECES = 1000000, /* of a list, with work.scale_to and fixed pieces */

    /* The paper's nets; docs/paper.md lists these. */
    MODEL_MAX_PAPER_PROCESSORS = 1024,
    MODEL_MAX_PAPER_STEPS = 10000,
    MODEL_MAX_SYMBOLIC_STEPS = 1000,
    MODEL_MAX_PAPER_BUNDLES = 200000000, /* P x P x steps */
    MODEL_MAX_PAPER_REQUESTS = 4000000,  /* with an index, q x P x P x steps */

    MODEL_MAX_SCENARIO_BYTES = 1 << 20,
    MODEL_MAX_PROFILE_BYTES = 16 << 20,
    MODEL_MAX_PROFILES = 64,
    MODEL_MAX_MEMBERS = 1000,          /* keys under plan.target, plan.vary and load.classes */
    MODEL_MAX_NESTING = 16,            /* lists and mappings inside each other */
    MODEL_MAX_SAMPLE_BYTES = 16 << 20, /* a file of values for `empirical` */
};

#define MODEL_MAX_QUERIES 1000000000000
#define MODEL_MAX_SCALED_DOCUMENTS 1e13
#define MODEL_MAX_BYTES 1e18
#define MODEL_MAX_SEED 9223372036854775807

/* Times, costs and rates other than zero, in seconds or in cost units. */
#define MODEL_MIN_MAGNITUDE 1e-15
#define MODEL_MAX_MAGNITUDE 1e15

/* A generated collection. Each range is the fields of a ModelRange. */
#define MODEL_MAX_WRITTEN_TEXTS 1000000000000
#define MODEL_DOCUMENT_WORDS_RANGE 1, 100000, false
#define MODEL_QUERY_WORDS_RANGE 1, 100, false
#define MODEL_ZIPF_RANGE 0.5, 1.5, false
#define MODEL_HEAPS_RANGE 0.3, 0.9, false
#define MODEL_REPEATS_RANGE 0, 0.99, true

/* Past this share of a cache's users who gain by the replay of the log, there is a warning. */
#define MODEL_HARMLESS_REPLAY 0.01

#define MODEL_NET_PRECISION 0.02 /* unless another is asked for */
#define MODEL_MIN_PRECISION 0.0001
#define MODEL_MAX_PRECISION 0.5

/* Of costs.spread, costs.crowding and machine.cold: 1,000%. */
#define MODEL_MAX_SPREAD 10
#define MODEL_MAX_COLD 10
/* Of machine.drift.spread. An even draw with this deviation stays above zero. */
#define MODEL_MAX_DRIFT 0.5
#define MODEL_MAX_FETCH_SIZE 1000000
