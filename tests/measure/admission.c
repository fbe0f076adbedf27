/* The rules of docs/cluster.md, followed by hand. */
#include "measure/mose/admission.h"
#include "tests/harness.h"

static ModelScenario *read_cluster(const char *cluster)
{
    g_autofree char *text =
        g_strdup_printf("cluster: {%s}\nwork.service: 1 ms\nload.rate: 1/s\n", cluster);
    g_autoptr(GError) error = NULL;
    ModelScenario *scenario =
        model_scenario_read(test_write("admission.yaml", text), NULL, 0, &error);
    ASSERT_NO_ERROR(error);
    return scenario;
}

/* In `events`, q is an arrival, a0 an answer from replica 0, and b0 the end of its superstep. In
 * what happens, a digit is the replica that admits a query, x a refusal, and B0 a superstep. */
static void check(const char *cluster, const char *events, const char *wanted)
{
    g_autoptr(ModelScenario) scenario = read_cluster(cluster);
    g_autoptr(MeasureAdmission) admission = measure_admission_new(scenario);
    g_autoptr(GString) found = g_string_new(NULL);
    uint64_t queued = 0, admitted = 0;
    for (const char *event = events; *event; event++) {
        if (*event == 'a')
            measure_admission_answered(admission, (uint32_t)(event[1] - '0'));
        else if (*event == 'b')
            measure_admission_between(admission, (uint32_t)(event[1] - '0'));
        else if (*event == 'q' &&
                 measure_admission_offer(admission, (MeasureQuery){.number = queued}))
            queued++;
        else if (*event == 'q')
            g_string_append(found, "x ");
        MeasureQuery query;
        uint32_t replica;
        while (measure_admission_next(admission, &query, &replica)) {
            CU_ASSERT_EQUAL(query.number, admitted++);
            g_string_append_printf(found, "%u ", replica);
        }
        while (measure_admission_begin(admission, &replica))
            g_string_append_printf(found, "B%u ", replica);
    }
    CU_ASSERT_STRING_EQUAL(found->str, wanted);
}

TEST(unlimited_replicas_take_turns)
{
    check("n: 3", "q q a1 q q q", "0 1 2 0 1 ");
}

TEST(the_broker_that_has_been_free_longest_takes_the_next_query)
{
    check("n: 2, k: 2", "q q q a0 q q q q a1 a0", "0 1 0 1 0 1 0 ");
}

TEST(a_full_queue_refuses)
{
    check("k: 1, queue: 1", "q q q a0 q q", "0 x 0 x ");
}

TEST(in_sync_a_replica_admits_only_between_supersteps_and_up_to_its_slots)
{
    check("mode: sync, n: 2, k: 2", "q q q q q a1 b0 b1 a0 a0 b0", "0 B0 1 B1 0 B0 1 1 B1 ");
}
