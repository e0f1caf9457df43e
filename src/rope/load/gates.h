/* The laws by which rope slides through spools, hands and wraps. */
#ifndef PL_ROPE_LOAD_GATES_H
#define PL_ROPE_LOAD_GATES_H

#include "base/pool.h"
#include "rope/load/chain.h"
#include "rope/rope.h"

/* For going along one rope's gates, in order. */
typedef struct pl_gate_walk {
    const pl_rope *rope;
    const pl_context *context;
    const pl_pool *grips;
    float dt;
    pl_cursor cursor;
    float spool_force; /* the tension here that would make the spool pay out */
} pl_gate_walk;

/* Whether the spool may give or take rope. */
bool pl_spool_is_live(const pl_rope *rope);
pl_gate pl_gate_of(pl_gate_walk *walk, const pl_anchor *first, const pl_anchor *last);

#endif
