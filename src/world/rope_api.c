#include "world/rope_api.h"

#include "rope/bake.h"

static const plumb_pin_def pin_defaults = {.size = sizeof(plumb_pin_def)};

plumb_status pl_check_place(plumb_error *error, const char *field, const plumb_vec3 *value)
{
    PL_TRY(pl_check_pointer(error, field, value));
    return pl_check_vector(error, field, *value);
}

plumb_status pl_find_rope(plumb_world *world, plumb_rope_id id, pl_rope **out_rope)
{
    PL_TRY(pl_check_idle(world));
    *out_rope = pl_pool_find(&world->ropes.pool, id.bits);
    if (!*out_rope) {
        return pl_fail_stale(&world->context.error, "rope");
    }
    pl_rope_unready(&world->ropes, *out_rope);
    return PLUMB_OK;
}

static plumb_status find_rope_to_read(const plumb_world *world, plumb_rope_id id,
                                      const pl_rope **out_rope)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    *out_rope = pl_pool_find(&world->ropes.pool, id.bits);
    return *out_rope ? PLUMB_OK : PLUMB_ERROR_STALE_ID;
}

plumb_status pl_find_rope_to_list(const plumb_world *world, plumb_rope_id id, const void *items,
                                  uint32_t capacity, const uint32_t *total,
                                  const pl_rope **out_rope)
{
    PL_TRY(find_rope_to_read(world, id, out_rope));
    return total && (items || capacity == 0) ? PLUMB_OK : PLUMB_ERROR_NULL;
}

static plumb_status find_pin(plumb_world *world, plumb_pin_id id, pl_rope **out_rope,
                             pl_anchor **out_hold)
{
    PL_TRY(pl_check_idle(world));
    *out_hold = pl_pin_find(&world->ropes, id, out_rope);
    return *out_hold ? PLUMB_OK : pl_fail_stale(&world->context.error, "pin");
}

plumb_status plumb_world_set_wind(plumb_world *world, const plumb_vec3 *wind)
{
    PL_TRY(pl_check_idle(world));
    PL_TRY(pl_check_place(&world->context.error, "wind", wind));
    world->ropes.wind_changed |= !v3_is_zero(v3_sub(*wind, world->ropes.wind));
    world->ropes.wind = *wind;
    return PLUMB_OK;
}

plumb_status plumb_world_set_viewer(plumb_world *world, const plumb_vec3 *position)
{
    PL_TRY(pl_check_idle(world));
    plumb_vec3 viewer = position ? *position : v3_zero();
    PL_TRY(pl_check_vector(&world->context.error, "position", viewer));
    if (world->ropes.has_viewer && !position) {
        pl_ropes_unready(&world->ropes);
    }
    world->ropes.viewer = viewer;
    world->ropes.has_viewer = position != NULL;
    return PLUMB_OK;
}

