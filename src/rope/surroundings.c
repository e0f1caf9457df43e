/* The ropes and the bodies round them: who wakes whom, what each rope may touch in a step, and what
 * its contacts did. */
#include "rope/anchor/readings.h"
#include "rope/guides.h"
#include "rope/pace.h"

/* A sleeping body wakes for a push that gives it this speed. */
#define WAKING_SPEED 0.02f
/* A steady push accelerates a body by no more than this share of gravity. */
#define STEADY_PUSH 0.8f
/* A rope may stop a body that sinks into it faster than this, in m/s. Stopping slower ones would
 * rock them. */
#define SINKING_SPEED 0.2f

static bool collides(const pl_ropes *ropes, const pl_rope *rope)
{
    return ropes->context->has_host && rope->def.collision_mask &&
           rope->detail < PLUMB_DETAIL_GHOST;
}

static void cover_list(pl_ropes *ropes, const pl_outlines *list)
{
    PL_FOR_UNREADY (*list, outline) {
        pl_movers_cover(&ropes->movers, outline->rope);
    }
}

void pl_ropes_meet_movers(pl_ropes *ropes, float dt)
{
    const pl_outlines *lists[] = {&ropes->active, &ropes->watched};
    for (uint32_t list = 0; list < 2; list++) {
        PL_FOR_UNREADY (*lists[list], outline) {
            pl_rope *rope = outline->rope;
            rope->mover_speed = 0;
            rope->growth = 1;
            rope->reach = pl_rope_coasting_reach(rope, dt);
        }
    }
    if (!pl_movers_begin(&ropes->movers, ropes->context, &ropes->pool, dt)) {
        return;
    }
    cover_list(ropes, &ropes->active);
    cover_list(ropes, &ropes->watched);
    for (uint32_t mover = 0; mover < ropes->movers.traits.count; mover++) {
        const plumb_body_state *body = &ropes->context->awake_states.items[mover];
        plumb_bounds swept = ropes->movers.traits.items[mover].bounds;
        uint32_t cursor = PL_TREE_START;
        pl_rope *rope = NULL;
        while ((rope = pl_movers_next_rope(&ropes->movers, &ropes->pool, mover, &cursor))) {
            if (rope->activity == PL_ROPE_ASLEEP && pl_rope_is_jostled(rope, body, swept)) {
                pl_rope_wake(ropes, rope);
            }
            if (rope->activity == PL_ROPE_ACTIVE) {
                pl_rope_unready(ropes, rope);
                float speed = pl_speed_within(body, bounds_common(swept, rope->reach),
                                              rope->summary.mean_velocity);
                rope->mover_speed = pl_max(rope->mover_speed, speed);
            }
        }
    }
}

static void list_meetings(pl_ropes *ropes)
{
    pl_movers *movers = &ropes->movers;
    if (movers->traits.count > 0) {
        cover_list(ropes, &ropes->active);
    }
    for (uint32_t mover = 0; mover < movers->traits.count; mover++) {
        uint32_t cursor = PL_TREE_START;
        pl_rope *rope = NULL;
        while ((rope = pl_movers_next_rope(movers, &ropes->pool, mover, &cursor))) {
            pl_meeting meeting = {mover, rope->first_meeting};
            if (rope->activity == PL_ROPE_ACTIVE &&
                pl_had_room(ropes->context,
                            PL_PUSH(&ropes->context->memory, movers->meetings, meeting))) {
                rope->first_meeting = movers->meetings.count;
            }
        }
    }
}

static void forget_neighbors(pl_rope *rope)
{
    rope->nearby = (pl_nearby){.sections = rope->nearby.sections};
    rope->first_meeting = 0;
}

void pl_rope_join_gather(const pl_ropes *ropes, pl_rope *rope, float dt)
{
    forget_neighbors(rope);
    if (collides(ropes, rope)) {
        pl_rope_make_sections(rope, ropes->context->simd, dt);
        pl_rope_bound_holds(rope);
    } else {
        rope->reach = pl_rope_coasting_reach(rope, dt);
    }
}

