/* Turns the sound records of one web archive into documents and skips. */
#pragma once

#include "engine/read/archive/record.h"
#include "engine/read/document.h"

typedef struct EngineCaptures EngineCaptures;

/* Borrows both. */
EngineCaptures *engine_captures_new(const char *path, const EngineSink *sink);
void engine_captures_free(EngineCaptures *captures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineCaptures, engine_captures_free)

/* Whether a block that has this `start` is worth holding. If not, this sets the `reason`. */
bool engine_captures_wants(EngineCaptures *captures, const EngineRecord *record, EngineSpan start,
                           EngineSkipReason *reason);

/* Takes a record that is wanted. A capture in segments waits for the next capture, or the finish.
 * These fail only if the sink does. */
bool engine_captures_add(EngineCaptures *captures, const EngineRecord *record, EngineSpan block,
                         EnginePlace place, GError **error);
bool engine_captures_finish(EngineCaptures *captures, GError **error);

void engine_captures_skip(const EngineCaptures *captures, EngineSkipReason reason,
                          EnginePlace place);

/* What follows the HTTP header, if there is one. */
EngineSpan engine_capture_payload(EngineSpan block);

/* The length of a block with this `start`. It is as stated, unless a copy in text mode has taken
 * the carriage returns out of the HTTP header: then the two stated lengths differ by just those. */
uint64_t engine_capture_true_length(const EngineRecord *record, EngineSpan start);

/* How much longer the body is than its HTTP header says; 0 if that says nothing, or if the record
 * says that it holds only a part. */
int64_t engine_capture_excess_bytes(const EngineRecord *record, EngineSpan block);
