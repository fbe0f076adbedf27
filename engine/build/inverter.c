#include "engine/build/inverter.h"

#include "engine/build/pool.h"
#include "engine/words.h"

#include <xxhash.h>

/* In place of where a term is. */
enum { NO_ROOM = ENGINE_NO_TERM, TOO_LONG, ELSEWHERE };

struct EngineInverter {
    EngineStemmer *stemmer;
    EnginePool pool;
    BaseSpool *spool;
    GArray *runs;
};

/* A document whose words do not fit the memory is read several times, for a part of its terms each
 * time: those whose hash has `value` in the bits of `mask`. */
typedef struct {
    uint64_t mask, value;
} Part;

typedef struct {
    uint32_t number;
    const char *text;
    size_t size_bytes;
    EngineMeasure measure;
    size_t long_words;
} Document;

EngineInverter *engine_inverter_new(const char *language, size_t memory_bytes, BaseScratch *scratch)
{
    EngineInverter *inverter = g_new0(EngineInverter, 1);
    inverter->stemmer = language ? engine_stemmer_new(language, NULL) : NULL;
    engine_pool_init(&inverter->pool, memory_bytes);
    inverter->spool = base_spool_new(scratch);
    inverter->runs = engine_runs_new();
    return inverter;
}

void engine_inverter_free(EngineInverter *inverter)
{
    g_clear_pointer(&inverter->stemmer, engine_stemmer_free);
    engine_pool_clear(&inverter->pool);
    g_clear_pointer(&inverter->spool, base_spool_unref);
    g_array_unref(inverter->runs);
    g_free(inverter);
}

static void flush(EngineInverter *inverter)
{
    EngineRunWriter writer = engine_run_start(inverter->spool);
    engine_pool_flush(&inverter->pool, &writer);
    engine_run_end(&writer, inverter->runs);
}

static uint32_t make_term(EngineInverter *inverter, EngineWords *words, Part part)
{
    if (!engine_words_fold(words))
        return TOO_LONG;
    const char *stem = engine_stemmer_stem(inverter->stemmer, words->bytes);
    size_t length = strlen(stem);
    if (part.mask && (XXH3_64bits(stem, length) & part.mask) != part.value)
        return ELSEWHERE;
    memmove(words->bytes, stem, length);
    memset(words->bytes + length, 0, 8);
    return engine_pool_intern(&inverter->pool, words->bytes, length);
}

/* Folding and stemming are slow, so each word remembers its term. */
static inline uint32_t recall_term(EngineInverter *inverter, EngineWords *words)
{
    uint32_t where = engine_pool_intern(&inverter->pool, words->bytes, words->length);
    if (BASE_RARELY(!where))
        return NO_ROOM;
    EngineEntry *word = engine_pool_entry(&inverter->pool, where);
    if (BASE_RARELY(word->term == ENGINE_NO_TERM))
        word->term = make_term(inverter, words, (Part){0});
    return word->term;
}

/* False if the memory is full, and then the pool must be flushed. */
static bool try_part(EngineInverter *inverter, Document *document, Part part)
{
    EngineWords words = {.at = document->text, .end = document->text + document->size_bytes};
    while (engine_words_next(&words)) {
        uint32_t term =
            part.mask ? make_term(inverter, &words, part) : recall_term(inverter, &words);
        if (BASE_RARELY(term <= ELSEWHERE)) {
            if (term == NO_ROOM)
                return false;
            words.too_long += term == TOO_LONG;
        } else if (engine_pool_entry(&inverter->pool, term)->frequency++ == 0 &&
                   !engine_pool_post(&inverter->pool, term)) {
            return false;
        }
    }
    engine_pool_end_document(&inverter->pool, document->number, &document->measure);
    document->long_words = words.too_long;
    return true;
}

static void add_part(EngineInverter *inverter, Document *document, Part part)
{
    for (bool had_all_room = false; !had_all_room; flush(inverter)) {
        had_all_room = engine_pool_is_empty(&inverter->pool);
        if (try_part(inverter, document, part))
            return;
    }
    uint64_t bit = part.mask + 1;
    add_part(inverter, document, (Part){part.mask | bit, part.value});
    add_part(inverter, document, (Part){part.mask | bit, part.value | bit});
}

EngineInverted engine_inverter_add(EngineInverter *inverter, uint32_t document, const char *text,
                                   size_t size_bytes)
{
    Document added = {document, text, .size_bytes = size_bytes};
    add_part(inverter, &added, (Part){0});
    return (EngineInverted){added.measure.words,
                            (float)sqrt((double)added.measure.squares / ENGINE_MEASURE_ONE),
                            (uint32_t)added.long_words};
}

void engine_inverter_end(EngineInverter *inverter)
{
    flush(inverter);
    engine_pool_clear(&inverter->pool);
}

void engine_inverter_yield(EngineInverter *inverter, GArray *runs)
{
    size_t count;
    g_autofree EngineRun *own = g_array_steal(inverter->runs, &count);
    g_array_append_vals(runs, own, (unsigned)count);
    g_clear_pointer(&inverter->spool, base_spool_unref);
}
