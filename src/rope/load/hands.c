#include "rope/load/hands.h"

/* What its whole force gives a hand with no rope, in m/s². That sets its mass. */
#define HAND_ACCELERATION 1000.0f
/* It follows a target that moves no faster than this, in m/s, and catches up with one at the
 * second. */
#define TARGET_SPEED 100.0f
#define CATCHING_SPEED 10.0f

/* Its whole force holds it this many metres from its target, as a spring would, so that a tremor at
 * the end of a taut rope does not switch all of that on and off. */
#define GIVE 0.01f
/* It stops at solids as a ball of this many of the rope's radii, and this many off them. */
#define BALL 0.8f
#define SKIN 0.15f

/* The angle by which it may bend a straight, taut rope in its first step. */
#define FIRST_KINK 0.03f
/* And by which it may go round a hold in a step. */
#define MOST_SWING 0.5f

enum { MAX_SLIDES = 3 };

/* As much of a velocity as takes the rope's point in rope space through nothing. */
static plumb_vec3 clear_velocity(const pl_context *context, const pl_rope *rope, plumb_vec3 point,
                                 plumb_vec3 velocity, float dt)
{
    plumb_shape ball = {.type = PLUMB_SHAPE_SPHERE, .radius = BALL * rope->def.radius};
    plumb_query_filter filter = {.mask = rope->def.collision_mask};
    plumb_pose pose = pose_of(v3_add(rope->current.origin, point), quat_identity());
    plumb_vec3 move = v3_scale(velocity, dt);
    for (uint32_t slides = 0; context->has_host && v3_length(move) > 1e-7f; slides++) {
        plumb_hit hit;
        if (!context->host.cast_shape(context->host.context, &ball, &pose, &move, &filter, &hit)) {
            return slides > 0 ? v3_scale(move, 1 / dt) : velocity;
        }
        if (slides == MAX_SLIDES) {
            return v3_zero();
        }
        float closing = -v3_dot(move, hit.normal);
        float gap = closing * hit.distance / v3_length(move) - SKIN * rope->def.radius;
        move = v3_add_scaled(move, hit.normal, closing - gap);
    }
    return context->has_host ? v3_zero() : velocity;
}

/* A short, tense span pulls it back into line so hard that a light one would overshoot. One that is
 * taut may be as tense as the hand is strong, at any moment. */
static float steadying_mass(const pl_anchor *piece, const pl_grip *grip, float dt)
{
    float tension = pl_max(piece->tension, piece->strung > 0 ? grip->def.max_force : 0);
    return 2 * tension * dt * dt / pl_max(pl_piece_length(piece), 1e-4f);
}

/* Limits pull along their spans, so two in line cannot stop a hand that goes across them, and would
 * take any tension trying. So it kinks a taut rope only a little at first, and twice as far in each
 * step after that. Returns as much of a velocity as keeps to this. */
static plumb_vec3 kinking_velocity(const pl_rope *rope, const pl_anchor *hand, plumb_vec3 velocity,
                                   float dt)
{
    const pl_anchor *before = hand - 1;
    const pl_anchor *after = hand + 1;
    plumb_vec3 back = v3_sub(before->place, hand->place);
    plumb_vec3 forth = v3_sub(after->place, hand->place);
    if (!pl_is_guide(before) || !pl_is_guide(after) || v3_dot(back, forth) >= 0) {
        return velocity;
    }
    float length = v3_length(back) + v3_length(forth);
    float share = v3_length(back) / length;
    float arm = share * v3_length(forth); /* the offset for each radian of kink */
    float slack = pl_max((float)(after->mark - before->mark) - length, 0);
    plumb_vec3 along = v3_unit_or(v3_sub(forth, back), v3_zero());
    plumb_vec3 offset = v3_flatten(v3_neg(back), along);
    float most = 2 * v3_length(offset) + sqrtf(2 * slack * arm) + FIRST_KINK * arm;

    const pl_node *nodes = rope->current.nodes;
    plumb_vec3 carried = v3_lerp(nodes[before->node].velocity, nodes[after->node].velocity, share);
    offset = v3_add_scaled(offset, v3_flatten(v3_sub(velocity, carried), along), dt);
    return v3_add_scaled(velocity, v3_sub(v3_limit(offset, most), offset), 1 / dt);
}

