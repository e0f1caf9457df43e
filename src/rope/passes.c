/* Where a hold lies inside a solid, the rope near it passes through that one solid, and goes on
 * doing so after a release until the two have parted. So does a rope that is crushed, while the
 * other solid is there. */
#include "geometry/sweep.h"
#include "rope/rope.h"

/* A hold nearer than this share of the rope's radius counts as inside. */
#define INSIDE_SHARE 0.5f
/* In radii: links have parted from a solid beyond the first, and one beyond the second leaves them
 * room to get out of another. */
#define PARTED 0.9f
#define JAW_REACH 4.0f
/* In metres. */
#define DEEPEST_IN_MESH 0.2f

/* Room for the passes that the workers begin in one step. */
enum { SPARE_PASSES = 4 };

static void widen(const pl_rope *rope, pl_pass *pass, float before, float after)
{
    const pl_node *nodes = rope->current.nodes;
    while (pass->first_link > 0 && before > 0) {
        before -= nodes[--pass->first_link].rest;
    }
    while (pass->end_link + 1 < rope->node_count && after > 0) {
        after -= nodes[pass->end_link++].rest;
    }
}

/* A hold this deep lets the rope out at a box's corner, and no further. */
static pl_pass pass_about(const pl_rope *rope, uint32_t node, float depth)
{
    float reach = 2 * (depth + rope->def.radius);
    pl_pass pass = {.first_link = node, .end_link = node, .is_held = 1};
    widen(rope, &pass, reach, reach);
    return pass;
}

static bool meet(const pl_pass *old, const pl_pass *pass)
{
    return old->key == pass->key && !old->is_held && old->first_link <= pass->end_link &&
           pass->first_link <= old->end_link;
}

static void add_pass(pl_rope *rope, pl_context *context, pl_pass pass)
{
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        pl_pass *old = &rope->passes.items[i];
        if (meet(old, &pass)) {
            *old = pass;
            return;
        }
    }
    pl_had_room(context, PL_PUSH(&context->memory, rope->passes, pass));
}

bool pl_rope_pass_through(pl_rope *rope, uint32_t key, uint32_t link)
{
    /* The links beside it would be wedged under the solid's edge. */
    pl_pass pass = pass_about(rope, link, 0);
    pass.end_link = pass_about(rope, link + 1, 0).end_link;
    pass.key = key;
    pass.is_held = 0;
    pass.was_crushed = 1;
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        pl_pass *old = &rope->passes.items[i];
        if (meet(old, &pass)) {
            old->first_link = pl_min_u32(old->first_link, pass.first_link);
            old->end_link = pl_max_u32(old->end_link, pass.end_link);
            return true;
        }
    }
    if (rope->passes.count >= rope->pass_limit) {
        return false;
    }
    rope->passes.items[rope->passes.count++] = pass;
    return true;
}

/* The nodes are as the step begins, and the solid as it ends. */
static bool is_inside(const pl_rope *rope, uint32_t node, plumb_pose to_end, const pl_solid *solid)
{
    wide3 point = w3_all(pose_apply(to_end, rope->current.nodes[node].position));
    return PL_WIDE(pl_nearest_on_solid)(solid, &point).distance < INSIDE_SHARE * rope->def.radius;
}

static void reach_the_surface(const pl_rope *rope, pl_pass *pass, plumb_pose to_end,
                              const pl_solid *solid)
{
    while (pass->first_link > 0 && is_inside(rope, pass->first_link, to_end, solid)) {
        pass->first_link--;
    }
    while (pass->end_link + 1 < rope->node_count &&
           is_inside(rope, pass->end_link, to_end, solid)) {
        pass->end_link++;
    }
}

