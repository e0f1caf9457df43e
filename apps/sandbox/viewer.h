/* Where the player looks from: an orbit camera of the library's, or else a turntable. */
#ifndef SANDBOX_VIEWER_H
#define SANDBOX_VIEWER_H

#include "plumb/scene.h"
#include "render/view.h"
#include "sandbox/turntable.h"

typedef struct viewer {
    plumb_scene *scene;
    plumb_camera_id camera; /* null for the turntable */
    uint32_t index;         /* the camera's in the scene; PLUMB_SCENE_NONE if it is our own */
    turntable table;
    float field_of_view; /* the turntable's; 0 for the usual one */
    bool looking;        /* the player holds the camera's stick */
} viewer;

/* What the player does to the view in a frame. */
typedef struct viewer_input {
    float look[2], turn[2], pan[2], zoom; /* as in `controls` */
    float rise;                           /* pans along up, from -1 to 1 */
    float slide[2]; /* drags the picture right and down, by shares of its height */
    float aspect;
} viewer_input;

/* The scene's first camera, or its `view`, or a framing of it. An eye or a target, where not null,
 * overrides those. */
plumb_status viewer_for_picture(viewer *out, plumb_scene *scene, float aspect,
                                const plumb_vec3 *eye, const plumb_vec3 *target,
                                plumb_error *error);
/* The same, but a scene's first character is always followed: if need be, by a new camera. */
plumb_status viewer_for_play(viewer *out, plumb_scene *scene, float aspect, plumb_error *error);

/* A turntable that sees what this viewer sees, and needs no scene. */
viewer viewer_detached(const viewer *eye);
/* Brings a turntable to a box, and stands it upright there. An `up` of zero keeps its own. */
void viewer_look_at(viewer *eye, plumb_bounds subject, plumb_vec3 up);

/* Call it once a frame, before plumb_scene_update_cameras. */
void viewer_update(viewer *eye, const viewer_input *asked, float seconds, float blend);

/* Fills in all but the sun and the sky. */
render_view viewer_view(const viewer *eye);

#endif
