/* Applying actions. Within one, settings change first, then the pose, then the motion. */
#include "base/vec.h"
#include "read/schema.h"
#include "run/simulation.h"

typedef plumb_status actor(sc_simulation *run, const sc_action *action, plumb_scene_error *error);

/* Returns from an actor if a call to the core fails. */
#define TRY_CORE(call) PL_TRY(sc_check(run, call, action->target.kind, action->change, error))

/* Lays an action's settings over an item. True if that touched its def. */
static bool overlay(const sc_action *action, void *item)
{
    return sc_overlay(sc_table_of(action->target.kind), action->change, item) > 0;
}

static plumb_status act_on_scene(sc_simulation *run, const sc_action *action,
                                 plumb_scene_error *error)
{
    const sc_settings *change = (const sc_settings *)action->change;
    if (sc_gives(&change->item, "viewer")) {
        run->viewer = change->viewer;
        TRY_CORE(plumb_world_set_viewer(run->world, NULL));
    }
    if (sc_gives(&change->item, "wind")) {
        TRY_CORE(plumb_world_set_wind(run->world, &change->wind));
    }
    return PLUMB_OK;
}

static plumb_status act_on_field(sc_simulation *run, const sc_action *action,
                                 plumb_scene_error *error)
{
    plumb_field_id id = run->fields[action->target.place].id;
    sc_field now = {.def.size = sizeof now.def};
    TRY_CORE(plumb_field_get_def(run->world, id, &now.def));
    (void)overlay(action, &now);
    PL_TRY(sc_bind_body(run, action->change, "frame", now.frame, &now.def.frame, error));
    TRY_CORE(plumb_field_set_def(run->world, id, &now.def));
    return PLUMB_OK;
}

/* The pose and the motion, of a body or of a character's. */
static plumb_status move_body(sc_simulation *run, const sc_action *action, plumb_body_id body,
                              const plumb_engine_body_def *given, plumb_scene_error *error)
{
    const sc_item *item = action->change;
    plumb_body_state now = sc_state_of(run, body);
    bool has_position = sc_gives(item, "position");
    bool has_rotation = sc_gives(item, "rotation");
    if ((has_position || has_rotation) && !run->is_rehearsal) {
        plumb_pose pose = pose_of(has_position ? given->pose.position : now.pose.position,
                                  has_rotation ? given->pose.rotation : now.pose.rotation);
        TRY_CORE(plumb_body_teleport(run->world, body, &pose));
        now = sc_state_of(run, body);
    }
    bool has_velocity = sc_gives(item, "velocity");
    bool has_spin = sc_gives(item, "spin");
    if (!has_velocity && !has_spin) {
        return PLUMB_OK;
    }
    if (now.motion == PLUMB_MOTION_STATIC) {
        return SC_REFUSE(error, sc_mark_of(item->source, has_velocity ? "velocity" : "spin"),
                         "'%s' is static; give it a mass, or motion: kinematic", item->name);
    }
    plumb_body_velocity velocity = {has_velocity ? given->velocity : now.velocity,
                                    has_spin ? given->spin : now.spin};
    run->host->set_velocity(run->host->context, body, &velocity);
    run->host->wake(run->host->context, &body, 1);
    return PLUMB_OK;
}

static plumb_status act_on_body(sc_simulation *run, const sc_action *action,
                                plumb_scene_error *error)
{
    const sc_body *change = (const sc_body *)action->change;
    plumb_scene_body *body = &run->bodies[action->target.place];
    plumb_body_id id = body->id;
    PL_TRY(sc_bind_body(run, &change->item, "body", action->target, &id, error));

    sc_body now = {.def.size = sizeof now.def, .color = body->color};
    TRY_CORE(plumb_body_get_def(run->world, id, &now.def));
    if (overlay(action, &now)) {
        TRY_CORE(plumb_body_set_def(run->world, id, &now.def));
    }
    body->color = now.color;
    PL_TRY(move_body(run, action, id, &change->rigid, error));
    if (sc_gives(&change->item, "position") || sc_gives(&change->item, "rotation")) {
        body->pose = sc_state_of(run, id).pose;
    }
    if (sc_gives(&change->item, "force")) {
        if (body->motion != PLUMB_MOTION_DYNAMIC) {
            return SC_REFUSE(error, sc_mark_of(change->item.source, "force"),
                             "'%s' is not dynamic, so no force can move it; give it a mass",
                             body->name);
        }
        run->forces[action->target.place] = change->force;
        run->has_forces = true;
    }
    return change->remove ? sc_remove_body(run, action->target.place, error) : PLUMB_OK;
}

