#include "engine/limits.h"
#include "tests/engine/account.h"
#include "tests/harness.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

/* Each call adds a gzip member. */
static const char *append_gzip(const char *name, const char *text)
{
    gzFile file = gzopen(test_path(name), "ab1");
    gzputs(file, text);
    gzclose(file);
    return test_path(name);
}

TEST(a_folder_is_read_in_the_order_of_its_names)
{
    test_write("order/b.txt", "second");
    test_write("order/a/z z.txt", "first");
    test_write("order/c", "");
    test_write("order/d.html", "");
    check_account(test_path("order"), "a/z z.txt: first;b.txt: second;c:;d.html:;");
}

TEST(html_gives_only_the_text_that_a_reader_sees)
{
    check_account(test_write("page.HTM",
                             "<title>T</title><style>p {color: red}</style>"
                             "<script>document.write('</p>hidden')</script><!-- note -->"
                             "<p class=x>caf&eacute; <b>bo</b>ld</p><p>one<br>two 1 < 2"
                             "<table><tr><td>x</td><td>y</td></table></html>after"),
                  "page.HTM: t café bold one two 1 2 x y after;");
    check_account(test_write("unnamed", "\n<!DOCTYPE html><p>text"), "unnamed: text;");
    check_account(test_write("plain.txt", "a <p> tag"), "plain.txt: a p tag;");
}

TEST(html_is_utf8_unless_it_declares_otherwise)
{
    check_account(test_write("a.html", "<p>café"), "a.html: café;");
    check_account(test_write("b.html", "\xef\xbb\xbf<p>café"), "b.html: café;");
    check_account(test_write("c.html", "<meta charset=windows-1251><p>\xec\xe8\xf0"),
                  "c.html: мир;");
    check_account(test_write("d.html", "<p>caf\xe9 au lait"), "d.html?: café au lait;");
    check_account(test_write("e.txt", "caf\xe9 au lait"), "e.txt?: caf au lait;");
}

TEST(trec_tags_may_be_in_either_case_and_only_the_text_is_indexed)
{
    check_account(test_write("mixed.trec",
                             "\xef\xbb\xbf<DOC>\r\n<DOCNO> AP 1 </DOCNO><HEAD>big</HEAD>\r\n"
                             "<TEXT>R&amp;D</TEXT></DOC>between"
                             "<doc>a<docno>2</docno>b<DOCHDR>Server: x</DOCHDR>"
                             "<html><script>no</script>c</html></doc><Doc><DocNo>3</DocNo></Doc>"),
                  "AP 1: big r d;2: a b c;3:;");
}

TEST(prose_before_the_first_trec_document_is_named_unless_the_file_is_about_them)
{
    const char *text = "A notice\r\n<DOC>\r\n<P><DOCNO>1</DOCNO>a</DOC>";
    check_account(test_write("news.txt", text), "preface at news.txt:1;1: a;");
    check_account(test_write("README.md", text), "README.md: a notice doc p docno 1 docno a doc;");
    check_account(test_write("tags.txt", "use <DOC><DOCNO>"), "tags.txt: use doc docno;");
}

TEST(an_array_of_documents_is_not_taken_for_one)
{
    check_account(test_write("all.json", "[\n {\n  \"id\": 1,\n  \"text\": \"a\"\n },\n {}]"),
                  "json_array at all.json;");
    check_account(test_write("list.json", "[{\"id\": 1}]"), "list.json: id 1;");
}

TEST(a_trec_document_takes_its_character_set_from_its_header)
{
    check_account(test_write("web.trec",
                             "<DOC><DOCNO>1</DOCNO><DOCHDR>\nhttp://a?charset=gbk\n"
                             "Content-type: text/html; charset=koi8-r\n</DOCHDR>\xcd</DOC>"),
                  "1: м;");
}

TEST(a_faulty_trec_document_is_skipped_with_its_line)
{
    check_account(test_write("faulty.trec", "<DOC>nameless</DOC>\n"
                                            "<DOC><DOCNO> </DOCNO></DOC>\n"
                                            "<DOC><DOCNO>1</DOCNO>open\n"
                                            "<DOC><DOCNO>2</DOCNO>good</DOC>\n"
                                            "<DOC><DOCNO>3</DOCNO>cut</DO"),
                  "no_docno at faulty.trec:1;no_docno at faulty.trec:2;unclosed at faulty.trec:3;"
                  "2: good;unclosed at faulty.trec:5;");
}

