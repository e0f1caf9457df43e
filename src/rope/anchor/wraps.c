#include "rope/anchor/wraps.h"

#include "geometry/segment.h"
#include "rope/anchor/path.h"

float pl_node_pull(const pl_rope *rope, pl_cursor *cursor, const pl_anchor *anchor, bool toward_end)
{
    const pl_anchor *piece = toward_end ? anchor : anchor - 1;
    if (piece->strung > 0) {
        plumb_vec3 away = pl_direction_to(anchor, toward_end ? anchor + 1 : anchor - 1);
        return v3_dot(rope->summary.mean_gravity, away) * rope->def.density * pl_piece_rest(piece) /
               2;
    }
    uint32_t link = pl_has_node(anchor) ? anchor->node - !toward_end
                                        : pl_rope_seek(rope, cursor, anchor->mark).link;
    return pl_max(rope->current.nodes[link].tension, 0);
}

static float distance_to_link(const pl_rope *rope, uint32_t link, plumb_vec3 place,
                              float *out_share)
{
    const pl_node *node = &rope->current.nodes[link];
    plumb_vec3 edge = v3_sub(node[1].position, node->position);
    *out_share = pl_share_nearest_point(node->position, edge, place);
    return v3_distance(v3_add_scaled(node->position, edge, *out_share), place);
}

double pl_find_mark(const pl_rope *rope, pl_cursor *cursor, const pl_anchor *bend,
                    float *out_distance)
{
    const pl_node *nodes = rope->current.nodes;
    pl_rope_seek(rope, cursor, bend->mark);
    float share = 0;
    *out_distance = distance_to_link(rope, cursor->link, bend->place, &share);
    for (int32_t way = 1; way >= -1; way -= 2) {
        for (uint32_t link = cursor->link + (uint32_t)way; link < rope->node_count - 1;
             link += (uint32_t)way) {
            float other_share = 0;
            float distance = distance_to_link(rope, link, bend->place, &other_share);
            if (distance >= *out_distance) {
                break;
            }
            cursor->mark += (double)(way > 0 ? nodes[cursor->link].rest : -nodes[link].rest);
            cursor->link = link;
            *out_distance = distance;
            share = other_share;
        }
    }
    return cursor->mark + (double)(share * nodes[cursor->link].rest);
}

float pl_wrap_arc(const pl_anchor *first, const pl_anchor *last)
{
    float arc = 0;
    for (const pl_anchor *bend = first; bend < last; bend++) {
        arc += pl_piece_arc(bend);
    }
    return arc;
}

static float angle_of_wrap(const pl_anchor *first, const pl_anchor *last)
{
    float angle = last->angle;
    for (const pl_anchor *bend = first; bend < last; bend++) {
        angle += bend->angle;
    }
    return angle;
}

float pl_turn_of_a_link(const pl_rope *rope, const pl_anchor *first, const pl_anchor *last)
{
    float arc = pl_wrap_arc(first, last);
    float angle = angle_of_wrap(first, last);
    float swept = pl_rope_spacing(rope) * angle;
    return swept < 2 * arc ? swept / arc : 2;
}

static void measure_slack(const pl_rope *rope, pl_cursor *cursor, pl_anchor *first, pl_anchor *last)
{
    float arc = pl_wrap_arc(first, last);
    float angle = angle_of_wrap(first, last);
    float distances[2];
    double mark = pl_find_mark(rope, cursor, first, &distances[0]);
    float rest = pl_max((float)(pl_find_mark(rope, cursor, last, &distances[1]) - mark), 0);
    float packing = arc > 0 ? rest / arc : 1;
    /* Straight links take more rope to go round a curve than the path does, and that is no slack.
     */
    float radius = rope->def.radius;
    float taken_by_links =
        angle * (pl_rope_spacing(rope) * pl_turn_of_a_link(rope, first, last) / 10 + radius / 20);
    float looseness =
        pl_max(rest - arc - taken_by_links, 0) + pl_max(distances[0] + distances[1] - radius, 0);
    for (pl_anchor *bend = first; bend <= last; bend++) {
        bend->mark = mark;
        bend->packing = packing;
        bend->looseness = looseness;
        mark += bend < last ? (double)(packing * pl_piece_arc(bend)) : 0;
    }
}

