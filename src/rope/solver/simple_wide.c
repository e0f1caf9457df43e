/* It finds what detect_wide.c would, for a link that keeps well clear of the solid's core and whose
 * nearest point comes from one guess. Anything less plain leaves that rope's run to the full
 * search.
 *
 * Beside a round side or an edge, the distance d has a slope s along the link such that
 * (d + roundness)·s changes evenly from end to end. That gives the guess, which is then checked. */
#include "rope/solver/simple.h"

static bool is_simple(const pl_rope *rope, const pl_neighbor *neighbor)
{
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        if (rope->passes.items[i].key == neighbor->solids->key) {
            return false;
        }
    }
    return neighbor->state.motion == PLUMB_MOTION_STATIC && !neighbor->is_moving &&
           neighbor->tree.count == 1 && pl_is_shape(neighbor->solids);
}

static void load_solid(pl_simple *simple, uint32_t lane, const pl_solid *solid)
{
    bool is_capsule = solid->kind == PL_SOLID_CAPSULE;
    pl_axes axes = pl_solid_axes(solid);
    w3_set(&simple->half, lane, is_capsule ? v3(0, solid->half.y, 0) : solid->half);
    w_set(&simple->roundness, lane, is_capsule ? solid->half.x : 0);
    w_set(&simple->is_cylinder, lane, solid->kind == PL_SOLID_CYLINDER ? 1.0f : 0.0f);
    w3_set(&simple->center, lane, solid->center);
    w3_set(&simple->axes[0], lane, axes.x);
    w3_set(&simple->axes[1], lane, axes.y);
    w3_set(&simple->axes[2], lane, axes.z);
    w_set(&simple->key, lane, pl_contact_key(solid, 0));
}

static void load_neighbor(pl_simple *simple, uint32_t lane, const pl_rope *rope,
                          pl_neighbor *neighbor)
{
    plumb_bounds bounds =
        bounds_grow(neighbor->is_moving ? neighbor->swept : pl_tree_bounds(neighbor->tree),
                    (1 + PL_CONTACT_MARGIN) * rope->def.radius);
    w3_set(&simple->low, lane, bounds.min);
    w3_set(&simple->high, lane, bounds.max);
    w_set(&simple->first_link, lane, (float)neighbor->first_link);
    w_set(&simple->end_link, lane, (float)neighbor->end_link);
    if (is_simple(rope, neighbor)) {
        neighbor->was_found = true;
        w_set(&simple->is_simple, lane, 1);
        w_set(&simple->friction, lane, neighbor->friction);
        load_solid(simple, lane, neighbor->solids);
    }
}

static void load_region(pl_simples *simples, uint32_t lane, const pl_section *section)
{
    w3_set(&simples->low, lane, section->region.min);
    w3_set(&simples->high, lane, section->region.max);
}

void PL_WIDE(pl_load_simples)(const pl_touching *touching)
{
    const pl_batch_job *job = touching->batch->job;
    pl_simples *simples = touching->simples;
    simples->count = simples->long_lanes = 0;
    simples->low = w3_all(v3_all(INFINITY));
    simples->high = w3_neg(simples->low);
    for (uint32_t lane = 0; lane < job->rope_count; lane++) {
        const pl_nearby *nearby = &job->ropes[lane]->nearby;
        if (nearby->neighbor_count > PL_MAX_SIMPLES) {
            continue;
        }
        load_region(simples, lane, nearby->sections);
        simples->long_lanes |= (uint32_t)(nearby->section_count > 1) << lane;
        for (uint32_t i = 0; i < nearby->neighbor_count; i++) {
            if (i == simples->count) {
                simples->neighbors[simples->count++] = (pl_simple){.end_link = w_zero()};
            }
            load_neighbor(&simples->neighbors[i], lane, job->ropes[lane], &nearby->neighbors[i]);
        }
    }
}

