#include "engine/build/builder.h"

#include "base/error.h"
#include "engine/build/keys.h"
#include "engine/build/merger.h"
#include "engine/build/workers.h"
#include "engine/index/writer.h"
#include "engine/words.h"

#include <xxhash.h>

/* Each use gets the memory divided by this. What is left over is for one large document. */
enum { INVERTERS = 2, BATCHES = 32, KEYS = 64, SPOOL = 512, MERGE = 8 };

enum {
    LEAST_WORKER_BYTES = 1 << 18,
    MOST_SPOOL_BYTES = 1 << 18,
    MOST_BATCH_BYTES = 1 << 23,
    MOST_WORKERS = 64,
    BYTES_HELD = 1 << 19, /* of an old index, as it is copied */
    TERMS_PER_PROGRESS = 4096,
    SMALL_INDEX_BYTES = 16 * 1000 * 1000,
};

struct EngineBuilder {
    EngineBuilderOptions options;
    BaseScratch scratch;
    EngineWriter *writer;
    EngineWorkers *workers;
    EngineKeys *ids, *files;
    uint32_t taken;
    EngineBuilderCounts counts;
};

static void note_id(const EngineBuilder *builder, const char *id)
{
    engine_keys_add(builder->ids, XXH3_64bits(id, strlen(id)));
}

static void note_outcome(const EngineOutcome *outcome, void *data)
{
    EngineBuilder *builder = data;
    engine_writer_add_document(builder->writer, outcome->id, outcome->inverted.length,
                               outcome->inverted.norm);
    note_id(builder, outcome->id);
    EngineSummary *summary = engine_writer_summary(builder->writer);
    summary->document_bytes += outcome->document_bytes;
    summary->text_bytes += outcome->text_bytes;
    builder->counts.long_words += outcome->inverted.long_words;
    if (outcome->misencoded && builder->counts.misencoded++ == 0)
        builder->counts.first_misencoded = g_strdup(outcome->id);
}

static EngineWorkers *hire_workers(EngineBuilder *builder)
{
    const EngineBuilderOptions *options = &builder->options;
    uint64_t wanted = options->threads ? options->threads : g_get_num_processors();
    uint64_t affordable = options->memory_bytes / INVERTERS / LEAST_WORKER_BYTES;
    unsigned count = (unsigned)CLAMP(MIN(wanted, affordable), 1, MOST_WORKERS);
    return engine_workers_new(
        (EngineWorkersOptions){options->language, count, options->memory_bytes / INVERTERS / count,
                               MIN(options->memory_bytes / BATCHES / count, MOST_BATCH_BYTES),
                               &builder->scratch, note_outcome, builder});
}

static void adopt_documents(EngineBuilder *builder, const EngineIndex *old)
{
    enum { ROWS_HELD = BYTES_HELD / 64 };
    const EngineSummary *before = engine_index_summary(old);
    EngineSummary *summary = engine_writer_summary(builder->writer);
    for (; builder->taken < before->documents; builder->taken++) {
        g_autofree char *id = engine_index_document_id(old, builder->taken);
        EngineDocumentRow row = engine_document_row(engine_index_documents(old), builder->taken);
        engine_writer_add_document(builder->writer, id, row.length, row.norm);
        note_id(builder, id);
        if (builder->taken % ROWS_HELD == 0)
            engine_index_release(old);
    }
    for (size_t i = 0; i < engine_index_file_key_count(old); i++) {
        engine_keys_add(builder->files, engine_index_file_key(old, i));
        if (i % ROWS_HELD == 0)
            engine_index_release(old);
    }
    summary->document_bytes = before->document_bytes;
    summary->text_bytes = before->text_bytes;
    summary->files = before->files;
}

/* The old index becomes one more run. */
static void adopt_postings(EngineBuilder *builder, const EngineIndex *old, GArray *runs)
{
    g_autoptr(BaseSpool) spool = base_spool_new(&builder->scratch);
    EngineRunWriter writer = engine_run_start(spool);
    uint64_t released = 0;
    for (EngineTermWalk walk = engine_index_terms(old); engine_term_walk_next(&walk);) {
        EngineList list = engine_index_list(old, &walk.term);
        engine_run_put_term(&writer, walk.text, list.count);
        EngineCursor cursor;
        for (engine_cursor_open(&cursor, &list, 0); cursor.posting.document != ENGINE_DOCUMENT_END;
             engine_cursor_next(&cursor)) {
            engine_run_put_postings(&writer, &cursor.posting, 1);
            if (base_spool_size(spool) - released > BYTES_HELD) {
                engine_index_release(old);
                released = base_spool_size(spool);
            }
        }
    }
    engine_run_end(&writer, runs);
}

