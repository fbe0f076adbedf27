#include "cli/ranking.h"

#include "base/quantity.h"
#include "cli/command.h"
#include "engine/search/boolean.h"

enum { DEFAULT_TOP = 10 };

static const char *const doubts[ENGINE_DOUBTS] = {
    [ENGINE_DOUBT_OPERATOR] = "\"and\", \"or\" or \"not\" is searched for as a word; write an "
                              "operator in capitals, or quote the word",
    [ENGINE_DOUBT_PHRASE] =
        "a phrase matches its words in any order and place, since the index keeps no positions",
};

void cli_ranking_options_clear(CliRankingOptions *typed)
{
    g_free(typed->top);
    g_free(typed->ranking);
    g_free(typed->pieces);
    g_free(typed->filter);
}

static bool parse_filter(const char *text, EngineFilter *filter, GError **error)
{
    if (!text)
        return true;
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    BaseQuantity insert, add;
    if (g_strv_length(parts) != 2 || !base_parse_quantity(parts[0], BASE_NUMBER, &insert, NULL) ||
        !base_parse_quantity(parts[1], BASE_NUMBER, &add, NULL))
        return cli_misuse(error, "--filter is \"%s\"; give two numbers, such as 0.2,0.05", text);
    *filter = (EngineFilter){insert.value, add.value};
    return true;
}

bool cli_convert_ranking(const CliRankingOptions *typed, EngineSearchOptions *options,
                         GError **error)
{
    static const char *const rankings[] = {"bm25", "cosine", NULL};
    static const char *const pieces[] = {"doubling", "fixed", NULL};
    guint64 top = DEFAULT_TOP;
    unsigned ranking = 0, fixed = options->fixed_pieces;
    if (!cli_parse_whole("--top", typed->top, 1, ENGINE_MAX_TOP, &top, error) ||
        !cli_parse_choice("--ranking", typed->ranking, rankings, &ranking, error) ||
        !cli_parse_choice("--pieces", typed->pieces, pieces, &fixed, error) ||
        !parse_filter(typed->filter, &options->filter, error))
        return false;
    options->top = (uint32_t)top;
    options->ranking = ranking;
    options->fixed_pieces = fixed;
    g_autoptr(GError) failure = NULL;
    return engine_search_options_check(options, &failure) ||
           cli_misuse(error, "%s", failure->message);
}

void cli_warn_of_boolean_query(const char *text)
{
    for (EngineDoubt doubt = 0; doubt < ENGINE_DOUBTS; doubt++) {
        if (engine_boolean_raises(text, doubt))
            cli_warn("%s", doubts[doubt]);
    }
}

void cli_warn_of_boolean_log(const char *path, const EngineQueryLog *log)
{
    for (EngineDoubt doubt = 0; doubt < ENGINE_DOUBTS; doubt++) {
        size_t count = 0;
        const char *first_id = NULL;
        for (size_t i = 0; i < engine_query_log_count(log); i++) {
            EngineLoggedQuery query = engine_query_log_at(log, i);
            if (engine_boolean_raises(query.text, doubt) && count++ == 0)
                first_id = query.id;
        }
        if (count == 1)
            cli_warn("%s: in query %s, %s", path, first_id, doubts[doubt]);
        else if (count > 1)
            cli_warn("%s: in query %s and %s more, %s", path, first_id,
                     base_format_count(count - 1).text, doubts[doubt]);
    }
}
