/* What is compiled, when, and what happens when that fails. */
#include "petri/compile/cache.h"

#include "tests/petri/compile/compilers.h"

#include <glib/gstdio.h>
#include <string.h>

#define CLOCK(delay) "place p = 1  transition t { take p  give p after " delay " }"

/* The real compiler, behind a script that keeps each source in the file NAME. */
static const char *spy(const char *name)
{
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\ntee -a '%s' | cc \"$@\"\n", test_path(name));
    g_autofree char *program = g_strconcat(name, ".sh", NULL);
    const char *path = test_write(program, script);
    g_chmod(path, S_IRWXU);
    return path;
}

static unsigned count_of(const char *part, const char *text)
{
    unsigned count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static unsigned builds_seen_by(const char *name)
{
    return count_of("const PetriNative petri_native", test_read(name));
}

/* Runs a CLOCK. Returns whether it was compiled. */
static bool tick(PetriCompiler *compiler, const char *text, uint64_t firings, double delay)
{
    g_autoptr(PetriNet) net = nets_load(text);
    g_autoptr(PetriSimulation) simulation =
        nets_start(net, (PetriSimulationOptions){.compiler = compiler});
    petri_simulation_run(simulation, (PetriGoal){.firings = firings - 1}, NULL);
    petri_simulation_run(simulation, (PetriGoal){.firings = firings}, NULL);
    ASSERT_NEAR(petri_simulation_now(simulation), (double)(firings - 1) * delay, 0);
    return petri_simulation_is_compiled(simulation);
}

/* Runs two nets, as one process would. Returns its warnings, having checked that it ran compiled
 * just if there are none. */
static const char *warnings_of(const char *command, const char *folder)
{
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(PetriCompiler) compiler = test_compiler(command, folder, true, warnings);
    bool first = tick(compiler, CLOCK("2"), 10, 2), second = tick(compiler, CLOCK("3"), 10, 3);
    CU_ASSERT(first == second && first == (warnings->len == 0));
    CU_ASSERT(count_of("\n", warnings->str) <= 1);
    test_write("warnings", warnings->str);
    return test_read("warnings");
}

TEST(nets_that_differ_in_numbers_are_built_once_for_all_runs_and_once_for_each_compiler)
{
    const char *first = spy("first");
    CU_ASSERT_STRING_EQUAL(warnings_of(first, "shared"), "");
    CU_ASSERT_STRING_EQUAL(warnings_of(first, "shared"), "");
    CU_ASSERT_EQUAL(builds_seen_by("first"), 1);
    CU_ASSERT_STRING_EQUAL(warnings_of(spy("second"), "shared"), "");
    CU_ASSERT_EQUAL(builds_seen_by("second"), 1);

    GStatBuf status;
    CU_ASSERT(g_stat(test_path("shared"), &status) == 0 && (status.st_mode & 0777) == S_IRWXU);
}

LONG_TEST(runs_that_are_each_too_short_add_up)
{
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(PetriCompiler) compiler = test_compiler(spy("adding"), "adds-up", false, warnings);
    unsigned interpreted = 0;
    while (interpreted < 100 && !tick(compiler, CLOCK("2"), 1000000, 2))
        interpreted++;
    CU_ASSERT(interpreted > 1 && interpreted < 100);
    CU_ASSERT(tick(compiler, CLOCK("4"), 1000000, 4));
    CU_ASSERT_FALSE(tick(compiler, CLOCK("4"), 1000, 4));
    CU_ASSERT_EQUAL(builds_seen_by("adding"), 1);
}

TEST(no_word_of_a_net_is_in_its_c)
{
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(PetriCompiler) compiler = test_compiler(spy("words"), "wordless", true, warnings);
    CU_ASSERT(tick(compiler,
                   "colour Xyzzy = xyzzy_a | xyzzy_b  # */ xyzzy\n"
                   "place xyzzy : Xyzzy = xyzzy_a  counter xyzzy_c\n"
                   "transition xyzzy_t { take xyzzy(xyzzy_v)  give xyzzy(xyzzy_b) after 2\n"
                   "    observe xyzzy_m = exponential(4242) from xyzzy_s  charge xyzzy_c += 4242 }",
                   10, 2));
    CU_ASSERT_EQUAL(builds_seen_by("words"), 1);
    CU_ASSERT_EQUAL(count_of("yzzy", test_read("words")) + count_of("4242", test_read("words")), 0);
}

TEST(a_compiler_that_is_missing_or_fails_costs_one_line_of_warning)
{
    ASSERT_CONTAINS(warnings_of("no-such-cc", "unused"), "\"no-such-cc\" was not found");
    ASSERT_CONTAINS(warnings_of("'cc", "unused"), "badly quoted");
    ASSERT_CONTAINS(warnings_of("sh -c 'echo one >&2; echo two >&2; exit 4'", "unused"),
                    "sh failed with status 4: one two");
    ASSERT_CONTAINS(warnings_of("true", "unused"), "the compiler wrote no library");
    g_autoptr(TestRun) litter = test_shell("ls -A unused");
    CU_ASSERT_STRING_EQUAL(litter->out, "");
    ASSERT_CONTAINS(warnings_of("sh -c 'for last; do :; done; echo junk >$last'", "junk"), "junk/");
}

TEST(so_does_a_cache_that_cannot_be_written_or_trusted)
{
    test_write("a-file", "");
    ASSERT_CONTAINS(warnings_of("cc", "a-file/cache"), "cannot make the folder");

    CU_ASSERT_STRING_EQUAL(warnings_of("cc", "open"), "");
    g_chmod(test_path("open"), 0777);
    ASSERT_CONTAINS(warnings_of("cc", "open"), "others can write to the folder");
}

TEST(a_damaged_library_is_never_loaded_and_the_next_run_builds_it_again)
{
    static const char *const damages[] = {
        "truncate -s 5000 damaged/*.so",
        "truncate -s 0 damaged/*.so",
        "printf xxxxxxxx | dd bs=1 seek=4500 conv=notrunc of=$(echo damaged/*.so)",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
        CU_ASSERT_STRING_EQUAL(warnings_of("cc", "damaged"), "");
        test_run_free(test_shell(damages[i]));
        ASSERT_CONTAINS(warnings_of("cc", "damaged"), "is damaged, and has been removed");
    }
}

TEST(a_full_cache_loses_the_library_that_was_used_longest_ago)
{
    g_autofree char *script = g_strdup_printf(
        "mkdir -m 700 full; cd full; touch $(seq -f %%g.so 2 %d); touch -t 200001010000 1.so",
        PETRI_MOST_CACHED);
    test_run_free(test_shell(script));
    CU_ASSERT_STRING_EQUAL(warnings_of("cc", "full"), "");
    g_autoptr(TestRun) listing = test_shell("ls -A full");
    CU_ASSERT_EQUAL(count_of("\n", listing->out), PETRI_MOST_CACHED);
    CU_ASSERT_FALSE(g_file_test(test_path("full/1.so"), G_FILE_TEST_EXISTS));
}

TEST(options_for_loose_arithmetic_are_overruled)
{
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(PetriCompiler) compiler = test_compiler("cc -ffast-math", "loose", true, warnings);
    g_autoptr(PetriNet) net =
        nets_load("place p : real = 1  transition t { take p(x)  give p(x * 1e100) after 1 }");
    g_autoptr(PetriSimulation) simulation =
        nets_start(net, (PetriSimulationOptions){.compiler = compiler});
    g_autoptr(GError) error = NULL;
    petri_simulation_run(simulation, (PetriGoal){.firings = 10}, &error);
    CU_ASSERT(petri_simulation_is_compiled(simulation));
    ASSERT_CONTAINS(error ? error->message : "", "at time 3: the result is not a finite number");
}
