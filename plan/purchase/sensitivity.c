#include "plan/purchase/sensitivity.h"

#include "plan/purchase/effect.h"
#include "plan/purchase/multiple.h"
#include "plan/purchase/search.h"

#include <string.h>

enum { NEAREST_MISSES = 4, NEAREST_OF_A_KIND = 2, MOST_DEARER = 2048, MOST_DEARER_RUNS = 48 };

typedef struct {
    PlanBench *bench;
    GPtrArray *cheaper, *winner, *dearer; /* each by rising price */
    GPtrArray *safe;                      /* the dearer ones that have met the target */
    unsigned top_level;
    PlanEffects *effects;
} Study;

/* The rest are choices, which cannot be off. */
static bool is_assumed_amount(const ModelScenario *scenario, const ModelInput *input)
{
    bool is_of_the_world =
        g_str_has_prefix(input->key, "costs.") || g_str_has_prefix(input->key, "machine.") ||
        g_str_has_prefix(input->key, "load.") || g_str_has_prefix(input->key, "faults.") ||
        g_str_has_prefix(input->key, "work.generate.") ||
        strcmp(input->key, "work.scale_to") == 0 || strcmp(input->key, "work.service") == 0;
    bool is_unused =
        g_str_has_suffix(input->key, ".seed") || g_str_has_suffix(input->key, ".queries") ||
        g_str_has_suffix(input->key, ".machine") || g_str_has_suffix(input->key, ".machines") ||
        strcmp(input->key, "load.daily.day") == 0 || strcmp(input->key, "faults.down") == 0 ||
        (strcmp(input->key, "costs.barrier") == 0 && scenario->cluster.mode != MODEL_SYNC);
    if (input->origin != MODEL_ASSUMED || !is_of_the_world || is_unused)
        return false;
    g_autofree char *multiple = plan_multiple_of(input, 1);
    return multiple != NULL;
}

static PlanConditions conditions_of(const PlanSensitivity *sensitivity)
{
    return (PlanConditions){.key = sensitivity->input->key, .factor = sensitivity->factor};
}

/* Not if that takes it out of its range, as with a share of over 100%. */
static bool can_be_so(const Study *study, const PlanSensitivity *sensitivity)
{
    const PlanCandidate *winner = study->winner->pdata[0];
    g_autoptr(ModelScenario) scenario = plan_candidate_scenario(study->bench->brief, winner->choice,
                                                                conditions_of(sensitivity), NULL);
    return scenario != NULL;
}

typedef struct {
    const PlanCandidate *found; /* among the originals, or NULL */
    PlanJudgement first;        /* of the first of them */
} Answer;

/* It passed the search and then failed its confirmation, and may well do so again. */
static bool is_suspect(const PlanCandidate *candidate)
{
    return candidate->finding.is_fresh && candidate->finding.judgement != PLAN_MEETS;
}

/* Searches copies, about which nothing is known. */
static Answer search_again(const Study *study, const GPtrArray *originals, PlanSearch search)
{
    g_autoptr(GArray) copies =
        g_array_sized_new(false, false, sizeof(PlanCandidate), originals->len);
    g_array_set_clear_func(copies, (GDestroyNotify)plan_candidate_clear);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (unsigned i = 0; i < originals->len; i++) {
        PlanCandidate *copy =
            &g_array_index(g_array_append_vals(copies, originals->pdata[i], 1), PlanCandidate, i);
        copy->finding = (PlanFinding){0};
        g_ptr_array_add(list, copy);
    }
    const PlanCandidate *first = (const void *)copies->data;
    PlanCandidate *found = plan_search(study->bench, list, search);
    while (found && !study->bench->is_interrupted && is_suspect(originals->pdata[found - first]) &&
           !plan_trial_confirm(study->bench, found, search.conditions, NULL))
        found = plan_search(study->bench, list, search);
    return (Answer){found ? originals->pdata[found - first] : NULL,
                    list->len > 0 ? first->finding.judgement : PLAN_FAILS};
}

static const PlanCandidate *find_cheaper(const Study *study, PlanConditions conditions)
{
    g_autoptr(GPtrArray) helped = g_ptr_array_new();
    for (unsigned i = 0; i < study->cheaper->len; i++) {
        if (plan_effect_of(study->effects, study->cheaper->pdata[i], conditions).may_help)
            g_ptr_array_add(helped, study->cheaper->pdata[i]);
    }
    return search_again(study, helped, (PlanSearch){conditions, .top_level = PLAN_FIRST_FULL_LEVEL})
        .found;
}

static PlanJudgement judge_winner(const Study *study, PlanConditions conditions)
{
    const PlanCandidate *winner = study->winner->pdata[0];
    conditions.is_other_loss = winner->finding.is_other_loss;
    if (!plan_effect_of(study->effects, winner, conditions).may_harm)
        return PLAN_MEETS;
    return search_again(study, study->winner,
                        (PlanSearch){conditions, .top_level = study->top_level})
        .first;
}

