/* A cursor over the words of a source. Line breaks are space, but a lexeme knows whether it
 * starts a line, which is how `give x if c` differs from `give x` followed by `if c { ... }`. */
#pragma once

#include "petri/colour.h"
#include "petri/parse/reader.h"

typedef enum {
    PETRI_LEXEME_END,
    PETRI_LEXEME_NAME,
    PETRI_LEXEME_SYMBOL, /* punctuation, or a reserved word */
    PETRI_LEXEME_WHOLE,
    PETRI_LEXEME_REAL,
    PETRI_LEXEME_STRING,
} PetriLexemeKind;

typedef struct {
    PetriLexemeKind kind;
    BasePosition at;
    const char *text;
    PetriWord number;
    bool has_unit; /* of time, which `number` includes and `text` does not */
    bool starts_line;
} PetriLexeme;

typedef struct {
    PetriReader *reader;
    const char *rest;
    BasePosition position; /* of `rest` */
    PetriLexeme taken, next;
    const char *taken_end, *next_start; /* in the source's text */
    bool dotted;                        /* "merge.pending" is one name */
} PetriLexer;

/* Skips the first `offset` bytes, which hold no line break. */
PetriLexer petri_lexer_start(PetriReader *reader, const BaseSource *source, size_t offset,
                             bool dotted);

static inline bool petri_is_bare_number(PetriLexeme lexeme)
{
    return (lexeme.kind == PETRI_LEXEME_WHOLE || lexeme.kind == PETRI_LEXEME_REAL) &&
           !lexeme.has_unit;
}

/* Whether a comma comes next with a number hard against it on each side, as in 2,500 or 0,5. */
bool petri_lexer_sees_comma_in_number(const PetriLexer *lexer);

/* Returns the next lexeme and moves past it. */
PetriLexeme petri_lexer_take(PetriLexer *lexer);

/* Whether the next lexeme is that word or symbol. Accepting and expecting also move past it. */
bool petri_lexer_sees(const PetriLexer *lexer, const char *text);
bool petri_lexer_accept(PetriLexer *lexer, const char *text);
void petri_lexer_expect(PetriLexer *lexer, const char *text);

/* Fails at the next lexeme. `known` lists the words that it may be a slip for, or is NULL. */
_Noreturn void petri_lexer_unexpected(PetriLexer *lexer, const char *wanted,
                                      const char *const *known);
