/* Taking hold of a rope from some way off. */
#include "anchors/rigging.h"

static void a_grab_can_miss_and_else_draws_the_rope_in(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    plumb_grip_def grip = default_grip();
    grip.body = add_mover(r, v3(0.5f, -1.5f, 0));
    grip.reach = 0.49f;
    uint64_t hash = rig_hash(r);
    assert_int_equal(grab(r, rope, &grip).bits, 0);
    assert_int_equal(rig_hash(r), hash);

    grip.reach = 0.51f;
    plumb_grip_id hand = grab(r, rope, &grip);
    float at = grip_info(r, hand).at;
    assert_between(at / hypotf(1.5f, 0.5f), 1, 1.005);
    move_to(r, grip.body, v3(0.5f, -1.49f, 0));
    for (int step = 0; step < 20; step++) {
        assert_at_most(step_and_measure_jolt(r, rope), 0.15);
    }
    assert_vec3_near(rig_sample(r, rope, at).position, place_of(r, grip.body), 1e-4);
    rig_run(r, 2);
    assert_at_most(rig_rope_info(r, rope).tension[0], 3 * def.density * EARTH_GRAVITY);
    assert_ok(plumb_rope_release(r->world, rope, grip.body));
    rig_step(r);
    assert_int_equal(r->event_counts[PLUMB_EVENT_RELEASED], 1);
    assert_near(rig_rope_info(r, rope).length, 3, 1e-5);
    rig_close(r);
}

static void a_grab_with_no_slack_hauls_its_holder_up_gently(void **state)
{
    uint64_t seed = 3;
    for (int trial = 0; trial < 6; trial++) {
        rig *r = rig_open_on(*state);
        r->dt = 1 / random_between(&seed, 50, 144);
        float mass = random_between(&seed, 5, 500);
        plumb_rope_def def = light_line();
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
        plumb_grip_def grip = default_grip();
        grip.body = add_load(r, v3(0, -3 - 0.15f * (float)trial, 0), mass);
        grab(r, rope, &grip);
        for (uint32_t i = 0; i < rig_steps_in(r, 1.5f); i++) {
            rig_step(r);
            assert_at_most(rig_rope_info(r, rope).tension[0] / (mass * EARTH_GRAVITY), 2);
            assert_at_most(place_of(r, grip.body).y, -2.98);
        }
        assert_near(place_of(r, grip.body).y, -3, 0.01);
        rig_close(r);
    }
}

/* Steps, and returns the greatest tension at either end meanwhile. */
static float run_for_top_tension(rig *r, plumb_rope_id rope, float seconds)
{
    float top = 0;
    for (uint32_t step = rig_steps_in(r, seconds); step > 0; step--) {
        rig_step(r);
        plumb_rope_info info = rig_rope_info(r, rope);
        top = pl_max(top, pl_max(info.tension[0], info.tension[1]));
    }
    return top;
}

static void a_kinematic_hand_lifts_the_load_and_spares_the_fixed_end(void **state)
{
    uint64_t seed = 4;
    for (int trial = 0; trial < 6; trial++) {
        rig *r = rig_open_on(*state);
        float mass = random_between(&seed, 5, 100);
        plumb_rope_def def = light_line();
        route path = {2, {{0, 0, 0}, {0, -4, 0}}};
        plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, add_load(r, path.points[1], mass));
        rig_run(r, 0.5f);
        plumb_grip_def grip = default_grip();
        grip.body = add_mover(r, v3(random_between(&seed, 0.05f, 0.5f), -2, 0));
        plumb_grip_id hand = grab(r, rope, &grip);
        assert_at_most(run_for_top_tension(r, rope, 1.5f), 2 * mass * EARTH_GRAVITY);
        assert_vec3_near(rig_sample(r, rope, grip_info(r, hand).at).position,
                         place_of(r, grip.body), 1e-3);
        rig_close(r);
    }
}

/* A force F across the middle of a taut line of stiffness k stretches it to ∛(F²·k / 8). */
static void a_tracked_hand_bends_a_taut_line_as_far_as_it_is_strong(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = light_line();
    def.end = PLUMB_END_FIXED;
    plumb_rope_id rope = rig_add_line(r, &def, v3(0, 1, 0), v3(0, -1, 0));
    rig_run(r, 0.2f);
    grab_by_hand(r, rope, v3(0.2f, 0, 0));
    float force = default_grip().max_force;
    float tension = cbrtf(force * force * def.stiffness / 8);
    assert_at_most(run_for_top_tension(r, rope, 1), 2 * tension);
    assert_near(rig_rope_info(r, rope).tension[0] / tension, 1, 0.05);
    rig_close(r);
}

static void a_grab_on_a_loaded_wrap_does_not_fling_the_load(void **state)
{
    for (int trial = 0; trial < 6; trial++) {
        rig *r = rig_open_on(*state);
        add_bar(r, v3_zero(), 0.1f, 0.5f);
        route path = {1, {{-0.11f, -2, 0}}};
        route_round(&path, v3_zero(), 0.1f, PL_PI, 0, 0);
        route_to(&path, v3(0.11f, -3, 0));
        plumb_rope_def def = light_line();
        plumb_body_id load = add_load(r, route_end(&path), 20);
        plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, load);
        rig_run(r, 1);
        plumb_vec3 above = v3(0, 0.16f + 0.025f * (float)trial, 0);
        plumb_grip_def grip = default_grip();
        plumb_engine_body_def hand = body_at(PLUMB_MOTION_DYNAMIC, above);
        hand.mass = 2;
        grip.body = trial % 2 ? add_obstacle(r, &hand, SPHERE, v3_all(0.08f)).body : NO_BODY;
        grip.point = trial % 2 ? v3_zero() : above;
        grab(r, rope, &grip);
        float most_work = grip.max_force * (above.y - 0.11f);
        for (uint32_t step = 0; step < rig_steps_in(r, 1); step++) {
            rig_step(r);
            assert_at_most(v3_length(rig_body(r, load).velocity), sqrtf(2 * most_work / 20));
        }
        assert_near(place_of(r, load).y, -3, 0.2);
        rig_close(r);
    }
}

static void a_hand_that_is_hauled_against_the_load_lets_rope_through(void **state)
{
    rig *r = rig_open_on(*state);
    rig_set_gravity(r, v3_zero());
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(4.5f, 0, 0));
    body.mass = 30;
    obstacle crate = add_obstacle(r, &body, BOX, v3(1, 1, 1));
    body.pose.position = v3(3.7f, 0, 1.1f);
    plumb_grip_def grip = default_grip();
    grip.body = add_obstacle(r, &body, SPHERE, v3(1, 1, 1)).body;
    plumb_rope_def def = light_line();
    route path = {2, {{0, 0, 0}, {4, 0, 0}}};
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, crate.body);
    plumb_grip_id hand = grab(r, rope, &grip);
    rig_run(r, 2);
    assert_at_most(grip_info(r, hand).at, 3.55);
    assert_int_equal(r->event_counts[PLUMB_EVENT_SLIPPED], 0);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grab_can_miss_and_else_draws_the_rope_in),
        cmocka_unit_test(a_grab_with_no_slack_hauls_its_holder_up_gently),
        cmocka_unit_test(a_kinematic_hand_lifts_the_load_and_spares_the_fixed_end),
        cmocka_unit_test(a_tracked_hand_bends_a_taut_line_as_far_as_it_is_strong),
        cmocka_unit_test(a_grab_on_a_loaded_wrap_does_not_fling_the_load),
        cmocka_unit_test(a_hand_that_is_hauled_against_the_load_lets_rope_through),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
