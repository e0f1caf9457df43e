/* Memory that is freed all at once, so that no error path has anything to undo. */
#ifndef SC_ARENA_H
#define SC_ARENA_H

#include <stddef.h>
#include <stdint.h>

/* All zeros is an empty one. */
typedef struct sc_arena {
    struct sc_block *blocks;
    size_t room; /* bytes left in the first block */
} sc_arena;

/* These give null only when memory runs out. */

/* Zeroed, and aligned for a pointer or a double. */
void *sc_arena_take(sc_arena *arena, size_t count, size_t size);
char *sc_arena_text(sc_arena *arena, const char *text, size_t length);
/* `items` if it has room for one more than `count`; or else a larger copy. */
void *sc_arena_grow(sc_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size);

void sc_arena_free(sc_arena *arena);

#endif
