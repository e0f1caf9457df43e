/* Ropes that cost less: sleep, and detail levels. */
#include "support/rig.h"

static bool is_asleep(const rig *r, plumb_rope_id rope) { return rig_rope_info(r, rope).asleep; }

static plumb_rope_id add_sleeper(rig *r)
{
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    rig_run(r, 2);
    assert_true(is_asleep(r, rope));
    return rope;
}

static void a_still_rope_sleeps_and_keeps_its_readings(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_sleeper(r);
    rope_shape shape = rig_shape(r, rope);
    rig_run(r, 5);
    assert_near(rig_distance_from(r, rope, &shape), 0, 0);
    shape = rig_blended_shape(r, rope, 0);
    assert_near(rig_distance_from(r, rope, &shape), 0, 1e-6);
    assert_near(rig_rope_info(r, rope).tension[0], 0.3 * EARTH_GRAVITY, 0.01);
    assert_int_equal(r->event_counts[PLUMB_EVENT_ROPE_SLEPT], 1);
    assert_int_equal(r->last_events[PLUMB_EVENT_ROPE_SLEPT].rope.bits, rope.bits);
    assert_int_equal(r->event_counts[PLUMB_EVENT_ROPE_WOKE], 0);
    rig_edit_rope(r, rope, sleep, 0);
    rig_run(r, 5);
    assert_false(is_asleep(r, rope));
    rig_close(r);
}

static void a_swing_sleeps_only_when_it_has_died(void **state)
{
    (void)state;
    const float gravities[] = {EARTH_GRAVITY, 0.05f};
    for (size_t i = 0; i < COUNT_OF(gravities); i++) {
        rig *r = rig_open();
        rig_set_gravity(r, v3(0, -gravities[i], 0));
        plumb_rope_def def = default_rope();
        def.nodes = 10;
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0.2f, -2, 0));
        while (r->time < 200 && !is_asleep(r, rope)) {
            rig_run(r, 1);
        }
        assert_true(is_asleep(r, rope));
        assert_near(rig_tip(r, rope).position.x, 0, 0.01);
        rig_close(r);
    }
}

static void a_rope_never_sleeps_in_a_slow_fall(void **state)
{
    (void)state;
    rig *r = rig_open();
    rig_set_gravity(r, v3(0, -0.001f, 0));
    plumb_rope_def def = default_rope();
    def.start = PLUMB_END_FREE;
    def.drag = 0;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(1, 0, 0));
    rig_run(r, 10);
    assert_near(rig_motion(r, rope).center.y, -0.05, 0.001);
    rig_close(r);
}

static void check_wakes(void (*cause)(rig *r, plumb_rope_id rope), float least_motion)
{
    rig *r = rig_open();
    plumb_rope_id rope = add_sleeper(r);
    plumb_vec3 tip = rig_tip(r, rope).position;
    cause(r, rope);
    rig_step(r);
    assert_false(is_asleep(r, rope));
    assert_int_equal(r->event_counts[PLUMB_EVENT_ROPE_WOKE], 1);
    assert_int_equal(r->last_events[PLUMB_EVENT_ROPE_WOKE].rope.bits, rope.bits);
    rig_run(r, 1.2f);
    assert_at_least(v3_distance(rig_tip(r, rope).position, tip), least_motion);
    rig_close(r);
}

static void blow(rig *r, plumb_rope_id rope)
{
    (void)rope;
    rig_set_wind(r, v3(10, 0, 0));
}

static void blow_softly(rig *r, plumb_rope_id rope)
{
    (void)rope;
    rig_set_wind(r, v3(1, 0, 0));
}

static void tilt_gravity(rig *r, plumb_rope_id rope)
{
    (void)rope;
    rig_set_gravity(r, v3(0, -EARTH_GRAVITY, 1));
}

static void remove_gravity(rig *r, plumb_rope_id rope)
{
    (void)rope;
    assert_ok(plumb_field_destroy(r->world, r->gravity));
}

static void pull(rig *r, plumb_rope_id rope)
{
    rig_lead_pin(r, rig_add_pin(r, rope, 3, NO_BODY), v3(0.1f, -2.9f, 0));
}

static void untie(rig *r, plumb_rope_id rope) { rig_edit_rope(r, rope, start, PLUMB_END_FREE); }
static void lengthen(rig *r, plumb_rope_id rope) { rig_edit_rope(r, rope, length, 3.5f); }
static void soften(rig *r, plumb_rope_id rope) { rig_edit_rope(r, rope, stiffness, 2); }

