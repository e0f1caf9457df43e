#include "rope/anchor/grips.h"

#include "rope/anchor/drawing.h"

/* A hand that slides slower than this, in m/s, holds. */
#define SLIPPING_SPEED 1e-4f

plumb_grip_def pl_grip_defaults(void)
{
    return (plumb_grip_def){.size = sizeof(plumb_grip_def),
                            .reach = INFINITY,
                            .slip_force = INFINITY,
                            .slip_speed = 1,
                            .max_force = 400};
}

plumb_status pl_grip_check(plumb_error *error, const plumb_grip_def *def)
{
    PL_TRY(pl_check_vector(error, "point", def->point));
    PL_TRY(pl_check_range(error, "reach", def->reach, 0, INFINITY));
    PL_TRY(pl_check_range(error, "slip_force", def->slip_force, 0, INFINITY));
    PL_TRY(pl_check_range(error, "slip_speed", def->slip_speed, 0, 1e3f));
    return pl_check_range(error, "max_force", def->max_force, 1e-3f, PL_HUGE);
}

void pl_grip_tell(pl_ropes *ropes, const pl_rope *rope, const pl_anchor *anchor, uint32_t type,
                  float value)
{
    const pl_grip *grip = pl_pool_find(&ropes->grips, anchor->held.id);
    pl_raise(ropes->context, &(plumb_event){.type = type,
                                            .rope = {rope->id},
                                            .character = grip->character,
                                            .body = anchor->body,
                                            .position = v3_add(rope->current.origin, anchor->place),
                                            .at = pl_anchor_at(rope, anchor),
                                            .value = value,
                                            .grip = {anchor->held.id}});
}

/* The nearest mark that leaves a link between it and every hold or end; NaN if there is none. */
static double free_mark_near(const pl_rope *rope, double wanted)
{
    double least = (double)pl_rope_shortest_link(rope);
    double best = (double)NAN;
    const pl_anchor *before = pl_first_anchor(rope);
    for (const pl_anchor *after = before + 1; after <= pl_last_anchor(rope); after++) {
        if (pl_is_bend(after)) {
            continue;
        }
        double room = fmin(least, (after->mark - before->mark) / 2);
        double mark = fmin(fmax(wanted, before->mark + room), after->mark - room);
        if (room > least / 4 && !(fabs(best - wanted) <= fabs(mark - wanted))) {
            best = mark;
        }
        before = after;
    }
    return best;
}

/* Adds an anchor with no node, and plans the division that gives it one. */
static plumb_status make_anchor(pl_ropes *ropes, pl_rope *rope, double wanted,
                                pl_anchor **out_anchor)
{
    pl_context *context = ropes->context;
    double mark = free_mark_near(rope, wanted);
    if (!pl_rope_reserve_anchor(rope, &context->memory)) {
        return pl_fail_memory(&context->error);
    }
    plumb_status status = PLUMB_ERROR_LIMIT;
    if (!isnan(mark)) {
        uint32_t index = pl_rope_index_for(rope, mark);
        const pl_anchor *piece = &rope->anchors.items[index - 1];
        pl_anchor anchor = {.mark = mark,
                            .node_mark = mark,
                            .kind = PLUMB_ANCHOR_GRIP,
                            .node = PL_NO_NODE,
                            .tension = piece->tension,
                            .strung = piece->strung};
        *out_anchor = pl_rope_propose_anchor(rope, index, &anchor);
        status = pl_rope_plan_division(rope, &context->memory, &ropes->divisions);
        if (status != PLUMB_OK) {
            pl_rope_withdraw_anchor(rope, *out_anchor);
        }
    }
    if (status == PLUMB_ERROR_LIMIT) {
        return PL_FAIL(&context->error, status, "rope", "the rope has no room for another grip");
    }
    return status == PLUMB_OK ? PLUMB_OK : pl_fail_memory(&context->error);
}

