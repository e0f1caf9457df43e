#include "rope/guides.h"

#include "rope/anchor/drawing.h"
#include "rope/anchor/grips.h"
#include "rope/anchor/wraps.h"

/* A body that is further than this from where its velocity took it was teleported. */
#define GUIDE_JUMP 0.25f
/* No hold leads a node faster than this, in m/s. Beyond it, it has jumped. */
#define MAX_HOLD_SPEED 300.0f
/* A taut stretch's nodes are strung to at least the first multiple of its weight, and at most the
 * last of the rope's. One with no length limit is left to its nodes up to the middle one. */
#define LEAST_STRUNG 10.0f
#define MOST_UNSTRUNG 100.0f
#define MOST_STRUNG 3000.0f

enum { SNAP_HASTE = 2 };

/* Null if all of their bodies are there. */
static pl_anchor *find_missing_guide(const pl_rope *rope, const pl_context *context)
{
    plumb_body_id known = {0};
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->body.bits && anchor->body.bits != known.bits && !pl_is_slack_bend(anchor)) {
            known = anchor->body;
            if (pl_body_state(context, known).motion == PLUMB_MOTION_MISSING) {
                return anchor;
            }
        }
    }
    return NULL;
}

static void let_go_of_the_missing(pl_ropes *ropes, pl_rope *rope)
{
    for (pl_anchor *guide = NULL; (guide = find_missing_guide(rope, ropes->context));) {
        if (pl_is_hold(guide)) {
            pl_rope_let_go(ropes, rope, guide);
        } else {
            pl_rope_drop_bends(rope);
        }
    }
}

/* With no room for its nodes, nothing slides and no bend is loaded anew. */
void pl_rope_redivide(pl_ropes *ropes, pl_rope *rope)
{
    plumb_status status = pl_rope_plan_division(rope, &ropes->context->memory, &ropes->divisions);
    pl_had_room(ropes->context, status != PLUMB_ERROR_OUT_OF_MEMORY);
    if (status == PLUMB_OK) {
        pl_rope_divide(rope, &ropes->divisions);
        return;
    }
    pl_rope_rouse_bends(rope);
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->mark = pl_has_node(anchor) ? anchor->node_mark : anchor->mark;
        anchor->pressure = pl_has_node(anchor) ? anchor->pressure : 0;
    }
}

void pl_rope_slide(pl_ropes *ropes, pl_rope *rope, float dt)
{
    let_go_of_the_missing(ropes, rope);
    if (rope->base_length != pl_rope_wanted_base(rope)) {
        pl_rope_rouse_bends(rope);
    }
    if (pl_rope_is_working(rope)) {
        pl_rope_load_wraps(rope, dt);
        PL_FOR_ANCHORS (rope, anchor) {
            anchor->mark -= (double)(anchor->flow * dt);
        }
        pl_grips_follow_slips(ropes, rope, dt);
        pl_rope_order_marks(rope);
    }
    if (pl_rope_wants_dividing(rope)) {
        pl_rope_redivide(ropes, rope);
    }
}

/* Puts a guide's target in rope space. Returns how much of the way there is a jump. */
static plumb_vec3 aim_guide(const pl_rope *rope, pl_anchor *guide, const plumb_body_state *carrier,
                            float dt)
{
    plumb_vec3 origin = rope->current.origin;
    guide->motion = (uint16_t)carrier->motion;
    bool lags = !v3_is_zero(pl_lag_of(guide));
    guide->is_moving = guide->is_led || pl_carrier_of(rope, guide).bits || lags;
    if (guide->is_led) {
        guide->offset = pose_unapply(carrier->pose, guide->held.lead);
    }
    if (lags) {
        guide->held.lag = pl_lag_after(guide, dt);
    }
    plumb_pose pose = pose_of(v3_sub(carrier->pose.position, origin), carrier->pose.rotation);
    guide->target = v3_add(pose_apply(pose, guide->offset), pl_lag_of(guide));
    plumb_vec3 way = v3_sub(guide->target, rope->current.nodes[guide->node].position);
    if (!carrier->awake && !guide->is_led && v3_dot(way, way) < GUIDE_JUMP * GUIDE_JUMP) {
        return v3_zero();
    }
    plumb_vec3 jump =
        v3_add_scaled(way, pl_velocity_at(carrier, v3_add(origin, guide->target)), -dt);
    float allowed = guide->is_led
                        ? MAX_HOLD_SPEED * dt
                        : GUIDE_JUMP + (v3_length(carrier->velocity) + PL_DRAWING_SPEED) * dt;
    /* A bend that has just slid, or been loaded, draws its node to it. */
    allowed += pl_is_bend(guide) ? 32 * rope->def.radius : 0;
    guide->is_led = 0;
    return v3_length(jump) > allowed ? jump : v3_zero();
}

