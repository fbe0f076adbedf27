#include "plan/purchase/bench.h"

bool plan_bench_goes_on(PlanBench *bench)
{
    PlanProgress progress = {bench->stage, bench->done, bench->total, bench->runs,
                             bench->has_answer};
    if (bench->options.progress && !bench->options.progress(progress, bench->options.data))
        bench->is_interrupted = true;
    return !bench->is_interrupted;
}

void plan_bench_begin(PlanBench *bench, const char *stage, size_t total)
{
    bench->stage = stage;
    bench->done = 0;
    bench->total = total;
}

void plan_bench_share(PlanBench *bench, GFunc job, const GPtrArray *items, void *data)
{
    unsigned threads = bench->options.threads ? bench->options.threads : g_get_num_processors();
    GThreadPool *pool = g_thread_pool_new(job, data, (int)threads, false, NULL);
    for (unsigned i = 0; i < items->len; i++)
        g_thread_pool_push(pool, items->pdata[i], NULL);
    g_thread_pool_free(pool, false, true);
}

static bool pass_progress(SimProgress progress G_GNUC_UNUSED, void *bench)
{
    return plan_bench_goes_on(bench);
}

ModelRunOptions plan_bench_run_options(PlanBench *bench)
{
    return (ModelRunOptions){.threads = bench->options.threads,
                             .settings = bench->options.settings,
                             .progress = pass_progress,
                             .data = bench,
                             .is_brief = true};
}
