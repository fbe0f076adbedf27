/* What the files of `wpse states` share. */
#pragma once

#include "cli/command.h"
#include "petri/explore/properties.h"
#include "petri/load.h"

/* A graph, and what was asked of it. */
typedef struct {
    const PetriGraph *graph;
    const PetriProperties *properties; /* or NULL */
    const PetriCondition *conditions;  /* each named "--always" or "--find" */
    const bool *sought;                /* false for the first, and true for the second */
} CliFindings;

/* Whether the condition always holds, or was found. */
static inline PetriAnswer cli_condition_answer(const CliFindings *findings, unsigned condition)
{
    PetriAnswer found = petri_is_found(findings->graph, condition);
    return findings->sought[condition] || found == PETRI_OPEN ? found
           : found == PETRI_YES                               ? PETRI_NO
                                                              : PETRI_YES;
}

/* text.c */
void cli_print_findings(const CliFindings *findings);

/* json.c */
void cli_print_findings_json(const CliFindings *findings);
