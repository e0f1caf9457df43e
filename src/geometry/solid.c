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

void pl_solid_of_shape(pl_solid *solid, const plumb_shape *shape, const plumb_pose *pose)
{
    solid->center = pose->position;
    solid->rotation = pose->rotation;
    if (shape->type == PLUMB_SHAPE_BOX) {
        solid->kind = PL_SOLID_BOX;
        solid->half = v3_scale(shape->size, 0.5f);
        return;
    }
    solid->kind = shape->type == PLUMB_SHAPE_CYLINDER ? PL_SOLID_CYLINDER : PL_SOLID_CAPSULE;
    float length = shape->type == PLUMB_SHAPE_SPHERE ? 0 : shape->length;
    solid->half = v3(shape->radius, length / 2, shape->radius);
}

static plumb_vec3 reach_of_shape(const pl_solid *shape)
{
    plumb_vec3 along = v3_scale(v3_abs(shape->y_axis), shape->half.y);
    if (shape->kind == PL_SOLID_CAPSULE) {
        return v3_add(along, v3_all(shape->half.x));
    }
    plumb_vec3 x = shape->x_axis;
    plumb_vec3 z = pl_solid_axes(shape).z;
    if (shape->kind == PL_SOLID_BOX) {
        return v3_add_scaled(v3_add_scaled(along, v3_abs(x), shape->half.x), v3_abs(z),
                             shape->half.z);
    }
    plumb_vec3 across = v3(sqrtf(x.x * x.x + z.x * z.x), sqrtf(x.y * x.y + z.y * z.y),
                           sqrtf(x.z * x.z + z.z * z.z));
    return v3_add_scaled(along, across, shape->half.x);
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
    plumb_quat turn = quat_mul(rotation, solid->rotation);
    solid->x_axis = quat_rotate(turn, v3(1, 0, 0));
    solid->y_axis = quat_rotate(turn, v3(0, 1, 0));
    plumb_vec3 reach = reach_of_shape(solid);
    return bounds_of(v3_sub(solid->center, reach), v3_add(solid->center, reach));
}
