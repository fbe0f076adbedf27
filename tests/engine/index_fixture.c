/* Indexes that version 1 of the format wrote, whole and forged. index-v1.sh says what they hold. */
#include "engine/index/index.h"
#include "engine/search/search.h"
#include "tests/engine/account.h"
#include "tests/engine/corpus.h"
#include "tests/engine/reseal.h"
#include "tests/harness.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/index-v1"

enum { DOCUMENTS = 300, WORDS = 300 + 750 + 100 + 60 };

static char *path_of(EngineCodec codec)
{
    return g_strdup_printf(FIXTURE "-%s.idx", engine_codec_names[codec]);
}

static GString *bytes_of(EngineCodec codec)
{
    g_autofree char *path = path_of(codec), *bytes = NULL;
    size_t size_bytes = 0;
    CU_ASSERT_FATAL(g_file_get_contents(path, &bytes, &size_bytes, NULL));
    return g_string_new_len(bytes, (gssize)size_bytes);
}

static double bm25(double holding, double frequency, double length)
{
    return log(1 + (DOCUMENTS - holding + 0.5) / (holding + 0.5)) * 2.2 * frequency /
           (frequency + 1.2 * (0.25 + 0.75 * length * DOCUMENTS / WORDS));
}

static void check_fizz_buzz(const EngineIndex *index)
{
    EngineSearchOptions options = {.p = 1,
                                   .top = DOCUMENTS,
                                   .match = ENGINE_MATCH_ALL,
                                   .algorithm = ENGINE_ALGORITHM_BLOCK_MAX};
    g_autoptr(EngineHits) hits = search_index(index, options, "fizz buzzes numbers", NULL);
    CU_ASSERT_EQUAL(hits->len, DOCUMENTS / 15);
    for (unsigned rank = 0; rank < hits->len; rank++) {
        EngineHit hit = engine_hits_at(hits, rank);
        unsigned n = hit.document + 1, repeats = 1 + n % 4, length = repeats + 3;
        g_autofree char *id = engine_index_document_id(index, hit.document);
        g_autofree char *wanted = g_strdup_printf("doc-%u-é", n);
        CU_ASSERT(n % 15 == 0 && g_str_equal(id, wanted));
        ASSERT_NEAR(engine_score_value(hit.score),
                    bm25(100, 1, length) + bm25(60, 1, length) + bm25(300, repeats, length), 1e-9);
    }
    /* Document 7 has its number once, and "number" four times. Vector lengths are singles. */
    options.ranking = ENGINE_RANKING_COSINE;
    g_autoptr(EngineHits) seven = search_index(index, options, "7", NULL);
    CU_ASSERT_FATAL(seven->len == 1 && engine_hits_at(seven, 0).document == 6);
    ASSERT_NEAR(engine_score_value(engine_hits_at(seven, 0).score), 1 / hypot(1, 1 + log(4)), 1e-6);
}

TEST(an_index_of_version_1_gives_the_scores_of_the_formulas)
{
    for (EngineCodec codec = 0; codec < ENGINE_CODECS; codec++) {
        g_autofree char *path = path_of(codec);
        g_autoptr(GError) error = NULL;
        g_autoptr(EngineIndex) index = engine_index_open(path, &error);
        ASSERT_NO_ERROR(error);
        const EngineSummary *summary = engine_index_summary(index);
        CU_ASSERT(summary->documents == DOCUMENTS && summary->words == WORDS);
        CU_ASSERT(summary->terms == 303 && engine_index_codec(index) == codec);
        check_fizz_buzz(index);
    }
}

TEST(an_index_of_version_1_takes_new_files_and_knows_its_old_one)
{
    g_autoptr(TestRun) run = test_shell(
        "set -e; cat '" FIXTURE "-golomb.idx' >v1.idx; echo fizzing whizz >new.txt\n"
        "sh '" FIXTURE ".sh' | \"$WPSE\" index --add -o v1.idx /dev/stdin new.txt\n"
        "\"$WPSE\" search v1.idx --match boolean 'fizz (whizz OR 15 OR 16)' | awk '{ print $3 }' | "
        "sort | xargs");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "1  a file that is in the index");
    ASSERT_CONTAINS(run->out, "\ndoc-15-é new.txt\n");
}

static EngineIndex *open_resealed(GString *file, GError **error)
{
    reseal((uint8_t *)file->str, file->len);
    write_bytes(test_path("forged.idx"), file);
    return engine_index_open(test_path("forged.idx"), error);
}

TEST(an_index_of_a_newer_version_is_refused_by_name)
{
    g_autoptr(GString) file = bytes_of(ENGINE_CODEC_ELIAS_FANO);
    file->str[ENGINE_MAGIC_BYTES] = 2;
    g_autoptr(GError) error = NULL;
    CU_ASSERT_PTR_NULL_FATAL(open_resealed(file, &error));
    ASSERT_CONTAINS(error->message, "forged.idx: the index has format version 2, and this wpse "
                                    "reads version 1; use a newer wpse");
}

/* What the readers take on trust. */
static bool is_sound(const EngineIndex *index)
{
    bool sound = true;
    char previous[sizeof((EngineTermWalk){0}).text] = "";
    for (EngineTermWalk walk = engine_index_terms(index); engine_term_walk_next(&walk);) {
        sound &= strcmp(previous, walk.text) < 0;
        g_strlcpy(previous, walk.text, sizeof previous);
        EngineList list = engine_index_list(index, &walk.term);
        EngineCursor cursor;
        engine_cursor_open(&cursor, &list, 0);
        for (uint32_t i = 0, next = 0; i < list.count; i++, engine_cursor_next(&cursor)) {
            sound &= cursor.posting.document >= next && cursor.posting.document < DOCUMENTS;
            next = cursor.posting.document + 1;
        }
    }
    for (uint32_t document = 0; document < DOCUMENTS; document += 31) {
        g_autofree char *id = engine_index_document_id(index, document);
        sound &= g_utf8_validate(id, -1, NULL);
    }
    return sound;
}

TEST(a_forged_index_is_refused_or_can_be_read)
{
    /* One bit in 61, which is prime, so that every place in a byte and in a row has its turn. */
    for (EngineCodec codec = 0; codec < ENGINE_CODECS; codec++) {
        g_autoptr(GString) file = bytes_of(codec);
        unsigned refused = 0, opened = 0;
        size_t first_byte = HEADER_BYTES + (size_t)DOCUMENTS * ENGINE_DOCUMENT_ROW_BYTES;
        for (size_t bit = 8 * first_byte; bit < 8 * file->len; bit += 61) {
            ((guchar *)file->str)[bit / 8] ^= 1U << bit % 8;
            g_autoptr(GError) error = NULL;
            g_autoptr(EngineIndex) index = open_resealed(file, &error);
            CU_ASSERT_FATAL(index ? is_sound(index)
                                  : test_contains(error->message, "an impossible entry"));
            *(index ? &opened : &refused) += 1;
            ((guchar *)file->str)[bit / 8] ^= 1U << bit % 8;
        }
        CU_ASSERT(refused > 0 && opened > 0);
    }
}
