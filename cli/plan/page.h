/* A plan as a page, for the person who signs the order. */
#pragma once

#include "cli/plan/report.h"
#include "plots/page.h"

PlotPage *cli_plan_page(const CliPlan *plan);

/* Its sections, in page/. Each adds nothing where it has nothing to show. */

void cli_plan_add_answer(PlotPage *page, const CliPlan *plan);
void cli_plan_add_order(PlotPage *page, const CliPlan *plan);
void cli_plan_add_evidence(PlotPage *page, const CliPlan *plan);
void cli_plan_add_charts(PlotPage *page, const CliPlan *plan);
void cli_plan_add_cluster(PlotPage *page, const CliPlan *plan);
void cli_plan_add_time(PlotPage *page, const CliPlan *plan);
void cli_plan_add_inputs(PlotPage *page, const CliPlan *plan);
