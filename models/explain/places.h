/* What it means for a query that one of its tokens is in a place of models/nets. */
#pragma once

#include "models/explain/explanation.h"
#include "petri/net.h"

typedef enum {
    MODEL_ON_THE_WAY,
    MODEL_ENTRANCE, /* a token that comes from no query starts one */
    MODEL_AT_WORK,  /* a message that is given for a token from here is a reply */
    MODEL_OUTBOX,
    MODEL_BUNDLE,
    MODEL_JOIN,    /* it stands for the partitions that have replied */
    MODEL_EXIT,    /* a token that goes from here to an entrance is another attempt */
    MODEL_UNKNOWN, /* an edited net's; it counts only in a firing that takes no other */
} ModelRole;

typedef struct {
    const char *name;            /* or its end, after a dot */
    ModelPhase delayed, waiting; /* before a token is ready, and from then until it is taken */
    ModelRole role;
} ModelStation;

/* NULL if a query's time is not spent there, as in a place of resources or of notes. */
const ModelStation *model_station_of(const PetriNet *net, const PetriPlace *place);
