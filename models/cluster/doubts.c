#include "models/cluster/doubts.h"

#include "base/quantity.h"

G_GNUC_PRINTF(2, 3)
static void add_doubt(GPtrArray *all, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(all, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* Users start with an empty cluster, and the warm-up can hide no more than half of a run. */
static void doubt_short_run(GPtrArray *all, const ModelScenario *scenario,
                            const ModelResult *result)
{
    enum { QUERIES_PER_USER = 10 };
    guint64 enough = QUERIES_PER_USER * scenario->load.users * result->replications;
    if (result->outcome == SIM_RUN_COMPLETE && scenario->run.queries && result->queries < enough)
        add_doubt(all,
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
        add_doubt(all, "no query of %s fetched anything from %s; do they belong together?",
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
        add_doubt(all, "work.scale_to: %s", *doubt);
    for (unsigned i = 0; i < result->warnings->len; i++)
        add_doubt(all, "%s", (const char *)result->warnings->pdata[i]);
    if (result->dropped > 0)
        add_doubt(all, "the net ended without answering %s of the queries, which no figure counts",
                  base_format_count(result->dropped).text);
    return (GStrv)g_ptr_array_free(all, false);
}
