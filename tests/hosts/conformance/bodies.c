/* Reading, pushing and waking bodies. */
#include "conformance/rig.h"

static const plumb_vec3 down = {0, -EARTH_GRAVITY, 0};

static void assert_missing(const plumb_host *host, plumb_body_id body)
{
    plumb_body_state state = state_of(host, body);
    assert_int_equal(state.motion, PLUMB_MOTION_MISSING);
    assert_int_equal(state.awake, 0);
    assert_near(state.pose.rotation.w, 1, 0);
    assert_true(v3_is_zero(state.pose.position) && v3_is_zero(state.center));
    assert_true(v3_is_zero(state.velocity) && v3_is_zero(state.spin));
    assert_near(traits_of(host, body).inverse_mass, 0, 0);
}

static void the_table_is_whole(void **state)
{
    const plumb_host *host = ((rig *)*state)->host;
    assert_int_equal(host->size, sizeof *host);
    assert_int_equal(host->reserved, 0);
    assert_true(host->read_states && host->read_traits && host->list_awake);
    assert_true(host->use_own_gravity && host->accelerate && host->set_velocity && host->set_pose);
    assert_true(host->apply_impulse && host->wake && host->wake_within && host->forget);
    assert_true(host->cast_ray && host->cast_shape && host->overlap && host->gather);
}

static void a_pose_is_of_the_frame_and_a_velocity_of_the_center(void **state)
{
    rig *r = *state;
    plumb_part cube = cube_hull_part();
    plumb_engine_body_def def = body_def(&cube, PLUMB_MOTION_DYNAMIC, v3(1, 2, 3));
    def.pose.rotation = quat_about(v3(0.6f, 0, 0.8f), 1);
    def.velocity = v3(1, 0, 0);
    def.spin = v3(0, 2, 0);
    plumb_body_id body = add_def(r, &def);
    plumb_body_state before = state_of(r->host, body);
    assert_int_equal(before.motion, PLUMB_MOTION_DYNAMIC);
    assert_int_equal(before.awake, 1);
    assert_vec3_near(before.pose.position, def.pose.position, 1e-5);
    assert_near(fabsf(quat_dot(before.pose.rotation, def.pose.rotation)), 1, 1e-6);
    assert_vec3_near(before.center, pose_apply(def.pose, v3_all(0.5f)), 1e-4);

    run(r, 60);
    plumb_body_state after = state_of(r->host, body);
    assert_vec3_near(after.center, v3_add(before.center, def.velocity), 1e-4);
    assert_vec3_near(after.center, pose_apply(after.pose, v3_all(0.5f)), 1e-4);
    assert_vec3_near(after.velocity, def.velocity, 1e-6);
    assert_vec3_near(after.spin, def.spin, 1e-5);
    plumb_quat turned = quat_mul(quat_of_turn(def.spin), def.pose.rotation);
    assert_near(fabsf(quat_dot(after.pose.rotation, turned)), 1, 1e-5);
}

static void traits_are_in_world_axes(void **state)
{
    rig *r = *state;
    plumb_part brick = box_part(1, 2, 3);
    plumb_engine_body_def def = body_def(&brick, PLUMB_MOTION_DYNAMIC, v3(5, 0, 0));
    def.pose.rotation = quat_about(v3(0, 0.6f, 0.8f), 0.7f);
    def.mass = 12;
    def.friction = 0.3f;
    def.layer = 31;
    plumb_body_traits traits = traits_of(r->host, add_def(r, &def));
    assert_near(traits.inverse_mass, 1 / 12.0, 1e-7);
    assert_near(traits.friction, 0.3, 1e-6);
    assert_int_equal(traits.layer, 31);

    const plumb_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int row = 0; row < 3; row++) {
        plumb_vec3 local = quat_unrotate(def.pose.rotation, axes[row]);
        plumb_vec3 spin = v3(local.x / 13, local.y / 10, local.z / 5);
        assert_vec3_near(traits.inverse_inertia[row], quat_rotate(def.pose.rotation, spin), 1e-5);
    }
    plumb_bounds tight = bounds_apply(def.pose, bounds_of(v3(-.5f, -1, -1.5f), v3(.5f, 1, 1.5f)));
    assert_true(bounds_contain(bounds_grow(traits.bounds, 1e-5f), tight));
    assert_true(bounds_contain(bounds_grow(tight, 0.1f), traits.bounds));
}

