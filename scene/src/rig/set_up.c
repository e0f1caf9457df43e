/* Setting ropes up and settling them. */
#include "handle.h"
#include "rig/settle.h"

/* A body that is any rope's frame holds still, since that rope's bake is relative to it. */
static bool *find_movable(const sc_description *scene, sc_arena *arena)
{
    bool *movable = sc_arena_take(arena, scene->lists[SC_BODY].count, sizeof *movable);
    for (uint32_t i = 0; movable && i < scene->lists[SC_BODY].count; i++) {
        movable[i] =
            ((const sc_body *)sc_item_at(scene, SC_BODY, i))->rigid.motion == PLUMB_MOTION_DYNAMIC;
    }
    for (uint32_t i = 0; movable && i < scene->lists[SC_ROPE].count; i++) {
        sc_link frame = ((const sc_rope *)sc_item_at(scene, SC_ROPE, i))->frame;
        if (frame.kind == SC_BODY) {
            movable[frame.place] = false;
        }
    }
    return movable;
}

/* `laid` has every rope along its path, and so shows what each is bent round. */
static plumb_status claim_loads(sc_rig_plan *plan, const sc_simulation *laid,
                                plumb_scene_error *error)
{
    const bool *movable = find_movable(plan->scene, &plan->arena);
    sc_buffer room = {0};
    for (uint32_t i = 0; movable && i < laid->contents.rope_count; i++) {
        const sc_rope *rope = sc_item_at(plan->scene, SC_ROPE, i);
        for (uint32_t j = 0; j < sc_hold_count(rope); j++) {
            sc_link hold = sc_hold_at(rope, j);
            if (hold.kind == SC_BODY && movable[hold.place]) {
                sc_claim_load(plan, i, hold.place);
            }
        }
        for (uint32_t j = sc_list_windings(laid, i, &room); j-- > 0;) {
            uint32_t body =
                sc_place_of_id(&laid->body_ids, ((plumb_winding *)room.bytes)[j].body.bits);
            if (body < laid->contents.body_count && movable[body]) {
                sc_claim_load(plan, i, body);
            }
        }
    }
    bool failed = !movable || room.failed;
    sc_buffer_free(&room);
    return failed ? SC_NO_MEMORY(error) : PLUMB_OK;
}

static plumb_status find_groups(const plumb_scene *scene, sc_rig_plan *plan,
                                plumb_scene_error *error)
{
    sc_simulation laid = {.scene = &scene->description};
    plumb_status status = sc_plan_plainly(&laid.plan, laid.scene, error);
    if (status == PLUMB_OK && (status = sc_build(&laid, &scene->options, error)) == PLUMB_OK) {
        sc_forget_groups(plan);
        status = claim_loads(plan, &laid, error);
    }
    sc_demolish(&laid);
    return status;
}

static plumb_status set_up(const plumb_scene *scene, uint32_t chosen, sc_simulation *run,
                           plumb_scene_error *error)
{
    sc_rig_plan *plan = &run->plan;
    PL_TRY(sc_plan_bakes(plan, run->scene, error));
    PL_TRY(find_groups(scene, plan, error));
    plan->is_rigging = true;
    for (uint32_t i = 0; i < run->scene->lists[SC_ROPE].count; i++) {
        if (chosen == PLUMB_SCENE_NONE || sc_group_of(plan, i) == sc_group_of(plan, chosen)) {
            plan->ropes[i].is_set_up = true;
            plan->ropes[i].bake = PLUMB_BAKE_NONE;
        }
    }
    for (uint32_t i = 0; i < run->scene->lists[SC_BODY].count; i++) {
        if (chosen == PLUMB_SCENE_NONE || sc_is_settling_load(plan, i)) {
            plan->bodies[i].baked = NULL;
        }
    }
    PL_TRY(sc_build(run, &scene->options, error));
    return sc_begin_watch(run, error);
}

plumb_status plumb_scene_set_up(plumb_scene *scene, uint32_t rope, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    PL_TRY(sc_check_between_steps(scene, error));
    if (rope != PLUMB_SCENE_NONE && !sc_find_item(scene, SC_ROPE, rope)) {
        return SC_REFUSE(error, SC_NOWHERE, "only a rope that the file lists can be set up");
    }
    sc_simulation fresh = {.scene = &scene->description};
    return sc_replace_run(scene, &fresh, set_up(scene, rope, &fresh, error));
}

plumb_status plumb_scene_settle(plumb_scene *scene, uint32_t steps,
                                plumb_scene_settling *out_settling, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    PL_TRY(sc_check_rigging(out_settling ? scene : NULL, true, error));
    plumb_scene_settling now = sc_settling(&scene->run);
    plumb_status status = pl_struct_write(out_settling, &now, sizeof now);
    if (status != PLUMB_OK) {
        return SC_FAIL(error, status, "%s", plumb_status_message(status));
    }
    for (; steps > 0 && now.moving > 0; steps--) {
        PL_TRY(plumb_scene_step(scene, error));
        now = sc_settling(&scene->run);
    }
    return pl_struct_write(out_settling, &now, sizeof now);
}

uint32_t plumb_scene_is_settling(const plumb_scene *scene, uint32_t rope)
{
    return scene && sc_is_settling(&scene->run, rope);
}

uint32_t plumb_scene_check_bake(const plumb_scene *scene, uint32_t rope, plumb_scene_error *out_why)
{
    plumb_scene_error spare;
    plumb_scene_error *why = sc_error_for(scene, out_why, &spare);
    const sc_item *item = scene ? sc_find_item(scene, SC_ROPE, rope) : NULL;
    const sc_rope_plan *plan = item ? &scene->run.plan.ropes[rope] : NULL;
    if (plan && plan->bake == PLUMB_BAKE_STALE) {
        sc_describe(why, true, sc_mark_of(item->source, "baked"),
                    "the bake of '%s' is not used, since %s; bake it again", item->name,
                    plan->why_stale);
    }
    return plan ? plan->bake : PLUMB_BAKE_NONE;
}
