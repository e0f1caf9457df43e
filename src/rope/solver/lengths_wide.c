/* The direct solve of the links' lengths, for ropes that touch nothing.
 *
 * A tense rope is stiff sideways (Tournier et al., "Stable Constrained Dynamics", 2015), and a
 * solve that ignores this explodes. So each link's tension τ is state, and a substep first applies
 * it implicitly. With masses M, and the chain's Laplacian K weighted by k = τ / length:
 *
 *     (M + a·K)·δ = −K·(x + a·next move − c·last move)                      the tension pass
 *
 * This is Newmark's method, with a = (1 + d)² / 4 and c = a − d. A swing of frequency ω has the
 * damping ratio d·ω·h / 2, so the dissipation d can be traded for substeps. At d = 1 it is implicit
 * Euler, which the tautest ropes need.
 *
 * Then it finds the change λ of each tension that gives each link its length. With inverse masses
 * w, directions n, rest lengths l and compliances α:
 *
 *     (wᵢ + wᵢ₊₁ + αᵢ)·λᵢ − wᵢ·(nᵢ₋₁·nᵢ)·λᵢ₋₁ − wᵢ₊₁·(nᵢ·nᵢ₊₁)·λᵢ₊₁ = |linkᵢ| − lᵢ − αᵢ·τᵢ
 *     δᵢ = wᵢ·(λᵢ·nᵢ − λᵢ₋₁·nᵢ₋₁)                                           the length pass
 *
 * Both are tridiagonal: a sweep one way eliminates, and one the other way substitutes. The length
 * pass eliminates while the tension pass substitutes, so a substep is three sweeps.
 *
 * A row's work is one long chain of roots and divisions, longer than a CPU looks ahead. So a sweep
 * cuts it into stages, and works on each a few rows behind the one before, where its inputs are
 * ready. */
#include "rope/solver/batch.h"

enum { LAG = 2, FETCHES_IN_A_ROW = 2 };

/* A node, as a sweep carries it to the next row. */
typedef struct node {
    wide3 position, move;
} node;

PL_INLINE wide3 link_between(node near, node far)
{
    return w3_add(w3_sub(far.position, near.position), w3_sub(far.move, near.move));
}

PL_INLINE node predict(pl_row *row, const wide3 *pull, wide keep, bool is_behind)
{
    if (is_behind) {
        pl_row_advance(row);
    }
    row->move = pl_row_coasting(row, pull, keep);
    return (node){row->position, row->move};
}

/* a and c, above. */
typedef struct weights {
    wide next, last;
} weights;

/* Where the tension pass takes the node to be. */
PL_INLINE wide3 predict_blend(pl_row *row, const wide3 *pull, wide keep, weights weight,
                              bool is_behind)
{
    wide3 last = w3_scale(row->move, weight.last);
    node next = predict(row, pull, keep, is_behind);
    return w3_add(next.position, w3_sub(w3_scale(next.move, weight.next), last));
}

/* Leaves the link's a·k in `coupling`, and its pull in `partial`. */
PL_INLINE void measure_pull(pl_row *row, wide3 link, weights weight)
{
    wide tension = row->tension = w_max(row->tension, w_zero());
    wide k = w_div(tension, w_max(w_add_mul(row->rest, row->compliance, tension), w_all(1e-12f)));
    row->coupling = w_mul(k, weight.next);
    row->partial = w3_scale(link, k);
}

/* Of the rope so far, at a node. */
typedef struct behind {
    wide stiffness;
    wide3 force;
} behind;

/* Leaves δᵢ = partial + coupling·δᵢ₊₁. */
PL_INLINE behind eliminate_node(pl_row *row, behind rope)
{
    wide k = row->coupling;
    wide3 pull = row->partial;
    wide pivot = w_add(w_add(row->mass, k), rope.stiffness);
    wide inverse = w_keep(w_positive(row->inverse_mass), w_inverse(pivot));
    wide3 partial = w3_scale(w3_add(pull, rope.force), inverse);
    row->coupling = w_mul(k, inverse);
    row->partial = partial;
    return (behind){w_sub_mul(k, w_square(k), inverse), w3_sub(w3_scale(partial, k), pull)};
}

PL_INLINE void eliminate_tensions(const pl_batch *batch, bool is_behind)
{
    const wide keep = batch->keep;
    pl_row *const rows = batch->rows;
    const int count = (int)batch->row_count;
    behind rope = {w_zero(), w3_zero()};
    const wide next = w_scale(w_square(w_add(w_all(1), batch->dissipation)), 0.25f);
    const weights weight = {next, w_sub(next, batch->dissipation)};
    const pl_annex *annex = batch->annexes;
    const size_t stride = batch->pull_stride;
    wide3 near = predict_blend(rows, &annex->pull, keep, weight, is_behind);
    pl_fetcher fetcher = *batch->fetcher;
    for (int i = 0; i < count + LAG; i++) {
        pl_fetch_lines(&fetcher, FETCHES_IN_A_ROW);
        if (i >= LAG) {
            rope = eliminate_node(&rows[i - LAG], rope);
        }
        if (i < count) {
            annex += stride;
            wide3 far = predict_blend(&rows[i + 1], &annex->pull, keep, weight, is_behind);
            measure_pull(&rows[i], w3_sub(far, near), weight);
            near = far;
        }
    }
    *batch->fetcher = fetcher;
}

/* Leaves the link in `direction`, and its length in `partial.x`. A lane that has settled keeps the
 * direction that its tension pulled along. */
