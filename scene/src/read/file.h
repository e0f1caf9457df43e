/* From a file as someone saved it to plain UTF-8. */
#ifndef SC_READ_FILE_H
#define SC_READ_FILE_H

#include "report.h"

#define SC_MEBIBYTE ((size_t)1 << 20)

/* The owner frees `bytes`, whether or not the call that filled it succeeded. */
typedef struct sc_text {
    char *bytes; /* with a zero after the last */
    size_t size;
} sc_text;

/* Reads a file or a pipe to its end. Returns 0, or an errno: EFBIG past the limit. */
int sc_read_file(const char *path, size_t limit, sc_text *out_text);

/* Takes UTF-8, UTF-16 or UTF-32, with a byte order mark or without, and otherwise Windows-1252.
 * Lines come out ending in a line feed alone. Returns 0, or an errno: EILSEQ if it is not text. */
int sc_decode(const void *bytes, size_t size, sc_text *out_text);

sc_mark sc_mark_of_offset(const sc_text *text, size_t offset);

#endif
