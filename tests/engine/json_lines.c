
#include "tests/engine/account.h"
#include "tests/harness.h"

TEST(the_fields_of_common_collections_are_understood)
{
    check_account(
        test_write(
            "c",
            "\xef\xbb\xbf{\"id\": \"anserini\", \"contents\": \"a\"}\r\n"
            "{\"_id\":\"beir\",\"title\":\"t\",\"text\":\"b\",\"metadata\":{\"text\":[\"}\"]}}\n"
            "\n{\"text\": \"c\", \"timestamp\": null, \"url\": \"http:\\/\\/c4\"}\n"
            "{\"url\": \"u\", \"docid\": 42, \"text\": \"\", \"body\": \"d\", \"x\": -1.5e3}\n"
            "{\"text\": \"e\", \"id\": null}"),
        "anserini: a;beir: t b;http://c4: c;42: d;c:6: e;");
}

TEST(escapes_are_replaced)
{
    check_account(test_write("read/e", "{\"id\":\"\\\"\\\\\",\"text\":"
                                       "\"caf\\u00E9\\nb\\ud840\\udc00 c\\ud800d\\u0000e\\\\\"}"),
                  "\"\\: café b 𠀀 c d e;");
}

TEST(a_bad_line_is_counted_with_its_number)
{
    static const char *const lines[] = {
        "{\"text\":\"cut",
        "{\"text\":\"a\\",
        "{\"text\":\"\\x\"}",
        "{\"text\":\"\\u12\"}",
        "[\"text\"]",
        "{\"text\":\"a\"} x",
        "{\"text\":\"a\",}",
        "{\"text\" \"a\"}",
        "{\"text\":word}",
        "{\"text\":\"a\",\"b\":[",
        "{\"text\":\"a\",\"b\":-}",
        "{",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text = g_strdup_printf(
            "%s\n{\"id\":1,\"text\":3}\n{\"id\":2,\"text\":\"b\"}\n%s", lines[i], lines[i]);
        check_account(test_write("read/b.jsonl", text),
                      "bad_json at b.jsonl:1;no_text at b.jsonl:2;2: b;bad_json at b.jsonl:4;");
    }
}

TEST(a_line_may_be_longer_than_the_head_and_deeply_nested)
{
    g_autofree char *open = g_strnfill(100000, '['), *close = g_strnfill(100000, ']');
    g_autofree char *text = g_strdup_printf("{\"id\":1,\"text\":\"a\",\"x\":%s%s}\n", open, close);
    check_account(test_write("read/long.json", text), "1: a;");
    check_account(test_write("read/other.json", "{\"title\": \"a\"}"), "other.json: title a;");
}

TEST(corrupt_gzip_warns_of_the_lines_before_it_and_the_next_member_is_read)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_deflated(file, SPAN("{\"id\":1,\"text\":\"a\"}\n"), AS_GZIP, 0);
    file->str[file->len - 8] ^= 1;
    append_deflated(file, SPAN("{\"id\":2,\"text\":\"b\"}\n"), AS_GZIP, 0);
    check_bytes("read/bad.gz", file, "1: a;garbled at bad.gz:2;2: b;");
}

TEST(lines_before_a_cut_in_gzip_are_read)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_deflated(file, SPAN("{\"id\":1,\"text\":\"a\"}\n{\"id\":2,\"text\":\"b\"}\n"), AS_GZIP,
                    0);
    check_bytes("read/cut.gz", g_string_truncate(file, file->len - 12),
                "1: a;damaged at cut.gz:2;");
}
