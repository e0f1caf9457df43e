/* Laying a rope, and changing it while it runs: pins, ends, cuts and breaks. */
#include "support/rig.h"

static plumb_rope_id add_line(rig *r, plumb_vec3 end, float drag)
{
    plumb_rope_def def = default_rope();
    def.drag = drag;
    return rig_add_line(r, &def, v3_zero(), end);
}

static plumb_rope_id cut(rig *r, plumb_rope_id rope, float at)
{
    plumb_rope_id other = {0};
    assert_ok(plumb_rope_cut(r->world, rope, at, &other));
    return other;
}

static void has_a_node_for_each_five_centimetres(void **state)
{
    (void)state;
    rig *r = rig_open();
    assert_int_equal(rig_shape(r, add_line(r, v3(0.1f, 0, 0), 0)).count, 8);
    assert_in_range(rig_shape(r, add_line(r, v3(5, 0, 0), 0)).count, 100, 101);
    assert_int_equal(rig_shape(r, add_line(r, v3(500, 0, 0), 0)).count, 1024);
    rig_close(r);
}

static void lies_evenly_along_its_path(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.path = (plumb_vec3[]){v3_zero(), v3(1, 0, 0), v3(1, 0, 0), v3(1, 0, 2.5f)};
    def.path_count = 4;
    def.nodes = 11;
    plumb_rope_id rope = rig_add_rope(r, &def);
    rope_shape shape = rig_shape(r, rope);
    for (uint32_t i = 0; i < 11; i++) {
        float at = 0.35f * (float)i;
        assert_vec3_near(shape.points[i], v3(pl_min(at, 1), 0, pl_max(at - 1, 0)), 1e-5);
    }
    rig_run(r, 2);
    assert_near(rig_length(r, rope), 3.5, 0.003);
    rig_close(r);
}

static void a_spline_rounds_its_corners(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_vec3 path[9];
    for (uint32_t i = 0; i < COUNT_OF(path); i++) {
        path[i] = v3(2 * cosf(0.6f * (float)i), 0, 2 * sinf(0.6f * (float)i));
    }
    plumb_rope_def def = default_rope();
    def.path = path;
    def.path_count = COUNT_OF(path);
    def.curve = PLUMB_CURVE_SPLINE;
    plumb_rope_id rope = rig_add_rope(r, &def);
    rope_shape shape = rig_shape(r, rope);
    float link = rig_length(r, rope) / (float)(shape.count - 1);
    /* The chords between the points come 9 cm inside the circle. */
    for (uint32_t i = shape.count / 7; i < shape.count * 6 / 7; i++) {
        assert_near(v3_length(shape.points[i]), 2, 0.01);
        assert_near(v3_distance(shape.points[i], shape.points[i + 1]), link, 1e-3 * link);
    }
    assert_vec3_near(shape.points[0], path[0], 1e-5);
    assert_vec3_near(shape.points[shape.count - 1], path[8], 1e-5);
    rig_close(r);
}

static void a_pin_holds_until_it_is_removed(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_line(r, v3(3, 0, 0), 3);
    plumb_pin_id pin = rig_add_pin(r, rope, 1, NO_BODY);
    rig_run(r, 8);
    assert_vec3_near(rig_sample(r, rope, 1).position, v3(1, 0, 0), 1e-4);
    assert_vec3_near(rig_tip(r, rope).position, v3(1, -2, 0), 0.005);
    assert_ok(plumb_pin_destroy(r->world, pin));
    rig_run(r, 8);
    assert_vec3_near(rig_tip(r, rope).position, v3(0, -3, 0), 0.005);
    rig_close(r);
}

static void pins_made_in_any_order_all_hold(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_catenary(r, &def, 4, 6);
    rope_shape laid = rig_shape(r, rope);
    const uint32_t nodes[] = {60, 20, 100, 21, 1, 90, 19};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        rig_add_pin(r, rope, 6 * (float)nodes[i] / (float)(laid.count - 1), NO_BODY);
    }
    rig_set_gravity(r, v3(0, 5, 8));
    rig_run(r, 2);
    rope_shape now = rig_shape(r, rope);
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        assert_vec3_near(now.points[nodes[i]], laid.points[nodes[i]], 1e-5);
    }
    assert_at_least(rig_distance_from(r, rope, &laid), 0.2);
    assert_near(rig_stretch(r, rope), 0, 1e-3);
    rig_close(r);
}

