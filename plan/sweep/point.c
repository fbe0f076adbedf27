#include "plan/sweep/point.h"

#include "models/cluster/doubts.h"
#include "models/cluster/facts.h"
#include "models/cluster/nets.h"
#include "models/cluster/simulate.h"
#include "models/request.h"
#include "models/scenario/keys.h"
#include "models/scenario/values.h"
#include "models/workflow/simulate.h"

#include <string.h>

static char *assignment_of(const PlanGrid *grid, size_t number, size_t axis)
{
    return g_strconcat(plan_grid_axis(grid, axis)->key, "=", plan_grid_value(grid, number, axis),
                       NULL);
}

static bool is_for_the_net(const PlanSweepModel *model, size_t axis)
{
    const char *key = plan_grid_axis(model->grid, axis)->key;
    return model->is_net || model_setting_is_for_net(key);
}

static GPtrArray *list_settings(const PlanSweepModel *model, size_t number)
{
    GPtrArray *settings = g_ptr_array_new_null_terminated(1, g_free, true);
    for (const char *const *each = model->settings; each && *each; each++)
        g_ptr_array_add(settings, g_strdup(*each));
    for (size_t axis = 0; axis < plan_grid_axes(model->grid); axis++) {
        if (is_for_the_net(model, axis))
            g_ptr_array_add(settings, assignment_of(model->grid, number, axis));
    }
    return settings;
}

static ModelScenario *read_scenario(const PlanSweep *sweep, size_t number, bool undotted_too,
                                    GError **error)
{
    const PlanSweepModel *model = &sweep->model;
    g_autoptr(GArray) overrides = g_array_new(false, false, sizeof(ModelOverride));
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    if (model->overrides)
        g_array_append_vals(overrides, model->overrides->data, model->overrides->len);
    for (const char *const *each = model->settings; undotted_too && each && *each; each++)
        g_array_append_vals(overrides, &(ModelOverride){.assignment = *each}, 1);
    for (size_t axis = 0; axis < plan_grid_axes(model->grid); axis++) {
        if (is_for_the_net(model, axis) && !undotted_too)
            continue;
        g_autofree char *assignment = assignment_of(model->grid, number, axis);
        char *flag = g_strconcat("--vary ", assignment, NULL);
        g_ptr_array_add(flags, flag);
        g_array_append_vals(overrides, &(ModelOverride){strchr(flag, ' ') + 1, .flag = flag}, 1);
    }
    return model_scenario_read_source(sweep->source, (const void *)overrides->data, overrides->len,
                                      error);
}

bool plan_point_read(const PlanSweep *sweep, size_t number, PlanSweepPoint *point, GError **error)
{
    point->number = number;
    point->settings = list_settings(&sweep->model, number);
    const char *const *settings = (const char *const *)point->settings->pdata;
    if (sweep->model.is_net) {
        PetriLoadOptions options = {.settings = settings, .externs = model_externs};
        point->net = petri_net_load(sweep->model.path, &options, error);
        return point->net != NULL;
    }
    point->scenario = read_scenario(sweep, number, false, error);
    if (point->scenario && point->scenario->cluster.net) {
        point->net = model_net_load(point->scenario, MODEL_MOST_UNASKED_QUERIES, settings, error);
        return point->net != NULL;
    }
    if (point->scenario && point->settings->len > 0) {
        /* The built-in net takes everything from the scenario, which can say what key was meant. */
        model_scenario_free(point->scenario);
        point->scenario = read_scenario(sweep, number, true, error);
    }
    return point->scenario != NULL;
}

void plan_point_clear(PlanSweepPoint *point)
{
    g_clear_pointer(&point->net, petri_net_free);
    g_clear_pointer(&point->scenario, model_scenario_free);
    g_clear_pointer(&point->settings, g_ptr_array_unref);
}

/* Journals are searched by id, so the text that the next functions make for it is a part of their
 * format, down to the order of the keys. The fixtures of saved sweeps hold it still. */

/* 1 s and 1000 ms are one value, and a file is known by its bytes. A number that is too long for a
 * double, as a seed may be, is not rounded. */
