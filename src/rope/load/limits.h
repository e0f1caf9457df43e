/* The chains of all the ropes, in groups that share bodies, solved inside the host's velocity
 * iterations. */
#ifndef PL_ROPE_LOAD_LIMITS_H
#define PL_ROPE_LOAD_LIMITS_H

#include "body/body.h"
#include "rope/load/damping.h"

/* What a solve without the hook must know of how bodies will fall in the step. */
typedef struct pl_falling {
    const pl_gravity *gravity;
    const pl_bodies *bodies;
    const pl_body_index *characters; /* whose velocities have their fall in them already */
} pl_falling;

/* What the last solve left a body with, and whether another would leave it so. */
typedef struct pl_answer {
    plumb_body_velocity velocity;
    bool is_final;
} pl_answer;

/* What solving one group needs besides its chains. */
typedef struct pl_group_solver {
    pl_damping damping;
    pl_run_room room;
} pl_group_solver;

/* Zeroed, it has none. */
typedef struct pl_limits {
    PL_ARRAY(pl_limit) limits;
    PL_ARRAY(pl_hand) hands;
    PL_ARRAY(pl_damper) dampers;
    PL_ARRAY(pl_chain) chains;       /* those with dynamic bodies */
    PL_ARRAY(pl_chain) grouped;      /* the same, by group */
    PL_ARRAY(uint64_t) sorted;       /* their order there */
    PL_ARRAY(uint32_t) group_starts; /* in `grouped`, and one past the last */
    PL_ARRAY(uint64_t) members;      /* the bodies, by id and then by chain */
    PL_ARRAY(uint32_t) parents;
    PL_ARRAY(plumb_body_id) bodies;
    PL_ARRAY(pl_answer) answers; /* one for each of them */
    PL_ARRAY(plumb_solver_group) groups;
    PL_ARRAY(pl_group_solver) solvers; /* one for each of them */
    pl_damping_room damping_room;
    PL_ARRAY(double) run_room;
    PL_ARRAY(plumb_body_velocity) velocities; /* only for a host with no hook */
    bool is_hooked;
} pl_limits;

void pl_limits_free(pl_limits *limits, pl_context *context);
void pl_limits_clear(pl_limits *limits);

/* What is added between these two is one chain. With no dynamic body it is solved at once. */
pl_chain pl_limits_open_chain(const pl_limits *limits);
void pl_limits_close_chain(pl_limits *limits, pl_context *context, pl_chain chain);
/* Gives the chains to the host's solver; or, if it has no hook, solves them and sets velocities.
 */
void pl_limits_submit(pl_limits *limits, pl_context *context, const pl_falling *falling, float dt);

#endif
