/* The tokens of a Boolean query, as people type them.
 *
 *   AND     AND
 *   OR      OR, | or ||
 *   NOT     NOT, or a dash, ! or ¬ directly before an operand
 *   OPEN    ( [ or {, and likewise CLOSE
 *   WORDS   anything else, up to white space, a bracket or |
 *
 * Nothing is special inside quotation marks, or in the empty brackets of a name like "free()". */
#pragma once

#include "base/error.h"

typedef enum {
    ENGINE_TOKEN_START,
    ENGINE_TOKEN_END,
    ENGINE_TOKEN_WORDS,
    ENGINE_TOKEN_AND,
    ENGINE_TOKEN_OR,
    ENGINE_TOKEN_NOT,
    ENGINE_TOKEN_OPEN,
    ENGINE_TOKEN_CLOSE,
} EngineTokenKind;

typedef struct {
    EngineTokenKind kind;
    const char *text;
    int length;
    BasePosition at;
    char shape;     /* of a bracket: the opening one of its pair */
    bool is_quoted; /* in part or whole */
    bool is_phrase; /* has white space between quotation marks */
} EngineToken;

/* Set both. The text is UTF-8. */
typedef struct {
    const char *rest;
    BasePosition at; /* of `rest` */
} EngineTokens;

/* Refuses a wildcard, and a "!" that stands apart: dropping either could change the question. */
bool engine_tokens_next(EngineTokens *tokens, EngineToken *token, GError **error);
