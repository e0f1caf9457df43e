#include "rope/movers.h"

#include "base/sort.h"

/* A leaf is this much larger than its rope's reach, so that it seldom needs refitting. */
#define LEAF_MARGIN 0.25f
/* A body slower than this, in m/s, is at rest. */
#define JOSTLING_SPEED 0.002f

enum { REFITS_PER_ROPE = 16 };

void pl_movers_free(pl_movers *movers, pl_memory *memory)
{
    PL_FREE(memory, movers->traits);
    PL_FREE(memory, movers->meetings);
    PL_FREE(memory, movers->boxes);
    PL_FREE(memory, movers->leaves);
}

static pl_tree tree_of(const pl_movers *movers)
{
    return (pl_tree){movers->boxes.items, movers->leaves.count};
}

static bool rebuild(pl_movers *movers, pl_memory *memory, const pl_pool *ropes)
{
    if (!PL_RESERVE(memory, movers->boxes, pl_tree_size(ropes->count)) ||
        !PL_RESERVE(memory, movers->leaves, ropes->count)) {
        return false;
    }
    plumb_bounds all = bounds_empty();
    pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(ropes, &cursor));) {
        all = bounds_include(all, bounds_center(rope->reach));
    }
    movers->leaves.count = 0;
    for (uint32_t cursor = 0; (rope = pl_pool_next(ropes, &cursor));) {
        uint32_t rank = pl_morton_rank(bounds_center(rope->reach), all);
        movers->leaves.items[movers->leaves.count++] = pl_sort_key(rank, rope->id);
    }
    pl_sort(movers->leaves.items, movers->leaves.count);
    for (uint32_t leaf = 0; leaf < movers->leaves.count; leaf++) {
        rope = pl_pool_find(ropes, pl_key_index(movers->leaves.items[leaf]));
        rope->leaf = leaf;
        *pl_tree_leaf(tree_of(movers), leaf) = bounds_grow(rope->reach, LEAF_MARGIN);
    }
    pl_tree_build(tree_of(movers));
    movers->refits = 0;
    movers->is_stale = false;
    return true;
}

float pl_speed_within(const plumb_body_state *body, plumb_bounds box, plumb_vec3 velocity)
{
    float at_center = v3_distance(pl_velocity_at(body, bounds_center(box)), velocity);
    return at_center + v3_length(body->spin) * v3_length(bounds_size(box)) / 2;
}

plumb_bounds pl_swept_bounds(const plumb_body_state *body, plumb_bounds bounds, float dt)
{
    plumb_vec3 farthest =
        v3_max(v3_sub(bounds.max, body->center), v3_sub(body->center, bounds.min));
    float turn = pl_min(v3_length(body->spin) * dt, 2);
    bounds = bounds_grow(bounds, turn * v3_length(farthest));
    return bounds_join(bounds, bounds_shift(bounds, v3_scale(body->velocity, -dt)));
}

bool pl_movers_begin(pl_movers *movers, pl_context *context, const pl_pool *ropes, float dt)
{
    uint32_t count = ropes->count > 0 ? context->awake.count : 0;
    movers->meetings.count = movers->traits.count = 0;
    movers->is_stale |= count == 0 || movers->refits > REFITS_PER_ROPE * ropes->count;
    if (count == 0 || !pl_had_room(context, PL_RESERVE(&context->memory, movers->traits, count) &&
                                                (!movers->is_stale ||
                                                 rebuild(movers, &context->memory, ropes)))) {
        movers->is_stale = true;
        return false;
    }
    movers->traits.count = count;
    context->host.read_traits(context->host.context, context->awake.items, count,
                              movers->traits.items);
    for (uint32_t i = 0; i < count; i++) {
        plumb_bounds *bounds = &movers->traits.items[i].bounds;
        *bounds = pl_swept_bounds(&context->awake_states.items[i], *bounds, dt);
    }
    return true;
}

bool pl_movers_have(const pl_movers *movers, const pl_rope *rope)
{
    return movers->is_stale ||
           bounds_contain(*pl_tree_leaf(tree_of(movers), rope->leaf), rope->reach);
}

void pl_movers_cover(pl_movers *movers, pl_rope *rope)
{
    plumb_bounds *leaf = pl_tree_leaf(tree_of(movers), rope->leaf);
    if (!bounds_contain(*leaf, rope->reach)) {
        *leaf = bounds_grow(rope->reach, LEAF_MARGIN);
        pl_tree_refit(tree_of(movers), rope->leaf);
        movers->refits++;
    }
}

pl_rope *pl_movers_next_rope(const pl_movers *movers, const pl_pool *ropes, uint32_t mover,
                             uint32_t *cursor)
{
    const plumb_body_traits *body = &movers->traits.items[mover];
    uint32_t leaf = 0;
    while (pl_tree_next(tree_of(movers), body->bounds, cursor, &leaf)) {
        pl_rope *rope = pl_pool_find(ropes, pl_key_index(movers->leaves.items[leaf]));
        if ((rope->def.collision_mask >> body->layer & 1) &&
            bounds_overlap(rope->reach, body->bounds)) {
            return rope;
        }
    }
    return NULL;
}

bool pl_rope_is_jostled(const pl_rope *rope, const plumb_body_state *body, plumb_bounds swept)
{
    const pl_line *line = &rope->current;
    swept = bounds_grow(swept, 1.5f * rope->def.radius);
    for (uint32_t i = 0; i + 1 < rope->node_count; i++) {
        plumb_vec3 place = pl_node_place(line, i);
        plumb_bounds link = bounds_include(bounds_of(place, place), pl_node_place(line, i + 1));
        if (bounds_overlap(link, swept) &&
            v3_distance(pl_velocity_at(body, place), pl_velocity_at(&rope->frame, place)) >
                JOSTLING_SPEED) {
            return true;
        }
    }
    return false;
}
