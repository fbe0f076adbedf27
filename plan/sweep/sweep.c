/* Checking a sweep. Mistakes are first looked for in a sample of the points, so that a large grid
 * is refused as quickly as a small one. */
#include "plan/sweep/sweep.h"

#include "config.h"
#include "models/limits.h"
#include "models/scenario/values.h"
#include "plan/sweep/point.h"

#include <string.h>

enum { MOST_SAMPLED = 2000 };

/* NULL if it can be read. */
static GError *fault_of(const PlanSweep *sweep, size_t number)
{
    g_auto(PlanSweepPoint) point = {0};
    GError *fault = NULL;
    plan_point_read(sweep, number, &point, &fault);
    return fault;
}

/* A prime step visits every point of a small slice, and follows no axis of a large one. */
static bool seems_impossible(const PlanSweep *sweep, PlanSlice slice)
{
    const guint64 step = 2654435761;
    for (guint64 i = 0; i < MIN(slice.count, MOST_SAMPLED); i++) {
        g_autoptr(GError) fault =
            fault_of(sweep, plan_slice_point(slice, slice.count - 1 - i * step % slice.count));
        if (!fault)
            return false;
    }
    return true;
}

/* A net takes every setting for a --set. */
static bool is_about_setting(const GError *fault, const char *key)
{
    g_autofree char *quoted = g_strconcat(" ", key, "=", NULL);
    const char *second_line = strchr(fault->message, '\n');
    return fault->code == BASE_ERROR_SETTING && second_line && strstr(second_line, quoted);
}

/* Takes `fault`. Returns false. */
static bool refuse(const PlanSweep *sweep, GError *fault, GError **error)
{
    for (size_t axis = 0; axis < plan_grid_axes(sweep->model.grid); axis++) {
        if (!is_about_setting(fault, plan_grid_axis(sweep->model.grid, axis)->key))
            continue;
        g_set_error(error, BASE_ERROR, fault->code, "--vary%s", fault->message + strlen("--set"));
        g_error_free(fault);
        return false;
    }
    g_propagate_error(error, fault);
    return false;
}

static bool is_wrong_in_itself(const GError *fault)
{
    return g_error_matches(fault, BASE_ERROR, BASE_ERROR_USAGE);
}

static bool names_a_file(const PlanSweep *sweep, const char *name)
{
    const ModelKey *key = sweep->model.is_net ? NULL : model_key_find(name);
    return key && key->read == model_read_path;
}

/* A parameter's range may depend on another parameter, so its value is wrong only if no other
 * values make it right. */
static bool check_value(const PlanSweep *sweep, size_t axis, size_t value, GError **error)
{
    const char *key = plan_grid_axis(sweep->model.grid, axis)->key;
    PlanSlice slice = plan_slice_at(sweep->model.grid, axis, value);
    g_autoptr(GError) fault = fault_of(sweep, plan_slice_point(slice, 0));
    bool is_wrong = fault && (is_wrong_in_itself(fault) ||
                              ((is_about_setting(fault, key) || names_a_file(sweep, key)) &&
                               seems_impossible(sweep, slice)));
    return !is_wrong || refuse(sweep, g_steal_pointer(&fault), error);
}

static bool goes_on(PlanWatch watch, size_t done, size_t goal, GError **error)
{
    if (!watch.report || watch.report(done, goal, watch.data))
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT, "interrupted before any simulation");
    return false;
}

static bool check_sample(const PlanSweep *sweep, PlanWatch watch, GError **error)
{
    const PlanGrid *grid = sweep->model.grid;
    if (seems_impossible(sweep, (PlanSlice){sweep->points, .stride = 1, .values = 1}))
        return refuse(sweep, fault_of(sweep, 0), error);
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        /* A range is wrong at its ends, and most often goes too far. */
        size_t count = plan_grid_axis(grid, axis)->values->len;
        for (size_t value = count; value-- > 0;) {
            if (value >= MOST_SAMPLED / 2 && value + MOST_SAMPLED / 2 < count)
                continue;
            if (!check_value(sweep, axis, value, error) || !goes_on(watch, 0, sweep->points, error))
                return false;
        }
    }
    return true;
}

