/* Ropes that are not solved, because they are still or far away: when they stop, how their frames
 * carry them, and what starts them again. */
#include "rope/ropes.h"

/* A rope sleeps once all its nodes have been this slow for this long, under Earth's gravity. */
#define STILL_SPEED 0.004f
#define STILL_TIME 1.0f
/* It wakes when what it feels changes by one of these shares, or by this much at the least. A
 * moving frame's acceleration is noisy; the wind and the fields are not. */
#define SHARE_FOR_MOTION 0.02f
#define SHARE_FOR_WEATHER 0.003f
#define WAKING_PULL 1e-3f
/* A frame that is further than this from where its velocity took it was teleported. */
#define FRAME_JUMP 0.5f

static void raise_event(pl_ropes *ropes, const pl_rope *rope, uint32_t type)
{
    pl_raise(ropes->context, &(plumb_event){.type = type, .rope = {rope->id}});
}

void pl_rope_wake(pl_ropes *ropes, pl_rope *rope)
{
    if (rope->activity == PL_ROPE_ASLEEP) {
        raise_event(ropes, rope, PLUMB_EVENT_ROPE_WOKE);
    }
    pl_rope_unready(ropes, rope);
    ropes->lists_are_stale |= rope->activity != PL_ROPE_ACTIVE;
    rope->activity = PL_ROPE_ACTIVE;
    rope->still_time = 0;
}

void pl_rope_wake_holders(pl_ropes *ropes, const pl_rope *rope)
{
    const plumb_host *host = &ropes->context->host;
    plumb_body_id last = {0};
    PL_FOR_ANCHORS (rope, anchor) {
        plumb_body_id carrier = pl_carrier_of(rope, anchor);
        if (carrier.bits != last.bits &&
            pl_carrier_state(ropes->context, carrier).motion == PLUMB_MOTION_DYNAMIC) {
            host->wake(host->context, &carrier, 1);
        }
        last = carrier;
    }
}

void pl_rope_disturb(pl_ropes *ropes, pl_rope *rope)
{
    pl_rope_wake(ropes, rope);
    pl_rope_wake_holders(ropes, rope);
}

plumb_vec3 pl_rope_mean_gravity(const pl_rope *rope, const pl_gravity *gravity)
{
    if (!gravity->varies) {
        return gravity->constant;
    }
    enum { AT_ONCE = 64 };
    plumb_vec3 samples[AT_ONCE];
    plumb_vec3 sum = v3_zero();
    for (uint32_t first = 0; first < rope->node_count; first += AT_ONCE) {
        uint32_t count = pl_min_u32(AT_ONCE, rope->node_count - first);
        for (uint32_t i = 0; i < count; i++) {
            samples[i] = pl_node_place(&rope->current, first + i);
        }
        pl_gravity_sample(gravity, samples, count, samples);
        for (uint32_t i = 0; i < count; i++) {
            sum = v3_add(sum, samples[i]);
        }
    }
    return v3_scale(sum, 1 / (float)rope->node_count);
}

/* What a rope at rest in its frame feels, in the frame's axes. */
static plumb_vec3 felt_pull(const pl_ropes *ropes, const pl_rope *rope, plumb_vec3 gravity)
{
    plumb_vec3 pull = v3_sub(gravity, rope->frame_acceleration);
    return quat_unrotate(rope->frame.pose.rotation,
                         v3_add_scaled(pull, ropes->wind, rope->def.drag));
}

static bool feels_a_change(const pl_ropes *ropes, const pl_rope *rope, float share)
{
    plumb_vec3 gravity = pl_rope_mean_gravity(rope, ropes->gravity);
    float enough = pl_max(share * v3_length(rope->resting_pull), WAKING_PULL);
    return v3_distance(felt_pull(ropes, rope, gravity), rope->resting_pull) > enough;
}

