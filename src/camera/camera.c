/* Where the camera looks: its alignment, its focus and its orbit angles. */
#include "camera/camera.h"

#include "body/drag.h"
#include "gravity/up.h"

/* A frame is taken in slices no longer than this, so that a slow frame rate gives the same path. */
#define LONGEST_SLICE (1.0f / 200)
/* The focus's speed from which the camera swings behind it at the full rate. */
#define FULL_SWING_SPEED 2.0f

static float wrap_angle(float angle)
{
    return angle - 2 * PL_PI * floorf(angle / (2 * PL_PI) + 0.5f);
}

static plumb_vec3 focus_of(const pl_camera *camera) { return v3_add(camera->target, camera->lag); }

static plumb_vec3 level_up(const pl_camera *camera)
{
    return quat_rotate(camera->alignment, v3(0, 1, 0));
}

plumb_quat pl_camera_heading(const pl_camera *camera)
{
    return quat_mul(camera->alignment, quat_about(v3(0, -1, 0), camera->yaw));
}

/* A flip rolls the view about its heading, so that whoever runs ahead goes on running ahead. */
static void align_with_gravity(pl_camera *camera, const pl_gravity *gravity, float dt)
{
    plumb_vec3 from = level_up(camera);
    plumb_vec3 to = pl_up_or(pl_gravity_at(gravity, focus_of(camera)), from);
    plumb_vec3 ahead = quat_rotate(pl_camera_heading(camera), v3(0, 0, -1));
    plumb_quat turn = pl_turn_toward(from, to, ahead, camera->def.up_speed * dt);
    camera->alignment = quat_normalize(quat_mul(turn, camera->alignment));
}

/* The target moves evenly by `travel` while the lag decays. Returns how far the focus moves. */
static plumb_vec3 trail_target(pl_camera *camera, plumb_vec3 travel, float dt)
{
    plumb_vec3 lag = v3_zero();
    if (camera->def.focus_centering < 1) {
        float decay = -pl_log(1 - camera->def.focus_centering) * dt;
        lag = v3_add_scaled(v3_scale(camera->lag, pl_exp(-decay)), travel, -pl_mean_decay(decay));
    }
    lag = v3_limit(lag, camera->def.focus_radius);
    plumb_vec3 moved = v3_add(travel, v3_sub(lag, camera->lag));
    camera->lag = lag;
    return moved;
}

static void turn_orbit(pl_camera *camera, float yaw, float pitch)
{
    camera->yaw = wrap_angle(camera->yaw + yaw);
    camera->pitch = pl_clamp(camera->pitch + pitch, camera->def.min_pitch, camera->def.max_pitch);
}

static void swing_behind(pl_camera *camera, plumb_vec3 focus_velocity, float dt)
{
    plumb_vec3 local = quat_unrotate(camera->alignment, focus_velocity);
    float speed = sqrtf(local.x * local.x + local.z * local.z);
    float wanted = wrap_angle(pl_atan2(local.x, -local.z) - camera->yaw);
    float off_line = pl_min(fabsf(wanted), PL_PI - fabsf(wanted));
    float most = camera->def.rotation_speed * dt * pl_min(1, speed / FULL_SWING_SPEED);
    if (off_line < camera->def.align_smooth_range) {
        most *= pl_max(off_line, 0) / camera->def.align_smooth_range;
    }
    turn_orbit(camera, pl_clamp(wanted, -most, most), 0);
}

static void orbit(pl_camera *camera, plumb_vec3 focus_velocity, float dt)
{
    if (camera->stick_yaw != 0 || camera->stick_pitch != 0) {
        float turn = camera->def.rotation_speed * dt;
        turn_orbit(camera, camera->stick_yaw * turn, camera->stick_pitch * turn);
        camera->idle_time = 0;
        return;
    }
    camera->idle_time += dt;
    if (camera->idle_time > camera->def.align_delay) {
        swing_behind(camera, focus_velocity,
                     pl_min(dt, camera->idle_time - camera->def.align_delay));
    }
}

void pl_camera_start(pl_camera *camera, const pl_context *context, const pl_gravity *gravity)
{
    const plumb_camera_def *def = &camera->def;
    plumb_vec3 last_up = camera->started ? level_up(camera) : v3(0, 1, 0);
    plumb_vec3 up = pl_up_or(pl_gravity_at(gravity, def->target), last_up);
    *camera = (pl_camera){
        .id = camera->id,
        .def = *def,
        .started = 1,
        .stick_yaw = camera->stick_yaw,
        .stick_pitch = camera->stick_pitch,
        .alignment = pl_rotation_facing(pl_level(def->forward, up), up),
        .target = def->target,
        .pitch = pl_clamp(def->pitch, def->min_pitch, def->max_pitch),
    };
    pl_camera_place(camera, context, 0);
}

void pl_camera_update(pl_camera *camera, const pl_context *context, const pl_gravity *gravity,
                      plumb_vec3 target, float seconds)
{
    turn_orbit(camera, camera->mouse_yaw, camera->mouse_pitch);
    bool mouse_moved = camera->mouse_yaw != 0 || camera->mouse_pitch != 0;
    camera->mouse_yaw = camera->mouse_pitch = 0;
    if (mouse_moved) {
        camera->idle_time = -seconds; /* the input lasted through this frame */
    }

    uint32_t slices = (uint32_t)(seconds / LONGEST_SLICE) + 1;
    float dt = seconds / (float)slices;
    plumb_vec3 start = camera->target;
    plumb_vec3 travel = v3_scale(v3_sub(target, start), 1 / (float)slices);
    for (uint32_t i = 1; i <= slices; i++) {
        plumb_vec3 moved = trail_target(camera, travel, dt);
        camera->target = v3_add_scaled(start, travel, (float)i);
        if (dt > 1e-9f) {
            align_with_gravity(camera, gravity, dt);
            orbit(camera, v3_scale(moved, 1 / dt), dt);
        }
    }
    camera->target = target;
    pl_camera_place(camera, context, seconds);
}

plumb_camera_info pl_camera_info(const pl_camera *camera)
{
    return (plumb_camera_info){
        .pose = camera->pose,
        .forward = quat_rotate(camera->pose.rotation, v3(0, 0, -1)),
        .up = quat_rotate(camera->pose.rotation, v3(0, 1, 0)),
        .focus = focus_of(camera),
        .level_up = level_up(camera),
        .yaw = camera->yaw,
        .pitch = camera->pitch,
        .obstructed = camera->held_in > 0,
    };
}

void pl_cameras_shift_origin(pl_pool *cameras, plumb_vec3 offset)
{
    pl_camera *camera = NULL;
    for (uint32_t cursor = 0; (camera = pl_pool_next(cameras, &cursor)) != NULL;) {
        camera->def.target = v3_add(camera->def.target, offset);
        camera->target = v3_add(camera->target, offset);
        camera->pose.position = v3_add(camera->pose.position, offset);
    }
}

void pl_cameras_visit(pl_pool *cameras, pl_visitor *visitor)
{
    pl_camera *camera = NULL;
    pl_pool_visit_slots(cameras, sizeof *camera, visitor);
    for (uint32_t cursor = 0; (camera = pl_pool_next(cameras, &cursor)) != NULL;) {
        PL_VISIT_MEMBERS(visitor, camera, def, pose);
        if (pl_is_restoring(visitor)) {
            camera->id = pl_pool_id_before(cameras, cursor);
            pl_require_ok(visitor, pl_camera_check(&visitor->context->error, &camera->def));
            PL_REQUIRE_FINITE(visitor, camera, stick_yaw, pose, "a camera's view");
        }
    }
}
