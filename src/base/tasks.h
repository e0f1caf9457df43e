/* Shares a list of jobs among the workers, through the task hooks. */
#ifndef PL_BASE_TASKS_H
#define PL_BASE_TASKS_H

#include "base/thread_pool.h"

/* No two jobs run at once with the same `worker`, which is below the worker count. */
typedef void pl_job(void *context, uint32_t index, uint32_t worker);

typedef struct pl_tasks {
    uint32_t worker_count; /* the stepping thread, which is worker 0, included */
    void *hook_context;
    void *(*start)(void *context, plumb_task *task, void *task_context, uint32_t count);
    void (*wait)(void *context, void *handle);
    pl_thread_pool *own_pool;

    pl_job *job;
    void *job_context;
    uint32_t job_count;
    uint32_t helper_count;
    void *handle;
    long next_jobs[PLUMB_MAX_THREADS]; /* in each worker's share; atomic */
} pl_tasks;

plumb_status pl_tasks_init(pl_tasks *tasks, pl_memory *memory, const plumb_world_def *def,
                           plumb_error *error);
void pl_tasks_free(pl_tasks *tasks, pl_memory *memory);

/* Starts the jobs on at most `helper_limit` other threads, and returns at once. */
void pl_tasks_begin(pl_tasks *tasks, pl_job *job, void *context, uint32_t count,
                    uint32_t helper_limit);
/* Runs what is left, and waits for the rest. Does nothing if none were begun. */
void pl_tasks_finish(pl_tasks *tasks);

#endif
