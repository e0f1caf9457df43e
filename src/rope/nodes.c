/* Making a rope's nodes, and changing them all at once. */
#include <string.h>

#include "rope/rope.h"

static size_t block_size(uint32_t line_count, uint32_t capacity)
{
    return sizeof(pl_node) * line_count * capacity +
           sizeof(pl_section) * (capacity / PL_RUN_LINKS + 1);
}

static void release_nodes(const pl_rope *rope, pl_memory *memory)
{
    pl_release(memory, rope->node_block, block_size(2 + rope->has_spare, rope->node_capacity));
}

static bool move_nodes(pl_rope *rope, pl_memory *memory, uint32_t capacity, bool with_spare)
{
    uint32_t line_count = 2 + with_spare;
    pl_node *block = pl_allocate(memory, block_size(line_count, capacity));
    if (!block) {
        return false;
    }
    pl_line *lines[] = {&rope->previous, &rope->current, &rope->next};
    for (size_t i = 0; i < 3; i++) {
        pl_node *nodes = i < line_count ? block + i * capacity : NULL;
        if (rope->node_block && nodes && lines[i]->nodes) {
            memcpy(nodes, lines[i]->nodes, rope->node_count * sizeof *nodes);
        }
        lines[i]->nodes = nodes;
    }
    pl_section *sections = (pl_section *)(block + (size_t)line_count * capacity);
    for (uint32_t i = 0; i < rope->nearby.section_count; i++) {
        sections[i] = rope->nearby.sections[i];
    }
    release_nodes(rope, memory);
    rope->node_block = block;
    rope->node_capacity = capacity;
    rope->has_spare = with_spare;
    rope->nearby.sections = sections;
    return true;
}

bool pl_rope_allocate(pl_rope *rope, pl_memory *memory, uint32_t node_count, uint32_t anchor_count)
{
    rope->node_count = node_count;
    if (!move_nodes(rope, memory, node_count, false) ||
        !PL_RESERVE(memory, rope->anchors, anchor_count)) {
        pl_rope_release(rope, memory);
        pl_rope_disown(rope);
        return false;
    }
    return true;
}

bool pl_rope_reserve_nodes(pl_rope *rope, pl_memory *memory, uint32_t capacity)
{
    if (capacity <= rope->node_capacity) {
        return pl_rope_reserve_spare(rope, memory);
    }
    /* A spool's first growth makes room for all that it holds. */
    return move_nodes(rope, memory, pl_max_u32(capacity + capacity / 2, rope->def.nodes + 8), true);
}

bool pl_rope_reserve_spare(pl_rope *rope, pl_memory *memory)
{
    return rope->has_spare || move_nodes(rope, memory, rope->node_capacity, true);
}

bool pl_rope_shed_spare(pl_rope *rope, pl_memory *memory)
{
    return move_nodes(rope, memory, rope->node_capacity, false);
}

void pl_rope_disown(pl_rope *rope)
{
    rope->node_block = NULL;
    rope->node_capacity = 0;
    memset(&rope->anchors, 0, sizeof rope->anchors);
    memset(&rope->windings, 0, sizeof rope->windings);
    memset(&rope->touches, 0, sizeof rope->touches);
    memset(&rope->passes, 0, sizeof rope->passes);
    memset(&rope->touched, 0, sizeof rope->touched);
    rope->nearby = (pl_nearby){0};
    rope->is_routine = rope->is_ready = false;
}

void pl_rope_release(pl_rope *rope, pl_memory *memory)
{
    release_nodes(rope, memory);
    PL_FREE(memory, rope->anchors);
    PL_FREE(memory, rope->windings);
    PL_FREE(memory, rope->touches);
    PL_FREE(memory, rope->passes);
    PL_FREE(memory, rope->touched);
}

