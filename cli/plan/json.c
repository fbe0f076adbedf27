/* docs/planning.md lists the keys. */
#include "cli/plan/report.h"
#include "cli/report/explanation.h"
#include "cli/report/point.h"

#include <math.h>

/* Takes `text`. */
static void add_text(JsonBuilder *json, const char *name, char *text)
{
    cli_json_string(json, name, text);
    g_free(text);
}

static void add_finding(JsonBuilder *json, const CliPlan *plan, const PlanFinding *finding)
{
    cli_json_string(json, "judgement", plan_judgement_name(finding->judgement));
    cli_json_string(json, "outcome", cli_plan_outcomes[cli_plan_outcome(finding)].key);
    add_text(json, "reason", cli_plan_reason(plan, finding));
    if (finding->ground != PLAN_SIMULATED)
        return;
    cli_json_count(json, "queries", finding->queries);
    cli_json_bool(json, "fresh_seeds", finding->is_fresh);
    cli_json_string(json, "bottleneck", model_resource_name(finding->bottleneck));
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++)
        cli_add_estimate(json, plan_measure_names[measure], finding->measures.of[measure]);
}

static void add_candidate(JsonBuilder *json, const char *name, const CliPlan *plan,
                          const PlanCandidate *candidate)
{
    if (!candidate) {
        cli_json_null(json, name);
        return;
    }
    cli_json_begin_object(json, name);
    cli_json_string(json, "machine", plan_brief_machine(plan->brief, candidate->choice)->name);
    cli_json_count(json, "machines", candidate->machines);
    cli_json_number(json, "price", candidate->price);
    cli_json_count(json, "n", candidate->n);
    if (candidate->k == MODEL_UNLIMITED)
        cli_json_string(json, "k", "unlimited");
    else
        cli_json_count(json, "k", candidate->k);
    cli_json_count(json, "p", candidate->p);
    cli_json_string(json, "mode", candidate->mode == MODEL_SYNC ? "sync" : "async");
    cli_add_point_json(json, plan->brief->grid, candidate->choice.point);
    add_finding(json, plan, &candidate->finding);
    cli_json_end_object(json);
}

static void add_candidates(JsonBuilder *json, const char *name, const CliPlan *plan,
                           const GPtrArray *candidates)
{
    cli_json_begin_array(json, name);
    for (unsigned i = 0; i < candidates->len; i++)
        add_candidate(json, NULL, plan, candidates->pdata[i]);
    cli_json_end_array(json);
}

static void add_search(JsonBuilder *json, const CliPlan *plan)
{
    size_t counts[CLI_OUTCOMES];
    cli_json_count(json, "candidates", plan->purchase->candidates->len);
    cli_json_count(json, "runs", plan->purchase->runs);
    cli_plan_tally(plan, counts);
    cli_json_begin_object(json, "cheaper_by_outcome");
    for (unsigned outcome = 0; outcome < CLI_OUTCOMES; outcome++)
        cli_json_count(json, cli_plan_outcomes[outcome].key, counts[outcome]);
    cli_json_end_object(json);
    g_autoptr(GPtrArray) cheaper = cli_plan_cheaper_purchases(plan);
    add_candidates(json, "cheaper", plan, cheaper);
    add_candidates(json, "runners_up", plan, plan->purchase->runners_up);
}

static void add_headroom(JsonBuilder *json, const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    cli_json_begin_object(json, "headroom");
    if (purchase->traffic) {
        cli_json_begin_object(json, "traffic");
        cli_add_estimate(json, "capacity", purchase->traffic->rate);
        add_text(json, "limit", cli_plan_traffic(plan));
        cli_json_end_object(json);
    }
    if (purchase->data.meets > 0) {
        cli_json_begin_object(json, "data");
        cli_json_number(json, "meets", purchase->data.meets);
        cli_json_number(json, "misses", purchase->data.misses > 0 ? purchase->data.misses : NAN);
        add_text(json, "limit", cli_plan_data(plan));
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

static void add_sensitivities(JsonBuilder *json, const CliPlan *plan)
{
    static const char *const changes[] = {[PLAN_SAME_PURCHASE] = "none",
                                          [PLAN_CHEAPER_WILL_DO] = "cheaper",
                                          [PLAN_TOO_CLOSE_TO_SAY] = "close",
                                          [PLAN_NEEDS_ANOTHER] = "another"};
    const GArray *all = plan->purchase->sensitivities;
    cli_json_begin_array(json, "sensitivity");
    for (unsigned i = 0; all && i < all->len; i++) {
        const PlanSensitivity *each = &g_array_index(all, PlanSensitivity, i);
        cli_json_begin_object(json, NULL);
        cli_json_string(json, "key", each->input->key);
        cli_json_number(json, "factor", each->factor);
        cli_json_string(json, "change", changes[each->change]);
        if (each->instead) {
            cli_json_string(json, "machine",
                            plan_brief_machine(plan->brief, each->instead->choice)->name);
            cli_json_count(json, "machines", each->instead->machines);
            cli_json_number(json, "price", each->instead->price);
        }
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
}

void cli_print_plan_json(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    g_autoptr(JsonBuilder) json = cli_json_new();
    add_text(json, "answer", cli_plan_recommendation(plan));
    add_candidate(json, "best", plan, purchase->best);
    add_candidate(json, "closest", plan, purchase->best ? NULL : purchase->chosen);
    cli_json_string(json, "currency", plan->brief->catalogue->currency);
    cli_json_number(json, "years", plan->brief->years > 0 ? plan->brief->years : NAN);
    cli_json_bool(json, "complete", !purchase->is_interrupted);
    add_search(json, plan);
    add_headroom(json, plan);
    add_sensitivities(json, plan);
    g_auto(GStrv) caveats = cli_plan_caveats(plan);
    cli_json_begin_array(json, "notes");
    for (char **caveat = caveats; *caveat; caveat++)
        cli_json_string(json, NULL, *caveat);
    cli_json_end_array(json);
    add_text(json, "simulate", cli_plan_simulation(plan));
    if (purchase->result)
        cli_add_explanation_json(json, purchase->scenario, purchase->result);
    if (purchase->scenario)
        cli_add_inputs_json(json, purchase->scenario);
    cli_json_print(json);
}
