#include "tests/models/workflow/workflows.h"

TEST(a_workflow_that_cannot_be_is_refused_by_its_key)
{
    static const char *const cases[][2] = {
        {"workflow.builders=0", "workflow.builders: "},
        {"workflow.builders=4097", "workflow.builders: "},
        {"workflow.build=20", "workflow.build: "},
        {"workflow.build=20 MB", "workflow.build: "},
        {"workflow.parse=0 MB/s", "workflow.parse: \"0 MB/s\" is too little"},
        {"workflow.job.wait=exponential(2)", "workflow.job.wait: \"exponential(2)\" needs a unit"},
        {"workflow.index_share=10", "workflow.index_share: write 10% or, if it is meant, 1"},
        {"workflow.index_share=120%", "(accepted)"},
        {"workflow.storage=0GB", "is too little; leave the key out"},
        {"workflow.builder=2", "did you mean \"builders\""},
        {"workflow.job.poll=5", "workflow.job.poll: "},
        {"workflow.shard=4 MB;workflow.scratch=11 MB",
         "workflow.scratch: optimising a shard of 4.00 MB takes 12.0 MB"},
        {"workflow.shard=4 MB;workflow.storage=3 MB", "workflow.storage: cannot hold a shard"},
        {"workflow.storage=11 MB", "workflow.storage: cannot hold a shard of 12.0 MB"},
        {"workflow.job.limit=10 s", "workflow.job.limit: no job would finish a file"},
        {"workflow.job.failure=0", "workflow.job.failure: give a time above 0"},
        {"workflow.network=1 Gbit/s", "needs workflow.text_share"},
        {"workflow.size=10.1 PB", "workflow.file: makes more than the limit"},
        {"workflow.size=11 TB;workflow.shard=1 MB", "workflow.shard: makes more than the limit"},
        {"cluster.p=4", "cluster.p is for a cluster, and this scenario is a workflow"},
        {"load.classes.a.share=1%", "load.classes is for a cluster"},
        {"workflow.size=10 PB;workflow.builders=4096", "(accepted)"},
        {"workflow.shard=4 MB;workflow.scratch=12 MB;workflow.storage=4 MB", "(accepted)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_CONTAINS(test_scenario_refusal(WORKFLOW, cases[i][0]), cases[i][1]);
    CU_ASSERT(g_str_has_suffix(test_scenario_refusal(WORKFLOW, "workflow.size=0GB"), "too little"));
    ASSERT_CONTAINS(test_scenario_refusal("workflow.build: 1 MB/s", NULL), "workflow.size: give");
    ASSERT_CONTAINS(test_scenario_refusal("workflow.size: 1 TB", NULL), "no file takes any time");
    ASSERT_CONTAINS(test_scenario_refusal(SERVICE RATE "plan.price.builder: 1", NULL),
                    "is for a workflow");
}

TEST(drives_that_cannot_hold_the_archive_are_noticed)
{
    g_autoptr(ModelScenario) small =
        test_scenario(WORKFLOW, "workflow.drives=2;workflow.drive_size=50 MB");
    g_autoptr(ModelScenario) ample =
        test_scenario(WORKFLOW, "workflow.drives=2;workflow.drive_size=60 MB");
    CU_ASSERT_FATAL(small->warnings->len == 1 && ample->warnings->len == 0);
    ASSERT_CONTAINS(small->warnings->pdata[0], "hold 100 MB, less than the archive's 120 MB");
    ASSERT_CONTAINS(small->warnings->pdata[0], "needs 3 drives");
}

TEST(a_workflows_counts_are_accepted_at_their_limits_and_refused_past_them)
{
    static const char *const cases[][3] = {
        /* what both share, at the limit, past it */
        {"workflow.drives=", "100000", "100001"},
        {"workflow.builders=", "4096", "4097"},
        {"workflow.fat_nodes=", "4096", "4097"},
        {"workflow.file=1 MB;workflow.size=", "1 PB", "1.001 PB"},
        {"workflow.file=1 MB;workflow.index_share=10%;workflow.shard=100 kB;workflow.size=", "1 TB",
         "1.001 TB"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *at = g_strconcat(cases[i][0], cases[i][1], NULL);
        g_autofree char *past = g_strconcat(cases[i][0], cases[i][2], NULL);
        model_scenario_free(test_scenario(WORKFLOW, at));
        ASSERT_CONTAINS(test_scenario_refusal(WORKFLOW, past), "--set workflow.");
    }
}
