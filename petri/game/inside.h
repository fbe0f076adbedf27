/* The inside of a game, shared by the files of this folder. */
#pragma once

#include "petri/game/game.h"
#include "petri/limits.h"

/* One choice that a firing leaves to chance. */
typedef struct {
    int64_t taken, count;
} PetriChoice;

/* What a firing does to one kind of token, when it is only written down. */
typedef struct {
    const PetriShape *shape;
    int64_t count;  /* given; 0 if all that match are swept away */
    uint64_t known; /* the words that a sweep's pattern fixes */
    bool cancels;   /* the sweep is a "cancel all" */
    PetriWord words[PETRI_MAX_WIDTH];
} PetriEffect;

struct PetriGame {
    const PetriRule *rule;
    void *context;
    GError *failure;

    PetriMarking *marking;
    PetriCoder code; /* its code, with the byte at which each bag starts */
    size_t *starts;

    /* The binding in hand. */
    const PetriRoutineRule *routine;
    PetriWord *variables;
    bool *bound;
    const PetriWord **tokens; /* by arc */
    bool *unready;
    PetriWord (*keys)[PETRI_MAX_WIDTH]; /* by step of its plan, which are too many for the stack */

    /* The marking that a move leads to: `next` for the bags that it has touched. */
    PetriMarking *next;
    bool *is_touched;
    unsigned *touched, touched_count;
    /* What a firing has given but not yet added: ready tokens for a place that it sweeps, and
     * those of a long loop. */
    PetriMarking *fresh;
    PetriCoder coder;
    GArray *choices, *drawn;
    unsigned choices_made;
    int64_t work;    /* what is left of a firing's allowance of loops */
    GArray *effects; /* if not NULL, a firing's body goes here and not to `next` */

    PetriPatience patience;
    unsigned unasked; /* tokens tried and firings made since that was last asked */
};

/* evaluate.c */

/* Keeps the first failure. */
void petri_game_fail(PetriGame *game, BasePosition at, const char *format, ...) G_GNUC_PRINTF(3, 4);

PetriWord petri_game_compute(PetriGame *game, const PetriExpression *expression);

/* Counts are of the loaded marking. After a failure the value is 0. */
static inline PetriWord petri_game_value(PetriGame *game, const PetriExpression *expression)
{
    if (expression->kind == PETRI_VARIABLE)
        return game->variables[expression->variable];
    return expression->kind == PETRI_CONSTANT ? expression->constant
                                              : petri_game_compute(game, expression);
}

/* Evaluates the pattern's terms into `words`, and returns which there are. A time has none. */
uint64_t petri_game_pattern(PetriGame *game, PetriPattern pattern, PetriWord *words);

static inline bool petri_words_agree(const PetriWord *a, const PetriWord *b, uint64_t known)
{
    for (; known; known &= known - 1) {
        if (a[__builtin_ctzll(known)].whole != b[__builtin_ctzll(known)].whole)
            return false;
    }
    return true;
}

int64_t petri_bag_count(const PetriBag *bag, const PetriWord *words, uint64_t known);

/* One of 0 to count - 1. A firing is repeated until it has made every combination. */
int64_t petri_game_choose(PetriGame *game, int64_t count, BasePosition at);
/* Goes on to the next combination. False after the last, when it is ready for another firing. */
bool petri_game_choose_again(PetriGame *game);

/* bindings.c */

/* Counts a token tried or a firing. False, with a failure, once the game's patience has run out. */
bool petri_game_goes_on(PetriGame *game);

/* Sets each enabled binding in turn and calls `found`, until that returns false. Ignores `least`,
 * and, while effects are written down, the guards that count. */
bool petri_game_bind(PetriGame *game, const PetriRoutineRule *routine,
                     bool (*found)(PetriGame *game, void *data), void *data);

/* firing.c */

/* The bag of the next marking, to be changed. */
PetriBag *petri_game_touch(PetriGame *game, unsigned bag);
void petri_game_add(PetriGame *game, PetriBag *bag, const PetriWord *words, int64_t count,
                    BasePosition at);
/* Fires the binding in hand, or gives the initial marking, with the choices in hand. */
void petri_game_fire(PetriGame *game);
/* The code of the next marking. Afterwards no bag is touched. */
PetriCode petri_game_finish_move(PetriGame *game);
