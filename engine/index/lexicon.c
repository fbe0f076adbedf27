#include "engine/index/lexicon.h"

#include "engine/index/codes.h"

enum { GROUP_TERMS = 16, GROUP_ROW_BYTES = 16 };

static uint32_t groups_for(uint32_t terms)
{
    return terms / GROUP_TERMS + (terms % GROUP_TERMS != 0);
}

size_t engine_lexicon_group_table_bytes(uint32_t terms)
{
    return (size_t)groups_for(terms) * GROUP_ROW_BYTES;
}

bool engine_term_walk_next(EngineTermWalk *walk)
{
    if (walk->next == walk->end)
        return false;
    size_t shared = walk->at[0], rest = walk->at[1];
    memcpy(walk->text + shared, walk->at + 2, rest);
    walk->text[shared + rest] = '\0';
    walk->at += 2 + rest;
    walk->term.number = walk->next++;
    walk->term.documents = (uint32_t)engine_take_varint(&walk->at);
    walk->term.list_start += walk->term.list_bytes;
    walk->term.list_bytes = engine_take_varint(&walk->at);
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

/* The last group that starts at or before `wanted`, or else the first. */
static uint32_t find_group(const EngineLexicon *lexicon, const char *wanted)
{
    uint32_t low = 0, high = groups_for(lexicon->count);
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        const uint8_t *entry = lexicon->entries + engine_load(group_row(lexicon, middle), 8);
        if (strncmp((const char *)entry + 2, wanted, entry[1]) <= 0)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool engine_lexicon_find(const EngineLexicon *lexicon, const char *text, EngineTerm *term)
{
    if (lexicon->count == 0)
        return false;
    uint32_t group = find_group(lexicon, text);
    const uint8_t *row = group_row(lexicon, group);
    EngineTermWalk walk = {.term.list_start = engine_load(row + 8, 8),
                           .at = lexicon->entries + engine_load(row, 8),
                           .next = group * GROUP_TERMS,
                           .end = lexicon->count};
    while (engine_term_walk_next(&walk)) {
        int order = strcmp(walk.text, text);
        *term = walk.term;
        if (order >= 0)
            return order == 0;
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
    engine_append(entries, shared, 1);
    engine_append(entries, length - shared, 1);
    g_string_append(entries, text + shared);
    engine_append_varint(entries, term.documents);
    engine_append_varint(entries, term.list_bytes);
    writer->size_bytes += entries->len - start;
    g_strlcpy(writer->previous, text, sizeof writer->previous);
}
