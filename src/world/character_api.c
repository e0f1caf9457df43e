#include "world/climbing.h"

plumb_status plumb_character_def_init(plumb_character_def *def, uint32_t size)
{
    plumb_character_def defaults = pl_character_defaults();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_character_shape(const plumb_character_def *def, plumb_shape *out_shape,
                                   plumb_error *out_error)
{
    PL_TRY(pl_check_pointer(out_error, "out_shape", out_shape));
    plumb_character_def whole = pl_character_defaults();
    PL_TRY(pl_struct_read(out_error, &whole, sizeof whole, def));
    PL_TRY(pl_character_check(out_error, &whole));
    *out_shape = pl_character_shape(&whole);
    return PLUMB_OK;
}

plumb_status pl_find_character(plumb_world *world, plumb_character_id id,
                               pl_character **out_character)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    *out_character = pl_pool_find(&world->characters.pool, id.bits);
    return *out_character ? PLUMB_OK : pl_fail_stale(&world->context.error, "character");
}

static plumb_status find_to_read(const plumb_world *world, plumb_character_id id,
                                 const pl_character **out_character)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    *out_character = pl_pool_find(&world->characters.pool, id.bits);
    return *out_character ? PLUMB_OK : PLUMB_ERROR_STALE_ID;
}

plumb_status plumb_character_create(plumb_world *world, const plumb_character_def *def,
                                    plumb_character_id *out_character)
{
    PL_TRY(pl_check_idle(world));
    PL_TRY(pl_check_pointer(&world->context.error, "out_character", out_character));
    out_character->bits = 0;
    plumb_character_def whole = pl_character_defaults();
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    /* So that no step allocates for a landing or a jump, even if all make both at once. */
    pl_memory *memory = &world->context.memory;
    size_t events = 2 * ((size_t)world->characters.pool.count + 1);
    if (!PL_RESERVE(memory, world->events, events) ||
        !PL_RESERVE(memory, world->context.events, events)) {
        return pl_fail_memory(&world->context.error);
    }
    pl_surroundings around = pl_surroundings_in(world);
    return pl_character_create(&world->characters, &world->context, &around, &whole, out_character);
}

plumb_status plumb_character_destroy(plumb_world *world, plumb_character_id character)
{
    PL_TRY(pl_check_idle(world));
    pl_character *found = NULL;
    PL_TRY(pl_find_character(world, character, &found));
    pl_climber_release(world, character);
    pl_character_destroy(&world->characters, &world->context, found);
    return PLUMB_OK;
}

plumb_status plumb_character_get_def(const plumb_world *world, plumb_character_id character,
                                     plumb_character_def *out_def)
{
    const pl_character *found = NULL;
    PL_TRY(find_to_read(world, character, &found));
    return pl_struct_write(out_def, &found->def, sizeof found->def);
}

plumb_status plumb_character_set_def(plumb_world *world, plumb_character_id character,
                                     const plumb_character_def *def)
{
    PL_TRY(pl_check_idle(world));
    pl_character *found = NULL;
    PL_TRY(pl_find_character(world, character, &found));
    plumb_character_def whole = found->def;
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    pl_surroundings around = pl_surroundings_in(world);
    return pl_character_set(found, &world->context, &around, &whole);
}

plumb_status plumb_character_move(plumb_world *world, plumb_character_id character, float right,
                                  float forward)
{
    pl_character *found = NULL;
    PL_TRY(pl_find_character(world, character, &found));
    PL_TRY(pl_check_range(&world->context.error, "right", right, -PL_HUGE, PL_HUGE));
    PL_TRY(pl_check_range(&world->context.error, "forward", forward, -PL_HUGE, PL_HUGE));
    plumb_vec3 stick = v3_limit(v3(right, forward, 0), 1);
    found->stick_right = stick.x;
    found->stick_forward = stick.y;
    return PLUMB_OK;
}

plumb_status plumb_character_jump(plumb_world *world, plumb_character_id character)
{
    pl_character *found = NULL;
    PL_TRY(pl_find_character(world, character, &found));
    found->jump_pressed = found->jump_held = 1;
    return PLUMB_OK;
}

plumb_status plumb_character_release_jump(plumb_world *world, plumb_character_id character)
{
    pl_character *found = NULL;
    PL_TRY(pl_find_character(world, character, &found));
    found->jump_held = 0;
    return PLUMB_OK;
}

plumb_status plumb_character_set_frame(plumb_world *world, plumb_character_id character,
                                       const plumb_quat *rotation)
{
    pl_character *found = NULL;
    PL_TRY(pl_find_character(world, character, &found));
    if (rotation) {
        PL_TRY(pl_check_rotation(&world->context.error, "rotation", *rotation));
        found->frame = quat_normalize(*rotation);
    }
    found->has_frame = rotation != NULL;
    return PLUMB_OK;
}

plumb_status plumb_character_read_info(const plumb_world *world, plumb_character_id character,
                                       plumb_character_info *out_info)
{
    const pl_character *found = NULL;
    PL_TRY(find_to_read(world, character, &found));
    plumb_character_info info = pl_character_info(found);
    return pl_struct_write(out_info, &info, sizeof info);
}

plumb_status plumb_character_read_pose(const plumb_world *world, plumb_character_id character,
                                       float blend, plumb_pose *out_pose)
{
    const pl_character *found = NULL;
    PL_TRY(find_to_read(world, character, &found));
    PL_TRY(pl_check_pointer(NULL, "out_pose", out_pose));
    PL_TRY(pl_check_range(NULL, "blend", blend, 0, 1));
    *out_pose = pl_character_pose(found, blend);
    return PLUMB_OK;
}
