/* Web archives that are sound, however odd. */
#include "engine/limits.h"
#include "engine/read/bytes/source.h"
#include "tests/engine/account.h"
#include "tests/harness.h"

#include <brotli/encode.h>
#include <zstd.h>

#define HTML "Content-Type: text/html\r\n"
#define TEXT "Content-Type: text/plain\r\n"
#define CHUNKED "Transfer-Encoding: chunked\r\n"
#define OK "HTTP/1.1 200 OK\r\n"

static void check_body(const char *fields, EngineSpan body, const char *wanted)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_response(file, "u", fields, body);
    check_bytes("read/body", file, wanted);
}

static void check_record(const char *type, const char *url, const char *fields, const char *block,
                         const char *wanted)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_warc(file, type, url, fields, engine_span_of(block));
    check_bytes("read/record", file, wanted);
}

TEST(pages_and_conversions_are_documents_and_other_records_are_counted)
{
    check_record("response", "<http://a/b c\xe9>", "", OK HTML "\r\n<p>x", "http://a/b%20c%E9: x;");
    check_record("response", "u", "", OK "Content-Type: application/xhtml+xml\r\n\r\n<p>x",
                 "u: x;");
    check_record("response", "u", "", OK TEXT "\r\n<p>x", "u: p x;");
    check_record("response", "u", "", OK HTML, "u:;");
    check_record("response", "u", "", "HTTP/1.1 100 Continue\r\n\r\n" OK HTML "\r\nx", "u: x;");
    check_record("conversion", "u", TEXT, "HTTP/1.1 404 x", "u: http 1 1 404 x;");
    check_record("conversion", "u", "Content-Type: image/png\r\n", "x", "other_type at 0;");
    check_record("response", "u", "", "HTTP/1.1 404 No\r\n" HTML "\r\nx", "other_status at 0;");
    check_record("response", "u", "", OK "Content-Type: text/html5\r\n\r\nx", "other_type at 0;");
    check_record("response", "u", "", OK "\r\nx", "other_type at 0;");
    check_record("response", "dns:a", "Content-Type: text/dns\r\n", "x", "not_response at 0;");
    check_record("response", "http://a", "", "x", "not_http at 0;");
    check_record("resource", "http://a", HTML, "x", "not_response at 0;");
    check_record("revisit", "u", "", OK HTML "\r\n", "revisit at 0;");
}

TEST(a_url_may_reach_the_limit_but_not_pass_it)
{
    g_autofree char *url = g_strnfill(ENGINE_MAX_ID_BYTES + 1, 'u');
    g_autofree char *wanted = g_strconcat(url + 1, ": x;", NULL);
    check_record("conversion", url + 1, "", "x", wanted);
    check_record("conversion", url, "", "x", "long_id at 0;");
}

TEST(other_statuses_and_types_can_be_chosen)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_response(file, "a", HTML, SPAN("x"));
    append_warc(file, "response", "b", "", SPAN("HTTP/1.0 404\nContent-Type: TEXT/xml\n\n<a>y"));
    write_bytes(test_path("read/chosen"), file);
    g_autofree char *account =
        account_of(test_path("read/chosen"), (EngineSelection){"301, 4xx", "a/b,text/*"}, NULL);
    CU_ASSERT_STRING_EQUAL(account, "other_status at 0;b: y;");
    CU_ASSERT(engine_selection_are_statuses("301, 4xx") && engine_selection_are_types("*,a/b+c"));
    CU_ASSERT(!engine_selection_are_statuses("20") && !engine_selection_are_statuses("200,"));
    CU_ASSERT(!engine_selection_are_types("html") && !engine_selection_are_types(""));
}

TEST(headers_may_be_folded_in_any_case_and_end_with_bare_line_feeds)
{
    /* As in ClueWeb09, the first length takes in the final line ends. */
    check_account(test_write("read/odd",
                             "WARC/0.18\nwarc-type:RESPONSE\nWARC-TARGET-URI:\n u\n\n"
                             "WARC-Date: 2009\ncontent-length:  58\n\n"
                             "HTTP/1.0  200\ncontent-TYPE:text/HTML;\n\tcharset=\"koi8-r\"\n\n\xc1"
                             "\n\nWARC/1.1\nWARC-Type: conversion\n"
                             "WARC-Target-URI: http://a/WARC/1.0\nContent-Length: 1\n\ny"),
                  "u: а;http://a/WARC/1.0: y;");
    check_body("Content-Type: text/html; charset=koi8-r\r\n" HTML, SPAN("\xc1"), "u: а;");
}

