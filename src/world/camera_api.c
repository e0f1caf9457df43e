#include "world/world.h"

plumb_status plumb_camera_def_init(plumb_camera_def *def, uint32_t size)
{
    plumb_camera_def defaults = pl_camera_defaults();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

static plumb_status find_camera(plumb_world *world, plumb_camera_id id, pl_camera **out_camera)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    *out_camera = pl_pool_find(&world->cameras, id.bits);
    return *out_camera ? PLUMB_OK : pl_fail_stale(&world->context.error, "camera");
}

/* For calls that query the host, which may be stepping on another thread. */
static plumb_status find_camera_to_place(plumb_world *world, plumb_camera_id id,
                                         pl_camera **out_camera)
{
    if (world && world->phase != PL_ROPES_IN_FLIGHT) {
        PL_TRY(pl_check_idle(world));
    }
    return find_camera(world, id, out_camera);
}

plumb_status plumb_camera_create(plumb_world *world, const plumb_camera_def *def,
                                 plumb_camera_id *out_camera)
{
    PL_TRY(pl_check_idle(world));
    pl_context *context = &world->context;
    PL_TRY(pl_check_pointer(&context->error, "out_camera", out_camera));
    out_camera->bits = 0;
    plumb_camera_def whole = pl_camera_defaults();
    PL_TRY(pl_struct_read(&context->error, &whole, sizeof whole, def));
    PL_TRY(pl_camera_check(&context->error, &whole));
    pl_camera *camera = pl_pool_add(&world->cameras, &context->memory, sizeof *camera,
                                    &out_camera->bits, &context->error);
    if (!camera) {
        return context->error.status;
    }
    camera->id = out_camera->bits;
    camera->def = whole;
    pl_camera_start(camera, context, &world->gravity);
    return PLUMB_OK;
}

plumb_status plumb_camera_destroy(plumb_world *world, plumb_camera_id camera)
{
    PL_TRY(pl_check_idle(world));
    pl_camera *found = NULL;
    PL_TRY(find_camera(world, camera, &found));
    pl_characters_forget_camera(&world->characters, camera);
    pl_pool_remove(&world->cameras, &world->context.memory, sizeof *found, camera.bits);
    return PLUMB_OK;
}

plumb_status plumb_camera_get_def(const plumb_world *world, plumb_camera_id camera,
                                  plumb_camera_def *out_def)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    const pl_camera *found = pl_pool_find(&world->cameras, camera.bits);
    return found ? pl_struct_write(out_def, &found->def, sizeof found->def) : PLUMB_ERROR_STALE_ID;
}

plumb_status plumb_camera_set_def(plumb_world *world, plumb_camera_id camera,
                                  const plumb_camera_def *def)
{
    pl_camera *found = NULL;
    PL_TRY(find_camera(world, camera, &found));
    plumb_camera_def whole = found->def;
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    PL_TRY(pl_camera_check(&world->context.error, &whole));
    found->def = whole;
    return PLUMB_OK;
}

static plumb_status check_look(plumb_error *error, float yaw, float pitch)
{
    PL_TRY(pl_check_range(error, "yaw", yaw, -1e6f, 1e6f));
    return pl_check_range(error, "pitch", pitch, -1e6f, 1e6f);
}

plumb_status plumb_camera_look(plumb_world *world, plumb_camera_id camera, float yaw, float pitch)
{
    pl_camera *found = NULL;
    PL_TRY(find_camera(world, camera, &found));
    PL_TRY(check_look(&world->context.error, yaw, pitch));
    found->stick_yaw = pl_clamp(yaw, -1, 1);
    found->stick_pitch = pl_clamp(pitch, -1, 1);
    return PLUMB_OK;
}

plumb_status plumb_camera_turn(plumb_world *world, plumb_camera_id camera, float yaw, float pitch)
{
    pl_camera *found = NULL;
    PL_TRY(find_camera(world, camera, &found));
    PL_TRY(check_look(&world->context.error, yaw, pitch));
    found->mouse_yaw += yaw;
    found->mouse_pitch += pitch;
    return PLUMB_OK;
}

plumb_status plumb_camera_update(plumb_world *world, plumb_camera_id camera,
                                 const plumb_vec3 *target, float seconds)
{
    pl_camera *found = NULL;
    PL_TRY(find_camera_to_place(world, camera, &found));
    plumb_error *error = &world->context.error;
    PL_TRY(pl_check_pointer(error, "target", target));
    PL_TRY(pl_check_vector(error, "target", *target));
    PL_TRY(pl_check_range(error, "seconds", seconds, 0, 10));
    pl_camera_update(found, &world->context, &world->gravity, *target, seconds);
    return PLUMB_OK;
}

plumb_status plumb_camera_reset(plumb_world *world, plumb_camera_id camera,
                                const plumb_vec3 *target, const plumb_vec3 *forward)
{
    pl_camera *found = NULL;
    PL_TRY(find_camera_to_place(world, camera, &found));
    plumb_error *error = &world->context.error;
    PL_TRY(pl_check_pointer(error, "target", target));
    PL_TRY(pl_check_pointer(error, "forward", forward));
    PL_TRY(pl_check_vector(error, "target", *target));
    PL_TRY(pl_check_direction(error, "forward", *forward));
    found->def.target = *target;
    found->def.forward = *forward;
    pl_camera_start(found, &world->context, &world->gravity);
    return PLUMB_OK;
}

plumb_status plumb_camera_read_info(const plumb_world *world, plumb_camera_id camera,
                                    plumb_camera_info *out_info)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    const pl_camera *found = pl_pool_find(&world->cameras, camera.bits);
    if (!found) {
        return PLUMB_ERROR_STALE_ID;
    }
    plumb_camera_info info = pl_camera_info(found);
    return pl_struct_write(out_info, &info, sizeof info);
}
