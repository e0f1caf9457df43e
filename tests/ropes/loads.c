/* Bodies that hang on straight spans of rope. */
#include "support/rig_bodies.h"

/* From the origin to the body's centre, touching nothing. */
static plumb_rope_id hang(rig *r, plumb_body_id body, const plumb_rope_def *def)
{
    plumb_rope_def tied = *def;
    tied.end = PLUMB_END_BODY;
    tied.end_body = body;
    tied.collision_mask = 0;
    return rig_add_line(r, &tied, v3_zero(), rig_body(r, body).center);
}

static rig *open_without_hook(const char *engine)
{
    plumb_world_def def = rig_world_def();
    return rig_open_on_with(engine, &def, false);
}

static void check_pendulum(rig *r, float mass)
{
    const float angle = 0.3f;
    plumb_body_id bob = rig_add_weight(r, v3(2 * sinf(angle), -2 * cosf(angle), 0), mass);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = hang(r, bob, &def);
    swing_timer timer = {0};
    float worst_error = 0;
    float last_reach = 0;
    while (r->time < 12) {
        rig_step(r);
        plumb_vec3 place = rig_body(r, bob).center;
        swing_note(&timer, r->time, place.x);
        worst_error = pl_max(worst_error, fabsf(v3_length(place) - 2));
        last_reach = r->time > 9 ? pl_max(last_reach, place.x) : 0;
        assert_vec3_near(rig_tip(r, rope).position, place, 1e-4);
    }
    double period = 2 * PL_PI * sqrt(2.0 / EARTH_GRAVITY) * (1 + angle * angle / 16);
    assert_near(swing_period(&timer), period, 0.01 * period);
    assert_at_most(worst_error, 0.004);
    assert_between(last_reach / (2 * sinf(angle)), 0.85, 1.005);
    rig_close(r);
}

static void a_pendulum_keeps_time(void **state)
{
    check_pendulum(rig_open_on(*state), 5);
    check_pendulum(rig_open_on(*state), 1000);
}

static void a_pendulum_keeps_time_without_a_hook(void **state)
{
    check_pendulum(open_without_hook(*state), 50);
}

static void check_bears(rig *r, float mass, float density, bool must_sleep)
{
    plumb_body_id load = rig_add_weight(r, v3(0, -3, 0), mass);
    plumb_rope_def def = default_rope();
    def.density = density;
    plumb_rope_id rope = hang(r, load, &def);
    rig_run(r, 4);
    plumb_rope_info info = rig_rope_info(r, rope);
    double whole = (mass + 3 * density) * EARTH_GRAVITY;
    assert_near(info.tension[0] / whole, 1, 0.01);
    assert_near(info.tension[1], mass * EARTH_GRAVITY, 0.01 * whole);
    assert_vec3_near(rig_body(r, load).center, v3(0, -3, 0), 0.004);
    if (must_sleep) {
        assert_false(rig_body(r, load).awake);
        assert_true(info.asleep);
    }
    rig_close(r);
}

static void a_hanging_load_is_borne_and_sleeps(void **state)
{
    check_bears(rig_open_on(*state), 1, 0.1f, true);
    check_bears(rig_open_on(*state), 400, 0.1f, true);
    check_bears(open_without_hook(*state), 40, 0.1f, false);
}

static void a_hanging_load_sleeps_under_steady_impulses(void **state)
{
    check_bears(open_without_hook(*state), 40, 0.1f, true);
}

