#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16 };

typedef struct sc_block {
    struct sc_block *next;
    uint64_t words[];
} sc_block;

void *sc_arena_take(sc_arena *arena, size_t count, size_t size)
{
    if (size > 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    size_t bytes = (count * size + sizeof(uint64_t) - 1) & ~(sizeof(uint64_t) - 1);
    if (!arena->blocks || bytes > arena->room) {
        size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        sc_block *block = calloc(1, sizeof *block + room);
        if (!block) {
            return NULL;
        }
        block->next = arena->blocks;
        *arena = (sc_arena){block, room};
    }
    arena->room -= bytes;
    return (char *)arena->blocks->words + arena->room;
}

char *sc_arena_text(sc_arena *arena, const char *text, size_t length)
{
    char *copy = sc_arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void *sc_arena_grow(sc_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count < *capacity) {
        return items;
    }
    uint32_t wanted = 2 * count + 1;
    void *larger = count < UINT32_MAX / 4 ? sc_arena_take(arena, wanted, size) : NULL;
    if (!larger) {
        return NULL;
    }
    *capacity = wanted;
    return count > 0 ? memcpy(larger, items, count * size) : larger;
}

void sc_arena_free(sc_arena *arena)
{
    while (arena->blocks) {
        sc_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->room = 0;
}
