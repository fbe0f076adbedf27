/* The size of the collection that an index is a sample of. */
#pragma once

#include "engine/index/format.h"

/* One of the two, or neither for the index as it is. */
typedef struct {
    double documents;
    double document_bytes; /* as in EngineSummary: with markup, and not compressed */
} ModelTarget;

/* Reads "600 GB", "50000000", "5e7", "50M documents" or "50 million documents". */
bool model_target_parse(const char *text, ModelTarget *target, GError **error);

/* How many documents like the sample's that is: a whole number, or 0 for no target. Fails if it is
 * under 1 or over MODEL_MAX_SCALED_DOCUMENTS. */
bool model_target_documents(ModelTarget target, const EngineSummary *sample, double *documents,
                            GError **error);
