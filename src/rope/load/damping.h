/* The dampers of a group of bodies, solved directly, together with its limits.
 *
 * Taking turns, the two converge too slowly on a rope bridge or a chain of light links, and what is
 * left over feeds energy in. So the dampers become part of the bodies' mass. With strengths c, axes
 * a and responses r, a change of velocity δ that an impulse would make alone becomes
 *
 *     (I + Σ c·r·aᵀ)⁻¹·δ
 *
 * over all the group's bodies. Each limit is given its response in that form. */
#ifndef PL_ROPE_LOAD_DAMPING_H
#define PL_ROPE_LOAD_DAMPING_H

#include "rope/load/band.h"
#include "rope/load/damper.h"

typedef struct pl_damping {
    pl_band matrix; /* of no size for a group that is too large, whose dampers take turns */
    double *changes;
    plumb_body_velocity *responses; /* of every body, to each limit that has one */
    uint32_t response_count;
    bool is_factored;
} pl_damping;

/* The memory of all the groups. */
typedef struct pl_damping_room {
    PL_ARRAY(double) numbers;
    PL_ARRAY(uint32_t) pivots;
    PL_ARRAY(plumb_body_velocity) responses;
} pl_damping_room;

/* In each step: clear the room, claim some for every group, reserve it, and then share it out to
 * the groups in the same order. */
void pl_damping_room_clear(pl_damping_room *room);
void pl_damping_claim(pl_damping *damping, const pl_chains *group, pl_damping_room *room);
bool pl_damping_room_reserve(pl_damping_room *room, pl_memory *memory);
void pl_damping_take_room(pl_damping *damping, pl_damping_room *room);
void pl_damping_room_free(pl_damping_room *room, pl_memory *memory);

/* Before each solve of the limits, and after it. */
void pl_damping_solve(pl_damping *damping, const pl_chains *group);
void pl_damping_follow_limits(const pl_damping *damping, const pl_chains *group);

#endif
