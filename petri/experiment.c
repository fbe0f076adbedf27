#include "petri/experiment.h"

#include "petri/marking.h"
#include "sim/summary.h"
#include "sim/verdict.h"

enum {
    SLICE_FIRINGS = 200000,
    REPLICATIONS = 4,
    SHORTEST_REPLICATION = 100000, /* in firings */
    PATIENCE_FIRINGS = 1000000,    /* of a replication; see is_enough */
    /* The driver's rounds are made for observations, of which a firing is a fraction. */
    FIRINGS_PER_STEP = 4,
};

/* One replication: while it runs, and then what is kept of it. */
typedef struct {
    const struct Run *run;
    PetriSimulation *simulation;
    void *context;
    PetriStop stop;
    double time;
    char *report; /* its dead marking, or its limit */
    uint64_t *fired;
    double *counters;
    SimSeries **series;
} Replication;

typedef struct Run {
    const PetriNet *net;
    PetriExperiment experiment;
    uint64_t scale; /* firings for each of the driver's steps */
    Replication *replications;
} Run;

static void free_context(const Run *run, const Replication *replication)
{
    if (run->experiment.free_context)
        run->experiment.free_context(replication->context, run->experiment.context_data);
}

static void *start(SimShare share, void *data, GError **error)
{
    const Run *run = data;
    Replication *replication = &run->replications[share.index];
    if (run->experiment.new_context)
        replication->context =
            run->experiment.new_context(share.index, run->experiment.context_data);
    PetriSimulationOptions options = {
        .seed = run->experiment.seed, .replication = share.index, .context = replication->context};
    replication->run = run;
    replication->simulation =
        petri_follow(share.index == 0 ? run->experiment.follower : NULL, run->net, options, error);
    if (!replication->simulation)
        free_context(run, replication);
    return replication->simulation ? replication : NULL;
}

