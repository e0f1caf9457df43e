/* Taking hold of a rope anywhere, slipping along it, and letting go. */
#ifndef PL_ROPE_ANCHOR_GRIPS_H
#define PL_ROPE_ANCHOR_GRIPS_H

#include "rope/anchor/grip.h"
#include "rope/ropes.h"

plumb_grip_def pl_grip_defaults(void);
/* All but the body. */
plumb_status pl_grip_check(plumb_error *error, const plumb_grip_def *def);

/* After a miss it succeeds, with a null id. */
plumb_status pl_grip_create(pl_ropes *ropes, pl_rope *rope, const plumb_grip_def *def,
                            plumb_character_id character, plumb_grip_id *out_grip);
/* Null for a stale id. */
pl_anchor *pl_grip_find(const pl_ropes *ropes, plumb_grip_id grip, pl_rope **out_rope);
/* Lets go of a grip that is there, and wakes what would feel that. */
void pl_grip_destroy(pl_ropes *ropes, plumb_grip_id grip);
plumb_grip_info pl_grip_info(const pl_ropes *ropes, const pl_rope *rope, const pl_anchor *anchor);
void pl_grip_tell(pl_ropes *ropes, const pl_rope *rope, const pl_anchor *anchor, uint32_t type,
                  float value);

/* Once the flows have moved the marks: drops the hands that ran off an end, and tells of slips. */
void pl_grips_follow_slips(pl_ropes *ropes, pl_rope *rope, float dt);

#endif
