/* Making a rope, and changing its def and its pins. */
#include <string.h>

#include "rope/anchor/grips.h"
#include "rope/bake.h"

static plumb_body_id body_of_end(uint32_t hold, plumb_body_id body)
{
    return hold == PLUMB_END_BODY ? body : (plumb_body_id){0};
}

/* The def as a rope keeps it. */
static plumb_rope_def settle_def(const plumb_rope_def *def, float length)
{
    plumb_rope_def own = *def;
    own.path = NULL;
    own.bake = NULL;
    own.path_count = own.curve = own.bake_count = 0;
    own.bake_paid = 0;
    own.velocity = v3_zero();
    own.length = def->length > 0 ? def->length : length;
    own.nodes = def->nodes > 0 ? def->nodes : pl_rope_default_nodes(own.length + own.spool_stored);
    own.start_body = body_of_end(def->start, def->start_body);
    own.end_body = body_of_end(def->end, def->end_body);
    return own;
}

/* How many of a def's nodes are outside its spool. */
static uint32_t nodes_out(const plumb_rope_def *def, float length, float spooled)
{
    return pl_max_u32((uint32_t)((float)(def->nodes - 1) * length / (length + spooled) + 1.5f), 2);
}

static void tie_end(pl_ropes *ropes, pl_rope *rope, uint32_t node, uint32_t how, plumb_body_id body)
{
    pl_anchor *hold = pl_rope_hold_at(rope, node);
    bool is_tied = hold && hold->kind == PLUMB_ANCHOR_TIE;
    bool is_as_wanted = how == PLUMB_END_FREE ? !is_tied : is_tied && hold->body.bits == body.bits;
    if (is_as_wanted) {
        return;
    }
    if (hold) {
        pl_rope_let_go(ropes, rope, hold);
    }
    if (how != PLUMB_END_FREE) {
        pl_rope_bind(rope, ropes->context, node, PLUMB_ANCHOR_TIE, body);
    }
}

/* Takes the def, whose node count and frame the rope has already, and ties the ends by it. */
static void adopt_def(pl_ropes *ropes, pl_rope *rope, const plumb_rope_def *def)
{
    tie_end(ropes, rope, 0, def->start, def->start_body);
    tie_end(ropes, rope, rope->node_count - 1, def->end, def->end_body);
    rope->def = *def;
}

plumb_status pl_rope_create(pl_ropes *ropes, const plumb_rope_def *def, plumb_rope_id *out_rope)
{
    pl_context *context = ropes->context;
    PL_TRY(pl_rope_check_path(&context->error, def));
    PL_TRY(pl_rope_check(context, def));
    plumb_rope_def own = settle_def(def, pl_rope_laid_length(def));
    pl_rope made = {.def = own, .frame = pl_carrier_state(context, def->frame), .growth = 1};
    uint32_t node_count =
        def->bake ? def->bake_count : nodes_out(&own, own.length, own.spool_stored);
    bool has_corners = !def->bake && def->path_count > 2;
    if (!pl_rope_allocate(&made, &context->memory, node_count, 2 + pl_bake_bend_count(def)) ||
        (has_corners && !pl_rope_reserve_spare(&made, &context->memory))) {
        pl_rope_release(&made, &context->memory);
        return pl_fail_memory(&context->error);
    }
    (def->bake ? pl_rope_lay_as_baked : pl_rope_lay)(&made, def);
    made.base_length = def->bake ? pl_rope_laid_length(def) : made.length;
    made.corners_cut = has_corners ? pl_rope_laid_length(def) - made.length : 0;
    made.readings.told_paid = (float)made.paid;
    pl_rope_begin_anchors(&made);
    pl_rope_summarize(&made);
    pl_rope_forget_motion(&made);
    made.summary.mean_gravity = pl_rope_mean_gravity(&made, ropes->gravity);
    adopt_def(ropes, &made, &own);
    if (def->bake) {
        pl_rope_load_as_baked(&made, def);
    }
    PL_TRY(pl_ropes_adopt(ropes, &made, out_rope));
    pl_rope_wake_holders(ropes, &made);
    return PLUMB_OK;
}

/* A rope that was laid along a stretched one is as stretched, not longer. */
static void keep_stretch(pl_rope *rope, const pl_rope *model)
{
    uint32_t links = rope->node_count - 1;
    for (uint32_t i = 0; i < links; i++) {
        float middle = model->length * ((float)i + 0.5f) / (float)links;
        const pl_node *old = &model->current.nodes[pl_rope_place_at(model, middle).link];
        rope->current.nodes[i].rest /=
            pl_max(v3_distance(old[0].position, old[1].position) / old->rest, 1);
    }
    rope->length = pl_rope_rest_between(rope, 0, links);
}

/* Each hold takes the nearest of the new nodes, and draws it to where the old one was. */
static bool move_holds(pl_rope *made, const pl_rope *rope)
{
    uint32_t last = made->node_count - 1;
    PL_FOR_ANCHORS (rope, old) {
        if (pl_is_bend(old)) {
            continue;
        }
        pl_anchor anchor = *old;
        float share = pl_rope_rest_between(rope, 0, old->node) / rope->length;
        anchor.node = old == pl_last_anchor(rope)
                          ? last
                          : pl_min_u32((uint32_t)(share * (float)last + 0.5f), last);
        anchor.tension = anchor.strung = 0;
        pl_anchor *before = made->anchors.count > 0 ? pl_last_anchor(made) : NULL;
        if (before && before->node == anchor.node) {
            /* A pin can be a free end's node, and a grip cannot. */
            bool takes_end = pl_is_free_end(before)
                                 ? anchor.kind == PLUMB_ANCHOR_PIN
                                 : pl_is_free_end(&anchor) && before->kind == PLUMB_ANCHOR_PIN;
            if (!takes_end) {
                return false;
            }
            anchor = pl_is_free_end(before) ? anchor : *before;
            made->anchors.count--;
        }
        made->current.nodes[anchor.node].position = anchor.place;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it has room for every anchor */
        made->anchors.items[made->anchors.count++] = anchor;
    }
    return true;
}

