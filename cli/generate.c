/* wpse generate: writes a made-up collection and query log. */
#include "base/file.h"
#include "base/quantity.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "models/limits.h"
#include "models/range.h"
#include "models/sample.h"

/* The words need no escaping in any of these. */
typedef struct {
    const char *before_number, *before_text, *after_text;
    void (*make)(const ModelSample *sample, uint64_t number, GString *text);
    const char *things;
} Form;

enum { JSON_LINES, TREC };
static const char *const formats[] = {[JSON_LINES] = "jsonl", [TREC] = "trec", NULL};
static const Form document_forms[] = {
    [JSON_LINES] = {"{\"id\":\"doc-", "\",\"contents\":\"", "\"}\n", model_sample_document,
                    "documents"},
    [TREC] = {"<DOC>\n<DOCNO>doc-", "</DOCNO>\n<TEXT>\n", "\n</TEXT>\n</DOC>\n",
              model_sample_document, "documents"},
};
static const Form query_form = {"", "\t", "\n", model_sample_query, "queries"};

/* As typed. */
typedef struct {
    char *output, *log, *format;
    char *documents, *document_words, *zipf, *heaps, *queries, *query_words, *repeats, *seed;
} Request;

static void request_clear(Request *request)
{
    char *texts[] = {request->output,         request->log,     request->format, request->documents,
                     request->document_words, request->zipf,    request->heaps,  request->queries,
                     request->query_words,    request->repeats, request->seed};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static bool parse_number(const char *flag, const char *text, ModelRange range, double *number,
                         GError **error)
{
    g_autoptr(GError) cause = NULL;
    return !text || model_parse_in_range(text, range, number, &cause) ||
           cli_misuse(error, "%s: %s", flag, cause->message);
}

static bool parse_options(const Request *request, ModelSampleOptions *options, GError **error)
{
    return cli_parse_whole("--documents", request->documents, 1, MODEL_MAX_WRITTEN_TEXTS,
                           &options->documents, error) &&
           parse_number("--document-words", request->document_words,
                        (ModelRange){MODEL_DOCUMENT_WORDS_RANGE}, &options->document_words,
                        error) &&
           parse_number("--zipf", request->zipf, (ModelRange){MODEL_ZIPF_RANGE}, &options->zipf,
                        error) &&
           parse_number("--heaps", request->heaps, (ModelRange){MODEL_HEAPS_RANGE}, &options->heaps,
                        error) &&
           cli_parse_whole("--query-count", request->queries, 1, MODEL_MAX_WRITTEN_TEXTS,
                           &options->queries, error) &&
           parse_number("--query-words", request->query_words,
                        (ModelRange){MODEL_QUERY_WORDS_RANGE}, &options->query_words, error) &&
           parse_number("--repeats", request->repeats, (ModelRange){MODEL_REPEATS_RANGE},
                        &options->repeats, error) &&
           cli_parse_whole("--seed", request->seed, 0, MODEL_MAX_SEED, &options->seed, error);
}

/* A file under such a name would not be what other programs, or `wpse index`, take it for. */
static bool check_name(const char *flag, const char *path, GError **error)
{
    static const char *const suffixes[] = {".gz", ".warc", ".wet", ".arc", ".idx"};
    for (size_t i = 0; path && i < G_N_ELEMENTS(suffixes); i++) {
        if (g_str_has_suffix(path, suffixes[i]))
            return cli_misuse(error,
                              "%s: generate writes no %s files; name a .jsonl, .trec or .txt "
                              "file, or pipe /dev/stdout through gzip",
                              flag, suffixes[i]);
    }
    return true;
}

static bool check_files(const Request *request, GError **error)
{
    if (!request->output && !request->log)
        return cli_misuse(error, "say where to write the documents with -o FILE, the queries with "
                                 "--queries FILE, or both");
    if (!request->log && (request->queries || request->query_words || request->repeats))
        return cli_misuse(error, "--query-count, --query-words and --repeats need --queries FILE");
    if (!request->output && request->format)
        return cli_misuse(error, "--format is that of the documents, and needs -o FILE");
    if (g_strcmp0(request->format, "trec") == 0 && g_str_has_suffix(request->output, ".jsonl"))
        return cli_misuse(error, "-o: a .jsonl file is read as JSON Lines; name a .trec file");
    if (!check_name("-o", request->output, error) || !check_name("--queries", request->log, error))
        return false;
    return cli_claim_output("--queries", request->log, error) &&
           cli_claim_output("-o", request->output, error);
}

static bool create(const char *path, BaseFile **file, GError **error)
{
    return !path || (*file = base_file_create(path, error));
}

/* Stops early at Ctrl-C, or when the file takes no more. */
static void write_texts(BaseFile *file, const Form *form, const ModelSample *sample, guint64 count)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    g_autoptr(GString) text = g_string_new(NULL), record = g_string_new(NULL);
    for (guint64 i = 0; file && i < count && !cli_interrupted(); i++) {
        form->make(sample, i, text);
        g_string_printf(record, "%s%" G_GUINT64_FORMAT "%s", form->before_number, i + 1,
                        form->before_text);
        g_string_append_len(record, text->str, (gssize)text->len);
        if (!cli_append(file, g_string_append(record, form->after_text)))
            return;
        cli_progress_report(progress, (double)i / (double)count, "%s %s", base_format_count(i).text,
                            form->things);
    }
}

