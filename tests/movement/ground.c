/* What the character stands on: slopes, crests, meshes and moving ground. */
#include "movement/stage.h"

static void add_hero_on_ramp(stage *s, float degrees)
{
    plumb_vec3 center = quat_rotate(quat_about(v3(0, 0, 1), degrees * PL_DEGREE), v3(0, 0.5f, 0));
    add_hero(s, hero_defaults(), v3_sub(center, v3(0, 0.5f, 0)));
}

static void stands_still_up_to_its_limit_and_slides_beyond(void **state)
{
    stage *s = *state;
    const struct {
        float degrees;
        bool stairs, stands;
    } slopes[] = {{5, false, true},   {24, false, true}, {26, false, false},
                  {45, false, false}, {48, true, true},  {52, true, false}};
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        restart(s, 60);
        plumb_body_def marks = body_defaults();
        marks.stairs = slopes[i].stairs;
        assert_ok(plumb_body_add(s->world, add_ramp(s, slopes[i].degrees), &marks));
        add_hero_on_ramp(s, slopes[i].degrees);
        plumb_vec3 start = hero(s).position;
        run_for(s, 2);
        float slide = v3_distance(start, hero(s).position);
        assert_int_equal(hero(s).grounded, slopes[i].stands);
        assert_int_equal(hero(s).on_steep, !slopes[i].stands);
        if (slopes[i].stands) {
            assert_at_most(slide, 0.002);
        } else {
            assert_at_least(slide, 2 * (G * sinf(slopes[i].degrees * PL_DEGREE) - 1) - 0.1);
        }
    }
}

static void rests_against_the_foot_of_a_steep_slope(void **state)
{
    stage *s = *state;
    add_floor(s);
    add_ramp(s, 35);
    add_hero(s, hero_defaults(), v3(-0.5f, 0, 0));
    hold_stick(s, 1, 0);
    run_for(s, 3);
    for (int i = 0; i < 60; i++) {
        step(s);
        assert_true(hero(s).grounded);
        assert_near(hero(s).position.y, 0.5, 0.026);
    }
}

static float ridge(void *context, float x, float z)
{
    (void)context;
    (void)x;
    return -0.36f * fabsf(z);
}

static int steps_in_the_air_over_a_ridge(stage *s, plumb_character_def def)
{
    restart(s, 60);
    add_terrain(s, 2, 30, ridge, NULL);
    add_hero(s, def, v3(1, -3.55f, 10));
    run_for(s, 0.3f);
    hold_stick(s, 0, 1);
    int airborne = 0;
    for (int i = 0; i < 180; i++) {
        step(s);
        airborne += !hero(s).grounded;
        assert_at_most(airborne == 0 && i > 62 ? fabsf(v3_length(hero(s).velocity) - 10) : 0, 0.3);
    }
    assert_at_most(hero(s).position.z, -10);
    return airborne;
}

static void snaps_over_a_ridge_only_as_its_settings_allow(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    assert_int_equal(steps_in_the_air_over_a_ridge(s, def), 0);
    def.max_snap_speed = 8;
    assert_at_least(steps_in_the_air_over_a_ridge(s, def), 40);
    def = hero_defaults();
    def.probe_distance = 0.5f;
    assert_at_least(steps_in_the_air_over_a_ridge(s, def), 40);
    def = hero_defaults();
    def.probe_mask = ~1u;
    assert_at_least(steps_in_the_air_over_a_ridge(s, def), 40);
}

static void runs_level_off_a_cliff(void **state)
{
    stage *s = *state;
    add_block(s, v3(-5, -9, -10), v3(5, 0, 5));
    add_hero(s, hero_defaults(), v3_zero());
    hold_stick(s, 0, 1);
    do {
        step(s);
    } while (hero(s).grounded);
    assert_between(hero(s).position.z, -10.45, -10);
    assert_near(hero(s).position.y, 0.5, 0.01);
    assert_vec3_near(hero(s).velocity, v3(0, -G * s->dt, -10), 0.05);
}

static void glides_over_a_meshs_inner_edges(void **state)
{
    stage *s = *state;
    const float heights[] = {0, 1.8f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        restart(s, 60);
        plumb_character_def def = hero_defaults();
        def.height = heights[i];
        add_terrain(s, 80, 0.4f, NULL, NULL);
        add_hero(s, def, v3(-9, 0, 13));
        float standing = hero(s).position.y;
        hold_stick(s, 0.6f, 0.8f);
        run_for(s, 1.1f);
        for (int j = 0; j < 120; j++) {
            step(s);
            assert_near(hero(s).position.y, standing, 0.004);
            assert_vec3_near(hero(s).velocity, v3(6, 0, -8), 0.2);
        }
    }
}

