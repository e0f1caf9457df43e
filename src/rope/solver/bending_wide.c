/* The tension pass of a rope that resists bending.
 *
 * Links keep their lengths, so the turn at node j is linear in the positions:
 *
 *     turnⱼ = a·xⱼ₋₁ − (a + b)·xⱼ + b·xⱼ₊₁          a = 1 / lⱼ₋₁, b = 1 / lⱼ
 *
 * and its energy is ½·c·|turnⱼ|², with c the resistance over the mean of the two rest lengths. That
 * adds a constant matrix B to the tension pass, which becomes pentadiagonal:
 *
 *     (M + K + B)·δ = force − (K + B)·x
 *
 * A bent rod's links push as well as pull. A push is a force here, but never a stiffness. */
#include "rope/solver/batch.h"

/* A row of the matrix from its diagonal on, and its force, while they are summed and eliminated. */
typedef struct equation {
    wide diagonal, next, after_next;
    wide3 force;
} equation;

static void add_link(const pl_row *row, equation *near, equation *far)
{
    wide k = pl_row_tautness(row);
    wide3 pull = w3_scale(pl_row_link(row), k);
    k = w_max(k, w_zero());
    near->diagonal = w_add(near->diagonal, k);
    near->next = w_sub(near->next, k);
    near->force = w3_add(near->force, pull);
    far->diagonal = w_add(far->diagonal, k);
    far->force = w3_sub(far->force, pull);
}

/* The turn between this row's link and the next one's. */
static void add_turn(const pl_row *row, wide resistance, equation three[3])
{
    wide_mask exists = w_positive(row[1].rest);
    wide a = w_keep(exists, w_inverse(row->rest));
    wide b = w_keep(exists, w_inverse(row[1].rest));
    wide both = w_add(a, b);
    wide limit =
        w_scale(w_mul(row[1].mass, w_square(w_min(row->rest, row[1].rest))), PL_MAX_BEND_STIFFNESS);
    wide c = w_div(w_scale(resistance, 2), w_add(row->rest, row[1].rest));
    c = w_keep(exists, w_min(c, limit));
    wide3 turn = w3_sub_scaled(w3_scale(pl_row_link(row + 1), b), pl_row_link(row), a);

    wide weights[3] = {a, w_neg(both), b};
    for (uint32_t i = 0; i < 3; i++) {
        wide scaled = w_mul(c, weights[i]);
        three[i].diagonal = w_add_mul(three[i].diagonal, scaled, weights[i]);
        three[i].force = w3_sub_scaled(three[i].force, turn, scaled);
    }
    three[0].next = w_sub_mul(three[0].next, w_mul(c, a), both);
    three[0].after_next = w_mul(w_mul(c, a), b);
    three[1].next = w_sub_mul(three[1].next, w_mul(c, b), both);
}

static void eliminate(pl_row *row, equation three[3])
{
    wide pivot = w_add(row->mass, w_max(three[0].diagonal, w_zero()));
    wide inverse = w_keep(w_positive(row->inverse_mass), w_inverse(pivot));
    row->partial = w3_scale(w3_add(row->partial, three[0].force), inverse);
    row->coupling = w_mul(three[0].next, inverse);
    row->far_coupling = w_mul(three[0].after_next, inverse);

    three[1].diagonal = w_sub_mul(three[1].diagonal, three[0].next, row->coupling);
    three[1].next = w_sub_mul(three[1].next, three[0].next, row->far_coupling);
    three[1].force = w3_sub_scaled(three[1].force, row->partial, three[0].next);
    three[2].diagonal = w_sub_mul(three[2].diagonal, three[0].after_next, row->far_coupling);
    three[2].force = w3_sub_scaled(three[2].force, row->partial, three[0].after_next);
}

void PL_WIDE(pl_solve_bending)(const pl_batch *batch)
{
    pl_row *rows = batch->rows;
    const equation blank = {w_zero(), w_zero(), w_zero(), w3_zero()};
    equation three[3] = {blank, blank, blank};
    for (uint32_t i = 0; i < batch->row_count; i++) {
        add_link(&rows[i], &three[0], &three[1]);
        if (i + 2 < batch->row_count) {
            add_turn(&rows[i], batch->bend, three);
        }
        eliminate(&rows[i], three);
        three[0] = three[1];
        three[1] = three[2];
        three[2] = blank;
    }
    wide3 next = w3_zero();
    wide3 after_next = w3_zero();
    for (uint32_t i = batch->row_count; i-- > 0;) {
        pl_row *row = &rows[i];
        row->partial = w3_sub_scaled(w3_sub_scaled(row->partial, next, row->coupling), after_next,
                                     row->far_coupling);
        after_next = next;
        next = row->partial;
    }
}
