/* What Bash is given to offer. */
#include "tests/harness.h"

/* `words` follow the program's name, split as Bash splits them, and the cursor ends the last. The
 * offers are sorted, each with a space before it. */
static bool offers(const char *words, const char *wanted)
{
    test_write("complete.bash",
               ". '" TEST_SOURCE_DIR "/share/bash/wpse'\n"
               "read -ra registered < <(complete -p wpse)\n"
               "COMP_WORDS=(\"$WPSE\" \"$@\") COMP_CWORD=$#\n"
               "typed=${!#} before=${COMP_WORDS[-2]}\n"
               "[[ $typed != = ]] || typed=\n"
               "cd files && ${registered[-2]} \"$WPSE\" \"$typed\" \"$before\"\n"
               "printf ' %s\\n' \"${COMPREPLY[@]}\" | LC_ALL=C sort | tr -d '\\n'\n");
    test_write("files/a net.tcpn", "");
    test_write("files/b.yaml", "");
    test_write("files/c.txt", "");
    test_write("files/folder/d.txt", "");
    g_autofree char *script = g_strconcat("bash complete.bash ", words, NULL);
    g_autoptr(TestRun) run = test_shell(script);
    return test_same_text(run->out, wanted) && !*run->err;
}

TEST(commands_are_completed_at_each_level)
{
    CU_ASSERT(offers("sim", " simulate"));
    CU_ASSERT(offers("st", " states step"));
    CU_ASSERT(offers("help sw", " sweep"));
    CU_ASSERT(offers("paper sy", " sync"));
    CU_ASSERT(offers("nonsense ''", " "));
}

TEST(options_are_those_of_the_command)
{
    CU_ASSERT(offers("--v", " --version"));
    CU_ASSERT(offers("sweep b.yaml --v", " --vary"));
    CU_ASSERT(offers("simulate b.yaml --v", " "));
    CU_ASSERT(offers("index --out", " --output"));
    CU_ASSERT(offers("paper sync --sym", " --symbolic"));
}

TEST(an_option_with_choices_offers_them)
{
    CU_ASSERT(offers("simulate --mode ''", " async sync"));
    CU_ASSERT(offers("simulate --mode =", " async sync"));
    CU_ASSERT(offers("simulate --protocol = r", " ranker"));
    CU_ASSERT(offers("search --ranking ''", " bm25 cosine"));
    CU_ASSERT(offers("sweep --format m", " markdown"));
    CU_ASSERT(offers("simulate -p ''", " "));
}

TEST(an_operand_is_a_file_that_the_command_takes)
{
    CU_ASSERT(offers("simulate ''", " a net.tcpn b.yaml folder"));
    CU_ASSERT(offers("simulate -p 4 --json a", " a net.tcpn"));
    CU_ASSERT(offers("plan ''", " b.yaml folder"));
}
