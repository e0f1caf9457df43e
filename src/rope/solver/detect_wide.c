/* Finding a rope's contacts.
 *
 * A link whose path keeps clear of a solid's core takes its contacts from where it ends, which has
 * no false bumps at a mesh's inner edges. One that hits takes them from the moment of the hit. A
 * link has a contact at each node that is near, and one at each end of the stretch where it lies
 * nearest, so it rests across an edge as still as on a floor. */
#include "rope/solver/simple.h"

/* Two solids crush a link when their normals are this nearly opposite. */
#define CRUSHING_ALIGNMENT 0.8f
/* Contacts with what stands still serve later substeps, until a node has gone this many radii. */
#define CONTACT_LIFETIME 0.0625f

/* One rope's run, while its contacts are found. */
typedef struct search {
    pl_found *found;
    bool is_clear;
    bool has_contacts;
    bool is_deep; /* in some solid, as a crushed link is */
} search;

/* The slot that each link's next contact goes in. A link that has its fill gives up its furthest
 * for a nearer one, and leaves `wanted` otherwise. */
PL_INLINE wide take_slots(pl_found *found, const pl_pairs *pairs, wide gap, wide_mask *wanted)
{
    uint32_t offset = pairs->first_link % PL_RUN_LINKS;
    float *counts = &found->counts.of_lane[pairs->lane][offset];
    wide slots = w_load(counts);
    wide_mask has_room = w_and(*wanted, w_less(slots, w_all(PL_MAX_CONTACTS)));
    w_store(counts, w_add(slots, w_keep(has_room, w_all(1))));
    wide_mask is_full = w_and_not(*wanted, has_room);
    *wanted = has_room;
    for (uint32_t slot = 0; slot < PL_MAX_CONTACTS && w_any(is_full); slot++) {
        wide other = w_load(&found->values[slot][PL_FOUND_GAP].of_lane[pairs->lane][offset]);
        wide_mask is_further = w_and(is_full, w_greater(other, gap));
        gap = w_select(is_further, other, gap);
        slots = w_select(is_further, w_all((float)slot), slots);
        *wanted = w_or(*wanted, is_further);
    }
    return slots;
}

PL_INLINE void keep_contacts(pl_found *found, const pl_pairs *pairs, wide_mask wanted,
                             const wide values[PL_FOUND_VALUES])
{
    uint32_t offset = pairs->first_link % PL_RUN_LINKS;
    wide slots = take_slots(found, pairs, values[PL_FOUND_GAP], &wanted);
    for (uint32_t slot = 0; w_any(wanted); slot++) {
        wide_mask is_here = w_and(wanted, w_at_most(slots, w_all((float)slot)));
        wanted = w_and_not(wanted, is_here);
        if (!w_any(is_here)) {
            continue;
        }
        for (uint32_t i = 0; i < PL_FOUND_VALUES; i++) {
            float *kept = &found->values[slot][i].of_lane[pairs->lane][offset];
            if (i < PL_FOUND_SURFACE_MOVE || found->any_moves) {
                w_store(kept, w_select(is_here, values[i], w_load(kept)));
            }
        }
    }
}

