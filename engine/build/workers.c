#include "engine/build/workers.h"

enum {
    BATCHES_EACH = 4,
    FULL_BATCH_BYTES = 1 << 17, /* enough to repay waking a thread */
    JOB_BYTES = 256,            /* a document's cost in a batch, besides its bytes */
};

typedef struct {
    uint32_t number;
    EngineDocument document;
    EngineOutcome outcome;
} Job;

typedef struct {
    GArray *jobs;
    GStringChunk *copies;
    size_t size_bytes;
    GAsyncQueue *done; /* gets the batch when it is */
} Batch;

typedef struct {
    EngineWorkers *team;
    EngineInverter *inverter;
    GThread *thread;
} Worker;

struct EngineWorkers {
    EngineWorkersOptions options;
    Worker *each;
    GAsyncQueue *waiting; /* batches; the team itself tells a worker to end */
    GQueue out;           /* the batches that have been queued and not collected, oldest first */
    size_t out_bytes;
    Batch *filling;
};

static void do_job(EngineInverter *inverter, Job *job)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    job->outcome = (EngineOutcome){job->document.id, .document_bytes = job->document.bytes.size};
    EngineSpan text = engine_document_text(&job->document, scratch, &job->outcome.misencoded);
    job->outcome.text_bytes = text.size;
    job->outcome.inverted = engine_inverter_add(inverter, job->number, text.bytes, text.size);
}

static void *work(void *data)
{
    const Worker *worker = data;
    for (void *next; (next = g_async_queue_pop(worker->team->waiting)) != worker->team;) {
        Batch *batch = next;
        for (unsigned i = 0; i < batch->jobs->len; i++)
            do_job(worker->inverter, &g_array_index(batch->jobs, Job, i));
        g_async_queue_push(batch->done, batch);
    }
    engine_inverter_end(worker->inverter);
    return NULL;
}

static Batch *batch_new(void)
{
    Batch *batch = g_new(Batch, 1);
    *batch = (Batch){g_array_new(false, false, sizeof(Job)),
                     g_string_chunk_new(FULL_BATCH_BYTES / 4), 0, g_async_queue_new()};
    return batch;
}

static void collect_oldest(EngineWorkers *workers)
{
    Batch *batch = g_queue_pop_head(&workers->out);
    g_async_queue_pop(batch->done);
    for (unsigned i = 0; i < batch->jobs->len; i++)
        workers->options.note(&g_array_index(batch->jobs, Job, i).outcome, workers->options.data);
    workers->out_bytes -= batch->size_bytes;
    g_array_unref(batch->jobs);
    g_string_chunk_free(batch->copies);
    g_async_queue_unref(batch->done);
    g_free(batch);
}

static void hand_out(EngineWorkers *workers)
{
    Batch *batch = g_steal_pointer(&workers->filling);
    if (!batch)
        return;
    g_queue_push_tail(&workers->out, batch);
    workers->out_bytes += batch->size_bytes;
    g_async_queue_push(workers->waiting, batch);
    while (workers->out_bytes > workers->options.count * workers->options.batch_bytes)
        collect_oldest(workers);
}

static void collect_all(EngineWorkers *workers)
{
    hand_out(workers);
    while (workers->out.length > 0)
        collect_oldest(workers);
}

EngineWorkers *engine_workers_new(EngineWorkersOptions options)
{
    EngineWorkers *workers = g_new(EngineWorkers, 1);
    *workers =
        (EngineWorkers){options, g_new0(Worker, options.count), .waiting = g_async_queue_new()};
    for (Worker *worker = workers->each; worker < workers->each + options.count; worker++) {
        worker->team = workers;
        worker->inverter =
            engine_inverter_new(options.language, options.inverter_bytes, options.scratch);
        worker->thread = options.count > 1 ? g_thread_new("index", work, worker) : NULL;
    }
    return workers;
}

static void dismiss(EngineWorkers *workers)
{
    collect_all(workers);
    for (unsigned i = 0; i < workers->options.count; i++)
        g_async_queue_push(workers->waiting, workers);
    for (unsigned i = 0; i < workers->options.count; i++)
        g_clear_pointer(&workers->each[i].thread, g_thread_join);
}

void engine_workers_free(EngineWorkers *workers)
{
    dismiss(workers);
    for (unsigned i = 0; i < workers->options.count; i++)
        engine_inverter_free(workers->each[i].inverter);
    g_async_queue_unref(workers->waiting);
    g_free(workers->each);
    g_free(workers);
}

void engine_workers_add(EngineWorkers *workers, uint32_t number, const EngineDocument *document)
{
    const EngineWorkersOptions *options = &workers->options;
    Job job = {number, .document = *document};
    /* A large document is not copied, and no other is extracted beside it. */
    if (options->count == 1 || document->bytes.size > options->batch_bytes) {
        collect_all(workers);
        do_job(workers->each[0].inverter, &job);
        options->note(&job.outcome, options->data);
        return;
    }
    Batch *batch = workers->filling = workers->filling ? workers->filling : batch_new();
    job.document.id = g_string_chunk_insert(batch->copies, document->id);
    job.document.bytes.bytes =
        g_string_chunk_insert_len(batch->copies, document->bytes.size ? document->bytes.bytes : "",
                                  (gssize)document->bytes.size);
    if (document->charset)
        job.document.charset = g_string_chunk_insert(batch->copies, document->charset);
    g_array_append_val(batch->jobs, job);
    batch->size_bytes += JOB_BYTES + strlen(document->id) + document->bytes.size;
    if (batch->size_bytes >= MIN(FULL_BATCH_BYTES, options->batch_bytes / BATCHES_EACH))
        hand_out(workers);
}

void engine_workers_finish(EngineWorkers *workers, GArray *runs)
{
    dismiss(workers);
    if (workers->options.count == 1)
        engine_inverter_end(workers->each[0].inverter);
    for (unsigned i = 0; i < workers->options.count; i++)
        engine_inverter_yield(workers->each[i].inverter, runs);
}
