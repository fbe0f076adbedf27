/* The answers follow the HTML and Encoding standards. */
#include "engine/read/document.h"
#include "tests/engine/account.h"
#include "tests/harness.h"

#include <unicode/ucnv.h>

static void check_page(const char *charset, EngineSpan page, const char *wanted)
{
    g_autofree char *fields = g_strdup_printf("Content-Type: text/html; charset=%s\r\n", charset);
    g_autoptr(GString) file = g_string_new(NULL);
    append_response(file, "u", fields, page);
    check_bytes("read/page", file, wanted);
}

static void check_words(const char *page, const char *words)
{
    g_autofree char *wanted = g_strdup_printf("u: %s;", words);
    check_page("", engine_span_of(page), wanted);
}

TEST(references_are_replaced_as_in_a_browser)
{
    check_words("&Scaron;&ccaron;&zhcy; &fjlig;ord &AElig;", "ščж fjord æ");
    check_words("caf&eacute caf&eacutes &notit; &bogus; a&b &", "café cafés it bogus a b");
    check_words("&#233;&#xE9&#X00e9;&#138; a&#0;b&#xd800;c&#99999999999999;d &#x; &#",
                "éééš a b c d x");
    check_words("hy&shy;phen\xc2\xad"
                "ate a&nbsp;b &lt;p&gt;",
                "hyphenate a b p");
}

TEST(tags_and_comments_end_where_they_do_in_a_browser)
{
    check_words("<a title='x > y' href=a\"b>one</a> <p a=\"<!--\" / b = c>two<p x='", "one two");
    check_words("a<!-->b<!--->c<!-- > -- --!>d<?pi>e<!x>f</ x>g</>h<!-- i", "abcdefgh");
    check_words("1 < 2 <3 <", "1 2 3");
    check_words("<title>a<b>&eacute;</title><textarea><!--c--></textarea>", "a b é c");
    check_words("a<template>b<template>c</template>d</template>e<template>f", "a e");
}

TEST(a_script_ends_where_it_does_in_a_browser)
{
    check_words("<SCRIPT>x</scripts>y</Script >a<style>z</style>b<script>c", "a b");
    check_words("<script><!-- w('<script>x</script>y') --></script>a", "a");
    check_words("<script><!-- x</script>a<script src=x />b", "a b");
    check_words("<script><!--><script></script>a", "a");
}

TEST(depth_and_long_attributes_lose_no_text)
{
    g_autoptr(GString) page = g_string_new("<p");
    for (int i = 0; i < 100000; i++)
        g_string_append_printf(page, " a%d=b", i);
    g_string_append(page, ">one");
    for (int i = 0; i < 100000; i++)
        g_string_append(page, "<div></x>");
    check_words(g_string_append(page, "two")->str, "one two");
}

TEST(a_mark_comes_before_http_and_http_before_meta)
{
    check_page("koi8-r", SPAN("\xef\xbb\xbfмир"), "u: мир;");
    check_page("utf-8", SPAN("\xfe\xff\0<\0p\0>\x04\x3c"), "u: м;");
    check_page("koi8-r", SPAN("<meta charset=cp1251>\xcd\xc9\xd2"), "u: мир;");
    check_page("bogus", SPAN("<meta charset=cp1251>\xec\xe8\xf0"), "u: мир;");
    check_page("bogus", SPAN("мир"), "u?: мир;");
    check_page("", SPAN("<meta charset=bogus>мир"), "u?: мир;");
    check_words("<!-- <meta charset=gbk> --><meta content='charset=gbk'><meta charset=utf-16>мир",
                "мир");
    check_words("<META CONTENT='text/html; CHARSET = KOI8-R' http-equiv=Content-Type>\xcd", "м");
    check_words("<?xml version='1.0' encoding='koi8-r'?>\xcd", "м");
    g_autofree char *late = g_strdup_printf("<head>%5000s\xcd", "<meta charset=koi8-r>");
    check_words(late, "м");
}

TEST(a_label_means_what_it_does_on_the_web)
{
    check_page("ISO-8859-1", SPAN("\x9cuvre"), "u: œuvre;");
    check_page("us-ascii", SPAN("caf\xe9"), "u: café;");
    check_page("gb2312", SPAN("\xe9\x46"), "u: 镕;");
    check_page("x-sjis", SPAN("\xfb\xfc"), "u: 髙;");
    check_page("ks_c_5601-1987", SPAN("\x8c\x63"), "u: 똠;");
    check_page("iso-2022-jp", SPAN("\x1b$BF|\x1b(B"), "u: 日;");
    check_page("windows-1255", SPAN("\xe0\xe1"), "u: אב;");
    check_page("iso-8859-9", SPAN("\x9c\xf0"), "u: œğ;");
    check_page("euc-kr", SPAN("\x8c\x63"), "u: 똠;");
    check_page("utf-16", SPAN("\x3c\x04"), "u: м;");
    check_page("big5", SPAN("\xa4\xa4"), "u: 中;");
    check_page("euc-jp", SPAN("\xc6\xfc"), "u: 日;");
}

TEST(no_label_that_icu_lists_loses_the_text)
{
    g_autoptr(GString) text = g_string_new(NULL);
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *names = ucnv_openAllNames(&status);
    CU_ASSERT_FATAL(uenum_count(names, &status) > 0);
    for (const char *name; (name = uenum_next(names, NULL, &status));) {
        bool misencoded;
        EngineDocument document = {"id", SPAN("abcd"), .charset = name};
        CU_ASSERT(engine_document_text(&document, text, &misencoded).size > 0);
    }
    uenum_close(names);
}

TEST(an_invalid_byte_loses_nothing_after_it)
{
    check_page("gbk", SPAN("a\xff b \xd6\xd0\xd6"), "u?: a b 中;");
    check_page("utf-8", SPAN("a\xe9 мир"), "u?: a мир;");
    check_page("", SPAN("caf\xe9 мир"), "u?: café мир;");
}

TEST(a_long_page_is_converted_whole_wherever_its_invalid_bytes_fall)
{
    g_autoptr(GString) page = g_string_new(NULL);
    g_autoptr(GString) wanted = g_string_new("u?:");
    for (int i = 0; i < 30000; i++) {
        g_string_append_printf(page, "%d\xe9\x9c ", i);
        g_string_append_printf(wanted, " %déœ", i);
    }
    check_page("", span_of(page), g_string_append_c(wanted, ';')->str);
    check_page("cp1252", span_of(page), g_string_erase(wanted, 1, 1)->str);
}
