#include "rope/load/spans.h"

#include "rope/anchor/drawing.h"

/* A limit that is already past its length takes back this share of it in a step, at no more than
 * this speed, so that nothing is flung. */
#define RECOVERY_SHARE 0.2f
#define RECOVERY_SPEED 3.0f
/* The marks of a slack wrap may be off by this many radii, which must not read as tension. */
#define SLACK_MARGIN 0.1f
/* What a span's ends may gain across it within a step, in m/s. */
#define SUDDEN_SPEED 5.0f
/* A sleeping body wakes for a pull that would move it at this speed. */
#define WAKING_SPEED 0.01f
/* A load that is faster than this is kept awake, or a host would stop a slow swing at its turn. */
#define SWINGING_SPEED 0.02f

static bool is_dynamic(const pl_span_end *end) { return end->state.motion == PLUMB_MOTION_DYNAMIC; }

pl_span_end pl_span_end_of(const pl_context *context, const pl_rope *rope, const pl_anchor *anchor,
                           float dt)
{
    plumb_vec3 origin = rope->current.origin;
    pl_span_end end = {.body = pl_carrier_of(rope, anchor), .lag = pl_lag_of(anchor)};
    if (!v3_is_zero(end.lag)) {
        end.lag_velocity = v3_scale(v3_sub(pl_lag_after(anchor, dt), end.lag), 1 / dt);
    }
    end.state = pl_carrier_state(context, end.body);
    end.state.pose.position = v3_sub(end.state.pose.position, origin);
    end.state.center = v3_sub(end.state.center, origin);
    end.point = pose_apply(end.state.pose, anchor->offset);
    if (end.state.motion == PLUMB_MOTION_MISSING) {
        end.point = anchor->place;
    } else if (anchor->is_led && !pl_is_tracked(anchor)) {
        /* The game moves it, whatever it rides on. */
        plumb_vec3 velocity =
            v3_scale(v3_sub(v3_sub(anchor->held.lead, origin), end.point), 1 / dt);
        end.state = (plumb_body_state){.velocity = velocity, .motion = PLUMB_MOTION_KINEMATIC};
    } else if (is_dynamic(&end)) {
        end.traits = pl_body_traits(context, end.body);
    }
    return end;
}

/* `pull` is the way that the limit pulls this end. */
static pl_limit_side side_of(const pl_span_end *end, plumb_vec3 pull)
{
    if (!is_dynamic(end)) {
        return (pl_limit_side){.hand = end->hand,
                               .response.linear = v3_scale(pull, end->traits.inverse_mass)};
    }
    plumb_vec3 arm = v3_sub(end->point, end->state.center);
    return (pl_limit_side){
        .body = end->body,
        .arm = arm,
        .response = {v3_scale(pull, end->traits.inverse_mass),
                     pl_inertia_response(&end->traits, v3_cross(arm, pull))},
    };
}

/* How a point that is not solved for will move: along its chord, where its body turns. */
static plumb_vec3 driven_velocity(const pl_span_end *end, float dt)
{
    if (is_dynamic(end)) {
        return end->lag_velocity;
    }
    plumb_vec3 arm = v3_sub(end->point, end->state.center);
    plumb_vec3 turned = quat_rotate(quat_of_turn(v3_scale(end->state.spin, dt)), arm);
    return v3_add_scaled(v3_add(end->state.velocity, end->lag_velocity), v3_sub(turned, arm),
                         1 / dt);
}

/* The most speed that a unit of impulse can give the point. */
static float mobility_of(const pl_span_end *end)
{
    const plumb_vec3 *rows = end->traits.inverse_inertia;
    plumb_vec3 arm = v3_sub(end->point, end->state.center);
    return is_dynamic(end) ? end->traits.inverse_mass +
                                 v3_dot(arm, arm) * v3_largest(v3(rows[0].x, rows[1].y, rows[2].z))
                           : 0;
}

static bool can_give_way(const pl_span_end *end) { return is_dynamic(end) || end->hand > 0; }

/* How much of a span's overstretch may be the path's own rounding. Where neither end can give way,
 * that would read as tonnes, and friction would lock it in. Nothing at all moved the ends of a span
 * on one body apart. */
static float rounding_in(const pl_rope *rope, const pl_anchor *piece, const pl_span_end ends[2])
{
    if (ends[0].body.bits && ends[0].body.bits == ends[1].body.bits && !piece[0].is_led &&
        !piece[1].is_led) {
        return INFINITY;
    }
    bool has_bend = pl_is_bend(piece) || pl_is_bend(piece + 1);
    return has_bend && !can_give_way(&ends[0]) && !can_give_way(&ends[1])
               ? 2 * SLACK_MARGIN * rope->def.radius
               : 0;
}

