/* A loaded rope's own motion: what is left once its taut stretches have followed their guides. */
#ifndef PL_ROPE_OWN_MOTION_H
#define PL_ROPE_OWN_MOTION_H

#include "rope/rope.h"

typedef struct pl_own_motion {
    plumb_bounds slack_bounds; /* of the nodes of the other stretches, in rope space */
    float slack_speed;         /* none of those is faster, against the rope's frame */
    float sway; /* the most speed that a taut stretch's middle has against its ends */
    bool has_taut_stretch;
} pl_own_motion;

/* For a rope that is prepared for a step, or has just taken it. */
pl_own_motion pl_rope_own_motion(const pl_rope *rope);

#endif
