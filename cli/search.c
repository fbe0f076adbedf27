/* wpse search: answers one query, or a file of them. */
#include "engine/search/search.h"
#include "base/file.h"
#include "base/quantity.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/ranking.h"
#include "engine/log/query_file.h"
#include "engine/search/boolean.h"
#include "engine/search/run.h"

#include <inttypes.h>
#include <stdio.h>

enum { LISTS_BUDGET_BYTES = 256 * 1000 * 1000 };

/* The options as typed. */
typedef struct {
    CliRankingOptions ranking;
    char *p, *match, *algorithm, *protocol, *K, *queries, *run;
    gboolean as_json;
} Typed;

static void typed_clear(Typed *typed)
{
    cli_ranking_options_clear(&typed->ranking);
    char *texts[] = {typed->p, typed->match,   typed->algorithm, typed->protocol,
                     typed->K, typed->queries, typed->run};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Typed, typed_clear)

typedef struct {
    const EngineIndex *index;
    EngineShards *shards;
    EngineSearchOptions options;
    EngineWork work; /* of all queries so far */
} Session;

static GStrv parse(char **arguments, Typed *typed, GError **error)
{
    const GOptionEntry options[] = {
        {"match", 0, 0, G_OPTION_ARG_STRING, &typed->match,
         "any (default) or all of the words, or boolean: AND, OR, NOT, ( )", "RULE"},
        {"algorithm", 0, 0, G_OPTION_ARG_STRING, &typed->algorithm,
         "Merge: block-max (default), block-max-wand, skipping or exhaustive", "NAME"},
        {"queries", 0, 0, G_OPTION_ARG_FILENAME, &typed->queries, "Answer each query in a file",
         "FILE"},
        {"run", 0, 0, G_OPTION_ARG_FILENAME, &typed->run, "Write those answers as a TREC run",
         "RUN"},
        {"partitions", 'p', 0, G_OPTION_ARG_STRING, &typed->p,
         "Search as this many shards (default 1)", "N"},
        {"protocol", 0, 0, G_OPTION_ARG_STRING, &typed->protocol, "merge (default) or ranker",
         "NAME"},
        {"first-round", 'K', 0, G_OPTION_ARG_STRING, &typed->K,
         "Ranker: postings per term in the first round (default 2 x top)", "N"},
        CLI_RANKING_ENTRIES(&typed->ranking, "doubling (default) or fixed"),
        CLI_JSON_ENTRY(&typed->as_json),
        G_OPTION_ENTRY_NULL,
    };
    return cli_parse(&cli_search_command, options, arguments, error);
}

static bool convert(const Typed *typed, EngineSearchOptions *options, GError **error)
{
    static const char *const protocols[] = {"merge", "ranker", NULL};
    guint64 p = 1, K = 0;
    unsigned match = 0, protocol = 0, algorithm = ENGINE_ALGORITHM_BLOCK_MAX;
    if (!cli_parse_whole("-p", typed->p, 1, ENGINE_MAX_PARTITIONS, &p, error) ||
        !cli_parse_whole("-K", typed->K, 1, ENGINE_MAX_K, &K, error) ||
        !cli_parse_choice("--match", typed->match, engine_match_names, &match, error) ||
        !cli_parse_choice("--algorithm", typed->algorithm, engine_algorithm_names, &algorithm,
                          error) ||
        !cli_parse_choice("--protocol", typed->protocol, protocols, &protocol, error))
        return false;
    if (protocol != ENGINE_PROTOCOL_RANKER &&
        (typed->K || typed->ranking.pieces || typed->ranking.filter))
        return cli_misuse(error, "-K, --pieces and --filter need --protocol ranker");
    if (protocol != ENGINE_PROTOCOL_MERGE && typed->algorithm)
        return cli_misuse(error, "--algorithm needs --protocol merge");
    *options = (EngineSearchOptions){protocol, (uint32_t)p, .match = match, .K = (uint32_t)K,
                                     .algorithm = algorithm};
    return cli_convert_ranking(&typed->ranking, options, error);
}

static bool check_task(const Typed *typed, char **operands, GError **error)
{
    if (!typed->queries != !typed->run)
        return cli_misuse(error, "--queries FILE and --run RUN go together");
    if (!typed->queries == !operands[1])
        return cli_misuse(error, "give either a QUERY, or --queries FILE --run RUN");
    return cli_claim_input(operands[0], error) && cli_claim_input(typed->queries, error) &&
           cli_claim_output("--run", typed->run, error);
}

static EngineHits *answer(Session *session, const char *text)
{
    g_autoptr(EngineQuery) query = engine_query_new(session->index, &session->options, text);
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(EngineStep));
    EngineHits *hits = engine_search(session->shards, query, steps);
    for (unsigned i = 0; i < steps->len; i++)
        engine_work_add(&session->work, g_array_index(steps, EngineStep, i).work);
    return hits;
}

static void print_json_with_work(JsonBuilder *json, EngineWork work)
{
    cli_json_begin_object(json, "ledger");
    cli_json_count(json, "fetched", work.fetched);
    cli_json_count(json, "ranked", work.ranked);
    cli_json_count(json, "bytes", work.bytes);
    cli_json_count(json, "pages", work.pages);
    cli_json_count(json, "words", work.words);
    cli_json_end_object(json);
    cli_json_print(json);
}

