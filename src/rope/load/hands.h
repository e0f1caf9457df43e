/* Tracked hands: from a grip's target to the solver, and back. */
#ifndef PL_ROPE_LOAD_HANDS_H
#define PL_ROPE_LOAD_HANDS_H

#include "rope/anchor/grip.h"
#include "rope/load/spans.h"

/* Takes the end of a tracked grip, as riding on its carrier, and makes it the hand's. */
pl_hand pl_hand_of(const pl_context *context, const pl_rope *rope, const pl_anchor *anchor,
                   const pl_grip *grip, float dt, pl_span_end *end);
/* After the solve: leads the anchor from `point`, in rope space, to where the hand has got. */
void pl_hand_lead(const pl_context *context, const pl_rope *rope, pl_anchor *anchor, pl_grip *grip,
                  const pl_hand *hand, plumb_vec3 point, float dt);

#endif
