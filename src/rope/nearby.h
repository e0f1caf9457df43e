/* A step's copy of what lies near each rope, so that the workers never call the host. */
#ifndef PL_ROPE_NEARBY_H
#define PL_ROPE_NEARBY_H

#include "base/context.h"
#include "geometry/solid.h"
#include "geometry/tree.h"

/* Links are culled, and go through the narrow phase, in runs of this many. */
#define PL_RUN_LINKS PL_MAX_LANES

/* A few metres of a rope, in whole runs, and the box in rope space that its nodes keep to in this
 * step. All that the rope could touch from there was gathered. */
typedef struct pl_section {
    uint32_t first_link, end_link;
    plumb_bounds region;
} pl_section;

/* What a rope's contacts did to a neighbour in one step. */
typedef struct pl_push {
    plumb_vec3 impulse, turn; /* the turn is about its centre of mass */
    bool is_touching;         /* or all but */
    /* The contact that pressed hardest, in rope space. */
    float force;
    uint32_t link;
    float share;
    plumb_vec3 point, normal;
} pl_push;

/* A body near a section. Its state and its solids are in rope space, as they are after the step. */
typedef struct pl_neighbor {
    plumb_body_id body;
    uint32_t request;
    uint32_t first_link, end_link;
    plumb_body_state state;
    plumb_bounds swept; /* all of it, all through the step */
    float friction;     /* against this rope */
    bool is_moving;
    uint32_t first_solid;
    const pl_solid *solids;
    pl_tree tree; /* over its solids */

    /* For the workers: what takes a point that rides on it, from the start and from the end of the
     * substep, to the end of the step. */
    plumb_pose from_start, from_end;
    bool was_found; /* some contact with it, in this step */
    pl_push push;
} pl_neighbor;

/* What takes a point that rides on the neighbour through the last `seconds` of the step. */
static inline plumb_pose pl_neighbor_to_end(const pl_neighbor *neighbor, float seconds)
{
    const plumb_body_state *state = &neighbor->state;
    plumb_quat turn = quat_of_turn(v3_scale(state->spin, seconds));
    plumb_vec3 travel = v3_scale(state->velocity, seconds);
    plumb_vec3 center = v3_sub(state->center, travel);
    return pose_of(v3_add(v3_sub(center, quat_rotate(turn, center)), travel), turn);
}

typedef struct pl_nearby {
    pl_section *sections; /* the rope's own */
    pl_neighbor *neighbors;
    uint32_t section_count, neighbor_count;
    plumb_bounds holds; /* round their targets */
    bool any_moves;
} pl_nearby;

#endif
