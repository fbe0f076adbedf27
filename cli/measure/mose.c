/* Measuring a real MOSE. The same command line runs as the launcher, as rank 0 and as every other
 * rank, and only the first two print. */
#include "measure/mose/mose.h"

#include "base/error.h"
#include "base/quantity.h"
#include "cli/interrupt.h"
#include "cli/measure/parts.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "measure/mose/keys.h"
#include "measure/mpi/launch.h"
#include "measure/mpi/load.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_LAUNCHED_RANKS = 256,
    MOST_JOURNAL_EVENTS = 2000000, /* two for a query, and 48 MB in all */
};

static const char without_mpi[] = "so it cannot run a real cluster;";

typedef struct {
    ModelScenario *scenario;
    ModelCollection *collection;
} Subject;

static void clear_subject(Subject *subject)
{
    g_clear_pointer(&subject->collection, model_collection_free);
    g_clear_pointer(&subject->scenario, model_scenario_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, clear_subject)

static bool read_scenario(const CliMeasuring *request, Subject *subject, GError **error)
{
    CliModelKind kind;
    if (!cli_model_kind(request->path, &kind, error))
        return false;
    if (kind == CLI_NET) {
        cli_misuse(error, "%s is a net, and only a scenario can be run for real", request->path);
        return false;
    }
    subject->scenario = cli_read_scenario(request->path, &request->model, NULL, error);
    return subject->scenario && measure_check_keys(subject->scenario, error);
}

static bool check_outputs(const CliMeasuring *request, const ModelScenario *scenario,
                          GError **error)
{
    if (request->answers && scenario->work.service.family)
        return cli_misuse(error,
                          "--answers needs work.index; with work.service there are no answers");
    return cli_claim_output("-o", request->output, error) &&
           cli_claim_output("--answers", request->answers, error);
}

/* mpirun hands none of this process's descriptors to the ranks, where the numbers are MPI's. */
static bool check_reach(const CliMeasuring *request, const ModelScenario *scenario, GError **error)
{
    const char *log = scenario->work.queries, *paths[] = {request->output, request->answers, log};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (paths[i] && g_regex_match_simple("^/(dev|proc/self)/(stdin$|fd/(?![12]$))", paths[i],
                                             G_REGEX_RAW, 0))
            return cli_misuse(error, "the ranks cannot reach %s; give a file's name", paths[i]);
    }
    if (log && g_file_test(log, G_FILE_TEST_EXISTS) &&
        !g_file_test(log, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        return cli_misuse(error, "every rank reads %s, so it must be a file and not a pipe", log);
    return true;
}

static bool refuse_ranks(const ModelScenario *scenario, const char *rest, GError **error)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "n=%" G_GUINT64_FORMAT " and p=%" G_GUINT64_FORMAT " need %" G_GUINT64_FORMAT
                " ranks (a load generator, and each replica's brokers and searchers), %s",
                scenario->cluster.n, scenario->cluster.p, measure_rank_count(scenario), rest);
    return false;
}

static bool check_ranks(const ModelScenario *scenario, int started, GError **error)
{
    g_autofree char *rest = g_strdup_printf("not %d; give mpirun -np %" G_GUINT64_FORMAT, started,
                                            measure_rank_count(scenario));
    return measure_rank_count(scenario) == (uint64_t)started || refuse_ranks(scenario, rest, error);
}

static bool open_collection(Subject *subject, bool warns, GError **error)
{
    subject->collection =
        (warns ? cli_open_collection : model_collection_open)(subject->scenario, error);
    /* That checks the options and the queries as a simulation does, and runs nothing. */
    g_autoptr(ModelWork) work =
        subject->collection && subject->collection->index
            ? model_collection_any_work(subject->collection, subject->scenario, error)
            : NULL;
    return subject->collection && (work || !subject->collection->index);
}

static CliStatus report_loss(const CliMeasuring *request, const ModelScenario *scenario,
                             const MeasureJournal *journal, const GError *loss)
{
    if (measure_journal_is_empty(journal))
        return cli_fail(loss);
    g_autofree char *cause = g_strndup(loss->message, strcspn(loss->message, "\n"));
    g_autoptr(MeasureResult) result = measure_mose_salvage(scenario, journal, cause);
    if (request->answers)
        base_warn(result->warnings, "the answers were lost with rank 0");
    return cli_measuring_report(request, result);
}

