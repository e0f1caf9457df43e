/* The world, and its step.
 *
 * The game owns the loop and steps its own engine:
 *
 *     plumb_world_pre_step(world, dt);    gravity, characters, the ropes' hold on bodies
 *     step the host by dt
 *     plumb_world_post_step(world);       the ropes' nodes
 *
 * From the start of a step to its end, calls that would change the world fail with
 * PLUMB_ERROR_ORDER, unless they say otherwise. */
#ifndef PLUMB_WORLD_H
#define PLUMB_WORLD_H

#include <stddef.h>

#include "plumb/host.h"

/* Every path gives the same results, bit for bit. */
enum {
    PLUMB_SIMD_AUTO = 0, /* the widest that this CPU has */
    PLUMB_SIMD_SCALAR = 1,
    PLUMB_SIMD_SSE2 = 2,
    PLUMB_SIMD_AVX2 = 3,
    PLUMB_SIMD_NEON = 4
};

#define PLUMB_MAX_THREADS 256

typedef void plumb_task(void *task_context, uint32_t index);

typedef struct plumb_world_def {
    uint32_t size;
    /* How many threads share a step, the caller's included: 1 to PLUMB_MAX_THREADS. The default, 0,
     * is one for each core. Results do not depend on it. */
    uint32_t threads;
    uint32_t simd;     /* PLUMB_SIMD_...; one that this CPU lacks is refused */
    uint32_t reserved; /* 0 */
    /* Copied; its context must outlive the world. Without one there are no bodies or contacts. */
    const plumb_host *host;

    /* Both or neither; the default is the C library's. `allocate` returns memory aligned to 64
     * bytes, or null. They are called only on the thread that called the library. */
    void *memory_context;
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *memory, size_t bytes);

    /* Both or neither; the default is a pool of the world's own. `start_tasks` has
     * task(task_context, i) run once for each i below count, on any threads and in any order, and
     * returns a handle of its choice. `wait_tasks` returns when they have all run. Both are called
     * on the thread that steps. Tasks never wait for each other. */
    void *task_context;
    void *(*start_tasks)(void *context, plumb_task *task, void *task_context, uint32_t count);
    void (*wait_tasks)(void *context, void *handle);
} plumb_world_def;

PLUMB_API plumb_status plumb_world_def_init(plumb_world_def *def, uint32_t size);

/* A new world has no gravity until a field is made. `out_error` may be null. */
PLUMB_API plumb_status plumb_world_create(const plumb_world_def *def, plumb_world **out_world,
                                          plumb_error *out_error);

/* Waits for any work in flight, gives bodies back to the host's own gravity, and frees everything.
 * Call it while the host still exists. Null is ignored. */
PLUMB_API void plumb_world_destroy(plumb_world *world);

/* Why the last failed call on a non-const world failed. The world owns the result. Calls on a const
 * world leave it alone, so that threads can share them: their status says it all. Null for null. */
PLUMB_API const plumb_error *plumb_world_last_error(const plumb_world *world);

/* Starts a step of `dt` seconds, 1e-5 to 10. A fixed step of 1/30 or less is best. */
PLUMB_API plumb_status plumb_world_pre_step(plumb_world *world, float dt);

/* Ends the step: the two calls below, one after the other. */
PLUMB_API plumb_status plumb_world_post_step(plumb_world *world);

/* Reads what the ropes need from the host, and starts them on the workers. Until the finish, reads
 * of ropes give the last finished step, cameras can be updated, and the host is the game's. */
PLUMB_API plumb_status plumb_world_post_step_begin(plumb_world *world);

/* Helps the workers until they are done, hands the ropes' pushes to the host, and ends the step.
 * PLUMB_ERROR_OUT_OF_MEMORY here means that the step ended, but left some of its work out. */
PLUMB_API plumb_status plumb_world_post_step_finish(plumb_world *world);

/* The air's velocity, which drags on ropes. None at first. */
PLUMB_API plumb_status plumb_world_set_wind(plumb_world *world, const plumb_vec3 *wind);

/* Where the player looks from, for the ropes' detail levels. Null, as at first, is full detail. */
PLUMB_API plumb_status plumb_world_set_viewer(plumb_world *world, const plumb_vec3 *position);

/* Adds `offset` to every position that the world holds. The game moves the host's bodies itself,
 * between the same two steps. */
PLUMB_API plumb_status plumb_world_shift_origin(plumb_world *world, const plumb_vec3 *offset);

/* A hash of all simulated state, the same on every CPU, path and thread count. The host's own state
 * is not in it. Between steps only. */
PLUMB_API plumb_status plumb_world_hash(const plumb_world *world, uint64_t *out_hash);

typedef struct plumb_world_info {
    uint32_t size;
    uint32_t threads; /* in use */
    uint32_t simd;    /* in use; never PLUMB_SIMD_AUTO */
    uint32_t ropes;
    uint64_t steps; /* finished so far */
    uint64_t bytes; /* held from the allocator */
} plumb_world_info;

PLUMB_API plumb_status plumb_world_read_info(const plumb_world *world, plumb_world_info *out_info);

#endif
