/* The convex solids that a few numbers describe: volumes of fields, and queries to the host. */
#ifndef PLUMB_SHAPE_H
#define PLUMB_SHAPE_H

#include "plumb/base.h"

enum {
    PLUMB_SHAPE_NONE = 0,
    PLUMB_SHAPE_SPHERE = 1,
    PLUMB_SHAPE_BOX = 2,
    PLUMB_SHAPE_CAPSULE = 3,
    PLUMB_SHAPE_CYLINDER = 4
};

/* Centred on its frame's origin. Fields that its type does not use are ignored. */
typedef struct plumb_shape {
    uint32_t type;   /* PLUMB_SHAPE_... */
    float radius;    /* sphere, capsule and cylinder */
    float length;    /* along Y: a cylinder's whole, a capsule's between its caps' centres */
    plumb_vec3 size; /* box: whole edges */
} plumb_shape;

#endif
