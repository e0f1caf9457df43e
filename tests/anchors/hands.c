/* Grips: bodies that hold a rope, and tracked hands. */
#include "anchors/rigging.h"

static void two_hands_haul_a_line_out_and_are_held_back(void **state)
{
    const plumb_vec3 far = {-0.4f, 0, 0};
    const plumb_vec3 stroke = {0.5f, 0, 0};
    rig *r = rig_open_on(*state);
    r->dt = 1 / 90.0f;
    plumb_rope_def def = default_rope();
    def.radius = LINE_RADIUS;
    def.spool_stored = 2.75f;
    def.spool_force = 30;
    def.spool_retract_speed = 1;
    plumb_rope_id rope = rig_add_line(r, &def, v3(-2, 0, 0), v3(0, 0, 0));
    plumb_grip_id hand = {0};
    for (uint32_t haul = 1; haul <= 6; haul++) {
        plumb_grip_id other = hand;
        hand = grab_by_hand(r, rope, far);
        assert_int_equal(plumb_grip_destroy(r->world, other),
                         haul > 1 ? PLUMB_OK : PLUMB_ERROR_STALE_ID);
        for (uint32_t step = 1; step <= 45; step++) {
            plumb_vec3 target = v3_add_scaled(far, stroke, (float)step / 45);
            aim_hand(r, hand, target);
            rig_step(r);
            if (haul < 6 && step > 5) {
                assert_vec3_near(grip_info(r, hand).position, target, 2e-3);
                assert_near(grip_info(r, hand).force.x, -30, 8);
            }
        }
        assert_near(rig_rope_info(r, rope).paid, pl_min(0.5f * (float)haul, 2.75f), 0.02);
    }
    rig_run(r, 0.5f);
    assert_vec3_near(grip_info(r, hand).position, v3_add_scaled(far, stroke, 0.5f), 0.02);
    assert_near(grip_info(r, hand).force.x, -400, 8);
    assert_near(rig_rope_info(r, rope).tension[0], 400, 8);
    assert_int_equal(r->event_counts[PLUMB_EVENT_GRABBED], 6);
    assert_int_equal(r->event_counts[PLUMB_EVENT_RELEASED], 5);
    assert_int_equal(r->event_counts[PLUMB_EVENT_SPOOLED], 13);
    assert_int_equal(r->event_counts[PLUMB_EVENT_SLIPPED], 0);
    rig_close(r);
}

static void a_hand_lifts_only_what_it_is_strong_enough_for(void **state)
{
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        rig *r = rig_open_on(*state);
        add_floor(r, BOX, 0.5f);
        float mass = is_heavy ? 45 : 35;
        plumb_body_id load = rig_add_weight(r, v3(0, 0.1f, 0), mass);
        plumb_rope_def def = light_line();
        def.end = PLUMB_END_FREE;
        plumb_rope_id rope =
            add_route(r, &def, &(route){2, {{0, 0.1f, 0}, {0, 1.3f, 0}}}, load, NO_BODY);
        plumb_grip_id hand = grab_by_hand(r, rope, v3(0, 1.1f, 0));
        for (uint32_t step = 1; step <= 240; step++) {
            aim_hand(r, hand, v3(0, 1.1f + pl_min((float)step / 200, 0.5f), 0));
            rig_step(r);
        }
        assert_near(place_of(r, load).y, is_heavy ? 0.1 : 0.6, 0.02);
        assert_near(grip_info(r, hand).force.y, is_heavy ? -400 : -mass * EARTH_GRAVITY, 5);
        rig_close(r);
    }
}

static void a_plucked_rope_holds_a_hand_back(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    plumb_rope_id rope = rig_add_catenary(r, &def, 4, 4.1f);
    plumb_grip_id hand = grab_by_hand(r, rope, rig_sample(r, rope, 2.05f).position);
    aim_hand(r, hand, v3(0, 0, 2));
    rig_run(r, 1);
    assert_vec3_near(grip_info(r, hand).position, v3(0, 0, 0.45f), 0.005);
    assert_near(rig_rope_info(r, rope).tension[0] / (200 * 2.05 / 0.45), 1, 0.02);
    rig_close(r);
}

static void a_hand_takes_no_rope_through_a_wall(void **state)
{
    for (obstacle_kind kind = BOX; kind <= MESH; kind++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, v3(0.5f, 0, 0));
        obstacle wall = add_obstacle(r, &body, kind, v3(0.01f, 10, 10));
        plumb_rope_def def = default_rope();
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
        plumb_grip_id hand = grab_by_hand(r, rope, v3(0, -2, 0));
        aim_hand(r, hand, v3(2, -1, 0.5f));
        while (r->time < 1) {
            rig_step(r);
            assert_at_least(clearance_of_rope(r, &wall, rope), 0.005);
        }
        assert_vec3_near(grip_info(r, hand).position, v3(0.475f, -1, 0.5f), 0.02);
        rig_close(r);
    }
}

