/* The ropes' part of the world's state, and what makes a restored one fit to be stepped. */
#include "rope/anchor/grips.h"
#include "rope/anchor/wraps.h"

/* No mark of a valid rope is further from 0. */
#define FURTHEST_MARK 1e9

static void visit_line(pl_line *line, uint32_t count, pl_visitor *visitor)
{
    PL_VISIT(visitor, line->first_mark);
    PL_VISIT(visitor, line->origin);
    PL_VISIT_ITEMS(visitor, line->nodes, count);
    if (pl_is_restoring(visitor) &&
        pl_require_finite(visitor, line->nodes, count * sizeof *line->nodes, "a rope's nodes")) {
        pl_require(visitor, pl_is_sane(line->origin) && fabs(line->first_mark) < FURTHEST_MARK,
                   "a rope's origin");
    }
}

static bool are_links_valid(const pl_rope *rope, const pl_line *line)
{
    for (uint32_t i = 0; i < rope->node_count; i++) {
        const pl_node *node = &line->nodes[i];
        if (!pl_is_sane(node->position) || node->rest > PL_HUGE ||
            (i + 1 < rope->node_count ? !(node->rest > 0) : node->rest != 0)) {
            return false;
        }
    }
    return true;
}

static bool are_lists_valid(const pl_rope *rope)
{
    uint32_t links = rope->node_count - 1;
    for (uint32_t i = 0; i < rope->touches.count; i++) {
        const pl_touch *touch = &rope->touches.items[i];
        if (touch->link >= links || (i > 0 && touch->link < touch[-1].link) ||
            !v3_is_finite(touch->force) || !isfinite(touch->key)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        const pl_pass *pass = &rope->passes.items[i];
        if (pass->first_link > pass->end_link || pass->end_link > links) {
            return false;
        }
    }
    for (uint32_t i = 0; i < rope->windings.count; i++) {
        if (rope->windings.items[i].told_bends > PLUMB_MAX_ROPE_POINTS) {
            return false;
        }
    }
    return true;
}

static bool is_owned(const pl_ropes *ropes, const pl_rope *rope, const pl_anchor *anchor)
{
    if (anchor->kind != PLUMB_ANCHOR_PIN && anchor->kind != PLUMB_ANCHOR_GRIP) {
        return true;
    }
    const pl_grip *grip = pl_pool_find(&ropes->grips, anchor->held.id);
    const uint32_t *pin = pl_pool_find(&ropes->pins, anchor->held.id);
    bool is_its_own =
        anchor->kind == PLUMB_ANCHOR_PIN
            ? pin && *pin == rope->id
            : grip && grip->rope == rope->id && grip->def.body.bits == anchor->body.bits;
    return is_its_own && pl_rope_find_hold(rope, anchor->kind, anchor->held.id) == anchor;
}

static bool fits_its_place(const pl_rope *rope, const pl_anchor *anchor)
{
    if (anchor == pl_first_anchor(rope) || anchor == pl_last_anchor(rope)) {
        uint32_t node = anchor == pl_first_anchor(rope) ? 0 : rope->node_count - 1;
        return anchor->node == node && anchor->kind <= PLUMB_ANCHOR_PIN && !pl_is_loaded(anchor);
    }
    if (pl_is_bend(anchor)) {
        return (anchor->body.bits || (!rope->readings.have_begun && rope->path_is_stale)) &&
               anchor->pressure >= 0 && !anchor->is_led &&
               (pl_is_loaded(anchor) || !pl_has_node(anchor));
    }
    return (anchor->kind == PLUMB_ANCHOR_PIN || anchor->kind == PLUMB_ANCHOR_GRIP) &&
           pl_has_node(anchor) && !pl_is_loaded(anchor);
}

static bool are_dormant_valid(const pl_rope *rope, const pl_anchor *keeper)
{
    uint32_t count = keeper->dormant.count;
    bool is_valid = count == 0 || count < (uint32_t)(pl_last_anchor(rope) - keeper);
    for (uint32_t i = 0; is_valid && count > 0 && i <= count + 1; i++) {
        is_valid = pl_is_bend(keeper + i) && pl_has_node(keeper + i) &&
                   keeper[i].node == keeper->node + i &&
                   (i == 0 || i > count ||
                    (keeper[i].dormant.count == 0 && pl_wrap_goes_on(rope, keeper + i)));
    }
    return is_valid;
}

static void check_anchors(const pl_ropes *ropes, const pl_rope *rope, pl_visitor *visitor)
{
    const char *subject = "a rope's anchors";
    if (!pl_require(visitor,
                    rope->anchors.count >= 2 &&
                        pl_first_anchor(rope)->node_mark == rope->current.first_mark,
                    subject)) {
        return;
    }
    const pl_anchor *before = NULL;
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        bool is_in_order = !before || !pl_has_node(anchor) ||
                           (anchor->node > before->node && anchor->node_mark > before->node_mark);
        bool is_near_its_node =
            !pl_has_node(anchor) || pl_is_bend(anchor) ||
            fabs(anchor->mark - anchor->node_mark) < 0.25 * (double)rope->length;
        bool is_valid = is_in_order && is_near_its_node && fabs(anchor->mark) < FURTHEST_MARK &&
                        fabs(anchor->node_mark) < FURTHEST_MARK && fits_its_place(rope, anchor) &&
                        are_dormant_valid(rope, anchor) && is_owned(ropes, rope, anchor);
        if (!pl_require(visitor, is_valid, subject) || !pl_require_body(visitor, anchor->body) ||
            !PL_REQUIRE_FINITE(visitor, anchor, dormant.angle, looseness, subject) ||
            !(pl_is_bend(anchor)
                  ? PL_REQUIRE_FINITE(visitor, &anchor->seat, rotation, axis, subject)
                  : PL_REQUIRE_FINITE(visitor, &anchor->held, lead, lag, subject))) {
            return;
        }
        before = pl_has_node(anchor) ? anchor : before;
    }
}

