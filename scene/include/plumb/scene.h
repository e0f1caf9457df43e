/* Scene files, loaded into a running simulation: an engine, a world, and the scene's timeline.
 *
 * docs/scenes.md describes the files. Here, as in the core, angles are radians. One thread at a
 * time may use a scene. What a scene hands out, it owns. */
#ifndef PLUMB_SCENE_H
#define PLUMB_SCENE_H

#include "plumb/anchor.h"
#include "plumb/engine.h"
#include "plumb/tube.h"
#include "plumb/world.h"

typedef struct plumb_scene plumb_scene;

/* All zeros gives the defaults. */
typedef struct plumb_scene_options {
    const char *host; /* one of plumb_engine_name's; null is the default */
    uint32_t threads; /* 0 is one for each core */
    uint32_t simd;    /* PLUMB_SIMD_... */
} plumb_scene_options;

/* Why a scene could not be loaded or stepped. */
typedef struct plumb_scene_error {
    uint32_t bad_input;    /* 1 if the file or the options are at fault; 0 if the system is */
    uint32_t line, column; /* from 1; both 0 when the fault has no place in the file */
    char file[1024];       /* the scene's path, as it was given; or empty */
    char message[512];     /* what is wrong, and what would be right */
} plumb_scene_error;

/* Writes "FILE:LINE:COLUMN: message", less what the error lacks, cut to fit. Returns `buffer`. */
PLUMB_API const char *plumb_scene_error_text(const plumb_scene_error *error, char *buffer,
                                             size_t capacity);

/* Reads a file, checks all of it, timeline included, and builds its world. `options` may be null,
 * and so may `out_error`, here and below. */
PLUMB_API plumb_status plumb_scene_load(const char *path, const plumb_scene_options *options,
                                        plumb_scene **out_scene, plumb_scene_error *out_error);

/* The same, for `size` bytes in memory. `path` names them in errors, and mesh files are looked for
 * beside it. */
PLUMB_API plumb_status plumb_scene_load_text(const char *path, const void *text, size_t size,
                                             const plumb_scene_options *options,
                                             plumb_scene **out_scene, plumb_scene_error *out_error);

/* Starts again from step 0, without reading the file. The world, the host, the lists and all ids
 * are new; on a failure the old ones stay. */
PLUMB_API plumb_status plumb_scene_reset(plumb_scene *scene, plumb_scene_error *out_error);

/* Null is ignored. */
PLUMB_API void plumb_scene_destroy(plumb_scene *scene);

/* Use the world as a game would, but leave stepping it, and cutting or destroying what the
 * file made, to the scene. */
PLUMB_API plumb_world *plumb_scene_world(const plumb_scene *scene);
PLUMB_API const plumb_host *plumb_scene_host(const plumb_scene *scene);

/* ---- Stepping ---- */

/* One step of 1 / rate seconds: the two calls below, one after the other. */
PLUMB_API plumb_status plumb_scene_step(plumb_scene *scene, plumb_scene_error *out_error);

/* Applies the timeline and the characters' input, steps the host, and starts the ropes on the
 * workers. Until the finish, cameras can be updated, and ropes read as of the last step. */
PLUMB_API plumb_status plumb_scene_step_begin(plumb_scene *scene, plumb_scene_error *out_error);
PLUMB_API plumb_status plumb_scene_step_finish(plumb_scene *scene, plumb_scene_error *out_error);

/* Moves every camera on by a frame of `seconds`, following its target at `blend`: from 0, before
 * the last step, to 1, after it. Stepping never does this. The first camera is the ropes' viewer,
 * unless the file names another. */
PLUMB_API plumb_status plumb_scene_update_cameras(plumb_scene *scene, float seconds, float blend,
                                                  plumb_scene_error *out_error);

/* ---- Input. Allowed at any time; `index` is a place in the contents' lists. ---- */

/* Holds a character's stick, each axis from -1 to 1, until this or the timeline sets it again. */
PLUMB_API plumb_status plumb_scene_set_move(plumb_scene *scene, uint32_t index, float right,
                                            float forward);
/* The jump button: going from 0 to 1 is a press, which is kept until a step takes it. */
PLUMB_API plumb_status plumb_scene_set_jump(plumb_scene *scene, uint32_t index, uint32_t held);
/* Holds a camera's stick, each axis from -1 to 1. Positive looks right, and down. */
PLUMB_API plumb_status plumb_scene_set_look(plumb_scene *scene, uint32_t index, float yaw,
                                            float pitch);
/* Turns a camera by so many radians at its next update, as a mouse does. Calls add up. */
PLUMB_API plumb_status plumb_scene_turn_camera(plumb_scene *scene, uint32_t index, float yaw,
                                               float pitch);

/* ---- Acting on a scene. Between steps only. ---- */

/* Does now what a timeline's action would: "{rope: line, reel: 0.5}". It has no `at`, and cannot
 * add pins or give a hand a path. An error's line and column are in `action`. One that is refused
 * at a later key has done its earlier ones. */
PLUMB_API plumb_status plumb_scene_act(plumb_scene *scene, const char *action,
                                       plumb_scene_error *out_error);

/* Cuts a rope `at` metres from its start. The other piece goes to the end of the list. */
PLUMB_API plumb_status plumb_scene_cut(plumb_scene *scene, uint32_t index, float at,
                                       plumb_scene_error *out_error);

/* ---- Contents. Names are UTF-8. What the file leaves unnamed is "body#3" and so on. ---- */