static void only_dynamic_bodies_have_mass_and_only_free_ones_turn(void **state)
{
    rig *r = *state;
    plumb_part ball = ball_part(1);
    for (uint32_t motion = PLUMB_MOTION_STATIC; motion <= PLUMB_MOTION_DYNAMIC; motion++) {
        plumb_engine_body_def def = body_def(&ball, motion, v3(5.0f * (float)motion, 0, 0));
        def.upright = motion == PLUMB_MOTION_DYNAMIC;
        plumb_body_id body = add_def(r, &def);
        plumb_body_traits traits = traits_of(r->host, body);
        assert_near(traits.inverse_mass, def.upright, 0);
        for (int row = 0; row < 3; row++) {
            assert_true(v3_is_zero(traits.inverse_inertia[row]));
        }
        HOST(r->host, apply_impulse, body, &down, &down);
        plumb_body_state after = state_of(r->host, body);
        assert_int_equal(after.motion, motion);
        assert_vec3_near(after.velocity, v3_scale(down, traits.inverse_mass), 0);
        assert_true(v3_is_zero(after.spin));
    }
}

static void unknown_ids_are_ignored(void **state)
{
    rig *r = *state;
    plumb_body_id gone = add(r, ball_part(1), PLUMB_MOTION_DYNAMIC, v3_zero());
    HOST(r->host, use_own_gravity, gone, 0);
    HOST(r->host, forget, gone);
    remove_body(r, gone);
    plumb_body_id heir = add(r, ball_part(1), PLUMB_MOTION_DYNAMIC, v3_zero());
    let_sleep(r);

    const plumb_body_id unknown[] = {gone, {0}, {12345}, {0x80000001u}, {0xFFFFFFFFu}};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        plumb_pose away = placed(down);
        HOST(r->host, use_own_gravity, unknown[i], 0);
        HOST(r->host, accelerate, &unknown[i], &down, 1);
        HOST(r->host, set_velocity, unknown[i], &(plumb_body_velocity){down, down});
        HOST(r->host, set_pose, unknown[i], &away);
        HOST(r->host, apply_impulse, unknown[i], &down, &down);
        HOST(r->host, wake, &unknown[i], 1);
        HOST(r->host, forget, unknown[i]);
        assert_missing(r->host, unknown[i]);
    }
    assert_int_equal(state_of(r->host, heir).motion, PLUMB_MOTION_DYNAMIC);
    assert_int_equal(state_of(r->host, heir).awake, 0);
    assert_true(v3_is_zero(state_of(r->host, heir).center));
}

static void only_awake_bodies_are_listed(void **state)
{
    rig *r = *state;
    plumb_body_id floor = add_floor(r);
    add(r, ball_part(1), PLUMB_MOTION_DYNAMIC, v3(0, 5, 0));
    plumb_body_id moving[] = {add(r, ball_part(1), PLUMB_MOTION_DYNAMIC, v3(5, 5, 0)),
                              add(r, ball_part(1), PLUMB_MOTION_KINEMATIC, v3(-5, 5, 0))};
    let_sleep(r);
    plumb_body_velocity rising = {{0, 1, 0}, {0, 0, 0}};
    HOST(r->host, set_velocity, moving[1], &rising);
    HOST(r->host, set_velocity, moving[0], &rising);
    HOST(r->host, set_velocity, floor, &rising);
    HOST(r->host, wake, &floor, 1);
    assert_int_equal(state_of(r->host, floor).awake, 0);

    plumb_body_id listed[3] = {0};
    assert_int_equal(HOST(r->host, list_awake, listed, 1), 2);
    assert_int_equal(listed[1].bits, 0);
    assert_int_equal(HOST(r->host, list_awake, listed, 3), 2);
    uint32_t swapped = listed[0].bits != moving[0].bits;
    assert_same_body(listed[swapped], moving[0]);
    assert_same_body(listed[!swapped], moving[1]);
}

