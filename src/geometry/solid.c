#include "geometry/solid.h"

static plumb_bounds place_triangle(pl_triangle *triangle, plumb_quat rotation, plumb_vec3 origin)
{
    plumb_vec3 *corners = triangle->corners;
    plumb_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = quat_rotate(rotation, v3_sub(corners[i], origin));
        bounds = bounds_include(bounds, corners[i]);
    }
    plumb_vec3 normal = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    plumb_vec3 size = bounds_size(bounds);
    bool is_sliver = v3_length(normal) < 1e-5f * v3_dot(size, size);
    triangle->normal = is_sliver ? v3_zero() : v3_unit_or(normal, v3_zero());
    return bounds;
}

static plumb_vec3 reach_of_shape(const plumb_shape *shape, const pl_axes *axes)
{
    plumb_vec3 along = v3_abs(axes->y);
    switch (shape->type) {
    case PLUMB_SHAPE_BOX: {
        plumb_vec3 sum =
            v3_add(v3_scale(v3_abs(axes->x), shape->size.x), v3_scale(along, shape->size.y));
        return v3_scale(v3_add_scaled(sum, v3_abs(axes->z), shape->size.z), 0.5f);
    }
    case PLUMB_SHAPE_CYLINDER: {
        plumb_vec3 across = v3(sqrtf(axes->x.x * axes->x.x + axes->z.x * axes->z.x),
                               sqrtf(axes->x.y * axes->x.y + axes->z.y * axes->z.y),
                               sqrtf(axes->x.z * axes->x.z + axes->z.z * axes->z.z));
        return v3_add_scaled(v3_scale(across, shape->radius), along, shape->length / 2);
    }
    case PLUMB_SHAPE_CAPSULE:
        return v3_add_scaled(v3_all(shape->radius), along, shape->length / 2);
    default:
        return v3_all(shape->radius);
    }
}

plumb_bounds pl_solid_place(pl_solid *solid, plumb_quat rotation, plumb_vec3 origin)
{
    if (solid->kind == PL_SOLID_TRIANGLE) {
        return place_triangle(&solid->triangle, rotation, origin);
    }
    if (solid->kind == PL_SOLID_HULL) {
        plumb_bounds bounds = bounds_empty();
        for (uint32_t i = 0; i < solid->face_count; i++) {
            bounds = bounds_join(bounds, place_triangle(&solid->faces[i], rotation, origin));
        }
        return bounds;
    }
    solid->center = quat_rotate(rotation, v3_sub(solid->center, origin));
    solid->axes = axes_of(quat_mul(rotation, solid->rotation));
    plumb_vec3 reach = reach_of_shape(&solid->shape, &solid->axes);
    return bounds_of(v3_sub(solid->center, reach), v3_add(solid->center, reach));
}