pl_limit pl_span_limit(const pl_rope *rope, const pl_anchor *piece, const pl_span_end ends[2],
                       float dt, float *out_cap)
{
    float rest = pl_max(pl_piece_rest(piece), 0);
    float length = rest + piece[0].looseness + piece[1].looseness;
    float compliance = pl_max(rest, pl_rope_shortest_link(rope)) / rope->def.stiffness;
    plumb_vec3 between =
        v3_add(v3_sub(ends[1].point, ends[0].point), v3_sub(ends[1].lag, ends[0].lag));
    float gap = v3_length(between);
    /* Where a wrap goes on, slack, a margin would be drawn through again in every step. */
    if ((pl_is_slack_bend(piece) || pl_is_slack_bend(piece + 1)) &&
        !pl_are_bends_of_one_body(piece, piece + 1)) {
        length += SLACK_MARGIN * rope->def.radius;
    }
    float overstretch = pl_max(gap - length - compliance * piece->tension, 0);
    length += rest * rope->length_rate * dt / rope->length;
    float mended = pl_max(overstretch - rounding_in(rope, piece, ends), 0);
    float forgiven = overstretch - pl_min(RECOVERY_SHARE * mended, RECOVERY_SPEED * dt);
    pl_limit limit = {
        .direction = v3_unit_or(between, v3_zero()),
        .driven = v3_sub(driven_velocity(&ends[1], dt), driven_velocity(&ends[0], dt)),
        .allowed_speed = (length + forgiven - gap) / dt,
        .swing = dt / (2 * pl_max(pl_max(gap, length), 1e-6f)),
        .most_across = 2 * v3_distance(pl_velocity_at(&ends[0].state, ends[0].point),
                                       pl_velocity_at(&ends[1].state, ends[1].point)) +
                       ends[0].hand_speed + ends[1].hand_speed + SUDDEN_SPEED,
        .softness = compliance / (dt * dt),
        .impulse = piece->tension * dt,
    };
    bool is_on_one_body =
        ends[0].body.bits == ends[1].body.bits && is_dynamic(&ends[0]) && is_dynamic(&ends[1]);
    if (!is_on_one_body) {
        limit.sides[0] = side_of(&ends[0], limit.direction);
        limit.sides[1] = side_of(&ends[1], v3_neg(limit.direction));
        limit.is_mobile = can_give_way(&ends[0]) || can_give_way(&ends[1]);
    }
    float mobility = mobility_of(&ends[0]) + mobility_of(&ends[1]);
    bool is_capped = !is_on_one_body && piece->strung == 0 && mobility > 0;
    *out_cap = is_capped ? 0.25f * pl_max(length - gap, 0) / (mobility * dt * dt) : INFINITY;
    return limit;
}

/* By its node, since a light body's own velocity may have this step's pushes in it. */
static bool swings(const pl_rope *rope, const pl_anchor *anchor)
{
    return anchor->motion == PLUMB_MOTION_DYNAMIC && pl_has_node(anchor) &&
           v3_length(rope->current.nodes[anchor->node].velocity) > SWINGING_SPEED;
}

bool pl_span_must_wake(const pl_rope *rope, const pl_anchor *piece, const pl_limit *limit,
                       const pl_span_end ends[2])
{
    float surplus = v3_dot(limit->driven, limit->direction) - limit->allowed_speed -
                    limit->softness * limit->impulse;
    bool is_changing = surplus > WAKING_SPEED || (limit->impulse > 0 && surplus < -WAKING_SPEED);
    bool is_moving = (is_dynamic(&ends[0]) && ends[0].state.awake) ||
                     (is_dynamic(&ends[1]) && ends[1].state.awake);
    bool is_under_way =
        !v3_is_zero(limit->driven) || swings(rope, piece) || swings(rope, piece + 1);
    return (is_changing && !is_moving) || (is_under_way && limit->impulse > 0);
}

/* The nodes' force is a step late, which is unstable where the rope is heavier than the body or, as
 * it nears taut, very stiff. So it is smoothed, by the body's share of their mass, and capped by
 * the slack. Past the cap the span goes taut, and its limit takes over. */
void pl_put_weight_on(const pl_context *context, const pl_rope *rope, pl_anchor *guide,
                      const pl_span_end *end, float cap, float dt)
{
    if (!is_dynamic(end) || !end->state.awake || !pl_has_node(guide)) {
        return;
    }
    float inverse_mass = mobility_of(end);
    float own_weight = rope->def.density * rope->length * v3_length(rope->summary.mean_gravity);
    plumb_vec3 wanted = v3_limit(guide->node_force, pl_max(cap, own_weight));
    float share = 1 / (1 + 2 * rope->def.density * rope->length * inverse_mass);
    guide->load = v3_lerp(guide->load, wanted, share);

    plumb_vec3 impulse = v3_scale(guide->load, dt);
    plumb_vec3 turn = v3_cross(v3_sub(end->point, end->state.center), impulse);
    context->host.apply_impulse(context->host.context, end->body, &impulse, &turn);
}