/* The bend nearest the middle that has a node keeps its mark. */
static void measure_loaded(const pl_rope *rope, pl_cursor *cursor, pl_anchor *first,
                           pl_anchor *last)
{
    pl_anchor *middle = first + (last - first) / 2;
    pl_anchor *keeper = pl_wrap_keeper(first, last);
    pl_anchor *kept = middle;
    for (pl_anchor *bend = first; bend <= last; bend = pl_next_live(bend)) {
        kept = pl_has_node(bend) && (bend <= middle || !pl_has_node(kept)) ? bend : kept;
        bend->packing =
            bend->packing > 0 && bend < last ? bend->packing : pl_tight_packing(rope, bend);
        bend->looseness = 0;
    }
    kept = keeper ? keeper : kept;
    for (pl_anchor *bend = kept; bend < last; bend = pl_next_live(bend)) {
        if (bend->dormant.count == 0) {
            bend[1].mark = bend->mark + (double)(bend->packing * pl_piece_arc(bend));
        }
    }
    for (pl_anchor *bend = kept; bend > first; bend--) {
        bend[-1].mark = bend->mark - (double)(bend[-1].packing * pl_piece_arc(bend - 1));
    }
    for (pl_anchor *bend = first; bend <= last; bend = pl_next_live(bend)) {
        float distance = 0;
        bend->node_mark =
            pl_has_node(bend) ? bend->node_mark : pl_find_mark(rope, cursor, bend, &distance);
        /* Sums from another bend round differently, which is no sliding. */
        bend->mark = fabs(bend->mark - bend->node_mark) < 1e-9 ? bend->node_mark : bend->mark;
    }
}

void pl_rope_measure_wraps(pl_rope *rope)
{
    PL_FOR_ANCHORS (rope, bend) {
        if (pl_is_bend(bend) && (bend[-1].has_changed || bend->has_changed || bend[1].has_changed ||
                                 pl_bend_is_stirred(bend))) {
            plumb_vec3 in = v3_sub(bend->place, bend[-1].place);
            plumb_vec3 out = v3_sub(bend[1].place, bend->place);
            bend->angle = pl_atan2(v3_length(v3_cross(in, out)), v3_dot(in, out));
        }
    }
    pl_cursor cursor = pl_cursor_of(&rope->current);
    PL_FOR_ANCHORS (rope, first) {
        pl_anchor *last = pl_gate_end(rope, first);
        if (pl_is_loaded(first)) {
            measure_loaded(rope, &cursor, first, last);
        } else if (pl_is_bend(first)) {
            measure_slack(rope, &cursor, first, last);
        }
        first = last;
    }
}

void pl_rope_order_marks(pl_rope *rope)
{
    double least = 1e-2 * (double)pl_rope_shortest_link(rope);
    double floor = pl_first_anchor(rope)->mark;
    const pl_anchor *ceiling = pl_first_anchor(rope);
    for (pl_anchor *anchor = pl_first_anchor(rope) + 1; anchor < pl_last_anchor(rope);
         anchor = pl_next_live(anchor)) {
        for (ceiling = ceiling > anchor ? ceiling : anchor; pl_is_bend(ceiling);) {
            ceiling = pl_next_live(ceiling);
        }
        if (pl_is_slack_bend(anchor)) {
            anchor->mark = fmin(fmax(anchor->mark, floor), ceiling->mark);
        } else if (pl_is_bend(anchor) &&
                   !(anchor->mark > floor + least && anchor->mark < ceiling->mark - least)) {
            pl_rope_rouse_bends(rope);
            anchor->pressure = 0;
            anchor->node = PL_NO_NODE;
            anchor->mark = fmin(fmax(anchor->mark, floor), ceiling->mark);
            rope->is_uneven = 1;
        } else {
            floor = anchor->mark;
        }
    }
}
