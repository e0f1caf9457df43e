/* The convex pieces that ropes touch. All that the rest needs of one is its nearest point. */
#ifndef PL_GEOMETRY_SOLID_H
#define PL_GEOMETRY_SOLID_H

#include "geometry/nearest.h"

typedef struct pl_triangle {
    plumb_vec3 corners[3];
    plumb_vec3 normal; /* zero when it has no area, and is only its edges */
} pl_triangle;

typedef enum pl_solid_kind { PL_SOLID_SHAPE, PL_SOLID_TRIANGLE, PL_SOLID_HULL } pl_solid_kind;

typedef struct pl_solid {
    pl_solid_kind kind;
    uint32_t part; /* of its body */
    uint32_t key;  /* the same in every step, and very likely no other solid's */
    union {
        struct {
            plumb_shape shape;
            plumb_vec3 center;
            union {
                plumb_quat rotation; /* until it is placed */
                pl_axes axes;
            };
        };
        pl_triangle triangle;
        struct {
            pl_triangle *faces;
            uint32_t face_count;
        };
    };
} pl_solid;

/* Takes a solid out of a frame, given that frame's rotation and the new origin in it. Returns its
 * bounds there. */
plumb_bounds pl_solid_place(pl_solid *solid, plumb_quat rotation, plumb_vec3 origin);

pl_nearest PL_WIDE(pl_nearest_on_solid)(const pl_solid *solid, const wide3 *point);

/* How far the surface is from a core that is a point or a line; else 0. */
static inline float pl_solid_roundness(const pl_solid *solid)
{
    return solid->kind == PL_SOLID_SHAPE && solid->shape.type != PLUMB_SHAPE_BOX
               ? solid->shape.radius
               : 0;
}

#endif
