/* Characters: dynamic bodies of the host, steered by setting their velocities. */
#ifndef PL_CHARACTER_CHARACTER_H
#define PL_CHARACTER_CHARACTER_H

#include "body/body.h"
#include "plumb/character.h"

typedef struct pl_support {
    uint32_t kind; /* PLUMB_SUPPORT_... */
    plumb_body_id body;
    plumb_vec3 normal;
    plumb_vec3 velocity;
} pl_support;

typedef struct pl_stance {
    plumb_vec3 position, up, forward;
} pl_stance;

enum { PL_HOLDS_NOTHING, PL_HOLDS_ROPE, PL_HAULED_BY_ROPE };

typedef struct pl_character {
    uint32_t id;
    plumb_character_def def;
    float least_ground_dot, least_stairs_dot; /* the cosines of its angle limits */

    float climb, stick_right, stick_forward;
    uint32_t jump_pressed, jump_held;
    uint32_t has_frame;
    plumb_quat frame;

    pl_stance before, now;
    plumb_vec3 velocity; /* after the last step */
    plumb_vec3 gravity;
    /* Its velocity for this step is `intended` + `guidance`, and the second lasts only so long. */
    plumb_vec3 intended, guidance;

    pl_support support;     /* with none, all but the kind are those of the last that it had */
    plumb_vec3 face_normal; /* the last ground normal that was found not to be an edge's */
    uint32_t on_steep;
    uint32_t open_steps; /* for which, and for how far, its last query found only the ground */
    float open_distance;
    uint32_t placed; /* it was made or teleported, and has not stepped since */

    float air_time;     /* since it last had support */
    float since_launch; /* since it jumped, or the game threw it */
    float press_age;    /* of a press that waits for a chance; negative with none */
    uint32_t launched;  /* and has had no support since */
    uint32_t rising;    /* in a jump */
    uint32_t may_cut;
    uint32_t air_jumps_used;
    uint32_t rope_hold; /* only while it moves; a jump ends it */
} pl_character;

/* Zeroed, it has no characters. */
typedef struct pl_characters {
    pl_pool pool;
    pl_body_index by_body; /* its places are characters' ids */
} pl_characters;

/* The other subjects, which a character reads. */
typedef struct pl_surroundings {
    const pl_gravity *gravity;
    const pl_bodies *bodies;
    const pl_pool *cameras;
} pl_surroundings;

plumb_character_def pl_character_defaults(void);
/* All but the body and the camera. */
plumb_status pl_character_check(plumb_error *error, const plumb_character_def *def);
plumb_shape pl_character_shape(const plumb_character_def *def);

plumb_status pl_character_create(pl_characters *characters, pl_context *context,
                                 const pl_surroundings *around, const plumb_character_def *def,
                                 plumb_character_id *out_character);
plumb_status pl_character_set(pl_character *character, pl_context *context,
                              const pl_surroundings *around, const plumb_character_def *def);
void pl_character_destroy(pl_characters *characters, pl_context *context, pl_character *character);
plumb_character_info pl_character_info(const pl_character *character);
plumb_pose pl_character_pose(const pl_character *character, float blend);

/* Null for a body that is no character's. */
pl_character *pl_character_of_body(const pl_characters *characters, plumb_body_id body);
void pl_characters_note_teleport(pl_characters *characters, const pl_context *context,
                                 const pl_gravity *gravity, plumb_body_id body);
void pl_characters_forget_body(pl_characters *characters, pl_context *context, plumb_body_id body);
void pl_characters_forget_camera(pl_characters *characters, plumb_camera_id camera);
void pl_characters_shift_origin(pl_characters *characters, plumb_vec3 offset);
void pl_characters_visit(pl_characters *characters, pl_visitor *visitor);
void pl_characters_free(pl_characters *characters, pl_context *context);

/* The stages before and after the host's step. */
void pl_characters_move(pl_characters *characters, pl_context *context,
                        const pl_surroundings *around, float dt);
void pl_characters_read_results(pl_characters *characters, const pl_context *context);

/* Turns its frame, and a capsule's body, to the up that its gravity gives. */
void pl_character_stand_up(pl_character *character, const pl_context *context, plumb_pose body);

#endif
