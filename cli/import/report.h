/* What `wpse import` prints. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

/* Prints a profile's observations and keys, and its notes as warnings. */
void cli_import_report(JsonObject *profile, bool as_json);