static CliStatus launch(const CliMeasuring *request, bool is_lone_rank)
{
    g_autoptr(GError) error = NULL;
    g_auto(Subject) subject = {0};
    if (!read_scenario(request, &subject, &error) ||
        !check_reach(request, subject.scenario, &error) ||
        !check_outputs(request, subject.scenario, &error) ||
        (is_lone_rank && !check_ranks(subject.scenario, 1, &error)))
        return cli_fail(error);
    uint64_t ranks = measure_rank_count(subject.scenario);
    if (ranks > MOST_LAUNCHED_RANKS) {
        g_autofree char *rest = g_strdup_printf(
            "and wpse starts at most %d; run it under your own mpirun, with a host file",
            MOST_LAUNCHED_RANKS);
        refuse_ranks(subject.scenario, rest, &error);
    }
    if (error || !measure_link_exists(without_mpi, &error))
        return cli_fail(error);
    g_autoptr(MeasureJournal) journal = measure_journal_new(MOST_JOURNAL_EVENTS, &error);
    if (!journal)
        return cli_fail(error);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, request->command);
    g_strv_builder_addv(builder, (const char **)request->arguments);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    cli_catch_termination();
    int status = measure_launch((int)ranks, (const char *const *)arguments, journal,
                                cli_interrupted, &error);
    return status < 0 ? report_loss(request, subject.scenario, journal, error) : (CliStatus)status;
}

static void show_progress(const char *stage, uint64_t answers, double done, void *progress)
{
    cli_progress_report(progress, done, "%s: %s queries answered", stage,
                        base_format_count(answers).text);
}

static CliStatus lead(const CliMeasuring *request, MeasureWire *wire, MeasureMose mose)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CliProgress) progress = cli_progress_new();
    g_autoptr(GString) answers = request->answers ? g_string_new(NULL) : NULL;
    mose.answers = answers;
    mose.progress = show_progress;
    mose.data = progress;
    g_autoptr(MeasureResult) result = measure_mose_lead(wire, &mose, &error);
    cli_progress_clear(progress);
    if (!result)
        return cli_fail(error);
    CliStatus status = cli_measuring_report(request, result);
    if (answers && !cli_save(request->answers, answers->str, answers->len, &error))
        return cli_fail(error);
    return status;
}

/* A rank joins the others even if its input is bad, or they would wait for it. */
static CliStatus take_part(const CliMeasuring *request, MeasureWire *wire, MeasureJournal *journal)
{
    bool leads = wire->place.rank == 0;
    g_autoptr(GError) error = NULL;
    g_auto(Subject) subject = {0};
    bool is_ready = read_scenario(request, &subject, &error) &&
                    check_ranks(subject.scenario, wire->place.size, &error) &&
                    (!leads || check_outputs(request, subject.scenario, &error)) &&
                    open_collection(&subject, leads, &error);
    MeasureMose mose = {subject.scenario,
                        subject.collection,
                        request->duration_s,
                        request->warm_up_s,
                        .is_signalled = cli_interrupted,
                        .journal = journal};
    if (leads)
        return is_ready ? lead(request, wire, mose) : cli_fail(error);
    if (is_ready)
        measure_mose_serve(wire, &mose);
    else
        measure_mose_decline(wire, error);
    return CLI_ANSWERED;
}

CliStatus cli_measure_mose(const CliMeasuring *request)
{
    MeasurePlace place = measure_launched_place();
    if (place.size <= 1)
        return launch(request, g_getenv("OMPI_COMM_WORLD_SIZE") != NULL);
    cli_catch_termination();
    MeasureLauncher *launcher = place.rank == 0 ? measure_launcher_call() : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(MeasureWire) wire =
        measure_link_exists(without_mpi, &error) ? measure_wire_join(&error) : NULL;
    if (!wire && place.rank > 0)
        return CLI_ANSWERED;
    MeasureJournal *journal = launcher ? measure_launcher_journal(launcher) : NULL;
    CliStatus status = wire ? take_part(request, wire, journal) : cli_fail(error);
    if (!launcher)
        return status;
    CliStatus printed = cli_finish_printing();
    measure_launcher_hang_up(launcher, (int)(printed == CLI_ANSWERED ? status : printed));
    return CLI_ANSWERED;
}
