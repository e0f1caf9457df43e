/* A simulation's ropes: their holds and pins, and the pieces that cuts and breaks make. */
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "read/schema.h"
#include "rig/settle.h"

enum { MAX_SCENE_NODES = 5000000 };

static uint32_t find_rope(const sc_simulation *run, const char *name)
{
    return sc_index_find(&run->rope_names, name, strlen(name));
}

plumb_status sc_enlist_rope(sc_simulation *run, plumb_scene_rope rope, sc_lineage lineage,
                            plumb_scene_error *error)
{
    uint32_t count = run->contents.rope_count;
    uint32_t capacities[2] = {run->rope_capacity, run->rope_capacity};
    plumb_scene_rope *ropes =
        sc_arena_grow(&run->arena, run->ropes, count, &capacities[0], sizeof *ropes);
    sc_lineage *lineages =
        sc_arena_grow(&run->arena, run->lineages, count, &capacities[1], sizeof *lineages);
    if (!ropes || !lineages || !rope.name ||
        !sc_remember_id(run, &run->rope_ids, rope.id.bits, count) ||
        !sc_index_set(&run->rope_names, &run->arena, rope.name, strlen(rope.name), count)) {
        return SC_NO_MEMORY(error);
    }
    ropes[count] = rope;
    lineages[count] = lineage;
    run->rope_capacity = capacities[0];
    run->lineages = lineages;
    run->contents.ropes = run->ropes = ropes;
    run->contents.rope_count++;
    return PLUMB_OK;
}

/* It looks as its parent does. */
static plumb_scene_rope piece_of(const sc_simulation *run, uint32_t parent, const char *name,
                                 plumb_rope_id id)
{
    const plumb_scene_rope *from = &run->ropes[parent];
    return (plumb_scene_rope){
        .name = name, .id = id, .parent = parent, .color = from->color, .tube = from->tube};
}

/* Names it NAME.2, NAME.3 and so on, after the whole rope, passing over names that are taken. */
static plumb_status enlist_piece(sc_simulation *run, uint32_t parent, plumb_rope_id piece,
                                 plumb_scene_error *error)
{
    uint32_t whole = run->lineages[parent].whole;
    char name[300];
    do {
        (void)snprintf(name, sizeof name, "%s.%lu", run->ropes[whole].name,
                       (unsigned long)++run->lineages[whole].last_piece);
    } while (find_rope(run, name) != PLUMB_SCENE_NONE);
    return sc_enlist_rope(
        run, piece_of(run, parent, sc_arena_text(&run->arena, name, strlen(name)), piece),
        (sc_lineage){whole, 1}, error);
}

static uint32_t hold_of(sc_link link)
{
    return link.kind == SC_NONE    ? PLUMB_END_FREE
           : link.kind == SC_FIXED ? PLUMB_END_FIXED
                                   : PLUMB_END_BODY;
}

static plumb_status bind_holds(const sc_simulation *run, const sc_rope *rope, plumb_rope_def *def,
                               plumb_scene_error *error)
{
    const sc_item *item = &rope->item;
    def->start = sc_says(item, "start", rope->start) ? hold_of(rope->start) : def->start;
    def->end = sc_says(item, "end", rope->end) ? hold_of(rope->end) : def->end;
    PL_TRY(sc_bind_body(run, item, "start", rope->start, &def->start_body, error));
    PL_TRY(sc_bind_body(run, item, "end", rope->end, &def->end_body, error));
    const sc_item tied = {.source = sc_gives(item, "tied") ? sc_value_of(item->source, "tied")
                                                           : item->source};
    PL_TRY(sc_bind_body(run, &tied, "on", rope->tied_on, &def->tied_on, error));
    return sc_bind_body(run, item, "frame", rope->frame, &def->frame, error);
}

/* A rehearsal takes no steps, so a rope that is to grow or to pay out has not. A place on the
 * longest that it can be goes to the same share of the length that it has. */
static float place_on(const sc_simulation *run, plumb_rope_id rope, float at)
{
    plumb_rope_def def = {.size = sizeof def};
    plumb_rope_info info = {.size = sizeof info};
    if (!run->is_rehearsal || plumb_rope_get_def(run->world, rope, &def) != PLUMB_OK ||
        plumb_rope_read_info(run->world, rope, &info) != PLUMB_OK) {
        return at;
    }
    float longest = def.length + (at >= pl_max(info.length, def.length) ? def.spool_stored : 0);
    return info.length < longest && at <= longest ? pl_min(at * info.length / longest, info.length)
                                                  : at;
}