static void an_acceleration_lasts_one_step_at_any_mass(void **state)
{
    rig *r = *state;
    plumb_part ball = ball_part(1);
    plumb_engine_body_def def = body_def(&ball, PLUMB_MOTION_DYNAMIC, v3(5, 0, 0));
    def.mass = 400;
    plumb_body_id bodies[] = {add_def(r, &def), add(r, ball, PLUMB_MOTION_DYNAMIC, v3_zero()),
                              add(r, ball, PLUMB_MOTION_KINEMATIC, v3(-5, 0, 0))};
    plumb_vec3 pulls[] = {{60, 0, 0}, {0, 120, 0}, {0, 0, 60}};
    HOST(r->host, accelerate, bodies, pulls, 3);
    run(r, 3);
    plumb_body_state states[3];
    HOST(r->host, read_states, bodies, 3, states);
    assert_vec3_near(states[0].velocity, v3(1, 0, 0), 1e-5);
    assert_vec3_near(states[1].velocity, v3(0, 2, 0), 1e-5);
    assert_true(v3_is_zero(states[2].velocity));
}

static void accelerating_lets_a_body_sleep_and_leaves_it_so(void **state)
{
    rig *r = *state;
    add_floor(r);
    plumb_body_id crate = add(r, box_part(1, 1, 1), PLUMB_MOTION_DYNAMIC, v3(0, 0.5f, 0));
    run_pulled(r, crate, down, 150);
    assert_int_equal(state_of(r->host, crate).awake, 0);
    run_pulled(r, crate, v3(0, 100, 0), 10);
    assert_int_equal(state_of(r->host, crate).awake, 0);
    HOST(r->host, wake, &crate, 1);
    run(r, 1);
    assert_vec3_near(state_of(r->host, crate).velocity, v3_zero(), 0.01);
}

enum { BY_VELOCITY, BY_POSE, BY_IMPULSE, BY_WAKE, BY_BOX, WAYS };

/* Calls the host about a body that rests on the origin, without moving it. */
static void touch(const plumb_host *host, plumb_body_id body, int way)
{
    const plumb_body_velocity still = {0};
    const plumb_pose home = pose_identity();
    const plumb_bounds corner = {{0.4f, 0.4f, 0.4f}, {2, 2, 2}};
    if (way == BY_VELOCITY) {
        HOST(host, set_velocity, body, &still);
    } else if (way == BY_POSE) {
        HOST(host, set_pose, body, &home);
    } else if (way == BY_IMPULSE) {
        HOST(host, apply_impulse, body, &still.linear, &still.angular);
    } else if (way == BY_WAKE) {
        HOST(host, wake, &body, 1);
    } else {
        HOST(host, wake_within, &corner);
    }
}

static void all_calls_wake_but_only_waking_restarts_the_timer(void **state)
{
    rig *r = *state;
    plumb_body_id body = add(r, box_part(1, 1, 1), PLUMB_MOTION_DYNAMIC, v3_zero());
    plumb_body_id outside = add(r, box_part(1, 1, 1), PLUMB_MOTION_DYNAMIC, v3(3, 0, 0));
    plumb_body_id kinematic = add(r, ball_part(0.2f), PLUMB_MOTION_KINEMATIC, v3_all(1.5f));
    for (int way = 0; way < WAYS; way++) {
        let_sleep(r);
        bool slept = false;
        for (int step = 0; step < 150; step++) {
            touch(r->host, body, way);
            assert_int_equal(state_of(r->host, body).awake, 1);
            run(r, 1);
            slept |= !state_of(r->host, body).awake;
        }
        assert_int_equal(slept, way < BY_WAKE);
        assert_false(state_of(r->host, outside).awake || state_of(r->host, kinematic).awake);
    }
}

