/* Each limit of petri/limits.h, at the limit and one past it. */
#include "petri/limits.h"
#include "tests/petri/nets.h"

/* `part` `count` times between the other two, with each "@" in it replaced by its turn. */
static char *repeat(const char *before, const char *part, unsigned count, const char *after)
{
    GString *text = g_string_new(before);
    for (unsigned i = 0; i < count; i++) {
        for (const char *at = part; *at; at++) {
            if (*at == '@')
                g_string_append_printf(text, "%u", i);
            else
                g_string_append_c(text, *at);
        }
    }
    return g_string_free(g_string_append(text, after), FALSE);
}

/* The net must end with its `final` holding. */
static void assert_ends(const char *text)
{
    g_autoptr(PetriNet) net = nets_load(text);
    g_autoptr(PetriSimulation) simulation = nets_start(net, (PetriSimulationOptions){0});
    CU_ASSERT_EQUAL(petri_simulation_run(simulation, (PetriGoal){0}, NULL), PETRI_ENDED);
}

static void assert_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = nets_try(text, &error);
    ASSERT_CONTAINS(net ? "accepted" : error->message, message);
}

static void assert_limit(const char *before, const char *part, unsigned most, const char *after,
                         const char *message)
{
    g_autofree char *at = repeat(before, part, most, after);
    g_autofree char *past = repeat(before, part, most + 1, after);
    assert_ends(at);
    assert_refused(past, message);
}

TEST(a_token_holds_64_numbers_and_is_matched_by_the_last)
{
    g_autofree char *colour = repeat("colour Wide = { ", "f@: int, ", PETRI_MAX_WIDTH, "}\n");
    g_autofree char *first = repeat("place p : Wide = (", "@, ", PETRI_MAX_WIDTH, "), ");
    g_autofree char *second = repeat("(", "@, ", PETRI_MAX_WIDTH - 1, "0)\n");
    g_autofree char *text = g_strconcat(colour, first, second,
                                        "place q : int = 63\n"
                                        "transition t { take q(x), p({ f63: x }) }\n"
                                        "final count(p) == 1 and count(p({ f63: 0 })) == 1",
                                        NULL);
    assert_ends(text);
    assert_limit("final true place p : (", "int, ", PETRI_MAX_WIDTH, ")",
                 "this holds 65 numbers, and the limit is 64");
    assert_limit("final true colour C = A", " | B@(int)", PETRI_MAX_WIDTH - 1, "",
                 "this holds 65 numbers");
}

TEST(a_transition_has_4096_arcs)
{
    g_autofree char *places = repeat("", "place p@ = 1\n", PETRI_MAX_ARCS + 1, "transition t {");
    assert_limit(places, " take p@", PETRI_MAX_ARCS, "} final count(p0) + count(p4095) == 0",
                 "at most 4096 input arcs");
}

TEST(of_which_128_have_variables_or_share_tokens)
{
    assert_limit("place q : (int, int) = (i, 7) for i in 0 ..< 128\n"
                 "transition t {",
                 " take q(@, x@)", PETRI_MAX_MATCHED_ARCS, "} final count(q) == 0",
                 "at most 128 input arcs that have a variable");
    assert_limit("place q = 129  transition t { take q", " take q", PETRI_MAX_MATCHED_ARCS,
                 "} final count(q) == 0", "may want an earlier arc's token");
}

TEST(wide_rivals_wait_for_their_last_token_and_fire_once_for_each_set)
{
    /* The tokens come one at a time, three for each place. */
    enum { WIDTH = 300 };
    g_autofree char *places = repeat("place done\n",
                                     "place p@  place s@ = 3\n"
                                     "transition t@ { take s@  give p@ after @ }\n",
                                     WIDTH, "");
    g_autofree char *one = repeat("transition one {", " take p@", WIDTH, " give done }\n");
    g_autofree char *other = repeat("transition other {", " take p@", WIDTH, " give done }\n");
    g_autofree char *text = g_strconcat(
        places, one, other, "final count(done) == 3 and count(p0) + count(p299) == 0", NULL);
    assert_ends(text);
}