static void describe_input(GString *meaning, const ModelInput *input)
{
    BaseQuantity quantity;
    if (model_key_find(input->key)->read == model_read_path)
        g_string_append_printf(meaning, "%s\n", input->key);
    else if (base_parse_quantity(input->text, PLAN_ANY_DIMENSION, &quantity, NULL) &&
             quantity.value < 0x1p53)
        g_string_append_printf(meaning, "%s %d %a\n", input->key, quantity.dimension,
                               quantity.value);
    else
        g_string_append_printf(meaning, "%s %zu=%s\n", input->key, strlen(input->text),
                               input->text);
}

static bool describe_file(GString *meaning, PlanInputs *inputs, const char *path, GError **error)
{
    PlanDigest digest;
    if (!plan_inputs_digest(inputs, path, &digest, error))
        return false;
    g_string_append_printf(meaning, "file %s\n", digest.text);
    return true;
}

static bool describe_scenario(GString *meaning, PlanInputs *inputs, const ModelScenario *scenario,
                              GError **error)
{
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        if (!g_str_has_prefix(input->key, "plan."))
            describe_input(meaning, input);
    }
    for (unsigned i = 0; i < scenario->files->len; i++) {
        const char *path = scenario->files->pdata[i];
        if (path == scenario->plan.catalogue)
            plan_inputs_spare(inputs, path);
        else if (!describe_file(meaning, inputs, path, error))
            return false;
    }
    return true;
}

static bool describe_net(GString *meaning, PlanInputs *inputs, const PetriNet *net, GError **error)
{
    for (unsigned i = 0; i < net->parameters->len; i++) {
        const PetriParameter *parameter = net->parameters->pdata[i];
        g_string_append(meaning, parameter->name);
        for (unsigned word = 0; word < parameter->colour->width; word++) {
            guint64 bits;
            memcpy(&bits, &parameter->value[word], sizeof bits);
            g_string_append_printf(meaning, " %" G_GUINT64_FORMAT, bits);
        }
        g_string_append_c(meaning, '\n');
    }
    for (unsigned i = 0; i < net->files->len; i++) {
        if (!describe_file(meaning, inputs, net->files->pdata[i], error))
            return false;
    }
    return true;
}

bool plan_point_id(const PlanSweep *sweep, const PlanSweepPoint *point, PlanDigest *id,
                   GError **error)
{
    const PetriExperiment *run = &sweep->model.experiment;
    g_autoptr(GString) meaning = g_string_new(NULL);
    if (!point->scenario)
        g_string_append_printf(meaning, " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %a %a %u\n",
                               run->seed, run->firings, run->until, run->precision,
                               run->replications);
    if ((point->scenario && !describe_scenario(meaning, sweep->inputs, point->scenario, error)) ||
        (point->net && !describe_net(meaning, sweep->inputs, point->net, error)))
        return false;
    *id = plan_digest_of(meaning->str, meaning->len);
    return true;
}

/* The row shows the point's values already, and a line's number is no part of the reason. */
static const char *without_place(const PlanSweep *sweep, size_t number, const char *message)
{
    for (size_t axis = 0; axis < plan_grid_axes(sweep->model.grid); axis++) {
        g_autofree char *assignment = assignment_of(sweep->model.grid, number, axis);
        g_autofree char *flag = g_strconcat("--vary ", assignment, ": ", NULL);
        if (g_str_has_prefix(message, flag))
            return message + strlen(flag);
    }
    const char *path = sweep->model.path, *rest = message;
    if (g_str_has_prefix(message, "--set:"))
        rest += strlen("--set");
    else if (!sweep->model.is_net && g_str_has_prefix(message, path))
        rest += strlen(path);
    rest += strspn(rest, ":0123456789");
    return *rest == ' ' ? rest + 1 : message;
}

PlanRow *plan_point_impossible(const PlanSweep *sweep, size_t number, const GError *cause)
{
    return plan_row_without_figures(PLAN_ROW_IMPOSSIBLE,
                                    without_place(sweep, number, cause->message));
}

