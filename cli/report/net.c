#include "cli/report/net.h"

#include "cli/report/estimate.h"
#include "cli/report/parameters.h"

#include <math.h>
#include <stdio.h>

enum { MOST_TRANSITIONS_SHOWN = 20, MOST_DECIMALS = 9 };

static const char *transition_name(const PetriNet *net, unsigned number)
{
    return ((const PetriTransition *)net->transitions->pdata[number])->name;
}

static bool is_whole(double number)
{
    return number == floor(number);
}

static BaseText format_plain(double number)
{
    bool count = is_whole(number) && number >= 0 && number < 0x1p53;
    return count ? base_format_count((guint64)number) : base_format_number(number);
}

/* Three significant digits, or more where those would hide the width of the interval. */
static BaseText format_within(double number, SimEstimate estimate)
{
    if (!sim_estimate_has_interval(estimate) ||
        (is_whole(estimate.value) && is_whole(estimate.low) && is_whole(estimate.high)))
        return format_plain(number);
    double decimals = ceil(-log10((estimate.high - estimate.low) / 2));
    double usual = MAX(0, 2 - floor(log10(fabs(estimate.value))));
    if (decimals <= usual || decimals > MOST_DECIMALS)
        return base_format_number(number);
    BaseText out, format;
    g_snprintf(format.text, sizeof format.text, "%%.%df", (int)decimals);
    g_ascii_formatd(out.text, sizeof out.text, format.text, number);
    return out;
}

static void print_figure(const char *name, SimEstimate estimate)
{
    printf("  %-5s %12s", name, format_within(estimate.value, estimate).text);
    if (sim_estimate_has_interval(estimate))
        printf("  (%s to %s)\n", format_within(estimate.low, estimate).text,
               format_within(estimate.high, estimate).text);
    else
        puts("  (no interval)");
}

static bool is_zero_or_one(const PetriExpression *value)
{
    if (value->kind == PETRI_CONSTANT)
        return value->constant.real == 0 || value->constant.real == 1;
    return value->kind == PETRI_APPLY && value->operation == PETRI_TO_REAL &&
           value->operands[0]->slot.low >= 0 && value->operands[0]->slot.high <= 1;
}

bool cli_watches_a_condition(const PetriNet *net, unsigned number)
{
    const PetriMonitor *monitor = net->monitors->pdata[number];
    if (monitor->level)
        return is_zero_or_one(monitor->level);
    g_autoptr(GPtrArray) found = petri_net_observations(net, number);
    for (unsigned i = 0; i < found->len; i++) {
        const PetriStatement *observation = found->pdata[i];
        if (!is_zero_or_one(observation->value))
            return false;
    }
    return true;
}

static void print_monitor(const PetriNet *net, unsigned number, const PetriMonitorResult *figures)
{
    const PetriMonitor *monitor = net->monitors->pdata[number];
    if (monitor->level)
        printf("\n%s, over time%s\n", monitor->name, figures->count ? "" : ": no time passed");
    else if (figures->count == 0)
        printf("\n%s, never observed\n", monitor->name);
    else
        printf("\n%s, observed %s time%s\n", monitor->name, base_format_count(figures->count).text,
               figures->count == 1 ? "" : "s");
    if (figures->count == 0)
        return;
    /* Its figures would tell only how long the run was. */
    if (figures->growing) {
        puts("  It was still growing steadily when the run stopped: the net looks overloaded.");
        return;
    }
    print_figure("mean", figures->mean);
    if (cli_watches_a_condition(net, number))
        return;
    print_figure("p50", figures->p50);
    print_figure("p95", figures->p95);
    print_figure("p99", figures->p99);
}

static void print_monitors(const PetriNet *net, const PetriResult *result)
{
    if (net->monitors->len == 0) {
        puts("The net measures nothing; \"observe\" and \"monitor\" add measurements.");
        return;
    }
    printf("Intervals are 95%%; %s.\n",
           result->warmed_up ? "the warm-up is removed" : "every observation counts");
    bool unsure = false;
    for (unsigned i = 0; i < net->monitors->len; i++) {
        const PetriMonitorResult *figures = &result->monitors[i];
        print_monitor(net, i, figures);
        unsure |=
            figures->count > 0 && !figures->growing && !sim_estimate_has_interval(figures->mean);
    }
    if (unsure)
        printf("\nA mean has no interval if its values are few or still drifting.\n%s.\n",
               result->warmed_up ? "Run for longer, or look for overload"
                                 : "Repeat the run, as with --replications 10");
}

