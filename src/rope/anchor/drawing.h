/* How a grip brings the rope into a hand that is some way off. Slack comes at once. What is left
 * must move a load or the holder, so it is hauled in as gently as a climber would. */
#ifndef PL_ROPE_ANCHOR_DRAWING_H
#define PL_ROPE_ANCHOR_DRAWING_H

#include "rope/rope.h"

/* In m/s. */
#define PL_DRAWING_SPEED 4.0f

/* The nearest mark to that of a point of the rope that can reach a hand with no pull, as far as the
 * other side can give rope. Both are in rope space. */
double pl_mark_within_reach(const pl_rope *rope, double mark, plumb_vec3 point, plumb_vec3 hand);

/* Before each step: sets the speeds of the grips that lag. */
void pl_rope_pace_drawing(pl_rope *rope, float dt);

static inline bool pl_is_hauling(const pl_anchor *grip)
{
    return !v3_is_zero(pl_lag_of(grip)) && grip->held.hauling_speed > 0;
}

static inline plumb_vec3 pl_lag_after(const pl_anchor *grip, float dt)
{
    return v3_sub(grip->held.lag, v3_limit(grip->held.lag, grip->held.drawing_speed * dt));
}

#endif
