#include "rope/divide.h"

#include "geometry/segment.h"

/* In even links: a shorter one is joined to the next, and a longer one is split. */
#define SHORT_LINK 0.5
#define LONG_LINK 1.5
/* A node that is further than this many radii from its neighbours' chord may be what keeps the rope
 * out of a solid, and stays however short its links are. */
#define STRAIGHT 0.05f

static bool wants_node(const pl_anchor *anchor) { return !pl_is_slack_bend(anchor); }

bool pl_rope_wants_dividing(const pl_rope *rope)
{
    bool wants = rope->is_uneven;
    PL_FOR_ANCHORS (rope, anchor) {
        wants |= wants_node(anchor) && (!pl_has_node(anchor) || anchor->mark != anchor->node_mark);
    }
    return wants;
}

typedef struct planner {
    const pl_rope *rope;
    pl_memory *memory;
    pl_divisions *plan;
    pl_cursor cursor; /* for new nodes */
    uint32_t node;    /* the next old one to consider, */
    double mark;      /* and its mark */
    double spacing;
    double reached; /* the highest mark that the last planned node has in this step */
    bool has_room;
} planner;

static void plan_node(planner *p, pl_division division)
{
    p->has_room = p->has_room && PL_PUSH(p->memory, *p->plan, division);
    p->reached = division.mark;
}

static pl_division new_node_at(planner *p, double mark)
{
    return (pl_division){mark, pl_rope_seek(p->rope, &p->cursor, mark), PL_NO_NODE, false};
}

/* Splits the way to a mark into even links. What is left over goes beside a guide that slides. */
static void fill_to(planner *p, double mark)
{
    double from = p->reached;
    double gap = mark - from;
    if (gap <= LONG_LINK * p->spacing || !p->has_room) {
        return;
    }
    uint32_t count = (uint32_t)fmin(gap / p->spacing - 0.5, PLUMB_MAX_ROPE_POINTS);
    bool is_after_guide = p->plan->items[p->plan->count - 1].anchor != PL_NO_NODE;
    double first = is_after_guide ? mark - count * p->spacing : from + p->spacing;
    for (uint32_t i = 0; i < count; i++) {
        plan_node(p, new_node_at(p, first + i * p->spacing));
    }
}

static plumb_vec3 position_at(const pl_node *nodes, pl_place place)
{
    return place.share == 0
               ? nodes[place.link].position
               : v3_lerp(nodes[place.link].position, nodes[place.link + 1].position, place.share);
}

static bool has_short_link(const planner *p, double next)
{
    return fmin(p->mark - p->reached, next - p->mark) < SHORT_LINK * p->spacing;
}

/* Whether the old node can go, given the mark and the position of what follows it. */
static bool is_spare(const planner *p, double next, plumb_vec3 next_position)
{
    if (!has_short_link(p, next) || next - p->reached > LONG_LINK * p->spacing || !p->has_room) {
        return false;
    }
    const pl_node *nodes = p->rope->current.nodes;
    plumb_vec3 start = position_at(nodes, p->plan->items[p->plan->count - 1].place);
    plumb_vec3 chord = v3_sub(next_position, start);
    plumb_vec3 position = nodes[p->node].position;
    float share = pl_share_nearest_point(start, chord, position);
    return v3_distance(v3_add_scaled(start, chord, share), position) <
           STRAIGHT * p->rope->def.radius;
}

/* Plans the free nodes up to one that slides, whose lowest mark in this step is `limit`. */
static void plan_stretch(planner *p, pl_place end, double limit)
{
    const pl_node *nodes = p->rope->current.nodes;
    double shortest = (double)pl_rope_shortest_link(p->rope);
    double lowest = p->reached + shortest;
    while (p->node + 1 < p->rope->node_count && p->mark <= limit - shortest) {
        double next = p->mark + (double)nodes[p->node].rest;
        bool is_last = next > limit - shortest;
        plumb_vec3 next_position = is_last ? position_at(nodes, end) : nodes[p->node + 1].position;
        if (p->mark >= lowest && !is_spare(p, is_last ? limit : next, next_position)) {
            fill_to(p, p->mark);
            plan_node(p, (pl_division){p->mark, {p->node, 0}, PL_NO_NODE, false});
        }
        p->node++;
        p->mark = next;
    }
    fill_to(p, limit);
}

/* The old nodes that slide with a bend, on one side of it. */
typedef struct sleeve {
    uint32_t first, count;
    double low, high; /* their marks, or else the bend's */
} sleeve;

