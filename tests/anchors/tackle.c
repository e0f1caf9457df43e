/* Loads that go round things: pulleys, capstans, drums and blocks. */
#include "anchors/rigging.h"

typedef struct two_loads {
    plumb_body_id tail, load;
    plumb_rope_id rope;
} two_loads;

static two_loads hang_over_a_bar(rig *r, float tail, float load, float angle, float friction)
{
    add_bar(r, v3_zero(), 0.1f, friction);
    route path = {0};
    route_to(&path, v3(-0.11f, -2, 0));
    route_round(&path, v3_zero(), 0.1f, PL_PI, PL_PI - angle, 0.03f);
    route_to(&path, v3_add(route_end(&path), v3(0, -2, 0)));
    plumb_rope_def def = light_line();
    def.friction = friction;
    two_loads made = {add_load(r, path.points[0], tail), add_load(r, route_end(&path), load), {0}};
    made.rope = add_route(r, &def, &path, made.tail, made.load);
    return made;
}

static float fall_acceleration(rig *r, plumb_body_id body)
{
    rig_run(r, 0.2f);
    float speed = rig_body(r, body).velocity.y;
    rig_run(r, 0.4f);
    return (speed - rig_body(r, body).velocity.y) / 0.4f;
}

static void a_bar_with_no_friction_is_a_pulley(void **state)
{
    const float masses[][2] = {{2, 3}, {0.5f, 500}, {400, 410}};
    for (size_t i = 0; i < COUNT_OF(masses); i++) {
        rig *r = rig_open_on(*state);
        two_loads pair = hang_over_a_bar(r, masses[i][0], masses[i][1], PL_PI, 0);
        float share = (masses[i][1] - masses[i][0]) / (masses[i][1] + masses[i][0]);
        r->dt = 1 / 90.0f;
        rig_run(r, 0.25f);
        float speed = rig_body(r, pair.load).velocity.y;
        rig_run(r, 0.3f);
        assert_near((speed - rig_body(r, pair.load).velocity.y) / 0.3f / EARTH_GRAVITY, share,
                    0.01 * share + 0.001);
        rig_close(r);
    }
}

/* The load is a random share of what the capstan law says that the wrap can hold. */
static void wraps_obey_the_capstan_law(void **state)
{
    uint64_t seed = 5;
    for (uint32_t trial = 0; trial < 12; trial++) {
        float friction = random_between(&seed, 0.1f, 0.4f);
        float angle = PL_PI * (float)(1 + 2 * random_below(&seed, 3));
        float share =
            trial % 2 ? random_between(&seed, 0.8f, 0.95f) : random_between(&seed, 1.1f, 1.6f);
        rig *r = rig_open_on(*state);
        two_loads pair =
            hang_over_a_bar(r, 3, 3 * share * pl_exp(friction * angle), angle, friction);
        if (share > 1) {
            assert_near(fall_acceleration(r, pair.load) / EARTH_GRAVITY, (share - 1) / (share + 1),
                        0.015);
        } else {
            rig_run(r, 1.5f);
            float height = place_of(r, pair.load).y;
            rig_run(r, 2);
            assert_near(height, -2, 0.03);
            assert_near(place_of(r, pair.load).y, height, 1e-4);
            assert_true(rig_rope_info(r, pair.rope).asleep);
        }
        rig_close(r);
    }
}

static void a_fixed_end_behind_a_wrap_bears_less_than_the_load(void **state)
{
    uint64_t seed = 9;
    for (uint32_t trial = 0; trial < 8; trial++) {
        rig *r = rig_open_on(*state);
        float radius = random_between(&seed, 0.04f, 0.3f);
        float mass = random_between(&seed, 10, 200);
        add_bar(r, v3_zero(), radius, 0.5f);
        route path = {1, {{-radius - LINE_RADIUS, -2, 0}}};
        route_round(&path, v3_zero(), radius, PL_PI, -TURN * (float)(trial % 2), 0.03f);
        route_to(&path, v3_add(route_end(&path), v3(0, -2, 0)));
        plumb_rope_def def = light_line();
        plumb_rope_id rope =
            add_route(r, &def, &path, NO_BODY, add_load(r, route_end(&path), mass));
        rig_run(r, 2);
        plumb_rope_info info = rig_rope_info(r, rope);
        assert_near(info.tension[1] / (mass * EARTH_GRAVITY), 1, 0.02);
        assert_at_most(info.tension[0], info.tension[1]);
        rig_close(r);
    }
}

