/* Fetches the solids near all the ropes from the host, in one call. */
#ifndef PL_ROPE_GATHER_H
#define PL_ROPE_GATHER_H

#include "rope/movers.h"
#include "rope/outline.h"

typedef struct pl_request_owner {
    pl_outline *outline;
    uint32_t section;
} pl_request_owner;

typedef struct pl_gather {
    PL_ARRAY(plumb_gather_request) requests;
    PL_ARRAY(pl_request_owner) owners; /* one for each request */
    PL_ARRAY(pl_neighbor) neighbors;
    PL_ARRAY(pl_solid) solids;
    PL_ARRAY(pl_triangle) faces; /* of the hulls, in their order */
    PL_ARRAY(plumb_bounds) boxes;
    pl_context *context;
    bool is_dropping; /* the present body's parts, for want of room */
} pl_gather;

void pl_gather_free(pl_gather *gather, pl_memory *memory);
void pl_gather_begin(pl_gather *gather, pl_context *context);

/* In rope space, from one node to another. */
typedef plumb_bounds pl_line_bounder(const pl_line *line, uint32_t first, uint32_t last);
pl_line_bounder PL_WIDE_COPIES(pl_line_bounds);

/* Where the nodes could get to within a step, in the world, going by their speeds alone. */
plumb_bounds pl_rope_coasting_reach(const pl_rope *rope, float dt);
/* Divides a rope whose holds have their targets into sections, and sets its reach. */
void pl_rope_make_sections(pl_rope *rope, uint32_t simd, float dt);
/* Asks for what is at rest near the rope, and for the awake bodies on its list. */
void pl_gather_request(pl_gather *gather, const pl_movers *movers, pl_outline *outline, float dt);
/* Calls the host, and gives each rope its neighbours. */
void pl_gather_run(pl_gather *gather, float dt);

#endif
