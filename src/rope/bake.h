/* A rope at rest, as a def can start from it. */
#ifndef PL_ROPE_BAKE_H
#define PL_ROPE_BAKE_H

#include "rope/rope.h"

void pl_rope_read_bake(const pl_rope *rope, plumb_baked_node *out_nodes, uint32_t count);

uint32_t pl_bake_bend_count(const plumb_rope_def *def);
void pl_rope_lay_as_baked(pl_rope *rope, const plumb_rope_def *def);
/* Once its ends are tied. Its loaded bends have no bodies until they are seated, among its
 * neighbours; one that then finds no surface is dropped. */
void pl_rope_load_as_baked(pl_rope *rope, const plumb_rope_def *def);
void pl_rope_seat_baked_bends(pl_rope *rope);

/* A bake has no contact forces, and nodes would slip while those build up. So for its first steps,
 * a rope that is left alone takes the forces that a step finds, but not the moves. */
void pl_rope_warm_up(pl_rope *rope, float dt);

#endif
