/* Which figures a sweep shows. */
#include "cli/sweep/parts.h"

#include <math.h>
#include <string.h>

enum { MOST_HEADLINES = 6 };

GPtrArray *cli_sweep_columns(const PlanSweep *sweep)
{
    GPtrArray *columns = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t point = 0; point < sweep->points; point++) {
        const PlanRow *row = sweep->rows[point];
        for (unsigned i = 0; row && i < row->figures->len; i++) {
            PlanFigure *figure = &g_array_index(row->figures, PlanFigure, i);
            if (g_hash_table_add(seen, (void *)figure->name))
                g_ptr_array_add(columns, figure);
        }
    }
    return columns;
}

SimEstimate cli_sweep_estimate(const PlanRow *row, const PlanFigure *column)
{
    const PlanFigure *figure = plan_row_figure(row, column->name);
    return figure ? figure->estimate : (SimEstimate){NAN, NAN, NAN};
}

static bool is_ever_above_zero(const PlanSweep *sweep, const PlanFigure *column)
{
    for (size_t point = 0; point < sweep->points; point++) {
        if (cli_sweep_estimate(sweep->rows[point], column).value > 0)
            return true;
    }
    return false;
}

/* Each point of such a sweep runs until it is precise, so their totals cannot be compared. */
static bool has_unlike_lengths(const PlanSweep *sweep)
{
    const PetriExperiment *run = &sweep->model.experiment;
    for (size_t point = 0; !run->firings && run->until == 0 && point < sweep->points; point++) {
        if (sweep->rows[point] && g_str_equal(sweep->rows[point]->verdict, "running"))
            return true;
    }
    return false;
}

GPtrArray *cli_sweep_headlines(const PlanSweep *sweep)
{
    static const char *const of_scenario[] = {"throughput",
                                              "latency.mean",
                                              "latency.p99",
                                              "worst_period.p99",
                                              "refused",
                                              "timed_out",
                                              "partial",
                                              "workflow.duration",
                                              "workflow.first_shard",
                                              "workflow.peak_storage",
                                              "workflow.shards",
                                              NULL};
    static const char *const of_net[] = {"monitors.*.mean", "ledger.*", "time", "firings", NULL};
    g_autoptr(GPtrArray) columns = cli_sweep_columns(sweep);
    GPtrArray *headlines = g_ptr_array_new();
    for (const char *const *pattern = sweep->model.is_net ? of_net : of_scenario; *pattern;
         pattern++) {
        for (unsigned i = 0; i < columns->len && headlines->len < MOST_HEADLINES; i++) {
            PlanFigure *column = columns->pdata[i];
            if (g_pattern_match_simple(*pattern, column->name) &&
                (column->kind != MODEL_SHARE || is_ever_above_zero(sweep, column)))
                g_ptr_array_add(headlines, column);
        }
        /* How long a net ran says little if it measures something. */
        if (sweep->model.is_net && headlines->len > 0 &&
            (g_str_equal(*pattern, "ledger.*") || has_unlike_lengths(sweep)))
            break;
    }
    return headlines;
}

char *cli_sweep_label(const PlanFigure *figure)
{
    const char *name = figure->name, *rest = strchr(name, '.');
    if (g_str_has_prefix(name, "monitors."))
        return g_strndup(rest + 1, strrchr(name, '.') - rest - 1);
    if (g_str_has_prefix(name, "latency.") || g_str_has_prefix(name, "ledger."))
        return g_strdup(rest + 1);
    return g_strdelimit(g_strdup(g_str_has_prefix(name, "workflow.") ? rest + 1 : name), "._", ' ');
}

const char *cli_sweep_short_key(const PlanSweep *sweep, size_t axis)
{
    const char *key = plan_grid_axis(sweep->model.grid, axis)->key;
    bool is_plain = g_str_has_prefix(key, "cluster.") || g_str_has_prefix(key, "load.") ||
                    g_str_has_prefix(key, "workflow.");
    return is_plain && !sweep->model.is_net ? strchr(key, '.') + 1 : key;
}

double cli_sweep_utilisation(const PlanRow *row)
{
    g_autofree char *name = g_strconcat("utilisation.", row ? row->bottleneck : NULL, NULL);
    return cli_sweep_estimate(row, &(PlanFigure){.name = name}).value;
}

bool cli_sweep_quantity(const char *value, BaseQuantity *quantity)
{
    return base_parse_quantity(value, PLAN_ANY_DIMENSION, quantity, NULL);
}
