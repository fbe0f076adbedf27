/* Compiled nets against the interpreter. WPSE_TEST_COMPILED=N tries N random nets. */
#include "tests/petri/compile/compilers.h"
#include "tests/petri/rule/random_net.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RANDOM_NETS = 40, PAUSES = 40, FEWEST_FIRINGS = 50, MEMORY_BYTES = 64 << 20 };

typedef struct {
    unsigned width;
    uint64_t sum;
} Digest;

static void add_token(const PetriWord *words, void *data)
{
    Digest *digest = data;
    uint64_t hash = 1;
    for (unsigned word = 0; word < digest->width; word++)
        hash = sim_random_fold(hash + (uint64_t)words[word].whole);
    digest->sum += hash;
}

/* All that can be seen of a simulation, to the last bit. */
static void describe(GString *text, const PetriNet *net, const PetriSimulation *simulation)
{
    g_string_append_printf(text, "\nat %a:", petri_simulation_now(simulation));
    for (unsigned i = 0; i < net->transitions->len; i++)
        g_string_append_printf(text, " %" PRIu64, petri_simulation_firings_of(simulation, i));
    for (unsigned i = 0; i < net->places->len; i++) {
        Digest digest = {((const PetriPlace *)net->places->pdata[i])->colour->width, 0};
        petri_simulation_visit(simulation, i, add_token, &digest);
        g_string_append_printf(text, " %" PRIx64, digest.sum);
    }
    for (unsigned i = 0; i < net->counters->len; i++)
        g_string_append_printf(text, " %a", petri_simulation_charged(simulation, i));
    for (unsigned i = 0; i < net->monitors->len; i++)
        g_string_append_printf(text, " %a", nets_sum(simulation, i));
}

static void see_firing(const PetriTransition *transition, const PetriWord *const *tokens,
                       double now, void *text)
{
    nets_print_firing(text, transition, tokens, now);
}

typedef struct {
    GString *text;
    uint64_t firings;
    bool compiled;
} Story;

/* The pauses come after 1, 2, 3 and so on times `step` firings more. */
static Story tell(const PetriNet *net, PetriSimulationOptions options, uint64_t step)
{
    Story story = {.text = g_string_new(NULL)};
    options.trace_data = story.text;
    options.memory_bytes = MEMORY_BYTES;
    g_autoptr(PetriSimulation) simulation = nets_start(net, options);
    g_autoptr(GError) error = NULL;
    PetriStop stop = PETRI_PAUSED;
    for (uint64_t pause = 1; pause <= PAUSES && stop == PETRI_PAUSED; pause++) {
        stop = petri_simulation_run(simulation,
                                    (PetriGoal){.firings = story.firings + pause * step}, &error);
        story.firings = petri_simulation_firings(simulation);
        if (!error)
            describe(story.text, net, simulation);
    }
    g_string_append_printf(story.text, "\nstop %d %s", stop, error ? error->message : "");
    story.compiled = petri_simulation_is_compiled(simulation);
    return story;
}

/* Returns what the interpreter did, for the caller to free. */
static char *assert_identical(const char *text, PetriSimulationOptions options, uint64_t step)
{
    g_autoptr(PetriNet) net = nets_load(text);
    Story compiled = tell(net, options, step);
    options.compiler = NULL;
    Story interpreted = tell(net, options, step);
    CU_ASSERT(compiled.compiled && !interpreted.compiled);
    if (!g_string_equal(compiled.text, interpreted.text)) {
        CU_FAIL("the compiled net differs");
        printf("\n%s\ncompiled:%s\ninterpreted:%s\n", text, compiled.text->str,
               interpreted.text->str);
    }
    g_string_free(compiled.text, TRUE);
    return g_string_free(interpreted.text, FALSE);
}

static bool is_lively(const char *text)
{
    g_autoptr(PetriNet) net = nets_load(text);
    Story story = tell(net, (PetriSimulationOptions){0}, 1);
    g_string_free(story.text, TRUE);
    return story.firings >= FEWEST_FIRINGS;
}

