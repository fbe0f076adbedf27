/* A query file is refused, or has queries to which every algorithm and both protocols give the
 * same answer. The last byte chooses the kind of match. */
#include "engine/index/writer.h"
#include "engine/log/query_file.h"
#include "engine/search/boolean.h"
#include "tests/fuzz/answers.h"
#include "tests/fuzz/fuzz.h"

enum { DOCUMENTS = 300, SEARCHED_QUERIES = 2 };

/* The list of every `step`-th document. */
typedef struct {
    uint32_t step, next;
} Multiples;

static bool next_multiples(EnginePosting *postings, uint32_t count, void *data)
{
    Multiples *list = data;
    for (uint32_t i = 0; i < count; i++, list->next += list->step)
        postings[i] = (EnginePosting){list->next, 1 + list->next % 3};
    return true;
}

/* Its terms are the letters, which the fuzzer soon hits upon. */
static EngineIndex *make_index(void)
{
    BaseScratch scratch = {0};
    g_autoptr(EngineWriter) writer = engine_writer_new(NULL, ENGINE_CODEC_ELIAS_FANO, &scratch);
    for (uint32_t i = 0; i < DOCUMENTS; i++)
        engine_writer_add_document(writer, "id", 100 + i % 50, 12);
    for (uint32_t step = 1; step <= 26; step++)
        engine_writer_add_term(writer, (char[]){(char)('a' + step - 1), 0}, DOCUMENTS / step,
                               next_multiples, &(Multiples){step, 0});
    return engine_writer_index(writer);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    static const EngineIndex *index;
    if (!index)
        index = make_index();
    if (size_bytes-- == 0)
        return 0;
    EngineMatch match = MIN(bytes[size_bytes] % 4, ENGINE_MATCH_BOOLEAN);
    g_autoptr(GError) error = NULL;
    unsigned misencoded_line = 0;
    g_autoptr(EngineQueryLog) log = engine_query_log_read_for(
        fuzz_file("queries", bytes, size_bytes), match, &misencoded_line, &error);
    fuzz_check_outcome(log != NULL, error);
    for (size_t i = 0; log && i < engine_query_log_count(log); i++) {
        EngineLoggedQuery query = engine_query_log_at(log, i);
        g_assert(*query.id && g_utf8_validate(query.id, -1, NULL));
        g_assert(g_utf8_validate(query.text, -1, NULL));
        for (EngineDoubt doubt = 0; match == ENGINE_MATCH_BOOLEAN && doubt < ENGINE_DOUBTS; doubt++)
            engine_boolean_raises(query.text, doubt);
        if (i < SEARCHED_QUERIES)
            g_assert(fuzz_answers_agree(index, match, i % ENGINE_RANKINGS, query.text));
    }
    return 0;
}
