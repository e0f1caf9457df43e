/* Keeping a rope's taut path outside every solid, and as short as friction lets it be. Every change
 * to it is a continuous move that catches on what it meets, so the path keeps its winding.
 *
 * All of this is for a rope whose nodes, anchors' places and neighbours are of one moment. */
#ifndef PL_ROPE_ANCHOR_PATH_H
#define PL_ROPE_ANCHOR_PATH_H

#include "rope/rope.h"

/* A path takes no more bends once it has this many anchors. */
#define PL_MAX_ANCHORS 4096

/* What the changes to one path share. */
typedef struct pl_path_work {
    pl_rope *rope;
    pl_context *context;
    bool is_tracing;
} pl_path_work;

/* Moves the path after the anchors, which have gone from `from` to `place` in a step. */
void pl_path_follow(pl_rope *rope, pl_context *context, float dt);
/* Makes its slack stretches anew, by pulling the line of their nodes tight. */
void pl_path_trace(pl_rope *rope, pl_context *context);

/* These two take an anchor's index, and return how many bends they added. */

/* Bends a piece round what it comes nearer to than `clearance` radii. */
uint32_t pl_path_lift_out(const pl_path_work *work, uint32_t piece, float clearance);
/* Takes an anchor out by running it along to the next, while the piece behind it catches. */
uint32_t pl_path_let_go(const pl_path_work *work, uint32_t index);

void pl_path_tighten(const pl_path_work *work, uint32_t rounds);
/* Moves the bends toward the shortest path, and leaves where they were in `from`. Returns whether
 * there may be more to gain. */
bool pl_path_slide(pl_rope *rope);

/* Whether the pull on a bend may have changed, against its body. */
static inline bool pl_bend_is_stirred(const pl_anchor *bend)
{
    bool is_inner =
        pl_are_bends_of_one_body(bend - 1, bend) && pl_are_bends_of_one_body(bend, bend + 1);
    return bend[-1].is_fresh || bend->is_fresh || bend[1].is_fresh ||
           (!is_inner && (bend[-1].is_moving || bend->is_moving || bend[1].is_moving));
}

#endif
