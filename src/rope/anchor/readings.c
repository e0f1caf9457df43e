#include "rope/anchor/readings.h"

/* Events tell of a change in a body's bends once their angle has changed by this much, since a
 * slack rope that is traced again may have a bend more or less. */
#define TOLD_ANGLE (2 * PL_DEGREE)
#define FULL_TURN (2 * PL_PI)

enum { MAX_SPOOLED_EVENTS = 16 };

static plumb_vec3 world_place(const pl_rope *rope, const pl_anchor *anchor)
{
    return v3_add(rope->current.origin, anchor->place);
}

static void tell(const pl_rope *rope, pl_context *context, plumb_event event)
{
    event.rope.bits = rope->id;
    if (rope->readings.have_begun) {
        pl_raise(context, &event);
    }
}

pl_winding *pl_rope_winding_on(const pl_rope *rope, plumb_body_id body)
{
    for (uint32_t i = 0; i < rope->windings.count; i++) {
        if (rope->windings.items[i].body.bits == body.bits) {
            return &rope->windings.items[i];
        }
    }
    return NULL;
}

static void count_bends(pl_rope *rope, pl_context *context)
{
    rope->readings.bends = 0;
    rope->readings.angle = 0;
    for (uint32_t i = 0; i < rope->windings.count; i++) {
        rope->windings.items[i].bends = 0;
        rope->windings.items[i].angle = 0;
    }
    uint32_t bends = 0;
    float angle = 0;
    PL_FOR_ANCHORS (rope, bend) {
        if (!pl_is_bend(bend)) {
            continue;
        }
        bends += 1 + bend->dormant.count;
        angle += bend->angle + bend->dormant.angle;
        if (pl_are_bends_of_one_body(bend, bend + 1)) {
            continue;
        }
        pl_winding unwound = {.body = bend->body};
        if (angle >= rope->def.min_bend_angle &&
            (pl_rope_winding_on(rope, bend->body) ||
             pl_had_room(context, PL_PUSH(&context->memory, rope->windings, unwound)))) {
            pl_winding *winding = pl_rope_winding_on(rope, bend->body);
            winding->bends += bends;
            winding->angle += angle;
            winding->place = world_place(rope, bend);
            rope->readings.bends += bends;
            rope->readings.angle += angle;
        }
        bends = 0;
        angle = 0;
    }
}

/* The bends that came in this step are told of first. */
static void tell_added(pl_rope *rope, pl_context *context, pl_winding *winding)
{
    for (uint32_t pass = 0; pass < 2; pass++) {
        PL_FOR_ANCHORS (rope, bend) {
            bool is_new = bend->has_changed && !pl_has_node(bend);
            if (winding->told_bends < winding->bends && pl_is_bend(bend) &&
                bend->body.bits == winding->body.bits && is_new == (pass == 0)) {
                winding->told_bends++;
                tell(rope, context,
                     (plumb_event){.type = PLUMB_EVENT_BEND_ADDED,
                                   .body = bend->body,
                                   .position = world_place(rope, bend),
                                   .normal = pl_normal_of(bend),
                                   .at = pl_anchor_at(rope, bend)});
            }
        }
    }
    winding->told_angle = winding->angle;
}

