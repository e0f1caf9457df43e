#include "geometry/sweep.h"

enum { MAX_PROBES = 15, MAX_ADVANCES = 16 };

/* A point of the segment, with the tangent of the distance there. */
typedef struct probe {
    wide share;
    wide rise;
    pl_nearest nearest;
} probe;

/* Two probes, with the wanted rise between theirs. */
typedef struct bracket {
    probe low, high;
    wide3 start, edge;
    wide rise;
} bracket;

PL_INLINE probe probe_select(wide_mask mask, probe a, probe b)
{
    return (probe){w_select(mask, a.share, b.share), w_select(mask, a.rise, b.rise),
                   pl_nearest_select(mask, a.nearest, b.nearest)};
}

PL_INLINE wide tangent_at(const probe *from, wide share)
{
    return w_add_mul(from->nearest.distance, from->rise, w_sub(share, from->share));
}

PL_INLINE bracket whole_segment(const pl_segments *segments, wide rise)
{
    wide3 edge = w3_sub(segments->ends[1], segments->ends[0]);
    const pl_nearest *nearest = segments->nearest;
    return (bracket){.low = {w_zero(), w3_dot(nearest[0].normal, edge), nearest[0]},
                     .high = {w_all(1), w3_dot(nearest[1].normal, edge), nearest[1]},
                     .start = segments->ends[0],
                     .edge = edge,
                     .rise = rise};
}

PL_INLINE wide_mask holds_its_rise(const bracket *range)
{
    return w_and(w_less(range->low.rise, range->rise), w_less(range->rise, range->high.rise));
}

/* The share of the high probe in the blend of the two that has the wanted rise. */
PL_INLINE wide weight_of_high(const bracket *range)
{
    wide spread = w_max(w_sub(range->high.rise, range->low.rise), w_all(1e-30f));
    return w_saturate(w_div(w_sub(range->rise, range->low.rise), spread));
}

/* Three guesses, taken in turn. The first is exact for a round solid or an edge, the second finds
 * the end of a flat stretch, and the third is exact inside a corner and always gains something. */
static wide guess_share(const bracket *range, float roundness, uint32_t turn)
{
    const probe *low = &range->low;
    const probe *high = &range->high;
    wide width = w_sub(high->share, low->share);
    wide ahead =
        w_mul(w_add(low->nearest.distance, w_all(roundness)), w_sub(range->rise, low->rise));
    wide behind =
        w_mul(w_add(high->nearest.distance, w_all(roundness)), w_sub(high->rise, range->rise));
    wide crossing = w_div(w_sub(low->nearest.distance, tangent_at(high, low->share)),
                          w_sub(high->rise, low->rise));
    wide step = crossing;
    if (turn % 3 == 0) {
        step = w_div(w_mul(width, ahead), w_add(ahead, behind));
    } else if (turn % 3 == 1) {
        wide inverse = w_inverse(w3_dot(range->edge, range->edge));
        step = w_select(w_greater(ahead, behind), w_mul(ahead, inverse),
                        w_sub_mul(width, behind, inverse));
    }
    step = w_select(w_positive(w_min(ahead, behind)), step, crossing);
    return w_add(low->share, w_min(w_max(step, w_zero()), width));
}

static void narrow(bracket *range, const pl_solid *solid, wide_mask searching, uint32_t turn)
{
    wide share = w_keep(searching, guess_share(range, pl_solid_roundness(solid), turn));
    wide3 point = w3_add_scaled(range->start, range->edge, share);
    pl_nearest nearest = PL_WIDE(pl_nearest_on_solid)(solid, &point);
    probe found = {share, w3_dot(nearest.normal, range->edge), nearest};
    wide_mask is_low = w_less(found.rise, range->rise);
    range->low = probe_select(w_and(searching, is_low), found, range->low);
    range->high = probe_select(w_and_not(searching, is_low), found, range->high);
}

/* A blend of two planes that have the solid behind them has it behind it too. Where they nearly
 * cancel, the gaps are mostly rounding, and are taken for smaller than they seem. */
static pl_separation blend_planes(const bracket *range)
{
    wide weight = weight_of_high(range);
    wide3 normal = w3_lerp(range->low.nearest.normal, range->high.nearest.normal, weight);
    wide inverse = w_inverse(w_max(w3_length(normal), w_all(1e-4f)));
    pl_separation plane = {.normal = w3_scale(normal, inverse)};
    for (uint32_t end = 0; end < 2; end++) {
        wide share = w_all((float)end);
        wide gap = w_lerp(tangent_at(&range->low, share), tangent_at(&range->high, share), weight);
        plane.gaps[end] = w_mul(gap, w_min(inverse, w_all(2)));
    }
    return plane;
}

void PL_WIDE(pl_segments_measure)(pl_segments *segments, const pl_solid *solid)
{
    segments->nearest[0] = PL_WIDE(pl_nearest_on_solid)(solid, &segments->ends[0]);
    segments->nearest[1] = PL_WIDE(pl_nearest_on_solid)(solid, &segments->ends[1]);
}