EngineBuilder *engine_builder_start(EngineBuilderOptions options, GError **error)
{
    g_autoptr(EngineStemmer) stemmer =
        options.language ? engine_stemmer_new(options.language, error) : NULL;
    if (options.language && !stemmer)
        return NULL;
    EngineBuilder *builder = g_new0(EngineBuilder, 1);
    builder->options = options;
    builder->scratch = (BaseScratch){
        options.folder, .buffer_bytes = MIN(options.memory_bytes / SPOOL, MOST_SPOOL_BYTES)};
    builder->writer = engine_writer_new(options.language, options.codec, &builder->scratch);
    builder->ids = engine_keys_new(options.memory_bytes / KEYS, &builder->scratch);
    builder->files = engine_keys_new(options.memory_bytes / KEYS, &builder->scratch);
    builder->workers = hire_workers(builder);
    if (options.old)
        adopt_documents(builder, options.old);
    return builder;
}

void engine_builder_free(EngineBuilder *builder)
{
    g_clear_pointer(&builder->workers, engine_workers_free);
    engine_keys_free(builder->ids);
    engine_keys_free(builder->files);
    engine_writer_free(builder->writer);
    g_free((char *)builder->counts.first_misencoded);
    g_free(builder);
}

bool engine_builder_take(EngineBuilder *builder, const EngineDocument *document, GError **error)
{
    if (builder->taken == ENGINE_MAX_DOCUMENTS) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT,
                    "%s: an index holds at most %d documents; index a sample of the collection",
                    document->id, ENGINE_MAX_DOCUMENTS);
        return false;
    }
    engine_workers_add(builder->workers, builder->taken++, document);
    return base_scratch_check(&builder->scratch, error);
}

void engine_builder_note_file(EngineBuilder *builder, const uint64_t *keys, size_t count)
{
    engine_writer_summary(builder->writer)->files++;
    for (size_t i = 0; i < count; i++)
        engine_keys_add(builder->files, keys[i]);
}

static bool merge_runs(EngineBuilder *builder, GArray *runs, GError **error)
{
    const EngineBuilderOptions *options = &builder->options;
    const EngineSummary *summary = engine_writer_summary(builder->writer);
    g_autoptr(EngineMerger) merger =
        engine_merger_new(runs, options->memory_bytes / MERGE, &builder->scratch);
    uint32_t count;
    for (const char *term; (term = engine_merger_next_term(merger, &count));) {
        if (summary->terms == ENGINE_MAX_TERMS) {
            g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT,
                        "an index holds at most %d terms; index a sample of the collection",
                        ENGINE_MAX_TERMS);
            return false;
        }
        if (options->progress && summary->terms % TERMS_PER_PROGRESS == 0)
            options->progress(engine_merger_done(merger), options->data);
        engine_writer_add_term(builder->writer, term, count, engine_merger_read, merger);
    }
    return base_scratch_check(&builder->scratch, error);
}

bool engine_builder_merge(EngineBuilder *builder, GError **error)
{
    GArray *runs = engine_runs_new();
    engine_workers_finish(builder->workers, runs);
    g_clear_pointer(&builder->workers, engine_workers_free);
    builder->counts.runs = runs->len;
    if (builder->options.old)
        adopt_postings(builder, builder->options.old, runs);
    builder->counts.repeated_ids = builder->taken;
    for (uint64_t key; engine_keys_next(builder->ids, &key);)
        builder->counts.repeated_ids--;
    for (uint64_t key; engine_keys_next(builder->files, &key);)
        engine_writer_add_file_key(builder->writer, key);
    return merge_runs(builder, runs, error);
}

bool engine_builder_write(EngineBuilder *builder, BaseTakeBytes take, void *data, GError **error)
{
    engine_writer_finish(builder->writer, take, data);
    return base_scratch_check(&builder->scratch, error);
}

const EngineSummary *engine_builder_summary(const EngineBuilder *builder)
{
    return engine_writer_summary(builder->writer);
}

EngineBuilderCounts engine_builder_counts(const EngineBuilder *builder)
{
    return builder->counts;
}

EngineBuilder *engine_builder_new(const char *language, GError **error)
{
    return engine_builder_start((EngineBuilderOptions){language, SMALL_INDEX_BYTES, .threads = 1},
                                error);
}

bool engine_builder_add(EngineBuilder *builder, const char *id, const char *text, size_t length,
                        GError **error)
{
    return engine_builder_take(builder, &(EngineDocument){id, .bytes = {text, length}}, error);
}

EngineIndex *engine_builder_finish(EngineBuilder *builder)
{
    bool merged = engine_builder_merge(builder, NULL);
    g_assert(merged);
    return engine_writer_index(builder->writer);
}
