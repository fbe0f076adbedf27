/* docs/explanations.md lists the keys. */
#include "cli/report/explanation.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SCREEN_WIDTH = 80 };

static const char *const names[MODEL_PHASES] = {
    [MODEL_IN_BROKER_QUEUE] = "broker", [MODEL_IN_SEARCHER_QUEUE] = "searcher",
    [MODEL_IN_CORE_QUEUE] = "core",     [MODEL_IN_PROCESSOR] = "processor",
    [MODEL_IN_PAUSE] = "pauses",        [MODEL_IN_DISK] = "disk",
    [MODEL_IN_NETWORK] = "network",     [MODEL_IN_BARRIER] = "barrier",
    [MODEL_IN_SLOWEST] = "straggler",   [MODEL_IN_HEDGE] = "hedge",
    [MODEL_IN_RETRIES] = "retries",     [MODEL_IN_OTHER] = "other",
};

/* A smaller share of the latency is the rounding of the clock. */
static const double least_shown = 1e-6;
/* A utilisation. */
static const double heavy_load = 0.7;

/* What to add or change so that the busiest resource has more to give. */
static const char *relief_of(const ModelScenario *scenario, ModelResource bottleneck)
{
    static const char *const reliefs[MODEL_RESOURCES] = {
        [MODEL_SEARCHERS] = "add replicas",
        [MODEL_BROKERS] = "add brokers (k) or replicas",
        [MODEL_SENDING] = "try fewer partitions, or add replicas",
        [MODEL_BARRIERS] = "try async, or fewer partitions",
        [MODEL_CORES] = "add cores or machines",
        [MODEL_DISKS] = "add memory, or faster disks",
        [MODEL_NETWORK] = "try a faster network, or fewer partitions",
    };
    if (bottleneck == MODEL_SEARCHERS && scenario->cluster.machines > 0)
        return "add threads or replicas";
    return reliefs[bottleneck];
}

static ModelPhase largest_of(const ModelTimes *times)
{
    ModelPhase largest = 0;
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++)
        largest = times->in[phase] > times->in[largest] ? phase : largest;
    return largest;
}

static bool could_hedge(const ModelScenario *scenario)
{
    return scenario->cluster.mode == MODEL_ASYNC && scenario->cluster.n > 1 &&
           scenario->cluster.protocol == ENGINE_PROTOCOL_MERGE &&
           !cli_input(scenario, "policy.hedge_after");
}

/* With few brokers, a shared queue gives a slow replica less by itself. */
static bool routes_blindly_to_a_slow_machine(const ModelScenario *scenario)
{
    ModelRouting routing = scenario->policy.routing;
    return scenario->faults.slow.factor > 1 && scenario->cluster.n > 1 &&
           (routing == MODEL_ROTATION || routing == MODEL_RANDOM ||
            (routing == MODEL_SHARED_QUEUE && scenario->cluster.k == MODEL_UNLIMITED));
}

static const ModelTimes *tail_of(const ModelExplanation *explanation)
{
    return explanation->has_slowest ? &explanation->slowest : &explanation->mean;
}

/* A queue forms before whatever is busiest, wherever that is, and under a heavy load the other
 * waits come of queues too. */
static bool is_short_of_something(const ModelResult *result)
{
    const ModelTimes *times = tail_of(&result->explanation);
    double queued = model_times_queued(times);
    return result->verdict == SIM_VERDICT_OVERLOADED ||
           result->utilisation[result->bottleneck] > heavy_load ||
           (result->explanation.is_typical && queued > 0 && queued >= times->in[largest_of(times)]);
}

const char *cli_remedy(const ModelScenario *scenario, const ModelResult *result)
{
    static const char *const remedies[MODEL_PHASES] = {
        [MODEL_IN_PROCESSOR] = "try more partitions, or faster cores",
        [MODEL_IN_PAUSE] = "shorten the pauses",
        [MODEL_IN_DISK] = "add memory, or faster disks",
        [MODEL_IN_NETWORK] = "try a faster network, or fewer partitions",
        [MODEL_IN_BARRIER] = "try async, or fewer partitions",
        [MODEL_IN_SLOWEST] = "speed up the slowest partitions, or add replicas",
        [MODEL_IN_HEDGE] = "hedge sooner, or add replicas",
        [MODEL_IN_RETRIES] = "retry sooner, or add replicas",
    };
    if (is_short_of_something(result) && routes_blindly_to_a_slow_machine(scenario))
        return "try policy.routing: least-outstanding, or replace the slow machine";
    if (is_short_of_something(result))
        return relief_of(scenario, result->bottleneck);
    const ModelTimes *times = tail_of(&result->explanation);
    ModelPhase largest = largest_of(times);
    if (!result->explanation.is_typical || times->in[largest] <= 0)
        return NULL;
    if (largest == MODEL_IN_SLOWEST && could_hedge(scenario))
        return "try policy.hedge_after, or add replicas";
    return remedies[largest];
}

