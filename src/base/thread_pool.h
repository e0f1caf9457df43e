/* The task hooks that a world uses when the game gives it none. */
#ifndef PL_BASE_THREAD_POOL_H
#define PL_BASE_THREAD_POOL_H

#include "base/memory.h"
#include "plumb/world.h"

typedef struct pl_thread_pool pl_thread_pool;

plumb_status pl_thread_pool_create(pl_memory *memory, uint32_t thread_count,
                                   pl_thread_pool **out_pool, plumb_error *error);
void pl_thread_pool_destroy(pl_thread_pool *pool, pl_memory *memory);

/* As plumb_world_def describes them, with a pool as the context; one set of tasks at a time. */
void *pl_thread_pool_start(void *context, plumb_task *task, void *task_context, uint32_t count);
void pl_thread_pool_wait(void *context, void *handle);

#endif
