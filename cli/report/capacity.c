/* docs/explanations.md lists the keys. */
#include "cli/report/capacity.h"

#include "cli/report/explanation.h"
#include "models/parts/traffic/periods.h"

#include <math.h>
#include <stdio.h>

static CliFormatter format_of(const ModelScenario *scenario, PlanMeasure measure)
{
    return plan_measure_is_share(measure) ? base_format_share : cli_time_format(scenario);
}

char *cli_describe_target(const ModelScenario *scenario, const PlanTarget *target)
{
    GString *text = g_string_new(NULL);
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        if (target->most[measure] > 0)
            g_string_append_printf(text, "%s%s at most %s%s", text->len ? ", " : "",
                                   plan_measure_names[measure],
                                   format_of(scenario, measure)(target->most[measure]).text,
                                   target->is_assumed[measure] ? " (assumed)" : "");
    }
    if (text->len == 0)
        g_string_append(text, "to keep up");
    if (model_has_periods(scenario))
        g_string_append(text, scenario->load.replay.file ? ", in the file's worst stretch"
                                                         : ", in the day's worst period");
    return g_string_free(text, FALSE);
}

static bool is_shown(const PlanTarget *target, PlanMeasure measure)
{
    return (target->most[measure] > 0 && measure != PLAN_UTILISATION) || measure == PLAN_MEAN ||
           measure == PLAN_P99;
}

static const char *describe_point(const PlanPoint *point)
{
    if (point->measures.verdict == SIM_VERDICT_OVERLOADED)
        return "overloaded";
    return point->judgement == PLAN_CLOSE ? "cannot tell" : plan_judgement_name(point->judgement);
}

static void print_points(const CliCapacity *report)
{
    printf("\n%12s%11s", "rate", "queries");
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        if (is_shown(&report->target, measure))
            printf("%10s", plan_measure_names[measure]);
    }
    printf("%8s\n", "busy");
    for (unsigned i = 0; i < report->capacity->points->len; i++) {
        const PlanPoint *point = plan_capacity_point(report->capacity, i);
        printf("%12s%11s", cli_rate_format(report->scenario)(point->rate).text,
               base_format_count(point->arrivals).text);
        for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
            if (is_shown(&report->target, measure))
                printf(
                    " %9s",
                    format_of(report->scenario, measure)(point->measures.of[measure].value).text);
        }
        printf(" %7s  %s\n", base_format_share(point->utilisation).text, describe_point(point));
    }
    putchar('\n');
}

/* What stands in the way at a point that does not meet the target. */
static char *describe_obstacle(const CliCapacity *report, const PlanPoint *point)
{
    BaseText rate = cli_rate_format(report->scenario)(point->rate);
    PlanMeasure measure = plan_tightest(&report->target, &point->measures);
    if (point->measures.verdict == SIM_VERDICT_OVERLOADED)
        return g_strdup_printf("at %s the cluster is overloaded", rate.text);
    if (measure == PLAN_MEASURES)
        return g_strdup_printf("at %s the run is too short to tell whether it keeps up", rate.text);
    CliFormatter format = format_of(report->scenario, measure);
    SimEstimate found = point->measures.of[measure];
    return g_strdup_printf("at %s, %s is %s %s", rate.text, plan_measure_names[measure],
                           format(found.value).text, cli_format_interval(found, format).text);
}

/* NULL if nothing was seen to. */
static char *describe_limit(const CliCapacity *report)
{
    const PlanCapacity *capacity = report->capacity;
    if (capacity->outcome == PLAN_UNDECIDED)
        return describe_obstacle(report, plan_capacity_point(capacity, 0));
    const ModelScenario *scenario = report->scenario;
    bool needs_time = scenario->policy.backoff > 0 || scenario->faults.restart.machine > 0;
    for (unsigned i = 0; needs_time && i < capacity->points->len; i++) {
        const PlanPoint *point = plan_capacity_point(capacity, i);
        if (point->rate > capacity->meets.rate && point->judgement == PLAN_CLOSE &&
            point->measures.verdict == SIM_VERDICT_UNDECIDED && capacity->outcome == PLAN_ANY_RATE)
            return g_strdup_printf("at %s the run is too short for %s; raise run.queries",
                                   cli_rate_format(scenario)(point->rate).text,
                                   scenario->policy.backoff > 0 ? "policy.backoff" : "the restart");
    }
    return capacity->fails.rate > 0 ? describe_obstacle(report, &capacity->fails) : NULL;
}

