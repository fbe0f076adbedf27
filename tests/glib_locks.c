/* GLib locks with futexes, which ThreadSanitizer cannot see. scripts/check-threads links these in
 * front of GLib's functions, and each tells it what happens before what. */
#include <glib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitiser fix these names
void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define WRAP(result, name, parameters)                                                             \
    result __real_##name parameters;                                                               \
    result __wrap_##name parameters;                                                               \
    result __wrap_##name parameters

WRAP(void, g_mutex_lock, (GMutex * mutex))
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(gboolean, g_mutex_trylock, (GMutex * mutex))
{
    gboolean is_taken = __real_g_mutex_trylock(mutex);
    if (is_taken)
        __tsan_acquire(mutex);
    return is_taken;
}

WRAP(void, g_mutex_unlock, (GMutex * mutex))
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, (GCond * condition, GMutex *mutex))
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_async_queue_push, (GAsyncQueue * queue, void *item))
{
    __tsan_release(queue);
    __real_g_async_queue_push(queue, item);
}

WRAP(void *, g_async_queue_pop, (GAsyncQueue * queue))
{
    void *item = __real_g_async_queue_pop(queue);
    __tsan_acquire(queue);
    return item;
}

WRAP(void *, g_async_queue_timeout_pop, (GAsyncQueue * queue, guint64 limit_us))
{
    void *item = __real_g_async_queue_timeout_pop(queue, limit_us);
    if (item)
        __tsan_acquire(queue);
    return item;
}

WRAP(gboolean, g_once_init_enter, (void *location))
{
    gboolean is_first = __real_g_once_init_enter(location);
    __tsan_acquire(location);
    return is_first;
}

WRAP(void, g_once_init_leave, (void *location, gsize result))
{
    __tsan_release(location);
    __real_g_once_init_leave(location, result);
}

typedef struct {
    GOnce *once;
    GThreadFunc function;
    void *data;
} Once;

static void *run_once(void *data)
{
    const Once *call = data;
    void *result = call->function(call->data);
    __tsan_release((void *)&call->once->status);
    return result;
}

WRAP(void *, g_once_impl, (GOnce * once, GThreadFunc function, void *data))
{
    void *result = __real_g_once_impl(once, run_once, &(Once){once, function, data});
    __tsan_acquire((void *)&once->status);
    return result;
}

typedef struct {
    GFunc function;
    void *data;
    char pushed, done; /* only their addresses matter */
} Pool;

static void run_job(void *item, void *data)
{
    Pool *pool = data;
    __tsan_acquire(&pool->pushed);
    pool->function(item, pool->data);
    __tsan_release(&pool->done);
}

WRAP(GThreadPool *, g_thread_pool_new,
     (GFunc function, void *data, int threads, gboolean exclusive, GError **error))
{
    Pool *pool = g_memdup2(&(Pool){.function = function, .data = data}, sizeof *pool);
    return __real_g_thread_pool_new(run_job, pool, threads, exclusive, error);
}

WRAP(gboolean, g_thread_pool_push, (GThreadPool * threads, void *item, GError **error))
{
    __tsan_release(&((Pool *)threads->user_data)->pushed);
    return __real_g_thread_pool_push(threads, item, error);
}

WRAP(void, g_thread_pool_free, (GThreadPool * threads, gboolean immediate, gboolean waits))
{
    Pool *pool = threads->user_data;
    __real_g_thread_pool_free(threads, immediate, waits);
    __tsan_acquire(&pool->done);
    g_free(pool);
}
// NOLINTEND(bugprone-reserved-identifier)
