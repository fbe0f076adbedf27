/* The answer to a plan, in words that its text, its JSON and its page share. Every text that is
 * returned is the caller's to free, and may hold a user's own text. */
#pragma once

#include "cli/json.h"
#include "plan/purchase/purchase.h"

typedef struct {
    const PlanBrief *brief;
    const PlanPurchase *purchase;
    const char *command;         /* that reproduces it, quoted for a shell */
    const char *const *settings; /* for the scenario's own net */
} CliPlan;

void cli_print_plan(const CliPlan *plan);
void cli_print_plan_json(const CliPlan *plan);

/* words.c: about any candidate. */

/* "9 x small". */
char *cli_plan_order(const CliPlan *plan, const PlanCandidate *candidate);
/* "n=3 p=6 mode=sync": its replicas, its partitions and whatever else is varied. */
char *cli_plan_layout(const CliPlan *plan, const PlanCandidate *candidate);
/* That last part by itself, which may be empty. */
char *cli_plan_other_keys(const CliPlan *plan, const PlanCandidate *candidate);
/* "p99 is 81.0 ms (75.2 ms to 88.0 ms)". */
char *cli_plan_reason(const CliPlan *plan, const PlanFinding *finding);
/* As the subject of a sentence. Not to be freed. */
const char *cli_plan_measure(PlanMeasure measure);
/* Whether it has one, and its ends differ as they are printed. */
bool cli_plan_shows_interval(const CliPlan *plan, PlanMeasure measure, SimEstimate estimate);
/* A value of that measure. */
BaseText cli_plan_amount(const CliPlan *plan, PlanMeasure measure, double value);

/* "over 3 years", or NULL if all is paid at once. */
char *cli_plan_span(const CliPlan *plan, const PlanCandidate *candidate);
/* "$16,200", with that after it. */
char *cli_plan_price(const CliPlan *plan, const PlanCandidate *candidate);
/* It was tried, and neither met the target nor failed. */
bool cli_plan_is_undecided(const PlanCandidate *candidate);

/* How a candidate ended. */
typedef struct {
    const char *key;    /* in JSON and CSV */
    const char *phrase; /* follows a count of candidates */
} CliOutcome;

enum { CLI_OUTCOMES = PLAN_SIMULATED + 4 };
extern const CliOutcome cli_plan_outcomes[CLI_OUTCOMES];

/* Its place among those. */
unsigned cli_plan_outcome(const PlanFinding *finding);
/* Its phrase, as it is true of this plan. Not to be freed. */
const char *cli_plan_phrase(const CliPlan *plan, unsigned outcome);

/* meanings.c: "Time to fetch a posting" for costs.F, and NULL for a rare key. Not to be freed. */
const char *cli_plan_meaning(const char *key);

/* summary.c: about the plan as a whole. Each is NULL where there is nothing to say. */

/* "300 queries a second", or "100 users". */
char *cli_plan_load(const ModelScenario *scenario);
/* "p99 at most 200 ms, for 300 queries a second, with 1 machine down". */
char *cli_plan_question(const CliPlan *plan);
/* A sentence: what to buy, or that nothing will do and what comes closest. */
char *cli_plan_recommendation(const CliPlan *plan);
/* How sure that is. */
char *cli_plan_evidence(const CliPlan *plan);
/* What the price is made of, if it is more than the machines' own. */
char *cli_plan_cost(const CliPlan *plan);

/* "1,600 candidates, in 228 runs". */
char *cli_plan_effort(const CliPlan *plan);
/* The one to show: the bounded latency that is furthest into the tail, or else the p99. */
PlanMeasure cli_plan_latency(const CliPlan *plan);

/* headroom.c: sentences, or NULL where that was not studied. */

char *cli_plan_traffic(const CliPlan *plan);
char *cli_plan_data(const CliPlan *plan);
/* NULL if the purchase stays the same. */
char *cli_plan_change(const CliPlan *plan, const PlanSensitivity *sensitivity);

/* cheaper.c */

/* Whether it costs less than the best, as all do if there is none. */
bool cli_plan_is_cheaper(const CliPlan *plan, const PlanCandidate *candidate);
/* Counts those by outcome, and returns their number. */
size_t cli_plan_tally(const CliPlan *plan, size_t counts[CLI_OUTCOMES]);
/* For each cheaper purchase, the layout that came nearest; from the dearest down or, if there is
 * no best, from the nearest. */
GPtrArray *cli_plan_cheaper_purchases(const CliPlan *plan);

/* caveats.c */

/* What a buyer should know before trusting it, as sentences. Never NULL. */
GStrv cli_plan_caveats(const CliPlan *plan);

/* commands.c */

/* The command that simulates the chosen cluster as it was judged, quoted for a shell. */
char *cli_plan_simulation(const CliPlan *plan);
/* The words as one such command. */
char *cli_shell_command(const char *const *words);
