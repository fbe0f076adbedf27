/* Where a query's time goes, and how busy each part of the cluster is. */
#include "cli/plan/page.h"
#include "cli/report/explanation.h"

#include <math.h>

static const char *const phases[MODEL_PHASES] = {
    [MODEL_IN_BROKER_QUEUE] = "Queueing for a broker",
    [MODEL_IN_SEARCHER_QUEUE] = "Queueing for a searcher",
    [MODEL_IN_CORE_QUEUE] = "Queueing for a core",
    [MODEL_IN_PROCESSOR] = "Computing",
    [MODEL_IN_PAUSE] = "Pauses",
    [MODEL_IN_DISK] = "Disk",
    [MODEL_IN_NETWORK] = "Network",
    [MODEL_IN_BARRIER] = "Barriers",
    [MODEL_IN_SLOWEST] = "Waiting for the slowest partition",
    [MODEL_IN_HEDGE] = "Waiting to hedge",
    [MODEL_IN_RETRIES] = "Retries",
    [MODEL_IN_OTHER] = "Other",
};

static const double least_share = 0.005;

static double share_of(const ModelTimes *times, ModelPhase phase)
{
    return times->in[phase] / model_times_total(times);
}

static void add_share(PlotPage *page, double share)
{
    g_autofree char *text = g_strdup_printf("%.0f%%", fmax(100 * share, 0));
    plot_page_add_bar(page, share, text);
}

static void add_phases(PlotPage *page, const ModelExplanation *explanation)
{
    bool has_slowest = explanation->has_slowest;
    plot_page_begin_table(page, "Time spent in", "Average query", has_slowest ? "Slowest 1%" : NULL,
                          NULL);
    for (ModelPhase phase = 0; phase < MODEL_PHASES; phase++) {
        double mean = share_of(&explanation->mean, phase);
        double slowest = has_slowest ? share_of(&explanation->slowest, phase) : 0;
        if (fmax(mean, slowest) < least_share)
            continue;
        plot_page_add(page, "<tr><td>%s</td>", phases[phase]);
        add_share(page, mean);
        if (has_slowest)
            add_share(page, slowest);
        plot_page_add(page, "</tr>\n");
    }
    plot_page_end_table(page);
}

static void add_resources(PlotPage *page, const ModelResult *result)
{
    plot_page_begin_table(page, "Part", "Busy, where it is busiest", NULL);
    for (ModelResource resource = 0; resource < MODEL_RESOURCES; resource++) {
        if (isnan(result->utilisation[resource]))
            continue;
        plot_page_add(page,
                      resource == result->bottleneck
                          ? "<tr><td>%s <span class=\"tag\">fills first</span></td>"
                          : "<tr><td>%s</td>",
                      model_resource_name(resource));
        add_share(page, result->utilisation[resource]);
        plot_page_add(page, "</tr>\n");
    }
    plot_page_end_table(page);
}

void cli_plan_add_time(PlotPage *page, const CliPlan *plan)
{
    const ModelResult *result = plan->purchase->result;
    if (!result)
        return;
    plot_page_begin_section(page, "Where the time goes");
    plot_page_add(page, "<div class=\"pair\">\n");
    if (model_times_total(&result->explanation.mean) > 0 && result->explanation.is_typical)
        add_phases(page, &result->explanation);
    add_resources(page, result);
    plot_page_add(page, "</div>\n");
    const char *remedy = cli_remedy(plan->purchase->scenario, result);
    if (remedy && !plan->purchase->best)
        plot_page_add(page, "<p>To make it faster, %s.</p>\n", remedy);
}