/* Reads the frame's state after the host's step. */
static void follow_frame(pl_ropes *ropes, pl_rope *rope, float dt)
{
    rope->frame_acceleration = v3_zero();
    if (!rope->def.frame.bits) {
        return;
    }
    plumb_body_state now = pl_body_state(ropes->context, rope->def.frame);
    if (now.motion == PLUMB_MOTION_MISSING) {
        pl_rope_wake(ropes, rope);
        pl_rope_change_frame(rope, ropes->context, (plumb_body_id){0});
        return;
    }
    plumb_vec3 place = bounds_center(pl_rope_bounds(rope));
    plumb_vec3 on_frame = pose_unapply(rope->frame.pose, place);
    plumb_body_state then = now;
    then.pose = pl_pose_after(&now, -dt);
    then.center = v3_add_scaled(now.center, now.velocity, -dt);
    if (v3_distance(pose_apply(then.pose, on_frame), place) > FRAME_JUMP) {
        pl_rope_wake(ropes, rope);
        pl_rope_transform(rope, &rope->frame, &then);
    } else {
        plumb_vec3 velocity = pl_velocity_at(&now, pose_apply(now.pose, on_frame));
        plumb_vec3 gained = v3_sub(velocity, pl_velocity_at(&rope->frame, place));
        rope->frame_acceleration = v3_scale(gained, 1 / dt);
    }
    rope->frame = now;
}

/* The nodes are kept in the frame's space, so that no carrying wears the shape. Returns false when
 * there is no room for that. */
static bool stop(pl_ropes *ropes, pl_rope *rope, uint32_t activity)
{
    pl_context *context = ropes->context;
    if (rope->def.frame.bits &&
        !pl_had_room(context, pl_rope_reserve_spare(rope, &context->memory))) {
        return false;
    }
    const plumb_body_state *frame = &rope->frame;
    rope->next.first_mark = rope->current.first_mark;
    rope->next.origin = pose_unapply(frame->pose, rope->current.origin);
    for (uint32_t i = 0; i < rope->node_count; i++) {
        pl_node node = rope->current.nodes[i];
        plumb_vec3 own =
            v3_sub(node.velocity, pl_velocity_at(frame, pl_node_place(&rope->current, i)));
        node.position = quat_unrotate(frame->pose.rotation, node.position);
        node.velocity =
            activity == PL_ROPE_FROZEN ? quat_unrotate(frame->pose.rotation, own) : v3_zero();
        pl_resting_line(rope)->nodes[i] = node;
    }
    rope->activity = activity;
    rope->is_watched = rope->def.frame.bits || activity == PL_ROPE_FROZEN;
    PL_FOR_ANCHORS (rope, anchor) {
        rope->is_watched |=
            anchor->motion != PLUMB_MOTION_STATIC || anchor->kind == PLUMB_ANCHOR_GRIP;
    }
    rope->is_being_carried = true;
    rope->mover_speed = 0;
    pl_rope_carry(rope, context);
    ropes->lists_are_stale = true;
    return true;
}

void pl_rope_carry(pl_rope *rope, const pl_context *context)
{
    const plumb_body_state *frame = &rope->frame;
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->is_drawn = false;
    }
    if (!rope->is_being_carried && !frame->awake) {
        return;
    }
    pl_rope_forget_motion(rope);
    rope->is_being_carried = frame->awake;
    const pl_line resting = *pl_resting_line(rope);
    plumb_vec3 origin = pose_apply(frame->pose, resting.origin);
    PL_FOR_EVERY_ANCHOR (rope, anchor) {
        anchor->from = anchor->place = v3_add(anchor->place, v3_sub(rope->current.origin, origin));
    }
    rope->current.origin = origin;
    for (uint32_t i = 0; i < rope->node_count; i++) {
        pl_node *node = &rope->current.nodes[i];
        node->position = quat_rotate(frame->pose.rotation, resting.nodes[i].position);
        node->velocity = v3_add(quat_rotate(frame->pose.rotation, resting.nodes[i].velocity),
                                pl_velocity_at(frame, pl_node_place(&rope->current, i)));
    }
    pl_rope_summarize(rope);
    pl_rope_locate_anchors(rope, context);
}

