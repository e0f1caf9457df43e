/* Keeping a world's ropes, and what happens to all of them at once. */
#include "rope/ropes.h"
#include "rope/anchor/grip.h"

void pl_ropes_init(pl_ropes *ropes, pl_context *context, const pl_gravity *gravity, pl_tasks *tasks)
{
    *ropes = (pl_ropes){.context = context, .gravity = gravity, .tasks = tasks};
}

void pl_ropes_free(pl_ropes *ropes)
{
    pl_memory *memory = &ropes->context->memory;
    pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(&ropes->pool, &cursor));) {
        pl_rope_release(rope, memory);
    }
    pl_pool_free(&ropes->pool, memory, sizeof *rope);
    pl_pool_free(&ropes->pins, memory, sizeof rope->id);
    pl_pool_free(&ropes->grips, memory, sizeof(pl_grip));
    PL_FREE(memory, ropes->divisions);
    pl_loads_free(&ropes->loads, ropes->context);
    pl_movers_free(&ropes->movers, memory);
    pl_gather_free(&ropes->gather, memory);
    PL_FREE(memory, ropes->active);
    PL_FREE(memory, ropes->watched);
    PL_FREE(memory, ropes->order);
    PL_FREE(memory, ropes->jobs);
    PL_FREE(memory, ropes->scratch);
}

bool pl_ropes_reserve(pl_ropes *ropes, uint32_t count)
{
    pl_memory *memory = &ropes->context->memory;
    return PL_RESERVE(memory, ropes->active, count) && PL_RESERVE(memory, ropes->watched, count) &&
           PL_RESERVE(memory, ropes->order, count) && PL_RESERVE(memory, ropes->jobs, count);
}

plumb_status pl_ropes_adopt(pl_ropes *ropes, pl_rope *made, plumb_rope_id *out_rope)
{
    pl_memory *memory = &ropes->context->memory;
    pl_rope *rope = NULL;
    if (pl_ropes_reserve(ropes, ropes->pool.count + 1)) {
        rope = pl_pool_add(&ropes->pool, memory, sizeof *rope, &made->id, &ropes->context->error);
    } else {
        pl_fail_memory(&ropes->context->error);
    }
    if (!rope) {
        pl_rope_release(made, memory);
        return ropes->context->error.status;
    }
    *rope = *made;
    out_rope->bits = rope->id;
    ropes->lists_are_stale = ropes->movers.is_stale = true;
    return PLUMB_OK;
}

void pl_rope_destroy(pl_ropes *ropes, pl_rope *rope)
{
    pl_rope_wake_holders(ropes, rope);
    for (uint32_t i = rope->anchors.count; i-- > 0;) {
        if (pl_is_hold(&rope->anchors.items[i])) {
            pl_rope_let_go(ropes, rope, &rope->anchors.items[i]);
        }
    }
    pl_rope_release(rope, &ropes->context->memory);
    pl_pool_remove(&ropes->pool, &ropes->context->memory, sizeof *rope, rope->id);
    ropes->lists_are_stale = ropes->movers.is_stale = true;
}

void pl_ropes_refresh_lists(pl_ropes *ropes)
{
    if (!ropes->lists_are_stale) {
        return;
    }
    ropes->lists_are_stale = false;
    ropes->active.count = ropes->watched.count = 0;
    pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(&ropes->pool, &cursor));) {
        if (rope->activity == PL_ROPE_ACTIVE) {
            rope->index = ropes->active.count++;
            pl_outline_renew(&ropes->active.items[rope->index], rope);
        } else if (rope->is_watched) {
            ropes->watched.items[ropes->watched.count++] = (pl_outline){.rope = rope};
        }
    }
}

void pl_rope_unready(pl_ropes *ropes, pl_rope *rope)
{
    /* A stale list may be walked to its end, and may not have this rope where it was. */
    if (rope->index < ropes->active.count && ropes->active.items[rope->index].rope == rope) {
        ropes->active.items[rope->index].is_ready = false;
    }
    rope->is_ready = false;
}

