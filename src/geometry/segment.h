/* Closest points of segments, as shares of the way along them. */
#ifndef PL_GEOMETRY_SEGMENT_H
#define PL_GEOMETRY_SEGMENT_H

#include "base/vec.h"

/* On the segment from `start` along `edge`. */
static inline float pl_share_nearest_point(plumb_vec3 start, plumb_vec3 edge, plumb_vec3 point)
{
    float squared = v3_dot(edge, edge);
    return squared > 0 ? pl_clamp(v3_dot(v3_sub(point, start), edge) / squared, 0, 1) : 0;
}

/* On the first segment, nearest to the second. */
static inline float pl_share_nearest_segment(plumb_vec3 start, plumb_vec3 edge,
                                             plumb_vec3 other_start, plumb_vec3 other_edge)
{
    /* Seen along the other segment, its whole line is one point. */
    plumb_vec3 along = v3_unit_or(other_edge, v3_zero());
    float share = pl_share_nearest_point(v3_zero(), v3_flatten(edge, along),
                                         v3_flatten(v3_sub(other_start, start), along));
    float other =
        pl_share_nearest_point(other_start, other_edge, v3_add_scaled(start, edge, share));
    return pl_share_nearest_point(start, edge, v3_add_scaled(other_start, other_edge, other));
}

#endif
