/* Keeping a rope's list of anchors, and binding nodes to what carries them. */
#include <string.h>

#include "rope/rope.h"

plumb_body_state pl_carrier_state(const pl_context *context, plumb_body_id body)
{
    return body.bits ? pl_body_state(context, body)
                     : (plumb_body_state){.pose = pose_identity(), .motion = PLUMB_MOTION_STATIC};
}

static pl_anchor free_end_at(const pl_rope *rope, uint32_t node, double mark)
{
    return (pl_anchor){.mark = mark,
                       .node_mark = mark,
                       .kind = PLUMB_ANCHOR_FREE_END,
                       .node = node,
                       .motion = PLUMB_MOTION_STATIC,
                       .place = rope->current.nodes[node].position};
}

void pl_rope_begin_anchors(pl_rope *rope)
{
    rope->anchors.items[0] = free_end_at(rope, 0, 0);
    rope->anchors.items[1] = free_end_at(rope, rope->node_count - 1, 0);
    rope->anchors.count = 2;
    rope->path_is_stale = 1;
    pl_rope_mark_anchors(rope);
}

bool pl_rope_reserve_anchor(pl_rope *rope, pl_memory *memory)
{
    uint32_t count = rope->anchors.count;
    if (count < rope->anchors.capacity) {
        return true;
    }
    pl_anchors grown = {0};
    if (!PL_RESERVE(memory, grown, count + 1 + count / 8)) {
        return false;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the count cannot wrap round to 0 */
    memcpy(grown.items, rope->anchors.items, count * sizeof *grown.items);
    grown.count = count;
    PL_FREE(memory, rope->anchors);
    rope->anchors = grown;
    return true;
}

/* Before a change to the list at this place. */
static void rouse_near(pl_rope *rope, const pl_anchor *place)
{
    for (pl_anchor *anchor = pl_first_anchor(rope);
         anchor <= place + 1 && anchor < pl_last_anchor(rope); anchor = pl_next_live(anchor)) {
        if (anchor->dormant.count > 0 && pl_next_live(anchor) + 1 >= place) {
            anchor->dormant = (pl_dormancy){0};
        }
    }
}

pl_anchor *pl_rope_propose_anchor(pl_rope *rope, uint32_t index, const pl_anchor *anchor)
{
    pl_anchor *place = rope->anchors.items + index;
    memmove(place + 1, place, (rope->anchors.count++ - index) * sizeof *place);
    *place = *anchor;
    return place;
}

static void close_up(pl_rope *rope, pl_anchor *first, uint32_t count)
{
    rope->anchors.count -= count;
    memmove(first, first + count, (size_t)(pl_last_anchor(rope) + 1 - first) * sizeof *first);
}

void pl_rope_withdraw_anchor(pl_rope *rope, pl_anchor *anchor) { close_up(rope, anchor, 1); }

void pl_rope_accept_anchor(pl_rope *rope)
{
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        anchor->dormant = (pl_dormancy){0};
    }
}

pl_anchor *pl_rope_insert_anchor(pl_rope *rope, uint32_t index, const pl_anchor *anchor)
{
    rouse_near(rope, rope->anchors.items + index);
    return pl_rope_propose_anchor(rope, index, anchor);
}

void pl_rope_erase_anchors(pl_rope *rope, pl_anchor *first, uint32_t count)
{
    rouse_near(rope, first);
    close_up(rope, first, count);
    first[-1].is_fresh = first->is_fresh = true;
}

uint32_t pl_rope_index_for(const pl_rope *rope, double mark)
{
    uint32_t index = 1;
    while (index + 1 < rope->anchors.count && rope->anchors.items[index].mark < mark) {
        index++;
    }
    return index;
}

pl_anchor *pl_rope_hold_at(const pl_rope *rope, uint32_t node)
{
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->node == node && pl_is_hold(anchor)) {
            return anchor;
        }
    }
    return NULL;
}

pl_anchor *pl_rope_find_hold(const pl_rope *rope, uint32_t kind, uint32_t id)
{
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->kind == kind && anchor->held.id == id) {
            return anchor;
        }
    }
    return NULL;
}

void pl_rope_attach(const pl_rope *rope, const pl_context *context, pl_anchor *hold)
{
    plumb_body_state carrier = pl_carrier_state(context, pl_carrier_of(rope, hold));
    carrier.pose.position = v3_sub(carrier.pose.position, rope->current.origin);
    hold->offset = pose_unapply(carrier.pose, rope->current.nodes[hold->node].position);
    hold->held.aim = hold->body.bits ? v3_zero() : hold->offset;
    hold->motion = (uint16_t)carrier.motion;
}

