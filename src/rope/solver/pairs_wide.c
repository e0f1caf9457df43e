/* From a batch's rows to pairs of links and solids. Here the lanes run along one rope, so that they
 * all face the same solid. */
#include "rope/solver/search.h"

enum { PAIRS_IN_A_RUN = PL_RUN_LINKS / PL_LANES };

void PL_WIDE(pl_run_begin)(pl_run *run, const pl_touching *touching, uint32_t first_link)
{
    const pl_batch *batch = touching->batch;
    wide3 start = batch->rows[first_link].position;
    wide3 low = start;
    wide3 high = start;
    wide mobility = w_zero();
    uint32_t last = pl_min_u32(first_link + PL_RUN_LINKS, batch->row_count - 1);
    for (uint32_t i = first_link; i <= last; i++) {
        const pl_row *row = &batch->rows[i];
        wide3 from = w3_select(w_positive(row->mass), row->position, start);
        wide3 to = w3_add(from, row->move);
        low = w3_min(low, w3_min(from, to));
        high = w3_max(high, w3_max(from, to));
        mobility = w_add(mobility, row->inverse_mass);
    }
    run->touching = touching;
    run->first_link = first_link;
    run->low = low;
    run->high = high;
    run->is_mobile = w_positive(w_min(mobility, batch->rows[first_link].rest));
    run->has_strips = false;
}

/* One value of four rows, given by its offset in a row. */
PL_INLINE void turn_into_strips(const pl_row *const rows[4], size_t value, pl_strips *strips,
                                uint32_t node)
{
    wide four[4];
    for (uint32_t i = 0; i < 4; i++) {
        four[i] = *(const wide *)((const char *)rows[i] + value);
    }
    pl_strips_store(strips, node, four);
}

PL_OUTLINE void make_strips(pl_run *run)
{
    const pl_batch *batch = run->touching->batch;
    for (uint32_t node = 0; node <= PL_RUN_LINKS; node += 4) {
        const pl_row *rows[4];
        for (uint32_t i = 0; i < 4; i++) {
            rows[i] = &batch->rows[pl_min_u32(run->first_link + node + i, batch->row_count - 1)];
        }
        for (uint32_t axis = 0; axis < 3; axis++) {
            size_t part = axis * sizeof(wide);
            turn_into_strips(rows, offsetof(pl_row, position) + part, &run->starts[axis], node);
            turn_into_strips(rows, offsetof(pl_row, move) + part, &run->moves[axis], node);
        }
        turn_into_strips(rows, offsetof(pl_row, inverse_mass), &run->mobility, node);
    }
    run->has_strips = true;
}

/* Takes the links to where they would be if they rode on the neighbour to the end of the step. */
PL_OUTLINE void follow_neighbor(pl_pairs *pairs)
{
    const pl_neighbor *neighbor = pairs->neighbor;
    pl_axes from_start = axes_of(neighbor->from_start.rotation);
    pl_axes from_end = axes_of(neighbor->from_end.rotation);
    for (uint32_t end = 0; end < 2; end++) {
        wide3 start = pairs->starts[end];
        wide3 carried =
            w3_add(w3_rotate(&from_start, start), w3_all(neighbor->from_start.position));
        wide3 ridden = w3_unrotate(&from_end, w3_sub(carried, w3_all(neighbor->from_end.position)));
        pairs->surface_moves[end] = w3_sub(ridden, start);
        pairs->moves[end] =
            w3_rotate(&from_end, w3_sub(pairs->moves[end], pairs->surface_moves[end]));
        pairs->starts[end] = carried;
    }
}

PL_INLINE void fill_pairs(pl_pairs *pairs, const pl_run *run, uint32_t lane, uint32_t offset,
                          pl_neighbor *neighbor)
{
    pairs->batch = run->touching->batch;
    pairs->rope = pairs->batch->job->ropes[lane];
    pairs->neighbor = neighbor;
    pairs->lane = lane;
    pairs->first_link = run->first_link + offset;
    for (uint32_t end = 0; end < 2; end++) {
        pairs->is_free[end] = w_positive(w_load(&run->mobility.of_lane[lane][offset + end]));
        pairs->starts[end] = pl_strips_vector(run->starts, lane, offset + end);
        pairs->moves[end] = pl_strips_vector(run->moves, lane, offset + end);
    }
    if (neighbor->is_moving) {
        follow_neighbor(pairs);
    }
}

