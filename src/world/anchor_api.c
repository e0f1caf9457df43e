#include "rope/anchor/grips.h"
#include "rope/anchor/readings.h"
#include "world/rope_api.h"

plumb_status plumb_world_find_bends(plumb_world *world)
{
    PL_TRY(pl_check_idle(world));
    pl_read_awake(&world->context);
    pl_ropes_find_bends(&world->ropes);
    bool ran_out_of_memory = world->context.ran_out_of_memory;
    world->context.ran_out_of_memory = false;
    return ran_out_of_memory ? pl_fail_memory(&world->context.error) : PLUMB_OK;
}

plumb_status plumb_rope_read_anchors(const plumb_world *world, plumb_rope_id rope,
                                     plumb_anchor *out_anchors, uint32_t capacity,
                                     uint32_t *out_total)
{
    const pl_rope *found = NULL;
    PL_TRY(pl_find_rope_to_list(world, rope, out_anchors, capacity, out_total, &found));
    *out_total = pl_rope_read_anchors(found, out_anchors, capacity);
    return PLUMB_OK;
}

plumb_status plumb_rope_read_windings(const plumb_world *world, plumb_rope_id rope,
                                      plumb_winding *out_windings, uint32_t capacity,
                                      uint32_t *out_total)
{
    const pl_rope *found = NULL;
    PL_TRY(pl_find_rope_to_list(world, rope, out_windings, capacity, out_total, &found));
    *out_total = pl_rope_read_windings(found, out_windings, capacity);
    return PLUMB_OK;
}

plumb_status plumb_grip_def_init(plumb_grip_def *def, uint32_t size)
{
    plumb_grip_def defaults = pl_grip_defaults();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_grip_create(plumb_world *world, plumb_rope_id rope, const plumb_grip_def *def,
                               plumb_grip_id *out_grip)
{
    pl_rope *found = NULL;
    if (out_grip) {
        out_grip->bits = 0;
    }
    PL_TRY(pl_find_rope(world, rope, &found));
    PL_TRY(pl_check_pointer(&world->context.error, "out_grip", out_grip));
    plumb_grip_def whole = pl_grip_defaults();
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    return pl_grip_create(&world->ropes, found, &whole, (plumb_character_id){0}, out_grip);
}

/* A grip, with its rope and its anchor. */
typedef struct found_grip {
    pl_rope *rope;
    pl_anchor *anchor;
    pl_grip *grip;
} found_grip;

static plumb_status find_grip_to_read(const plumb_world *world, plumb_grip_id id, found_grip *out)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    out->grip = pl_pool_find(&world->ropes.grips, id.bits);
    out->anchor = pl_grip_find(&world->ropes, id, &out->rope);
    return out->anchor ? PLUMB_OK : PLUMB_ERROR_STALE_ID;
}

static plumb_status find_grip(plumb_world *world, plumb_grip_id id, found_grip *out)
{
    plumb_status status = find_grip_to_read(world, id, out);
    return status == PLUMB_ERROR_STALE_ID ? pl_fail_stale(&world->context.error, "grip") : status;
}

plumb_status plumb_grip_destroy(plumb_world *world, plumb_grip_id grip)
{
    found_grip found;
    PL_TRY(pl_check_idle(world));
    PL_TRY(find_grip(world, grip, &found));
    pl_grip_destroy(&world->ropes, grip);
    return PLUMB_OK;
}

plumb_status plumb_rope_release(plumb_world *world, plumb_rope_id rope, plumb_body_id body)
{
    pl_rope *found = NULL;
    PL_TRY(pl_find_rope(world, rope, &found));
    PL_TRY(pl_check_body(&world->context, "body", body));
    for (uint32_t i = found->anchors.count; i-- > 0;) {
        const pl_anchor *anchor = &found->anchors.items[i];
        if (anchor->kind == PLUMB_ANCHOR_GRIP && anchor->body.bits == body.bits) {
            pl_grip_destroy(&world->ropes, (plumb_grip_id){anchor->held.id});
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_grip_get_def(const plumb_world *world, plumb_grip_id grip,
                                plumb_grip_def *out_def)
{
    found_grip found;
    PL_TRY(find_grip_to_read(world, grip, &found));
    return pl_struct_write(out_def, &found.grip->def, sizeof found.grip->def);
}

plumb_status plumb_grip_set_def(plumb_world *world, plumb_grip_id grip, const plumb_grip_def *def)
{
    found_grip found;
    PL_TRY(pl_check_idle(world));
    PL_TRY(find_grip(world, grip, &found));
    plumb_grip_def *own = &found.grip->def;
    plumb_grip_def whole = *own;
    PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    PL_TRY(pl_grip_check(&world->context.error, &whole));
    if (whole.slip_force != own->slip_force || whole.slip_speed != own->slip_speed ||
        whole.max_force != own->max_force) {
        pl_rope_disturb(&world->ropes, found.rope);
    }
    own->slip_force = whole.slip_force;
    own->slip_speed = whole.slip_speed;
    own->max_force = whole.max_force;
    return PLUMB_OK;
}

plumb_status plumb_grip_set_target(plumb_world *world, plumb_grip_id grip, const plumb_vec3 *target)
{
    found_grip found;
    PL_TRY(pl_check_idle(world));
    PL_TRY(find_grip(world, grip, &found));
    PL_TRY(pl_check_place(&world->context.error, "target", target));
    if (found.anchor->body.bits) {
        return PL_FAIL(&world->context.error, PLUMB_ERROR_VALUE, "grip",
                       "grip is a body's, which it follows; only a tracked hand has a target");
    }
    found.anchor->held.lead = *target;
    found.anchor->is_led = 1;
    return PLUMB_OK;
}

plumb_status plumb_grip_draw_at(plumb_world *world, plumb_grip_id grip, const plumb_vec3 *position)
{
    found_grip found;
    PL_TRY(find_grip(world, grip, &found));
    PL_TRY(pl_check_place(&world->context.error, "position", position));
    found.anchor->drawn = *position;
    found.anchor->is_drawn = true;
    return PLUMB_OK;
}

plumb_status plumb_grip_read_info(const plumb_world *world, plumb_grip_id grip,
                                  plumb_grip_info *out_info)
{
    found_grip found;
    PL_TRY(find_grip_to_read(world, grip, &found));
    plumb_grip_info info = pl_grip_info(&world->ropes, found.rope, found.anchor);
    return pl_struct_write(out_info, &info, sizeof info);
}