static SimOutcome advance(void *state, uint64_t target, uint64_t *done, GError **error)
{
    Replication *replication = state;
    const Run *run = replication->run;
    PetriSimulation *simulation = replication->simulation;
    PetriGoal goal = {
        MIN(target * run->scale, petri_simulation_firings(simulation) + SLICE_FIRINGS),
        .time = run->experiment.until};
    g_autoptr(GError) failure = NULL;
    replication->stop = petri_simulation_run(simulation, goal, &failure);
    *done = petri_simulation_firings(simulation) / run->scale;
    if (replication->stop == PETRI_PAUSED)
        return *done < target ? SIM_RUN_UNFINISHED : SIM_RUN_COMPLETE;
    if (replication->stop == PETRI_DEAD)
        replication->report = petri_marking_text(run->net, simulation);
    if (!failure)
        return replication->stop == PETRI_TIME_UP ? SIM_RUN_COMPLETE : SIM_RUN_ENDED;
    if (failure->code == BASE_ERROR_LIMIT) {
        replication->report = g_strdup(failure->message);
        return SIM_RUN_LIMITED;
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return SIM_RUN_FAILED;
}

static void finish(void *state, uint32_t index, void *data)
{
    const Run *run = data;
    const PetriNet *net = run->net;
    Replication *replication = state;
    petri_unfollow(index == 0 ? run->experiment.follower : NULL);
    g_autoptr(PetriSimulation) simulation = g_steal_pointer(&replication->simulation);
    replication->time = petri_simulation_now(simulation);
    replication->fired = g_new(uint64_t, net->transitions->len);
    for (unsigned i = 0; i < net->transitions->len; i++)
        replication->fired[i] = petri_simulation_firings_of(simulation, i);
    replication->counters = g_new(double, net->counters->len);
    for (unsigned i = 0; i < net->counters->len; i++)
        replication->counters[i] = petri_simulation_charged(simulation, i);
    replication->series = g_new(SimSeries *, net->monitors->len);
    for (unsigned i = 0; i < net->monitors->len; i++)
        replication->series[i] = petri_simulation_steal_series(simulation, i);
    free_context(run, replication);
}

/* Whether the clock has stood still so long that this may be a zero-time loop. */
static bool may_be_looping(const Replication *replication)
{
    return replication->stop == PETRI_PAUSED &&
           petri_simulation_firings_now(replication->simulation) >
               petri_simulation_firings(replication->simulation) / 4;
}

/* A monitor that has seen nothing yet may be watching for something rare, and one that grows may
 * be on its way to a level. Both are waited for, though not for ever. */
static bool is_enough(void *const *states, uint32_t count, void *data)
{
    const Run *run = data;
    const Replication *replications = run->replications;
    for (uint32_t i = 0; i < count; i++) {
        if (may_be_looping(states[i]))
            return false;
    }
    g_autofree SimSeries **series = g_new(SimSeries *, count);
    bool patient = petri_simulation_firings(replications->simulation) < PATIENCE_FIRINGS;
    bool precise = true;
    for (unsigned monitor = 0; monitor < run->net->monitors->len; monitor++) {
        for (uint32_t i = 0; i < count; i++)
            series[i] = petri_simulation_series(replications[i].simulation, monitor);
        if (!patient && sim_verdict(series, count) == SIM_VERDICT_OVERLOADED)
            return true;
        g_autoptr(SimSummary) summary = sim_summary_new(series, count);
        precise &= (!patient && sim_summary_count(summary) == 0) ||
                   sim_estimate_is_precise(sim_summary_mean(summary), run->experiment.precision);
    }
    return precise;
}

static bool pass_progress(SimProgress progress, void *data)
{
    const Run *run = data;
    progress = (SimProgress){progress.done * run->scale, run->experiment.firings};
    return !run->experiment.progress || run->experiment.progress(progress, run->experiment.data);
}

static void add_replication(PetriResult *result, const PetriNet *net, Replication *replication)
{
    result->time += replication->time;
    result->ended |= replication->stop == PETRI_ENDED;
    result->cut_off += replication->stop != PETRI_ENDED && replication->stop != PETRI_DEAD;
    if (replication->stop == PETRI_DEAD && !result->dead_marking) {
        result->dead_marking = g_steal_pointer(&replication->report);
        result->dead_time = replication->time;
    }
    if (replication->stop == PETRI_FAILED && !result->limit)
        result->limit = g_steal_pointer(&replication->report);
    for (unsigned i = 0; replication->fired && i < net->transitions->len; i++) {
        result->fired[i] += replication->fired[i];
        result->firings += replication->fired[i];
    }
    for (unsigned i = 0; replication->counters && i < net->counters->len; i++)
        result->counters[i] += replication->counters[i];
    g_free(replication->report);
    g_free(replication->fired);
    g_free(replication->counters);
}

/* Frees the monitor's series. */
static PetriMonitorResult sum_up_monitor(const Run *run, const PetriResult *result,
                                         unsigned monitor)
{
    uint32_t count = result->replications;
    g_autofree SimSeries **series = g_new(SimSeries *, count);
    for (uint32_t i = 0; i < count; i++)
        series[i] = run->replications[i].series ? run->replications[i].series[monitor] : NULL;
    g_autoptr(SimSummary) summary =
        result->warmed_up ? sim_summary_new(series, count) : sim_summary_new_whole(series, count);
    PetriMonitorResult figures = {
        0,
        sim_summary_mean(summary),
        sim_summary_quantile(summary, 0.50),
        sim_summary_quantile(summary, 0.95),
        sim_summary_quantile(summary, 0.99),
        result->warmed_up && sim_verdict(series, count) == SIM_VERDICT_OVERLOADED,
        run->experiment.outlines ? sim_outline_new(summary, series[0]) : NULL};
    for (uint32_t i = 0; i < count; i++) {
        figures.count += series[i] ? sim_series_count(series[i]) : 0;
        g_clear_pointer(&series[i], sim_series_free);
    }
    return figures;
}

static void sum_up(const Run *run, PetriResult *result)
{
    const PetriNet *net = run->net;
    result->fired = g_new0(uint64_t, net->transitions->len);
    result->counters = g_new0(double, net->counters->len);
    result->monitor_count = net->monitors->len;
    result->monitors = g_new(PetriMonitorResult, net->monitors->len);
    for (uint32_t i = 0; i < result->replications; i++)
        add_replication(result, net, &run->replications[i]);
    result->warmed_up = !result->ended && !result->dead_marking;
    result->ended &= result->cut_off == 0;
    for (unsigned monitor = 0; monitor < net->monitors->len; monitor++)
        result->monitors[monitor] = sum_up_monitor(run, result, monitor);
    for (uint32_t i = 0; i < result->replications; i++)
        g_free(run->replications[i].series);
}

static uint32_t count_replications(PetriExperiment experiment, bool to_precision)
{
    if (experiment.replications)
        return (uint32_t)MIN(experiment.replications,
                             experiment.firings ? experiment.firings : UINT64_MAX);
    bool long_run = experiment.firings >= (uint64_t)REPLICATIONS * SHORTEST_REPLICATION;
    return to_precision || long_run ? REPLICATIONS : 1;
}

/* The usual slip in writing a source, for which the advice on zero-time loops would mislead. */
static bool can_advance_clock(const PetriNet *net, GError **error)
{
    for (unsigned i = 0; i < net->transitions->len; i++) {
        const PetriTransition *transition = net->transitions->pdata[i];
        if (transition->arc_count == 0 && transition->guard_count == 0)
            return base_error_at(error, transition->at,
                                 "a zero-time loop: %s needs no token, so it is always enabled; "
                                 "let it take one and give it back \"after\" a delay",
                                 transition->name);
    }
    return true;
}

PetriResult *petri_experiment_run(const PetriNet *net, PetriExperiment experiment, GError **error)
{
    if (!experiment.firings && !can_advance_clock(net, error))
        return NULL;
    bool to_precision = !net->final && !experiment.firings && experiment.until == 0;
    g_autoptr(PetriResult) result = g_new0(PetriResult, 1);
    result->replications =
        net->final && !experiment.replications ? 1 : count_replications(experiment, to_precision);
    g_autofree Replication *replications = g_new0(Replication, result->replications);
    Run run = {net, experiment, to_precision ? FIRINGS_PER_STEP : 1, replications};
    uint64_t unbounded = to_precision ? PETRI_MOST_UNASKED_FIRINGS / run.scale : G_MAXINT64;
    SimRun plan = {experiment.firings ? experiment.firings : unbounded,
                   result->replications,
                   experiment.threads,
                   &run,
                   start,
                   advance,
                   finish,
                   to_precision ? is_enough : NULL,
                   pass_progress};
    result->outcome = sim_run(&plan, error);
    sum_up(&run, result);
    return result->outcome == SIM_RUN_FAILED ? NULL : g_steal_pointer(&result);
}

char *petri_result_doubt(const PetriResult *result)
{
    if (result->cut_off == 0 || result->cut_off == result->replications)
        return NULL;
    return g_strdup_printf(
        "%u of the %u replications were cut off before their end, so the figures "
        "lack what the slowest would have observed",
        result->cut_off, result->replications);
}

void petri_result_free(PetriResult *result)
{
    g_free(result->dead_marking);
    g_free(result->limit);
    g_free(result->fired);
    for (unsigned i = 0; i < result->monitor_count; i++)
        g_clear_pointer(&result->monitors[i].outline, sim_outline_free);
    g_free(result->monitors);
    g_free(result->counters);
    g_free(result);
}
