/* Documents that are indexed while queries are served. docs/traffic.md has the keys. */
#pragma once

#include <glib.h>

typedef struct {
    double rate;          /* of documents, for the whole collection; 0 for no indexing */
    double time, written; /* for each: of a core, and in bytes */
    guint64 batch;
} ModelIndexing;
