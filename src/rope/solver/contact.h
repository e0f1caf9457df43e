/* The substep of a batch whose ropes have solids near them. */
#ifndef PL_ROPE_SOLVER_CONTACT_H
#define PL_ROPE_SOLVER_CONTACT_H

#include "rope/solver/batch.h"
#include "rope/solver/symmetric.h"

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

/* A solve is repeated for a contact that is off by this many times the softness. */
#define PL_CONTACT_TOLERANCE 4.0f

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

/* A node's block of the equations, and the force left over on it. */
typedef struct pl_node_terms {
    pl_symmetric stiffness;
    wide3 force;
} pl_node_terms;

PL_INLINE pl_node_terms pl_add_terms(pl_node_terms a, pl_node_terms b)
{
    return (pl_node_terms){sym_add(a.stiffness, b.stiffness), w3_add(a.force, b.force)};
}

/* What the contact solve adds to a row. */
typedef struct pl_block {
    wide3 coasting; /* the move with no force from links or contacts */
    wide elastic;   /* the link's compliance before it yields */

    wide inverse_length;
    pl_symmetric coupling;
    union {
        /* The row's equations, */
        struct {
            pl_node_terms node;
            wide give, own_excess;
            wide_mask is_solved;
        };
        /* and the factors that the way forward makes of them. */
        struct {
            wide3 lower, inverse_diagonal;
            wide3 force;
            wide3 gain;
            wide inverse_give, excess;
        };
    };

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

typedef struct pl_touching {
    pl_batch *batch;
    pl_block *blocks;     /* one for each row */
    pl_contact *contacts; /* each row's first, then each row's second, and so on */
    pl_finding *findings; /* one for each run */
    struct pl_found *found;
    struct pl_simples *simples;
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

/* Puts each row's equations in its block. */
void PL_WIDE(pl_pose_rows)(const pl_touching *touching, wide_mask unsettled);
/* One Newton step for lengths and contacts together. Returns the lanes that need another. */
wide_mask PL_WIDE(pl_solve_contacts)(const pl_touching *touching, wide_mask unsettled);

/* Gives the rows the keys and forces that the ropes ended their last step with. The first search of
 * each run must then be for every lane. */
void PL_WIDE(pl_load_touches)(const pl_touching *touching);

/* Renews a run's contacts and its finding, for the present moves. */
void PL_WIDE(pl_find_contacts)(const pl_touching *touching, uint32_t first_link, wide_mask wanted);
/* Changes a lane's moves until they stay in their regions, and pass through nothing. */
void PL_WIDE(pl_guard)(const pl_touching *touching, uint32_t lane);

#endif
