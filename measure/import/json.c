#include "measure/import/json.h"

#include "base/error.h"

enum { MOST_RESULT_BYTES = 32 << 20 };

GPtrArray *measure_json_read_all(MeasureLog *log, GError **error)
{
    if (!engine_source_fill(log->source, MOST_RESULT_BYTES + 1, error))
        return NULL;
    EngineSpan rest = engine_source_window(log->source);
    if (rest.size > MOST_RESULT_BYTES) {
        base_error_in(error, log->path, "larger than the limit of %d MiB; report fewer intervals",
                      MOST_RESULT_BYTES >> 20);
        return NULL;
    }
    g_autoptr(GPtrArray) objects =
        g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    while ((rest = engine_span_trim(rest)).size > 0) {
        if (*rest.bytes != '{') {
            engine_span_cut_line(&rest);
            continue;
        }
        size_t extent = measure_json_extent(rest.bytes, rest.size);
        JsonObject *object = measure_json_parse(rest.bytes, extent);
        if (object)
            g_ptr_array_add(objects, object);
        else
            measure_log_count(log, extent ? MEASURE_MALFORMED : MEASURE_CUT_SHORT);
        rest = engine_span_from(rest, extent ? extent : rest.size);
    }
    if (objects->len > 0)
        return g_steal_pointer(&objects);
    base_error_in(error, log->path, "%s; run %s again, to its end",
                  log->counts[MEASURE_CUT_SHORT] ? "the JSON is cut short"
                                                 : "this is not valid JSON",
                  log->format->name);
    return NULL;
}
