/* What is said of any one candidate. */
#include "cli/plan/report.h"
#include "cli/report/cluster.h"

#include <string.h>

enum { OVERLOADED = PLAN_SIMULATED, MISSES, CLOSE, MEETS };

const CliOutcome cli_plan_outcomes[CLI_OUTCOMES] = {
    [PLAN_UNTRIED] = {"untried", "not tried"},
    [PLAN_VIABLE] = {"not_simulated", "not simulated"},
    [PLAN_IMPOSSIBLE] = {"impossible", "with keys that contradict each other"},
    [PLAN_WASTEFUL] = {"idle_machines", "with idle machines"},
    [PLAN_FRAGILE] = {"no_survivor", "left with no way to answer"},
    [PLAN_TOO_LARGE] = {"disk_space", "short of disk space"},
    [PLAN_TOO_BUSY] = {"cores", "short of cores"},
    [PLAN_TOO_FEW_BROKERS] = {"brokers", "short of brokers"},
    [PLAN_TOO_SLOW] = {"idle_latency", "too slow even when idle"},
    [PLAN_UNRUNNABLE] = {"unrunnable", "whose simulation failed"},
    [OVERLOADED] = {"overloaded", "overloaded in simulation"},
    [MISSES] = {"misses", "past the target in simulation"},
    [CLOSE] = {"close", "too close to call"},
    [MEETS] = {"meets", "within the target"},
};

unsigned cli_plan_outcome(const PlanFinding *finding)
{
    if (finding->ground != PLAN_SIMULATED)
        return finding->ground;
    if (finding->judgement != PLAN_FAILS)
        return finding->judgement == PLAN_MEETS ? MEETS : CLOSE;
    return finding->measures.verdict == SIM_VERDICT_OVERLOADED ? OVERLOADED : MISSES;
}

/* A search that was cut short left its candidates open, however far from the target they are. */
const char *cli_plan_phrase(const CliPlan *plan, unsigned outcome)
{
    bool is_cut = plan->purchase->is_interrupted && !plan->purchase->best;
    return outcome == CLOSE && is_cut ? "not yet decided" : cli_plan_outcomes[outcome].phrase;
}

char *cli_plan_order(const CliPlan *plan, const PlanCandidate *candidate)
{
    return g_strdup_printf("%s x %s", base_format_count(candidate->machines).text,
                           plan_brief_machine(plan->brief, candidate->choice)->name);
}

char *cli_plan_other_keys(const CliPlan *plan, const PlanCandidate *candidate)
{
    const PlanGrid *grid = plan->brief->grid;
    GString *text = g_string_new(NULL);
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        const char *key = plan_grid_axis(grid, axis)->key;
        const char *const shown[] = {"cluster.n", "cluster.p", "cluster.machines", NULL};
        if (candidate->n > 0 && g_strv_contains(shown, key))
            continue;
        g_string_append_printf(text, "%s%s=%s", text->len ? " " : "",
                               g_str_has_prefix(key, "cluster.") ? strchr(key, '.') + 1 : key,
                               plan_grid_value(grid, candidate->choice.point, axis));
    }
    return g_string_free(text, FALSE);
}

char *cli_plan_layout(const CliPlan *plan, const PlanCandidate *candidate)
{
    g_autofree char *others = cli_plan_other_keys(plan, candidate);
    if (candidate->n == 0)
        return g_steal_pointer(&others);
    return g_strdup_printf("n=%" G_GUINT64_FORMAT " p=%" G_GUINT64_FORMAT "%s%s", candidate->n,
                           candidate->p, *others ? " " : "", others);
}

char *cli_plan_span(const CliPlan *plan, const PlanCandidate *candidate)
{
    PlanCost cost = plan_brief_cost(plan->brief, candidate->choice);
    double years = plan->brief->years;
    return cost.rent + cost.power > 0
               ? g_strdup_printf("over %g year%s", years, years == 1 ? "" : "s")
               : NULL;
}

char *cli_plan_price(const CliPlan *plan, const PlanCandidate *candidate)
{
    g_autofree char *span = cli_plan_span(plan, candidate);
    return g_strjoin(" ", plan_format_price(plan->brief->catalogue, candidate->price).text, span,
                     NULL);
}

bool cli_plan_is_undecided(const PlanCandidate *candidate)
{
    return candidate->finding.judgement == PLAN_CLOSE &&
           candidate->finding.ground >= PLAN_UNRUNNABLE;
}

