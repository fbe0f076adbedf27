#include "cli/report/cluster.h"

#include "cli/report/explanation.h"
#include "cli/report/performance.h"
#include "cli/report/profile.h"
#include "cli/report/traffic.h"

#include <stdio.h>

static void print_run(const ModelScenario *scenario, const ModelResult *result)
{
    printf("Load        %s", cli_describe_load(scenario).text);
    if (scenario->load.think.mean > 0)
        printf(", thinking for %.50s", cli_input(scenario, "load.think"));
    putchar('\n');
    cli_print_traffic(scenario, result);
    printf("Run         %s quer%s in %u replication%s, seed %s; intervals are 95%%\n",
           base_format_count(result->queries).text, result->queries == 1 ? "y" : "ies",
           result->replications, result->replications == 1 ? "" : "s",
           cli_input(scenario, "run.seed"));
}

static void print_performance(const ModelScenario *scenario, const ModelResult *result)
{
    printf("\nVerdict     ");
    if (!cli_print_overloaded_periods(scenario, result))
        puts(cli_describe_verdict(result->verdict));
    cli_print_performance(
        (CliPerformance){result->verdict, result->throughput, result->capacity, result->latency},
        cli_rate_format(scenario), cli_time_format(scenario));
}

static void print_endings(const ModelScenario *scenario, const ModelResult *result)
{
    const struct {
        const char *name, *key;
        SimEstimate share;
    } rows[] = {
        {"partial", "policy.partial_after", result->partial},
        {"refused", "cluster.queue", result->refused},
        {"timed out", "policy.timeout", result->timed_out},
    };
    const char *heading = "Arrivals";
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (!cli_input(scenario, rows[i].key) && !(rows[i].share.value > 0))
            continue;
        cli_print_estimate(heading, rows[i].name, rows[i].share, base_format_share);
        heading = "";
    }
}

static void print_figures(const ModelScenario *scenario, const ModelResult *result)
{
    for (unsigned i = 0; i < result->figures->len; i++) {
        const ModelFigure *figure = &g_array_index(result->figures, ModelFigure, i);
        CliFormatter format = figure->kind == MODEL_TIME   ? cli_time_format(scenario)
                              : figure->kind == MODEL_RATE ? cli_rate_format(scenario)
                                                           : model_figure_format(figure->kind);
        printf("%-21s%12s  %s%s%s\n", figure->label, format(figure->estimate.value).text,
               figure->is_estimate ? cli_format_interval(figure->estimate, format).text : "",
               figure->is_estimate && *figure->note ? " " : "", figure->note);
    }
}

static void print_costs(const ModelScenario *scenario, const ModelResult *result)
{
    ModelCost cost = result->cost;
    bool indexed = !scenario->work.service.family;
    const struct {
        const char *name;
        bool applies;
        double time, count;
        const char *things, *key;
    } rows[] = {
        {"service", !indexed, cost.service, 0, NULL, NULL},
        {"F", indexed, cost.fetching, result->ledger.fetched, "postings fetched", "costs.F"},
        {"R", indexed, cost.ranking, result->ledger.ranked, "postings ranked", "costs.R"},
        {"l", true, cost.messages, result->ledger.messages, "messages", "costs.l"},
        {"fixed", cost.fixed > 0, cost.fixed, 0, NULL, NULL},
        {"barriers", scenario->cluster.mode == MODEL_SYNC, cost.barriers, 0, NULL, NULL},
    };
    double total =
        cost.service + cost.fetching + cost.ranking + cost.messages + cost.fixed + cost.barriers;
    const char *heading = "Per query   ";
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (!rows[i].applies)
            continue;
        printf("%s%-9s%12s  %3.0f%%", heading, rows[i].name,
               cli_time_format(scenario)(rows[i].time).text,
               total > 0 ? 100 * rows[i].time / total : 0);
        if (rows[i].things)
            printf("  %s %s at %s",
                   base_format_number(rows[i].count / (double)result->queries).text, rows[i].things,
                   cli_input(scenario, rows[i].key));
        putchar('\n');
        heading = "            ";
    }
    printf("%s%-9s%12s  summed over all processors\n", heading, "total",
           cli_time_format(scenario)(total).text);
}

static void print_bottleneck(const ModelResult *result)
{
    static const char *const sentences[MODEL_RESOURCES] = {
        [MODEL_SEARCHERS] = "the searchers: the busiest works",
        [MODEL_BROKERS] = "the brokers: they hold a query",
        [MODEL_SENDING] = "the brokers' bundles: they are being sent",
        [MODEL_BARRIERS] = "the barriers: they take",
        [MODEL_CORES] = "its cores are taken",
        [MODEL_DISKS] = "its disk is busy",
        [MODEL_NETWORK] = "its network link is busy",
    };
    ModelResource bottleneck = result->bottleneck;
    printf("Bottleneck  ");
    if (bottleneck >= MODEL_CORES)
        printf("machine %u: ", result->busiest_machine[bottleneck] + 1);
    printf("%s %s of the time\n", sentences[bottleneck],
           base_format_share(result->utilisation[bottleneck]).text);
    const char *lead = "Also busy   ";
    for (ModelResource resource = 0; resource < MODEL_RESOURCES; resource++) {
        if (resource == bottleneck || isnan(result->utilisation[resource]))
            continue;
        printf("%s%s %s", lead, model_resource_name(resource),
               base_format_share(result->utilisation[resource]).text);
        lead = ", ";
    }
    if (*lead == ',')
        putchar('\n');
}

void cli_print_cluster(const ModelScenario *scenario, const ModelCollection *collection,
                       const ModelResult *result)
{
    cli_print_setting(scenario, collection, true);
    cli_print_profile(&result->profile);
    cli_print_hardware(scenario);
    print_run(scenario, result);
    cli_print_assumptions(scenario);
    print_performance(scenario, result);
    print_endings(scenario, result);
    print_figures(scenario, result);
    if (result->queries == 0)
        return;
    cli_print_explanation(scenario, result);
    print_costs(scenario, result);
    print_bottleneck(result);
    cli_print_breakdown(scenario, result);
    cli_print_remedy(scenario, result, result->explanation.explaining == MODEL_EXPLAIN_ALL);
}
