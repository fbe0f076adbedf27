#include "engine/build/pool.h"

#include <stdlib.h>

enum { LEAST_BYTES = 1 << 12, MOST_BYTES = 1 << 30, FIRST_SLOTS = 1 << 10, MARK = 0 };

/* A term and its frequency, or MARK and the document of those before it. */
typedef struct {
    uint32_t term, number;
} Posting;

/* A term, as it is sorted. It takes the room of the two slots that each word has. */
typedef struct {
    uint64_t start; /* its first 8 bytes, the first of them highest */
    EngineEntry *entry;
} Key;

static size_t entry_bytes(size_t length)
{
    return sizeof(EngineEntry) + length / 8 * 8 + 8;
}

static void empty(EnginePool *pool)
{
    pool->slots = MIN(FIRST_SLOTS, pool->table_bytes / sizeof(EngineSlot));
    memset(pool->block, 0, pool->slots * sizeof(EngineSlot));
    pool->words = 0;
    pool->words_end = pool->table_bytes;
    pool->postings_start = pool->document_start = pool->size_bytes;
}

static uint64_t square_of(uint32_t frequency)
{
    double weight = engine_log_frequency(frequency);
    return (uint64_t)llround(weight * weight * ENGINE_MEASURE_ONE);
}

void engine_pool_init(EnginePool *pool, size_t size_bytes)
{
    pool->size_bytes = (uint32_t)CLAMP(size_bytes, LEAST_BYTES, MOST_BYTES) / 8 * 8;
    pool->table_bytes = UINT32_C(1) << (g_bit_storage(pool->size_bytes / 4) - 1);
    pool->block = g_malloc(pool->size_bytes);
    for (uint32_t frequency = 1; frequency < ENGINE_KNOWN_SQUARES; frequency++)
        pool->squares[frequency] = square_of(frequency);
    empty(pool);
}

void engine_pool_clear(EnginePool *pool)
{
    g_clear_pointer(&pool->block, g_free);
}

bool engine_pool_is_empty(const EnginePool *pool)
{
    return pool->words == 0;
}

/* It also leaves room for a MARK. */
static bool has_room(const EnginePool *pool, size_t more_bytes)
{
    size_t sorted_bytes = pool->size_bytes - pool->postings_start;
    return pool->words_end + sorted_bytes + 2 * sizeof(Posting) + more_bytes <=
           pool->postings_start;
}

