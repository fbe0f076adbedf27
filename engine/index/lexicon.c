#include "engine/index/lexicon.h"

#include "engine/index/checking.h"

enum { GROUP_TERMS = 32, GROUP_ROW_BYTES = 16, LONG = 15, FEW = 4 };

static uint32_t groups_for(uint32_t terms)
{
    return terms / GROUP_TERMS + (terms % GROUP_TERMS != 0);
}

size_t engine_lexicon_group_table_bytes(uint32_t terms)
{
    return (size_t)groups_for(terms) * GROUP_ROW_BYTES;
}

typedef struct {
    size_t shared, rest;
} Lengths;

static inline Lengths take_lengths(const uint8_t **at)
{
    uint8_t both = *(*at)++;
    Lengths lengths = {both >> 4, both & LONG};
    if (lengths.shared == LONG)
        lengths.shared = *(*at)++;
    if (lengths.rest == LONG)
        lengths.rest = *(*at)++;
    return lengths;
}

static void append_lengths(GString *entries, Lengths lengths)
{
    engine_append(entries, MIN(lengths.shared, LONG) << 4 | MIN(lengths.rest, LONG), 1);
    if (lengths.shared >= LONG)
        engine_append(entries, lengths.shared, 1);
    if (lengths.rest >= LONG)
        engine_append(entries, lengths.rest, 1);
}

/* Reads what follows an entry's text. */
static inline EngineTerm take_term(const uint8_t **at, uint32_t number, EngineTerm previous)
{
    uint64_t sizes = engine_take_varint(at);
    uint64_t documents = sizes % FEW ? sizes % FEW : engine_take_varint(at);
    return (EngineTerm){number, (uint32_t)documents, previous.list_start + previous.list_bytes,
                        sizes / FEW};
}

bool engine_term_walk_next(EngineTermWalk *walk)
{
    if (walk->next == walk->end)
        return false;
    Lengths lengths = take_lengths(&walk->at);
    memcpy(walk->text + lengths.shared, walk->at, lengths.rest);
    walk->text[lengths.shared + lengths.rest] = '\0';
    walk->at += lengths.rest;
    walk->term = take_term(&walk->at, walk->next++, walk->term);
    return true;
}

EngineTermWalk engine_lexicon_walk(const EngineLexicon *lexicon)
{
    return (EngineTermWalk){.at = lexicon->entries, .end = lexicon->count};
}

static const uint8_t *group_row(const EngineLexicon *lexicon, uint32_t group)
{
    return lexicon->groups + (size_t)group * GROUP_ROW_BYTES;
}

static bool is_later(const uint8_t *rest, size_t length, const char *previous_rest)
{
    size_t i = 0;
    while (i < length && rest[i] && rest[i] == (uint8_t)previous_rest[i])
        i++;
    return i < length && rest[i] > (uint8_t)previous_rest[i] && !memchr(rest, '\0', length);
}

/* The postings follow the lexicon, so the lengths can be read before they are known to be in it. */
bool engine_term_walk_check(const EngineTermWalk *walk, const EngineLexicon *lexicon,
                            const uint8_t *end)
{
    const uint8_t *at = walk->at, *row = group_row(lexicon, walk->next / GROUP_TERMS);
    Lengths lengths = take_lengths(&at);
    if (walk->next % GROUP_TERMS == 0 &&
        (lengths.shared > 0 || engine_load(row, 8) != (size_t)(walk->at - lexicon->entries) ||
         engine_load(row + 8, 8) != walk->term.list_start + walk->term.list_bytes))
        return false;
    if ((ptrdiff_t)lengths.rest > end - at || lengths.shared > strlen(walk->text) ||
        lengths.shared + lengths.rest > ENGINE_MAX_WORD_BYTES ||
        !is_later(at, lengths.rest, walk->text + lengths.shared))
        return false;
    at += lengths.rest;
    uint64_t sizes = 0, documents = 0;
    return engine_try_varint(&at, end, &sizes) &&
           (sizes % FEW || engine_try_varint(&at, end, &documents));
}

/* The last group that starts at or before `wanted`, or else the first. */
static uint32_t find_group(const EngineLexicon *lexicon, const char *wanted)
{
    uint32_t low = 0, high = groups_for(lexicon->count);
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        const uint8_t *entry = lexicon->entries + engine_load(group_row(lexicon, middle), 8);
        size_t length = take_lengths(&entry).rest;
        if (strncmp((const char *)entry, wanted, length) <= 0)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* The last term that was compared comes before `text`, and shares `matched` bytes with it. One that
 * keeps more than those comes before it too, so no term needs to be spelled out. */
bool engine_lexicon_find(const EngineLexicon *lexicon, const char *text, EngineTerm *term)
{
    if (lexicon->count == 0)
        return false;
    uint32_t group = find_group(lexicon, text), first = group * GROUP_TERMS;
    const uint8_t *row = group_row(lexicon, group), *wanted = (const uint8_t *)text;
    const uint8_t *at = lexicon->entries + engine_load(row, 8);
    EngineTerm current = {.list_start = engine_load(row + 8, 8)};
    size_t matched = 0;
    for (uint32_t i = 0, count = MIN(GROUP_TERMS, lexicon->count - first); i < count; i++) {
        Lengths lengths = take_lengths(&at);
        const uint8_t *rest = at, *end = at += lengths.rest;
        current = take_term(&at, first + i, current);
        if (lengths.shared > matched)
            continue;
        for (matched = lengths.shared; rest < end && *rest == wanted[matched]; rest++)
            matched++;
        if (rest < end ? *rest > wanted[matched] : !wanted[matched]) {
            *term = current;
            return rest == end;
        }
    }
    return false;
}

void engine_lexicon_append(EngineLexiconWriter *writer, const char *text, EngineTerm term,
                           GString *groups, GString *entries)
{
    size_t length = strlen(text), shared = 0, start = entries->len;
    g_assert(length <= ENGINE_MAX_WORD_BYTES && strcmp(writer->previous, text) < 0);
    if (term.number % GROUP_TERMS == 0) {
        engine_append(groups, writer->size_bytes, 8);
        engine_append(groups, term.list_start, 8);
    } else {
        while (writer->previous[shared] == text[shared])
            shared++;
    }
    append_lengths(entries, (Lengths){shared, length - shared});
    g_string_append(entries, text + shared);
    engine_append_varint(entries,
                         term.list_bytes * FEW + (term.documents < FEW ? term.documents : 0));
    if (term.documents >= FEW)
        engine_append_varint(entries, term.documents);
    writer->size_bytes += entries->len - start;
    g_strlcpy(writer->previous, text, sizeof writer->previous);
}
