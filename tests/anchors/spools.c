/* The spool and the winch. */
#include "anchors/rigging.h"

static plumb_rope_id hang_from_a_spool(rig *r, const plumb_rope_def *def, plumb_body_id load)
{
    return add_route(r, def, &(route){2, {v3_zero(), place_of(r, load)}}, NO_BODY, load);
}

static void it_pays_out_only_above_its_force(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = light_line();
    def.spool_stored = 2;
    def.spool_force = 50;
    def.spool_speed = 1;
    plumb_body_id load = add_load(r, v3(0, -1, 0), 4.9f);
    plumb_rope_id rope = hang_from_a_spool(r, &def, load);
    rig_run(r, 3);
    assert_near(rig_rope_info(r, rope).spooled, 2, 1e-4);
    assert_true(rig_rope_info(r, rope).asleep);

    rig_edit_rope(r, rope, spool_force, 45);
    rig_run(r, 1);
    assert_near(rig_body(r, load).velocity.y, 45 / 4.9 - EARTH_GRAVITY, 0.03);
    rig_run(r, 1.5f);
    assert_near(rig_body(r, load).velocity.y, -1, 0.001);
    rig_run(r, 2);
    plumb_rope_info info = rig_rope_info(r, rope);
    assert_near(place_of(r, load).y, -3, 0.002);
    assert_near(info.length, 3, 1e-4);
    assert_near(info.paid_share, 1, 1e-5);
    assert_near(info.point_count, rig_rope_def(r, rope).nodes, 1);
    assert_int_equal(r->event_counts[PLUMB_EVENT_SPOOLED], 10);
    rig_close(r);
}

static void a_ropes_own_weight_draws_it_out(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    def.spool_stored = 3;
    def.spool_force = 1.5f;
    plumb_rope_id light = rig_add_line(r, &def, v3_zero(), v3(0, -1, 0));
    plumb_rope_id heavy = rig_add_line(r, &def, v3(1, 0, 0), v3(1, -2, 0));
    rig_run(r, 4);
    assert_near(rig_rope_info(r, light).length, 1, 1e-4);
    assert_vec3_near(rig_tip(r, heavy).position, v3(1, -5, 0), 0.02);
    rig_close(r);
}

/* A span of weight w a metre that sags by s pulls with about w·span² / (8·s). */
static void a_level_span_sags_until_it_pulls_with_the_spools_force(void **state)
{
    for (uint32_t retracts = 0; retracts < 2; retracts++) {
        rig *r = rig_open_on(*state);
        plumb_rope_def def = default_rope();
        def.end = PLUMB_END_FIXED;
        def.drag = 1;
        def.spool_stored = 3;
        def.spool_force = 30;
        def.spool_retract_speed = (float)retracts;
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(10, 0, 0));
        rig_run(r, 12);
        plumb_rope_info info = rig_rope_info(r, rope);
        float sag = sqrtf(3 * 10 * (info.length - 10) / 8);
        assert_between(def.density * EARTH_GRAVITY * 10 * 10 / (8 * sag), 15, 30);
        assert_between(info.tension[0], 15, 31);
        assert_true(info.asleep);
        rig_close(r);
    }
}

static void it_gives_to_a_kinematic_hand_in_any_direction(void **state)
{
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 6; trial++) {
        rig *r = rig_open_on(*state);
        plumb_vec3 way = trial == 0 ? v3(1, 0, 0) : random_direction(&seed);
        float speed = random_between(&seed, 0.1f, 1.5f);
        plumb_rope_def def = default_rope();
        def.spool_stored = 6;
        def.spool_force = 40;
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3_scale(way, 3));
        plumb_grip_def grip = default_grip();
        grip.body = add_mover(r, way);
        grip.slip_force = 60;
        grab(r, rope, &grip);
        rig_set_velocity(r, grip.body, v3_scale(way, speed), v3_zero());
        rig_run(r, 3);
        assert_near(rig_rope_info(r, rope).tension[0], 40, 1);
        assert_near(rig_rope_info(r, rope).spooled, 6 - 3 * speed, 0.02);
        assert_int_equal(r->event_counts[PLUMB_EVENT_SLIPPED], 0);
        rig_close(r);
    }
}

