#include "render/buffer.h"

#include <stdlib.h>
#include <string.h>

void *buffer_extend(buffer *array, size_t item_size, uint32_t count)
{
    size_t needed = (size_t)array->count + count;
    if (needed > array->capacity || !array->items) {
        size_t capacity = needed + needed / 2 + 8;
        void *items = capacity <= INT32_MAX ? realloc(array->items, capacity * item_size) : NULL;
        if (!items) {
            array->failed = true;
            return NULL;
        }
        array->items = items;
        array->capacity = (uint32_t)capacity;
    }
    char *first = (char *)array->items + array->count * item_size;
    array->count += count;
    return first;
}

void buffer_append(buffer *array, const void *items, size_t item_size, uint32_t count)
{
    void *room = buffer_extend(array, item_size, count);
    if (room) {
        memcpy(room, items, item_size * count);
    }
}

void buffer_free(buffer *array)
{
    free(array->items);
    *array = (buffer){0};
}
