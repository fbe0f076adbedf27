/* A measurement for people, laid out as a simulation's result is. */
#include "cli/measure/parts.h"
#include "cli/report/performance.h"

#include <math.h>
#include <stdio.h>

static void print_input(const MeasureResult *result, const char *lead, const char *key,
                        const char *tail)
{
    const char *value = measure_result_input(result, key);
    if (value)
        printf("%s%s%s", lead, value, tail);
}

static void print_cluster(const MeasureResult *result)
{
    print_input(result, "Cluster     ", "cluster.mode", ", ");
    print_input(result, "", "cluster.protocol", " protocol,");
    print_input(result, " n=", "cluster.n", "");
    print_input(result, " k=", "cluster.k", "");
    print_input(result, " p=", "cluster.p", "\n");
    uint64_t ranks = 0;
    for (MeasureRole role = 0; role < MEASURE_ROLES; role++)
        ranks += result->steps[role].ranks;
    unsigned cores = result->machine.cores;
    printf("Ranks       %s on ", base_format_count(ranks).text);
    if (result->machines > 1)
        printf("%u machines\n", result->machines);
    else
        printf("one machine with %u core%s\n", cores, cores == 1 ? "" : "s");
    print_input(result, "Work        ", "work.service", " for each request\n");
    print_input(result, "Work        ", "work.generate.documents", " generated documents\n");
    print_input(result, "Work        ", "work.index", "\n");
}

static void print_setting(const MeasureResult *result)
{
    if (result->system == MEASURE_MOSE)
        print_cluster(result);
    print_input(result, "Server      ", "url", "\n");
    print_input(result, "Queries     ", "work.queries", "\n");
    print_input(result, "Load        ", "load.rate", "\n");
    const char *users = measure_result_input(result, "load.users");
    if (users) {
        printf("Load        %s user%s", users, g_str_equal(users, "1") ? "" : "s");
        if (g_strcmp0(measure_result_input(result, "load.think"), "0") != 0)
            print_input(result, ", thinking for ", "load.think", "");
        putchar('\n');
    }
    printf("Run         %s quer%s in %s", base_format_count(result->queries).text,
           result->queries == 1 ? "y" : "ies", base_format_time(result->duration_s).text);
    print_input(result, ", seed ", "run.seed", "");
    puts("; intervals are 95%");
}

static void print_performance(const MeasureResult *result)
{
    bool is_empty = result->queries == 0 && result->verdict == SIM_VERDICT_UNDECIDED;
    printf("\nVerdict     %s\n",
           is_empty ? "undecided: no query was answered" : cli_describe_verdict(result->verdict));
    if (result->queries == 0)
        return;
    cli_print_performance(
        (CliPerformance){result->verdict, result->throughput, result->capacity, result->latency},
        base_format_rate, base_format_time);
    if (result->verdict == SIM_VERDICT_OVERLOADED)
        return;
    print_input(result, "Server time mean ", "took.mean", ",");
    print_input(result, " p99 ", "took.p99", ", by its own clock\n");
}

static void print_endings(const MeasureResult *result)
{
    static const char *const names[] = {"answered", "partial", "refused", "timed out", "errors"};
    if (result->endings[MEASURE_ANSWERED] == result->arrivals)
        return;
    const char *heading = "Arrivals";
    uint64_t rest = result->arrivals;
    for (MeasureEnding ending = 0; ending <= MEASURE_ENDINGS; ending++) {
        uint64_t count = ending < MEASURE_ENDINGS ? result->endings[ending] : rest;
        rest -= count;
        if (count == 0)
            continue;
        printf("%-12s%-10s%11s  %s\n", heading,
               ending < MEASURE_ENDINGS ? names[ending] : "unfinished",
               base_format_count(count).text,
               base_format_share((double)count / (double)result->arrivals).text);
        heading = "";
    }
}

static void print_costs(const MeasureResult *result)
{
    const char *heading = "Per query";
    unsigned rows = 0;
    for (MeasureRole role = 0; role < MEASURE_ROLES; role++) {
        if (!isfinite(result->processor_s[role]))
            continue;
        printf("%-12s%-9s%12s%s\n", heading, measure_role_name(role),
               base_format_time(result->processor_s[role]).text,
               rows++ == 0 ? "  of processor time" : "");
        heading = "";
    }
    if (rows > 1)
        printf("%-12s%-9s%12s\n", "", "total",
               base_format_time(measure_result_processor_s(result)).text);
    double queries = (double)result->queries;
    if (isnan(result->ledger.messages) || queries == 0)
        return;
    printf("%-12s%s messages", "", base_format_number(result->ledger.messages / queries).text);
    if (result->ledger.fetched > 0)
        printf(", %s postings fetched, %s ranked",
               base_format_number(result->ledger.fetched / queries).text,
               base_format_number(result->ledger.ranked / queries).text);
    putchar('\n');
}

static void print_bottleneck(const MeasureResult *result)
{
    const struct {
        const char *name, *sentence;
        double share;
    } resources[] = {
        {"searchers", "the busiest works", result->utilisation.searchers},
        {"brokers", "they hold a query", result->utilisation.brokers},
        {"cores", "they are taken", result->utilisation.cores},
    };
    g_autoptr(GString) others = g_string_new(NULL);
    for (size_t i = 0; result->bottleneck && i < G_N_ELEMENTS(resources); i++) {
        BaseText share = base_format_share(resources[i].share);
        if (g_str_equal(resources[i].name, result->bottleneck))
            printf("Bottleneck  the %s: %s %s of the time\n", resources[i].name,
                   resources[i].sentence, share.text);
        else if (!isnan(resources[i].share))
            g_string_append_printf(others, "%s%s %s", others->len > 0 ? ", " : "",
                                   resources[i].name, share.text);
    }
    if (others->len > 0)
        printf("Also busy   %s\n", others->str);
}

static void print_conditions(const MeasureResult *result)
{
    if (!isnan(result->lateness.mean_s))
        printf("Generator   %s late on average, %s at worst\n",
               base_format_time(result->lateness.mean_s).text,
               base_format_time(result->lateness.worst_s).text);
    if (!isnan(measure_result_stolen(result)))
        printf("Other work  %s of this machine's processor time\n",
               base_format_share(measure_result_stolen(result)).text);
}

void cli_print_measurement(const MeasureResult *result)
{
    print_setting(result);
    print_performance(result);
    print_endings(result);
    print_costs(result);
    print_bottleneck(result);
    print_conditions(result);
}
