#include "cli/plan/deadline.h"

#include "cli/report/point.h"
#include "cli/report/workflow.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Words */

char *cli_deadline_target(const PlanBrief *brief)
{
    GString *text = g_string_new(NULL);
    if (brief->deadline.duration_s > 0)
        g_string_printf(text, "finish within %s",
                        base_format_time(brief->deadline.duration_s).text);
    if (brief->deadline.first_shard_s > 0)
        g_string_append_printf(text, "%shave a shard to search within %s", text->len ? " and " : "",
                               base_format_time(brief->deadline.first_shard_s).text);
    return g_string_free(text, false);
}

char *cli_attempt_values(const PlanBrief *brief, const PlanAttempt *attempt)
{
    GString *text = g_string_new(plan_grid_axes(brief->grid) ? NULL : "the workflow as it is");
    for (size_t axis = 0; axis < plan_grid_axes(brief->grid); axis++) {
        const char *key = plan_grid_axis(brief->grid, axis)->key;
        g_autofree char *name =
            g_strdup(g_str_has_prefix(key, "workflow.") ? strchr(key, '.') + 1 : key);
        g_string_append_printf(text, "%s%s %s", axis ? ", " : "", g_strdelimit(name, "._", ' '),
                               plan_grid_value(brief->grid, attempt->point, axis));
    }
    return g_string_free(text, false);
}

char *cli_attempt_price(const PlanBrief *brief, const PlanAttempt *attempt)
{
    BaseText whole = base_format_count((guint64)round(attempt->price));
    if (!plan_deadline_has_prices(brief))
        return g_strdup_printf("%s machine%s", whole.text, attempt->price == 1 ? "" : "s");
    return g_strdup(attempt->price == round(attempt->price)
                        ? whole.text
                        : base_format_number(attempt->price).text);
}

char *cli_attempt_offer(const PlanBrief *brief, const PlanAttempt *attempt)
{
    g_autofree char *price = cli_attempt_price(brief, attempt);
    return attempt->price > 0 ? g_strconcat(", for ", price, NULL) : g_strdup("");
}

static void append_time(GString *text, const char *lead, PlanTime time)
{
    g_string_append_printf(text, "%s%s", lead, base_format_time(time.mean_s).text);
    if (time.latest_s > time.mean_s)
        g_string_append_printf(text, " (up to %s)", base_format_time(time.latest_s).text);
}

char *cli_attempt_outcome(const PlanBrief *brief, const PlanAttempt *attempt)
{
    BaseText stage = cli_stage_name(attempt->bottleneck);
    if (attempt->note)
        return g_strconcat(attempt->punctuality == PLAN_STUCK ? "stuck: " : "", attempt->note,
                           NULL);
    if (attempt->punctuality == PLAN_BOUND_TO_BE_LATE)
        return g_strdup_printf("late: at least %s for the %s alone",
                               base_format_time(attempt->duration.mean_s).text, stage.text);
    GString *text = g_string_new(attempt->punctuality == PLAN_IN_TIME ? "in time: " : "late: ");
    if (brief->deadline.first_shard_s > 0)
        append_time(text, "a first shard in ", attempt->first_shard);
    append_time(text, brief->deadline.first_shard_s > 0 ? " and all in " : "", attempt->duration);
    g_string_append_printf(text, ", held back by the %s", stage.text);
    return g_string_free(text, false);
}

/* Text */

