/* What the files that read PNML share. This header is private to the folder.
 *
 * All memory is the arena's, and the first mistake jumps back to petri_pnml_translate. Each name
 * and each `text` here is spelled as the net language has it, in quotes where it needs them. */
#pragma once

#include "petri/arena.h"

#include <libxml/tree.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

/* docs/pnml.md lists these for users. */
enum {
    PNML_MAX_FILE_BYTES = 64 << 20,
    PNML_MAX_ELEMENT_DEPTH = 256,
    PNML_MAX_TOKENS = G_MAXINT32, /* in a marking, or on an arc */
    PNML_MAX_VALUES = 1 << 20,    /* of a sort whose values are gone through */
    PNML_MAX_DEPTH = 150,         /* of sorts and terms, with their declarations expanded */
    PNML_MAX_VALUE_SIZE = 5000,   /* terms in one value or one part of a guard */
    PNML_MAX_STEPS = 8 << 20,     /* terms made or visited, in all */
    PNML_MAX_MEMORY_BYTES = 256 << 20,
};

/* Ends each message that refuses a kind of time. */
#define PNML_TIME_ADVICE                                                                           \
    "\nPNML is read without time. Save a copy that has none; to time it again, convert that "      \
    "to .tcpn and delay its tokens with \"after\"."

typedef enum { PNML_DOT, PNML_BOOL, PNML_INTEGER, PNML_ENUMERATION, PNML_PRODUCT } PnmlSortKind;

/* A product leaves out its dots, which hold nothing, and has at least two members. */
typedef struct {
    PnmlSortKind kind;
    const char *text;
    int64_t low, high;  /* of the numbers of its literals */
    int64_t size;       /* anything above PNML_MAX_VALUES is one more than that */
    unsigned width;     /* numbers in a value */
    GPtrArray *members; /* a product's sorts, or an enumeration's literals */
} PnmlSort;

typedef enum {
    PNML_LITERAL,    /* `number` is the integer, or the position in its sort */
    PNML_VARIABLE,   /* one term for each declaration, so they compare by address */
    PNML_COMPUTED,   /* from its operands */
    PNML_TUPLE,      /* of multisets, it is their product */
    PNML_ALL,        /* of a sort that is not a product */
    PNML_SUM,        /* `number` times the sum of its operands */
    PNML_DIFFERENCE, /* of two operands, and never below none of a value */
} PnmlTermKind;

typedef struct PnmlTerm PnmlTerm;
struct PnmlTerm {
    PnmlTermKind kind;
    const PnmlSort *sort; /* NULL for a sum or a difference */
    const char *text;     /* NULL for a multiset */
    int64_t number;
    int64_t most; /* a bound on the copies of one value */
    int64_t size; /* in terms */
    bool varies;  /* with a variable */
    bool subtracts;
    unsigned count;
    const PnmlTerm **operands;
    const PnmlTerm *members; /* of a partition's element: the multiset that it stands for */
};

/* So many of a value, or of a tuple of values and whole sorts. */
typedef struct {
    int64_t count;
    const PnmlTerm *term;
} PnmlItem;

typedef struct {
    xmlNode *element;
    const char *name;
    const PnmlSort *sort;
    int64_t capacity; /* 0 for none */
} PnmlPlace;

/* All the arcs between one transition and one place. */
typedef struct {
    xmlNode *element; /* the last of them */
    const PnmlPlace *place;
    GPtrArray *taken, *given, *inhibiting; /* terms; NULL inhibits with any token */
    int64_t read;
    bool reset;
} PnmlLink;

typedef struct {
    xmlNode *element;
    const char *name;
    GPtrArray *links;
    int64_t priority;
    double weight;
} PnmlTransition;

typedef struct {
    const char *path;
    PetriArena *arena;
    GError **error;
    jmp_buf escape;
    unsigned depth;
    int64_t steps;
    GString *text;

    /* Elements: in the file's order, and by id. */
    GPtrArray *places, *transitions, *references, *arcs, *declarations, *classes;
    GHashTable *nodes, *sorts, *variables, *operators;

    GHashTable *colour_names, *value_names; /* those that are taken */
    GPtrArray *spare_names;
    const PnmlSort *dot, *boolean, *integer;
    const PnmlSort *class_sort; /* PIPE's token classes, if there are several */
} PnmlReading;

