/* The checker turns syntax into the compiled form, in one pass: a name is declared before it is
 * used. On the way it fixes the parameters, expands modules and functions, and takes every value
 * apart into words. This header is private to the folder. */
#pragma once

#include "petri/check/clauses.h"
#include "petri/load.h"
#include "petri/parse/syntax.h"

/* A value of the language: an expression for each word of its colour. */
typedef struct {
    const PetriColour *colour;
    const PetriExpression **words;
} PetriValue;

/* Each kind of thing has names of its own, so a variable may be called what a place is. */
typedef enum {
    SYMBOL_VALUE,      /* value */
    SYMBOL_VARIANT,    /* member `number` of colour */
    SYMBOL_COLOUR,     /* colour */
    SYMBOL_FUNCTION,   /* syntax, signature, and function if it is an extern */
    SYMBOL_PLACE,      /* place */
    SYMBOL_TRANSITION, /* */
    SYMBOL_MONITOR,    /* number */
    SYMBOL_COUNTER,    /* number */
    SYMBOL_MODULE,     /* syntax */
    SYMBOL_INSTANCE,   /* */
    SYMBOL_KINDS,
} PetriSymbolKind;

typedef struct PetriScope PetriScope;

typedef struct {
    const char *name;
    BasePosition at;
    PetriScope *scope;
    unsigned serial; /* counts the declarations before it */
    PetriValue value;
    const PetriColour *colour;
    const PetriPlace *place;
    const PetriSyntax *syntax;
    const PetriColour **signature; /* the parameters, then the result or NULL */
    const PetriExtern *function;
    unsigned number;
    bool used; /* as a value */
} PetriSymbol;

struct PetriScope {
    PetriScope *parent;
    unsigned horizon; /* of the enclosing scopes' symbols, it sees those with a lower serial */
    GHashTable *symbols[SYMBOL_KINDS];
    GPtrArray *values; /* its value symbols, in order */
};

/* Statements in the making. */
typedef struct {
    PetriStatement *first, *last;
} PetriBlock;

/* The transition, initial marking or function being checked. */
typedef struct {
    const char *name;
    unsigned variable_count, draw_count;
    unsigned first_symbol;        /* the serial of its first own name */
    unsigned head_variable_count; /* the variables below this are bound by arcs */
    PetriBlock *block;            /* where actions go; NULL where there can be none */
    PetriBlock *snapshot;         /* where a body's counts go */
    bool unreachable;             /* under a condition that is known to be false */
    const PetriEnclosure *within;
} PetriRoutine;

typedef struct {
    PetriReader reader;
    PetriArena *arena;
    PetriNet *net;
    PetriLoadOptions options;
    const PetriColour *unit, *boolean, *whole, *real, *time;
    PetriScope *scope;
    PetriScope *instance; /* the scope of the module being expanded, or of the net */
    const char *prefix;   /* of the names declared in it */
    unsigned symbol_count;
    PetriRoutine routine;
    PetriBlock initial;
    GHashTable *included;             /* paths */
    GHashTable *priorities;           /* the different ones so far */
    GHashTable *dotted[SYMBOL_KINDS]; /* the symbols whose whole names hold a dot, by those */
    GPtrArray *bound; /* the symbols that this declaration's patterns may have bound by a slip */
    bool translated;  /* from PNML, whose variables are declared and so are no slips */
} PetriChecker;

#define PETRI_FAIL(checker, at, ...) petri_fail(&(checker)->reader, at, __VA_ARGS__)

/* scope.c */

/* Both return the scope to go back to. The second sees only what `symbol`'s declaration saw. */
PetriScope *petri_open_scope(PetriChecker *checker);
PetriScope *petri_open_scope_of(PetriChecker *checker, const PetriSymbol *symbol);
PetriSymbol *petri_declare(PetriChecker *checker, PetriSymbolKind kind, const char *name,
                           BasePosition at);
/* What reports and options know by its whole name, which no other of its kind may have. */
PetriSymbol *petri_declare_public(PetriChecker *checker, PetriSymbolKind kind,
                                  const PetriSyntax *name);
/* A value that must not hide another of the same transition or initial marking. */
void petri_declare_variable(PetriChecker *checker, const PetriSyntax *name, PetriValue value);
/* NULL if there is none. */
PetriSymbol *petri_find(const PetriChecker *checker, PetriSymbolKind kind, const char *name);
PetriSymbol *petri_require(PetriChecker *checker, PetriSymbolKind kind, const PetriSyntax *name);
void petri_list_names(const PetriChecker *checker, PetriSymbolKind kind, GPtrArray *names);
/* Fails, with what else the name stands for, or the nearest of `known`, or else `advice`. */
_Noreturn void petri_fail_unknown(PetriChecker *checker, PetriSymbolKind kind,
                                  const PetriSyntax *name, GPtrArray *known, const char *advice);
_Noreturn void petri_fail_unknown_value(PetriChecker *checker, const PetriSyntax *name,
                                        const char *advice);
/* The name as the whole net knows it. */
const char *petri_qualify(PetriChecker *checker, const char *name);

/* clauses.c */

