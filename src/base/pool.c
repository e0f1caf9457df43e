#include "base/pool.h"

#include "base/check.h"

/* An id is a generation, from 1, above a slot's index. */
enum { INDEX_BITS = 20, MAX_SLOTS = 1 << INDEX_BITS, LAST_GENERATION = (1 << 12) - 1 };

void *pl_pool_add(pl_pool *pool, pl_memory *memory, size_t size, uint32_t *out_id,
                  plumb_error *error)
{
    if (!pool->first_free && pool->slots.count == MAX_SLOTS) {
        pl_describe(error, PLUMB_ERROR_LIMIT, "", "a world holds at most %d objects of one kind",
                    MAX_SLOTS);
        return NULL;
    }
    bool has_slot = pool->first_free || PL_RESERVE(memory, pool->slots, pool->slots.count + 1);
    void *object = has_slot ? pl_allocate(memory, size) : NULL;
    if (!object) {
        pl_fail_memory(error);
        return NULL;
    }
    uint32_t index = pool->first_free ? pool->first_free - 1 : pool->slots.count++;
    pl_slot *slot = &pool->slots.items[index];
    pool->first_free = slot->next_free;
    *slot = (pl_slot){.object = object, .generation = slot->generation + 1};
    pool->count++;
    *out_id = slot->generation << INDEX_BITS | index;
    return object;
}

uint32_t pl_pool_slot_of(uint32_t id) { return id % MAX_SLOTS; }

void *pl_pool_find(const pl_pool *pool, uint32_t id)
{
    uint32_t index = pl_pool_slot_of(id);
    if (index >= pool->slots.count || pool->slots.items[index].generation != id >> INDEX_BITS) {
        return NULL;
    }
    return pool->slots.items[index].object;
}

void pl_pool_remove(pl_pool *pool, pl_memory *memory, size_t size, uint32_t id)
{
    uint32_t index = pl_pool_slot_of(id);
    pl_slot *slot = &pool->slots.items[index];
    pl_release(memory, slot->object, size);
    slot->object = NULL;
    pool->count--;
    /* A slot that has used up its generations retires, so that no id is ever given twice. */
    if (slot->generation < LAST_GENERATION) {
        slot->next_free = pool->first_free;
        pool->first_free = index + 1;
    }
}

void pl_pool_free(pl_pool *pool, pl_memory *memory, size_t size)
{
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        pl_release(memory, pool->slots.items[i].object, size);
    }
    PL_FREE(memory, pool->slots);
    pool->first_free = pool->count = 0;
}

uint32_t pl_pool_id_before(const pl_pool *pool, uint32_t cursor)
{
    return pool->slots.items[cursor - 1].generation << INDEX_BITS | (cursor - 1);
}

/* It ends, and has only slots that can take another object. */
static bool free_list_is_sound(const pl_pool *pool)
{
    uint32_t next = pool->first_free;
    for (uint32_t seen = 0; next != 0; seen++) {
        if (next > pool->slots.count || seen == pool->slots.count) {
            return false;
        }
        const pl_slot *slot = &pool->slots.items[next - 1];
        if (slot->object || slot->generation == LAST_GENERATION) {
            return false;
        }
        next = slot->next_free;
    }
    return true;
}

void pl_pool_visit_slots(pl_pool *pool, size_t size, pl_visitor *visitor)
{
    PL_VISIT(visitor, pool->first_free);
    PL_VISIT_COUNT(visitor, pool->slots);
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        pl_slot *slot = &pool->slots.items[i];
        uint32_t is_used = slot->object != NULL;
        PL_VISIT(visitor, is_used);
        PL_VISIT_MEMBERS(visitor, slot, generation, next_free);
        bool is_sound = i < MAX_SLOTS && is_used <= 1 && slot->generation >= 1 &&
                        slot->generation <= LAST_GENERATION;
        if (pl_is_restoring(visitor) && pl_require(visitor, is_sound, "an id") && is_used) {
            slot->object = pl_allocate(&visitor->context->memory, size);
            pool->count += pl_require_room(visitor, slot->object != NULL);
        }
    }
    if (pl_is_restoring(visitor)) {
        pl_require(visitor, free_list_is_sound(pool), "its free ids");
    }
}
