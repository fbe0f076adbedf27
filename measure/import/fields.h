/* Values within a line of a log. */
#pragma once

#include "engine/read/bytes/span.h"

/* NAN unless it is digits with at most one point. */
double measure_span_number(EngineSpan text);

/* What follows the first `label` in `text`, up to one of `ends`. NULL bytes if there is none. */
EngineSpan measure_field_after(const char *text, const char *label, const char *ends);

/* The value of the first `name` in a=1&b=2. NULL bytes if there is none. */
EngineSpan measure_parameter(EngineSpan parameters, const char *name);

/* The query's words among such parameters, decoded, or NULL. The caller frees them. */
char *measure_query_of_parameters(EngineSpan parameters);
/* The same for a URL, or a request line that holds one. */
char *measure_query_of_url(const char *url);
