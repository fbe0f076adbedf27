/* Workflows against schedules that are counted by hand, and against closed forms. */
#include "models/workflow/levers.h"
#include "tests/models/workflow/workflows.h"

#include <math.h>

/* The keys of `sets` are under "workflow". */
static ModelScenario *scenario_of(const char *text, const char *sets)
{
    g_autoptr(GString) whole = g_string_new(sets);
    g_string_replace(whole, ";", ";workflow.", 0);
    g_string_prepend(whole, "workflow.");
    return test_scenario(text, sets ? whole->str : NULL);
}

static ModelWorkflowResult *simulate(const ModelScenario *scenario)
{
    g_autoptr(GError) error = NULL;
    ModelWorkflowResult *result =
        model_workflow_simulate(scenario, (ModelWorkflowOptions){0}, &error);
    ASSERT_NO_ERROR(error);
    return result;
}

static ModelWorkflowResult *run(const char *sets)
{
    g_autoptr(ModelScenario) scenario = scenario_of(WORKFLOW, sets);
    return simulate(scenario);
}

TEST(each_stage_adds_the_time_that_is_counted_by_hand)
{
    static const struct {
        const char *sets;
        double duration_s, first_shard_s;
        unsigned shards;
        ModelStage bottleneck;
    } cases[] = {
        {NULL, 121, 121, 1, MODEL_STAGE_BUILDERS},
        {"shard=4 MB", 121, 41, 3, MODEL_STAGE_BUILDERS},
        /* The third builder's first file is ready at 3 s, and all seal their shards at the end. */
        {"builders=3", 43, 43, 3, MODEL_STAGE_BUILDERS},
        {"builders=12;drives=12", 11, 11, 12, MODEL_STAGE_BUILDERS},
        {"drives=20", 121, 121, 1, MODEL_STAGE_BUILDERS},
        {"parse=500 kB/s", 250, 250, 1, MODEL_STAGE_PARSERS},
        /* The last file appears at 240 s. */
        {"arrival=500 kB/s", 251, 251, 1, MODEL_STAGE_ARRIVAL},
        /* The scan at 20 s finds one file, and that at 321 s the other eleven. */
        {"arrival=500 kB/s;rescan=300 s", 432, 432, 1, MODEL_STAGE_ARRIVAL},
        {"text_share=10%;network=50 kB/s", 251, 251, 1, MODEL_STAGE_NETWORK},
        /* Three jobs wait in turn, and the first file is parsed meanwhile. */
        {"shard=4 MB;job.wait=100 s", 420, 140, 3, MODEL_WAIT_IN_QUEUE},
        /* The shards are full at 41, 90 and 140 s, and the polls come at 50, 100 and 150 s. */
        {"shard=4 MB;job.poll=25 s", 150, 50, 3, MODEL_STAGE_BUILDERS},
        /* Three jobs finish three files each, and lose a fourth. */
        {"job.limit=35 s", 135, 135, 1, MODEL_STAGE_BUILDERS},
        {"job.failure=35 s;job.repair=100 s", 435, 435, 1, MODEL_WAIT_UNATTENDED},
        /* A shard takes 100 s on a fat node, and 40 s to ship. */
        {"shard=4 MB;optimise=40 kB/s", 341, 141, 3, MODEL_STAGE_FAT_NODES},
        {"shard=4 MB;optimise=40 kB/s;fat_nodes=3", 221, 141, 3, MODEL_STAGE_BUILDERS},
        {"shard=4 MB;optimise=40 kB/s;ship=100 kB/s;scratch=16 MB", 381, 181, 3,
         MODEL_STAGE_FAT_NODES},
        {"shard=4 MB;optimise=40 kB/s;ship=100 kB/s;scratch=12 MB", 461, 181, 3,
         MODEL_STAGE_FAT_NODES},
        /* Optimising takes 4 s, and needs the room that the shard before holds for 100 s. */
        {"shard=4 MB;optimise=1 MB/s;ship=40 kB/s;scratch=12 MB", 353, 145, 3,
         MODEL_WAIT_FOR_SCRATCH},
        /* Polls take none of the database's time. Twelve look-ups and the last record do. */
        {"job.poll=0.125 s;database.operation=0.25 s", 124.25, 124.25, 1, MODEL_STAGE_BUILDERS},
        {"shard=4 MB;ship=40 kB/s;search_nodes=1", 341, 141, 3, MODEL_STAGE_SHIPPING},
        /* No shard can start until the one before has left. */
        {"shard=4 MB;ship=100 kB/s;storage=4 MB", 241, 81, 3, MODEL_STAGE_STORAGE},
        /* Twelve look-ups first, and then a record every 20 s from the first file's end on. */
        {"database.operation=20 s", 491, 491, 1, MODEL_STAGE_DATABASE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelWorkflowResult) result = run(cases[i].sets);
        ASSERT_NEAR(result->of[MODEL_DURATION].value, cases[i].duration_s, 1e-6);
        ASSERT_NEAR(result->of[MODEL_FIRST_SHARD].value, cases[i].first_shard_s, 1e-6);
        ASSERT_NEAR((double)result->shards, cases[i].shards, 0);
        ASSERT_TEXT(model_stage_names[result->bottleneck], model_stage_names[cases[i].bottleneck]);
    }
}

