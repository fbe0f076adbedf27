/* Nets as files: their encodings, and including one in another. */
#include "tests/petri/nets.h"

#include <string.h>

static void assert_mistake(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = petri_net_load(path, NULL, &error);
    ASSERT_CONTAINS(net ? "accepted" : error->message, message);
}

static void assert_places(const char *path, const char *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = petri_net_load(path, NULL, &error);
    ASSERT_NO_ERROR(error);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < net->places->len; i++)
        g_string_append_printf(names, "%s;", ((const PetriPlace *)net->places->pdata[i])->name);
    CU_ASSERT_STRING_EQUAL(names->str, wanted);
}

TEST(a_byte_order_mark_crlf_tabs_and_no_break_spaces_are_space)
{
    assert_places(test_write("windows.tcpn", "\xef\xbb\xbfplace a # one\r\n"
                                             "\tplace\tb = 1 after 2\tms\r\n"
                                             "if true { place\xc2\xa0ç }\r\n"
                                             "# no line break at the end"),
                  "a;b;ç;");
}

TEST(they_leave_a_mistake_at_its_line_and_column)
{
    assert_mistake(test_write("windows.tcpn", "\xef\xbb\xbfplace 3\r\n"),
                   "windows.tcpn:1:7: expected a name, but found \"3\"\n"
                   "    1 | place 3\n"
                   "      |       ^");
    assert_mistake(test_write("windows.tcpn", "# one\r\n\r\n\tplace\t3\r\n"),
                   "windows.tcpn:3:8: expected a name, but found \"3\"\n"
                   "    3 |  place 3\n"
                   "      |        ^");
}

TEST(a_file_that_declares_nothing_is_no_net_but_may_be_included)
{
    assert_mistake(test_write("empty.tcpn", ""), "empty.tcpn:1:1: the file declares nothing");
    assert_mistake(test_write("notes.tcpn", "# place a\n"),
                   "notes.tcpn:1:1: the file declares nothing");
    assert_places(test_write("main.tcpn", "include \"empty.tcpn\" place b"), "b;");
}

TEST(what_is_not_text_is_refused)
{
    assert_mistake(test_write("latin.tcpn", "place a\n# caf\xe9\n"), "latin.tcpn:2: not UTF-8");
    assert_mistake(test_write("hidden.tcpn", "place a\xe2\x80\x8b"),
                   "hidden.tcpn:1:8: unexpected character U+200B");
    assert_mistake(test_path("absent.tcpn"), "absent.tcpn: No such file");
}

TEST(an_include_is_relative_to_its_file_and_is_read_once)
{
    test_write("parts/shared.tcpn", "include \"../whole.tcpn\"  place shared");
    test_write("parts/left.tcpn", "include \"shared.tcpn\"  place left");
    assert_places(test_write("whole.tcpn", "include \"parts/left.tcpn\"\n"
                                           "include \"./parts/shared.tcpn\"\n"
                                           "include \"absent.tcpn\" if false\n"
                                           "place whole"),
                  "shared;left;whole;");
}

TEST(a_mistake_in_an_include_names_the_file_that_has_it)
{
    test_write("parts/wrong.tcpn", "\nplace p : Int");
    assert_mistake(test_write("whole.tcpn", "include \"parts/wrong.tcpn\""),
                   "parts/wrong.tcpn:2:11: no colour named \"Int\"");
    assert_mistake(test_write("whole.tcpn", "\ninclude \"absent.tcpn\""),
                   "whole.tcpn:2:9: cannot include ");
}

TEST(every_beginning_of_a_net_loads_or_has_a_placed_mistake)
{
    static const char text[] =
        "param n : 1 .. 9 = 2  colour S = A | B(0 ..< n, bool)  colour J = { s: S, born: time }\n"
        "fun f(j: J): int = match j.s { A => 0, B(i, _) => if i > 0 then -i else 1 }\n"
        "module m(place p : J, param d : real = 1.5e0 ms) {\n"
        "  transition t priority 1 weight 2 { take 2 of p(j)  unless p({ s: A })  least f(j)\n"
        "    take all p(k) with c = count { give p(k) after uniform(0, d) from u(k) }\n"
        "    charge w(i) += c for i in 0 .. n if i != 1 } }\n"
        "place p : J fifo = J(A, 0)  use m(p) as x if n > 1  final count(p) == 0";
    unsigned loaded = 0;
    for (size_t length = 0; length < sizeof text; length++) {
        g_autofree char *beginning = g_strndup(text, length);
        g_autoptr(GError) error = NULL;
        g_autoptr(PetriNet) net = nets_try(beginning, &error);
        CU_ASSERT(net ||
                  g_regex_match_simple("^net:\\d+:\\d+: .*\n.*\n.*\\^$", error->message, 0, 0));
        CU_ASSERT(net || length < strlen(text));
        loaded += net != NULL;
    }
    CU_ASSERT(loaded < strlen(text) / 4);
}