/* It must end at a long link, short of the mark `other`. */
static sleeve sleeve_of(const planner *p, const pl_division *own, int32_t way, double other)
{
    const pl_node *nodes = p->rope->current.nodes;
    const pl_anchor *bend = &p->rope->anchors.items[own->anchor];
    const sleeve none = {.low = own->mark, .high = own->mark};
    /* Where the wrap goes on, slack, its nodes must be dragged for their friction to count. */
    if (!pl_is_bend(bend) || bend->mark == own->mark || (way > 0 ? bend : bend - 1)->strung > 0 ||
        pl_are_bends_of_one_body(bend, bend + way)) {
        return none;
    }
    sleeve found = none;
    uint32_t link = own->place.link - (way < 0 && own->place.share == 0);
    float share = way > 0 ? 1 - own->place.share : own->place.share;
    double rest = (double)(nodes[link].rest * (share > 0 || way > 0 ? share : 1));
    for (double mark = own->mark + way * rest; rest < SHORT_LINK * p->spacing; mark += way * rest) {
        if (way * (other - mark) < SHORT_LINK * p->spacing || link == 0 ||
            link + 2 >= p->rope->node_count) {
            return none;
        }
        if (way * (mark - own->mark) > 1e-2 * (double)pl_rope_shortest_link(p->rope)) {
            found.first = way < 0 || found.count == 0 ? link + (way > 0) : found.first;
            found.low = way < 0 || found.count == 0 ? mark : found.low;
            found.high = way > 0 ? mark : own->mark;
            found.count++;
        }
        link += (uint32_t)way;
        rest = (double)nodes[link].rest;
    }
    return found;
}

static void plan_sleeve(planner *p, sleeve nodes, uint32_t anchor)
{
    double mark = nodes.low;
    for (uint32_t node = nodes.first; node < nodes.first + nodes.count; node++) {
        plan_node(p, (pl_division){mark, {node, 0}, anchor, true});
        mark += (double)p->rope->current.nodes[node].rest;
    }
}

/* Plans all the nodes between two anchors' own. */
static void plan_between(planner *p, const pl_division *from, const pl_division *to)
{
    const pl_anchor *anchors = p->rope->anchors.items;
    double ahead = fmax(anchors[from->anchor].mark - from->mark, 0);
    double behind = fmin(anchors[to->anchor].mark - to->mark, 0);
    sleeve after = sleeve_of(p, from, 1, to->mark);
    sleeve before = sleeve_of(p, to, -1, after.high);
    if (before.low + behind - after.high - ahead < (double)pl_rope_shortest_link(p->rope)) {
        after = (sleeve){.high = from->mark};
        before = (sleeve){.low = to->mark};
    }
    plan_sleeve(p, after, from->anchor);
    p->reached = after.high + ahead;
    plan_stretch(p, before.count > 0 ? (pl_place){before.first, 0} : to->place,
                 before.low + behind);
    plan_sleeve(p, before, to->anchor);
}

/* A new guide's node lies between those of the guides that have one, and they leave room for it. */
static double mark_for_new_guide(const planner *p, const pl_anchor *guide)
{
    const pl_anchor *next = pl_next_with_node((pl_anchor *)guide);
    double low = p->plan->items[p->plan->count - 1].mark;
    double room = fmin((next->node_mark - low) / (double)(next - guide + 1),
                       1e-2 * (double)pl_rope_shortest_link(p->rope));
    return fmin(fmax(guide->node_mark, low + room),
                next->node_mark - room * (double)(next - guide));
}

plumb_status pl_rope_plan_division(pl_rope *rope, pl_memory *memory, pl_divisions *plan)
{
    planner p = {.rope = rope,
                 .memory = memory,
                 .plan = plan,
                 .cursor = pl_cursor_of(&rope->current),
                 .mark = rope->current.first_mark,
                 .spacing = (double)pl_rope_spacing(rope),
                 .has_room = true};
    plan->count = 0;
    for (uint32_t i = 0; i < rope->anchors.count && p.has_room; i++) {
        const pl_anchor *anchor = &rope->anchors.items[i];
        if (!wants_node(anchor)) {
            continue;
        }
        pl_division own = pl_has_node(anchor)
                              ? (pl_division){anchor->node_mark, {anchor->node, 0}, i, false}
                              : new_node_at(&p, mark_for_new_guide(&p, anchor));
        own.anchor = i;
        if (i > 0) {
            pl_division before = plan->items[plan->count - 1];
            plan_between(&p, &before, &own);
        }
        plan_node(&p, own);
    }
    if (p.has_room && plan->count > PLUMB_MAX_ROPE_POINTS) {
        return PLUMB_ERROR_LIMIT;
    }
    return p.has_room && pl_rope_reserve_nodes(rope, memory, plan->count)
               ? PLUMB_OK
               : PLUMB_ERROR_OUT_OF_MEMORY;
}

