/* wpse paper sync and wpse paper async: run a net, and print its costs step by step. */
#include "cli/paper/costs.h"

#include "cli/ranking.h"
#include "engine/log/query_file.h"
#include "models/limits.h"

#include <math.h>

typedef struct {
    CliPaperOptions typed;
    CliRankingOptions ranking;
    char *net, *index, *queries;
    gboolean symbolic;

    CliFormat format;
    GStrv settings;
    ModelCollection *collection;
    CliCosts costs[CLI_MOST_COSTS];
    size_t count;
} Request;

static void request_clear(Request *request)
{
    cli_paper_options_clear(&request->typed);
    cli_ranking_options_clear(&request->ranking);
    g_free(request->net);
    g_free(request->index);
    g_free(request->queries);
    g_strfreev(request->settings);
    g_clear_pointer(&request->collection, model_collection_free);
    for (size_t i = 0; i < CLI_MOST_COSTS; i++) {
        g_free(request->costs[i].table);
        g_clear_pointer(&request->costs[i].symbolic, g_array_unref);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static bool parse(char **arguments, ModelPaper *paper, Request *request, GError **error)
{
    bool sync = paper->mode == MODEL_SYNC;
    const GOptionEntry options[] = {
        CLI_PAPER_ENTRIES(
            &request->typed,
            sync ? "Set q, P, K, F, R or l; or finish=half, load=closed, barrier=early"
                 : "Set q, P, K, F, R or l; or finish=half, load=closed, latency=per_reply",
            sync ? "Supersteps (default 7, as in Figure 4)"
                 : "Iterations (default 4, as in Figure 7)"),
        {"symbolic", 0, 0, G_OPTION_ARG_NONE, &request->symbolic,
         "Print formulas, as the paper does", NULL},
        {"net", 0, 0, G_OPTION_ARG_FILENAME, &request->net,
         "Use your own copy of the net (see wpse nets)", "FILE"},
        {"index", 0, 0, G_OPTION_ARG_FILENAME, &request->index,
         "Fetch and rank for real, on this index", "FILE"},
        {"queries", 0, 0, G_OPTION_ARG_FILENAME, &request->queries, "With these queries", "FILE"},
        CLI_RANKING_ENTRIES(&request->ranking, "fixed (default) or doubling"),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(sync ? &cli_paper_sync_command : &cli_paper_async_command,
                                       options, arguments, error);
    unsigned allowed = 0;
    for (const ModelReadingOption *option = model_reading_options; option->name; option++)
        allowed |= option->applies[paper->mode] ? option->reading : 0;
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    if (!operands || !cli_paper_convert(&request->typed, allowed, paper,
                                        request->net ? others : NULL, &request->format, error))
        return false;
    request->settings = g_strv_builder_end(others);
    paper->settings = (const char *const *)request->settings;
    paper->net = request->net;
    if (request->symbolic && !request->net && paper->readings & MODEL_EARLY_BARRIER)
        return cli_misuse(error,
                          "the costs of barrier=early follow no formula; leave out --symbolic");
    return !request->symbolic || paper->steps <= MODEL_MAX_SYMBOLIC_STEPS ||
           cli_misuse(error, "--steps is %u; --symbolic takes at most %d", paper->steps,
                      MODEL_MAX_SYMBOLIC_STEPS);
}

static bool check_real_run(const Request *request, const ModelPaper *paper, GError **error)
{
    if (request->symbolic)
        return cli_misuse(
            error, "--symbolic and --index do not go together: real costs follow no formula");
    if (paper->readings & MODEL_HALF_FINISH)
        return cli_misuse(
            error,
            "finish=half is an assumption; with --index, the lists decide when a query finishes");
    if (paper->readings & MODEL_EARLY_BARRIER)
        return cli_misuse(
            error,
            "barrier=early would rank a real query on part of its replies; leave out --index");
    for (const char *symbol = "qK"; *symbol; symbol++) {
        double value = paper->values.of[(int)*symbol];
        if (value != floor(value) || value > MODEL_MAX_K)
            return cli_misuse(error, "%c is %g; with --index, give a whole number up to %s",
                              *symbol, value, base_format_count(MODEL_MAX_K).text);
    }
    return true;
}

static bool open_collection(Request *request, ModelPaper *paper, GError **error)
{
    const CliRankingOptions *typed = &request->ranking;
    if (!request->index != !request->queries)
        return cli_misuse(error, "--index FILE and --queries FILE go together");
    if (!request->index)
        return !(typed->top || typed->ranking || typed->pieces || typed->filter) ||
               cli_misuse(error, "--top, --ranking, --pieces and --filter need --index");
    ModelCollection *collection = request->collection = g_new0(ModelCollection, 1);
    paper->collection = collection;
    paper->search = (EngineSearchOptions){ENGINE_PROTOCOL_RANKER, .p = 1, .fixed_pieces = true};
    if (!check_real_run(request, paper, error) ||
        !cli_convert_ranking(typed, &paper->search, error) || !model_paper_check(paper, error))
        return false;
    collection->index = engine_index_open(request->index, error);
    if (collection->index)
        collection->queries =
            engine_query_log_read(request->queries, &collection->misencoded_line, error);
    cli_warn_of_encoding(request->queries, collection->misencoded_line);
    return collection->queries != NULL;
}

static ModelPaper variant(ModelPaper paper, CliCostsKind kind)
{
    paper.search.match = kind == CLI_INTERSECTED ? ENGINE_MATCH_ALL : ENGINE_MATCH_ANY;
    if (kind == CLI_ASSUMED) {
        paper.collection = NULL;
        paper.readings |= MODEL_HALF_FINISH;
    }
    return paper;
}

/* Stops after a table that was interrupted. */
static bool make_tables(Request *request, const ModelPaper *paper, GError **error)
{
    for (unsigned kind = 0; kind < (paper->collection ? CLI_MOST_COSTS : 1); kind++) {
        g_autoptr(CliProgress) progress = cli_progress_new();
        CliCosts *costs = &request->costs[kind];
        costs->paper = variant(*paper, kind);
        cli_paper_watch(&costs->paper, progress);
        costs->table = model_paper_run(&costs->paper, error);
        if (!costs->table)
            return false;
        request->count += costs->table->count > 0;
        if (!costs->table->complete)
            break;
        if (request->symbolic &&
            !(costs->symbolic = model_paper_symbolic(&costs->paper, costs->table, error)))
            return false;
    }
    return true;
}

static CliStatus run(ModelMode mode, char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    ModelPaper paper = model_paper_default(mode);
    if (!parse(arguments, &paper, &request, &error) || !open_collection(&request, &paper, &error) ||
        !make_tables(&request, &paper, &error))
        return cli_fail(error);
    bool complete = request.count == (paper.collection ? CLI_MOST_COSTS : 1) &&
                    request.costs[request.count - 1].table->complete;
    if (!complete)
        cli_warn("interrupted%s",
                 request.count > 0 ? "; these are the steps so far" : " in the first step");
    if (request.count > 0 && request.format == CLI_JSON)
        cli_print_costs_json(request.costs, request.count);
    else if (request.count > 0 && request.format == CLI_CSV)
        cli_print_costs_csv(request.costs, request.count);
    else if (request.count > 0)
        cli_print_costs(request.costs, request.count, request.format);
    return complete ? CLI_ANSWERED : CLI_STOPPED;
}

static CliStatus run_sync(char **arguments)
{
    return run(MODEL_SYNC, arguments);
}

static CliStatus run_async(char **arguments)
{
    return run(MODEL_ASYNC, arguments);
}

const CliCommand cli_paper_sync_command = {
    .name = "sync",
    .summary = "The sync net's costs by superstep: Figure 4 and equation 2",
    .example = "wpse paper sync --symbolic\n"
               "wpse paper sync --steps 100 --set q=64 --set P=256 --format csv\n"
               "wpse paper sync --index manual.idx --queries queries.txt",
    .run = run_sync,
};

const CliCommand cli_paper_async_command = {
    .name = "async",
    .summary = "The async net's costs by iteration: Figure 7 and equation 3",
    .example = "wpse paper async --symbolic --format latex\n"
               "wpse paper async --steps 20 --set latency=per_reply",
    .run = run_async,
};
