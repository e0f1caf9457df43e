/* The orbit camera: it follows any point, and keeps the horizon level wherever up is.
 *
 * It works without a host, and then nothing obstructs it. All of these calls are also allowed
 * between plumb_world_post_step_begin and _finish, but for create and destroy. */
#ifndef PLUMB_CAMERA_H
#define PLUMB_CAMERA_H

#include "plumb/base.h"

typedef struct plumb_camera_def {
    uint32_t size;

    /* How it starts: behind `forward`, and aligned with gravity at the target, so make the fields
     * first. Only plumb_camera_create and plumb_camera_reset use these three. */
    plumb_vec3 target;
    plumb_vec3 forward; /* of any length but zero; (0, 0, -1) */
    float pitch;        /* -90 to 90 degrees, then held to the limits; positive looks down; 45 */

    float distance;        /* behind the focus, at least 0; 5 */
    float focus_radius;    /* how far the focus may trail the target, at least 0; 1 */
    float focus_centering; /* the share of that gap that closes in a second, 0 to 1; 0.5 */

    float min_pitch, max_pitch; /* -90 to 90 degrees, in order; -30 and 60 degrees */
    float rotation_speed;       /* at full stick, at least 0; 90 degrees a second */
    /* Seconds with no input before it swings behind the moving focus, 0 to infinity; 5. */
    float align_delay;
    /* Within this angle of straight away or toward it, it swings slower: 0 to 90 degrees; 45. */
    float align_smooth_range;
    float up_speed; /* of its turn to a new up, 0 to infinity; 360 degrees a second */

    /* The near plane, which never enters a solid. The first is `near` in scene files; windows.h
     * takes that word for a macro. */
    float near_distance; /* above 0; 0.3 */
    float field_of_view; /* vertical, 1 to 179 degrees; 60 degrees */
    float aspect;        /* width over height, 0.01 to 100; 16:9 */

    uint32_t obstruction_mask; /* the layers that it keeps out of; all */
    plumb_body_id ignore;      /* the target's own body, which does not obstruct it; null */
} plumb_camera_def;

PLUMB_API plumb_status plumb_camera_def_init(plumb_camera_def *def, uint32_t size);
PLUMB_API plumb_status plumb_camera_create(plumb_world *world, const plumb_camera_def *def,
                                           plumb_camera_id *out_camera);
/* Characters that took their input from it go on as if they named none. */
PLUMB_API plumb_status plumb_camera_destroy(plumb_world *world, plumb_camera_id camera);

/* To change a camera, get its def, edit it and set it. The next update shows the change. */
PLUMB_API plumb_status plumb_camera_get_def(const plumb_world *world, plumb_camera_id camera,
                                            plumb_camera_def *out_def);
PLUMB_API plumb_status plumb_camera_set_def(plumb_world *world, plumb_camera_id camera,
                                            const plumb_camera_def *def);

/* Sets the stick, which holds until it is set again. Each axis is limited to -1 to 1, and turns the
 * view at that share of `rotation_speed`. Positive looks right, and down. */
PLUMB_API plumb_status plumb_camera_look(plumb_world *world, plumb_camera_id camera, float yaw,
                                         float pitch);
/* For a mouse: turns the view by these angles at the next update. Calls add up. */
PLUMB_API plumb_status plumb_camera_turn(plumb_world *world, plumb_camera_id camera, float yaw,
                                         float pitch);

/* Call it once for each drawn frame, with the target's interpolated position and the frame's
 * length, 0 to 10 seconds. */
PLUMB_API plumb_status plumb_camera_update(plumb_world *world, plumb_camera_id camera,
                                           const plumb_vec3 *target, float seconds);

/* Starts it afresh behind `forward`, for a cut or after its target has teleported. */
PLUMB_API plumb_status plumb_camera_reset(plumb_world *world, plumb_camera_id camera,
                                          const plumb_vec3 *target, const plumb_vec3 *forward);

typedef struct plumb_camera_info {
    uint32_t size;
    plumb_pose pose;        /* the view looks along its -Z, with +Y up and +X right */
    plumb_vec3 forward, up; /* the view's axes */
    plumb_vec3 focus;
    plumb_vec3 level_up; /* the up that it is aligned with, which follows gravity's */
    float yaw, pitch;    /* about and from that up; yaw is -180 to 180 degrees */
    uint32_t obstructed; /* 1 while a solid holds it in, or it eases back out */
} plumb_camera_info;

PLUMB_API plumb_status plumb_camera_read_info(const plumb_world *world, plumb_camera_id camera,
                                              plumb_camera_info *out_info);

#endif
