#include "core/toy_host.h"

#include "base/context.h"

static const plumb_vec3 spike[] = {
    {-1, 0, 1}, {1, 0, 1},  {0, 1, 0}, {1, 0, 1},  {0, 0, -1}, {0, 1, 0},
    {0, 0, -1}, {-1, 0, 1}, {0, 1, 0}, {-1, 0, 1}, {0, 0, -1}, {1, 0, 1},
};

static toy_body *body_of(void *context, plumb_body_id id)
{
    return &((toy_host *)context)->bodies[id.bits < TOY_END ? id.bits : 0];
}

static plumb_vec3 checked(const toy_host *toy, plumb_vec3 given)
{
    assert_true(v3_is_finite(given) || toy->is_lenient);
    return v3_is_finite(given) ? given : v3_zero();
}

static plumb_vec3 half_size(const plumb_shape *shape)
{
    switch (shape->type) {
    case PLUMB_SHAPE_NONE:
        return v3_all(1);
    case PLUMB_SHAPE_BOX:
        return v3_scale(shape->size, 0.5f);
    case PLUMB_SHAPE_SPHERE:
        return v3_all(shape->radius);
    default:
        return v3(shape->radius, shape->radius + shape->length / 2, shape->radius);
    }
}

static plumb_bounds bounds_at(const plumb_shape *shape, plumb_pose pose)
{
    plumb_vec3 half = half_size(shape);
    pose.rotation = shape->type == PLUMB_SHAPE_SPHERE ? quat_identity() : pose.rotation;
    return bounds_apply(pose, bounds_of(v3_neg(half), half));
}

static void read_states(void *context, const plumb_body_id *ids, uint32_t count,
                        plumb_body_state *out_states)
{
    for (uint32_t i = 0; i < count; i++) {
        out_states[i] = body_of(context, ids[i])->state;
    }
}

static void read_traits(void *context, const plumb_body_id *ids, uint32_t count,
                        plumb_body_traits *out_traits)
{
    for (uint32_t i = 0; i < count; i++) {
        const toy_body *body = body_of(context, ids[i]);
        out_traits[i] = (plumb_body_traits){.bounds = bounds_at(&body->shape, body->state.pose),
                                            .inverse_mass = body->inverse_mass,
                                            .friction = 0.4f};
    }
}

static uint32_t list_awake(void *context, plumb_body_id *out_ids, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t i = 1; i < TOY_END; i++) {
        if (body_of(context, toy_id(i))->state.awake && count++ < capacity) {
            out_ids[count - 1] = toy_id(i);
        }
    }
    return count;
}

static void use_own_gravity(void *context, plumb_body_id id, uint32_t enabled)
{
    body_of(context, id)->lacks_own_gravity = !enabled;
}

static void accelerate(void *context, const plumb_body_id *ids, const plumb_vec3 *accelerations,
                       uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        toy_body *body = body_of(context, ids[i]);
        body->acceleration = v3_add(body->acceleration, checked(context, accelerations[i]));
    }
}

/* As real engines do, it has a top speed. */
static void set_velocity(void *context, plumb_body_id id, const plumb_body_velocity *velocity)
{
    plumb_body_state *state = &body_of(context, id)->state;
    if (state->awake) {
        plumb_bounds speeds = bounds_of(v3_all(-500), v3_all(500));
        state->velocity = bounds_nearest(speeds, checked(context, velocity->linear));
    }
}

static void set_pose(void *context, plumb_body_id id, const plumb_pose *pose)
{
    plumb_body_state *state = &body_of(context, id)->state;
    if (state->motion != PLUMB_MOTION_MISSING) {
        checked(context, quat_axis_part(pose->rotation));
        state->pose = *pose;
        state->center = checked(context, pose->position);
    }
}

static void apply_impulse(void *context, plumb_body_id id, const plumb_vec3 *linear,
                          const plumb_vec3 *angular)
{
    const toy_body *body = body_of(context, id);
    plumb_vec3 velocity = v3_add_scaled(body->state.velocity, *linear, body->inverse_mass);
    set_velocity(context, id, &(plumb_body_velocity){velocity, checked(context, *angular)});
}

/* Nothing sleeps, and nothing is kept for a body. */
static void wake(void *context, const plumb_body_id *ids, uint32_t count)
{
    (void)context, (void)ids, (void)count;
}

static void wake_within(void *context, const plumb_bounds *bounds) { (void)context, (void)bounds; }
static void forget(void *context, plumb_body_id id) { use_own_gravity(context, id, 1); }

static bool sees_floor(void *context, const plumb_query_filter *filter)
{
    return (filter->mask & 1) && filter->ignore.bits != TOY_FLOOR &&
           body_of(context, toy_id(TOY_FLOOR))->state.motion != PLUMB_MOTION_MISSING;
}

static plumb_hit floor_under(plumb_vec3 point, float distance)
{
    return (plumb_hit){toy_id(TOY_FLOOR), v3(point.x, 0, point.z), v3(0, 1, 0), distance};
}

static uint32_t cast_ray(void *context, const plumb_vec3 *origin, const plumb_vec3 *motion,
                         const plumb_query_filter *filter, plumb_hit *out_hit)
{
    float height = checked(context, *origin).y;
    float drop = -checked(context, *motion).y;
    if (!sees_floor(context, filter) || height < 0 || drop <= height) {
        return 0;
    }
    float share = height / drop;
    *out_hit = floor_under(v3_add_scaled(*origin, *motion, share), share * v3_length(*motion));
    return 1;
}

static uint32_t cast_shape(void *context, const plumb_shape *shape, const plumb_pose *pose,
                           const plumb_vec3 *motion, const plumb_query_filter *filter,
                           plumb_hit *out_hit)
{
    plumb_vec3 lowest = checked(context, pose->position);
    lowest.y = pl_max(bounds_at(shape, *pose).min.y, 0);
    return cast_ray(context, &lowest, motion, filter, out_hit);
}

