#include "rope/load/damper.h"

/* A stiffness·dt² of up to this share of the inertia is left to the host. */
#define STEADY_SHARE 0.25f

static float speed_along(const plumb_body_velocity *axis, const plumb_body_velocity *velocity)
{
    return v3_dot(axis->linear, velocity->linear) + v3_dot(axis->angular, velocity->angular);
}

/* Finishes one that has its axes, given stiffness·dt² for a unit of the limit's impulse. Returns
 * whether it may be needed. */
static bool tune(pl_damper *damper, const pl_limit *limit, const pl_span_end ends[2],
                 float stiffness)
{
    float mobility = 0;
    for (uint32_t i = 0; i < 2; i++) {
        const plumb_body_traits *body = &ends[i].traits;
        damper->responses[i] =
            (plumb_body_velocity){v3_scale(damper->axes[i].linear, body->inverse_mass),
                                  pl_inertia_response(body, damper->axes[i].angular)};
        mobility += speed_along(&damper->axes[i], &damper->responses[i]);
    }
    damper->mobility = mobility;
    damper->ratio = stiffness * mobility;
    if (!(damper->ratio > 1e-12f)) {
        return false;
    }
    damper->pull = damper->least_pull = pl_max(limit->impulse, STEADY_SHARE / damper->ratio);
    return true;
}

uint32_t pl_dampers_for(const pl_limit *limit, uint32_t index, const pl_span_end ends[2], float dt,
                        pl_damper *out_dampers)
{
    const pl_limit_side *sides = limit->sides;
    bool is_slack = limit->impulse == 0 && limit->allowed_speed > 2 * limit->most_across;
    if (is_slack || !(sides[0].body.bits || sides[1].body.bits)) {
        return 0;
    }
    uint32_t count = 0;
    plumb_vec3 across = v3_perpendicular(limit->direction);
    for (uint32_t turn = 0; turn < 2; turn++, across = v3_cross(limit->direction, across)) {
        pl_damper sideways = {.limit = index, .driven = v3_dot(limit->driven, across)};
        for (uint32_t i = 0; i < 2; i++) {
            if (!sides[i].body.bits) {
                continue;
            }
            plumb_vec3 way = i ? across : v3_neg(across);
            sideways.axes[i] = (plumb_body_velocity){way, v3_cross(sides[i].arm, way)};
            /* The arm counts as far as it points along the pull; a wheel's does not. */
            float arm = v3_dot(sides[i].arm, limit->direction) * (i ? -1.0f : 1.0f);
            pl_damper turning = {.limit = index};
            turning.axes[i].angular = across;
            if (tune(&turning, limit, ends, dt * arm)) {
                out_dampers[count++] = turning;
            }
        }
        if (tune(&sideways, limit, ends, 2 * limit->swing)) {
            out_dampers[count++] = sideways;
        }
    }
    return count;
}

/* More damping leaves the limit much less to do, so this goes a quarter of the way, by ratio. */
void pl_damper_follow(pl_damper *damper, const pl_limit *limit)
{
    if (damper->pull > damper->least_pull || limit->impulse > damper->pull) {
        float change = sqrtf(sqrtf(pl_max(limit->impulse / damper->pull, 0.1f)));
        damper->pull = pl_max(damper->pull * change, damper->least_pull);
    }
}

float pl_damper_wanted_strength(const pl_damper *damper)
{
    float excess = damper->pull * damper->ratio - STEADY_SHARE;
    return excess > 1e-6f ? excess / damper->mobility : 0;
}

float pl_damper_wanted_impulse(const pl_damper *damper, const pl_limit *limit,
                               const plumb_body_velocity *velocities)
{
    float speed = damper->driven;
    for (uint32_t i = 0; damper->strength > 0 && i < 2; i++) {
        const pl_limit_side *side = &limit->sides[i];
        speed += side->body.bits ? speed_along(&damper->axes[i], &velocities[side->slot]) : 0;
    }
    return -damper->strength * speed;
}

void pl_damper_solve_alone(pl_damper *damper, const pl_limit *limit,
                           plumb_body_velocity *velocities)
{
    damper->strength = pl_damper_wanted_strength(damper);
    float impulse = (pl_damper_wanted_impulse(damper, limit, velocities) - damper->impulse) /
                    (1 + damper->strength * damper->mobility);
    damper->impulse += impulse;
    for (uint32_t i = 0; i < 2; i++) {
        if (limit->sides[i].body.bits) {
            pl_add_response(&velocities[limit->sides[i].slot], &damper->responses[i], impulse);
        }
    }
}
