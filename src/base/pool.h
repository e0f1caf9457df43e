/* Objects by generational id. Each has a block of its own, so pointers to it stay good. A zeroed
 * pool is an empty one. */
#ifndef PL_BASE_POOL_H
#define PL_BASE_POOL_H

#include "base/memory.h"
#include "base/visit.h"
#include "plumb/base.h"

typedef struct pl_slot {
    void *object; /* null while the slot is free */
    uint32_t generation;
    uint32_t next_free; /* a slot's index plus one; 0 ends the list */
} pl_slot;

typedef struct pl_pool {
    PL_ARRAY(pl_slot) slots;
    uint32_t first_free;
    uint32_t count; /* of objects */
} pl_pool;

/* Makes a zeroed object. Null, with the error filled in, on failure. */
void *pl_pool_add(pl_pool *pool, pl_memory *memory, size_t size, uint32_t *out_id,
                  plumb_error *error);
/* Null for an id that is null or stale. */
void *pl_pool_find(const pl_pool *pool, uint32_t id);
void pl_pool_remove(pl_pool *pool, pl_memory *memory, size_t size, uint32_t id);
/* Frees the pool and every object in it. */
void pl_pool_free(pl_pool *pool, pl_memory *memory, size_t size);

uint32_t pl_pool_slot_of(uint32_t id);

/* Objects in slot order, then null. Start the cursor at 0. Removing meanwhile is safe. */
static inline void *pl_pool_next(const pl_pool *pool, uint32_t *cursor)
{
    while (*cursor < pool->slots.count) {
        void *object = pool->slots.items[(*cursor)++].object;
        if (object) {
            return object;
        }
    }
    return NULL;
}

/* The id of the object that pl_pool_next has just given. */
uint32_t pl_pool_id_before(const pl_pool *pool, uint32_t cursor);

/* Which ids are in use and which are to come. A restore makes a zeroed object of `size` bytes for
 * each, and the caller visits those. */
void pl_pool_visit_slots(pl_pool *pool, size_t size, pl_visitor *visitor);

#endif
