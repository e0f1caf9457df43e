#include "rope/anchor/drawing.h"

#include "rope/anchor/grip.h"
#include "rope/load/gates.h"
#include "rope/load/spans.h"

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

/* The friction that rope must pass to come from beyond an anchor, as an exponent; without end if
 * none can come. */
static float resistance_from(const pl_rope *rope, const pl_anchor *anchor, int32_t way)
{
    float exponent = 0;
    for (; pl_is_bend(anchor); anchor += way) {
        exponent += anchor->friction * anchor->angle;
    }
    bool can_give = anchor->motion == PLUMB_MOTION_DYNAMIC || pl_is_tracked(anchor) ||
                    (anchor == pl_first_anchor(rope) && pl_spool_is_live(rope));
    return can_give || pl_is_free_end(anchor) ? exponent : INFINITY;
}

double pl_mark_within_reach(const pl_rope *rope, double mark, plumb_vec3 point, plumb_vec3 hand)
{
    const pl_anchor *after = &rope->anchors.items[pl_rope_index_for(rope, mark)];
    const pl_anchor *before = after - 1;
    float behind = rope_lacking(before, mark, point, hand);
    float ahead = rope_lacking(after, mark, point, hand);
    float resistances[2] = {resistance_from(rope, before, -1), resistance_from(rope, after, 1)};
    /* The easier side gives more than its slack. */
    float from_behind = resistances[0] < resistances[1] ? (float)(mark - before->mark) / 2 : 0;
    float from_ahead = resistances[1] < resistances[0] ? (float)(after->mark - mark) / 2 : 0;
    float forth = pl_clamp(behind, 0, pl_max(-ahead, from_ahead));
    float back = pl_clamp(ahead, 0, pl_max(-behind, from_behind));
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
