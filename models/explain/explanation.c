#include "models/explain/explanation.h"

double model_times_total(const ModelTimes *times)
{
    double total = 0;
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++)
        total += times->in[phase];
    return total;
}

double model_times_queued(const ModelTimes *times)
{
    return times->in[MODEL_IN_BROKER_QUEUE] + times->in[MODEL_IN_SEARCHER_QUEUE] +
           times->in[MODEL_IN_CORE_QUEUE];
}

void model_times_blend(ModelTimes *times, double share, const ModelTimes *other)
{
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++)
        times->in[phase] = share * times->in[phase] + (1 - share) * other->in[phase];
}
