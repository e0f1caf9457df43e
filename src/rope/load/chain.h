/* A chain is one rope's length limits, and the gates between them. Those that share bodies are
 * solved together.
 *
 * A limit with direction u, gap g and length L takes the least impulse p ≥ 0 for which the gap
 * after the step is within the length that the tension p / dt stretches it to:
 *
 *     g + dt·u·v + |v − u·(u·v)|²·dt² / (2·g) ≤ L + compliance·p / dt + dt·(flow in − flow out)
 *
 * where v is the velocity of the far point against the near one. The square term is how far a swing
 * leaves the circle in one step; without it a pendulum loses energy. A slack limit stays on, so a
 * falling load cannot overshoot.
 *
 * A gate sticks until the impulse ahead of it passes ratio·(that behind it) + bias. Then it slides,
 * and joins its two limits into a run: their lengths add, and their impulses keep that law, so the
 * run has one unknown. At its top speed a gate feeds at that speed, and holds whatever more it is
 * given. A capstan has a ratio, a hand or a spool a bias, and a winch a bias below zero. */
#ifndef PL_ROPE_LOAD_CHAIN_H
#define PL_ROPE_LOAD_CHAIN_H

#include "base/context.h"

enum { PL_BACK, PL_FORTH }; /* the ways that rope flows: toward its start, and toward its end */

typedef enum pl_gate_state { PL_GATE_STUCK, PL_GATE_SLIDING, PL_GATE_FEEDING } pl_gate_state;

/* Zeroed, it is locked. */
typedef struct pl_gate {
    float ratio;
    float biases[2], speeds[2]; /* by way */
    pl_gate_state state;
    uint32_t way;
    float flow; /* m/s toward the end */
} pl_gate;

static inline bool pl_gate_is_locked(const pl_gate *gate)
{
    return gate->speeds[PL_BACK] == 0 && gate->speeds[PL_FORTH] == 0;
}

/* One end of a limit, as the solver sees it. */
typedef struct pl_limit_side {
    plumb_body_id body; /* null unless it is dynamic */
    uint32_t hand;      /* or the index of a tracked hand, plus one */
    uint32_t slot;      /* of a body's velocity */
    plumb_vec3 arm;
    plumb_body_velocity response; /* to a unit of impulse */
} pl_limit_side;

typedef struct pl_limit {
    pl_gate gate;   /* before it */
    bool is_open;   /* a free tail or the spool: it has no tension, and any length */
    bool is_mobile; /* it has a body or a hand */
    pl_limit_side sides[2];
    /* Of each body in its group, in place of its sides'; or null. See damping.h. */
    const plumb_body_velocity *damped_responses;
    plumb_vec3 direction;
    plumb_vec3 driven;   /* the part of v that is not solved for */
    float allowed_speed; /* along the direction */
    float swing;         /* dt / (2·g) */
    float most_across;   /* the speed across that counts; more is the solver's own, in passing */
    float softness;      /* compliance / dt² */
    float impulse;
    double scale, shift; /* in its run, its impulse is scale·x + shift */
} pl_limit;

/* A tracked hand is a point mass, which a limited impulse drives toward a velocity. While that is
 * enough it is firm, and the rope moves it by only a share of what it otherwise would. */
typedef struct pl_hand {
    plumb_body_velocity undriven; /* what the rope alone would leave it with */
    plumb_vec3 wanted, first_velocity, velocity;
    float top_change; /* of velocity, by its drive */
    float give;       /* that share */
    bool is_firm;
    plumb_vec3 drive; /* that change */
} pl_hand;

/* A chain's place in the arrays. */
typedef struct pl_chain {
    uint32_t first_limit, end_limit;
    uint32_t first_hand, end_hand;
    uint32_t first_damper, end_damper;
} pl_chain;

/* For the complementarity problem of that many runs. With none, a few are solved at a time. */
typedef struct pl_run_room {
    uint32_t runs;
    double *numbers;
} pl_run_room;

typedef struct pl_chains {
    const pl_chain *items;
    uint32_t count;
    pl_limit *limits;
    pl_hand *hands;
    struct pl_damper *dampers;
    plumb_body_velocity *velocities;
    uint32_t body_count;
    pl_run_room room;
} pl_chains;

static inline void pl_add_response(plumb_body_velocity *velocity,
                                   const plumb_body_velocity *response, float impulse)
{
    velocity->linear = v3_add_scaled(velocity->linear, response->linear, impulse);
    velocity->angular = v3_add_scaled(velocity->angular, response->angular, impulse);
}

/* The count of runs that they need room for. */
uint32_t pl_chains_want_room(const pl_chains *chains);
/* Applies the impulses of the last step. */
void pl_chains_warm(const pl_chains *chains);
/* Returns whether every gate kept its state. */
bool pl_chains_solve(const pl_chains *chains);

#endif