static void a_pin_follows_its_target_and_throws_the_rope(void **state)
{
    (void)state;
    rig *r = rig_open();
    rig_set_gravity(r, v3_zero());
    plumb_rope_id rope = add_line(r, v3(-2, 0, 0), 0);
    rig_edit_rope(r, rope, start, PLUMB_END_FREE);
    plumb_pin_id pin = rig_add_pin(r, rope, 0, NO_BODY);
    for (int i = 1; i <= 30; i++) {
        plumb_vec3 target = v3(3 * r->dt * (float)i, 0, 0);
        rig_lead_pin(r, pin, target);
        rig_step(r);
        assert_vec3_near(rig_sample(r, rope, 0).position, target, 1e-5);
    }
    assert_ok(plumb_pin_destroy(r->world, pin));
    rig_run(r, 1);
    assert_vec3_near(rig_motion(r, rope).velocity, v3(3, 0, 0), 0.01);
    assert_vec3_near(rig_sample(r, rope, 0).position, v3(4.5f, 0, 0), 0.01);
    rig_close(r);
}

static void a_pin_stays_at_its_last_target(void **state)
{
    (void)state;
    const float distances[] = {0.01f, 0.5f, 3, 500};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        rig *r = rig_open();
        plumb_rope_id rope = add_line(r, v3(0, -2, 0), 3);
        rig_edit_rope(r, rope, start, PLUMB_END_FREE);
        rig_lead_pin(r, rig_add_pin(r, rope, 0, NO_BODY), v3(distances[i], 0, 0));
        rig_run(r, 8);
        assert_vec3_near(rig_sample(r, rope, 0).position, v3(distances[i], 0, 0), 1e-3);
        assert_vec3_near(rig_tip(r, rope).position, v3(distances[i], -2, 0), 0.01);
        rig_close(r);
    }
}

static void an_untied_rope_keeps_its_momentum(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_line(r, v3(2, 0, 0), 0);
    rig_run(r, 0.6f);
    plumb_vec3 velocity = rig_motion(r, rope).velocity;
    assert_at_least(v3_length(velocity), 2);
    rig_edit_rope(r, rope, start, PLUMB_END_FREE);
    rig_run(r, 1);
    assert_vec3_near(rig_motion(r, rope).velocity, v3_add(velocity, v3(0, -EARTH_GRAVITY, 0)),
                     0.01);
    assert_near(rig_rope_info(r, rope).tension[0], 0, 0);
    rig_close(r);
}

static void an_end_is_tied_where_it_is(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_line(r, v3(2, 0, 0), 0);
    rig_run(r, 0.45f);
    plumb_vec3 tip = rig_tip(r, rope).position;
    plumb_vec3 velocity = rig_sample(r, rope, 1).velocity;
    rig_edit_rope(r, rope, end, PLUMB_END_FIXED);
    assert_vec3_near(rig_sample(r, rope, 1).velocity, velocity, 0);
    rig_run(r, 1);
    assert_vec3_near(rig_tip(r, rope).position, tip, 1e-5);
    assert_near(rig_stretch(r, rope), 0, 1e-3);
    rig_close(r);
}

static void a_cut_keeps_length_place_and_momentum(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 40; trial++) {
        rig *r = rig_open();
        plumb_rope_def def = default_rope();
        def.nodes = 2 + random_below(&seed, 40);
        def.drag = 0;
        plumb_rope_id head = rig_add_line(r, &def, v3_zero(), v3(2, -2, 1));
        rig_run(r, 0.5f);
        float at = trial == 0   ? 0.0011f
                   : trial == 1 ? 2.9989f
                                : random_between(&seed, 0.01f, 2.99f);
        plumb_rope_point place = rig_sample(r, head, at);
        plumb_rope_point tip = rig_tip(r, head);
        plumb_rope_id tail = cut(r, head, at);
        assert_near(rig_rope_info(r, head).length, at, 1e-3);
        assert_near(rig_rope_info(r, tail).length, 3 - at, 1e-3);
        assert_vec3_near(rig_tip(r, head).position, place.position, 1e-4);
        assert_vec3_near(rig_sample(r, tail, 0).position, place.position, 1e-4);
        assert_vec3_near(rig_sample(r, tail, 0).velocity, place.velocity, 1e-3);
        assert_vec3_near(rig_tip(r, tail).velocity, tip.velocity, 1e-3);
        rig_run(r, 1);
        assert_vec3_near(rig_sample(r, head, 0).position, v3_zero(), 1e-5);
        assert_at_most(rig_tip(r, tail).velocity.y, -6);
        assert_near(rig_length(r, head) + rig_length(r, tail), 3, 0.004);
        rig_close(r);
    }
}

