/* Gravity for the awake bodies, and the rules of sleep.
 *
 * A host puts to sleep whatever is slow, which under weak gravity includes what is falling. So we
 * restart the sleep timers of falling bodies, and know them without a query: their velocity comes
 * out of the host's step as gravity alone would leave it, or carries them on downward. */
#include "body/body.h"
#include "body/drag.h"

/* Hosts wait half a second or more before they put a body to sleep. */
#define TIMER_RESTART_PERIOD 0.1f

static void rouse(pl_bodies *bodies, pl_body *body)
{
    bodies->roused.items[bodies->roused.count++] = body->id;
    body->timer_age = 0;
}

static void wake_roused(pl_bodies *bodies, const pl_context *context)
{
    if (bodies->roused.count > 0) {
        context->host.wake(context->host.context, bodies->roused.items, bodies->roused.count);
        bodies->roused.count = 0;
    }
}

void pl_bodies_wake_for_fields(pl_bodies *bodies, pl_context *context, const pl_gravity *gravity)
{
    if (bodies->gravity_revision == gravity->revision) {
        return;
    }
    bodies->gravity_revision = gravity->revision;
    uint32_t count = 0;
    for (uint32_t i = 0; i < bodies->all.count; i++) {
        const pl_body *body = &bodies->all.items[i];
        if (body->dynamic && pl_body_activity(bodies, body) == PLUMB_BODY_ASLEEP) {
            bodies->stepping.items[count] = i;
            bodies->vectors.items[count++] = body->center;
        }
    }
    pl_gravity_sample(gravity, bodies->vectors.items, count, bodies->vectors.items);
    for (uint32_t i = 0; i < count; i++) {
        pl_body *body = &bodies->all.items[bodies->stepping.items[i]];
        plumb_vec3 now = v3_scale(bodies->vectors.items[i], body->def.gravity_scale);
        if (pl_gravity_disturbs(body->gravity, now)) {
            rouse(bodies, body);
        }
    }
    if (bodies->roused.count > 0) {
        wake_roused(bodies, context);
        pl_read_awake(context);
    }
}

/* Notes the bodies beside this one that can move. Static ones go only when the game says so. */
static void note_supports(pl_body *body, const pl_context *context)
{
    plumb_bounds bounds = pl_body_traits(context, body->id).bounds;
    plumb_shape box = {.type = PLUMB_SHAPE_BOX, .size = bounds_size(bounds)};
    plumb_pose pose = pose_of(bounds_center(bounds), quat_identity());
    plumb_query_filter others = {PLUMB_ALL_LAYERS, body->id};
    plumb_hit hits[32];
    uint32_t count = context->host.overlap(context->host.context, &box, &pose, 0.05f, &others, hits,
                                           sizeof hits / sizeof *hits);
    body->support_count = 0;
    for (uint32_t i = 0; i < count && body->support_count < PL_MAX_SUPPORTS; i++) {
        bool known = false;
        for (uint32_t j = 0; j < body->support_count; j++) {
            known |= body->supports[j].bits == hits[i].body.bits;
        }
        if (!known && pl_body_state(context, hits[i].body).motion != PLUMB_MOTION_STATIC) {
            body->supports[body->support_count++] = hits[i].body;
        }
    }
}

static bool support_moves(const pl_body *body, const pl_context *context, plumb_vec3 center)
{
    for (uint32_t i = 0; i < body->support_count; i++) {
        plumb_body_state support = pl_body_state(context, body->supports[i]);
        if (v3_length(pl_velocity_at(&support, center)) >= body->def.float_speed) {
            return true;
        }
    }
    return false;
}

static void update_floating(pl_body *body, const pl_context *context, const plumb_body_state *state,
                            plumb_vec3 gravity, float dt)
{
    bool disturbed = body->falling || v3_length(state->velocity) >= body->def.float_speed ||
                     pl_gravity_disturbs(body->gravity, gravity) ||
                     (body->floating && support_moves(body, context, state->center));
    body->still_time = disturbed ? 0 : body->still_time + dt;
    bool floats = body->still_time > body->def.float_delay;
    if (floats && !body->floating) {
        note_supports(body, context);
    }
    body->floating = floats;
}

static bool must_stay_awake(const pl_body *body)
{
    return body->def.sleep == PLUMB_SLEEP_NEVER || body->falling ||
           (body->def.sleep == PLUMB_SLEEP_FLOAT && !body->floating);
}

/* Hosts mostly list bodies in the order that they were added in, so the place after the last one
 * found is tried first: it is in the cache, and the index is not. */
static pl_body *find_next(const pl_bodies *bodies, plumb_body_id id, uint32_t *guess)
{
    bool guessed = *guess < bodies->all.count && bodies->all.items[*guess].id.bits == id.bits;
    pl_body *body = guessed ? &bodies->all.items[*guess] : pl_body_find(bodies, id);
    if (body) {
        *guess = (uint32_t)(body - bodies->all.items) + 1;
    }
    return body;
}

