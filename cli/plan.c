/* wpse plan. */
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/model.h"
#include "cli/output.h"
#include "cli/plan/deadline.h"
#include "cli/plan/page.h"
#include "cli/plan/table.h"
#include "cli/progress.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    CliModelOptions model;
    gboolean is_quick, lists_all;
    CliFormat format;
    unsigned threads;
    char *report_path;
} Request;

static void request_clear(Request *request)
{
    cli_model_options_clear(&request->model);
    g_free(request->report_path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static GStrv parse(char **arguments, Request *request, GError **error)
{
    g_autofree char *threads = NULL, *format = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"report", 0, 0, G_OPTION_ARG_FILENAME, &request->report_path,
         "Also write a page for whoever signs the order", "FILE.html"},
        {"quick", 0, 0, G_OPTION_ARG_NONE, &request->is_quick,
         "Leave out the runners-up, the headroom and the assumptions", NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &request->lists_all,
         "Also list every cheaper candidate, and why it fails", NULL},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format,
         "Print only that list, as csv, markdown or latex", "FORMAT"},
        CLI_MODEL_ENTRIES(&request->model),
        CLI_SEED_ENTRY(&request->model.seed),
        CLI_THREADS_ENTRY(&threads),
        CLI_JSON_ENTRY(&as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_plan_command, options, arguments, error);
    CliModelKind kind;
    if (!operands || !cli_parse_threads(threads, &request->threads, error) ||
        !cli_parse_format(format, as_json, &request->format, error) ||
        !cli_model_kind(operands[0], &kind, error) ||
        (kind == CLI_NET && !cli_misuse(error, "a plan needs a scenario (.yaml), not a net")))
        return NULL;
    return g_steal_pointer(&operands);
}

/* A setting without a dot is for the scenario's own net. If it has none, it is a mistaken key. */
static PlanBrief *read_brief(const char *path, const Request *request, const GArray *flags,
                             GError **error)
{
    g_autoptr(PlanBrief) brief = plan_brief_read(path, flags, error);
    if (!brief || brief->values->cluster.net || plan_grid_varies(brief->grid, "cluster.net"))
        return g_steal_pointer(&brief);
    g_autoptr(GArray) all = cli_model_overrides(&request->model, true);
    g_autoptr(ModelScenario) checked =
        model_scenario_read_values(brief->source, (const void *)all->data, all->len, error);
    return checked ? g_steal_pointer(&brief) : NULL;
}

/* Before the search, so that a bad name costs no time. */
static bool claim_report(Request *request, const PlanBrief *brief, GError **error)
{
    if (!request->report_path)
        return true;
    if (!cli_claim_input(brief->source->path, error) ||
        !cli_claim_inputs(brief->values->files, error) ||
        !cli_claim_output("--report", request->report_path, error))
        return false;
    return g_regex_match_simple("\\.html?\\z", request->report_path, G_REGEX_CASELESS | G_REGEX_RAW,
                                0) ||
           cli_misuse(error, "--report: \"%s\" would be a web page; end its name with .html",
                      request->report_path);
}

/* Takes the page, which is NULL if the plan was interrupted before its answer, and then does not
 * replace an earlier report. A page without its charts is still kept. */
static bool write_report(PlotPage *taken, const Request *request, GError **error)
{
    g_autoptr(PlotPage) page = taken;
    fflush(stdout);
    if (!page) {
        cli_warn("interrupted, so %s was not written", request->report_path);
        return true;
    }
    g_autofree char *text = plot_page_text(page);
    if (!cli_save(request->report_path, text, strlen(text), error))
        return false;
    if (plot_page_failure(page))
        g_propagate_prefixed_error(error, g_error_copy(plot_page_failure(page)),
                                   "%s is written, but ", request->report_path);
    else
        cli_tell_written(request->report_path);
    return !plot_page_failure(page);
}

static bool show_progress(PlanProgress progress, void *data)
{
    g_autofree char *count =
        progress.total == 0 ? g_strdup("")
                            : g_strdup_printf("%s of %s, ", base_format_count(progress.done).text,
                                              base_format_count(progress.total).text);
    cli_progress_report(data, -1, "%s: %s%s runs%s", progress.stage, count,
                        base_format_count(progress.runs).text,
                        progress.has_answer ? "; Ctrl-C skips to the answer" : "");
    return !cli_interrupted();
}

