/* The convex pieces that ropes touch. All that the rest needs of one is its nearest point. */
#ifndef PL_GEOMETRY_SOLID_H
#define PL_GEOMETRY_SOLID_H

#include "geometry/nearest.h"

typedef struct pl_triangle {
    plumb_vec3 corners[3];
    plumb_vec3 normal; /* zero when it has no area, and is only its edges */
} pl_triangle;

/* The shapes come first. A sphere is a capsule of no length. */
typedef enum pl_solid_kind {
    PL_SOLID_CAPSULE,
    PL_SOLID_CYLINDER,
    PL_SOLID_BOX,
    PL_SOLID_TRIANGLE,
    PL_SOLID_HULL
} pl_solid_kind;

/* Ropes on a mesh hold many, so a shape takes no more room than a triangle. */
typedef struct pl_solid {
    pl_solid_kind kind;
    uint32_t key; /* the same in every step, and very likely no other solid's */
    union {
        struct {
            plumb_vec3 center;
            plumb_vec3 half; /* its size; for a round one, its radius and half its axis, along y */
            union {
                plumb_quat rotation; /* until it is placed */
                struct {
                    plumb_vec3 x_axis, y_axis;
                };
            };
        };
        pl_triangle triangle;
        struct {
            pl_triangle *faces;
            uint32_t face_count;
        };
    };
} pl_solid;

static inline bool pl_is_shape(const pl_solid *solid) { return solid->kind <= PL_SOLID_BOX; }

static inline pl_axes pl_solid_axes(const pl_solid *shape)
{
    return (pl_axes){shape->x_axis, shape->y_axis, v3_cross(shape->x_axis, shape->y_axis)};
}

/* Sets all but its key. */
void pl_solid_of_shape(pl_solid *solid, const plumb_shape *shape, const plumb_pose *pose);

/* Takes a solid out of a frame, given that frame's rotation and the new origin in it. Returns its
 * bounds there. */
plumb_bounds pl_solid_place(pl_solid *solid, plumb_quat rotation, plumb_vec3 origin);

pl_nearest PL_WIDE(pl_nearest_on_solid)(const pl_solid *solid, const wide3 *point);

/* How far the surface is from a core that is a point or a line; else 0. */
static inline float pl_solid_roundness(const pl_solid *solid)
{
    return solid->kind <= PL_SOLID_CYLINDER ? solid->half.x : 0;
}

#endif
