/* The vertices of rings, a ring in each lane.
 *
 * At an angle φ from a ridge the surface lies at r = radius·(1 − indent·q²), where q = (1 −
 * cos(strands·φ)) / 2: round strands with narrow grooves. With r′ = dr/dφ, and the strands turning
 * by k radians a metre,
 *
 *     normal  ∝ outward − (r′/r)·around + k·r′·along
 *     tangent ∝ around + (r′/r)·outward */
#include "base/wide.h"
#include "tube/loft.h"

typedef struct angle {
    wide cosine, sine;
} angle;

/* Good to 1e-6, and unit whatever the number. */
PL_INLINE angle angle_of_turns(wide turns)
{
    const wide rounder = w_all(12582912); /* 1.5·2²³, where floats are whole numbers */
    wide rest = w_sub(turns, w_sub(w_add(turns, rounder), rounder));
    /* Taylor's series for a quarter of the angle, which is then doubled twice. */
    wide x = w_scale(w_clamp(rest, w_all(-0.5f), w_all(0.5f)), PL_PI / 2);
    wide s = w_square(x);
    wide series =
        w_sub_mul(w_all(1.0f / 120), s, w_sub_mul(w_all(1.0f / 5040), s, w_all(1.0f / 362880)));
    wide sine = w_mul(x, w_sub_mul(w_all(1), s, w_sub_mul(w_all(1.0f / 6), s, series)));
    angle turned = {w_sqrt(w_sub_mul(w_all(1), sine, sine)), sine};
    for (int i = 0; i < 2; i++) {
        turned = (angle){w_sub(w_square(turned.cosine), w_square(turned.sine)),
                         w_scale(w_mul(turned.cosine, turned.sine), 2)};
    }
    return turned;
}

typedef struct hoop {
    wide3 center, along;
    wide3 first, second; /* toward the first vertex, and a quarter turn on */
    wide depth;          /* of the grooves, in metres */
    wide lag, v;
    angle strand_lag;
} hoop;

PL_INLINE hoop load_hoop(const pl_loft *loft, const pl_ring *rings, uint32_t count)
{
    const float *records[PL_LANES];
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        records[lane] = (const float *)&rings[pl_min_u32(lane, count - 1)];
    }
    wide ring[16];
    for (uint32_t offset = 0; offset < 16; offset += 4) {
        w_load_records(records, offset, ring + offset);
    }
    wide3 along = w3(ring[4], ring[5], ring[6]);
    wide3 other_side = w3_cross(along, w3(ring[8], ring[9], ring[10]));
    other_side = w3_scale(other_side, w_inverse(w_max(w3_length(other_side), w_all(1e-10f))));
    angle roll = angle_of_turns(ring[11]);
    wide3 first =
        w3_add_scaled(w3_scale(w3_cross(other_side, along), roll.cosine), other_side, roll.sine);
    float radius = loft->tube.radius;
    return (hoop){.center = w3(ring[0], ring[1], ring[2]),
                  .along = along,
                  .first = first,
                  .second = w3_cross(along, first),
                  .depth = w_scale(ring[7], radius),
                  .lag = ring[12],
                  .v = w_scale(ring[3], pl_loft_handedness(loft) / (2 * PL_PI * radius)),
                  .strand_lag = angle_of_turns(w_scale(ring[12], (float)loft->def.strands))};
}

PL_INLINE void skin(const pl_loft *loft, const pl_spoke *spokes, const hoop *ring,
                    plumb_tube_vertex *out_vertices)
{
    uint32_t size = pl_loft_ring_size(loft);
    float *records[PL_LANES];
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        records[lane] = (float *)&out_vertices[lane * size];
    }
    wide radius = w_all(loft->tube.radius);
    wide steepness = w_scale(ring->depth, -(float)loft->def.strands);
    wide lay = w_all(2 * PL_PI * loft->def.twist);
    wide handedness = w_all(pl_loft_handedness(loft));
    angle lag = ring->strand_lag;

    for (uint32_t i = 0; i < size; i++) {
        const pl_spoke *spoke = &spokes[i];
        wide cosine = w_all(spoke->cosine);
        wide sine = w_all(spoke->sine);
        wide3 outward = w3_add_scaled(w3_scale(ring->first, cosine), ring->second, sine);
        wide3 around = w3_sub_scaled(w3_scale(ring->second, cosine), ring->first, sine);

        cosine =
            w_add(w_scale(lag.cosine, spoke->strand_cosine), w_scale(lag.sine, spoke->strand_sine));
        sine =
            w_sub(w_scale(lag.cosine, spoke->strand_sine), w_scale(lag.sine, spoke->strand_cosine));
        wide q = w_sub_mul(w_all(0.5f), w_all(0.5f), cosine);
        wide r = w_sub_mul(radius, ring->depth, w_square(q));
        wide slope = w_mul(steepness, w_mul(q, sine));
        /* The normal and the tangent are taken times r, which saves a division. */
        wide rise = w_mul(w_mul(lay, slope), r);
        wide level = w_add(w_square(r), w_square(slope));

        wide3 at = w3_add_scaled(ring->center, outward, r);
        wide3 normal = w3_sub_scaled(w3_scale(outward, r), around, slope);
        normal = w3_scale(w3_add_scaled(normal, ring->along, rise),
                          w_inverse(w_sqrt(w_add(level, w_square(rise)))));
        wide3 tangent =
            w3_scale(w3_add_scaled(w3_scale(around, r), outward, slope), w_inverse(w_sqrt(level)));
        wide u = w_sub(w_all(spoke->u), ring->lag);

        uint32_t offset = i * (uint32_t)(sizeof(plumb_tube_vertex) / sizeof(float));
        w_store_records(records, offset, (wide[]){at.x, at.y, at.z, normal.x});
        w_store_records(records, offset + 4, (wide[]){normal.y, normal.z, tangent.x, tangent.y});
        w_store_records(records, offset + 8, (wide[]){tangent.z, handedness, u, ring->v});
    }
}

void PL_WIDE(pl_rings_skin)(const pl_loft *loft, const pl_spoke *spokes, const pl_ring *rings,
                            uint32_t count, plumb_tube_vertex *out_batch)
{
    for (uint32_t first = 0; first < count; first += PL_LANES) {
        hoop ring = load_hoop(loft, rings + first, count - first);
        skin(loft, spokes, &ring, out_batch + first * pl_loft_ring_size(loft));
    }
}
