#include "body/index.h"

bool pl_body_index_reserve(pl_body_index *index, pl_memory *memory, uint32_t count)
{
    if (count <= index->capacity / 2) {
        return true;
    }
    if (count > UINT32_MAX / 32) {
        return false;
    }
    pl_body_index grown = {.capacity = 16};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }
    grown.entries = pl_allocate(memory, grown.capacity * sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (uint32_t i = 0; i < index->capacity; i++) {
        if (index->entries[i].bits != 0) {
            *pl_body_index_probe(&grown, index->entries[i].bits) = index->entries[i];
        }
    }
    pl_body_index_free(index, memory);
    *index = grown;
    return true;
}

void pl_body_index_set(pl_body_index *index, plumb_body_id id, uint32_t place)
{
    *pl_body_index_probe(index, id.bits) = (pl_body_entry){id.bits, place};
}

void pl_body_index_remove(pl_body_index *index, plumb_body_id id)
{
    pl_body_entry *hole = pl_body_index_probe(index, id.bits);
    hole->bits = 0;
    /* The entries after the hole may have probed past it, so each is put in again. */
    uint32_t mask = index->capacity - 1;
    uint32_t at = ((uint32_t)(hole - index->entries) + 1) & mask;
    for (; index->entries[at].bits != 0; at = (at + 1) & mask) {
        pl_body_entry entry = index->entries[at];
        index->entries[at].bits = 0;
        *pl_body_index_probe(index, entry.bits) = entry;
    }
}

void pl_body_index_free(pl_body_index *index, pl_memory *memory)
{
    pl_release(memory, index->entries, index->capacity * sizeof *index->entries);
    *index = (pl_body_index){0};
}
