/* Adding, changing and releasing bodies, between steps. */
#include "body/body.h"

/* Bodies this near may be resting on each other. */
#define CONTACT_MARGIN 0.1f

plumb_body_def pl_body_defaults(void)
{
    return (plumb_body_def){
        .size = sizeof(plumb_body_def),
        .gravity_scale = 1,
        .sleep = PLUMB_SLEEP_REST,
        .float_speed = 0.01f,
        .float_delay = 1,
    };
}

static plumb_status check_def(plumb_error *error, const plumb_body_def *def)
{
    PL_TRY(pl_check_range(error, "gravity_scale", def->gravity_scale, -1e6f, 1e6f));
    PL_TRY(pl_check_range(error, "drag", def->drag, 0, PL_HUGE));
    PL_TRY(pl_check_count(error, "sleep", def->sleep, PLUMB_SLEEP_REST, PLUMB_SLEEP_NEVER));
    PL_TRY(pl_check_positive(error, "float_speed", def->float_speed, PL_HUGE));
    PL_TRY(pl_check_range(error, "float_delay", def->float_delay, 0, PL_HUGE));
    return pl_check_flag(error, "stairs", def->stairs);
}

static bool make_room(pl_bodies *bodies, pl_memory *memory, uint32_t count)
{
    return pl_body_index_reserve(&bodies->index, memory, count) &&
           PL_RESERVE(memory, bodies->all, count) && PL_RESERVE(memory, bodies->stepping, count) &&
           PL_RESERVE(memory, bodies->states_at, count) &&
           PL_RESERVE(memory, bodies->vectors, count) &&
           PL_RESERVE(memory, bodies->pulled, count) && PL_RESERVE(memory, bodies->roused, count);
}

/* Wakes a dynamic body, and notes how any body now lies. */
static void refresh(const pl_bodies *bodies, const pl_context *context, pl_body *body)
{
    plumb_body_state state = pl_body_state(context, body->id);
    body->dynamic = state.motion == PLUMB_MOTION_DYNAMIC;
    if (body->dynamic) {
        context->host.wake(context->host.context, &body->id, 1);
        state.awake = 1;
    }
    pl_body_disturb(body);
    body->ended = state.awake ? bodies->ended_step : bodies->ended_step - 1;
    body->after = state.pose;
    body->center = state.center;
}

plumb_status pl_body_add(pl_bodies *bodies, pl_context *context, plumb_body_id id,
                         const plumb_body_def *def)
{
    PL_TRY(pl_check_body(context, "body", id));
    PL_TRY(check_def(&context->error, def));
    if (pl_body_find(bodies, id)) {
        return PL_FAIL(&context->error, PLUMB_ERROR_VALUE, "body",
                       "body is added already: change it with plumb_body_set_def");
    }
    if (!make_room(bodies, &context->memory, bodies->all.count + 1)) {
        return pl_fail_memory(&context->error);
    }
    pl_body_index_set(&bodies->index, id, bodies->all.count);
    pl_body *body = &bodies->all.items[bodies->all.count++];
    *body = (pl_body){.id = id, .def = *def};
    context->host.use_own_gravity(context->host.context, id, 0);
    refresh(bodies, context, body);
    body->before = body->after;
    return PLUMB_OK;
}

plumb_status pl_body_set(pl_bodies *bodies, pl_context *context, pl_body *body,
                         const plumb_body_def *def)
{
    PL_TRY(check_def(&context->error, def));
    bool disturbs = def->gravity_scale != body->def.gravity_scale || def->sleep != body->def.sleep;
    body->def = *def;
    if (disturbs) {
        refresh(bodies, context, body);
    }
    return PLUMB_OK;
}

void pl_body_release(pl_bodies *bodies, const pl_context *context, pl_body *body)
{
    context->host.use_own_gravity(context->host.context, body->id, 1);
    pl_body last = bodies->all.items[--bodies->all.count];
    pl_body_index_set(&bodies->index, last.id, (uint32_t)(body - bodies->all.items));
    pl_body_index_remove(&bodies->index, body->id);
    *body = last;
}

