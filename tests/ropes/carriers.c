/* Ropes and fields that ride on bodies: frames, ties and pins, teleports and removals. */
#include "support/rig_bodies.h"

/* Ropes here touch nothing, so its shape does not matter. */
static plumb_body_id add_carrier(rig *r, plumb_vec3 velocity, plumb_vec3 spin)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_KINEMATIC, v3_zero());
    def.velocity = velocity;
    def.spin = spin;
    return rig_add_solid(r, &def, sphere_part(0.1f));
}

static plumb_rope_def rope_on(plumb_body_id frame)
{
    plumb_rope_def def = default_rope();
    def.frame = frame;
    def.collision_mask = 0;
    return def;
}

static plumb_rope_def rope_from(plumb_body_id body)
{
    plumb_rope_def def = rope_on(NO_BODY);
    def.start = PLUMB_END_BODY;
    def.start_body = body;
    return def;
}

static plumb_vec3 place_on(const rig *r, plumb_body_id body, plumb_rope_id rope, float at)
{
    return pose_unapply(rig_body(r, body).pose, rig_sample(r, rope, at).position);
}

static void hangs_and_sleeps_on_a_fast_ship_as_at_rest(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_vec3 velocity = v3(20, 0, -10);
    plumb_body_id ship = add_carrier(r, velocity, v3_zero());
    plumb_rope_def def = rope_on(ship);
    def.velocity = velocity;
    def.end = PLUMB_END_FIXED;
    def.drag = 2;
    plumb_rope_id rope = rig_add_catenary(r, &def, 3, 4);
    plumb_vec3 middle = place_on(r, ship, rope, 2);
    rig_run(r, 5);
    assert_true(rig_rope_info(r, rope).asleep);
    rig_run(r, 2);
    assert_vec3_near(place_on(r, ship, rope, 2), middle, 0.002);
    assert_vec3_near(rig_sample(r, rope, 2).velocity, velocity, 0.01);
    assert_vec3_near(v3_sub(rig_shape(r, rope).points[9], rig_blended_shape(r, rope, 0).points[9]),
                     v3_scale(velocity, r->dt), 1e-3);
    rig_close(r);
}

static void damping_does_not_trail_a_rope_between_moving_ties(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id ship = add_carrier(r, v3(0, 0, 12), v3_zero());
    plumb_rope_def def = rope_from(ship);
    def.end = PLUMB_END_BODY;
    def.end_body = ship;
    def.velocity = v3(0, 0, 12);
    def.drag = 0;
    def.damping = 5;
    plumb_rope_id rope = rig_add_catenary(r, &def, 3, 4);
    plumb_vec3 middle = place_on(r, ship, rope, 2);
    rig_run(r, 3);
    assert_vec3_near(place_on(r, ship, rope, 2), middle, 0.003);
    rig_close(r);
}

static void feels_its_frames_acceleration(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id ship = add_carrier(r, v3_zero(), v3_zero());
    plumb_rope_def def = rope_on(ship);
    def.drag = 3;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    rig_run(r, 2);
    assert_true(rig_rope_info(r, rope).asleep);
    while (r->time < 8) {
        rig_set_velocity(r, ship, v3(3 * ((float)r->time - 2), 0, 0), v3_zero());
        rig_step(r);
    }
    plumb_vec3 pull = v3(-3, -EARTH_GRAVITY, 0);
    assert_vec3_near(place_on(r, ship, rope, 2), v3_scale(pull, 2 / v3_length(pull)), 0.02);
    rig_close(r);
}

static void stays_tied_and_plumb_on_a_rolling_ship(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id ship = add_carrier(r, v3_zero(), v3_zero());
    plumb_rope_def def = rope_on(ship);
    def.drag = 2;
    plumb_rope_id rope = rig_add_line(r, &def, v3(1, 3, 0), v3(1, 2, 0));
    rig_run(r, 2);
    while (r->time < 12) {
        float roll_rate = 0.3f * 0.5f * sinf(0.5f * ((float)r->time - 2));
        rig_set_velocity(r, ship, v3_zero(), v3(0, 0, roll_rate));
        rig_step(r);
        assert_vec3_near(place_on(r, ship, rope, 0), v3(1, 3, 0), 1e-4);
        plumb_vec3 hanging = v3_sub(rig_tip(r, rope).position, rig_sample(r, rope, 0).position);
        assert_vec3_near(hanging, v3(0, -1, 0), 0.06);
    }
    rig_close(r);
}

