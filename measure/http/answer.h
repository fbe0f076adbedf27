/* What a response of Solr, Elasticsearch or OpenSearch says. docs/servers.md has the rules. */
#pragma once

#include "engine/read/bytes/span.h"
#include "measure/result.h"

typedef struct {
    MeasureEnding ending;
    char cause[120];    /* why it is not MEASURE_ANSWERED; none of it is the server's text */
    bool is_hopeless;   /* any other query would fare the same */
    bool is_recognised; /* as one of those servers' */
    bool found_nothing;
    double took_s; /* by the server's own clock, or NAN */
} MeasureAnswer;

MeasureAnswer measure_answer_read(long status, EngineSpan body);

/* For a query that got no whole response. */
MeasureAnswer measure_answer_failed(MeasureEnding ending, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

/* The server's own words for an error, as one short printable line, or NULL. The caller frees it.
 * They may repeat any part of the request. */
char *measure_answer_reason(EngineSpan body);
