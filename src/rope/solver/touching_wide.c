/* The substep of a batch whose ropes have solids near them: find contacts, solve, and repeat while
 * the solve changes what would be found. */
#include "rope/solver/simple.h"

enum { MAX_SOLVES = 6 };

/* Links yield, so that a rope that bodies pull apart has a tension that the solve can carry. At the
 * tension that gives the whole rope this acceleration, in m/s², they are twice their length. */
#define YIELD_ACCELERATION 1e5f

static size_t run_count_of(uint32_t row_count) { return row_count / PL_RUN_LINKS + 1; }

size_t PL_WIDE(pl_touching_size)(uint32_t row_count)
{
    return row_count * (sizeof(pl_block) + PL_MAX_CONTACTS * sizeof(pl_contact)) +
           run_count_of(row_count) * sizeof(pl_finding) + sizeof(pl_found) + sizeof(pl_simples);
}

static void load_lane(pl_touching *touching, uint32_t lane)
{
    const pl_rope *rope = touching->batch->job->ropes[lane];
    float h = touching->batch->h;
    float extent =
        v3_largest(v3_max(v3_abs(rope->summary.bounds.min), v3_abs(rope->summary.bounds.max)));
    float yield = rope->def.density * rope->length * YIELD_ACCELERATION * h * h;
    touching->found->any_moves |= rope->nearby.any_moves;
    w_set(&touching->radius, lane, rope->def.radius);
    /* Well above the rounding of a position, and well under the rope's radius. */
    w_set(&touching->softness, lane,
          pl_max(pl_min(4e-5f, 0.01f * rope->def.radius), 2e-6f * extent));
    w_set(&touching->yielding, lane, 1 / (yield * yield));
}

void PL_WIDE(pl_touching_load)(pl_touching *touching, pl_batch *batch, void *scratch)
{
    *touching = (pl_touching){
        .batch = batch, .blocks = scratch, .softness = w_all(1), .yielding = w_all(1)};
    touching->findings = (pl_finding *)(touching->blocks + batch->row_count);
    touching->contacts = (pl_contact *)(touching->findings + run_count_of(batch->row_count));
    touching->found = (pl_found *)pl_contact_at(touching, 0, PL_MAX_CONTACTS);
    touching->simples = (pl_simples *)(touching->found + 1);
    touching->found->any_moves = false;
    for (uint32_t i = 0; i < batch->row_count; i++) {
        pl_block *block = &touching->blocks[i];
        block->elastic = batch->rows[i].compliance;
        batch->rows[i].direction = w3_zero();
        wide mobility = w_add(batch->rows[i].inverse_mass, batch->rows[i + 1].inverse_mass);
        block->is_idle =
            i > 0 && !w_any(w_positive(w_add(mobility, batch->rows[i - 1].inverse_mass)));
        block->contact_count = 0;
        block->contact_counts = w_zero();
    }
    for (uint32_t run = 0; run < run_count_of(batch->row_count); run++) {
        touching->findings[run].lifetime = w_all(-1);
        touching->findings[run].is_clear = w_no_lane();
    }
    for (uint32_t lane = 0; lane < batch->job->rope_count; lane++) {
        load_lane(touching, lane);
    }
    PL_WIDE(pl_load_simples)(touching);
    PL_WIDE(pl_load_touches)(touching);
}

static void move_neighbors(const pl_batch *batch, uint32_t lane, uint32_t substep)
{
    const pl_nearby *nearby = &batch->job->ropes[lane]->nearby;
    float left = (float)(batch->substeps - substep - 1) * batch->h;
    for (uint32_t i = 0; i < nearby->neighbor_count; i++) {
        pl_neighbor *neighbor = &nearby->neighbors[i];
        if (neighbor->is_moving) {
            neighbor->from_start =
                substep > 0 ? neighbor->from_end : pl_neighbor_to_end(neighbor, batch->setting->dt);
            neighbor->from_end = pl_neighbor_to_end(neighbor, left);
        }
    }
}

/* The solve starts from the last moves, not the coasting ones: at rest and in a steady slide those
 * are the answer, so contacts stick or slide as they should from the first try. */
static void predict(const pl_touching *touching)
{
    const pl_batch *batch = touching->batch;
    for (uint32_t i = 0; i < batch->row_count; i++) {
        pl_row *row = &batch->rows[i];
        if (batch->is_behind) {
            pl_row_advance(row);
        }
        touching->blocks[i].coasting = w3_add_scaled(*pl_pull_at(batch, i), row->move, batch->keep);
    }
}

/* Bending joins nodes two apart, which the blocks do not. So it is solved first, against the last
 * tensions and contacts, and the force that it takes there joins the coasting. */