/* `point` is the link's nearest point at `time`, and `radius` the distance that it must keep. */
static void add_contacts(search *run, const pl_pairs *pairs, uint32_t place,
                         const pl_inner_point *point, wide time, wide radius)
{
    float margin = PL_CONTACT_MARGIN * pairs->rope->def.radius;
    wide gap = w_sub(point->nearest.distance, radius);
    wide_mask is_near = point->exists;
    wide rise =
        w3_dot(point->nearest.normal, w3_lerp(pairs->moves[0], pairs->moves[1], point->share));
    wide first_gap = w_sub_mul(gap, rise, time);
    wide allowed = w_all(PL_LEAVING_SPEED * pairs->batch->h);
    wide depth = w_neg(first_gap);
    wide_mask may_be_deep = w_and(is_near, w_greater(depth, allowed));
    if (w_any(may_be_deep)) {
        wide3 start = w3_lerp(pairs->starts[0], pairs->starts[1], point->share);
        /* A plane makes it seem deeper than it was, where it slides round a curve. */
        wide distance = PL_WIDE(pl_nearest_on_solid)(pairs->solid, &start).distance;
        depth = w_select(may_be_deep, w_sub(radius, distance), depth);
    }
    depth = w_max(depth, w_zero());
    first_gap = w_add(first_gap, depth);
    wide way_out = w_min(w_scale(depth, PL_LEAVING_SHARE), allowed);
    wide last_gap = w_add(w_sub(first_gap, depth), rise);

    run->has_contacts = true;
    run->is_deep |= w_any(w_and(is_near, w_at_most(last_gap, w_all(-margin / 2))));

    pl_neighbor *neighbor = pairs->neighbor;
    neighbor->was_found = true;
    wide3 normal = point->nearest.normal;
    wide3 surface_move = w3_zero();
    if (neighbor->is_moving) {
        pl_axes from_end = axes_of(neighbor->from_end.rotation);
        normal = w3_unrotate(&from_end, normal);
        surface_move = w3_lerp(pairs->surface_moves[0], pairs->surface_moves[1], point->share);
        first_gap = w_sub(first_gap, w3_dot(normal, surface_move));
    }
    const wide values[PL_FOUND_VALUES] = {
        [PL_FOUND_NORMAL] = normal.x,
        normal.y,
        normal.z,
        [PL_FOUND_SURFACE_MOVE] = surface_move.x,
        surface_move.y,
        surface_move.z,
        [PL_FOUND_SHARE] = point->share,
        [PL_FOUND_CLEARANCE] = first_gap,
        [PL_FOUND_KEY] = w_all(pl_contact_key(pairs->solid, place)),
        [PL_FOUND_NEIGHBOR] = w_all((float)(neighbor - pairs->rope->nearby.neighbors)),
        [PL_FOUND_FRICTION] =
            w_select(w_greater(depth, radius), w_all(-1), w_all(neighbor->friction)),
        [PL_FOUND_WAY_OUT] = way_out,
        [PL_FOUND_GAP] = last_gap,
    };
    keep_contacts(run->found, pairs, is_near, values);
}

PL_INLINE void add_if_near(search *run, const pl_pairs *pairs, uint32_t place,
                           pl_inner_point *point, wide time, wide radius)
{
    wide margin = w_all(PL_CONTACT_MARGIN * pairs->rope->def.radius);
    point->exists = w_and(point->exists, w_less(w_sub(point->nearest.distance, radius), margin));
    if (w_any(point->exists)) {
        add_contacts(run, pairs, place, point, time, radius);
    }
}

static void add_inner_contacts(search *run, const pl_pairs *pairs, const pl_segments *links,
                               wide_mask wanted, wide time)
{
    float radius = pairs->rope->def.radius;
    wide3 edge = w3_sub(links->ends[1], links->ends[0]);
    wide turn = w3_dot(w3_sub(links->nearest[1].normal, links->nearest[0].normal), edge);
    wanted = w_and(wanted, w_positive(turn));
    if (!w_any(wanted)) {
        return;
    }
    wide kept = pl_inner_distance(w_all(radius), pairs->is_free, links->nearest);
    wide rise = pl_flat_rise(edge, w_all(radius));
    pl_inner_point point = PL_WIDE(pl_find_inner_point)(pairs->solid, links, wanted, w_neg(rise));
    add_if_near(run, pairs, PL_WHERE_IT_ARRIVES, &point, time, kept);
    point = PL_WIDE(pl_find_inner_point)(pairs->solid, links, wanted, rise);
    add_if_near(run, pairs, PL_WHERE_IT_LEAVES, &point, time, kept);
}

static void measure_at(pl_segments *links, const pl_pairs *pairs, wide time)
{
    links->ends[0] = w3_add_scaled(pairs->starts[0], pairs->moves[0], time);
    links->ends[1] = w3_add_scaled(pairs->starts[1], pairs->moves[1], time);
    PL_WIDE(pl_segments_measure)(links, pairs->solid);
}

