/* The last word on a substep's moves: whatever the solve made of them, no link passes through.
 *
 * A link that would is first kept behind the plane that it hits, which lets it slide. If that does
 * not clear it, its nodes ride with the solid, which always does. Its neighbours then have new
 * moves too, so the guard goes round until nothing hits. Links stretch rather than pass.
 *
 * A held node cannot ride. Where it moves against the solid, its link is a lever, and the other
 * node is moved until the place that hits is behind the plane. That node then counts as held for
 * the next link. */
#include "rope/solver/search.h"

/* Between two bodies there may be no way out; the last rounds then side with what stands still. */
enum { SLIDING_ROUNDS = 6, MOVER_ROUNDS = 96, MAX_ROUNDS = 144 };

/* Of the rope's radius. */
#define GUARDED_SHARE 0.625f
/* A hit nearer than this share of a link to a held node is the hold's own doing. */
#define SHORTEST_LEVER 0.1f
/* A lever turns as it moves, and may be half of a hairpin, so a plane may not clear it. Later
 * rounds also take its node off the solid and outward, by this share of the held node's move. */
#define LEVER_EASING 0.05f

typedef struct guard_round {
    uint32_t number;
    bool has_hit, has_changed;
    uint32_t levered; /* the last node that a hold's link moved */
} guard_round;

/* The share of the way along each link where it hits. */
static wide place_of_hit(const pl_pairs *pairs, const pl_impact *impact)
{
    pl_segments links = {.ends = {w3_add_scaled(pairs->starts[0], pairs->moves[0], impact->time),
                                  w3_add_scaled(pairs->starts[1], pairs->moves[1], impact->time)}};
    PL_WIDE(pl_segments_measure)(&links, pairs->solid);
    pl_inner_point inner = PL_WIDE(pl_find_inner_point)(pairs->solid, &links, impact->hits,
                                                        w_all(0.1f * pairs->rope->def.radius));
    wide_mask is_at_end = w_less(links.nearest[1].distance, links.nearest[0].distance);
    return w_select(inner.exists, inner.share, w_keep(is_at_end, w_all(1)));
}

/* How far a node must go along the normal, for the link's point that takes the share `lever` of its
 * move to end behind the plane. `own_move` is against the solid. */
static float way_to_plane(const pl_pairs *pairs, const pl_impact *impact, uint32_t pair,
                          uint32_t end, float lever, plumb_vec3 own_move)
{
    plumb_vec3 normal = w3_get(&impact->separation.normal, pair);
    float other_rise = (1 - lever) * v3_dot(normal, w3_get(&pairs->moves[1 - end], pair));
    float rise = other_rise + lever * v3_dot(normal, w3_get(&pairs->moves[end], pair));
    float gap = w_get(&impact->separation.gaps[end], pair);
    float first_gap = gap - rise * w_get(&impact->time, pair);
    float last_gap = first_gap + other_rise + lever * v3_dot(normal, own_move);
    float wanted = pl_min(pairs->rope->def.radius, pl_max(first_gap, 1.1f * gap));
    return pl_max(wanted - last_gap, 0) / lever;
}

