#include "cli/command.h"
#include "base/error.h"
#include "tests/harness.h"

static const CliCommand copy = {"copy", "FROM [TO]", 1, 2, "Copy", "wpse copy a b", NULL, NULL};

/* The operands and the value of --top, or the message of a bad command line. */
static const char *parse(const char *line)
{
    g_autofree char *text = NULL;
    const GOptionEntry options[] = {
        {"top", 't', 0, G_OPTION_ARG_STRING, &text, "How many", "N"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) operands = cli_parse(&copy, options, words, &error);
    guint64 top = 3;
    if (!operands || !cli_parse_whole("--top", text, 1, 99, &top, &error)) {
        CU_ASSERT(g_error_matches(error, BASE_ERROR, BASE_ERROR_USAGE));
        return g_intern_string(error->message);
    }
    g_autofree char *joined = g_strjoinv("+", operands);
    g_autofree char *result = g_strdup_printf("%s top %d", joined, (int)top);
    return g_intern_string(result);
}

TEST(options_may_stand_anywhere_before_two_dashes)
{
    CU_ASSERT_STRING_EQUAL(parse("a"), "a top 3");
    CU_ASSERT_STRING_EQUAL(parse("-t8 -"), "- top 8");
    CU_ASSERT_STRING_EQUAL(parse("a --top 010 b"), "a+b top 10");
    CU_ASSERT_STRING_EQUAL(parse("--top=5 -- --top"), "--top top 5");
}

TEST(a_bad_command_line_names_the_word_at_fault)
{
    ASSERT_CONTAINS(parse(""), "too few arguments; copy takes FROM [TO]");
    ASSERT_CONTAINS(parse("a b c"), "\"c\" is one argument too many");
    ASSERT_CONTAINS(parse("a --tpo=5"), "did you mean \"--top\"?");
    ASSERT_CONTAINS(parse("a --top"), "--top needs a value: N");
    ASSERT_CONTAINS(parse("a -tme:pw"), "put a space between -t and its value");
    ASSERT_CONTAINS(parse("a --top \xff"), "not UTF-8");
    ASSERT_CONTAINS(parse("a --top 100"), "--top: \"100\" is not a whole number from 1 to 99");
}
