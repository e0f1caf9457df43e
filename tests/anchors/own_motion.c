/* A loaded rope saves work while it only follows its load, and must not when it moves by itself. */
#include "anchors/rigging.h"

enum { LOAD = 20 };

/* From a fixed end, three and a quarter times round a bar at the origin, and down to the load. */
static plumb_rope_id hang_from_a_wrap(rig *r, const plumb_rope_def *def, route *path, float drop,
                                      plumb_body_id *out_load)
{
    add_bar(r, v3_zero(), 0.1f, 0.5f);
    route_round(path, v3_zero(), 0.1f, PL_PI / 2, -3 * TURN, 0.03f);
    route_to(path, v3_add(route_end(path), v3(0, -drop, 0)));
    *out_load = add_load(r, route_end(path), LOAD);
    return add_route(r, def, path, NO_BODY, *out_load);
}

static void a_plucked_line_rings_at_its_pitch(void **state)
{
    const float drop = 12;
    rig *r = rig_open_on(*state);
    plumb_rope_def def = light_line();
    def.density = 0.1f;
    route path = {1, {{-0.7f, 0.11f, 0}}};
    plumb_body_id load;
    plumb_rope_id rope = hang_from_a_wrap(r, &def, &path, drop, &load);
    rig_run(r, 1);
    float middle = rig_rope_info(r, rope).length - drop / 2;
    rig_set_wind(r, v3(80, 0, 0));
    rig_run(r, 0.1f);
    rig_set_wind(r, v3_zero());

    swing_timer timer = {0};
    float widest[3] = {0};
    for (uint32_t i = 0; i < 3 * rig_steps_in(r, 0.5f); i++) {
        rig_step(r);
        float aside = rig_sample(r, rope, middle).position.x - (0.11f + place_of(r, load).x) / 2;
        swing_note(&timer, r->time, (double)aside);
        widest[i / rig_steps_in(r, 0.5f)] = pl_max(widest[i / rig_steps_in(r, 0.5f)], fabsf(aside));
    }
    float wave_speed = sqrtf((LOAD + def.density * drop / 2) * EARTH_GRAVITY / def.density);
    assert_near(swing_period(&timer) * wave_speed / (2 * drop), 1, 0.03);
    assert_true(widest[2] > 0.4f * widest[0]);
    rig_close(r);
}

static void a_swinging_load_keeps_its_line_straight(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = light_line();
    route path = {1, {{-0.7f, 0.11f, 0}}};
    plumb_body_id load;
    plumb_rope_id rope = hang_from_a_wrap(r, &def, &path, 2, &load);
    rig_run(r, 1);
    rig_set_velocity(r, load, v3(1, 0, 0), v3_zero());
    rig_run(r, 0.5f);
    float length = rig_rope_info(r, rope).length;
    for (uint32_t i = 0; i < rig_steps_in(r, 3); i++) {
        rig_step(r);
        plumb_vec3 chord =
            v3_lerp(rig_sample(r, rope, length - 1.8f).position, place_of(r, load), 0.5f);
        assert_near(v3_distance(rig_sample(r, rope, length - 0.9f).position, chord), 0, 1e-3);
        assert_near(rig_stretch(r, rope), 0, 1e-3);
    }
    rig_close(r);
}

static void a_tail_behind_a_wrap_is_read_where_it_falls(void **state)
{
    rig *r = rig_open_on(*state);
    obstacle below = add_bar(r, v3(-1, -0.2f, 0), 0.05f, 0.5f);
    plumb_rope_def def = light_line();
    def.start = PLUMB_END_FREE;
    route path = {1, {{-3, 0.11f, 0}}};
    plumb_body_id load;
    plumb_rope_id rope = hang_from_a_wrap(r, &def, &path, 1, &load);
    plumb_winding windings[4];
    uint32_t count = 0;
    assert_ok(plumb_rope_read_windings(r->world, rope, windings, COUNT_OF(windings), &count));
    assert_int_equal(count, 1);
    rig_run(r, 2);
    assert_ok(plumb_rope_read_windings(r->world, rope, windings, COUNT_OF(windings), &count));
    assert_int_equal(count, 2);
    assert_int_equal(windings[1].body.bits, below.body.bits);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plucked_line_rings_at_its_pitch),
        cmocka_unit_test(a_swinging_load_keeps_its_line_straight),
        cmocka_unit_test(a_tail_behind_a_wrap_is_read_where_it_falls),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