static void glides_over_the_seams_between_tiles(void **state)
{
    stage *s = *state;
    for (int i = 0; i < 40; i++) {
        add_block(s, v3(-2, -1, 0.93f * (float)-i), v3(2, 0, 0.93f * (float)(1 - i)));
    }
    add_hero(s, hero_defaults(), v3(0, 0, 0.4f));
    hold_stick(s, 0, 1);
    for (int i = 0; i < 220; i++) {
        step(s);
        assert_true(hero(s).grounded);
        assert_near(hero(s).position.y, 0.5, 0.03);
    }
    assert_near(hero(s).position.z, 0.4 - 5 - 10 * (220.0 / 60 - 1), 0.3);
}

static void spares_queries_on_open_ground_but_misses_nothing(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.max_speed = 3;
    for (int phase = 0; phase < 3; phase++) {
        restart(s, 60);
        plumb_body_id ground = add_floor(s);
        add_hero(s, def, v3_zero());
        hold_stick(s, 0, 1);
        run_for(s, 1 + (float)phase * s->dt);
        assert_at_most(costs_so_far().queries, 30);

        add_block(s, v3(-2, 0, -20), v3(2, 0.25f, -4));
        for (int i = 0; i < 60; i++) {
            step(s);
            assert_near(hero(s).velocity.z, -3, 0.1);
        }
        assert_near(hero(s).position.y, 0.75, 0.01);
        teleport(s, s->hero_body, v3(9, 0.5f, 0));
        run_for(s, 0.5f + (float)phase * s->dt);
        remove_solid(s, ground);
        step(s);
        assert_false(hero(s).grounded);
    }
}

static void keeps_its_place_on_a_turntable(void **state)
{
    stage *s = *state;
    plumb_shape disc = {.type = PLUMB_SHAPE_CYLINDER, .radius = 6, .length = 1};
    add_solid(s, (solid){disc, .at = {0, -0.5f, 0}, .spin = {0, 2, 0}, .kinematic = true});
    add_hero(s, hero_defaults(), v3(4, 0, 0));
    set_velocity(s, s->hero_body, v3(0, 0, -8));
    run_for(s, 10);
    assert_vec3_near(hero(s).position, v3(4 * cosf(20), 0.5f, -4 * sinf(20)), 0.05);
    assert_near(v3_length(hero(s).ground_velocity), 8, 0.1);
}

static void keeps_its_place_on_a_lift_that_jerks(void **state)
{
    stage *s = *state;
    plumb_body_id lift =
        add_solid(s, (solid){.shape = box(3, 1, 3), .at = {0, -0.5f, 0}, .kinematic = true});
    add_hero(s, hero_defaults(), v3_zero());
    run_for(s, 4);
    uint64_t seed = 5;
    for (int i = 0; i < 20; i++) {
        set_velocity(s, lift, i % 4 == 3 ? v3_zero() : random_point(&seed, 6));
        run_for(s, 0.4f);
        assert_vec3_near(v3_sub(hero(s).position, position_of(s, lift)), v3(0, 1, 0), 0.03);
    }
    assert_int_equal(s->landings, 0);
}

static void its_weight_tips_a_seesaw(void **state)
{
    stage *s = *state;
    add_floor(s);
    add_block(s, v3(-0.1f, 0, -1), v3(0.1f, 0.4f, 1));
    add_body(s, (solid){.shape = box(6, 0.2f, 1), .at = {0, 0.5f, 0}, .mass = 30}, body_defaults());
    add_hero(s, hero_defaults(), v3(2.5f, 0.6f, 0));
    run_for(s, 2);
    assert_true(hero(s).grounded);
    assert_between(hero(s).position.y, 0.7, 0.85);
}

static void passes_through_layers_outside_its_mask(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.collision_mask = ~(1u << 7);
    add_floor(s);
    add_solid(s, (solid){.shape = box(9, 9, 1), .at = {0, 0, -3}, .layer = 7});
    add_hero(s, def, v3_zero());
    hold_stick(s, 0, 1);
    run_for(s, 2);
    assert_vec3_near(hero(s).position, v3(0, 0.5f, -15.08f), 0.05);
}

