/* What a world keeps for meshing tubes, so that a steady frame allocates nothing. */
#ifndef PL_TUBE_TUBES_H
#define PL_TUBE_TUBES_H

#include "base/memory.h"
#include "tube/loft.h"

/* All zeros is an empty one. Each array but the first has an equal share for every worker. */
typedef struct pl_tubes {
    PL_ARRAY(pl_loft) lofts; /* of one call */
    PL_ARRAY(plumb_vec3) points;
    PL_ARRAY(float) marks;
    PL_ARRAY(pl_knot) knots;
    PL_ARRAY(pl_ring) rings;
    PL_ARRAY(plumb_tube_vertex) batches;
    size_t point_share, ring_share, batch_share;
} pl_tubes;

/* Makes room for each of so many workers to mesh any of the lofts. */
bool pl_tubes_reserve(pl_tubes *tubes, pl_memory *memory, uint32_t worker_count);
pl_loft_room pl_tubes_room(const pl_tubes *tubes, uint32_t worker);
void pl_tubes_free(pl_tubes *tubes, pl_memory *memory);

#endif