void petri_note_clause(PetriChecker *checker, const PetriSyntax *syntax, const PetriPlace *initial);
/* `around` is what holds the statements, or NULL if it makes no difference.
 */
void petri_check_enclosed(PetriChecker *checker, const PetriSyntax *around, bool is_else,
                          PetriSyntaxList statements, const PetriPlace *initial);

/* colours.c */

/* `syntax` may be NULL, for unit. */
const PetriColour *petri_check_colour(PetriChecker *checker, const PetriSyntax *syntax);
void petri_declare_colour(PetriChecker *checker, const PetriSyntax *declaration);
const PetriColour *petri_compound(PetriChecker *checker, PetriColourKind kind, PetriMember *members,
                                  unsigned count, BasePosition at);
/* Fails if a record has no such field. */
const PetriMember *petri_field(PetriChecker *checker, const PetriColour *record, const char *name,
                               BasePosition at);
/* The bounds of `a .. b` or `a ..< b`, inclusive. False if `syntax` is neither. */
bool petri_check_range(PetriChecker *checker, const PetriSyntax *syntax,
                       const PetriExpression *bounds[2]);

/* values.c */

PetriValue petri_value_new(PetriChecker *checker, const PetriColour *colour);
PetriValue petri_scalar(PetriChecker *checker, const PetriColour *colour,
                        const PetriExpression *word);
PetriValue petri_member(PetriValue whole, const PetriMember *member);
void petri_set_member(PetriValue whole, const PetriMember *member, PetriValue part);
PetriValue petri_variant(PetriChecker *checker, const PetriSymbol *variant, PetriValue payload);
const PetriExpression *petri_new_variable(PetriChecker *checker, PetriSlot slot, unsigned traits);
PetriValue petri_new_variables(PetriChecker *checker, const PetriColour *colour);
/* The `index`th value of a finite colour. */
PetriValue petri_nth_value(PetriChecker *checker, const PetriColour *colour,
                           const PetriExpression *index);

/* convert.c */

/* Fails unless `value` can be a `colour`. An int that may lie outside a range is checked when
 * the net runs by the first, and left alone by the second. */
PetriValue petri_convert(PetriChecker *checker, PetriValue value, const PetriColour *colour,
                         BasePosition at);
PetriValue petri_convert_unchecked(PetriChecker *checker, PetriValue value,
                                   const PetriColour *colour, BasePosition at);
/* Has each word checked against its bounds when the net runs, unless it is known to hold. */
PetriValue petri_bounded(PetriChecker *checker, PetriValue value, BasePosition at);
/* Converts both to the colour that holds either. */
void petri_unify(PetriChecker *checker, PetriValue *a, PetriValue *b, BasePosition at);
/* Fails if `word` depends on the clock. `what` is where it stands, such as "a guard". */
const PetriExpression *petri_untimed(PetriChecker *checker, const PetriExpression *word,
                                     BasePosition at, const char *what);
/* The same, of each word that its colour does not call a time. */
void petri_untimed_fields(PetriChecker *checker, PetriValue value, BasePosition at,
                          const char *what);

/* expressions.c */

PetriValue petri_check_value(PetriChecker *checker, const PetriSyntax *syntax);
/* Whether it is a number such as 1e6 or 2.0, with no unit. */
bool petri_is_whole_real(const PetriSyntax *syntax, PetriWord *whole);
PetriValue petri_check_as(PetriChecker *checker, const PetriSyntax *syntax,
                          const PetriColour *colour);
const PetriExpression *petri_check_word(PetriChecker *checker, const PetriSyntax *syntax,
                                        const PetriColour *colour);
/* The same, where it must not depend on the clock. */
const PetriExpression *petri_check_untimed(PetriChecker *checker, const PetriSyntax *syntax,
                                           const PetriColour *colour, const char *what);
void petri_limit_size(PetriChecker *checker, PetriValue value, BasePosition at);
/* Fails unless the value is known before the net runs. */
PetriValue petri_constant(PetriChecker *checker, PetriValue value, BasePosition at);
PetriWord petri_check_known(PetriChecker *checker, const PetriSyntax *syntax,
                            const PetriColour *colour);
/* What stands between the brackets of a call, as one value or one pattern of `colour`. */
const PetriSyntax *petri_arguments(PetriChecker *checker, const PetriSyntax *call,
                                   const PetriColour *colour);

/* operators.c */

PetriValue petri_check_number(PetriChecker *checker, const PetriSyntax *syntax);
PetriValue petri_check_unary(PetriChecker *checker, const PetriSyntax *syntax);
PetriValue petri_check_binary(PetriChecker *checker, const PetriSyntax *syntax);
/* False if the call is not to min, sqrt or the like. */
bool petri_check_arithmetic(PetriChecker *checker, const PetriSyntax *call, PetriValue *result);
void petri_list_arithmetic(GPtrArray *names);
/* `whole` if both are ints, or else `real`. */
PetriValue petri_arithmetic(PetriChecker *checker, PetriOperator whole, PetriOperator real,
                            PetriValue a, PetriValue b, BasePosition at);

/* choices.c */

