#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#endif

enum { LARGE_ARRAY = 32 * 1024 }; /* bytes */

static void *allocate_from_libc(void *context, size_t bytes)
{
    (void)context;
#ifdef _WIN32
    return _aligned_malloc(bytes, PL_ALIGNMENT);
#else
    return aligned_alloc(PL_ALIGNMENT, (bytes + PL_ALIGNMENT - 1) / PL_ALIGNMENT * PL_ALIGNMENT);
#endif
}

static void release_to_libc(void *context, void *block, size_t bytes)
{
    (void)context;
    (void)bytes;
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

pl_memory pl_memory_default(void)
{
    return (pl_memory){.allocate = allocate_from_libc, .release = release_to_libc};
}

void *pl_allocate(pl_memory *memory, size_t bytes)
{
    void *block = memory->allocate(memory->context, bytes);
    if (block) {
        memset(block, 0, bytes);
        memory->bytes_held += bytes;
    }
    return block;
}

void pl_release(pl_memory *memory, void *block, size_t bytes)
{
    if (block) {
        memory->bytes_held -= bytes;
        memory->release(memory->context, block, bytes);
    }
}

bool pl_array_grow(pl_memory *memory, void *items_address, uint32_t *capacity, size_t wanted,
                   size_t item_size)
{
    if (wanted > UINT32_MAX / 2 || wanted > SIZE_MAX / 2 / item_size) {
        return false;
    }
    /* A large array is a large share of all memory, so it keeps less to spare. */
    bool is_large = *capacity * item_size >= LARGE_ARRAY;
    size_t least = (size_t)*capacity + (is_large ? *capacity / 8 : *capacity);
    size_t room = wanted > least ? wanted : least;
    void *grown = pl_allocate(memory, room * item_size);
    if (!grown) {
        return false;
    }
    /* Through memcpy, since `items` is a pointer of another type. */
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    if (items) {
        memcpy(grown, items, *capacity * item_size);
        pl_release(memory, items, *capacity * item_size);
    }
    memcpy(items_address, &grown, sizeof grown);
    *capacity = (uint32_t)room;
    return true;
}