void pl_rope_replace(pl_rope *rope, pl_memory *memory, pl_rope *made)
{
    memcpy(&made->windings, &rope->windings, sizeof made->windings);
    memset(&rope->windings, 0, sizeof rope->windings);
    pl_rope_release(rope, memory);
    *rope = *made;
}

/* Chords cut corners, so a rope may start shorter than its path, and grow from there. */
void pl_rope_rest_as_it_lies(pl_rope *rope, float length)
{
    float even_rest = length / (float)(rope->node_count - 1);
    pl_node *nodes = rope->current.nodes;
    for (uint32_t i = 0; i + 1 < rope->node_count; i++) {
        float chord = v3_distance(nodes[i].position, nodes[i + 1].position);
        nodes[i].rest = pl_max(chord, 0.05f * even_rest);
    }
    rope->length = pl_rope_rest_between(rope, 0, rope->node_count - 1);
}

/* The point of the path that is furthest from a link, from the link's start. */
static plumb_vec3 apex_of(const pl_path *path, pl_path_cursor cursor, double from, double spacing,
                          const pl_node *link)
{
    enum { SAMPLES = 32 };
    plumb_vec3 chord = v3_sub(link[1].position, link->position);
    plumb_vec3 along = v3_unit_or(chord, v3_zero());
    plumb_vec3 apex = v3_zero();
    for (uint32_t i = 1; i < SAMPLES && v3_length(chord) < 0.995f * (float)spacing; i++) {
        plumb_vec3 point =
            v3_sub(pl_path_advance(path, &cursor, from + spacing * i / SAMPLES), link->position);
        apex =
            v3_length(v3_flatten(point, along)) > v3_length(v3_flatten(apex, along)) ? point : apex;
    }
    return apex;
}

void pl_rope_lay(pl_rope *rope, const plumb_rope_def *def)
{
    pl_path path = pl_rope_path(def);
    pl_path_cursor cursor = {0};
    uint32_t last = rope->node_count - 1;
    double spacing = pl_path_length(&path) / last;
    for (uint32_t i = 0; i <= last; i++) {
        double distance = i < last ? spacing * i : (double)INFINITY;
        pl_path_cursor before = cursor;
        rope->current.nodes[i].position = pl_path_advance(&path, &cursor, distance);
        rope->current.nodes[i].velocity = def->velocity;
        if (i > 0 && rope->has_spare) {
            rope->next.nodes[i - 1].position =
                apex_of(&path, before, spacing * (i - 1), spacing, &rope->current.nodes[i - 1]);
        }
    }
    rope->current.origin = path.origin;
    pl_rope_rest_as_it_lies(rope, (float)cursor.distance);
}

void pl_rope_lay_along(pl_rope *rope, const pl_rope *model)
{
    const pl_node *from = model->current.nodes;
    uint32_t last = rope->node_count - 1;
    float spacing = model->length / (float)last;
    uint32_t link = 0;
    double passed = 0;
    for (uint32_t i = 0; i <= last; i++) {
        double at = (double)spacing * i;
        for (; link + 2 < model->node_count && passed + (double)from[link].rest < at; link++) {
            passed += (double)from[link].rest;
        }
        float share = i < last ? pl_min((float)(at - passed) / from[link].rest, 1) : 1;
        rope->current.nodes[i] = (pl_node){
            .position = v3_lerp(from[link].position, from[link + 1].position, share),
            .velocity = v3_lerp(from[link].velocity, from[link + 1].velocity, share),
            .tension = i < last ? from[link].tension : 0,
        };
    }
    rope->current.origin = model->current.origin;
    rope->current.first_mark = model->current.first_mark;
}