/* A teleport that keeps gravity's direction on board must leave no trace there. */
static void check_teleport(const char *engine, plumb_vec3 tip, bool is_announced)
{
    rig *rigs[] = {rig_open_on(engine), rig_open_on(engine)};
    plumb_body_id ships[2];
    plumb_rope_id rope = {0};
    for (int i = 0; i < 2; i++) {
        ships[i] = add_carrier(rigs[i], v3_zero(), v3_zero());
        plumb_rope_def def = rope_on(ships[i]);
        rope = rig_add_line(rigs[i], &def, v3(1, 0, 0), tip);
        rig_run(rigs[i], 2.3f);
    }
    plumb_pose away = pose_of(v3(200, 30, -80), quat_about(v3(0, 1, 0), 2));
    if (is_announced) {
        rig_teleport(rigs[1], ships[1], away);
        assert_vec3_near(place_on(rigs[1], ships[1], rope, 2), place_on(rigs[0], ships[0], rope, 2),
                         1e-3);
    } else {
        away = pose_mul(rigs[1]->frame, away);
        rig_host(rigs[1])->set_pose(rig_host(rigs[1])->context, ships[1], &away);
    }
    for (int step = 0; step < 30; step++) {
        rig_step(rigs[0]);
        rig_step(rigs[1]);
        assert_vec3_near(place_on(rigs[1], ships[1], rope, 2), place_on(rigs[0], ships[0], rope, 2),
                         0.005);
    }
    rig_close(rigs[0]);
    rig_close(rigs[1]);
}

static void goes_along_when_its_frame_teleports(void **state)
{
    for (int is_announced = 0; is_announced < 2; is_announced++) {
        check_teleport(*state, v3(2, -2, 0), is_announced);
        check_teleport(*state, v3(1, -2, 0), is_announced);
    }
}

static void goes_along_with_its_frame_when_the_origin_shifts(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id ship = add_carrier(r, v3_zero(), v3_zero());
    plumb_rope_def def = rope_on(ship);
    plumb_rope_id sleeper = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    def.sleep = 0;
    plumb_rope_id awake = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    rig_run(r, 2);
    rig_shift_origin(r, v3(-300, 40, 100));
    rig_host(r)->set_pose(rig_host(r)->context, ship, &r->frame);
    for (int step = 0; step < 20; step++) {
        rig_step(r);
        assert_vec3_near(rig_tip(r, sleeper).position, v3(0, -2, 0), 1e-3);
        assert_vec3_near(rig_tip(r, awake).position, v3(0, -2, 0), 1e-3);
    }
    assert_int_equal(r->event_counts[PLUMB_EVENT_ROPE_WOKE], 0);
    rig_close(r);
}

static void a_frozen_rope_rides_its_frame(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id ship = add_carrier(r, v3(3, 0, 0), v3(0, 0.5f, 0));
    plumb_rope_def def = rope_on(ship);
    def.freeze_distance = 50;
    plumb_rope_id rope = rig_add_line(r, &def, v3(1, 0, 0), v3(3, 0, 0));
    rig_run(r, 0.3f);
    plumb_vec3 tip = place_on(r, ship, rope, 2);
    rig_set_viewer(r, v3(0, 0, 500));
    rig_run(r, 3);
    assert_int_equal(rig_rope_info(r, rope).detail, PLUMB_DETAIL_FROZEN);
    assert_vec3_near(place_on(r, ship, rope, 2), tip, 1e-4);
    rig_close(r);
}

static void a_pin_follows_its_body_and_wakes_the_rope(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id hand = add_carrier(r, v3_zero(), v3_zero());
    plumb_rope_def def = rope_on(NO_BODY);
    def.start = PLUMB_END_FREE;
    plumb_rope_id rope = rig_add_line(r, &def, v3(0.5f, 0, 0), v3(0.5f, -2, 0));
    rig_add_pin(r, rope, 0, hand);
    rig_run(r, 2);
    assert_true(rig_rope_info(r, rope).asleep);
    rig_set_velocity(r, hand, v3(1, 0.5f, 0), v3(0, 2, 0));
    for (int step = 0; step < 60; step++) {
        rig_step(r);
        assert_vec3_near(place_on(r, hand, rope, 0), v3(0.5f, 0, 0), 1e-4);
        assert_near(rig_stretch(r, rope), 0, 1e-3);
    }
    rig_close(r);
}

static void a_drawn_end_stays_in_the_drawn_hand(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id hand = add_carrier(r, v3(5, 1, 0), v3_zero());
    plumb_body_def drawn;
    assert_ok(plumb_body_def_init(&drawn, sizeof drawn));
    assert_ok(plumb_body_add(r->world, hand, &drawn));
    plumb_rope_def def = rope_from(hand);
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    for (int step = 0; step < 60; step++) {
        rig_step(r);
        plumb_pose pose;
        assert_ok(plumb_body_read_poses(r->world, &hand, 1, 0.3f, &pose));
        assert_vec3_near(rig_blended_shape(r, rope, 0.3f).points[0],
                         rig_from_world(r, pose.position), 1e-4);
    }
    rig_close(r);
}

static void check_tie_teleports(const char *engine, bool sleeps, bool is_announced)
{
    rig *r = rig_open_on(engine);
    plumb_body_id hand = add_carrier(r, v3_zero(), v3_zero());
    plumb_rope_def def = rope_from(hand);
    def.sleep = sleeps;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    rig_run(r, 2);
    plumb_pose away = pose_of(v3(40, 10, 0), quat_identity());
    if (is_announced) {
        rig_teleport(r, hand, away);
    } else {
        away = pose_mul(r->frame, away);
        rig_host(r)->set_pose(rig_host(r)->context, hand, &away);
    }
    rig_run(r, 0.2f);
    assert_vec3_near(rig_tip(r, rope).position, v3(40, 8, 0), 0.01);
    assert_at_most(rig_motion(r, rope).top_speed, 0.1);
    rig_close(r);
}

