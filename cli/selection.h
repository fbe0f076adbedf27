/* The options that say which of a web archive's captures are indexed. */
#pragma once

#include "engine/read/selection.h"

#include <glib.h>

/* As typed. */
typedef struct {
    char *statuses, *types;
} CliSelectionOptions;

void cli_selection_options_clear(CliSelectionOptions *typed);

/* Rows for a command's GOptionEntry table. */
// clang-format off
#define CLI_SELECTION_ENTRIES(typed)                                                               \
    {"statuses", 0, 0, G_OPTION_ARG_STRING, &(typed)->statuses,                                    \
     "Archives: the HTTP statuses to index, such as 2xx,404 (default 200)", "LIST"},               \
    {"types", 0, 0, G_OPTION_ARG_STRING, &(typed)->types,                                          \
     "Archives: the types to index, such as text/* (default: HTML and plain text)", "LIST"}
// clang-format on

/* The `selection` borrows from `typed`. */
bool cli_convert_selection(const CliSelectionOptions *typed, EngineSelection *selection,
                           GError **error);