void cli_print_remedy(const ModelScenario *scenario, const ModelResult *result, bool always)
{
    const char *remedy = cli_remedy(scenario, result);
    if (remedy && (always || is_short_of_something(result)))
        printf("Remedy      %s\n", remedy);
}

static void write_shares(GString *line, const ModelTimes *times, double least_percent)
{
    const char *comma = "";
    for (ModelPhase phase = MODEL_IN_CORE_QUEUE; phase < MODEL_PHASES; phase++) {
        bool queues = phase == MODEL_IN_CORE_QUEUE;
        double time = queues ? model_times_queued(times) : times->in[phase];
        double percent = round(100 * time / model_times_total(times));
        if (fabs(percent) < least_percent)
            continue;
        g_string_append_printf(line, "%s %.0f%% %s", comma, percent,
                               queues ? "queue" : names[phase]);
        comma = ",";
    }
}

/* Leaves out the smallest until the rest fit on a line. */
static void print_shares(const char *heading, const ModelTimes *times, bool is_whole)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int least = 1; least == 1 || (line->len > SCREEN_WIDTH && least <= 100); least++) {
        g_string_printf(line, "%-11s%s", heading, is_whole ? "" : " about");
        write_shares(line, times, least);
    }
    puts(line->str);
}

static void print_row(const char *name, SimEstimate mean, double slowest,
                      const ModelExplanation *all, CliFormatter format)
{
    printf("%-16s%10s  %3.0f%%  %-24s", name, format(mean.value).text,
           100 * mean.value / model_times_total(&all->mean),
           isnan(mean.low) ? "(no interval)" : cli_format_interval(mean, format).text);
    if (all->has_slowest)
        printf("%10s  %3.0f%%", format(slowest).text,
               100 * slowest / model_times_total(&all->slowest));
    putchar('\n');
}

static void print_table(const ModelScenario *scenario, const ModelResult *result)
{
    const ModelExplanation *explanation = &result->explanation;
    const ModelTimes *mean = &explanation->mean, *slowest = &explanation->slowest;
    CliFormatter format = cli_time_format(scenario);
    printf("\n%-16s%10s%42s\n", "Time in", "mean query", "slowest 1%");
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++) {
        g_autofree char *name =
            g_strconcat("  ", names[phase], phase < MODEL_IN_PROCESSOR ? " queue" : "", NULL);
        if (fabs(mean->in[phase]) > least_shown * model_times_total(mean))
            print_row(name, explanation->estimates[phase], slowest->in[phase], explanation, format);
    }
    print_row("  total", result->latency.mean, model_times_total(slowest), explanation, format);
    putchar('\n');
}

void cli_print_explanation(const ModelScenario *scenario, const ModelResult *result)
{
    const ModelExplanation *explanation = &result->explanation;
    if (model_times_total(&explanation->mean) <= 0) {
        putchar('\n');
    } else if (explanation->explaining == MODEL_EXPLAIN_ALL) {
        print_table(scenario, result);
    } else if (!explanation->is_typical) {
        puts("Mean query  the sample is unlike the run; --explain follows every query");
    } else {
        print_shares("Mean query", &explanation->mean, explanation->is_whole);
        if (explanation->has_slowest)
            print_shares("Slowest 1%", &explanation->slowest, explanation->is_whole);
        else
            puts("Slowest 1%  too few of them in the sample; --explain follows every query");
    }
}

static void add_times(JsonBuilder *json, const char *name, const ModelTimes *times)
{
    cli_json_begin_object(json, name);
    cli_json_number(json, "total", model_times_total(times));
    cli_json_number(json, "queue", model_times_queued(times));
    cli_json_begin_object(json, "queue_for");
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++) {
        if (phase == MODEL_IN_PROCESSOR)
            cli_json_end_object(json);
        cli_json_number(json, names[phase], times->in[phase]);
    }
    cli_json_end_object(json);
}

void cli_add_explanation_json(JsonBuilder *json, const ModelScenario *scenario,
                              const ModelResult *result)
{
    const ModelExplanation *explanation = &result->explanation;
    cli_json_string(json, "remedy", cli_remedy(scenario, result));
    if (explanation->queries == 0) {
        cli_json_null(json, "time");
        return;
    }
    cli_json_begin_object(json, "time");
    cli_json_count(json, "queries", explanation->queries);
    cli_json_bool(json, "whole", explanation->is_whole);
    cli_json_bool(json, "typical", explanation->is_typical);
    add_times(json, "mean", &explanation->mean);
    if (explanation->has_slowest)
        add_times(json, "slowest", &explanation->slowest);
    else
        cli_json_null(json, "slowest");
    if (explanation->explaining == MODEL_EXPLAIN_ALL) {
        cli_json_begin_object(json, "estimates");
        for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++)
            cli_add_estimate(json, names[phase], explanation->estimates[phase]);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}