/* Where the anchor of a node is, or where one would go. */
static uint32_t index_of_node(const pl_rope *rope, uint32_t node, double mark)
{
    uint32_t index = 0;
    for (const pl_anchor *all = rope->anchors.items;
         pl_has_node(&all[index]) ? all[index].node < node : all[index].mark < mark;) {
        index++;
    }
    return index;
}

pl_anchor *pl_rope_bind(pl_rope *rope, const pl_context *context, uint32_t node, uint32_t kind,
                        plumb_body_id body)
{
    double mark = rope->current.first_mark + (double)pl_rope_rest_between(rope, 0, node);
    pl_anchor made = free_end_at(rope, node, mark);
    pl_rope_rouse_bends(rope);
    uint32_t index = index_of_node(rope, node, mark);
    pl_anchor *hold = &rope->anchors.items[index];
    if (hold->node != node) {
        hold = pl_rope_insert_anchor(rope, index, &made);
    }
    made.tension = index > 0 && index + 1 < rope->anchors.count ? hold[-1].tension : 0;
    made.strung = index > 0 && index + 1 < rope->anchors.count ? hold[-1].strung : 0;
    *hold = made;
    hold->kind = (uint16_t)kind;
    hold->body = body;
    pl_rope_attach(rope, context, hold);
    rope->path_is_stale = 1;
    return hold;
}

/* The stretch that has this anchor in it, or ends at it, is no longer known to be taut. */
static void slacken_before(const pl_rope *rope, pl_anchor *anchor)
{
    while (anchor > pl_first_anchor(rope)) {
        anchor--;
        anchor->tension = anchor->strung = 0;
        if (pl_has_node(anchor)) {
            return;
        }
    }
}

void pl_rope_unbind(pl_rope *rope, pl_anchor *hold)
{
    slacken_before(rope, hold);
    if (hold == pl_first_anchor(rope) || hold == pl_last_anchor(rope)) {
        *hold = free_end_at(rope, hold->node, hold->node_mark);
    } else {
        pl_rope_erase_anchors(rope, hold, 1);
    }
    rope->path_is_stale = 1;
}

void pl_rope_drop_bends(pl_rope *rope)
{
    pl_anchor *kept = pl_first_anchor(rope);
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        if (pl_is_bend(anchor)) {
            kept[-1].tension = kept[-1].strung = 0;
            rope->is_uneven |= pl_has_node(anchor);
        } else {
            *kept++ = *anchor;
        }
    }
    rope->anchors.count = (uint32_t)(kept - pl_first_anchor(rope));
    rope->path_is_stale = 1;
}

void pl_rope_change_frame(pl_rope *rope, const pl_context *context, plumb_body_id frame)
{
    rope->def.frame = frame;
    rope->frame = pl_carrier_state(context, frame);
    PL_FOR_ANCHORS (rope, anchor) {
        if (pl_is_hold(anchor) && !anchor->body.bits) {
            pl_rope_attach(rope, context, anchor);
        }
    }
}

void pl_rope_mark_anchors(pl_rope *rope)
{
    double mark = rope->current.first_mark;
    uint32_t node = 0;
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        if (pl_has_node(anchor)) {
            for (; node < anchor->node; node++) {
                mark += (double)rope->current.nodes[node].rest;
            }
            anchor->mark = anchor->node_mark = mark;
        }
    }
}

void pl_rope_locate_anchors(pl_rope *rope, const pl_context *context)
{
    plumb_body_id body = {0};
    plumb_body_state state = {0};
    if (!rope->path_is_settled || rope->path_is_stale) {
        pl_rope_rouse_bends(rope);
    }
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->from = anchor->place;
        anchor->is_moving = anchor->has_changed = anchor->is_drawn = false;
        anchor->is_fresh = !rope->path_is_settled;
        if (!pl_is_bend(anchor)) {
            const plumb_vec3 *node = &rope->current.nodes[anchor->node].position;
            anchor->is_fresh |= !v3_is_zero(v3_sub(*node, anchor->place));
            anchor->place = *node;
        } else if (anchor->motion != PLUMB_MOTION_STATIC) {
            if (anchor->body.bits != body.bits) {
                body = anchor->body;
                state = pl_body_state(context, body);
                state.pose.position = v3_sub(state.pose.position, rope->current.origin);
            }
            anchor->motion = (uint16_t)state.motion;
            anchor->seat.rotation = state.pose.rotation;
            anchor->is_moving = state.awake;
            anchor->place = pose_apply(state.pose, anchor->offset);
        }
    }
}