/* `yes` if `condition` holds, or else `no`, running only that one's draws and calls.
 * Both must be of `colour`, unless that is NULL. */
PetriValue petri_check_choice(PetriChecker *checker, const PetriExpression *condition,
                              const PetriSyntax *yes, const PetriSyntax *no,
                              const PetriColour *colour);
PetriValue petri_check_match(PetriChecker *checker, const PetriSyntax *syntax);

/* calls.c */

PetriValue petri_check_call(PetriChecker *checker, const PetriSyntax *call);
const PetriExpression *petri_check_count(PetriChecker *checker, const PetriSyntax *tokens);
void petri_expect_arguments(PetriChecker *checker, const PetriSyntax *call, unsigned count);
/* A call or a draw on these words. */
PetriExpression *petri_check_operands(PetriChecker *checker, PetriExpressionKind kind,
                                      const PetriSyntax *call, const GPtrArray *operands);
/* Has `action` done once, here, and returns its result. Fails where there can be no actions. */
const PetriExpression *petri_act(PetriChecker *checker, const PetriExpression *action,
                                 const char *what);

/* functions.c */

void petri_declare_function(PetriChecker *checker, const PetriSyntax *declaration);
void petri_declare_extern(PetriChecker *checker, const PetriSyntax *declaration);
PetriValue petri_call_function(PetriChecker *checker, const PetriSymbol *function,
                               const PetriSyntax *call);

/* patterns.c */

typedef enum {
    PATTERN_ARC,   /* a new name is a variable, and a term of the pattern */
    PATTERN_CASE,  /* a new name stands for that part of the subject */
    PATTERN_NAMES, /* every name is new, and nothing is tested */
    PATTERN_TEST,  /* no name is new */
} PetriPatternUse;

/* Declares the pattern's names, and returns what each word of `subject` must equal, or NULL. */
const PetriExpression **petri_check_pattern(PetriChecker *checker, const PetriSyntax *syntax,
                                            PetriValue subject, PetriPatternUse use);
/* `place` or `place(pattern)`. Unless it is a test, the token's words are the next variables. */
PetriPattern petri_check_tokens(PetriChecker *checker, const PetriSyntax *syntax,
                                PetriPatternUse use);

/* slips.c */

/* At the end of a declaration, whose own names start at the serial `first_symbol`. */
void petri_refuse_slips(PetriChecker *checker, unsigned first_symbol);

/* blocks.c */

/* What to go back to after a nested block. */
typedef struct {
    PetriScope *scope;
    PetriBlock *block;
    bool unreachable;
} PetriNesting;

/* Until it is closed, names are declared in a new scope and actions go to `inner`. */
PetriNesting petri_open_block(PetriChecker *checker, PetriBlock *inner, bool unreachable);
void petri_close_block(PetriChecker *checker, PetriNesting outer);
void petri_add_block(PetriBlock *block, PetriBlock more);
PetriStatement *petri_add_statement(PetriChecker *checker, PetriBlock *block,
                                    PetriStatementKind kind, BasePosition at);
/* Appends an if, or just the branch that a known condition chooses. */
void petri_add_branches(PetriChecker *checker, PetriBlock *block, const PetriExpression *condition,
                        PetriBlock yes, PetriBlock no);
/* Evaluates `word` once, at the end of `block`, and returns the variable that holds it. */
const PetriExpression *petri_assign(PetriChecker *checker, PetriBlock *block,
                                    const PetriExpression *word);
void petri_reassign(PetriChecker *checker, PetriBlock *block, const PetriExpression *variable,
                    const PetriExpression *word);

/* statements.c */

/* A number of tokens. */
const PetriExpression *petri_check_weight(PetriChecker *checker, const PetriSyntax *syntax);
/* What is observed or charged, as a real. */
const PetriExpression *petri_check_amount(PetriChecker *checker, const PetriSyntax *syntax);
/* `initial` is the place whose initial marking this is, or NULL in a transition. */
void petri_check_statement(PetriChecker *checker, const PetriSyntax *syntax,
                           const PetriPlace *initial);

/* sweeps.c */

void petri_check_sweep(PetriChecker *checker, const PetriSyntax *syntax);

/* transitions.c */

void petri_declare_transition(PetriChecker *checker, const PetriSyntax *declaration);

/* parameters.c */

void petri_declare_parameter(PetriChecker *checker, const PetriSyntax *declaration);
/* Fails if a setting names no parameter of the finished net. */
void petri_check_settings(PetriChecker *checker);

/* modules.c */

void petri_use_module(PetriChecker *checker, const PetriSyntax *use);
/* `at` is the include that asks for the file, or has no source. */
void petri_include(PetriChecker *checker, const char *path, BasePosition at);

/* declarations.c */

void petri_check_declarations(PetriChecker *checker, PetriSyntaxList declarations);
/* A place with one token of each value, which no name leads to. */
const PetriPlace *petri_add_hidden_place(PetriChecker *checker, const char *name,
                                         const PetriColour *colour, BasePosition at);
/* The number of that monitor or counter, which its first use declares if nothing else has. */
unsigned petri_tally(PetriChecker *checker, PetriSymbolKind kind, const PetriSyntax *name);