static void it_winds_slack_in_while_nothing_grips(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    def.spool_stored = 3;
    def.spool_force = 20;
    def.spool_retract_speed = 0.5f;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -1, 0));
    plumb_grip_id hand = grab_by_hand(r, rope, v3(0, -0.9f, 0));
    aim_hand(r, hand, v3(0, -2.9f, 0));
    rig_run(r, 2);
    aim_hand(r, hand, v3(0.3f, -1.5f, 0));
    rig_run(r, 2);
    assert_near(rig_rope_info(r, rope).length, 3, 0.01);

    assert_ok(plumb_grip_destroy(r->world, hand));
    rig_run(r, 2);
    assert_near(rig_rope_info(r, rope).length, 2, 0.02);
    rig_run(r, 3);
    assert_near(rig_rope_info(r, rope).length, 1, 1e-4);
    assert_near(rig_length(r, rope), 1, 0.002);
    rig_close(r);
}

/* A texture is tied to the marks, so the rope must carry them out with it. */
static void reeling_moves_the_material_and_jolts_nothing(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    def.spool_stored = 2;
    def.end = PLUMB_END_FIXED;
    def.drag = 2;
    plumb_rope_id rope = rig_add_catenary(r, &def, 2, 3);
    rig_run(r, 2);
    for (int way = -1; way <= 1; way += 2) {
        rig_edit_rope(r, rope, reel_speed, 0.3f * (float)way);
        for (uint32_t left = rig_steps_in(r, 3); left > 0; left--) {
            assert_at_most(step_and_measure_jolt(r, rope), 0.3 * r->dt * 1.2);
            assert_near(rig_stretch(r, rope), 0, 2e-3);
            float marks[128];
            uint32_t count = 0;
            assert_ok(plumb_rope_read_line(r->world, rope, 1, NULL, marks, 128, &count));
            assert_near(marks[0], -rig_rope_info(r, rope).paid, 1e-5);
            assert_near(marks[count - 1], rig_rope_def(r, rope).length, 1e-4);
            for (uint32_t i = 1; i < count; i++) {
                assert_between(marks[i] - marks[i - 1], 0.002, 0.085);
            }
        }
    }
    assert_near(rig_rope_info(r, rope).paid, 0, 1e-4);
    rig_close(r);
}

static void a_winch_holds_its_speed_until_it_stalls(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = light_line();
    def.reel_speed = 0.5f;
    def.reel_force = 5000;
    plumb_body_id lifted = add_load(r, v3(0, -4, 0), 450);
    plumb_body_id too_heavy = add_load(r, v3(2, -4, 0), 550);
    hang_from_a_spool(r, &def, lifted);
    add_route(r, &def, &(route){2, {{2, 0, 0}, {2, -4, 0}}}, NO_BODY, too_heavy);
    rig_run(r, 2);
    assert_near(rig_body(r, lifted).velocity.y, 0.5, 0.001);
    assert_near(place_of(r, too_heavy).y, -4, 0.005);
    rig_close(r);
}

static void reeling_in_to_nothing_and_out_again_is_harmless(void **state)
{
    for (int has_load = 0; has_load < 2; has_load++) {
        rig *r = rig_open_on(*state);
        plumb_rope_def def = default_rope();
        def.reel_speed = 5;
        plumb_body_id load = has_load ? add_load(r, v3(0, -2, 0), 10) : NO_BODY;
        plumb_rope_id rope =
            add_route(r, &def, &(route){2, {v3_zero(), {0, -2, 0}}}, NO_BODY, load);
        rig_run(r, 2);
        assert_between(rig_rope_info(r, rope).length, 0.001, 0.02);
        assert_near(rig_rope_info(r, rope).spooled + rig_rope_info(r, rope).length, 2, 1e-4);
        assert_at_most(v3_length(rig_tip(r, rope).position), 0.03);

        rig_edit_rope(r, rope, reel_speed, -1);
        rig_edit_rope(r, rope, drag, 3);
        rig_run(r, 6);
        assert_near(rig_length(r, rope), 2, 0.005);
        assert_near(v3_length(rig_tip(r, rope).position), 2, 0.01);
        rig_close(r);
    }
}