static void print_conclusion(const CliCapacity *report)
{
    const PlanCapacity *capacity = report->capacity;
    CliFormatter format = cli_rate_format(report->scenario);
    printf("Capacity    ");
    if (!isnan(capacity->rate.value))
        printf("%s  %s\n", format(capacity->rate.value).text,
               cli_format_interval(capacity->rate, format).text);
    else if (capacity->meets.rate > 0)
        printf("at least %s; no rate was seen to fail\n", format(capacity->meets.rate).text);
    else if (capacity->outcome == PLAN_NO_RATE)
        puts("none: even the lightest load fails the target");
    else if (capacity->outcome == PLAN_UNDECIDED)
        puts("unknown: even the lightest load is too close to call; raise run.queries");
    else
        puts("unknown");
    if (!isnan(capacity->rate.value) && report->scenario->load.daily.curve.count > 0)
        printf("            as the day's mean, which is %s at its peak\n",
               format(capacity->rate.value * model_peak_level(report->scenario)).text);
    if (capacity->meets.rate > 0 && report->scenario->faults.restart.machine > 0)
        puts(report->scenario->run.queries
                 ? "            with one restart in run.queries, so a lower rate dilutes it more"
                 : "            with one restart in 2 x its start + 20 x its length, or longer");
    g_autofree char *limit = describe_limit(report);
    if (limit)
        printf("Limit       %s\n", limit);
}

void cli_print_capacity(const CliCapacity *report)
{
    g_autofree char *target = cli_describe_target(report->scenario, &report->target);
    cli_print_setting(report->scenario, report->collection, true);
    cli_print_hardware(report->scenario);
    cli_print_assumptions(report->scenario);
    printf("Target      %s\n", target);
    print_points(report);
    print_conclusion(report);
    const PlanPoint *meets = &report->capacity->meets;
    if (meets->rate > 0)
        printf("Bottleneck  %s: %s busy at %s\n", model_resource_name(meets->bottleneck),
               base_format_share(meets->utilisation).text,
               cli_rate_format(report->scenario)(meets->rate).text);
    if (report->explained && report->explained->explanation.queries > 0)
        cli_print_explanation(report->scenario, report->explained);
    if (report->explained)
        cli_print_remedy(report->scenario, report->explained, true);
}

static void add_point(JsonBuilder *json, const PlanPoint *point)
{
    cli_json_begin_object(json, NULL);
    cli_json_number(json, "rate", point->rate);
    cli_json_count(json, "queries", point->arrivals);
    cli_json_string(json, "verdict", sim_verdict_name(point->measures.verdict));
    cli_json_string(json, "judgement", plan_judgement_name(point->judgement));
    for (PlanMeasure measure = 0; measure < PLAN_UTILISATION; measure++)
        cli_add_estimate(json, plan_measure_names[measure], point->measures.of[measure]);
    cli_json_string(json, "bottleneck", model_resource_name(point->bottleneck));
    cli_json_number(json, "utilisation", point->utilisation);
    cli_json_end_object(json);
}

void cli_print_capacity_json(const CliCapacity *report)
{
    static const char *const outcomes[] = {
        [PLAN_FOUND] = "found",
        [PLAN_NO_RATE] = "none",
        [PLAN_UNDECIDED] = "undecided",
        [PLAN_ANY_RATE] = "unbounded",
        [PLAN_SEARCH_CUT] = "interrupted",
    };
    const PlanCapacity *capacity = report->capacity;
    g_autoptr(JsonBuilder) json = cli_json_new();
    g_autofree char *limit = describe_limit(report);
    cli_json_string(json, "outcome", outcomes[capacity->outcome]);
    cli_json_bool(json, "complete", capacity->outcome != PLAN_SEARCH_CUT);
    cli_add_estimate(json, "capacity", capacity->rate);
    cli_json_bool(json, "precise", capacity->is_precise);
    cli_json_string(json, "limit", limit);
    cli_json_begin_object(json, "target");
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        if (report->target.most[measure] > 0)
            cli_json_number(json, plan_measure_names[measure], report->target.most[measure]);
    }
    cli_json_end_object(json);
    cli_json_begin_array(json, "points");
    for (unsigned i = 0; i < capacity->points->len; i++)
        add_point(json, plan_capacity_point(capacity, i));
    cli_json_end_array(json);
    if (report->explained)
        cli_add_explanation_json(json, report->scenario, report->explained);
    cli_add_inputs_json(json, report->scenario);
    cli_json_print(json);
}
