/* The host's bodies under the fields. All of these calls need a host. */
#ifndef PLUMB_BODY_H
#define PLUMB_BODY_H

#include "plumb/base.h"

enum {
    /* Gravity never disturbs the host's sleep timer, so a resting body sleeps and costs nothing. */
    PLUMB_SLEEP_REST = 0,
    /* Gravity keeps the body awake. Once it has been slower than `float_speed` for `float_delay`,
     * gravity is withheld, and the host may put it to sleep. */
    PLUMB_SLEEP_FLOAT = 1,
    PLUMB_SLEEP_NEVER = 2
};

enum { PLUMB_BODY_AWAKE = 0, PLUMB_BODY_FLOATING = 1, PLUMB_BODY_ASLEEP = 2 };

typedef struct plumb_body_def {
    uint32_t size;
    float gravity_scale; /* 1 */
    float drag;          /* per second, at least 0; 0 */
    uint32_t sleep;      /* PLUMB_SLEEP_...; rest */
    float float_speed;   /* above 0; 0.01 */
    float float_delay;   /* at least 0; 1 */
    uint32_t stairs;     /* 1 lets characters stand on it up to their `max_stairs_angle`; 0 */
} plumb_body_def;

PLUMB_API plumb_status plumb_body_def_init(plumb_body_def *def, uint32_t size);

/* Puts a dynamic body under the fields, in place of the host's own gravity. A static or kinematic
 * body need be added only to mark it as stairs, or to read its pose interpolated: ropes, fields and
 * characters can use any body of the host. */
PLUMB_API plumb_status plumb_body_add(plumb_world *world, plumb_body_id body,
                                      const plumb_body_def *def);

/* Undoes plumb_body_add, for a body that stays in the host. */
PLUMB_API plumb_status plumb_body_release(plumb_world *world, plumb_body_id body);

/* Call this just before you remove any body from the host, added or not. What rested on it wakes,
 * ropes tied to it come free, and fields that rode on it stay where they are. */
PLUMB_API plumb_status plumb_body_will_be_removed(plumb_world *world, plumb_body_id body);

/* Moves any body at once, with no motion in between. Ropes whose frame it is come along, and what
 * it leaves or lands on wakes. */
PLUMB_API plumb_status plumb_body_teleport(plumb_world *world, plumb_body_id body,
                                           const plumb_pose *pose);

PLUMB_API plumb_status plumb_body_get_def(const plumb_world *world, plumb_body_id body,
                                          plumb_body_def *out_def);
PLUMB_API plumb_status plumb_body_set_def(plumb_world *world, plumb_body_id body,
                                          const plumb_body_def *def);

/* An added body's PLUMB_BODY_... after the last step. */
PLUMB_API plumb_status plumb_body_read_activity(const plumb_world *world, plumb_body_id body,
                                                uint32_t *out_activity);

/* The poses of added bodies, for drawing: `blend` runs from 0, before the last step, to 1, after
 * it. */
PLUMB_API plumb_status plumb_body_read_poses(const plumb_world *world, const plumb_body_id *bodies,
                                             uint32_t count, float blend, plumb_pose *out_poses);

#endif
