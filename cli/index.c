/* wpse index: builds an index of files and folders, adds to one, or describes one. */
#include "base/quantity.h"
#include "cli/command.h"
#include "cli/index/report.h"
#include "cli/progress.h"
#include "cli/selection.h"
#include "engine/words.h"

enum { DEFAULT_MEMORY_BYTES = 512 * 1000 * 1000, LEAST_MEMORY_BYTES = 1000 * 1000 };

typedef struct {
    char *output, *language, *codec, *memory, *threads;
    CliSelectionOptions selection;
    gboolean adds, describes, as_json;
} Request;

static void request_clear(Request *request)
{
    g_free(request->output);
    g_free(request->language);
    g_free(request->codec);
    g_free(request->memory);
    g_free(request->threads);
    cli_selection_options_clear(&request->selection);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static void show_progress(EngineIndexerProgress now, void *progress)
{
    if (now.is_merging)
        cli_progress_report(progress, -1, "merging, %.0f%% done", 100 * now.done);
    else
        cli_progress_report(progress, now.done, "%" G_GUINT64_FORMAT " documents, %.0f MB of text",
                            now.documents, (double)now.text_bytes / 1e6);
}

static bool read_options(const Request *request, char **inputs, EngineIndexerOptions *options,
                         GError **error)
{
    if (!request->output || !*request->output)
        return cli_misuse(error, "say where to write the index, with -o INDEX");
    if (!*inputs)
        return cli_misuse(error, "say which files or folders to index");
    g_autoptr(GError) failure = NULL;
    g_autoptr(EngineStemmer) stemmer =
        request->language ? engine_stemmer_new(request->language, &failure) : NULL;
    if (request->language && !stemmer)
        return cli_misuse(error, "--stem: %s", failure->message);
    double memory_bytes = DEFAULT_MEMORY_BYTES;
    unsigned threads, codec = ENGINE_CODEC_ELIAS_FANO;
    if (!cli_parse_choice("--codec", request->codec, engine_codec_names, &codec, error) ||
        !cli_parse_amount("--memory", request->memory, BASE_SIZE, &memory_bytes, error) ||
        !cli_parse_threads(request->threads, &threads, error))
        return false;
    if (memory_bytes < LEAST_MEMORY_BYTES)
        return cli_misuse(error, "--memory is %s; give 1 MB or more", request->memory);
    *options = (EngineIndexerOptions){request->output,    request->adds,
                                      request->language,  (uint64_t)MIN(memory_bytes, 1e18),
                                      .threads = threads, .codec = codec};
    return cli_convert_selection(&request->selection, &options->selection, error);
}

static CliStatus build(const Request *request, char **inputs)
{
    g_autoptr(GError) error = NULL;
    EngineIndexerOptions options = {0};
    if (!read_options(request, inputs, &options, &error))
        return cli_fail(error);
    g_autoptr(CliProgress) progress = cli_progress_new();
    options.progress = show_progress;
    options.data = progress;
    g_auto(EngineIndexReport) report = {0};
    bool built = engine_indexer_run((const char *const *)inputs, options, &report, &error);
    cli_progress_clear(progress);
    cli_warn_of_losses(&report);
    if (!built)
        return cli_fail(error);
    cli_print_index_report(&report, request->output, request->as_json);
    return CLI_ANSWERED;
}

static CliStatus describe(const Request *request, char **operands)
{
    g_autoptr(GError) error = NULL;
    if (g_strv_length(operands) + (request->output != NULL) != 1 || request->adds ||
        request->language || request->codec) {
        cli_misuse(&error, "--info takes one index, and changes nothing: wpse index --info INDEX");
        return cli_fail(error);
    }
    const char *path = request->output ? request->output : operands[0];
    g_autoptr(EngineIndex) index = engine_index_open(path, &error);
    if (!index)
        return cli_fail(error);
    cli_print_index_info(index, path, request->as_json);
    return CLI_ANSWERED;
}

static CliStatus run(char **arguments)
{
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "Write the index to this file",
         "FILE"},
        {"add", 0, 0, G_OPTION_ARG_NONE, &request.adds,
         "Keep what the index has, and add the files that it lacks", NULL},
        {"stem", 0, 0, G_OPTION_ARG_STRING, &request.language,
         "Reduce words to their stems, for a language such as english", "LANGUAGE"},
        CLI_SELECTION_ENTRIES(&request.selection),
        {"codec", 0, 0, G_OPTION_ARG_STRING, &request.codec,
         "Encode the lists as elias-fano (default) or golomb", "NAME"},
        {"memory", 0, 0, G_OPTION_ARG_STRING, &request.memory,
         "Use at most this much (default 512 MB)", "SIZE"},
        CLI_THREADS_ENTRY(&request.threads),
        {"info", 0, 0, G_OPTION_ARG_NONE, &request.describes,
         "Verify an index, and give its counts and sizes", NULL},
        CLI_JSON_ENTRY(&request.as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = cli_parse(&cli_index_command, options, arguments, &error);
    if (!operands)
        return cli_fail(error);
    return request.describes ? describe(&request, operands) : build(&request, operands);
}

const CliCommand cli_index_command = {
    .name = "index",
    .operands = "-o INDEX INPUT...",
    .most_operands = G_MAXUINT,
    .summary = "Index text, HTML, TREC, JSON Lines and web archives",
    .example = "wpse index -o manual.idx --stem english manual/\n"
               "wpse index -o crawl.idx --add --memory 2GB crawl/*.warc.gz\n"
               "wpse index --info crawl.idx",
    .run = run,
};