TEST(arc_has_two_versions_and_spaces_in_its_fields)
{
    check_account(test_write("read/one",
                             "filedesc://one 0.0.0.0 20080430204825 text/plain 4\n1 0\n\n"
                             "http://a/b c 1.2.3.4 20080430204825 text/html; x=y 39\n"
                             "HTTP/1.0 200\nContent-Type: text/html\n\nx\n"
                             "http://b 1.2.3.4 199611041421 text/html 4\n<p>y\n"),
                  "not_response at 0;http://a/b%20c: x;http://b: y;");
    check_account(test_write("read/two",
                             "filedesc://two 0.0.0.0 20080430204825 text/plain 200 - - 0 two 4\n"
                             "2 0\n\n"
                             "http://a 1.2.3.4 20080430204825 text/html 200 f - 70 two 1\nx\n"
                             "http://b 1.2.3.4 20080430204825 text/html 404 f - 99 two 1\ny\n"),
                  "not_response at 0;http://a: x;other_status at 131;");
}

TEST(arc_and_warc_may_be_joined_in_one_file)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_response(file, "u", HTML, SPAN("x"));
    g_string_append(file, "http://a 1.2.3.4 20080430204825 text/html 1\ny\n");
    append_response(file, "v", HTML, SPAN("z"));
    check_bytes("read/joined", file, "u: x;http://a: y;v: z;");
}

TEST(arc_records_need_nothing_between_them)
{
    check_account(test_write("read/close.arc",
                             "http://a 1.2.3.4 20080430204825 text/html 18\n<a href=http://b>x"
                             "dns:a 1.2.3.4 20080430204825 text/dns 1\n\xff"
                             "http://c 1.2.3.4 20080430204825 text/html 1\ny"),
                  "http://a: x;not_response at 63;http://c: y;");
}

TEST(a_header_that_lost_its_carriage_returns_loses_no_record)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_response(file, "a", TEXT "Content-Length: 1\r\n", SPAN("x"));
    append_response(file, "b", TEXT "Content-Length: 1\r\n", SPAN("y"));
    g_string_replace(file, "\r", "", 0);
    check_bytes("read/copied", file, "a: x;b: y;");
}

TEST(chunks_are_joined_only_if_they_are_there)
{
    check_body(TEXT CHUNKED, SPAN("2;x=y\r\nwo\r\nA \r\nrd and end\r\n0\r\nT: v\r\n\r\n"),
               "u: word and end;");
    check_body(TEXT CHUNKED, SPAN("2\nwo\nff\nrd cut"), "u: word cut;");
    check_body(TEXT CHUNKED, SPAN("0\r\n\r\n"), "u:;");
    check_body(TEXT CHUNKED, SPAN("2024\r\nnews"), "u: 2024 news;");
    check_body(TEXT CHUNKED, SPAN("1\n2\nthree"), "u: 1 2 three;");
    check_body(TEXT CHUNKED, SPAN("0\nzero"), "u: 0 zero;");
    check_body(TEXT CHUNKED, SPAN("ffffffffffffffffff\nx"), "u: ffffffffffffffffff x;");
    check_record("response", "u", "WARC-Truncated: length\r\n", OK TEXT CHUNKED "\r\nff\r\ncut",
                 "u: cut;");
}

static GString *compressed(const char *coding, EngineSpan bytes)
{
    GString *out = g_string_new(NULL);
    if (g_str_equal(coding, "br") || g_str_equal(coding, "zstd")) {
        size_t size = bytes.size + 1024;
        g_string_set_size(out, size);
        if (*coding == 'z')
            size = ZSTD_compress(out->str, size, bytes.bytes, bytes.size, 1);
        else
            BrotliEncoderCompress(1, 22, BROTLI_MODE_TEXT, bytes.size, (const uint8_t *)bytes.bytes,
                                  &size, (uint8_t *)out->str);
        return g_string_truncate(out, size);
    }
    int wrapping = g_str_equal(coding, "deflate") ? AS_ZLIB : AS_RAW;
    append_deflated(out, bytes, g_str_equal(coding, "gzip") ? AS_GZIP : wrapping, 1);
    return out;
}

