/* What a server's answers showed beyond their endings: why queries failed, and its own times. */
#pragma once

#include "measure/http/answer.h"

typedef struct MeasureTally MeasureTally;

/* A server's words for an error are kept only if `may_quote`. */
MeasureTally *measure_tally_new(bool may_quote);
void measure_tally_free(MeasureTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MeasureTally, measure_tally_free)

/* `now_s` never falls. */
void measure_tally_add(MeasureTally *tally, const MeasureAnswer *answer, EngineSpan body,
                       double now_s);

/* Why the latest query that got no answer got none, or NULL. The tally owns it. */
const char *measure_tally_last_failure(const MeasureTally *tally);

/* Adds the server's own times, and a warning for each cause of failure. */
void measure_tally_report(const MeasureTally *tally, MeasureResult *result);