static bool are_settings_valid(const pl_rope *rope)
{
    return rope->def.nodes > 0 && rope->def.length > 0 && rope->node_count >= 2 &&
           rope->node_count <= PLUMB_MAX_ROPE_POINTS && fabs(rope->paid) < FURTHEST_MARK &&
           rope->length > 0 &&
           fabs((double)rope->base_length + rope->paid - (double)rope->length) <
               0.5 * (double)rope->length &&
           rope->length < PL_HUGE && fabsf(rope->base_length) < PL_HUGE &&
           isfinite(rope->length_rate) && rope->activity <= PL_ROPE_FROZEN &&
           rope->detail <= PLUMB_DETAIL_FROZEN && rope->haste <= PL_MAX_HASTE &&
           rope->summary.is_ragged <= 1;
}

static bool uses_its_spare(const pl_rope *rope)
{
    return (rope->activity != PL_ROPE_ACTIVE && rope->def.frame.bits) || rope->corners_cut > 0;
}

static void make_room_for(pl_rope *rope, pl_visitor *visitor)
{
    rope->def.size = sizeof rope->def;
    rope->growth = 1;
    if (pl_require_ok(visitor, pl_rope_check(visitor->context, &rope->def)) &&
        pl_require(visitor, are_settings_valid(rope), "a rope") &&
        PL_REQUIRE_FINITE(visitor, rope, summary.bounds, summary.peak_tension, "a rope's motion") &&
        PL_REQUIRE_FINITE(visitor, rope, frame.pose, frame.spin, "a rope's frame")) {
        pl_memory *memory = &visitor->context->memory;
        pl_require_room(visitor,
                        pl_rope_allocate(rope, memory, rope->node_count, 0) &&
                            (!uses_its_spare(rope) || pl_rope_reserve_spare(rope, memory)));
    }
}

