#include "sandbox/turntable.h"

#include "base/vec.h"
#include "gravity/up.h"

turntable turntable_between(plumb_vec3 eye, plumb_vec3 target, plumb_vec3 up)
{
    plumb_quat upright = pl_turn_toward(v3(0, 1, 0), up, v3(0, 0, 1), PL_PI);
    plumb_vec3 back = quat_unrotate(upright, v3_sub(eye, target));
    return (turntable){.target = target,
                       .level = quat_mul(upright, quat_about(v3(0, 1, 0), atan2f(back.x, back.z))),
                       .pitch = atan2f(back.y, hypotf(back.x, back.z)),
                       .distance = v3_length(back)};
}

void turntable_turn(turntable *table, float yaw, float pitch)
{
    table->level = quat_normalize(quat_mul(table->level, quat_about(v3(0, 1, 0), -yaw)));
    table->pitch = pl_clamp(table->pitch + pitch, -PL_PI / 2, PL_PI / 2);
}

void turntable_pan(turntable *table, float right, float forward)
{
    plumb_vec3 slide = quat_rotate(table->level, v3(right, 0, -forward));
    table->target = v3_add_scaled(table->target, slide, table->distance);
}

void turntable_slide(turntable *table, float right, float up)
{
    plumb_vec3 slide = quat_rotate(turntable_pose(table).rotation, v3(right, up, 0));
    table->target = v3_add_scaled(table->target, slide, table->distance);
}

plumb_pose turntable_pose(const turntable *table)
{
    plumb_quat rotation = quat_mul(table->level, quat_about(v3(1, 0, 0), -table->pitch));
    plumb_vec3 back = quat_rotate(rotation, v3(0, 0, table->distance));
    return pose_of(v3_add(table->target, back), rotation);
}
