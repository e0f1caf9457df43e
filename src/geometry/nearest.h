/* The nearest point of a solid's surface to each of several points, in the solid's own frame. */
#ifndef PL_GEOMETRY_NEAREST_H
#define PL_GEOMETRY_NEAREST_H

#include "base/wide.h"
#include "plumb/shape.h"

/* The surface's nearest point is point − normal·distance. The plane through it has the whole of a
 * convex solid on its far side. */
typedef struct pl_nearest {
    wide3 normal;  /* unit, outward */
    wide distance; /* negative inside */
} pl_nearest;

/* Closer than this to a point or a line, there is no telling the direction. */
#define PL_NO_DISTANCE 1e-9f

/* From the offset between a point and its nearest one. Where that is nothing, the fallback. */
PL_INLINE pl_nearest pl_nearest_by_offset(wide3 offset, wide3 fallback)
{
    wide distance = w3_length(offset);
    wide3 normal = w3_scale(offset, w_inverse(w_max(distance, w_all(PL_NO_DISTANCE))));
    return (pl_nearest){w3_select(w_greater(distance, w_all(PL_NO_DISTANCE)), normal, fallback),
                        distance};
}

PL_INLINE pl_nearest pl_nearest_select(wide_mask mask, pl_nearest a, pl_nearest b)
{
    return (pl_nearest){w3_select(mask, a.normal, b.normal),
                        w_select(mask, a.distance, b.distance)};
}

/* To the point from the nearest point of the segment from `start` along `edge`. */
PL_INLINE wide3 pl_offset_from_segment(wide3 point, plumb_vec3 start, plumb_vec3 edge)
{
    wide3 offset = w3_sub(point, w3_all(start));
    float inverse = 1 / pl_max(v3_dot(edge, edge), 1e-30f);
    wide share = w_saturate(w_scale(w3_dot(offset, w3_all(edge)), inverse));
    return w3_sub_scaled(offset, w3_all(edge), share);
}

/* A sphere is a capsule of no length. */
PL_INLINE pl_nearest pl_nearest_on_capsule(wide3 point, float radius, float half_length)
{
    point.y = w_sub(point.y, w_clamp(point.y, w_all(-half_length), w_all(half_length)));
    pl_nearest nearest = pl_nearest_by_offset(point, w3_all(v3(1, 0, 0)));
    nearest.distance = w_sub(nearest.distance, w_all(radius));
    return nearest;
}

PL_INLINE pl_nearest pl_nearest_on_box(wide3 point, plumb_vec3 half)
{
    wide3 limit = w3_all(half);
    wide3 offset = w3_sub(point, w3_min(w3_max(point, w3_neg(limit)), limit));
    pl_nearest outside = pl_nearest_by_offset(offset, w3_zero());
    wide_mask is_inside = w_at_most(outside.distance, w_all(PL_NO_DISTANCE));
    if (!w_any(is_inside)) {
        return outside;
    }
    wide3 beyond = w3_sub(w3_abs(point), limit);
    wide shallowest = w_max(beyond.x, w_max(beyond.y, beyond.z));
    wide_mask by_x = w_at_most(shallowest, beyond.x);
    wide_mask by_y = w_and_not(w_at_most(shallowest, beyond.y), by_x);
    wide_mask by_z = w_and_not(w_every_lane(), w_or(by_x, by_y));
    wide3 normal = w3(w_keep(by_x, w_sign(point.x)), w_keep(by_y, w_sign(point.y)),
                      w_keep(by_z, w_sign(point.z)));
    return pl_nearest_select(is_inside, (pl_nearest){normal, shallowest}, outside);
}

PL_INLINE pl_nearest pl_nearest_on_cylinder(wide3 point, float radius, float half_length)
{
    pl_nearest side = pl_nearest_by_offset(w3(point.x, w_zero(), point.z), w3_all(v3(1, 0, 0)));
    side.distance = w_sub(side.distance, w_all(radius));
    pl_nearest cap = {w3(w_zero(), w_sign(point.y), w_zero()),
                      w_sub(w_abs(point.y), w_all(half_length))};
    pl_nearest face = pl_nearest_select(w_greater(cap.distance, side.distance), cap, side);
    wide_mask by_rim = w_and(w_positive(side.distance), w_positive(cap.distance));
    if (!w_any(by_rim)) {
        return face;
    }
    wide3 offset = w3_add_scaled(w3_scale(side.normal, side.distance), cap.normal, cap.distance);
    return pl_nearest_select(by_rim, pl_nearest_by_offset(offset, face.normal), face);
}

PL_INLINE pl_nearest pl_nearest_on_shape(wide3 point, const plumb_shape *shape)
{
    switch (shape->type) {
    case PLUMB_SHAPE_BOX:
        return pl_nearest_on_box(point, v3_scale(shape->size, 0.5f));
    case PLUMB_SHAPE_CYLINDER:
        return pl_nearest_on_cylinder(point, shape->radius, shape->length / 2);
    case PLUMB_SHAPE_CAPSULE:
        return pl_nearest_on_capsule(point, shape->radius, shape->length / 2);
    default:
        return pl_nearest_on_capsule(point, shape->radius, 0);
    }
}

#endif
