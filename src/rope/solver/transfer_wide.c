/* From the ropes' own nodes into a batch's rows, and back. */
#include "gravity/sample.h"
#include "rope/solver/batch.h"

enum { NODE_FLOATS = sizeof(pl_node) / sizeof(float), SECOND_RECORD = 4 };

/* The root mean square of the links' strains that the length passes may leave. */
#define STRAIN_TOLERANCE 3e-4f

/* Each lane's nodes, as floats, and a spare node for the rows past them. */
typedef struct lane_nodes {
    float *nodes[PL_LANES];
    uint32_t counts[PL_LANES];
    uint32_t fewest;
    pl_node spare;
} lane_nodes;

static void find_lane_nodes(const pl_batch *batch, bool next, lane_nodes *lanes)
{
    *lanes = (lane_nodes){.fewest = UINT32_MAX};
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        if (lane < batch->job->rope_count) {
            const pl_rope *rope = batch->job->ropes[lane];
            lanes->nodes[lane] = (float *)(next ? rope->next.nodes : rope->current.nodes);
            lanes->counts[lane] = rope->node_count;
        }
        lanes->fewest = pl_min_u32(lanes->fewest, lanes->counts[lane]);
    }
}

/* Where each lane's node is, for a row that some lane lacks. */
PL_INLINE void find_ragged_records(lane_nodes *lanes, uint32_t row, float *out_records[PL_LANES])
{
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        out_records[lane] = row < lanes->counts[lane]
                                ? lanes->nodes[lane] + (size_t)row * NODE_FLOATS
                                : (float *)&lanes->spare;
    }
}

/* What is the same for all of a rope's nodes. */
typedef struct lane_material {
    wide half_density; /* with what drag adds */
    wide flexibility;  /* compliance for a metre */
    wide growth, rest_rate;
    wide damped; /* the share of a node's difference from the mean that damping leaves */
    wide3 mean_velocity;
} lane_material;

/* Drag k is implicit: (1 + k·h)·move = last move + h²·(g + k·air). Taking the factor into the mass
 * keeps both a rope's weight and its terminal speed exact. */
static lane_material load_material(pl_batch *batch)
{
    wide density = w_zero();
    wide drag = w_zero();
    wide damping = w_zero();
    wide stiffness = w_all(1);
    lane_material material;
    material.growth = w_zero();
    material.mean_velocity = w3_zero();
    for (uint32_t lane = 0; lane < batch->job->rope_count; lane++) {
        const pl_rope *rope = batch->job->ropes[lane];
        w_set(&density, lane, rope->def.density);
        w_set(&drag, lane, rope->def.drag);
        w_set(&damping, lane, rope->def.damping);
        w_set(&stiffness, lane, rope->def.stiffness);
        w_set(&material.growth, lane, rope->growth);
        w3_set(&material.mean_velocity, lane, rope->summary.mean_velocity);
        w_set(&batch->dissipation, lane, rope->dissipation);
        w_set(&batch->bend, lane, rope->def.bend);
    }
    const float h = batch->h;
    wide heaviness = w_add(w_all(1), w_scale(drag, h));
    material.half_density = w_scale(w_mul(density, heaviness), 0.5f);
    material.flexibility = w_inverse(w_scale(stiffness, h * h));
    material.damped = w_inverse(w_add(w_all(1), w_scale(damping, batch->setting->dt)));
    batch->keep = w_inverse(heaviness);
    batch->bend = w_scale(batch->bend, h * h);
    material.rest_rate = w_scale(w_sub(material.growth, w_all(1)), 1 / (float)batch->substeps);
    return material;
}

PL_INLINE void load_row(pl_row *row, float *const records[PL_LANES], size_t offset)
{
    wide four[4];
    w_load_records((const float *const *)records, offset, four);
    row->position = w3(four[0], four[1], four[2]);
    row->tension = four[3];
    w_load_records((const float *const *)records, offset + SECOND_RECORD, four);
    row->move = w3(four[0], four[1], four[2]);
    row->rest = four[3];
}

/* Turns a row's velocity and newtons into a batch's units. Returns its link's rest length. */
PL_INLINE wide convert_row(pl_row *row, const lane_material *material, wide h, wide rest_before)
{
    wide rest = row->rest;
    wide mass = w_mul(material->half_density, w_add(rest_before, rest));
    wide_mask exists = w_positive(mass);
    wide3 velocity = w3_lerp(material->mean_velocity, row->move, material->damped);
    row->move = w3_scale(velocity, w_keep(exists, h));
    row->mass = mass;
    row->inverse_mass = w_keep(exists, w_inverse(mass));
    row->tension = w_mul(row->tension, w_square(h));
    row->rest_change = w_mul(rest, material->rest_rate);
    row->rest = w_add(rest, row->rest_change);
    wide least_give = w_keep(w_positive(rest), w_scale(row->inverse_mass, 2 * PL_LEAST_GIVE));
    row->compliance = w_max(w_mul(rest, material->flexibility), least_give);
    row->material = w_mul(rest, material->growth);
    return rest;
}

