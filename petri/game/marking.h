/* A marking as exploring sees it: what tokens there are, but not how old they are or what their
 * time fields hold. Equal markings have equal codes. */
#pragma once

#include "petri/net.h"

/* The count of a token of which there can be any number. */
#define PETRI_OMEGA INT64_MAX
#define PETRI_MAX_COUNT (INT64_C(1) << 60)

/* Two tokens stand in one queue if both have the pattern's constants and they agree in `key`. */
typedef struct {
    PetriPattern pattern;
    uint64_t key;
} PetriQueue;

/* A place's tokens, ready or not: all of them, and the most that are equal. */
typedef struct {
    int64_t all, alike;
} PetriTokenCount;

typedef struct PetriBag PetriBag;

/* Each place has two bags: number 2 x place for its ready tokens, and the next for the others. */
typedef struct {
    unsigned number;
    const PetriPlace *place;
    bool unready;
    /* Words in a token: its colour's, and in a timed view's unready bag the ticks it has to go. */
    unsigned width;
    /* PetriQueues, or NULL. Tokens keep their order within each, and are otherwise sorted. */
    const GArray *queues;
    /* NULL, or the tokens that it has in every marking, which codes then leave out. */
    const PetriBag *table;
    PetriTokenCount table_count;
} PetriShape;

/* A row is a count of equal tokens, and then their words. */
struct PetriBag {
    const PetriShape *shape;
    PetriWord *rows;
    unsigned length, capacity;
};

static inline PetriWord *petri_bag_row(const PetriBag *bag, unsigned row)
{
    return bag->rows + (size_t)row * (1 + bag->shape->width);
}

void petri_bag_copy(PetriBag *to, const PetriBag *from);
/* Puts the tokens last, as they are. */
void petri_bag_append(PetriBag *bag, const PetriWord *words, int64_t count);
/* Puts them where they belong. False if that makes more than PETRI_MAX_COUNT. */
bool petri_bag_add(PetriBag *bag, const PetriWord *words, int64_t count);
/* The same for all the rows of `from`, in any order, which it empties. Neither has queues. */
bool petri_bag_pour(PetriBag *bag, PetriBag *from);
/* The first row with these words, or -1. */
int petri_bag_find(const PetriBag *bag, const PetriWord *words);
/* Leaves ω as it is unless `count` is ω too. A bag with queues then needs to be tidied. */
void petri_bag_remove(PetriBag *bag, unsigned row, int64_t count);
void petri_bag_tidy(PetriBag *bag);

/* Negative, zero or positive, by the first `count` words. */
int petri_shape_compare(const PetriShape *shape, const PetriWord *a, const PetriWord *b,
                        unsigned count);

static inline int64_t petri_count_sum(int64_t a, int64_t b)
{
    int64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? PETRI_OMEGA : sum;
}

typedef struct {
    unsigned bag_count;
    bool unstarted; /* before the initial marking is drawn, if chance has a part in it */
    PetriBag bags[];
} PetriMarking;

/* Empty. Borrows `shapes`, one for each bag. */
PetriMarking *petri_marking_new(const PetriShape *shapes, unsigned bag_count);
void petri_marking_empty(PetriMarking *marking);
void petri_marking_free(PetriMarking *marking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriMarking, petri_marking_free)

PetriTokenCount petri_marking_count(const PetriMarking *marking, unsigned place);

/* Whether `larger` has every token of `smaller`. Neither has queues. */
bool petri_marking_covers(const PetriMarking *larger, const PetriMarking *smaller);
