/* Reading a rope. Nothing here touches what the workers write. */
#include "geometry/segment.h"
#include "rope/anchor/readings.h"
#include "rope/tension.h"

float pl_rope_rest_between(const pl_rope *rope, uint32_t first_node, uint32_t last_node)
{
    double sum = 0;
    for (uint32_t i = first_node; i < last_node; i++) {
        sum += (double)rope->current.nodes[i].rest;
    }
    return (float)sum;
}

pl_place pl_rope_place_at(const pl_rope *rope, float at)
{
    const pl_node *nodes = rope->current.nodes;
    double left = (double)at;
    uint32_t link = 0;
    for (; link + 2 < rope->node_count && left >= (double)nodes[link].rest; link++) {
        left -= (double)nodes[link].rest;
    }
    return (pl_place){link, pl_clamp((float)left / nodes[link].rest, 0, 1)};
}

pl_place pl_rope_seek(const pl_rope *rope, pl_cursor *cursor, double mark)
{
    const pl_node *nodes = rope->current.nodes;
    while (cursor->link > 0 && mark < cursor->mark) {
        cursor->mark -= (double)nodes[--cursor->link].rest;
    }
    while (cursor->link + 2 < rope->node_count &&
           mark >= cursor->mark + (double)nodes[cursor->link].rest) {
        cursor->mark += (double)nodes[cursor->link++].rest;
    }
    return (pl_place){cursor->link,
                      pl_clamp((float)(mark - cursor->mark) / nodes[cursor->link].rest, 0, 1)};
}

uint32_t pl_rope_node_nearest(const pl_rope *rope, float at)
{
    pl_place place = pl_rope_place_at(rope, at);
    return place.link + (place.share > 0.5f);
}

static float link_tension(const pl_rope *rope, uint32_t link)
{
    pl_anchor *first = pl_first_anchor(rope);
    while (pl_next_with_node(first)->node <= link) {
        first = pl_next_with_node(first);
    }
    pl_stretch_tension stretch = pl_tension_of_stretch(rope, first);
    return pl_link_tension(&stretch, &rope->current.nodes[link]);
}

/* A link's tension is that at its middle. */
static float tension_at(const pl_rope *rope, pl_place place)
{
    float own = link_tension(rope, place.link);
    bool is_early = place.share < 0.5f;
    bool is_outermost = is_early ? place.link == 0 : place.link + 2 == rope->node_count;
    float toward = 2 * fabsf(place.share - 0.5f);
    if (is_outermost) {
        return pl_max(pl_lerp(own, rope->end_tensions[!is_early], toward), 0);
    }
    float beside = link_tension(rope, is_early ? place.link - 1 : place.link + 1);
    return pl_max(pl_lerp(own, beside, toward / 2), 0);
}

plumb_rope_point pl_rope_point_of(const pl_rope *rope, pl_place place)
{
    const pl_node *from = &rope->current.nodes[place.link];
    const pl_node *to = from + 1;
    return (plumb_rope_point){
        .at = pl_rope_rest_between(rope, 0, place.link) + place.share * from->rest,
        .position =
            v3_add(rope->current.origin, v3_lerp(from->position, to->position, place.share)),
        .direction = v3_unit_or(v3_sub(to->position, from->position), v3(1, 0, 0)),
        .velocity = v3_lerp(from->velocity, to->velocity, place.share),
        .tension = tension_at(rope, place),
    };
}

plumb_rope_point pl_rope_closest(const pl_rope *rope, plumb_vec3 start, plumb_vec3 edge)
{
    const pl_node *nodes = rope->current.nodes;
    start = v3_sub(start, rope->current.origin);
    pl_place best = {0};
    float least = INFINITY;
    for (uint32_t i = 0; i + 1 < rope->node_count; i++) {
        plumb_vec3 link = v3_sub(nodes[i + 1].position, nodes[i].position);
        float share = pl_share_nearest_segment(nodes[i].position, link, start, edge);
        plumb_vec3 point = v3_add_scaled(nodes[i].position, link, share);
        plumb_vec3 other = v3_add_scaled(start, edge, pl_share_nearest_point(start, edge, point));
        float distance = v3_distance(point, other);
        if (distance < least) {
            least = distance;
            best = (pl_place){i, share};
        }
    }
    plumb_rope_point closest = pl_rope_point_of(rope, best);
    closest.distance = least;
    return closest;
}

