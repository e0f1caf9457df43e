/* What every subject needs from its world: memory, the host, and somewhere to report. */
#ifndef PL_BASE_CONTEXT_H
#define PL_BASE_CONTEXT_H

#include "base/check.h"
#include "base/memory.h"
#include "base/vec.h"
#include "plumb/event.h"
#include "plumb/host.h"

typedef PL_ARRAY(plumb_event) pl_events;

typedef struct pl_context {
    pl_memory memory;
    plumb_error error;
    plumb_host host;
    uint32_t simd; /* PLUMB_SIMD_..., never auto */
    bool has_host;
    bool ran_out_of_memory; /* in this step, which goes on without what it could not store */
    pl_events events;       /* raised since the last step ended */

    /* The host's awake bodies, as pl_read_awake last found them. */
    PL_ARRAY(plumb_body_id) awake;
    PL_ARRAY(plumb_body_state) awake_states;
} pl_context;

void pl_context_free(pl_context *context);

/* Passes on the result of growing an array within a step, and notes a failure. */
static inline bool pl_had_room(pl_context *context, bool grown)
{
    context->ran_out_of_memory |= !grown;
    return grown;
}

/* Only on the stepping thread. */
void pl_raise(pl_context *context, const plumb_event *event);

/* Asks the host for its awake bodies and their states, once for all subjects. */
void pl_read_awake(pl_context *context);

/* These two need a host. */
plumb_body_state pl_body_state(const pl_context *context, plumb_body_id body);
plumb_body_traits pl_body_traits(const pl_context *context, plumb_body_id body);

/* That there is a host, and that it has this body. */
plumb_status pl_check_body(pl_context *context, const char *field, plumb_body_id body);

static inline plumb_vec3 pl_velocity_at(const plumb_body_state *body, plumb_vec3 point)
{
    return v3_add(body->velocity, v3_cross(body->spin, v3_sub(point, body->center)));
}

/* The spin that an angular impulse gives a body. */
static inline plumb_vec3 pl_inertia_response(const plumb_body_traits *body, plumb_vec3 impulse)
{
    const plumb_vec3 *rows = body->inverse_inertia;
    return v3(v3_dot(rows[0], impulse), v3_dot(rows[1], impulse), v3_dot(rows[2], impulse));
}

/* Where a body's velocity and spin take it in `seconds`, which may be negative. */
static inline plumb_pose pl_pose_after(const plumb_body_state *body, float seconds)
{
    plumb_quat turn = quat_of_turn(v3_scale(body->spin, seconds));
    plumb_vec3 arm = v3_sub(body->pose.position, body->center);
    plumb_vec3 travel = v3_add_scaled(v3_sub(quat_rotate(turn, arm), arm), body->velocity, seconds);
    return pose_of(v3_add(body->pose.position, travel), quat_mul(turn, body->pose.rotation));
}

#endif
