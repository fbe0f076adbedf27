/* What is wrong or not supported is refused, with the line and the element. */
#include "petri/limits.h"
#include "tests/petri/pnml/markup.h"

#define C SORT("C")
#define HUGE_RANGE RANGE("0", "9000000000000000000")

/* Each stands on line 2, below the place p, the transition t and the sort C. */
static const struct {
    const char *part, *message;
} mistakes[] = {
    {"<place id='q'></transition>", ":2: malformed XML: Opening and ending tag mismatch: place"},
    {"<arc id='e' source='p' target='u'/>",
     ":2: <arc id=\"e\"> has the target \"u\", but no place"},
    {ARC("p", "p", ""), ":2: <arc> of <page id=\"page\"> joins two places"},
    {TRANSITION("p"), ":2: <transition id=\"p\"> repeats the id of the <place> on line 1"},
    {"<arc id='e' source='p' target='t'/><arc id='e' source='t' target='p'/>", "repeats the id"},
    {"<arc id='t' source='p' target='t'/>", "<arc id=\"t\"> repeats the id of the <transition>"},
    {"<arc id='q' source='p' target='t'/><place id='q'/>", "repeats the id of the <place>"},
    {"<place/>", "needs the attribute \"id\""},
    {"<referencePlace id='r' ref='r'/>", "<referencePlace id=\"r\"> is defined by itself"},
    {"<referencePlace id='r' ref='t'/>", "refers to a transition"},
    {PLACE("q", "2147483648"), ":2: <place id=\"q\"> has the initialMarking \"2147483648\"; give"},
    {PLACE("q", "-1"), "has the initialMarking \"-1\""},
    {PLACE("q", "Blue,1"), "no <token> has that id"},
    {PLACE("q", "Default,1,Default"), "has the initialMarking \"\""},
    {ARC("t", "p", WEIGHT("2147483647")) ARC("t", "p", ""), "more than 2147483647 tokens"},
    {ARC("p", "t", WEIGHT("1.5")), "has the inscription \"1.5\""},
    {ARC("p", "t", "<type value='stopwatch'/>"), "has the type \"stopwatch\""},
    {ARC("p", "t", WEIGHT("0") "<type value='inhibitor'/>"), "inhibits with a weight of 0"},
    {NODE("transition", "u", LABEL("type", "XOR")), "has type \"XOR\""},
    {"<transition id='u' guard='x &gt; 1'/>", "a guard on data is not supported"},
    {"<place id='q' fluid='1'/>", "has the attribute \"fluid\""},
    {"<module/>", "<module> of <page id=\"page\"> is not supported"},
    {NODE("place", "q", LABEL("type", "C")), "has no <structure>"},
    {HOLDER("q", "<string/>", ""), "<string> of <place id=\"q\"> is not supported as a sort"},
    {HOLDER("q", RANGE("2", "1"), ""), "has the end \"1\""},
    {HOLDER("q", C, MARKED(VARIABLE("x"))), "holds a variable"},
    {HOLDER("q", C, MARKED(NUMBER("1"))), "where a value of C belongs"},
    {HOLDER("q", RANGE("1", "2"), MARKED(NUMBER("3"))), "where a value of 1 .. 2 belongs"},
    {HOLDER("q", C, MARKED(TIMES("65536", TIMES("65536", CONSTANT("a"))))), "more than 2147483647"},
    {HOLDER("q", HUGE_RANGE, MARKED(ALL(HUGE_RANGE))), "more than the limit of 1048576"},
    {HOLDER("q", C, "") ARC("q", "t", ""), "needs an <hlinscription>"},
    {GUARDED("u", VARIABLE("x")), "is not true or false"},
    {GUARDED("u", ONE("equality", VARIABLE("x"))), "has 1 subterms, but needs 2"},
    {GUARDED("u", TWO("equality", VARIABLE("x"), NUMBER("1"))), "needs a value of C"},
    {GUARDED("u", TWO("contains", ALL(C), ALL(C))), "<contains> of <transition id=\"u\"> is not"},
    {DECLARE(NODE("namedsort", "D", SORT("D"))), "is defined by itself"},
    {DECLARE(NODE("namedoperator", "f", TAG("def", CONSTANT("f")))) GUARDED("u", CONSTANT("f")),
     "is defined by itself"},
};

TEST(each_mistake_in_a_net_is_named)
{
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        const char *path =
            markup_write(ABC PLACE("p", "1") TRANSITION("t"), mistakes[i].part, NULL);
        CU_ASSERT(markup_is_refused(path, mistakes[i].message));
        CU_ASSERT(markup_is_refused(path, "net.pnml:2: "));
    }
}

