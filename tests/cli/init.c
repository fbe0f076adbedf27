#include "models/scenario.h"
#include "plan/catalogue.h"
#include "plan/grid.h"
#include "tests/harness.h"

/* In a new folder that has docs.idx and queries.txt. */
static TestRun *run_in(const char *folder, const char *script)
{
    g_autofree char *whole = g_strdup_printf(
        "mkdir %s && cd %s && printf 'red fox\\nfox\\n' >queries.txt && echo red fox >a.txt && "
        "echo red hen >b.txt && \"$WPSE\" index -o docs.idx a.txt b.txt >/dev/null 2>&1 && "
        "init() { \"$WPSE\" init --index docs.idx --queries queries.txt \"$@\"; } && %s",
        folder, folder, script);
    return test_shell(whole);
}

static ModelScenario *read_scenario(const char *name)
{
    g_autoptr(GError) error = NULL;
    ModelScenario *scenario = model_scenario_read(test_path(name), NULL, 0, &error);
    ASSERT_NO_ERROR(error);
    return scenario;
}

/* The last of the values that the scenario gives `key`. */
static double highest_varied(const ModelScenario *scenario, const char *key)
{
    g_autofree char *name = g_strconcat("plan.vary.", key, NULL);
    const ModelInput *input = model_scenario_input(scenario, name);
    g_autoptr(PlanGrid) grid = plan_grid_new();
    CU_ASSERT_FATAL(input && plan_grid_add(grid, key, input->text, NULL));
    CU_ASSERT(plan_grid_points(grid) <= 24);
    return g_ascii_strtod(plan_grid_value(grid, plan_grid_points(grid) - 1, 0), NULL);
}

TEST(with_no_options_it_writes_made_up_work_and_example_prices)
{
    g_autoptr(TestRun) run = test_wpse("init", "init-bare", NULL);
    CU_ASSERT(run->status == 0 && !*run->err);
    ASSERT_CONTAINS(run->out, "wpse plan init-bare/plan.yaml --report init-bare/plan.html\n");
    ASSERT_CONTAINS(test_read("init-bare/plan.yaml"), "rate: 200/s  # assumed\n");
    g_autoptr(ModelScenario) scenario = read_scenario("init-bare/plan.yaml");
    CU_ASSERT(scenario->work.generate.documents > 0 && scenario->costs.request > 0);
    g_autoptr(PlanCatalogue) catalogue = plan_catalogue_read(scenario->plan.catalogue, NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(catalogue);
    CU_ASSERT(catalogue->is_example && catalogue->machines->len == 5 && !catalogue->warnings->len);
}

TEST(the_options_reach_the_scenario_and_the_ranges_cover_the_need)
{
    g_autoptr(TestRun) run =
        run_in("init-options", "init --size 1e8 --rate 500/s --survive 2 "
                               "--target 'p99 = 100 ms,refused=1%' --target mean=1s");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(test_read("init-options/plan.yaml"),
                    "    p99: 100 ms\n    refused: 1%\n    mean: 1s\n");
    g_autoptr(ModelScenario) scenario = read_scenario("init-options/plan.yaml");
    CU_ASSERT(scenario->load.rate == 500 && scenario->plan.survive == 2);
    /* The queries read 150 and 50 million postings at 13 ns: 650 cores' worth, or 82 machines of 8.
     * The slower takes 1.95 s, so it needs 20 partitions. */
    double machines = highest_varied(scenario, "cluster.machines");
    double partitions = highest_varied(scenario, "cluster.p");
    CU_ASSERT(machines > 82 && machines < 4 * 82);
    CU_ASSERT(partitions > 20 && partitions < 8 * 20);
    CU_ASSERT(highest_varied(scenario, "cluster.n") > 2);
}

TEST(any_file_name_stays_text_and_is_found_from_the_scenario)
{
    g_autoptr(TestRun) run =
        run_in("init-names",
               "name=$(printf 'a: \"b\" #\\\\ [\\n\\302\\240é') && mv docs.idx \"$name\" && "
               "mkdir -p deep/er && ln -s deep/er link && "
               "\"$WPSE\" init --index \"$name\" --queries queries.txt -o \"link/it's.yaml\" && "
               "\"$WPSE\" simulate \"deep/er/it's.yaml\" --set run.queries=200");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->out, "wpse plan 'link/it'\\''s.yaml' --report");
    ASSERT_CONTAINS(run->out, "2 documents");
    ASSERT_CONTAINS(test_read("init-names/deep/er/it's.yaml"), "queries: \"../../queries.txt\"");
}

TEST(it_replaces_nothing)
{
    g_autoptr(TestRun) run =
        run_in("init-twice", "printf 'name,cores,price\\nmine,1,5\\n' >catalogue.csv && "
                             "init && echo mine >plan.yaml && init");
    CU_ASSERT_EQUAL(run->status, 1);
    ASSERT_CONTAINS(run->out, "It uses catalogue.csv");
    ASSERT_CONTAINS(run->err, "plan.yaml exists");
    CU_ASSERT_STRING_EQUAL(test_read("init-twice/plan.yaml"), "mine\n");
    CU_ASSERT_STRING_EQUAL(test_read("init-twice/catalogue.csv"), "name,cores,price\nmine,1,5\n");
}

TEST(a_mistake_is_named_and_nothing_is_written)
{
    static const char *const cases[][2] = {
        {"init --rate 200", "--rate: \"200\" is a bare number"},
        {"init --size lots", "--size"},
        {"init --target p98=1s", "--target: \"p98\" is not"},
        {"init --survive -1", "--survive"},
        {"init --index a.txt", "a.txt"},
        {"init --index .", "--index: . is not a regular file"},
        {"init --queries missing.txt", "missing.txt"},
        {"init --catalogue a.txt", "a.txt:1:1: found no headings"},
        {"\"$WPSE\" init --index docs.idx", "give both --index and --queries"},
        {"\"$WPSE\" init docs.idx", "docs.idx is a file"},
    };
    g_autoptr(GString) script = g_string_new("{ ");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_string_append_printf(script, "%s && exit 9; ", cases[i][0]);
    g_autoptr(TestRun) run = run_in("init-mistakes", g_string_append(script, "ls -A; }")->str);
    CU_ASSERT_STRING_EQUAL(run->out, "a.txt\nb.txt\ndocs.idx\nqueries.txt\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(run->err, cases[i][1]);
}

TEST(a_log_that_does_not_fit_the_index_gets_a_warning)
{
    g_autoptr(TestRun) run =
        run_in("init-stranger", "printf 'cat\\ndog\\nowl\\nfox\\n' >queries.txt && init");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->err, "75.0% of the queries have no word that is in the index");
}
