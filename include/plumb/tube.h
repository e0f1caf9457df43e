/* Tubes: meshes of laid rope, round a world's ropes or any rows of points.
 *
 * A tube is a row of rings along a Catmull-Rom spline, with perhaps a cap on each end. Its
 * triangles are anticlockwise from outside. The same input gives the same mesh, bit for bit, on
 * every path and thread count. Meshing never changes what is simulated. */
#ifndef PLUMB_TUBE_H
#define PLUMB_TUBE_H

#include "plumb/base.h"

#define PLUMB_MAX_TUBE_SIDES 64
#define PLUMB_MAX_TUBE_SUBDIVISIONS 16
#define PLUMB_MAX_TUBE_STRANDS 16
#define PLUMB_MAX_TUBE_POINTS 65536

/* How a tube looks. Any number of tubes can share one, and it may change from call to call. */
typedef struct plumb_tube_def {
    uint32_t size;
    uint32_t sides;        /* 3 to PLUMB_MAX_TUBE_SIDES; 12. Four for each strand look best */
    uint32_t subdivisions; /* rings for each link, 1 to PLUMB_MAX_TUBE_SUBDIVISIONS; 3 */
    uint32_t strands;      /* 0 to PLUMB_MAX_TUBE_STRANDS, each with a groove beside it; 3 */
    float indent;          /* the grooves' depth, as a share of the radius, 0 to 0.9; 0.3 */
    float twist;           /* turns a metre, -1e4 to 1e4; 6. Positive is right-handed */
    uint32_t caps;         /* 1 closes both ends; 1 */
    uint32_t reserved;     /* 0 */
} plumb_tube_def;

PLUMB_API plumb_status plumb_tube_def_init(plumb_tube_def *def, uint32_t size);

/* Whether a def is in range. `out_error` may be null. */
PLUMB_API plumb_status plumb_tube_def_check(const plumb_tube_def *def, plumb_error *out_error);

#define PLUMB_TUBE_STATIONS 64

/* How a tube was turned when it was last meshed, which keeps it from spinning or flipping in the
 * next frame. All zeros is an empty one. After a cut, give the new piece a copy of the old one's.
 */
typedef struct plumb_tube_memory {
    uint32_t count;
    float marks[PLUMB_TUBE_STATIONS];
    plumb_vec3 directions[PLUMB_TUBE_STATIONS];
    plumb_vec3 sides[PLUMB_TUBE_STATIONS];
} plumb_tube_memory;

/* One tube to mesh: a rope, or else a row of points. Start from all zeros, and set `size`. */
typedef struct plumb_tube {
    uint32_t size;
    plumb_rope_id rope; /* null for a row of points */
    float blend;        /* of a rope: 0, before the last step, to 1, after it */
    float radius;       /* 0.1 mm to 10 m; for a rope, 0 takes its own */

    uint32_t point_count; /* 2 to PLUMB_MAX_TUBE_POINTS. They may be uneven, and may coincide */
    uint32_t reserved;    /* 0 */
    const plumb_vec3 *points;
    /* For each point, how many metres along the material it is; they never decrease. The pattern is
     * tied to these. Null measures along the points from the first. */
    const float *marks;

    const plumb_tube_def *def; /* null for the defaults */
    plumb_tube_memory *memory; /* this tube's own, read and renewed; null for a still picture */
} plumb_tube;

typedef struct plumb_tube_vertex {
    plumb_vec3 position;
    plumb_vec3 normal;  /* unit */
    plumb_vec3 tangent; /* unit, across the normal, toward greater u */
    float handedness;   /* 1 or -1: handedness × normal × tangent points toward greater v */
    /* u goes up by 1 round the tube and follows the strands, with a ridge at each multiple of
     * 1 / strands. v changes by 1 in each circumference along the material. Textures must repeat.
     */
    float u, v;
} plumb_tube_vertex;

/* Where one tube lies in a mesh. */
typedef struct plumb_tube_range {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
} plumb_tube_range;

/* The caller's buffers. They are only written, so they can be mapped from a GPU. */
typedef struct plumb_tube_mesh {
    uint32_t size;
    uint32_t vertex_capacity, index_capacity;
    uint32_t vertex_count, index_count; /* set by the call: what all the tubes take together */
    uint32_t reserved;                  /* 0 */
    plumb_tube_vertex *vertices;        /* null to write none */
    /* Three for each triangle, counted from the mesh's first vertex; null to write none. They stay
     * the same for as long as the defs and the ranges do. */
    uint32_t *indices;
    plumb_tube_range *ranges; /* one for each tube; null to write none */
} plumb_tube_mesh;

/* Meshes `count` tubes, one after another in the buffers, sharing the work among the world's
 * threads. With neither vertices nor indices it only counts. A buffer that is too small is
 * PLUMB_ERROR_LIMIT. It may be called at any point of a step; while the workers have the ropes, it
 * runs on the calling thread alone. It allocates only for more or larger tubes than before. */
PLUMB_API plumb_status plumb_tubes_build(plumb_world *world, const plumb_tube *tubes,
                                         uint32_t count, plumb_tube_mesh *mesh);

#define PLUMB_MAX_NORMAL_MAP_SIDE 4096

/* Writes a square map of fibres, 4 to PLUMB_MAX_NORMAL_MAP_SIDE pixels a side, that tiles both ways
 * and suits any tube. A pixel is four bytes: the normal along the tangent, toward greater v, and
 * outward, each from -1 to 1 as 0 to 255; then the height, 0 deep between fibres, to darken the
 * colour by. The first row is at v = 0. */
PLUMB_API plumb_status plumb_tube_normal_map(uint32_t side, uint8_t *out_pixels);

#endif