plumb_status pl_grip_create(pl_ropes *ropes, pl_rope *rope, const plumb_grip_def *def,
                            plumb_character_id character, plumb_grip_id *out_grip)
{
    pl_context *context = ropes->context;
    PL_TRY(pl_grip_check(&context->error, def));
    if (def->body.bits) {
        PL_TRY(pl_check_body(context, "body", def->body));
    }
    plumb_body_state holder = pl_carrier_state(context, def->body);
    plumb_vec3 hand = pose_apply(holder.pose, def->point);
    plumb_rope_point nearest = pl_rope_closest(rope, hand, v3_zero());
    if (nearest.distance > def->reach) {
        return PLUMB_OK;
    }
    pl_anchor *anchor = NULL;
    double mark = rope->current.first_mark + (double)nearest.at;
    /* A dynamic body comes to a point that cannot come to it. */
    if (holder.motion != PLUMB_MOTION_DYNAMIC) {
        mark = pl_mark_within_reach(rope, mark, v3_sub(nearest.position, rope->current.origin),
                                    v3_sub(hand, rope->current.origin));
    }
    PL_TRY(make_anchor(ropes, rope, mark, &anchor));
    pl_grip *grip = pl_pool_add(&ropes->grips, &context->memory, sizeof *grip, &anchor->held.id,
                                &context->error);
    if (!grip) {
        pl_rope_withdraw_anchor(rope, anchor);
        return context->error.status;
    }
    pl_rope_accept_anchor(rope);
    *grip = (pl_grip){.rope = rope->id, .def = *def, .character = character};
    out_grip->bits = anchor->held.id;
    anchor->body = def->body;
    pl_rope_wake(ropes, rope);
    pl_rope_divide(rope, &ropes->divisions);
    pl_rope_attach(rope, context, anchor);
    anchor->place = rope->current.nodes[anchor->node].position;
    if (def->body.bits) {
        anchor->offset = def->point;
        anchor->held.lag = v3_sub(anchor->place, v3_sub(hand, rope->current.origin));
    } else {
        anchor->held.aim = pose_unapply(pl_carrier_state(context, rope->def.frame).pose, hand);
        grip->velocity = nearest.velocity;
    }
    rope->path_is_stale = 1;
    pl_rope_wake_holders(ropes, rope);
    pl_grip_tell(ropes, rope, anchor, PLUMB_EVENT_GRABBED, 0);
    return PLUMB_OK;
}

pl_anchor *pl_grip_find(const pl_ropes *ropes, plumb_grip_id grip, pl_rope **out_rope)
{
    const pl_grip *found = pl_pool_find(&ropes->grips, grip.bits);
    if (!found) {
        return NULL;
    }
    *out_rope = pl_pool_find(&ropes->pool, found->rope);
    return pl_rope_find_hold(*out_rope, PLUMB_ANCHOR_GRIP, grip.bits);
}

void pl_grip_destroy(pl_ropes *ropes, plumb_grip_id grip)
{
    pl_rope *rope = NULL;
    pl_anchor *anchor = pl_grip_find(ropes, grip, &rope);
    if (anchor) {
        pl_rope_disturb(ropes, rope);
        pl_rope_let_go(ropes, rope, anchor);
    }
}

plumb_grip_info pl_grip_info(const pl_ropes *ropes, const pl_rope *rope, const pl_anchor *anchor)
{
    const pl_grip *grip = pl_pool_find(&ropes->grips, anchor->held.id);
    return (plumb_grip_info){
        .rope = {rope->id},
        .at = (float)(anchor->node_mark - rope->current.first_mark),
        .position = v3_add(rope->current.origin, v3_sub(anchor->place, anchor->held.lag)),
        .force = grip->force,
        .slip_speed = fabsf(anchor->flow) > SLIPPING_SPEED ? -anchor->flow : 0,
    };
}

static bool has_run_off(const pl_rope *rope, const pl_anchor *anchor)
{
    const pl_anchor *end = anchor->flow < 0 ? pl_last_anchor(rope) : pl_first_anchor(rope);
    double left = anchor->flow < 0 ? end->mark - anchor->mark : anchor->mark - end->mark;
    return anchor->flow != 0 && pl_is_free_end(end) &&
           left < (double)pl_rope_shortest_link(rope) / 4;
}

void pl_grips_follow_slips(pl_ropes *ropes, pl_rope *rope, float dt)
{
    for (uint32_t i = rope->anchors.count; ropes->grips.count > 0 && i-- > 0;) {
        pl_anchor *anchor = &rope->anchors.items[i];
        if (anchor->kind == PLUMB_ANCHOR_GRIP && has_run_off(rope, anchor)) {
            pl_rope_let_go(ropes, rope, anchor);
        }
    }
    for (uint32_t i = 0; ropes->grips.count > 0 && i < rope->anchors.count; i++) {
        const pl_anchor *anchor = &rope->anchors.items[i];
        const pl_grip *grip =
            anchor->kind == PLUMB_ANCHOR_GRIP ? pl_pool_find(&ropes->grips, anchor->held.id) : NULL;
        if (grip && grip->climb == 0 && !pl_is_hauling(anchor) &&
            fabsf(anchor->flow) > SLIPPING_SPEED) {
            pl_grip_tell(ropes, rope, anchor, PLUMB_EVENT_SLIPPED, fabsf(anchor->flow) * dt);
        }
    }
}
