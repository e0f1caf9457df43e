/* A batch: as many ropes as there are lanes, side by side, for the length of one step.
 *
 * The solves are recurrences along a rope, so the lanes run across ropes: row i holds node i, and
 * the link to node i + 1, of each. Rows past a rope's end are blank, and so is one more after the
 * longest. Within a batch, a force f is kept as f·h², for a substep of h: a mass times a move. */
#ifndef PL_ROPE_SOLVER_BATCH_H
#define PL_ROPE_SOLVER_BATCH_H

#include "base/fetch.h"
#include "base/wide.h"
#include "gravity/gravity.h"
#include "rope/rope.h"

#define PL_MAX_LENGTH_PASSES 8
/* Past this ratio of bending stiffness to mass, in a substep, floats lose the mass. */
#define PL_MAX_BEND_STIFFNESS 2e4f
/* A link yields to a tension by at least this share of what it would move its nodes. Floats could
 * not tell less from none, and a straight span between two holds would be singular. */
#define PL_LEAST_GIVE 2e-7f

/* Ropes that take the same substeps through the same solver, the one with most nodes first. */
typedef struct pl_batch_job {
    pl_rope *ropes[PL_MAX_LANES];
    uint32_t rope_count;
} pl_batch_job;

/* What all the batches of a step share. */
typedef struct pl_batch_setting {
    const pl_gravity *gravity;
    plumb_vec3 wind;
    float dt;
} pl_batch_setting;

typedef struct pl_batch_kernel {
    uint32_t lanes;
    size_t (*scratch_size)(uint32_t row_count, bool is_touching);
    /* Takes each rope from `current` to `next`, and fetches for the next batch as it goes. */
    void (*run)(const pl_batch_job *job, const pl_batch_setting *setting, void *scratch,
                pl_fetcher *fetcher);
} pl_batch_kernel;

extern const pl_batch_kernel PL_WIDE_COPIES(pl_batch_kernel);

/* What a substep reads most comes first, so that it spans the fewest cache lines. */
typedef struct pl_row {
    wide3 position; /* as the substep begins, in rope space */
    wide3 move;     /* over the substep. Kept apart, it has precision that a position lacks */
    wide tension;
    wide rest;         /* 0 where there is no link */
    wide compliance;   /* the stretch for a unit of tension */
    wide inverse_mass; /* 0 in a held node, whose move is given, and in a blank row */

    /* What a solve leaves on its way out, for its way back. */
    union {
        wide3 direction;
        wide far_coupling; /* while bending is solved, before the lengths */
    };
    wide coupling;
    wide3 partial;

    wide mass;        /* with what drag adds to it */
    wide rest_change; /* in each substep */
    wide material;    /* the rest length to store, which `rest` departs from in a taut span */
} pl_row;

/* What most substeps can do without is kept apart, so that the rows fill less of the cache. */
typedef struct pl_annex {
    wide3 pull;      /* the move that gravity and the air add in each substep */
    wide unforgiven; /* `rest`, while that is moved toward the length of a ragged link */
} pl_annex;

typedef struct pl_batch {
    const pl_batch_job *job;
    const pl_batch_setting *setting;
    pl_row *rows;
    pl_annex *annexes;    /* one for each row */
    uint32_t pull_stride; /* 0 while the first one's pull serves every row; else 1 */
    uint32_t row_count;   /* not counting the blank one */
    uint32_t substeps;
    float h;
    bool is_behind;         /* the rows have yet to advance by the last substep */
    uint32_t weighed_lanes; /* a bit for each with a guide whose force is summed by itself */
    pl_fetcher *fetcher;

    wide keep;        /* the share of a move that drag leaves in a substep */
    wide dissipation; /* of a limp rope's tension pass */
    wide bend;        /* the resistance to bending */
    wide tolerance;   /* the length passes repeat until their error is under it */
    wide3 mean_gravity;
    wide3 start_force;   /* on the first node, in newtons: its mean over the step so far */
    wide_mask is_ragged; /* the last substep left some lengths wrong */
    wide effort;         /* the most length passes of any substep */
} pl_batch;

PL_INLINE void pl_row_advance(pl_row *row)
{
    row->position = w3_add(row->position, row->move);
    row->rest = w_add(row->rest, row->rest_change);
}

PL_INLINE const wide3 *pl_pull_at(const pl_batch *batch, uint32_t row)
{
    return &batch->annexes[row * batch->pull_stride].pull;
}

/* The next move, with no force from links or contacts. */
PL_INLINE wide3 pl_row_coasting(const pl_row *row, const wide3 *pull, wide keep)
{
    return w3_select(w_positive(row->inverse_mass), w3_add_scaled(*pull, row->move, keep),
                     row->move);
}

/* The link as the moves leave it. */
PL_INLINE wide3 pl_row_link(const pl_row *row)
{
    return w3_add(w3_sub(row[1].position, row->position), w3_sub(row[1].move, row->move));
}

/* The stiffness that its tension gives a link sideways: tension over length. */
PL_INLINE wide pl_row_tautness(const pl_row *row)
{
    wide length = w_add_mul(row->rest, row->compliance, w_max(row->tension, w_zero()));
    return w_keep(w_positive(row->rest), w_div(row->tension, length));
}

/* The square of how far the link's squared length is from what its tension asks for. A link between
 * two held nodes has whatever length they give it. */
PL_INLINE wide pl_link_error(const pl_row *row, wide3 link)
{
    wide wanted = w_add_mul(row->rest, row->compliance, row->tension);
    wide mobility = w_add(row->inverse_mass, row[1].inverse_mass);
    return w_keep(w_positive(w_min(row->rest, mobility)),
                  w_square(w_sub(w3_dot(link, link), w_square(wanted))));
}

/* The compliance that a solve gives a link. When it is pushed it needs more, or it buckles with a
 * kick. That does not change what the solves converge to. But when it is pulled, any give beyond
 * its real compliance makes its tension lag its stretch, which feeds a tight span's swing. */
PL_INLINE wide pl_link_give(wide mobility, wide excess, wide tension, wide compliance)
{
    wide when_pushed = w_scale(mobility, 1e-3f);
    wide_mask is_pushed = w_negative(w_add_mul(excess, when_pushed, tension));
    return w_max(compliance, w_select(is_pushed, when_pushed, w_scale(mobility, PL_LEAST_GIVE)));
}

void PL_WIDE(pl_batch_load)(pl_batch *batch);
/* Samples gravity and the air where the nodes will be after `lead` substeps. */
void PL_WIDE(pl_batch_feel_pull)(pl_batch *batch, float lead);
/* Stores the rows as the last substep leaves them. */
void PL_WIDE(pl_batch_store)(const pl_batch *batch);

/* After a lane's rows are loaded; after each substep's solve; and after a lane's rows are stored.
 * The last puts each guide's node exactly on its target, whatever the substeps' rounding. */
void PL_WIDE(pl_load_guides)(pl_batch *batch, uint32_t lane);
void PL_WIDE(pl_weigh_guides)(pl_batch *batch);
void PL_WIDE(pl_land_guides)(const pl_batch *batch, uint32_t lane);

/* For ropes that touch nothing: with no resistance to bending, and with some. */
void PL_WIDE(pl_substep_limp)(pl_batch *batch);
void PL_WIDE(pl_substep_stiff)(pl_batch *batch);
/* Given a force on each node in `partial`, leaves there the move that it, tension and bending add.
 */
void PL_WIDE(pl_solve_bending)(const pl_batch *batch);

#endif