void pl_ropes_unready(pl_ropes *ropes)
{
    pl_ropes_refresh_lists(ropes);
    PL_FOR_OUTLINES (ropes->active, outline) {
        if (outline->is_ready) {
            pl_rope_unready(ropes, outline->rope);
        }
    }
}

static void shift_rope(pl_rope *rope, plumb_vec3 offset)
{
    rope->previous.origin = v3_add(rope->previous.origin, offset);
    rope->current.origin = v3_add(rope->current.origin, offset);
    rope->reach = bounds_shift(rope->reach, offset);
    if (rope->def.frame.bits) {
        rope->frame.pose.position = v3_add(rope->frame.pose.position, offset);
        rope->frame.center = v3_add(rope->frame.center, offset);
    }
    PL_FOR_ANCHORS (rope, anchor) {
        if (!pl_is_hold(anchor)) {
            continue;
        }
        anchor->held.lead = v3_add(anchor->held.lead, offset);
        anchor->drawn = v3_add(anchor->drawn, offset);
        if (!pl_carrier_of(rope, anchor).bits) {
            anchor->offset = v3_add(anchor->offset, offset);
            anchor->held.aim = v3_add(anchor->held.aim, offset);
        }
    }
    for (uint32_t i = 0; i < rope->windings.count; i++) {
        rope->windings.items[i].place = v3_add(rope->windings.items[i].place, offset);
    }
}

void pl_ropes_shift_origin(pl_ropes *ropes, plumb_vec3 offset)
{
    pl_ropes_unready(ropes);
    ropes->movers.is_stale = true;
    ropes->viewer = v3_add(ropes->viewer, offset);
    pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(&ropes->pool, &cursor));) {
        shift_rope(rope, offset);
    }
}

static bool is_near(const pl_rope *rope, plumb_bounds bounds)
{
    return bounds_overlap(bounds_grow(pl_rope_bounds(rope), 2 * rope->def.radius), bounds);
}

static bool is_anchored_to(const pl_rope *rope, plumb_body_id body, bool by_a_bend)
{
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->body.bits == body.bits && pl_is_bend(anchor) == by_a_bend) {
            return true;
        }
    }
    return false;
}

/* Wakes a rope that a body's going or coming concerns, and frees it from the body's bends. */
static bool part_from(pl_ropes *ropes, pl_rope *rope, plumb_body_id body, bool is_close)
{
    bool is_wound = is_anchored_to(rope, body, true);
    if (!is_close && !is_wound && !is_anchored_to(rope, body, false)) {
        return false;
    }
    pl_rope_disturb(ropes, rope);
    if (is_wound) {
        pl_rope_drop_bends(rope);
    }
    return true;
}

void pl_ropes_forget_body(pl_ropes *ropes, plumb_body_id body)
{
    plumb_bounds bounds = pl_body_traits(ropes->context, body).bounds;
    pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(&ropes->pool, &cursor));) {
        bool is_frame = rope->def.frame.bits == body.bits;
        if (rope->def.tied_on.bits == body.bits) {
            rope->def.tied_on.bits = 0;
        }
        if (!part_from(ropes, rope, body, is_frame || is_near(rope, bounds))) {
            continue;
        }
        for (uint32_t i = rope->anchors.count; i-- > 0;) {
            if (rope->anchors.items[i].body.bits == body.bits) {
                pl_rope_let_go(ropes, rope, &rope->anchors.items[i]);
            }
        }
        if (is_frame) {
            pl_rope_change_frame(rope, ropes->context, (plumb_body_id){0});
        }
    }
}

void pl_ropes_follow_teleport(pl_ropes *ropes, plumb_body_id body, plumb_bounds left)
{
    plumb_body_state state = pl_body_state(ropes->context, body);
    plumb_bounds reached = pl_body_traits(ropes->context, body).bounds;
    pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(&ropes->pool, &cursor));) {
        if (rope->def.frame.bits == body.bits) {
            pl_rope_disturb(ropes, rope);
            pl_rope_transform(rope, &rope->frame, &state);
            rope->frame = state;
        } else {
            part_from(ropes, rope, body, is_near(rope, left) || is_near(rope, reached));
        }
    }
}
