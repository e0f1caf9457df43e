#include "rope/gather.h"

#include <string.h>

/* A section is about this long, so that a long rope gathers only what is near it. */
#define SECTION_LENGTH 6.0f
/* Nodes may go this much further than their speeds say, in m/s. */
#define SPARE_SPEED 6.0f
/* How near a solid has to be to matter, in radii of the rope. */
#define NEARNESS 1.5f

void pl_gather_free(pl_gather *gather, pl_memory *memory)
{
    PL_FREE(memory, gather->requests);
    PL_FREE(memory, gather->owners);
    PL_FREE(memory, gather->neighbors);
    PL_FREE(memory, gather->solids);
    PL_FREE(memory, gather->faces);
    PL_FREE(memory, gather->boxes);
}

void pl_gather_begin(pl_gather *gather, pl_context *context)
{
    gather->context = context;
    gather->requests.count = gather->owners.count = 0;
    gather->neighbors.count = gather->solids.count = gather->faces.count = 0;
}

/* A whip can give a node as much speed again as the nodes differ by. */
static plumb_bounds region_of(const pl_rope *rope, plumb_bounds nodes, plumb_bounds velocities,
                              float dt)
{
    float gain = v3_length(rope->summary.mean_gravity) * dt + fabsf(rope->length_rate);
    float speed = SPARE_SPEED + gain + v3_length(bounds_size(velocities)) + 2 * rope->mover_speed;
    plumb_bounds coasting = bounds_of(v3_add_scaled(nodes.min, velocities.min, dt),
                                      v3_add_scaled(nodes.max, velocities.max, dt));
    return bounds_grow(bounds_join(nodes, coasting), speed * dt);
}

static plumb_bounds in_world(const pl_rope *rope, plumb_bounds region)
{
    return bounds_shift(bounds_grow(region, NEARNESS * rope->def.radius), rope->current.origin);
}

plumb_bounds pl_rope_coasting_reach(const pl_rope *rope, float dt)
{
    return in_world(rope, region_of(rope, rope->summary.bounds, rope->summary.velocities, dt));
}

/* A routine rope's guides stay where they are. */
static plumb_bounds velocities_in_step(const pl_rope *rope, float dt)
{
    plumb_bounds velocities = rope->summary.velocities;
    if (rope->is_routine) {
        return velocities;
    }
    PL_FOR_ANCHORS (rope, guide) {
        if (pl_is_guide(guide)) {
            plumb_vec3 way = v3_sub(guide->target, rope->current.nodes[guide->node].position);
            velocities = bounds_include(velocities, v3_scale(way, 1 / dt));
        }
    }
    return velocities;
}

void pl_rope_make_sections(pl_rope *rope, uint32_t simd, float dt)
{
    static pl_line_bounder *const bounders[] = PL_WIDE_TABLE(pl_line_bounds);
    plumb_bounds velocities = velocities_in_step(rope, dt);
    plumb_bounds whole = region_of(rope, rope->summary.bounds, velocities, dt);
    rope->reach = in_world(rope, whole);
    uint32_t links = rope->node_count - 1;
    float fitting = pl_min(SECTION_LENGTH / rope->length, 1) * (float)links;
    uint32_t stride = ((uint32_t)fitting / PL_RUN_LINKS + 1) * PL_RUN_LINKS;
    pl_nearby *nearby = &rope->nearby;
    for (uint32_t first = 0; first < links; first += stride) {
        uint32_t end = pl_min_u32(first + stride, links);
        plumb_bounds region =
            stride >= links
                ? whole
                : region_of(rope, bounders[simd](&rope->current, first, end), velocities, dt);
        nearby->sections[nearby->section_count++] = (pl_section){first, end, region};
    }
}

/* The box that holds whatever of a body was within the given one at any time in the step. */
static plumb_bounds carried_to_end(const plumb_body_state *body, plumb_bounds box, float dt)
{
    plumb_body_state backward = *body;
    backward.velocity = v3_neg(body->velocity);
    return pl_swept_bounds(&backward, box, dt);
}

