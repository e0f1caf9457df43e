/* A path through points, straight or smooth, walked as a fine polyline. */
#ifndef PL_GEOMETRY_PATH_H
#define PL_GEOMETRY_PATH_H

#include "base/vec.h"

typedef struct pl_path {
    const plumb_vec3 *points; /* at least two */
    uint32_t count;
    bool is_smooth;    /* a centripetal Catmull-Rom spline, which makes no cusp and no loop */
    plumb_vec3 origin; /* results are relative to it, to keep their precision */
} pl_path;

double pl_path_length(const pl_path *path);

/* A place on a path, that only moves forward. Zeroed, it is at the start. */
typedef struct pl_path_cursor {
    uint32_t corner;
    double distance; /* from the start to that corner */
} pl_path_cursor;

plumb_vec3 pl_path_advance(const pl_path *path, pl_path_cursor *cursor, double distance);

#endif