static void add_bending(const pl_touching *touching)
{
    const pl_batch *batch = touching->batch;
    wide3 from_last_link = w3_zero();
    for (uint32_t i = 0; i < batch->row_count; i++) {
        pl_row *row = &batch->rows[i];
        pl_block *block = &touching->blocks[i];
        block->force = w3_add_scaled(from_last_link, w3_sub(block->coasting, row->move), row->mass);
        from_last_link = w3_zero();
        for (uint32_t slot = 0; slot < block->contact_count; slot++) {
            const pl_contact *contact = pl_contact_at(touching, i, slot);
            block->force =
                w3_add_scaled(block->force, contact->prior, w_sub(w_all(1), contact->share));
            from_last_link = w3_add_scaled(from_last_link, contact->prior, contact->share);
        }
        row->partial = block->force;
    }
    PL_WIDE(pl_solve_bending)(batch);
    batch->rows[batch->row_count].partial = w3_zero();
    wide3 pull_before = w3_zero();
    for (uint32_t i = 0; i < batch->row_count; i++) {
        const pl_row *row = &batch->rows[i];
        pl_block *block = &touching->blocks[i];
        wide k = pl_row_tautness(row);
        wide3 pull = w3_add_scaled(w3_scale(pl_row_link(row), k),
                                   w3_sub(row[1].partial, row->partial), w_max(k, w_zero()));
        wide3 others = w3_add(block->force, w3_sub(pull, pull_before));
        block->coasting =
            w3_add(block->coasting, w3_sub_scaled(row->partial, others, row->inverse_mass));
        pull_before = pull;
    }
}

/* The nearest force to its own that a contact can have. */
PL_INLINE wide3 force_within_cone(const pl_contact *contact)
{
    wide pressure = w3_dot(contact->force, contact->normal);
    wide3 friction = w3_sub_scaled(contact->force, contact->normal, pressure);
    wide squared = w3_dot(friction, friction);
    wide grip = w_mul(contact->friction, w_max(pressure, w_zero()));
    wide_mask is_outside = w_or(w_negative(pressure), w_greater(squared, w_square(grip)));
    if (!w_any(is_outside)) {
        return contact->force;
    }
    wide held = w_min(w_div(grip, w_max(w_sqrt(squared), w_all(1e-18f))), w_all(1));
    wide3 within =
        w3_add_scaled(w3_scale(friction, held), contact->normal, w_max(pressure, w_zero()));
    return w3_select(is_outside, within, contact->force);
}

/* A contact hands the next substep that force, and the gap that is left. */
static void settle_contacts(const pl_touching *touching)
{
    for (uint32_t i = 0; i < touching->batch->row_count; i++) {
        const pl_row *row = &touching->batch->rows[i];
        for (uint32_t slot = 0; slot < touching->blocks[i].contact_count; slot++) {
            pl_contact *contact = pl_contact_at(touching, i, slot);
            contact->prior = contact->force = force_within_cone(contact);
            wide3 move = pl_at_contact(contact, &row->move, &row[1].move);
            contact->clearance = w_add(contact->clearance, w3_dot(contact->normal, move));
        }
    }
}

static void add_push(const pl_touching *touching, uint32_t lane, uint32_t link,
                     const pl_contact *contact, pl_neighbor *neighbor, bool is_borne)
{
    const pl_batch *batch = touching->batch;
    const pl_rope *rope = batch->job->ropes[lane];
    pl_push *push = &neighbor->push;
    const pl_row *row = &batch->rows[link];
    float share = w_get(&contact->share, lane);
    plumb_vec3 normal = w3_get(&contact->normal, lane);
    plumb_vec3 point =
        v3_lerp(v3_add(w3_get(&row->position, lane), w3_get(&row->move, lane)),
                v3_add(w3_get(&row[1].position, lane), w3_get(&row[1].move, lane)), share);
    point = pose_apply(neighbor->from_end, v3_add_scaled(point, normal, -rope->def.radius));
    plumb_vec3 impulse = v3_scale(w3_get(&contact->force, lane), -1 / batch->h);
    push->is_touching = true;
    if (!is_borne) {
        push->impulse = v3_add(push->impulse, impulse);
        push->turn = v3_add(push->turn, v3_cross(v3_sub(point, neighbor->state.center), impulse));
    }
    float force = -v3_dot(impulse, normal) / batch->h;
    if (force > push->force) {
        push->force = force;
        push->link = link;
        push->share = share;
        push->point = point;
        push->normal = normal;
    }
}

static bool wants_pushes(const pl_rope *rope, const pl_neighbor *neighbor)
{
    return rope->def.reports_contacts ||
           (rope->def.pushes_bodies && neighbor->state.motion == PLUMB_MOTION_DYNAMIC);
}

/* A taut stretch that ends on the body has its tension borne by that end already. */
static bool is_borne_by(const pl_anchor *piece, plumb_body_id body)
{
    return piece->strung > 0 &&
           (piece[0].body.bits == body.bits || piece[1].body.bits == body.bits);
}

