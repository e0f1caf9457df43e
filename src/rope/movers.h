/* Which of the host's awake bodies pass near which ropes in a step.
 *
 * The host has stepped by now, and a fast body may be past a rope already. So each awake body is
 * swept back along its velocity, and looked up in a tree of the ropes. Sleeping ropes cost nothing
 * until one is found. */
#ifndef PL_ROPE_MOVERS_H
#define PL_ROPE_MOVERS_H

#include "base/pool.h"
#include "rope/rope.h"

/* A link of a rope's list of the awake bodies that it may touch. */
typedef struct pl_meeting {
    uint32_t mover; /* an index into the context's awake bodies */
    uint32_t next;  /* an index plus one; 0 ends the list */
} pl_meeting;

typedef struct pl_movers {
    PL_ARRAY(plumb_body_traits) traits; /* of the awake bodies, with their bounds swept */
    PL_ARRAY(pl_meeting) meetings;
    PL_ARRAY(plumb_bounds) boxes;
    PL_ARRAY(uint64_t) leaves; /* each has its rope's id as its index */
    uint32_t refits;           /* since the tree was built */
    bool is_stale;             /* it lacks a rope, or has one that is gone */
} pl_movers;

void pl_movers_free(pl_movers *movers, pl_memory *memory);
/* Reads the awake bodies, and has the tree ready. Returns whether there are any. */
bool pl_movers_begin(pl_movers *movers, pl_context *context, const pl_pool *ropes, float dt);
/* Makes sure that the tree finds a rope anywhere in its reach. */
void pl_movers_cover(pl_movers *movers, pl_rope *rope);
/* Whether it does so already, or is going to be built anew. */
bool pl_movers_have(const pl_movers *movers, const pl_rope *rope);
/* The next rope whose reach an awake body passes through, or null. Start at PL_TREE_START. */
pl_rope *pl_movers_next_rope(const pl_movers *movers, const pl_pool *ropes, uint32_t mover,
                             uint32_t *cursor);

/* No point of the box that rides on the body moves faster than this against the velocity. */
float pl_speed_within(const plumb_body_state *body, plumb_bounds box, plumb_vec3 velocity);
plumb_bounds pl_swept_bounds(const plumb_body_state *body, plumb_bounds bounds, float dt);
/* Whether a body with these swept bounds could touch a rope that is still in its frame. */
bool pl_rope_is_jostled(const pl_rope *rope, const plumb_body_state *body, plumb_bounds swept);

#endif