static CliFormatter format_of(const CliPlan *plan, PlanMeasure measure)
{
    return plan_measure_is_share(measure) ? base_format_share
                                          : cli_time_format(plan->brief->values);
}

BaseText cli_plan_amount(const CliPlan *plan, PlanMeasure measure, double value)
{
    return format_of(plan, measure)(value);
}

const char *cli_plan_measure(PlanMeasure measure)
{
    static const char *const phrases[PLAN_MEASURES] = {
        [PLAN_MEAN] = "the mean latency",
        [PLAN_REFUSED] = "the share refused",
        [PLAN_TIMED_OUT] = "the share timed out",
        [PLAN_PARTIAL] = "the share of partial answers",
    };
    return phrases[measure] ? phrases[measure] : plan_measure_names[measure];
}

bool cli_plan_shows_interval(const CliPlan *plan, PlanMeasure measure, SimEstimate estimate)
{
    return sim_estimate_has_interval(estimate) &&
           strcmp(cli_plan_amount(plan, measure, estimate.low).text,
                  cli_plan_amount(plan, measure, estimate.high).text) != 0;
}

static char *describe_run(const CliPlan *plan, const PlanFinding *finding)
{
    const char *when = finding->is_all_up ? "with every machine up, "
                       : finding->is_fresh && finding->judgement != PLAN_MEETS
                           ? "in a fresh simulation, "
                           : "";
    PlanMeasure measure = finding->measure;
    if (finding->measures.verdict == SIM_VERDICT_OVERLOADED)
        return g_strdup_printf("%sit is overloaded, and the bottleneck is its %s", when,
                               model_resource_name(finding->bottleneck));
    if (measure == PLAN_MEASURES ||
        (finding->judgement == PLAN_CLOSE && finding->measures.verdict != SIM_VERDICT_STABLE))
        return g_strdup_printf("%sit is %s whether it keeps up", when,
                               cli_plan_phrase(plan, CLOSE));
    PlanMeasure witness = plan_witness(&plan->brief->target, &finding->measures, measure);
    when = witness != measure && !*when ? "even " : when;
    measure = witness;
    CliFormatter format = format_of(plan, measure);
    SimEstimate found = finding->measures.of[measure];
    GString *text = g_string_new(when);
    g_string_append_printf(text, "%s is %s%s", cli_plan_measure(measure),
                           sim_estimate_has_interval(found) ? "" : "roughly ",
                           format(found.value).text);
    if (cli_plan_shows_interval(plan, measure, found))
        g_string_append_printf(text, " %s", cli_format_interval(found, format).text);
    if (finding->judgement == PLAN_CLOSE)
        g_string_append_printf(text, ", which is %s", cli_plan_phrase(plan, CLOSE));
    return g_string_free(text, FALSE);
}

char *cli_plan_reason(const CliPlan *plan, const PlanFinding *finding)
{
    switch (finding->ground) {
    case PLAN_IMPOSSIBLE:
    case PLAN_UNRUNNABLE:
        return g_strndup(finding->message, strcspn(finding->message, "\n"));
    case PLAN_WASTEFUL:
        return g_strdup("it has more machines than searchers");
    case PLAN_FRAGILE:
        return g_strdup_printf("losing %s machine%s can leave no way to answer",
                               base_format_count(plan->brief->survive).text,
                               plan->brief->survive == 1 ? "" : "s");
    case PLAN_TOO_LARGE:
        return g_strdup_printf("a machine needs %s of disk, and has %s",
                               base_format_size(finding->value).text,
                               base_format_size(finding->value / finding->excess).text);
    case PLAN_TOO_BUSY:
        return g_strdup_printf("the load needs at least %s of its cores",
                               base_format_share(finding->value).text);
    case PLAN_TOO_FEW_BROKERS:
        return g_strdup_printf("the load needs at least %s of its brokers",
                               base_format_share(finding->value).text);
    case PLAN_TOO_SLOW:
        return g_strdup_printf("even when it is idle, %s is at least %s",
                               cli_plan_measure(finding->measure),
                               cli_plan_amount(plan, finding->measure, finding->value).text);
    case PLAN_SIMULATED:
        return describe_run(plan, finding);
    default:
        return g_strdup(cli_plan_outcomes[finding->ground].phrase);
    }
}
