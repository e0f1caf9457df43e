/* A tube's vertices are its rings in order, then the start's cap and the end's. */
#include "tube/loft.h"

#include <string.h>

#include "base/wide.h"

enum { INDICES_PER_SIDE = 6 };

static pl_spline_kernel *const spline_kernels[] = PL_WIDE_TABLE(pl_rings_place);
static pl_ring_kernel *const ring_kernels[] = PL_WIDE_TABLE(pl_rings_skin);

void pl_loft_measure(pl_loft *loft)
{
    uint32_t rings = pl_loft_ring_count(loft);
    loft->range.vertex_count = (rings + 2 * loft->def.caps) * pl_loft_ring_size(loft);
    loft->range.index_count = (rings - 1 + loft->def.caps) * loft->def.sides * INDICES_PER_SIDE;
}

static void make_spokes(const plumb_tube_def *def, pl_spoke *out_spokes)
{
    for (uint32_t i = 0; i < def->sides; i++) {
        double turns = (double)i / def->sides;
        out_spokes[i] = (pl_spoke){.u = (float)turns,
                                   .cosine = pl_sin_of_turns(turns + 0.25),
                                   .sine = pl_sin_of_turns(turns)};
    }
    for (uint32_t i = 0; i < def->sides; i++) {
        const pl_spoke *multiple = &out_spokes[i * def->strands % def->sides];
        out_spokes[i].strand_cosine = multiple->cosine;
        out_spokes[i].strand_sine = multiple->sine;
    }
    out_spokes[def->sides] = out_spokes[0];
    out_spokes[def->sides].u = 1;
}

/* `facing` is 1 at the end and -1 at the start. The texture lies flat on it, at the tube's scale.
 */
static void write_cap(const pl_loft *loft, const pl_ring *ring, const plumb_tube_vertex *rim,
                      float facing, plumb_tube_vertex *out_cap)
{
    plumb_vec3 across = v3_flatten(rim->normal, ring->direction);
    plumb_tube_vertex vertex = {.normal = v3_scale(ring->direction, facing), .handedness = 1};
    vertex.tangent = v3_unit_or(across, v3_perpendicular(ring->direction));
    plumb_vec3 above = v3_cross(vertex.normal, vertex.tangent);
    for (uint32_t i = 0; i <= loft->def.sides; i++) {
        vertex.position = i < loft->def.sides ? rim[i].position : ring->center;
        plumb_vec3 offset =
            v3_scale(v3_sub(vertex.position, ring->center), 1 / (2 * PL_PI * loft->tube.radius));
        vertex.u = v3_dot(offset, vertex.tangent);
        vertex.v = v3_dot(offset, above);
        out_cap[i] = vertex;
    }
}

void pl_loft_write_vertices(const pl_loft *loft, const pl_loft_room *room, uint32_t simd,
                            plumb_tube_vertex *out_vertices)
{
    pl_knots_place(&loft->tube, room->knots);
    spline_kernels[simd](loft, room->knots, room->rings);
    pl_rings_turn(loft, room->rings);

    pl_spoke spokes[PLUMB_MAX_TUBE_SIDES + 1];
    make_spokes(&loft->def, spokes);
    uint32_t size = pl_loft_ring_size(loft);
    uint32_t ring_count = pl_loft_ring_count(loft);
    plumb_tube_vertex *caps = out_vertices + ring_count * size;
    /* Lanes scatter their vertices, which is slow in memory that is mapped from a GPU. So each
     * batch is made in the cache, and copied out in order. */
    for (uint32_t first = 0; first < ring_count; first += PL_MAX_LANES) {
        const pl_ring *rings = room->rings + first;
        uint32_t count = pl_min_u32(ring_count - first, PL_MAX_LANES);
        ring_kernels[simd](loft, spokes, rings, count, room->batch);
        memcpy(out_vertices + first * size, room->batch, sizeof *out_vertices * count * size);
        if (loft->def.caps && first == 0) {
            write_cap(loft, rings, room->batch, -1, caps);
        }
        if (loft->def.caps && first + count == ring_count) {
            write_cap(loft, rings + count - 1, room->batch + (count - 1) * size, 1, caps + size);
        }
    }
}

void pl_loft_write_indices(const pl_loft *loft, uint32_t *out_indices)
{
    uint32_t sides = loft->def.sides;
    uint32_t size = pl_loft_ring_size(loft);
    /* The twist shears each face, which is split along its shorter diagonal. */
    const uint32_t right_handed[INDICES_PER_SIDE] = {0, 1, size, 1, size + 1, size};
    const uint32_t left_handed[INDICES_PER_SIDE] = {0, 1, size + 1, 0, size + 1, size};
    const uint32_t *face = loft->def.twist < 0 ? left_handed : right_handed;
    uint32_t band[INDICES_PER_SIDE * PLUMB_MAX_TUBE_SIDES];
    uint32_t band_size = INDICES_PER_SIDE * sides;
    for (uint32_t i = 0; i < band_size; i++) {
        band[i] = i / INDICES_PER_SIDE + face[i % INDICES_PER_SIDE];
    }

    uint32_t first = loft->range.first_vertex;
    for (uint32_t ring = 1; ring < pl_loft_ring_count(loft); ring++, first += size) {
        for (uint32_t i = 0; i < band_size; i++) {
            *out_indices++ = first + band[i];
        }
    }
    for (uint32_t is_end = 0; is_end < 2 * loft->def.caps; is_end++) {
        first += size;
        for (uint32_t i = 0; i < sides; i++) {
            *out_indices++ = first + sides;
            *out_indices++ = first + (i + !is_end) % sides;
            *out_indices++ = first + (i + is_end) % sides;
        }
    }
}