/* Within the box or the cylinder, the normal is zero and the distance is not positive. */
PL_INLINE pl_nearest nearest_on(const pl_simple *solid, wide3 point)
{
    const wide3 *axes = solid->axes;
    wide3 from_center = w3_sub(point, solid->center);
    wide3 local = w3(w3_dot(axes[0], from_center), w3_dot(axes[1], from_center),
                     w3_dot(axes[2], from_center));
    wide3 within = w3_min(w3_max(local, w3_neg(solid->half)), solid->half);
    wide_mask is_cylinder = w_positive(solid->is_cylinder);
    if (w_any(is_cylinder)) {
        wide from_axis = w_sqrt(w_add(w_square(local.x), w_square(local.z)));
        wide share = w_div(solid->half.x, w_max(from_axis, solid->half.x));
        within.x = w_select(is_cylinder, w_mul(local.x, share), within.x);
        within.z = w_select(is_cylinder, w_mul(local.z, share), within.z);
    }
    wide3 offset = w3_sub(local, within);
    wide distance = w3_length(offset);
    wide3 way = w3_add_scaled(w3_add_scaled(w3_scale(axes[0], offset.x), axes[1], offset.y),
                              axes[2], offset.z);
    return (pl_nearest){w3_scale(way, w_inverse(w_max(distance, w_all(PL_NO_DISTANCE)))),
                        w_sub(distance, solid->roundness)};
}

/* A run against one neighbour of each rope. */
typedef struct search {
    pl_found *found;
    const pl_simple *solid;
    wide neighbor;
    wide radius, margin;
    wide deepest;   /* that a contact may be, and still take its way out at its own pace */
    wide_mask left; /* to the full search */
} search;

/* A point of a link, as the moves leave it. */
typedef struct point {
    wide share;
    wide3 move;
    pl_nearest nearest;
} point;

/* `kept` is the distance that the link must keep. */
PL_INLINE void add_if_near(search *run, uint32_t link, uint32_t place, const point *at, wide kept,
                           wide_mask wanted)
{
    wide gap = w_sub(at->nearest.distance, kept);
    wanted = w_and(wanted, w_less(gap, run->margin));
    if (!w_any(wanted)) {
        return;
    }
    pl_found_rows *rows = &run->found->rows[link / 4];
    const wide slots = rows->counts[link % 4];
    wide depth = w_sub(w3_dot(at->nearest.normal, at->move), gap);
    wide_mask is_plain =
        w_and(w_at_most(depth, run->deepest), w_less(slots, w_all(PL_MAX_CONTACTS)));
    run->left = w_or(run->left, w_and_not(wanted, is_plain));
    wanted = w_and(wanted, is_plain);
    rows->counts[link % 4] = w_add(slots, w_keep(wanted, w_all(1)));

    const wide values[PL_FOUND_VALUES] = {
        [PL_FOUND_SHARE] = at->share,
        [PL_FOUND_CLEARANCE] = w_max(w_neg(depth), w_zero()),
        [PL_FOUND_KEY] = w_add(run->solid->key, w_all((float)place)),
        [PL_FOUND_NEIGHBOR] = run->neighbor,
        [PL_FOUND_FRICTION] = run->solid->friction,
        [PL_FOUND_WAY_OUT] = w_scale(w_max(depth, w_zero()), PL_LEAVING_SHARE),
        [PL_FOUND_NORMAL] = at->nearest.normal.x,
        at->nearest.normal.y,
        at->nearest.normal.z,
    };
    for (uint32_t slot = 0; w_any(wanted); slot++) {
        wide_mask is_here = w_and(wanted, w_at_most(slots, w_all((float)slot)));
        wanted = w_and_not(wanted, is_here);
        for (uint32_t i = PL_FOUND_GAP + 1; w_any(is_here) && i < PL_FOUND_SURFACE_MOVE; i++) {
            wide *value = &rows->values[slot][i][link % 4];
            *value = w_select(is_here, values[i], *value);
        }
        for (uint32_t i = PL_FOUND_SURFACE_MOVE; run->found->any_moves && i < PL_FOUND_VALUES;
             i++) {
            wide *value = &rows->values[slot][i][link % 4];
            *value = w_select(is_here, w_zero(), *value);
        }
    }
}