static void print_hits_as_json(const Session *session, const EngineHits *hits)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_json_begin_array(json, "results");
    for (unsigned rank = 0; rank < hits->len; rank++) {
        EngineHit hit = engine_hits_at(hits, rank);
        cli_json_begin_object(json, NULL);
        g_autofree char *id = engine_index_document_id(session->index, hit.document);
        cli_json_string(json, "id", id);
        cli_json_number(json, "score", engine_score_value(hit.score));
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
    print_json_with_work(json, session->work);
}

static void print_hits(const Session *session, const EngineHits *hits)
{
    for (unsigned rank = 0; rank < hits->len; rank++) {
        EngineHit hit = engine_hits_at(hits, rank);
        g_autofree char *id = engine_index_document_id(session->index, hit.document);
        printf("%4u  %8.4f  %s\n", rank + 1, engine_score_value(hit.score), id);
    }
    if (hits->len == 0)
        fputs("No document matches.\n", stderr);
}

static bool search_once(Session *session, char **words, bool as_json, GError **error)
{
    g_autofree char *joined = g_strjoinv(" ", words);
    g_autofree char *text = g_utf8_make_valid(joined, -1);
    if (strlen(text) > ENGINE_MAX_QUERY_BYTES)
        return cli_misuse(error, "the query has %zu bytes, and the limit is %d", strlen(text),
                          ENGINE_MAX_QUERY_BYTES);
    if (session->options.match == ENGINE_MATCH_BOOLEAN) {
        if (!engine_boolean_check(text, NULL, error))
            return false;
        cli_warn_of_boolean_query(text);
    }
    g_autoptr(EngineHits) hits = answer(session, text);
    (as_json ? print_hits_as_json : print_hits)(session, hits);
    return true;
}

typedef struct {
    uint64_t queries, unanswered, results, repeated_ids;
} RunCounts;

static RunCounts write_run(Session *session, const EngineQueryLog *log, BaseFile *run)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    g_autoptr(GString) lines = g_string_new(NULL);
    RunCounts counts = {0};
    for (size_t i = 0, total = engine_query_log_count(log); i < total; i++) {
        EngineLoggedQuery query = engine_query_log_at(log, i);
        counts.repeated_ids += query.repeats_id;
        if (query.repeats_id)
            continue;
        g_autoptr(EngineHits) hits = answer(session, query.text);
        engine_run_append(g_string_truncate(lines, 0), session->index, query.id, hits);
        if (!cli_append(run, lines))
            break;
        counts.queries++;
        counts.unanswered += hits->len == 0;
        counts.results += hits->len;
        cli_progress_report(progress, (double)i / (double)total, "%zu of %zu queries", i, total);
    }
    return counts;
}

static bool search_file(Session *session, const Typed *typed, GError **error)
{
    unsigned misencoded_line = 0;
    g_autoptr(EngineQueryLog) log =
        engine_query_log_read_for(typed->queries, session->options.match, &misencoded_line, error);
    g_autoptr(BaseFile) run = log ? base_file_create(typed->run, error) : NULL;
    if (!run)
        return false;
    cli_warn_of_encoding(typed->queries, misencoded_line);
    if (session->options.match == ENGINE_MATCH_BOOLEAN)
        cli_warn_of_boolean_log(typed->queries, log);
    RunCounts counts = write_run(session, log, run);
    if (!base_file_commit(run, error))
        return false;
    if (counts.repeated_ids > 0)
        cli_warn("%s: queries left out for having the id of an earlier one: %" PRIu64,
                 typed->queries, counts.repeated_ids);
    if (typed->as_json) {
        g_autoptr(JsonBuilder) json = cli_json_new();
        cli_json_count(json, "queries", counts.queries);
        cli_json_count(json, "unanswered", counts.unanswered);
        cli_json_count(json, "lines", counts.results);
        print_json_with_work(json, session->work);
    } else { /* not on standard output, which may be the run */
        fprintf(stderr, "%s: %" PRIu64 " results for %" PRIu64 " queries; %" PRIu64 " had none\n",
                typed->run, counts.results, counts.queries, counts.unanswered);
    }
    return true;
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Typed) typed = {0};
    EngineSearchOptions options = {0};
    g_auto(GStrv) operands = parse(arguments, &typed, &error);
    if (!operands || !convert(&typed, &options, &error) || !check_task(&typed, operands, &error))
        return cli_fail(error);
    g_autoptr(EngineIndex) index = engine_index_open(operands[0], &error);
    if (!index)
        return cli_fail(error);

    g_autoptr(EngineShards) shards = engine_shards_new(index, &options, LISTS_BUDGET_BYTES);
    Session session = {.index = index, .shards = shards, .options = options};
    bool answered = typed.queries ? search_file(&session, &typed, &error)
                                  : search_once(&session, operands + 1, typed.as_json, &error);
    return answered ? CLI_ANSWERED : cli_fail(error);
}

const CliCommand cli_search_command = {
    .name = "search",
    .operands = "INDEX (QUERY | --queries FILE --run RUN)",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .summary = "Search an index",
    .example = "wpse search manual.idx \"write ahead log\"\n"
               "wpse search manual.idx --match boolean \"(vacuum OR analyze) NOT full\"\n"
               "wpse search manual.idx -p 8 --top 1000 --queries topics.txt --run answers.run",
    .run = run,
};