/* Which of the links from `first` on are in the rope, and do not pass through the solid. */
PL_INLINE wide_mask links_that_meet(const pl_rope *rope, const pl_solid *solid, uint32_t first)
{
    static const float steps[PL_MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    wide link = w_add(w_load(steps), w_all((float)first));
    wide_mask meets = w_less(link, w_all((float)(rope->node_count - 1)));
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        const pl_pass *pass = &rope->passes.items[i];
        if (pass->key == solid->key) {
            meets = w_and_not(meets, w_and(w_at_most(w_all((float)pass->first_link), link),
                                           w_less(link, w_all((float)pass->end_link))));
        }
    }
    return meets;
}

/* Most triangles that a run's box meets are well to one side of its links. */
PL_OUTLINE wide_mask is_beside(const pl_pairs *pairs, const pl_triangle *triangle)
{
    const wide3 *starts = pairs->starts;
    float reach = (1 + PL_CONTACT_MARGIN) * pairs->rope->def.radius;
    wide_mask is_far = w_no_lane();
    for (uint32_t i = 0; i < 3; i++) {
        plumb_vec3 corner = triangle->corners[i];
        plumb_vec3 outward =
            v3_cross(v3_sub(triangle->corners[(i + 1) % 3], corner), triangle->normal);
        wide3 way = w3_all(outward);
        wide least = w_all(INFINITY);
        for (uint32_t end = 0; end < 2; end++) {
            wide first = w3_dot(w3_sub(starts[end], w3_all(corner)), way);
            least = w_min(least, w_add(first, w_min(w3_dot(pairs->moves[end], way), w_zero())));
        }
        is_far = w_or(is_far, w_greater(least, w_all(reach * v3_length(outward))));
    }
    return is_far;
}

PL_INLINE void meet_solid(pl_pairs *pairs, const pl_solid *solid, pl_pair_handler *meet,
                          void *context)
{
    pairs->solid = solid;
    pairs->wanted = w_and(links_that_meet(pairs->rope, solid, pairs->first_link),
                          w_or(pairs->is_free[0], pairs->is_free[1]));
    pairs->is_last =
        w_and_not(w_every_lane(), links_that_meet(pairs->rope, solid, pairs->first_link + 1));
    if (solid->kind == PL_SOLID_TRIANGLE) {
        pairs->wanted = w_and_not(pairs->wanted, is_beside(pairs, &solid->triangle));
    }
    if (w_any(pairs->wanted)) {
        meet(context, pairs);
    }
}

/* `box` is the run's, where the neighbour's solids are. */
PL_OUTLINE void meet_neighbor(pl_run *run, uint32_t lane, pl_neighbor *neighbor,
                              const plumb_bounds *box, pl_pair_handler *meet, void *context)
{
    uint32_t cursor = PL_TREE_START;
    uint32_t item = 0;
    bool is_alone = neighbor->tree.count == 1;
    if (!is_alone && !pl_tree_next(neighbor->tree, *box, &cursor, &item)) {
        return;
    }
    if (!run->has_strips) {
        make_strips(run);
    }
    pl_pairs pairs[PAIRS_IN_A_RUN];
    for (uint32_t i = 0; i < PAIRS_IN_A_RUN; i++) {
        fill_pairs(&pairs[i], run, lane, i * PL_LANES, neighbor);
    }
    do {
        for (uint32_t i = 0; i < PAIRS_IN_A_RUN; i++) {
            meet_solid(&pairs[i], &neighbor->solids[item], meet, context);
        }
    } while (!is_alone && pl_tree_next(neighbor->tree, *box, &cursor, &item));
}

PL_OUTLINE plumb_bounds carried_by(const pl_neighbor *neighbor, const plumb_bounds *box)
{
    return bounds_join(bounds_apply(neighbor->from_start, *box),
                       bounds_apply(neighbor->from_end, *box));
}

void PL_WIDE(pl_for_each_pair)(pl_run *run, uint32_t lane, pl_pair_handler *meet, void *context)
{
    if (!(w_bits(run->is_mobile) >> lane & 1)) {
        return;
    }
    const pl_rope *rope = run->touching->batch->job->ropes[lane];
    plumb_bounds own =
        bounds_grow(pl_run_bounds(run, lane), (1 + PL_CONTACT_MARGIN) * rope->def.radius);
    for (uint32_t index = 0; index < rope->nearby.neighbor_count; index++) {
        pl_neighbor *neighbor = &rope->nearby.neighbors[index];
        if (run->first_link < neighbor->first_link || run->first_link >= neighbor->end_link) {
            continue;
        }
        plumb_bounds carried;
        const plumb_bounds *box = &own;
        if (neighbor->is_moving) {
            if (!bounds_overlap(neighbor->swept, own)) {
                continue;
            }
            carried = carried_by(neighbor, &own);
            box = &carried;
        }
        if (bounds_overlap(pl_tree_bounds(neighbor->tree), *box)) {
            meet_neighbor(run, lane, neighbor, box, meet, context);
        }
    }
}
