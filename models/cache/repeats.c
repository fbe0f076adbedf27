#include "models/cache/repeats.h"

#include "engine/search/boolean.h"

#include <string.h>

static void spell(GString *text, const EngineCondition *condition)
{
    g_string_append_printf(text, "%d(%s", (int)condition->kind,
                           condition->word ? condition->word : "");
    for (uint32_t i = 0; i < condition->count; i++)
        spell(text, &condition->parts[i]);
    g_string_append_c(text, ')');
}

static char *spelling_of(const char *query, EngineMatch match)
{
    g_auto(EngineCondition) tree = {0};
    if (match == ENGINE_MATCH_BOOLEAN)
        engine_boolean_parse(query, (BasePosition){0}, &tree, NULL);
    else
        tree = engine_condition_of_words(query, strlen(query), ENGINE_ALL_OF, ENGINE_HOLDS);
    GString *text = g_string_new(NULL);
    spell(text, &tree);
    return g_string_free(text, FALSE);
}

uint32_t *model_find_repeats(const EngineQueryLog *log, EngineMatch match)
{
    uint32_t *firsts = g_new(uint32_t, engine_query_log_count(log));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t position = 0; position < engine_query_log_count(log); position++) {
        char *spelling = spelling_of(engine_query_log_at(log, position).text, match);
        const uint32_t *earlier = g_hash_table_lookup(seen, spelling);
        firsts[position] = earlier ? *earlier : position;
        g_hash_table_insert(seen, spelling, &firsts[position]);
    }
    return firsts;
}
