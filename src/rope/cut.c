/* One rope into two: cutting and breaking. */
#include <string.h>

#include "rope/anchor/grip.h"
#include "rope/ropes.h"
#include "rope/tension.h"

/* The least share of a link that a cut leaves as a link of its own. */
#define LEAST_SHARE 0.25f

static pl_node node_at(const pl_node *nodes, pl_place place)
{
    const pl_node *from = &nodes[place.link];
    return (pl_node){.position = v3_lerp(from->position, from[1].position, place.share),
                     .velocity = v3_lerp(from->velocity, from[1].velocity, place.share)};
}

/* The piece's bends are found again from its nodes. */
static void take_holds(pl_rope *piece, const pl_rope *whole, uint32_t first, uint32_t last)
{
    pl_rope_begin_anchors(piece);
    PL_FOR_ANCHORS (whole, old) {
        if (!pl_is_hold(old) || old->node < first || old->node > last) {
            continue;
        }
        pl_anchor hold = *old;
        hold.node = old->node - first + (first > 0);
        hold.load = v3_zero();
        hold.tension = hold.strung = 0;
        if (hold.node == 0 || hold.node + 1 == piece->node_count) {
            *(hold.node == 0 ? pl_first_anchor(piece) : pl_last_anchor(piece)) = hold;
        } else {
            pl_rope_insert_anchor(piece, piece->anchors.count - 1, &hold);
        }
    }
    pl_rope_mark_anchors(piece);
}

/* The head keeps the spool, and winds in no further than it was cut. */
static void share_lengths(pl_rope *piece, const pl_rope *whole, bool is_head)
{
    plumb_rope_def *def = &piece->def;
    float share = piece->length / whole->length;
    float spooled = is_head ? pl_rope_spooled(whole) : 0;
    piece->paid = is_head ? (double)pl_max(piece->length - whole->base_length, 0) : 0;
    piece->base_length = piece->length - (float)piece->paid;
    piece->corners_cut = 0;
    piece->length_rate = whole->length_rate * share;
    piece->readings.told_paid = (float)piece->paid;
    def->length = pl_clamp(piece->base_length + (whole->def.length - whole->base_length) * share,
                           PL_MIN_ROPE_LENGTH, PL_MAX_ROPE_LENGTH);
    def->spool_stored = pl_min(spooled + (float)piece->paid, PL_MAX_ROPE_LENGTH);
    def->reel_speed = is_head ? def->reel_speed : 0;
    bool is_even = whole->node_count == whole->def.nodes && pl_rope_spooled(whole) == 0;
    float links = (piece->length + spooled) / pl_rope_spacing(whole);
    def->nodes =
        is_even ? piece->node_count : (uint32_t)pl_clamp(links + 1.5f, 2, PLUMB_MAX_ROPE_NODES);
    def->nodes = pl_min_u32(def->nodes, PLUMB_MAX_ROPE_NODES);
    piece->is_uneven |= !is_even;
}

/* Makes a rope of the nodes from `first` to `last`, with a new node at the cut before or after them
 * and `stub` of rest length between. */
static bool make_piece(pl_rope *piece, const pl_rope *whole, pl_memory *memory, uint32_t first,
                       uint32_t last, pl_place cut, float stub)
{
    bool is_head = first == 0;
    uint32_t kept = last - first + 1;
    *piece = *whole;
    pl_rope_disown(piece);
    if (!pl_rope_allocate(piece, memory, kept + 1, whole->anchors.count + 1)) {
        return false;
    }
    pl_node *nodes = piece->current.nodes;
    uint32_t shift = is_head ? 0 : 1;
    memcpy(nodes + shift, whole->current.nodes + first, kept * sizeof *nodes);
    nodes[is_head ? kept : 0] = node_at(whole->current.nodes, cut);
    nodes[is_head ? kept - 1 : 0].rest = stub;
    for (uint32_t i = 0; i <= kept; i++) {
        nodes[i].tension = 0;
    }
    if (!is_head) {
        piece->current.first_mark += (double)(pl_rope_rest_between(whole, 0, first) - stub);
        piece->readings = (pl_readings){0};
    }
    take_holds(piece, whole, first, last);
    *(is_head ? &piece->def.end : &piece->def.start) = PLUMB_END_FREE;
    (is_head ? &piece->def.end_body : &piece->def.start_body)->bits = 0;
    piece->end_tensions[is_head] = 0;
    piece->length = pl_rope_rest_between(piece, 0, kept);
    pl_rope_summarize(piece);
    pl_rope_forget_motion(piece);
    share_lengths(piece, whole, is_head);
    return true;
}

static bool is_inner_and_free(const pl_rope *rope, uint32_t node)
{
    return node > 0 && node + 1 < rope->node_count && !pl_rope_hold_at(rope, node);
}

