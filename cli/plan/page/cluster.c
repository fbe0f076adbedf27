/* The machines, and what runs on each. */
#include "cli/plan/page.h"

enum { MOST_MACHINES = 40, MOST_SEARCHERS = 24, COLOURS = 6, LETTERS = 26 };

typedef struct {
    uint32_t replica, node; /* as in model_machine_of */
} Resident;

typedef struct {
    Resident shown[MOST_SEARCHERS];
    uint32_t count;
} Residents;

/* A to Z, and then AA. */
static BaseText replica_name(uint32_t replica)
{
    BaseText name = {0};
    size_t length = 0;
    for (uint32_t rest = replica + 1; rest > 0; rest = (rest - 1) / LETTERS)
        name.text[length++] = (char)('A' + (rest - 1) % LETTERS);
    g_strreverse(name.text);
    return name;
}

/* Without machines, each searcher counts as one and the brokers are elsewhere. */
static uint32_t home_of(const ModelScenario *scenario, Resident resident)
{
    uint32_t p = (uint32_t)scenario->cluster.p;
    if (model_machine_count(scenario) > 0)
        return model_machine_of(scenario, resident.replica, resident.node);
    return resident.node < p ? resident.replica * p + resident.node : G_MAXUINT32;
}

static bool is_down(const ModelScenario *scenario, uint32_t machine)
{
    const ModelMachineList *down = &scenario->faults.down.list;
    for (size_t i = 0; i < down->count; i++) {
        if (down->each[i] == machine)
            return true;
    }
    return false;
}

static void add_machine(PlotPage *page, const ModelScenario *scenario, uint32_t machine,
                        const Residents *residents)
{
    plot_page_add(page,
                  is_down(scenario, machine) ? "<div class=\"machine down\"><b>Machine %u: down</b>"
                                             : "<div class=\"machine\"><b>Machine %u</b>",
                  machine + 1);
    for (uint32_t i = 0; i < MIN(residents->count, MOST_SEARCHERS); i++) {
        Resident each = residents->shown[i];
        if (each.node < scenario->cluster.p)
            plot_page_add(page, "<span class=\"colour%u\">%s%u</span>", each.replica % COLOURS,
                          replica_name(each.replica).text, each.node + 1);
        else
            plot_page_add(page, "<span class=\"broker colour%u\">broker %s</span>",
                          each.replica % COLOURS, replica_name(each.replica).text);
    }
    if (residents->count > MOST_SEARCHERS)
        plot_page_add(page, " and %s more",
                      base_format_count(residents->count - MOST_SEARCHERS).text);
    plot_page_add(page, "</div>\n");
}

void cli_plan_add_cluster(PlotPage *page, const CliPlan *plan)
{
    const ModelScenario *scenario = plan->purchase->scenario;
    if (!scenario)
        return;
    const PlanCandidate *chosen = plan->purchase->chosen;
    uint32_t drawn = MIN(chosen->machines, MOST_MACHINES);
    g_autofree Residents *residents = g_new0(Residents, drawn);
    for (Resident each = {0}; each.replica < chosen->n; each.replica++) {
        for (each.node = 0; each.node <= chosen->p; each.node++) {
            uint32_t home = home_of(scenario, each);
            if (home < drawn && residents[home].count++ < MOST_SEARCHERS)
                residents[home].shown[residents[home].count - 1] = each;
        }
    }
    plot_page_begin_section(page, "The cluster");
    g_autofree char *load = cli_plan_load(scenario);
    plot_page_add(page, "<figure>\n<p class=\"source\">Load: %s</p>\n<div class=\"rack\">\n", load);
    for (uint32_t machine = 0; machine < drawn; machine++)
        add_machine(page, scenario, machine, &residents[machine]);
    if (chosen->machines > drawn)
        plot_page_add(page, "<div class=\"machine\"><b>and %s more</b></div>\n",
                      base_format_count(chosen->machines - drawn).text);
    g_autofree char *layout = cli_plan_layout(plan, chosen);
    plot_page_add(page,
                  "</div>\n<figcaption><p>%s. A letter is a replica, which is a whole copy of the "
                  "index, and a number is one of its partitions. A broker takes a query, asks "
                  "every partition and merges their answers.%s</p></figcaption>\n</figure>\n",
                  layout,
                  scenario->faults.down.list.count > 0
                      ? " What is marked down was taken away for the test."
                      : "");
}
