#include "contact/obstacles.h"

obstacle add_obstacle(rig *r, const plumb_engine_body_def *def, obstacle_kind kind, plumb_vec3 size)
{
    static const uint32_t faces[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    plumb_vec3 corners[8];
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] = v3(size.x * ((float)(i & 1) - 0.5f), size.y * ((float)(i >> 1 & 1) - 0.5f),
                        size.z * ((float)(i >> 2) - 0.5f));
    }
    plumb_part parts[2] = {box_part(size)};
    plumb_engine_body_def body = *def;
    body.parts = parts;
    body.part_count = 1;
    if (kind == HULL || kind == MESH) {
        parts[0] = (plumb_part){.kind = kind == HULL ? PLUMB_PART_HULL : PLUMB_PART_MESH,
                                .pose = pose_identity(),
                                .point_count = 8,
                                .points = corners,
                                .triangle_count = kind == MESH ? 12 : 0,
                                .triangles = faces};
    } else if (kind == COMPOUND) {
        parts[0] = parts[1] = box_part(v3(size.x, size.y, size.z / 2));
        parts[0].pose.position.z = size.z / 4;
        parts[1].pose.position.z = -size.z / 4;
        body.part_count = 2;
    } else if (kind != BOX) {
        size.y = kind == SPHERE ? 0 : size.y;
        parts[0] = kind == SPHERE    ? sphere_part(size.x / 2)
                   : kind == CAPSULE ? capsule_part(size.x / 2, size.y)
                                     : cylinder_part(size.x / 2, size.y);
    }
    return (obstacle){kind, size, rig_add_body(r, &body)};
}

obstacle add_floor(rig *r, obstacle_kind kind, float friction)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, v3(0, -0.5f, 0));
    def.friction = friction;
    return add_obstacle(r, &def, kind, v3(40, 1, 40));
}

plumb_rope_def loose_rope(void)
{
    plumb_rope_def def = default_rope();
    def.start = PLUMB_END_FREE;
    def.drag = 0;
    return def;
}

static float local_distance(const obstacle *solid, plumb_vec3 point)
{
    plumb_vec3 half = v3_scale(solid->size, 0.5f);
    plumb_vec3 beyond = v3_sub(v3_abs(point), half);
    float from_axis = hypotf(point.x, point.z);
    if (solid->kind == CAPSULE || solid->kind == SPHERE) {
        return hypotf(from_axis, pl_max(beyond.y, 0)) - half.x;
    }
    if (solid->kind == CYLINDER) {
        beyond = v3(from_axis - half.x, beyond.y, -INFINITY);
    }
    return v3_length(v3_max(beyond, v3_zero())) + pl_min(v3_largest(beyond), 0);
}

float distance_to_obstacle(const rig *r, const obstacle *solid, plumb_vec3 point)
{
    return local_distance(solid, pose_unapply(rig_body(r, solid->body).pose, point));
}

/* The distance is convex along a link, so cutting off the further third finds its least. */
static float clearance_of_link(const obstacle *solid, plumb_vec3 a, plumb_vec3 b)
{
    for (int cut = 0; cut < 24; cut++) {
        plumb_vec3 near_a = v3_lerp(a, b, 1.0f / 3);
        plumb_vec3 near_b = v3_lerp(a, b, 2.0f / 3);
        if (local_distance(solid, near_a) < local_distance(solid, near_b)) {
            b = near_b;
        } else {
            a = near_a;
        }
    }
    return local_distance(solid, a);
}

float clearance_of_rope(const rig *r, const obstacle *solid, plumb_rope_id rope)
{
    plumb_pose pose = rig_body(r, solid->body).pose;
    rope_shape shape = rig_shape(r, rope);
    float least = INFINITY;
    for (uint32_t i = 0; i + 1 < shape.count; i++) {
        plumb_vec3 a = pose_unapply(pose, shape.points[i]);
        plumb_vec3 b = pose_unapply(pose, shape.points[i + 1]);
        if (local_distance(solid, a) - v3_distance(a, b) < least) {
            least = pl_min(least, clearance_of_link(solid, a, b));
        }
    }
    return least;
}
