#include "engine/search/condition.h"

#include "engine/words.h"

void engine_condition_clear(EngineCondition *condition)
{
    for (uint32_t i = 0; i < condition->count; i++)
        engine_condition_clear(&condition->parts[i]);
    g_free(condition->parts);
    g_free(condition->word);
    *condition = (EngineCondition){0};
}

static void append(EngineCondition *group, EngineCondition part)
{
    bool full = (group->count & (group->count - 1)) == 0; /* the room doubles */
    if (full)
        group->parts = g_renew(EngineCondition, group->parts, MAX(2 * group->count, 1));
    group->parts[group->count++] = part;
}

void engine_condition_add(EngineCondition *group, EngineCondition part)
{
    if (part.kind != group->kind && part.count != 1) {
        append(group, part);
        return;
    }
    for (uint32_t i = 0; i < part.count; i++)
        engine_condition_add(group, part.parts[i]);
    g_free(part.parts);
}

static void append_word(const char *word, void *group)
{
    append(group, (EngineCondition){.word = g_strdup(word)});
}

EngineCondition engine_condition_of_words(const char *text, size_t length,
                                          EngineConditionKind group, EngineConditionKind leaf)
{
    EngineCondition words = {.kind = group};
    if (engine_words_split(text, length, append_word, &words) > 0)
        append_word(NULL, &words);
    for (uint32_t i = 0; i < words.count; i++)
        words.parts[i].kind = leaf;
    return words;
}

uint64_t engine_condition_judge(const EngineCondition *condition, const uint64_t *holding)
{
    if (engine_condition_is_leaf(condition))
        return holding[condition->term] ^ (condition->kind == ENGINE_LACKS ? UINT64_MAX : 0);
    bool all = condition->kind == ENGINE_ALL_OF;
    uint64_t matching = all ? UINT64_MAX : 0;
    for (uint32_t i = 0; i < condition->count; i++) {
        uint64_t part = engine_condition_judge(&condition->parts[i], holding);
        matching = all ? matching & part : matching | part;
    }
    return matching;
}