/* A free node close to the cut gives way to the new one, so that no link is tiny. */
static bool make_pieces(const pl_rope *whole, pl_memory *memory, pl_place cut, pl_rope pieces[2])
{
    const pl_node *nodes = whole->current.nodes;
    uint32_t before = cut.link;
    uint32_t after = cut.link + 1;
    float head_stub = nodes[before].rest * cut.share;
    float tail_stub = nodes[before].rest - head_stub;
    if (cut.share < LEAST_SHARE && is_inner_and_free(whole, before)) {
        head_stub += nodes[--before].rest;
    }
    if (cut.share > 1 - LEAST_SHARE && is_inner_and_free(whole, after)) {
        tail_stub += nodes[after++].rest;
    }
    float least = 0.01f * nodes[cut.link].rest;
    if (!make_piece(&pieces[0], whole, memory, 0, before, cut, pl_max(head_stub, least))) {
        return false;
    }
    if (!make_piece(&pieces[1], whole, memory, after, whole->node_count - 1, cut,
                    pl_max(tail_stub, least))) {
        pl_rope_release(&pieces[0], memory);
        return false;
    }
    return true;
}

static plumb_status cut_at(pl_ropes *ropes, pl_rope *rope, pl_place cut, plumb_rope_id *out_other)
{
    pl_memory *memory = &ropes->context->memory;
    pl_rope pieces[2];
    if (!make_pieces(rope, memory, cut, pieces)) {
        return pl_fail_memory(&ropes->context->error);
    }
    pieces[1].activity = PL_ROPE_ACTIVE;
    pieces[1].still_time = 0;
    plumb_status status = pl_ropes_adopt(ropes, &pieces[1], out_other);
    if (status != PLUMB_OK) {
        pl_rope_release(&pieces[0], memory);
        return status;
    }
    PL_FOR_ANCHORS (&pieces[1], anchor) {
        if (anchor->kind == PLUMB_ANCHOR_PIN) {
            *(uint32_t *)pl_pool_find(&ropes->pins, anchor->held.id) = out_other->bits;
        } else if (anchor->kind == PLUMB_ANCHOR_GRIP) {
            ((pl_grip *)pl_pool_find(&ropes->grips, anchor->held.id))->rope = out_other->bits;
        }
    }
    pl_rope_wake_holders(ropes, rope);
    pl_rope_replace(rope, memory, &pieces[0]);
    pl_rope_wake(ropes, rope);
    return PLUMB_OK;
}

plumb_status pl_rope_cut(pl_ropes *ropes, pl_rope *rope, float at, plumb_rope_id *out_other)
{
    PL_TRY(pl_check_range(&ropes->context->error, "at", at, PL_MIN_ROPE_LENGTH,
                          rope->length - PL_MIN_ROPE_LENGTH));
    return cut_at(ropes, rope, pl_rope_place_at(rope, at), out_other);
}

/* A taut span's nodes show where it is tensest, and its length limit how tense. */
static uint32_t tensest_link(const pl_rope *rope, float *out_tension)
{
    const pl_node *nodes = rope->current.nodes;
    pl_anchor *anchor = pl_first_anchor(rope);
    uint32_t tensest = 0;
    pl_stretch_tension stretch = {0};
    *out_tension = 0;
    for (uint32_t i = 0; i + 1 < rope->node_count; i++) {
        if (anchor->node == i) {
            stretch = pl_tension_of_stretch(rope, anchor);
            anchor = pl_next_with_node(anchor);
        }
        float tension = pl_link_tension(&stretch, &nodes[i]);
        if (tension > *out_tension) {
            *out_tension = tension;
            tensest = i;
        }
    }
    return tensest;
}

bool pl_rope_is_overloaded(const pl_rope *rope)
{
    /* A scrap of one link would only halve for ever. */
    bool is_scrap = rope->node_count == 2 &&
                    (pl_is_free_end(pl_first_anchor(rope)) || pl_is_free_end(pl_last_anchor(rope)));
    float tension = 0;
    if (!isinf(rope->def.strength) && !is_scrap) {
        tensest_link(rope, &tension);
    }
    return tension > rope->def.strength;
}

void pl_rope_break_if_overloaded(pl_ropes *ropes, pl_rope *rope)
{
    if (!pl_rope_is_overloaded(rope)) {
        return;
    }
    float tension = 0;
    pl_place place = {tensest_link(rope, &tension), 0.5f};
    plumb_rope_point point = pl_rope_point_of(rope, place);
    plumb_event event = {.type = PLUMB_EVENT_BROKE,
                         .rope = {rope->id},
                         .position = point.position,
                         .at = point.at,
                         .value = tension};
    if (pl_had_room(ropes->context, cut_at(ropes, rope, place, &event.other_rope) == PLUMB_OK)) {
        pl_raise(ropes->context, &event);
    }
}