static plumb_status act_on_climber(sc_simulation *run, const sc_action *action,
                                   plumb_scene_error *error)
{
    const sc_character *change = (const sc_character *)action->change;
    plumb_character_id id = run->characters[action->target.place].id;
    if (change->release) {
        TRY_CORE(plumb_character_release(run->world, id));
    }
    if (change->grab.name) {
        uint32_t rope = 0;
        PL_TRY(sc_find_piece(run, change->grab, sc_mark_of(change->item.source, "grab"), &rope,
                             error));
        PL_TRY(sc_grab(run, action, action->target, run->ropes[rope].id, &change->grip, error));
    }
    if (sc_gives(&change->item, "climb")) {
        TRY_CORE(plumb_character_climb(run->world, id, change->climb));
    }
    return PLUMB_OK;
}

static plumb_status act_on_character(sc_simulation *run, const sc_action *action,
                                     plumb_scene_error *error)
{
    const sc_character *change = (const sc_character *)action->change;
    plumb_scene_character *character = &run->characters[action->target.place];
    plumb_character_id id = character->id;

    sc_character now = {.def.size = sizeof now.def, .color = character->color};
    TRY_CORE(plumb_character_get_def(run->world, id, &now.def));
    bool has_input = sc_gives(&change->item, "input");
    if (has_input) {
        sc_bind_input(run, action->target.place, change->input, &now.def);
    }
    if (overlay(action, &now) || has_input) {
        TRY_CORE(plumb_character_set_def(run->world, id, &now.def));
    }
    character->color = now.color;
    PL_TRY(move_body(run, action, character->body, &change->rigid, error));
    if (sc_gives(&change->item, "move")) {
        TRY_CORE(plumb_character_move(run->world, id, change->move.across, change->move.along));
    }
    if (sc_gives(&change->item, "jump")) {
        TRY_CORE(change->jump ? plumb_character_jump(run->world, id)
                              : plumb_character_release_jump(run->world, id));
    }
    return act_on_climber(run, action, error);
}

static plumb_status act_on_camera(sc_simulation *run, const sc_action *action,
                                  plumb_scene_error *error)
{
    const sc_camera *change = (const sc_camera *)action->change;
    plumb_camera_id id = run->cameras[action->target.place].id;

    sc_camera now = {.def.size = sizeof now.def};
    TRY_CORE(plumb_camera_get_def(run->world, id, &now.def));
    bool has_target = sc_gives(&change->item, "follow");
    if (has_target) {
        PL_TRY(sc_bind_camera(run, action->target.place, change, &now.def, error));
    }
    if (overlay(action, &now) || has_target) {
        TRY_CORE(plumb_camera_set_def(run->world, id, &now.def));
    }
    if (sc_gives(&change->item, "look")) {
        TRY_CORE(plumb_camera_look(run->world, id, change->look.across, change->look.along));
    }
    return PLUMB_OK;
}

plumb_status sc_act(sc_simulation *run, const sc_action *action, plumb_scene_error *error)
{
    static actor *const actors[SC_NAMED_END] = {
        [SC_NONE] = act_on_scene,          [SC_FIELD] = act_on_field,   [SC_BODY] = act_on_body,
        [SC_CHARACTER] = act_on_character, [SC_CAMERA] = act_on_camera, [SC_ROPE] = sc_act_on_rope,
        [SC_HAND] = sc_act_on_hand,        [SC_PIN] = sc_act_on_pin};
    return actors[action->target.kind](run, action, error);
}

plumb_status sc_play_timeline(sc_simulation *run, plumb_scene_error *error)
{
    const sc_description *scene = run->scene;
    uint64_t step = run->contents.steps;
    if (scene->repeat_steps > 0) {
        step %= scene->repeat_steps;
        run->next_action = step == 0 ? 0 : run->next_action;
    }
    while (run->next_action < scene->action_count &&
           scene->actions[run->next_action].step <= step) {
        PL_TRY(sc_act(run, &scene->actions[run->next_action++], error));
    }
    return PLUMB_OK;
}

plumb_status sc_rehearse(const sc_description *scene, const plumb_scene_options *options,
                         plumb_scene_error *error)
{
    if (scene->action_count == 0) {
        return PLUMB_OK;
    }
    plumb_scene_options alone = *options;
    alone.threads = 1;
    sc_simulation copy = {.scene = scene, .is_rehearsal = true};
    plumb_status status = sc_build(&copy, &alone, error);
    /* A second round starts from the settings that the first one left. */
    uint32_t count = scene->action_count * (scene->repeat_steps > 0 ? 2 : 1);
    for (uint32_t i = 0; i < count && status == PLUMB_OK; i++) {
        status = sc_act(&copy, &scene->actions[i % scene->action_count], error);
    }
    sc_demolish(&copy);
    return status;
}
