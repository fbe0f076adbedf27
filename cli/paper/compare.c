/* wpse paper compare: where sync overtakes async, by the formulas and on the simulated cluster. */
#include "cli/paper/compare.h"
#include "base/error.h"
#include "cli/interrupt.h"
#include "cli/plot.h"
#include "models/limits.h"
#include "plan/grid.h"

#include <string.h>

enum { DEFAULT_QUERIES = 1000 };

static const char *const default_sweeps[] = {"P=2,4,8,16", "l=1,3,10,30,100", NULL};

/* As typed. */
typedef struct {
    CliPaperOptions paper;
    char **vary;
    char *service, *users, *queries, *seed, *threads;
} Options;

static void options_clear(Options *typed)
{
    cli_paper_options_clear(&typed->paper);
    g_strfreev(typed->vary);
    g_free(typed->service);
    g_free(typed->users);
    g_free(typed->queries);
    g_free(typed->seed);
    g_free(typed->threads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static void compare_clear(CliCompare *compare)
{
    g_clear_pointer(&compare->points, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliCompare, compare_clear)

static bool convert(const Options *typed, PlanQuestion *question, CliFormat *format, GError **error)
{
    static const char *const services[] = {"constant", "exponential", NULL};
    ModelPaper paper = model_paper_default(MODEL_SYNC);
    paper.values.of['q'] = 0;
    paper.steps = 0; /* there is no --steps */
    unsigned service = 0;
    *question = (PlanQuestion){.queries = DEFAULT_QUERIES, .seed = 1};
    if (!cli_paper_convert(&typed->paper, 0, &paper, NULL, format, error) ||
        !cli_parse_choice("--distribution", typed->service, services, &service, error) ||
        !cli_parse_whole("--users", typed->users, 1, PLAN_MAX_USERS, &question->most_users,
                         error) ||
        !cli_parse_whole("--query-count", typed->queries, PLAN_MIN_QUERIES, PLAN_MAX_QUERIES,
                         &question->queries, error) ||
        !cli_parse_whole("--seed", typed->seed, 0, MODEL_MAX_SEED, &question->seed, error) ||
        !cli_parse_threads(typed->threads, &question->threads, error))
        return false;
    if (paper.values.of['q'] > 0)
        cli_warn("q is not used: it is the traffic, which the comparison varies");
    question->values = paper.values;
    question->random_service = service == 1;
    return plan_modes_check(&question->values, error);
}

static CliCompareSweep *sweep_of(CliCompare *compare, char symbol)
{
    unsigned number = 0;
    while (number < compare->sweep_count && compare->sweeps[number].symbol != symbol)
        number++;
    compare->sweep_count = MAX(compare->sweep_count, number + 1);
    compare->sweeps[number].symbol = symbol;
    return &compare->sweeps[number];
}

static bool add_value(CliCompareSweep *sweep, double value, GError **error)
{
    unsigned position = 0;
    while (position < sweep->count && sweep->values[position] < value)
        position++;
    if (position < sweep->count && sweep->values[position] == value)
        return true;
    if (sweep->count == CLI_MOST_SWEEP_POINTS)
        return cli_misuse(error, "give at most %d values", CLI_MOST_SWEEP_POINTS);
    for (unsigned i = sweep->count++; i > position; i--)
        sweep->values[i] = sweep->values[i - 1];
    sweep->values[position] = value;
    return true;
}

static bool add_sweep(CliCompare *compare, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    if (g_strv_length(sides) != 2 || !*sides[1])
        return cli_misuse(error, "write KEY=VALUES, as in --vary P=2,4,8");
    const char *name = g_strstrip(sides[0]);
    if (strlen(name) != 1 || !strchr(CLI_COMPARE_SYMBOLS, *name))
        return cli_misuse(error, "\"%s\" cannot be varied; give P, K, F, R or l", name);
    CliCompareSweep *sweep = sweep_of(compare, *name);
    g_autoptr(PlanGrid) grid = plan_grid_new();
    if (!plan_grid_add(grid, name, sides[1], error)) {
        base_error_blame_usage(error);
        return false;
    }
    for (size_t point = 0; point < plan_grid_points(grid); point++) {
        ModelValues values = compare->question.values;
        if (!cli_paper_parse_value(*name, plan_grid_value(grid, point, 0), &values, error) ||
            !plan_modes_check(&values, error) || !add_value(sweep, values.of[(int)*name], error))
            return false;
    }
    return true;
}

/* The default sweeps pass through the question's own values. */
static bool add_sweeps(CliCompare *compare, char **typed, GError **error)
{
    const char *const *texts = typed ? (const char *const *)typed : default_sweeps;
    for (; *texts; texts++) {
        if (!add_sweep(compare, *texts, error)) {
            g_prefix_error(error, "--vary %s: ", *texts);
            return false;
        }
        if (!typed)
            add_value(sweep_of(compare, **texts), compare->question.values.of[(int)**texts], NULL);
    }
    return true;
}

typedef struct {
    CliProgress *progress;
    const ModelValues *values;
    unsigned point, points;
} Watch;

/* Points differ too much in length for a share of the work to mean anything. */
static bool show_progress(guint64 users, void *data)
{
    const Watch *watch = data;
    char doing[64] = "the paper's nets";
    if (users)
        g_snprintf(doing, sizeof doing, "simulating %s users", base_format_count(users).text);
    cli_progress_report(watch->progress, -1, "point %u of %u, P=%g, l=%g: %s", watch->point,
                        watch->points, watch->values->of['P'], watch->values->of['l'], doing);
    return !cli_interrupted();
}

static bool are_alike(const ModelValues *some, const ModelValues *others)
{
    for (const char *symbol = CLI_COMPARE_SYMBOLS; *symbol; symbol++) {
        if (some->of[(int)*symbol] != others->of[(int)*symbol])
            return false;
    }
    return true;
}

static const PlanModes *point_at(CliCompare *compare, const ModelValues *values, Watch watch,
                                 GError **error)
{
    for (unsigned i = 0; i < compare->points->len; i++) {
        const PlanModes *known = compare->points->pdata[i];
        if (are_alike(&known->values, values))
            return known;
    }
    PlanQuestion question = compare->question;
    question.values = *values;
    question.progress = show_progress;
    question.data = &watch;
    watch.values = values;
    PlanModes *modes = plan_modes_compare(&question, error);
    if (modes) {
        g_ptr_array_add(compare->points, modes);
        compare->complete = modes->simulated->outcome != PLAN_INTERRUPTED;
    }
    return modes;
}

static void free_point(void *modes)
{
    plan_modes_free(modes);
}

static bool find_points(CliCompare *compare, GError **error)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    Watch watch = {progress, .point = 1, .points = 1};
    for (unsigned i = 0; i < compare->sweep_count; i++)
        watch.points += compare->sweeps[i].count;
    cli_catch_interrupt();
    compare->points = g_ptr_array_new_with_free_func(free_point);
    compare->base = point_at(compare, &compare->question.values, watch, error);
    if (!compare->base)
        return false;
    for (unsigned i = 0; i < compare->sweep_count; i++) {
        CliCompareSweep *sweep = &compare->sweeps[i];
        for (; compare->complete && sweep->done < sweep->count; sweep->done++) {
            ModelValues values = compare->question.values;
            values.of[(int)sweep->symbol] = sweep->values[sweep->done];
            watch.point++;
            sweep->points[sweep->done] = point_at(compare, &values, watch, error);
            if (!sweep->points[sweep->done])
                return false;
        }
    }
    return true;
}

static bool report(const CliCompare *compare, CliFormat format, CliPlot *plot, GError **error)
{
    if (format == CLI_JSON)
        cli_compare_print_json(compare);
    else if (format == CLI_CSV)
        cli_compare_print_csv(compare);
    else
        cli_compare_print_text(compare, format);
    g_autoptr(PlotChart) chart = plot->wanted ? cli_compare_chart(compare) : NULL;
    return !chart || cli_plot_emit(plot, chart, format != CLI_TERMINAL, error);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Options) typed = {0};
    g_auto(CliPlot) plot = {0};
    const GOptionEntry options[] = {
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &typed.paper.set, "Set P, K, F, R or l",
         "KEY=VALUE"},
        {"processors", 'p', 0, G_OPTION_ARG_STRING, &typed.paper.P, "Short for --set P=N", "N"},
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &typed.vary,
         "Find the crossover at each value (default: of P and l)", "KEY=VALUES"},
        {"distribution", 0, 0, G_OPTION_ARG_STRING, &typed.service,
         "A piece's time: constant (default) or exponential", "NAME"},
        {"users", 0, 0, G_OPTION_ARG_STRING, &typed.users,
         "Search up to so many users (default 64P)", "N"},
        {"query-count", 0, 0, G_OPTION_ARG_STRING, &typed.queries,
         "The least queries in a simulation (default 1000)", "N"},
        CLI_SEED_ENTRY(&typed.seed),
        CLI_THREADS_ENTRY(&typed.threads),
        CLI_FORMAT_ENTRY(&typed.paper.format),
        CLI_JSON_ENTRY(&typed.paper.as_json),
        CLI_PLOT_ENTRY(&plot),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(CliCompare) compare = {0};
    CliFormat format;
    g_auto(GStrv) operands = cli_parse(&cli_paper_compare_command, options, arguments, &error);
    if (!operands || !convert(&typed, &compare.question, &format, &error) ||
        !add_sweeps(&compare, typed.vary, &error) || !cli_plot_open(&plot, &error) ||
        !find_points(&compare, &error))
        return cli_fail(error);
    if (!report(&compare, format, &plot, &error))
        return cli_fail(error);
    if (!compare.complete)
        cli_warn("interrupted; these are the results so far");
    return compare.complete ? CLI_ANSWERED : CLI_STOPPED;
}

const CliCommand cli_paper_compare_command = {
    .name = "compare",
    .summary = "Where sync overtakes async, by the formulas and by simulation",
    .example = "wpse paper compare --plot crossover.svg\n"
               "wpse paper compare --set l=50 --vary P=2,8,32 --format csv",
    .run = run,
};
