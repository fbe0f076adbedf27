/* wpse sweep: its course, and all that it says on standard error. */
#include "cli/sweep/parts.h"

#include "cli/interrupt.h"
#include "cli/output.h"
#include "plan/sweep/run.h"

#include <stdio.h>

enum { MOST_WARNINGS = 10 };

/* What rank 0 holds while it checks the points. */
typedef struct {
    CliSweep *request;
    CliProgress *progress;
    GHashTable *warned; /* the scenarios' warnings, which most points share */
} Checking;

static bool admit_net(const PetriNet *net, void *data, GError **error)
{
    return cli_net_can_run(net, &((Checking *)data)->request->simulation, error);
}

/* A damaged index or log is refused now. Whether it suits the rest is for each point to find. */
static bool admit_scenario(const ModelScenario *scenario, bool has_new_files, void *data,
                           GError **error)
{
    Checking *checking = data;
    for (unsigned i = 0; i < scenario->warnings->len; i++) {
        const char *warning = scenario->warnings->pdata[i];
        if (g_hash_table_size(checking->warned) < MOST_WARNINGS &&
            g_hash_table_add(checking->warned, g_strdup(warning))) {
            cli_progress_clear(checking->progress);
            cli_warn("%s", warning);
        }
    }
    if (!has_new_files)
        return true;
    cli_progress_clear(checking->progress);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    ModelScenario unscaled = *scenario;
    unscaled.work.scale_to = (ModelTarget){0};
    unscaled.warnings = none;
    g_autoptr(ModelCollection) collection = cli_open_collection(&unscaled, error);
    return collection != NULL;
}

static bool show(CliProgress *progress, size_t done, size_t goal, const char *verb)
{
    cli_progress_report(progress, (double)done / (double)goal, "%s of %s points %s",
                        base_format_count(done).text, base_format_count(goal).text, verb);
    return !cli_interrupted();
}

static bool show_checking(size_t done, size_t goal, void *progress)
{
    return show(progress, done, goal, "checked");
}

static bool show_running(size_t done, size_t goal, void *progress)
{
    return show(progress, done, goal, "simulated");
}

static PlanSweep *check(CliSweep *request, GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    g_autoptr(GHashTable) warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Checking checking = {request, progress, warned};
    PlanSweepModel model = request->model;
    model.admits_scenario = admit_scenario;
    model.admits_net = admit_net;
    model.data = &checking;
    return plan_sweep_new(model, (PlanWatch){show_checking, progress}, error);
}

static bool check_plot(CliSweep *request, const PlanSweep *sweep, GError **error)
{
    CliPlot *plot = &request->plot;
    if (plot->path && plan_inputs_have(sweep->inputs, plot->path))
        return cli_misuse(error, "--plot: %s is an input; choose another name", plot->path);
    return cli_claim_input(request->output, error) && cli_plot_open(plot, error);
}

static void tell_of_journal(const PlanJournal *journal, const PlanSweep *sweep, bool refresh)
{
    PlanJournalCensus census = plan_journal_census(journal);
    const char *path = plan_journal_path(journal);
    if (census.damaged > 0)
        cli_warn("%s has damaged lines (%zu), which are passed over", path, census.damaged);
    if (census.reused > 0)
        fprintf(stderr, "%s already has %s of the %s points.\n", path,
                base_format_count(census.reused).text, base_format_count(sweep->points).text);
    if (census.foreign > 0 && !refresh)
        cli_warn("another build of wpse simulated %s of them, and this one may give other figures; "
                 "--refresh simulates those again",
                 base_format_count(census.foreign).text);
    if (census.others > 0)
        fprintf(stderr,
                "%s also has points of another grid, model, seed or file (%s). They are "
                "kept, and not used.\n",
                path, base_format_count(census.others).text);
}

static bool simulate(PlanSweep *sweep, PlanSweepMeans means, GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    means.watch = (PlanWatch){show_running, progress};
    if (!plan_sweep_lead(sweep, means, error))
        return false;
    if (plan_sweep_count(sweep, PLAN_ROW_IMPOSSIBLE) < sweep->points)
        return true;
    g_autofree char *first = plan_sweep_describe(sweep, 0);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: no point is possible. At %s: %s",
                sweep->model.path, first, sweep->rows[0]->note);
    return false;
}

typedef struct {
    size_t first, count; /* of the points that have it */
} Doubt;

static void warn_of_rows(const PlanSweep *sweep)
{
    g_autoptr(GHashTable) doubts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (size_t point = 0; point < sweep->points; point++) {
        const PlanRow *row = sweep->rows[point];
        for (unsigned i = 0; row && i < row->warnings->len; i++) {
            char *text = row->warnings->pdata[i];
            if (!g_hash_table_contains(doubts, text)) {
                g_hash_table_insert(doubts, text, g_memdup2(&(Doubt){point, 0}, sizeof(Doubt)));
                g_ptr_array_add(texts, text);
            }
            ((Doubt *)g_hash_table_lookup(doubts, text))->count++;
        }
    }
    for (unsigned i = 0; i < MIN(texts->len, MOST_WARNINGS); i++) {
        const Doubt *doubt = g_hash_table_lookup(doubts, texts->pdata[i]);
        g_autofree char *first = plan_sweep_describe(sweep, doubt->first);
        g_autofree char *others = g_strdup_printf(" and %zu more", doubt->count - 1);
        cli_warn("at %s%s: %s", first, doubt->count > 1 ? others : "", (char *)texts->pdata[i]);
    }
    if (texts->len > MOST_WARNINGS)
        cli_warn("and %u more warnings, which wpse simulate gives at their points",
                 texts->len - MOST_WARNINGS);
}

