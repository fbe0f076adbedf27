/* A workflow's plan, in words, as JSON and as a page. */
#pragma once

#include "cli/table.h"
#include "plan/deadline.h"
#include "plots/page.h"

typedef struct {
    const PlanBrief *brief;
    const PlanDeadline *plan;
    const char *command; /* that made it */
} CliDeadline;

void cli_print_deadline(CliDeadline report);
/* Every attempt, and what became of it. */
void cli_print_attempts(CliDeadline report, CliFormat format);
void cli_print_deadline_json(CliDeadline report);
PlotPage *cli_deadline_page(CliDeadline report);

/* The words that they share. The caller frees each. */

/* "finish within 90 d". */
char *cli_deadline_target(const PlanBrief *brief);
/* "builders 8, fat nodes 2". */
char *cli_attempt_values(const PlanBrief *brief, const PlanAttempt *attempt);
/* "10 machines", or its price. */
char *cli_attempt_price(const PlanBrief *brief, const PlanAttempt *attempt);
/* ", for 10 machines", or nothing if what is varied has no price. */
char *cli_attempt_offer(const PlanBrief *brief, const PlanAttempt *attempt);
char *cli_attempt_outcome(const PlanBrief *brief, const PlanAttempt *attempt);
