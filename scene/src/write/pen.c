#include "write/pen.h"

#include <stdio.h>
#include <string.h>

void sc_put_bytes(sc_pen *pen, const void *bytes, size_t size)
{
    sc_append(&pen->text, bytes, size);
    pen->column += size;
}

void sc_put(sc_pen *pen, const char *text) { sc_put_bytes(pen, text, strlen(text)); }

void sc_put_line(sc_pen *pen, size_t indent)
{
    sc_put(pen, "\n");
    for (size_t i = 0; i < indent; i++) {
        sc_put(pen, " ");
    }
    pen->column = indent;
}

size_t sc_pen_deliver(sc_pen *pen, char *buffer, size_t capacity)
{
    size_t size = pen->text.failed ? 0 : pen->text.size;
    if (buffer && capacity > 0) {
        (void)snprintf(buffer, capacity, "%s", size > 0 ? pen->text.bytes : "");
    }
    sc_buffer_free(&pen->text);
    return size;
}