/* Lists the added bodies that are awake, with their centres. */
static void list_stepping(pl_bodies *bodies, const pl_context *context)
{
    uint32_t count = 0;
    for (uint32_t i = 0, guess = 0; i < context->awake.count; i++) {
        const pl_body *body = find_next(bodies, context->awake.items[i], &guess);
        if (body) {
            bodies->stepping.items[count] = (uint32_t)(body - bodies->all.items);
            bodies->states_at.items[count] = i;
            bodies->vectors.items[count++] = context->awake_states.items[i].center;
        }
    }
    bodies->stepping.count = count;
}

void pl_bodies_apply_gravity(pl_bodies *bodies, const pl_context *context,
                             const pl_gravity *gravity, float dt)
{
    bodies->step++;
    bodies->any_floated = 0;
    list_stepping(bodies, context);
    plumb_vec3 *vectors = bodies->vectors.items;
    pl_gravity_sample(gravity, vectors, bodies->stepping.count, vectors);

    uint32_t pulled = 0;
    for (uint32_t i = 0; i < bodies->stepping.count; i++) {
        pl_body *body = &bodies->all.items[bodies->stepping.items[i]];
        const plumb_body_state *state = &context->awake_states.items[bodies->states_at.items[i]];
        plumb_vec3 pull = v3_scale(vectors[i], body->def.gravity_scale);
        if (body->ended != bodies->ended_step) {
            pl_body_disturb(body);
        }
        body->started = bodies->step;
        body->dynamic = state->motion == PLUMB_MOTION_DYNAMIC;
        if (body->dynamic && body->def.sleep == PLUMB_SLEEP_FLOAT) {
            update_floating(body, context, state, pull, dt);
        }
        bodies->any_floated |= body->floating;
        if (!body->dynamic || body->floating) {
            continue;
        }
        body->gravity = pull;
        pull = pl_drag_acceleration(pull, state->velocity, body->def.drag, dt);
        body->free_velocity = v3_add_scaled(state->velocity, pull, dt);
        bodies->pulled.items[pulled] = body->id;
        vectors[pulled++] = pull;
        body->timer_age += dt;
        if (body->timer_age >= TIMER_RESTART_PERIOD && must_stay_awake(body)) {
            rouse(bodies, body);
        }
    }
    if (pulled > 0) {
        context->host.accelerate(context->host.context, bodies->pulled.items, vectors, pulled);
    }
    wake_roused(bodies, context);
}

static bool is_falling(const pl_body *body, plumb_vec3 velocity, float dt)
{
    plumb_vec3 half_gain = v3_scale(body->gravity, dt / 2);
    float tolerance = v3_dot(half_gain, half_gain);
    plumb_vec3 hindrance = v3_sub(velocity, body->free_velocity);
    float speed_squared = v3_dot(velocity, velocity);
    bool untouched = v3_dot(hindrance, hindrance) <= tolerance + 1e-12f * speed_squared;
    if (tolerance == 0) {
        return untouched && speed_squared >= body->def.float_speed * body->def.float_speed;
    }
    return untouched || v3_dot(velocity, half_gain) > tolerance;
}

/* Reads the last poses of the bodies that fell asleep in this step. */
static void read_new_sleepers(pl_bodies *bodies, const pl_context *context)
{
    for (uint32_t i = 0; i < bodies->stepping.count; i++) {
        pl_body *body = &bodies->all.items[bodies->stepping.items[i]];
        if (body->ended == bodies->step) {
            continue;
        }
        plumb_body_state state = pl_body_state(context, body->id);
        body->before = body->after;
        if (state.motion != PLUMB_MOTION_MISSING) {
            body->after = state.pose;
            body->center = state.center;
        }
        if (state.motion == PLUMB_MOTION_DYNAMIC && body->def.sleep == PLUMB_SLEEP_NEVER) {
            body->ended = bodies->step;
            rouse(bodies, body);
        }
    }
    wake_roused(bodies, context);
}

void pl_bodies_read_results(pl_bodies *bodies, const pl_context *context, float dt)
{
    uint32_t still_awake = 0;
    for (uint32_t i = 0, guess = 0; i < context->awake.count; i++) {
        pl_body *body = find_next(bodies, context->awake.items[i], &guess);
        if (!body) {
            continue;
        }
        const plumb_body_state *state = &context->awake_states.items[i];
        if (body->started == bodies->step) {
            still_awake++;
            body->falling = !body->floating && is_falling(body, state->velocity, dt);
        } else {
            pl_body_disturb(body);
            body->started = bodies->step;
        }
        body->ended = bodies->step;
        body->before = body->after;
        body->after = state->pose;
    }
    if (still_awake < bodies->stepping.count) {
        read_new_sleepers(bodies, context);
    }
    bodies->ended_step = bodies->step;
}