/* The least distance of a link, all through the substep, from the plane at one of its points.
 * `rise` is how much that distance grows along the whole link. */
PL_INLINE wide least_from_plane(const pl_row *row, const point *at, wide rise)
{
    wide start = w_sub_mul(at->nearest.distance, rise, at->share);
    wide before = w_max(w3_dot(at->nearest.normal, row->move), w_zero());
    wide after = w_max(w3_dot(at->nearest.normal, row[1].move), w_zero());
    return w_min(w_sub(start, before), w_sub(w_add(start, rise), after));
}

/* A link, with how much its distance grows over its length, going by the slope at each end. */
typedef struct segment {
    const pl_row *row;
    uint32_t index; /* in the run */
    wide3 start, edge;
    pl_nearest nearest[2];
    wide rises[2];
} segment;

/* Adds the contact between a link's nodes where its distance has this rise, if there is one.
 * Returns the link's least distance from the plane there. */
PL_INLINE wide add_inner_contact(search *run, const segment *link, uint32_t place, wide rise,
                                 wide_mask wanted)
{
    const pl_row *row = link->row;
    const pl_simple *solid = run->solid;
    wide core = w_select(w_positive(solid->is_cylinder), solid->half.x, solid->roundness);
    wide ahead = w_mul(w_add(link->nearest[0].distance, core), w_sub(rise, link->rises[0]));
    wide behind = w_mul(w_add(link->nearest[1].distance, core), w_sub(link->rises[1], rise));
    wanted = w_and(wanted, w_positive(w_min(ahead, behind)));
    if (!w_any(wanted)) {
        return w_zero();
    }
    point inner = {.share = w_keep(wanted, w_div(ahead, w_add(ahead, behind)))};
    inner.move = w3_lerp(row->move, row[1].move, inner.share);
    inner.nearest = nearest_on(solid, w3_add_scaled(link->start, link->edge, inner.share));
    wide found = w3_dot(inner.nearest.normal, link->edge);
    wide least = least_from_plane(row, &inner, found);
    wide_mask has_missed = w_greater(w_abs(w_sub(found, rise)), w_scale(w_abs(rise), 0.5f));
    wide_mask is_near = w_less(least, w_add(run->radius, run->margin));
    run->left = w_or(run->left, w_and(wanted, w_and(has_missed, is_near)));

    const wide_mask is_free[2] = {w_positive(row->inverse_mass), w_positive(row[1].inverse_mass)};
    wide kept = pl_inner_distance(run->radius, is_free, link->nearest);
    add_if_near(run, link->index, place, &inner, kept, wanted);
    return w_keep(wanted, least);
}

PL_INLINE void search_link(search *run, const segment *link, wide_mask wanted)
{
    const pl_row *row = link->row;
    point start = {w_zero(), row->move, link->nearest[0]};
    point end = {w_all(1), row[1].move, link->nearest[1]};
    wide_mask is_free[2] = {w_positive(row->inverse_mass), w_positive(row[1].inverse_mass)};
    wanted = w_and(w_and(wanted, w_positive(row->rest)), w_or(is_free[0], is_free[1]));
    add_if_near(run, link->index, PL_AT_START, &start, run->radius, w_and(wanted, is_free[0]));
    add_if_near(run, link->index, PL_AT_END, &end, run->radius,
                w_and_not(w_and(wanted, is_free[1]), w_positive(row[1].rest)));

    wide least = w_max(least_from_plane(row, &start, link->rises[0]),
                       least_from_plane(row, &end, link->rises[1]));
    wide_mask curves = w_and(w_and(wanted, w_less(least, w_add(run->radius, run->margin))),
                             w_less(link->rises[0], link->rises[1]));
    if (w_any(curves)) {
        wide flat = pl_flat_rise(link->edge, run->radius);
        least =
            w_max(add_inner_contact(run, link, PL_WHERE_IT_ARRIVES, w_neg(flat), curves), least);
        least = w_max(add_inner_contact(run, link, PL_WHERE_IT_LEAVES, flat, curves), least);
    }
    wide_mask is_clear = w_at_most(w_scale(run->radius, PL_CONTACT_CORE), least);
    run->left = w_or(run->left, w_and_not(wanted, is_clear));
}