/* Its even links would cut the corners, and so go through a mesh. */
static void a_rope_laid_over_sharp_corners_starts_outside_them(void **state)
{
    for (obstacle_kind kind = BOX; kind < CYLINDER; kind++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, v3_zero());
        obstacle beam = add_obstacle(r, &body, kind, v3(0.2f, 0.2f, 2));
        route path = {4, {{-0.11f, -2, 0}, {-0.11f, 0.11f, 0}, {0.11f, 0.11f, 0}, {0.11f, -2, 0}}};
        plumb_rope_def def = light_line();
        plumb_body_id load = add_load(r, route_end(&path), 5 * 1.35f * pl_exp(0.5f * PL_PI));
        plumb_rope_id rope = add_route(r, &def, &path, add_load(r, path.points[0], 5), load);
        assert_at_least(clearance_of_rope(r, &beam, rope), 0.5 * LINE_RADIUS);
        rig_run(r, 1);
        assert_near(-2 - place_of(r, load).y, EARTH_GRAVITY * 0.35 / 2.35 / 2, 0.04);
        rig_close(r);
    }
}

/* Two sheaves above and two on the block, and a winch on the fall. */
static void a_four_part_tackle_lifts_with_a_quarter_of_the_weight(void **state)
{
    const float mass = 200;
    rig *r = rig_open_on(*state);
    plumb_part sheaves[3] = {cylinder_part(0.09f, 0.3f), cylinder_part(0.09f, 0.3f),
                             box_part(v3_all(0.5f))};
    sheaves[0].pose = pose_of(v3(-0.2f, 0, 0), along_z());
    sheaves[1].pose = pose_of(v3(0.2f, 0, 0), along_z());
    sheaves[2].pose.position.y = -0.7f;
    plumb_engine_body_def block = body_at(PLUMB_MOTION_DYNAMIC, v3(0, -3, 0));
    block.parts = sheaves;
    block.part_count = 3;
    block.mass = mass;
    block.friction = 0;
    plumb_body_id load = rig_add_body(r, &block);
    add_bar(r, v3(-0.4f, 0, 0), 0.09f, 0);
    add_bar(r, v3_zero(), 0.09f, 0);

    route path = {0};
    route_to(&path, v3(-0.5f, -2, 0));
    route_round(&path, v3(-0.4f, 0, 0), 0.09f, PL_PI, 0, 0);
    route_round(&path, v3(-0.2f, -3, 0), 0.09f, PL_PI, TURN, 0);
    route_round(&path, v3_zero(), 0.09f, PL_PI, 0, 0);
    route_round(&path, v3(0.2f, -3, 0), 0.09f, PL_PI, TURN, 0);
    route_to(&path, v3(0.3f, 0, 0));
    plumb_rope_def def = light_line();
    def.end = PLUMB_END_FIXED;
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, NO_BODY);
    rig_run(r, 1);
    float height = place_of(r, load).y;

    rig_edit_rope(r, rope, reel_speed, 1);
    rig_run(r, 0.5f);
    while (r->time < 5) {
        rig_step(r);
        assert_near(rig_rope_info(r, rope).tension[0] / (mass * EARTH_GRAVITY / 4), 1, 0.03);
    }
    assert_near(place_of(r, load).y - height, 1, 0.01);
    plumb_winding windings[4];
    uint32_t count = 0;
    assert_ok(plumb_rope_read_windings(r->world, rope, windings, 4, &count));
    assert_int_equal(count, 3);
    assert_int_equal(windings[1].body.bits, load.bits);
    assert_near(windings[1].turns, 1, 0.02);
    assert_false(rig_rope_info(r, rope).tied);
    rig_close(r);
}

