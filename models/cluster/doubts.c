#include "models/cluster/doubts.h"

#include "base/error.h"
#include "base/quantity.h"

/* Users start with an empty cluster, and the warm-up can hide no more than half of a run. */
static void doubt_short_run(GPtrArray *all, const ModelScenario *scenario,
                            const ModelResult *result)
{
    enum { QUERIES_PER_USER = 10 };
    guint64 enough = QUERIES_PER_USER * scenario->load.users * result->replications;
    if (result->outcome == SIM_RUN_COMPLETE && scenario->run.queries && result->queries < enough)
        base_warn(all,
                  "too few queries for %s user%s to settle; set run.queries to %" G_GUINT64_FORMAT
                  " or more",
                  base_format_count(scenario->load.users).text,
                  scenario->load.users == 1 ? "" : "s", enough);
}

/* A user's net need not count the postings. */
static void doubt_no_work(GPtrArray *all, const ModelScenario *scenario, const ModelResult *result)
{
    if (scenario->work.index && !scenario->cluster.net && result->queries > 0 &&
        result->ledger.fetched == 0)
        base_warn(all, "no query of %s fetched anything from %s; do they belong together?",
                  scenario->work.queries ? scenario->work.queries : "load.classes",
                  scenario->work.index);
}

GStrv model_list_doubts(const ModelScenario *scenario, const ModelResult *result)
{
    GPtrArray *all = g_ptr_array_new_null_terminated(1, NULL, true);
    doubt_short_run(all, scenario, result);
    doubt_no_work(all, scenario, result);
    g_auto(GStrv) doubts = model_profile_doubts(&result->profile);
    for (char **doubt = doubts; *doubt; doubt++)
        base_warn(all, "work.scale_to: %s", *doubt);
    for (unsigned i = 0; i < result->warnings->len; i++)
        base_warn(all, "%s", (const char *)result->warnings->pdata[i]);
    if (result->dropped > 0)
        base_warn(all, "the net ended without answering %s of the queries, which no figure counts",
                  base_format_count(result->dropped).text);
    return (GStrv)g_ptr_array_free(all, false);
}