uint32_t pl_body_activity(const pl_bodies *bodies, const pl_body *body)
{
    if (body->ended != bodies->ended_step) {
        return PLUMB_BODY_ASLEEP;
    }
    return body->floating ? PLUMB_BODY_FLOATING : PLUMB_BODY_AWAKE;
}

plumb_pose pl_body_pose(const pl_bodies *bodies, const pl_body *body, float blend)
{
    if (body->started != bodies->ended_step || blend == 1) {
        return body->after;
    }
    return pose_of(v3_lerp(body->before.position, body->after.position, blend),
                   quat_blend(body->before.rotation, body->after.rotation, blend));
}

void pl_bodies_wake_around(pl_bodies *bodies, const pl_context *context, plumb_body_id id)
{
    plumb_bounds near_by = bounds_grow(pl_body_traits(context, id).bounds, CONTACT_MARGIN);
    context->host.wake_within(context->host.context, &near_by);
    for (uint32_t i = 0; bodies->any_floated && i < bodies->all.count; i++) {
        pl_body *body = &bodies->all.items[i];
        if (pl_body_activity(bodies, body) == PLUMB_BODY_FLOATING &&
            bounds_overlap(near_by, pl_body_traits(context, body->id).bounds)) {
            pl_body_disturb(body);
        }
    }
}

void pl_bodies_teleport(pl_bodies *bodies, const pl_context *context, plumb_body_id id,
                        plumb_pose pose)
{
    pl_bodies_wake_around(bodies, context, id);
    context->host.set_pose(context->host.context, id, &pose);
    pl_bodies_wake_around(bodies, context, id);
    pl_body *body = pl_body_find(bodies, id);
    if (body) {
        refresh(bodies, context, body);
        body->before = body->after;
    }
}

void pl_bodies_shift_origin(pl_bodies *bodies, plumb_vec3 offset)
{
    for (uint32_t i = 0; i < bodies->all.count; i++) {
        pl_body *body = &bodies->all.items[i];
        body->before.position = v3_add(body->before.position, offset);
        body->after.position = v3_add(body->after.position, offset);
        body->center = v3_add(body->center, offset);
    }
}

static void index_restored(pl_bodies *bodies, pl_visitor *visitor)
{
    pl_context *context = visitor->context;
    pl_require_room(visitor, make_room(bodies, &context->memory, bodies->all.count));
    for (uint32_t i = 0; i < bodies->all.count && pl_visit_is_ok(visitor); i++) {
        const pl_body *body = &bodies->all.items[i];
        bool is_sound = body->id.bits && !pl_body_find(bodies, body->id) &&
                        body->support_count <= PL_MAX_SUPPORTS;
        if (pl_require(visitor, is_sound, "a body") && pl_require_body(visitor, body->id) &&
            pl_require_ok(visitor, check_def(&context->error, &body->def)) &&
            PL_REQUIRE_FINITE(visitor, body, gravity, timer_age, "a body's motion") &&
            PL_REQUIRE_FINITE(visitor, body, before, still_time, "a body's pose")) {
            pl_body_index_set(&bodies->index, body->id, i);
        }
    }
}

void pl_bodies_visit(pl_bodies *bodies, pl_visitor *visitor)
{
    PL_VISIT_MEMBERS(visitor, bodies, step, any_floated);
    if (pl_is_copying(visitor)) {
        PL_VISIT(visitor, bodies->gravity_revision);
    }
    PL_VISIT_ARRAY(visitor, bodies->all);
    if (pl_is_restoring(visitor)) {
        index_restored(bodies, visitor);
    }
}

void pl_bodies_free(pl_bodies *bodies, pl_context *context)
{
    pl_memory *memory = &context->memory;
    pl_body_index_free(&bodies->index, memory);
    PL_FREE(memory, bodies->all);
    PL_FREE(memory, bodies->stepping);
    PL_FREE(memory, bodies->states_at);
    PL_FREE(memory, bodies->vectors);
    PL_FREE(memory, bodies->pulled);
    PL_FREE(memory, bodies->roused);
}
