/* A query's work in a collection of another size than the index, which is a sample of it.
 * docs/scaling.md gives the method and its measured error. */
#pragma once

#include "engine/search/search.h"
#include "models/scale/growth.h"

/* Threads may share it. */
typedef struct ModelPredictor ModelPredictor;

/* For a collection of `documents`. It runs part of the log to fit the growth, and afterwards keeps
 * up to `budget_bytes` of lists. Borrows `index`, which is not empty. */
ModelPredictor *model_predictor_new(const EngineIndex *index, const EngineQueryLog *log,
                                    const EngineSearchOptions *options, double documents,
                                    size_t budget_bytes);
void model_predictor_free(ModelPredictor *predictor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelPredictor, model_predictor_free)

size_t model_predictor_kept_bytes(const ModelPredictor *predictor);

/* Appends to `steps` (of EngineStep) each reply for which something is fetched. A partition's
 * rounds start from 0 and have no gaps. The same text always gives the same steps. Unless `extents`
 * is NULL, their pages go there as in engine_search_paged. */
void model_predict(const ModelPredictor *predictor, const char *text, GArray *steps,
                   GArray *extents);
