#include "base/error.h"
#include "engine/build/builder.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

static void append_to_file(const void *bytes, size_t size_bytes, void *file)
{
    g_string_append_len(file, bytes, (gssize)size_bytes);
}

static GString *saved_index(void)
{
    g_autoptr(EngineBuilder) builder = engine_builder_new("english", NULL);
    CU_ASSERT(engine_builder_add(builder, "0", "one two", 7, NULL));
    CU_ASSERT(engine_builder_add(builder, "1", "two", 3, NULL));
    GString *file = g_string_new(NULL);
    CU_ASSERT(engine_builder_merge(builder, NULL));
    CU_ASSERT(engine_builder_write(builder, append_to_file, file, NULL));
    CU_ASSERT(g_file_set_contents(test_path("small.idx"), file->str, (gssize)file->len, NULL));
    return file;
}

static void check_refused(const GString *file, size_t size, const char *cause)
{
    g_autoptr(GBytes) bytes = g_bytes_new(file->str, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(EngineIndex) index = engine_index_new(bytes, "some.idx", &error);
    CU_ASSERT_FATAL(!index && g_str_has_prefix(error->message, "some.idx: "));
    ASSERT_CONTAINS(error->message, cause);
}

TEST(a_saved_index_opens_with_its_counts_and_ids)
{
    g_string_free(saved_index(), true);
    g_autoptr(GError) error = NULL;
    g_autoptr(EngineIndex) index = engine_index_open(test_path("small.idx"), &error);
    ASSERT_NO_ERROR(error);
    const EngineSummary *summary = engine_index_summary(index);
    CU_ASSERT(summary->documents == 2 && summary->terms == 2);
    CU_ASSERT(summary->postings == 3 && summary->words == 3);
    CU_ASSERT_STRING_EQUAL(summary->language, "english");
    g_autofree char *id = engine_index_document_id(index, 1);
    CU_ASSERT_STRING_EQUAL(id, "1");
}

TEST(every_flipped_bit_is_noticed)
{
    g_autoptr(GString) file = saved_index();
    for (size_t bit = 0; bit < 8 * file->len; bit++) {
        guchar *byte = (guchar *)file->str + bit / 8;
        *byte ^= 1U << bit % 8;
        check_refused(file, file->len,
                      bit < 64   ? "not a wpse index"
                      : bit < 96 ? "format version"
                                 : "checksum is wrong");
        *byte ^= 1U << bit % 8;
    }
}

TEST(every_truncation_and_any_addition_is_noticed)
{
    g_autoptr(GString) file = saved_index();
    for (size_t size = 0; size < file->len; size++)
        check_refused(file, size, size < 8 ? "not a wpse index" : "cut short");
    g_string_append_c(file, 'x');
    check_refused(file, file->len, "stray bytes");
}

TEST(the_lexicon_finds_its_terms_and_nothing_between_them)
{
    /* Numbers share prefixes, and some are prefixes of others. */
    g_autoptr(GString) text = g_string_new(NULL);
    for (int number = 2; number < 3000; number += 2)
        g_string_append_printf(text, "%d ", number);
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *[]){text->str, NULL});
    bool numbered[1499] = {0};
    for (int number = 0; number < 10000; number++) {
        g_autofree char *word = g_strdup_printf("%d", number);
        EngineTerm term;
        bool found = engine_index_find(index, word, &term);
        CU_ASSERT_FATAL(found == (number % 2 == 0 && number >= 2 && number < 3000));
        if (found) {
            CU_ASSERT_FATAL(term.number < 1499 && !numbered[term.number] && term.documents == 1);
            numbered[term.number] = true;
        }
    }
}

TEST(an_index_may_replace_an_index_or_an_empty_file_and_nothing_else)
{
    g_string_free(saved_index(), true);
    CU_ASSERT(engine_index_check_destination(test_path("small.idx"), NULL));
    CU_ASSERT(engine_index_check_destination(test_path("new.idx"), NULL));
    CU_ASSERT(engine_index_check_destination(test_write("empty.idx", ""), NULL));
    CU_ASSERT_FALSE(engine_index_check_destination(test_path("no/such/folder.idx"), NULL));
    CU_ASSERT_FALSE(engine_index_check_destination(test_write("kept/thesis.txt", "years"), NULL));
    CU_ASSERT_FALSE(engine_index_check_destination(test_path("kept"), NULL));
}

TEST(ids_and_terms_of_every_length_come_back_whatever_they_share)
{
    g_autoptr(EngineBuilder) builder = engine_builder_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    SimRandom random = sim_random_stream(1, 0, "names");
    for (unsigned i = 0; i < 3 * ENGINE_MAX_WORD_BYTES; i++) {
        char *name = g_strnfill(1 + i * 7 % ENGINE_MAX_WORD_BYTES, 'a');
        name[sim_random_below(&random, strlen(name))] = (char)('a' + sim_random_below(&random, 3));
        engine_builder_add(builder, name, name, strlen(name), NULL);
        g_ptr_array_add(names, name);
    }
    g_autoptr(EngineIndex) index = engine_builder_finish(builder);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *id = engine_index_document_id(index, i);
        EngineTerm term;
        CU_ASSERT_FATAL(g_str_equal(id, names->pdata[i]) && engine_index_find(index, id, &term));
        for (unsigned other = 0; other < names->len; other++)
            term.documents -= g_str_equal(id, names->pdata[other]);
        CU_ASSERT_EQUAL_FATAL(term.documents, 0);
    }
}