static void visit_rope(const pl_ropes *ropes, pl_rope *rope, pl_visitor *visitor)
{
    PL_VISIT_MEMBERS(visitor, &rope->def, length, reserved);
    PL_VISIT_MEMBERS(visitor, rope, paid, reach);
    PL_VISIT(visitor, rope->node_count);
    if (pl_is_restoring(visitor)) {
        make_room_for(rope, visitor);
    }
    if (!pl_visit_is_ok(visitor)) {
        return;
    }
    visit_line(&rope->current, rope->node_count, visitor);
    if (pl_is_copying(visitor)) {
        visit_line(&rope->previous, rope->node_count, visitor);
    }
    if (uses_its_spare(rope)) {
        visit_line(&rope->next, rope->node_count, visitor);
    }
    PL_VISIT_ARRAY(visitor, rope->touches);
    PL_VISIT_ARRAY(visitor, rope->passes);
    PL_VISIT_ARRAY(visitor, rope->touched);
    PL_VISIT_ARRAY(visitor, rope->windings);
    PL_VISIT_COUNT(visitor, rope->anchors);
    for (uint32_t i = 0; i < rope->anchors.count; i++) {
        pl_anchor *anchor = &rope->anchors.items[i];
        PL_VISIT_MEMBERS(visitor, anchor, mark, is_mobile);
        if (pl_is_restoring(visitor)) {
            anchor->from = anchor->place;
        }
    }
    if (pl_is_restoring(visitor) &&
        pl_require(
            visitor,
            are_links_valid(rope, &rope->current) && are_lists_valid(rope) &&
                (rope->activity == PL_ROPE_ACTIVE || are_links_valid(rope, pl_resting_line(rope))),
            "a rope's links")) {
        check_anchors(ropes, rope, visitor);
    }
}

/* Every anchor has its pin or its grip by now, so the counts show that none is left over. */
static void check_holds(const pl_ropes *ropes, pl_visitor *visitor)
{
    uint32_t holds = 0;
    const pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(&ropes->pool, &cursor));) {
        PL_FOR_ANCHORS (rope, anchor) {
            holds += anchor->kind == PLUMB_ANCHOR_PIN || anchor->kind == PLUMB_ANCHOR_GRIP;
        }
    }
    pl_require(visitor, holds == ropes->pins.count + ropes->grips.count, "the pins and grips");
}

void pl_ropes_visit(pl_ropes *ropes, pl_visitor *visitor)
{
    PL_VISIT_MEMBERS(visitor, ropes, wind, has_viewer);
    if (pl_is_copying(visitor)) {
        PL_VISIT_MEMBERS(visitor, ropes, wind_changed, gravity_revision);
    }
    uint32_t *owner = NULL;
    pl_pool_visit_slots(&ropes->pins, sizeof *owner, visitor);
    for (uint32_t cursor = 0; (owner = pl_pool_next(&ropes->pins, &cursor));) {
        PL_VISIT(visitor, *owner);
    }
    pl_grip *grip = NULL;
    pl_pool_visit_slots(&ropes->grips, sizeof *grip, visitor);
    for (uint32_t cursor = 0; (grip = pl_pool_next(&ropes->grips, &cursor));) {
        PL_VISIT_MEMBERS(visitor, grip, rope, climb);
        if (pl_is_restoring(visitor) &&
            pl_require_ok(visitor, pl_grip_check(&visitor->context->error, &grip->def))) {
            PL_REQUIRE_FINITE(visitor, grip, velocity, climb, "a grip");
        }
    }
    pl_rope *rope = NULL;
    pl_pool_visit_slots(&ropes->pool, sizeof *rope, visitor);
    for (uint32_t cursor = 0;
         pl_visit_is_ok(visitor) && (rope = pl_pool_next(&ropes->pool, &cursor));) {
        if (pl_is_restoring(visitor)) {
            rope->id = pl_pool_id_before(&ropes->pool, cursor);
        }
        visit_rope(ropes, rope, visitor);
    }
    if (pl_is_restoring(visitor)) {
        PL_REQUIRE_FINITE(visitor, ropes, wind, viewer, "the wind and the viewer");
        pl_require_room(visitor, pl_ropes_reserve(ropes, ropes->pool.count));
        check_holds(ropes, visitor);
        ropes->lists_are_stale = ropes->movers.is_stale = true;
    }
}
