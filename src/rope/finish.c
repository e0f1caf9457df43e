/* The end of a rope's step: it takes its new nodes, and all that follows from them. */
#include "rope/bake.h"
#include "rope/guides.h"
#include "rope/pace.h"
#include "rope/tension.h"

static bool is_finite(const pl_summary *summary)
{
    return pl_is_sane(summary->bounds.min) && pl_is_sane(summary->bounds.max) &&
           pl_is_sane(summary->mean_velocity) && isfinite(summary->peak_tension);
}

static void bring_to_rest(pl_rope *rope)
{
    for (uint32_t i = 0; i < rope->node_count; i++) {
        rope->current.nodes[i].velocity =
            pl_velocity_at(&rope->frame, pl_node_place(&rope->current, i));
        rope->current.nodes[i].tension = 0;
    }
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->node_force = v3_zero();
    }
    rope->touches.count = 0;
    pl_rope_summarize(rope);
}

/* The nodes have slid and grown as the marks said. */
static void take_marks(pl_rope *rope)
{
    double first_mark = rope->current.first_mark = pl_first_anchor(rope)->mark;
    rope->paid += rope->previous.first_mark - first_mark;
    rope->base_length = rope->next_base_length;
    rope->length = (float)((double)rope->base_length + rope->paid);
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->mark += (anchor->mark - first_mark) * (double)(rope->growth - 1);
        anchor->node_mark = anchor->mark;
    }
    if (rope->growth != 1) {
        pl_rope_mark_anchors(rope);
    }
}

static void take_result(pl_rope *rope)
{
    pl_line spent = rope->previous;
    rope->previous = rope->current;
    rope->current = rope->next;
    rope->next = spent;
    rope->summary = rope->next_summary;
    take_marks(rope);
    if (rope->steps_to_settle > 0) {
        rope->steps_to_settle--;
        bring_to_rest(rope);
    }
}

static void take_step(pl_ropes *ropes, pl_rope *rope, float dt)
{
    if (is_finite(&rope->next_summary)) {
        pl_rope_hand_over_contacts(ropes, rope, dt);
        take_result(rope);
        if (rope->steps_to_warm > 0) {
            pl_rope_warm_up(rope, dt);
        }
    } else {
        /* No input should get here, but a rope that loses a step is better than one that is lost.
         */
        if (!ropes->is_split) {
            pl_swap_nodes(&rope->next, &rope->previous);
        }
        pl_rope_forget_motion(rope);
        bring_to_rest(rope);
    }
    pl_rope_adapt_haste(rope, dt);
    pl_rope_locate_anchors(rope, ropes->context);
    pl_rope_read_forces(ropes, rope);
    pl_rope_age_path(rope, dt);
}

/* Nothing near it is to be pushed, or can strike it. */
static bool has_still_surroundings(const pl_rope *rope)
{
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        if (rope->nearby.neighbors[i].state.motion == PLUMB_MOTION_DYNAMIC) {
            return false;
        }
    }
    return !rope->nearby.any_moves;
}

void pl_rope_finish_alone(pl_ropes *ropes, pl_rope *rope, float dt)
{
    rope->is_ready = false;
    uint8_t progress = PL_STEP_SOLVED;
    if (rope->is_routine && has_still_surroundings(rope)) {
        take_step(ropes, rope, dt);
        progress = PL_STEP_TAKEN;
    }
    if (progress == PL_STEP_TAKEN && !pl_rope_trace_is_due(rope, false) &&
        !pl_rope_is_overloaded(rope) && pl_rope_stays_awake(ropes, rope, dt)) {
        progress = PL_STEP_DONE;
        rope->mover_speed = 0;
        pl_rope_prepare(ropes, rope, dt);
        /* A rope that has just woken may have the detail of a viewer who is gone. */
        bool has_its_detail = ropes->has_viewer || rope->detail == PLUMB_DETAIL_FULL;
        rope->is_ready = rope->is_routine && has_its_detail && pl_movers_have(&ropes->movers, rope);
    }
    pl_outline *outline = &ropes->active.items[rope->index];
    pl_outline_renew(outline, rope);
    outline->progress = progress;
}

void pl_rope_finish(pl_ropes *ropes, pl_rope *rope, uint8_t progress, float dt)
{
    if (progress == PL_STEP_SOLVED) {
        take_step(ropes, rope, dt);
    }
    rope->is_routine = false;
    pl_rope_renew_path(ropes, rope, dt);
    pl_rope_break_if_overloaded(ropes, rope);
    pl_rope_sleep_if_still(ropes, rope, dt);
}
