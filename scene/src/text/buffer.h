/* Bytes that grow as they are written. */
#ifndef SC_TEXT_BUFFER_H
#define SC_TEXT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros is an empty one. When memory runs out it sets `failed`, and takes no more. */
typedef struct sc_buffer {
    char *bytes; /* with a zero after the last; null until something is put in */
    size_t size, capacity;
    bool failed;
} sc_buffer;

/* Adds `size` bytes for the caller to fill, and gives the first; or null. */
void *sc_extend(sc_buffer *buffer, size_t size);

void sc_append(sc_buffer *buffer, const void *bytes, size_t size);
void sc_append_text(sc_buffer *buffer, const char *text);
void sc_append_count(sc_buffer *buffer, unsigned long long count);
/* As %g does in the C locale, whatever the program's is; but -0 is 0. */
void sc_append_number(sc_buffer *buffer, double value, int digits);

void sc_buffer_free(sc_buffer *buffer);

#endif