TEST(the_losses_the_storage_and_the_database_are_counted)
{
    g_autoptr(ModelWorkflowResult) failing = run("job.failure=35 s;job.repair=100 s");
    ASSERT_NEAR(failing->of[MODEL_FAILED_JOBS].value, 3, 0);
    ASSERT_NEAR(failing->of[MODEL_LOST_FILES].value, 3, 0);
    ASSERT_NEAR(failing->of[MODEL_LOST_WORK].value, 4 + 5 + 5, 1e-9);
    ASSERT_NEAR(failing->of[MODEL_UNATTENDED].value, 300.0 / 435, 1e-9);

    /* When the first shard leaves at 66 s, the second has two files and a third under way. */
    g_autoptr(ModelWorkflowResult) shipping = run("shard=4 MB;ship=160 kB/s");
    ASSERT_NEAR(shipping->of[MODEL_PEAK_STORAGE].value, 7e6, 1);
    g_autoptr(ModelWorkflowResult) held = run("shard=4 MB;ship=100 kB/s;storage=4 MB");
    ASSERT_NEAR(held->of[MODEL_STORAGE_FULL].value, 3 * 50.0 / 241, 1e-9);

    /* A look-up and a record for each file, and three for the shard. Without the cache the twelve
     * scans look up 1 + 2 + ... + 12 files. */
    g_autoptr(ModelWorkflowResult) cached = run("arrival=500 kB/s");
    g_autoptr(ModelWorkflowResult) bare = run("arrival=500 kB/s;database.cache=no");
    ASSERT_NEAR(cached->of[MODEL_DATABASE_RATE].value * 251, 12 + 12 + 3, 1e-6);
    ASSERT_NEAR(bare->of[MODEL_DATABASE_RATE].value * 251, 78 + 12 + 3, 1e-6);
    g_autoptr(ModelWorkflowResult) untracked = run("arrival=500 kB/s;database.tracks=no");
    CU_ASSERT(cached->duplicates == 0 && untracked->duplicates > 0);
}

TEST(the_course_has_a_step_for_each_shard_at_its_time)
{
    /* The builder is done after 121 s, and the fat node then needs 1,000 s for each shard. */
    g_autoptr(ModelWorkflowResult) result = run("file=10 kB;shard=4 MB;optimise=4 kB/s");
    const ModelMilestone *course = (const void *)result->course->data;
    unsigned steps = 0;
    for (unsigned i = 1; i < result->course->len; i++) {
        CU_ASSERT(course[i].time_s >= course[i - 1].time_s);
        if (course[i].searchable == course[i - 1].searchable)
            continue;
        steps++;
        ASSERT_NEAR(course[i].time_s, 40 + 1000 * steps, 0.01);
        ASSERT_NEAR(course[i].searchable, steps / 3.0, 1e-9);
        ASSERT_NEAR(course[i].stored_bytes, (3 - steps) * 4e6, 1);
    }
    CU_ASSERT_EQUAL(steps, 3);
    g_autoptr(ModelWorkflowResult) twice = run("arrival=500 kB/s;database.tracks=no");
    ASSERT_NEAR(g_array_index(twice->course, ModelMilestone, twice->course->len - 1).searchable, 1,
                1e-9);
}

