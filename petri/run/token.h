/* A token, and the store from which a place's tokens come. */
#pragma once

#include "petri/run/bucket.h"
#include "petri/run/pool.h"

typedef struct PetriInstruction PetriInstruction;
typedef struct PetriStore PetriStore;

/* Any other age is that of a stored token, and rises with each. */
enum { PETRI_AGE_GONE, PETRI_AGE_COMING, PETRI_FIRST_AGE };

/* After its words come its age from when it was given, if it can be cancelled, and its links. */
typedef struct PetriToken PetriToken;
struct PetriToken {
    PetriToken *next;  /* in its level's queue, or in the calendar under the same event */
    PetriStore *store; /* even while it is spare */
    uint64_t age;
    PetriWord words[];
};

struct PetriStore {
    PetriPool tokens;
    /* The code that a token runs when it becomes ready, and the part of that which stores it. */
    const PetriInstruction *arrive, *keep;
    int64_t unmatched; /* tokens given that have not yet arrived, if any is ever given back */
    unsigned place, level, width;
    bool takes_back, cancelled;
};

/* The store has a spare one. */
static inline PetriToken *petri_token_new(PetriStore *store)
{
    PetriToken *token = *--store->tokens.top;
    token->age = PETRI_AGE_COMING;
    return token;
}

static inline void petri_token_release(PetriToken *token, PetriStore *store)
{
    token->age = PETRI_AGE_GONE;
    petri_pool_put(&store->tokens, token);
}

/* A token that is cancelled on its way is left where it is, marked as gone, until it turns up. */
static inline bool petri_drop_if_cancelled(PetriToken *token)
{
    if (BASE_USUALLY(token->age != PETRI_AGE_GONE))
        return false;
    petri_token_release(token, token->store);
    return true;
}

static inline PetriLink *petri_token_link(PetriToken *token, size_t link_offset)
{
    return (void *)((char *)token + link_offset);
}

static inline PetriToken *petri_link_token(PetriLink *link, size_t link_offset)
{
    return (void *)((char *)link - link_offset);
}
