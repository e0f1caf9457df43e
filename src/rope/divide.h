/* Dividing a rope into links anew, as it slides through its guides.
 *
 * A guide's node stays with its guide, and a free node with its material. So the link ahead of a
 * sliding guide shrinks until it is joined to the next, and the one behind grows until it is split.
 * Short links beside a wrap are what is left of it, and keep slack rope round its body. Their nodes
 * are its sleeve: they slide with it, and the first long link does the shrinking.
 */
#ifndef PL_ROPE_DIVIDE_H
#define PL_ROPE_DIVIDE_H

#include "rope/rope.h"

/* A new node, as a place among the old ones. */
typedef struct pl_division {
    double mark;
    pl_place place;
    /* The index of its anchor, or of the one whose sleeve it is in; else PL_NO_NODE. */
    uint32_t anchor;
    bool is_sleeve;
} pl_division;

typedef PL_ARRAY(pl_division) pl_divisions;

/* Whether it has a guide that slides or lacks a node, or may have links to join. */
bool pl_rope_wants_dividing(const pl_rope *rope);
/* Plans it and makes room, and changes nothing that is simulated. */
plumb_status pl_rope_plan_division(pl_rope *rope, pl_memory *memory, pl_divisions *plan);
/* For an active rope. */
void pl_rope_divide(pl_rope *rope, const pl_divisions *plan);

#endif
