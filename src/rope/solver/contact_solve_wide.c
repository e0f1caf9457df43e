/* One Newton step for a rope's lengths, contacts and friction together, solved directly.
 *
 * The unknowns are each node's change of move δ, and each link's change of tension λ. With masses
 * m, directions n, the sideways stiffness k = τ / length and compliances α:
 *
 *     mᵢ·δᵢ + Σ over its links (k·(δᵢ − δ_other) ∓ λ·n) + Σ over contacts s·K·p = force left over
 *     nᵢ·(δᵢ₊₁ − δᵢ) − αᵢ·λᵢ = −excess
 *
 * A contact at the share t of a link moves by p = (1 − t)·δᵢ + t·δᵢ₊₁, and loads those nodes by
 * s = 1 − t and t. Everything joins neighbours only, so the system is block tridiagonal.
 *
 * The way forward eliminates δᵢ and then λᵢ₋₁. In that order no matrix holds a link's stiffness,
 * which floats could not carry beside a mass. With A = L·D·Lᵀ the node's block, H its coupling to
 * the next node, and q, β, c the last link's equation q·δᵢ − β·λᵢ₋₁ = −c:
 *
 *     ⟨a, b⟩ = aᵀ·A⁻¹·b        γ = 1 / (β + ⟨q, q⟩)        [a, b] = ⟨a, b⟩ − γ·⟨q, a⟩·⟨q, b⟩
 *     u(a) = ⟨a, force⟩ − γ·⟨q, a⟩·(⟨q, force⟩ + c)
 *     q′ = n + [H, n]      β′ = α + [n, n]      c′ = excess − u(n)
 *     A′ −= [H, H]         force′ −= u(H)
 *
 * In most rows no lane has a contact between nodes, and H is −k times the identity. Those rows
 * leave out the terms that are zero, and add the rest in the same order, to the same result.
 * Nothing crosses a held node, so rows that lie between held ones, as in a loaded wrap, are passed
 * over. */
#include "rope/solver/contact.h"

/* No link turns further than this in one solve, in radians. */
#define MAX_TURN 0.75f
/* A hairpin between two guides may have no solution, and its links would push and pull each other
 * ever harder. So a link keeps at most this share of the greatest tension as a push. */
#define MOST_PUSH 0.002f

enum { FETCHES_IN_A_ROW = 4 };

PL_INLINE wide3 product(wide3 a, wide3 b)
{
    return w3(w_mul(a.x, b.x), w_mul(a.y, b.y), w_mul(a.z, b.z));
}

/* L⁻¹·v and L⁻ᵀ·v, with L's entries below its diagonal as (yx, zx, zy). */
PL_INLINE wide3 below(wide3 lower, wide3 v)
{
    wide y = w_sub_mul(v.y, lower.x, v.x);
    return w3(v.x, y, w_sub_mul(w_sub_mul(v.z, lower.y, v.x), lower.z, y));
}

PL_INLINE wide3 above(wide3 lower, wide3 v)
{
    wide y = w_sub_mul(v.y, lower.z, v.z);
    return w3(w_sub_mul(w_sub_mul(v.x, lower.y, v.z), lower.x, y), y, v.z);
}

typedef struct link_equation {
    wide3 gradient; /* q */
    wide give;      /* β */
    wide excess;    /* c */
    wide_mask is_solved;
} link_equation;

/* No pivot is truly under the mass, so that mends what rounding takes. */
PL_INLINE void factor(pl_block *block, pl_symmetric a, wide mass, wide_mask is_free)
{
    wide x = w_keep(is_free, w_inverse(w_max(a.xx, mass)));
    wide yx = w_mul(a.xy, x);
    wide zx = w_mul(a.xz, x);
    wide y = w_keep(is_free, w_inverse(w_max(w_sub_mul(a.yy, w_square(a.xy), x), mass)));
    wide left = w_sub_mul(a.yz, yx, a.xz);
    wide z = w_sub_mul(w_sub_mul(a.zz, zx, a.xz), w_square(left), y);
    block->lower = w3(yx, zx, w_mul(left, y));
    block->inverse_diagonal = w3(x, y, w_keep(is_free, w_inverse(w_max(z, mass))));
}

/* The columns of L⁻¹·H. In an isotropic row they are lower triangular. */
typedef struct columns {
    wide3 x, y, z;
    bool is_lower;
} columns;

