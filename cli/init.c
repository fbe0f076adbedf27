/* wpse init: writes a scenario and a catalogue from which to start a plan. */
#include "base/file.h"
#include "cli/command.h"
#include "cli/init/files.h"
#include "cli/init/texts.h"
#include "cli/model.h"
#include "cli/output.h"
#include "plan/catalogue.h"
#include "plan/target.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>

enum { MOST_DOWN = 1000 };

/* As typed. */
typedef struct {
    char *output, *index, *queries, *catalogue, *size, *rate, *survive;
    char **targets;
} Request;

static void request_clear(Request *request)
{
    char *texts[] = {request->output, request->index, request->queries, request->catalogue,
                     request->size,   request->rate,  request->survive};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(request->targets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* What follows from a request. */
typedef struct {
    char *scenario, *folder, *catalogue;
    PlanCatalogue *prices; /* NULL if the catalogue is to be written */
    GStrv target;
    double latency_s;
    PlanRanges ranges;
} Start;

static void start_clear(Start *start)
{
    g_free(start->scenario);
    g_free(start->folder);
    g_free(start->catalogue);
    g_clear_pointer(&start->prices, plan_catalogue_free);
    g_strfreev(start->target);
    plan_ranges_clear(&start->ranges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Start, start_clear)

static bool is_scenario_name(const char *path)
{
    CliModelKind kind;
    return cli_model_kind(path, &kind, NULL) && kind == CLI_SCENARIO;
}

/* A name that ends as a scenario's does is the scenario, and any other is its folder. */
static bool choose_paths(const Request *request, const char *operand, Start *start, GError **error)
{
    if (operand && request->output)
        return cli_misuse(error, "say where to write once: \"%s\" or -o \"%s\"", operand,
                          request->output);
    const char *place = operand ? operand : request->output ? request->output : "plan.yaml";
    start->scenario =
        is_scenario_name(place) ? g_strdup(place) : g_build_filename(place, "plan.yaml", NULL);
    start->folder = g_path_get_dirname(start->scenario);
    if (g_file_test(start->folder, G_FILE_TEST_IS_REGULAR))
        return cli_misuse(error,
                          "%s is a file, and no folder to write in; an index goes after --index",
                          start->folder);
    start->catalogue = request->catalogue
                           ? g_strdup(request->catalogue)
                           : g_build_filename(g_str_equal(start->folder, ".") ? "" : start->folder,
                                              "catalogue.csv", NULL);
    if (!cli_init_exists(start->scenario))
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s exists, and init replaces nothing; edit it, or name another with -o FILE.yaml",
                start->scenario);
    return false;
}

static bool check_name(const char *flag, const char *path, GError **error)
{
    return !path || g_utf8_validate(path, -1, NULL) ||
           cli_misuse(error, "%s: a scenario can name a file only in UTF-8; rename it", flag);
}

static bool check_input(const char *flag, const char *path, const char *wanted, GError **error)
{
    if (path && !*path)
        return cli_misuse(error, "%s is empty; give %s", flag, wanted);
    if (path && g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return cli_misuse(error, "%s: %s is not a regular file; give %s", flag, path, wanted);
    return check_name(flag, path, error);
}

static bool check_options(const Request *request, GError **error)
{
    double rate = 0;
    guint64 survive = 0;
    if (!request->index != !request->queries)
        return cli_misuse(error, "give both --index and --queries, or neither for made-up ones");
    if (request->index && base_is_same_file(request->index, request->queries))
        return cli_misuse(error, "--index and --queries name the same file, %s", request->index);
    return check_input("--index", request->index, "the file from: wpse index -o docs.idx FOLDER",
                       error) &&
           check_input("--queries", request->queries, "a file with a query on each line", error) &&
           check_input("--catalogue", request->catalogue, "a CSV file", error) &&
           cli_parse_amount("--rate", request->rate, BASE_RATE, &rate, error) &&
           cli_parse_whole("--survive", request->survive, 0, MOST_DOWN, &survive, error);
}

static bool read_target(const Request *request, Start *start, GError **error)
{
    start->latency_s = CLI_INIT_ASSUMED_P99_MS / 1000.0;
    if (!request->targets)
        return true;
    g_autofree char *list = g_strjoinv(",", request->targets);
    g_autoptr(GError) cause = NULL;
    PlanTarget target = {0};
    if (!*list)
        return cli_misuse(error, "--target is empty; write it as in p99=200ms");
    if (!plan_target_parse(&target, list, MODEL_SECONDS, &cause))
        return cli_misuse(error, "--target: %s", cause->message);
    start->latency_s = INFINITY;
    for (PlanMeasure measure = 0; !plan_measure_is_share(measure); measure++)
        if (target.most[measure] > 0)
            start->latency_s = fmin(start->latency_s, target.most[measure]);
    start->target = g_strsplit_set(list, ",=", -1);
    for (char **part = start->target; *part; part++)
        g_strstrip(*part);
    return true;
}

static bool read_prices(const Request *request, Start *start, GError **error)
{
    if (!request->catalogue && !cli_init_exists(start->catalogue))
        return true;
    start->prices = plan_catalogue_read(start->catalogue, error);
    for (size_t i = 0; start->prices && i < start->prices->warnings->len; i++)
        cli_warn("%s", (const char *)start->prices->warnings->pdata[i]);
    return start->prices;
}

/* The options stand in as overrides, so that a mistake is blamed on the option that made it. */
static ModelScenario *read_draft(const Request *request, GError **error)
{
    const char *const options[][3] = {
        {"--index", "work.index", request->index},
        {"--queries", "work.queries", request->queries},
        {"--size", "work.scale_to", request->size},
        {"--rate", "load.rate", request->rate},
        {"--survive", "plan.survive", request->survive},
    };
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    ModelOverride overrides[G_N_ELEMENTS(options)];
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        if (!options[i][2])
            continue;
        char *assignment = g_strconcat(options[i][1], "=", options[i][2], NULL);
        overrides[texts->len] = (ModelOverride){assignment, .flag = options[i][0]};
        g_ptr_array_add(texts, assignment);
    }
    CliInitChoices choices = {request->index, request->queries, .catalogue = "catalogue.csv"};
    g_autofree char *text = cli_init_scenario(&choices, NULL);
    g_autoptr(BaseSource) source = base_source_new("plan.yaml", text);
    return model_scenario_read_source(source, overrides, texts->len, error);
}

static bool survey(const Request *request, Start *start, GError **error)
{
    g_autoptr(ModelScenario) draft = read_draft(request, error);
    g_autoptr(ModelCollection) collection = draft ? cli_open_collection(draft, error) : NULL;
    if (!collection ||
        !plan_ranges_suggest(draft, collection, start->latency_s, &start->ranges, error))
        return false;
    const EngineSummary *sample = engine_index_summary(collection->index);
    BaseQuantity size;
    if (!request->index && request->size &&
        base_parse_quantity(request->size, BASE_SIZE, &size, NULL))
        cli_warn(
            "made-up documents take %s each and have no markup, so %s of them is more work than "
            "as much of web pages; give --size as a number of documents, or --index",
            base_format_size((double)sample->document_bytes / sample->documents).text,
            request->size);
    if (start->ranges.matching < 0.5)
        cli_warn("%s of the queries have no word that is in the index, so they cost almost nothing "
                 "and the plan may buy too little; is this the log for these documents?",
                 base_format_share(1 - start->ranges.matching).text);
    return true;
}

static char *relative(const Start *start, const char *path)
{
    return path ? cli_init_relative_path(start->folder, path) : NULL;
}

static bool write_scenario(const Request *request, const Start *start, GError **error)
{
    g_autofree char *index = relative(start, request->index);
    g_autofree char *queries = relative(start, request->queries);
    g_autofree char *catalogue = relative(start, start->catalogue);
    if (!check_name("--index", index, error) || !check_name("--queries", queries, error) ||
        !check_name("--catalogue", catalogue, error))
        return false;
    CliInitChoices choices = {index,         queries,          catalogue,    request->size,
                              request->rate, request->survive, start->target};
    g_autofree char *text = cli_init_scenario(&choices, &start->ranges);
    return cli_init_create(start->scenario, text, error);
}

/* Writes both files or neither. */
static bool write_files(const Request *request, const Start *start, GError **error)
{
    if (!cli_make_folder(start->folder, error))
        return false;
    if (!start->prices && !cli_init_create(start->catalogue, cli_init_catalogue, error))
        return false;
    if (write_scenario(request, start, error))
        return true;
    if (!start->prices)
        g_unlink(start->catalogue);
    return false;
}

static void print_next_step(const Request *request, const Start *start)
{
    printf("Wrote %s, a scenario on %s. Check the lines marked \"assumed\".\n", start->scenario,
           request->index ? "your index and queries" : "made-up documents");
    if (start->prices)
        printf("It uses %s, which is as it was.\n", start->catalogue);
    else
        printf("Wrote %s, with example prices. Put in your own quotes, and remove those notes.\n",
               start->catalogue);
    g_autofree char *stem =
        g_strndup(start->scenario, (size_t)(strrchr(start->scenario, '.') - start->scenario));
    g_autofree char *report = g_strconcat(stem, ".html", NULL);
    g_autofree char *scenario_word = cli_init_shell_word(start->scenario);
    g_autofree char *report_word = cli_init_shell_word(report);
    printf("\nNext:\n  wpse plan %s --report %s\n", scenario_word, report_word);
}

static CliStatus run(char **arguments)
{
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {
        {"index", 0, 0, G_OPTION_ARG_FILENAME, &request.index,
         "From wpse index (default: made-up documents)", "FILE"},
        {"queries", 0, 0, G_OPTION_ARG_FILENAME, &request.queries, "The query log for that index",
         "FILE"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &request.size,
         "The whole collection, if that is a sample: 600GB, or 5e7 documents", "SIZE"},
        {"rate", 0, 0, G_OPTION_ARG_STRING, &request.rate, "Queries at the peak (default 200/s)",
         "RATE"},
        {"target", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.targets,
         "Bounds, with commas between (default p99=200ms)", "TARGET"},
        {"survive", 0, 0, G_OPTION_ARG_STRING, &request.survive,
         "Machines that may be down (default 0)", "N"},
        {"catalogue", 0, 0, G_OPTION_ARG_FILENAME, &request.catalogue,
         "Your own price list, in place of the example", "FILE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
         "The scenario to write (default plan.yaml), or its folder", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    g_auto(Start) start = {0};
    g_auto(GStrv) operands = cli_parse(&cli_init_command, options, arguments, &error);
    if (!operands || !check_options(&request, &error) || !read_target(&request, &start, &error) ||
        !choose_paths(&request, operands[0], &start, &error) ||
        !read_prices(&request, &start, &error) || !survey(&request, &start, &error) ||
        !write_files(&request, &start, &error))
        return cli_fail(error);
    print_next_step(&request, &start);
    return CLI_ANSWERED;
}

const CliCommand cli_init_command = {
    .name = "init",
    .operands = "[FOLDER]",
    .most_operands = 1,
    .summary = "Write a scenario and a catalogue of machines to start a plan from",
    .example = "wpse init --index docs.idx --queries queries.txt\n"
               "wpse init shop --size 600GB --rate 200/s --target p99=200ms --survive 1",
    .run = run,
};
