/* Each key is indexed as a document of one word, which sorts as the number does. */
#include "engine/build/keys.h"

#include "engine/build/inverter.h"
#include "engine/build/merger.h"

enum { DIGITS = 16 };

struct EngineKeys {
    size_t memory_bytes;
    BaseScratch *scratch;
    EngineInverter *inverter;
    uint32_t added;
    EngineMerger *merger;
};

EngineKeys *engine_keys_new(size_t memory_bytes, BaseScratch *scratch)
{
    EngineKeys *keys = g_new(EngineKeys, 1);
    *keys = (EngineKeys){memory_bytes, scratch,
                         .inverter = engine_inverter_new(NULL, memory_bytes, scratch)};
    return keys;
}

void engine_keys_free(EngineKeys *keys)
{
    engine_inverter_free(keys->inverter);
    g_clear_pointer(&keys->merger, engine_merger_free);
    g_free(keys);
}

void engine_keys_add(EngineKeys *keys, uint64_t key)
{
    char word[DIGITS + 1];
    g_snprintf(word, sizeof word, "%016" G_GINT64_MODIFIER "x", key);
    engine_inverter_add(keys->inverter, keys->added++, word, DIGITS);
}

bool engine_keys_next(EngineKeys *keys, uint64_t *key)
{
    if (!keys->merger) {
        GArray *runs = engine_runs_new();
        engine_inverter_end(keys->inverter);
        engine_inverter_yield(keys->inverter, runs);
        keys->merger = engine_merger_new(runs, keys->memory_bytes, keys->scratch);
    }
    uint32_t count;
    const char *word = engine_merger_next_term(keys->merger, &count);
    if (word)
        *key = g_ascii_strtoull(word, NULL, 16);
    return word != NULL;
}
