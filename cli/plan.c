/* wpse plan. */
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/model.h"
#include "cli/plan/table.h"
#include "cli/progress.h"

#include <stdio.h>

typedef struct {
    CliModelOptions model;
    gboolean is_quick, lists_all;
    CliFormat format;
    unsigned threads;
} Request;

static void request_clear(Request *request)
{
    cli_model_options_clear(&request->model);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static GStrv parse(char **arguments, Request *request, GError **error)
{
    g_autofree char *threads = NULL, *format = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"quick", 0, 0, G_OPTION_ARG_NONE, &request->is_quick,
         "Leave out the runners-up, the headroom and the assumptions", NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &request->lists_all,
         "Also list every cheaper candidate, and why it fails", NULL},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "Only that list, as csv, markdown or latex",
         "FORMAT"},
        CLI_MODEL_ENTRIES(&request->model),
        {"seed", 0, 0, G_OPTION_ARG_STRING, &request->model.seed, "Of the random streams (1)", "N"},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &threads,
         "At most this many; the results are the same (all processors)", "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_plan_command, options, arguments, error);
    guint64 count = 0;
    CliModelKind kind;
    if (!operands || !cli_parse_whole("--threads", threads, 1, CLI_MOST_THREADS, &count, error) ||
        !cli_parse_format(format, as_json, &request->format, error) ||
        !cli_model_kind(operands[0], &kind, error) ||
        (kind == CLI_NET && !cli_misuse(error, "a plan needs a scenario (.yaml), not a net")))
        return NULL;
    request->threads = (unsigned)count;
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

static bool show_progress(PlanProgress progress, void *data)
{
    if (progress.total > 0)
        cli_progress_report(data, -1, "%s: %s of %s, %s runs", progress.stage,
                            base_format_count(progress.done).text,
                            base_format_count(progress.total).text,
                            base_format_count(progress.runs).text);
    else
        cli_progress_report(data, -1, "%s: %s runs", progress.stage,
                            base_format_count(progress.runs).text);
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

static void print(const CliPlan *plan, const Request *request)
{
    if (request->format == CLI_JSON)
        cli_print_plan_json(plan);
    else if (request->format == CLI_TERMINAL)
        cli_print_plan(plan);
    if (request->format == CLI_TERMINAL && request->lists_all)
        putchar('\n');
    if (request->format == CLI_TERMINAL ? request->lists_all : request->format != CLI_JSON)
        cli_print_plan_table(plan, request->format);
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
    g_autoptr(PlanPurchase) purchase =
        brief ? find_purchase(brief, &request, (const char *const *)settings, &error) : NULL;
    if (!purchase)
        return cli_fail(error);
    CliPlan plan = {brief, purchase, command, (const char *const *)settings};
    print(&plan, &request);
    return purchase->best && !purchase->is_interrupted ? CLI_ANSWERED : CLI_STOPPED;
}

const CliCommand cli_plan_command = {
    .name = "plan",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find the cheapest cluster that meets a target",
    .example = "wpse plan plan.yaml\n"
               "wpse plan plan.yaml --set plan.target.p99=100ms --set plan.survive=2 --quick",
    .run = run,
};
