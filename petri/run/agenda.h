/* The enabled bindings of a transition that is not direct.
 *
 * They are not listed. Whatever may have enabled one, such as a key's first token or an
 * inhibitor's last, leaves a *seed*: that key, and the code that finds the oldest binding with it.
 * Every enabled binding lies under some seed, and a seed lives until its search finds nothing.
 * Seeds are kept in a heap by the rank that each last found. A binding can get better only by an
 * event that wakes a seed again, so the top seed, once confirmed, holds the oldest binding. */
#pragma once

#include "petri/run/instruction.h"

/* The numbers of tokens in a bucket at which to wake. None, if `most` is less than `least`. */
typedef struct {
    int32_t least, most;
} PetriCounts;

/* One reason to search, attached to the index whose changes give it. */
struct PetriListener {
    PetriAgenda *agenda;
    PetriIndex *index;
    PetriPattern pattern; /* whose variables the key binds */
    PetriCounts after_adding, after_removing;
    const PetriInstruction *search; /* from the key in the input registers */
    /* NULL, or the agenda's one listener for all whose keys bind nothing, and its one bucket. */
    const PetriListener *stand_in;
    PetriBucket *bucket;
    bool overlapping; /* another arc may want the token of its own */
};

struct PetriAgenda {
    const PetriTransition *transition;
    const PetriTransitionRole *role;
    const PetriInstruction *fire; /* the proposed binding */
    GPtrArray *listeners;         /* first one for each arc, in order */
    GArray *rivalries;            /* NULL, unless a contest has listed and kept them */
    PetriAgenda *next_awake;
    bool awake, contending, bindings_interact;

    GPtrArray *heap;
    PetriPool seeds;

    /* What the last search found. Ranks compare by the `least`, then by each token's age. */
    bool proposed;
    PetriToken **tokens;         /* by arc; NULL for a weighted one */
    uint64_t *rank, *other_rank; /* the second is for a binding that is being compared */
};

void petri_agenda_init(PetriSimulation *simulation, const PetriTransition *transition);

/* petri_agenda_wake and petri_agenda_propose are steps of machine.h. */

/* Whether the transition is enabled. If so, its oldest binding is proposed. */
bool petri_agenda_resolve(PetriSimulation *simulation, PetriAgenda *agenda);

/* Proposes the oldest binding whose token for that arc is interchangeable with `token`, unless an
 * older one is proposed already. */
void petri_agenda_search_by(PetriSimulation *simulation, PetriAgenda *agenda, unsigned arc,
                            const PetriToken *token);
