/* The two files that `wpse init` writes. */
#pragma once

#include "plan/ranges.h"

/* What the user chose, each valid UTF-8. NULL leaves a value to be assumed. */
typedef struct {
    const char *index, *queries, *catalogue; /* relative to the scenario */
    const char *size, *rate, *survive;
    char **target; /* a name, its bound, the next name, and so on */
} CliInitChoices;

#define CLI_INIT_ASSUMED_P99_MS 200

/* With no `ranges` it varies nothing. The caller frees it. */
char *cli_init_scenario(const CliInitChoices *choices, const PlanRanges *ranges);

extern const char cli_init_catalogue[];