static bool pierces(const pl_rope *rope, const pl_pass *links, plumb_pose to_end,
                    const pl_triangle *face)
{
    for (uint32_t i = links->first_link; i < links->end_link; i++) {
        plumb_vec3 from = pose_apply(to_end, rope->current.nodes[i].position);
        plumb_vec3 to = pose_apply(to_end, rope->current.nodes[i + 1].position);
        float start = v3_dot(v3_sub(from, face->corners[0]), face->normal);
        float end = v3_dot(v3_sub(to, face->corners[0]), face->normal);
        bool is_within = (start <= 0) != (end <= 0);
        for (uint32_t k = 0; is_within && k < 3; k++) {
            plumb_vec3 edge = v3_sub(face->corners[(k + 1) % 3], face->corners[k]);
            plumb_vec3 point = v3_sub(v3_lerp(from, to, start / (start - end)), face->corners[k]);
            is_within = v3_dot(v3_cross(edge, point), face->normal) >= -1e-5f * v3_dot(edge, edge);
        }
        if (is_within) {
            return true;
        }
    }
    return false;
}

/* A mesh has no inside. A hold counts as in one if it lies just behind a face that the rope near it
 * goes through, and then that rope passes through all the faces near by. */
static void pass_through_mesh(pl_rope *rope, pl_context *context, const pl_neighbor *neighbor,
                              const pl_anchor *hold, float dt)
{
    plumb_bounds box = bounds_of(hold->target, hold->target);
    wide3 point = w3_all(hold->target);
    float depth = -1;
    uint32_t item = 0;
    for (uint32_t cursor = PL_TREE_START;
         pl_tree_next(neighbor->tree, bounds_grow(box, DEEPEST_IN_MESH), &cursor, &item);) {
        const pl_solid *solid = &neighbor->solids[item];
        if (solid->kind != PL_SOLID_TRIANGLE ||
            v3_dot(v3_sub(hold->target, solid->triangle.corners[0]), solid->triangle.normal) > 0) {
            continue;
        }
        float distance = PL_WIDE(pl_nearest_on_solid)(solid, &point).distance;
        pl_pass links = pass_about(rope, hold->node, DEEPEST_IN_MESH);
        if (distance > depth && distance < DEEPEST_IN_MESH &&
            pierces(rope, &links, pl_neighbor_to_end(neighbor, dt), &solid->triangle)) {
            depth = distance;
        }
    }
    if (depth < 0) {
        return;
    }
    pl_pass pass = pass_about(rope, hold->node, depth + rope->def.radius);
    box = bounds_grow(box, 2 * depth + 5 * rope->def.radius + pl_rope_spacing(rope));
    for (uint32_t cursor = PL_TREE_START; pl_tree_next(neighbor->tree, box, &cursor, &item);) {
        if (neighbor->solids[item].kind == PL_SOLID_TRIANGLE) {
            pass.key = neighbor->solids[item].key;
            add_pass(rope, context, pass);
        }
    }
}

static void find_passes(pl_rope *rope, pl_context *context, const pl_neighbor *neighbor,
                        const pl_anchor *hold, plumb_vec3 place, float dt)
{
    plumb_bounds box = bounds_grow(bounds_of(place, place), rope->def.radius);
    wide3 point = w3_all(place);
    uint32_t item = 0;
    for (uint32_t cursor = PL_TREE_START; pl_tree_next(neighbor->tree, box, &cursor, &item);) {
        const pl_solid *solid = &neighbor->solids[item];
        if (solid->kind == PL_SOLID_TRIANGLE) {
            continue;
        }
        float distance = PL_WIDE(pl_nearest_on_solid)(solid, &point).distance;
        if (distance < INSIDE_SHARE * rope->def.radius) {
            pl_pass pass = pass_about(rope, hold->node, -distance);
            pass.key = solid->key;
            if (pl_threads_solid(hold, distance, rope->def.radius)) {
                reach_the_surface(rope, &pass, pl_neighbor_to_end(neighbor, dt), solid);
            }
            /* Rope that slides toward a hand must be let in. */
            float coming = hold->kind == PLUMB_ANCHOR_GRIP && hold->flow != 0
                               ? fabsf(hold->flow) * dt + 2 * rope->def.radius
                               : 0;
            widen(rope, &pass, hold->flow > 0 ? coming : 0, hold->flow < 0 ? coming : 0);
            add_pass(rope, context, pass);
        }
    }
}

