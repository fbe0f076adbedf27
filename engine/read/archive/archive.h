/* Divides a web archive into records, and finds the next sound one after damage. */
#pragma once

#include "engine/read/archive/record.h"
#include "engine/read/document.h"

/* Each record becomes a document or a skip, and so does each stretch of damage. The file is read
 * once, forwards, in linear time. */
bool engine_archive_read(const EngineRecordSyntax *syntax, EngineSource *source,
                         const EngineSink *sink, GError **error);