#define PNML_EACH_CHILD(child, parent)                                                             \
    for (xmlNode * (child) = xmlFirstElementChild(parent); (child);                                \
         (child) = xmlNextElementSibling(child))

/* document.c */

/* The root element. */
xmlNode *petri_pnml_parse(PnmlReading *reading);
/* "path:line: <element> of <place id="p"> ", and then the message. */
_Noreturn void petri_pnml_fail(PnmlReading *reading, xmlNode *element, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Counts work, so that no small file can take long or fill the memory. */
void petri_pnml_step(PnmlReading *reading, xmlNode *element);
/* Also a step. The caller lowers `depth` afterwards. */
void petri_pnml_descend(PnmlReading *reading, xmlNode *element);
bool petri_pnml_is(const xmlNode *element, const char *name);
/* NULL if there is none. Fails if there are two. */
xmlNode *petri_pnml_child(PnmlReading *reading, xmlNode *parent, const char *name);
xmlNode *petri_pnml_only_child(PnmlReading *reading, xmlNode *parent);
/* What a high-level label holds. */
xmlNode *petri_pnml_structure(PnmlReading *reading, xmlNode *label);
/* NULL if there is none, where the second fails. */
const char *petri_pnml_attribute(PnmlReading *reading, xmlNode *element, const char *name);
const char *petri_pnml_required(PnmlReading *reading, xmlNode *element, const char *name);
/* The trimmed text of the child or the attribute of that name, or NULL. */
const char *petri_pnml_label(PnmlReading *reading, xmlNode *element, const char *name);
int64_t petri_pnml_number(PnmlReading *reading, xmlNode *element, const char *what,
                          const char *text, int64_t low, int64_t high);
/* Fails if the table has the element's id. */
void petri_pnml_need_new_id(PnmlReading *reading, GHashTable *table, xmlNode *element);
/* Files the element under its id, which must be new. */
void petri_pnml_register(PnmlReading *reading, GHashTable *table, xmlNode *element);
/* The element whose id is in that attribute. */
xmlNode *petri_pnml_follow(PnmlReading *reading, GHashTable *table, xmlNode *element,
                           const char *attribute, const char *what);

/* dialects.c */

/* Fails at any attribute or child that is neither read nor known to be harmless. */
void petri_pnml_check_labels(PnmlReading *reading, xmlNode *element);
/* Makes a sort of PIPE's token classes. */
void petri_pnml_declare_classes(PnmlReading *reading);
/* The multiset that the text of a marking or an inscription stands for. */
const PnmlTerm *petri_pnml_tokens(PnmlReading *reading, xmlNode *element, const char *what,
                                  const char *text);

/* names.c */

GHashTable *petri_pnml_table(PnmlReading *reading);
void petri_pnml_reserve_names(PnmlReading *reading);
/* `wanted`, or something like it, that is not yet in `taken`, and now is. */
const char *petri_pnml_claim(PnmlReading *reading, GHashTable *taken, const char *wanted);
/* For a declaration: its name if that is plain and free, or else its id. */
const char *petri_pnml_name_declared(PnmlReading *reading, GHashTable *taken, xmlNode *element);
/* For each node, its name if no other has that name or id, or else its id. */
const char **petri_pnml_name_nodes(PnmlReading *reading, const GPtrArray *elements,
                                   GHashTable *taken);
/* The `index`th name for a value that the file does not name. */
const char *petri_pnml_spare_name(PnmlReading *reading, unsigned index);

/* pages.c */

/* Sorts the net's elements into the lists of `reading`, through all its pages. */
void petri_pnml_collect(PnmlReading *reading, xmlNode *root);

/* nodes.c */

/* Writes the places, and leaves a PnmlPlace or a PnmlTransition in each node's `_private`, except
 * in that of a transition that a subprocess replaces. */
void petri_pnml_read_nodes(PnmlReading *reading);

/* arcs.c */

/* Fills in the transitions' links. */
void petri_pnml_read_arcs(PnmlReading *reading);

/* sorts.c */

/* Writes the colours. */
void petri_pnml_declare(PnmlReading *reading);
const PnmlSort *petri_pnml_sort(PnmlReading *reading, xmlNode *element);
const PnmlSort *petri_pnml_product(PnmlReading *reading, xmlNode *at, GPtrArray *members);
/* Writes it, and leaves its literal in the `_private` of each of the elements. */
const PnmlSort *petri_pnml_enumeration(PnmlReading *reading, const char *name, GPtrArray *elements);
/* Whether each value of `inner` is one of `outer`; with `any_integer`, whatever the ranges. */
bool petri_pnml_sort_holds(const PnmlSort *outer, const PnmlSort *inner, bool any_integer);
/* Fails if the sort has too many values to go through. */
void petri_pnml_need_few_values(PnmlReading *reading, xmlNode *at, const PnmlSort *sort);

/* terms.c */

const PnmlTerm *petri_pnml_term(PnmlReading *reading, xmlNode *element);
/* The parts of a condition, all of which must hold. */
void petri_pnml_guards(PnmlReading *reading, xmlNode *element, GPtrArray *guards);

/* values.c */

/* `operands` may be NULL. */
PnmlTerm *petri_pnml_new_term(PnmlReading *reading, xmlNode *at, PnmlTerm term,
                              const GPtrArray *operands);
const PnmlTerm *petri_pnml_literal(PnmlReading *reading, const PnmlSort *sort, int64_t number);
const PnmlTerm *petri_pnml_nth(PnmlReading *reading, xmlNode *at, const PnmlSort *sort,
                               int64_t index);
const PnmlTerm *petri_pnml_tuple(PnmlReading *reading, xmlNode *at, const GPtrArray *operands);
const PnmlTerm *petri_pnml_all(PnmlReading *reading, xmlNode *at, const PnmlSort *sort);
const PnmlTerm *petri_pnml_sum(PnmlReading *reading, xmlNode *at, int64_t times,
                               const GPtrArray *operands);
const PnmlTerm *petri_pnml_times(PnmlReading *reading, xmlNode *at, int64_t times,
                                 const PnmlTerm *term);
/* Fails unless it is a multiset of that sort. */
const PnmlTerm *petri_pnml_fit(PnmlReading *reading, xmlNode *at, const PnmlTerm *term,
                               const PnmlSort *sort);
/* The texts with `between` them, bracketed so that a long list does not nest deeply. */
const char *petri_pnml_join(PnmlReading *reading, const char *const *texts, unsigned count,
                            const char *between);

/* multisets.c */

/* The PnmlItems of a multiset that does not subtract, those that are spelled alike being one.
 * With `spelled_out`, each is a single value. */
GPtrArray *petri_pnml_items(PnmlReading *reading, xmlNode *at, const PnmlTerm *term,
                            bool spelled_out);
/* An int expression for the copies of `value` in the multiset. None is always "0". */
const char *petri_pnml_copies(PnmlReading *reading, xmlNode *at, const PnmlTerm *term,
                              const PnmlTerm *value);
/* The tokens in a multiset that does not subtract. */
int64_t petri_pnml_total(PnmlReading *reading, xmlNode *at, const PnmlTerm *term);

/* `copies` of `value`, for each turn of `loops`. */
typedef struct {
    const char *copies;
    const PnmlTerm *value;
    const char *loops; /* " for v in Colour", any number of times */
} PnmlGift;

/* The PnmlGifts that together give the multiset. */
GPtrArray *petri_pnml_gifts(PnmlReading *reading, xmlNode *at, const PnmlTerm *term,
                            const PnmlSort *sort);

/* transitions.c */

/* `prioritised` if the net's transitions differ in priority. */
void petri_pnml_write_transition(PnmlReading *reading, const PnmlTransition *transition,
                                 bool prioritised);
