/* A scene as it runs: an engine and a world, built from a description. */
#ifndef SC_RUN_SIMULATION_H
#define SC_RUN_SIMULATION_H

#include "description.h"
#include "plumb/event.h"
#include "rig/plan.h"

typedef struct sc_lineage {
    uint32_t whole;      /* the described rope that this is, or is a piece of */
    uint32_t last_piece; /* on the whole: the number that its newest piece has */
} sc_lineage;

typedef struct sc_camera_state {
    sc_link follow;
    plumb_vec3 target; /* where it last saw it */
} sc_camera_state;

/* A hand's way along the path that an action gave it. */
typedef struct sc_route {
    uint64_t steps_done, steps_left; /* it is over, or there is none, when none are left */
    uint32_t action;
    plumb_vec3 from;
} sc_route;

/* Nothing points into this struct, so it can be moved. */
typedef struct sc_simulation {
    const sc_description *scene;
    sc_arena arena;
    plumb_engine *engine;
    const plumb_host *host;
    plumb_world *world;
    float dt;
    sc_rig_plan plan;
    struct sc_watch *watches; /* only while rigging */
    /* A copy that is never stepped, on which the timeline is tried out. Its bodies are not really
     * teleported or removed: the core refuses neither, and looks at every rope for each. */
    bool is_rehearsal;

    /* The contents' lists are these, with const added. */
    plumb_scene_contents contents;
    plumb_scene_field *fields;
    plumb_scene_body *bodies;
    plumb_scene_character *characters;
    plumb_scene_camera *cameras;
    plumb_scene_rope *ropes;
    plumb_scene_hand *hands;
    plumb_scene_grip *grips;

    plumb_vec3 *forces; /* for each body */
    bool has_forces;
    bool *jump_held; /* for each character */
    sc_camera_state *camera_states;
    sc_route *routes;     /* for each hand */
    sc_lineage *lineages; /* for each rope */
    uint32_t rope_capacity, grip_capacity;
    uint32_t rope_points; /* in all ropes, as they were made */
    sc_index rope_names;
    sc_index rope_ids, body_ids; /* to places; characters' bodies count on after the others */
    plumb_pin_id *pins;          /* null until one is made */

    sc_link viewer;
    uint32_t next_action;
    bool is_stepping;
    plumb_status host_status; /* of this step */
    plumb_event *events;
    uint32_t event_capacity;
} sc_simulation;

/* ---- build.c ---- */

/* Set `scene`, `is_rehearsal` and any special `plan`, and zero the rest. Call sc_demolish later,
 * even on a failure. */
plumb_status sc_build(sc_simulation *run, const plumb_scene_options *options,
                      plumb_scene_error *error);
void sc_demolish(sc_simulation *run);

/* Gives a zeroed simulation the same plan, engine and world as another, and lists of its own. Those
 * of ropes and grips are empty. Free only its arena afterward, even on a failure. */
plumb_status sc_copy_lists(const sc_simulation *from, sc_simulation *to, plumb_scene_error *error);

plumb_status sc_remove_body(sc_simulation *run, uint32_t place, plumb_scene_error *error);

/* ---- links.c ---- */

/* False when memory runs out. */
bool sc_remember_id(sc_simulation *run, sc_index *ids, uint32_t bits, uint32_t place);
/* PLUMB_SCENE_NONE if it is not there. */
uint32_t sc_place_of_id(const sc_index *ids, uint32_t bits);

/* Passes on the world's last error, at the item's key, if a call about it has failed. */
plumb_status sc_check(const sc_simulation *run, plumb_status status, sc_kind kind,
                      const sc_item *item, plumb_scene_error *error);

/* The body that an item's key links to: null for a link to anything else. Leaves `out_body` alone
 * if the item does not give that key, and refuses a body that has been removed. */
plumb_status sc_bind_body(const sc_simulation *run, const sc_item *item, const char *key,
                          sc_link link, plumb_body_id *out_body, plumb_scene_error *error);

/* Leaves `out_position` alone for a link that is nowhere, as a removed body is. */
void sc_locate(const sc_simulation *run, sc_link link, float blend, plumb_vec3 *out_position);

/* Points a camera's records, and its def, at what an item says to follow. */
plumb_status sc_bind_camera(sc_simulation *run, uint32_t place, const sc_camera *camera,
                            plumb_camera_def *def, plumb_scene_error *error);
void sc_bind_input(sc_simulation *run, uint32_t place, sc_link input, plumb_character_def *def);

/* ---- ropes.c ---- */

plumb_status sc_enlist_rope(sc_simulation *run, plumb_scene_rope rope, sc_lineage lineage,
                            plumb_scene_error *error);
plumb_status sc_build_rope(sc_simulation *run, uint32_t place, plumb_scene_error *error);
/* Its place in the list. `source` is where the file names it. */
plumb_status sc_find_piece(sc_simulation *run, sc_piece piece, sc_mark source, uint32_t *out_place,
                           plumb_scene_error *error);
plumb_status sc_act_on_rope(sc_simulation *run, const sc_action *action, plumb_scene_error *error);
plumb_status sc_act_on_pin(sc_simulation *run, const sc_action *action, plumb_scene_error *error);
plumb_status sc_cut(sc_simulation *run, uint32_t place, float at, sc_mark source,
                    plumb_scene_error *error);
/* Names the pieces of the ropes that broke in the last step. */
plumb_status sc_adopt_broken_pieces(sc_simulation *run, plumb_scene_error *error);

/* ---- grips.c ---- */

plumb_status sc_enlist_grip(sc_simulation *run, plumb_grip_id id, sc_link holder,
                            plumb_scene_error *error);
/* Of `given`, only the keys that the action gives count. */
plumb_status sc_grab(sc_simulation *run, const sc_action *action, sc_link holder,
                     plumb_rope_id rope, const plumb_grip_def *given, plumb_scene_error *error);
/* A rope's verbs `release`, `grip` and `grab`, in that order. */
plumb_status sc_act_on_grips(sc_simulation *run, const sc_action *action, plumb_rope_id rope,
                             plumb_scene_error *error);
/* Marks the grips that went in the last step, and drops those that went before. */
void sc_review_grips(sc_simulation *run);

/* ---- hands.c ---- */

plumb_status sc_act_on_hand(sc_simulation *run, const sc_action *action, plumb_scene_error *error);
plumb_status sc_move_hands(sc_simulation *run);

/* ---- timeline.c ---- */

plumb_status sc_act(sc_simulation *run, const sc_action *action, plumb_scene_error *error);
/* Applies the actions of the step that is about to start. */
plumb_status sc_play_timeline(sc_simulation *run, plumb_scene_error *error);
/* Applies every action to a copy of the scene, so that the core refuses now what it would later. */
plumb_status sc_rehearse(const sc_description *scene, const plumb_scene_options *options,
                         plumb_scene_error *error);

/* ---- step.c ---- */

plumb_status sc_step_begin(sc_simulation *run, plumb_scene_error *error);
plumb_status sc_step_finish(sc_simulation *run, plumb_scene_error *error);
plumb_status sc_update_cameras(sc_simulation *run, float seconds, float blend,
                               plumb_scene_error *error);
plumb_status sc_hash_state(const sc_simulation *run, uint64_t *out_hash);

static inline plumb_body_state sc_state_of(const sc_simulation *run, plumb_body_id body)
{
    plumb_body_state state;
    run->host->read_states(run->host->context, &body, 1, &state);
    return state;
}

#endif
