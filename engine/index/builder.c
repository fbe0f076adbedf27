#include "engine/index/builder.h"

#include "base/error.h"
#include "engine/index/writer.h"
#include "engine/words.h"

/* What each thing costs by the time the index is finished: its own bytes, the slack of the tables
 * that hold it, and its two encoded copies. */
enum { POSTING_COST = 8, WORD_COST = 48, TERM_COST = 224, DOCUMENT_COST = 96, COPIES = 3 };

typedef struct {
    const char *text;
    GString *postings; /* varints: documents since the last posting, then the frequency */
    uint32_t count, last_document;
    uint32_t frequency; /* in the document being added */
} Term;

struct EngineBuilder {
    EngineStemmer *stemmer;
    EngineWriter *writer;
    GStringChunk *strings;
    GHashTable *terms_by_text; /* owns the terms */
    GHashTable *terms_by_word; /* so that a word is stemmed once */
    GHashTable *ids;
    GPtrArray *terms_in_document;
    EngineBuilderCounts counts;
    uint64_t used_bytes, memory_bytes;
};

static void term_free(void *data)
{
    Term *term = data;
    g_string_free(term->postings, true);
    g_free(term);
}

EngineBuilder *engine_builder_new(const char *language, uint64_t memory_bytes, GError **error)
{
    EngineStemmer *stemmer = language ? engine_stemmer_new(language, error) : NULL;
    if (language && !stemmer)
        return NULL;
    EngineBuilder *builder = g_new(EngineBuilder, 1);
    *builder = (EngineBuilder){
        .stemmer = stemmer,
        .writer = engine_writer_new(language),
        .strings = g_string_chunk_new(1 << 16),
        .terms_by_text = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, term_free),
        .terms_by_word = g_hash_table_new(g_str_hash, g_str_equal),
        .ids = g_hash_table_new(g_str_hash, g_str_equal),
        .terms_in_document = g_ptr_array_new(),
        .memory_bytes = memory_bytes,
    };
    return builder;
}

void engine_builder_free(EngineBuilder *builder)
{
    g_clear_pointer(&builder->stemmer, engine_stemmer_free);
    engine_writer_free(builder->writer);
    g_hash_table_unref(builder->terms_by_text);
    g_hash_table_unref(builder->terms_by_word);
    g_hash_table_unref(builder->ids);
    g_ptr_array_unref(builder->terms_in_document);
    g_string_chunk_free(builder->strings);
    g_free(builder);
}

static char *keep_string(EngineBuilder *builder, const char *text, size_t overhead_bytes)
{
    builder->used_bytes += overhead_bytes + COPIES * strlen(text);
    return g_string_chunk_insert(builder->strings, text);
}

static Term *term_of_text(EngineBuilder *builder, const char *text)
{
    Term *term = g_hash_table_lookup(builder->terms_by_text, text);
    if (!term) {
        char *kept = keep_string(builder, text, TERM_COST);
        term = g_new(Term, 1);
        *term = (Term){.text = kept, .postings = g_string_new(NULL)};
        g_hash_table_insert(builder->terms_by_text, kept, term);
    }
    return term;
}

static Term *term_of_word(EngineBuilder *builder, const char *word)
{
    if (!builder->stemmer)
        return term_of_text(builder, word);
    Term *term = g_hash_table_lookup(builder->terms_by_word, word);
    if (!term) {
        term = term_of_text(builder, engine_stemmer_stem(builder->stemmer, word));
        g_hash_table_insert(builder->terms_by_word, keep_string(builder, word, WORD_COST), term);
    }
    return term;
}

static void count_word(const char *word, void *data)
{
    EngineBuilder *builder = data;
    Term *term = term_of_word(builder, word);
    if (term->frequency++ == 0)
        g_ptr_array_add(builder->terms_in_document, term);
}

static void end_document(EngineBuilder *builder, const char *id, size_t size_bytes)
{
    uint32_t document = (uint32_t)builder->counts.documents++, length = 0;
    double squares = 0;
    for (unsigned i = 0; i < builder->terms_in_document->len; i++) {
        Term *term = builder->terms_in_document->pdata[i];
        double weight = engine_log_frequency(term->frequency);
        squares += weight * weight;
        length += term->frequency;
        engine_append_varint(term->postings, document - term->last_document);
        engine_append_varint(term->postings, term->frequency);
        term->count++;
        term->last_document = document;
        term->frequency = 0;
        builder->used_bytes += POSTING_COST;
    }
    g_ptr_array_set_size(builder->terms_in_document, 0);
    engine_writer_add_document(builder->writer, id, length, (float)sqrt(squares), size_bytes);
    if (!g_hash_table_add(builder->ids, keep_string(builder, id, DOCUMENT_COST)))
        builder->counts.repeated_ids++;
}

bool engine_builder_add(EngineBuilder *builder, const char *id, const char *text, size_t length,
                        GError **error)
{
    if (builder->used_bytes > builder->memory_bytes ||
        builder->counts.documents == ENGINE_MAX_DOCUMENTS) {
        g_autofree char *memory = g_format_size(builder->memory_bytes);
        g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT,
                    "%s: the index is full after %" G_GUINT64_FORMAT " documents (the limits are "
                    "%s of memory and %d documents); index a sample of the collection",
                    id, builder->counts.documents, memory, ENGINE_MAX_DOCUMENTS);
        return false;
    }
    builder->counts.long_words += engine_words_split(text, length, count_word, builder);
    end_document(builder, id, length);
    return true;
}

EngineBuilderCounts engine_builder_counts(const EngineBuilder *builder)
{
    return builder->counts;
}

static void write_term(EngineWriter *writer, const Term *term)
{
    g_autofree EnginePosting *postings = g_new(EnginePosting, term->count);
    const uint8_t *at = (const uint8_t *)term->postings->str;
    for (uint32_t i = 0, document = 0; i < term->count; i++) {
        document += (uint32_t)engine_take_varint(&at);
        postings[i] = (EnginePosting){document, (uint32_t)engine_take_varint(&at)};
    }
    engine_writer_add_term(writer, term->text, postings, term->count);
}

static int compare_terms(const void *first, const void *second)
{
    return strcmp(((const Term *)first)->text, ((const Term *)second)->text);
}

EngineIndex *engine_builder_finish(EngineBuilder *builder)
{
    g_autoptr(GList) terms =
        g_list_sort(g_hash_table_get_values(builder->terms_by_text), compare_terms);
    for (const GList *link = terms; link; link = link->next)
        write_term(builder->writer, link->data);
    return engine_writer_finish(builder->writer);
}
