#include "cli/report/workflow.h"

#include "cli/report/cluster.h"
#include "cli/report/estimate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A smaller saving is within what the coarse copy and chance can give. */
static const double worthwhile = 0.02;

BaseText cli_stage_name(ModelStage stage)
{
    BaseText name;
    g_strlcpy(name.text, model_stage_names[stage], sizeof name.text);
    g_strdelimit(name.text, "_", ' ');
    return name;
}

/* Text */

static BaseText counted(guint64 count, const char *thing)
{
    BaseText text;
    g_snprintf(text.text, sizeof text.text, "%.20s %s%s", base_format_count(count).text, thing,
               count == 1 ? "" : "s");
    return text;
}

static void print_assumptions(const ModelScenario *scenario)
{
    enum { WIDTH = 100, INDENT = 12 };
    int column = 0;
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        if (input->origin != MODEL_ASSUMED || !g_str_has_prefix(input->key, "workflow."))
            continue;
        g_autofree char *item = g_strconcat(strchr(input->key, '.') + 1, " ", input->text, NULL);
        if (column == 0 || column + (int)strlen(item) + 3 > WIDTH)
            column = printf("%s%-*s", column ? ",\n" : "", INDENT, column ? "" : "Assumed");
        else
            column += printf(", ");
        column += printf("%s", item);
    }
    if (column > 0)
        putchar('\n');
}

static void print_head(const ModelScenario *scenario, const ModelWorkflowResult *result)
{
    const ModelWorkflow *workflow = &scenario->workflow;
    printf("Workflow    %s in %s on %s; %s, %s\n", base_format_size(workflow->size).text,
           counted(result->files, "file").text, counted(workflow->drives, "drive").text,
           counted(workflow->builders, "builder").text,
           counted(workflow->fat_nodes, "fat node").text);
    if (result->is_random)
        printf("Run         %s, seed %s; intervals are 95%%\n",
               counted(result->replications, "replication").text, cli_input(scenario, "run.seed"));
    print_assumptions(scenario);
}

static void print_figures(const ModelWorkflowResult *result)
{
    for (ModelWorkflowFigure figure = 0; figure < MODEL_WORKFLOW_FIGURES; figure++) {
        const ModelFigureName *name = &model_workflow_figures[figure];
        CliFormatter format = model_figure_format(name->kind);
        SimEstimate estimate = result->of[figure];
        if (estimate.value > 0)
            printf("%-21s%12s%s%s\n", name->label, format(estimate.value).text,
                   result->is_random ? "  " : "",
                   result->is_random ? cli_format_interval(estimate, format).text : "");
    }
}

static void print_stages(const ModelWorkflowResult *result)
{
    printf("\nBottleneck  %s\n", cli_stage_name(result->bottleneck).text);
    const char *lead = "Busy";
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++) {
        if (isnan(result->utilisation[stage]))
            continue;
        printf("%-12s%-12s%9s%s\n", lead, cli_stage_name(stage).text,
               base_format_share(result->utilisation[stage]).text,
               stage == MODEL_STAGE_STORAGE ? "  at its peak" : "");
        lead = "";
    }
}

static void print_levers(const GArray *levers)
{
    const char *lead = "\nTo add      ";
    for (unsigned i = 0; i < levers->len; i++) {
        const ModelLever *lever = &g_array_index(levers, ModelLever, i);
        if (isnan(lever->saving))
            printf("%swith %s alone, it would get stuck\n", lead, lever->change);
        else if (lever->saving >= worthwhile)
            printf("%s%s would save %.0f%% of the time\n", lead, lever->change,
                   100 * lever->saving);
        else
            continue;
        lead = "            ";
    }
    if (levers->len > 0 && *lead == '\n')
        printf("%stwice as much of any one thing would save under %.0f%%\n", lead,
               100 * worthwhile);
}

void cli_print_workflow(const ModelScenario *scenario, const ModelWorkflowResult *result,
                        const GArray *levers)
{
    print_head(scenario, result);
    printf("\nVerdict     %s", model_workflow_verdict(result));
    if (result->outcome != SIM_RUN_COMPLETE) {
        printf("%s%s\n", result->stuck ? ": " : "", result->stuck ? result->stuck : "");
        return;
    }
    printf(", with %s%s\n", result->is_random ? "up to " : "",
           counted(result->shards, "shard").text);
    print_figures(result);
    print_stages(result);
    print_levers(levers);
}

/* JSON */

static void add_course(JsonBuilder *json, const GArray *course)
{
    cli_json_begin_array(json, "course");
    for (unsigned i = 0; i < course->len; i++) {
        const ModelMilestone *milestone = &g_array_index(course, ModelMilestone, i);
        cli_json_begin_object(json, NULL);
        cli_json_number(json, "time", milestone->time_s);
        cli_json_number(json, "indexed", milestone->indexed);
        cli_json_number(json, "searchable", milestone->searchable);
        cli_json_number(json, "stored", milestone->stored_bytes);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
}

void cli_add_workflow_json(JsonBuilder *json, const ModelScenario *scenario,
                           const ModelWorkflowResult *result, const GArray *levers)
{
    bool has_finished = result->outcome == SIM_RUN_COMPLETE;
    cli_json_string(json, "verdict", model_workflow_verdict(result));
    cli_json_bool(json, "complete", has_finished);
    cli_json_string(json, "stuck", result->stuck);
    cli_json_string(json, "bottleneck",
                    has_finished ? model_stage_names[result->bottleneck] : NULL);
    cli_json_count(json, "replications", result->replications);
    cli_json_count(json, "firings", result->firings);
    cli_json_begin_object(json, "workflow");
    cli_json_count(json, "files", result->files);
    cli_json_count(json, "shards", result->shards);
    for (ModelWorkflowFigure figure = 0; figure < MODEL_WORKFLOW_FIGURES; figure++)
        cli_add_estimate(json, model_workflow_figures[figure].key, result->of[figure]);
    cli_json_end_object(json);
    cli_json_begin_object(json, "utilisation");
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++)
        cli_json_number(json, model_stage_names[stage], result->utilisation[stage]);
    cli_json_end_object(json);
    cli_json_begin_object(json, "savings");
    for (unsigned i = 0; i < levers->len; i++)
        cli_json_number(json, g_array_index(levers, ModelLever, i).key,
                        g_array_index(levers, ModelLever, i).saving);
    cli_json_end_object(json);
    add_course(json, result->course);
    cli_add_inputs_json(json, scenario);
}