static plumb_vec3 blended_point(const pl_rope *rope, float blend, uint32_t node)
{
    plumb_vec3 position = rope->current.nodes[node].position;
    if (blend < 1) {
        plumb_vec3 shift = v3_sub(rope->previous.origin, rope->current.origin);
        position = v3_lerp(v3_add(rope->previous.nodes[node].position, shift), position, blend);
    }
    return v3_add(rope->current.origin, position);
}

/* Moves the points on one side of a grip with it: a taut stretch as a whole, and of a slack one
 * only what is near. */
static void fit_side(const pl_rope *rope, const pl_anchor *grip, int32_t way, plumb_vec3 move,
                     plumb_vec3 *points, uint32_t count)
{
    const float slack_reach = 0.5f;
    const pl_anchor *other = grip + way;
    while (!pl_has_node(other)) {
        other += way;
    }
    float reach = (float)fabs(other->node_mark - grip->node_mark);
    bool is_taut = (way > 0 ? grip : other)->strung > 0;
    reach = pl_is_free_end(other) || (!is_taut && reach > slack_reach) ? slack_reach : reach;
    float passed = 0;
    for (uint32_t node = grip->node; node != other->node && passed < reach;) {
        passed += rope->current.nodes[way > 0 ? node : node - 1].rest;
        node += (uint32_t)way;
        if (node < count && (node != other->node || pl_is_free_end(other))) {
            points[node] = v3_add_scaled(points[node], move, pl_max(1 - passed / reach, 0));
        }
    }
}

void pl_rope_read_points(const pl_rope *rope, float blend, plumb_vec3 *out_points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        out_points[i] = blended_point(rope, blend, i);
    }
    PL_FOR_ANCHORS (rope, grip) {
        if (!grip->is_drawn) {
            continue;
        }
        plumb_vec3 move =
            v3_sub(v3_add(grip->drawn, grip->held.lag), blended_point(rope, blend, grip->node));
        fit_side(rope, grip, -1, move, out_points, count);
        fit_side(rope, grip, 1, move, out_points, count);
        if (grip->node < count) {
            out_points[grip->node] = v3_add(grip->drawn, grip->held.lag);
        }
    }
}

void pl_rope_read_marks(const pl_rope *rope, float blend, float *out_marks, uint32_t count)
{
    const pl_line *before = &rope->previous;
    const pl_line *after = &rope->current;
    double mark = before->first_mark + (after->first_mark - before->first_mark) * (double)blend;
    for (uint32_t i = 0; i < count; i++) {
        out_marks[i] = (float)mark;
        mark += (double)pl_max(pl_lerp(before->nodes[i].rest, after->nodes[i].rest, blend), 0);
    }
}

uint32_t pl_rope_read_contacts(const pl_rope *rope, plumb_rope_contact *out_contacts,
                               uint32_t capacity)
{
    uint32_t node = 0;
    float at = 0;
    for (uint32_t i = 0; i < pl_min_u32(capacity, rope->touches.count); i++) {
        const pl_touch *touch = &rope->touches.items[i];
        at += pl_rope_rest_between(rope, node, touch->link);
        node = touch->link;
        out_contacts[i] =
            (plumb_rope_contact){pl_node_place(&rope->current, node), touch->force, at};
    }
    return rope->touches.count;
}

plumb_rope_info pl_rope_info(const pl_rope *rope)
{
    return (plumb_rope_info){
        .point_count = rope->node_count,
        .length = rope->length,
        .tension = {rope->end_tensions[0], rope->end_tensions[1]},
        .slack = rope->readings.slack,
        .asleep = rope->activity == PL_ROPE_ASLEEP,
        .detail = rope->detail,
        .contacts = rope->summary.contacts,
        .bounds = pl_rope_bounds(rope),
        .spooled = pl_rope_spooled(rope),
        .paid = (float)rope->paid,
        .paid_share = pl_rope_paid_share(rope),
        .bends = rope->readings.bends,
        .turns = rope->readings.angle / (2 * PL_PI),
        .taut = rope->readings.is_taut,
        .tied = rope->readings.tied_to.bits != 0,
        .tied_to = rope->readings.tied_to,
    };
}
