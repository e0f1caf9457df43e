/* What a grip has besides its anchor. */
#ifndef PL_ROPE_ANCHOR_GRIP_H
#define PL_ROPE_ANCHOR_GRIP_H

#include "base/vec.h"
#include "plumb/anchor.h"

/* A climber starts and stops at this, in m/s², so that it does not jerk the rope. */
#define PL_CLIMBING_ACCELERATION 5.0f

typedef struct pl_grip {
    uint32_t rope;
    plumb_grip_def def;
    plumb_character_id character;
    uint32_t up_is_toward_end; /* as its climber last found it */
    uint32_t keeps_its_way;    /* which it does until it stops climbing */
    plumb_vec3 velocity;       /* of a tracked hand */
    plumb_vec3 force;          /* of the rope on it */
    float climb;               /* a climber's speed up the rope */

    /* Of a climber, for one step. */
    plumb_vec3 gravity, up;
} pl_grip;

#endif