static void search_links(search *run, const pl_row *rows, uint32_t count, wide_mask wanted)
{
    wide3 start = w3_add(rows->position, rows->move);
    pl_nearest near = nearest_on(run->solid, start);
    for (uint32_t i = 0; i < count; i++) {
        wide3 end = w3_add(rows[i + 1].position, rows[i + 1].move);
        pl_nearest far = nearest_on(run->solid, end);
        wide3 edge = w3_sub(end, start);
        segment link = {&rows[i],    i,
                        start,       edge,
                        {near, far}, {w3_dot(near.normal, edge), w3_dot(far.normal, edge)}};
        search_link(run, &link, wanted);
        start = end;
        near = far;
    }
}

PL_INLINE wide_mask is_under(wide3 low, wide3 high)
{
    return w_and(w_and(w_at_most(low.x, high.x), w_at_most(low.y, high.y)),
                 w_at_most(low.z, high.z));
}

PL_INLINE wide_mask is_in_region(const pl_run *run)
{
    pl_simples *simples = run->touching->simples;
    for (uint32_t lane = 0; simples->long_lanes >> lane; lane++) {
        if ((simples->long_lanes & w_bits(run->is_mobile)) >> lane & 1) {
            load_region(simples, lane,
                        pl_section_at(run->touching->batch->job->ropes[lane], run->first_link));
        }
    }
    return w_and(is_under(simples->low, run->low), is_under(run->high, simples->high));
}

PL_INLINE wide_mask may_touch(const pl_run *run, const pl_simple *simple)
{
    wide link = w_all((float)run->first_link);
    return w_and(w_and(w_at_most(simple->first_link, link), w_less(link, simple->end_link)),
                 w_and(is_under(simple->low, run->high), is_under(run->low, simple->high)));
}

wide_mask PL_WIDE(pl_find_simple_contacts)(const pl_run *run, wide_mask wanted,
                                           wide *out_has_contacts)
{
    const pl_touching *touching = run->touching;
    const pl_batch *batch = touching->batch;
    const pl_simples *simples = touching->simples;
    wanted = w_and(wanted, run->is_mobile);
    search all = {
        .found = touching->found,
        .radius = touching->radius,
        .margin = w_scale(touching->radius, PL_CONTACT_MARGIN),
        .deepest = w_min(w_all(PL_LEAVING_SPEED * batch->h), touching->radius),
        .left = w_and_not(wanted, is_in_region(run)),
    };
    wide_mask is_near[PL_MAX_SIMPLES];
    for (uint32_t i = 0; i < simples->count; i++) {
        is_near[i] = w_and(wanted, may_touch(run, &simples->neighbors[i]));
        all.left =
            w_or(all.left, w_and_not(is_near[i], w_positive(simples->neighbors[i].is_simple)));
    }
    for (uint32_t i = 0; i < PL_RUN_LINKS; i++) {
        all.found->rows[i / 4].counts[i % 4] = w_zero();
    }
    uint32_t count = pl_min_u32(PL_RUN_LINKS, batch->row_count - 1 - run->first_link);
    for (uint32_t i = 0; i < simples->count; i++) {
        wide_mask lanes = w_and_not(is_near[i], all.left);
        if (w_any(lanes)) {
            all.solid = &simples->neighbors[i];
            all.neighbor = w_all((float)i);
            search_links(&all, batch->rows + run->first_link, count, lanes);
        }
    }
    wide most = w_zero();
    for (uint32_t i = 0; i < count; i++) {
        most = w_max(most, all.found->rows[i / 4].counts[i % 4]);
    }
    *out_has_contacts = most;
    return all.left;
}
