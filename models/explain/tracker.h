/* Follows the queries of one replication through its net.
 *
 * Each token of a query carries the times of the path that led to it, and a firing hands those of
 * the token that it takes to the tokens that it gives. So each lane of a fork has its own times,
 * and a copy that loses takes its times with it. A join averages its lanes, each of which has
 * waited there for the last. Memory is in proportion to the tokens in flight. */
#pragma once

#include "models/explain/explanation.h"
#include "models/scenario.h"
#include "petri/follower.h"

typedef struct ModelTracker ModelTracker;

/* Sees each observation of the monitor `latency`, with times that add up to it. */
typedef void (*ModelAnswerFunc)(double now, double latency, const ModelTimes *times, void *data);

ModelTracker *model_tracker_new(const ModelScenario *scenario, ModelAnswerFunc answer, void *data);
void model_tracker_free(ModelTracker *tracker);

/* It lasts as long as the tracker. */
const PetriFollower *model_tracker_follower(const ModelTracker *tracker);