static void check_drop(rig *r, float mass)
{
    plumb_body_id load = rig_add_weight(r, v3(0.3f, 0, 0), mass);
    plumb_rope_def def = default_rope();
    def.path = (plumb_vec3[]){v3_zero(), v3(0.15f, -1.5f, 0), v3(0.3f, 0, 0)};
    def.path_count = 3;
    def.end = PLUMB_END_BODY;
    def.end_body = load;
    def.collision_mask = 0;
    plumb_rope_id rope = rig_add_rope(r, &def);
    float length = rig_rope_def(r, rope).length;
    float furthest = 0;
    float worst_stretch = 0;
    float highest_after = -INFINITY;
    while (r->time < 3) {
        rig_step(r);
        plumb_vec3 place = rig_body(r, load).center;
        furthest = pl_max(furthest, v3_length(place));
        worst_stretch = pl_max(worst_stretch, rig_length(r, rope) / length - 1);
        highest_after = r->time > 0.9 ? pl_max(highest_after, place.y) : highest_after;
    }
    assert_between(furthest / length, 0.999, 1.01);
    assert_at_most(worst_stretch, 0.03);
    assert_at_most(highest_after, -0.8 * length);
    rig_close(r);
}

static void a_dropped_load_stops_at_the_ropes_length(void **state)
{
    check_drop(rig_open_on(*state), 2);
    check_drop(rig_open_on(*state), 200);
    check_drop(open_without_hook(*state), 40);
}

static void check_calm_ride(rig *r, float mass)
{
    plumb_body_id tag = rig_add_weight(r, v3(1.8f, -2.4f, 0), mass);
    plumb_rope_def def = default_rope();
    def.density = 2;
    def.drag = 1;
    hang(r, tag, &def);
    float top_speed = 0;
    float furthest = 0;
    while (r->time < 25) {
        rig_step(r);
        top_speed = pl_max(top_speed, v3_length(rig_body(r, tag).velocity));
        furthest = pl_max(furthest, v3_length(rig_body(r, tag).center));
    }
    assert_at_most(top_speed, 5);
    assert_at_most(furthest, 3.01);
    assert_vec3_near(rig_body(r, tag).center, v3(0, -3, 0), 0.08);
    rig_close(r);
}

static void a_heavy_ropes_drag_calms_its_load(void **state)
{
    check_calm_ride(rig_open_on(*state), 3);
}

static void a_load_bounces_on_a_bungee(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id load = rig_add_weight(r, v3(0, -2.6f, 0), 20);
    plumb_rope_def def = default_rope();
    def.stiffness = 800;
    def.length = 2;
    def.density = 0.01f;
    hang(r, load, &def);
    rig_run(r, 2);
    rig_teleport(r, load, pose_of(v3(0, -2.7f, 0), quat_identity()));
    rig_set_velocity(r, load, v3_zero(), v3_zero());
    swing_timer timer = {0};
    while (r->time < 7) {
        rig_step(r);
        swing_note(&timer, r->time, rig_body(r, load).center.y + 2 + 20 * EARTH_GRAVITY / 400);
    }
    assert_near(swing_period(&timer), 2 * PL_PI * sqrt(20.0 / 400), 0.01);
    rig_close(r);
}

static void a_tow_shares_momentum(void **state)
{
    rig *r = rig_open_on(*state);
    rig_set_gravity(r, v3_zero());
    plumb_rope_def def = default_rope();
    def.start = def.end = PLUMB_END_BODY;
    def.start_body = rig_add_weight(r, v3(-1, 0, 0), 30);
    def.end_body = rig_add_weight(r, v3(1, 0, 0), 10);
    def.collision_mask = 0;
    def.density = 0.01f;
    def.drag = 0;
    rig_add_catenary(r, &def, 2, 2.5f);
    rig_set_velocity(r, def.end_body, v3(4, 0, 0), v3_zero());
    rig_run(r, 1);
    plumb_vec3 towed = rig_body(r, def.start_body).velocity;
    plumb_vec3 tug = rig_body(r, def.end_body).velocity;
    assert_vec3_near(v3_add(v3_scale(towed, 30), v3_scale(tug, 10)), v3(40, 0, 0), 0.4);
    assert_between(towed.x, 0.99, 1.5);
    rig_close(r);
}

