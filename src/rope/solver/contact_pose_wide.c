/* The equations that contact_solve_wide.c solves, at the present moves.
 *
 * A contact is an augmented Lagrangian: its force is the last substep's, less a stiffness times its
 * gap and its slip, and kept within the friction cone. At rest the gap and the slip are exactly
 * zero, whatever the stiffness, so nothing sinks and nothing creeps. */
#include "rope/solver/contact.h"

/* Sets a contact's force at the present moves, and its stiffness there. The stiffness follows the
 * load, so that every contact sinks alike. A sliding one is stiff across its slip, and along it
 * only by as much as keeps its friction from turning the node back. Returns whether any lane's is
 * pressed. */
PL_INLINE bool linearize(pl_contact *contact, const pl_row *row, wide inertia, wide softness,
                         wide_mask unsettled)
{
    wide3 normal = contact->normal;
    wide3 move = pl_at_contact(contact, &row->move, &row[1].move);
    wide gap = w_add(contact->clearance, w3_dot(normal, move));
    wide most = w_mul(inertia, contact->firmness);
    wide prior = w3_dot(contact->prior, normal);
    if (!w_any(w_or(w_positive(prior), w_negative(gap)))) {
        contact->stiffness = sym_isotropic(w_zero());
        contact->force = w3_select(unsettled, w3_zero(), contact->force);
        return false;
    }
    wide3 prior_friction = w3_sub_scaled(contact->prior, normal, prior);
    prior = w_clamp(prior, w_zero(), w_mul(most, w_scale(softness, PL_CONTACT_TOLERANCE)));
    wide expected = w3_dot(contact->force, normal);
    expected =
        w_select(w_positive(expected), expected, w_max(w_neg(w_mul(row->mass, gap)), w_zero()));
    wide k =
        w_clamp(w_div(w_max(prior, expected), softness), w_scale(inertia, PL_LEAST_FIRMNESS), most);

    wide pressure = w_sub_mul(prior, k, gap);
    wide_mask is_pressed = w_positive(pressure);
    wide3 slip = w3_sub(move, contact->surface_move);
    slip = w3_sub_scaled(slip, normal, w3_dot(slip, normal));
    wide3 sticking = w3_sub_scaled(prior_friction, slip, k);
    wide squared = w3_dot(sticking, sticking);
    wide grip = w_mul(contact->friction, expected);
    wide_mask slides = w_and(is_pressed, w_at_most(w_square(grip), squared));
    if (!w_any(slides)) {
        contact->stiffness = sym_isotropic(w_keep(is_pressed, k));
        wide3 force = w3_keep(is_pressed, w3_add_scaled(sticking, normal, pressure));
        contact->force = w3_select(unsettled, force, contact->force);
        return true;
    }
    wide inverse = w_inverse(w_max(w_sqrt(squared), w_all(1e-18f)));
    wide held =
        w_select(slides, w_min(w_mul(grip, inverse), w_all(1)), w_keep(is_pressed, w_all(1)));

    wide across = w_mul(k, held);
    pl_symmetric stiffness =
        sym_add_outer(sym_isotropic(across), normal, w_sub(w_keep(is_pressed, k), across));
    wide along = w_max(w_mul(across, held), w_sub(across, w_scale(row->mass, 0.5f)));
    contact->stiffness =
        sym_add_outer(stiffness, w3_scale(sticking, inverse), w_sub(along, across));
    wide3 force = w3_add_scaled(w3_scale(sticking, held), normal, w_keep(is_pressed, pressure));
    contact->force = w3_select(unsettled, force, contact->force);
    return true;
}

/* Adds a link's contacts to its near node. If any is between the nodes, it fills in the block's
 * coupling, and what the far node gets. */
