/* An array that grows. All zeros is an empty one. */
#ifndef RENDER_BUFFER_H
#define RENDER_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct buffer {
    void *items;
    uint32_t count, capacity;
    bool failed; /* memory ran out at some point, so that a builder need check only at its end */
} buffer;

/* Makes room for `count` more items, and returns the first; or null, when there is no memory. */
void *buffer_extend(buffer *array, size_t item_size, uint32_t count);
void buffer_append(buffer *array, const void *items, size_t item_size, uint32_t count);
void buffer_free(buffer *array);

#endif
