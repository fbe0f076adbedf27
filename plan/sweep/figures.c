/* What a row keeps of a result. */
#include "plan/sweep/row.h"

#include "models/cluster/simulate.h"
#include "models/parts/traffic/breakdown.h"
#include "plan/target.h"

#include <math.h>
#include <string.h>

static const SimEstimate unknown = {NAN, NAN, NAN};

static void add_estimate(PlanRow *row, const char *group, const char *name, ModelFigureKind kind,
                         SimEstimate estimate)
{
    g_autofree char *path = g_strconcat(group, name, NULL);
    plan_row_add(row, (PlanFigure){path, kind, true, estimate});
}

static void add_total(PlanRow *row, const char *group, const char *name, ModelFigureKind kind,
                      double total)
{
    g_autofree char *path = g_strconcat(group, name, NULL);
    plan_row_add(row, (PlanFigure){path, kind, false, {.value = total}});
}

/* `of` has the mean and the percentiles, in the order of PlanMeasure. */
static void add_spread(PlanRow *row, const char *group, ModelFigureKind kind,
                       const SimEstimate of[PLAN_REFUSED], bool is_known)
{
    for (PlanMeasure measure = 0; !plan_measure_is_share(measure); measure++)
        add_estimate(row, group, plan_measure_names[measure], kind,
                     is_known ? of[measure] : unknown);
}

static void add_latencies(PlanRow *row, const ModelScenario *scenario, const ModelResult *result)
{
    ModelFigureKind kind = scenario->units == MODEL_SECONDS ? MODEL_TIME : MODEL_NUMBER;
    bool keeps_up = result->verdict != SIM_VERDICT_OVERLOADED;
    const SimEstimate whole[] = {result->latency.mean, result->latency.p50, result->latency.p95,
                                 result->latency.p99};
    add_spread(row, "latency.", kind, whole, keeps_up);
    const ModelBreakdown *breakdown = result->breakdown;
    PlanMeasures worst = plan_measures_of(result);
    if (breakdown && breakdown->period_count > 0)
        add_spread(row, "worst_period.", kind, worst.of, keeps_up);
    for (uint32_t i = 0; breakdown && i < breakdown->class_count; i++) {
        const ModelSlice *slice = &breakdown->classes[i];
        g_autofree char *group =
            g_strconcat("classes.", scenario->load.classes.each[i].name, ".latency.", NULL);
        add_estimate(row, group, "mean", kind, keeps_up ? slice->mean : unknown);
        add_estimate(row, group, "p99", kind, keeps_up ? slice->p99 : unknown);
    }
}

static void add_usage(PlanRow *row, const ModelResult *result)
{
    for (ModelResource resource = 0; resource < MODEL_RESOURCES; resource++) {
        if (!isnan(result->utilisation[resource]))
            add_total(row, "utilisation.", model_resource_name(resource), MODEL_SHARE,
                      result->utilisation[resource]);
    }
    add_total(row, "ledger.", "fetched", MODEL_NUMBER, result->ledger.fetched);
    add_total(row, "ledger.", "ranked", MODEL_NUMBER, result->ledger.ranked);
    add_total(row, "ledger.", "messages", MODEL_NUMBER, result->ledger.messages);
    add_total(row, "", "queries", MODEL_COUNT, (double)result->queries);
    add_total(row, "", "replications", MODEL_COUNT, result->replications);
}

/* "Overloaded" is an answer, even if it was the backlog that ended the run. */
static char *why_cluster_stopped(const ModelResult *result)
{
    if (result->outcome == SIM_RUN_LIMITED && result->verdict != SIM_VERDICT_OVERLOADED)
        return g_strconcat("stopped early: ", result->limit, NULL);
    if (result->outcome == SIM_RUN_CAPPED)
        return g_strdup_printf("not yet precise after %s queries; set run.queries to go further",
                               base_format_count(MODEL_MOST_UNASKED_QUERIES).text);
    if (result->outcome == SIM_RUN_ENDED)
        return g_strdup("the net came to its end before all the queries had arrived");
    return NULL;
}

/* Takes `why`, which is NULL for a run that is complete. */
static PlanRow *new_row(const char *verdict, char *why)
{
    PlanRow *row = plan_row_new(why ? PLAN_ROW_STOPPED : PLAN_ROW_COMPLETE, verdict);
    row->note = why ? g_strdelimit(why, "\n", ' ') : NULL;
    return row;
}

