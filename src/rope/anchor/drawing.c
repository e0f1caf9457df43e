#include "rope/anchor/drawing.h"

#include "rope/anchor/grip.h"

/* The slack that is left, since an exactly taut rope pulls hard by its own weight. */
#define EASE 0.002f

/* How much more rope a point needs toward an anchor, to reach the hand. It may have some to spare.
 */
static float rope_lacking(const pl_anchor *anchor, double mark, plumb_vec3 point, plumb_vec3 hand)
{
    float rest = (float)fabs(mark - anchor->mark);
    if (pl_is_free_end(anchor)) {
        return -rest;
    }
    float distance = v3_distance(anchor->place, hand);
    float lacking = distance - pl_max(rest, v3_distance(anchor->place, point));
    return lacking + pl_clamp(lacking, 0, EASE * distance);
}

double pl_mark_within_reach(const pl_rope *rope, double mark, plumb_vec3 point, plumb_vec3 hand)
{
    const pl_anchor *after = &rope->anchors.items[pl_rope_index_for(rope, mark)];
    float behind = rope_lacking(after - 1, mark, point, hand);
    float ahead = rope_lacking(after, mark, point, hand);
    float forth = pl_max(pl_min(behind, -ahead), 0);
    float back = pl_max(pl_min(ahead, -behind), 0);
    return mark + (double)(forth - back);
}

/* From a grip to the next guide that way; without end before a free tail. */
static float slack_beside(const pl_anchor *grip, int32_t way)
{
    float slack = 0;
    const pl_anchor *far = grip;
    do {
        const pl_anchor *piece = way > 0 ? far : far - 1;
        slack += pl_piece_rest(piece) - pl_piece_length(piece);
        far += way;
    } while (pl_is_slack_bend(far));
    return pl_is_free_end(far) ? INFINITY : pl_max(slack, 0);
}

/* How far a grip's point can go in a direction before the rope on one side is taut. */
static float free_travel(const pl_anchor *grip, int32_t way, plumb_vec3 direction)
{
    plumb_vec3 piece = v3_sub(grip->place, grip[way].place);
    float slack = slack_beside(grip, way);
    float outward = v3_dot(piece, direction);
    return sqrtf(outward * outward + slack * (slack + 2 * v3_length(piece))) - outward;
}

static void pace_grip(pl_anchor *grip, float dt)
{
    float left = v3_length(grip->held.lag);
    plumb_vec3 direction = v3_unit_or(v3_neg(grip->held.lag), v3_zero());
    float free = pl_min(free_travel(grip, -1, direction), free_travel(grip, 1, direction));
    float hauling = pl_min(grip->held.hauling_speed + PL_CLIMBING_ACCELERATION * dt,
                           sqrtf(2 * PL_CLIMBING_ACCELERATION * pl_max(left - free, 0)));
    grip->held.hauling_speed = free < PL_DRAWING_SPEED * dt ? hauling : 0;
    grip->held.drawing_speed = pl_min(pl_max(free / dt, hauling), PL_DRAWING_SPEED);
}

void pl_rope_pace_drawing(pl_rope *rope, float dt)
{
    PL_FOR_ANCHORS (rope, anchor) {
        if (!v3_is_zero(pl_lag_of(anchor))) {
            pace_grip(anchor, dt);
        }
    }
}
