/* The making of one tube: points become knots, knots become rings, and rings become vertices. */
#ifndef PL_TUBE_LOFT_H
#define PL_TUBE_LOFT_H

#include "base/check.h"
#include "base/cpu.h"
#include "base/vec.h"
#include "plumb/tube.h"

/* A point with the spline's velocity there. Records of four floats, as the kernels load them. */
typedef struct pl_knot {
    plumb_vec3 position;
    float mark;
    plumb_vec3 direction; /* unit */
    float length;         /* of the link to the next */
    /* The spline's speed as it arrives and leaves, as a share of each link's length. */
    float speed_in, speed_out;
    double distance; /* along the points, from the first */
} pl_knot;

typedef struct pl_ring {
    plumb_vec3 center;
    float mark;
    plumb_vec3 direction; /* unit */
    float indent;
    plumb_vec3 side; /* carried along from the first ring without turning about the tube */
    float roll;      /* turns from `side` to the ring's first vertex */
    /* Turns by which that vertex trails its strand, where rings are too sparse to follow it. */
    float lag;
    float unused[3];
} pl_ring;

typedef struct pl_loft {
    plumb_tube tube; /* with its radius and its count of points, also for a rope */
    plumb_tube_def def;
    plumb_tube_range range;
} pl_loft;

/* A worker's room. */
typedef struct pl_loft_room {
    plumb_vec3 *points; /* and marks, for a rope to be read into */
    float *marks;
    pl_knot *knots;
    pl_ring *rings;
    plumb_tube_vertex *batch; /* the vertices of PL_MAX_LANES rings */
} pl_loft_room;

plumb_tube_def pl_tube_defaults(void);
plumb_status pl_tube_check_def(plumb_error *error, const plumb_tube_def *def);
plumb_status pl_tube_check_points(plumb_error *error, const plumb_tube *tube);
plumb_status pl_tube_check_memory(plumb_error *error, const plumb_tube_memory *memory);

static inline uint32_t pl_loft_ring_count(const pl_loft *loft)
{
    return (loft->tube.point_count - 1) * loft->def.subdivisions + 1;
}

/* A ring repeats its first vertex, for the texture's seam. A cap has its centre instead. */
static inline uint32_t pl_loft_ring_size(const pl_loft *loft) { return loft->def.sides + 1; }

/* Fills in the range's counts. */
void pl_loft_measure(pl_loft *loft);
/* Each writes to the start of the tube's own range. */
void pl_loft_write_vertices(const pl_loft *loft, const pl_loft_room *room, uint32_t simd,
                            plumb_tube_vertex *out_vertices);
void pl_loft_write_indices(const pl_loft *loft, uint32_t *out_indices);

/* The stages, in order. */

void pl_knots_place(const plumb_tube *tube, pl_knot *out_knots);

/* Gives the rings their centres, marks and directions. */
typedef void pl_spline_kernel(const pl_loft *loft, const pl_knot *knots, pl_ring *out_rings);
pl_spline_kernel PL_WIDE_COPIES(pl_rings_place);

/* Gives them the rest, and renews the tube's memory. */
void pl_rings_turn(const pl_loft *loft, pl_ring *rings);

/* A vertex's place round every ring. */
typedef struct pl_spoke {
    float u;
    float cosine, sine;
    float strand_cosine, strand_sine; /* of its angle times the number of strands */
} pl_spoke;

/* The vertices of up to PL_MAX_LANES rings. `out_batch` has room for that many. */
typedef void pl_ring_kernel(const pl_loft *loft, const pl_spoke *spokes, const pl_ring *rings,
                            uint32_t count, plumb_tube_vertex *out_batch);
pl_ring_kernel PL_WIDE_COPIES(pl_rings_skin);

void pl_fibres_draw(uint32_t side, uint8_t *out_pixels);

/* From a normal and a tangent to the way that v grows. A left-handed rope mirrors its texture. */
static inline float pl_loft_handedness(const pl_loft *loft) { return loft->def.twist < 0 ? -1 : 1; }

#endif
