/* Where the camera is: behind its focus, unless its near plane would enter a solid.
 *
 * The sweep starts at the target, since the focus trails it and may be inside a wall. */
#include "camera/camera.h"

#define CLEARANCE 0.01f
/* Of a critically damped spring, which has gone 96% of the way after half a second. */
#define EASING_RATE 10.0f

static plumb_shape near_plane_box(const plumb_camera_def *def)
{
    float half_angle = def->field_of_view / 2;
    float height = 2 * def->near_distance * pl_sin(half_angle) / pl_cos(half_angle);
    plumb_vec3 size = v3_add(v3(height * def->aspect, height, 0), v3_all(2 * CLEARANCE));
    return (plumb_shape){.type = PLUMB_SHAPE_BOX, .size = size};
}

typedef struct probe {
    const plumb_host *host;
    plumb_shape box;
    plumb_quat view;
    plumb_query_filter filter;
} probe;

/* The nearest place at which the box is in no solid, or is as near to that as a few pushes get. */
static plumb_vec3 clear_place(const probe *with, plumb_vec3 place)
{
    const plumb_host *host = with->host;
    float longest_push = v3_length(with->box.size) / 2;
    for (int push = 0; push < 12; push++) {
        plumb_pose pose = pose_of(place, with->view);
        plumb_hit deepest;
        if (!host->overlap(host->context, &with->box, &pose, 0, &with->filter, &deepest, 1) ||
            deepest.distance > -CLEARANCE / 4) {
            break;
        }
        place = v3_add_scaled(place, deepest.normal, pl_min(-deepest.distance, longest_push));
    }
    return place;
}

/* How far the box can go. Engines now and then sweep so thin a box wrongly, so a ray checks it. */
static float free_distance(const probe *with, plumb_vec3 from, plumb_vec3 motion)
{
    const plumb_host *host = with->host;
    plumb_pose pose = pose_of(from, with->view);
    float distance = v3_length(motion);
    plumb_hit hit;
    if (host->cast_shape(host->context, &with->box, &pose, &motion, &with->filter, &hit)) {
        distance = pl_min(distance, hit.distance);
    }
    if (host->cast_ray(host->context, &from, &motion, &with->filter, &hit)) {
        distance = pl_clamp(hit.distance - CLEARANCE, 0, distance);
    }
    return distance;
}

static void ease_out(pl_camera *camera, float least, float seconds)
{
    float decay = pl_exp(-EASING_RATE * seconds);
    float drift = (camera->easing_speed + EASING_RATE * camera->held_in) * seconds;
    camera->held_in = (camera->held_in + drift) * decay;
    camera->easing_speed = (camera->easing_speed - EASING_RATE * drift) * decay;
    if (camera->held_in < least + 1e-3f) {
        camera->held_in = least;
        camera->easing_speed = 0;
    }
}

void pl_camera_place(pl_camera *camera, const pl_context *context, float seconds)
{
    const plumb_camera_def *def = &camera->def;
    plumb_quat view = quat_mul(pl_camera_heading(camera), quat_about(v3(-1, 0, 0), camera->pitch));
    plumb_vec3 back = quat_rotate(view, v3(0, 0, 1));
    plumb_vec3 offset = v3_add_scaled(camera->lag, back, def->distance);
    camera->pose = pose_of(v3_add(camera->target, offset), view);
    if (!context->has_host || def->obstruction_mask == 0) {
        camera->held_in = camera->easing_speed = 0;
        return;
    }

    /* A target that is slim, or is a bare point, can be nearer to a wall than the box is wide. */
    probe with = {&context->host, near_plane_box(def), view, {def->obstruction_mask, def->ignore}};
    plumb_vec3 start = clear_place(&with, camera->target);
    plumb_vec3 plane = v3_add_scaled(camera->pose.position, back, -def->near_distance);
    plumb_vec3 sweep = v3_sub(plane, start);
    float length = v3_length(sweep);
    ease_out(camera, length > 1e-5f ? length - free_distance(&with, start, sweep) : 0, seconds);
    camera->held_in = pl_min(camera->held_in, length);
    plane = clear_place(&with, v3_add_scaled(plane, v3_unit_or(sweep, back), -camera->held_in));
    camera->pose.position = v3_add_scaled(plane, back, def->near_distance);
}
