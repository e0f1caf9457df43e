/* A tree of boxes over items in a given order, which should keep neighbours together.
 *
 * For n items it is an array of 2n boxes: the items' own from n on, and before them each box k
 * round the boxes 2k and 2k + 1. */
#ifndef PL_GEOMETRY_TREE_H
#define PL_GEOMETRY_TREE_H

#include "base/vec.h"

typedef struct pl_tree {
    plumb_bounds *boxes;
    uint32_t count; /* of items */
} pl_tree;

static inline plumb_bounds *pl_tree_leaf(pl_tree tree, uint32_t item)
{
    return &tree.boxes[tree.count + item];
}

/* After all the leaves were set. */
static inline void pl_tree_build(pl_tree tree)
{
    for (uint32_t k = tree.count; k-- > 1;) {
        tree.boxes[k] = bounds_join(tree.boxes[2 * k], tree.boxes[2 * k + 1]);
    }
}

/* After one was changed. */
static inline void pl_tree_refit(pl_tree tree, uint32_t item)
{
    for (uint32_t k = (tree.count + item) / 2; k > 0; k /= 2) {
        tree.boxes[k] = bounds_join(tree.boxes[2 * k], tree.boxes[2 * k + 1]);
    }
}

/* Finds the next item that meets the box. Start the cursor at PL_TREE_START. */
#define PL_TREE_START 1u
static inline bool pl_tree_next(pl_tree tree, plumb_bounds box, uint32_t *cursor,
                                uint32_t *out_item)
{
    uint32_t k = tree.count > 0 ? *cursor : 0;
    while (k > 0) {
        bool meets = bounds_overlap(tree.boxes[k], box);
        if (meets && k < tree.count) {
            k *= 2;
            continue;
        }
        *out_item = k - tree.count;
        /* On to the next sibling of this box, or of the nearest ancestor that has one. */
        while (k % 2 == 1) {
            k /= 2;
        }
        k += k > 0;
        if (meets) {
            *cursor = k;
            return true;
        }
    }
    return false;
}

/* A rank that keeps near points near: their coordinates' bits, interleaved. */
static inline uint32_t pl_morton_rank(plumb_vec3 point, plumb_bounds within)
{
    enum { BITS = 10 };
    float scale = ((1 << BITS) - 1) / pl_max(v3_largest(bounds_size(within)), 1e-6f);
    plumb_vec3 cell = v3_scale(v3_sub(point, within.min), scale);
    cell = v3_is_finite(cell) ? v3_max(cell, v3_zero()) : v3_zero();
    cell = v3_min(cell, v3_all((1 << BITS) - 1));
    uint32_t rank = 0;
    for (uint32_t bit = BITS; bit-- > 0;) {
        rank = rank << 3 | ((uint32_t)cell.x >> bit & 1) << 2 | ((uint32_t)cell.y >> bit & 1) << 1 |
               ((uint32_t)cell.z >> bit & 1);
    }
    return rank;
}

#endif
