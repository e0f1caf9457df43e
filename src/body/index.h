/* Finds a place in an array by a host's body id, whose bits mean nothing to us: a hash table with
 * linear probing, at most half full. Zeroed, it is empty. */
#ifndef PL_BODY_INDEX_H
#define PL_BODY_INDEX_H

#include "base/memory.h"
#include "plumb/base.h"

#define PL_NO_PLACE UINT32_MAX

typedef struct pl_body_entry {
    uint32_t bits; /* 0 while the entry is free */
    uint32_t place;
} pl_body_entry;

typedef struct pl_body_index {
    pl_body_entry *entries;
    uint32_t capacity; /* a power of two, or 0 */
} pl_body_index;

static inline uint32_t pl_body_index_home(const pl_body_index *index, uint32_t bits)
{
    return (uint32_t)(((uint64_t)(bits * 0x9E3779B9u) * index->capacity) >> 32);
}

/* The entry that holds these bits, or the free one where they would go. */
static inline pl_body_entry *pl_body_index_probe(const pl_body_index *index, uint32_t bits)
{
    uint32_t at = pl_body_index_home(index, bits);
    while (index->entries[at].bits != bits && index->entries[at].bits != 0) {
        at = (at + 1) & (index->capacity - 1);
    }
    return &index->entries[at];
}

static inline uint32_t pl_body_index_find(const pl_body_index *index, plumb_body_id id)
{
    if (index->capacity == 0) {
        return PL_NO_PLACE;
    }
    const pl_body_entry *entry = pl_body_index_probe(index, id.bits);
    return entry->bits != 0 ? entry->place : PL_NO_PLACE;
}

/* Makes room for `count` ids in all. False, with the index unchanged, when it cannot. */
bool pl_body_index_reserve(pl_body_index *index, pl_memory *memory, uint32_t count);
/* Adds an id that there is room for, or changes its place. */
void pl_body_index_set(pl_body_index *index, plumb_body_id id, uint32_t place);
/* The id must be in the index. */
void pl_body_index_remove(pl_body_index *index, plumb_body_id id);
void pl_body_index_free(pl_body_index *index, pl_memory *memory);

#endif
