/* The orbit camera. Its view is alignment × orbit: only the alignment knows of gravity. */
#ifndef PL_CAMERA_CAMERA_H
#define PL_CAMERA_CAMERA_H

#include "gravity/gravity.h"
#include "plumb/camera.h"

typedef struct pl_camera {
    uint32_t id;
    plumb_camera_def def;
    uint32_t started;

    float stick_yaw, stick_pitch;
    float mouse_yaw, mouse_pitch; /* not yet applied */
    float idle_time;              /* since the last input */

    plumb_quat alignment;
    plumb_vec3 target;
    plumb_vec3 lag; /* from the target to the focus */
    float yaw, pitch;
    float held_in, easing_speed; /* metres short of its full distance, and the rate of that */
    plumb_pose pose;
} pl_camera;

plumb_camera_def pl_camera_defaults(void);
plumb_status pl_camera_check(plumb_error *error, const plumb_camera_def *def);

/* Starts it as its def says. */
void pl_camera_start(pl_camera *camera, const pl_context *context, const pl_gravity *gravity);
void pl_camera_update(pl_camera *camera, const pl_context *context, const pl_gravity *gravity,
                      plumb_vec3 target, float seconds);
/* The view without its pitch. */
plumb_quat pl_camera_heading(const pl_camera *camera);
plumb_camera_info pl_camera_info(const pl_camera *camera);

/* Puts the camera behind its focus, or as near to there as solids allow. */
void pl_camera_place(pl_camera *camera, const pl_context *context, float seconds);

void pl_cameras_shift_origin(pl_pool *cameras, plumb_vec3 offset);
void pl_cameras_visit(pl_pool *cameras, pl_visitor *visitor);

#endif