/* A game can move a body in its host with no speed to show for it. */
static bool is_left_behind(const pl_rope *rope, const pl_anchor *hold, plumb_vec3 place)
{
    if (rope->activity == PL_ROPE_ACTIVE || !pl_is_hold(hold)) {
        return false;
    }
    plumb_vec3 node =
        pose_apply(rope->frame.pose, pl_node_place(pl_resting_line(rope), hold->node));
    return v3_distance(node, place) > 1e-3f + 1e-6f * v3_length(place);
}

/* Whether rope slides through an anchor, or one is led, or rides on a body that moves against the
 * frame or hangs on the rope. */
static bool holds_are_busy(const pl_ropes *ropes, const pl_rope *rope)
{
    plumb_body_id last = {0};
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->is_led || fabsf(anchor->flow) > STILL_SPEED / 10 ||
            !v3_is_zero(pl_lag_of(anchor))) {
            return true;
        }
        bool was_seen = pl_is_bend(anchor) &&
                        (anchor->body.bits == last.bits || anchor->motion == PLUMB_MOTION_STATIC);
        if (was_seen || !anchor->body.bits || anchor->body.bits == rope->def.frame.bits) {
            continue;
        }
        last = anchor->body;
        plumb_body_state body = pl_body_state(ropes->context, anchor->body);
        plumb_vec3 place = pose_apply(body.pose, anchor->offset);
        float speed =
            v3_distance(pl_velocity_at(&body, place), pl_velocity_at(&rope->frame, place));
        if (body.motion == PLUMB_MOTION_MISSING || speed > STILL_SPEED / 100 ||
            (body.motion == PLUMB_MOTION_DYNAMIC && body.awake) ||
            is_left_behind(rope, anchor, place)) {
            return true;
        }
    }
    return false;
}

static bool has_its_length(const pl_rope *rope)
{
    return rope->base_length == pl_rope_wanted_base(rope) && !rope->path_is_stale;
}

/* Each level ends a little nearer than it begins, so that a viewer on the edge does not flicker. */
static uint32_t detail_by_distance(const pl_ropes *ropes, const pl_rope *rope)
{
    if (!ropes->has_viewer) {
        return PLUMB_DETAIL_FULL;
    }
    plumb_bounds bounds = pl_rope_bounds(rope);
    float distance = v3_distance(ropes->viewer, bounds_nearest(bounds, ropes->viewer));
    const float begins[] = {0, rope->def.coarse_distance, rope->def.ghost_distance,
                            rope->def.freeze_distance};
    uint32_t detail = PLUMB_DETAIL_FROZEN;
    while (detail > PLUMB_DETAIL_FULL &&
           distance <= begins[detail] * (rope->detail >= detail ? 0.95f : 1)) {
        detail--;
    }
    return detail;
}

/* A rope that is being moved cannot freeze, and one that rests on things cannot drop its contacts.
 */
static uint32_t choose_detail(const pl_ropes *ropes, const pl_rope *rope)
{
    uint32_t detail = detail_by_distance(ropes, rope);
    if (detail < PLUMB_DETAIL_GHOST) {
        return detail;
    }
    bool is_supported = rope->summary.contacts > 0 || rope->windings.count > 0;
    bool can_freeze = has_its_length(rope) && !holds_are_busy(ropes, rope);
    if (can_freeze && (detail == PLUMB_DETAIL_FROZEN || is_supported)) {
        return PLUMB_DETAIL_FROZEN;
    }
    return is_supported ? PLUMB_DETAIL_COARSE : PLUMB_DETAIL_GHOST;
}

