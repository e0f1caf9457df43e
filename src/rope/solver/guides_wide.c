/* The nodes of a batch whose moves are given: a lane at a time, since they are few. */
#include "rope/solver/batch.h"

/* The strain of a taut stretch's nodes at its tension. It is soft enough to forgive the guides'
 * rounding, and stiff enough not to show. */
#define STRUNG_STRAIN 0.005f

static void add_to(wide *value, uint32_t lane, float more)
{
    w_set(value, lane, w_get(value, lane) + more);
}

/* A link beside a guide that slides gains or loses rope, evenly over the step. */
static void feed_link(const pl_batch *batch, uint32_t lane, pl_row *row, float gain)
{
    add_to(&row->material, lane, gain);
    add_to(&row->rest_change, lane, gain / (float)batch->substeps);
    add_to(&row->rest, lane, gain / (float)batch->substeps);
}

/* A taut stretch's nodes are strung between its guides like a soft spring at its tension. */
static void string_stretch(const pl_batch *batch, uint32_t lane, const pl_anchor *first)
{
    const pl_rope *rope = batch->job->ropes[lane];
    const pl_node *nodes = rope->current.nodes;
    const pl_anchor *last = first + 1;
    if (last->node == first->node + 1) {
        w_set(&batch->rows[first->node].tension, lane, first->strung * batch->h * batch->h);
        return;
    }
    float strain = pl_max(STRUNG_STRAIN, first->strung / rope->def.stiffness);
    float flexibility = strain / (first->strung * batch->h * batch->h);
    float gap = v3_distance(nodes[first->node].position, nodes[last->node].position);
    float before = gap / ((float)(last->node_mark - first->node_mark) * (1 + strain));
    float after = v3_distance(first->target, last->target) /
                  ((float)(last->mark - first->mark) * rope->growth * (1 + strain));
    after = pl_max(after, 0.1f);
    before = pl_max(before, after / 2);
    for (uint32_t i = first->node; i < last->node; i++) {
        pl_row *row = &batch->rows[i];
        float rest = w_get(&row->material, lane) * after;
        float change = (rest - nodes[i].rest * before) / (float)batch->substeps;
        w_set(&row->rest, lane, nodes[i].rest * before + change);
        w_set(&row->rest_change, lane, change);
        w_set(&row->compliance, lane, rest * flexibility);
    }
}

static bool is_weighed(const pl_anchor *anchor)
{
    return pl_is_guide(anchor) && (!pl_is_bend(anchor) || anchor->motion == PLUMB_MOTION_DYNAMIC);
}

/* The commonest guide is in the first row of every lane, so those are weighed all at once. */
static bool is_plain_start(const pl_anchor *guide)
{
    return guide->node == 0 && guide->strung == 0;
}

void PL_WIDE(pl_load_guides)(pl_batch *batch, uint32_t lane)
{
    const pl_rope *rope = batch->job->ropes[lane];
    PL_FOR_ANCHORS (rope, guide) {
        if (!pl_is_guide(guide)) {
            continue;
        }
        pl_row *row = &batch->rows[guide->node];
        plumb_vec3 way = v3_sub(guide->target, rope->current.nodes[guide->node].position);
        w3_set(&row->move, lane, v3_scale(way, 1 / (float)batch->substeps));
        w_set(&row->inverse_mass, lane, 0);
        for (uint32_t i = 1; i <= guide->dormant.count; i++) {
            w3_set(&row[i].move, lane, v3_zero());
            w_set(&row[i].inverse_mass, lane, 0);
        }
        guide->node_force = v3_zero();
        batch->weighed_lanes |= (uint32_t)(is_weighed(guide) && !is_plain_start(guide)) << lane;
        float slide = (float)(guide->mark - guide->node_mark) * rope->growth;
        if (slide != 0 && guide->node > 0) {
            feed_link(batch, lane, row - 1 - guide->sleeves[0], slide);
        }
        if (slide != 0 && guide->node + 1 < rope->node_count) {
            feed_link(batch, lane, row + guide->sleeves[1], -slide);
        }
        if (guide->node > 0 && guide[-1].strung > 0) {
            string_stretch(batch, lane, guide - 1);
        }
    }
}

/* The force of a guide's link on it; `toward` is 1 for the link after it, and -1 for the one
 * before. A taut stretch's length limit has its pull, which leaves half of its weight and drag. */
static plumb_vec3 force_of_link(const pl_batch *batch, uint32_t lane, const pl_anchor *piece,
                                const pl_row *link, float toward, plumb_vec3 pull)
{
    if (piece->strung > 0) {
        float density = batch->job->ropes[lane]->def.density / w_get(&batch->keep, lane);
        return v3_scale(pull, density * (pl_piece_rest(piece) - w_get(&link->material, lane)) / 2);
    }
    return v3_scale(w3_get(&link->direction, lane), toward * w_get(&link->tension, lane));
}

static void weigh_lane(const pl_batch *batch, uint32_t lane, float to_mean_force)
{
    const pl_rope *rope = batch->job->ropes[lane];
    PL_FOR_ANCHORS (rope, guide) {
        if (!is_weighed(guide) || is_plain_start(guide)) {
            continue;
        }
        const pl_row *row = &batch->rows[guide->node];
        plumb_vec3 pull = v3_add_scaled(w3_get(pl_pull_at(batch, guide->node), lane),
                                        w3_get(&row->move, lane), w_get(&batch->keep, lane) - 1);
        plumb_vec3 force = v3_scale(pull, w_get(&row->mass, lane));
        if (guide->node > 0) {
            force = v3_add(force, force_of_link(batch, lane, guide - 1, row - 1, -1, pull));
        }
        if (guide->node + 1 < rope->node_count) {
            force = v3_add(force, force_of_link(batch, lane, guide, row, 1, pull));
        }
        guide->node_force = v3_add_scaled(guide->node_force, force, to_mean_force);
    }
}

/* A guide bears its links, and its own node's weight and drag. */
void PL_WIDE(pl_weigh_guides)(pl_batch *batch)
{
    const float to_mean_force = 1 / (batch->h * batch->setting->dt);
    const pl_row *start = batch->rows;
    wide3 pull = w3_add_scaled(*pl_pull_at(batch, 0), start->move, w_sub(batch->keep, w_all(1)));
    wide3 force = w3_add_scaled(w3_scale(pull, start->mass), start->direction, start->tension);
    batch->start_force = w3_add_scaled(batch->start_force, force, w_all(to_mean_force));
    for (uint32_t lane = 0; batch->weighed_lanes >> lane; lane++) {
        if (batch->weighed_lanes >> lane & 1) {
            weigh_lane(batch, lane, to_mean_force);
        }
    }
}

void PL_WIDE(pl_land_guides)(const pl_batch *batch, uint32_t lane)
{
    pl_rope *rope = batch->job->ropes[lane];
    PL_FOR_ANCHORS (rope, guide) {
        if (!pl_is_guide(guide)) {
            continue;
        }
        plumb_vec3 place = v3_add(guide->target, v3_zero());
        rope->next.nodes[guide->node].position = place;
        rope->next_summary.bounds = bounds_include(rope->next_summary.bounds, place);
        if (is_plain_start(guide)) {
            guide->node_force = w3_get(&batch->start_force, lane);
        }
    }
}