/* Slack beyond a bar, then the spool, and only then the hand. */
static void a_pull_is_answered_in_order(void **state)
{
    rig *r = rig_open_on(*state);
    add_bar(r, v3_zero(), 0.05f, 0.2f);
    route path = {2, {{-1.5f, 0, 0}, {-0.8f, -0.6f, 0}}};
    route_round(&path, v3_zero(), 0.05f, 0.75f * PL_PI, 0, 0);
    route_to(&path, v3(0.06f, -2, 0));
    plumb_rope_def def = light_line();
    def.friction = 0.2f;
    def.spool_stored = 0.5f;
    def.spool_force = 30;
    def.spool_speed = 0.5f;
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, NO_BODY);
    plumb_grip_def grip = default_grip();
    grip.body = add_load(r, v3(0.06f, -1, 0), 10);
    grip.slip_force = 60;
    plumb_grip_id hand = grab(r, rope, &grip);
    float slid = 0;
    while (r->event_counts[PLUMB_EVENT_RELEASED] == 0 && r->time < 5) {
        uint32_t slips = r->event_counts[PLUMB_EVENT_SLIPPED];
        rig_step(r);
        plumb_rope_info info = rig_rope_info(r, rope);
        assert_true(info.paid < 1e-3f || info.slack < 0.01f || slid > 0);
        if (r->event_counts[PLUMB_EVENT_SLIPPED] > slips) {
            assert_at_most(info.spooled, 1e-3);
            assert_between(grip_info(r, hand).slip_speed, 0, 1.0001);
            slid += r->last_events[PLUMB_EVENT_SLIPPED].value;
        }
    }
    assert_near(slid, 1, 0.03);
    assert_int_equal(r->last_events[PLUMB_EVENT_RELEASED].body.bits, grip.body.bits);
    assert_int_equal(plumb_grip_destroy(r->world, hand), PLUMB_ERROR_STALE_ID);
    rig_close(r);
}

static void a_hand_slips_where_friction_keeps_the_spool_from_it(void **state)
{
    rig *r = rig_open_on(*state);
    add_bar(r, v3_zero(), 0.1f, 0.5f);
    route path = {1, {{-0.11f, -1, 0}}};
    route_round(&path, v3_zero(), 0.1f, PL_PI, -TURN, 0.03f);
    route_to(&path, v3_add(route_end(&path), v3(0, -3, 0)));
    plumb_rope_def def = light_line();
    def.spool_stored = 1;
    def.spool_force = 10;
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, NO_BODY);
    plumb_grip_def grip = default_grip();
    grip.body = add_load(r, v3_add(route_end(&path), v3(0, 2, 0)), 10);
    grip.slip_force = 80;
    plumb_grip_id hand = grab(r, rope, &grip);
    rig_run(r, 1);
    assert_near(grip_info(r, hand).slip_speed, 1, 0.001);
    assert_at_most(rig_rope_info(r, rope).paid, 0.01);

    assert_ok(plumb_grip_get_def(r->world, hand, &grip));
    grip.slip_force = 200;
    assert_ok(plumb_grip_set_def(r->world, hand, &grip));
    rig_run(r, 1);
    assert_near(grip_info(r, hand).slip_speed, 0, 0);
    assert_near(grip_info(r, hand).force.y, 10 * EARTH_GRAVITY, 1);
    rig_close(r);
}

static void a_kinematic_hand_slips_by_what_it_outruns_the_spool(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = light_line();
    def.spool_stored = 5;
    def.spool_force = 30;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    plumb_grip_def grip = default_grip();
    grip.body = add_mover(r, v3(0, -1, 0));
    grip.slip_force = 200;
    grip.slip_speed = 5;
    plumb_grip_id hand = grab(r, rope, &grip);
    rig_set_velocity(r, grip.body, v3(0, 0.2f - def.spool_speed, 0), v3_zero());
    rig_run(r, 0.5f);
    assert_int_equal(r->event_counts[PLUMB_EVENT_SLIPPED], 0);
    rig_set_velocity(r, grip.body, v3(0, -1 - def.spool_speed, 0), v3_zero());
    rig_run(r, 0.5f);
    assert_near(grip_info(r, hand).slip_speed, 1, 0.01);
    assert_near(rig_rope_info(r, rope).tension[0], 200, 2);
    rig_close(r);
}