static void load_rows(pl_batch *batch)
{
    const lane_material material = load_material(batch);
    const wide h = w_all(batch->h);
    lane_nodes lanes;
    find_lane_nodes(batch, false, &lanes);
    pl_row *const rows = batch->rows;
    wide rest = w_zero();
    wide tolerance = w_zero();
    uint32_t i = 0;
    for (const lane_nodes full = lanes; i < full.fewest; i++) {
        load_row(&rows[i], full.nodes, (size_t)i * NODE_FLOATS);
        rest = convert_row(&rows[i], &material, h, rest);
        tolerance = w_add(tolerance, w_square(w_square(rest)));
    }
    for (; i <= batch->row_count; i++) {
        float *records[PL_LANES];
        find_ragged_records(&lanes, i, records);
        load_row(&rows[i], records, 0);
        rest = convert_row(&rows[i], &material, h, rest);
        tolerance = w_add(tolerance, w_square(w_square(rest)));
    }
    batch->annexes[batch->row_count].pull = w3_zero();
    batch->tolerance = w_scale(tolerance, 4 * STRAIN_TOLERANCE * STRAIN_TOLERANCE);
}

void PL_WIDE(pl_batch_load)(pl_batch *batch)
{
    load_rows(batch);
    wide is_ragged = w_zero();
    for (uint32_t lane = 0; lane < batch->job->rope_count; lane++) {
        PL_WIDE(pl_load_guides)(batch, lane);
        w_set(&is_ragged, lane, (float)batch->job->ropes[lane]->summary.is_ragged);
    }
    batch->is_ragged = w_positive(is_ragged);
}

/* A dead straight rope that is pushed end-on has no side to buckle to. This gives it one. */
PL_INLINE wide3 nudge_if_pushed(const pl_row *row, uint32_t index, wide3 pull, float h)
{
    wide_mask is_pushed = w_negative(row->tension);
    if (!w_any(is_pushed)) {
        return pull;
    }
    wide weight = w_mul(row->mass, w3_length(pull));
    is_pushed = w_less(row->tension, w_neg(weight));
    const float acceleration = 1e-3f;
    plumb_vec3 scatter =
        v3((float)(index % 3) - 1, (float)(index % 5) / 2 - 1.1f, (float)(index % 7) / 3 - 0.9f);
    return w3_add(pull, w3_keep(is_pushed, w3_all(v3_scale(scatter, acceleration * h * h))));
}

void PL_WIDE(pl_batch_feel_pull)(pl_batch *batch, float lead)
{
    const pl_gravity *gravity = batch->setting->gravity;
    wide3 origin = w3_zero();
    wide3 blown = w3_zero(); /* the air's share of the pull, at the origin */
    wide3 swirl = w3_zero(); /* how that turns with the frame */
    bool any_swirl = false;
    for (uint32_t lane = 0; lane < batch->job->rope_count; lane++) {
        const pl_rope *rope = batch->job->ropes[lane];
        plumb_vec3 air =
            v3_add(batch->setting->wind, pl_velocity_at(&rope->frame, rope->current.origin));
        w3_set(&origin, lane, rope->current.origin);
        w3_set(&blown, lane, v3_scale(air, rope->def.drag));
        w3_set(&swirl, lane, v3_scale(rope->frame.spin, rope->def.drag));
        any_swirl |= !v3_is_zero(rope->frame.spin);
    }
    const float h = batch->h;
    const wide to_move = w_scale(batch->keep, h * h);
    pl_row *const rows = batch->rows;
    const uint32_t row_count = batch->row_count;
    batch->mean_gravity = w3_all(gravity->constant);
    if (!gravity->varies && !any_swirl) {
        wide3 pull = w3_scale(w3_add(batch->mean_gravity, blown), to_move);
        wide least_tension = w_zero();
        for (uint32_t i = row_count; i-- > 0;) {
            least_tension = w_min(least_tension, rows[i].tension);
        }
        batch->pull_stride = w_any(w_negative(least_tension));
        for (uint32_t i = 0; i < (batch->pull_stride ? row_count : 1); i++) {
            batch->annexes[i].pull = nudge_if_pushed(&rows[i], i, pull, h);
        }
        return;
    }
    batch->pull_stride = 1;
    wide3 sum = w3_zero();
    wide count = w_zero();
    for (uint32_t i = 0; i < row_count; i++) {
        pl_row *row = &rows[i];
        wide_mask exists = w_positive(row->mass);
        wide3 pull = w3_all(gravity->constant);
        wide3 place = w3_add_scaled(row->position, row->move, w_all(lead));
        if (gravity->varies) {
            pull = PL_WIDE(pl_gravity_of_lanes)(gravity, &origin, &place, exists);
        }
        sum = w3_add(sum, w3_keep(exists, pull));
        count = w_add(count, w_keep(exists, w_all(1)));
        pull = w3_add(pull, any_swirl ? w3_add(blown, w3_cross(swirl, place)) : blown);
        batch->annexes[i].pull = nudge_if_pushed(row, i, w3_scale(pull, to_move), h);
    }
    if (gravity->varies) {
        batch->mean_gravity = w3_scale(sum, w_inverse(w_max(count, w_all(1))));
    }
}

