/* The options that say how queries are ranked, for the commands that take them without a scenario.
 */
#pragma once

#include "engine/log/query_log.h"
#include "engine/search/options.h"

#include <glib.h>

/* As typed. */
typedef struct {
    char *top, *ranking, *pieces, *filter;
} CliRankingOptions;

void cli_ranking_options_clear(CliRankingOptions *typed);

/* Rows for a command's GOptionEntry table. `rules` names the two rules for pieces, the default
 * first. */
// clang-format off
#define CLI_RANKING_ENTRIES(typed, rules)                                                          \
    {"top", 0, 0, G_OPTION_ARG_STRING, &(typed)->top, "Results per query (default 10)", "N"},      \
    {"ranking", 0, 0, G_OPTION_ARG_STRING, &(typed)->ranking, "bm25 (default) or cosine", "NAME"}, \
    {"pieces", 0, 0, G_OPTION_ARG_STRING, &(typed)->pieces, "Ranker: " rules, "RULE"},             \
    {"filter", 0, 0, G_OPTION_ARG_STRING, &(typed)->filter,                                        \
     "Ranker: Persin's thresholds, such as 0.2,0.05", "INSERT,ADD"}
// clang-format on

/* Fills in the rest of `options`, and checks the whole. `fixed_pieces` holds its default. */
bool cli_convert_ranking(const CliRankingOptions *typed, EngineSearchOptions *options,
                         GError **error);

/* Warn of Boolean queries that parse but may not ask what was meant, once for each cause. */
void cli_warn_of_boolean_query(const char *text);
void cli_warn_of_boolean_log(const char *path, const EngineQueryLog *log);
