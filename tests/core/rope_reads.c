/* Reading a rope: blended points, queries, and reads while a step is in flight. */
#include "support/rig.h"

static plumb_rope_id add_tangle(rig *r, uint64_t *seed)
{
    plumb_vec3 path[5];
    for (size_t i = 0; i < COUNT_OF(path); i++) {
        path[i] = random_point(seed, 2);
    }
    plumb_rope_def def = default_rope();
    def.path = path;
    def.path_count = COUNT_OF(path);
    def.curve = PLUMB_CURVE_SPLINE;
    def.nodes = 2 + random_below(seed, 30);
    return rig_add_rope(r, &def);
}

/* A fast rope's own origin moves on every few steps, which a blend must not show. */
static void blends_between_the_last_two_steps(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.start = PLUMB_END_FREE;
    def.velocity = v3(30, 5, 0);
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, 0, 1));
    rope_shape unstepped = rig_blended_shape(r, rope, 0);
    assert_at_most(rig_distance_from(r, rope, &unstepped), 1e-6);
    for (int step = 0; step < 30; step++) {
        rope_shape before = rig_shape(r, rope);
        rig_step(r);
        rope_shape after = rig_shape(r, rope);
        float blend = (float)(step % 5) / 4;
        rope_shape between = rig_blended_shape(r, rope, blend);
        for (uint32_t i = 0; i < after.count; i++) {
            assert_vec3_near(between.points[i], v3_lerp(before.points[i], after.points[i], blend),
                             1e-4);
        }
    }
    rig_close(r);
}

static void writes_no_more_points_than_there_is_room_for(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.nodes = 11;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(1, 0, 0));
    plumb_vec3 points[3] = {[2] = {7, 7, 7}};
    uint32_t total = 0;
    assert_ok(plumb_rope_read_points(r->world, rope, 1, NULL, 0, &total));
    assert_int_equal(total, 11);
    assert_ok(plumb_rope_read_points(r->world, rope, 1, points, 2, &total));
    assert_int_equal(total, 11);
    assert_vec3_near(rig_from_world(r, points[1]), v3(0.1f, 0, 0), 1e-5);
    assert_vec3_near(points[2], v3_all(7), 0);
    rig_close(r);
}

static void samples_by_distance_along_it(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.velocity = v3(0, 1, 2);
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(3, 0, 4));
    const float asked[] = {-1, 0, 0.013f, 2.5f, 5, 9};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        float at = pl_clamp(asked[i], 0, 5);
        plumb_rope_point point = rig_sample(r, rope, asked[i]);
        assert_near(point.at, at, 1e-5);
        assert_vec3_near(point.position, v3(0.6f * at, 0, 0.8f * at), 1e-5);
        assert_vec3_near(point.direction, v3(0.6f, 0, 0.8f), 1e-4);
        assert_vec3_near(point.velocity, def.velocity, 1e-5);
    }
    rig_close(r);
}

static void its_bounds_are_those_of_its_points(void **state)
{
    (void)state;
    uint64_t seed = 4;
    rig *r = rig_open();
    plumb_rope_id rope = add_tangle(r, &seed);
    for (int step = 0; step < 60; step++) {
        rope_shape shape = rig_shape(r, rope);
        plumb_bounds want = bounds_empty();
        for (uint32_t i = 0; i < shape.count; i++) {
            want = bounds_include(want, rig_to_world(r, shape.points[i]));
        }
        assert_vec3_near(rig_rope_info(r, rope).bounds.min, want.min, 1e-4);
        assert_vec3_near(rig_rope_info(r, rope).bounds.max, want.max, 1e-4);
        rig_step(r);
    }
    rig_close(r);
}

static float distance_to_ray(plumb_vec3 point, plumb_vec3 origin, plumb_vec3 motion)
{
    float along = v3_dot(v3_sub(point, origin), motion) / pl_max(v3_dot(motion, motion), 1e-20f);
    return v3_distance(point, v3_add_scaled(origin, motion, pl_clamp(along, 0, 1)));
}

static float least_distance(const rope_shape *shape, plumb_vec3 origin, plumb_vec3 motion)
{
    enum { TRIES = 200 };
    float least = INFINITY;
    for (uint32_t i = 0; i + 1 < shape->count; i++) {
        for (int k = 0; k <= TRIES; k++) {
            plumb_vec3 point = v3_lerp(shape->points[i], shape->points[i + 1], (float)k / TRIES);
            least = pl_min(least, distance_to_ray(point, origin, motion));
        }
    }
    return least;
}

