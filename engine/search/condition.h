/* Which documents a query matches: a tree in which only words are negated. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ENGINE_HOLDS,
    ENGINE_LACKS,
    ENGINE_ALL_OF, /* true if it has no parts */
    ENGINE_ANY_OF, /* false if it has no parts */
} EngineConditionKind;

/* Owns its word and its parts. */
typedef struct EngineCondition {
    EngineConditionKind kind;
    uint32_t count;
    struct EngineCondition *parts;
    char *word; /* of a leaf: folded, not stemmed, and NULL if it is too long to be in an index */
    /* A query fills these in: */
    uint32_t term;    /* of a leaf: its place in the query */
    uint64_t at_most; /* no more documents than this meet the condition */
} EngineCondition;

void engine_condition_clear(EngineCondition *condition);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EngineCondition, engine_condition_clear)

static inline bool engine_condition_is_leaf(const EngineCondition *condition)
{
    return condition->kind == ENGINE_HOLDS || condition->kind == ENGINE_LACKS;
}

/* Takes over `part`. One of the group's own kind gives up its parts instead. */
void engine_condition_add(EngineCondition *group, EngineCondition part);

/* A `group` with a `leaf` for each word of `text`. */
EngineCondition engine_condition_of_words(const char *text, size_t length,
                                          EngineConditionKind group, EngineConditionKind leaf);

/* Judges 64 documents at once. Bit i of holding[term] says whether the i-th holds that term, and
 * bit i of the result whether it matches. */
uint64_t engine_condition_judge(const EngineCondition *condition, const uint64_t *holding);
