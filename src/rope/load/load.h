/* Loads: what ropes do to the bodies that hold and bend them.
 *
 * Nodes carry only the rope's own weight. A load goes through its span's length limit, a constraint
 * in the host's own solver, and the nodes follow. A wrap's body takes the pulls of the spans at its
 * first and last bend, which is all that the rope between them can give it. */
#ifndef PL_ROPE_LOAD_LOAD_H
#define PL_ROPE_LOAD_LOAD_H

#include "base/pool.h"
#include "rope/load/limits.h"
#include "rope/rope.h"

/* The gate that a limit follows, and where in the world its first anchor was as the step began. */
typedef struct pl_limit_owner {
    pl_rope *rope;
    pl_anchor *first, *last; /* null for the limit before a rope's first gate */
    uint32_t hand;           /* as a side has it */
    plumb_vec3 point;
} pl_limit_owner;

typedef struct pl_loads {
    pl_limits limits;
    PL_ARRAY(pl_limit_owner) owners; /* one for each limit */
    PL_ARRAY(plumb_body_id) pulled;  /* the dynamic bodies of one rope */
    const pl_bodies *bodies;
} pl_loads;

void pl_loads_free(pl_loads *loads, pl_context *context);

/* Whether rope may slide through its anchors, or they may move against each other. */
bool pl_rope_is_working(const pl_rope *rope);

/* Before the host's step: puts the ropes' weight on bodies, and makes their limits. */
void pl_loads_begin(pl_loads *loads, const pl_bodies *bodies);
void pl_loads_add_rope(pl_loads *loads, pl_context *context, const pl_pool *grips, pl_rope *rope,
                       float dt);
/* After it: takes the tensions and the flows, and leads the tracked hands. */
void pl_loads_collect(pl_loads *loads, const pl_context *context, const pl_pool *grips, float dt);

#endif