void cli_print_deadline(CliDeadline report)
{
    const PlanDeadline *plan = report.plan;
    const PlanAttempt *shown = plan->best ? plan->best : plan->closest;
    g_autofree char *target = cli_deadline_target(report.brief);
    printf("Target      %s\nSearched    %s of %s candidates, the cheapest first%s\n", target,
           base_format_count(plan->attempts->len).text,
           base_format_count(plan_grid_points(report.brief->grid)).text,
           plan->is_interrupted ? ", until it was interrupted" : "");
    if (!plan->best)
        printf("Answer      none of them meets the target; --all says why\n");
    if (!shown)
        return;
    g_autofree char *values = cli_attempt_values(report.brief, shown);
    g_autofree char *price = cli_attempt_offer(report.brief, shown);
    g_autofree char *outcome = cli_attempt_outcome(report.brief, shown);
    printf("%-12s%s%s\n%-12s%s\n\n", plan->best ? "Answer" : "Closest", values, price, "", outcome);
    cli_print_workflow(plan->scenario, plan->result, plan->levers);
}

void cli_print_attempts(CliDeadline report, CliFormat format)
{
    const PlanGrid *grid = report.brief->grid;
    g_autoptr(CliTable) table = cli_table_new();
    cli_table_add_row(table);
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++)
        cli_table_add(table, CLI_WORDS, "%s", plan_grid_axis(grid, axis)->key);
    cli_table_add(table, CLI_WORDS, plan_deadline_has_prices(report.brief) ? "price" : "machines");
    cli_table_add(table, CLI_WORDS, "outcome");
    for (unsigned i = 0; i < report.plan->attempts->len; i++) {
        const PlanAttempt *attempt = &g_array_index(report.plan->attempts, PlanAttempt, i);
        g_autofree char *outcome = cli_attempt_outcome(report.brief, attempt);
        cli_table_add_row(table);
        for (size_t axis = 0; axis < plan_grid_axes(grid); axis++)
            cli_table_add(table, CLI_WORDS, "%s", plan_grid_value(grid, attempt->point, axis));
        cli_table_add(table, CLI_NUMBER, "%.12g", attempt->price);
        cli_table_add(table, CLI_WORDS, "%s", outcome);
    }
    cli_table_print(table, (unsigned)plan_grid_axes(grid) + 2, format);
}

/* JSON */

static void add_attempt(JsonBuilder *json, const char *name, const PlanGrid *grid,
                        const PlanAttempt *attempt)
{
    static const char *const outcomes[] = {[PLAN_IN_TIME] = "in_time",
                                           [PLAN_LATE] = "late",
                                           [PLAN_BOUND_TO_BE_LATE] = "bound",
                                           [PLAN_STUCK] = "stuck",
                                           [PLAN_UNREADABLE] = "impossible"};
    if (!attempt) {
        cli_json_null(json, name);
        return;
    }
    cli_json_begin_object(json, name);
    cli_add_point_json(json, grid, attempt->point);
    cli_json_number(json, "price", attempt->price);
    cli_json_string(json, "outcome", outcomes[attempt->punctuality]);
    cli_json_number(json, "duration", attempt->duration.mean_s);
    cli_json_number(json, "latest", attempt->duration.latest_s);
    cli_json_number(json, "first_shard", attempt->first_shard.mean_s);
    cli_json_number(json, "latest_first_shard", attempt->first_shard.latest_s);
    cli_json_string(json, "bottleneck",
                    attempt->note ? NULL : model_stage_names[attempt->bottleneck]);
    cli_json_string(json, "note", attempt->note);
    cli_json_end_object(json);
}

void cli_print_deadline_json(CliDeadline report)
{
    const PlanDeadline *plan = report.plan;
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_json_bool(json, "complete", !plan->is_interrupted);
    add_attempt(json, "best", report.brief->grid, plan->best);
    add_attempt(json, "closest", report.brief->grid, plan->closest);
    cli_json_begin_array(json, "candidates");
    for (unsigned i = 0; i < plan->attempts->len; i++)
        add_attempt(json, NULL, report.brief->grid, &g_array_index(plan->attempts, PlanAttempt, i));
    cli_json_end_array(json);
    if (plan->result) {
        cli_json_begin_object(json, "simulation");
        cli_add_workflow_json(json, plan->scenario, plan->result, plan->levers);
        cli_json_end_object(json);
    }
    cli_json_print(json);
}
