/* How frames follow a changing up. */
#ifndef PL_GRAVITY_UP_H
#define PL_GRAVITY_UP_H

#include "base/vec.h"

/* The shortest turn from one unit vector toward another, by at most `limit` radians. Between
 * opposites every axis is as short as any other, and it takes `flip_axis`, a unit across `from`. */
static inline plumb_quat pl_turn_toward(plumb_vec3 from, plumb_vec3 to, plumb_vec3 flip_axis,
                                        float limit)
{
    plumb_vec3 across = v3_cross(from, to);
    float sine = v3_length(across);
    float cosine = v3_dot(from, to);
    if (limit >= PL_PI && cosine > 0) {
        return quat_normalize(quat_of(across, 1 + cosine));
    }
    plumb_vec3 axis = cosine < 0 && sine < 1e-3f ? flip_axis : v3_unit_or(across, flip_axis);
    return quat_about(axis, pl_min(pl_atan2(sine, cosine), limit));
}

/* The direction of a vector across a unit up; any such direction, if it lies along up. */
static inline plumb_vec3 pl_level(plumb_vec3 direction, plumb_vec3 up)
{
    plumb_vec3 level = v3_flatten(v3_unit_or(direction, up), up);
    return v3_dot(level, level) > 1e-8f ? v3_unit_or(v3_flatten(level, up), level)
                                        : v3_perpendicular(up);
}

/* The rotation whose +Y is `up` and whose -Z is `forward`: units, at right angles. */
static inline plumb_quat pl_rotation_facing(plumb_vec3 forward, plumb_vec3 up)
{
    /* Starting upside down when that is nearer keeps the tilt small, and so exact. */
    plumb_quat start = up.y < 0 ? quat_of(v3(0, 0, 1), 0) : quat_identity();
    plumb_quat tilt = pl_turn_toward(v3(0, up.y < 0 ? -1.0f : 1.0f, 0), up, v3(0, 0, 1), PL_PI);
    plumb_quat upright = quat_mul(tilt, start);
    plumb_vec3 local = quat_unrotate(upright, forward);
    plumb_quat yaw = local.z < 0 ? quat_of(v3(0, -local.x, 0), 1 - local.z)
                                 : quat_of(v3(0, 1 + local.z, 0), -local.x);
    return quat_normalize(quat_mul(upright, yaw));
}

#endif