static void find_for_pairs(void *context, const pl_pairs *pairs)
{
    search *run = context;
    float radius = pairs->rope->def.radius;
    float reach = (1 + PL_CONTACT_MARGIN) * radius;
    wide time = w_all(1);
    pl_segments links;
    measure_at(&links, pairs, time);

    /* Most links are on the far side of one plane from start to finish. */
    pl_separation plane = PL_WIDE(pl_separate)(pairs->solid, &links, pairs->wanted, reach);
    wide last = w_min(plane.gaps[0], plane.gaps[1]);
    wide first = w_min(w_sub(plane.gaps[0], w3_dot(plane.normal, pairs->moves[0])),
                       w_sub(plane.gaps[1], w3_dot(plane.normal, pairs->moves[1])));
    wide_mask is_unsure =
        w_and(pairs->wanted, w_less(w_min(first, last), w_all(PL_CONTACT_CORE * radius)));
    wide_mask is_near = w_or(is_unsure, w_and(pairs->wanted, w_less(last, w_all(reach))));
    wide_mask has_inner = is_near;
    if (w_any(is_unsure)) {
        pl_impact impact = PL_WIDE(pl_sweep)(pairs->solid, pairs->starts, pairs->moves, is_unsure,
                                             PL_CONTACT_CORE * radius);
        run->is_clear &=
            !w_any(w_or(impact.hits, w_and_not(impact.starts_close, impact.starts_inside)));
        if (pairs->solid->kind == PL_SOLID_TRIANGLE) {
            has_inner = w_and_not(has_inner, impact.starts_inside);
        }
        time = impact.time;
        measure_at(&links, pairs, time);
    }
    if (!w_any(is_near)) {
        return;
    }
    wide_mask has_end = w_and(is_near, w_or(pairs->is_last, w_less(time, w_all(1))));
    pl_inner_point start = {w_and(is_near, pairs->is_free[0]), w_zero(), links.nearest[0]};
    pl_inner_point end = {w_and(has_end, pairs->is_free[1]), w_all(1), links.nearest[1]};
    add_if_near(run, pairs, PL_AT_START, &start, time, w_all(radius));
    add_if_near(run, pairs, PL_AT_END, &end, time, w_all(radius));
    add_inner_contacts(run, pairs, &links, has_inner, time);
}

/* What crushing needs to know of a contact. */
typedef struct jaw {
    const pl_neighbor *neighbor;
    plumb_vec3 normal;
    float gap, key;
} jaw;

static jaw jaw_at(const pl_rope *rope, const pl_strips values[PL_FOUND_VALUES], uint32_t lane,
                  uint32_t link)
{
    float all[PL_FOUND_VALUES];
    for (uint32_t i = 0; i < PL_FOUND_VALUES; i++) {
        all[i] = values[i].of_lane[lane][link];
    }
    const float *normal = all + PL_FOUND_NORMAL;
    return (jaw){&rope->nearby.neighbors[(uint32_t)all[PL_FOUND_NEIGHBOR]],
                 v3(normal[0], normal[1], normal[2]), all[PL_FOUND_GAP], all[PL_FOUND_KEY]};
}

/* Of two solids that crush a link between them, the one that it passes through; or null. */
static const pl_solid *crusher_of(const pl_rope *rope, jaw a, jaw b)
{
    if (a.neighbor->body.bits == b.neighbor->body.bits ||
        v3_dot(a.normal, b.normal) > -CRUSHING_ALIGNMENT ||
        a.gap + b.gap > -PL_CONTACT_MARGIN * rope->def.radius) {
        return NULL;
    }
    const plumb_body_state *first = &a.neighbor->state;
    const plumb_body_state *second = &b.neighbor->state;
    bool is_first = first->motion != second->motion
                        ? first->motion > second->motion
                        : v3_length(first->velocity) > v3_length(second->velocity);
    jaw mover = is_first ? a : b;
    bool can_move = mover.neighbor->state.motion != PLUMB_MOTION_STATIC;
    for (uint32_t i = 0; can_move && i < mover.neighbor->tree.count; i++) {
        const pl_solid *solid = &mover.neighbor->solids[i];
        if (mover.key >= pl_contact_key(solid, 0) && mover.key < pl_contact_key(solid, PL_PLACES)) {
            return solid->kind != PL_SOLID_TRIANGLE ? solid : NULL;
        }
    }
    return NULL;
}

