/* The substep of a batch whose ropes have solids near them. */
#ifndef PL_ROPE_SOLVER_CONTACT_H
#define PL_ROPE_SOLVER_CONTACT_H

#include "geometry/sweep.h"
#include "rope/solver/batch.h"
#include "rope/solver/strips.h"

/* A link keeps its nearest contacts; the guard covers any others. */
#define PL_MAX_CONTACTS 6

/* In radii of the rope. Contacts are found this far beyond touching, and a link whose path comes
 * within the core is taken to have hit. So moves can change by the margin, after contacts were
 * found, and still meet nothing new and pass through nothing. */
#define PL_CONTACT_MARGIN 0.25f
#define PL_CONTACT_CORE 0.5f

/* A contact's stiffness over its link's mass. Above the range, floats lose the mass. A link that is
 * inside a solid has the least, since its ways out may disagree. */
#define PL_LEAST_FIRMNESS 10.0f
#define PL_MOST_FIRMNESS 1e4f

/* A symmetric 3 by 3 matrix. */
typedef struct pl_symmetric {
    wide xx, yy, zz, xy, xz, yz;
} pl_symmetric;

/* A contact of each lane's link in one row. With the link's point at `share` moving by p, the gap
 * is clearance + normal·p. */
typedef struct pl_contact {
    wide3 normal; /* zero where a lane has no such contact */
    wide share;
    wide clearance;
    wide3 surface_move;
    wide friction;
    wide firmness; /* the most that it may have */
    wide3 prior;   /* the force that it ended the last substep with */
    wide3 force;
    pl_symmetric stiffness; /* how the force changes with p, in this solve */
    wide key;               /* a whole number that is the same in every step; 0 for no contact */
    wide neighbor;
    bool is_between; /* some lane's share is not 0 */
} pl_contact;

/* A vector at a contact, from those at its link's two nodes. */
PL_INLINE wide3 pl_at_contact(const pl_contact *contact, const wide3 *near, const wide3 *far)
{
    return contact->is_between ? w3_lerp(*near, *far, contact->share) : *near;
}

/* What the contact solve adds to a row. */
typedef struct pl_block {
    wide3 coasting; /* the move with no force from links or contacts */
    wide elastic;   /* the link's compliance before it yields */

    /* The factors, from the way forward. */
    wide inverse_length;
    pl_symmetric coupling;
    wide3 force;
    wide3 lower, inverse_diagonal;
    wide3 gain;
    wide inverse_give, excess;

    wide contact_counts;
    uint32_t contact_count; /* the greatest of them */
    bool is_idle;           /* in every lane, its node and both beside it are held */
    bool is_isotropic;      /* the coupling is its xx times the identity, and the rest is not set */
} pl_block;

/* What is known of a run from when its contacts were last found. */
typedef struct pl_finding {
    wide3 ends[PL_RUN_LINKS + 1]; /* where its nodes were going */
    wide lifetime; /* the square of how far they may go before the next substep must look again */
    wide_mask is_mobile; /* else it can have no contacts, and is never searched again */
    wide_mask is_clear;  /* its path keeps clear of every core */
} pl_finding;

/* What the narrow phase says of a contact. The vectors take three each. */
enum {
    PL_FOUND_GAP, /* at the end of the substep */
    PL_FOUND_SHARE,
    PL_FOUND_CLEARANCE,
    PL_FOUND_KEY,
    PL_FOUND_NEIGHBOR,
    PL_FOUND_FRICTION, /* negative when the link's centre line is inside the solid */
    PL_FOUND_WAY_OUT,  /* how far it may be pushed out of the solid in this substep */
    PL_FOUND_NORMAL,
    PL_FOUND_SURFACE_MOVE = PL_FOUND_NORMAL + 3,
    PL_FOUND_VALUES = PL_FOUND_SURFACE_MOVE + 3
};

/* The contacts of one run of every rope, as they are found. */
typedef struct pl_found {
    pl_strips counts;
    pl_strips values[PL_MAX_CONTACTS][PL_FOUND_VALUES];
    bool any_moves; /* of any rope's neighbours; if none does, the surface moves are left out */
} pl_found;

typedef struct pl_touching {
    pl_batch *batch;
    pl_block *blocks;     /* one for each row */
    pl_contact *contacts; /* each row's first, then each row's second, and so on */
    pl_finding *findings; /* one for each run */
    pl_found *found;
    wide radius;
    wide softness; /* how deep a contact sinks when its force doubles */
    wide yielding; /* a link's strain is this times its tension squared, besides its elastic part */
} pl_touching;

PL_INLINE pl_contact *pl_contact_at(const pl_touching *touching, uint32_t row, uint32_t slot)
{
    return &touching->contacts[(size_t)slot * touching->batch->row_count + row];
}

size_t PL_WIDE(pl_touching_size)(uint32_t row_count);
void PL_WIDE(pl_touching_load)(pl_touching *touching, pl_batch *batch, void *scratch);
void PL_WIDE(pl_substep_touching)(pl_touching *touching, uint32_t substep);
void PL_WIDE(pl_touching_store)(const pl_touching *touching);

/* One Newton step for lengths and contacts together. Returns the lanes that need another. */
wide_mask PL_WIDE(pl_solve_contacts)(const pl_touching *touching, wide_mask unsettled);

/* The same few links of every rope. */
typedef struct pl_run {
    wide3 low, high;     /* its bounds, all through the substep */
    wide_mask is_mobile; /* it has links, and some node that is not held */
    pl_strips starts[3], moves[3], mobility;
    const pl_touching *touching;
    uint32_t first_link;
    bool has_strips; /* they are made when a solid is first near */
} pl_run;

/* A wide float's worth of one rope's links in a run, against one solid. */
typedef struct pl_pairs {
    const pl_batch *batch;
    const pl_rope *rope;
    pl_neighbor *neighbor;
    const pl_solid *solid;
    uint32_t lane;       /* the rope's, in the batch */
    uint32_t first_link; /* in the rope */
    wide_mask wanted;
    wide_mask is_last; /* the next link is not wanted, so this one answers for their node */

    /* For each end of the links. */
    wide_mask is_free[2];
    wide3 starts[2], moves[2]; /* in the space where the neighbour's solids are */
    wide3 surface_moves[2];    /* in rope space: the move if it rode on a moving neighbour */
} pl_pairs;

void PL_WIDE(pl_run_begin)(pl_run *run, const pl_touching *touching, uint32_t first_link);

PL_INLINE plumb_bounds pl_run_bounds(const pl_run *run, uint32_t lane)
{
    return bounds_of(w3_get(&run->low, lane), w3_get(&run->high, lane));
}

/* Calls `meet` for each solid that one rope's links in the run could come near. */
typedef void pl_pair_handler(void *context, const pl_pairs *pairs);
void PL_WIDE(pl_for_each_pair)(pl_run *run, uint32_t lane, pl_pair_handler *meet, void *context);

/* Gives the rows the keys and forces that the ropes ended their last step with. The first search of
 * each run must then be for every lane. */
void PL_WIDE(pl_load_touches)(const pl_touching *touching);
/* Replaces a run's contacts with those that were found. One that was there keeps its forces. */
void PL_WIDE(pl_take_found)(const pl_touching *touching, uint32_t first_link, wide_mask wanted);

/* Renews a run's contacts and its finding, for the present moves. */
void PL_WIDE(pl_find_contacts)(const pl_touching *touching, uint32_t first_link, wide_mask wanted);
/* Changes a lane's moves until they stay in their regions, and pass through nothing. */
void PL_WIDE(pl_guard)(const pl_touching *touching, uint32_t lane);

#endif