/* The second "deflate" is raw. */
static const char *const codings[] = {"gzip", "deflate", "DEFLATE", "br", "zstd"};

TEST(a_body_is_decompressed_unless_the_crawler_has_done_so)
{
    g_autoptr(GString) page = g_string_new("first");
    g_string_append_printf(page, "%200000s", "last");
    for (size_t i = 0; i < G_N_ELEMENTS(codings); i++) {
        g_autofree char *fields = g_strdup_printf(TEXT "Content-Encoding: %s\r\n", codings[i]);
        g_autoptr(GString) body = compressed(codings[i], span_of(page));
        check_body(fields, span_of(body), "u: first last;");
        check_body(fields, SPAN(""), "u:;");
        for (int first = '0'; first <= '9'; first++) {
            g_autofree char *wanted = g_strdup_printf("u: %c plain;", first);
            g_autofree char *text = g_strdup_printf("%c plain", first);
            check_body(fields, engine_span_of(text), wanted);
        }
    }
}

TEST(stacked_codings_are_undone_last_first)
{
    g_autoptr(GString) inner = compressed("br", SPAN("word"));
    g_autoptr(GString) middle = compressed("zstd", span_of(inner));
    g_autoptr(GString) body = compressed("gzip", span_of(middle));
    g_autofree char *size = g_strdup_printf("%zx\r\n", body->len);
    g_string_append(g_string_prepend(body, size), "\r\n0\r\n\r\n");
    check_body(TEXT "Transfer-Encoding: gzip, chunked\r\nContent-Encoding: br, identity\r\n"
                    "Content-Encoding: zstd\r\n",
               span_of(body), "u: word;");
}

TEST(a_body_that_is_cut_gives_its_start_and_one_that_is_corrupt_is_skipped)
{
    g_autoptr(GString) body = g_string_new(NULL);
    append_deflated(body, SPAN("kept lost"), AS_GZIP, 0);
    const char *fields = TEXT "Content-Encoding: gzip\r\n";
    check_body(fields, (EngineSpan){body->str, body->len - strlen("lost") - 8}, "u: kept;");
    body->str[body->len - 9] ^= 1;
    check_body(fields, span_of(body), "undecodable at 0;");
}

TEST(a_bomb_in_a_body_is_stopped_at_the_limit)
{
    g_autofree char *spaces = g_strnfill(ENGINE_MAX_DOCUMENT_BYTES / 64, ' ');
    g_autoptr(GString) frame = compressed("zstd", engine_span_of(spaces));
    g_autoptr(GString) body = g_string_new(NULL);
    for (int i = 0; i < 10000; i++)
        g_string_append_len(body, frame->str, (gssize)frame->len);
    check_body(TEXT "Content-Encoding: zstd\r\n", span_of(body), "too_large at 0;");
}

TEST(binary_data_is_skipped_but_a_stray_nul_is_not_binary)
{
    check_body(HTML, SPAN("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "binary at 0;");
    check_body(HTML, SPAN("%PDF-1.4 text"), "binary at 0;");
    check_body(HTML, SPAN("<p>wo\0rd"), "u: word;");
    check_body("Content-Type: text/plain;charset=utf-16\r\n", SPAN("a\0b\0c\0"), "u: abc;");
}

TEST(segments_are_joined)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_warc(file, "continuation", "u",
                "WARC-Segment-Origin-ID: <z>\r\nWARC-Segment-Number: 2\r\n", SPAN("stray"));
    append_warc(file, "response", "u", "WARC-Record-ID: <a>\r\nWARC-Segment-Number: 1\r\n",
                SPAN(OK "Content-Ty"));
    append_warc(file, "continuation", "u",
                "WARC-Segment-Origin-ID: <a>\r\nWARC-Segment-Number: 2\r\n",
                SPAN("pe: text/html\r\n\r\nwo"));
    append_warc(file, "continuation", "u",
                "WARC-Segment-Origin-ID: <a>\r\nWARC-Segment-Number: 3\r\n", SPAN("rd"));
    append_warc(file, "response", "v", "WARC-Record-ID: <b>\r\nWARC-Segment-Number: 1\r\n",
                SPAN(OK HTML "\r\nstart"));
    check_bytes("read/segments", file, "stray_segment at 0;u: word;v: start;");
}

TEST(segments_that_have_no_ids_are_joined_by_their_numbers)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_warc(file, "response", "u", "WARC-Segment-Number: 1\r\n", SPAN(OK HTML "\r\nwo"));
    append_warc(file, "continuation", "u", "WARC-Segment-Number: 2\r\n", SPAN("rd"));
    check_bytes("read/segments", file, "u: word;");
}

