/* A rope's tension, from what its length limits bear and what its nodes pull with. */
#ifndef PL_ROPE_TENSION_H
#define PL_ROPE_TENSION_H

#include "rope/ropes.h"

/* What all the links of a stretch share. */
typedef struct pl_stretch_tension {
    float borne; /* by its length limits */
    float shown; /* the part of its nodes' tension that stands for that */
    float most;  /* that counts of the rest */
} pl_stretch_tension;

/* Of the stretch after an anchor with a node. */
pl_stretch_tension pl_tension_of_stretch(const pl_rope *rope, const pl_anchor *first);

static inline float pl_link_tension(const pl_stretch_tension *stretch, const pl_node *link)
{
    return stretch->borne + pl_min(link->tension - stretch->shown, stretch->most);
}

/* After a step: the forces on its guides, its ends and its grips. */
void pl_rope_read_forces(pl_ropes *ropes, pl_rope *rope);

#endif
