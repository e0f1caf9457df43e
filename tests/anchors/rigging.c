#include "anchors/rigging.h"

#include "geometry/segment.h"

void route_to(route *path, plumb_vec3 point)
{
    assert_in_range(path->count, 0, COUNT_OF(path->points) - 1);
    path->points[path->count++] = point;
}

void route_round(route *path, plumb_vec3 center, float radius, float from, float to, float pitch)
{
    uint32_t pieces = (uint32_t)ceilf(fabsf(to - from) / (7.5f * PL_DEGREE));
    float out = (radius + LINE_RADIUS) / pl_cos(3.75f * PL_DEGREE);
    for (uint32_t i = 0; i <= pieces; i++) {
        float angle = pl_lerp(from, to, (float)i / (float)pieces);
        route_to(path, v3_add(center, v3(out * pl_cos(angle), out * pl_sin(angle),
                                         pitch * fabsf(angle - from) / TURN)));
    }
}

plumb_vec3 route_end(const route *path) { return path->points[path->count - 1]; }

plumb_rope_def light_line(void)
{
    plumb_rope_def def = default_rope();
    def.radius = LINE_RADIUS;
    def.density = 0.005f;
    return def;
}

plumb_rope_id add_route(rig *r, const plumb_rope_def *def, const route *path, plumb_body_id start,
                        plumb_body_id end)
{
    plumb_rope_def tied = *def;
    tied.path = path->points;
    tied.path_count = path->count;
    tied.start = start.bits ? PLUMB_END_BODY : def->start;
    tied.end = end.bits ? PLUMB_END_BODY : def->end;
    tied.start_body = start;
    tied.end_body = end;
    plumb_rope_id rope = rig_add_rope(r, &tied);
    assert_ok(plumb_world_find_bends(r->world));
    return rope;
}

plumb_quat along_z(void) { return quat_about(v3(1, 0, 0), PL_PI / 2); }

obstacle add_bar(rig *r, plumb_vec3 center, float radius, float friction)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, center);
    def.pose.rotation = along_z();
    def.friction = friction;
    return add_obstacle(r, &def, CYLINDER, v3(2 * radius, 2, 2 * radius));
}

plumb_body_id add_load(rig *r, plumb_vec3 position, float mass)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_DYNAMIC, position);
    def.mass = mass;
    def.collision_mask = 0;
    return rig_add_solid(r, &def, sphere_part(0.04f));
}

plumb_body_id add_mover(rig *r, plumb_vec3 position)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_KINEMATIC, position);
    def.collision_mask = 0;
    return rig_add_solid(r, &def, sphere_part(0.02f));
}

void move_to(rig *r, plumb_body_id body, plumb_vec3 position)
{
    rig_set_velocity(r, body, v3_scale(v3_sub(position, place_of(r, body)), 1 / r->dt), v3_zero());
}

plumb_vec3 place_of(const rig *r, plumb_body_id body) { return rig_body(r, body).pose.position; }

plumb_grip_def default_grip(void)
{
    plumb_grip_def def;
    assert_ok(plumb_grip_def_init(&def, sizeof def));
    return def;
}

plumb_grip_id grab(rig *r, plumb_rope_id rope, const plumb_grip_def *def)
{
    plumb_grip_def placed = *def;
    placed.point = def->body.bits ? def->point : rig_to_world(r, def->point);
    plumb_grip_id grip = {0};
    assert_ok(plumb_grip_create(r->world, rope, &placed, &grip));
    return grip;
}

plumb_grip_id grab_by_hand(rig *r, plumb_rope_id rope, plumb_vec3 point)
{
    plumb_grip_def def = default_grip();
    def.point = point;
    return grab(r, rope, &def);
}

void aim_hand(rig *r, plumb_grip_id hand, plumb_vec3 target)
{
    target = rig_to_world(r, target);
    assert_ok(plumb_grip_set_target(r->world, hand, &target));
}

plumb_grip_info grip_info(const rig *r, plumb_grip_id grip)
{
    plumb_grip_info info = {.size = sizeof info};
    assert_ok(plumb_grip_read_info(r->world, grip, &info));
    info.position = rig_from_world(r, info.position);
    info.force = rig_turn_from_world(r, info.force);
    return info;
}

float distance_to_shape(const rope_shape *shape, plumb_vec3 point)
{
    float least = INFINITY;
    for (uint32_t i = 0; i + 1 < shape->count; i++) {
        plumb_vec3 edge = v3_sub(shape->points[i + 1], shape->points[i]);
        float share = pl_share_nearest_point(shape->points[i], edge, point);
        least = pl_min(least, v3_distance(v3_add_scaled(shape->points[i], edge, share), point));
    }
    return least;
}

float step_and_measure_jolt(rig *r, plumb_rope_id rope)
{
    rope_shape before = rig_shape(r, rope);
    rig_step(r);
    rope_shape after = rig_shape(r, rope);
    float most = 0;
    for (uint32_t i = 0; i < after.count; i++) {
        most = pl_max(most, distance_to_shape(&before, after.points[i]));
    }
    return most;
}
