/* Any file gives documents and skips, and never stops the reading. The last byte chooses the file's
 * name, and whether the rest is first zipped, so that checksums do not shield the readers. */
#include "engine/read/collection.h"
#include "engine/words.h"
#include "tests/fuzz/fuzz.h"

#include <zlib.h>

static const char *const names[] = {"file",     "file",       "file",      "file.warc",
                                    "file.arc", "file.jsonl", "file.html", "file.txt"};

static void check_word(const char *word, void *data)
{
    (void)data;
    g_assert(*word && strlen(word) <= ENGINE_MAX_WORD_BYTES && g_utf8_validate(word, -1, NULL));
}

static bool take(const EngineDocument *document, void *data, GError **error)
{
    (void)data, (void)error;
    g_assert(*document->id && strlen(document->id) <= ENGINE_MAX_ID_BYTES);
    g_assert(g_utf8_validate(document->id, -1, NULL));
    g_assert(document->bytes.size <= ENGINE_MAX_DOCUMENT_BYTES);
    /* A copy has nothing around it, so the sanitiser sees a read past either end. */
    g_autofree char *bytes = g_memdup2(document->bytes.bytes, document->bytes.size);
    EngineDocument copy = *document;
    copy.bytes.bytes = bytes ? bytes : "";
    g_autoptr(GString) scratch = g_string_new(NULL);
    bool misencoded = false;
    EngineSpan text = engine_document_text(&copy, scratch, &misencoded);
    engine_words_split(text.bytes, text.size, check_word, NULL);
    return true;
}

static void skip(EngineSkipReason reason, const char *place, void *data)
{
    (void)data;
    g_assert(reason < ENGINE_SKIP_REASONS && (engine_skip_name(reason).is_routine || *place));
}

static const char *zip_file(const char *name, const uint8_t *bytes, size_t size_bytes,
                            size_t members)
{
    const char *path = fuzz_file(name, (const uint8_t *)"", 0);
    gzFile file = gzopen(path, "wb1");
    for (size_t i = 0; i < members; i++) {
        size_t start = size_bytes * i / members, end = size_bytes * (i + 1) / members;
        gzwrite(file, bytes + start, (unsigned)(end - start));
        gzflush(file, Z_FINISH);
    }
    gzclose(file);
    return path;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    if (size_bytes-- == 0)
        return 0;
    uint8_t choice = bytes[size_bytes];
    const char *name = names[choice % G_N_ELEMENTS(names)];
    const char *inputs[] = {choice >= 0xe0 ? zip_file(name, bytes, size_bytes, 1 + choice / 8 % 4)
                                           : fuzz_file(name, bytes, size_bytes),
                            NULL};
    EngineSink sink = {.take = take, .skip = skip};
    if (choice & 0x80)
        sink.selection = (EngineSelection){.statuses = "xxx", .types = "*"};
    g_assert(engine_collection_read(inputs, &sink, NULL));
    return 0;
}
