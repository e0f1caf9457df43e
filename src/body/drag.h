/* Exponential decay, integrated exactly, so that the step rate does not matter. */
#ifndef PL_BODY_DRAG_H
#define PL_BODY_DRAG_H

#include "base/vec.h"

/* (1 - e^-x) / x: what is left at the end of a step of something fed in evenly through it, when
 * x is the rate of decay times the step. */
static inline float pl_mean_decay(float x)
{
    return x < 0.1f ? 1 - x * (1.0f / 2 - x * (1.0f / 6 - x * (1.0f / 24))) : (1 - pl_exp(-x)) / x;
}

/* The steady acceleration that does in `dt` what dv/dt = gravity - drag·v does. */
static inline plumb_vec3 pl_drag_acceleration(plumb_vec3 gravity, plumb_vec3 velocity, float drag,
                                              float dt)
{
    if (drag == 0) {
        return gravity;
    }
    return v3_scale(v3_add_scaled(gravity, velocity, -drag), pl_mean_decay(drag * dt));
}

#endif
