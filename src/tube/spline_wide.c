/* Places rings along the cubic Hermite curve of each link, a link in each lane. */
#include "base/wide.h"
#include "tube/loft.h"

typedef struct link_end {
    wide3 position, direction;
    wide mark, length, speed_in, speed_out;
} link_end;

PL_INLINE link_end load_end(const float *const knots[PL_LANES], uint32_t offset)
{
    wide place[4];
    wide way[4];
    wide speeds[4];
    w_load_records(knots, offset, place);
    w_load_records(knots, offset + 4, way);
    w_load_records(knots, offset + 8, speeds);
    return (link_end){w3(place[0], place[1], place[2]),
                      w3(way[0], way[1], way[2]),
                      place[3],
                      way[3],
                      speeds[0],
                      speeds[1]};
}

/* `rings` point at each link's first. */
PL_INLINE void place_link(const pl_loft *loft, const link_end *from, const link_end *to,
                          float *const rings[PL_LANES])
{
    wide3 edge = w3_sub(to->position, from->position);
    wide3 leaving = w3_scale(from->direction, w_mul(from->speed_out, from->length));
    wide3 arriving = w3_scale(to->direction, w_mul(to->speed_in, from->length));
    wide material = w_sub(to->mark, from->mark);
    /* A link much shorter than the radius has no direction of its own: it blends its ends'. */
    wide doubt = w_scale(w_max(w_sub(w_all(loft->tube.radius), from->length), w_zero()), 4);

    for (uint32_t step = 1; step < loft->def.subdivisions; step++) {
        float t = (float)step / (float)loft->def.subdivisions;
        wide across = w_all(t * t * (3 - 2 * t));
        wide out = w_all(t * (1 - t) * (1 - t));
        wide in = w_all(t * t * (t - 1));
        wide3 offset =
            w3_add_scaled(w3_add_scaled(w3_scale(edge, across), leaving, out), arriving, in);
        wide3 center = w3_add(from->position, offset);
        /* The mark goes at the same uneven pace, so that the pattern is not stretched. */
        wide share = w_add_mul(w_add_mul(across, from->speed_out, out), to->speed_in, in);
        wide mark = w_clamp(w_add_mul(from->mark, material, share), from->mark, to->mark);

        wide3 way = w3_scale(edge, w_all(6 * t * (1 - t)));
        way = w3_add_scaled(way, leaving, w_all((1 - t) * (1 - 3 * t)));
        way = w3_add_scaled(way, arriving, w_all(t * (3 * t - 2)));
        way = w3_add_scaled(way, w3_lerp(from->direction, to->direction, w_all(t)), doubt);
        wide speed = w3_length(way);
        wide least = w_all(1e-3f * loft->tube.radius);
        way = w3_select(w_greater(speed, least), w3_scale(way, w_inverse(w_max(speed, least))),
                        from->direction);

        uint32_t offset_in_floats = step * (uint32_t)(sizeof(pl_ring) / sizeof(float));
        w_store_records(rings, offset_in_floats, (wide[]){center.x, center.y, center.z, mark});
        w_store_records(rings, offset_in_floats + 4, (wide[]){way.x, way.y, way.z, w_zero()});
    }
}

void PL_WIDE(pl_rings_place)(const pl_loft *loft, const pl_knot *knots, pl_ring *out_rings)
{
    uint32_t links = loft->tube.point_count - 1;
    for (uint32_t i = 0; i <= links; i++) {
        pl_ring *ring = &out_rings[i * loft->def.subdivisions];
        ring->center = knots[i].position;
        ring->mark = knots[i].mark;
        ring->direction = knots[i].direction;
    }
    for (uint32_t first = 0; first < links; first += PL_LANES) {
        const float *starts[PL_LANES];
        float *rings[PL_LANES];
        /* Spare lanes repeat the last link. */
        for (uint32_t lane = 0; lane < PL_LANES; lane++) {
            uint32_t link = pl_min_u32(first + lane, links - 1);
            starts[lane] = (const float *)&knots[link];
            rings[lane] = (float *)&out_rings[link * loft->def.subdivisions];
        }
        link_end from = load_end(starts, 0);
        link_end to = load_end(starts, sizeof(pl_knot) / sizeof(float));
        place_link(loft, &from, &to, rings);
    }
}
