/* What the stepping thread needs to know of a rope, kept in one list apart from the ropes.
 *
 * Most ropes in a large scene are *routine*: no body holds or carries them, and nothing slides
 * through their anchors. Such a rope's worker also finishes its step and makes it *ready* for the
 * next, while it is in that worker's cache. The stepping thread then reads only its outline, until
 * something comes near it or disturbs it. Preparing a ready rope again changes nothing, so
 * readiness is a cache and no result depends on it. */
#ifndef PL_ROPE_OUTLINE_H
#define PL_ROPE_OUTLINE_H

#include "rope/rope.h"

/* How far a rope's step has got, once its nodes are solved. */
enum { PL_STEP_SOLVED, PL_STEP_TAKEN, PL_STEP_DONE };

typedef struct pl_outline {
    pl_rope *rope;
    /* Of a rope that is prepared. */
    plumb_bounds reach;
    uint32_t collision_mask; /* 0 if it has no sections */
    uint32_t rank;           /* its kind, and then its size */
    bool has_one_section;
    bool has_spare;

    bool is_ready;
    bool has_company; /* neighbours, or passes through solids that have left */
    uint8_t progress; /* PL_STEP_... */
} pl_outline;

typedef PL_ARRAY(pl_outline) pl_outlines;

/* A rank, from its high bits down, is: substeps, these two flags, and the count of links. Ropes
 * that differ only in the last can share a batch. */
enum { PL_RANK_BENDS = 1 << 14, PL_RANK_TOUCHES = 1 << 15, PL_RANK_SUBSTEP = 1 << 16 };

static inline uint32_t pl_rank_nodes(uint32_t rank) { return rank % PL_RANK_BENDS + 1; }

static inline void pl_outline_renew(pl_outline *outline, pl_rope *rope)
{
    outline->rope = rope;
    outline->reach = rope->reach;
    outline->collision_mask = rope->nearby.section_count > 0 ? rope->def.collision_mask : 0;
    outline->rank = rope->substeps * PL_RANK_SUBSTEP + (rope->def.bend > 0 ? PL_RANK_BENDS : 0) +
                    (rope->nearby.neighbor_count > 0 ? PL_RANK_TOUCHES : 0) + rope->node_count - 1;
    outline->has_one_section = rope->nearby.section_count == 1;
    outline->has_spare = rope->has_spare;
    outline->is_ready = rope->is_ready;
    outline->has_company = rope->passes.count > 0;
    outline->progress = PL_STEP_SOLVED;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none */
#define PL_FOR_OUTLINES(list, outline)                                                             \
    for (pl_outline *outline = (list).items; outline && outline < (list).items + (list).count;     \
         outline++)
#define PL_FOR_UNREADY(list, outline)                                                              \
    PL_FOR_OUTLINES (list, outline)                                                                \
        if (!outline->is_ready)
/* NOLINTEND(bugprone-macro-parentheses) */

/* For the first walk along ropes after something else has had the caches. */
static inline void pl_prefetch_ropes(const pl_outlines *list, const pl_outline *outline)
{
    enum { AHEAD = 3, FAR_AHEAD = 2 * AHEAD };
    if (list->items + list->count - outline > FAR_AHEAD) {
        pl_prefetch_bytes(outline[FAR_AHEAD].rope, sizeof(pl_rope));
        pl_prefetch_bytes(outline[AHEAD].rope->anchors.items, 2 * sizeof(pl_anchor));
    }
}

#endif
