/* The orbit camera. */
#include "movement/stage.h"

/* In the stage's frame, but for its rotation. */
static plumb_camera_info view_of(const stage *s, plumb_camera_id camera)
{
    plumb_camera_info info = {.size = sizeof info};
    assert_ok(plumb_camera_read_info(s->world, camera, &info));
    info.pose.position = point_out(s, info.pose.position);
    info.focus = point_out(s, info.focus);
    info.forward = vector_out(s, info.forward);
    info.up = vector_out(s, info.up);
    info.level_up = vector_out(s, info.level_up);
    return info;
}

static plumb_camera_info frame(stage *s, plumb_camera_id camera, plumb_vec3 target, float seconds)
{
    target = point_in(s, target);
    assert_ok(plumb_camera_update(s->world, camera, &target, seconds));
    return view_of(s, camera);
}

static void starts_behind_any_forward_and_level_with_any_gravity(void **state)
{
    stage *s = *state;
    uint64_t seed = 2;
    for (int i = 0; i < 100; i++) {
        plumb_vec3 up = random_direction(&seed);
        set_gravity(s, v3_scale(up, -G));
        plumb_camera_def def = camera_defaults();
        def.target = random_point(&seed, 10);
        def.forward = random_direction(&seed);
        plumb_camera_info view = view_of(s, add_camera(s, def));
        plumb_vec3 ahead = v3_unit_or(v3_flatten(def.forward, up), v3_zero());
        assert_vec3_near(view.forward, v3_scale(v3_sub(ahead, up), sqrtf(0.5f)), 1e-4);
        assert_vec3_near(view.up, v3_scale(v3_add(ahead, up), sqrtf(0.5f)), 1e-4);
        assert_vec3_near(view.pose.position, v3_add_scaled(def.target, view.forward, -5), 1e-4);
    }
}

static void the_focus_trails_within_its_radius_and_centres(void **state)
{
    stage *s = *state;
    plumb_camera_def def = camera_defaults();
    def.focus_radius = 2;
    def.focus_centering = 0.75f;
    plumb_camera_id camera = add_camera(s, def);
    assert_vec3_near(frame(s, camera, v3(10, 0, 0), 0).focus, v3(8, 0, 0), 1e-4);
    assert_vec3_near(frame(s, camera, v3(10, 0, 0), 1).focus, v3(9.5f, 0, 0), 1e-3);
    def.focus_centering = 1;
    assert_ok(plumb_camera_set_def(s->world, camera, &def));
    assert_vec3_near(frame(s, camera, v3(11, 0, 0), 0.01f).focus, v3(11, 0, 0), 1e-4);
}

static void stick_and_mouse_look_right_and_down_within_limits(void **state)
{
    stage *s = *state;
    plumb_camera_id camera = add_camera(s, camera_defaults());
    assert_ok(plumb_camera_look(s->world, camera, 7, -0.5f));
    assert_vec3_near(frame(s, camera, v3_zero(), 1).forward, v3(1, 0, 0), 1e-3);
    assert_near(frame(s, camera, v3_zero(), 2).pitch, -30 * PL_DEGREE, 1e-5);
    assert_ok(plumb_camera_look(s->world, camera, 0, 0));
    assert_ok(plumb_camera_turn(s->world, camera, PL_PI / 4, 1));
    assert_ok(plumb_camera_turn(s->world, camera, PL_PI / 4, 1));
    plumb_vec3 steeply_down = v3(0, -sinf(PL_PI / 3), -0.5f);
    assert_vec3_near(frame(s, camera, v3_zero(), 0.1f).forward, steeply_down, 1e-3);
    assert_vec3_near(frame(s, camera, v3_zero(), 0.1f).forward, steeply_down, 1e-3);
}

/* Degrees a second, just after its delay, behind a target that moves off at an angle. */
static float swing_rate(stage *s, float degrees, float speed)
{
    plumb_camera_def def = camera_defaults();
    def.focus_radius = 0;
    def.align_delay = 1;
    plumb_camera_id camera = add_camera(s, def);
    plumb_vec3 velocity =
        v3_scale(v3(sinf(degrees * PL_DEGREE), 0, -cosf(degrees * PL_DEGREE)), speed);
    assert_near(frame(s, camera, v3_scale(velocity, 0.99f), 0.99f).yaw, 0, 0);
    return frame(s, camera, v3_scale(velocity, 1.02f), 0.03f).yaw / 0.02f / PL_DEGREE;
}