#define PLUMB_SCENE_NONE 0xFFFFFFFFu /* no place in a list */

/* The kinds of item in a file. */
enum {
    PLUMB_ITEM_SCENE = 0, /* the top level */
    PLUMB_ITEM_FIELD = 1,
    PLUMB_ITEM_BODY = 2,
    PLUMB_ITEM_CHARACTER = 3,
    PLUMB_ITEM_CAMERA = 4,
    PLUMB_ITEM_ROPE = 5,
    PLUMB_ITEM_HAND = 6
};

typedef struct plumb_scene_color {
    uint32_t given;         /* 0 if the file leaves the choice to the renderer */
    float red, green, blue; /* sRGB, 0 to 1 */
} plumb_scene_color;

/* The pattern that a surface is drawn with. */
enum {
    PLUMB_FINISH_AUTO = 0, /* the renderer's choice */
    PLUMB_FINISH_TILES = 1,
    PLUMB_FINISH_PLAIN = 2,
    PLUMB_FINISH_PLANKS = 3,
    PLUMB_FINISH_WOOD = 4,
    PLUMB_FINISH_METAL = 5,
    PLUMB_FINISH_STONE = 6,
    PLUMB_FINISH_GRASS = 7,
    PLUMB_FINISH_WATER = 8,
    PLUMB_FINISH_CRATE = 9,
    PLUMB_FINISH_CLOTH = 10
};

typedef struct plumb_scene_look {
    plumb_scene_color color; /* where none is given, the body's */
    uint32_t finish;         /* PLUMB_FINISH_... */
} plumb_scene_look;

/* Where to look from when there is no camera. */
typedef struct plumb_scene_view {
    uint32_t given; /* 0 if the file leaves the choice to the renderer */
    plumb_vec3 eye, target;
    float field_of_view; /* vertical; 0 if the file gives none */
} plumb_scene_view;

typedef struct plumb_scene_field {
    const char *name;
    plumb_field_id id;
} plumb_scene_field;

/* plumb_body_read_poses and plumb_body_read_activity take any that is not static or removed. */
typedef struct plumb_scene_body {
    const char *name;
    plumb_body_id id;
    uint32_t motion; /* PLUMB_MOTION_... */
    plumb_pose pose; /* as loaded or last teleported: a static body's present one */
    const plumb_part *parts;
    const plumb_scene_look *looks; /* one for each part */
    uint32_t part_count;
    uint32_t hollow;  /* 1 for a hollow sphere: its one part is a mesh that faces inward */
    uint32_t removed; /* 1 once the timeline has removed it; its id is then stale */
    plumb_scene_color color;
} plumb_scene_body;

typedef struct plumb_scene_character {
    const char *name;
    plumb_character_id id;
    plumb_body_id body;
    plumb_shape shape; /* a sphere or a capsule */
    uint32_t input;    /* the camera that its stick is relative to, or PLUMB_SCENE_NONE */
    plumb_scene_color color;
} plumb_scene_character;

typedef struct plumb_scene_camera {
    const char *name;
    plumb_camera_id id;
    uint32_t character; /* the one that it follows, or PLUMB_SCENE_NONE */
} plumb_scene_camera;

typedef struct plumb_scene_rope {
    const char *name;
    plumb_rope_id id;
    uint32_t parent; /* the rope that it was cut or broke from, or PLUMB_SCENE_NONE */
    plumb_scene_color color;
    plumb_tube_def tube;
} plumb_scene_rope;

/* A tracked hand, which the timeline moves. */
typedef struct plumb_scene_hand {
    const char *name;
    plumb_vec3 target, velocity;
    plumb_grip_id grip; /* its latest, which may be gone */
} plumb_scene_hand;

/* A grip that an action made. */
typedef struct plumb_scene_grip {
    const char *holder; /* its name */
    plumb_grip_id id;
    uint32_t kind, index; /* of the holder: a body, a character or a hand */
    uint32_t released;    /* 1 if it went in the last step: it is listed for that step's events */
} plumb_scene_grip;

/* Each list is in the file's order, and its items keep their places. But the ropes' list grows when
 * one is cut or breaks, and grips come and go: read those two again after each step or action. */
typedef struct plumb_scene_contents {
    const char *host; /* the engine's name */
    double rate;      /* steps a second */
    uint64_t steps;   /* finished so far */
    const plumb_scene_field *fields;
    const plumb_scene_body *bodies;
    const plumb_scene_character *characters;
    const plumb_scene_camera *cameras;
    const plumb_scene_rope *ropes;
    const plumb_scene_hand *hands;
    const plumb_scene_grip *grips;
    uint32_t field_count, body_count, character_count, camera_count, rope_count, hand_count;
    uint32_t grip_count;
    uint32_t action_count; /* in the timeline */
    plumb_scene_view view;
} plumb_scene_contents;

/* The result lasts as long as the scene, and is always up to date. Null for null. */
PLUMB_API const plumb_scene_contents *plumb_scene_read(const plumb_scene *scene);

/* The name for an id that an event or a query gave; null if the scene did not make it. A
 * character's body has the character's name. */
PLUMB_API const char *plumb_scene_body_name(const plumb_scene *scene, plumb_body_id body);
PLUMB_API const char *plumb_scene_rope_name(const plumb_scene *scene, plumb_rope_id rope);

/* A hash of the world's state, and of every body's in the host. Between steps only. */
PLUMB_API plumb_status plumb_scene_hash(const plumb_scene *scene, uint64_t *out_hash);

#endif
