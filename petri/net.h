/* The compiled form of a net: flat, typed and free of modules, parameters and functions.
 * It is immutable, so any number of simulations can share it.
 *
 * The firing rule, which docs/net-language.md gives in full:
 * - A binding gives each unweighted arc a different token that matches its pattern. The tokens
 *   are ready, except that a cancel arc takes any. It is enabled if the guards hold, each
 *   weighted arc finds enough ready tokens, and no token jumps the queue of a fifo place.
 * - A fifo place keeps a queue for each key. A cancel arc ignores it, and the token of an earlier
 *   arc does not stand in the way of a later one.
 * - Of a transition's bindings the one with the least `least` comes first, then the one with the
 *   oldest token on its first arc, then on its second, and so on. A token's age counts from when
 *   it became ready; on a cancel arc, from when it was given.
 * - Firing runs `snapshot`, removes the tokens, and runs `body`. */
#pragma once

#include "petri/expression.h"

struct PetriPlace {
    unsigned number;
    const char *name;
    BasePosition at;
    const PetriColour *colour;
    bool fifo;
    bool hidden; /* it only offers values to read arcs, and is not shown or counted */
};

/* A term for each word of the place's colour: what the word must equal, or NULL for anything.
 * On an unweighted arc, a term that is a plain variable binds it. */
typedef struct {
    const PetriPlace *place;
    const PetriExpression **terms;
} PetriPattern;

typedef enum { PETRI_TAKE, PETRI_READ, PETRI_CANCEL } PetriArcKind;

typedef struct {
    PetriArcKind kind;
    PetriPattern pattern;
    /* If not NULL, the arc binds nothing and stands for this many of the oldest matching tokens,
     * none of which another arc of the transition can remove. */
    const PetriExpression *weight;
} PetriArc;

typedef enum {
    PETRI_ASSIGN,     /* variable `target` = `value` */
    PETRI_GIVE,       /* the token that `pattern` spells out, ready after `value` */
    PETRI_OBSERVE,    /* `value`, on monitor `target` */
    PETRI_CHARGE,     /* `value`, to counter `target` under the key `other` */
    PETRI_IF,         /* `body` if `value`, else `otherwise` */
    PETRI_FOR,        /* `body`, for variable `target` from `value` to `other` inclusive */
    PETRI_TAKE_ALL,   /* `body` for each ready token that matches `pattern`, oldest first, having
                         just removed it and put its words in the variables from `target` on */
    PETRI_CANCEL_ALL, /* the same, of every token there, ready or not */
} PetriStatementKind;

typedef struct PetriStatement PetriStatement;
struct PetriStatement {
    PetriStatementKind kind;
    BasePosition at;
    unsigned target;
    const PetriExpression *value, *other;
    PetriPattern pattern;
    PetriStatement *body, *otherwise, *next;
};

/* A name that an arc binds. Its words are the variables from `variable` on. */
typedef struct {
    const char *name;
    const PetriColour *colour;
    unsigned variable;
} PetriName;

typedef struct {
    unsigned number;
    const char *name;
    BasePosition at;
    int64_t priority; /* the highest fires first */
    double weight;
    unsigned arc_count, guard_count, variable_count, name_count;
    const PetriArc *arcs;
    const PetriName *names;
    const PetriExpression **guards;
    const PetriExpression *least; /* real, or NULL */
    PetriStatement *snapshot;     /* counts that the body wants of the marking before the firing */
    PetriStatement *body;
} PetriTransition;

typedef struct {
    const char *name;
    const PetriExpression *level; /* averaged over time; NULL if transitions observe values */
} PetriMonitor;

typedef struct {
    const char *name;
    const PetriColour *colour;
    const PetriWord *value;
    bool given; /* rather than left at its default */
} PetriParameter;

typedef struct {
    PetriArena *arena;
    const char *path;
    GPtrArray *places, *transitions, *monitors, *parameters;
    GPtrArray *counters, *streams; /* their names */
    GPtrArray *externs;            /* the PetriExterns that it declares */
    PetriStatement *initial;       /* gives the initial marking */
    unsigned variable_count;       /* of `initial` */
    const PetriExpression *final;  /* holds if the net has ended as meant; NULL if it never ends */
    GPtrArray *conditions;         /* the expressions that it was loaded with, in their order */
    GPtrArray *clauses;            /* of its source, for petri/inscription.h */
    GPtrArray *files;              /* the path of each that it was read from */
} PetriNet;

PetriNet *petri_net_new(const char *path);
void petri_net_free(PetriNet *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriNet, petri_net_free)

/* Their numbers, or -1. */
int petri_net_find_place(const PetriNet *net, const char *name);
int petri_net_find_monitor(const PetriNet *net, const char *name);
int petri_net_find_counter(const PetriNet *net, const char *name);

/* Whether one token might match both. */
bool petri_patterns_overlap(PetriPattern a, PetriPattern b);

/* The words of a pattern that have a term, and those that are constants, as masks. */
uint64_t petri_pattern_words(PetriPattern pattern);
uint64_t petri_pattern_constants(PetriPattern pattern);

/* The words by which a fifo place keeps separate queues for this arc: those that the pattern
 * fixes, to a value or to a variable that a pattern mentions again. */
uint64_t petri_arc_fifo_key(const PetriTransition *transition, const PetriArc *arc);

/* Adds each statement of that kind, at any depth, to `found`. */
void petri_statements_collect(const PetriStatement *first, PetriStatementKind kind,
                              GPtrArray *found);

/* The statements that observe a monitor. The caller frees the array. */
GPtrArray *petri_net_observations(const PetriNet *net, unsigned monitor);

static inline uint64_t petri_bit(unsigned word)
{
    return UINT64_C(1) << word;
}