static void add_pushes(const pl_touching *touching, uint32_t lane)
{
    const pl_rope *rope = touching->batch->job->ropes[lane];
    bool is_wanted = false;
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        is_wanted |= neighbor->was_found && wants_pushes(rope, neighbor);
    }
    pl_anchor *piece = pl_first_anchor(rope);
    pl_anchor *next = pl_next_with_node(piece);
    for (uint32_t link = 0; is_wanted && link + 1 < rope->node_count; link++) {
        if (next->node == link) {
            piece = next;
            next = pl_next_with_node(piece);
        }
        uint32_t count = (uint32_t)w_get(&touching->blocks[link].contact_counts, lane);
        for (uint32_t slot = 0; slot < count; slot++) {
            const pl_contact *contact = pl_contact_at(touching, link, slot);
            pl_neighbor *neighbor =
                &rope->nearby.neighbors[(uint32_t)w_get(&contact->neighbor, lane)];
            if (wants_pushes(rope, neighbor)) {
                add_push(touching, lane, link, contact, neighbor,
                         is_borne_by(piece, neighbor->body));
            }
        }
    }
}

/* The square of the furthest that a run's nodes now end from where its contacts were found. */
static wide drift_of(const pl_touching *touching, uint32_t first_link)
{
    const pl_batch *batch = touching->batch;
    const pl_finding *finding = &touching->findings[first_link / PL_RUN_LINKS];
    wide most = w_zero();
    if (!w_any(finding->is_mobile)) {
        return most;
    }
    for (uint32_t i = 0; i <= PL_RUN_LINKS && first_link + i < batch->row_count; i++) {
        const pl_row *row = &batch->rows[first_link + i];
        wide3 drift = w3_sub(w3_add(row->position, row->move), finding->ends[i]);
        most = w_max(most, w3_dot(drift, drift));
    }
    return w_keep(finding->is_mobile, most);
}

/* As a substep begins, runs look again if they have outlived their contacts; and later in it, if
 * they are not known to be clear. */
static void renew_contacts(const pl_touching *touching, wide_mask unsettled, bool is_beginning)
{
    for (uint32_t first = 0; first + 1 < touching->batch->row_count; first += PL_RUN_LINKS) {
        const pl_finding *finding = &touching->findings[first / PL_RUN_LINKS];
        wide_mask is_stale = w_and_not(unsettled, finding->is_clear);
        if (is_beginning && w_any(w_and_not(unsettled, is_stale))) {
            is_stale =
                w_or(is_stale,
                     w_and(unsettled, w_greater(drift_of(touching, first), finding->lifetime)));
        }
        if (w_any(is_stale)) {
            PL_WIDE(pl_find_contacts)(touching, first, is_stale);
        }
    }
}

/* A run that a solve took beyond the margin is no longer known to be clear. Returns the lanes that
 * have such a run, and sets those that are clear throughout. */
static wide_mask check_drift(const pl_touching *touching, wide_mask *out_is_clear)
{
    wide limit = w_square(w_scale(touching->radius, PL_CONTACT_MARGIN));
    wide_mask any_drifted = w_no_lane();
    *out_is_clear = w_every_lane();
    for (uint32_t first = 0; first + 1 < touching->batch->row_count; first += PL_RUN_LINKS) {
        pl_finding *finding = &touching->findings[first / PL_RUN_LINKS];
        wide_mask drifted = w_greater(drift_of(touching, first), limit);
        finding->is_clear = w_and_not(finding->is_clear, drifted);
        *out_is_clear = w_and(*out_is_clear, finding->is_clear);
        any_drifted = w_or(any_drifted, drifted);
    }
    return any_drifted;
}

void PL_WIDE(pl_substep_touching)(pl_touching *touching, uint32_t substep)
{
    pl_batch *batch = touching->batch;
    for (uint32_t lane = 0; lane < batch->job->rope_count; lane++) {
        move_neighbors(batch, lane, substep);
    }
    predict(touching);
    wide_mask unsettled = w_positive(touching->radius);
    wide_mask is_clear = w_no_lane();
    for (uint32_t solve = 0; solve < MAX_SOLVES && w_any(unsettled); solve++) {
        renew_contacts(touching, solve == 0 ? w_every_lane() : unsettled, solve == 0);
        if (solve == 0 && batch->job->ropes[0]->def.bend > 0) {
            add_bending(touching);
        }
        wide_mask is_wrong = PL_WIDE(pl_solve_contacts)(touching, unsettled);
        unsettled = w_and(unsettled, w_or(is_wrong, check_drift(touching, &is_clear)));
    }
    batch->is_ragged = w_or(unsettled, w_and_not(w_positive(touching->radius), is_clear));
    settle_contacts(touching);
    for (uint32_t lane = 0; lane < batch->job->rope_count; lane++) {
        if (w_bits(batch->is_ragged) >> lane & 1) {
            PL_WIDE(pl_guard)(touching, lane);
        }
        add_pushes(touching, lane);
    }
}