void pl_rope_summarize(pl_rope *rope)
{
    const pl_node *nodes = rope->current.nodes;
    pl_summary *summary = &rope->summary;
    *summary = (pl_summary){.bounds = bounds_empty(),
                            .velocities = bounds_empty(),
                            .mean_gravity = summary->mean_gravity,
                            .contacts = summary->contacts,
                            .is_ragged = 1};
    for (uint32_t i = 0; i < rope->node_count; i++) {
        float share = (nodes[i].rest + (i > 0 ? nodes[i - 1].rest : 0)) / (2 * rope->length);
        summary->bounds = bounds_include(summary->bounds, nodes[i].position);
        summary->velocities = bounds_include(summary->velocities, nodes[i].velocity);
        summary->mean_velocity = v3_add_scaled(summary->mean_velocity, nodes[i].velocity, share);
        summary->peak_tension = pl_max(summary->peak_tension, nodes[i].tension);
    }
}

void pl_rope_forget_motion(pl_rope *rope)
{
    memcpy(rope->previous.nodes, rope->current.nodes, rope->node_count * sizeof(pl_node));
    rope->previous.origin = rope->current.origin;
    rope->previous.first_mark = rope->current.first_mark;
}

bool pl_rope_recenter(pl_rope *rope)
{
    plumb_vec3 center = bounds_center(rope->summary.bounds);
    if (v3_largest(v3_abs(center)) < 1 + v3_largest(bounds_size(rope->summary.bounds)) / 2) {
        return false;
    }
    /* The shift is what the origin really moved by, after rounding. */
    plumb_vec3 origin = v3_add(rope->current.origin, center);
    plumb_vec3 shift = v3_sub(rope->current.origin, origin);
    for (uint32_t i = 0; i < rope->node_count; i++) {
        rope->current.nodes[i].position = v3_add(rope->current.nodes[i].position, shift);
    }
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        anchor->from = anchor->place = v3_add(anchor->place, shift);
    }
    rope->current.origin = origin;
    rope->summary.bounds = bounds_shift(rope->summary.bounds, shift);
    return true;
}

static void transform_line(pl_line *line, uint32_t count, const plumb_body_state *from,
                           const plumb_body_state *to)
{
    plumb_quat turn = quat_mul(to->pose.rotation, quat_inverse(from->pose.rotation));
    plumb_vec3 origin = pose_apply(to->pose, pose_unapply(from->pose, line->origin));
    for (uint32_t i = 0; i < count; i++) {
        pl_node *node = &line->nodes[i];
        plumb_vec3 own = v3_sub(node->velocity, pl_velocity_at(from, pl_node_place(line, i)));
        node->position = quat_rotate(turn, node->position);
        node->velocity =
            v3_add(quat_rotate(turn, own), pl_velocity_at(to, v3_add(origin, node->position)));
    }
    line->origin = origin;
}

void pl_rope_transform(pl_rope *rope, const plumb_body_state *from, const plumb_body_state *to)
{
    transform_line(&rope->previous, rope->node_count, from, to);
    transform_line(&rope->current, rope->node_count, from, to);
    plumb_quat turn = quat_mul(to->pose.rotation, quat_inverse(from->pose.rotation));
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        anchor->place = quat_rotate(turn, anchor->place);
        if (pl_is_hold(anchor)) {
            anchor->held.lag = quat_rotate(turn, anchor->held.lag);
        }
        anchor->load = quat_rotate(turn, anchor->load);
        anchor->node_force = quat_rotate(turn, anchor->node_force);
        /* What stands still is not looked at again, and the rope may have left it. */
        anchor->motion =
            pl_is_bend(anchor) && anchor->body.bits ? PLUMB_MOTION_KINEMATIC : anchor->motion;
    }
    for (uint32_t i = 0; i < rope->touches.count; i++) {
        rope->touches.items[i].force = quat_rotate(turn, rope->touches.items[i].force);
    }
    for (uint32_t i = 0; rope->corners_cut > 0 && i < rope->node_count; i++) {
        rope->next.nodes[i].position = quat_rotate(turn, rope->next.nodes[i].position);
    }
    pl_rope_rouse_bends(rope);
    rope->path_is_stale = 1;
    pl_rope_summarize(rope);
}