TEST(a_net_has_63_priorities_and_keeps_them_apart)
{
    /* Each passes the turn on only if it comes after all those of a higher priority. */
    assert_limit("place turn : int = 0  final count(turn(63)) == 1\n",
                 "place p@ = 1  transition t@ priority -@ {\n"
                 "    take p@, turn(n)  give turn(n + 1) if n == @\n"
                 "}\n",
                 PETRI_MAX_PRIORITIES, "", "at most 63 different priorities");
}

TEST(a_net_has_4096_monitors)
{
    assert_limit("final true\n", "monitor m@\n", PETRI_MAX_MONITORS, "", "at most 4096 monitors");
}

TEST(many_places_with_wide_keys_fit_a_small_memory_and_still_match)
{
    /* As arrays, the 200 indexes would take 1,200 MiB. */
    g_autofree char *text =
        repeat("place done  final count(done) == 100\n",
               "place p@ : 0 ..< 131072 = 5, @ + 7  place q@ : 0 ..< 131072 = @ + 7\n"
               "transition t@ { take p@(x), q@(x)  give done }\n",
               100, "");
    g_autoptr(PetriNet) net = nets_load(text);
    g_autoptr(PetriSimulation) simulation =
        nets_start(net, (PetriSimulationOptions){.memory_bytes = 300 << 20});
    CU_ASSERT_EQUAL(petri_simulation_run(simulation, (PetriGoal){0}, NULL), PETRI_ENDED);
}

TEST(the_events_of_delayed_tokens_count_towards_the_memory)
{
    /* A token takes at least 32 bytes with its place among the spares, and its event 52. */
    enum { MEMORY_BYTES = 8 << 20 };
    g_autoptr(PetriNet) net =
        nets_load("place p = 1  place q  transition t { take p  give p after 1, q after 1e9 }");
    g_autoptr(PetriSimulation) simulation =
        nets_start(net, (PetriSimulationOptions){.memory_bytes = MEMORY_BYTES});
    CU_ASSERT_EQUAL(petri_simulation_run(simulation, (PetriGoal){0}, NULL), PETRI_FAILED);
    CU_ASSERT(petri_simulation_firings(simulation) < MEMORY_BYTES / (32 + 52));
}

TEST(one_of_thousands_of_rivals_gets_the_token)
{
    g_autofree char *text = repeat("place prize = 1  place won  final count(won) == 1\n",
                                   "transition t@ { take prize  give won }\n", 2100, "");
    assert_ends(text);
}

TEST(a_crowd_of_rivals_lets_in_the_rival_of_one_of_them)
{
    /* `far` competes only with `link`. It outweighs all others, so it wins if it is in the first
     * draw; a later one would find the prize gone, and with it `far` disabled. */
    g_autofree char *text =
        repeat("place prize = 1  place other = 1  place won  final count(won) == 1\n",
               "transition t@ { take prize }\n", 100,
               "transition link { take prize, other }\n"
               "transition far weight 1e12 { take other  when count(prize) == 1  give won }");
    assert_ends(text);
}

TEST(a_draw_takes_256_numbers)
{
    assert_limit("place p : real = empirical(", "7, ", PETRI_MAX_OPERANDS,
                 ") final count(p(7)) == 1",
                 "empirical is given 257 numbers, and the limit is 256");
}

static char *nest(const char *before, const char *open, const char *inner, const char *close,
                  unsigned depth)
{
    g_autofree char *start = repeat(before, open, depth, inner);
    return repeat(start, close, depth, "");
}

TEST(brackets_nest_400_deep)
{
    /* The whole expression is the first level. */
    g_autofree char *at = nest("final ", "(", "true", ")", PETRI_MAX_NESTING - 1);
    g_autofree char *past = nest("final ", "(", "true", ")", PETRI_MAX_NESTING);
    assert_ends(at);
    assert_refused(past, "nested more than 400 deep");
}