/* The wrap soon locks, and the hand is dragged along the post. Then the spool takes it all back. */
static void a_hand_that_winds_itself_fast_feels_no_shock(void **state)
{
    uint64_t seed = 8;
    for (int trial = 0; trial < 12; trial++) {
        rig *r = rig_open_on(*state);
        r->dt = 1 / random_between(&seed, 60, 120);
        add_bar(r, v3_zero(), random_between(&seed, 0.03f, 0.15f), 0.5f);
        rig_set_gravity(r, v3(0, 0, -EARTH_GRAVITY));
        float arm = random_between(&seed, 0.25f, 0.5f);
        plumb_rope_def def = default_rope();
        def.spool_stored = 6;
        def.spool_force = 30;
        def.spool_speed = 5;
        def.spool_retract_speed = 1;
        def.strength = 2000;
        route path = {3, {{-3, arm, 0.5f}, {0, arm, 0.5f}, {0, arm, 0}}};
        plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, NO_BODY);
        plumb_grip_id hand = grab_by_hand(r, rope, path.points[1]);
        for (uint32_t step = 0; step < rig_steps_in(r, 3.75f); step++) {
            float turns = 0.8f * r->dt * (float)step;
            aim_hand(r, hand,
                     v3(arm * pl_sin(TURN * turns), arm * pl_cos(TURN * turns), 0.5f - turns / 50));
            rig_step(r);
            assert_at_most(v3_length(grip_info(r, hand).force), 4 * default_grip().max_force);
        }
        assert_ok(plumb_grip_destroy(r->world, hand));
        rig_run(r, 3);
        assert_int_equal(r->event_counts[PLUMB_EVENT_BROKE], 0);
        rig_close(r);
    }
}

static void a_fast_hand_does_not_stretch_a_short_rope(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -0.05f, 0));
    plumb_grip_def grip = default_grip();
    grip.point = v3(0, -0.05f, 0);
    grip.max_force = 1000;
    plumb_grip_id hand = grab(r, rope, &grip);
    for (int step = 0; step < 60; step++) {
        aim_hand(r, hand, v3(step / 10 % 2 ? 1 : -1, -0.05f, 0));
        rig_step(r);
        assert_at_most(v3_length(grip_info(r, hand).position), 0.052);
    }
    assert_at_least(grip_info(r, hand).position.x, 0.045);
    rig_close(r);
}

static void many_hands_can_hold_one_spot(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    const float spots[] = {-1, -1, -1, -1, -2, -2, 0, 0};
    plumb_grip_def grip = default_grip();
    plumb_body_id loads[COUNT_OF(spots)];
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        loads[i] = grip.body = add_load(r, v3(0, spots[i], 0), 5);
        assert_int_not_equal(grab(r, rope, &grip).bits, 0);
    }
    rig_run(r, 3);
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        assert_vec3_near(place_of(r, loads[i]), v3(0, spots[i], 0), 0.03);
    }
    assert_near(rig_rope_info(r, rope).tension[0] / (40.2 * EARTH_GRAVITY), 1, 0.02);
    rig_close(r);
}

static void two_hands_on_one_spot_can_tug(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    const plumb_vec3 spot = {0, -1.5f, 0};
    const plumb_grip_id hands[2] = {grab_by_hand(r, rope, spot), grab_by_hand(r, rope, spot)};
    for (uint32_t step = 0; step < 120; step++) {
        float apart = pl_min((float)step / 120, 0.5f);
        aim_hand(r, hands[0], v3(apart, -1.4f, 0));
        aim_hand(r, hands[1], v3(-apart, -1.4f, 0));
        rig_step(r);
    }
    assert_vec3_near(grip_info(r, hands[0]).position, grip_info(r, hands[1]).position, 0.01);
    assert_near(v3_length(grip_info(r, hands[0]).force), 400, 40);
    rig_close(r);
}

static void the_weaker_of_two_hands_is_dragged_smoothly(void **state)
{
    rig *r = rig_open_on(*state);
    rig_set_gravity(r, v3_zero());
    plumb_rope_def def = loose_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(1, 0, 0));
    plumb_grip_id strong = grab_by_hand(r, rope, v3(0.2f, 0, 0));
    plumb_grip_def grip = default_grip();
    grip.point = v3(0.8f, 0, 0);
    grip.max_force = 200;
    plumb_grip_id weak = grab(r, rope, &grip);
    for (uint32_t step = 1; step <= 120; step++) {
        float apart = pl_min((float)step / 120, 0.5f);
        aim_hand(r, strong, v3(0.2f - apart, 0, 0));
        aim_hand(r, weak, v3(0.8f + apart, 0, 0));
        rig_step(r);
        if (step % 60 > 15) {
            assert_near(grip_info(r, weak).force.x, -200, 4);
            assert_near(grip_info(r, strong).position.x, 0.2f - apart, 0.01);
        }
    }
    rig_close(r);
}

