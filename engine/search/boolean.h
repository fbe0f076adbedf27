/* Boolean queries, as typed.
 *
 *   query    = all { OR all }
 *   all      = operand { [ AND ] operand }
 *   operand  = { NOT } ( WORDS | OPEN query CLOSE )
 *
 * The tokens are those of tokens.h. WORDS needs each word in it, and is passed over if it has
 * none. */
#pragma once

#include "base/error.h"
#include "engine/search/condition.h"

/* Parses `text`, which is UTF-8 and starts at `start`. A text without tokens matches nothing.
 * One that a document without any of its words would match is refused, so every match holds a
 * word that is not negated. */
bool engine_boolean_parse(const char *text, BasePosition start, EngineCondition *condition,
                          GError **error);

/* Whether `text` parses. If `start` is NULL, messages call it "query". */
bool engine_boolean_check(const char *text, const BasePosition *start, GError **error);

/* Why a query that parses may not ask what was meant. */
typedef enum {
    ENGINE_DOUBT_OPERATOR, /* a word such as "or", outside quotation marks, is searched for */
    ENGINE_DOUBT_PHRASE,   /* its words are needed in any order and place */
    ENGINE_DOUBTS,
} EngineDoubt;

bool engine_boolean_raises(const char *text, EngineDoubt doubt);
