#include "engine/indexer.h"

#include "base/error.h"

typedef struct {
    EngineIndexerOptions options;
    EngineBuilder *builder;
    EngineIndexReport *report;
    uint64_t text_bytes;
} Indexer;

void engine_index_report_clear(EngineIndexReport *report)
{
    for (EngineSkipReason reason = 0; reason < ENGINE_SKIP_REASONS; reason++)
        g_free(report->skipped[reason].first);
    g_free(report->misencoded.first);
    *report = (EngineIndexReport){0};
}

static void tally(EngineTally *tally, const char *place)
{
    if (tally->count++ == 0)
        tally->first = g_utf8_make_valid(place, -1);
}

static void note_skip(EngineSkipReason reason, const char *place, void *data)
{
    const Indexer *indexer = data;
    tally(&indexer->report->skipped[reason], place);
}

static bool take_document(const EngineDocument *document, void *data, GError **error)
{
    Indexer *indexer = data;
    g_autoptr(GString) scratch = g_string_new(NULL);
    bool misencoded;
    EngineSpan text = engine_document_text(document, scratch, &misencoded);
    if (!engine_builder_add(indexer->builder, document->id, text.bytes, text.size, error))
        return false;
    if (misencoded)
        tally(&indexer->report->misencoded, document->id);
    indexer->report->counts = engine_builder_counts(indexer->builder);
    indexer->text_bytes += text.size;
    if (indexer->options.progress)
        indexer->options.progress(indexer->report->counts.documents, indexer->text_bytes,
                                  indexer->options.data);
    return true;
}

EngineIndex *engine_indexer_run(const char *const *inputs, EngineIndexerOptions options,
                                EngineIndexReport *report, GError **error)
{
    g_autoptr(EngineBuilder) builder =
        engine_builder_new(options.language, ENGINE_BUILDER_MEMORY_BYTES, error);
    Indexer indexer = {.options = options, .builder = builder, .report = report};
    EngineSink sink = {take_document, note_skip, &indexer};
    if (!builder || !engine_collection_read(inputs, &sink, error))
        return NULL;
    g_autoptr(EngineIndex) index = engine_builder_finish(builder);
    if (engine_index_summary(index)->terms == 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s%s: no documents with words in them; give text, HTML or TREC files, "
                    "or folders of them",
                    inputs[0], inputs[1] ? " and the other inputs" : "");
        return NULL;
    }
    return g_steal_pointer(&index);
}
