/* Place/transition nets, as the standard and the tools write them. Each graph is counted by hand.
 */
#include "tests/petri/pnml/markup.h"

TEST(weights_and_parallel_arcs_add_up)
{
    /* Three a time: 7, 4, 1. */
    const char *path = markup_write(PLACE("p", " 7 "), PLACE("q", "0"), TRANSITION("t"),
                                    ARC("p", "t", WEIGHT("2")), ARC("p", "t", ""),
                                    ARC("t", "q", WEIGHT("5")), NULL);
    CU_ASSERT(markup_has_graph(path, 3, 2));
    CU_ASSERT(markup_can_reach(path, "count(p) == 1 and count(q) == 10"));
}

TEST(references_lead_through_pages)
{
    const char *path = markup_write(
        "<referencePlace id='r' ref='rr'/>", TRANSITION("t"), ARC("r", "t", ""),
        NODE("page", "inner", "<referencePlace id='rr' ref='p'/>" PLACE("p", "2")), NULL);
    CU_ASSERT(markup_has_graph(path, 3, 2));
}

TEST(an_inhibitor_is_read_in_each_spelling)
{
    static const char *const arcs[] = {
        ARC("p", "t", WEIGHT("3") "<type value='inhibitor'/>"),
        ARC("p", "t", WEIGHT("3") LABEL("arctype", "inhibitor")),
        ARC("t", "p", WEIGHT("3") LABEL("type", "inhibitor")),
        "<arc source='p' target='t' type='tapnInhibitor' inscription='[0,inf)' weight='3'/>",
        "<inhibitorArc source='p' target='t' inscription='[0,inf)' weight='3'/>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arcs); i++)
        CU_ASSERT(markup_has_graph(
            markup_write(PLACE("p", "0"), TRANSITION("t"), ARC("t", "p", ""), arcs[i], NULL), 4,
            3));
}

TEST(a_reset_comes_between_taking_and_giving)
{
    const char *path =
        markup_write(PLACE("p", "5"), TRANSITION("t"), ARC("t", "p", ""),
                     ARC("t", "p", LABEL("type", "reset")), ARC("p", "t", WEIGHT("2")), NULL);
    CU_ASSERT(markup_has_graph(path, 2, 1));
    CU_ASSERT(markup_can_reach(path, "count(p) == 1"));
}

TEST(a_read_arc_may_see_the_tokens_that_are_taken)
{
    /* 5, 4, 3, 2. */
    const char *path = markup_write(PLACE("p", "5"), TRANSITION("t"), ARC("p", "t", ""),
                                    ARC("p", "t", WEIGHT("3") "<type value='test'/>"), NULL);
    CU_ASSERT(markup_has_graph(path, 4, 3));
}

TEST(a_capacity_bounds_the_marking_after_the_firing)
{
    /* 1, 3, 5. */
    const char *path = markup_write(
        NODE("place", "p", LABEL("initialMarking", "1") TAG("capacity", TAG("value", "5"))),
        TRANSITION("t"), ARC("p", "t", ""), ARC("t", "p", WEIGHT("3")), NULL);
    CU_ASSERT(markup_has_graph(path, 3, 2));
}

TEST(the_higher_priority_fires_alone)
{
    const char *path =
        markup_write(PLACE("p", "1"), NODE("transition", "t", LABEL("priority", "2")),
                     NODE("transition", "u", LABEL("priority", "1") LABEL("rate", "0.5")),
                     ARC("p", "t", ""), ARC("p", "u", ""), NULL);
    CU_ASSERT(markup_has_graph(path, 2, 1));
}

#define TAPAAL(stochastic)                                                                         \
    "<pnml><net id='n'><place id='p' initialMarking='2' invariant='&lt; inf'/>"                    \
    "<transition id='t' distribution='constant' value='1.0' firingMode='Random' weight='1.0'/>"    \
    "<arc id='e' source='p' target='t' type='timed' inscription='[0,inf)' weight='1'/></net>"      \
    "<feature isStochastic='" stochastic "'/></pnml>"

TEST(tapaals_distributions_count_only_in_a_stochastic_net)
{
    CU_ASSERT(markup_has_graph(test_write("a.xml", TAPAAL("false")), 3, 2));
    CU_ASSERT(markup_is_refused(test_write("a.xml", TAPAAL("true")), "\"distribution\""));
}

TEST(token_classes_stay_apart)
{
    const char *path =
        markup_write("<token id='Default'/><token id='Red'/>", PLACE("p", "Default,5,Red,2"),
                     TRANSITION("t"), ARC("p", "t", WEIGHT("Default,0,Red,1")), NULL);
    CU_ASSERT(markup_has_graph(path, 3, 2));
    CU_ASSERT(markup_can_reach(path, "count(p(Default)) == 5 and count(p(Red)) == 0"));
}

TEST(a_subprocess_replaces_its_transition)
{
    const char *path = markup_write(
        PLACE("in", "1"), PLACE("out", "0"), TRANSITION("sub"), ARC("in", "sub", ""),
        ARC("sub", "out", ""), "<page id='sub'><net>", PLACE("in", "1"), PLACE("out", "0"),
        PLACE("half", "0"), TRANSITION("t"), TRANSITION("u"), ARC("in", "t", ""),
        ARC("t", "half", ""), ARC("half", "u", ""), ARC("u", "out", ""), "</net></page>", NULL);
    CU_ASSERT(markup_has_graph(path, 3, 2));
}

TEST(any_name_stays_text)
{
    const char *path = markup_write(
        NODE("place", "p", LABEL("name", "a \"b\" \\ #\n}") LABEL("initialMarking", "1")),
        NODE("place", "q", LABEL("name", "twin") LABEL("initialMarking", "2")),
        NODE("place", "r", LABEL("name", "twin") LABEL("initialMarking", "3")),
        NODE("place", "s", LABEL("name", "q") LABEL("initialMarking", "4")), PLACE("take", "5"),
        PLACE("fifo", "6"), TRANSITION("1 if"), ARC("take", "1 if", ""), NULL);
    CU_ASSERT(markup_can_reach(path, "count(\"a \\\"b\\\" \\\\ # }\") == 1 and count(p) == 1"));
    CU_ASSERT(
        markup_can_reach(path, "(count(q), count(r), count(s), count(fifo)) == (2, 3, 4, 6)"));
    CU_ASSERT(markup_can_reach(path, "count(\"take\") == 0"));
}

TEST(a_file_names_its_own_encoding)
{
    const char *path = test_write(
        "latin.XML", "<?xml version='1.0' encoding='ISO-8859-1'?>" NET(PLACE("caf\xe9", "1")));
    CU_ASSERT(markup_can_reach(path, "count(café) == 1"));
}

TEST(a_file_is_read_however_it_is_saved_and_keeps_its_lines)
{
#define SAVED(start, tokens)                                                                       \
    start "<?xml version='1.0'?>\r\n\r\n" NET(PLACE("p", tokens) TRANSITION("t") ARC("p", "t", ""))
    CU_ASSERT(markup_has_graph(test_write("marked.pnml", SAVED("\uFEFF", "2")), 3, 2));
    CU_ASSERT(markup_has_graph(test_write("pasted.pnml", SAVED("\n  ", "2")), 3, 2));
    CU_ASSERT(
        markup_is_refused(test_write("both.pnml", SAVED("\uFEFF\r\n\r\n", "x")), "both.pnml:5:"));
}

TEST(a_large_file_may_end_in_blank_lines)
{
    g_autofree char *remark = g_strnfill(1000, 'x'), *blanks = g_strnfill(1000, '\n');
    g_autoptr(GString) text = g_string_new("<pnml><net>" PLACE("p", "1"));
    while (text->len < 11000000)
        g_string_append_printf(text, "<!--%s-->", remark);
    g_string_append_printf(text, "</net></pnml>%s", blanks);
    CU_ASSERT(markup_has_graph(test_write("large.pnml", text->str), 1, 0));
}

static const char *write_nested(unsigned depth)
{
    g_autoptr(GString) text = g_string_new("<place id='p'/>");
    for (unsigned pages = depth - 3; pages > 0; pages--)
        g_string_append(g_string_prepend(text, "<page>"), "</page>");
    g_string_append(g_string_prepend(text, "<pnml><net>"), "</net></pnml>");
    return test_write("nested.pnml", text->str);
}

TEST(elements_nest_256_deep)
{
    CU_ASSERT(markup_has_graph(write_nested(256), 1, 0));
    CU_ASSERT(markup_is_refused(write_nested(257), "nested more than 256 deep"));
}
