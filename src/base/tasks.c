#include "base/tasks.h"

#include "base/check.h"
#include "base/cpu.h"
#include "base/scalar.h"
#include "base/thread.h"

plumb_status pl_tasks_init(pl_tasks *tasks, pl_memory *memory, const plumb_world_def *def,
                           plumb_error *error)
{
    *tasks = (pl_tasks){
        .worker_count =
            def->threads ? def->threads : pl_min_u32(pl_core_count(), PLUMB_MAX_THREADS),
        .hook_context = def->task_context,
        .start = def->start_tasks,
        .wait = def->wait_tasks,
    };
    if (!tasks->start && tasks->worker_count > 1) {
        PL_TRY(pl_thread_pool_create(memory, tasks->worker_count - 1, &tasks->own_pool, error));
        tasks->hook_context = tasks->own_pool;
        tasks->start = pl_thread_pool_start;
        tasks->wait = pl_thread_pool_wait;
    }
    return PLUMB_OK;
}

void pl_tasks_free(pl_tasks *tasks, pl_memory *memory)
{
    pl_thread_pool_destroy(tasks->own_pool, memory);
}

/* The hooks order everything else, so the counters need no fence. */
static uint32_t claim_job(pl_tasks *tasks, uint32_t share)
{
    return (uint32_t)pl_count_up(&tasks->next_jobs[share]);
}

static uint32_t start_of_share(const pl_tasks *tasks, uint32_t share)
{
    return (uint32_t)((uint64_t)tasks->job_count * share / (tasks->helper_count + 1));
}

/* A worker begins with its own share, whose ropes its cache may still hold from the last step, and
 * then helps with the others'. */
static void work(pl_tasks *tasks, uint32_t worker)
{
    uint64_t callers_mode = pl_float_mode_enter();
    for (uint32_t turn = 0; turn <= tasks->helper_count; turn++) {
        uint32_t share = (worker + turn) % (tasks->helper_count + 1);
        uint32_t end = start_of_share(tasks, share + 1);
        for (uint32_t i = claim_job(tasks, share); i < end; i = claim_job(tasks, share)) {
            tasks->job(tasks->job_context, i, worker);
        }
    }
    pl_float_mode_leave(callers_mode);
}

static void help(void *context, uint32_t index) { work(context, index + 1); }

void pl_tasks_begin(pl_tasks *tasks, pl_job *job, void *context, uint32_t count,
                    uint32_t helper_limit)
{
    tasks->job = job;
    tasks->job_context = context;
    tasks->job_count = count;
    tasks->helper_count = pl_min_u32(tasks->worker_count - 1, pl_min_u32(count, helper_limit));
    for (uint32_t share = 0; share <= tasks->helper_count; share++) {
        tasks->next_jobs[share] = (long)start_of_share(tasks, share);
    }
    if (tasks->helper_count > 0) {
        tasks->handle = tasks->start(tasks->hook_context, help, tasks, tasks->helper_count);
    }
}

void pl_tasks_finish(pl_tasks *tasks)
{
    if (tasks->job_count > 0) {
        work(tasks, 0);
    }
    if (tasks->helper_count > 0) {
        tasks->wait(tasks->hook_context, tasks->handle);
    }
    tasks->job_count = tasks->helper_count = 0;
}