TEST(nothing_nests_deep_enough_to_overflow_the_stack)
{
    static const char *const shapes[][4] = {
        {"const n = ", "-", "1", ""},
        {"const n = ", "", "1", " + 1"},
        {"const n = ", "", "r", ".f"},
        {"const n = ", "abs(", "1", ")"},
        {"const n = ", "if true then 1 else ", "1", ""},
        {"colour C = ", "{ f: ", "int", "}"},
        {"", "if true { ", "", "}"},
        {"", "if false { } else ", "{ }", ""},
        {"", "module m() { ", "", "}"},
        {"place p = 1", "", "", " if true"},
        {"place p  transition t { ", "for i in bool { ", "", "}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *text = nest(shapes[i][0], shapes[i][1], shapes[i][2], shapes[i][3], 20000);
        assert_refused(text, "nested more than 400 deep");
    }
}

TEST(named_colours_nest_400_deep)
{
    g_autoptr(GString) text = g_string_new("final true  colour C0 = int\n");
    for (unsigned i = 1; i <= PETRI_MAX_NESTING; i++)
        g_string_append_printf(text, "colour C%u = { f: C%u }\n", i, i - 1);
    assert_ends(text->str);
    g_string_append(text, "colour Deeper = { f: C400 }");
    assert_refused(text->str, "nested more than 400 deep");
}

/* Names x1 to x`last`, each the sum of two of the one before. */
static GString *start_doubling(unsigned last)
{
    GString *text = g_string_new("place p : int = 1  place q : real\ntransition t { take p(x0)\n");
    for (unsigned i = 1; i <= last; i++)
        g_string_append_printf(text, "let x%u = x%u + x%u\n", i, i - 1, i - 1);
    return text;
}

TEST(an_expression_has_10000_operations)
{
    /* xN has 2^(N+1) - 1 and each "+" is one more, so this sum has 9,999 and comes to 5,000. */
    g_autoptr(GString) start = start_doubling(12);
    g_string_append(start, "let sum = x12 + x9 + x8 + x7 + x3\n");
    g_autofree char *at =
        g_strconcat(start->str, "give q(sum * 1.0) } final count(q(5000)) == 1", NULL);
    g_autofree char *past = g_strconcat(start->str, "give q(sqrt(sum)) }", NULL);
    assert_ends(at);
    assert_refused(past, "more than 10000 operations");
}

TEST(a_counter_has_4194304_keys)
{
    assert_ends("place p = 1  transition t { take p  charge c(4194303) += 1 }  final true");
    assert_refused("place p = 1  transition t { take p  charge c(4194304) += 1 }",
                   "4194304 is not from 0 to 4194303");
}

TEST(a_file_has_4_mebibytes)
{
    g_autofree char *text = g_strdup_printf("%*s", PETRI_MAX_FILE_BYTES + 1, "place p");
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) at = petri_net_load(test_write("large.tcpn", text + 1), NULL, &error);
    ASSERT_NO_ERROR(error);
    g_autoptr(PetriNet) past = petri_net_load(test_write("large.tcpn", text), NULL, &error);
    ASSERT_CONTAINS(past ? "accepted" : error->message, "larger than the limit of 4194304 bytes");
    CU_ASSERT_PTR_NOT_NULL(at);
}

/* The last two limits depend on the compiler's inner workings, so no net sits just at them. */

TEST(modules_that_double_for_ever_are_refused_by_their_size)
{
    /* A long name gets there in few steps. */
    g_autofree char *leaf = repeat("module m0() { place ", "p", 1 << 18, " }\n");
    g_autoptr(GString) text = g_string_new(leaf);
    for (unsigned i = 1; i <= 60; i++)
        g_string_append_printf(text, "module m%u() { use m%u() as a  use m%u() as b }\n", i, i - 1,
                               i - 1);
    g_string_append(text, "use m60()");
    assert_refused(text->str, "the net expands to more than 512 MiB");
}

TEST(a_net_that_needs_too_many_instructions_is_refused)
{
    /* Each give must count its token under each of as many patterns. */
    g_autofree char *counts =
        repeat("place p : int\n", "monitor m@ = count(p(@))\n", 1500, "transition t { take p(x)\n");
    g_autofree char *text = repeat(counts, "give p(x + @)\n", 1500, "}");
    g_autoptr(PetriNet) net = nets_load(text);
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriSimulation) simulation =
        petri_simulation_new(net, (PetriSimulationOptions){0}, &error);
    ASSERT_CONTAINS(simulation ? "accepted" : error->message, "more than 4194304 instructions");
}