TEST(a_trec_tag_may_straddle_two_reads)
{
    for (size_t gap = 65536 - 60; gap < 65536; gap++) {
        g_autofree char *spaces = g_strnfill(gap, ' ');
        g_autofree char *text = g_strdup_printf("<DOC><DOCNO>1</DOCNO>a%s</DOC>%s"
                                                "<DOC><DOCNO>2</DOCNO>b</DOC>",
                                                gap % 2 ? spaces : "", gap % 2 ? "" : spaces);
        check_account(test_write("long.trec", text), "1: a;2: b;");
    }
}

TEST(every_member_of_a_gzip_file_is_read_up_to_a_cut)
{
    append_gzip("two.gz", "<DOC><DOCNO>1</DOCNO>a</DOC>");
    const char *path = append_gzip("two.gz", "<DOC><DOCNO>2</DOCNO>b</DOC>");
    check_account(path, "1: a;2: b;");

    struct stat status;
    CU_ASSERT(stat(path, &status) == 0 && truncate(path, status.st_size - 14) == 0);
    check_account(path, "1: a;damaged at two.gz:1;");
}

TEST(corrupt_gzip_in_a_trec_file_is_named_and_the_next_member_is_read)
{
    g_autoptr(GString) file = g_string_new(NULL);
    append_deflated(file, SPAN("<DOC><DOCNO>1</DOCNO>a</DOC>\n<DOC><DOCNO>2</DOCNO>"), AS_GZIP, 0);
    file->str[file->len - 8] ^= 1;
    append_deflated(file, SPAN("b</DOC>\n<DOC><DOCNO>3</DOCNO>c</DOC>\n"), AS_GZIP, 0);
    check_bytes("read/bad.trec.gz", file, "1: a;garbled at bad.trec.gz:2;3: c;");
}

TEST(documents_are_the_same_however_an_editor_saves_them)
{
    static const char *const files[][2] = {
        {"<DOC>\n<DOCNO>\n1\n</DOCNO>\na\n</DOC>\n<DOC><DOCNO>2</DOCNO>b</DOC>", "1: a;2: b;"},
        {"{\"id\":1,\"text\":\"a\"}\n{\"id\":2,\"text\":\"b\"}", "1: a;2: b;"},
        {"<!DOCTYPE html>\n<p\nclass=x>a\nb", "saved: a b;"},
        {"a\nb", "saved: a b;"},
    };
    static const char *const starts[] = {"", "\xef\xbb\xbf", "\xef\xbb\xbf\r\n\r\n"};
    static const char *const line_ends[] = {"\n", "\r\n", "\n\n", " \r\n\t\r\n\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        for (size_t way = 0; way < 2 * G_N_ELEMENTS(starts) * G_N_ELEMENTS(line_ends); way++) {
            g_autoptr(GString) text = g_string_new(files[i][0]);
            g_string_append(text, way % 2 ? "\n" : "");
            g_string_replace(text, "\n", line_ends[way / 2 % G_N_ELEMENTS(line_ends)], 0);
            g_string_prepend(text, starts[way / 2 / G_N_ELEMENTS(line_ends)]);
            check_bytes("read/saved", text, files[i][1]);
        }
    }
}

TEST(what_is_not_a_document_is_skipped_with_its_reason)
{
    test_write("odd/.git/config", "hidden");
    CU_ASSERT(g_file_set_contents(test_path("odd/binary.html"), "GIF89a\0\0", 8, NULL));
    CU_ASSERT(symlink("nowhere", test_path("odd/broken")) == 0);
    CU_ASSERT(symlink(".", test_path("odd/loop")) == 0);
    CU_ASSERT(mkfifo(test_path("odd/pipe"), 0600) == 0);
    check_account(test_path("odd"), "hidden at .git;binary at binary.html;unreadable at broken;"
                                    "repeated at loop;special at pipe;");
}

TEST(a_document_may_reach_the_size_limit_but_not_pass_it)
{
    g_autofree char *spaces = g_strnfill(ENGINE_MAX_DOCUMENT_BYTES, ' ');
    check_account(append_gzip("large.gz", spaces), "large.gz:;");
    check_account(append_gzip("large.gz", "a"), "too_large at large.gz;");
    append_gzip("large.trec", "<DOC><DOCNO>1</DOCNO>");
    append_gzip("large.trec", spaces);
    check_account(append_gzip("large.trec", "</DOC><DOC><DOCNO>2</DOCNO>b</DOC>"),
                  "too_large at large.trec:1;2: b;");
}
