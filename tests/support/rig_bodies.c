#include "support/rig_bodies.h"

int run_on_every_engine(const struct CMUnitTest *tests, size_t count)
{
    struct CMUnitTest named[128];
    if (count > COUNT_OF(named) || !plumb_engine_name(0)) {
        print_error("too many tests, or no engine to run them on\n");
        return 1;
    }
    int failures = 0;
    for (uint32_t engine = 0; plumb_engine_name(engine); engine++) {
        const char *name = plumb_engine_name(engine);
        for (size_t i = 0; i < count; i++) {
            named[i] = tests[i];
            named[i].initial_state = (void *)name;
        }
        print_message("On %s:\n", name);
        failures += _cmocka_run_group_tests(name, named, count, NULL, NULL);
    }
    return failures;
}

rig *rig_open_on(const char *engine)
{
    plumb_world_def def = rig_world_def();
    return rig_open_on_with(engine, &def, true);
}

rig *rig_open_on_with(const char *engine, const plumb_world_def *def, bool hooked)
{
    plumb_engine_def engine_def;
    assert_ok(plumb_engine_def_init(&engine_def, sizeof engine_def));
    engine_def.threads = 1;
    engine_def.max_bodies = 1024;
    plumb_engine *made = NULL;
    assert_ok(plumb_engine_create(engine, &engine_def, &made, NULL));

    plumb_host host = *plumb_engine_host(made);
    host.set_solver_hook = hooked ? host.set_solver_hook : NULL;
    plumb_world_def hosted = *def;
    hosted.host = &host;
    rig *r = rig_open_with(&hosted);
    r->engine = made;
    r->step_engine = plumb_engine_step;
    r->destroy_engine = plumb_engine_destroy;
    return r;
}

const plumb_host *rig_host(const rig *r) { return plumb_engine_host(r->engine); }

static plumb_part part_of(plumb_shape shape)
{
    return (plumb_part){.kind = PLUMB_PART_SHAPE, .pose = pose_identity(), .shape = shape};
}

plumb_part sphere_part(float radius)
{
    return part_of((plumb_shape){.type = PLUMB_SHAPE_SPHERE, .radius = radius});
}

plumb_part box_part(plumb_vec3 size)
{
    return part_of((plumb_shape){.type = PLUMB_SHAPE_BOX, .size = size});
}

plumb_part capsule_part(float radius, float length)
{
    return part_of((plumb_shape){.type = PLUMB_SHAPE_CAPSULE, .radius = radius, .length = length});
}

plumb_part cylinder_part(float radius, float length)
{
    return part_of((plumb_shape){.type = PLUMB_SHAPE_CYLINDER, .radius = radius, .length = length});
}

plumb_engine_body_def body_at(uint32_t motion, plumb_vec3 position)
{
    plumb_engine_body_def def;
    assert_ok(plumb_engine_body_def_init(&def, sizeof def));
    def.motion = motion;
    def.pose.position = position;
    return def;
}

plumb_body_id rig_add_body(rig *r, const plumb_engine_body_def *def)
{
    plumb_engine_body_def placed = *def;
    placed.pose = pose_mul(r->frame, def->pose);
    placed.velocity = rig_turn_to_world(r, def->velocity);
    placed.spin = rig_turn_to_world(r, def->spin);
    plumb_body_id body = {0};
    plumb_error error;
    if (plumb_engine_add_body(r->engine, &placed, &body, &error) != PLUMB_OK) {
        fail_msg("%s", error.message);
    }
    if (def->motion == PLUMB_MOTION_DYNAMIC) {
        plumb_body_def falling;
        assert_ok(plumb_body_def_init(&falling, sizeof falling));
        assert_ok(plumb_body_add(r->world, body, &falling));
    }
    return body;
}

plumb_body_id rig_add_solid(rig *r, const plumb_engine_body_def *def, plumb_part part)
{
    plumb_engine_body_def solid = *def;
    solid.parts = &part;
    solid.part_count = 1;
    return rig_add_body(r, &solid);
}

plumb_body_id rig_add_weight(rig *r, plumb_vec3 position, float mass)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_DYNAMIC, position);
    def.mass = mass;
    return rig_add_solid(r, &def, sphere_part(0.1f));
}

void rig_remove_body(rig *r, plumb_body_id body)
{
    assert_ok(plumb_body_will_be_removed(r->world, body));
    assert_ok(plumb_engine_remove_body(r->engine, body));
}

plumb_body_state rig_body(const rig *r, plumb_body_id body)
{
    plumb_body_state state;
    rig_host(r)->read_states(rig_host(r)->context, &body, 1, &state);
    assert_int_not_equal(state.motion, PLUMB_MOTION_MISSING);
    state.pose = pose_of(rig_from_world(r, state.pose.position),
                         quat_mul(quat_inverse(r->frame.rotation), state.pose.rotation));
    state.center = rig_from_world(r, state.center);
    state.velocity = rig_turn_from_world(r, state.velocity);
    state.spin = rig_turn_from_world(r, state.spin);
    return state;
}

void rig_set_velocity(rig *r, plumb_body_id body, plumb_vec3 velocity, plumb_vec3 spin)
{
    plumb_body_velocity turned = {rig_turn_to_world(r, velocity), rig_turn_to_world(r, spin)};
    rig_host(r)->set_velocity(rig_host(r)->context, body, &turned);
}

void rig_teleport(rig *r, plumb_body_id body, plumb_pose pose)
{
    pose = pose_mul(r->frame, pose);
    assert_ok(plumb_body_teleport(r->world, body, &pose));
}