static plumb_status divide_anew(pl_ropes *ropes, pl_rope *rope, const plumb_rope_def *def)
{
    pl_context *context = ropes->context;
    pl_rope made = *rope;
    pl_rope_disown(&made);
    uint32_t node_count =
        nodes_out(def, rope->length, pl_max(def->spool_stored - (float)rope->paid, 0));
    if (!pl_rope_allocate(&made, &context->memory, node_count, rope->anchors.count)) {
        return pl_fail_memory(&context->error);
    }
    pl_rope_lay_along(&made, rope);
    if (!move_holds(&made, rope)) {
        pl_rope_release(&made, &context->memory);
        return PL_FAIL(&context->error, PLUMB_ERROR_VALUE, "nodes",
                       "nodes is %lu, which would put two holds on one node; use more",
                       (unsigned long)def->nodes);
    }
    pl_rope_rest_as_it_lies(&made, rope->length);
    keep_stretch(&made, rope);
    made.base_length = (float)((double)made.length - made.paid);
    made.path_is_stale = 1;
    made.corners_cut = 0;
    pl_rope_summarize(&made);
    pl_rope_forget_motion(&made);
    pl_rope_mark_anchors(&made);
    pl_rope_replace(rope, &context->memory, &made);
    return PLUMB_OK;
}

plumb_status pl_rope_set(pl_ropes *ropes, pl_rope *rope, const plumb_rope_def *def)
{
    pl_context *context = ropes->context;
    PL_TRY(pl_rope_check(context, def));
    plumb_rope_def own = settle_def(def, rope->def.length);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a def has no padding */
    if (memcmp(&own, &rope->def, sizeof own) == 0) {
        return PLUMB_OK;
    }
    if (own.nodes != rope->def.nodes) {
        PL_TRY(divide_anew(ropes, rope, &own));
    }
    pl_rope_disturb(ropes, rope);
    if (own.radius != rope->def.radius || own.collision_mask != rope->def.collision_mask ||
        own.friction != rope->def.friction || own.max_bend_angle != rope->def.max_bend_angle) {
        pl_rope_drop_bends(rope);
    }
    rope->is_uneven |= own.spool_stored != rope->def.spool_stored;
    /* It has new readings to take, if nothing else. */
    rope->path_is_stale = 1;
    if (own.frame.bits != rope->def.frame.bits) {
        pl_rope_change_frame(rope, context, own.frame);
    }
    adopt_def(ropes, rope, &own);
    pl_rope_wake_holders(ropes, rope);
    return PLUMB_OK;
}

plumb_status pl_pin_create(pl_ropes *ropes, pl_rope *rope, const plumb_pin_def *def,
                           plumb_pin_id *out_pin)
{
    pl_context *context = ropes->context;
    float length = pl_max(rope->length, rope->def.length + (float)rope->paid);
    if (!(def->at >= 0 && def->at <= length * (1 + 1e-4f))) {
        return pl_check_range(&context->error, "at", def->at, 0, length);
    }
    if (def->body.bits) {
        PL_TRY(pl_check_body(context, "body", def->body));
    }
    /* A rope on its way to a new length has its marks where they will end up. */
    uint32_t node = pl_rope_node_nearest(rope, def->at * rope->length / length);
    if (pl_rope_hold_at(rope, node)) {
        return PL_FAIL(&context->error, PLUMB_ERROR_VALUE, "at",
                       "at is %g, where the nearest node is bound already; move the pin, free that "
                       "end, or give the rope more nodes",
                       (double)def->at);
    }
    if (!pl_rope_reserve_anchor(rope, &context->memory)) {
        return pl_fail_memory(&context->error);
    }
    uint32_t *owner =
        pl_pool_add(&ropes->pins, &context->memory, sizeof *owner, &out_pin->bits, &context->error);
    if (!owner) {
        return context->error.status;
    }
    *owner = rope->id;
    pl_rope_bind(rope, context, node, PLUMB_ANCHOR_PIN, def->body)->held.id = out_pin->bits;
    pl_rope_disturb(ropes, rope);
    return PLUMB_OK;
}

pl_anchor *pl_pin_find(const pl_ropes *ropes, plumb_pin_id pin, pl_rope **out_rope)
{
    const uint32_t *owner = pl_pool_find(&ropes->pins, pin.bits);
    if (!owner) {
        return NULL;
    }
    *out_rope = pl_pool_find(&ropes->pool, *owner);
    return pl_rope_find_hold(*out_rope, PLUMB_ANCHOR_PIN, pin.bits);
}

void pl_rope_let_go(pl_ropes *ropes, pl_rope *rope, pl_anchor *hold)
{
    pl_memory *memory = &ropes->context->memory;
    if (hold->kind == PLUMB_ANCHOR_PIN) {
        pl_pool_remove(&ropes->pins, memory, sizeof rope->id, hold->held.id);
    } else if (hold->kind == PLUMB_ANCHOR_GRIP) {
        pl_grip_tell(ropes, rope, hold, PLUMB_EVENT_RELEASED, 0);
        pl_pool_remove(&ropes->grips, memory, sizeof(pl_grip), hold->held.id);
        rope->is_uneven = 1;
    } else if (hold->node == 0) {
        rope->def.start = PLUMB_END_FREE;
        rope->def.start_body.bits = 0;
    } else {
        rope->def.end = PLUMB_END_FREE;
        rope->def.end_body.bits = 0;
    }
    pl_rope_unbind(rope, hold);
}
