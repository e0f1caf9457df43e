#include "world/world.h"

plumb_status plumb_field_def_init(plumb_field_def *def, uint32_t size)
{
    plumb_field_def defaults = pl_field_defaults();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

static plumb_status find_field(plumb_world *world, plumb_field_id id, pl_field **out_field)
{
    PL_TRY(pl_check_idle(world));
    *out_field = pl_pool_find(&world->gravity.fields, id.bits);
    return *out_field ? PLUMB_OK : pl_fail_stale(&world->context.error, "field");
}

plumb_status plumb_field_create(plumb_world *world, const plumb_field_def *def,
                                plumb_field_id *out_field)
{
    PL_TRY(pl_check_idle(world));
    PL_TRY(pl_check_pointer(&world->context.error, "out_field", out_field));
    out_field->bits = 0;
    plumb_field_def whole = pl_field_defaults();
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    return pl_field_create(&world->gravity, &world->context, &whole, out_field);
}

plumb_status plumb_field_destroy(plumb_world *world, plumb_field_id field)
{
    pl_field *found = NULL;
    PL_TRY(find_field(world, field, &found));
    pl_field_destroy(&world->gravity, &world->context, found);
    return PLUMB_OK;
}

plumb_status plumb_field_get_def(const plumb_world *world, plumb_field_id field,
                                 plumb_field_def *out_def)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    const pl_field *found = pl_pool_find(&world->gravity.fields, field.bits);
    return found ? pl_struct_write(out_def, &found->def, sizeof found->def) : PLUMB_ERROR_STALE_ID;
}

plumb_status plumb_field_set_def(plumb_world *world, plumb_field_id field,
                                 const plumb_field_def *def)
{
    pl_field *found = NULL;
    PL_TRY(find_field(world, field, &found));
    plumb_field_def whole = found->def;
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    return pl_field_set(&world->gravity, &world->context, found, &whole);
}

plumb_status plumb_gravity_sample(const plumb_world *world, const plumb_vec3 *points,
                                  uint32_t count, plumb_vec3 *out_gravity, plumb_vec3 *out_up)
{
    if (!world || (count > 0 && (!points || (!out_gravity && !out_up)))) {
        return PLUMB_ERROR_NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        PL_TRY(pl_check_vector(NULL, "points", points[i]));
    }
    plumb_vec3 *gravity = out_gravity ? out_gravity : out_up;
    pl_gravity_sample(&world->gravity, points, count, gravity);
    for (uint32_t i = 0; out_up && i < count; i++) {
        out_up[i] = pl_up_or(gravity[i], v3_zero());
    }
    return PLUMB_OK;
}

plumb_status plumb_gravity_at(const plumb_world *world, const plumb_vec3 *point,
                              plumb_vec3 *out_gravity, plumb_vec3 *out_up)
{
    return plumb_gravity_sample(world, point, 1, out_gravity, out_up);
}
