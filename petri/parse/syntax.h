/* The syntax tree. Colours and patterns are written like expressions and parsed as expressions;
 * the checker tells them apart by where they stand. */
#pragma once

#include "petri/parse/lexer.h"

/* Each kind, with the fields that it uses. Brackets mark what may be NULL. */
typedef enum {
    SYNTAX_WHOLE,  /* number */
    SYNTAX_REAL,   /* number [with a unit, as flag] */
    SYNTAX_BOOL,   /* number */
    SYNTAX_NOW,    /* */
    SYNTAX_NAME,   /* name [in quotes, as flag] */
    SYNTAX_CALL,   /* name(items) [from value], the last being a name or a call */
    SYNTAX_TUPLE,  /* (items) */
    SYNTAX_RECORD, /* {items}, which are labels */
    SYNTAX_LABEL,  /* name: value */
    SYNTAX_FIELD,  /* value.name */
    SYNTAX_UNARY,  /* name value */
    SYNTAX_BINARY, /* value name other */
    SYNTAX_CHOICE, /* if condition then value else other */
    SYNTAX_MATCH,  /* match value { items }, which are cases */
    SYNTAX_CASE,   /* condition => value */

    SYNTAX_ARC,     /* name [other of] value: name is take, read, cancel or unless */
    SYNTAX_PICK,    /* pick other in value */
    SYNTAX_WHEN,    /* when value */
    SYNTAX_LEAST,   /* least value */
    SYNTAX_LET,     /* let other = value */
    SYNTAX_GIVE,    /* give [other of] value [after condition] [hard against "2,", as flag] */
    SYNTAX_OBSERVE, /* observe name = value */
    SYNTAX_CHARGE,  /* charge name[(other)] += value */
    SYNTAX_DO,      /* do value */
    SYNTAX_IF,      /* if condition { items } else { others }, among declarations too */
    SYNTAX_FOR,     /* for other in value { items } */
    SYNTAX_ALL,     /* name all value with others { items }: name is take or cancel */

    SYNTAX_PARAM,      /* param name: colour [= value] */
    SYNTAX_CONST,      /* const name [: colour] = value */
    SYNTAX_COLOUR,     /* colour name = colour */
    SYNTAX_FUN,        /* fun name(items) [: colour] = value; the items are labels */
    SYNTAX_EXTERN,     /* extern [stateful, as flag] fun name(items) [: colour] */
    SYNTAX_PLACE,      /* place name [: colour] [fifo, as flag] = items; the items are gives */
    SYNTAX_ALIAS,      /* alias name = value */
    SYNTAX_TRANSITION, /* transition name [priority value] [weight other] { items } */
    SYNTAX_MONITOR,    /* monitor name [= value] */
    SYNTAX_COUNTER,    /* counter name */
    SYNTAX_FINAL,      /* final value */
    SYNTAX_MODULE,     /* module name(others) { items }; the others are places and params */
    SYNTAX_USE,        /* use name(items) [as value]; the items are labels */
    SYNTAX_INCLUDE,    /* include "name" */
} PetriSyntaxKind;

typedef struct PetriSyntax PetriSyntax;

typedef struct {
    PetriSyntax **at;
    unsigned count;
} PetriSyntaxList;

struct PetriSyntax {
    PetriSyntaxKind kind;
    BasePosition at;
    const char *name;
    PetriWord number;
    bool flag;
    PetriSyntax *value, *other, *condition, *colour;
    PetriSyntaxList items, others;
    const char *start, *end; /* of a whole expression, in the source's text */
};

#define PETRI_COMMA_IN_NUMBER                                                                      \
    "a comma ends a number; write 2500 or 0.5 for one number, or a space after the comma for two"

static inline bool petri_syntax_is(const PetriSyntax *syntax, PetriSyntaxKind kind,
                                   const char *name)
{
    return syntax->kind == kind && g_str_equal(syntax->name, name);
}

PetriSyntax *petri_syntax_new(PetriLexer *lexer, PetriSyntaxKind kind, BasePosition at);
void petri_syntax_append(PetriLexer *lexer, PetriSyntaxList *list, PetriSyntax *item);

/* A node that is named after the next lexeme, which must be a name. */
PetriSyntax *petri_parse_named(PetriLexer *lexer, PetriSyntaxKind kind);

typedef PetriSyntax *(*PetriParseItem)(PetriLexer *lexer);
typedef void (*PetriParseInto)(PetriLexer *lexer, PetriSyntaxList *list);

/* Items between commas, up to and past `close`. */
PetriSyntaxList petri_parse_list(PetriLexer *lexer, PetriParseItem parse, const char *close);
/* { ... } */
PetriSyntaxList petri_parse_block(PetriLexer *lexer, PetriParseInto parse);
/* What follows "if", with blocks of what `parse` reads. */
PetriSyntax *petri_parse_if(PetriLexer *lexer, PetriParseInto parse);
/* Appends `items`, wrapped in each "for" and "if" that follows on the same line. */
void petri_parse_suffixes(PetriLexer *lexer, PetriSyntaxList items, PetriSyntaxList *list);
/* Whether such a suffix comes next, rather than an "if" or a "for" with a block of its own. */
bool petri_sees_suffix(const PetriLexer *lexer);

PetriSyntax *petri_parse_expression(PetriLexer *lexer);
/* An expression that "=" cannot follow, so that one there is a slip for "==". */
PetriSyntax *petri_parse_condition(PetriLexer *lexer);
/* "after" and its amount, or NULL if that does not come next. */
PetriSyntax *petri_parse_delay(PetriLexer *lexer);
/* name: value */
PetriSyntax *petri_parse_label(PetriLexer *lexer);
void petri_parse_statement(PetriLexer *lexer, PetriSyntaxList *list);
PetriSyntaxList petri_parse_file(PetriReader *reader, const BaseSource *source);