PL_INLINE void measure_link(pl_row *row, wide_mask unsettled, bool are_all_unsettled)
{
    wide3 link = pl_row_link(row);
    wide length = w3_length(link);
    row->direction = are_all_unsettled ? link : w3_select(unsettled, link, row->direction);
    row->partial.x = are_all_unsettled ? length : w_select(unsettled, length, w_all(1));
}

/* Leaves its direction; and in `partial` its excess, its diagonal, and what is above 0 if it has
 * a length to keep. */
PL_INLINE void pose_link(pl_row *row)
{
    wide length = row->partial.x;
    wide excess = w_sub_mul(w_sub(length, row->rest), row->compliance, row->tension);
    wide mobility = w_add(row->inverse_mass, row[1].inverse_mass);
    row->direction = w3_scale(row->direction, w_inverse(w_max(length, w_all(1e-12f))));
    row->partial.x = excess;
    row->partial.y = w_add(mobility, pl_link_give(mobility, excess, row->tension, row->compliance));
    row->partial.z = w_min(row->rest, mobility);
}

/* Of the link after. */
typedef struct ahead {
    wide inverse, partial;
} ahead;

/* Leaves λᵢ = partial.x + coupling·λᵢ₋₁. */
PL_INLINE ahead eliminate_link(pl_row *row, ahead rope, wide_mask unsettled)
{
    wide shared = w_mul(row[1].inverse_mass, w3_dot(row[1].direction, row->direction));
    wide pivot = w_sub_mul(row->partial.y, w_square(shared), rope.inverse);
    wide inverse = w_keep(w_and(unsettled, w_positive(row->partial.z)), w_inverse(pivot));
    row[1].coupling = w_mul(shared, rope.inverse);
    row->partial.x = w_mul(w_add_mul(row->partial.x, shared, rope.partial), inverse);
    return (ahead){inverse, row->partial.x};
}

/* From the end back. It may finish the tension pass as it goes. */
PL_INLINE void eliminate_lengths(const pl_batch *batch, wide_mask unsettled, bool ends_tensions)
{
    pl_row *const rows = batch->rows;
    const int count = (int)batch->row_count;
    wide3 change = w3_zero();
    ahead rope = {w_zero(), w_zero()};
    rows[count].direction = w3_zero();
    pl_fetcher fetcher = *batch->fetcher;
    for (int i = count - 1; i >= -2 * LAG; i--) {
        pl_fetch_lines(&fetcher, FETCHES_IN_A_ROW);
        if (i + 2 * LAG < count) {
            rope = eliminate_link(&rows[i + 2 * LAG], rope, unsettled);
        }
        if (i + LAG < count && i + LAG >= 0) {
            pose_link(&rows[i + LAG]);
        }
        if (i >= 0) {
            if (ends_tensions) {
                change = w3_add_scaled(rows[i].partial, change, rows[i].coupling);
                rows[i].move = w3_add(rows[i].move, change);
            }
            measure_link(&rows[i], unsettled, ends_tensions);
        }
    }
    *batch->fetcher = fetcher;
}

/* Takes the tension's change in the link after a node, and moves the node. */
PL_INLINE node substitute(pl_row *row, wide change, wide3 *pull_before)
{
    wide3 pull = w3_scale(row->direction, change);
    row->tension = w_add(row->tension, change);
    row->move = w3_add_scaled(row->move, w3_sub(pull, *pull_before), row->inverse_mass);
    *pull_before = pull;
    return (node){row->position, row->move};
}

/* Returns the error that is left, as pl_link_error measures it. */
static wide substitute_lengths(const pl_batch *batch)
{
    wide change = batch->rows->partial.x;
    wide3 pull = w3_zero();
    wide error = w_zero();
    node near = substitute(batch->rows, change, &pull);
    pl_fetcher fetcher = *batch->fetcher;
    pl_row *const rows = batch->rows;
    for (uint32_t i = 1, count = batch->row_count; i < count; i++) {
        pl_row *row = &rows[i];
        pl_fetch_lines(&fetcher, FETCHES_IN_A_ROW);
        change = w_add_mul(row->partial.x, row->coupling, change);
        node far = substitute(row, change, &pull);
        error = w_add(error, pl_link_error(row - 1, link_between(near, far)));
        near = far;
    }
    *batch->fetcher = fetcher;
    return error;
}

/* The first pass is half done. */
static void finish_lengths(pl_batch *batch)
{
    wide_mask unsettled = w_every_lane();
    for (uint32_t pass = 1;; pass++) {
        batch->effort = w_max(batch->effort, w_keep(unsettled, w_all((float)pass)));
        unsettled = w_and(unsettled, w_greater(substitute_lengths(batch), batch->tolerance));
        if (pass == PL_MAX_LENGTH_PASSES || !w_any(unsettled)) {
            break;
        }
        eliminate_lengths(batch, unsettled, false);
    }
    batch->is_ragged = unsettled;
}

void PL_WIDE(pl_substep_limp)(pl_batch *batch)
{
    if (batch->is_behind) {
        eliminate_tensions(batch, true);
    } else {
        eliminate_tensions(batch, false);
    }
    eliminate_lengths(batch, w_every_lane(), true);
    finish_lengths(batch);
}

void PL_WIDE(pl_substep_stiff)(pl_batch *batch)
{
    for (uint32_t i = 0; i < batch->row_count; i++) {
        predict(&batch->rows[i], pl_pull_at(batch, i), batch->keep, batch->is_behind);
        batch->rows[i].partial = w3_zero();
    }
    PL_WIDE(pl_solve_bending)(batch);
    for (uint32_t i = 0; i < batch->row_count; i++) {
        batch->rows[i].move = w3_add(batch->rows[i].move, batch->rows[i].partial);
    }
    eliminate_lengths(batch, w_every_lane(), false);
    finish_lengths(batch);
}
