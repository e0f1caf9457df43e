/* Even links cut the corners of the path that a rope is laid along. Where that takes them into a
 * solid, they are bent round it at once: pushed out by contact, each turn of a coil would draw rope
 * in, and together they would whip the tail. */
#include "rope/anchor/probe.h"
#include "rope/guides.h"

/* In radii of the rope. */
#define CLEARANCE 0.9f

static bool finds_a_corner(const pl_rope *rope, uint32_t link, pl_sighting *out)
{
    const pl_node *nodes = &rope->current.nodes[link];
    const pl_anchor piece[2] = {{.place = nodes[0].position, .is_fresh = true},
                                {.place = nodes[1].position}};
    return pl_probe_cut(rope, piece, CLEARANCE * rope->def.radius, out);
}

static void insert_node(pl_rope *rope, uint32_t link, plumb_vec3 position)
{
    pl_node *nodes = rope->current.nodes;
    for (uint32_t i = rope->node_count++; i > link; i--) {
        nodes[i] = nodes[i - 1];
    }
    nodes[link + 1].position = position;
    nodes[link].rest = v3_distance(nodes[link].position, position);
    nodes[link + 1].rest = v3_distance(position, nodes[link + 2].position);
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        anchor->node += pl_has_node(anchor) && anchor->node > link;
    }
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        rope->passes.items[i].first_link += rope->passes.items[i].first_link > link;
        rope->passes.items[i].end_link += rope->passes.items[i].end_link > link;
    }
}

/* Returns false if that would make it longer than its path, or there is no room. */
static bool add_corner(pl_rope *rope, pl_context *context, uint32_t link, plumb_vec3 corner)
{
    const pl_node *from = &rope->current.nodes[link];
    float before = v3_distance(from->position, corner);
    float after = v3_distance(corner, from[1].position);
    float added = before + after - from->rest;
    if (pl_min(before, after) < pl_rope_shortest_link(rope) / 2 ||
        added > rope->corners_cut + 1e-5f || rope->node_count >= 2 * PLUMB_MAX_ROPE_NODES ||
        !pl_had_room(context,
                     pl_rope_reserve_nodes(rope, &context->memory, rope->node_count + 1))) {
        return false;
    }
    insert_node(rope, link, corner);
    rope->corners_cut -= added;
    return true;
}

/* From deep in a solid, or through a mesh, only the path can tell which way is out. */
void pl_rope_round_corners(pl_rope *rope, pl_context *context)
{
    uint32_t count = rope->node_count;
    for (uint32_t laid = 0, link = 0; laid + 1 < count; laid++, link++) {
        plumb_vec3 apex = rope->next.nodes[laid].position;
        link += !v3_is_zero(apex) && pl_probe_link_cuts_in(rope, link) &&
                add_corner(rope, context, link, v3_add(rope->current.nodes[link].position, apex));
    }
    for (uint32_t link = 0; link + 1 < rope->node_count;) {
        pl_sighting corner;
        link +=
            !(finds_a_corner(rope, link, &corner) && add_corner(rope, context, link, corner.place));
    }
    rope->corners_cut = 0;
    if (rope->node_count > count) {
        rope->base_length = rope->length = pl_rope_rest_between(rope, 0, rope->node_count - 1);
        rope->is_uneven = 1;
        pl_rope_mark_anchors(rope);
        pl_rope_summarize(rope);
        pl_rope_forget_motion(rope);
    } else {
        pl_had_room(context, pl_rope_shed_spare(rope, &context->memory));
    }
}
