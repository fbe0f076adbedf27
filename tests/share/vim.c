/* How Vim shows a net. */
#include "tests/harness.h"

#include <string.h>

/* Each piece of `net` that is highlighted, as "[text Group]". NULL if the test is skipped. */
static const char *highlight(const char *net)
{
    g_autofree char *vim = g_find_program_in_path("vim");
    if (!vim) {
        test_skip("vim");
        return NULL;
    }
    test_write("shown.tcpn", net);
    test_write(
        "show.vim",
        "set encoding=utf-8 runtimepath+=" TEST_SOURCE_DIR "/share/vim\n"
        "filetype plugin on\n"
        "syntax on\n"
        "edit shown.tcpn\n"
        "let [shown, last] = ['', '']\n"
        "for row in range(1, line('$'))\n"
        "  for at in range(1, col([row, '$']))\n"
        "    let group = synIDattr(synID(row, at, 1), 'name')[4:]\n"
        "    if group != last\n"
        "      let shown .= (last == '' ? '' : ' ' . last . ']') . (group == '' ? '' : '[')\n"
        "    endif\n"
        "    let [shown, last] = [shown . (group == '' ? '' : getline(row)[at - 1]), group]\n"
        "  endfor\n"
        "endfor\n"
        "call writefile([shown . printf(&commentstring, 'end')], 'shown.txt')\n"
        "quit!\n");
    g_autoptr(TestRun) run = test_shell("vim -N -u NONE -i NONE -n -es -S show.vim </dev/null");
    CU_ASSERT_EQUAL(run->status, 0);
    return test_read("shown.txt");
}

TEST(a_tcpn_file_is_highlighted_as_a_net)
{
    const char *shown = highlight("place \"in # \\\" tray\" : int fifo # take \"one\"\n"
                                  "transition t2 { take placed, gamma\n"
                                  "  give q(now, min(1..4)) after gamma(2, 1.5e3 µs) + 2min }\n");
    if (shown)
        ASSERT_CONTAINS(shown, "[place Declaration][\"in # \\\" tray\" String][int Type]"
                               "[fifo Modifier][# take \"one\" Comment][transition Declaration]"
                               "[take Clause][give Clause][now Clock][min Function][1 Number]"
                               "[4 Number][after Operator][gamma Draw][2 Number][1.5e3 µs Number]"
                               "[2min Number]# end");
}

TEST(every_word_that_the_parser_looks_for_is_highlighted)
{
    g_autoptr(TestRun) words = test_shell(
        "cd '" TEST_SOURCE_DIR "/petri/parse'\n"
        "{ sed -n '/ reserved\\[\\] = /,/^}/p' lexer.c; grep -h 'petri_lexer_accept(' *.c\n"
        "  grep -h -e '^ *{\"' -e 'options\\[' *s.c; } | grep -oE '\"[a-z]+\"' | tr -d '\"' | sort "
        "-u");
    ASSERT_CONTAINS(words->out, "\nstateful\n");
    const char *shown = highlight(words->out);
    g_auto(GStrv) each = g_strsplit(g_strchomp(words->out), "\n", -1);
    for (char **word = each; shown && *word; word++) {
        g_autofree char *wanted = g_strconcat("[", *word, " ", NULL);
        ASSERT_CONTAINS(shown, wanted);
    }
}