pl_separation PL_WIDE(pl_separate)(const pl_solid *solid, const pl_segments *segments,
                                   wide_mask wanted, float enough)
{
    bracket range = whole_segment(segments, w_zero());
    wide_mask is_between = w_and(wanted, holds_its_rise(&range));
    probe end = probe_select(w_negative(range.low.rise), range.high, range.low);
    pl_separation at_end = {end.nearest.normal,
                            {tangent_at(&end, w_zero()), tangent_at(&end, w_all(1))}};
    if (!w_any(is_between)) {
        return at_end;
    }
    wide_mask searching = is_between;
    for (uint32_t turn = 0;; turn++) {
        pl_separation plane = blend_planes(&range);
        wide at_least = w_min(plane.gaps[0], plane.gaps[1]);
        wide at_most = w_min(range.low.nearest.distance, range.high.nearest.distance);
        wide goal = w_min(w_scale(at_most, 0.95f), w_all(enough));
        searching = w_and(searching, w_and(w_positive(at_most), w_less(at_least, goal)));
        if (turn == MAX_PROBES || !w_any(searching)) {
            return (pl_separation){w3_select(is_between, plane.normal, at_end.normal),
                                   {w_select(is_between, plane.gaps[0], at_end.gaps[0]),
                                    w_select(is_between, plane.gaps[1], at_end.gaps[1])}};
        }
        narrow(&range, solid, searching, turn);
    }
}

pl_inner_point PL_WIDE(pl_find_inner_point)(const pl_solid *solid, const pl_segments *segments,
                                            wide_mask wanted, wide rise)
{
    bracket range = whole_segment(segments, rise);
    wide_mask exists = w_and(wanted, holds_its_rise(&range));
    wide_mask searching = exists;
    wide tolerance = w_scale(w_abs(rise), 0.5f);
    for (uint32_t turn = 0; turn < MAX_PROBES && w_any(searching); turn++) {
        narrow(&range, solid, searching, turn);
        wide miss = w_min(w_sub(rise, range.low.rise), w_sub(range.high.rise, rise));
        searching = w_and(searching, w_greater(miss, tolerance));
    }
    /* A search that never ends has closed on a crease inside the solid. The way out of one is the
     * blend of its two sides. */
    wide_mask is_low = w_less(w_sub(rise, range.low.rise), w_sub(range.high.rise, rise));
    wide_mask is_low_deeper = w_less(range.low.nearest.distance, range.high.nearest.distance);
    is_low = w_or(w_and_not(is_low, searching), w_and(is_low_deeper, searching));
    probe best = probe_select(is_low, range.low, range.high);
    if (w_any(searching)) {
        wide3 blend = blend_planes(&range).normal;
        exists = w_and_not(exists, w_and(searching, w_less(w3_dot(blend, blend), w_all(0.5f))));
        best.nearest.normal = w3_select(searching, blend, best.nearest.normal);
    }
    return (pl_inner_point){exists, best.share, best.nearest};
}

/* How long until an end reaches the clearance from the plane. */
PL_INLINE wide time_to_plane(const pl_separation *plane, const wide3 *moves, wide clearance)
{
    wide least = w_all(INFINITY);
    for (uint32_t end = 0; end < 2; end++) {
        wide closing = w_neg(w3_dot(plane->normal, moves[end]));
        wide time = w_div(w_sub(plane->gaps[end], clearance), closing);
        least = w_select(w_positive(closing), w_min(time, least), least);
    }
    return w_max(least, w_zero());
}

/* Conservative advancement: nothing is met before a separating plane is. */
pl_impact PL_WIDE(pl_sweep)(const pl_solid *solid, const wide3 *starts, const wide3 *moves,
                            wide_mask wanted, float clearance)
{
    pl_impact impact = {.hits = w_no_lane(), .time = w_zero()};
    wide kept = w_all(clearance);
    wide_mask advancing = wanted;
    for (uint32_t turn = 0; turn < MAX_ADVANCES && (turn == 0 || w_any(advancing)); turn++) {
        pl_segments now = {.ends = {w3_add_scaled(starts[0], moves[0], impact.time),
                                    w3_add_scaled(starts[1], moves[1], impact.time)}};
        PL_WIDE(pl_segments_measure)(&now, solid);
        pl_separation plane = PL_WIDE(pl_separate)(solid, &now, advancing, INFINITY);
        wide distance = w_min(plane.gaps[0], plane.gaps[1]);
        if (turn == 0) {
            impact.starts_inside = w_and(wanted, w_at_most(distance, w_all(1e-3f * clearance)));
            impact.starts_close = w_and(wanted, w_less(w_scale(distance, 0.75f), kept));
            kept = w_min(w_scale(distance, 0.75f), kept);
            advancing = w_and_not(advancing, impact.starts_inside);
        }
        impact.separation.normal = w3_select(advancing, plane.normal, impact.separation.normal);
        for (uint32_t end = 0; end < 2; end++) {
            impact.separation.gaps[end] =
                w_select(advancing, plane.gaps[end], impact.separation.gaps[end]);
        }
        wide next = w_add(impact.time, time_to_plane(&plane, moves, kept));
        wide_mask meets = w_less(next, w_all(1));
        wide_mask stops =
            turn + 1 == MAX_ADVANCES ? w_every_lane() : w_less(distance, w_scale(kept, 1.2f));
        impact.hits = w_or(impact.hits, w_and(advancing, w_and(meets, stops)));
        advancing = w_and_not(advancing, impact.hits);
        impact.time = w_select(advancing, w_min(next, w_all(1)), impact.time);
        advancing = w_and(advancing, meets);
    }
    impact.time = w_select(wanted, impact.time, w_all(1));
    return impact;
}
