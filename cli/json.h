/* The one JSON object that a command prints for --json.
 * `name` is the member's name, or NULL for an element of an array. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

/* Opens the outermost object. Hold it in a g_autoptr(JsonBuilder). */
JsonBuilder *cli_json_new(void);

/* Closes the outermost object and prints it to standard output. */
void cli_json_print(JsonBuilder *json);
/* Closes it and returns what would be printed, for the caller to free. */
char *cli_json_text(JsonBuilder *json);

void cli_json_begin_object(JsonBuilder *json, const char *name);
void cli_json_end_object(JsonBuilder *json);
void cli_json_begin_array(JsonBuilder *json, const char *name);
void cli_json_end_array(JsonBuilder *json);

/* A number that is not finite becomes null. */
void cli_json_number(JsonBuilder *json, const char *name, double number);
void cli_json_count(JsonBuilder *json, const char *name, guint64 count);
/* NULL becomes null, and bytes that are not UTF-8 become U+FFFD. */
void cli_json_string(JsonBuilder *json, const char *name, const char *text);
void cli_json_bool(JsonBuilder *json, const char *name, bool truth);
void cli_json_null(JsonBuilder *json, const char *name);

/* {"value": ..., "low": ..., "high": ...} */
void cli_json_estimate(JsonBuilder *json, const char *name, double value, double low, double high);