static CliStatus judge(const PlanSweep *sweep, bool is_saved)
{
    size_t left = plan_sweep_left(sweep), failed = plan_sweep_count(sweep, PLAN_ROW_FAILED),
           stopped = plan_sweep_count(sweep, PLAN_ROW_STOPPED);
    if (left > 0)
        cli_warn("interrupted with %zu of %zu points; %s", sweep->points - left, sweep->points,
                 is_saved ? "the same command resumes" : "with -o FILE a sweep can be resumed");
    if (stopped > 0)
        cli_warn("%zu of %zu points stopped short; their notes say why", stopped, sweep->points);
    if (failed > 0)
        fprintf(stderr, "wpse: %zu of %zu points failed; their notes say why\n", failed,
                sweep->points);
    return failed > 0 ? CLI_FAILED : left + stopped > 0 ? CLI_STOPPED : CLI_ANSWERED;
}

static bool save(const CliSweep *request, const PlanSweep *sweep, PlanJournal *journal,
                 GError **error)
{
    g_autoptr(GString) text = cli_sweep_data(sweep, request->output_format);
    return plan_journal_conclude(journal, text, error);
}

static bool draw(CliSweep *request, const PlanSweep *sweep, GError **error)
{
    g_autoptr(PlotChart) chart = cli_chart_sweep(sweep);
    return cli_plot_emit(&request->plot, chart, request->format != CLI_TERMINAL, error);
}

static void print(const PlanSweep *sweep, CliFormat format)
{
    bool is_data = format == CLI_CSV || format == CLI_JSON;
    g_autoptr(GString) text = is_data ? cli_sweep_data(sweep, format) : NULL;
    if (text)
        fwrite(text->str, 1, text->len, stdout);
    else
        cli_print_sweep(sweep, format);
    fflush(stdout);
}

static CliStatus lead(CliSweep *request, PlanRanks *ranks)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlanSweep) sweep = check(request, &error);
    if (!sweep || !check_plot(request, sweep, &error))
        return cli_fail(error);
    g_autoptr(PlanJournal) journal =
        request->output ? plan_journal_open(request->output, sweep, request->refresh, &error)
                        : NULL;
    if (journal)
        tell_of_journal(journal, sweep, request->refresh);
    PlanSweepMeans means = {ranks, request->simulation.threads, .journal = journal};
    bool has_run = !error && simulate(sweep, means, &error);
    /* The files come first, since a pager may hold the table up. */
    if (has_run && journal)
        save(request, sweep, journal, &error);
    if (journal && plan_journal_moved_to(journal))
        cli_warn("%s held other results, and is kept as %s", request->output,
                 plan_journal_moved_to(journal));
    if (!has_run)
        return cli_fail(error);
    const char *picture = request->plot.path;
    if (picture && *picture && !error)
        draw(request, sweep, &error);
    print(sweep, request->format);
    if (picture && !*picture && !error)
        draw(request, sweep, &error);
    warn_of_rows(sweep);
    CliStatus status = judge(sweep, journal != NULL);
    return error ? cli_fail(error) : status;
}

/* Only rank 0 speaks, and only its status counts: a launcher ends all ranks when one fails, which
 * could be before the reason is printed. Takes `error`, which is that of the command line. */
static void serve(CliSweep *request, PlanRanks *ranks, GError *error)
{
    g_autoptr(PlanSweep) sweep =
        error ? NULL : plan_sweep_new(request->model, (PlanWatch){0}, &error);
    if (sweep)
        plan_sweep_serve(sweep, ranks, request->simulation.threads);
    else
        plan_sweep_decline(ranks, error);
    g_clear_error(&error);
}

static CliStatus run(char **arguments)
{
    bool is_silent = measure_launched_place().rank > 0;
    if (is_silent && !freopen("/dev/null", "w", stdout)) /* for --help */
        return CLI_FAILED;
    g_autoptr(GError) error = NULL, apart = NULL;
    g_auto(CliSweep) request = {0};
    cli_sweep_parse(arguments, &request, &error);
    g_autoptr(PlanRanks) ranks = plan_ranks_join(&apart);
    if (!ranks)
        return is_silent ? CLI_ANSWERED : cli_fail(apart);
    cli_catch_termination();
    if (ranks->place.rank > 0) {
        serve(&request, ranks, g_steal_pointer(&error));
        return CLI_ANSWERED;
    }
    return error ? cli_fail(error) : lead(&request, ranks);
}

const CliCommand cli_sweep_command = {
    .name = "sweep",
    .operands = "MODEL --vary KEY=VALUES...",
    .least_operands = 1,
    .most_operands = G_MAXUINT, /* options.c has a better word for too many */
    .summary = "Simulate a scenario or a net at every point of a grid",
    .example = "wpse sweep examples/scenarios/open-load.yaml --vary cluster.n=2..4 --plot\n"
               "wpse sweep cluster.yaml --vary cluster.p=1..64x2 cluster.mode=sync,async -o p.csv\n"
               "wpse sweep examples/nets/mmc.tcpn --vary 'rate=0.5..2.5 by 0.5' --json\n"
               "mpirun -np 16 wpse sweep cluster.yaml --vary cluster.k=1..100 -o k.csv",
    .run = run,
};
