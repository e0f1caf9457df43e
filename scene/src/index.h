/* A hash table from runs of bytes, such as names, to places in a list. */
#ifndef SC_INDEX_H
#define SC_INDEX_H

#include <stdbool.h>

#include "arena.h"
#include "plumb/scene.h"

#define SC_HASH_START 0xCBF29CE484222325u

uint64_t sc_hash(uint64_t hash, const void *bytes, size_t size);

/* All zeros is an empty one. */
typedef struct sc_index {
    struct sc_index_entry *entries;
    uint32_t count, capacity;
} sc_index;

/* PLUMB_SCENE_NONE if it is not there. */
uint32_t sc_index_find(const sc_index *index, const void *bytes, size_t size);

/* Adds or replaces. The bytes must outlive the index. False when memory runs out. */
bool sc_index_set(sc_index *index, sc_arena *arena, const void *bytes, size_t size, uint32_t place);

#endif