static const PlanCandidate *find_dearer(const Study *study, PlanConditions conditions)
{
    PlanSearch search = {conditions, PLAN_FIRST_FULL_LEVEL, .most_runs = MOST_DEARER_RUNS};
    const PlanCandidate *found = search_again(study, study->dearer, search).found;
    return found ? found : search_again(study, study->safe, search).found;
}

static void choose_again(PlanSensitivity *sensitivity, const Study *study)
{
    PlanConditions conditions = conditions_of(sensitivity);
    sensitivity->instead = find_cheaper(study, conditions);
    if (sensitivity->instead) {
        sensitivity->change = PLAN_CHEAPER_WILL_DO;
        return;
    }
    PlanJudgement judgement = judge_winner(study, conditions);
    if (judgement != PLAN_FAILS) {
        sensitivity->change = judgement == PLAN_MEETS ? PLAN_SAME_PURCHASE : PLAN_TOO_CLOSE_TO_SAY;
        return;
    }
    const PlanCandidate *other = find_dearer(study, conditions);
    if (!other || !plan_is_same_purchase(other, study->winner->pdata[0])) {
        sensitivity->change = PLAN_NEEDS_ANOTHER;
        sensitivity->instead = other;
    }
}

static void study_one(void *sensitivity, void *data)
{
    const Study *study = data;
    if (can_be_so(study, sensitivity))
        choose_again(sensitivity, study);
    study->bench->done++;
}

static int compare_prices(const void *one, const void *other)
{
    const PlanCandidate *a = *(PlanCandidate *const *)one, *b = *(PlanCandidate *const *)other;
    return (a->price > b->price) - (a->price < b->price);
}

/* An overload counts as a kind of its own. */
static PlanGround kind_of(const PlanFinding *finding)
{
    return finding->ground == PLAN_SIMULATED && finding->measure == PLAN_MEASURES ? PLAN_VIABLE
                                                                                  : finding->ground;
}

/* An input may cure one cause of failure and leave the rest, so each has its own nearest, if they
 * are within reach. They rise in price. */
static GPtrArray *nearest_of_each_kind(const GPtrArray *cheaper)
{
    g_autoptr(GPtrArray) misses = plan_nearest_misses(cheaper, cheaper->len);
    GPtrArray *nearest = g_ptr_array_new();
    unsigned counts[PLAN_GROUNDS] = {0};
    for (unsigned i = 0; i < misses->len; i++) {
        const PlanFinding *finding = &((const PlanCandidate *)misses->pdata[i])->finding;
        if ((counts[kind_of(finding)]++ < NEAREST_OF_A_KIND &&
             finding->excess * (1 - PLAN_DOUBT) <= 1) ||
            i < NEAREST_MISSES)
            g_ptr_array_add(nearest, misses->pdata[i]);
    }
    g_ptr_array_sort(nearest, compare_prices);
    return nearest;
}

GArray *plan_sensitivities(PlanBench *bench, const GPtrArray *candidates,
                           const PlanCandidate *winner, const ModelScenario *scenario)
{
    g_autoptr(GPtrArray) cheaper = g_ptr_array_new(), alone = g_ptr_array_new(),
                         dearer = g_ptr_array_new(), safe = g_ptr_array_new(),
                         jobs = g_ptr_array_new();
    g_ptr_array_add(alone, (void *)winner);
    for (unsigned i = 0; i < candidates->len; i++) {
        PlanCandidate *each = candidates->pdata[i];
        PlanJudgement judgement = each->finding.judgement;
        if (each->price < winner->price)
            g_ptr_array_add(cheaper, each);
        else if (each != winner && judgement != PLAN_FAILS && dearer->len < MOST_DEARER)
            g_ptr_array_add(dearer, each);
        if (each != winner && judgement == PLAN_MEETS)
            g_ptr_array_add(safe, each);
    }
    g_autoptr(GPtrArray) nearest = nearest_of_each_kind(cheaper);
    g_autoptr(PlanEffects) effects = plan_effects_new(bench, winner, nearest);
    Study study = {bench, nearest, alone, dearer, safe, winner->finding.level, effects};

    GArray *all = g_array_new(false, false, sizeof(PlanSensitivity));
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        const PlanSensitivity both[] = {{input, .factor = 1 - PLAN_DOUBT},
                                        {input, .factor = 1 + PLAN_DOUBT}};
        if (is_assumed_amount(scenario, input) &&
            (can_be_so(&study, &both[0]) || can_be_so(&study, &both[1])))
            g_array_append_vals(all, both, G_N_ELEMENTS(both));
    }
    for (unsigned i = 0; i < all->len; i++)
        g_ptr_array_add(jobs, &g_array_index(all, PlanSensitivity, i));
    plan_bench_begin(bench, "trying the assumptions", jobs->len);
    plan_bench_share(bench, study_one, jobs, &study);
    return all;
}