static void the_drawn_rope_fits_a_later_hand(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    plumb_grip_id hand = grab_by_hand(r, rope, v3(0, -1.5f, 0));
    rig_step(r);
    uint64_t hash = rig_hash(r);
    const plumb_vec3 later = {0.04f, -1.49f, 0};
    plumb_vec3 in_world = rig_to_world(r, later);
    assert_ok(plumb_grip_draw_at(r->world, hand, &in_world));
    rope_shape shape = rig_blended_shape(r, rope, 0.5f);
    assert_at_most(distance_to_shape(&shape, later), 1e-5);
    assert_vec3_near(shape.points[0], v3_zero(), 1e-5);
    assert_near(rig_length(r, rope), 3, 0.005);
    assert_int_equal(rig_hash(r), hash);
    rig_step(r);
    shape = rig_shape(r, rope);
    assert_at_least(distance_to_shape(&shape, later), 0.039);
    rig_close(r);
}

static void a_grip_goes_with_its_body_its_rope_or_its_piece(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    plumb_grip_def grip = default_grip();
    grip.body = add_load(r, v3(0, -1, 0), 5);
    plumb_grip_id upper = grab(r, rope, &grip);
    plumb_grip_id lower = grab_by_hand(r, rope, v3(0, -2.5f, 0));
    rig_run(r, 0.2f);
    plumb_rope_id piece = {0};
    assert_ok(plumb_rope_cut(r->world, rope, 2, &piece));
    rig_step(r);
    assert_int_equal(grip_info(r, lower).rope.bits, piece.bits);
    assert_near(grip_info(r, lower).at, 0.5, 1e-3);

    rig_remove_body(r, grip.body);
    assert_ok(plumb_rope_destroy(r->world, piece));
    rig_step(r);
    assert_int_equal(r->event_counts[PLUMB_EVENT_RELEASED], 2);
    assert_int_equal(plumb_grip_destroy(r->world, upper), PLUMB_ERROR_STALE_ID);
    assert_int_equal(plumb_grip_destroy(r->world, lower), PLUMB_ERROR_STALE_ID);
    rig_close(r);
}

static void a_bad_grip_is_refused_by_name(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    const char *names[] = {"point", "reach", "slip_force", "slip_speed", "max_force", "body"};
    uint64_t hash = rig_hash(r);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        plumb_grip_def bad = default_grip();
        float *fields[] = {&bad.point.x, &bad.reach, &bad.slip_force, &bad.slip_speed,
                           &bad.max_force};
        if (i < COUNT_OF(fields)) {
            *fields[i] = NAN;
        } else {
            bad.body.bits = 12345;
        }
        plumb_grip_id grip = {1};
        assert_int_not_equal(plumb_grip_create(r->world, rope, &bad, &grip), PLUMB_OK);
        assert_string_equal(plumb_world_last_error(r->world)->field, names[i]);
        assert_int_equal(grip.bits, 0);
    }
    assert_int_equal(rig_hash(r), hash);

    plumb_grip_def good = default_grip();
    plumb_grip_id grip = {1};
    assert_ok(plumb_rope_destroy(r->world, rope));
    assert_int_equal(plumb_grip_create(r->world, rope, &good, &grip), PLUMB_ERROR_STALE_ID);
    assert_int_equal(grip.bits, 0);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hands_haul_a_line_out_and_are_held_back),
        cmocka_unit_test(a_hand_lifts_only_what_it_is_strong_enough_for),
        cmocka_unit_test(a_plucked_rope_holds_a_hand_back),
        cmocka_unit_test(a_hand_takes_no_rope_through_a_wall),
        cmocka_unit_test(a_pull_is_answered_in_order),
        cmocka_unit_test(a_hand_slips_where_friction_keeps_the_spool_from_it),
        cmocka_unit_test(a_kinematic_hand_slips_by_what_it_outruns_the_spool),
        cmocka_unit_test(a_hand_that_winds_itself_fast_feels_no_shock),
        cmocka_unit_test(a_fast_hand_does_not_stretch_a_short_rope),
        cmocka_unit_test(many_hands_can_hold_one_spot),
        cmocka_unit_test(two_hands_on_one_spot_can_tug),
        cmocka_unit_test(the_weaker_of_two_hands_is_dragged_smoothly),
        cmocka_unit_test(the_drawn_rope_fits_a_later_hand),
        cmocka_unit_test(a_grip_goes_with_its_body_its_rope_or_its_piece),
        cmocka_unit_test(a_bad_grip_is_refused_by_name),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
