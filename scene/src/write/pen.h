/* Text that knows its column. */
#ifndef SC_WRITE_PEN_H
#define SC_WRITE_PEN_H

#include "text/buffer.h"

/* All zeros is an empty one. The owner frees its text. */
typedef struct sc_pen {
    sc_buffer text;
    size_t column; /* where the next byte falls on its line */
} sc_pen;

void sc_put_bytes(sc_pen *pen, const void *bytes, size_t size);
void sc_put(sc_pen *pen, const char *text);
void sc_put_line(sc_pen *pen, size_t indent);

/* Copies the text out, cut to fit, and frees it. Returns its whole length, or 0 if it failed. */
size_t sc_pen_deliver(sc_pen *pen, char *buffer, size_t capacity);

#endif