/* `lever` is how much of this node's move the place of the hit takes. */
static void hold_back(guard_round *round, const pl_pairs *pairs, const pl_impact *impact,
                      uint32_t pair, uint32_t end, float lever)
{
    if (!(w_bits(pairs->is_free[end]) >> pair & 1)) {
        return;
    }
    uint32_t node = pairs->first_link + pair + end;
    uint32_t other = pairs->first_link + pair + 1 - end;
    bool is_from_hold = !(w_bits(pairs->is_free[1 - end]) >> pair & 1);
    float other_travel = v3_length(w3_get(&pairs->moves[1 - end], pair));
    bool is_lever =
        (is_from_hold || other == round->levered) && other_travel > 0 && lever >= SHORTEST_LEVER;
    round->levered = is_lever && is_from_hold ? node : round->levered;

    pl_row *rows = pairs->batch->rows;
    plumb_quat to_solid = pairs->neighbor->from_end.rotation;
    plumb_vec3 move = w3_get(&rows[node].move, pairs->lane);
    plumb_vec3 ridden =
        pairs->neighbor->is_moving ? w3_get(&pairs->surface_moves[end], pair) : v3_zero();
    plumb_vec3 normal = quat_unrotate(to_solid, w3_get(&impact->separation.normal, pair));
    float way = way_to_plane(pairs, impact, pair, end, is_lever ? lever : 1,
                             quat_rotate(to_solid, v3_sub(move, ridden)));
    plumb_vec3 kept = v3_add_scaled(move, normal, way);
    if (is_lever) {
        plumb_vec3 link = v3_sub(w3_get(&rows[node].position, pairs->lane),
                                 w3_get(&rows[other].position, pairs->lane));
        if (is_from_hold && round->number >= SLIDING_ROUNDS) {
            kept = v3_add_scaled(kept, v3_add(normal, v3_unit_or(link, v3_zero())),
                                 LEVER_EASING * other_travel);
        }
        /* So far round, a plane says nothing of where the link is. */
        kept = v3_distance(kept, ridden) > other_travel + v3_length(link) ? ridden : kept;
    } else if (round->number >= SLIDING_ROUNDS && node != round->levered) {
        kept = ridden;
    }
    round->has_changed |= !v3_is_zero(v3_sub(kept, move));
    w3_set(&rows[node].move, pairs->lane, kept);
}

static void guard_pairs(void *context, const pl_pairs *pairs)
{
    guard_round *round = context;
    if (round->number >= MOVER_ROUNDS && pairs->neighbor->is_moving) {
        return;
    }
    float clearance = GUARDED_SHARE * pairs->rope->def.radius;
    pl_impact impact =
        PL_WIDE(pl_sweep)(pairs->solid, pairs->starts, pairs->moves, pairs->wanted, clearance);
    if (!w_any(impact.hits)) {
        return;
    }
    round->has_hit = true;
    wide place = place_of_hit(pairs, &impact);
    for (uint32_t pair = 0; pair < PL_LANES; pair++) {
        if (w_bits(impact.hits) >> pair & 1) {
            hold_back(round, pairs, &impact, pair, 0, 1 - w_get(&place, pair));
            hold_back(round, pairs, &impact, pair, 1, w_get(&place, pair));
        }
    }
}

/* Nothing was gathered beyond a section's region, so its nodes stop at the edge. */
static void confine(const pl_batch *batch, uint32_t lane, const pl_section *section)
{
    for (uint32_t i = section->first_link; i <= section->end_link; i++) {
        pl_row *row = &batch->rows[i];
        plumb_vec3 start = w3_get(&row->position, lane);
        plumb_vec3 end = v3_add(start, w3_get(&row->move, lane));
        if (!bounds_contain(section->region, bounds_of(end, end)) &&
            w_get(&row->inverse_mass, lane) > 0) {
            w3_set(&row->move, lane, v3_sub(bounds_nearest(section->region, end), start));
        }
    }
}

void PL_WIDE(pl_guard)(const pl_touching *touching, uint32_t lane)
{
    const pl_rope *rope = touching->batch->job->ropes[lane];
    for (uint32_t i = 0; i < rope->nearby.section_count; i++) {
        confine(touching->batch, lane, &rope->nearby.sections[i]);
    }
    for (guard_round round = {.levered = UINT32_MAX}; round.number < MAX_ROUNDS; round.number++) {
        round.has_hit = round.has_changed = false;
        for (uint32_t first = 0; first + 1 < rope->node_count; first += PL_RUN_LINKS) {
            pl_run run;
            PL_WIDE(pl_run_begin)(&run, touching, first);
            PL_WIDE(pl_for_each_pair)(&run, lane, guard_pairs, &round);
        }
        if (!round.has_changed) {
            if (round.number >= SLIDING_ROUNDS || !round.has_hit) {
                return;
            }
            round.number = SLIDING_ROUNDS - 1;
        }
    }
}
