#include "engine/words.h"
#include "engine/limits.h"
#include "tests/harness.h"

static void join(const char *word, void *joined)
{
    g_string_append_printf(joined, "%s|", word);
}

static void check_words(const char *text, const char *wanted, size_t too_long)
{
    g_autoptr(GString) found = g_string_new(NULL);
    CU_ASSERT_EQUAL(engine_words_split(text, strlen(text), join, found), too_long);
    ASSERT_TEXT(found->str, wanted);
}

TEST(words_are_runs_of_letters_and_digits)
{
    check_words(" It's B-52s,\tnot_x86\u00a0(ok)\u2014yes", "it|s|b|52s|not|x86|ok|yes|", 0);
    check_words("हिन्दी भाषा", "हिन्दी|भाषा|", 0);
}

TEST(case_and_the_form_of_a_character_make_no_difference)
{
    check_words("CAFÉ cafe\u0301 café", "café|café|café|", 0);
    check_words("Straße STRASSE ΟΔΟΣ οδος", "strasse|strasse|οδοσ|οδοσ|", 0);
    check_words("ﬁne ＦＩＮＥ fi\u00adne \ufefffine", "fine|fine|fine|fine|", 0);
}

TEST(an_ideograph_is_a_word_by_itself)
{
    check_words("x搜索é の", "x|搜|索|é|の|", 0);
}

TEST(bytes_that_are_not_utf8_separate_words)
{
    check_words("caf\xe9 au\xfflait \xe2\x82", "caf|au|lait|", 0);
}

TEST(a_word_past_the_limit_is_counted_and_left_out)
{
    g_autofree char *longest = g_strnfill(ENGINE_MAX_WORD_BYTES, 'a');
    g_autofree char *text = g_strdup_printf("%sa %s %sé b", longest, longest, longest);
    g_autofree char *wanted = g_strdup_printf("%s|b|", longest);
    check_words(text, wanted, 2);
}

TEST(an_unknown_stemmer_is_refused_with_the_known_ones)
{
    g_autoptr(GError) error = NULL;
    CU_ASSERT_PTR_NULL_FATAL(engine_stemmer_new("klingon", &error));
    ASSERT_CONTAINS(error->message, "english");
}

TEST(every_byte_is_judged_alike_wherever_it_falls_in_a_long_text)
{
    /* ASCII is read eight bytes at a time. A byte beyond it is, alone, not UTF-8. */
    for (int byte = 1; byte <= UCHAR_MAX; byte++) {
        for (int place = 1; place <= 17; place++) {
            g_autofree char *text = g_strdup_printf("%*s%.*s%cZ9 and some more", place, "", place,
                                                    "ABCDEFGHIJKLMNOPQ", byte);
            g_autofree char *wanted =
                g_strdup_printf("%.*s%cz9|and|some|more|", place, "abcdefghijklmnopq",
                                g_ascii_isalnum(byte) ? g_ascii_tolower((char)byte) : '|');
            check_words(text, wanted, 0);
        }
    }
    check_words("seventeen-lettersé        naïveté-longer-than-eight x搜索y        ",
                "seventeen|lettersé|naïveté|longer|than|eight|x|搜|索|y|", 0);
}
