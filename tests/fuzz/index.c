/* A file is refused, or is an index that can be searched in every way and added to. The sizes and
 * the checksums are first put right, or they would refuse nearly every input. */
#include "engine/build/builder.h"
#include "engine/search/run.h"
#include "tests/engine/reseal.h"
#include "tests/fuzz/answers.h"
#include "tests/fuzz/fuzz.h"

enum { QUERY_TERMS = 4 };

static void search(const EngineIndex *index, uint8_t choice)
{
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned count = 0;
    for (EngineTermWalk walk = engine_index_terms(index); engine_term_walk_next(&walk);) {
        if ((walk.term.documents > 3 || walk.term.number % 16 == choice / 16U) &&
            count++ < QUERY_TERMS)
            g_string_append_printf(text, "%s ", walk.text);
    }
    EngineSearchOptions options = {.p = 1, .top = 100, .match = choice % 2};
    /* Wrong maxima in skip entries may part the answers. */
    fuzz_answers_agree(index, options.match, choice / 2 % ENGINE_RANKINGS, text->str);
    g_autoptr(EngineHits) hits = fuzz_answer(index, options, text->str);
    g_autoptr(GString) run = g_string_new(NULL);
    engine_run_append(run, index, "query", hits);
    g_assert(g_utf8_validate_len(run->str, run->len, NULL));
}

static void append_to(const void *bytes, size_t size_bytes, void *file)
{
    g_string_append_len(file, bytes, (gssize)size_bytes);
}

static void add_to(const EngineIndex *old, EngineCodec codec)
{
    const char *language = engine_index_summary(old)->language;
    g_autoptr(EngineBuilder) builder =
        engine_builder_start((EngineBuilderOptions){*language ? language : NULL, 1 << 18,
                                                    .threads = 1, .old = old, .codec = codec},
                             NULL);
    g_autoptr(GString) file = g_string_new(NULL);
    g_assert(engine_builder_add(builder, "new", "a word", strlen("a word"), NULL) &&
             engine_builder_merge(builder, NULL) &&
             engine_builder_write(builder, append_to, file, NULL));
    g_autoptr(EngineIndex) index =
        engine_index_open(fuzz_file("added", (const uint8_t *)file->str, file->len), NULL);
    g_assert(index);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    g_autofree uint8_t *copy = g_memdup2(bytes, size_bytes);
    uint8_t choice = size_bytes > AT_FILES ? bytes[AT_FILES] : 0; /* a count that nothing checks */
    reseal(copy, size_bytes);
    g_autoptr(GError) error = NULL;
    g_autoptr(EngineIndex) mapped =
        engine_index_open(fuzz_file("index", copy ? copy : bytes, size_bytes), &error);
    fuzz_check_outcome(mapped != NULL, error);
    if (!mapped)
        return 0;
    /* The sanitiser knows where the copy ends, but not where a mapping does. */
    g_autoptr(GBytes) file = g_bytes_new_static(copy, size_bytes);
    g_autoptr(EngineIndex) index = engine_index_new(file, "index", NULL);
    search(index, choice);
    if (choice & 4)
        add_to(index, choice / 8 % ENGINE_CODECS);
    return 0;
}
