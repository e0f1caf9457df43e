/* What the searches for contacts share: runs of links, their pairs with solids, and what is found.
 */
#ifndef PL_ROPE_SOLVER_SEARCH_H
#define PL_ROPE_SOLVER_SEARCH_H

#include "geometry/sweep.h"
#include "rope/solver/contact.h"
#include "rope/solver/strips.h"

/* A rope that is in a solid leaves it by this share a substep, which is too slow to make it hop,
 * and at no more than this speed, in m/s. */
#define PL_LEAVING_SHARE 0.2f
#define PL_LEAVING_SPEED 0.25f

/* Where on its link a contact is. */
enum { PL_AT_START, PL_AT_END, PL_WHERE_IT_ARRIVES, PL_WHERE_IT_LEAVES, PL_PLACES };

/* The part of a solid's key that a float holds whole, with a place beside it. */
PL_INLINE float pl_contact_key(const pl_solid *solid, uint32_t place)
{
    return (float)((solid->key >> 11) * PL_PLACES + place + 1);
}

/* A link lies flat on a solid where its distance would change by less than this over its length. */
PL_INLINE wide pl_flat_rise(wide3 link, wide radius)
{
    return w_min(w_scale(w3_length(link), 0.02f), w_scale(radius, 0.1f));
}

/* The distance that a link must keep between its nodes: no further off than a held end of it is. */
PL_INLINE wide pl_inner_distance(wide radius, const wide_mask is_free[2], const pl_nearest ends[2])
{
    for (uint32_t end = 0; end < 2; end++) {
        radius = w_select(is_free[end], radius, w_min(radius, w_scale(ends[end].distance, 0.9f)));
    }
    return radius;
}

PL_INLINE const pl_section *pl_section_at(const pl_rope *rope, uint32_t link)
{
    const pl_section *first = rope->nearby.sections;
    return first + (rope->nearby.section_count > 1 ? link / first->end_link : 0);
}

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

/* What was found, in four rows. */
typedef struct pl_found_rows {
    wide counts[4];
    wide values[PL_MAX_CONTACTS][PL_FOUND_VALUES][4];
} pl_found_rows;

/* The contacts of one run of every rope, as they are found: across the ropes, or along each. */
typedef struct pl_found {
    pl_found_rows rows[PL_RUN_LINKS / 4];
    pl_strips counts;
    pl_strips values[PL_MAX_CONTACTS][PL_FOUND_VALUES];
    bool any_moves; /* of any rope's neighbours; if none does, the surface moves are left out */
} pl_found;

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

/* Replaces a run's contacts with those that were found: in strips for the lanes `along`, and else
 * in rows. One that was there keeps its forces. */
void PL_WIDE(pl_take_found)(const pl_touching *touching, uint32_t first_link, wide_mask wanted,
                            wide_mask along);

#endif
