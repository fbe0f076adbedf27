/* The options of wpse measure that make up a request, and may hold credentials. */
#pragma once

#include "measure/http/target.h"

/* As typed. */
typedef struct {
    char *url, *body, *credentials;
    char **headers;
} CliTargetOptions;

/* Reads the files and variables that they name. No error quotes what any of them holds. */
MeasureTarget *cli_read_target(const CliTargetOptions *options, GError **error);