TEST(each_kind_of_time_is_named_with_what_to_do)
{
    static const char *const kinds[][2] = {
        {NODE("transition", "u", "<delay/>"), "<delay> of <transition id=\"u\"> is not supported"},
        {NODE("transition", "u", TAG("timed", TAG("value", "true"))), "\"u\"> has timed \"true\""},
        {NODE("transition", "u", "<toolspecific tool='StochasticPetriNet'/>"),
         "\"u\"> has the delays"},
        {"<transition id='u' urgent='true'/>", "\"u\"> has urgent"},
        {"<transition id='u' distribution='normal'/>", "\"u\"> has the attribute \"distribution\""},
        {"<place id='q' invariant='&lt;= 5'/>", "\"q\"> has invariant \"<= 5\""},
        {NODE("place", "q", "<initialMarkingAge/>"), "<initialMarkingAge> of <place id=\"q\">"},
        {ARC("p", "t", WEIGHT("[2,5]")), "has the time interval \"[2,5]\""},
        {"<arc id='e' source='p' target='t' transportID='1' type='transport'/>",
         "\"e\"> is a transport arc"},
        {"<transportArc source='p' transition='t' target='p'/>", "is a transport arc"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const char *path = markup_write(PLACE("p", "1") TRANSITION("t"), kinds[i][0], NULL);
        CU_ASSERT(markup_is_refused(path, kinds[i][1]));
        CU_ASSERT(markup_is_refused(path, "Save a copy that has none"));
    }
}

TEST(a_line_past_16_bits_is_named)
{
    g_autofree char *lines = g_strnfill(69998, '\n');
    CU_ASSERT(markup_is_refused(markup_write(lines, "<place/>", NULL), "net.pnml:70000: <place>"));
}

TEST(a_file_must_hold_one_net)
{
    CU_ASSERT(markup_is_refused(test_path("absent.pnml"), "absent.pnml: No such file"));
    CU_ASSERT(markup_is_refused(test_write("a.pnml", ""), "a.pnml: the file is empty"));
    CU_ASSERT(markup_is_refused(test_write("a.xml", "<html/>"), "<html> is not PNML"));
    CU_ASSERT(markup_is_refused(test_write("a.pnml", "<pnml/>"), "holds no <net>"));
    CU_ASSERT(markup_is_refused(test_write("a.pnml", "<pnml><net/><net/></pnml>"), "a second net"));
}

TEST(entities_are_refused_before_they_expand)
{
    g_autoptr(GString) bomb = g_string_new("<!DOCTYPE pnml [<!ENTITY e0 'ha'>");
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(bomb, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    g_string_append(bomb, "]>" NET(PLACE("p", "&e40;")));
    CU_ASSERT(markup_is_refused(test_write("a.pnml", bomb->str), "a.pnml:1: <!ENTITY e0> is not"));
}

TEST(an_unknown_entity_is_not_left_out)
{
    const char *text = "<!DOCTYPE pnml SYSTEM 'absent.dtd'>" NET(PLACE("p", "1&more;"));
    CU_ASSERT(markup_is_refused(test_write("a.pnml", text), "'more' not defined"));
}

TEST(operators_that_double_are_stopped)
{
    g_autoptr(GString) text = g_string_new(NODE("namedoperator", "f0", TAG("def", NUMBER("1"))));
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(text,
                               NODE("namedoperator", "f%d",
                                    TAG("def", TWO("addition", CONSTANT("f%d"), CONSTANT("f%d")))),
                               i, i - 1, i - 1);
    g_autofree char *declarations = g_strdup_printf(DECLARE("%s"), text->str);
    CU_ASSERT(markup_is_refused(
        markup_write(declarations, HOLDER("p", "<integer/>", MARKED(CONSTANT("f40"))), NULL),
        "more than 5000 terms"));
}

static const char *taking_all_of(int values)
{
    g_autofree char *sort =
        g_strdup_printf(DECLARE(NODE("namedsort", "R", RANGE("1", "%d"))), values);
    return markup_write(sort, HOLDER("p", SORT("R"), MARKED(ALL(SORT("R")))), TRANSITION("t"),
                        FLOW("p", "t", ALL(SORT("R"))), NULL);
}

TEST(input_arcs_stop_at_the_limit)
{
    CU_ASSERT(markup_has_graph(taking_all_of(PETRI_MAX_ARCS), 2, 1));
    CU_ASSERT(markup_is_refused(taking_all_of(PETRI_MAX_ARCS + 1),
                                "<transition id=\"t\"> needs more than"));
}
