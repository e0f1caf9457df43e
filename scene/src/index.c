#include "index.h"

#include <string.h>

typedef struct sc_index_entry {
    const void *bytes; /* null in a free entry */
    uint32_t size, place;
} sc_index_entry;

/* FNV-1a. */
uint64_t sc_hash(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3u;
    }
    return hash;
}

/* The entry that holds these bytes, or the free one that would. */
static sc_index_entry *entry_for(const sc_index *index, const void *bytes, size_t size)
{
    uint64_t hash = sc_hash(SC_HASH_START, bytes, size);
    for (uint64_t slot = hash ^ (hash >> 32);; slot++) {
        sc_index_entry *entry = &index->entries[slot & (index->capacity - 1)];
        if (!entry->bytes || (entry->size == size && memcmp(entry->bytes, bytes, size) == 0)) {
            return entry;
        }
    }
}

uint32_t sc_index_find(const sc_index *index, const void *bytes, size_t size)
{
    const sc_index_entry *entry = index->count > 0 ? entry_for(index, bytes, size) : NULL;
    return entry && entry->bytes ? entry->place : PLUMB_SCENE_NONE;
}

static bool enlarge(sc_index *index, sc_arena *arena)
{
    sc_index larger = {.count = index->count,
                       .capacity = index->capacity ? 2 * index->capacity : 16};
    larger.entries = sc_arena_take(arena, larger.capacity, sizeof *larger.entries);
    if (!larger.entries) {
        return false;
    }
    for (uint32_t i = 0; i < index->capacity; i++) {
        sc_index_entry entry = index->entries[i];
        if (entry.bytes) {
            *entry_for(&larger, entry.bytes, entry.size) = entry;
        }
    }
    *index = larger;
    return true;
}

bool sc_index_set(sc_index *index, sc_arena *arena, const void *bytes, size_t size, uint32_t place)
{
    if (2 * index->count >= index->capacity && !enlarge(index, arena)) {
        return false;
    }
    sc_index_entry *entry = entry_for(index, bytes, size);
    index->count += !entry->bytes;
    *entry = (sc_index_entry){bytes, (uint32_t)size, place};
    return true;
}