/* The answer is on the rope, as far away as it says, and no tried point is nearer. */
static void finds_the_closest_point_to_points_and_rays(void **state)
{
    (void)state;
    uint64_t seed = 5;
    rig *r = rig_open();
    for (int trial = 0; trial < 300; trial++) {
        plumb_rope_id rope = add_tangle(r, &seed);
        rig_step(r);
        rope_shape shape = rig_shape(r, rope);
        plumb_vec3 origin = random_point(&seed, 3);
        plumb_vec3 parallel = v3_scale(v3_sub(shape.points[1], shape.points[0]), 3);
        plumb_vec3 motions[] = {v3_zero(), random_point(&seed, 10), parallel};
        plumb_vec3 motion = motions[trial % 3];
        plumb_vec3 from = rig_to_world(r, origin);
        plumb_vec3 along = rig_turn_to_world(r, motion);
        plumb_rope_point found = {.size = sizeof found};
        assert_ok(trial % 3 == 0
                      ? plumb_rope_closest_to_point(r->world, rope, &from, &found)
                      : plumb_rope_closest_to_ray(r->world, rope, &from, &along, &found));
        plumb_vec3 position = rig_from_world(r, found.position);
        assert_vec3_near(position, rig_sample(r, rope, found.at).position, 1e-4);
        assert_near(found.distance, distance_to_ray(position, origin, motion), 1e-4);
        assert_at_most(found.distance, least_distance(&shape, origin, motion) + 1e-4);
        assert_ok(plumb_rope_destroy(r->world, rope));
    }
    rig_close(r);
}

static void reads_give_the_last_step_while_the_next_is_in_flight(void **state)
{
    (void)state;
    enum { ROPES = 20 };
    plumb_world_def def = rig_world_def();
    def.threads = 3;
    rig *split = rig_open_with(&def);
    rig *whole = rig_open();
    uint64_t seeds[2] = {6, 6};
    plumb_rope_id ropes[ROPES];
    for (int i = 0; i < ROPES; i++) {
        ropes[i] = add_tangle(split, &seeds[0]);
        add_tangle(whole, &seeds[1]);
    }
    for (int step = 0; step < 40; step++) {
        assert_ok(plumb_world_pre_step(split->world, split->dt));
        assert_ok(plumb_world_post_step_begin(split->world));
        for (int i = 0; i < ROPES; i++) {
            rope_shape last = rig_shape(whole, ropes[i]);
            assert_at_most(rig_distance_from(split, ropes[i], &last), 1e-5);
            assert_near(rig_rope_info(split, ropes[i]).tension[0],
                        rig_rope_info(whole, ropes[i]).tension[0], 0);
            assert_vec3_near(rig_tip(split, ropes[i]).velocity, rig_tip(whole, ropes[i]).velocity,
                             0);
        }
        assert_ok(plumb_world_post_step_finish(split->world));
        rig_step(whole);
        assert_int_equal(rig_hash(split), rig_hash(whole));
    }
    rig_close(split);
    rig_close(whole);
}

static void a_pins_jump_is_never_blended(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.start = PLUMB_END_FREE;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    rig_lead_pin(r, rig_add_pin(r, rope, 0, NO_BODY), v3(50, 0, 0));
    assert_ok(plumb_world_pre_step(r->world, r->dt));
    assert_ok(plumb_world_post_step_begin(r->world));
    assert_near(rig_blended_shape(r, rope, 0.5f).points[20].x, 50, 1e-3);
    assert_ok(plumb_world_post_step_finish(r->world));
    assert_near(rig_blended_shape(r, rope, 0.5f).points[20].x, 50, 1e-3);
    rig_close(r);
}

static void shifting_the_origin_carries_a_swing_along(void **state)
{
    (void)state;
    rig *rigs[] = {rig_open(), rig_open()};
    plumb_rope_id rope = {0};
    for (int i = 0; i < 2; i++) {
        plumb_rope_def def = default_rope();
        def.freeze_distance = 30;
        rope = rig_add_line(rigs[i], &def, v3_zero(), v3(2, -2, 0));
        plumb_pin_id pin = rig_add_pin(rigs[i], rope, 0.5f, NO_BODY);
        rig_set_viewer(rigs[i], v3_zero());
        rig_run(rigs[i], 0.5f);
        rig_lead_pin(rigs[i], pin, v3(0.34f, -0.34f, 0));
    }
    rig_shift_origin(rigs[1], v3(-400, 250, 90));
    assert_vec3_near(rig_blended_shape(rigs[1], rope, 0.5f).points[30],
                     rig_blended_shape(rigs[0], rope, 0.5f).points[30], 2e-4);
    rig_run(rigs[0], 0.5f);
    rig_run(rigs[1], 0.5f);
    rope_shape unshifted = rig_shape(rigs[0], rope);
    assert_at_most(rig_distance_from(rigs[1], rope, &unshifted), 0.005);
    rig_close(rigs[0]);
    rig_close(rigs[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blends_between_the_last_two_steps),
        cmocka_unit_test(writes_no_more_points_than_there_is_room_for),
        cmocka_unit_test(samples_by_distance_along_it),
        cmocka_unit_test(its_bounds_are_those_of_its_points),
        cmocka_unit_test(finds_the_closest_point_to_points_and_rays),
        cmocka_unit_test(reads_give_the_last_step_while_the_next_is_in_flight),
        cmocka_unit_test(a_pins_jump_is_never_blended),
        cmocka_unit_test(shifting_the_origin_carries_a_swing_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