static void sever(rig *r, plumb_rope_id rope)
{
    plumb_rope_id other = {0};
    assert_ok(plumb_rope_cut(r->world, rope, 1, &other));
    assert_false(is_asleep(r, other));
}

static void wakes_for_every_change(void **state)
{
    (void)state;
    check_wakes(blow, 0.2f);
    check_wakes(tilt_gravity, 0.2f);
    check_wakes(remove_gravity, 0);
    check_wakes(pull, 0.1f);
    check_wakes(untie, 5);
    check_wakes(lengthen, 0.49f);
    check_wakes(soften, 0.5f);
    check_wakes(sever, 1.9f);
}

static void wakes_for_a_light_breeze(void **state)
{
    (void)state;
    check_wakes(blow_softly, 0.03f);
}

static void wakes_for_a_pin_that_it_already_had(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_sleeper(r);
    plumb_pin_id pin = rig_add_pin(r, rope, 1, NO_BODY);
    rig_run(r, 3);
    assert_true(is_asleep(r, rope));
    assert_ok(plumb_pin_destroy(r->world, pin));
    assert_false(is_asleep(r, rope));
    pin = rig_add_pin(r, rope, 1, NO_BODY);
    rig_run(r, 3);
    assert_true(is_asleep(r, rope));
    rig_lead_pin(r, pin, v3(0.05f, -0.95f, 0));
    rig_step(r);
    assert_vec3_near(rig_sample(r, rope, 1).position, v3(0.05f, -0.95f, 0), 1e-3);
    rig_close(r);
}

static void wakes_for_gravity_that_creeps_round(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_sleeper(r);
    rig_edit_rope(r, rope, drag, 2);
    rig_run(r, 2);
    for (int i = 1; i <= 1000; i++) {
        rig_set_gravity(r, v3(0.001f * (float)i, -10, 0));
        rig_step(r);
    }
    assert_near(rig_tip(r, rope).position.x, 0.3, 0.07);
    rig_close(r);
}

static void sleeps_through_what_does_not_concern_it(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_sleeper(r);
    rope_shape shape = rig_shape(r, rope);
    plumb_field_def moon;
    assert_ok(plumb_field_def_init(&moon, sizeof moon));
    moon.type = PLUMB_FIELD_SPHERE;
    moon.position = rig_to_world(r, v3(50, 0, 0));
    moon.outer = 10;
    plumb_field_id field = {0};
    assert_ok(plumb_field_create(r->world, &moon, &field));
    rig_set_wind(r, v3_zero());
    rig_shift_origin(r, v3(100, -20, 7));
    rig_run(r, 0.5f);
    assert_int_equal(r->event_counts[PLUMB_EVENT_ROPE_WOKE], 0);
    assert_at_most(rig_distance_from(r, rope, &shape), 1e-4);
    rig_close(r);
}

static void sleeps_through_being_given_its_own_def(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_sleeper(r);
    uint64_t hash = rig_hash(r);
    plumb_rope_def def = rig_rope_def(r, rope);
    assert_ok(plumb_rope_set_def(r->world, rope, &def));
    assert_int_equal(rig_hash(r), hash);
    rig_close(r);
}

static plumb_rope_id add_swing_with_levels(rig *r)
{
    plumb_rope_def def = default_rope();
    def.coarse_distance = 20;
    def.ghost_distance = 40;
    def.freeze_distance = 60;
    return rig_add_line(r, &def, v3_zero(), v3(1.5f, -2, 0));
}

static uint32_t detail_from(rig *r, plumb_rope_id rope, float distance)
{
    rig_set_viewer(r, v3(0, -1, distance));
    rig_step(r);
    return rig_rope_info(r, rope).detail;
}

static void detail_goes_by_the_viewers_distance(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_swing_with_levels(r);
    for (uint32_t level = 0; level <= PLUMB_DETAIL_FROZEN; level++) {
        assert_int_equal(detail_from(r, rope, 10 + 20 * (float)level), level);
    }
    assert_int_equal(detail_from(r, rope, 59), PLUMB_DETAIL_FROZEN);
    assert_int_equal(detail_from(r, rope, 30), PLUMB_DETAIL_COARSE);
    assert_int_equal(detail_from(r, rope, 100), PLUMB_DETAIL_FROZEN);
    assert_ok(plumb_world_set_viewer(r->world, NULL));
    rig_step(r);
    assert_int_equal(rig_rope_info(r, rope).detail, PLUMB_DETAIL_FULL);
    rig_close(r);
}

