/* A plan on a terminal. */
#include "cli/plan/report.h"
#include "cli/report/explanation.h"

#include <stdio.h>

enum { INDENT = 12, WIDTH = 80, MOST_CHEAPER = 6 };

/* Takes `text`, and prints nothing if it is NULL. Printing uses up the heading. */
static void print_item(const char **heading, char *text, int hanging)
{
    if (!text)
        return;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    long column = printf("%-*s", INDENT, *heading);
    for (char **word = words; *word; word++) {
        long length = g_utf8_strlen(*word, -1);
        if (word > words && column + 1 + length > WIDTH)
            column = printf("\n%*s", INDENT + hanging, "") - 1;
        else if (word > words)
            column += printf(" ");
        fputs(*word, stdout);
        column += length;
    }
    putchar('\n');
    *heading = "";
    g_free(text);
}

static void print_line(const char *heading, char *text)
{
    print_item(&heading, text, 0);
}

static void print_candidates(const CliPlan *plan, const char *heading, const GPtrArray *candidates,
                             unsigned most)
{
    for (unsigned i = 0; i < MIN(candidates->len, most); i++) {
        const PlanCandidate *each = candidates->pdata[i];
        g_autofree char *order = cli_plan_order(plan, each), *layout = cli_plan_layout(plan, each),
                        *reason = cli_plan_reason(plan, &each->finding),
                        *price = cli_plan_price(plan, each);
        print_item(&heading, g_strdup_printf("%s, %s, %s: %s", price, order, layout, reason), 2);
    }
}

static void print_cheaper(const CliPlan *plan)
{
    size_t counts[CLI_OUTCOMES], cheaper = cli_plan_tally(plan, counts);
    const PlanPurchase *purchase = plan->purchase;
    g_autofree char *effort = cli_plan_effort(plan);
    printf("\nSearched    %s", effort);
    if (purchase->best)
        printf("; %s cost%s less", cheaper ? base_format_count(cheaper).text : "none",
               cheaper > 1 ? "" : "s");
    puts(cheaper ? ":" : "");
    for (unsigned outcome = 0; outcome < CLI_OUTCOMES; outcome++) {
        if (counts[outcome] > 0)
            printf("%*s%7s %s\n", INDENT, "", base_format_count(counts[outcome]).text,
                   cli_plan_phrase(plan, outcome));
    }
    g_autoptr(GPtrArray) nearest = cli_plan_cheaper_purchases(plan);
    print_candidates(plan, purchase->best ? "Cheaper" : "Nearest", nearest, MOST_CHEAPER);
    g_autoptr(GPtrArray) close = g_ptr_array_new();
    for (unsigned i = MOST_CHEAPER; i < nearest->len; i++) {
        if (cli_plan_is_undecided(nearest->pdata[i]))
            g_ptr_array_add(close, nearest->pdata[i]);
    }
    print_candidates(plan, "Undecided", close, MOST_CHEAPER);
}

static void print_sensitivities(const CliPlan *plan)
{
    const GArray *all = plan->purchase->sensitivities;
    if (!all || all->len == 0)
        return;
    const char *heading = "Assumptions";
    g_autoptr(GString) harmless = g_string_new(NULL);
    for (unsigned i = 0; i < all->len; i += 2) {
        const PlanSensitivity *pair = &g_array_index(all, PlanSensitivity, i);
        print_item(&heading, cli_plan_change(plan, &pair[0]), 2);
        print_item(&heading, cli_plan_change(plan, &pair[1]), 2);
        if (pair[0].change == PLAN_SAME_PURCHASE && pair[1].change == PLAN_SAME_PURCHASE)
            g_string_append_printf(harmless, "%s%s", harmless->len ? ", " : "", pair->input->key);
    }
    if (harmless->len > 0)
        print_item(&heading,
                   g_strdup_printf("Being %.0f%% off changes nothing for %s.", 100 * PLAN_DOUBT,
                                   harmless->str),
                   2);
}

void cli_print_plan(const CliPlan *plan)
{
    const PlanPurchase *purchase = plan->purchase;
    print_line("Target", cli_plan_question(plan));
    print_line("Answer", cli_plan_recommendation(plan));
    print_line("Layout", purchase->chosen ? cli_plan_layout(plan, purchase->chosen) : NULL);
    print_line("Cost", cli_plan_cost(plan));
    print_line("Evidence", cli_plan_evidence(plan));
    if (!purchase->best && purchase->result) {
        cli_print_explanation(purchase->scenario, purchase->result);
        cli_print_remedy(purchase->scenario, purchase->result, true);
    }
    print_line("Traffic", cli_plan_traffic(plan));
    print_line("Data", cli_plan_data(plan));
    print_sensitivities(plan);
    print_cheaper(plan);
    print_candidates(plan, "Runners-up", purchase->runners_up, G_MAXUINT);

    g_auto(GStrv) caveats = cli_plan_caveats(plan);
    const char *heading = "Note";
    if (caveats[0])
        putchar('\n');
    for (char **caveat = caveats; *caveat; caveat++)
        print_item(&heading, g_strdup(*caveat), 2);
    g_autofree char *simulation = cli_plan_simulation(plan);
    if (simulation)
        printf("\nTo simulate it:\n  %s\n", simulation);
}
