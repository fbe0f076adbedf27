#include "engine/search/options.h"

#include "base/error.h"

const char *const engine_match_names[] = {
    [ENGINE_MATCH_ANY] = "any",
    [ENGINE_MATCH_ALL] = "all",
    [ENGINE_MATCH_BOOLEAN] = "boolean",
    NULL,
};

const char *const engine_algorithm_names[] = {
    [ENGINE_ALGORITHM_EXHAUSTIVE] = "exhaustive",
    [ENGINE_ALGORITHM_SKIPPING] = "skipping",
    [ENGINE_ALGORITHM_BLOCK_MAX] = "block-max",
    [ENGINE_ALGORITHM_BLOCK_MAX_WAND] = "block-max-wand",
    [ENGINE_ALGORITHMS] = NULL,
};

static bool check_range(const char *name, uint32_t value, uint32_t most, GError **error)
{
    if (value >= 1 && value <= most)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s is %u; give a whole number from 1 to %u",
                name, value, most);
    return false;
}

static bool check_filter(const EngineSearchOptions *options, GError **error)
{
    EngineFilter filter = options->filter;
    if (!(0 <= filter.add && filter.add <= filter.insert && filter.insert <= 1)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "the filter has insert %g and add %g; give 0 <= add <= insert <= 1",
                    filter.insert, filter.add);
        return false;
    }
    if (filter.insert > 0 && options->protocol != ENGINE_PROTOCOL_RANKER) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "the filter needs frequency-sorted lists; use it with the ranker protocol");
        return false;
    }
    if (filter.insert > 0 && options->match == ENGINE_MATCH_BOOLEAN) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "the filter leaves postings unread, so it cannot tell which documents meet a "
                    "Boolean query; match any or all, or leave the filter out");
        return false;
    }
    return true;
}

bool engine_search_options_check(const EngineSearchOptions *options, GError **error)
{
    return check_range("p", options->p, ENGINE_MAX_PARTITIONS, error) &&
           check_range("top", options->top, ENGINE_MAX_TOP, error) &&
           (options->K == 0 || check_range("K", options->K, ENGINE_MAX_K, error)) &&
           check_filter(options, error);
}