plumb_status plumb_rope_def_init(plumb_rope_def *def, uint32_t size)
{
    plumb_rope_def defaults = pl_rope_defaults();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_rope_create(plumb_world *world, const plumb_rope_def *def,
                               plumb_rope_id *out_rope)
{
    PL_TRY(pl_check_idle(world));
    PL_TRY(pl_check_pointer(&world->context.error, "out_rope", out_rope));
    out_rope->bits = 0;
    plumb_rope_def whole = pl_rope_defaults();
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    /* So that a rope's first events allocate nothing in a step. */
    pl_memory *memory = &world->context.memory;
    size_t events = (size_t)world->ropes.pool.count + 2 * (size_t)world->characters.pool.count + 16;
    if (!PL_RESERVE(memory, world->events, events) ||
        !PL_RESERVE(memory, world->context.events, events)) {
        return pl_fail_memory(&world->context.error);
    }
    return pl_rope_create(&world->ropes, &whole, out_rope);
}

plumb_status plumb_rope_destroy(plumb_world *world, plumb_rope_id rope)
{
    pl_rope *found = NULL;
    PL_TRY(pl_find_rope(world, rope, &found));
    pl_rope_destroy(&world->ropes, found);
    return PLUMB_OK;
}

plumb_status plumb_rope_get_def(const plumb_world *world, plumb_rope_id rope,
                                plumb_rope_def *out_def)
{
    const pl_rope *found = NULL;
    PL_TRY(find_rope_to_read(world, rope, &found));
    return pl_struct_write(out_def, &found->def, sizeof found->def);
}

plumb_status plumb_rope_set_def(plumb_world *world, plumb_rope_id rope, const plumb_rope_def *def)
{
    pl_rope *found = NULL;
    PL_TRY(pl_find_rope(world, rope, &found));
    plumb_rope_def whole = found->def;
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    return pl_rope_set(&world->ropes, found, &whole);
}

plumb_status plumb_rope_cut(plumb_world *world, plumb_rope_id rope, float at,
                            plumb_rope_id *out_other)
{
    pl_rope *found = NULL;
    PL_TRY(pl_find_rope(world, rope, &found));
    PL_TRY(pl_check_pointer(&world->context.error, "out_other", out_other));
    out_other->bits = 0;
    return pl_rope_cut(&world->ropes, found, at, out_other);
}

plumb_status plumb_pin_def_init(plumb_pin_def *def, uint32_t size)
{
    return pl_struct_init(def, size, &pin_defaults, sizeof pin_defaults);
}

plumb_status plumb_pin_create(plumb_world *world, plumb_rope_id rope, const plumb_pin_def *def,
                              plumb_pin_id *out_pin)
{
    pl_rope *found = NULL;
    PL_TRY(pl_find_rope(world, rope, &found));
    PL_TRY(pl_check_pointer(&world->context.error, "out_pin", out_pin));
    out_pin->bits = 0;
    plumb_pin_def whole = pin_defaults;
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    return pl_pin_create(&world->ropes, found, &whole, out_pin);
}

plumb_status plumb_pin_destroy(plumb_world *world, plumb_pin_id pin)
{
    pl_rope *rope = NULL;
    pl_anchor *hold = NULL;
    PL_TRY(find_pin(world, pin, &rope, &hold));
    pl_rope_disturb(&world->ropes, rope);
    pl_rope_let_go(&world->ropes, rope, hold);
    return PLUMB_OK;
}

plumb_status plumb_pin_set_target(plumb_world *world, plumb_pin_id pin, const plumb_vec3 *target)
{
    pl_rope *rope = NULL;
    pl_anchor *hold = NULL;
    PL_TRY(find_pin(world, pin, &rope, &hold));
    PL_TRY(pl_check_place(&world->context.error, "target", target));
    hold->held.lead = *target;
    hold->is_led = 1;
    pl_rope_wake(&world->ropes, rope);
    return PLUMB_OK;
}

plumb_status plumb_rope_read_info(const plumb_world *world, plumb_rope_id rope,
                                  plumb_rope_info *out_info)
{
    const pl_rope *found = NULL;
    PL_TRY(find_rope_to_read(world, rope, &found));
    plumb_rope_info info = pl_rope_info(found);
    return pl_struct_write(out_info, &info, sizeof info);
}

plumb_status plumb_rope_read_points(const plumb_world *world, plumb_rope_id rope, float blend,
                                    plumb_vec3 *out_points, uint32_t capacity, uint32_t *out_total)
{
    const pl_rope *found = NULL;
    PL_TRY(pl_find_rope_to_list(world, rope, out_points, capacity, out_total, &found));
    return plumb_rope_read_line(world, rope, blend, out_points, NULL, capacity, out_total);
}

plumb_status plumb_rope_read_line(const plumb_world *world, plumb_rope_id rope, float blend,
                                  plumb_vec3 *out_points, float *out_marks, uint32_t capacity,
                                  uint32_t *out_total)
{
    const pl_rope *found = NULL;
    PL_TRY(pl_find_rope_to_list(world, rope, NULL, 0, out_total, &found));
    PL_TRY(pl_check_range(NULL, "blend", blend, 0, 1));
    uint32_t count = pl_min_u32(capacity, found->node_count);
    *out_total = found->node_count;
    pl_rope_read_points(found, blend, out_points, out_points ? count : 0);
    pl_rope_read_marks(found, blend, out_marks, out_marks ? count : 0);
    return PLUMB_OK;
}

plumb_status plumb_rope_read_bake(const plumb_world *world, plumb_rope_id rope,
                                  plumb_baked_node *out_nodes, uint32_t capacity,
                                  uint32_t *out_total)
{
    const pl_rope *found = NULL;
    PL_TRY(pl_find_rope_to_list(world, rope, out_nodes, capacity, out_total, &found));
    *out_total = found->node_count;
    pl_rope_read_bake(found, out_nodes, pl_min_u32(capacity, found->node_count));
    return PLUMB_OK;
}

plumb_status plumb_rope_read_contacts(const plumb_world *world, plumb_rope_id rope,
                                      plumb_rope_contact *out_contacts, uint32_t capacity,
                                      uint32_t *out_total)
{
    const pl_rope *found = NULL;
    PL_TRY(pl_find_rope_to_list(world, rope, out_contacts, capacity, out_total, &found));
    if (world->phase == PL_ROPES_IN_FLIGHT) {
        return PLUMB_ERROR_ORDER;
    }
    *out_total = pl_rope_read_contacts(found, out_contacts, capacity);
    return PLUMB_OK;
}

plumb_status plumb_rope_sample(const plumb_world *world, plumb_rope_id rope, float at,
                               plumb_rope_point *out_point)
{
    const pl_rope *found = NULL;
    PL_TRY(find_rope_to_read(world, rope, &found));
    PL_TRY(pl_check_range(NULL, "at", at, -INFINITY, INFINITY));
    plumb_rope_point point = pl_rope_point_of(found, pl_rope_place_at(found, at));
    return pl_struct_write(out_point, &point, sizeof point);
}

plumb_status plumb_rope_closest_to_ray(const plumb_world *world, plumb_rope_id rope,
                                       const plumb_vec3 *origin, const plumb_vec3 *motion,
                                       plumb_rope_point *out_point)
{
    const pl_rope *found = NULL;
    PL_TRY(find_rope_to_read(world, rope, &found));
    PL_TRY(pl_check_place(NULL, "origin", origin));
    PL_TRY(pl_check_place(NULL, "motion", motion));
    plumb_rope_point point = pl_rope_closest(found, *origin, *motion);
    return pl_struct_write(out_point, &point, sizeof point);
}

plumb_status plumb_rope_closest_to_point(const plumb_world *world, plumb_rope_id rope,
                                         const plumb_vec3 *point, plumb_rope_point *out_point)
{
    plumb_vec3 no_motion = v3_zero();
    return plumb_rope_closest_to_ray(world, rope, point, &no_motion, out_point);
}