static void shortening_lifts_a_sleeping_load(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id load = rig_add_weight(r, v3(0, -3, 0), 100);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = hang(r, load, &def);
    rig_run(r, 3);
    assert_false(rig_body(r, load).awake);
    rig_edit_rope(r, rope, length, 2);
    rig_run(r, 3);
    assert_vec3_near(rig_body(r, load).center, v3(0, -2, 0), 0.005);
    rig_close(r);
}

static void a_sleeping_load_falls_when_its_rope_goes(void **state)
{
    enum { CUT, UNTIED, DESTROYED, BROKEN, WAYS };
    for (int way = 0; way < WAYS; way++) {
        rig *r = rig_open_on(*state);
        plumb_body_id load = rig_add_weight(r, v3(0, -3, 0), 20);
        plumb_rope_def def = default_rope();
        def.strength = 300;
        plumb_rope_id rope = hang(r, load, &def);
        rig_run(r, 3);
        assert_false(rig_body(r, load).awake);
        if (way == CUT) {
            assert_ok(plumb_rope_cut(r->world, rope, 1, &rope));
        } else if (way == UNTIED) {
            rig_edit_rope(r, rope, end, PLUMB_END_FREE);
        } else if (way == DESTROYED) {
            assert_ok(plumb_rope_destroy(r->world, rope));
        } else {
            rig_edit_rope(r, rope, strength, 150);
        }
        rig_run(r, 1);
        assert_near(rig_body(r, load).velocity.y, -EARTH_GRAVITY, 0.4);
        assert_int_equal(r->event_counts[PLUMB_EVENT_BROKE], way == BROKEN);
        rig_close(r);
    }
}

static void a_pushed_load_wakes_its_rope(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id load = rig_add_weight(r, v3(0, -3, 0), 20);
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = hang(r, load, &def);
    rig_run(r, 3);
    assert_true(rig_rope_info(r, rope).asleep);
    rig_set_velocity(r, load, v3(2, -5, 0), v3_zero());
    for (int step = 0; step < 30; step++) {
        rig_step(r);
        assert_at_most(v3_length(rig_body(r, load).center), 3.01);
        assert_vec3_near(rig_tip(r, rope).position, rig_body(r, load).center, 1e-4);
    }
    assert_at_least(rig_body(r, load).center.x, 0.7);
    rig_close(r);
}

static void a_box_hung_by_a_corner_turns_under_it(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def crate = body_at(PLUMB_MOTION_DYNAMIC, v3(0.3f, -2.3f, 0));
    crate.mass = 30;
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_BODY;
    def.end_body = rig_add_solid(r, &crate, box_part(v3_all(0.6f)));
    def.collision_mask = 0;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    float lowest = 0;
    while (r->time < 5) {
        rig_step(r);
        plumb_body_state box = rig_body(r, def.end_body);
        assert_at_most(v3_length(rig_tip(r, rope).position), 2.01);
        assert_at_most(box.center.y, -2.29);
        lowest = pl_min(lowest, box.center.y);
    }
    assert_near(lowest, -2 - 0.3 * sqrt(2), 0.02);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_time),
        cmocka_unit_test(a_pendulum_keeps_time_without_a_hook),
        cmocka_unit_test(a_hanging_load_is_borne_and_sleeps),
        cmocka_unit_test(a_hanging_load_sleeps_under_steady_impulses),
        cmocka_unit_test(a_dropped_load_stops_at_the_ropes_length),
        cmocka_unit_test(a_heavy_ropes_drag_calms_its_load),
        cmocka_unit_test(a_load_bounces_on_a_bungee),
        cmocka_unit_test(a_tow_shares_momentum),
        cmocka_unit_test(shortening_lifts_a_sleeping_load),
        cmocka_unit_test(a_sleeping_load_falls_when_its_rope_goes),
        cmocka_unit_test(a_pushed_load_wakes_its_rope),
        cmocka_unit_test(a_box_hung_by_a_corner_turns_under_it),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
