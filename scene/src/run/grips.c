/* Who holds which rope: bodies, characters and tracked hands. */
#include "run/simulation.h"

static const char *name_of(const sc_simulation *run, sc_link holder)
{
    return ((const sc_item *)sc_item_at(run->scene, holder.kind, holder.place))->name;
}

plumb_status sc_enlist_grip(sc_simulation *run, plumb_grip_id id, sc_link holder,
                            plumb_scene_error *error)
{
    plumb_scene_grip *grips = sc_arena_grow(&run->arena, run->grips, run->contents.grip_count,
                                            &run->grip_capacity, sizeof *grips);
    if (!grips) {
        return SC_NO_MEMORY(error);
    }
    grips[run->contents.grip_count++] = (plumb_scene_grip){
        .holder = name_of(run, holder), .id = id, .kind = holder.kind, .index = holder.place};
    run->contents.grips = run->grips = grips;
    return PLUMB_OK;
}

/* False once the grip is gone. */
static bool read_grip(const sc_simulation *run, plumb_grip_id grip, plumb_grip_info *out_info)
{
    out_info->size = sizeof *out_info;
    return plumb_grip_read_info(run->world, grip, out_info) == PLUMB_OK;
}

static bool is_on(const sc_simulation *run, plumb_grip_id grip, plumb_rope_id rope)
{
    plumb_grip_info info;
    return read_grip(run, grip, &info) && info.rope.bits == rope.bits;
}

/* Lays the grip's keys that an action gives over a def. */
static void take_keys(const sc_item *action, const plumb_grip_def *given, plumb_grip_def *def)
{
    def->point = sc_gives(action, "point") ? given->point : def->point;
    def->reach = sc_gives(action, "reach") ? given->reach : def->reach;
    def->slip_force = sc_gives(action, "slip_force") ? given->slip_force : def->slip_force;
    def->slip_speed = sc_gives(action, "slip_speed") ? given->slip_speed : def->slip_speed;
}

/* A hand holds one rope at a time, and keeps the old one if it misses the new. */
static plumb_status grab_by_hand(sc_simulation *run, uint32_t place, plumb_rope_id rope,
                                 plumb_grip_def def, plumb_grip_id *out_grip)
{
    plumb_scene_hand *hand = &run->hands[place];
    plumb_grip_info old;
    def.point = hand->target;
    def.max_force = ((const sc_hand *)sc_item_at(run->scene, SC_HAND, place))->max_force;
    PL_TRY(plumb_grip_create(run->world, rope, &def, out_grip));
    if (out_grip->bits && read_grip(run, hand->grip, &old)) {
        PL_TRY(plumb_grip_destroy(run->world, hand->grip));
    }
    hand->grip = out_grip->bits ? *out_grip : hand->grip;
    return PLUMB_OK;
}

plumb_status sc_grab(sc_simulation *run, const sc_action *action, sc_link holder,
                     plumb_rope_id rope, const plumb_grip_def *given, plumb_scene_error *error)
{
    plumb_grip_def def;
    (void)plumb_grip_def_init(&def, sizeof def);
    take_keys(action->change, given, &def);
    PL_TRY(sc_bind_body(run, action->change, "grab", holder, &def.body, error));
    plumb_grip_id grip = {0};
    plumb_status status =
        holder.kind == SC_HAND ? grab_by_hand(run, holder.place, rope, def, &grip)
        : holder.kind == SC_CHARACTER
            ? plumb_character_grab(run->world, run->characters[holder.place].id, rope, &def, &grip)
            : plumb_grip_create(run->world, rope, &def, &grip);
    PL_TRY(sc_check(run, status, action->target.kind, action->change, error));
    return grip.bits ? sc_enlist_grip(run, grip, holder, error) : PLUMB_OK;
}

static plumb_status release(sc_simulation *run, const sc_item *action, sc_link holder,
                            plumb_rope_id rope, plumb_scene_error *error)
{
    plumb_status status = PLUMB_OK;
    plumb_body_id body = {0};
    PL_TRY(sc_bind_body(run, action, "release", holder, &body, error));
    if (holder.kind != SC_HAND) {
        status = plumb_rope_release(run->world, rope, body);
    } else if (is_on(run, run->hands[holder.place].grip, rope)) {
        status = plumb_grip_destroy(run->world, run->hands[holder.place].grip);
    }
    return sc_check(run, status, SC_ROPE, action, error);
}

/* A holder that has slipped off by now has no grip to change, which is no mistake. */
static plumb_status adjust(sc_simulation *run, const sc_rope *change, plumb_rope_id rope,
                           plumb_scene_error *error)
{
    for (uint32_t i = 0; i < run->contents.grip_count; i++) {
        const plumb_scene_grip *grip = &run->grips[i];
        plumb_grip_def def = {.size = sizeof def};
        if (grip->kind == change->adjust.kind && grip->index == change->adjust.place &&
            is_on(run, grip->id, rope) &&
            plumb_grip_get_def(run->world, grip->id, &def) == PLUMB_OK) {
            take_keys(&change->item, &change->grip, &def);
            PL_TRY(sc_check(run, plumb_grip_set_def(run->world, grip->id, &def), SC_ROPE,
                            &change->item, error));
        }
    }
    return PLUMB_OK;
}

plumb_status sc_act_on_grips(sc_simulation *run, const sc_action *action, plumb_rope_id rope,
                             plumb_scene_error *error)
{
    const sc_rope *change = (const sc_rope *)action->change;
    if (change->release.kind != SC_NONE) {
        PL_TRY(release(run, &change->item, change->release, rope, error));
    }
    if (change->adjust.kind != SC_NONE) {
        PL_TRY(adjust(run, change, rope, error));
    }
    return change->grab.kind != SC_NONE
               ? sc_grab(run, action, change->grab, rope, &change->grip, error)
               : PLUMB_OK;
}

void sc_review_grips(sc_simulation *run)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < run->contents.grip_count; i++) {
        plumb_scene_grip grip = run->grips[i];
        plumb_grip_info info;
        if (!grip.released) {
            grip.released = !read_grip(run, grip.id, &info);
            run->grips[kept++] = grip;
        }
    }
    run->contents.grip_count = kept;
}