static void swings_behind_after_its_delay_and_slower_when_it_should(void **state)
{
    stage *s = *state;
    assert_near(swing_rate(s, 90, 5), 90, 1);
    assert_near(swing_rate(s, -90, 0.5f), -22.5, 0.5);
    assert_near(swing_rate(s, 15, 5), 30, 1);
    assert_near(swing_rate(s, 165, 5), 30, 1);
    assert_near(swing_rate(s, 180, 5), 0, 0.1);
}

static void a_flip_rolls_steadily_about_its_heading(void **state)
{
    stage *s = *state;
    plumb_camera_def def = camera_defaults();
    def.up_speed = 90 * PL_DEGREE;
    def.forward = v3(0.6f, 0, 0.8f);
    plumb_camera_id camera = add_camera(s, def);
    set_gravity(s, v3(0, G, 0));
    for (int i = 1; i <= 150; i++) {
        plumb_camera_info view = frame(s, camera, v3_zero(), 1.0f / 60);
        assert_near(degrees_between(view.level_up, v3(0, 1, 0)), fmin(1.5 * i, 180), 0.05);
        assert_near(degrees_between(view.forward, def.forward), 45, 0.1);
    }
}

static void keeps_its_up_where_there_is_no_gravity(void **state)
{
    stage *s = *state;
    plumb_camera_def def = camera_defaults();
    def.target = v3(3, 0, 0);
    set_field(s, PLUMB_FIELD_SPHERE, G);
    plumb_camera_id camera = add_camera(s, def);
    set_field(s, PLUMB_FIELD_SPHERE, 0);
    assert_vec3_near(frame(s, camera, v3(0, 0, 3), 2).level_up, v3(1, 0, 0), 1e-4);
}

static void looking_along_gravity_still_steers_the_character(void **state)
{
    stage *s = *state;
    plumb_camera_def def = camera_defaults();
    def.pitch = def.max_pitch = PL_PI / 2;
    def.forward = v3(0, -1, 0);
    def.obstruction_mask = 0;
    plumb_character_def walker = hero_defaults();
    walker.input = add_camera(s, def);
    add_floor(s);
    add_hero(s, walker, v3_zero());
    plumb_camera_info view = view_of(s, walker.input);
    assert_vec3_near(view.forward, v3(0, -1, 0), 1e-4);
    hold_stick(s, 0, 1);
    run_for(s, 1.1f);
    assert_vec3_near(hero(s).velocity, v3_scale(view.up, 10), 0.02);

    assert_ok(plumb_camera_destroy(s->world, walker.input));
    run_for(s, 2.1f);
    assert_vec3_near(hero(s).velocity, v3(0, 0, -10), 0.02);
}

static plumb_camera_info after_a_trip_round_a_planet(stage *s, int rate)
{
    plumb_camera_def def = camera_defaults();
    def.target = v3(0, 10, 0);
    def.align_delay = 1;
    plumb_camera_id camera = add_camera(s, def);
    for (int i = 1; i <= 4 * rate; i++) {
        float time = (float)i / (float)rate;
        plumb_quat turn = quat_of_turn(v3(0.3f * sinf(time), 0, -0.5f * time));
        assert_ok(plumb_camera_look(s->world, camera, i <= rate ? -0.4f : 0, 0));
        frame(s, camera, quat_rotate(turn, def.target), 1 / (float)rate);
    }
    return view_of(s, camera);
}

static void gives_the_same_view_at_any_frame_rate(void **state)
{
    stage *s = *state;
    set_field(s, PLUMB_FIELD_SPHERE, G);
    plumb_camera_info fast = after_a_trip_round_a_planet(s, 500);
    const int rates[] = {20, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        plumb_camera_info slow = after_a_trip_round_a_planet(s, rates[i]);
        assert_vec3_near(slow.pose.position, fast.pose.position, 0.02);
        assert_at_most(degrees_between(slow.up, fast.up), 0.2);
    }
    assert_near(degrees_between(v3_cross(fast.forward, fast.up), fast.focus), 90, 0.01);
}

