/* Every input, and where it came from. */
#include "cli/plan/page.h"

#include <math.h>
#include <string.h>

static void add_row(PlotPage *page, const char *name, const char *key, const char *value,
                    const char *origin, const char *note)
{
    plot_page_add(page,
                  "<tr class=\"brief\"><td>%s <small>%s</small></td><td>%s</td>"
                  "<td><span class=\"tag %s\">%s</span> <small>%s</small></td></tr>\n",
                  name, key, value, origin, origin, note);
}

/* The engine's counts are measurements only if the documents are real. */
static void add_counted(PlotPage *page, const ModelScenario *scenario, const ModelProfile *profile)
{
    bool is_real = scenario->work.generate.documents == 0;
    const char *origin = model_origin_name(is_real ? MODEL_MEASURED : MODEL_ASSUMED);
    g_autofree char *note = g_strdup_printf(
        "on %s %sdocuments%s",
        base_format_count(
            (guint64)(profile->extrapolated ? profile->sample_documents : profile->documents))
            .text,
        is_real ? "" : "made-up ", profile->extrapolated ? ", and scaled" : "");
    add_row(page, "Documents", "", base_format_count((guint64)round(profile->documents)).text,
            origin, note);
    add_row(page, "Size of a partition's index", "",
            base_format_size(profile->partition.bytes).text, origin, note);
    const struct {
        ModelQueryFigure figure;
        const char *name;
    } counts[] = {{MODEL_QUERY_FETCHED, "Postings that a query fetches"},
                  {MODEL_QUERY_RANKED, "Postings that a query ranks"}};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *value = g_strdup_printf(
            "mean %s, p99 %s", base_format_number(profile->work[counts[i].figure].mean).text,
            base_format_number(profile->work[counts[i].figure].p99).text);
        add_row(page, counts[i].name, "", value, origin, note);
    }
}

/* The origin and the note of what a row of the catalogue says. */
static ModelOrigin catalogue_origin(const PlanCatalogue *catalogue, const char **note)
{
    *note = catalogue->is_example ? "an example" : "in the price list";
    return catalogue->is_example ? MODEL_ASSUMED : MODEL_GIVEN;
}

static void add_prices(PlotPage *page, const CliPlan *plan, ModelOrigin wanted)
{
    const PlanBrief *brief = plan->brief;
    const PlanMachine *machine = plan_brief_machine(brief, plan->purchase->chosen->choice);
    const char *note, *origin = model_origin_name(wanted);
    if (wanted == MODEL_ASSUMED && brief->years > 0 && brief->values->plan.years == 0)
        add_row(page, "Years of use", "plan.years", base_format_count(PLAN_ASSUMED_YEARS).text,
                origin, "");
    if (catalogue_origin(brief->catalogue, &note) != wanted)
        return;
    if (machine->price > 0)
        add_row(page, "Price of a machine", "",
                plan_format_price(brief->catalogue, machine->price).text, origin, note);
    if (machine->monthly_price > 0)
        add_row(page, "Monthly price of a machine", "",
                plan_format_price(brief->catalogue, machine->monthly_price).text, origin, note);
    if (machine->power_watts > 0)
        add_row(page, "Watts that a machine draws", "",
                base_format_number(machine->power_watts).text, origin, note);
}

/* Growth replaces a value, and leaves it no surer than it was. */
static void add_input(PlotPage *page, const CliPlan *plan, const ModelInput *input,
                      ModelOrigin wanted)
{
    const ModelInput *written = model_scenario_input(plan->brief->values, input->key);
    ModelOrigin origin = input->origin;
    g_autofree char *grown = NULL;
    const char *note = "";
    if (input->at.source == plan->brief->catalogue->source) {
        origin = catalogue_origin(plan->brief->catalogue, &note);
    } else if (plan_grid_varies(plan->brief->grid, input->key) ||
               (!written && strcmp(input->key, "faults.down") == 0)) {
        note = "chosen by the search";
    } else if (written && strcmp(written->text, input->text) != 0) {
        origin = written->origin;
        grown = g_strdup_printf("grown from %s", written->text);
        note = grown;
    }
    const char *meaning = cli_plan_meaning(input->key);
    /* A plan has a precision of its own. */
    bool is_unused = !written && strcmp(input->key, "run.precision") == 0;
    if (origin == wanted && !is_unused)
        add_row(page, meaning ? meaning : input->key, meaning ? input->key : "", input->text,
                model_origin_name(origin), note);
}

void cli_plan_add_inputs(PlotPage *page, const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    const ModelScenario *scenario = purchase->scenario ? purchase->scenario : plan->brief->values;
    plot_page_begin_section(page, "The inputs");
    plot_page_add(page, "<p>What is <i>measured</i> was counted or timed. What is <i>given</i> was "
                        "stated for this plan. What is <i>assumed</i> is a default or a guess, and "
                        "is the first thing to check.</p>\n");
    plot_page_begin_table(page, "Input", "Value", "Origin", NULL);
    if (purchase->result && purchase->result->profile.queries > 0)
        add_counted(page, scenario, &purchase->result->profile);
    const ModelOrigin order[] = {MODEL_MEASURED, MODEL_GIVEN, MODEL_ASSUMED};
    for (size_t place = 0; place < G_N_ELEMENTS(order); place++) {
        if (purchase->chosen)
            add_prices(page, plan, order[place]);
        for (unsigned i = 0; i < scenario->inputs->len; i++)
            add_input(page, plan, &g_array_index(scenario->inputs, ModelInput, i), order[place]);
    }
    plot_page_end_table(page);
}