static void wake_for_weather(pl_ropes *ropes)
{
    if (!ropes->wind_changed && ropes->gravity_revision == ropes->gravity->revision) {
        return;
    }
    bool wind_changed = ropes->wind_changed;
    ropes->wind_changed = false;
    ropes->gravity_revision = ropes->gravity->revision;
    pl_rope *rope = NULL;
    for (uint32_t cursor = 0; (rope = pl_pool_next(&ropes->pool, &cursor));) {
        float share = wind_changed || !rope->frame.awake ? SHARE_FOR_WEATHER : SHARE_FOR_MOTION;
        if (rope->activity == PL_ROPE_ASLEEP && feels_a_change(ropes, rope, share)) {
            pl_rope_disturb(ropes, rope);
        }
    }
}

static bool has_cause_to_wake(pl_ropes *ropes, pl_rope *rope, float dt)
{
    if (rope->activity == PL_ROPE_FROZEN) {
        rope->detail = choose_detail(ropes, rope);
        return rope->detail != PLUMB_DETAIL_FROZEN;
    }
    return holds_are_busy(ropes, rope) ||
           (rope->frame.awake && (feels_a_change(ropes, rope, SHARE_FOR_MOTION) ||
                                  pl_rope_is_carried_into_something(ropes, rope, dt)));
}

void pl_ropes_rouse(pl_ropes *ropes, float dt)
{
    pl_ropes_refresh_lists(ropes);
    PL_FOR_OUTLINES (ropes->active, outline) {
        pl_rope *rope = outline->rope;
        if (outline->is_ready &&
            (!ropes->has_viewer || choose_detail(ropes, rope) == rope->detail)) {
            continue;
        }
        pl_rope_unready(ropes, rope);
        rope->detail = choose_detail(ropes, rope);
        if (rope->detail == PLUMB_DETAIL_FROZEN && !stop(ropes, rope, PL_ROPE_FROZEN)) {
            rope->detail = PLUMB_DETAIL_COARSE;
        }
        follow_frame(ropes, rope, dt);
    }
    PL_FOR_OUTLINES (ropes->watched, outline) {
        pl_rope *rope = outline->rope;
        follow_frame(ropes, rope, dt);
        if (has_cause_to_wake(ropes, rope, dt)) {
            pl_rope_wake(ropes, rope);
        }
    }
    wake_for_weather(ropes);
}

static float speed_in_frame(const pl_rope *rope)
{
    const plumb_body_state *frame = &rope->frame;
    if (v3_is_zero(frame->spin)) {
        return pl_rope_speed_against(rope, frame->velocity);
    }
    float fastest = 0;
    for (uint32_t i = 0; i < rope->node_count; i++) {
        plumb_vec3 carried = pl_velocity_at(frame, pl_node_place(&rope->current, i));
        fastest = pl_max(fastest, v3_distance(rope->current.nodes[i].velocity, carried));
    }
    return fastest;
}

/* A swing's speed goes with the root of gravity, so weak gravity never freezes one. */
bool pl_rope_stays_awake(const pl_ropes *ropes, pl_rope *rope, float dt)
{
    if (!rope->def.sleep) {
        return true;
    }
    plumb_vec3 pull = felt_pull(ropes, rope, rope->summary.mean_gravity);
    float limit = STILL_SPEED * pl_clamp(sqrtf(v3_length(pull) / 9.81f), 0.02f, 1);
    bool is_still = speed_in_frame(rope) < limit && has_its_length(rope) &&
                    !holds_are_busy(ropes, rope) && !pl_rope_is_disturbed(rope);
    float still_time = is_still ? rope->still_time + dt : 0;
    rope->still_time = still_time < STILL_TIME ? still_time : rope->still_time;
    return still_time < STILL_TIME;
}

void pl_rope_sleep_if_still(pl_ropes *ropes, pl_rope *rope, float dt)
{
    if (pl_rope_stays_awake(ropes, rope, dt)) {
        return;
    }
    rope->resting_pull = felt_pull(ropes, rope, rope->summary.mean_gravity);
    if (stop(ropes, rope, PL_ROPE_ASLEEP)) {
        rope->still_time = STILL_TIME;
        raise_event(ropes, rope, PLUMB_EVENT_ROPE_SLEPT);
    }
}
