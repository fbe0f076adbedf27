#include "plan/modes.h"
#include "models/cluster/simulate.h"
#include "models/paper/run.h"
#include "tests/harness.h"

#include <math.h>

static PlanQuestion question_at(double P, double l)
{
    return (PlanQuestion){
        {{['P'] = P, ['K'] = 20, ['F'] = 1, ['R'] = 2, ['l'] = l}}, .queries = 1000, .seed = 1};
}

static PlanModes *compare(PlanQuestion question)
{
    g_autoptr(GError) error = NULL;
    PlanModes *modes = plan_modes_compare(&question, &error);
    ASSERT_NO_ERROR(error);
    return modes;
}

TEST(the_formulas_cross_where_the_latencies_equal_the_barrier_and_bundles)
{
    /* The work is the same in both modes, and sync adds log P + Pl. Async adds l times
     * qP + 2q + 2qP in equation 3. In the nets a = 2q and c = q, which gives qP + 2q + qP, or
     * qP + 2qP + qP with a latency for each reply. */
    const double cases[][2] = {{1, 3}, {5, 17}, {8, 0.001}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double P = cases[i][0], l = cases[i][1], latencies = log2(P) / l + P;
        PlanQuestion question = question_at(P, l);
        question.most_users = 1;
        g_autoptr(PlanModes) modes = compare(question);
        const PlanFormula *formulas = modes->formulas;
        ASSERT_NEAR(formulas[PLAN_EQUATIONS].q * (3 * P + 2) / latencies, 1, 1e-8);
        ASSERT_NEAR(formulas[PLAN_NETS].q * (2 * P + 2) / latencies, 1, 1e-8);
        ASSERT_NEAR(formulas[PLAN_NETS_PER_REPLY].q * 4 * P / latencies, 1, 1e-8);
        ASSERT_NEAR(plan_formula_ratio(&formulas[PLAN_NETS], formulas[PLAN_NETS].q), 1, 1e-12);
    }
}

