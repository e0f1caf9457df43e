/* Keeping bodies steady under a tension that is great for their inertia.
 *
 * A tension T pulls a span's ends back into line with a stiffness T / gap, and a body back under
 * its tie with T·arm. The host takes a whole step on that force, so where stiffness·dt² passes the
 * inertia the body overshoots, further each time. A damper takes the stiffness implicitly, as far
 * as it is too much: its impulse is −(stiffness·dt² − the inertia's share)·speed.
 *
 * T is at least the last step's. A body that strikes a taut rope makes far more within one step, so
 * T also follows the limit's own as that is solved. */
#ifndef PL_ROPE_LOAD_DAMPER_H
#define PL_ROPE_LOAD_DAMPER_H

#include "rope/load/spans.h"

/* The most that one limit can need. */
#define PL_MAX_DAMPERS 6

typedef struct pl_damper {
    uint32_t limit; /* whose bodies it acts on */
    plumb_body_velocity axes[2], responses[2];
    float driven; /* the part of its speed that is not solved for */
    float mobility;
    float ratio; /* of stiffness·dt² to the inertia, for a unit of the limit's impulse */
    float least_pull, pull; /* the limit's impulse, as it is taken to be */
    float strength;         /* its impulse for a unit of speed, as it is solved */
    float impulse;
} pl_damper;

/* Writes those that a limit needs, and returns how many. */
uint32_t pl_dampers_for(const pl_limit *limit, uint32_t index, const pl_span_end ends[2], float dt,
                        pl_damper *out_dampers);

/* Takes its pull toward the limit's impulse. */
void pl_damper_follow(pl_damper *damper, const pl_limit *limit);
float pl_damper_wanted_strength(const pl_damper *damper);
float pl_damper_wanted_impulse(const pl_damper *damper, const pl_limit *limit,
                               const plumb_body_velocity *velocities);
void pl_damper_solve_alone(pl_damper *damper, const pl_limit *limit,
                           plumb_body_velocity *velocities);

#endif