static bool goes_on(SimProgress progress G_GNUC_UNUSED, void *means)
{
    return !*((const PlanPointMeans *)means)->is_stopped;
}

static PlanRow *run_net(const PlanSweep *sweep, const PlanSweepPoint *point, PlanPointMeans means)
{
    PetriExperiment experiment = sweep->model.experiment;
    experiment.threads = means.threads;
    experiment.progress = goes_on;
    experiment.data = &means;
    g_autoptr(GError) cause = NULL;
    g_autoptr(PetriResult) result = petri_experiment_run(point->net, experiment, &cause);
    if (!result)
        return plan_row_without_figures(PLAN_ROW_FAILED, cause->message);
    return result->outcome == SIM_RUN_UNFINISHED ? NULL : plan_row_of_net(point->net, result);
}

static PlanRow *run_cluster(const PlanSweep *sweep, const PlanSweepPoint *point,
                            PlanPointMeans means)
{
    const ModelScenario *scenario = point->scenario;
    g_autoptr(GError) cause = NULL;
    g_auto(ModelSupply) supply = {0};
    if (!model_stock_take(means.stock, scenario, &supply, &cause) ||
        !model_supply_fits(&supply, scenario, &cause))
        return plan_point_impossible(sweep, point->number, cause);
    /* The doubts about scaled work are in the whole profile. */
    ModelRunOptions options = {.threads = means.threads,
                               .settings = (const char *const *)point->settings->pdata,
                               .progress = goes_on,
                               .data = &means,
                               .is_brief = !model_scenario_input(scenario, "work.scale_to"),
                               .work = supply.work};
    g_autoptr(ModelResult) result = model_simulate(scenario, supply.collection, options, &cause);
    if (!result)
        return plan_row_without_figures(PLAN_ROW_FAILED,
                                        without_place(sweep, point->number, cause->message));
    if (result->outcome == SIM_RUN_UNFINISHED)
        return NULL;
    PlanRow *row = plan_row_of_cluster(scenario, result);
    g_auto(GStrv) doubts = model_list_doubts(scenario, result);
    for (char **doubt = doubts; *doubt; doubt++)
        g_ptr_array_add(row->warnings, g_strdup(*doubt));
    return row;
}

static PlanRow *run_workflow(const PlanSweep *sweep, const PlanSweepPoint *point,
                             PlanPointMeans means)
{
    ModelWorkflowOptions options = {means.threads, (const char *const *)point->settings->pdata,
                                    goes_on, .data = &means};
    g_autoptr(GError) cause = NULL;
    g_autoptr(ModelWorkflowResult) result =
        model_workflow_simulate(point->scenario, options, &cause);
    if (!result)
        return plan_row_without_figures(PLAN_ROW_FAILED,
                                        without_place(sweep, point->number, cause->message));
    return result->outcome == SIM_RUN_UNFINISHED ? NULL : plan_row_of_workflow(result);
}

static bool is_as_checked(const PlanSweep *sweep, const PlanSweepPoint *point, GError **error)
{
    PlanDigest id;
    if (!plan_point_id(sweep, point, &id, error))
        return false;
    if (g_str_equal(id.text, sweep->ids[point->number].text))
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s: one of its files changed while the sweep ran; run the sweep again",
                sweep->model.path);
    return false;
}

PlanRow *plan_point_run(const PlanSweep *sweep, size_t number, PlanPointMeans means, GError **error)
{
    g_auto(PlanSweepPoint) point = {0};
    if (!plan_point_read(sweep, number, &point, error)) {
        g_prefix_error(error, "a file changed while the sweep ran: ");
        return NULL;
    }
    if (!is_as_checked(sweep, &point, error) || *means.is_stopped)
        return NULL;
    g_autoptr(PlanRow) row = (!point.scenario               ? run_net
                              : point.scenario->is_workflow ? run_workflow
                                                            : run_cluster)(sweep, &point, means);
    /* A simulation reads files as it goes. */
    return is_as_checked(sweep, &point, error) ? g_steal_pointer(&row) : NULL;
}
