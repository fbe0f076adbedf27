/* The --trace of a simulation. */
#include "base/quantity.h"
#include "cli/output.h"
#include "cli/simulate/parts.h"

#include <stdio.h>

enum { DEFAULT_FIRINGS = 100000 };

/* The names are those of models/nets/cluster.tcpn and supersteps.tcpn. */
static const PlotStay cluster_stays[] = {
    {"supersteps.within", "supersteps", "superstep", false},
    {"held", "broker", "query", true},
    {0},
};

static bool read_limit(const CliSimulation *request, guint64 *most, GError **error)
{
    *most = DEFAULT_FIRINGS;
    return cli_parse_whole("--trace-firings", request->trace_firings, 1, G_MAXINT64, most, error);
}

PlotTrace *cli_trace_open(const CliSimulation *request, const ModelScenario *scenario,
                          GError **error)
{
    if (!request->trace) {
        if (request->trace_firings)
            cli_misuse(error, "--trace-firings needs --trace");
        return NULL;
    }
    g_autofree char *name = g_ascii_strdown(request->trace, -1);
    bool table = g_str_has_suffix(name, ".csv");
    if (!table && !g_str_has_suffix(name, ".json")) {
        cli_misuse(error, "--trace: %s must end in .csv, or in .json for Perfetto", request->trace);
        return NULL;
    }
    guint64 most;
    if (!read_limit(request, &most, error) || !cli_claim_output("--trace", request->trace, error))
        return NULL;
    PlotLayout cluster = {.group = "replica",
                          .counter = "busy",
                          .worker = "searcher",
                          .last_worker = "brokers' messages",
                          .workers = scenario ? (unsigned)scenario->cluster.p : 0,
                          .stays = cluster_stays};
    return plot_trace_new(request->trace, table ? PLOT_TRACE_CSV : PLOT_TRACE_TIMELINE, most,
                          scenario && !scenario->is_workflow ? &cluster : NULL, error);
}

bool cli_trace_save(const CliSimulation *request, PlotTrace *trace, GError **error)
{
    double time;
    guint64 most;
    if (trace && plot_trace_is_cut(trace, &time) && read_limit(request, &most, NULL))
        cli_warn("%s holds only the first firings, up to time %.6g; the limit is %s, and "
                 "--trace-firings sets it",
                 request->trace, time, base_format_count(most).text);
    fflush(stdout); /* which may be that very file */
    return !trace || plot_trace_commit(trace, error);
}