static void a_drum_of_any_shape_winds_and_unwinds(void **state)
{
    for (obstacle_kind kind = BOX; kind < SPHERE; kind++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3_zero());
        body.pose.rotation = along_z();
        obstacle drum = add_obstacle(r, &body, kind, v3(0.2f, 1, 0.2f));
        float each = kind < CYLINDER ? 0.8f + TURN * LINE_RADIUS : TURN * 0.11f;
        route path = {0};
        if (kind < CYLINDER) {
            route_to(&path, v3(0, 0.11f, 0));
        }
        route_to(&path, v3(0.11f, kind < CYLINDER ? 0.11f : 0, 0));
        route_to(&path, v3(0.11f, -5, 0));
        plumb_rope_def def = light_line();
        plumb_body_id load = add_load(r, route_end(&path), 10);
        plumb_rope_id rope = add_route(r, &def, &path, drum.body, load);
        for (int way = 1; way >= -1; way -= 2) {
            rig_set_velocity(r, drum.body, v3_zero(), v3(0, 0, (float)way * PL_PI));
            for (uint32_t left = rig_steps_in(r, 6); left > 0; left--) {
                rig_step(r);
                assert_at_least(left % 8 ? 1 : clearance_of_rope(r, &drum, rope),
                                0.5 * LINE_RADIUS);
            }
            rig_set_velocity(r, drum.body, v3_zero(), v3_zero());
            rig_run(r, 0.5f);
            assert_near(place_of(r, load).y + 5, way > 0 ? 3 * each : 0, 0.02);
            assert_near(rig_rope_info(r, rope).turns,
                        (way > 0 ? 3 : 0) + (kind < CYLINDER ? 0.25 : 0), 0.05);
        }
        rig_close(r);
    }
}

/* Its rope, 10% further out than its rim, would break if a rigid piece read as stretched. */
static void a_yo_yo_unrolls(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(0, -1, 0));
    body.pose.rotation = along_z();
    body.mass = 2;
    obstacle drum = add_obstacle(r, &body, CYLINDER, v3(0.2f, 0.3f, 0.2f));
    route path = {1, {{-0.11f, 0, 0}}};
    route_round(&path, v3(0, -1, 0), 0.1f, PL_PI, 4.5f * TURN, 0);
    plumb_rope_def def = light_line();
    def.strength = 100;
    add_route(r, &def, &path, NO_BODY, drum.body);
    assert_near(fall_acceleration(r, drum.body) / EARTH_GRAVITY, 1 / (1 + 0.5 / 1.21), 0.02);
    assert_int_equal(r->event_counts[PLUMB_EVENT_BROKE], 0);
    rig_close(r);
}

static void a_light_body_passes_a_heavy_load_on(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_body_id shackle = add_load(r, v3(0.6f, -0.8f, 0), 0.1f);
    plumb_body_id load = add_load(r, v3(1.2f, -1.6f, 0), 300);
    route path = {2, {v3_zero(), place_of(r, load)}};
    plumb_rope_def def = light_line();
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, load);
    rig_add_pin(r, rope, 1, shackle);
    while (r->time < 4) {
        rig_step(r);
        assert_near(v3_length(place_of(r, load)), 2, 0.01);
        assert_vec3_near(place_of(r, shackle), v3_scale(place_of(r, load), 0.5f), 0.05);
    }
    rig_close(r);
}

