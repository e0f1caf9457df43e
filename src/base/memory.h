/* Memory from the user's allocator, and arrays that grow in it. */
#ifndef PL_BASE_MEMORY_H
#define PL_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PL_ALIGNMENT 64

typedef struct pl_memory {
    void *context;
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *memory, size_t bytes);
    size_t bytes_held;
} pl_memory;

/* The C library's allocator. */
pl_memory pl_memory_default(void);

/* Zeroed and aligned to PL_ALIGNMENT; null when there is none to be had. */
void *pl_allocate(pl_memory *memory, size_t bytes);
void pl_release(pl_memory *memory, void *block, size_t bytes);

/* An array keeps its room when it is emptied, so a steady step allocates nothing. */
#define PL_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        uint32_t count, capacity;                                                                  \
    }

/* Makes room for `wanted` items in all. False, with the array unchanged, when it cannot. */
#define PL_RESERVE(memory, array, wanted)                                                          \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     pl_array_grow(memory, &(array).items, &(array).capacity, wanted, PL_ITEM_SIZE(array)))

/* Appends a copy of the item. False when there is no room. */
#define PL_PUSH(memory, array, item)                                                               \
    (PL_RESERVE(memory, array, (size_t)(array).count + 1) &&                                       \
     ((array).items[(array).count++] = (item), true))

#define PL_FREE(memory, array)                                                                     \
    (pl_release(memory, (array).items, PL_ITEM_SIZE(array) * (array).capacity),                    \
     (array).items = NULL, (array).count = (array).capacity = 0)

#define PL_ITEM_SIZE(array) sizeof(*(array).items) /* NOLINT(bugprone-sizeof-expression) */

/* `items_address` is the address of an array's `items`. */
bool pl_array_grow(pl_memory *memory, void *items_address, uint32_t *capacity, size_t wanted,
                   size_t item_size);

#endif