static void print_heading(const char *title, const PetriResult *result)
{
    printf("\n%-7s %10s%s\n", title, "in all", result->time > 0 ? "  per unit of time" : "");
}

static void print_total(const char *name, double total, const PetriResult *result)
{
    printf("%18s", format_plain(total).text);
    if (result->time > 0)
        printf("%18s", base_format_number(total / result->time).text);
    printf("  %s\n", name);
}

static void print_totals(const PetriNet *net, const PetriResult *result)
{
    if (net->counters->len > 0)
        print_heading("Charged", result);
    for (unsigned i = 0; i < net->counters->len; i++)
        print_total(net->counters->pdata[i], result->counters[i], result);
    unsigned count = net->transitions->len, silent = 0;
    if (count > 0)
        print_heading("Fired", result);
    for (unsigned i = 0; i < count; i++) {
        if (i < MOST_TRANSITIONS_SHOWN)
            print_total(transition_name(net, i), (double)result->fired[i], result);
        else
            silent += result->fired[i] == 0;
    }
    if (count > MOST_TRANSITIONS_SHOWN)
        printf("  and %u more, of which %u never fired; --json lists them\n",
               count - MOST_TRANSITIONS_SHOWN, silent);
}

static void print_extent(const PetriNet *net, const PetriResult *result)
{
    printf("%s: %s firing%s", net->path, base_format_count(result->firings).text,
           result->firings == 1 ? "" : "s");
    if (result->replications > 1)
        printf(" in %u replications", result->replications);
    printf(", over a %stime of %s", result->replications > 1 ? "total " : "",
           format_plain(result->time).text);
    if (net->final && !result->dead_marking)
        printf(", %s the net's end", result->ended ? "to" : "short of");
    putchar('\n');
}

void cli_print_net(const PetriNet *net, const PetriResult *result)
{
    print_extent(net, result);
    cli_print_parameters(net);
    if (result->dead_marking)
        printf("At time %s the net was dead%s. Its marking:\n%s\n",
               format_plain(result->dead_time).text,
               net->final ? ", and its \"final\" did not hold" : "", result->dead_marking);
    print_monitors(net, result);
    print_totals(net, result);
}

static void add_monitors(JsonBuilder *json, const PetriNet *net, const PetriResult *result)
{
    cli_json_begin_object(json, "monitors");
    for (unsigned i = 0; i < net->monitors->len; i++) {
        const PetriMonitor *monitor = net->monitors->pdata[i];
        const PetriMonitorResult *figures = &result->monitors[i];
        cli_json_begin_object(json, monitor->name);
        if (monitor->level)
            cli_json_null(json, "count");
        else
            cli_json_count(json, "count", figures->count);
        cli_json_bool(json, "growing", figures->growing);
        cli_add_estimate(json, "mean", figures->mean);
        cli_add_estimate(json, "p50", figures->p50);
        cli_add_estimate(json, "p95", figures->p95);
        cli_add_estimate(json, "p99", figures->p99);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

void cli_print_net_json(const PetriNet *net, const PetriResult *result)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_add_parameters(json, net);
    cli_json_count(json, "firings", result->firings);
    cli_json_number(json, "time", result->time);
    cli_json_count(json, "replications", result->replications);
    cli_json_bool(json, "complete",
                  result->outcome == SIM_RUN_COMPLETE || result->outcome == SIM_RUN_ENDED);
    cli_json_bool(json, "ended", result->ended);
    cli_json_count(json, "cut_off", result->cut_off);
    cli_json_bool(json, "dead", result->dead_marking != NULL);
    cli_json_string(json, "dead_marking", result->dead_marking);
    add_monitors(json, net, result);
    cli_json_begin_object(json, "ledger");
    for (unsigned i = 0; i < net->counters->len; i++)
        cli_json_number(json, net->counters->pdata[i], result->counters[i]);
    cli_json_end_object(json);
    cli_json_begin_object(json, "fired");
    for (unsigned i = 0; i < net->transitions->len; i++)
        cli_json_count(json, transition_name(net, i), result->fired[i]);
    cli_json_end_object(json);
    cli_json_print(json);
}
