/* The operands of calibrate and validate: any measurements, and at most one scenario. */
#pragma once

#include "base/error.h"

typedef struct {
    BaseSource *scenario; /* empty if none is named */
    bool has_scenario;
    GPtrArray *measurements; /* of MeasureResult */
    GPtrArray *paths;        /* of those, borrowed from the operands; it ends with NULL */
} CliEvidence;

/* Warns of any measurement that did not go well. */
bool cli_read_evidence(char **operands, CliEvidence *evidence, GError **error);
void cli_evidence_clear(CliEvidence *evidence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliEvidence, cli_evidence_clear)
