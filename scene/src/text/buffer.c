#include "text/buffer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *sc_extend(sc_buffer *buffer, size_t size)
{
    buffer->failed |= size > SIZE_MAX / 4 - buffer->size;
    if (!buffer->failed && buffer->size + size >= buffer->capacity) {
        size_t capacity = buffer->capacity + buffer->size + size + 256;
        char *larger = realloc(buffer->bytes, capacity);
        buffer->failed = !larger;
        buffer->bytes = larger ? larger : buffer->bytes;
        buffer->capacity = larger ? capacity : buffer->capacity;
    }
    if (buffer->failed) {
        return NULL;
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes + buffer->size - size;
}

void sc_append(sc_buffer *buffer, const void *bytes, size_t size)
{
    void *room = size > 0 ? sc_extend(buffer, size) : NULL;
    if (room) {
        memcpy(room, bytes, size);
    }
}

void sc_append_text(sc_buffer *buffer, const char *text) { sc_append(buffer, text, strlen(text)); }

void sc_append_count(sc_buffer *buffer, unsigned long long count)
{
    char text[24];
    (void)snprintf(text, sizeof text, "%llu", count);
    sc_append_text(buffer, text);
}

void sc_append_number(sc_buffer *buffer, double value, int digits)
{
    char text[48];
    (void)snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0 : value);
    size_t whole = strspn(text, "0123456789+-einfa");
    sc_append(buffer, text, whole);
    if (text[whole]) { /* the locale's decimal mark, which may be several bytes */
        sc_append_text(buffer, ".");
        sc_append_text(buffer, text + whole + strcspn(text + whole, "0123456789"));
    }
}

void sc_buffer_free(sc_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (sc_buffer){0};
}