TEST(a_file_goes_to_the_builder_with_the_least_to_do)
{
    /* Four files are ready at once. Were two to go to one builder, they would take 20 s. */
    g_autoptr(ModelWorkflowResult) result = run("size=40 MB;drives=4;builders=4");
    ASSERT_NEAR(result->of[MODEL_DURATION].value, 11, 1e-9);
}

TEST(failures_cost_what_renewal_theory_says)
{
    /* A task of length t that starts again after each failure, which comes at the rate f and takes
     * r to mend, needs (1/f + r)(exp(f t) - 1) on average. */
    g_autoptr(ModelWorkflowResult) result =
        run("size=5 GB;job.failure=exponential(40 s);job.repair=exponential(15 s)");
    SimEstimate duration_s = result->of[MODEL_DURATION];
    double exact_s = 500 * (40 + 15) * expm1(10.0 / 40);
    ASSERT_NEAR(duration_s.value, exact_s, 2 * (duration_s.high - duration_s.value));
    CU_ASSERT(duration_s.high < 1.03 * duration_s.value);
}

TEST(a_workflow_that_is_stuck_says_what_waits_for_what)
{
    /* Three builders fill the storage with two files each, also if their jobs come and go. */
    const char *const cases[] = {"builders=3;shard=4 MB;storage=6 MB",
                                 "builders=3;shard=4 MB;storage=6 MB;job.limit=1 h"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ModelWorkflowResult) result = run(cases[i]);
        ASSERT_CONTAINS(result->stuck, "50.0% indexed, the builders wait for room");
        ASSERT_CONTAINS(result->stuck, "workflow.storage to 12.0 MB");
        CU_ASSERT(isnan(result->of[MODEL_DURATION].value));
    }
    g_autoptr(ModelWorkflowResult) brief = run("job.failure=9 s");
    ASSERT_CONTAINS(brief->stuck, "wait for a job that lasts");
}

TEST(a_coarse_copy_takes_the_same_time_and_shows_what_to_add)
{
    /* The builders need 25,000 s, the parsers half of that, and the last shards 800 s more. */
    g_autoptr(ModelScenario) scenario = scenario_of(
        WORKFLOW, "size=50 GB;file=1 MB;builders=2;parse=4 MB/s;shard=400 MB;optimise=1 MB/s;"
                  "job.limit=1 h;job.wait=1 min;database.operation=10 ms");
    g_autoptr(ModelWorkflowResult) fine = simulate(scenario);
    ModelScenario copy = *scenario;
    copy.workflow = model_workflow_coarsen(&scenario->workflow, 1000);
    g_autoptr(ModelWorkflowResult) coarse = simulate(&copy);
    CU_ASSERT(coarse->files < fine->files / 10 && coarse->shards == fine->shards);
    ASSERT_NEAR(coarse->of[MODEL_DURATION].value / fine->of[MODEL_DURATION].value, 1, 0.01);

    g_autoptr(GArray) levers = model_workflow_levers(&copy, (ModelWorkflowOptions){0}, NULL);
    const ModelLever *lever = (const void *)levers->data;
    CU_ASSERT_FATAL(levers->len == 9);
    for (int i = 0; i < 2; i++) {
        ASSERT_CONTAINS(lever[i].key, "workflow.build");
        ASSERT_NEAR(lever[i].saving, 0.47, 0.04);
    }
    /* A builder waits for a minute after each hour, and again after each shard's 4,000 s. */
    ASSERT_CONTAINS(lever[2].key, "workflow.job.wait");
    ASSERT_NEAR(lever[2].saving, 120.0 / 4120, 0.01);
}
