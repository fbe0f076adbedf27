#include "tests/engine/account.h"

#include "engine/read/collection.h"
#include "engine/words.h"
#include "tests/harness.h"

#include <stdio.h>
#include <zlib.h>

static void note_word(const char *word, void *account)
{
    g_string_append_printf(account, " %s", word);
}

static bool note_document(const EngineDocument *document, void *account,
                          GError **error G_GNUC_UNUSED)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    bool misencoded;
    EngineSpan text = engine_document_text(document, scratch, &misencoded);
    g_string_append_printf(account, "%s%s:", document->id, misencoded ? "?" : "");
    engine_words_split(text.bytes, text.size, note_word, account);
    g_string_append_c(account, ';');
    return true;
}

static void note_skip(EngineSkipReason reason, const char *place, void *account)
{
    const char *offset = strstr(place, ", offset ");
    g_string_append_printf(account, "%s at %s;", engine_skip_name(reason).key,
                           offset ? offset + strlen(", offset ") : strrchr(place, '/') + 1);
}

char *account_of(const char *path, EngineSelection selection, GError **error)
{
    GString *account = g_string_new(NULL);
    EngineSink sink = {
        .take = note_document, .skip = note_skip, .data = account, .selection = selection};
    return g_string_free(account,
                         !engine_collection_read((const char *[]){path, NULL}, &sink, error));
}

void check_account(const char *path, const char *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *account = account_of(path, (EngineSelection){0}, &error);
    ASSERT_NO_ERROR(error);
    ASSERT_TEXT(account, wanted);
}

void write_bytes(const char *path, const GString *bytes)
{
    g_autofree char *folder = g_path_get_dirname(path);
    CU_ASSERT(g_mkdir_with_parents(folder, 0700) == 0);
    FILE *file = fopen(path, "wb");
    CU_ASSERT_PTR_NOT_NULL_FATAL(file);
    CU_ASSERT_EQUAL(fwrite(bytes->str, 1, bytes->len, file), bytes->len);
    CU_ASSERT(fclose(file) == 0);
}

void check_bytes(const char *name, const GString *bytes, const char *wanted)
{
    write_bytes(test_path(name), bytes);
    check_account(test_path(name), wanted);
}

void append_deflated(GString *out, EngineSpan bytes, int wrapping, int level)
{
    z_stream stream = {.next_in = (Bytef *)bytes.bytes, .avail_in = (uInt)bytes.size};
    CU_ASSERT(deflateInit2(&stream, level, Z_DEFLATED, wrapping, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, bytes.size) + 16;
    g_string_set_size(out, out->len + stream.avail_out);
    stream.next_out = (Bytef *)out->str + out->len - stream.avail_out;
    CU_ASSERT(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    g_string_truncate(out, out->len - stream.avail_out);
    deflateEnd(&stream);
}

void append_warc(GString *out, const char *type, const char *url, const char *fields,
                 EngineSpan block)
{
    g_string_append_printf(out,
                           "WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: %s\r\n%s"
                           "Content-Length: %zu\r\n\r\n",
                           type, url, fields, block.size);
    g_string_append_len(out, block.bytes, (gssize)block.size);
    g_string_append(out, "\r\n\r\n");
}

void append_response(GString *out, const char *url, const char *fields, EngineSpan body)
{
    g_autoptr(GString) block = g_string_new(NULL);
    g_string_printf(block, "HTTP/1.1 200 OK\r\n%s\r\n", fields);
    g_string_append_len(block, body.bytes, (gssize)body.size);
    append_warc(out, "response", url, "", span_of(block));
}
