#include "base/thread_pool.h"

#include "base/check.h"
#include "base/thread.h"

/* Some tens of microseconds, which is about what it costs to fall asleep and be woken. */
enum { POLLS_BEFORE_SLEEP = 1 << 17 };

struct pl_thread_pool {
    pl_monitor monitor; /* guards everything down to `closing` */
    plumb_task *task;
    void *task_context;
    long count, claimed;
    long finished; /* which may be polled outside it */
    bool closing;
    PL_ARRAY(pl_thread) threads;
};

/* Called, and returns, inside the monitor. */
static void run_unclaimed_tasks(pl_thread_pool *pool)
{
    while (pool->claimed < pool->count) {
        uint32_t index = (uint32_t)pool->claimed++;
        pl_monitor_leave(&pool->monitor);
        pool->task(pool->task_context, index);
        pl_monitor_enter(&pool->monitor);
        if (pl_count_up(&pool->finished) + 1 == pool->count) {
            pl_monitor_notify_all(&pool->monitor);
        }
    }
}

static void serve(void *context)
{
    pl_thread_pool *pool = context;
    pl_monitor_enter(&pool->monitor);
    for (run_unclaimed_tasks(pool); !pool->closing; run_unclaimed_tasks(pool)) {
        pl_monitor_wait(&pool->monitor);
    }
    pl_monitor_leave(&pool->monitor);
}

void *pl_thread_pool_start(void *context, plumb_task *task, void *task_context, uint32_t count)
{
    pl_thread_pool *pool = context;
    pl_monitor_enter(&pool->monitor);
    pool->task = task;
    pool->task_context = task_context;
    pool->count = (long)count;
    pool->claimed = pool->finished = 0;
    pl_monitor_leave(&pool->monitor);
    pl_monitor_notify_all(&pool->monitor);
    return pool;
}

void pl_thread_pool_wait(void *context, void *handle)
{
    (void)handle;
    pl_thread_pool *pool = context;
    pl_monitor_enter(&pool->monitor);
    run_unclaimed_tasks(pool);
    const long count = pool->count;
    pl_monitor_leave(&pool->monitor);
    for (uint32_t poll = 0; poll < POLLS_BEFORE_SLEEP && pl_count_of(&pool->finished) < count;
         poll++) {
    }
    pl_monitor_enter(&pool->monitor);
    while (pool->finished < pool->count) {
        pl_monitor_wait(&pool->monitor);
    }
    pl_monitor_leave(&pool->monitor);
}

plumb_status pl_thread_pool_create(pl_memory *memory, uint32_t thread_count,
                                   pl_thread_pool **out_pool, plumb_error *error)
{
    pl_thread_pool *pool = pl_allocate(memory, sizeof *pool);
    if (!pool || !pl_monitor_init(&pool->monitor)) {
        pl_release(memory, pool, sizeof *pool);
        return pl_fail_memory(error);
    }
    if (!PL_RESERVE(memory, pool->threads, thread_count)) {
        pl_thread_pool_destroy(pool, memory);
        return pl_fail_memory(error);
    }
    for (; pool->threads.count < thread_count; pool->threads.count++) {
        if (!pl_thread_start(&pool->threads.items[pool->threads.count], serve, pool)) {
            pl_thread_pool_destroy(pool, memory);
            return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "threads",
                           "the system would not start so many threads; ask for fewer");
        }
    }
    *out_pool = pool;
    return PLUMB_OK;
}

void pl_thread_pool_destroy(pl_thread_pool *pool, pl_memory *memory)
{
    if (!pool) {
        return;
    }
    pl_monitor_enter(&pool->monitor);
    pool->closing = true;
    pl_monitor_leave(&pool->monitor);
    pl_monitor_notify_all(&pool->monitor);
    for (uint32_t i = 0; i < pool->threads.count; i++) {
        pl_thread_join(&pool->threads.items[i]);
    }
    pl_monitor_free(&pool->monitor);
    PL_FREE(memory, pool->threads);
    pl_release(memory, pool, sizeof *pool);
}