static void follows_a_tied_body_that_teleports(void **state)
{
    check_tie_teleports(*state, false, false);
    check_tie_teleports(*state, false, true);
    check_tie_teleports(*state, true, true);
}

static void wakes_for_a_tied_body_that_the_host_moves(void **state)
{
    check_tie_teleports(*state, true, false);
}

static void recovers_when_one_of_two_ties_teleports_away_and_back(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id hand = add_carrier(r, v3_zero(), v3_zero());
    plumb_rope_def def = rope_from(hand);
    def.end = PLUMB_END_FIXED;
    def.drag = 2;
    plumb_rope_id rope = rig_add_catenary(r, &def, 3, 4);
    rope_shape laid = rig_shape(r, rope);
    rig_teleport(r, hand, pose_of(v3(-100, 20, 0), quat_identity()));
    rig_run(r, 1);
    assert_near(rig_length(r, rope), hypot(103, 20), 1);
    rig_teleport(r, hand, pose_identity());
    rig_run(r, 0.5f);
    assert_near(rig_stretch(r, rope), 0, 0.01);
    rig_run(r, 8);
    assert_at_most(rig_distance_from(r, rope, &laid), 0.02);
    rig_close(r);
}

static void comes_free_of_a_body_that_is_removed(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id hook = add_carrier(r, v3_zero(), v3_zero());
    plumb_rope_def def = rope_from(hook);
    def.drag = 0;
    plumb_rope_id tied = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    plumb_pin_id pin = rig_add_pin(r, tied, 1, hook);
    def = rope_on(hook);
    plumb_rope_id framed = rig_add_line(r, &def, v3(1, 0, 0), v3(1, -2, 0));
    rig_run(r, 3);
    rig_remove_body(r, hook);
    rig_run(r, 1);
    assert_near(rig_motion(r, tied).velocity.y, -EARTH_GRAVITY, 0.05);
    assert_int_equal(rig_rope_def(r, tied).start, PLUMB_END_FREE);
    assert_int_equal(plumb_pin_destroy(r->world, pin), PLUMB_ERROR_STALE_ID);
    assert_int_equal(rig_rope_def(r, framed).frame.bits, 0);
    assert_vec3_near(rig_tip(r, framed).position, v3(1, -2, 0), 1e-3);
    rig_close(r);
}

static plumb_vec3 gravity_at(const rig *r, plumb_vec3 point)
{
    point = rig_to_world(r, point);
    assert_ok(plumb_gravity_at(r->world, &point, &point, NULL));
    return rig_turn_from_world(r, point);
}

static void a_field_rides_its_body_and_stays_when_that_goes(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_field_def def;
    assert_ok(plumb_field_def_init(&def, sizeof def));
    def.type = PLUMB_FIELD_PLANE;
    def.frame = add_carrier(r, v3(4, 0, 1), v3(0, 0, 1));
    def.position = v3(2, 0, 0);
    def.volume = (plumb_shape){.type = PLUMB_SHAPE_SPHERE, .radius = 0.05f};
    assert_ok(plumb_field_set_def(r->world, r->gravity, &def));
    plumb_pose pose = pose_identity();
    for (int step = 0; step <= 40; step++) {
        if (step == 20) {
            rig_teleport(r, def.frame, pose_of(v3(30, 0, 0), quat_about(v3(1, 0, 0), 1)));
        } else if (step == 30) {
            rig_remove_body(r, def.frame);
        } else if (step > 0) {
            rig_step(r);
        }
        pose = step < 30 ? rig_body(r, def.frame).pose : pose;
        assert_vec3_near(gravity_at(r, pose_apply(pose, def.position)),
                         quat_rotate(pose.rotation, v3(0, -EARTH_GRAVITY, 0)), 1e-4);
        assert_vec3_near(gravity_at(r, pose.position), v3_zero(), 0);
    }
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hangs_and_sleeps_on_a_fast_ship_as_at_rest),
        cmocka_unit_test(damping_does_not_trail_a_rope_between_moving_ties),
        cmocka_unit_test(feels_its_frames_acceleration),
        cmocka_unit_test(stays_tied_and_plumb_on_a_rolling_ship),
        cmocka_unit_test(goes_along_when_its_frame_teleports),
        cmocka_unit_test(goes_along_with_its_frame_when_the_origin_shifts),
        cmocka_unit_test(a_frozen_rope_rides_its_frame),
        cmocka_unit_test(a_pin_follows_its_body_and_wakes_the_rope),
        cmocka_unit_test(a_drawn_end_stays_in_the_drawn_hand),
        cmocka_unit_test(follows_a_tied_body_that_teleports),
        cmocka_unit_test(wakes_for_a_tied_body_that_the_host_moves),
        cmocka_unit_test(recovers_when_one_of_two_ties_teleports_away_and_back),
        cmocka_unit_test(comes_free_of_a_body_that_is_removed),
        cmocka_unit_test(a_field_rides_its_body_and_stays_when_that_goes),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
