/* The token game: the moves that a marking allows, and where each leads. One thread per game. */
#pragma once

#include "petri/game/code.h"
#include "petri/game/rule.h"

typedef enum {
    PETRI_MOVE_FIRE,
    PETRI_MOVE_READY, /* untimed: a token's delay is over */
    PETRI_MOVE_WAIT,  /* timed: the clock goes on to the next token */
    PETRI_MOVE_START, /* from an unstarted marking to one of the initial ones */
} PetriMoveKind;

/* It lasts only while it is being visited. */
typedef struct {
    PetriMoveKind kind;

    const PetriTransition *transition;
    const PetriWord *const *tokens; /* by arc: their words, or NULL for a weighted one */
    const bool *unready;            /* by arc: a cancel arc has a token that is not ready */
    const PetriWord *variables;
    const GArray *drawn; /* doubles: what chance chose, in a firing or a start */

    const PetriPlace *place; /* whose `token` becomes ready */
    const PetriWord *token;
    double waited;
} PetriMove;

/* Asked often during long work; false stops it. */
typedef struct {
    bool (*goes_on)(void *data); /* or NULL */
    void *data;
} PetriPatience;

typedef struct PetriGame PetriGame;

/* Borrows `rule`. `context` is for the net's pure externs. */
PetriGame *petri_game_new(const PetriRule *rule, void *context);
void petri_game_free(PetriGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriGame, petri_game_free)

/* Once it runs out, a search for bindings fails. */
void petri_game_set_patience(PetriGame *game, PetriPatience patience);

/* The first marking, for the caller to free. */
PetriMarking *petri_game_initial(PetriGame *game, GError **error);
/* Its code, which lasts until the game is next used. */
bool petri_game_start(PetriGame *game, PetriCode *code, GError **error);

/* Sets up a marking, of which it keeps its own copy. */
void petri_game_load(PetriGame *game, PetriCode code);
const PetriMarking *petri_game_marking(const PetriGame *game);

/* Returns whether to go on. It must not use the game, but to look at the marking. */
typedef bool (*PetriMoveVisitor)(const PetriMove *move, PetriCode next, void *data);

/* Visits each move from the loaded marking, in a fixed order. Fails as a simulation would, as on a
 * division by zero. */
bool petri_game_moves(PetriGame *game, PetriMoveVisitor visit, void *data, GError **error);

/* Evaluates the net's `final` or one of its conditions in the loaded marking. */
bool petri_game_holds(PetriGame *game, const PetriExpression *condition, bool *holds,
                      GError **error);