/* Its tension is far too great for the inertia of a body that is tied off its centre. */
static void a_light_hook_does_not_chatter(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(0.02f, -0.4f, 0));
    body.mass = 2;
    plumb_body_id hook = rig_add_solid(r, &body, box_part(v3(0.05f, 0.2f, 0.05f)));
    plumb_body_id load = add_load(r, v3(0.05f, -0.8f, 0.02f), 60);
    plumb_rope_def def = light_line();
    add_route(r, &def, &(route){2, {v3_zero(), {0.02f, -0.3f, 0}}}, NO_BODY, hook);
    plumb_rope_id lower =
        add_route(r, &def, &(route){2, {{0.02f, -0.5f, 0}, place_of(r, load)}}, hook, load);
    rig_run(r, 1);
    while (r->time < 4) {
        rig_step(r);
        assert_at_most(v3_length(rig_body(r, hook).spin), 1);
        assert_near(rig_rope_info(r, lower).tension[1] / (60 * EARTH_GRAVITY), 1, 0.05);
    }
    rig_close(r);
}

static void a_rope_breaks_just_above_its_strength(void **state)
{
    for (uint32_t breaks = 0; breaks < 2; breaks++) {
        rig *r = rig_open_on(*state);
        plumb_body_id load = add_load(r, v3(0, -2, 0), (breaks ? 505.0f : 480.0f) / EARTH_GRAVITY);
        plumb_rope_def def = default_rope();
        def.strength = 500;
        add_route(r, &def, &(route){2, {v3_zero(), place_of(r, load)}}, NO_BODY, load);
        rig_run(r, 1);
        assert_int_equal(r->event_counts[PLUMB_EVENT_BROKE], breaks);
        rig_close(r);
    }
}

static void a_falling_load_is_caught_round_a_bar(void **state)
{
    rig *r = rig_open_on(*state);
    obstacle bar = add_bar(r, v3_zero(), 0.05f, 0.2f);
    route path = {4, {{-1.5f, 0.06f, 0}, {0.2f, 0.07f, 0}, {0.5f, -0.8f, 0}, {0.6f, 0.2f, 0}}};
    plumb_rope_def def = light_line();
    def.density = 0.1f;
    plumb_body_id load = add_load(r, route_end(&path), 80);
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, load);
    float hanging = rig_rope_def(r, rope).length - 1.5f - 0.06f * PL_PI / 2;
    float furthest = 0;
    while (r->time < 3) {
        rig_step(r);
        furthest = pl_max(furthest, v3_distance(place_of(r, load), v3(0.06f, 0, 0)));
        assert_at_least(clearance_of_rope(r, &bar, rope), 0.5 * LINE_RADIUS);
    }
    assert_near(furthest, hanging, 0.02);
    rig_close(r);
}

static void a_body_that_lands_on_a_line_is_borne(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = light_line();
    def.end = PLUMB_END_FIXED;
    plumb_rope_id ropes[2];
    for (int i = 0; i < 2; i++) {
        float z = (float)i - 0.5f;
        ropes[i] = add_route(r, &def, &(route){3, {{-1, 0, z}, {0, -0.6f, z}, {1, 0, z}}}, NO_BODY,
                             NO_BODY);
    }
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(0, 0.5f, 0));
    body.pose.rotation = along_z();
    body.mass = 100;
    obstacle log = add_obstacle(r, &body, CYLINDER, v3(0.3f, 2, 0.3f));
    rig_run(r, 3);
    assert_between(place_of(r, log.body).y, -0.5, -0.35);
    float lift = 0;
    for (int i = 0; i < 2; i++) {
        plumb_rope_info info = rig_rope_info(r, ropes[i]);
        lift += -rig_sample(r, ropes[i], 0).direction.y * info.tension[0] +
                rig_tip(r, ropes[i]).direction.y * info.tension[1];
    }
    assert_near(lift / (100 * EARTH_GRAVITY), 1, 0.03);
    rig_close(r);
}

static void a_block_on_a_finely_divided_rope_weighs_what_it_should(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(0, -3, 0));
    body.pose.rotation = along_z();
    body.mass = 100;
    body.friction = 0;
    add_obstacle(r, &body, CYLINDER, v3(0.2f, 1, 0.2f));
    route path = {1, {{-0.12f, 0, 0}}};
    route_round(&path, v3(0, -3, 0), 0.11f, PL_PI, TURN, 0);
    route_to(&path, v3(0.12f, 0, 0));
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    def.nodes = 500;
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, NO_BODY);
    rig_run(r, 2);
    plumb_rope_info info = rig_rope_info(r, rope);
    assert_near(2 * info.tension[0] / (body.mass + def.density * info.length), EARTH_GRAVITY, 0.05);
    rig_close(r);
}

