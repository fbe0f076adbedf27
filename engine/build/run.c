#include "engine/build/run.h"

enum {
    MOST_VARINT_BYTES = 5,
    MOST_ENTRY_BYTES = 1 + ENGINE_MAX_WORD_BYTES + 3 * MOST_VARINT_BYTES, /* a term and a posting */
    POSTINGS_AT_ONCE = 256,
};

static void clear_run(void *run)
{
    base_spool_unref(((EngineRun *)run)->spool);
}

GArray *engine_runs_new(void)
{
    GArray *runs = g_array_new(false, false, sizeof(EngineRun));
    g_array_set_clear_func(runs, clear_run);
    return runs;
}

EngineRunWriter engine_run_start(BaseSpool *spool)
{
    return (EngineRunWriter){.run = {spool, .start = base_spool_size(spool)}};
}

void engine_run_put_term(EngineRunWriter *writer, const char *text, uint32_t count)
{
    GString *out = base_spool_end(writer->run.spool);
    size_t length = strlen(text);
    g_string_append_c(out, (char)length);
    g_string_append_len(out, text, (gssize)length);
    engine_append_varint(out, count);
    writer->previous = 0;
}

void engine_run_put_postings(EngineRunWriter *writer, const EnginePosting *postings, uint32_t count)
{
    GString *out = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (i % POSTINGS_AT_ONCE == 0)
            out = base_spool_end(writer->run.spool);
        engine_append_varint(out, postings[i].document - writer->previous);
        engine_append_varint(out, postings[i].frequency);
        writer->previous = postings[i].document;
    }
}

void engine_run_end(EngineRunWriter *writer, GArray *runs)
{
    EngineRun run = {writer->run.spool, writer->run.start, base_spool_size(writer->run.spool)};
    if (run.start == run.end)
        return;
    base_spool_ref(run.spool);
    g_array_append_val(runs, run);
}

void engine_run_open(EngineRunReader *reader, EngineRun run, size_t buffer_bytes)
{
    *reader = (EngineRunReader){.rest = run};
    reader->buffer_bytes = MIN(buffer_bytes, run.end - run.start) + (size_t)2 * MOST_ENTRY_BYTES;
    reader->buffer = g_malloc0(reader->buffer_bytes);
    reader->safe = reader->buffer + reader->buffer_bytes - MOST_ENTRY_BYTES;
    reader->at = reader->buffer + reader->buffer_bytes;
}

void engine_run_close(EngineRunReader *reader)
{
    g_free(reader->buffer);
}

/* Zeros follow the run, and read as its end. */
void engine_run_refill(EngineRunReader *reader)
{
    size_t kept = (size_t)(reader->buffer + reader->buffer_bytes - reader->at);
    size_t more = MIN(reader->buffer_bytes - kept, reader->rest.end - reader->rest.start);
    reader->at = memmove(reader->buffer, reader->at, kept);
    base_spool_read(reader->rest.spool, reader->rest.start, reader->buffer + kept, more);
    memset(reader->buffer + kept + more, 0, reader->buffer_bytes - kept - more);
    reader->rest.start += more;
}

bool engine_run_next_term(EngineRunReader *reader)
{
    if (reader->at >= reader->safe)
        engine_run_refill(reader);
    size_t length = *reader->at++;
    memcpy(reader->term, reader->at, length);
    reader->term[length] = '\0';
    reader->at += length;
    reader->left = (uint32_t)engine_take_varint(&reader->at);
    reader->posting.document = (uint32_t)engine_take_varint(&reader->at);
    reader->posting.frequency = (uint32_t)engine_take_varint(&reader->at);
    return reader->left > 0;
}