static void ask(pl_gather *gather, pl_outline *outline, uint32_t section, plumb_body_id body,
                plumb_bounds bounds)
{
    pl_memory *memory = &gather->context->memory;
    uint32_t count = gather->requests.count;
    if (pl_had_room(gather->context, PL_RESERVE(memory, gather->requests, count + 1) &&
                                         PL_RESERVE(memory, gather->owners, count + 1))) {
        gather->requests.items[count] =
            (plumb_gather_request){bounds, outline->collision_mask, body};
        gather->owners.items[count] = (pl_request_owner){outline, section};
        gather->requests.count = gather->owners.count = count + 1;
    }
}

void pl_gather_request(pl_gather *gather, const pl_movers *movers, pl_outline *outline, float dt)
{
    if (outline->is_ready && outline->has_one_section) {
        ask(gather, outline, 0, (plumb_body_id){0}, outline->reach);
        return;
    }
    const pl_context *context = gather->context;
    const pl_rope *rope = outline->rope;
    for (uint32_t i = 0; i < rope->nearby.section_count; i++) {
        plumb_bounds box = in_world(rope, rope->nearby.sections[i].region);
        ask(gather, outline, i, (plumb_body_id){0}, box);
        for (uint32_t next = rope->first_meeting; next > 0;) {
            pl_meeting meeting = movers->meetings.items[next - 1];
            if (bounds_overlap(box, movers->traits.items[meeting.mover].bounds)) {
                ask(gather, outline, i, context->awake.items[meeting.mover],
                    carried_to_end(&context->awake_states.items[meeting.mover], box, dt));
            }
            next = meeting.next;
        }
    }
}

static void take_body(void *context, uint32_t request, plumb_body_id body)
{
    pl_gather *gather = context;
    gather->is_dropping =
        !pl_had_room(gather->context, PL_RESERVE(&gather->context->memory, gather->neighbors,
                                                 gather->neighbors.count + 1));
    if (!gather->is_dropping) {
        pl_neighbor *neighbor = &gather->neighbors.items[gather->neighbors.count++];
        neighbor->body = body;
        neighbor->request = request;
        neighbor->first_solid = gather->solids.count;
        neighbor->tree.count = 0;
    }
}

static uint32_t mix_key(uint32_t key, uint32_t word)
{
    key = (key ^ word) * 0x9E3779B1u;
    return key ^ (key >> 15);
}

/* Room for some more solids of the present body; or null. */
static pl_solid *add_solids(pl_gather *gather, uint32_t count, uint32_t part)
{
    size_t wanted = (size_t)gather->solids.count + count;
    if (gather->is_dropping || count == 0 ||
        !pl_had_room(gather->context,
                     PL_RESERVE(&gather->context->memory, gather->solids, wanted))) {
        return NULL;
    }
    pl_neighbor *neighbor = &gather->neighbors.items[gather->neighbors.count - 1];
    pl_solid *solids = gather->solids.items + gather->solids.count;
    for (uint32_t i = 0; i < count; i++) {
        solids[i].key = mix_key(mix_key(1, neighbor->body.bits), part);
    }
    gather->solids.count += count;
    neighbor->tree.count += count;
    return solids;
}

static void take_shape(void *context, uint32_t part, const plumb_shape *shape,
                       const plumb_pose *pose)
{
    pl_solid *solid = add_solids(context, 1, part);
    if (solid) {
        pl_solid_of_shape(solid, shape, pose);
    }
}

static void take_triangles(void *context, uint32_t part, const plumb_vec3 *corners, uint32_t count)
{
    pl_solid *solids = add_solids(context, count, part);
    for (uint32_t i = 0; solids && i < count; i++) {
        solids[i].kind = PL_SOLID_TRIANGLE;
        uint32_t words[9];
        memcpy(words, corners + 3 * (size_t)i, sizeof words);
        memcpy(solids[i].triangle.corners, words, sizeof words);
        for (uint32_t word = 0; word < 9; word++) {
            solids[i].key = mix_key(solids[i].key, words[word]);
        }
    }
}

static void take_hull(void *context, uint32_t part, const plumb_vec3 *corners, uint32_t count)
{
    pl_gather *gather = context;
    size_t wanted = (size_t)gather->faces.count + count;
    bool has_room =
        pl_had_room(gather->context, PL_RESERVE(&gather->context->memory, gather->faces, wanted));
    pl_solid *solid = add_solids(gather, has_room && count > 0, part);
    if (solid) {
        solid->kind = PL_SOLID_HULL;
        solid->face_count = count;
        for (uint32_t i = 0; i < count; i++) {
            pl_triangle *face = &gather->faces.items[gather->faces.count++];
            memcpy(face->corners, corners + 3 * (size_t)i, sizeof face->corners);
        }
    }
}