static void find_neighbors(pl_ropes *ropes, float dt)
{
    list_meetings(ropes);
    pl_gather_begin(&ropes->gather, ropes->context);
    PL_FOR_OUTLINES (ropes->active, outline) {
        if (outline->collision_mask) {
            pl_gather_request(&ropes->gather, &ropes->movers, outline, dt);
        }
    }
    pl_gather_run(&ropes->gather, dt);
}

void pl_ropes_find_bends(pl_ropes *ropes)
{
    /* The gather is for a step, so this is one in which nothing gets far. */
    const float instant = 1e-3f;
    pl_ropes_refresh_lists(ropes);
    bool any_is_stale = false;
    PL_FOR_UNREADY (ropes->active, outline) {
        pl_rope *rope = outline->rope;
        if (rope->path_is_stale) {
            any_is_stale = true;
            rope->mover_speed = 0;
            rope->is_routine = false;
            pl_rope_locate_anchors(rope, ropes->context);
            PL_FOR_ANCHORS (rope, anchor) {
                anchor->target = anchor->place;
            }
        }
    }
    if (!any_is_stale) {
        return;
    }
    pl_ropes_unready(ropes);
    pl_movers_begin(&ropes->movers, ropes->context, &ropes->pool, instant);
    PL_FOR_OUTLINES (ropes->active, outline) {
        forget_neighbors(outline->rope);
        if (outline->rope->path_is_stale) {
            pl_rope_join_gather(ropes, outline->rope, instant);
        }
        pl_outline_renew(outline, outline->rope);
    }
    find_neighbors(ropes, instant);
    PL_FOR_OUTLINES (ropes->active, outline) {
        pl_rope *rope = outline->rope;
        if (rope->path_is_stale) {
            pl_rope_update_passes(rope, ropes->context, 0);
            pl_rope_renew_path(ropes, rope, 0);
        }
    }
}

void pl_ropes_gather(pl_ropes *ropes, float dt)
{
    find_neighbors(ropes, dt);
    PL_FOR_OUTLINES (ropes->active, outline) {
        if (!outline->has_company) {
            continue;
        }
        pl_rope *rope = outline->rope;
        pl_rope_update_passes(rope, ropes->context, dt);
        if (rope->nearby.neighbor_count > 0) {
            pl_rope_pace_among_solids(rope, dt);
            pl_had_room(ropes->context, PL_RESERVE(&ropes->context->memory, rope->touches,
                                                   pl_rope_touch_limit(rope)));
            pl_outline_renew(outline, rope);
        }
    }
}

bool pl_rope_is_disturbed(const pl_rope *rope)
{
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        plumb_body_state body = neighbor->state;
        body.center = v3_add(body.center, rope->current.origin);
        if ((neighbor->is_moving || rope->frame.awake) &&
            neighbor->body.bits != rope->def.frame.bits &&
            pl_rope_is_jostled(rope, &body, bounds_shift(neighbor->swept, rope->current.origin))) {
            return true;
        }
    }
    return false;
}

bool pl_rope_is_carried_into_something(const pl_ropes *ropes, const pl_rope *rope, float dt)
{
    enum { MAX_HITS = 8 };
    const pl_context *context = ropes->context;
    plumb_bounds bounds = pl_rope_bounds(rope);
    float travel = pl_speed_within(&rope->frame, bounds, v3_zero()) * dt;
    if (travel == 0 || !rope->def.collision_mask) {
        return false;
    }
    bounds = bounds_grow(bounds, travel + rope->def.radius);
    plumb_shape box = {.type = PLUMB_SHAPE_BOX, .size = bounds_size(bounds)};
    plumb_pose pose = pose_of(bounds_center(bounds), quat_identity());
    plumb_query_filter filter = {rope->def.collision_mask, rope->def.frame};
    plumb_hit hits[MAX_HITS];
    uint32_t count =
        context->host.overlap(context->host.context, &box, &pose, 0, &filter, hits, MAX_HITS);
    for (uint32_t i = 0; i < count; i++) {
        plumb_body_state body = pl_body_state(context, hits[i].body);
        if (pl_rope_is_jostled(rope, &body,
                               bounds_grow(pl_body_traits(context, hits[i].body).bounds, travel))) {
            return true;
        }
    }
    return false;
}

