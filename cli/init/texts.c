#include "cli/init/texts.h"

#include <string.h>

const char cli_init_catalogue[] =
    "name,cores,ram,disk,disk latency,disk bandwidth,network,speed,power,price,notes\n"
    "small,8,32 GB,960 GB,150 us,500 MB/s,1 Gbit/s,1,120 W,$1800,example price\n"
    "fast cores,16,64 GB,960 GB,80 us,3 GB/s,10 Gbit/s,1.3,250 W,$4200,example price\n"
    "medium,24,128 GB,1920 GB,80 us,3 GB/s,10 Gbit/s,1,280 W,$5200,example price\n"
    "much memory,32,512 GB,3840 GB,80 us,3 GB/s,25 Gbit/s,1,420 W,$9800,example price\n"
    "large,64,256 GB,3840 GB,80 us,6 GB/s,25 Gbit/s,0.9,550 W,$12500,example price\n";

/* In YAML's double quotes, with an escape for whatever a reader could take for something else. */
static void append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character == '"' || character == '\\')
            g_string_append_printf(out, "\\%c", *text);
        else if (character == ' ' ||
                 (g_unichar_isgraph(character) && !g_unichar_isspace(character)))
            g_string_append_unichar(out, character);
        else
            g_string_append_printf(out, "\\U%08X", character);
    }
    g_string_append_c(out, '"');
}

static void add_path(GString *out, const char *key, const char *path)
{
    g_string_append_printf(out, "  %s: ", key);
    append_quoted(out, path);
    g_string_append_c(out, '\n');
}

static void add_value(GString *out, const char *key, const char *given, const char *assumed)
{
    g_string_append_printf(out, "  %s: ", key);
    if (!given)
        g_string_append_printf(out, "%s  # assumed", assumed);
    else if (g_regex_match_simple("^[0-9][0-9A-Za-z ./%]*\\z", given, 0, 0))
        g_string_append(out, given);
    else
        append_quoted(out, given);
    g_string_append_c(out, '\n');
}

static void add_work(GString *out, const CliInitChoices *choices)
{
    g_string_append(out, "work:\n");
    if (choices->index) {
        add_path(out, "index", choices->index);
        add_path(out, "queries", choices->queries);
    } else {
        g_string_append(out, "  # Made-up documents and queries. For your own, put these two in "
                             "place of generate:\n"
                             "  # index: docs.idx  # from: wpse index -o docs.idx FOLDER\n"
                             "  # queries: queries.txt  # a query on each line\n"
                             "  generate:\n"
                             "    documents: 10000  # assumed\n"
                             "    document_words: 200  # assumed\n");
    }
    g_string_append(out, "  # The whole collection, of which that is a sample: a number of "
                         "documents, or their\n"
                         "  # size with markup and without compression.\n");
    if (choices->index && !choices->size)
        g_string_append(out, "  # scale_to: 600 GB\n");
    else
        add_value(out, "scale_to", choices->size, "1 million documents");
    g_string_append(out, "  # Every posting of a query's words is scored, unless you say that your "
                         "engine prunes.\n"
                         "  # algorithm: block-max\n"
                         "  # match: all  # if a result must have every word\n"
                         "  # top: 10\n");
}

static const char cluster_and_costs[] =
    "\ncluster:\n"
    "  # Brokers run on the searchers' machines, so the price covers them.\n"
    "  broker_placement: shared\n"
    "  # mode: async  # or sync\n"
    "\n# Times on a machine of speed 1. They decide the answer, so measure yours if you can.\n"
    "costs:\n"
    "  # A searcher's fixed time for each request. Without it more partitions would be almost "
    "free.\n"
    "  request: 500 us  # assumed\n"
    "  # F: 8 ns  # to fetch a posting\n"
    "  # R: 5 ns  # to rank a posting\n"
    "  # l: 20 us  # to send a message\n"
    "  # query: 300 us  # a broker's fixed time for each query\n";

static void add_plan(GString *out, const CliInitChoices *choices)
{
    g_string_append(out,
                    "\nplan:\n"
                    "  # Bounds on mean, p50, p95 or p99, and on the shares refused, timed_out, "
                    "partial or\n"
                    "  # utilisation.\n"
                    "  target:\n");
    if (!choices->target)
        add_value(out, "  p99", NULL, G_STRINGIFY(CLI_INIT_ASSUMED_P99_MS) " ms");
    for (char **bound = choices->target; bound && *bound; bound += 2) {
        g_autofree char *key = g_strconcat("  ", bound[0], NULL);
        add_value(out, key, bound[1], NULL);
    }
    g_string_append(out, "  # The target must hold with so many machines down.\n");
    add_value(out, "survive", choices->survive, "0");
    g_string_append(out, "  # The machines that you can buy, and their prices.\n");
    add_path(out, "catalogue", choices->catalogue);
    g_string_append(out,
                    "  # growth: {traffic: 30% a year, data: 2x}  # the target must hold after it\n"
                    "  # years: 3  # over which monthly prices and electricity are added\n"
                    "  # electricity: 0.20  # the price of a kWh\n");
}

char *cli_init_scenario(const CliInitChoices *choices, const PlanRanges *ranges)
{
    GString *out = g_string_new(
        "# What is the cheapest cluster that meets the target? Give this file to `wpse plan`.\n"
        "#\n"
        "# A value whose line ends in the comment \"assumed\" is a guess, and so is the default of "
        "a\n"
        "# key that is commented out. The report marks both. When you know a value, write it in "
        "and\n"
        "# remove the comment. Paths are relative to this file.\n\n");
    add_work(out, choices);
    g_string_append(out, "\nload:\n  # Queries at the busiest time of day.\n");
    add_value(out, "rate", choices->rate, "200/s");
    g_string_append(out, cluster_and_costs);
    add_plan(out, choices);
    if (ranges)
        g_string_append_printf(
            out,
            "  # Every combination is a candidate, on every machine of the catalogue. These suit "
            "the size\n"
            "  # and rate above; widen them if you change those, or if the answer is at the end of "
            "one.\n"
            "  vary:\n"
            "    cluster.machines: %s\n"
            "    cluster.n: %s  # replicas, each with the whole collection\n"
            "    cluster.p: %s  # partitions of a replica\n"
            "    # cluster.mode: [async, sync]\n",
            ranges->machines, ranges->n, ranges->p);
    return g_string_free(out, false);
}
