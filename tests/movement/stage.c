#include "movement/stage.h"

#include <stdlib.h>

/* cmocka and the host's table give a fixture no context of its own, so this program has one. */
static stage the_stage;
static stage_costs costs;
static int allocations_left = -1;

stage_costs costs_so_far(void) { return costs; }
void refuse_allocations_after(int count) { allocations_left = count; }

static void *counting_allocate(void *context, size_t bytes)
{
    (void)context;
    if (allocations_left == 0) {
        return NULL;
    }
    allocations_left -= allocations_left > 0;
    costs.allocations++;
    return aligned_alloc(64, (bytes + 63) / 64 * 64);
}

static void release(void *context, void *memory, size_t bytes)
{
    (void)context;
    (void)bytes;
    free(memory);
}

static void counting_read(void *context, const plumb_body_id *bodies, uint32_t count,
                          plumb_body_state *out_states)
{
    costs.states_read += count;
    the_stage.host->read_states(context, bodies, count, out_states);
}

static void counting_accelerate(void *context, const plumb_body_id *bodies,
                                const plumb_vec3 *accelerations, uint32_t count)
{
    costs.bodies_accelerated += count;
    the_stage.host->accelerate(context, bodies, accelerations, count);
}

static uint32_t counting_overlap(void *context, const plumb_shape *shape, const plumb_pose *pose,
                                 float margin, const plumb_query_filter *filter,
                                 plumb_hit *out_hits, uint32_t capacity)
{
    costs.queries++;
    return the_stage.host->overlap(context, shape, pose, margin, filter, out_hits, capacity);
}

static void clear(stage *s)
{
    plumb_world_destroy(s->world);
    plumb_engine_destroy(s->engine);
    *s = (stage){.engine_name = s->engine_name, .frame = s->frame};
    costs = (stage_costs){0};
    allocations_left = -1;
}

void restart(stage *s, float rate)
{
    clear(s);
    s->dt = 1 / rate;
    plumb_engine_def engine;
    assert_ok(plumb_engine_def_init(&engine, sizeof engine));
    engine.threads = 1;
    engine.max_bodies = 1024;
    assert_ok(plumb_engine_create(s->engine_name, &engine, &s->engine, NULL));
    s->host = plumb_engine_host(s->engine);
    s->counting_host = *s->host;
    s->counting_host.read_states = counting_read;
    s->counting_host.accelerate = counting_accelerate;
    s->counting_host.overlap = counting_overlap;

    plumb_world_def world;
    assert_ok(plumb_world_def_init(&world, sizeof world));
    world.threads = 1;
    world.host = &s->counting_host;
    world.allocate = counting_allocate;
    world.release = release;
    assert_ok(plumb_world_create(&world, &s->world, NULL));

    plumb_field_def field;
    assert_ok(plumb_field_def_init(&field, sizeof field));
    field.position = s->frame.position;
    field.rotation = s->frame.rotation;
    field.box_size = v3_all(10);
    assert_ok(plumb_field_create(s->world, &field, &s->field));
}

int stage_setup(void **state)
{
    restart(&the_stage, 60);
    *state = &the_stage;
    return 0;
}

int stage_teardown(void **state)
{
    clear(*state);
    return 0;
}

int run_on_every_stage(const struct CMUnitTest *tests, size_t count)
{
    const struct {
        const char *name;
        plumb_pose pose;
    } frames[] = {
        {"upright", pose_identity()},
        {"tilted", pose_of(v3(31, -17, 12), quat_of_turn(v3(1.1f, -0.7f, 1.6f)))},
        {"upside down", pose_of(v3_zero(), quat_of(v3(1, 0, 0), 0))},
    };
    int failures = 0;
    for (uint32_t engine = 0; plumb_engine_name(engine); engine++) {
        for (size_t i = 0; i < COUNT_OF(frames); i++) {
            the_stage = (stage){.engine_name = plumb_engine_name(engine), .frame = frames[i].pose};
            print_message("On %s, %s:\n", the_stage.engine_name, frames[i].name);
            failures += _cmocka_run_group_tests(frames[i].name, tests, count, NULL, NULL);
        }
    }
    return failures == 0 && plumb_engine_name(0) ? EXIT_SUCCESS : EXIT_FAILURE;
}

plumb_vec3 point_in(const stage *s, plumb_vec3 local) { return pose_apply(s->frame, local); }
plumb_vec3 point_out(const stage *s, plumb_vec3 world) { return pose_unapply(s->frame, world); }

plumb_vec3 vector_in(const stage *s, plumb_vec3 local)
{
    return quat_rotate(s->frame.rotation, local);
}

plumb_vec3 vector_out(const stage *s, plumb_vec3 world)
{
    return quat_unrotate(s->frame.rotation, world);
}

float degrees_between(plumb_vec3 a, plumb_vec3 b)
{
    return atan2f(v3_length(v3_cross(a, b)), v3_dot(a, b)) / PL_DEGREE;
}

void step(stage *s)
{
    assert_ok(plumb_world_pre_step(s->world, s->dt));
    assert_ok(plumb_engine_step(s->engine, s->dt));
    assert_ok(plumb_world_post_step(s->world));
    plumb_event events[8];
    uint32_t total = 0;
    assert_ok(plumb_world_read_events(s->world, events, COUNT_OF(events), &total));
    for (uint32_t i = 0; i < total && i < COUNT_OF(events); i++) {
        if (events[i].type == PLUMB_EVENT_JUMPED) {
            s->jumps++;
            s->last_jump = events[i];
        } else if (events[i].type == PLUMB_EVENT_LANDED) {
            s->landings++;
            s->last_landing = events[i];
        }
    }
}

void run_for(stage *s, float seconds)
{
    for (long left = lroundf(seconds / s->dt); left > 0; left--) {
        step(s);
    }
}

static void change_field(stage *s, uint32_t type, float strength, plumb_vec3 direction)
{
    plumb_field_def def = {.size = sizeof def};
    assert_ok(plumb_field_get_def(s->world, s->field, &def));
    def.type = type;
    def.strength = strength;
    def.direction = direction;
    assert_ok(plumb_field_set_def(s->world, s->field, &def));
}

void set_field(stage *s, uint32_t type, float strength)
{
    change_field(s, type, strength, v3(0, -1, 0));
}

void set_gravity(stage *s, plumb_vec3 gravity)
{
    change_field(s, PLUMB_FIELD_UNIFORM, v3_length(gravity), v3_unit_or(gravity, v3(0, -1, 0)));
}