static void a_body_thrown_at_a_taut_line_gains_no_speed(void **state)
{
    uint64_t seed = 12;
    for (uint32_t trial = 0; trial < 40; trial++) {
        rig *r = rig_open_on(*state);
        rig_set_gravity(r, v3_zero());
        float length = random_between(&seed, 1, 8);
        float size = random_between(&seed, 0.15f, 0.6f);
        float speed = random_between(&seed, 1, 10);
        float along = size / 2 + length * random_between(&seed, 0.02f, 0.2f);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(along, 0, -size - 0.1f));
        body.pose.rotation = random_rotation(&seed);
        body.mass = pl_exp(random_between(&seed, 0, 4));
        body.velocity = v3(0, 0, speed);
        obstacle thrown = add_obstacle(r, &body, trial % 2 ? BOX : SPHERE, v3_all(size));
        plumb_rope_def def = default_rope();
        def.end = PLUMB_END_FIXED;
        rig_add_line(r, &def, v3_zero(), v3(length, 0, 0));
        for (uint32_t step = 0; step < 60; step++) {
            rig_step(r);
            assert_at_most(v3_length(rig_body(r, thrown.body).velocity) / speed, 1.05);
        }
        rig_close(r);
    }
}

static void a_load_drags_on_the_ground_round_a_post(void **state)
{
    rig *r = rig_open_on(*state);
    add_floor(r, BOX, 0.4f);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, v3(0, 0.5f, 0));
    body.friction = 0.2f;
    add_obstacle(r, &body, CYLINDER, v3(0.2f, 1, 0.2f));
    body = body_at(PLUMB_MOTION_DYNAMIC, v3(4.5f, 0.1f, 0.11f));
    body.mass = 50;
    body.friction = 0.4f;
    obstacle sledge = add_obstacle(r, &body, BOX, v3(1, 0.2f, 1));
    plumb_rope_def def = light_line();
    def.friction = 0.2f;
    def.reel_speed = 0.5f;
    route path = {3, {{-0.11f, 0.1f, -2}, {-0.11f, 0.1f, 0.11f}, {4, 0.1f, 0.11f}}};
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, sledge.body);
    rig_run(r, 3);
    float friction = 0.4f * 50 * EARTH_GRAVITY;
    assert_near(rig_body(r, sledge.body).velocity.x, -0.5, 0.01);
    assert_near(rig_rope_info(r, rope).tension[1] / friction, 1, 0.03);
    assert_near(rig_rope_info(r, rope).tension[0] / friction, exp(0.2 * PL_PI / 2), 0.04);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bar_with_no_friction_is_a_pulley),
        cmocka_unit_test(wraps_obey_the_capstan_law),
        cmocka_unit_test(a_fixed_end_behind_a_wrap_bears_less_than_the_load),
        cmocka_unit_test(a_rope_laid_over_sharp_corners_starts_outside_them),
        cmocka_unit_test(a_four_part_tackle_lifts_with_a_quarter_of_the_weight),
        cmocka_unit_test(a_drum_of_any_shape_winds_and_unwinds),
        cmocka_unit_test(a_yo_yo_unrolls),
        cmocka_unit_test(a_light_body_passes_a_heavy_load_on),
        cmocka_unit_test(a_light_hook_does_not_chatter),
        cmocka_unit_test(a_rope_breaks_just_above_its_strength),
        cmocka_unit_test(a_falling_load_is_caught_round_a_bar),
        cmocka_unit_test(a_body_that_lands_on_a_line_is_borne),
        cmocka_unit_test(a_block_on_a_finely_divided_rope_weighs_what_it_should),
        cmocka_unit_test(a_body_thrown_at_a_taut_line_gains_no_speed),
        cmocka_unit_test(a_load_drags_on_the_ground_round_a_post),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