static bool touches(const pl_rope *rope, const pl_pass *pass, const pl_neighbor *neighbor,
                    const pl_solid *solid, float distance, float dt)
{
    plumb_pose to_end = pl_neighbor_to_end(neighbor, dt);
    for (uint32_t i = pass->first_link; i < pass->end_link; i++) {
        const pl_node *node = &rope->current.nodes[i];
        pl_segments link = {.ends = {w3_all(pose_apply(to_end, node->position)),
                                     w3_all(pose_apply(to_end, node[1].position))}};
        PL_WIDE(pl_segments_measure)(&link, solid);
        pl_separation plane = PL_WIDE(pl_separate)(solid, &link, true, 1.1f * distance);
        if (pl_min(plane.gaps[0], plane.gaps[1]) < distance) {
            return true;
        }
    }
    return false;
}

static bool touches_solid(const pl_rope *rope, const pl_pass *pass, bool its_own, float dt)
{
    float distance = (its_own ? PARTED : JAW_REACH) * rope->def.radius;
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        for (uint32_t item = 0; item < neighbor->tree.count; item++) {
            const pl_solid *solid = &neighbor->solids[item];
            if ((solid->key == pass->key) == its_own &&
                touches(rope, pass, neighbor, solid, distance, dt)) {
                return true;
            }
        }
    }
    return false;
}

static bool goes_on(const pl_rope *rope, const pl_pass *pass, float dt)
{
    return pass->is_held || (touches_solid(rope, pass, true, dt) &&
                             (!pass->was_crushed || touches_solid(rope, pass, false, dt)));
}

/* Where a grip is drawing its node to. */
static plumb_vec3 hand_of(const pl_anchor *hold) { return v3_sub(hold->target, pl_lag_of(hold)); }

void pl_rope_bound_holds(pl_rope *rope)
{
    plumb_bounds bounds = bounds_empty();
    PL_FOR_ANCHORS (rope, hold) {
        if (pl_is_hold(hold)) {
            bounds = bounds_include(bounds_include(bounds, hold->target), hand_of(hold));
        }
    }
    rope->nearby.holds = bounds;
}

static bool is_convex(const pl_neighbor *neighbor)
{
    return neighbor->tree.count == 1 && neighbor->solids->kind != PL_SOLID_TRIANGLE;
}

static bool may_hide_a_hold(const pl_rope *rope, const pl_neighbor *neighbor)
{
    float reach = pl_max(rope->def.radius, is_convex(neighbor) ? 0 : DEEPEST_IN_MESH);
    return bounds_overlap(bounds_grow(rope->nearby.holds, reach), pl_tree_bounds(neighbor->tree));
}

static void pass_at_hold(pl_rope *rope, pl_context *context, const pl_neighbor *neighbor,
                         const pl_anchor *hold, float dt)
{
    if (neighbor->body.bits == hold->body.bits && !v3_is_zero(pl_lag_of(hold))) {
        find_passes(rope, context, neighbor, hold, hand_of(hold), dt);
    }
    find_passes(rope, context, neighbor, hold, hold->target, dt);
    if (!is_convex(neighbor)) {
        pass_through_mesh(rope, context, neighbor, hold, dt);
    }
}

void pl_rope_update_passes(pl_rope *rope, pl_context *context, float dt)
{
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        rope->passes.items[i].is_held = 0;
    }
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        if (!may_hide_a_hold(rope, neighbor)) {
            continue;
        }
        PL_FOR_ANCHORS (rope, hold) {
            if (pl_is_hold(hold) && hold->node >= neighbor->first_link &&
                hold->node <= neighbor->end_link) {
                pass_at_hold(rope, context, neighbor, hold, dt);
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        pl_pass pass = rope->passes.items[i];
        if (goes_on(rope, &pass, dt)) {
            rope->passes.items[kept++] = pass;
        }
    }
    rope->passes.count = kept;
    bool has_room =
        rope->nearby.neighbor_count > 1 &&
        pl_had_room(context, PL_RESERVE(&context->memory, rope->passes, kept + SPARE_PASSES));
    rope->pass_limit = has_room ? kept + SPARE_PASSES : 0;
}
