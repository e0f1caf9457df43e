/* The quick search for contacts, among *simple* neighbours: static bodies of one sphere, capsule,
 * box or cylinder. Its lanes run across the ropes, as the solve's do, and each has its own solid.
 */
#ifndef PL_ROPE_SOLVER_SIMPLE_H
#define PL_ROPE_SOLVER_SIMPLE_H

#include "rope/solver/search.h"

/* A rope with more neighbours than this is left to the full search. */
#define PL_MAX_SIMPLES 8

/* A neighbour of each rope. Its solid is all that lies within `roundness` of a box or a cylinder.
 */
typedef struct pl_simple {
    wide3 low, high; /* the bounds within which a link may touch it */
    wide first_link, end_link;
    wide is_simple; /* 1 or 0; if not, what follows is not set */
    wide is_cylinder;
    wide3 center, axes[3], half;
    wide roundness;
    wide key, friction;
} pl_simple;

typedef struct pl_simples {
    pl_simple neighbors[PL_MAX_SIMPLES];
    wide3 low, high; /* each rope's region; empty if it has too many neighbours */
    uint32_t count;
    uint32_t long_lanes; /* a bit for each rope whose region differs from run to run */
} pl_simples;

void PL_WIDE(pl_load_simples)(const pl_touching *touching);

/* Fills the found rows. Returns the wanted lanes that are left for the full search; the paths of
 * the others are clear. */
wide_mask PL_WIDE(pl_find_simple_contacts)(const pl_run *run, wide_mask wanted,
                                           wide *out_has_contacts);

#endif
