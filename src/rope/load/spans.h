/* From a span's anchors and their bodies to its length limit. */
#ifndef PL_ROPE_LOAD_SPANS_H
#define PL_ROPE_LOAD_SPANS_H

#include "rope/load/chain.h"
#include "rope/rope.h"

/* An anchor as the step begins, in rope space. */
typedef struct pl_span_end {
    plumb_body_id body;
    uint32_t hand; /* as a side has it */
    float hand_speed;
    plumb_vec3 point;
    plumb_vec3 lag, lag_velocity; /* of the rope from that point */
    plumb_body_state state;
    plumb_body_traits traits; /* zero unless it is dynamic or a tracked hand */
} pl_span_end;

static inline bool pl_is_tracked(const pl_anchor *anchor)
{
    return anchor->kind == PLUMB_ANCHOR_GRIP && !anchor->body.bits;
}

pl_span_end pl_span_end_of(const pl_context *context, const pl_rope *rope, const pl_anchor *anchor,
                           float dt);
/* For the span after an anchor. It also gives the most force that its nodes may put on either end.
 */
pl_limit pl_span_limit(const pl_rope *rope, const pl_anchor *piece, const pl_span_end ends[2],
                       float dt, float *out_cap);
/* Whether the bodies on its rope would feel what the limit is about to do. */
bool pl_span_must_wake(const pl_rope *rope, const pl_anchor *piece, const pl_limit *limit,
                       const pl_span_end ends[2]);

/* Gives a guide's body, if that is dynamic and awake, the force of the nodes. */
void pl_put_weight_on(const pl_context *context, const pl_rope *rope, pl_anchor *guide,
                      const pl_span_end *end, float cap, float dt);

#endif