PL_INLINE void add_contacts(const pl_touching *touching, uint32_t i, wide_mask unsettled, wide k,
                            pl_node_terms *near, pl_node_terms *out_far)
{
    const pl_row *row = &touching->batch->rows[i];
    pl_block *block = &touching->blocks[i];
    block->is_isotropic = true;
    block->coupling.xx = w_neg(k);
    for (uint32_t slot = 0; slot < block->contact_count; slot++) {
        pl_contact *contact = pl_contact_at(touching, i, slot);
        if (!linearize(contact, row, w_add(row->mass, k), touching->softness, unsettled)) {
            continue;
        }
        if (!contact->is_between) {
            near->stiffness = sym_add(near->stiffness, contact->stiffness);
            near->force = w3_add(near->force, contact->force);
            continue;
        }
        if (block->is_isotropic) {
            block->is_isotropic = false;
            block->coupling = sym_isotropic(w_neg(k));
            *out_far = (pl_node_terms){sym_isotropic(w_zero()), w3_zero()};
        }
        wide t = contact->share;
        wide s = w_sub(w_all(1), t);
        near->stiffness = sym_add_scaled(near->stiffness, contact->stiffness, w_square(s));
        near->force = w3_add_scaled(near->force, contact->force, s);
        block->coupling = sym_add_scaled(block->coupling, contact->stiffness, w_mul(s, t));
        out_far->stiffness = sym_add_scaled(out_far->stiffness, contact->stiffness, w_square(t));
        out_far->force = w3_add_scaled(out_far->force, contact->force, t);
    }
}

/* Sets the link's direction, and returns its length. */
PL_INLINE wide measure_link(pl_row *row, wide_mask unsettled)
{
    wide3 link = pl_row_link(row);
    wide length = w3_length(link);
    row->direction = w3_select(unsettled, w3_scale(link, w_inverse(w_max(length, w_all(1e-12f)))),
                               row->direction);
    return length;
}

/* Also sets the link's direction and inverse length. */
PL_INLINE void pose_link(const pl_touching *touching, pl_row *row, pl_block *block,
                         wide_mask unsettled)
{
    wide length = measure_link(row, unsettled);
    block->inverse_length = w_keep(w_positive(row->rest), w_inverse(w_max(length, row->rest)));

    wide yield = w_mul(w_mul(row->rest, touching->yielding), w_max(row->tension, w_zero()));
    wide excess = w_sub_mul(w_sub(length, row->rest), w_add(block->elastic, yield), row->tension);
    wide mobility = w_add(row->inverse_mass, row[1].inverse_mass);
    wide when_slack = w_keep(w_at_most(row->tension, w_zero()),
                             w_mul(w_mul(mobility, block->inverse_length), w_neg(excess)));
    wide compliance = w_max(w_add(block->elastic, w_add(yield, yield)), when_slack);
    block->give = pl_link_give(mobility, excess, row->tension, compliance);
    block->own_excess = excess;
    block->is_solved = w_and(unsettled, w_positive(w_min(row->rest, mobility)));
}

/* No row waits for another here, so the CPU overlaps them, as it cannot on the way forward. */
void PL_WIDE(pl_pose_rows)(const pl_touching *touching, wide_mask unsettled)
{
    const pl_batch *batch = touching->batch;
    for (uint32_t i = 0; i < batch->row_count; i++) {
        if (touching->blocks[i].is_idle) {
            measure_link(&batch->rows[i], unsettled);
        } else {
            pose_link(touching, &batch->rows[i], &touching->blocks[i], unsettled);
        }
    }
    pl_node_terms far = {sym_isotropic(w_zero()), w3_zero()};
    bool has_far = false;
    wide k_behind = w_zero();
    wide3 pull_behind = w3_zero();
    for (uint32_t i = 0; i < batch->row_count; i++) {
        pl_row *row = &batch->rows[i];
        pl_block *block = &touching->blocks[i];
        if (block->is_idle) {
            continue;
        }
        wide k = w_mul(w_max(row->tension, w_zero()), block->inverse_length);
        wide3 pull = w3_scale(row->direction, row->tension);
        pl_node_terms near = {sym_isotropic(w_add(w_add(k_behind, k), row->mass)),
                              w3_add_scaled(w3_sub(pull, pull_behind),
                                            w3_sub(block->coasting, row->move), row->mass)};
        if (has_far) {
            near = pl_add_terms(near, far);
        }
        add_contacts(touching, i, unsettled, k, &near, &far);
        block->node = near;
        has_far = !block->is_isotropic;
        k_behind = k;
        pull_behind = pull;
    }
}