/* A game can move a static body in its host, and say nothing. */
static bool has_moved(const pl_rope *rope, const pl_anchor *bend, const plumb_body_state *body)
{
    return pl_bend_shift(rope, bend, body->pose) > 0.01f * rope->def.radius;
}

void pl_rope_aim_guides(pl_ropes *ropes, pl_rope *rope, float dt)
{
    plumb_body_id body = {0};
    plumb_body_state state = {0};
    bool any_jumped = false;
    PL_FOR_ANCHORS (rope, guide) {
        if (!pl_is_guide(guide)) {
            continue;
        }
        if (guide->body.bits && guide->body.bits != body.bits) {
            body = guide->body;
            state = pl_body_state(ropes->context, body);
        }
        if (guide->dormant.count > 0 &&
            (state.motion != PLUMB_MOTION_STATIC || has_moved(rope, guide, &state))) {
            guide->dormant = (pl_dormancy){0};
        }
        guide->from = aim_guide(rope, guide, guide->body.bits ? &state : &rope->frame, dt);
        any_jumped |= !v3_is_zero(guide->from);
    }
    if (any_jumped) {
        pl_rope_follow_jumps(rope, ropes->context);
    }
}

static float strain_of(const pl_rope *rope, const pl_anchor *first, const pl_anchor *last)
{
    float length = 0;
    for (const pl_anchor *piece = first; piece < last; piece++) {
        length += v3_distance(piece == first ? first->target : piece->place,
                              piece + 1 == last ? last->target : piece[1].place);
    }
    return length / ((float)(last->mark - first->mark) * rope->growth) - 1;
}

/* A stretch with no limit takes its tension from its strain. */
static bool is_taut(const pl_rope *rope, pl_anchor *first, const pl_anchor *last, float weight)
{
    bool is_straight = first + 1 == last;
    if (!first->is_limited) {
        float tension = rope->def.stiffness * strain_of(rope, first, last);
        for (pl_anchor *piece = first; piece < last; piece++) {
            piece->tension = tension > MOST_UNSTRUNG * weight ? tension : 0;
        }
        return is_straight && first->tension > 0;
    }
    if (!is_straight || pl_wrap_goes_on(rope, first) || first->tension > 0.05f * weight) {
        return is_straight;
    }
    bool is_pulled = first->is_mobile || pl_is_bend(first) || pl_is_bend(last) ||
                     pl_parting_speed(rope, first) > PL_STILL_SPEED;
    return is_pulled && strain_of(rope, first, last) > -PL_TAUT_SLACK;
}

void pl_rope_string_stretches(pl_rope *rope)
{
    float heft = pl_rope_heft(rope);
    for (pl_anchor *first = pl_first_anchor(rope), *last = NULL; first < pl_last_anchor(rope);
         first = last) {
        if (first->dormant.count > 0) {
            last = pl_next_live(first);
            continue;
        }
        last = pl_next_with_node(first);
        float weight = heft * (float)(last->mark - first->mark);
        /* A snap leaves the nodes ringing, and they are about to fly loose with that. */
        if (first->strung == 0 && first->tension > MOST_STRUNG * weight && first + 1 == last &&
            !pl_is_bend(first)) {
            rope->haste = pl_max_u32(rope->haste, SNAP_HASTE);
            rope->calm_time = 0;
        }
        first->strung = 0;
        if (pl_is_guide(first) && pl_is_guide(last) && is_taut(rope, first, last, weight)) {
            first->strung = pl_max(pl_min(first->tension, MOST_STRUNG * heft * rope->length),
                                   LEAST_STRUNG * weight);
        }
        for (pl_anchor *bend = first + 1; bend < last; bend++) {
            bend->strung = 0;
        }
    }
}
