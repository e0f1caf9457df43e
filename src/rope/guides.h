/* Guides, between the host's step and the nodes': where they go, and what they lead. */
#ifndef PL_ROPE_GUIDES_H
#define PL_ROPE_GUIDES_H

#include "rope/ropes.h"

/* How far a bend's body, at this pose in the world, has taken it from its place. */
static inline float pl_bend_shift(const pl_rope *rope, const pl_anchor *bend, plumb_pose body)
{
    body.position = v3_sub(body.position, rope->current.origin);
    return v3_distance(pose_apply(body, bend->offset), bend->place);
}

/* For a new rope, among its neighbours. */
void pl_rope_round_corners(pl_rope *rope, pl_context *context);

/* Gives every guide a node. */
void pl_rope_redivide(pl_ropes *ropes, pl_rope *rope);
/* Lets the rope through its gates, and then does that. */
void pl_rope_slide(pl_ropes *ropes, pl_rope *rope, float dt);
/* Gives the guides their targets. */
void pl_rope_aim_guides(pl_ropes *ropes, pl_rope *rope, float dt);
/* Then decides which stretches are taut. */
void pl_rope_string_stretches(pl_rope *rope);
/* Of holds that have each jumped by their `from`. The path is then traced anew from the nodes. */
void pl_rope_follow_jumps(pl_rope *rope, const pl_context *context);

/* Once the nodes are solved and the anchors located: counts how long and how far the nodes have
 * gone since the path was traced, */
void pl_rope_age_path(pl_rope *rope, float dt);
bool pl_rope_trace_is_due(const pl_rope *rope, bool is_working);
/* and brings the taut path and the readings up to date. */
void pl_rope_renew_path(pl_ropes *ropes, pl_rope *rope, float dt);

#endif