static void a_harpoon_draws_its_line_and_winches_its_catch_home(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def ground = body_at(PLUMB_MOTION_STATIC, v3(0, -0.5f, 0));
    ground.friction = 0.3f;
    add_obstacle(r, &ground, BOX, v3(60, 1, 10));
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(19.5f, 0.5f, 0));
    body.mass = 120;
    obstacle prey = add_obstacle(r, &body, BOX, v3(1, 1, 2));
    const plumb_vec3 gun = {-22, 0.5f, 0};
    plumb_body_id harpoon = add_load(r, v3(-21.5f, 0.5f, 0), 3);
    rig_set_velocity(r, harpoon, v3(39.7f, 5.2f, 0), v3_zero());
    plumb_rope_def def = light_line();
    def.density = 0.02f;
    def.spool_stored = 45;
    def.spool_force = 2;
    def.spool_speed = 50;
    plumb_rope_id rope =
        add_route(r, &def, &(route){2, {gun, place_of(r, harpoon)}}, NO_BODY, harpoon);
    while (place_of(r, harpoon).x < 19 && r->time < 2) {
        rig_step(r);
        assert_near(rig_stretch(r, rope), 0, 0.01);
        assert_vec3_near(rig_tip(r, rope).position, place_of(r, harpoon), 1e-3);
    }
    assert_between(rig_body(r, harpoon).velocity.x, 38.5, 39.7);
    assert_between(rig_rope_info(r, rope).paid, 40, 41.5);
    assert_at_most(distance_to_obstacle(r, &prey, place_of(r, harpoon)), 0);

    def = rig_rope_def(r, rope);
    def.end_body = prey.body;
    def.reel_speed = 4;
    assert_ok(plumb_rope_set_def(r->world, rope, &def));
    rig_remove_body(r, harpoon);
    rig_run(r, 8.5f);
    /* Not its velocity along X, since Bullet's friction lets a dragged box veer. */
    float distance = v3_distance(rig_tip(r, rope).position, gun);
    rig_run(r, 1);
    assert_near(distance - v3_distance(rig_tip(r, rope).position, gun), 4, 0.02);
    assert_near(v3_distance(rig_tip(r, rope).position, gun), rig_rope_info(r, rope).length, 0.005);
    assert_at_most(distance_to_obstacle(r, &prey, rig_tip(r, rope).position), 0);
    assert_at_most(rig_rope_info(r, rope).length, 4);
    assert_at_least(rig_rope_info(r, rope).tension[0], 0.9 * sqrt(0.3 * 0.5) * 120 * EARTH_GRAVITY);
    rig_close(r);
}

static void a_cut_leaves_the_spool_with_the_start(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    def.spool_stored = 3;
    def.reel_speed = -1;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -1, 0));
    rig_run(r, 2);
    plumb_rope_id rest = {0};
    assert_ok(plumb_rope_cut(r->world, rope, 0.5f, &rest));
    rig_run(r, 2);
    assert_near(rig_rope_info(r, rope).length, 1.5, 1e-3);
    assert_near(rig_rope_info(r, rope).spooled, 0, 1e-4);
    assert_near(rig_rope_info(r, rest).length, 2.5, 1e-3);
    assert_near(rig_rope_info(r, rest).spooled, 0, 0);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_pays_out_only_above_its_force),
        cmocka_unit_test(a_ropes_own_weight_draws_it_out),
        cmocka_unit_test(a_level_span_sags_until_it_pulls_with_the_spools_force),
        cmocka_unit_test(it_gives_to_a_kinematic_hand_in_any_direction),
        cmocka_unit_test(it_winds_slack_in_while_nothing_grips),
        cmocka_unit_test(reeling_moves_the_material_and_jolts_nothing),
        cmocka_unit_test(a_winch_holds_its_speed_until_it_stalls),
        cmocka_unit_test(reeling_in_to_nothing_and_out_again_is_harmless),
        cmocka_unit_test(a_harpoon_draws_its_line_and_winches_its_catch_home),
        cmocka_unit_test(a_cut_leaves_the_spool_with_the_start),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
