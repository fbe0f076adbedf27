#include "engine/build/merger.h"

enum { LEAST_BUFFER_BYTES = 1 << 15, MOST_BUFFER_BYTES = 1 << 18 };

typedef struct {
    EngineRunReader **readers; /* the least is the first */
    unsigned count;
} Heap;

struct EngineMerger {
    BaseScratch *scratch;
    GArray *runs;
    EngineRunReader *readers;
    Heap by_term;     /* the readers that stand at later terms */
    Heap by_document; /* and those at this one */
    char term[ENGINE_MAX_WORD_BYTES + 1];
};

typedef bool (*Precedes)(const EngineRunReader *first, const EngineRunReader *second);

static bool has_earlier_term(const EngineRunReader *first, const EngineRunReader *second)
{
    return strcmp(first->term, second->term) < 0;
}

static bool has_earlier_document(const EngineRunReader *first, const EngineRunReader *second)
{
    return first->posting.document < second->posting.document;
}

BASE_INLINE void push(Heap *heap, EngineRunReader *reader, Precedes precedes)
{
    unsigned at = heap->count++;
    for (; at > 0 && precedes(reader, heap->readers[(at - 1) / 2]); at = (at - 1) / 2)
        heap->readers[at] = heap->readers[(at - 1) / 2];
    heap->readers[at] = reader;
}

BASE_INLINE EngineRunReader *pop(Heap *heap, Precedes precedes)
{
    EngineRunReader **readers = heap->readers, *least = readers[0], *last = readers[--heap->count];
    unsigned at = 0;
    for (unsigned child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && precedes(readers[child + 1], readers[child]);
        if (!precedes(readers[child], last))
            break;
        readers[at] = readers[child];
    }
    readers[at] = last;
    return least;
}

static void move_to_next_term(EngineMerger *merger, EngineRunReader *reader)
{
    if (engine_run_next_term(reader))
        push(&merger->by_term, reader, has_earlier_term);
}

/* Takes over `runs`. */
static EngineMerger *open_runs(GArray *runs, size_t memory_bytes, BaseScratch *scratch)
{
    EngineMerger *merger = g_new(EngineMerger, 1);
    *merger = (EngineMerger){scratch, runs, g_new(EngineRunReader, runs->len),
                             .by_term.readers = g_new(EngineRunReader *, runs->len),
                             .by_document.readers = g_new(EngineRunReader *, runs->len)};
    for (unsigned i = 0; i < runs->len; i++) {
        engine_run_open(&merger->readers[i], g_array_index(runs, EngineRun, i),
                        MIN(memory_bytes / runs->len, MOST_BUFFER_BYTES));
        move_to_next_term(merger, &merger->readers[i]);
    }
    return merger;
}

static void copy_out(EngineMerger *merger, BaseSpool *spool, GArray *runs)
{
    EngineRunWriter writer = engine_run_start(spool);
    EnginePosting postings[ENGINE_BLOCK_POSTINGS];
    uint32_t left;
    for (const char *term; (term = engine_merger_next_term(merger, &left));) {
        engine_run_put_term(&writer, term, left);
        for (uint32_t count; (count = MIN(left, ENGINE_BLOCK_POSTINGS)) &&
                             engine_merger_read(postings, count, merger);
             left -= count)
            engine_run_put_postings(&writer, postings, count);
    }
    engine_run_end(&writer, runs);
}

/* Takes over `runs`, and merges every `width` of them into one. */
static GArray *merge_groups(GArray *runs, size_t width, size_t memory_bytes, BaseScratch *scratch)
{
    g_autoptr(BaseSpool) spool = base_spool_new(scratch);
    GArray *longer = engine_runs_new();
    for (size_t first = 0; first < runs->len; first += width) {
        GArray *borrowed = g_array_new(false, false, sizeof(EngineRun));
        g_array_append_vals(borrowed, &g_array_index(runs, EngineRun, first),
                            (unsigned)MIN(width, runs->len - first));
        g_autoptr(EngineMerger) merger = open_runs(borrowed, memory_bytes, scratch);
        copy_out(merger, spool, longer);
    }
    g_array_unref(runs);
    return longer;
}

EngineMerger *engine_merger_new(GArray *runs, size_t memory_bytes, BaseScratch *scratch)
{
    size_t width = MAX(2, memory_bytes / LEAST_BUFFER_BYTES);
    while (runs->len > width)
        runs = merge_groups(runs, width, memory_bytes, scratch);
    return open_runs(runs, memory_bytes, scratch);
}

void engine_merger_free(EngineMerger *merger)
{
    for (unsigned i = 0; i < merger->runs->len; i++)
        engine_run_close(&merger->readers[i]);
    g_free(merger->readers);
    g_free(merger->by_term.readers);
    g_free(merger->by_document.readers);
    g_array_unref(merger->runs);
    g_free(merger);
}

const char *engine_merger_next_term(EngineMerger *merger, uint32_t *count)
{
    while (merger->by_document.count > 0) {
        EngineRunReader *reader = merger->by_document.readers[--merger->by_document.count];
        while (engine_run_next_posting(reader))
            continue;
        move_to_next_term(merger, reader);
    }
    Heap *later = &merger->by_term;
    if (later->count == 0 || !base_scratch_check(merger->scratch, NULL))
        return NULL;
    g_strlcpy(merger->term, later->readers[0]->term, sizeof merger->term);
    for (*count = 0; later->count > 0 && strcmp(later->readers[0]->term, merger->term) == 0;) {
        EngineRunReader *reader = pop(later, has_earlier_term);
        *count += reader->left;
        push(&merger->by_document, reader, has_earlier_document);
    }
    return merger->term;
}

/* A run has whole batches of documents, so one reader usually gives many postings in a row. */
bool engine_merger_read(EnginePosting *postings, uint32_t count, void *data)
{
    EngineMerger *merger = data;
    Heap *heap = &merger->by_document;
    for (const EnginePosting *end = postings + count; postings < end;) {
        EngineRunReader *reader = pop(heap, has_earlier_document);
        uint32_t rival = heap->count > 0 ? heap->readers[0]->posting.document : ENGINE_DOCUMENT_END;
        bool has_more;
        do {
            *postings++ = reader->posting;
            has_more = engine_run_next_posting(reader);
        } while (has_more && postings < end && reader->posting.document < rival);
        if (has_more)
            push(heap, reader, has_earlier_document);
        else
            move_to_next_term(merger, reader);
    }
    return base_scratch_check(merger->scratch, NULL);
}

double engine_merger_done(const EngineMerger *merger)
{
    double all = 1, left = 0;
    for (unsigned i = 0; i < merger->runs->len; i++) {
        const EngineRun *run = &g_array_index(merger->runs, EngineRun, i);
        all += (double)(run->end - run->start);
        left += (double)(run->end - merger->readers[i].rest.start);
    }
    return 1 - left / all;
}
