/* What `wpse index` prints. */
#pragma once

#include "engine/build/indexer.h"

/* On standard error. */
void cli_warn_of_losses(const EngineIndexReport *report);

void cli_print_index_report(const EngineIndexReport *report, const char *path, bool as_json);

/* For --info. */
void cli_print_index_info(const EngineIndex *index, const char *path, bool as_json);