/* The nodes took the body for immovable, so a light one would be flung. It gets no more than brings
 * it to the rope's own speed there, and a steady push that is too weak to make it hop. */
static void push_body(pl_context *context, const pl_rope *rope, const pl_neighbor *neighbor,
                      float dt)
{
    const pl_push *push = &neighbor->push;
    plumb_body_traits traits = pl_body_traits(context, neighbor->body);
    float size = v3_length(push->impulse);
    if (size == 0) {
        return;
    }
    float speed_given = traits.inverse_mass * size +
                        v3_dot(push->turn, pl_inertia_response(&traits, push->turn)) / size;
    if (!neighbor->state.awake && (speed_given < WAKING_SPEED || rope->still_time > 0)) {
        return;
    }
    const pl_node *node = &rope->current.nodes[push->link];
    plumb_vec3 way = v3_scale(push->impulse, 1 / size);
    float speed = v3_dot(v3_lerp(node->velocity, node[1].velocity, push->share), way);
    float own_speed = v3_dot(pl_velocity_at(&neighbor->state, push->point), way);
    float still =
        v3_dot(pl_velocity_at(&rope->frame, v3_add(rope->current.origin, push->point)), way);
    /* The nodes go where a body that hangs on them takes them. Left to fall, it would snatch the
     * rope taut as though it weighed tonnes. */
    if (still - own_speed > SINKING_SPEED && pl_rope_winding_on(rope, neighbor->body)) {
        speed = pl_max(speed, still);
    }
    float steady = STEADY_PUSH * pl_max(v3_length(rope->summary.mean_gravity), 1) * dt;
    float allowed = pl_max(speed - own_speed, 0) + steady;
    float share = pl_min(allowed / speed_given, 1);
    plumb_vec3 impulse = v3_scale(push->impulse, share);
    plumb_vec3 turn = v3_scale(push->turn, share);
    context->host.apply_impulse(context->host.context, neighbor->body, &impulse, &turn);
}

static bool was_touching(const pl_rope *rope, plumb_body_id body)
{
    for (uint32_t i = 0; i < rope->touched.count; i++) {
        if (rope->touched.items[i].bits == body.bits) {
            return true;
        }
    }
    return false;
}

static bool is_touching(const pl_rope *rope, plumb_body_id body)
{
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        if (neighbor->body.bits == body.bits && neighbor->push.is_touching) {
            return true;
        }
    }
    return false;
}

static void report_contacts(pl_context *context, pl_rope *rope)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rope->touched.count; i++) {
        if (is_touching(rope, rope->touched.items[i])) {
            rope->touched.items[kept++] = rope->touched.items[i];
        }
    }
    rope->touched.count = kept;
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        const pl_push *push = &neighbor->push;
        if (push->force == 0 || was_touching(rope, neighbor->body) ||
            !pl_had_room(context, PL_PUSH(&context->memory, rope->touched, neighbor->body))) {
            continue;
        }
        pl_raise(context, &(plumb_event){
                              .type = PLUMB_EVENT_CONTACT,
                              .rope = {rope->id},
                              .body = neighbor->body,
                              .position = v3_add(rope->current.origin, push->point),
                              .normal = push->normal,
                              .at = pl_rope_point_of(rope, (pl_place){push->link, push->share}).at,
                              .value = push->force,
                          });
    }
}

void pl_rope_hand_over_contacts(pl_ropes *ropes, pl_rope *rope, float dt)
{
    for (uint32_t i = 0; rope->def.pushes_bodies && i < rope->nearby.neighbor_count; i++) {
        if (rope->nearby.neighbors[i].state.motion == PLUMB_MOTION_DYNAMIC) {
            push_body(ropes->context, rope, &rope->nearby.neighbors[i], dt);
        }
    }
    if (rope->def.reports_contacts) {
        report_contacts(ropes->context, rope);
    }
}
