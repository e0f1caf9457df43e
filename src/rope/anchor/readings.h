/* What a rope's anchors show, and the events that tell of changes in it. */
#ifndef PL_ROPE_ANCHOR_READINGS_H
#define PL_ROPE_ANCHOR_READINGS_H

#include "rope/rope.h"

/* The first readings of a rope raise no events. */
void pl_rope_take_readings(pl_rope *rope, pl_context *context);
float pl_rope_paid_share(const pl_rope *rope);
/* Null for none. */
pl_winding *pl_rope_winding_on(const pl_rope *rope, plumb_body_id body);

/* These two write up to `capacity`, and return how many there are. */
uint32_t pl_rope_read_anchors(const pl_rope *rope, plumb_anchor *out_anchors, uint32_t capacity);
uint32_t pl_rope_read_windings(const pl_rope *rope, plumb_winding *out_windings, uint32_t capacity);

#endif