static void its_near_plane_stays_inside_a_small_room(void **state)
{
    stage *s = *state;
    const plumb_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int side = 0; side < 6; side++) {
        float out = side % 2 ? 2.5f : -2.5f;
        plumb_vec3 axis = axes[side / 2];
        plumb_vec3 size = v3_add_scaled(v3_all(8), axis, -7);
        add_solid(s, (solid){.shape = box(size.x, size.y, size.z), .at = v3_scale(axis, out)});
    }
    plumb_camera_def def = camera_defaults();
    plumb_camera_id camera = add_camera(s, def);
    float half_height = def.near_distance * tanf(def.field_of_view / 2);
    uint64_t seed = 4;
    for (int i = 0; i < 3000; i++) {
        float yaw = random_between(&seed, -1, 1);
        assert_ok(plumb_camera_turn(s->world, camera, yaw, random_between(&seed, -1, 1)));
        plumb_camera_info view = frame(s, camera, random_point(&seed, 1.98f), 0.02f);
        plumb_vec3 center = v3_add_scaled(view.pose.position, view.forward, def.near_distance);
        plumb_vec3 across = v3_scale(v3_abs(v3_cross(view.forward, view.up)), def.aspect);
        plumb_vec3 reach = v3_scale(v3_add(v3_abs(view.up), across), half_height);
        assert_at_most(v3_largest(v3_add(v3_abs(center), reach)), 2);
    }
}

static void moves_in_at_once_and_eases_out(void **state)
{
    stage *s = *state;
    plumb_camera_def def = camera_defaults();
    def.pitch = 0;
    def.obstruction_mask = ~(1u << 3);
    def.ignore = add_solid(s, (solid){.shape = ball(0.5f)});
    add_solid(s, (solid){.shape = box(9, 9, 0.1f), .at = {0, 0, 1}, .layer = 3});
    plumb_camera_id camera = add_camera(s, def);
    assert_false(view_of(s, camera).obstructed);

    plumb_body_id wall = add_block(s, v3(-9, -9, 2), v3(9, 9, 3));
    assert_vec3_near(frame(s, camera, v3_zero(), 0.001f).pose.position, v3(0, 0, 2.29f), 0.015);
    remove_solid(s, wall);
    assert_between(frame(s, camera, v3_zero(), 0.1f).pose.position.z, 2.6, 3.5);
    assert_between(frame(s, camera, v3_zero(), 0.4f).pose.position.z, 4.8, 4.95);
    assert_false(frame(s, camera, v3_zero(), 1).obstructed);
}

static void works_with_no_host_and_while_ropes_are_in_flight(void **state)
{
    (void)state;
    plumb_world_def def;
    plumb_world *world = NULL;
    assert_ok(plumb_world_def_init(&def, sizeof def));
    assert_ok(plumb_world_create(&def, &world, NULL));
    stage bare = {.frame = pose_identity(), .world = world};
    plumb_camera_id camera = add_camera(&bare, camera_defaults());
    assert_ok(plumb_world_pre_step(world, 0.01f));
    assert_ok(plumb_world_post_step_begin(world));
    assert_vec3_near(frame(&bare, camera, v3(0, 0, -9), 0).focus, v3(0, 0, -8), 1e-5);
    assert_ok(plumb_world_post_step_finish(world));

    assert_ok(plumb_camera_reset(world, camera, &(plumb_vec3){1, 2, 3}, &(plumb_vec3){1, 0, 0}));
    float back = 5 * sqrtf(0.5f);
    assert_vec3_near(view_of(&bare, camera).pose.position, v3(1 - back, 2 + back, 3), 1e-4);
    plumb_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(starts_behind_any_forward_and_level_with_any_gravity),
        STAGE_TEST(the_focus_trails_within_its_radius_and_centres),
        STAGE_TEST(stick_and_mouse_look_right_and_down_within_limits),
        STAGE_TEST(swings_behind_after_its_delay_and_slower_when_it_should),
        STAGE_TEST(a_flip_rolls_steadily_about_its_heading),
        STAGE_TEST(keeps_its_up_where_there_is_no_gravity),
        STAGE_TEST(looking_along_gravity_still_steers_the_character),
        STAGE_TEST(gives_the_same_view_at_any_frame_rate),
        STAGE_TEST(its_near_plane_stays_inside_a_small_room),
        STAGE_TEST(moves_in_at_once_and_eases_out),
        cmocka_unit_test(works_with_no_host_and_while_ropes_are_in_flight),
    };
    return run_on_every_stage(tests, COUNT_OF(tests));
}
