/* The parts of wpse measure. cli/measure.c reads the command line, and has one of two systems
 * measured. */
#pragma once

#include "cli/command.h"
#include "cli/json.h"
#include "cli/model.h"
#include "measure/result.h"

/* What the command line asks, of either system. */
typedef struct {
    const char *command;
    char **arguments;      /* all that follows it */
    const char *path;      /* the operand, or NULL */
    CliModelOptions model; /* --set and --seed, as typed; the short forms are for MOSE */
    char *output, *answers;
    gboolean as_json;
    double duration_s, warm_up_s; /* 0 if not given */
} CliMeasuring;

/* report.c */

/* Warns, saves and prints. Ctrl-C makes the status CLI_STOPPED, and a failure CLI_FAILED. */
CliStatus cli_measuring_report(const CliMeasuring *request, MeasureResult *result);

/* mose.c */

CliStatus cli_measure_mose(const CliMeasuring *request);

/* url.c: a user's own server. */

typedef struct CliUrl CliUrl;

CliUrl *cli_url_new(void);
void cli_url_free(CliUrl *url);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliUrl, cli_url_free)

/* Appends the GOptionEntry of --url and of each option that goes with it. They fill in `url`. */
void cli_url_add_options(CliUrl *url, GArray *entries);

/* Whether any of those was given. */
bool cli_url_is_wanted(const CliUrl *url);

/* NULL, with an error, if nothing was measured. Ctrl-C is already caught: see cli_interrupted. */
MeasureResult *cli_url_measure(const CliUrl *url, const CliMeasuring *request, GError **error);

/* text.c and json.c */

void cli_print_measurement(const MeasureResult *result);
/* Adds the keys to the object that is open. */
void cli_add_measurement_json(JsonBuilder *json, const MeasureResult *result);
