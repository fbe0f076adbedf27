/* JSON in logs and in results: reading it within limits, and writing what was observed. */
#pragma once

#include "measure/import/format.h"

/* The size of the object that starts `text`; 0 if it is not closed, or is nested too deep. */
size_t measure_json_extent(const char *text, size_t size_bytes);

/* The object that starts `text`, or NULL. What follows it is ignored. */
JsonObject *measure_json_parse(const char *text, size_t size_bytes);

/* The first of `names`, which end with NULL, that the object has as a string or a number; or NULL.
 */
const char *measure_json_first(JsonObject *object, const char *const *names);

/* The member `path` if it is an object or an array, or NULL. */
JsonObject *measure_json_object(JsonObject *object, const char *path);
JsonArray *measure_json_array(JsonObject *object, const char *path);
/* NULL unless that element is an object. */
JsonObject *measure_json_element(JsonArray *array, unsigned position);

/* The objects that start lines of a benchmark's output, whose other lines are passed over. Fails
 * if there is none. */
GPtrArray *measure_json_read_all(MeasureLog *log, GError **error);

/* A number that is not finite is left out. */
void measure_json_add_number(JsonBuilder *json, const char *name, double number);
void measure_json_add_numbers(JsonBuilder *json, const char *name, const double *numbers,
                              size_t count);
void measure_json_add_text(JsonBuilder *json, const char *name, const char *text);
/* Opens an object. */
void measure_json_begin(JsonBuilder *json, const char *name);