static void tell_bends(pl_rope *rope, pl_context *context)
{
    pl_winding *windings = rope->windings.items;
    for (uint32_t i = 0; i < rope->windings.count; i++) {
        if (windings[i].bends > windings[i].told_bends &&
            windings[i].angle > windings[i].told_angle + TOLD_ANGLE) {
            tell_added(rope, context, &windings[i]);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rope->windings.count; i++) {
        pl_winding winding = windings[i];
        bool is_unwinding = winding.bends == 0 || winding.angle < winding.told_angle - TOLD_ANGLE;
        for (; is_unwinding && winding.told_bends > winding.bends; winding.told_bends--) {
            winding.told_angle = winding.angle;
            tell(rope, context,
                 (plumb_event){.type = PLUMB_EVENT_BEND_REMOVED,
                               .body = winding.body,
                               .position = winding.place});
        }
        windings[kept] = winding;
        kept += winding.bends > 0;
    }
    rope->windings.count = kept;
}

static void tell_spooled(pl_rope *rope, pl_context *context)
{
    float distance = rope->def.spool_event_distance;
    float *told = &rope->readings.told_paid;
    for (uint32_t count = 1; fabsf((float)rope->paid - *told) >= distance * 0.999f; count++) {
        float left = (float)rope->paid - *told;
        float value = count < MAX_SPOOLED_EVENTS ? copysignf(distance, left) : left;
        *told = count < MAX_SPOOLED_EVENTS ? *told + value : (float)rope->paid;
        tell(rope, context,
             (plumb_event){.type = PLUMB_EVENT_SPOOLED,
                           .position = world_place(rope, pl_first_anchor(rope)),
                           .value = value});
    }
}

/* Returns whether there is any rope between anchors that hold or bend it. */
static bool read_slack(pl_rope *rope)
{
    const pl_anchor *first = pl_first_anchor(rope) + pl_is_free_end(pl_first_anchor(rope));
    const pl_anchor *last = pl_last_anchor(rope) - pl_is_free_end(pl_last_anchor(rope));
    float taut = 0;
    for (const pl_anchor *piece = first; piece < last; piece = pl_next_live(piece)) {
        taut += pl_piece_length(piece) + piece->dormant.length;
    }
    float rest = (float)(last->mark - first->mark);
    rope->readings.slack = first < last && rest > 0 ? pl_clamp(1 - taut / rest, 0, 1) : 0;
    return first < last;
}

static float slack_to_release(float threshold, float release)
{
    return release > threshold ? release : 2 * threshold;
}

static void tell_taut(pl_rope *rope, pl_context *context, bool has_span)
{
    const plumb_rope_def *def = &rope->def;
    pl_readings *readings = &rope->readings;
    bool is_taut = has_span && (readings->is_taut
                                    ? readings->slack <=
                                          slack_to_release(def->taut_slack, def->taut_release_slack)
                                    : readings->slack < def->taut_slack);
    if (is_taut != readings->is_taut) {
        readings->is_taut = is_taut;
        tell(rope, context,
             (plumb_event){.type = is_taut ? PLUMB_EVENT_TAUT : PLUMB_EVENT_SLACKENED,
                           .value = readings->slack});
    }
}

static bool may_tie(const pl_rope *rope, const pl_winding *winding)
{
    return winding && (!rope->def.tied_on.bits || rope->def.tied_on.bits == winding->body.bits);
}

static bool stays_tied(const pl_rope *rope, const pl_winding *winding)
{
    const plumb_rope_def *def = &rope->def;
    float turns = def->tied_release_turns < def->tied_turns ? def->tied_release_turns
                                                            : 0.8f * def->tied_turns;
    return may_tie(rope, winding) && winding->angle >= turns * FULL_TURN &&
           rope->readings.slack <= slack_to_release(def->tied_slack, def->tied_release_slack);
}

/* The one with most turns, of those that would tie it; or null. */
static const pl_winding *find_tie(const pl_rope *rope)
{
    const plumb_rope_def *def = &rope->def;
    const pl_winding *best = NULL;
    for (uint32_t i = 0; rope->readings.slack < def->tied_slack && i < rope->windings.count; i++) {
        const pl_winding *winding = &rope->windings.items[i];
        if (may_tie(rope, winding) && winding->bends >= def->tied_bends &&
            winding->angle > (best ? best->angle : def->tied_turns * FULL_TURN)) {
            best = winding;
        }
    }
    return best;
}

static plumb_event tie_event(const pl_rope *rope, uint32_t type)
{
    const pl_winding *winding = pl_rope_winding_on(rope, rope->readings.tied_to);
    return (plumb_event){
        .type = type,
        .body = rope->readings.tied_to,
        .position = winding ? winding->place : world_place(rope, pl_first_anchor(rope)),
        .value = winding ? winding->angle / FULL_TURN : 0,
    };
}

static void tell_tied(pl_rope *rope, pl_context *context)
{
    pl_readings *readings = &rope->readings;
    if (!readings->tied_to.bits) {
        const pl_winding *tie = find_tie(rope);
        if (!tie) {
            return;
        }
        readings->tied_to = tie->body;
        tell(rope, context, tie_event(rope, PLUMB_EVENT_TIED));
    } else if (!stays_tied(rope, pl_rope_winding_on(rope, readings->tied_to))) {
        tell(rope, context, tie_event(rope, PLUMB_EVENT_UNTIED));
        readings->tied_to.bits = readings->is_spooled_and_tied = 0;
        return;
    }
    if (!readings->is_spooled_and_tied && pl_rope_paid_share(rope) > rope->def.spool_paid_out) {
        plumb_event event = tie_event(rope, PLUMB_EVENT_SPOOLED_AND_TIED);
        event.value = pl_rope_paid_share(rope);
        readings->is_spooled_and_tied = 1;
        tell(rope, context, event);
    }
}

void pl_rope_take_readings(pl_rope *rope, pl_context *context)
{
    tell_spooled(rope, context);
    count_bends(rope, context);
    tell_bends(rope, context);
    tell_taut(rope, context, read_slack(rope));
    tell_tied(rope, context);
    rope->readings.have_begun = 1;
}

float pl_rope_paid_share(const pl_rope *rope)
{
    float stored = rope->def.spool_stored;
    return stored > 0 ? pl_clamp((float)rope->paid / stored, 0, 1) : 0;
}

uint32_t pl_rope_read_anchors(const pl_rope *rope, plumb_anchor *out_anchors, uint32_t capacity)
{
    for (uint32_t i = 0; i < pl_min_u32(capacity, rope->anchors.count); i++) {
        const pl_anchor *anchor = &rope->anchors.items[i];
        out_anchors[i] = (plumb_anchor){.kind = anchor->kind,
                                        .body = anchor->body,
                                        .at = pl_anchor_at(rope, anchor),
                                        .position = world_place(rope, anchor),
                                        .normal = pl_normal_of(anchor),
                                        .angle = anchor->angle,
                                        .tension = anchor->tension,
                                        .loaded = pl_is_loaded(anchor)};
    }
    return rope->anchors.count;
}

uint32_t pl_rope_read_windings(const pl_rope *rope, plumb_winding *out_windings, uint32_t capacity)
{
    for (uint32_t i = 0; i < pl_min_u32(capacity, rope->windings.count); i++) {
        const pl_winding *winding = &rope->windings.items[i];
        out_windings[i] =
            (plumb_winding){winding->body, winding->bends, winding->angle / FULL_TURN};
    }
    return rope->windings.count;
}