static void ends_and_pins_go_with_their_piece(void **state)
{
    (void)state;
    const float places[] = {2, 3, 3.001f};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        rig *r = rig_open();
        plumb_rope_def def = default_rope();
        def.end = PLUMB_END_FIXED;
        plumb_rope_id head = rig_add_catenary(r, &def, 3, 4);
        plumb_pin_id pin = rig_add_pin(r, head, 3, NO_BODY);
        plumb_rope_id tail = cut(r, head, places[i]);
        rig_run(r, 1);
        assert_int_equal(rig_rope_def(r, head).end, PLUMB_END_FREE);
        assert_int_equal(rig_rope_def(r, tail).start, PLUMB_END_FREE);
        assert_vec3_near(rig_tip(r, tail).position, v3(1.5f, 0, 0), 1e-5);
        assert_near(rig_length(r, head) + rig_length(r, tail), 4, 0.004);
        assert_ok(plumb_rope_destroy(r->world, head));
        if (places[i] < 3) {
            rig_lead_pin(r, pin, v3(1, -0.5f, 0));
        }
        assert_ok(plumb_rope_destroy(r->world, tail));
        assert_int_equal(plumb_pin_destroy(r->world, pin), PLUMB_ERROR_STALE_ID);
        rig_close(r);
    }
}

static void breaks_at_the_tensest_link(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_line(r, v3(0, -4, 0), 0.1f);
    rig_edit_rope(r, rope, strength, 4.3f);
    rig_run(r, 2);
    assert_int_equal(r->event_counts[PLUMB_EVENT_BROKE], 0);
    rig_set_gravity(r, v3(0, -12, 0));
    rig_run(r, 2);
    assert_int_equal(r->event_counts[PLUMB_EVENT_BROKE], 1);
    plumb_event broke = r->last_events[PLUMB_EVENT_BROKE];
    assert_int_equal(broke.rope.bits, rope.bits);
    assert_between(broke.at, 0, 0.05);
    assert_between(broke.value, 4.3, 5.5);
    assert_vec3_near(broke.position, v3(0, -broke.at, 0), 1e-3);
    assert_near(rig_rope_info(r, broke.other_rope).length, 4 - broke.at, 1e-4);
    assert_at_most(rig_tip(r, broke.other_rope).position.y, -20);
    rig_close(r);
}

static void a_rope_pulled_apart_breaks_once(void **state)
{
    (void)state;
    const float strengths[] = {20, 200, 5000};
    for (size_t i = 0; i < COUNT_OF(strengths); i++) {
        rig *r = rig_open();
        plumb_rope_def def = default_rope();
        def.strength = strengths[i];
        plumb_rope_id rope = rig_add_catenary(r, &def, 2.8f, 3);
        plumb_pin_id pin = rig_add_pin(r, rope, 3, NO_BODY);
        while (r->time < 3) {
            rig_lead_pin(r, pin, v3(1.4f + 0.5f * (float)r->time, 0, 0));
            rig_step(r);
        }
        assert_int_equal(r->event_counts[PLUMB_EVENT_BROKE], 1);
        rig_close(r);
    }
}

static void another_node_count_keeps_its_shape(void **state)
{
    (void)state;
    const uint32_t counts[] = {200, 25};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        rig *r = rig_open();
        plumb_rope_def def = default_rope();
        def.end = PLUMB_END_FIXED;
        plumb_rope_id rope = rig_add_catenary(r, &def, 3, 4);
        rig_run(r, 1);
        plumb_vec3 middle = rig_sample(r, rope, 2).position;
        rig_edit_rope(r, rope, nodes, counts[i]);
        assert_int_equal(rig_shape(r, rope).count, counts[i]);
        for (int step = 0; step < 60; step++) {
            rig_step(r);
            assert_vec3_near(rig_sample(r, rope, 2).position, middle, 0.01);
        }
        assert_near(rig_length(r, rope), 4, 0.002);
        rig_close(r);
    }
}

static void another_node_count_keeps_a_bungees_stretch(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_line(r, v3(0, -4, 0), 5);
    rig_edit_rope(r, rope, stiffness, 10);
    rig_run(r, 6);
    plumb_vec3 tip = rig_tip(r, rope).position;
    rig_edit_rope(r, rope, nodes, 50);
    for (int step = 0; step < 60; step++) {
        rig_step(r);
        assert_vec3_near(rig_tip(r, rope).position, tip, 0.01);
    }
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_a_node_for_each_five_centimetres),
        cmocka_unit_test(lies_evenly_along_its_path),
        cmocka_unit_test(a_spline_rounds_its_corners),
        cmocka_unit_test(a_pin_holds_until_it_is_removed),
        cmocka_unit_test(pins_made_in_any_order_all_hold),
        cmocka_unit_test(a_pin_follows_its_target_and_throws_the_rope),
        cmocka_unit_test(a_pin_stays_at_its_last_target),
        cmocka_unit_test(an_untied_rope_keeps_its_momentum),
        cmocka_unit_test(an_end_is_tied_where_it_is),
        cmocka_unit_test(a_cut_keeps_length_place_and_momentum),
        cmocka_unit_test(ends_and_pins_go_with_their_piece),
        cmocka_unit_test(breaks_at_the_tensest_link),
        cmocka_unit_test(a_rope_pulled_apart_breaks_once),
        cmocka_unit_test(another_node_count_keeps_its_shape),
        cmocka_unit_test(another_node_count_keeps_a_bungees_stretch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