/* Where the next neighbour's faces and tree are. */
typedef struct placing {
    pl_triangle *faces;
    plumb_bounds *boxes;
} placing;

/* Takes a neighbour's solids into rope space, keeps those within the request, and makes their tree.
 */
static void place_solids(pl_gather *gather, pl_neighbor *neighbor, plumb_vec3 origin, placing *next)
{
    plumb_bounds wanted =
        bounds_shift(gather->requests.items[neighbor->request].bounds, v3_neg(origin));
    plumb_pose pose = neighbor->state.pose;
    plumb_vec3 local_origin = pose_unapply(pose, origin);
    pl_solid *solids = gather->solids.items + neighbor->first_solid;
    plumb_bounds *leaves = next->boxes + pl_tree_branches(neighbor->tree.count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < neighbor->tree.count; i++) {
        pl_solid *solid = &solids[i];
        if (solid->kind == PL_SOLID_HULL) {
            solid->faces = next->faces;
            next->faces += solid->face_count;
        }
        leaves[kept] = pl_solid_place(solid, pose.rotation, local_origin);
        if (bounds_overlap(leaves[kept], wanted)) {
            solids[kept++] = *solid;
        }
    }
    neighbor->solids = solids;
    neighbor->tree = (pl_tree){leaves - pl_tree_branches(kept), kept};
    pl_tree_build(neighbor->tree);
    next->boxes = leaves + kept;
}

static size_t count_boxes(const pl_gather *gather)
{
    size_t count = 0;
    for (uint32_t i = 0; i < gather->neighbors.count; i++) {
        count += pl_tree_size(gather->neighbors.items[i].tree.count);
    }
    return count;
}

static void describe_neighbor(const pl_context *context, pl_neighbor *neighbor,
                              pl_request_owner owner, float dt)
{
    const pl_rope *rope = owner.outline->rope;
    plumb_body_state *state = &neighbor->state;
    plumb_body_traits traits = pl_body_traits(context, neighbor->body);
    neighbor->first_link = rope->nearby.sections[owner.section].first_link;
    neighbor->end_link = rope->nearby.sections[owner.section].end_link;
    neighbor->friction = sqrtf(traits.friction * rope->def.friction);
    neighbor->is_moving = state->awake && !(v3_is_zero(state->velocity) && v3_is_zero(state->spin));
    plumb_bounds swept = state->awake ? pl_swept_bounds(state, traits.bounds, dt) : traits.bounds;
    neighbor->swept = bounds_shift(swept, v3_neg(rope->current.origin));
    neighbor->was_found = false;
    neighbor->push = (pl_push){0};
    neighbor->from_start = neighbor->from_end = pose_identity();
    state->pose.position = v3_sub(state->pose.position, rope->current.origin);
    state->center = v3_sub(state->center, rope->current.origin);
}

void pl_gather_run(pl_gather *gather, float dt)
{
    if (gather->requests.count == 0) {
        return;
    }
    pl_context *context = gather->context;
    plumb_gather_sink sink = {gather, take_body, take_shape, take_hull, take_triangles};
    context->host.gather(context->host.context, gather->requests.items, gather->requests.count,
                         &sink);
    size_t box_count = count_boxes(gather);
    if (box_count == 0 ||
        !pl_had_room(context, PL_RESERVE(&context->memory, gather->boxes, box_count))) {
        return;
    }
    placing next = {gather->faces.items, gather->boxes.items};
    pl_neighbor *kept = gather->neighbors.items;
    for (uint32_t i = 0; i < gather->neighbors.count; i++) {
        if (kept != &gather->neighbors.items[i]) {
            *kept = gather->neighbors.items[i];
        }
        pl_request_owner owner = gather->owners.items[kept->request];
        kept->state = pl_body_state(context, kept->body);
        place_solids(gather, kept, owner.outline->rope->current.origin, &next);
        if (kept->tree.count > 0) {
            describe_neighbor(context, kept, owner, dt);
            pl_nearby *nearby = &owner.outline->rope->nearby;
            nearby->neighbors = nearby->neighbor_count++ == 0 ? kept : nearby->neighbors;
            nearby->any_moves |= kept->is_moving;
            owner.outline->has_company = true;
            kept++;
        }
    }
}
