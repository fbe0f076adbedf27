/* What the readers of all formats produce, and what a format is. */
#pragma once

#include "engine/read/bytes/source.h"
#include "engine/read/selection.h"
#include "engine/read/skip.h"

/* As it was stored, less any compression and chunking. */
typedef struct {
    const char *id; /* UTF-8, and not empty */
    EngineSpan bytes;
    bool is_markup;
    const char *charset; /* as declared outside the bytes, or NULL */
    bool is_capture;     /* from a web archive, in which ids are expected to repeat */
} EngineDocument;

/* Its text in UTF-8, which is its own bytes or else replaces those of `scratch`. `misencoded` says
 * whether some were not valid in its encoding, or that is unknown. This is the slow part of
 * reading, and any thread may do it. */
EngineSpan engine_document_text(const EngineDocument *document, GString *scratch, bool *misencoded);

typedef struct EngineOpenFile EngineOpenFile;

/* Where documents go. What it is handed lasts until the call returns. */
typedef struct {
    /* Returning false stops the reading. */
    bool (*take)(const EngineDocument *document, void *data, GError **error);
    /* `place` is a path, "path:line" or "path, offset N". */
    void (*skip)(EngineSkipReason reason, const char *place, void *data);
    void *data;
    /* Whether to read a file. If it is NULL, all are. */
    bool (*wants)(const EngineOpenFile *opened, void *data);
    EngineSelection selection;
} EngineSink;

/* Reports a skip at the line on which the source's window starts. */
void engine_sink_skip_line(const EngineSink *sink, const EngineSource *source,
                           EngineSkipReason reason);

/* The same for the `damage` in view, past which this moves the window. `indexed_until` is the
 * position at which the last document ended. */
void engine_sink_skip_damage(const EngineSink *sink, EngineSource *source,
                             const EngineDamage *damage, uint64_t indexed_until);

typedef struct {
    /* `head` is the start of the file's text, and `name` its id were it one document. */
    bool (*recognises)(EngineSpan head, const char *name);
    bool (*read)(EngineSource *source, const char *name, const EngineSink *sink, GError **error);
    bool holds_many; /* false if a file is one document */
} EngineFormat;

extern const EngineFormat engine_warc_format, engine_arc_format, engine_json_lines_format,
    engine_json_array_format, engine_trec_format, engine_html_format, engine_text_format;