TEST(the_queries_in_flight_are_those_given_to_the_nets_and_not_yet_finished)
{
    ModelPaper paper = model_paper_default(MODEL_SYNC);
    paper.readings = MODEL_HALF_FINISH;
    paper.steps = 60;
    g_autoptr(ModelPaperTable) table = model_paper_run(&paper, NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(table);
    /* Those that finish in the last step were in flight during it. */
    double held = model_paper_cost(&table->steps[paper.steps - 1], 8);
    for (unsigned step = 0; step < paper.steps; step++)
        held += model_paper_cost(&table->steps[step], 0) - model_paper_cost(&table->steps[step], 8);
    ASSERT_NEAR(held * paper.values.of['P'],
                plan_in_flight_per_q(&paper.values) * paper.values.of['q'], 1e-6);
}

/* P = 4 and l = 10, with another seed and a longer run than the search's. */
static ModelResult *simulate(const char *mode, const char *service, guint64 users)
{
    g_autofree char *text =
        g_strdup_printf("cluster: {mode: %s, protocol: ranker, p: 4}\n"
                        "work: {service: %s(15), rounds: 2}\n"
                        "costs: {l: 10}\n"
                        "load: {users: %u, think: exponential(%ue-2)}\n"
                        "run: {queries: 20000, seed: 77}\n",
                        mode, service, (unsigned)users, 375 * (unsigned)users + 4200);
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario = model_scenario_read_built_in("test", text, NULL, 0, &error);
    ASSERT_NO_ERROR(error);
    ModelResult *result =
        model_simulate(scenario, &(ModelCollection){0}, (ModelRunOptions){0}, &error);
    ASSERT_NO_ERROR(error);
    return result;
}

/* From counted answers, which the search does not use. Its intervals reach 1% or 2%. */
static double checked_ratio(const PlanTrial *trial, const char *service)
{
    g_autoptr(ModelResult) async = simulate("async", service, trial->users);
    g_autoptr(ModelResult) sync = simulate("sync", service, trial->users);
    double ratio = sync->throughput.value / async->throughput.value;
    ASSERT_NEAR(trial->ratio.value, ratio, 0.025);
    ASSERT_NEAR(trial->in_flight / (async->throughput.value * async->latency.mean.value), 1, 0.01);
    return ratio;
}

LONG_TEST(other_runs_have_async_faster_below_the_crossover_and_sync_above)
{
    for (int random = 0; random < 2; random++) {
        PlanQuestion question = question_at(4, 10);
        question.random_service = random;
        g_autoptr(PlanModes) modes = compare(question);
        const PlanCrossover *found = modes->simulated;
        const char *service = random ? "exponential" : "constant";
        CU_ASSERT_EQUAL_FATAL(found->outcome, PLAN_CROSSES);
        CU_ASSERT(checked_ratio(&found->async_wins, service) < 1);
        CU_ASSERT(checked_ratio(&found->sync_wins, service) > 1);
        CU_ASSERT(found->in_flight.high < 1.35 * found->in_flight.low); /* or any range would do */
    }
}

TEST(with_free_messages_sync_never_overtakes)
{
    PlanQuestion question = question_at(2, 0);
    question.most_users = 8;
    g_autoptr(PlanModes) modes = compare(question);
    for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
        CU_ASSERT_EQUAL(modes->formulas[kind].outcome, PLAN_ASYNC_ALWAYS);
    CU_ASSERT_EQUAL(modes->simulated->outcome, PLAN_ASYNC_ALWAYS);
}

TEST(on_one_processor_a_lone_query_takes_as_long_in_both_modes)
{
    /* The barrier is free, and each of its messages is a bundle. */
    g_autoptr(PlanModes) modes = compare(question_at(1, 10));
    CU_ASSERT_EQUAL(modes->simulated->outcome, PLAN_SYNC_ALWAYS);
    ASSERT_NEAR(g_array_index(modes->simulated->trials, PlanTrial, 0).ratio.value, 1, 1e-9);
    CU_ASSERT_EQUAL(modes->simulated->sync_wins.users, 2);
}

TEST(one_processor_with_free_messages_makes_the_modes_level)
{
    PlanQuestion question = question_at(1, 0);
    question.most_users = 4;
    g_autoptr(PlanModes) modes = compare(question);
    for (PlanFormulaKind kind = 0; kind < PLAN_FORMULAS; kind++)
        CU_ASSERT_EQUAL(modes->formulas[kind].outcome, PLAN_LEVEL);
    CU_ASSERT_EQUAL(modes->simulated->outcome, PLAN_LEVEL);
}

static bool go_on_below(guint64 users, void *limit)
{
    return users < *(const guint64 *)limit;
}

TEST(an_interruption_keeps_what_was_found_before_it)
{
    PlanQuestion question = question_at(2, 10);
    guint64 limit = 2;
    question.progress = go_on_below;
    question.data = &limit;
    g_autoptr(PlanModes) late = compare(question);
    CU_ASSERT_EQUAL(late->formulas[PLAN_NETS].outcome, PLAN_CROSSES);
    CU_ASSERT_EQUAL(late->simulated->outcome, PLAN_INTERRUPTED);
    CU_ASSERT_EQUAL(late->simulated->trials->len, 1);
    limit = 0;
    g_autoptr(PlanModes) early = compare(question);
    CU_ASSERT_EQUAL(early->formulas[PLAN_EQUATIONS].outcome, PLAN_CROSSES);
    CU_ASSERT_EQUAL(early->formulas[PLAN_NETS].outcome, PLAN_INTERRUPTED);
}

TEST(values_are_accepted_up_to_each_limit_and_no_further)
{
    const struct {
        char symbol;
        double last, refused;
    } cases[] = {{'P', 256, 257}, {'l', 1e8, 1.1e8}, {'l', 8.1e-7, 7.9e-7}, {'K', 2.5e7, 2.6e7}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ModelValues values = question_at(4, 10).values;
        values.of[(int)cases[i].symbol] = cases[i].last;
        CU_ASSERT(plan_modes_check(&values, NULL));
        values.of[(int)cases[i].symbol] = cases[i].refused;
        CU_ASSERT(!plan_modes_check(&values, NULL));
    }
}
