/* Dormant bends: see pl_dormancy. */
#include "rope/anchor/wraps.h"

/* So many bends stay live at each end of a wrap, for rope to wind on and off. */
enum { LIVE_MARGIN = 4, FEWEST_DORMANT = 6 };

static bool is_still(const pl_rope *rope, const pl_anchor *bend)
{
    const pl_node *node = &rope->current.nodes[bend->node];
    return bend->mark == bend->node_mark && !bend->has_changed && bend->packing >= 0.99f &&
           v3_length(node->velocity) < 0.1f * rope->def.radius &&
           v3_distance(node->position, bend->place) < 1e-3f * rope->def.radius;
}

static void lull_wrap(const pl_rope *rope, pl_anchor *first, const pl_anchor *last)
{
    pl_anchor *keeper = first + LIVE_MARGIN;
    pl_dormancy dormant = {.tension = pl_max(first[-1].tension, last->tension)};
    for (const pl_anchor *bend = keeper; bend < last - LIVE_MARGIN; bend++) {
        if (!pl_has_node(bend) || bend[1].node != bend->node + 1 || !is_still(rope, bend)) {
            return;
        }
        if (bend > keeper) {
            dormant.count++;
            dormant.angle += bend->angle;
            dormant.exponent += bend->friction * bend->angle;
            dormant.length += pl_piece_length(bend);
        }
    }
    for (pl_anchor *bend = keeper + 1; bend <= keeper + dormant.count; bend++) {
        bend->from = bend->place;
        bend->slide = bend->coupling = 0;
        bend->is_fresh = bend->is_blocked = false;
    }
    keeper->dormant = dormant;
}

void pl_rope_lull_bends(pl_rope *rope)
{
    if (!rope->path_is_settled || rope->growth != 1) {
        return;
    }
    PL_FOR_ANCHORS (rope, first) {
        pl_anchor *last = pl_gate_end(rope, first);
        if (pl_is_loaded(first) && first->motion == PLUMB_MOTION_STATIC && first->flow == 0 &&
            last - first > 2 * LIVE_MARGIN + FEWEST_DORMANT &&
            pl_wrap_keeper(first, last) == NULL) {
            lull_wrap(rope, first, last);
        }
        first = last;
    }
}

void pl_rope_rouse_bends(pl_rope *rope)
{
    for (pl_anchor *anchor = pl_first_anchor(rope); anchor < pl_last_anchor(rope);) {
        pl_anchor *next = pl_next_live(anchor);
        anchor->dormant = (pl_dormancy){0};
        anchor = next;
    }
}
