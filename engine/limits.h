/* The engine's limits. docs/indexing.md and searching.md say what happens past each. */
#pragma once

enum {
    ENGINE_MAX_DOCUMENTS = 500 * 1000 * 1000, /* keeps any list under 4 GB */
    ENGINE_MAX_TERMS = 2000 * 1000 * 1000,
    ENGINE_MAX_DOCUMENT_BYTES = 64 * 1000 * 1000,
    ENGINE_MAX_WORD_BYTES = 255,
    ENGINE_MAX_ID_BYTES = 4096,
    ENGINE_MAX_QUERY_BYTES = 16384, /* keeps any score within an EngineScore */
    ENGINE_MAX_QUERY_DEPTH = 64,    /* of parentheses */
    ENGINE_MAX_PRUNED_TERMS = 64,   /* pruning spends time on every term at every candidate */
    ENGINE_MAX_QUERY_LOG_BYTES = 256 * 1000 * 1000,
    ENGINE_MAX_PARTITIONS = 65536,
    ENGINE_MAX_TOP = 1000 * 1000,
    ENGINE_MAX_K = 2 * ENGINE_MAX_TOP,
};
