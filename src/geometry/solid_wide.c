#include "geometry/solid.h"

PL_INLINE wide height_above(const pl_triangle *triangle, wide3 point)
{
    return w3_dot(w3_sub(point, w3_all(triangle->corners[0])), w3_all(triangle->normal));
}

/* From either side. A point in its plane counts as on the open side. */
static pl_nearest nearest_on_triangle(const pl_triangle *triangle, const wide3 *point)
{
    const plumb_vec3 *corners = triangle->corners;
    const plumb_vec3 edges[3] = {v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[1]),
                                 v3_sub(corners[0], corners[2])};
    wide height = height_above(triangle, *point);
    pl_nearest face = {w3_scale(w3_all(triangle->normal), w_sign(height)), w_abs(height)};
    wide least_inward = w_all(INFINITY);
    for (uint32_t i = 0; i < 3; i++) {
        wide3 inward = w3_all(v3_cross(triangle->normal, edges[i]));
        least_inward = w_min(least_inward, w3_dot(w3_sub(*point, w3_all(corners[i])), inward));
    }
    wide_mask by_edge = w_at_most(least_inward, w_zero());
    if (!w_any(by_edge)) {
        return face;
    }
    wide3 offset = pl_offset_from_segment(*point, corners[0], edges[0]);
    for (uint32_t i = 1; i < 3; i++) {
        wide3 other = pl_offset_from_segment(*point, corners[i], edges[i]);
        offset = w3_select(w_less(w3_dot(other, other), w3_dot(offset, offset)), other, offset);
    }
    return pl_nearest_select(by_edge, pl_nearest_by_offset(offset, face.normal), face);
}

/* Inside, the nearest face is the one whose plane is; outside, it is one that faces the point. */
PL_OUTLINE pl_nearest nearest_on_hull(const pl_solid *hull, const wide3 *point)
{
    pl_nearest inside = {w3_zero(), w_all(-INFINITY)};
    pl_nearest outside = {w3_zero(), w_all(INFINITY)};
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const pl_triangle *face = &hull->faces[i];
        if (v3_is_zero(face->normal)) {
            continue;
        }
        wide height = height_above(face, *point);
        inside = pl_nearest_select(w_greater(height, inside.distance),
                                   (pl_nearest){w3_all(face->normal), height}, inside);
        wide_mask may_be_nearer = w_and(w_positive(height), w_less(height, outside.distance));
        if (w_any(may_be_nearer)) {
            pl_nearest nearest = nearest_on_triangle(face, point);
            wide_mask is_nearer = w_and(may_be_nearer, w_less(nearest.distance, outside.distance));
            outside = pl_nearest_select(is_nearer, nearest, outside);
        }
    }
    return pl_nearest_select(w_at_most(inside.distance, w_zero()), inside, outside);
}

/* It needs only its axis, and no frame. */
PL_INLINE pl_nearest nearest_on_capsule(const pl_solid *solid, wide3 from_center)
{
    wide3 axis = w3_all(solid->y_axis);
    wide along = w_clamp(w3_dot(from_center, axis), w_all(-solid->half.y), w_all(solid->half.y));
    pl_nearest nearest =
        pl_nearest_by_offset(w3_sub_scaled(from_center, axis, along), w3_all(solid->x_axis));
    nearest.distance = w_sub(nearest.distance, w_all(solid->half.x));
    return nearest;
}

PL_INLINE pl_nearest nearest_on_shape(const pl_solid *solid, wide3 point)
{
    wide3 from_center = w3_sub(point, w3_all(solid->center));
    if (solid->kind == PL_SOLID_CAPSULE) {
        return nearest_on_capsule(solid, from_center);
    }
    pl_axes axes = pl_solid_axes(solid);
    wide3 local = w3_unrotate(&axes, from_center);
    pl_nearest nearest = solid->kind == PL_SOLID_BOX
                             ? pl_nearest_on_box(local, solid->half)
                             : pl_nearest_on_cylinder(local, solid->half.x, solid->half.y);
    nearest.normal = w3_rotate(&axes, nearest.normal);
    return nearest;
}

pl_nearest PL_WIDE(pl_nearest_on_solid)(const pl_solid *solid, const wide3 *point)
{
    if (solid->kind == PL_SOLID_TRIANGLE) {
        return nearest_on_triangle(&solid->triangle, point);
    }
    return solid->kind == PL_SOLID_HULL ? nearest_on_hull(solid, point)
                                        : nearest_on_shape(solid, *point);
}
