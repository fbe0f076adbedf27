/* Several runs side by side, a column each. */
#include "cli/report/cluster.h"
#include "cli/report/profile.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>

typedef struct {
    const CliRun *runs;
    size_t count;
} Table;

typedef CliText (*Cell)(const CliRun *run, size_t field);

#define FIELD(name) offsetof(ModelResult, name)

static CliText text_of(const char *text)
{
    CliText cell;
    g_strlcpy(cell.text, text, sizeof cell.text);
    return cell;
}

/* The further end of the interval, as a share of the value. */
static CliText with_error(SimEstimate estimate, CliFormatter format)
{
    CliText cell = text_of(isnan(estimate.value) ? "-" : format(estimate.value).text);
    double reach = MAX(estimate.high - estimate.value, estimate.value - estimate.low);
    if (sim_estimate_has_interval(estimate) && estimate.value > 0)
        g_snprintf(cell.text, sizeof cell.text, "%s ±%.0f%%", format(estimate.value).text,
                   ceil(100 * reach / estimate.value));
    return cell;
}

static CliText load_cell(const CliRun *run, size_t field G_GNUC_UNUSED)
{
    return cli_describe_load(run->scenario);
}

static CliText mode_cell(const CliRun *run, size_t field G_GNUC_UNUSED)
{
    return text_of(cli_input(run->scenario, "cluster.mode"));
}

static CliText verdict_cell(const CliRun *run, size_t field G_GNUC_UNUSED)
{
    return text_of(sim_verdict_name(run->result->verdict));
}

static SimEstimate carried(const ModelResult *result)
{
    return result->verdict == SIM_VERDICT_OVERLOADED ? result->capacity : result->throughput;
}

static CliText throughput_cell(const CliRun *run, size_t field G_GNUC_UNUSED)
{
    return with_error(carried(run->result), cli_rate_format(run->scenario));
}

static CliText latency_cell(const CliRun *run, size_t field)
{
    return with_error(G_STRUCT_MEMBER(SimEstimate, run->result, field),
                      cli_time_format(run->scenario));
}

static CliText cost_cell(const CliRun *run, size_t field)
{
    return text_of(
        cli_time_format(run->scenario)(G_STRUCT_MEMBER(double, run->result, field)).text);
}

static CliText bottleneck_cell(const CliRun *run, size_t field G_GNUC_UNUSED)
{
    CliText cell;
    g_snprintf(cell.text, sizeof cell.text, "%s %.0f%%",
               model_resource_name(run->result->bottleneck),
               100 * run->result->utilisation[run->result->bottleneck]);
    return cell;
}

static void print_row(Table table, const char *heading, Cell cell, size_t field)
{
    enum { COLUMN = 16 };
    printf("%-15s", heading);
    for (size_t i = 0; i < table.count; i++) {
        CliText text = cell(&table.runs[i], field);
        printf(" %*s%s", (int)MAX(COLUMN - 1 - g_utf8_strlen(text.text, -1), 0), "", text.text);
    }
    putchar('\n');
}

/* For two runs under one load. Under an open one both carry what arrives, so latency decides. */
static void print_finding(const CliRun *pair)
{
    bool by_rate = pair[0].scenario->load.users ||
                   pair[0].result->verdict == SIM_VERDICT_OVERLOADED ||
                   pair[1].result->verdict == SIM_VERDICT_OVERLOADED;
    SimEstimate figures[2];
    for (int i = 0; i < 2; i++)
        figures[i] = by_rate ? carried(pair[i].result) : pair[i].result->latency.mean;
    int higher = figures[1].value > figures[0].value;
    printf("At %s, ", cli_describe_load(pair[0].scenario).text);
    if (!sim_estimate_has_interval(figures[0]) || !sim_estimate_has_interval(figures[1]))
        puts("this run is too short to compare the modes; raise run.queries.");
    else if (figures[higher].low <= figures[!higher].high)
        puts("this run cannot tell the modes apart.");
    else
        printf("%s %s %.2f times as %s.\n",
               cli_input(pair[by_rate ? higher : !higher].scenario, "cluster.mode"),
               by_rate ? "carries" : "answers", figures[higher].value / figures[!higher].value,
               by_rate ? "many queries" : "fast");
}

static void print_costs(const ModelScenario *scenario, const ModelCollection *collection)
{
    printf("Costs       ");
    if (collection->index)
        printf("F %s to fetch a posting, R %s to rank it, ", cli_input(scenario, "costs.F"),
               cli_input(scenario, "costs.R"));
    printf("l %s a message\n", cli_input(scenario, "costs.l"));
}

void cli_print_comparison(const CliRun *runs, size_t count, const ModelCollection *collection)
{
    Table table = {runs, count};
    cli_print_setting(runs[0].scenario, collection, false);
    if (runs[0].result->profile.extrapolated)
        cli_print_profile(&runs[0].result->profile);
    print_costs(runs[0].scenario, collection);
    putchar('\n');
    print_row(table, "Load", load_cell, 0);
    print_row(table, "Mode", mode_cell, 0);
    print_row(table, "Verdict", verdict_cell, 0);
    print_row(table, "Throughput", throughput_cell, 0);
    print_row(table, "Latency   mean", latency_cell, FIELD(latency.mean));
    print_row(table, "          p50", latency_cell, FIELD(latency.p50));
    print_row(table, "          p95", latency_cell, FIELD(latency.p95));
    print_row(table, "          p99", latency_cell, FIELD(latency.p99));
    if (collection->index) {
        print_row(table, "Per query F", cost_cell, FIELD(cost.fetching));
        print_row(table, "          R", cost_cell, FIELD(cost.ranking));
    } else {
        print_row(table, "Per query work", cost_cell, FIELD(cost.service));
    }
    print_row(table, "          l", cost_cell, FIELD(cost.messages));
    print_row(table, "       barriers", cost_cell, FIELD(cost.barriers));
    print_row(table, "Bottleneck", bottleneck_cell, 0);
    puts("\n± is the 95% interval. The costs per query are summed over all processors.");
    for (size_t i = 0; i + 1 < count; i += 2) {
        if (runs[i].scenario->cluster.mode != runs[i + 1].scenario->cluster.mode)
            print_finding(&runs[i]);
    }
}
