#include "engine/read/collection.h"

/* The first to recognise a file reads it. */
static const EngineFormat *const formats[] = {
    &engine_warc_format, &engine_arc_format,  &engine_json_lines_format, &engine_json_array_format,
    &engine_trec_format, &engine_html_format, &engine_text_format,
};

static void skip(EngineSkipReason reason, const char *path, void *data)
{
    const EngineSink *sink = data;
    sink->skip(reason, path, sink->data);
}

static bool read_file(const EngineFile *file, void *data, GError **error)
{
    const EngineSink *sink = data;
    g_autoptr(EngineSource) source = engine_source_open(file->path, error);
    if (!source || !engine_source_look(source, ENGINE_HEAD_BYTES, &(EngineView){0}, error))
        return false;
    g_autofree char *id = g_utf8_make_valid(file->name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!formats[i]->recognises(engine_source_window(source), id))
            continue;
        if (sink->wants &&
            !sink->wants(&(EngineOpenFile){file, source, formats[i]->holds_many}, sink->data))
            return true;
        return formats[i]->read(source, id, sink, error);
    }
    skip(ENGINE_SKIP_BINARY, file->path, data);
    return true;
}

bool engine_collection_read(const char *const *inputs, const EngineSink *sink, GError **error)
{
    return engine_walk(inputs, (EngineVisitor){read_file, skip, (void *)sink}, error);
}