/* A crushed rope has nowhere to go, and would only thrash. It keeps to one solid, and passes
 * through the other until they part. Returns whether that began for any link. */
static bool yield_to_crushing(pl_rope *rope, uint32_t lane, uint32_t first_link,
                              const pl_found *found)
{
    bool has_yielded = false;
    for (uint32_t link = 0; link < PL_RUN_LINKS; link++) {
        for (uint32_t a = 1; a < (uint32_t)found->counts.of_lane[lane][link]; a++) {
            for (uint32_t b = 0; b < a; b++) {
                const pl_solid *crusher =
                    crusher_of(rope, jaw_at(rope, found->values[a], lane, link),
                               jaw_at(rope, found->values[b], lane, link));
                has_yielded |=
                    crusher && pl_rope_pass_through(rope, crusher->key, first_link + link);
            }
        }
    }
    return has_yielded;
}

PL_INLINE void clear_counts(pl_found *found, uint32_t lane)
{
    for (uint32_t link = 0; link < PL_RUN_LINKS; link += PL_LANES) {
        w_store(&found->counts.of_lane[lane][link], w_zero());
    }
}

static search search_lane(pl_run *run, uint32_t lane)
{
    pl_rope *rope = run->touching->batch->job->ropes[lane];
    pl_found *found = run->touching->found;
    bool is_in_region =
        bounds_contain(pl_section_at(rope, run->first_link)->region, pl_run_bounds(run, lane));
    search made;
    do {
        made = (search){.found = found, .is_clear = is_in_region};
        clear_counts(found, lane);
        PL_WIDE(pl_for_each_pair)(run, lane, find_for_pairs, &made);
    } while (made.is_deep && yield_to_crushing(rope, lane, run->first_link, found));
    return made;
}

void PL_WIDE(pl_find_contacts)(const pl_touching *touching, uint32_t first_link, wide_mask wanted)
{
    const pl_batch *batch = touching->batch;
    pl_run run;
    PL_WIDE(pl_run_begin)(&run, touching, first_link);
    wide has_contacts;
    wide is_clear = w_all(1);
    wide lasts = w_all(1);
    wide_mask left = PL_WIDE(pl_find_simple_contacts)(&run, wanted, &has_contacts);
    for (uint32_t lane = 0; w_any(left) && lane < PL_LANES; lane++) {
        if (w_bits(left) >> lane & 1) {
            search made = search_lane(&run, lane);
            w_set(&is_clear, lane, made.is_clear);
            bool can_last = made.is_clear && !batch->job->ropes[lane]->nearby.any_moves;
            w_set(&lasts, lane, can_last);
            w_set(&has_contacts, lane, made.has_contacts);
        }
    }
    PL_WIDE(pl_take_found)(touching, first_link, wanted, left);

    pl_finding *finding = &touching->findings[first_link / PL_RUN_LINKS];
    wide travel =
        w_mul(touching->radius, w_select(w_positive(has_contacts), w_all(CONTACT_LIFETIME),
                                         w_all(PL_CONTACT_MARGIN * 0.75f)));
    wide lifetime = w_select(
        run.is_mobile, w_select(w_positive(lasts), w_square(travel), w_all(-1)), w_all(INFINITY));
    finding->lifetime = w_select(wanted, lifetime, finding->lifetime);
    finding->is_mobile = run.is_mobile;
    finding->is_clear =
        w_or(w_and_not(finding->is_clear, wanted), w_and(wanted, w_positive(is_clear)));
    for (uint32_t i = 0; i <= PL_RUN_LINKS && first_link + i < batch->row_count; i++) {
        const pl_row *row = &batch->rows[first_link + i];
        finding->ends[i] = w3_select(wanted, w3_add(row->position, row->move), finding->ends[i]);
    }
}
