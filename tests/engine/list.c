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

/* A list over documents of one word each. The caller frees its bytes. */
static EngineList encode(const GArray *postings, uint32_t among, EngineCodec codec)
{
    g_autoptr(GString) table = g_string_new(NULL);
    for (uint32_t i = 0; i < among; i++)
        engine_append_document_row(table, 1, 100);
    EngineDocuments documents = engine_documents(table->str, among, among);
    EngineListWriter writer = engine_list_start(postings->len, &documents, ENGINE_WHOLE_COLLECTION);
    writer.codec = codec;
    g_autoptr(GString) out = g_string_new(NULL);
    engine_list_add_all(&writer, (const EnginePosting *)(void *)postings->data, out);
    size_t size_bytes = out->len;
    engine_append(out, 0, ENGINE_READ_AHEAD);
    return (EngineList){g_memdup2(out->str, out->len), size_bytes, postings->len, among};
}

/* Document 0 or the last, and one in `sparseness` of the others, with frequencies below
 * 2^frequency_bits. */
static GArray *draw_postings(SimRandom *random, uint32_t among, uint32_t sparseness,
                             uint32_t frequency_bits)
{
    GArray *postings = g_array_new(false, false, sizeof(EnginePosting));
    uint32_t certain = sim_random_below(random, 2) ? 0 : among - 1;
    for (uint32_t document = 0; document < among; document++) {
        if (sim_random_below(random, sparseness) > 0 && document != certain)
            continue;
        uint64_t top_bit = UINT64_C(1) << sim_random_below(random, frequency_bits);
        EnginePosting posting = {document, (uint32_t)(top_bit + sim_random_below(random, top_bit))};
        g_array_append_val(postings, posting);
    }
    return postings;
}

TEST(a_random_list_takes_about_its_entropy)
{
    /* One document in 20 holds the term once. Its gap has an entropy of 5.73 bits, and takes
     * 4 + 1 + 20 / 16 in Elias-Fano. The frequency takes 1, and the skip entries and padding 0.78.
     */
    static const double gap_bits[] = {
        [ENGINE_CODEC_GOLOMB] = 5.73, [ENGINE_CODEC_ELIAS_FANO] = 6.25};
    SimRandom random = sim_random_stream(1, 0, "list");
    g_autoptr(GArray) postings = draw_postings(&random, 100000, 20, 1);
    for (EngineCodec codec = 0; codec < ENGINE_CODECS; codec++) {
        EngineList list = encode(postings, 100000, codec);
        ASSERT_NEAR(8.0 * list.size_bytes / list.count, gap_bits[codec] + 1 + 0.78, 0.1);
        g_free((void *)list.bytes);
    }
}

/* Whether every target in the block's span, and the one after it, finds the right posting. */
static bool finds_all(const EngineBlock *block, const EnginePosting *postings)
{
    const EngineBlockCodec *codec = engine_codecs[engine_codec_of(block->bytes)];
    uint32_t place = 0, document = 0;
    for (uint32_t target = block->first; codec->find && target <= block->first + block->span;
         target++) {
        place += place < block->count && postings[place].document < target;
        if (codec->find(block, target, &document) != place)
            return false;
        if (place < block->count &&
            (document != postings[place].document ||
             codec->frequency_at(block, place) != postings[place].frequency))
            return false;
    }
    return true;
}

static void check_list(const GArray *postings, uint32_t among, EngineCodec codec)
{
    const EnginePosting *wanted = (const EnginePosting *)(void *)postings->data;
    EngineList list = encode(postings, among, codec);
    CU_ASSERT_EQUAL(engine_codec_of(list.bytes), codec);
    EngineCursor cursor;
    engine_cursor_open(&cursor, &list, 0);
    for (uint32_t i = 0; i < list.count; i++, engine_cursor_next(&cursor)) {
        CU_ASSERT(cursor.posting.document == wanted[i].document &&
                  cursor.posting.frequency == wanted[i].frequency);
        if (i % ENGINE_BLOCK_POSTINGS == 0) {
            EngineBlock block = engine_list_block(&list, i / ENGINE_BLOCK_POSTINGS);
            CU_ASSERT(finds_all(&block, wanted + i));
        }
    }
    CU_ASSERT_EQUAL(cursor.posting.document, ENGINE_DOCUMENT_END);
    g_free((void *)list.bytes);
}

TEST(lists_of_any_density_are_read_back_in_order_and_by_target_in_both_codecs)
{
    static const uint32_t sizes[] = {1, 3, 4, 128, 129, 256, 511, 512, 9000};
    static const uint32_t sparseness[] = {1, 2, 4, 5, 8, 60, 3000};
    SimRandom random = sim_random_stream(2, 0, "lists");
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        for (size_t j = 0; j < 2 * G_N_ELEMENTS(sparseness); j++) {
            g_autoptr(GArray) postings =
                draw_postings(&random, sizes[i], sparseness[j / 2], j % 2 ? 32 : 2);
            for (EngineCodec codec = 0; codec < ENGINE_CODECS; codec++)
                check_list(postings, sizes[i], codec);
        }
    }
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
