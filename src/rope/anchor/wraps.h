/* Wraps: where they lie in the rope's material, and whether they follow the nodes or lead them. */
#ifndef PL_ROPE_ANCHOR_WRAPS_H
#define PL_ROPE_ANCHOR_WRAPS_H

#include "rope/rope.h"

/* With less slack than this, a level span's tension is over ten times its weight. */
#define PL_TAUT_SLACK 4e-4f
/* Holds that part more slowly than this, in m/s, leave the rope between them to its own weight. */
#define PL_STILL_SPEED 0.01f

/* Of the ends of a piece, which both have nodes, in the last step. */
static inline float pl_parting_speed(const pl_rope *rope, const pl_anchor *piece)
{
    const pl_node *nodes = rope->current.nodes;
    return v3_dot(v3_sub(nodes[piece[1].node].velocity, nodes[piece->node].velocity),
                  pl_direction_to(piece, piece + 1));
}

/* Whether an anchor and the next are bends of one wrap. A long rope over one body's many bumps has
 * long wraps, so that it has few gates. */
static inline bool pl_wrap_goes_on(const pl_rope *rope, const pl_anchor *bend)
{
    if (!pl_is_bend(bend) || !pl_are_bends_of_one_body(bend, bend + 1) ||
        pl_is_loaded(bend) != pl_is_loaded(bend + 1)) {
        return false;
    }
    float widest = pl_max(0.5f, rope->length / 32);
    plumb_vec3 gap = v3_sub(bend[1].offset, bend->offset);
    return v3_dot(gap, gap) < widest * widest;
}

/* The last anchor of the gate that begins with this one. */
static inline pl_anchor *pl_gate_end(const pl_rope *rope, pl_anchor *first)
{
    while (pl_wrap_goes_on(rope, first)) {
        first = pl_next_live(first);
    }
    return first;
}

/* The first bend of a wrap that dormant ones follow; or null. */
static inline pl_anchor *pl_wrap_keeper(pl_anchor *first, const pl_anchor *last)
{
    while (first < last && first->dormant.count == 0) {
        first++;
    }
    return first < last ? first : NULL;
}

/* Its friction times its angle: the logarithm of the ratio of tensions that it can hold. */
static inline float pl_wrap_exponent(const pl_anchor *first, const pl_anchor *last)
{
    float exponent = 0;
    for (const pl_anchor *bend = first; bend <= last; bend = pl_next_live(bend)) {
        exponent += bend->friction * bend->angle + bend->dormant.exponent;
    }
    return exponent;
}

static inline bool pl_is_locked(const pl_rope *rope, const pl_anchor *bend)
{
    return rope->def.tied_lock && rope->readings.tied_to.bits == bend->body.bits;
}

/* The length of a piece between two bends of one body, which rounding never changes. */
static inline float pl_piece_arc(const pl_anchor *piece)
{
    return v3_distance(piece[0].offset, piece[1].offset);
}

/* Rope is wound on as stretched as it is. */
static inline float pl_tight_packing(const pl_rope *rope, const pl_anchor *bend)
{
    return 1 / (1 + pl_min(pl_min(bend[-1].tension, bend->tension) / rope->def.stiffness, 10));
}

/* How far an even link turns from the last as it goes round a wrap, in radians; at most 2. */
float pl_turn_of_a_link(const pl_rope *rope, const pl_anchor *first, const pl_anchor *last);
/* The length of the path from the first bend of a wrap to its last. */
float pl_wrap_arc(const pl_anchor *first, const pl_anchor *last);
/* The mark where the nodes pass nearest to a bend, going downhill from its own: the turns of a coil
 * are near each other only in space. */
double pl_find_mark(const pl_rope *rope, pl_cursor *cursor, const pl_anchor *bend,
                    float *out_distance);
/* What the nodes pull a gate's first or last anchor with, on its outer side. */
float pl_node_pull(const pl_rope *rope, pl_cursor *cursor, const pl_anchor *anchor,
                   bool toward_end);

/* After the path has changed: gives the bends their angles and marks. */
void pl_rope_measure_wraps(pl_rope *rope);
/* Once the spans have their tensions: loads the bends that they press, and frees the others. */
void pl_rope_load_wraps(pl_rope *rope, float dt);
/* Frees the loaded bends that the rope has run out of, so that the marks are in order. */
void pl_rope_order_marks(pl_rope *rope);

#endif
