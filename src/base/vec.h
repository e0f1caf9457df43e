/* Vectors, rotations, poses and bounds. */
#ifndef PL_BASE_VEC_H
#define PL_BASE_VEC_H

#include "base/scalar.h"
#include "plumb/base.h"

static inline plumb_vec3 v3(float x, float y, float z)
{
    plumb_vec3 v = {x, y, z};
    return v;
}

static inline plumb_vec3 v3_all(float s) { return v3(s, s, s); }
static inline plumb_vec3 v3_zero(void) { return v3(0, 0, 0); }
static inline plumb_vec3 v3_neg(plumb_vec3 a) { return v3(-a.x, -a.y, -a.z); }
static inline plumb_vec3 v3_scale(plumb_vec3 a, float s) { return v3(a.x * s, a.y * s, a.z * s); }
static inline plumb_vec3 v3_abs(plumb_vec3 a) { return v3(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline float v3_dot(plumb_vec3 a, plumb_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float v3_length(plumb_vec3 a) { return sqrtf(v3_dot(a, a)); }
static inline float v3_largest(plumb_vec3 a) { return pl_max(a.x, pl_max(a.y, a.z)); }
static inline bool v3_is_zero(plumb_vec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }

static inline bool v3_is_finite(plumb_vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline plumb_vec3 v3_add(plumb_vec3 a, plumb_vec3 b)
{
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline plumb_vec3 v3_sub(plumb_vec3 a, plumb_vec3 b)
{
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

/* a + b·s */
static inline plumb_vec3 v3_add_scaled(plumb_vec3 a, plumb_vec3 b, float s)
{
    return v3_add(a, v3_scale(b, s));
}

static inline plumb_vec3 v3_lerp(plumb_vec3 a, plumb_vec3 b, float t)
{
    return v3_add_scaled(a, v3_sub(b, a), t);
}

static inline plumb_vec3 v3_cross(plumb_vec3 a, plumb_vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline plumb_vec3 v3_min(plumb_vec3 a, plumb_vec3 b)
{
    return v3(pl_min(a.x, b.x), pl_min(a.y, b.y), pl_min(a.z, b.z));
}

static inline plumb_vec3 v3_max(plumb_vec3 a, plumb_vec3 b)
{
    return v3(pl_max(a.x, b.x), pl_max(a.y, b.y), pl_max(a.z, b.z));
}

static inline float v3_distance(plumb_vec3 a, plumb_vec3 b) { return v3_length(v3_sub(a, b)); }

/* The direction of a, or the fallback when it is too short to have one. */
static inline plumb_vec3 v3_unit_or(plumb_vec3 a, plumb_vec3 fallback)
{
    float length = v3_length(a);
    return length > 1e-15f ? v3(a.x / length, a.y / length, a.z / length) : fallback;
}

/* What is left of a across a unit normal. */
static inline plumb_vec3 v3_flatten(plumb_vec3 a, plumb_vec3 normal)
{
    return v3_add_scaled(a, normal, -v3_dot(a, normal));
}

static inline plumb_vec3 v3_limit(plumb_vec3 a, float limit)
{
    float length = v3_length(a);
    return length > limit ? v3_scale(a, limit / length) : a;
}

/* Some unit vector across a. */
static inline plumb_vec3 v3_perpendicular(plumb_vec3 a)
{
    plumb_vec3 across = fabsf(a.x) > fabsf(a.z) ? v3(-a.y, a.x, 0) : v3(0, -a.z, a.y);
    return v3_unit_or(across, v3(1, 0, 0));
}

static inline plumb_quat quat_of(plumb_vec3 axis_part, float w)
{
    plumb_quat q = {axis_part.x, axis_part.y, axis_part.z, w};
    return q;
}

static inline plumb_quat quat_identity(void) { return quat_of(v3_zero(), 1); }
static inline plumb_vec3 quat_axis_part(plumb_quat q) { return v3(q.x, q.y, q.z); }
static inline plumb_quat quat_inverse(plumb_quat q) { return quat_of(v3(-q.x, -q.y, -q.z), q.w); }

static inline float quat_dot(plumb_quat a, plumb_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline plumb_quat quat_normalize(plumb_quat q)
{
    float length = sqrtf(quat_dot(q, q));
    return quat_of(v3(q.x / length, q.y / length, q.z / length), q.w / length);
}

static inline plumb_quat quat_about(plumb_vec3 unit_axis, float angle)
{
    return quat_of(v3_scale(unit_axis, pl_sin(angle / 2)), pl_cos(angle / 2));
}

/* The turn about a vector by its length. */
static inline plumb_quat quat_of_turn(plumb_vec3 turn)
{
    return v3_is_zero(turn) ? quat_identity()
                            : quat_about(v3_unit_or(turn, v3_zero()), v3_length(turn));
}

/* b, and then a. */
static inline plumb_quat quat_mul(plumb_quat a, plumb_quat b)
{
    plumb_vec3 u = quat_axis_part(a);
    plumb_vec3 v = quat_axis_part(b);
    plumb_vec3 axis_part = v3_add(v3_add(v3_scale(v, a.w), v3_scale(u, b.w)), v3_cross(u, v));
    return quat_of(axis_part, a.w * b.w - v3_dot(u, v));
}

static inline plumb_vec3 quat_rotate(plumb_quat q, plumb_vec3 v)
{
    plumb_vec3 t = v3_scale(v3_cross(quat_axis_part(q), v), 2);
    return v3_add(v3_add_scaled(v, t, q.w), v3_cross(quat_axis_part(q), t));
}

static inline plumb_vec3 quat_unrotate(plumb_quat q, plumb_vec3 v)
{
    return quat_rotate(quat_inverse(q), v);
}

/* The shorter way from a to b, by a normalised blend: right for the small turn of one step. */
static inline plumb_quat quat_blend(plumb_quat a, plumb_quat b, float t)
{
    float weight = quat_dot(a, b) < 0 ? -t : t;
    plumb_vec3 axis_part =
        v3_add_scaled(v3_scale(quat_axis_part(a), 1 - t), quat_axis_part(b), weight);
    return quat_normalize(quat_of(axis_part, a.w * (1 - t) + b.w * weight));
}

/* A rotation as its frame's three axes, for turning many vectors. */
typedef struct pl_axes {
    plumb_vec3 x, y, z;
} pl_axes;

static inline pl_axes axes_of(plumb_quat q)
{
    pl_axes axes = {quat_rotate(q, v3(1, 0, 0)), quat_rotate(q, v3(0, 1, 0)),
                    quat_rotate(q, v3(0, 0, 1))};
    return axes;
}

static inline plumb_pose pose_of(plumb_vec3 position, plumb_quat rotation)
{
    plumb_pose pose = {position, rotation};
    return pose;
}

static inline plumb_pose pose_identity(void) { return pose_of(v3_zero(), quat_identity()); }

static inline bool pose_equal(plumb_pose a, plumb_pose b)
{
    return v3_is_zero(v3_sub(a.position, b.position)) && a.rotation.w == b.rotation.w &&
           v3_is_zero(v3_sub(quat_axis_part(a.rotation), quat_axis_part(b.rotation)));
}

/* From the pose's frame out to its parent's. */
static inline plumb_vec3 pose_apply(plumb_pose pose, plumb_vec3 local)
{
    return v3_add(pose.position, quat_rotate(pose.rotation, local));
}

static inline plumb_vec3 pose_unapply(plumb_pose pose, plumb_vec3 point)
{
    return quat_unrotate(pose.rotation, v3_sub(point, pose.position));
}

static inline plumb_pose pose_mul(plumb_pose parent, plumb_pose child)
{
    return pose_of(pose_apply(parent, child.position), quat_mul(parent.rotation, child.rotation));
}

static inline plumb_pose pose_inverse(plumb_pose pose)
{
    return pose_of(pose_unapply(pose, v3_zero()), quat_inverse(pose.rotation));
}

static inline plumb_bounds bounds_of(plumb_vec3 min, plumb_vec3 max)
{
    plumb_bounds bounds = {min, max};
    return bounds;
}

static inline plumb_bounds bounds_empty(void)
{
    return bounds_of(v3_all(INFINITY), v3_all(-INFINITY));
}

static inline plumb_bounds bounds_include(plumb_bounds a, plumb_vec3 point)
{
    return bounds_of(v3_min(a.min, point), v3_max(a.max, point));
}

static inline plumb_bounds bounds_join(plumb_bounds a, plumb_bounds b)
{
    return bounds_of(v3_min(a.min, b.min), v3_max(a.max, b.max));
}

/* What two boxes that overlap have in common. */
static inline plumb_bounds bounds_common(plumb_bounds a, plumb_bounds b)
{
    return bounds_of(v3_max(a.min, b.min), v3_min(a.max, b.max));
}

static inline plumb_vec3 bounds_nearest(plumb_bounds a, plumb_vec3 point)
{
    return v3_min(v3_max(point, a.min), a.max);
}

static inline plumb_bounds bounds_grow(plumb_bounds a, float margin)
{
    return bounds_of(v3_sub(a.min, v3_all(margin)), v3_add(a.max, v3_all(margin)));
}

static inline plumb_bounds bounds_shift(plumb_bounds a, plumb_vec3 offset)
{
    return bounds_of(v3_add(a.min, offset), v3_add(a.max, offset));
}

static inline plumb_vec3 bounds_center(plumb_bounds a) { return v3_lerp(a.min, a.max, 0.5f); }
static inline plumb_vec3 bounds_size(plumb_bounds a) { return v3_sub(a.max, a.min); }

static inline bool bounds_overlap(plumb_bounds a, plumb_bounds b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline bool bounds_contain(plumb_bounds outer, plumb_bounds inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

/* The bounds, in the pose's parent, of a box in its frame. */
static inline plumb_bounds bounds_apply(plumb_pose pose, plumb_bounds local)
{
    plumb_vec3 half = v3_scale(bounds_size(local), 0.5f);
    plumb_vec3 reach = v3_add(v3_add(v3_abs(quat_rotate(pose.rotation, v3(half.x, 0, 0))),
                                     v3_abs(quat_rotate(pose.rotation, v3(0, half.y, 0)))),
                              v3_abs(quat_rotate(pose.rotation, v3(0, 0, half.z))));
    plumb_vec3 center = pose_apply(pose, bounds_center(local));
    return bounds_of(v3_sub(center, reach), v3_add(center, reach));
}

#endif
