#include "engine/build/builder.h"
#include "sim/random.h"
#include "tests/harness.h"

enum { DOCUMENTS = 400, WORDS = 1500, HUGE_DOCUMENT = 123, IDS = 350 };

/* Word w is spelt in two ways, which folding and stemming turn into "cat<w>". */
typedef struct {
    uint16_t frequencies[DOCUMENTS][WORDS];
    GPtrArray *texts;
} Collection;

static void collection_free(Collection *collection)
{
    g_ptr_array_unref(collection->texts);
    g_free(collection);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

/* Some documents are empty, and one has more words than the least memory holds. */
static Collection *collection_new(void)
{
    Collection *collection = g_new0(Collection, 1);
    collection->texts = g_ptr_array_new_with_free_func(g_free);
    SimRandom random = sim_random_stream(1, 0, "collection");
    for (unsigned document = 0; document < DOCUMENTS; document++) {
        GString *text = g_string_new(NULL);
        uint64_t length =
            document == HUGE_DOCUMENT ? (uint64_t)4 * WORDS : sim_random_below(&random, 8) * 9;
        for (; length > 0; length--) {
            unsigned word = (unsigned)sim_random_below(
                &random, 1 + sim_random_below(&random, length % 2 ? WORDS : 9));
            collection->frequencies[document][word]++;
            g_string_append_printf(text, length % 3 ? "Cat%uings " : "cat%uing, ", word);
        }
        g_ptr_array_add(collection->texts, g_string_free(text, false));
    }
    return collection;
}

static char *id_of(unsigned document)
{
    return g_strdup_printf("https://example.org/%u", document % IDS);
}

static void append_to(const void *bytes, size_t size_bytes, void *file)
{
    g_string_append_len(file, bytes, (gssize)size_bytes);
}

/* Of the documents up to `end`, after those of the old index. */
static GBytes *build(const Collection *collection, EngineBuilderOptions options, unsigned end,
                     EngineBuilderCounts *counts)
{
    g_autoptr(GError) error = NULL;
    options.language = "english";
    g_autoptr(EngineBuilder) builder = engine_builder_start(options, &error);
    for (unsigned document = options.old ? engine_index_summary(options.old)->documents : 0;
         document < end && !error; document++) {
        g_autofree char *id = id_of(document);
        const char *text = collection->texts->pdata[document];
        engine_builder_note_file(builder, &(uint64_t){sim_random_fold(document)}, 1);
        engine_builder_add(builder, id, text, strlen(text), &error);
    }
    GString *file = g_string_new(NULL);
    CU_ASSERT(!error && engine_builder_merge(builder, &error) &&
              engine_builder_write(builder, append_to, file, &error));
    *counts = engine_builder_counts(builder);
    return g_string_free_to_bytes(file);
}

static bool has_list(const EngineIndex *index, const Collection *collection, unsigned word)
{
    g_autofree char *text = g_strdup_printf("cat%u", word);
    EngineTerm term;
    EngineList list =
        engine_index_find(index, text, &term) ? engine_index_list(index, &term) : (EngineList){0};
    EngineCursor cursor;
    engine_cursor_open(&cursor, &list, 0);
    for (unsigned document = 0; document < DOCUMENTS; document++) {
        uint32_t frequency = collection->frequencies[document][word];
        if (frequency == 0)
            continue;
        if (cursor.posting.document != document || cursor.posting.frequency != frequency)
            return false;
        engine_cursor_next(&cursor);
    }
    return cursor.posting.document == ENGINE_DOCUMENT_END;
}

static bool has_document(const EngineIndex *index, const Collection *collection, unsigned document)
{
    double length = 0, squares = 0;
    for (unsigned word = 0; word < WORDS; word++) {
        double frequency = collection->frequencies[document][word];
        length += frequency;
        squares += frequency > 0 ? pow(1 + log(frequency), 2) : 0;
    }
    EngineDocumentRow row = engine_document_row(engine_index_documents(index), document);
    g_autofree char *id = engine_index_document_id(index, document);
    g_autofree char *wanted = id_of(document);
    return row.length == length && test_near(row.norm, sqrt(squares), 1e-7 * sqrt(squares)) &&
           g_str_equal(id, wanted) && engine_index_has_file_key(index, sim_random_fold(document));
}

TEST(the_index_holds_what_a_table_of_frequencies_does)
{
    g_autoptr(Collection) collection = collection_new();
    EngineBuilderCounts counts;
    g_autoptr(GBytes) file =
        build(collection, (EngineBuilderOptions){.memory_bytes = 1 << 22}, DOCUMENTS, &counts);
    g_autoptr(EngineIndex) index = engine_index_new(file, "built", NULL);
    for (unsigned word = 0; word < WORDS; word++)
        CU_ASSERT_FATAL(has_list(index, collection, word));
    for (unsigned document = 0; document < DOCUMENTS; document++)
        CU_ASSERT_FATAL(has_document(index, collection, document));
    CU_ASSERT_FALSE(engine_index_has_file_key(index, sim_random_fold(DOCUMENTS)));
    CU_ASSERT_EQUAL(counts.repeated_ids, DOCUMENTS - IDS);
}

TEST(the_bytes_are_the_same_in_any_memory_on_any_threads_and_in_instalments)
{
    static const struct {
        uint64_t memory_bytes;
        unsigned threads, old_documents;
        uint64_t least_runs;
    } ways[] = {
        {1 << 13, 1, 0, 200}, /* in which runs are merged two at a time */
        {1 << 17, 1, 0, 5},   {1 << 20, 2, 0, 1},   {1 << 22, 7, 0, 1},
        {1 << 14, 1, 1, 50},  {1 << 21, 3, 200, 1}, {1 << 16, 1, DOCUMENTS, 0},
    };
    g_autoptr(Collection) collection = collection_new();
    const EngineBuilderOptions plain = {.memory_bytes = 1 << 23, .threads = 1};
    EngineBuilderCounts counts;
    g_autoptr(GBytes) wanted = build(collection, plain, DOCUMENTS, &counts);
    CU_ASSERT_EQUAL(counts.runs, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(GBytes) before = build(collection, plain, ways[i].old_documents, &counts);
        g_autoptr(EngineIndex) old =
            ways[i].old_documents ? engine_index_new(before, "old", NULL) : NULL;
        EngineBuilderOptions options = {NULL, ways[i].memory_bytes, ways[i].threads, test_path(""),
                                        .old = old};
        g_autoptr(GBytes) found = build(collection, options, DOCUMENTS, &counts);
        CU_ASSERT(g_bytes_equal(found, wanted));
        CU_ASSERT(counts.runs >= ways[i].least_runs);
        CU_ASSERT_EQUAL(counts.repeated_ids, DOCUMENTS - IDS);
    }
}

TEST(a_folder_that_takes_no_temporary_files_is_named)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(EngineBuilder) builder = engine_builder_start(
        (EngineBuilderOptions){.memory_bytes = 1 << 13, .folder = "/no/such/folder"}, NULL);
    for (int i = 0; i < 1000 && engine_builder_add(builder, "id", "a b", 3, &error); i++)
        continue;
    CU_ASSERT_PTR_NOT_NULL_FATAL(error);
    ASSERT_CONTAINS(error->message, "temporary files in /no/such/folder: No such file");
}