/* Nor can a limit follow a hand far round or past a hold that does not give way. */
static plumb_vec3 swinging_velocity(const pl_rope *rope, const pl_anchor *hand,
                                    const pl_anchor *other, plumb_vec3 velocity, float dt)
{
    if (!pl_is_hold(other) || pl_is_tracked(other) || other->motion == PLUMB_MOTION_DYNAMIC) {
        return velocity;
    }
    plumb_vec3 outward = pl_direction_to(other, hand);
    plumb_vec3 own = v3_sub(velocity, rope->current.nodes[other->node].velocity);
    own = v3_add_scaled(own, outward, -pl_max(v3_dot(own, outward), 0));
    float most = MOST_SWING * (float)fabs(other->mark - hand->mark) / dt;
    return v3_add(velocity, v3_sub(v3_limit(own, most), own));
}

pl_hand pl_hand_of(const pl_context *context, const pl_rope *rope, const pl_anchor *anchor,
                   const pl_grip *grip, float dt, pl_span_end *end)
{
    plumb_vec3 aim = pose_apply(end->state.pose, anchor->held.aim);
    plumb_vec3 next_aim = anchor->is_led
                              ? v3_sub(anchor->held.lead, rope->current.origin)
                              : pose_apply(pl_pose_after(&end->state, dt), anchor->held.aim);
    plumb_vec3 error = v3_sub(aim, end->point);
    float mass = grip->def.max_force / HAND_ACCELERATION + steadying_mass(anchor - 1, grip, dt) +
                 steadying_mass(anchor, grip, dt);
    float acceleration = grip->def.max_force / mass;
    /* Slowly enough that it can stop in time. */
    float catching = pl_min(sqrtf(acceleration * v3_length(error) / 2), CATCHING_SPEED);
    plumb_vec3 wanted = v3_add(v3_limit(v3_scale(v3_sub(next_aim, aim), 1 / dt), TARGET_SPEED),
                               v3_limit(v3_scale(error, 1 / dt), catching));
    wanted = kinking_velocity(rope, anchor, wanted, dt);
    wanted = swinging_velocity(rope, anchor, anchor - 1, wanted, dt);
    wanted = swinging_velocity(rope, anchor, anchor + 1, wanted, dt);
    wanted = clear_velocity(context, rope, end->point, wanted, dt);
    end->body.bits = 0;
    end->state = (plumb_body_state){.motion = PLUMB_MOTION_KINEMATIC};
    end->hand_speed = pl_min(v3_length(wanted), v3_length(grip->velocity) + HAND_ACCELERATION * dt);
    end->traits = (plumb_body_traits){.inverse_mass = 1 / mass};
    return (pl_hand){.undriven.linear = grip->velocity,
                     .wanted = wanted,
                     .first_velocity = grip->velocity,
                     .velocity = grip->velocity,
                     .top_change = acceleration * dt,
                     .give = pl_min(GIVE / (acceleration * dt * dt), 1)};
}

void pl_hand_lead(const pl_context *context, const pl_rope *rope, pl_anchor *anchor, pl_grip *grip,
                  const pl_hand *hand, plumb_vec3 point, float dt)
{
    if (anchor->is_led) {
        anchor->held.aim =
            pose_unapply(pl_carrier_state(context, rope->def.frame).pose, anchor->held.lead);
    }
    grip->velocity = pl_is_sane(hand->velocity) ? hand->velocity : v3_zero();
    if (v3_distance(hand->velocity, hand->wanted) > 1e-4f) {
        grip->velocity = clear_velocity(context, rope, point, grip->velocity, dt);
    }
    anchor->is_led = v3_length(grip->velocity) > 1e-4f || rope->frame.awake;
    anchor->held.lead = v3_add(rope->current.origin, v3_add_scaled(point, grip->velocity, dt));
}