static void a_push_is_not_lost_as_a_body_falls_asleep(void **state)
{
    rig *r = *state;
    for (int wait = 20; wait < 130; wait++) {
        plumb_body_id body = add(r, ball_part(1), PLUMB_MOTION_DYNAMIC, v3_zero());
        run(r, wait);
        HOST(r->host, apply_impulse, body, &down, &down);
        run(r, 2);
        assert_vec3_near(state_of(r->host, body).velocity, down, 1e-5);
        remove_body(r, body);
    }
}

static void a_body_that_impulses_hold_still_sleeps(void **state)
{
    rig *r = *state;
    plumb_body_id body = add(r, ball_part(1), PLUMB_MOTION_DYNAMIC, v3_zero());
    const plumb_vec3 lift = v3_scale(down, -DT);
    for (int step = 0; state_of(r->host, body).awake; step++) {
        assert_at_most(step, 130);
        HOST(r->host, accelerate, &body, &down, 1);
        HOST(r->host, apply_impulse, body, &lift, &(plumb_vec3){0});
        run(r, 1);
    }
}

static void impulses_add_to_a_set_velocity(void **state)
{
    rig *r = *state;
    plumb_part ball = ball_part(1);
    plumb_engine_body_def def = body_def(&ball, PLUMB_MOTION_DYNAMIC, v3_zero());
    def.mass = 5; /* so its moment of inertia is 2 */
    plumb_body_id body = add_def(r, &def);
    plumb_body_velocity velocity = {{1, 2, 3}, {4, 5, 6}};
    HOST(r->host, set_velocity, body, &velocity);
    HOST(r->host, apply_impulse, body, &(plumb_vec3){10, 0, 0}, &(plumb_vec3){0, 0, 8});
    assert_vec3_near(state_of(r->host, body).velocity, v3(3, 2, 3), 1e-5);
    assert_vec3_near(state_of(r->host, body).spin, v3(4, 5, 10), 1e-5);
}

static void queries_see_a_set_pose_at_once(void **state)
{
    rig *r = *state;
    for (uint32_t motion = PLUMB_MOTION_STATIC; motion <= PLUMB_MOTION_DYNAMIC; motion++) {
        plumb_body_id body = add(r, cube_hull_part(), motion, v3_zero());
        plumb_pose pose = pose_of(v3(50, 0, 0), quat_about(v3(0, 0, 1), PL_PI));
        HOST(r->host, set_pose, body, &pose);
        plumb_pose read = state_of(r->host, body).pose;
        assert_vec3_near(pose_apply(read, v3(1, 2, 3)), pose_apply(pose, v3(1, 2, 3)), 1e-4);
        plumb_hit hit = ray_hit(r->host, v3(49.5f, 2, 0.5f), down, PLUMB_ALL_LAYERS);
        assert_same_body(hit.body, body);
        assert_near(hit.distance, 2, 1e-3);
        assert_int_equal(ray_hit(r->host, v3(0.5f, 2, 0.5f), down, PLUMB_ALL_LAYERS).body.bits, 0);
        remove_body(r, body);
    }
}

int run_body_tests(void *subject)
{
    const struct CMUnitTest bodies[] = {
        RIG_TEST(the_table_is_whole),
        RIG_TEST(a_pose_is_of_the_frame_and_a_velocity_of_the_center),
        RIG_TEST(traits_are_in_world_axes),
        RIG_TEST(only_dynamic_bodies_have_mass_and_only_free_ones_turn),
        RIG_TEST(unknown_ids_are_ignored),
        RIG_TEST(only_awake_bodies_are_listed),
        RIG_TEST(an_acceleration_lasts_one_step_at_any_mass),
        RIG_TEST(accelerating_lets_a_body_sleep_and_leaves_it_so),
        RIG_TEST(all_calls_wake_but_only_waking_restarts_the_timer),
        RIG_TEST(a_push_is_not_lost_as_a_body_falls_asleep),
        RIG_TEST(a_body_that_impulses_hold_still_sleeps),
        RIG_TEST(impulses_add_to_a_set_velocity),
        RIG_TEST(queries_see_a_set_pose_at_once),
    };
    return cmocka_run_group_tests(bodies, NULL, NULL);
}