/* `seen` has each path with its place among a scenario's, since a good log is a bad index. */
static bool is_admitted(const PlanSweep *sweep, const PlanSweepPoint *point, GHashTable *seen,
                        GError **error)
{
    const PlanSweepModel *model = &sweep->model;
    const ModelScenario *scenario = point->scenario;
    if (!scenario)
        return !model->admits_net || model->admits_net(point->net, model->data, error);
    bool has_new_files = false;
    for (unsigned i = 0; i < scenario->files->len; i++) {
        const char *path = scenario->files->pdata[i];
        PlanDigest digest;
        if (path == scenario->plan.catalogue ||
            !g_hash_table_add(seen, g_strdup_printf("%u %s", i, path)))
            continue;
        if (!plan_inputs_digest(sweep->inputs, path, &digest, error))
            return false;
        has_new_files = true;
    }
    return !model->admits_scenario ||
           model->admits_scenario(scenario, has_new_files, model->data, error);
}

static bool check_point(PlanSweep *sweep, size_t number, GHashTable *seen, GError **error)
{
    g_auto(PlanSweepPoint) point = {0};
    g_autoptr(GError) fault = NULL;
    if (plan_point_read(sweep, number, &point, &fault))
        return is_admitted(sweep, &point, seen, error) &&
               plan_point_id(sweep, &point, &sweep->ids[number], error);
    if (is_wrong_in_itself(fault))
        return refuse(sweep, g_steal_pointer(&fault), error);
    sweep->rows[number] = plan_point_impossible(sweep, number, fault);
    return true;
}

/* Two builds may differ and have one version, so the program's bytes count where they can be read.
 */
static PlanDigest digest_program(void)
{
    PlanDigest digest;
    return plan_digest_file("/proc/self/exe", &digest) == 0
               ? digest
               : plan_digest_of(PACKAGE_STRING, strlen(PACKAGE_STRING));
}

PlanSweep *plan_sweep_new(PlanSweepModel model, PlanWatch watch, GError **error)
{
    g_autoptr(PlanSweep) sweep = g_new0(PlanSweep, 1);
    sweep->model = model;
    sweep->inputs = plan_inputs_new();
    sweep->build = digest_program();
    sweep->points = plan_grid_points(model.grid);
    sweep->ids = g_new0(PlanDigest, sweep->points);
    sweep->rows = g_new0(PlanRow *, sweep->points);
    plan_inputs_spare(sweep->inputs, model.path);
    if (!model.is_net)
        sweep->source = base_source_read(model.path, MODEL_MAX_SCENARIO_BYTES, error);
    if ((!model.is_net && !sweep->source) || !check_sample(sweep, watch, error))
        return NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t number = 0; number < sweep->points; number++) {
        if (!check_point(sweep, number, seen, error) ||
            !goes_on(watch, number + 1, sweep->points, error))
            return NULL;
    }
    return g_steal_pointer(&sweep);
}

void plan_sweep_free(PlanSweep *sweep)
{
    for (size_t number = 0; number < sweep->points; number++)
        plan_row_unref(sweep->rows[number]);
    g_free(sweep->rows);
    g_free(sweep->ids);
    plan_inputs_free(sweep->inputs);
    g_clear_pointer(&sweep->source, base_source_free);
    g_free(sweep);
}

size_t plan_sweep_count(const PlanSweep *sweep, PlanRowState state)
{
    size_t count = 0;
    for (size_t number = 0; number < sweep->points; number++)
        count += sweep->rows[number] && sweep->rows[number]->state == state;
    return count;
}

size_t plan_sweep_left(const PlanSweep *sweep)
{
    size_t count = 0;
    for (size_t number = 0; number < sweep->points; number++)
        count += !sweep->rows[number];
    return count;
}

char *plan_sweep_describe(const PlanSweep *sweep, size_t point)
{
    const PlanGrid *grid = sweep->model.grid;
    GString *text = g_string_new(NULL);
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++)
        g_string_append_printf(text, "%s%s=%s", axis ? ", " : "", plan_grid_axis(grid, axis)->key,
                               plan_grid_value(grid, point, axis));
    return g_string_free(text, false);
}
