/* The terms in byte order, front coded in groups of 32, and searched where they lie.
 *
 * A row of the group table:
 *
 *   bytes
 *       8   where the group's first entry starts in the lexicon
 *       8   where that term's list starts in the postings
 *
 * An entry of the lexicon:
 *
 *       1   in its upper half, the bytes shared with the term before, which are 0 at the start of
 *           a group; in its lower half, the bytes that follow
 *  0 to 2   for each half that is 15, in that order, its true value
 *       .   those bytes
 *  varint   4 times the bytes in its list, which follows the list of the term before; plus the
 *           documents that hold the term, if they are under 4
 *  varint   the documents, if they are not
 */
#pragma once

#include "engine/limits.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t number; /* its place in the lexicon, from 0 */
    uint32_t documents;
    uint64_t list_start, list_bytes;
} EngineTerm;

typedef struct {
    const uint8_t *groups, *entries;
    uint32_t count;
} EngineLexicon;

size_t engine_lexicon_group_table_bytes(uint32_t terms);
bool engine_lexicon_find(const EngineLexicon *lexicon, const char *text, EngineTerm *term);

/* Goes through the terms in order. Only `text` and `term` are for callers to read. */
typedef struct {
    char text[2 * UINT8_MAX + 1];
    EngineTerm term;
    const uint8_t *at;
    uint32_t next, end;
} EngineTermWalk;

/* It stands before the first. */
EngineTermWalk engine_lexicon_walk(const EngineLexicon *lexicon);
bool engine_term_walk_next(EngineTermWalk *walk);

/* Whether the walk's next entry ends by `end`, has a later term than the one before, and agrees
 * with the group table. Only then is it safe to go on. */
bool engine_term_walk_check(const EngineTermWalk *walk, const EngineLexicon *lexicon,
                            const uint8_t *end);

/* Start from zeros. */
typedef struct {
    char previous[ENGINE_MAX_WORD_BYTES + 1];
    uint64_t size_bytes; /* of the entries */
} EngineLexiconWriter;

/* Terms come in the order of strcmp, numbered from 0. */
void engine_lexicon_append(EngineLexiconWriter *writer, const char *text, EngineTerm term,
                           GString *groups, GString *entries);
