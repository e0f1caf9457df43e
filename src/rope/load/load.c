#include "rope/load/load.h"

#include "rope/anchor/drawing.h"
#include "rope/anchor/grip.h"
#include "rope/anchor/wraps.h"
#include "rope/load/gates.h"
#include "rope/load/hands.h"
#include "rope/load/spans.h"

/* Bodies stay awake while rope flows through a gate faster than this, in m/s. */
#define FEEDING_SPEED 0.002f

void pl_loads_free(pl_loads *loads, pl_context *context)
{
    pl_limits_free(&loads->limits, context);
    PL_FREE(&context->memory, loads->owners);
    PL_FREE(&context->memory, loads->pulled);
}

void pl_loads_begin(pl_loads *loads, const pl_bodies *bodies)
{
    loads->bodies = bodies;
    pl_limits_clear(&loads->limits);
    loads->owners.count = 0;
}

bool pl_rope_is_working(const pl_rope *rope)
{
    const pl_anchor *before = NULL;
    PL_FOR_ANCHORS (rope, anchor) {
        if (pl_is_free_end(anchor)) {
            continue;
        }
        bool rides_apart =
            before && pl_carrier_of(rope, before).bits != pl_carrier_of(rope, anchor).bits &&
            (before->motion != PLUMB_MOTION_STATIC || anchor->motion != PLUMB_MOTION_STATIC);
        bool bears = pl_is_bend(anchor) &&
                     (pl_is_loaded(anchor) || anchor->tension > 0 || pl_is_locked(rope, anchor));
        if (rides_apart || bears || anchor->is_led || anchor->kind == PLUMB_ANCHOR_GRIP) {
            return true;
        }
        before = anchor;
    }
    return pl_spool_is_live(rope);
}

/* What making one rope's chain needs. */
typedef struct chain_maker {
    pl_loads *loads;
    pl_context *context;
    pl_rope *rope;
    pl_gate_walk gates;
    bool must_wake;
} chain_maker;

static pl_span_end end_at(chain_maker *maker, const pl_anchor *anchor)
{
    pl_span_end end = pl_span_end_of(maker->context, maker->rope, anchor, maker->gates.dt);
    pl_limits *limits = &maker->loads->limits;
    if (pl_is_tracked(anchor)) {
        const pl_grip *grip = pl_pool_find(maker->gates.grips, anchor->held.id);
        pl_hand hand = pl_hand_of(maker->context, maker->rope, anchor, grip, maker->gates.dt, &end);
        limits->hands.items[limits->hands.count++] = hand;
        end.hand = limits->hands.count;
        maker->must_wake |= anchor->is_led || !v3_is_zero(hand.wanted);
    } else if (end.state.motion == PLUMB_MOTION_DYNAMIC) {
        maker->loads->pulled.items[maker->loads->pulled.count++] = end.body;
    }
    return end;
}

/* The same body, at a wrap's last bend. */
static pl_span_end end_beside(pl_span_end end, const pl_anchor *bend)
{
    end.point = pose_apply(end.state.pose, bend->offset);
    return end;
}

static void add_limit(chain_maker *maker, const pl_limit *limit, pl_limit_owner owner)
{
    pl_loads *loads = maker->loads;
    owner.rope = maker->rope;
    loads->limits.limits.items[loads->limits.limits.count++] = *limit;
    loads->owners.items[loads->owners.count++] = owner;
    maker->must_wake |= limit->gate.state == PL_GATE_FEEDING ||
                        (owner.first && fabsf(owner.first->flow) > FEEDING_SPEED);
}

/* Adds the limit after each gate, and puts the rope's weight on the gate's body. */
static void add_gates(chain_maker *maker)
{
    pl_rope *rope = maker->rope;
    float dt = maker->gates.dt;
    pl_anchor *first = pl_first_anchor(rope) + pl_is_free_end(pl_first_anchor(rope));
    pl_span_end entry = end_at(maker, first);
    float cap_before = INFINITY;
    for (bool has_next = true; has_next;) {
        pl_anchor *last = pl_gate_end(rope, first);
        has_next = last < pl_last_anchor(rope) && !pl_is_free_end(last + 1);
        pl_span_end ends[2] = {last > first ? end_beside(entry, last) : entry};
        pl_limit limit = {.is_open = true};
        float cap = INFINITY;
        if (has_next) {
            ends[1] = end_at(maker, last + 1);
            limit = pl_span_limit(rope, last, ends, dt, &cap);
            maker->must_wake |= pl_span_must_wake(rope, last, &limit, ends);
            pl_limits *limits = &maker->loads->limits;
            limits->dampers.count += pl_dampers_for(&limit, limits->limits.count, ends, dt,
                                                    limits->dampers.items + limits->dampers.count);
        }
        limit.gate = pl_gate_of(&maker->gates, first, last);
        add_limit(maker, &limit, (pl_limit_owner){NULL, first, last, entry.hand, entry.point});
        pl_put_weight_on(maker->context, rope, first, &entry, pl_min(cap_before, cap), dt);
        if (last > first) {
            pl_put_weight_on(maker->context, rope, last, &ends[0], pl_min(cap_before, cap), dt);
        }
        cap_before = cap;
        entry = ends[1];
        first = last + 1;
    }
}

