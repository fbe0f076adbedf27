/* Boolean queries, as typed.
 *
 *   query    = all { "OR" all }
 *   all      = operand { [ "AND" ] operand }
 *   operand  = { "NOT" } ( words | "(" query ")" )
 *
 * White space and parentheses separate tokens. `words` is any other token, and needs each word in
 * it. A token without a word is passed over. */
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
