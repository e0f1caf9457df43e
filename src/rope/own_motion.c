#include "rope/own_motion.h"

static float sway_of(const pl_node *first, const pl_node *last)
{
    uint32_t links = (uint32_t)(last - first);
    uint32_t middle = links / 2;
    plumb_vec3 led = v3_lerp(first->velocity, last->velocity, (float)middle / (float)links);
    return v3_distance(first[middle].velocity, led);
}

static plumb_bounds survey_stretches(const pl_rope *rope, pl_own_motion *motion)
{
    const pl_node *nodes = rope->current.nodes;
    plumb_bounds velocities = bounds_empty();
    motion->slack_bounds = bounds_empty();
    for (pl_anchor *first = pl_first_anchor(rope), *last = NULL; first < pl_last_anchor(rope);
         first = last) {
        last = first->dormant.count > 0 ? pl_next_live(first) : pl_next_with_node(first);
        if (first->strung == 0 && first->dormant.count == 0) {
            for (uint32_t i = first->node; i <= last->node; i++) {
                motion->slack_bounds = bounds_include(motion->slack_bounds, nodes[i].position);
                velocities = bounds_include(velocities, nodes[i].velocity);
            }
        } else if (last->node > first->node + 1 + first->dormant.count) {
            motion->has_taut_stretch = true;
            motion->sway = pl_max(motion->sway, sway_of(&nodes[first->node], &nodes[last->node]));
        }
    }
    return velocities;
}

pl_own_motion pl_rope_own_motion(const pl_rope *rope)
{
    pl_own_motion motion = {.slack_bounds = rope->summary.bounds};
    plumb_bounds velocities =
        rope->bears_only_itself ? rope->summary.velocities : survey_stretches(rope, &motion);
    if (velocities.min.x <= velocities.max.x) {
        plumb_vec3 middle = v3_add(rope->current.origin, bounds_center(motion.slack_bounds));
        motion.slack_speed = pl_fastest_against(velocities, pl_velocity_at(&rope->frame, middle));
    }
    return motion;
}