static plumb_status add_pins(sc_simulation *run, plumb_rope_id rope, sc_pins pins, bool at_start,
                             plumb_scene_error *error)
{
    for (uint32_t i = 0; i < pins.count; i++) {
        const sc_pin *pin = &pins.items[i];
        plumb_pin_def def = pin->def;
        def.at = at_start ? def.at : place_on(run, rope, def.at);
        PL_TRY(sc_bind_body(run, &pin->item, "body", pin->body, &def.body, error));
        PL_TRY(sc_check(run, plumb_pin_create(run->world, rope, &def, &run->pins[pin->place]),
                        SC_PIN, &pin->item, error));
    }
    return PLUMB_OK;
}

static plumb_status create(sc_simulation *run, const sc_rope *rope, plumb_rope_def def,
                           plumb_rope_id *out_rope, plumb_scene_error *error)
{
    def.path = rope->path.items;
    def.path_count = rope->path.count;
    PL_TRY(
        sc_check(run, plumb_rope_create(run->world, &def, out_rope), SC_ROPE, &rope->item, error));
    plumb_rope_info info = {.size = sizeof info};
    (void)plumb_rope_read_info(run->world, *out_rope, &info);
    (void)plumb_rope_get_def(run->world, *out_rope, &def);
    run->rope_points += pl_max_u32(info.point_count, def.nodes);
    if (run->rope_points > MAX_SCENE_NODES) {
        return SC_REFUSE(error, sc_mark_of(rope->item.source, "nodes"),
                         "with this rope the scene has more than %d nodes; use fewer",
                         MAX_SCENE_NODES);
    }
    return PLUMB_OK;
}

static plumb_status check_tube(const sc_item *rope, const plumb_tube_def *tube,
                               plumb_scene_error *error)
{
    plumb_error cause;
    return plumb_tube_def_check(tube, &cause) == PLUMB_OK
               ? PLUMB_OK
               : sc_blame(sc_table_of(SC_ROPE), rope, &cause, error);
}

plumb_status sc_build_rope(sc_simulation *run, uint32_t place, plumb_scene_error *error)
{
    const sc_rope *rope = sc_item_at(run->scene, SC_ROPE, place);
    plumb_rope_def def = rope->def;
    plumb_rope_id id;
    def.start = hold_of(rope->start);
    PL_TRY(check_tube(&rope->item, &rope->tube, error));
    PL_TRY(bind_holds(run, rope, &def, error));
    if (run->plan.ropes[place].bake == PLUMB_BAKE_USED) {
        def.bake = rope->bake.nodes;
        def.bake_count = rope->bake.node_count;
        def.bake_paid = rope->bake.paid;
        def.length = rope->bake.length;
    }
    if (run->plan.is_rigging) {
        sc_calm_rope(run, place, &def);
    }
    PL_TRY(create(run, rope, def, &id, error));
    plumb_scene_rope built = {.name = rope->item.name,
                              .id = id,
                              .parent = PLUMB_SCENE_NONE,
                              .color = rope->color,
                              .tube = rope->tube};
    PL_TRY(sc_enlist_rope(run, built, (sc_lineage){place, 1}, error));
    return add_pins(run, id, rope->pins, true, error);
}

/* Only a run can tell whether a rope breaks, so a rehearsal makes the piece up. */
plumb_status sc_find_piece(sc_simulation *run, sc_piece piece, sc_mark source, uint32_t *out_place,
                           plumb_scene_error *error)
{
    const char *name = piece.name;
    uint32_t whole = piece.whole;
    const sc_rope *rope = sc_item_at(run->scene, SC_ROPE, whole);
    *out_place = find_rope(run, name);
    if (*out_place != PLUMB_SCENE_NONE) {
        return PLUMB_OK;
    }
    if (!run->is_rehearsal || !(isfinite(rope->def.strength) || rope->gains_strength)) {
        return SC_REFUSE(error, source,
                         "there is no '%.270s' by then; do this after '%.100s' is cut or breaks",
                         name, rope->item.name);
    }
    plumb_rope_def loose = rope->def;
    loose.start = PLUMB_END_FREE;
    plumb_rope_id id;
    PL_TRY(create(run, rope, loose, &id, error));
    *out_place = run->contents.rope_count;
    return sc_enlist_rope(run, piece_of(run, whole, name, id), (sc_lineage){whole, 1}, error);
}