static CliStatus generate(const Request *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BaseFile) output = NULL;
    g_autoptr(BaseFile) log = NULL;
    ModelSampleOptions options = MODEL_SAMPLE_DEFAULTS;
    unsigned format =
        request->output && g_str_has_suffix(request->output, ".trec") ? TREC : JSON_LINES;
    if (!parse_options(request, &options, &error) ||
        !cli_parse_choice("--format", request->format, formats, &format, &error) ||
        !check_files(request, &error) || !create(request->output, &output, &error) ||
        !create(request->log, &log, &error))
        return cli_fail(error);

    cli_catch_interrupt();
    ModelSample sample = model_sample(options);
    write_texts(output, &document_forms[format], &sample, options.documents);
    write_texts(log, &query_form, &sample, options.queries);
    if (cli_interrupted()) {
        cli_warn("interrupted; no file was saved");
        return CLI_STOPPED;
    }
    if ((output && !base_file_commit(output, &error)) || (log && !base_file_commit(log, &error)))
        return cli_fail(error);
    return CLI_ANSWERED;
}

static CliStatus run(char **arguments)
{
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
         "Write the documents to this file", "FILE"},
        {"queries", 0, 0, G_OPTION_ARG_FILENAME, &request.log, "Write the queries to this file",
         "FILE"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &request.format,
         "jsonl or trec (default: trec for a .trec file)", "FORMAT"},
        {"documents", 0, 0, G_OPTION_ARG_STRING, &request.documents, "Documents (default 5000)",
         "N"},
        {"document-words", 0, 0, G_OPTION_ARG_STRING, &request.document_words,
         "Their mean length (default 100)", "N"},
        {"zipf", 0, 0, G_OPTION_ARG_STRING, &request.zipf,
         "The exponent of word frequencies (default 1)", "X"},
        {"heaps", 0, 0, G_OPTION_ARG_STRING, &request.heaps,
         "The exponent of vocabulary growth (default 0.55)", "X"},
        {"query-count", 0, 0, G_OPTION_ARG_STRING, &request.queries, "Queries (default 1000)", "N"},
        {"query-words", 0, 0, G_OPTION_ARG_STRING, &request.query_words,
         "Their mean length (default 2.5)", "N"},
        {"repeats", 0, 0, G_OPTION_ARG_STRING, &request.repeats,
         "Queries that copy an earlier one (default 15%)", "SHARE"},
        CLI_SEED_ENTRY(&request.seed),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = cli_parse(&cli_generate_command, options, arguments, &error);
    return operands ? generate(&request) : cli_fail(error);
}

const CliCommand cli_generate_command = {
    .name = "generate",
    .operands = "[-o FILE] [--queries FILE]",
    .summary = "Make up a collection and a query log from a few numbers",
    .example =
        "wpse generate -o made.jsonl --queries made.txt --documents 100000 --query-count 20000\n"
        "wpse generate -o made.trec --document-words 400 --zipf 1.1 --heaps 0.6",
    .run = run,
};