static void lands_on_a_thin_mesh_from_any_speed(void **state)
{
    stage *s = *state;
    add_terrain(s, 4, 5, NULL, NULL);
    add_hero(s, hero_defaults(), v3_zero());
    uint64_t seed = 8;
    for (int i = 0; i < 30; i++) {
        teleport(s, s->hero_body, v3(0.3f, random_between(&seed, 1, 4), 0.1f));
        set_velocity(s, s->hero_body, v3(0, -random_between(&seed, 1, 200), 0));
        for (int j = 0; j < 60; j++) {
            step(s);
            assert_at_least(hero(s).position.y, 0.48);
        }
        assert_true(hero(s).grounded);
    }
}

static void comes_up_if_it_is_placed_partly_under_a_mesh(void **state)
{
    stage *s = *state;
    const float centers[] = {0.3f, 0, -0.2f, -0.45f};
    for (size_t i = 0; i < 2 * COUNT_OF(centers); i++) {
        restart(s, 60);
        plumb_character_def def = hero_defaults();
        def.height = i % 2 ? 1.8f : 1;
        add_terrain(s, 4, 5, NULL, NULL);
        add_hero(s, def, v3(0.1f, centers[i / 2] - def.height / 2, 0.2f));
        run_for(s, 1);
        assert_true(hero(s).grounded);
        assert_vec3_near(hero(s).position, v3(0.1f, def.height / 2, 0.2f), 0.05);
    }
}

static void walks_on_a_mesh_that_is_wound_the_wrong_way(void **state)
{
    stage *s = *state;
    add_terrain(s, 8, 5, NULL, NULL);
    set_gravity(s, v3(0, G, 0));
    add_hero(s, hero_defaults(), v3(0, -3, 0));
    hold_stick(s, 0, 0.3f);
    run_for(s, 4);
    assert_true(hero(s).grounded);
    assert_near(hero(s).position.y, -0.5, 0.015);
    assert_near(hero(s).velocity.z, -3, 0.01);
}

static void stays_put_on_a_planet_that_spins_and_flies(void **state)
{
    stage *s = *state;
    solid planet = {ball(6), .velocity = {9, -4, 2}, .spin = {0.3f, 0, 0.4f}, .kinematic = true};
    plumb_field_def field = {.size = sizeof field};
    assert_ok(plumb_field_get_def(s->world, s->field, &field));
    field.type = PLUMB_FIELD_SPHERE;
    field.frame = add_solid(s, planet);
    field.position = v3_zero();
    assert_ok(plumb_field_set_def(s->world, s->field, &field));
    add_hero(s, hero_defaults(), v3(0, 6, 0));
    plumb_vec3 arm = v3(0, 6.5f, 0);
    set_velocity(s, s->hero_body, v3_add(planet.velocity, v3_cross(planet.spin, arm)));
    run_for(s, 10);
    assert_vec3_near(v3_sub(hero(s).position, position_of(s, field.frame)),
                     quat_rotate(quat_of_turn(v3_scale(planet.spin, 10)), arm), 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(stands_still_up_to_its_limit_and_slides_beyond),
        STAGE_TEST(rests_against_the_foot_of_a_steep_slope),
        STAGE_TEST(snaps_over_a_ridge_only_as_its_settings_allow),
        STAGE_TEST(runs_level_off_a_cliff),
        STAGE_TEST(glides_over_a_meshs_inner_edges),
        STAGE_TEST(glides_over_the_seams_between_tiles),
        STAGE_TEST(spares_queries_on_open_ground_but_misses_nothing),
        STAGE_TEST(keeps_its_place_on_a_turntable),
        STAGE_TEST(keeps_its_place_on_a_lift_that_jerks),
        STAGE_TEST(its_weight_tips_a_seesaw),
        STAGE_TEST(passes_through_layers_outside_its_mask),
        STAGE_TEST(lands_on_a_thin_mesh_from_any_speed),
        STAGE_TEST(comes_up_if_it_is_placed_partly_under_a_mesh),
        STAGE_TEST(walks_on_a_mesh_that_is_wound_the_wrong_way),
        STAGE_TEST(stays_put_on_a_planet_that_spins_and_flies),
    };
    return run_on_every_stage(tests, COUNT_OF(tests));
}