static PlanPurchase *find_purchase(const PlanBrief *brief, const Request *request,
                                   const char *const *settings, GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    cli_catch_interrupt();
    return plan_purchase(brief, (PlanOptions){request->threads, settings, show_progress, progress},
                         request->is_quick, error);
}

static char *command_of(char **arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "plan");
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return cli_shell_command((const char *const *)words);
}

/* Whether the table of candidates follows. */
static bool begin_list(const Request *request)
{
    if (request->format == CLI_TERMINAL && request->lists_all)
        putchar('\n');
    return request->format == CLI_TERMINAL ? request->lists_all : request->format != CLI_JSON;
}

static void warn_of_caveats(const CliPlan *plan)
{
    g_auto(GStrv) caveats = cli_plan_caveats(plan);
    for (char **caveat = caveats; *caveat; caveat++)
        cli_warn("%s", *caveat);
}

static void print(const CliPlan *plan, const Request *request)
{
    if (request->format == CLI_JSON)
        cli_print_plan_json(plan);
    else if (request->format == CLI_TERMINAL)
        cli_print_plan(plan);
    else
        warn_of_caveats(plan);
    if (begin_list(request))
        cli_print_plan_table(plan, request->format);
}

static bool show_attempts(SimProgress done G_GNUC_UNUSED, void *progress)
{
    cli_progress_report(progress, -1, "trying the candidates, the cheapest first");
    return !cli_interrupted();
}

static CliStatus plan_workflow(const PlanBrief *brief, const Request *request, const char *command,
                               const char *const *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CliProgress) progress = cli_progress_new();
    cli_catch_interrupt();
    ModelWorkflowOptions options = {request->threads, settings, show_attempts, .data = progress};
    g_autoptr(PlanDeadline) plan = plan_deadline(brief, options, &error);
    cli_progress_clear(progress);
    if (!plan)
        return cli_fail(error);
    if (plan->result) {
        cli_warn_of_all(plan->scenario->warnings);
        cli_warn_of_all(plan->result->warnings);
    }
    CliDeadline report = {brief, plan, command};
    if (request->format == CLI_JSON)
        cli_print_deadline_json(report);
    else if (request->format == CLI_TERMINAL)
        cli_print_deadline(report);
    if (begin_list(request))
        cli_print_attempts(report, request->format);
    bool has_answer = !plan->is_interrupted || plan->result;
    if (request->report_path &&
        !write_report(has_answer ? cli_deadline_page(report) : NULL, request, &error))
        return cli_fail(error);
    return plan->best && !plan->is_interrupted ? CLI_ANSWERED : CLI_STOPPED;
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    g_autofree char *command = command_of(arguments);
    g_auto(GStrv) operands = parse(arguments, &request, &error);
    if (!operands)
        return cli_fail(error);
    g_autoptr(GArray) flags = cli_model_overrides(&request.model, false);
    g_auto(GStrv) settings = cli_net_settings(&request.model);
    g_autoptr(PlanBrief) brief = read_brief(operands[0], &request, flags, &error);
    if (!brief || !claim_report(&request, brief, &error))
        return cli_fail(error);
    if (brief->values->is_workflow)
        return plan_workflow(brief, &request, command, (const char *const *)settings);
    g_autoptr(PlanPurchase) purchase =
        find_purchase(brief, &request, (const char *const *)settings, &error);
    if (!purchase)
        return cli_fail(error);
    CliPlan plan = {brief, purchase, command, (const char *const *)settings};
    print(&plan, &request);
    bool has_answer = !purchase->is_interrupted || purchase->result;
    if (request.report_path &&
        !write_report(has_answer ? cli_plan_page(&plan) : NULL, &request, &error))
        return cli_fail(error);
    return purchase->best && !purchase->is_interrupted ? CLI_ANSWERED : CLI_STOPPED;
}

const CliCommand cli_plan_command = {
    .name = "plan",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find the cheapest cluster or workflow that meets a target",
    .example = "wpse plan plan.yaml --report plan.html\n"
               "wpse plan plan.yaml --set plan.target.p99=100ms --set plan.survive=2 --quick",
    .run = run,
};
