#include "rope/bake.h"

#include "rope/anchor/probe.h"
#include "rope/anchor/wraps.h"
#include "rope/ropes.h"
#include "rope/tension.h"

/* A guide that strays faster than this, in m/s, ends the warming up. */
#define WARMING_SPEED 0.02f

enum { WARMING_STEPS = 6 };

void pl_rope_read_bake(const pl_rope *rope, plumb_baked_node *out_nodes, uint32_t count)
{
    plumb_pose frame = rope->frame.pose;
    frame.position = v3_sub(frame.position, rope->current.origin);
    pl_anchor *anchor = pl_first_anchor(rope);
    for (uint32_t i = 0; i < count; i++) {
        if (anchor < pl_last_anchor(rope) && pl_next_with_node(anchor)->node == i) {
            anchor = pl_next_with_node(anchor);
        }
        const pl_node *node = &rope->current.nodes[i];
        out_nodes[i] =
            (plumb_baked_node){.position = pose_unapply(frame, node->position),
                               .rest = node->rest,
                               .tension = node->tension,
                               .load = anchor->strung > 0 ? pl_max(anchor->tension, 1e-9f) : 0,
                               .is_bend = anchor->node == i && pl_is_bend(anchor)};
    }
}

static bool is_baked_bend(const plumb_rope_def *def, uint32_t node)
{
    return node > 0 && node + 1 < def->bake_count && def->bake[node].is_bend;
}

uint32_t pl_bake_bend_count(const plumb_rope_def *def)
{
    uint32_t count = 0;
    for (uint32_t i = 0; def->bake && i < def->bake_count; i++) {
        count += is_baked_bend(def, i);
    }
    return count;
}

void pl_rope_lay_as_baked(pl_rope *rope, const plumb_rope_def *def)
{
    const plumb_baked_node *baked = def->bake;
    rope->current.origin = pose_apply(rope->frame.pose, baked->position);
    for (uint32_t i = 0; i < rope->node_count; i++) {
        bool has_link = i + 1 < rope->node_count;
        pl_node *node = &rope->current.nodes[i];
        node->position =
            quat_rotate(rope->frame.pose.rotation, v3_sub(baked[i].position, baked->position));
        node->velocity =
            v3_add(def->velocity, pl_velocity_at(&rope->frame, pl_node_place(&rope->current, i)));
        node->rest = has_link ? baked[i].rest : 0;
        node->tension = has_link ? baked[i].tension : 0;
    }
    rope->length = pl_rope_rest_between(rope, 0, rope->node_count - 1);
    rope->paid = (double)def->bake_paid;
    rope->current.first_mark = -rope->paid;
    rope->is_uneven = 1;
    rope->steps_to_warm = v3_is_zero(def->velocity) ? WARMING_STEPS : 0;
}

void pl_rope_load_as_baked(pl_rope *rope, const plumb_rope_def *def)
{
    const pl_node *nodes = rope->current.nodes;
    for (uint32_t i = 0; i < def->bake_count; i++) {
        if (is_baked_bend(def, i)) {
            pl_anchor bend = {.kind = PLUMB_ANCHOR_BEND,
                              .node = i,
                              .motion = PLUMB_MOTION_STATIC,
                              .place = nodes[i].position,
                              .pressure = pl_max(def->bake[i].load, pl_rope_heft(rope))};
            pl_rope_insert_anchor(rope, rope->anchors.count - 1, &bend);
        }
    }
    pl_rope_mark_anchors(rope);
    for (pl_anchor *piece = pl_first_anchor(rope); piece < pl_last_anchor(rope); piece++) {
        float load = def->bake[piece->node].load;
        if (load > 0 && pl_is_guide(piece) && pl_is_guide(piece + 1)) {
            piece->tension = load;
            piece->strung = pl_max(nodes[piece->node].tension, 1e-9f);
        }
    }
    const pl_anchor *last = pl_last_anchor(rope);
    if (pl_is_hold(pl_first_anchor(rope))) {
        pl_stretch_tension stretch = pl_tension_of_stretch(rope, pl_first_anchor(rope));
        rope->end_tensions[0] = pl_link_tension(&stretch, nodes);
    }
    if (pl_is_hold(last)) {
        pl_stretch_tension stretch = pl_tension_of_stretch(rope, last - 1);
        rope->end_tensions[1] = pl_link_tension(&stretch, &nodes[last->node - 1]);
    }
}

void pl_rope_seat_baked_bends(pl_rope *rope)
{
    PL_FOR_EVERY_ANCHOR (rope, bend) {
        if (!pl_is_bend(bend) || bend->body.bits) {
            continue;
        }
        pl_sighting seat;
        if (!pl_probe_seat(rope, bend->place, v3_zero(), pl_bend_pull(bend), &seat)) {
            pl_rope_drop_bends(rope);
            return;
        }
        pl_bend_seat(bend, rope, &seat, v3_sub(bend[1].place, bend[-1].place));
        if (pl_wrap_goes_on(rope, bend - 1)) {
            bend[-1].packing = pl_piece_rest(bend - 1) / pl_max(pl_piece_arc(bend - 1), 1e-9f);
        }
    }
}

void pl_rope_warm_up(pl_rope *rope, float dt)
{
    bool is_left_alone = fabsf(rope->growth - 1) < 1e-5f && !rope->frame.awake &&
                         rope->summary.contacts > 0 && !pl_rope_is_disturbed(rope);
    PL_FOR_ANCHORS (rope, guide) {
        is_left_alone &= !pl_is_guide(guide) ||
                         v3_distance(guide->target, rope->previous.nodes[guide->node].position) <
                             WARMING_SPEED * dt;
    }
    rope->steps_to_warm = is_left_alone ? rope->steps_to_warm - 1 : 0;
    for (uint32_t i = 0; is_left_alone && i < rope->node_count; i++) {
        rope->current.nodes[i].position = rope->previous.nodes[i].position;
        rope->current.nodes[i].velocity = v3_zero();
    }
}