/* Blank rows add zeros of either sign, which must not show. */
PL_INLINE wide3 without_negative_zero(wide3 a) { return w3_add(a, w3_zero()); }

typedef struct lane_summary {
    wide3 low, high, slowest, fastest, momentum;
    wide mass, peak_tension;
} lane_summary;

/* Returns where the last substep took the node. */
PL_INLINE wide3 store_row(const pl_row *row, wide per_second, float *const records[PL_LANES],
                          size_t offset)
{
    wide3 position = w3_add(row->position, without_negative_zero(row->move));
    wide tension = w_add_mul(w_zero(), row->tension, w_square(per_second));
    w_store_records(records, offset, (wide[4]){position.x, position.y, position.z, tension});
    wide3 velocity = without_negative_zero(w3_scale(row->move, per_second));
    w_store_records(records, offset + SECOND_RECORD,
                    (wide[4]){velocity.x, velocity.y, velocity.z, row->material});
    return position;
}

PL_INLINE void include_row(lane_summary *all, const pl_row *row, wide3 position, wide3 move)
{
    all->low = w3_min(all->low, position);
    all->high = w3_max(all->high, position);
    all->slowest = w3_min(all->slowest, move);
    all->fastest = w3_max(all->fastest, move);
    all->momentum = w3_add_scaled(all->momentum, move, row->mass);
    all->mass = w_add(all->mass, row->mass);
    all->peak_tension = w_max(row->tension, all->peak_tension);
}

static lane_summary store_rows(const pl_batch *batch)
{
    lane_nodes lanes;
    find_lane_nodes(batch, true, &lanes);
    const wide per_second = w_all(1 / batch->h);
    const pl_row *const rows = batch->rows;
    const wide3 first = w3_add(rows->position, rows->move);
    lane_summary all = {first, first, rows->move, rows->move, w3_zero(), w_zero(), w_zero()};
    const lane_nodes full = lanes;
    for (uint32_t i = full.fewest; i-- > 0;) {
        store_row(&rows[i], per_second, full.nodes, (size_t)i * NODE_FLOATS);
    }
    for (uint32_t i = 0; i < full.fewest; i++) {
        include_row(&all, &rows[i], w3_add(rows[i].position, rows[i].move), rows[i].move);
    }
    for (uint32_t i = full.fewest; i < batch->row_count; i++) {
        float *records[PL_LANES];
        find_ragged_records(&lanes, i, records);
        wide3 position = store_row(&rows[i], per_second, records, 0);
        wide_mask exists = w_positive(rows[i].mass);
        include_row(&all, &rows[i], w3_select(exists, position, first),
                    w3_select(exists, rows[i].move, rows->move));
    }
    return (lane_summary){without_negative_zero(all.low),
                          without_negative_zero(all.high),
                          without_negative_zero(w3_scale(all.slowest, per_second)),
                          without_negative_zero(w3_scale(all.fastest, per_second)),
                          without_negative_zero(w3_scale(all.momentum, per_second)),
                          all.mass,
                          w_mul(all.peak_tension, w_square(per_second))};
}

void PL_WIDE(pl_batch_store)(const pl_batch *batch)
{
    lane_summary all = store_rows(batch);
    wide3 mean_velocity = w3_scale(all.momentum, w_inverse(all.mass));
    for (uint32_t lane = 0; lane < batch->job->rope_count; lane++) {
        pl_rope *rope = batch->job->ropes[lane];
        rope->next.origin = rope->current.origin;
        pl_summary *summary = &rope->next_summary;
        summary->bounds = bounds_of(w3_get(&all.low, lane), w3_get(&all.high, lane));
        summary->velocities = bounds_of(w3_get(&all.slowest, lane), w3_get(&all.fastest, lane));
        summary->mean_velocity = w3_get(&mean_velocity, lane);
        summary->mean_gravity = w3_get(&batch->mean_gravity, lane);
        summary->peak_tension = w_get(&all.peak_tension, lane);
        summary->contacts = 0;
        summary->effort = (uint32_t)w_get(&batch->effort, lane);
        summary->is_ragged = w_bits(batch->is_ragged) >> lane & 1;
        PL_WIDE(pl_land_guides)(batch, lane);
    }
}
