#include "rope/tension.h"

#include "rope/anchor/grip.h"
#include "rope/load/spans.h"

/* Nodes cannot move their guides, so those that snap taut or are jammed pull with any force at all,
 * for a step. Where a limit has the load, or the solve failed, they count for at most this many
 * weights of the rope. */
#define MOST_NODE_PULL 50.0f

static float most_node_pull(const pl_rope *rope, bool is_limited)
{
    return is_limited || rope->summary.is_ragged
               ? MOST_NODE_PULL * pl_rope_heft(rope) * rope->length
               : INFINITY;
}

pl_stretch_tension pl_tension_of_stretch(const pl_rope *rope, const pl_anchor *first)
{
    pl_stretch_tension stretch = {first->tension, 0, most_node_pull(rope, first->is_limited)};
    const pl_anchor *last = first + 1;
    for (; !pl_has_node(last); last++) {
        stretch.borne = pl_max(stretch.borne, last->tension);
    }
    /* Strung nodes show only how the rope's weight makes it differ from that at the middle. */
    if (first->strung > 0) {
        stretch.shown = rope->current.nodes[(first->node + last->node) / 2].tension;
    }
    return stretch;
}

static void temper_node_forces(pl_rope *rope)
{
    if (rope->is_routine && !rope->summary.is_ragged) {
        return;
    }
    bool follows_a_limit = false;
    PL_FOR_ANCHORS (rope, guide) {
        if (pl_is_hold(guide) || guide->motion == PLUMB_MOTION_DYNAMIC) {
            guide->node_force = v3_limit(
                guide->node_force, most_node_pull(rope, follows_a_limit || guide->is_limited));
        }
        follows_a_limit = guide->is_limited;
    }
}

static plumb_vec3 force_on(const pl_rope *rope, const pl_anchor *hold)
{
    bool takes_load = hold->motion == PLUMB_MOTION_DYNAMIC && !pl_is_tracked(hold);
    plumb_vec3 force = takes_load ? hold->load : hold->node_force;
    if (hold > pl_first_anchor(rope) && hold[-1].tension != 0) {
        force = v3_add_scaled(force, pl_direction_to(hold, hold - 1), hold[-1].tension);
    }
    if (hold < pl_last_anchor(rope) && hold->tension != 0) {
        force = v3_add_scaled(force, pl_direction_to(hold, hold + 1), hold->tension);
    }
    return force;
}

void pl_rope_read_forces(pl_ropes *ropes, pl_rope *rope)
{
    temper_node_forces(rope);
    const pl_anchor *ends[2] = {pl_first_anchor(rope), pl_last_anchor(rope)};
    for (uint32_t i = 0; i < 2; i++) {
        rope->end_tensions[i] = pl_is_hold(ends[i]) ? v3_length(force_on(rope, ends[i])) : 0;
    }
    for (const pl_anchor *anchor = ends[0]; ropes->grips.count > 0 && anchor < ends[1]; anchor++) {
        if (anchor->kind == PLUMB_ANCHOR_GRIP) {
            pl_grip *grip = pl_pool_find(&ropes->grips, anchor->held.id);
            grip->force = force_on(rope, anchor);
        }
    }
}
