/* Writing values out, with their aliases expanded. */
#ifndef SC_WRITE_VALUE_H
#define SC_WRITE_VALUE_H

#include "write/outline.h"

enum { SC_LINE_WIDTH = 100 };

typedef struct sc_style {
    bool json;
    bool ascii;  /* other letters are escaped, since the file's encoding may lack them */
    bool quotes; /* text keeps its quotes even where it needs none */
} sc_style;

/* On one line. */
void sc_put_inline(sc_pen *pen, const sc_span *value, sc_style style);
size_t sc_inline_width(const sc_span *value, sc_style style);

/* In brackets, over as many lines as it takes. Later lines start under the first item; or at
 * `indent`, where that would leave them little room. */
void sc_put_flow(sc_pen *pen, const sc_span *value, sc_style style, size_t indent);

/* Whether a value that would start at this column reads better as a block. */
bool sc_suits_block(const sc_span *value, sc_style style, size_t column);

/* A collection that is not empty, as a block that starts at the pen's column. */
void sc_put_block(sc_pen *pen, const sc_span *value, sc_style style);

/* One line of a block mapping, and those under it. The value follows its key. */
void sc_put_block_pair(sc_pen *pen, const sc_span *key, sc_style style);

/* Whether two scalars mean the same, as 1.0 and 1 do. */
bool sc_same_scalar(const sc_span *a, const sc_span *b);

#endif