static uint32_t overlap(void *context, const plumb_shape *shape, const plumb_pose *pose,
                        float margin, const plumb_query_filter *filter, plumb_hit *out_hits,
                        uint32_t capacity)
{
    float gap = bounds_at(shape, *pose).min.y;
    if (!sees_floor(context, filter) || gap > margin || capacity == 0) {
        return 0;
    }
    out_hits[0] = floor_under(checked(context, pose->position), gap);
    return 1;
}

static void gather(void *context, const plumb_gather_request *requests, uint32_t count,
                   const plumb_gather_sink *sink)
{
    const plumb_pose centred = pose_identity();
    for (uint32_t r = 0; r < count; r++) {
        const plumb_gather_request *request = &requests[r];
        for (uint32_t i = 1; i < TOY_END && (request->mask & 1); i++) {
            const toy_body *body = body_of(context, toy_id(i));
            bool is_wanted = request->body.bits ? request->body.bits == i : !body->state.awake;
            if (!is_wanted || body->state.motion == PLUMB_MOTION_MISSING ||
                !bounds_overlap(request->bounds, bounds_at(&body->shape, body->state.pose))) {
                continue;
            }
            sink->body(sink->context, r, toy_id(i));
            if (body->shape.type != PLUMB_SHAPE_NONE) {
                sink->shape(sink->context, 0, &body->shape, &centred);
            } else {
                (i == TOY_SPIKE ? sink->hull : sink->triangles)(sink->context, 0, spike, 4);
            }
        }
    }
}

static toy_body fixed_body(plumb_vec3 position, plumb_shape shape)
{
    plumb_body_state state = {.pose = pose_of(position, quat_identity()),
                              .center = position,
                              .motion = PLUMB_MOTION_STATIC};
    return (toy_body){.state = state, .shape = shape};
}

static toy_body ball(plumb_vec3 position, float radius, float mass)
{
    toy_body body = fixed_body(position, (plumb_shape){PLUMB_SHAPE_SPHERE, .radius = radius});
    body.state.motion = PLUMB_MOTION_DYNAMIC;
    body.state.awake = 1;
    body.inverse_mass = 1 / mass;
    return body;
}

plumb_host toy_host_init(toy_host *toy)
{
    const plumb_shape none = {0};
    toy_body *bodies = toy->bodies;
    bodies[0] = (toy_body){.state.pose = pose_identity()};
    bodies[TOY_FLOOR] =
        fixed_body(v3(0, -1, 0), (plumb_shape){PLUMB_SHAPE_BOX, .size = {200, 2, 200}});
    bodies[TOY_BAR] =
        fixed_body(v3(0, 3, 0), (plumb_shape){PLUMB_SHAPE_CAPSULE, 0.2f, .length = 4});
    bodies[TOY_BAR].state.pose.rotation = quat_about(v3(1, 0, 0), PL_PI / 2);
    bodies[TOY_DRUM] =
        fixed_body(v3(4, 0.5f, 0), (plumb_shape){PLUMB_SHAPE_CYLINDER, 0.5f, .length = 1});
    bodies[TOY_SPIKE] = fixed_body(v3(8, 0, 0), none);
    bodies[TOY_RAMP] = fixed_body(v3(12, 0, 0), none);
    bodies[TOY_PADDLE] =
        fixed_body(v3(16, 1, 0), (plumb_shape){PLUMB_SHAPE_BOX, .size = {2, 0.3f, 0.3f}});
    bodies[TOY_PADDLE].state.motion = PLUMB_MOTION_KINEMATIC;
    bodies[TOY_PADDLE].state.awake = 1;
    bodies[TOY_PADDLE].state.spin = v3(0, 2, 0);
    bodies[TOY_LIGHT] = ball(v3(-0.25f, 1, 0), 0.1f, 5);
    bodies[TOY_HEAVY] = ball(v3(0.25f, 2, 0), 0.1f, 12);
    bodies[TOY_BALL] = ball(v3(20, 2, 0), 0.2f, 2);
    bodies[TOY_WALKER] = ball(v3(0, 0.5f, 5), 0.5f, 70);
    return (plumb_host){.size = sizeof(plumb_host),
                        .context = toy,
                        .read_states = read_states,
                        .read_traits = read_traits,
                        .list_awake = list_awake,
                        .use_own_gravity = use_own_gravity,
                        .accelerate = accelerate,
                        .set_velocity = set_velocity,
                        .set_pose = set_pose,
                        .apply_impulse = apply_impulse,
                        .wake = wake,
                        .wake_within = wake_within,
                        .forget = forget,
                        .cast_ray = cast_ray,
                        .cast_shape = cast_shape,
                        .overlap = overlap,
                        .gather = gather};
}

void toy_host_step(toy_host *toy, float dt)
{
    for (uint32_t i = 1; i < TOY_END; i++) {
        toy_body *body = &toy->bodies[i];
        plumb_body_state *state = &body->state;
        if (state->motion == PLUMB_MOTION_DYNAMIC) {
            plumb_vec3 velocity = v3_add_scaled(state->velocity, body->acceleration, dt);
            float gap = pl_max(state->center.y - body->shape.radius, 0);
            velocity.y = pl_max(velocity.y, -gap / dt);
            set_velocity(toy, toy_id(i), &(plumb_body_velocity){.linear = velocity});
        }
        if (state->awake) {
            state->pose = pl_pose_after(state, dt);
            state->pose.rotation = quat_normalize(state->pose.rotation);
            state->center = state->pose.position;
        }
        body->acceleration = v3_zero();
    }
}