PlanRow *plan_row_of_cluster(const ModelScenario *scenario, const ModelResult *result)
{
    PlanRow *row = new_row(sim_verdict_name(result->verdict), why_cluster_stopped(result));
    bool in_seconds = scenario->units == MODEL_SECONDS;
    ModelFigureKind rate = in_seconds ? MODEL_RATE : MODEL_NUMBER;
    row->units = g_intern_string(in_seconds ? "seconds" : "cost units");
    row->bottleneck = g_intern_string(model_resource_name(result->bottleneck));
    add_estimate(row, "", "throughput", rate, result->throughput);
    add_latencies(row, scenario, result);
    add_estimate(row, "", "capacity", rate,
                 result->verdict == SIM_VERDICT_OVERLOADED ? result->capacity : unknown);
    add_estimate(row, "", "refused", MODEL_SHARE, result->refused);
    add_estimate(row, "", "timed_out", MODEL_SHARE, result->timed_out);
    add_estimate(row, "", "partial", MODEL_SHARE, result->partial);
    for (unsigned i = 0; i < result->figures->len; i++) {
        const ModelFigure *own = &g_array_index(result->figures, ModelFigure, i);
        plan_row_add(row, (PlanFigure){own->key, own->kind, own->is_estimate, own->estimate});
    }
    add_usage(row, result);
    return row;
}

static char *why_net_stopped(const PetriNet *net, const PetriResult *result)
{
    if (result->outcome == SIM_RUN_LIMITED)
        return g_strconcat("stopped early: ", result->limit, NULL);
    if (result->outcome == SIM_RUN_CAPPED)
        return g_strdup_printf("not yet precise after %s firings; --firings or --until sets the "
                               "length",
                               base_format_count(PETRI_MOST_UNASKED_FIRINGS).text);
    if (result->dead_marking && net->final)
        return g_strdup_printf("at time %s the net was dead, and its \"final\" did not hold",
                               base_format_number(result->dead_time).text);
    return NULL;
}

static const char *net_verdict(const PetriResult *result)
{
    if (result->dead_marking)
        return "dead";
    for (unsigned i = 0; i < result->monitor_count; i++) {
        if (result->monitors[i].growing)
            return "growing";
    }
    return result->ended ? "ended" : "running";
}

PlanRow *plan_row_of_net(const PetriNet *net, const PetriResult *result)
{
    PlanRow *row = new_row(net_verdict(result), why_net_stopped(net, result));
    for (unsigned i = 0; i < result->monitor_count; i++) {
        const PetriMonitor *monitor = net->monitors->pdata[i];
        const PetriMonitorResult *own = &result->monitors[i];
        g_autofree char *group = g_strconcat("monitors.", monitor->name, ".", NULL);
        add_spread(row, group, MODEL_NUMBER,
                   (const SimEstimate[]){own->mean, own->p50, own->p95, own->p99}, !own->growing);
    }
    for (unsigned i = 0; i < net->counters->len; i++)
        add_total(row, "ledger.", net->counters->pdata[i], MODEL_NUMBER, result->counters[i]);
    add_total(row, "", "time", MODEL_NUMBER, result->time);
    add_total(row, "", "firings", MODEL_COUNT, (double)result->firings);
    add_total(row, "", "replications", MODEL_COUNT, result->replications);
    char *doubt = petri_result_doubt(result);
    if (doubt)
        g_ptr_array_add(row->warnings, doubt);
    return row;
}

PlanRow *plan_row_of_workflow(const ModelWorkflowResult *result)
{
    PlanRow *row = plan_row_new(PLAN_ROW_COMPLETE, model_workflow_verdict(result));
    row->units = g_intern_static_string("seconds");
    row->note = result->stuck ? g_strndup(result->stuck, strcspn(result->stuck, "\n")) : NULL;
    for (ModelWorkflowFigure figure = 0; figure < MODEL_WORKFLOW_FIGURES; figure++)
        add_estimate(row, "workflow.", model_workflow_figures[figure].key,
                     model_workflow_figures[figure].kind, result->of[figure]);
    add_total(row, "workflow.", "files", MODEL_COUNT, (double)result->files);
    if (result->stuck)
        return row;
    add_total(row, "workflow.", "shards", MODEL_COUNT, (double)result->shards);
    row->bottleneck = g_intern_static_string(model_stage_names[result->bottleneck]);
    for (ModelStage stage = 0; stage < MODEL_STAGES; stage++) {
        if (!isnan(result->utilisation[stage]))
            add_total(row, "utilisation.", model_stage_names[stage], MODEL_SHARE,
                      result->utilisation[stage]);
    }
    for (unsigned i = 0; i < result->warnings->len; i++)
        g_ptr_array_add(row->warnings, g_strdup(result->warnings->pdata[i]));
    return row;
}