typedef struct {
    char *text;
    PetriNet *net;
    PetriSimulationOptions options;
} Case;

/* On any thread, so it asserts nothing. */
static void build(void *data, void *unused G_GNUC_UNUSED)
{
    const Case *each = data;
    g_autoptr(GString) trace = g_string_new(NULL);
    PetriSimulationOptions options = each->options;
    options.trace_data = trace;
    g_autoptr(PetriSimulation) simulation = petri_simulation_new(each->net, options, NULL);
    petri_simulation_run(simulation, (PetriGoal){.firings = 1}, NULL);
}

LONG_TEST(random_nets_do_the_same_compiled_as_interpreted)
{
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(PetriCompiler) compiler = test_compiler("cc", "random-nets", true, warnings);
    const char *asked = g_getenv("WPSE_TEST_COMPILED");
    size_t count = asked ? g_ascii_strtoull(asked, NULL, 10) : RANDOM_NETS;
    g_autofree Case *cases = g_new(Case, count);
    GThreadPool *builders = g_thread_pool_new(build, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (uint64_t seed = 1, made = 0; made < count; seed++) {
        g_autofree char *text = random_net_text(seed);
        if (!is_lively(text))
            continue;
        cases[made] = (Case){g_strdup(text),
                             nets_load(text),
                             {seed, .trace = made % 8 ? NULL : see_firing, .compiler = compiler}};
        g_thread_pool_push(builders, &cases[made++], NULL);
    }
    g_thread_pool_free(builders, FALSE, TRUE);

    for (Case *each = cases; each < cases + count; each++) {
        g_free(assert_identical(each->text, each->options, 1));
        g_free(each->text);
        petri_net_free(each->net);
    }
    CU_ASSERT_STRING_EQUAL(warnings->str, "");
}

TEST(a_compiled_net_fails_with_the_same_message)
{
    static const struct {
        const char *action, *cause;
    } cases[] = {
        {"give small(n)", "3 is not from 0 to 2"},
        {"give wide(10 div (3 - n))", "division by zero"},
        {"give wide(n) after 2 - n", "a token cannot be delayed by -1"},
        {"give wide(n) after uniform(n, 2)", "low is above high"},
    };
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(PetriCompiler) compiler = test_compiler("cc", "faults", true, warnings);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("place next : int = 0  place small : 0 .. 2  place wide : int\n"
                            "transition t { take next(n)  give next(n + 1) after 1  %s }",
                            cases[i].action);
        g_autofree char *story =
            assert_identical(text, (PetriSimulationOptions){.compiler = compiler}, 1);
        ASSERT_CONTAINS(story, "net:2:");
        ASSERT_CONTAINS(story, cases[i].cause);
    }
}

TEST(a_run_that_changes_to_compiled_code_on_its_way_is_the_same_run)
{
    g_autofree char *text = NULL;
    CU_ASSERT_FATAL(
        g_file_get_contents(TEST_SOURCE_DIR "/examples/nets/fork-join.tcpn", &text, NULL, NULL));
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(PetriCompiler) eager = test_compiler("cc", "on-its-way", true, warnings);
    g_autoptr(PetriCompiler) patient = test_compiler("cc", "on-its-way", false, warnings);
    g_autoptr(PetriNet) net = nets_load(text);

    /* Half a million firings do not repay building, but they do repay a look in the cache. */
    Story unaided = tell(net, (PetriSimulationOptions){.compiler = patient}, 600);
    CU_ASSERT_FALSE(unaided.compiled);
    g_string_free(unaided.text, TRUE);

    g_free(assert_identical(text, (PetriSimulationOptions){.compiler = eager}, 1));
    g_autoptr(PetriCompiler) later = test_compiler("cc", "on-its-way", false, warnings);
    g_free(assert_identical(text, (PetriSimulationOptions){.compiler = later}, 600));
}
