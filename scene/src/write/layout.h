/* Where the text of one change goes, and how it looks: like what is round it. These know nothing
 * of what aliases mean. A new value comes from an outline of its own, and holds none. */
#ifndef SC_WRITE_LAYOUT_H
#define SC_WRITE_LAYOUT_H

#include "write/value.h"

typedef struct sc_layout {
    const char *text; /* the tidy one */
    sc_style style;
    sc_plan plan;
} sc_layout;

/* `old` is not the root. */
void sc_plan_replace(sc_layout *page, const sc_span *old, const sc_span *value);

/* An entry is a list's item, or a mapping's key with its value after it. `before` is one of the
 * collection's entries, or null for the end. */
void sc_plan_insert(sc_layout *page, const sc_span *collection, const sc_span *before,
                    const sc_span *entry);

/* The entry is not the only one of a block. */
void sc_plan_remove(sc_layout *page, const sc_span *entry);

/* Takes a span's anchor off, and puts it with a copy of the span where its first alias stands. */
void sc_plan_hand_over(sc_layout *page, const sc_span *anchored);

#endif