static void changing_detail_gives_no_jolt(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_swing_with_levels(r);
    plumb_rope_def def = default_rope();
    plumb_rope_id twin = rig_add_line(r, &def, v3_zero(), v3(1.5f, -2, 0));
    for (int i = 0; i < 120; i++) {
        detail_from(r, rope, 10 + 20 * (float)(i / 7 % 3));
        assert_vec3_near(rig_tip(r, rope).position, rig_tip(r, twin).position, 0.06);
        assert_vec3_near(rig_motion(r, rope).velocity, rig_motion(r, twin).velocity, 0.06);
        assert_near(rig_stretch(r, rope), 0, 1e-3);
    }
    rig_close(r);
}

static void a_frozen_rope_goes_on_from_where_it_stopped(void **state)
{
    (void)state;
    rig *r = rig_open();
    rig *unfrozen = rig_open();
    plumb_rope_id rope = add_swing_with_levels(r);
    plumb_rope_id twin = add_swing_with_levels(unfrozen);
    rig_run(r, 0.5f);
    rope_shape shape = rig_shape(r, rope);
    rig_set_viewer(r, v3(0, 0, 100));
    rig_run(r, 3);
    assert_at_most(rig_distance_from(r, rope, &shape), 1e-6);
    assert_false(is_asleep(r, rope));
    rig_set_viewer(r, v3_zero());
    rig_run(r, 0.5f);
    rig_run(unfrozen, 1);
    shape = rig_shape(unfrozen, twin);
    assert_at_most(rig_distance_from(r, rope, &shape), 1e-3);
    rig_close(r);
    rig_close(unfrozen);
}

static void a_frozen_rope_still_follows_its_pin(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_swing_with_levels(r);
    plumb_pin_id pin = rig_add_pin(r, rope, 2.5f, NO_BODY);
    assert_int_equal(detail_from(r, rope, 100), PLUMB_DETAIL_FROZEN);
    rig_lead_pin(r, pin, v3(1.45f, -1.95f, 0));
    rig_run(r, 0.1f);
    assert_vec3_near(rig_tip(r, rope).position, v3(1.45f, -1.95f, 0), 1e-4);
    rig_close(r);
}

static void a_far_sleeper_wakes_in_full_detail_once_there_is_no_viewer(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.ghost_distance = 10;
    plumb_rope_id rope = rig_add_line(r, &def, v3(0, 2, 0), v3_zero());
    rig_set_viewer(r, v3(50, 0, 0));
    rig_run(r, 4);
    assert_true(rig_rope_info(r, rope).asleep);
    assert_int_equal(rig_rope_info(r, rope).detail, PLUMB_DETAIL_GHOST);
    assert_ok(plumb_world_set_viewer(r->world, NULL));
    rig_set_wind(r, v3(9, 0, 0));
    rig_run(r, 0.1f);
    assert_int_equal(rig_rope_info(r, rope).detail, PLUMB_DETAIL_FULL);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_rope_sleeps_and_keeps_its_readings),
        cmocka_unit_test(a_swing_sleeps_only_when_it_has_died),
        cmocka_unit_test(a_rope_never_sleeps_in_a_slow_fall),
        cmocka_unit_test(wakes_for_every_change),
        cmocka_unit_test(wakes_for_a_light_breeze),
        cmocka_unit_test(wakes_for_a_pin_that_it_already_had),
        cmocka_unit_test(wakes_for_gravity_that_creeps_round),
        cmocka_unit_test(sleeps_through_what_does_not_concern_it),
        cmocka_unit_test(sleeps_through_being_given_its_own_def),
        cmocka_unit_test(detail_goes_by_the_viewers_distance),
        cmocka_unit_test(changing_detail_gives_no_jolt),
        cmocka_unit_test(a_frozen_rope_goes_on_from_where_it_stopped),
        cmocka_unit_test(a_frozen_rope_still_follows_its_pin),
        cmocka_unit_test(a_far_sleeper_wakes_in_full_detail_once_there_is_no_viewer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
