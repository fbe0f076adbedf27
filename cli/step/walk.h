/* A way through a net's markings: the moves made so far, and those that can be made next. */
#pragma once

#include "petri/game/game.h"

enum { CLI_MOST_CHOICES = 1000000, CLI_MOST_STEPS = 1000000 };

typedef struct {
    char *text;       /* as petri_print_move has it */
    const char *name; /* of the transition, or of the place whose token becomes ready, or "wait" */
    bool fires;
    double waited;
} CliChoice;

typedef struct {
    char *move; /* that led here; NULL at the start */
    double time;
    uint64_t *words; /* of the marking's code */
    size_t length;
    bool past_omega; /* a count has become ω, here or on the way */
} CliStop;

typedef struct {
    const PetriRule *rule;
    PetriGame *game;   /* holds the marking of the last stop */
    GArray *stops;     /* of CliStop; never empty */
    GArray *choices;   /* of CliChoice */
    GError *fault;     /* why the choices cannot be listed, or NULL */
    bool ended;        /* there is no choice, and the net's `final` holds */
    const char *doubt; /* NULL, or why no choice proves neither that nor a deadlock */
} CliWalk;

/* Borrows `rule`. `context` is for the net's externs. */
CliWalk *cli_walk_new(const PetriRule *rule, void *context, GError **error);
void cli_walk_free(CliWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliWalk, cli_walk_free)

/* Fails only past CLI_MOST_STEPS. In a cover view, counts that have grown become ω. */
bool cli_walk_take(CliWalk *walk, unsigned choice, GError **error);
/* Goes back to where it was after that many steps. */
void cli_walk_rewind(CliWalk *walk, unsigned steps);

static inline unsigned cli_walk_steps(const CliWalk *walk)
{
    return walk->stops->len - 1;
}

static inline const CliStop *cli_walk_stop(const CliWalk *walk, unsigned step)
{
    return &g_array_index(walk->stops, CliStop, step);
}

static inline const CliChoice *cli_walk_choice(const CliWalk *walk, unsigned choice)
{
    return &g_array_index(walk->choices, CliChoice, choice);
}
