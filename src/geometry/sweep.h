/* Segments against a convex solid, a lane each: how near they are, and when they first meet.
 *
 * Along a segment, the distance to a convex solid is a convex function, whose slope is the nearest
 * normal's part along the segment. So nearest points are all that these searches need. */
#ifndef PL_GEOMETRY_SWEEP_H
#define PL_GEOMETRY_SWEEP_H

#include "geometry/solid.h"

/* Segments, and their ends' nearest points. */
typedef struct pl_segments {
    wide3 ends[2];
    pl_nearest nearest[2];
} pl_segments;

void PL_WIDE(pl_segments_measure)(pl_segments *segments, const pl_solid *solid);

/* A plane with all of the solid behind it, and how far each end of a segment is in front. */
typedef struct pl_separation {
    wide3 normal;
    wide gaps[2];
} pl_separation;

/* The lesser gap is the segment's distance to within a twentieth, or else at least `enough`. */
pl_separation PL_WIDE(pl_separate)(const pl_solid *solid, const pl_segments *segments,
                                   wide_mask wanted, float enough);

typedef struct pl_inner_point {
    wide_mask exists;
    wide share; /* of the way along the segment */
    pl_nearest nearest;
} pl_inner_point;

/* The point between a segment's ends where its distance grows by `rise` over its whole length, to
 * within half of that. A rise near zero finds the nearest point; its sign picks one end of a
 * stretch that lies flat. */
pl_inner_point PL_WIDE(pl_find_inner_point)(const pl_solid *solid, const pl_segments *segments,
                                            wide_mask wanted, wide rise);

typedef struct pl_impact {
    wide_mask hits;
    wide_mask starts_inside; /* these have no side to stay on, and never hit */
    wide_mask starts_close;  /* too close to keep the whole clearance */
    wide time; /* from 0 to 1; it is 0 for those that start inside, and 1 for a miss */
    pl_separation separation; /* at that time, for a hit */
} pl_impact;

/* When segments whose ends move in straight lines first come within the clearance. It errs early.
 */
pl_impact PL_WIDE(pl_sweep)(const pl_solid *solid, const wide3 *starts, const wide3 *moves,
                            wide_mask wanted, float clearance);

#endif
