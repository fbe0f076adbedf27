#include "plan/sweep/crew.h"

#include "plan/sweep/point.h"

struct PlanCrew {
    const PlanSweep *sweep;
    ModelStock *stock;
    GThreadPool *pool;
    GAsyncQueue *done;
    atomic_bool is_stopped;
};

void plan_task_free(PlanTask *task)
{
    plan_row_unref(task->row);
    g_clear_error(&task->error);
    g_free(task);
}

static void work(void *item, void *data)
{
    PlanTask *task = item;
    PlanCrew *crew = data;
    PlanPointMeans means = {crew->stock, task->threads, &crew->is_stopped};
    task->row = plan_point_run(crew->sweep, task->point, means, &task->error);
    g_async_queue_push(crew->done, task);
}

PlanCrew *plan_crew_new(const PlanSweep *sweep, unsigned threads)
{
    PlanCrew *crew = g_new0(PlanCrew, 1);
    crew->sweep = sweep;
    crew->stock = model_stock_new();
    crew->done = g_async_queue_new_full((GDestroyNotify)plan_task_free);
    crew->pool = g_thread_pool_new(work, crew, (int)threads, false, NULL);
    return crew;
}

void plan_crew_free(PlanCrew *crew)
{
    crew->is_stopped = true;
    g_thread_pool_free(crew->pool, false, true);
    g_async_queue_unref(crew->done);
    model_stock_free(crew->stock);
    g_free(crew);
}

void plan_crew_give(PlanCrew *crew, size_t point, unsigned threads)
{
    PlanTask task = {.point = point, .threads = threads};
    g_thread_pool_push(crew->pool, g_memdup2(&task, sizeof task), NULL);
}

PlanTask *plan_crew_take(PlanCrew *crew, gulong wait_us)
{
    return g_async_queue_timeout_pop(crew->done, wait_us);
}
