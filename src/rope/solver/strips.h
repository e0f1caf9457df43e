/* The solves want a lane for each rope. The narrow phase wants one for each link of a run, so that
 * all its lanes face one solid. Values cross between the two as strips: floats along each rope. */
#ifndef PL_ROPE_SOLVER_STRIPS_H
#define PL_ROPE_SOLVER_STRIPS_H

#include "base/wide.h"
#include "rope/nearby.h"

/* One value of a run. There is room for the run's last node, in a whole record of four. */
typedef struct pl_strips {
    float of_lane[PL_LANES][PL_RUN_LINKS + 4];
} pl_strips;

/* The value in four rows, from the run's row `first` on. */
PL_INLINE void pl_strips_store(pl_strips *strips, uint32_t first, const wide rows[4])
{
    float *records[PL_LANES];
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        records[lane] = strips->of_lane[lane];
    }
    w_store_records(records, first, rows);
}

PL_INLINE void pl_strips_load(const pl_strips *strips, uint32_t first, wide out_rows[4])
{
    const float *records[PL_LANES];
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        records[lane] = strips->of_lane[lane];
    }
    w_load_records(records, first, out_rows);
}

/* A vector along one rope, from the run's row `first` on. */
PL_INLINE wide3 pl_strips_vector(const pl_strips axes[3], uint32_t lane, uint32_t first)
{
    return w3(w_load(&axes[0].of_lane[lane][first]), w_load(&axes[1].of_lane[lane][first]),
              w_load(&axes[2].of_lane[lane][first]));
}

#endif