plumb_status sc_cut(sc_simulation *run, uint32_t place, float at, sc_mark source,
                    plumb_scene_error *error)
{
    plumb_rope_id id = run->ropes[place].id;
    plumb_rope_id piece;
    if (plumb_rope_cut(run->world, id, place_on(run, id, at), &piece) == PLUMB_OK) {
        return enlist_piece(run, place, piece, error);
    }
    /* The core's `at` is an action's `cut`, and not its `at`. */
    const plumb_error *cause = plumb_world_last_error(run->world);
    plumb_status status = sc_relay(error, source, cause);
    if (strncmp(cause->message, "at ", 3) == 0) {
        sc_describe(error, true, source, "cut %s", cause->message + 3);
    }
    return status;
}

plumb_status sc_act_on_rope(sc_simulation *run, const sc_action *action, plumb_scene_error *error)
{
    const sc_rope *change = (const sc_rope *)action->change;
    const sc_item *item = &change->item;
    uint32_t place = 0;
    PL_TRY(sc_find_piece(run, (sc_piece){item->name, action->target.place},
                         sc_mark_of(item->source, "rope"), &place, error));
    plumb_rope_id id = run->ropes[place].id;

    sc_rope now = {.def.size = sizeof now.def,
                   .color = run->ropes[place].color,
                   .tube = run->ropes[place].tube};
    PL_TRY(sc_check(run, plumb_rope_get_def(run->world, id, &now.def), SC_ROPE, item, error));
    bool changes_def = sc_overlay(sc_table_of(SC_ROPE), item, &now) > 0;
    PL_TRY(check_tube(item, &now.tube, error));
    if (changes_def || sc_gives(item, "start") || sc_gives(item, "end") ||
        sc_gives(item, "frame") || sc_gives(item, "tied")) {
        PL_TRY(bind_holds(run, change, &now.def, error));
        PL_TRY(sc_check(run, plumb_rope_set_def(run->world, id, &now.def), SC_ROPE, item, error));
    }
    run->ropes[place].color = now.color;
    run->ropes[place].tube = now.tube;
    PL_TRY(add_pins(run, id, change->pins, false, error));
    PL_TRY(sc_act_on_grips(run, action, id, error));
    return sc_gives(item, "cut")
               ? sc_cut(run, place, change->cut, sc_mark_of(item->source, "cut"), error)
               : PLUMB_OK;
}

plumb_status sc_act_on_pin(sc_simulation *run, const sc_action *action, plumb_scene_error *error)
{
    const sc_pin *change = (const sc_pin *)action->change;
    plumb_pin_id pin = run->pins[action->target.place];
    sc_link body = ((const sc_pin *)sc_item_at(run->scene, SC_PIN, action->target.place))->body;
    bool is_orphan = body.kind == SC_BODY && run->bodies[body.place].removed;
    plumb_status status = is_orphan ? PLUMB_ERROR_STALE_ID : PLUMB_OK;
    if (status == PLUMB_OK && sc_gives(&change->item, "position")) {
        status = plumb_pin_set_target(run->world, pin, &change->position);
    }
    if (status == PLUMB_OK && change->remove) {
        status = plumb_pin_destroy(run->world, pin);
    }
    if (status == PLUMB_ERROR_STALE_ID) {
        return SC_REFUSE(error, sc_mark_of(change->item.source, "pin"),
                         "the pin '%s' is not there at that time; do this after it is added, and "
                         "before it or its body is removed",
                         change->item.name);
    }
    return sc_check(run, status, SC_PIN, &change->item, error);
}

plumb_status sc_adopt_broken_pieces(sc_simulation *run, plumb_scene_error *error)
{
    uint32_t count = 0;
    (void)plumb_world_read_events(run->world, run->events, run->event_capacity, &count);
    if (count > run->event_capacity) {
        plumb_event *larger = sc_arena_take(&run->arena, count, 2 * sizeof *larger);
        if (!larger) {
            return SC_NO_MEMORY(error);
        }
        run->events = larger;
        run->event_capacity = 2 * count;
        (void)plumb_world_read_events(run->world, run->events, run->event_capacity, &count);
    }
    for (uint32_t i = 0; i < count; i++) {
        const plumb_event *event = &run->events[i];
        if (event->type != PLUMB_EVENT_BROKE) {
            continue;
        }
        uint32_t place = sc_place_of_id(&run->rope_ids, event->rope.bits);
        if (place != PLUMB_SCENE_NONE) { /* else the caller made it */
            PL_TRY(enlist_piece(run, place, event->other_rope, error));
        }
    }
    return PLUMB_OK;
}
