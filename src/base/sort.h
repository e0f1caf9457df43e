/* Sorting that allocates nothing, which the C library's does not promise. */
#ifndef PL_BASE_SORT_H
#define PL_BASE_SORT_H

#include <stdint.h>

/* Into rising order. Keys that are in order already cost one pass. */
void pl_sort(uint64_t *keys, uint32_t count);

/* A key that sorts by `rank`, and carries an index in its low half. */
static inline uint64_t pl_sort_key(uint32_t rank, uint32_t index)
{
    return (uint64_t)rank << 32 | index;
}

static inline uint32_t pl_key_rank(uint64_t key) { return (uint32_t)(key >> 32); }
static inline uint32_t pl_key_index(uint64_t key) { return (uint32_t)key; }

#endif
