/* The character: a dynamic body of the host, steered by setting its velocity, wherever up is.
 *
 * It pushes bodies, and bodies and ropes push and pull it. All of these calls need a host. */
#ifndef PLUMB_CHARACTER_H
#define PLUMB_CHARACTER_H

#include "plumb/shape.h"

typedef struct plumb_character_def {
    uint32_t size;

    /* Only plumb_character_create reads these two.
     *
     * The game makes the body: dynamic, with the shape that plumb_character_shape gives, centred on
     * its origin, with no friction, bounce or damping, and unable to turn. Sweep it, if it may move
     * by its radius in a step. Its mass, 70 kg for a person, decides how hard it pushes. */
    plumb_body_id body;
    plumb_vec3 forward; /* of any length but zero; (0, 0, -1). It is flattened across up */

    float radius; /* the body's, 1 mm to 1 km; 0.5 */
    float height; /* overall, of a capsule along up: at least two radii. 0, the default: a sphere */

    /* The camera whose view is the stick's frame. Null, the default, is the frame that
     * plumb_character_set_frame gave, or else the character's own forward. */
    plumb_camera_id input;

    float max_speed;          /* at least 0, as are all below; 10 */
    float acceleration;       /* m/s², on the ground; 10 */
    float air_acceleration;   /* 1 */
    float drag;               /* per second; 0 */
    float climb_speed;        /* on ropes; 1 */
    float swing_acceleration; /* what the stick gives it while it hangs on a rope; 3 */

    float jump_height;  /* 2 */
    uint32_t air_jumps; /* 0 */
    float coyote_time; /* seconds after leaving the ground in which it can still jump off it; 0.1 */
    float jump_buffer; /* seconds for which a press waits for a chance to jump; 0.1 */
    /* The share of its rising speed that a jump loses when the button is let go, 0 to 1; 0. */
    float jump_cut;

    float max_ground_angle; /* 0 to 90 degrees; 25 degrees */
    float max_stairs_angle; /* the same, on bodies marked as stairs; 50 degrees */
    float max_snap_speed;   /* faster than this, it flies off a crest; 100 */
    float probe_distance;   /* how far a snap reaches below the centre of its lower sphere; 1 */
    float step_height;      /* 0.3 */

    uint32_t probe_mask;     /* the layers that it snaps to; all */
    uint32_t collision_mask; /* the layers that it touches: give its body the same; all */
} plumb_character_def;

PLUMB_API plumb_status plumb_character_def_init(plumb_character_def *def, uint32_t size);

/* Checks a def, but for its body and its camera, and gives the shape that its body needs.
 * `out_error` may be null. */
PLUMB_API plumb_status plumb_character_shape(const plumb_character_def *def, plumb_shape *out_shape,
                                             plumb_error *out_error);

/* Takes charge of the def's body, which must not be added with plumb_body_add as well. To move it
 * at once, use plumb_body_teleport. The character goes when its body is removed. */
PLUMB_API plumb_status plumb_character_create(plumb_world *world, const plumb_character_def *def,
                                              plumb_character_id *out_character);
/* The body stays in the host, under the host's own gravity. */
PLUMB_API plumb_status plumb_character_destroy(plumb_world *world, plumb_character_id character);

/* To change a character, get its def, edit it and set it. If you change its radius or height,
 * change its body's shape to match. */
PLUMB_API plumb_status plumb_character_get_def(const plumb_world *world,
                                               plumb_character_id character,
                                               plumb_character_def *out_def);
PLUMB_API plumb_status plumb_character_set_def(plumb_world *world, plumb_character_id character,
                                               const plumb_character_def *def);

/* Input. These four may be called at any point of a step, and count from the next pre-step. */

/* Sets the stick, which holds until it is set again. It is limited to a length of 1. */
PLUMB_API plumb_status plumb_character_move(plumb_world *world, plumb_character_id character,
                                            float right, float forward);
/* Presses the jump button. The press is kept until a step sees it, and then for `jump_buffer`. */
PLUMB_API plumb_status plumb_character_jump(plumb_world *world, plumb_character_id character);
/* Lets go of the jump button. Needed only for `jump_cut`. */
PLUMB_API plumb_status plumb_character_release_jump(plumb_world *world,
                                                    plumb_character_id character);
/* The stick's frame, for a character with no `input` camera: +X is right and -Z is forward,
 * flattened across up. It holds until it is set again. Null goes back to its own forward. */
PLUMB_API plumb_status plumb_character_set_frame(plumb_world *world, plumb_character_id character,
                                                 const plumb_quat *rotation);

/* What holds a character up. */
enum {
    PLUMB_SUPPORT_NONE = 0,
    PLUMB_SUPPORT_GROUND = 1, /* contacts within the angle limit, or the edge of a step */
    PLUMB_SUPPORT_SNAP = 2,   /* ground just below, which it is held to */
    PLUMB_SUPPORT_CREVICE = 3 /* steep contacts that together make ground */
};

typedef struct plumb_character_info {
    uint32_t size;
    plumb_body_id body;
    plumb_vec3 position; /* of its centre */
    plumb_vec3 velocity;
    plumb_vec3 up;              /* unit */
    plumb_vec3 forward;         /* its own: unit, across up, and not turned by walking */
    uint32_t grounded;          /* 1 if it has support */
    uint32_t support;           /* PLUMB_SUPPORT_... */
    plumb_body_id ground_body;  /* null with no support */
    plumb_vec3 ground_normal;   /* up, with no support */
    plumb_vec3 ground_velocity; /* where it stands; zero with no support */
    uint32_t on_steep;          /* 1 if it touches something too steep to stand on */
    uint32_t air_jumps_left;
} plumb_character_info;

/* Its place and velocity after the last step, and the support that it had in that step. */
PLUMB_API plumb_status plumb_character_read_info(const plumb_world *world,
                                                 plumb_character_id character,
                                                 plumb_character_info *out_info);

/* Its pose, for drawing and for a camera's target: +Y is its up and -Z its own forward. `blend`
 * runs from 0, before the last step, to 1, after it. */
PLUMB_API plumb_status plumb_character_read_pose(const plumb_world *world,
                                                 plumb_character_id character, float blend,
                                                 plumb_pose *out_pose);

#endif
