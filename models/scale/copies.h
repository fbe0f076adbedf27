/* The documents of an enlarged sample: the sample's own, in their order, and among them copies of
 * each. A copy is a little longer or shorter than its original, and stands somewhere near it, so
 * that a collection whose neighbours are alike stays so. */
#pragma once

#include "engine/index/weights.h"

typedef struct {
    EngineDocumentRow *rows; /* by the new numbers, which all of the following hold */
    uint32_t *originals;     /* where each document of the sample is now */
    uint32_t *starts;        /* its copies run from its start to the next one's, in `copies` */
    uint32_t *copies;
} ModelCopies;

/* For `documents` in all, which is more than the sample has. */
ModelCopies model_copies(const EngineDocuments *sample, uint32_t documents);
void model_copies_clear(ModelCopies *copies);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelCopies, model_copies_clear)