PL_INLINE columns columns_of(const pl_block *block, bool is_isotropic)
{
    const pl_symmetric *h = &block->coupling;
    const wide3 lower = block->lower;
    if (!is_isotropic) {
        return (columns){below(lower, w3(h->xx, h->xy, h->xz)),
                         below(lower, w3(h->xy, h->yy, h->yz)),
                         below(lower, w3(h->xz, h->yz, h->zz)), false};
    }
    wide k = w_neg(h->xx);
    wide yx = w_mul(lower.x, k);
    return (columns){w3(h->xx, yx, w_sub_mul(w_mul(lower.y, k), lower.z, yx)),
                     w3(w_zero(), h->xx, w_mul(lower.z, k)), w3(w_zero(), w_zero(), h->xx), true};
}

/* Each column's dot product with a vector. */
PL_INLINE wide3 dots(const columns *h, wide3 v)
{
    if (!h->is_lower) {
        return w3(w3_dot(h->x, v), w3_dot(h->y, v), w3_dot(h->z, v));
    }
    return w3(w3_dot(h->x, v), w_add_mul(w_mul(h->y.y, v.y), h->y.z, v.z), w_mul(h->z.z, v.z));
}

/* Takes this node and the last link out of the next link's equation. Returns what the next node
 * gets from them. */
PL_INLINE pl_node_terms eliminate(pl_block *block, bool is_isotropic, const link_equation *last,
                                  link_equation *next)
{
    const wide3 lower = block->lower;
    const wide3 scale = block->inverse_diagonal;
    wide3 q = below(lower, last->gradient);
    wide3 gain = product(q, scale);
    wide gamma = w_keep(last->is_solved, w_inverse(w_add(last->give, w3_dot(gain, q))));
    block->gain = gain;
    block->inverse_give = gamma;
    block->excess = last->excess;

    pl_node_terms far;
    columns h = columns_of(block, is_isotropic);
    wide3 x = dots(&h, product(h.x, scale));
    wide3 y = dots(&h, product(h.y, scale));
    wide3 z = dots(&h, product(h.z, scale));
    wide3 a = dots(&h, gain);
    wide3 b = w3_scale(a, gamma);
    far.stiffness = (pl_symmetric){w_sub(w_mul(a.x, b.x), x.x), w_sub(w_mul(a.y, b.y), y.y),
                                   w_sub(w_mul(a.z, b.z), z.z), w_sub(w_mul(a.x, b.y), x.y),
                                   w_sub(w_mul(a.x, b.z), x.z), w_sub(w_mul(a.y, b.z), y.z)};

    /* These are A⁻¹ of n and of the force, with the last link solved, before the final L⁻ᵀ. */
    wide3 n = below(lower, next->gradient);
    wide3 v = w3_sub_scaled(product(n, scale), gain, w_mul(gamma, w3_dot(gain, n)));
    next->give = w_add(next->give, w_max(w3_dot(n, v), w_zero()));
    next->gradient = w3_add(next->gradient, dots(&h, v));
    wide3 force = below(lower, block->force);
    wide3 u = w3_sub_scaled(product(force, scale), gain,
                            w_mul(gamma, w_add(w3_dot(gain, force), last->excess)));
    next->excess = w_sub(next->excess, w3_dot(n, u));
    far.force = w3_neg(dots(&h, u));
    return far;
}

static void sweep_forward(const pl_touching *touching, wide_mask unsettled)
{
    const pl_batch *batch = touching->batch;
    pl_node_terms behind = {sym_isotropic(w_zero()), w3_zero()};
    link_equation last = {w3_zero(), w_zero(), w_zero(), w_no_lane()};
    pl_fetcher fetcher = *batch->fetcher;
    for (uint32_t i = 0; i < batch->row_count; i++) {
        const pl_row *row = &batch->rows[i];
        pl_block *block = &touching->blocks[i];
        for (uint32_t k = 0; k < FETCHES_IN_A_ROW; k++) {
            pl_fetch_lines(&fetcher, 4);
        }
        if (block->is_idle) {
            continue;
        }
        link_equation next = {row->direction, block->give, block->own_excess, block->is_solved};
        pl_node_terms node = pl_add_terms(block->node, behind);
        block->force = node.force;
        factor(block, node.stiffness, row->mass, w_and(unsettled, w_positive(row->inverse_mass)));
        behind = block->is_isotropic ? eliminate(block, true, &last, &next)
                                     : eliminate(block, false, &last, &next);
        last = next;
    }
    *batch->fetcher = fetcher;
}

/* Follows the solve with a contact's force. Returns where that force is not one that it can have.
 */