TEST(an_archive_inside_a_record_is_not_read_as_records)
{
    g_autoptr(GString) inner = g_string_new(NULL);
    append_warc(inner, "conversion", "i", "", SPAN("x"));
    g_autoptr(GString) file = g_string_new(NULL);
    append_warc(file, "resource", "a", "", span_of(inner));
    append_response(file, "b", TEXT, span_of(inner));
    check_bytes("read/nested", file,
                "not_response at 0;b: warc 1 0 warc type conversion warc target uri i content "
                "length 1 x;");
}

static char *without_routine_skips(const char *path)
{
    g_autoptr(GRegex) routine =
        g_regex_new("(not_response|revisit|other_status|other_type) at [^;]+;", 0, 0, NULL);
    g_autofree char *account = account_of(path, (EngineSelection){0}, NULL);
    return g_regex_replace_literal(routine, account, -1, 0, "", 0, NULL);
}

static void check_other_packings(const char *path, const char *wanted)
{
    g_autoptr(EngineSource) source = engine_source_open(path, NULL);
    CU_ASSERT_FATAL(engine_source_fill(source, ENGINE_MAX_DOCUMENT_BYTES, NULL));
    EngineSpan text = engine_source_window(source);
    g_autoptr(GString) plain = g_string_new_len(text.bytes, (gssize)text.size);
    g_autoptr(GString) whole = g_string_new(NULL);
    append_deflated(whole, text, AS_GZIP, 0);
    for (int i = 0; i < 2; i++) {
        write_bytes(test_path("read/repacked"), i == 0 ? plain : whole);
        g_autofree char *account = without_routine_skips(test_path("read/repacked"));
        CU_ASSERT_STRING_EQUAL(account, wanted);
    }
}

TEST(real_archives_have_the_documents_expected_of_them_however_they_are_packed)
{
    const char *folder = test_shared_data("archives");
    if (!folder)
        return;
    g_autofree char *list_path = g_build_filename(folder, "expected.tsv", NULL);
    g_autofree char *list = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(list_path, &list, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(g_strstrip(list), "\n", -1);
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", -1);
        g_autofree char *path = g_build_filename(folder, cells[0], NULL);
        g_autofree char *account = without_routine_skips(path);
        g_auto(GStrv) documents = g_strsplit(account, ";", -1);
        CU_ASSERT_EQUAL(g_strv_length(documents) - 1, g_ascii_strtoull(cells[1], NULL, 10));
        g_autofree char *word = g_utf8_casefold(cells[2], -1);
        ASSERT_CONTAINS(account, word);
        ASSERT_CONTAINS(account, cells[3]);
        check_other_packings(path, account);
    }
}

TEST(the_command_takes_a_selection_and_warns_only_of_losses)
{
    g_autoptr(GString) file = g_string_new("garbage\n");
    append_warc(file, "request", "a", "", SPAN("GET"));
    append_warc(file, "response", "b", "", SPAN("HTTP/1.0 404\r\n" HTML "\r\nword"));
    write_bytes(test_path("read/crawl.warc"), file);
    g_autoptr(TestRun) run =
        test_wpse("index", "-o", "read/crawl.idx", "--statuses", "4xx", "read/crawl.warc", NULL);
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->err, "read/crawl.warc, offset 0");
    CU_ASSERT_PTR_NULL(strstr(run->err, "offset 8"));
    g_autoptr(TestRun) misused =
        test_wpse("index", "-o", "read/crawl.idx", "--types", "html", "read/crawl.warc", NULL);
    CU_ASSERT_EQUAL(misused->status, 2);
    ASSERT_CONTAINS(misused->err, "--types is \"html\"");
}
