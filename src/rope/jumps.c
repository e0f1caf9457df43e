/* Holds that are teleported take their rope along, as far as the next hold or wrap. */
#include "rope/anchor/readings.h"
#include "rope/guides.h"

/* A rope that turns round a body by more than the first, in radians, is caught on it if the hold is
 * left within reach of it. By more than the second, it is so anyway. */
#define CATCHING_ANGLE 1.0f
#define HOLDING_ANGLE 2.5f

enum { SETTLING_STEPS = 3 };

/* No wrap could stay through a jump that is longer than its rope. */
static bool stays_behind(const pl_rope *rope, const pl_context *context, const pl_anchor *bend,
                         const pl_anchor *hold)
{
    const pl_winding *winding = pl_rope_winding_on(rope, bend->body);
    bool is_in_reach =
        v3_distance(hold->target, bend->place) < (float)fabs(hold->mark - bend->mark);
    if (!winding || winding->angle < (is_in_reach ? CATCHING_ANGLE : HOLDING_ANGLE) ||
        v3_length(hold->from) > rope->length || bend->body.bits == hold->body.bits) {
        return false;
    }
    plumb_pose pose = pl_body_state(context, bend->body).pose;
    return pl_bend_shift(rope, bend, pose) < v3_length(hold->from) / 2;
}

/* The last node on one side of a hold that may go along with it. */
typedef struct reach {
    uint32_t node;
    bool is_free;
} reach;

static reach reach_of(const pl_rope *rope, const pl_context *context, const pl_anchor *hold,
                      int way)
{
    if (hold == (way < 0 ? pl_first_anchor(rope) : pl_last_anchor(rope))) {
        return (reach){hold->node, true};
    }
    const pl_anchor *other = hold + way;
    while (pl_is_bend(other) && !stays_behind(rope, context, other, hold)) {
        other += way;
    }
    if (pl_has_node(other)) {
        return (reach){other->node, pl_is_free_end(other)};
    }
    pl_cursor cursor = pl_cursor_of(&rope->current);
    uint32_t link = pl_rope_seek(rope, &cursor, other->mark).link;
    return (reach){way < 0 ? pl_min_u32(link + 1, hold->node) : pl_max_u32(link, hold->node),
                   false};
}

/* A node goes by less, the nearer it is to where the rope stays. As in a frame's teleport, the
 * previous nodes go too, so that no blended read lies between the two places. */
static void follow_jump(pl_rope *rope, const pl_context *context, const pl_anchor *hold)
{
    reach before = reach_of(rope, context, hold, -1);
    reach after = reach_of(rope, context, hold, 1);
    for (uint32_t i = before.node; i <= after.node; i++) {
        reach side = i < hold->node ? before : after;
        float share = i == hold->node || side.is_free
                          ? 1
                          : ((float)i - (float)side.node) / ((float)hold->node - (float)side.node);
        pl_node *node = &rope->current.nodes[i];
        node->position = v3_add_scaled(node->position, hold->from, share);
        node = &rope->previous.nodes[i];
        node->position = v3_add_scaled(node->position, hold->from, share);
    }
    rope->steps_to_settle = before.is_free && after.is_free ? 0 : SETTLING_STEPS;
}

void pl_rope_follow_jumps(pl_rope *rope, const pl_context *context)
{
    PL_FOR_ANCHORS (rope, hold) {
        if (pl_is_hold(hold) && !v3_is_zero(hold->from)) {
            follow_jump(rope, context, hold);
        }
    }
    pl_rope_drop_bends(rope);
    pl_rope_summarize(rope);
}
