/* Getting a rope ready for its nodes' step. */
#include "rope/anchor/wraps.h"
#include "rope/guides.h"
#include "rope/load/gates.h"
#include "rope/pace.h"

/* A change of length starts and stops no harder than this, in m/s² for each metre of a long rope.
 */
#define GENTLE_ACCELERATION 0.5f

static void approach_length(pl_rope *rope, float dt)
{
    float left = pl_rope_wanted_base(rope) - rope->base_length;
    rope->growth = 1;
    rope->next_base_length = rope->base_length;
    if (left == 0) {
        rope->length_rate = 0;
        return;
    }
    float acceleration = GENTLE_ACCELERATION * pl_max(pl_max(rope->length, rope->length + left), 4);
    float change = acceleration * dt;
    /* The speed from which it can just stop in time, in whole steps. */
    float braking = sqrtf(change * change / 4 + 2 * acceleration * fabsf(left)) - change / 2;
    float wanted = copysignf(braking, left);
    rope->length_rate += pl_clamp(wanted - rope->length_rate, -change, change);
    float out = (float)(pl_last_anchor(rope)->mark - pl_first_anchor(rope)->mark);
    float travel = pl_max(rope->length_rate * dt, -out / 2);
    bool arrives = travel * left >= left * left || fabsf(left) < 1e-6f * rope->base_length;
    rope->next_base_length = arrives ? pl_rope_wanted_base(rope) : rope->base_length + travel;
    rope->growth = 1 + (rope->next_base_length - rope->base_length) / out;
}

static bool is_routine(const pl_rope *rope)
{
    if (rope->def.frame.bits || rope->def.reports_contacts || rope->growth != 1 ||
        rope->base_length != pl_rope_wanted_base(rope) || rope->path_is_stale || rope->is_uneven ||
        rope->steps_to_settle > 0 || rope->steps_to_warm > 0 || pl_spool_is_live(rope)) {
        return false;
    }
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        bool is_idle = pl_is_bend(anchor)
                           ? anchor->motion == PLUMB_MOTION_STATIC && !pl_is_loaded(anchor) &&
                                 anchor->tension == 0 && !pl_is_locked(rope, anchor)
                           : !anchor->body.bits && anchor->kind != PLUMB_ANCHOR_GRIP &&
                                 anchor->mark == anchor->node_mark && !anchor->is_moving;
        if (!is_idle || anchor->flow != 0 || anchor->is_limited || anchor->is_mobile) {
            return false;
        }
    }
    return true;
}

void pl_rope_prepare(pl_ropes *ropes, pl_rope *rope, float dt)
{
    bool has_new_origin = pl_rope_recenter(rope);
    if (!rope->is_routine) {
        pl_rope_slide(ropes, rope, dt);
        approach_length(rope, dt);
    }
    if (!rope->is_routine || has_new_origin) {
        pl_rope_aim_guides(ropes, rope, dt);
    }
    pl_rope_string_stretches(rope);
    rope->is_routine = is_routine(rope);
    pl_rope_pace_alone(rope, dt);
    pl_rope_join_gather(ropes, rope, dt);
}