/* A guide's node does not move along the rope as the material does, so a new node takes that part
 * of its velocity from a free one. */
static pl_node node_within(const pl_node *from, float share, bool is_after_guide)
{
    plumb_vec3 along = v3_unit_or(v3_sub(from[1].position, from->position), v3_zero());
    plumb_vec3 velocity = v3_lerp(from->velocity, from[1].velocity, share);
    plumb_vec3 material = from[is_after_guide].velocity;
    return (pl_node){
        .position = v3_lerp(from->position, from[1].position, share),
        .tension = from->tension,
        .velocity = v3_add_scaled(velocity, along, v3_dot(v3_sub(material, velocity), along)),
    };
}

/* Writes the line's new nodes into the rope's spare ones, and swaps the two. */
static void divide_line(pl_rope *rope, pl_line *line, const pl_divisions *plan)
{
    pl_node *made = rope->next.nodes;
    pl_cursor cursor = pl_cursor_of(line);
    double mark_before = 0;
    bool is_after_guide = false;
    for (uint32_t i = 0; i < plan->count; i++) {
        const pl_division *division = &plan->items[i];
        const pl_node *from = &line->nodes[division->place.link];
        float share = division->place.share;
        for (; cursor.link < division->place.link; cursor.link++) {
            cursor.mark += (double)line->nodes[cursor.link].rest;
        }
        double mark =
            line == &rope->current ? division->mark : cursor.mark + (double)(share * from->rest);
        is_after_guide = share == 0 ? division->anchor != PL_NO_NODE : is_after_guide;
        made[i] = share == 0 ? *from : node_within(from, share, is_after_guide);
        if (i > 0) {
            made[i - 1].rest = (float)(mark - mark_before);
        }
        mark_before = mark;
    }
    rope->next.nodes = line->nodes;
    line->nodes = made;
}

/* The new link that an old one's beginning lies in. */
static uint32_t link_now(const pl_divisions *plan, uint32_t link)
{
    uint32_t low = 0;
    for (uint32_t high = plan->count; low + 1 < high;) {
        uint32_t middle = (low + high) / 2;
        pl_place place = plan->items[middle].place;
        *(place.link + (place.share > 0) <= link ? &low : &high) = middle;
    }
    return low;
}

static void renumber_links(pl_rope *rope, const pl_divisions *plan)
{
    uint32_t last_link = plan->count - 2;
    for (uint32_t i = 0; i < rope->touches.count; i++) {
        pl_touch *touch = &rope->touches.items[i];
        touch->link = pl_min_u32(link_now(plan, touch->link), last_link);
    }
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        pl_pass *pass = &rope->passes.items[i];
        pass->first_link = pl_min_u32(link_now(plan, pass->first_link), last_link);
        pass->end_link = pl_max_u32(link_now(plan, pass->end_link), pass->first_link + 1);
    }
}

void pl_rope_divide(pl_rope *rope, const pl_divisions *plan)
{
    double spacing = (double)pl_rope_spacing(rope);
    bool is_same = plan->count == rope->node_count;
    uint32_t last_anchor = 0;
    rope->is_uneven = 0;
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->sleeves[0] = anchor->sleeves[1] = 0;
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        const pl_division *division = &plan->items[i];
        is_same &= division->place.link == i && division->place.share == 0;
        if (division->is_sleeve) {
            pl_anchor *bend = &rope->anchors.items[division->anchor];
            bend->sleeves[last_anchor == division->anchor]++;
        } else if (division->anchor != PL_NO_NODE) {
            pl_anchor *anchor = &rope->anchors.items[division->anchor];
            /* What slides now may leave a long link for the next step. */
            rope->is_uneven |= anchor->mark != division->mark;
            is_same &= pl_has_node(anchor);
            last_anchor = division->anchor;
            anchor->node = i;
            anchor->node_mark = division->mark;
        } else {
            rope->is_uneven |= division->mark - division[-1].mark < SHORT_LINK * spacing ||
                               division[1].mark - division->mark < SHORT_LINK * spacing;
        }
    }
    if (!is_same) {
        divide_line(rope, &rope->previous, plan);
        divide_line(rope, &rope->current, plan);
        renumber_links(rope, plan);
        rope->node_count = plan->count;
        rope->corners_cut = 0;
    }
}