/* Between locked gates that nothing can move, there is nothing to solve. */
static void leave_out_rigid(pl_limit *limits, uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (!limits[i].is_mobile && pl_gate_is_locked(&limits[i].gate) &&
            pl_gate_is_locked(&limits[i + 1].gate)) {
            limits[i].is_open = true;
            limits[i].impulse = 0;
        }
    }
}

static bool make_room(pl_loads *loads, pl_memory *memory, const pl_rope *rope)
{
    uint32_t gates = 0;
    PL_FOR_ANCHORS (rope, anchor) {
        anchor = pl_gate_end(rope, anchor);
        gates++;
    }
    pl_limits *limits = &loads->limits;
    return PL_RESERVE(memory, limits->limits, limits->limits.count + gates + 1) &&
           PL_RESERVE(memory, loads->owners, limits->limits.count + gates + 1) &&
           PL_RESERVE(memory, limits->hands, limits->hands.count + gates) &&
           PL_RESERVE(memory, limits->dampers, limits->dampers.count + PL_MAX_DAMPERS * gates) &&
           PL_RESERVE(memory, loads->pulled, gates);
}

/* Holds that the game moves need no limits between them, unless something can slide or give way. */
static bool has_give(const pl_rope *rope)
{
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->kind >= PLUMB_ANCHOR_GRIP || anchor->motion == PLUMB_MOTION_DYNAMIC) {
            return true;
        }
    }
    return pl_spool_is_live(rope);
}

static void add_idle_rope(pl_context *context, pl_rope *rope, float dt)
{
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->flow = 0;
        anchor->is_limited = anchor->is_mobile = 0;
        if (pl_is_guide(anchor) && anchor->motion == PLUMB_MOTION_DYNAMIC) {
            pl_span_end end = pl_span_end_of(context, rope, anchor, dt);
            pl_put_weight_on(context, rope, anchor, &end, INFINITY, dt);
        }
    }
}

/* Those that slept were given no gravity for this step, and the rope would feel no load. */
static void wake_pulled(const pl_loads *loads, const pl_context *context)
{
    const plumb_host *host = &context->host;
    for (uint32_t i = 0; i < loads->pulled.count; i++) {
        plumb_body_id id = loads->pulled.items[i];
        const pl_body *sleeper =
            pl_body_state(context, id).awake ? NULL : pl_body_find(loads->bodies, id);
        host->wake(host->context, &id, 1);
        if (sleeper) {
            host->accelerate(host->context, &id, &sleeper->gravity, 1);
        }
    }
}

void pl_loads_add_rope(pl_loads *loads, pl_context *context, const pl_pool *grips, pl_rope *rope,
                       float dt)
{
    if (grips->count > 0) {
        pl_rope_pace_drawing(rope, dt);
    }
    if (!pl_rope_is_working(rope) || !has_give(rope) ||
        !pl_had_room(context, make_room(loads, &context->memory, rope))) {
        add_idle_rope(context, rope, dt);
        return;
    }
    pl_limits *limits = &loads->limits;
    pl_chain chain = pl_limits_open_chain(limits);
    chain_maker maker = {loads,
                         context,
                         rope,
                         {rope, context, grips, dt, pl_cursor_of(&rope->current), INFINITY},
                         false};
    loads->pulled.count = 0;
    add_limit(&maker, &(pl_limit){.is_open = true}, (pl_limit_owner){0});
    add_gates(&maker);
    leave_out_rigid(limits->limits.items + chain.first_limit,
                    limits->limits.count - chain.first_limit);
    if (maker.must_wake) {
        wake_pulled(loads, context);
    }
    pl_limits_close_chain(limits, context, chain);
}

void pl_loads_collect(pl_loads *loads, const pl_context *context, const pl_pool *grips, float dt)
{
    for (uint32_t i = 0; i < loads->owners.count; i++) {
        const pl_limit_owner *owner = &loads->owners.items[i];
        const pl_limit *limit = &loads->limits.limits.items[i];
        if (!owner->first) {
            continue;
        }
        for (pl_anchor *anchor = owner->first; anchor <= owner->last;
             anchor = pl_next_live(anchor)) {
            anchor->flow = isfinite(limit->gate.flow) ? limit->gate.flow : 0;
            anchor->is_limited = anchor < owner->last || !limit->is_open;
            anchor->is_mobile = limit->is_mobile;
        }
        owner->last->tension =
            limit->is_open || !isfinite(limit->impulse) ? 0 : limit->impulse / dt;
        if (owner->hand > 0) {
            pl_hand_lead(context, owner->rope, owner->first,
                         pl_pool_find(grips, owner->first->held.id),
                         &loads->limits.hands.items[owner->hand - 1], owner->point, dt);
        }
    }
    loads->owners.count = 0;
}