static inline uint32_t hash_of(const char *text, size_t length)
{
    uint64_t hash = 0;
    for (size_t at = 0; at <= length; at += 8) {
        hash = (hash ^ engine_load((const uint8_t *)text + at, 8)) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static inline bool has_text(const EngineEntry *entry, const char *text, size_t length)
{
    for (size_t at = 0; at <= length; at += 8) {
        if (memcmp(entry->text + at, text + at, 8) != 0)
            return false;
    }
    return true;
}

/* The slot of `text`, or the free one where it belongs. */
static inline EngineSlot *find_slot(const EnginePool *pool, const char *text, size_t length,
                                    uint32_t hash)
{
    EngineSlot *slots = (EngineSlot *)pool->block;
    for (uint32_t at = hash;; at++) {
        EngineSlot *slot = &slots[at & (pool->slots - 1)];
        if (!slot->entry ||
            (slot->hash == hash && has_text(engine_pool_entry(pool, slot->entry), text, length)))
            return slot;
    }
}

static void double_table(EnginePool *pool)
{
    pool->slots *= 2;
    memset(pool->block, 0, pool->slots * sizeof(EngineSlot));
    for (uint32_t where = pool->table_bytes; where < pool->words_end;) {
        const EngineEntry *entry = engine_pool_entry(pool, where);
        uint32_t hash = hash_of(entry->text, entry->length);
        *find_slot(pool, entry->text, entry->length, hash) = (EngineSlot){hash, where};
        where += (uint32_t)entry_bytes(entry->length);
    }
}

uint32_t engine_pool_intern(EnginePool *pool, const char *text, size_t length)
{
    uint32_t hash = hash_of(text, length);
    EngineSlot *slot = find_slot(pool, text, length, hash);
    if (BASE_USUALLY(slot->entry))
        return slot->entry;
    if (pool->words == pool->table_bytes / sizeof(Key) || !has_room(pool, entry_bytes(length)))
        return 0;
    uint32_t where = pool->words_end;
    *slot = (EngineSlot){hash, where};
    EngineEntry *entry = engine_pool_entry(pool, where);
    *entry = (EngineEntry){.length = (uint32_t)length};
    memcpy(entry->text, text, entry_bytes(length) - sizeof *entry);
    pool->words_end += (uint32_t)entry_bytes(length);
    if (2 * ++pool->words > pool->slots)
        double_table(pool);
    return where;
}

static Posting *posting_at(const EnginePool *pool, uint32_t where)
{
    return (Posting *)(pool->block + where);
}

bool engine_pool_post(EnginePool *pool, uint32_t term)
{
    if (!has_room(pool, 2 * sizeof(Posting)))
        return false;
    pool->postings_start -= sizeof(Posting);
    posting_at(pool, pool->postings_start)->term = term;
    return true;
}

void engine_pool_end_document(EnginePool *pool, uint32_t document, EngineMeasure *measure)
{
    if (pool->postings_start == pool->document_start)
        return;
    for (Posting *posting = posting_at(pool, pool->postings_start);
         posting < posting_at(pool, pool->document_start); posting++) {
        EngineEntry *term = engine_pool_entry(pool, posting->term);
        measure->words += posting->number = term->frequency;
        measure->squares += term->frequency < ENGINE_KNOWN_SQUARES ? pool->squares[term->frequency]
                                                                   : square_of(term->frequency);
        term->frequency = 0;
        term->count++;
    }
    pool->document_start = pool->postings_start -= sizeof(Posting);
    *posting_at(pool, pool->postings_start) = (Posting){MARK, document};
}

static int compare_keys(const void *first, const void *second)
{
    const Key *a = first, *b = second;
    return a->start == b->start  ? strcmp(a->entry->text, b->entry->text)
           : a->start < b->start ? -1
                                 : 1;
}

/* Returns how many terms there are. */
static size_t sort_terms(const EnginePool *pool, Key *keys)
{
    size_t count = 0;
    for (uint32_t where = pool->table_bytes; where < pool->words_end;) {
        EngineEntry *entry = engine_pool_entry(pool, where);
        if (entry->count > 0)
            keys[count++] =
                (Key){GUINT64_SWAP_LE_BE(engine_load((const uint8_t *)entry->text, 8)), entry};
        where += (uint32_t)entry_bytes(entry->length);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    return count;
}

/* A counting sort, from the last posting to the first. Each term's `frequency` comes to say where
 * its postings start. */
static void sort_postings(const EnginePool *pool, const Key *keys, size_t count,
                          EnginePosting *sorted)
{
    for (uint32_t i = 0, end = 0; i < count; i++)
        keys[i].entry->frequency = end += keys[i].entry->count;
    uint32_t document = 0;
    for (const Posting *posting = posting_at(pool, pool->document_start);
         posting < posting_at(pool, pool->size_bytes); posting++) {
        if (posting->term == MARK)
            document = posting->number;
        else
            sorted[--engine_pool_entry(pool, posting->term)->frequency] =
                (EnginePosting){document, posting->number};
    }
}

void engine_pool_flush(EnginePool *pool, EngineRunWriter *writer)
{
    Key *keys = (Key *)pool->block;
    EnginePosting *sorted = (EnginePosting *)(pool->block + pool->words_end);
    size_t count = sort_terms(pool, keys);
    sort_postings(pool, keys, count, sorted);
    for (size_t i = 0; i < count; i++) {
        const EngineEntry *term = keys[i].entry;
        engine_run_put_term(writer, term->text, term->count);
        engine_run_put_postings(writer, sorted + term->frequency, term->count);
    }
    empty(pool);
}
