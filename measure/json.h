/* The JSON of logs, measurements and profiles: reading it within limits, and writing it. */
#pragma once

#include "base/error.h"

#include <json-glib/json-glib.h>

/* json-glib recurses without a limit of its own. */
enum { MEASURE_JSON_MOST_NESTING = 200 };

/* The size of the object that starts `text`; 0 if it is not closed, or is nested too deep. */
size_t measure_json_extent(const char *text, size_t size_bytes);

/* The object that starts `text`, or NULL. What follows it is ignored. */
JsonObject *measure_json_parse(const char *text, size_t size_bytes);
/* The same for a whole file. */
JsonObject *measure_json_read(const BaseSource *source);

/* The node at a dotted path, such as "queries.mean", or NULL. A name may itself hold dots. */
JsonNode *measure_json_find(JsonObject *object, const char *path);
/* NAN unless it is a finite number, or a string that holds just one. */
double measure_json_number(JsonObject *object, const char *path);
/* NULL unless it is a string. */
const char *measure_json_text(JsonObject *object, const char *path);

/* The first of `names`, which end with NULL, that the object has as a string or a number; or NULL.
 */
const char *measure_json_first(JsonObject *object, const char *const *names);

/* The member `path` if it is an object or an array, or NULL. */
JsonObject *measure_json_object(JsonObject *object, const char *path);
JsonArray *measure_json_array(JsonObject *object, const char *path);
/* NULL unless that element is an object. */
JsonObject *measure_json_element(JsonArray *array, unsigned position);

/* A number that is not finite is left out. */
void measure_json_add_number(JsonBuilder *json, const char *name, double number);
void measure_json_add_numbers(JsonBuilder *json, const char *name, const double *numbers,
                              size_t count);
void measure_json_add_text(JsonBuilder *json, const char *name, const char *text);
/* Opens an object. */
void measure_json_begin(JsonBuilder *json, const char *name);
