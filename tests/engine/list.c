#include "engine/index/frequency_list.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

TEST(golomb_codes_have_their_textbook_lengths)
{
    /* With a divisor of 3: 0 0, 0 10, 0 11, 10 0, 10 10, 10 11, 110 0. */
    static const unsigned lengths[] = {2, 3, 3, 3, 4, 4, 4};
    for (uint32_t value = 0; value < G_N_ELEMENTS(lengths); value++) {
        g_autoptr(GString) out = g_string_new(NULL);
        EngineBitWriter writer = {.out = out};
        engine_put_golomb(&writer, engine_golomb(3), value);
        CU_ASSERT_EQUAL(writer.pending_bits, lengths[value]);
    }
    CU_ASSERT_EQUAL(engine_golomb_for(10, 1000).divisor, 69);
    CU_ASSERT_EQUAL(engine_golomb_for(1000, 1000).divisor, 1);
}

TEST(codes_of_every_width_are_read_back)
{
    enum { COUNT = 5000 };
    SimRandom random = sim_random_stream(1, 0, "codes");
    uint32_t divisors[COUNT], values[COUNT];
    g_autoptr(GString) out = g_string_new(NULL);
    EngineBitWriter writer = {.out = out};
    for (int i = 0; i < COUNT; i++) {
        divisors[i] = 1 + (uint32_t)sim_random_below(&random, UINT64_C(1) << i % 31);
        values[i] = (uint32_t)sim_random_below(&random, MIN(divisors[i] * 100.0, UINT32_MAX));
        engine_put_golomb(&writer, engine_golomb(divisors[i]), values[i]);
        engine_put_gamma(&writer, values[i] + 1);
    }
    engine_put_padding(&writer);
    engine_append(out, 0, ENGINE_READ_AHEAD);
    EngineBitReader reader = {(const uint8_t *)out->str, 0};
    for (int i = 0; i < COUNT; i++) {
        CU_ASSERT_EQUAL(engine_get_golomb(&reader, engine_golomb(divisors[i])), values[i]);
        CU_ASSERT_EQUAL(engine_get_gamma(&reader), values[i] + 1);
    }
}

TEST(a_random_list_takes_about_its_entropy)
{
    /* One document in 20 holds the term once: 5.73 bits for the gap, 1 for the frequency,
     * and 0.78 for the skip entries and the padding. */
    SimRandom random = sim_random_stream(1, 0, "list");
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(0, NULL, true);
    while (texts->len < 100000)
        g_ptr_array_add(texts, sim_random_below(&random, 20) ? "" : "a");
    g_autoptr(EngineIndex) index = index_of(NULL, (const char *const *)texts->pdata);
    EngineTerm term;
    CU_ASSERT_FATAL(engine_index_find(index, "a", &term));
    ASSERT_NEAR(8.0 * term.list_bytes / term.documents, 5.73 + 1 + 0.78, 0.1);
}

static void check_block(const Corpus *corpus, const EngineList *list, uint32_t block,
                        uint32_t *document)
{
    EngineCursor cursor;
    engine_cursor_open(&cursor, list, block);
    double greatest[ENGINE_RANKINGS] = {0};
    for (int i = 0; i < 128 && cursor.posting.document != ENGINE_DOCUMENT_END; i++) {
        while (corpus->frequencies[++*document][0] == 0)
            continue;
        uint32_t frequency = corpus->frequencies[*document][0];
        CU_ASSERT(cursor.posting.document == *document && cursor.posting.frequency == frequency);
        for (EngineRanking ranking = 0; ranking < ENGINE_RANKINGS; ranking++)
            greatest[ranking] =
                fmax(greatest[ranking],
                     engine_document_weight(ranking, engine_index_documents(corpus->index),
                                            *document, frequency));
        engine_cursor_next(&cursor);
    }
    EngineSkip skip = engine_skip_at(list->bytes + engine_list_skips_byte(list), block);
    CU_ASSERT_EQUAL(skip.last_document, *document);
    for (EngineRanking ranking = 0; ranking < ENGINE_RANKINGS; ranking++) {
        double slack = skip.greatest_steps[ranking] / 65534.0 - greatest[ranking];
        CU_ASSERT(slack >= 0 && slack < 2e-5);
    }
}

TEST(a_skip_entry_locates_its_block_and_bounds_its_weights)
{
    g_autoptr(Corpus) corpus = corpus_new(2000, 4);
    EngineTerm term;
    CU_ASSERT_FATAL(engine_index_find(corpus->index, "w0", &term));
    EngineList list = engine_index_list(corpus->index, &term);
    CU_ASSERT_EQUAL(engine_list_skip_count(list.count), (list.count + 127) / 128);
    uint32_t document = UINT32_MAX;
    for (uint32_t block = 0; block < engine_list_skip_count(list.count); block++)
        check_block(corpus, &list, block, &document);
}

static void check_frequency_list(const EnginePosting *postings, uint32_t count)
{
    g_autoptr(GString) out = g_string_new(NULL);
    engine_frequency_list_encode(out, postings, count, 100000);
    engine_append(out, 0, ENGINE_READ_AHEAD);
    EngineList list = {(const uint8_t *)out->str, out->len - ENGINE_READ_AHEAD, count, 100000};
    for (uint32_t start = 0; start < count; start++) {
        EngineFrequencyCursor cursor;
        engine_frequency_cursor_open(&cursor, &list, start);
        for (uint32_t at = start; at < count;) {
            uint32_t frequency = cursor.frequency, documents[ENGINE_FREQUENCY_BLOCK_POSTINGS];
            uint32_t read = engine_frequency_cursor_read(&cursor, count, documents);
            for (uint32_t i = 0; i < read; i++, at++)
                CU_ASSERT(postings[at].document == documents[i] &&
                          postings[at].frequency == frequency);
        }
        CU_ASSERT_EQUAL(cursor.frequency, 0);
        CU_ASSERT_EQUAL(engine_frequency_cursor_passed_bytes(&cursor), list.size_bytes);
    }
}

TEST(a_frequency_sorted_list_can_be_read_from_any_position)
{
    EnginePosting postings[200];
    for (uint32_t i = 0; i < G_N_ELEMENTS(postings); i++)
        postings[i] = (EnginePosting){i * i + i % 7 / 6, 1 + 150 / (i + 1)};
    static const uint32_t counts[] = {1, 31, 32, 33, 64, 200};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        check_frequency_list(postings, counts[i]);
}