PL_INLINE wide_mask update_contact(pl_contact *contact, const pl_row *row, wide3 change,
                                   wide tolerance)
{
    contact->force = w3_sub(contact->force, sym_times(contact->stiffness, change));
    wide pressure = w3_dot(contact->force, contact->normal);
    wide gap = w_add(contact->clearance,
                     w3_dot(contact->normal, pl_at_contact(contact, &row->move, &row[1].move)));
    wide slight = w_mul(row->mass, tolerance);
    wide_mask is_wrong =
        w_or(w_negative(w_add(gap, tolerance)), w_negative(w_add(pressure, slight)));

    wide friction_squared = w_sub_mul(w3_dot(contact->force, contact->force), pressure, pressure);
    wide most = w_add(w_scale(w_mul(contact->friction, w_max(pressure, w_zero())), 1.05f),
                      w_scale(slight, 0.15f));
    return w_or(is_wrong, w_greater(friction_squared, w_square(most)));
}

/* The node's change, given the next one's. `tension_change` comes as that of the link after it, and
 * leaves as that of the link before. */
PL_INLINE wide3 substitute(const pl_row *row, const pl_block *block, wide3 next_change,
                           wide *tension_change)
{
    wide3 held_back = block->is_isotropic ? w3_scale(next_change, block->coupling.xx)
                                          : sym_times(block->coupling, next_change);
    wide3 force = w3_sub(w3_add_scaled(block->force, row->direction, *tension_change), held_back);
    force = below(block->lower, force);
    *tension_change = w_mul(block->inverse_give, w_add(w3_dot(block->gain, force), block->excess));
    return above(block->lower, w3_sub_scaled(product(force, block->inverse_diagonal), block->gain,
                                             *tension_change));
}

/* Takes every change whole, and leaves the old moves in `partial`. Returns the lanes that are still
 * wrong, and sets the square of the furthest that a link turned. */
static wide_mask sweep_back(const pl_touching *touching, wide *out_turn)
{
    const pl_batch *batch = touching->batch;
    wide most_tension = w_inverse(w_sqrt(touching->yielding));
    wide least_tension = w_scale(most_tension, -MOST_PUSH);
    wide tolerance = w_scale(touching->softness, PL_CONTACT_TOLERANCE);
    wide3 next_change = w3_zero();
    wide tension_change = w_zero();
    wide most_turn = w_zero();
    wide error = w_zero();
    wide_mask is_wrong = w_no_lane();
    for (uint32_t i = batch->row_count; i-- > 0;) {
        pl_row *row = &batch->rows[i];
        const pl_block *block = &touching->blocks[i];
        row->tension = w_clamp(w_add(row->tension, tension_change), least_tension, most_tension);
        row->partial = row->move;
        if (block->is_idle) {
            continue;
        }
        row->compliance = w_add_mul(block->elastic, w_mul(row->rest, touching->yielding),
                                    w_max(row->tension, w_zero()));
        wide3 change = substitute(row, block, next_change, &tension_change);
        row->move = w3_add(row->move, change);

        wide3 across = w3_sub(next_change, change);
        wide turn = w_sub(w3_dot(across, across), w_square(w3_dot(across, row->direction)));
        most_turn = w_max(w_mul(turn, w_square(block->inverse_length)), most_turn);
        error = w_add(error, pl_link_error(row, pl_row_link(row)));
        for (uint32_t slot = 0; slot < block->contact_count; slot++) {
            pl_contact *contact = pl_contact_at(touching, i, slot);
            wide3 there = pl_at_contact(contact, &change, &next_change);
            is_wrong = w_or(is_wrong, update_contact(contact, row, there, tolerance));
        }
        next_change = change;
    }
    *out_turn = most_turn;
    return w_or(is_wrong, w_greater(error, batch->tolerance));
}

/* The equations hold only while no link turns far, so the moves take only a share of such a change.
 * Forces keep all of theirs, as the best guess for the next solve. */
static wide_mask limit_turns(const pl_batch *batch, wide turn)
{
    wide_mask is_too_far = w_greater(turn, w_all(MAX_TURN * MAX_TURN));
    wide share = w_div(w_all(MAX_TURN), w_sqrt(turn));
    for (uint32_t i = 0; w_any(is_too_far) && i < batch->row_count; i++) {
        pl_row *row = &batch->rows[i];
        row->move = w3_select(is_too_far, w3_lerp(row->partial, row->move, share), row->move);
    }
    return is_too_far;
}

wide_mask PL_WIDE(pl_solve_contacts)(const pl_touching *touching, wide_mask unsettled)
{
    wide turn;
    PL_WIDE(pl_pose_rows)(touching, unsettled);
    sweep_forward(touching, unsettled);
    wide_mask is_wrong = sweep_back(touching, &turn);
    return w_and(unsettled, w_or(is_wrong, limit_turns(touching->batch, turn)));
}
