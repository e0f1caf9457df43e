#include "world/world.h"

plumb_status plumb_body_def_init(plumb_body_def *def, uint32_t size)
{
    plumb_body_def defaults = pl_body_defaults();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

static plumb_status find_body(plumb_world *world, plumb_body_id id, pl_body **out_body)
{
    PL_TRY(pl_check_idle(world));
    *out_body = pl_body_find(&world->bodies, id);
    if (*out_body) {
        return PLUMB_OK;
    }
    PL_TRY(pl_check_body(&world->context, "body", id));
    return PL_FAIL(&world->context.error, PLUMB_ERROR_STALE_ID, "body",
                   "body has not been added: call plumb_body_add first");
}

plumb_status plumb_body_add(plumb_world *world, plumb_body_id body, const plumb_body_def *def)
{
    PL_TRY(pl_check_idle(world));
    plumb_body_def whole = pl_body_defaults();
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    if (pl_character_of_body(&world->characters, body)) {
        return PL_FAIL(&world->context.error, PLUMB_ERROR_VALUE, "body",
                       "body is a character's, and so is under the fields already");
    }
    return pl_body_add(&world->bodies, &world->context, body, &whole);
}

plumb_status plumb_body_release(plumb_world *world, plumb_body_id body)
{
    pl_body *found = NULL;
    PL_TRY(find_body(world, body, &found));
    if (found->dynamic) {
        world->context.host.wake(world->context.host.context, &body, 1);
    }
    pl_body_release(&world->bodies, &world->context, found);
    return PLUMB_OK;
}

plumb_status plumb_body_will_be_removed(plumb_world *world, plumb_body_id body)
{
    PL_TRY(pl_check_idle(world));
    pl_context *context = &world->context;
    PL_TRY(pl_check_body(context, "body", body));
    pl_gravity_follow_bodies(&world->gravity, context);
    pl_gravity_forget_body(&world->gravity, body);
    pl_characters_forget_body(&world->characters, context, body);
    pl_ropes_forget_body(&world->ropes, body);
    pl_bodies_wake_around(&world->bodies, context, body);
    pl_body *added = pl_body_find(&world->bodies, body);
    if (added) {
        pl_body_release(&world->bodies, context, added);
    }
    context->host.forget(context->host.context, body);
    return PLUMB_OK;
}

plumb_status plumb_body_teleport(plumb_world *world, plumb_body_id body, const plumb_pose *pose)
{
    PL_TRY(pl_check_idle(world));
    pl_context *context = &world->context;
    PL_TRY(pl_check_body(context, "body", body));
    PL_TRY(pl_check_pointer(&context->error, "pose", pose));
    PL_TRY(pl_check_vector(&context->error, "position", pose->position));
    PL_TRY(pl_check_rotation(&context->error, "rotation", pose->rotation));
    plumb_pose to = pose_of(pose->position, quat_normalize(pose->rotation));
    plumb_bounds left = pl_body_traits(context, body).bounds;
    pl_bodies_teleport(&world->bodies, context, body, to);
    pl_gravity_follow_bodies(&world->gravity, context);
    pl_characters_note_teleport(&world->characters, context, &world->gravity, body);
    pl_ropes_follow_teleport(&world->ropes, body, left);
    return PLUMB_OK;
}

plumb_status plumb_body_get_def(const plumb_world *world, plumb_body_id body,
                                plumb_body_def *out_def)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    const pl_body *found = pl_body_find(&world->bodies, body);
    return found ? pl_struct_write(out_def, &found->def, sizeof found->def) : PLUMB_ERROR_STALE_ID;
}

plumb_status plumb_body_set_def(plumb_world *world, plumb_body_id body, const plumb_body_def *def)
{
    pl_body *found = NULL;
    PL_TRY(find_body(world, body, &found));
    plumb_body_def whole = found->def;
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    return pl_body_set(&world->bodies, &world->context, found, &whole);
}

plumb_status plumb_body_read_activity(const plumb_world *world, plumb_body_id body,
                                      uint32_t *out_activity)
{
    if (!world || !out_activity) {
        return PLUMB_ERROR_NULL;
    }
    const pl_body *found = pl_body_find(&world->bodies, body);
    if (!found) {
        return PLUMB_ERROR_STALE_ID;
    }
    *out_activity = pl_body_activity(&world->bodies, found);
    return PLUMB_OK;
}

plumb_status plumb_body_read_poses(const plumb_world *world, const plumb_body_id *bodies,
                                   uint32_t count, float blend, plumb_pose *out_poses)
{
    if (!world || (count > 0 && (!bodies || !out_poses))) {
        return PLUMB_ERROR_NULL;
    }
    PL_TRY(pl_check_range(NULL, "blend", blend, 0, 1));
    for (uint32_t i = 0; i < count; i++) {
        if (!pl_body_find(&world->bodies, bodies[i])) {
            return PLUMB_ERROR_STALE_ID;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        out_poses[i] = pl_body_pose(&world->bodies, pl_body_find(&world->bodies, bodies[i]), blend);
    }
    return PLUMB_OK;
}
