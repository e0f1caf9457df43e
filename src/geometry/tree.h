/* A tree of boxes over items in a given order, which should keep neighbours together.
 *
 * It is one array of boxes: the root first, and each box k round the boxes 4k + 1 to 4k + 4, as far
 * as there are any. The items' own come last. */
#ifndef PL_GEOMETRY_TREE_H
#define PL_GEOMETRY_TREE_H

#include "base/vec.h"

enum { PL_TREE_FORKS = 4 };

typedef struct pl_tree {
    plumb_bounds *boxes;
    uint32_t count; /* of items */
} pl_tree;

/* How many boxes come before the items' own. */
static inline uint32_t pl_tree_branches(uint32_t count)
{
    return (count + PL_TREE_FORKS - 3) / (PL_TREE_FORKS - 1);
}

static inline uint32_t pl_tree_size(uint32_t count) { return pl_tree_branches(count) + count; }

/* Of a tree that has items. */
static inline plumb_bounds pl_tree_bounds(pl_tree tree) { return tree.boxes[0]; }

static inline plumb_bounds *pl_tree_leaf(pl_tree tree, uint32_t item)
{
    return &tree.boxes[pl_tree_branches(tree.count) + item];
}

static inline void pl_tree_fit(pl_tree tree, uint32_t branch)
{
    uint32_t first = PL_TREE_FORKS * branch + 1;
    uint32_t end = pl_min_u32(first + PL_TREE_FORKS, pl_tree_size(tree.count));
    plumb_bounds all = tree.boxes[first];
    for (uint32_t k = first + 1; k < end; k++) {
        all = bounds_join(all, tree.boxes[k]);
    }
    tree.boxes[branch] = all;
}

/* After all the leaves were set. */
static inline void pl_tree_build(pl_tree tree)
{
    for (uint32_t k = pl_tree_branches(tree.count); k-- > 0;) {
        pl_tree_fit(tree, k);
    }
}

/* After one was changed. */
static inline void pl_tree_refit(pl_tree tree, uint32_t item)
{
    for (uint32_t k = pl_tree_branches(tree.count) + item; k > 0;) {
        k = (k - 1) / PL_TREE_FORKS;
        pl_tree_fit(tree, k);
    }
}

/* Finds the next item that meets the box. Start the cursor at PL_TREE_START. */
#define PL_TREE_START 0u
#define PL_TREE_END UINT32_MAX
static inline bool pl_tree_next(pl_tree tree, plumb_bounds box, uint32_t *cursor,
                                uint32_t *out_item)
{
    uint32_t branches = pl_tree_branches(tree.count);
    uint32_t size = branches + tree.count;
    for (uint32_t k = *cursor; k < size;) {
        bool meets = bounds_overlap(tree.boxes[k], box);
        if (meets && k < branches) {
            k = PL_TREE_FORKS * k + 1;
            continue;
        }
        *out_item = k - branches;
        /* On to the next sibling of this box, or of the nearest ancestor that has one. */
        while (k > 0 && (k % PL_TREE_FORKS == 0 || k + 1 == size)) {
            k = (k - 1) / PL_TREE_FORKS;
        }
        k = k > 0 ? k + 1 : PL_TREE_END;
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
