/* How many substeps a rope takes. */
#ifndef PL_ROPE_PACE_H
#define PL_ROPE_PACE_H

#include "rope/rope.h"

/* As if nothing were near it; and then, once it has neighbours, anew. */
void pl_rope_pace_alone(pl_rope *rope, float dt);
void pl_rope_pace_among_solids(pl_rope *rope, float dt);
/* After a step, by the effort that it took. */
void pl_rope_adapt_haste(pl_rope *rope, float dt);

#endif
