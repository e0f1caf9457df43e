/* The character's stick, its frame, and the up that it follows. */
#include "movement/stage.h"

static void accelerates_as_one_vector_up_to_top_speed(void **state)
{
    stage *s = *state;
    add_floor(s);
    add_hero(s, hero_defaults(), v3_zero());
    hold_stick(s, 3, 4);
    run_for(s, 0.5f);
    assert_vec3_near(hero(s).velocity, v3(3, 0, -4), 0.02);
    run_for(s, 1);
    assert_vec3_near(hero(s).velocity, v3(6, 0, -8), 0.02);
    hold_stick(s, 0.3f, 0.4f);
    run_for(s, 1);
    assert_vec3_near(hero(s).velocity, v3(3, 0, -4), 0.02);
    assert_vec3_near(hero(s).forward, v3(0, 0, -1), 1e-5);
}

static void steers_weakly_in_the_air_and_feels_drag(void **state)
{
    stage *s = *state;
    add_hero(s, hero_defaults(), v3_zero());
    hold_stick(s, 1, 0);
    run_for(s, 2);
    assert_vec3_near(hero(s).velocity, v3(2, -2 * G, 0), 0.01);

    plumb_character_def def = {.size = sizeof def};
    assert_ok(plumb_character_get_def(s->world, s->hero, &def));
    def.drag = 3;
    assert_ok(plumb_character_set_def(s->world, s->hero, &def));
    run_for(s, 4);
    assert_near(hero(s).velocity.y, -G / 3, 0.01);
}

static void keeps_speed_and_heading_every_way_on_a_slope(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.max_speed = 4;
    add_ramp(s, 22);
    add_hero(s, def, v3(0, 0.05f, 0));
    for (int i = 0; i < 8; i++) {
        float angle = (float)i * PL_PI / 4 + 0.2f;
        hold_stick(s, sinf(angle), cosf(angle));
        run_for(s, 0.75f);
        plumb_vec3 start = hero(s).position;
        run_for(s, 0.5f);
        plumb_vec3 moved = v3_sub(hero(s).position, start);
        assert_near(v3_length(moved), 2, 0.01);
        assert_at_most(degrees_between(v3(moved.x, 0, moved.z), v3(sinf(angle), 0, -cosf(angle))),
                       0.5);
    }
}

static plumb_vec3 heading_for(stage *s, plumb_quat frame, float right, float forward)
{
    plumb_quat rotation = quat_mul(s->frame.rotation, frame);
    assert_ok(plumb_character_set_frame(s->world, s->hero, &rotation));
    hold_stick(s, right, forward);
    step(s);
    return hero(s).velocity;
}

static void any_frame_gives_two_whole_axes(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.max_speed = 1;
    def.acceleration = 1000;
    add_floor(s);
    add_hero(s, def, v3_zero());
    run_for(s, 0.1f);
    plumb_quat turned_right = quat_about(v3(0, -1, 0), PL_PI / 2);
    for (int degrees = -90; degrees <= 90; degrees += 15) {
        plumb_quat pitch = quat_about(v3(1, 0, 0), (float)degrees * PL_DEGREE);
        assert_vec3_near(heading_for(s, quat_mul(turned_right, pitch), 0, 1), v3(1, 0, 0), 0.01);
    }
    uint64_t seed = 11;
    for (int i = 0; i < 50; i++) {
        plumb_quat frame = i == 0 ? quat_about(v3(0, 0, 1), PL_PI / 2) : random_rotation(&seed);
        plumb_vec3 right = heading_for(s, frame, 1, 0);
        assert_vec3_near(v3_cross(right, heading_for(s, frame, 0, 1)), v3(0, 1, 0), 0.02);
    }
    assert_ok(plumb_character_set_frame(s->world, s->hero, NULL));
    step(s);
    assert_vec3_near(hero(s).velocity, v3(0, 0, -1), 0.01);
}

static void walks_a_great_circle_above_orbital_speed(void **state)
{
    stage *s = *state;
    const float heights[] = {0, 1.8f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        restart(s, 60);
        plumb_character_def def = hero_defaults();
        def.height = heights[i];
        def.max_speed = 9;
        set_field(s, PLUMB_FIELD_SPHERE, G);
        add_solid(s, (solid){.shape = ball(3)});
        add_hero(s, def, v3(0, 3, 0));
        float radius = v3_length(hero(s).position);
        hold_stick(s, 0, 1);
        run_for(s, 1.5f);
        float degrees = 0;
        for (int j = 0; j < 600; j++) {
            plumb_vec3 before = hero(s).position;
            step(s);
            degrees += degrees_between(before, hero(s).position);
            assert_true(hero(s).grounded);
            assert_near(v3_length(hero(s).position), radius, 0.02);
            assert_near(hero(s).position.x, 0, 0.05);
        }
        assert_near(degrees * PL_DEGREE * radius / 10, 9, 0.15);
    }
}

static void stays_grounded_round_a_cube(void **state)
{
    stage *s = *state;
    set_field(s, PLUMB_FIELD_BOX, G);
    add_solid(s, (solid){.shape = box(10, 10, 10)});
    add_hero(s, hero_defaults(), v3(0, 5, 0));
    hold_stick(s, 0.4f, 0.9f);
    float walked = 0;
    for (int i = 0; i < 900; i++) {
        plumb_vec3 before = hero(s).position;
        step(s);
        walked += v3_distance(before, hero(s).position);
        assert_true(hero(s).grounded);
        plumb_vec3 outside = v3_max(v3_sub(v3_abs(hero(s).position), v3_all(5)), v3_zero());
        assert_between(v3_length(outside), 0.44, 0.62);
    }
    assert_between(walked, 135, 147);
}

static void a_flip_in_mid_jump_keeps_its_heading(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.height = 1.8f;
    add_floor(s);
    add_block(s, v3(-99, 6, -99), v3(99, 7, 99));
    add_hero(s, def, v3_zero());
    hold_stick(s, 0, 0.5f);
    press_jump(s);
    run_for(s, 0.3f);
    set_gravity(s, v3(0, G, 0));
    run_for(s, 2);
    assert_true(hero(s).grounded);
    assert_near(hero(s).position.y, 5.1, 0.01);
    assert_vec3_near(hero(s).up, v3(0, -1, 0), 1e-5);
    assert_vec3_near(hero(s).velocity, v3(0, 0, -5), 0.02);
}

static void a_tall_capsule_turns_onto_the_thin_wall_beside_it(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.radius = 0.25f;
    def.height = 2;
    add_floor(s);
    add_block(s, v3(0.25f, 0, -9), v3(0.3f, 9, 9));
    add_hero(s, def, v3_zero());
    run_for(s, 0.2f);
    set_gravity(s, v3(G, 0, 0));
    run_for(s, 1);
    assert_true(hero(s).grounded);
    assert_vec3_near(hero(s).position, v3(-0.75f, 1, 0), 0.03);
    plumb_pose pose;
    assert_ok(plumb_character_read_pose(s->world, s->hero, 0.5f, &pose));
    assert_vec3_near(vector_out(s, quat_rotate(pose.rotation, v3(0, 1, 0))), v3(-1, 0, 0), 1e-4);
    assert_vec3_near(vector_out(s, quat_rotate(pose.rotation, v3(0, 0, -1))), v3(0, 0, -1), 1e-4);
}

static void keeps_its_up_and_its_stick_with_no_gravity(void **state)
{
    stage *s = *state;
    set_gravity(s, v3(-G, 0, 0));
    add_hero(s, hero_defaults(), v3_zero());
    set_gravity(s, v3_zero());
    hold_stick(s, 0, 1);
    press_jump(s);
    run_for(s, 3);
    assert_vec3_near(hero(s).up, v3(1, 0, 0), 1e-5);
    assert_vec3_near(hero(s).velocity, v3(0, 0, -3), 0.01);
    assert_int_equal(s->jumps, 0);
}

static void stays_sane_through_a_planets_centre(void **state)
{
    stage *s = *state;
    set_field(s, PLUMB_FIELD_SPHERE, G);
    add_hero(s, hero_defaults(), v3(0, -0.5f, 0));
    for (int i = 0; i < 400; i++) {
        if (i == 100) {
            teleport(s, s->hero_body, v3(0, 2, 0));
        }
        step(s);
        assert_at_most(v3_length(hero(s).position), 3);
        assert_near(v3_length(v3_cross(hero(s).up, hero(s).forward)), 1, 1e-4);
    }
}

static void comes_gently_out_of_a_wall(void **state)
{
    stage *s = *state;
    add_floor(s);
    add_block(s, v3(-0.6f, 0, -9), v3(9, 9, 9));
    add_hero(s, hero_defaults(), v3(0, 1, 0));
    for (int i = 0; i < 180; i++) {
        step(s);
        assert_at_most(v3_length(hero(s).velocity), 8);
    }
    assert_true(hero(s).grounded);
    assert_between(hero(s).position.x, -3, -1.07);
    assert_near(hero(s).position.y, 0.5, 0.025);
}

static void pushes_bodies_and_is_pushed(void **state)
{
    stage *s = *state;
    add_floor(s);
    solid crate = {.shape = box(1.5f, 1.5f, 1.5f), .at = {0, 0.75f, -2}, .mass = 20};
    plumb_body_id pushed = add_body(s, crate, body_defaults());
    add_hero(s, hero_defaults(), v3_zero());
    hold_stick(s, 0, 0.2f);
    run_for(s, 3);
    assert_at_most(position_of(s, pushed).z, -5.5);

    hold_stick(s, 0, 0);
    run_for(s, 3);
    plumb_vec3 beside = v3_add(hero(s).position, v3(-3, 1, 0));
    add_solid(s, (solid){box(1, 2.8f, 1), .at = beside, .velocity = {2, 0, 0}, .kinematic = true});
    run_for(s, 3);
    assert_near(hero(s).position.x, 4, 0.1);
}

static void sleeps_when_idle_and_wakes_at_once(void **state)
{
    stage *s = *state;
    plumb_body_id ground = add_floor(s);
    add_hero(s, hero_defaults(), v3_zero());
    run_for(s, 3);
    uint32_t queries = costs_so_far().queries;
    run_for(s, 1);
    assert_int_equal(costs_so_far().queries, queries);
    assert_true(hero(s).grounded);

    hold_stick(s, 0, 0.002f); /* far slower than a host lets a body sleep at */
    run_for(s, 5);
    assert_near(hero(s).position.z, -0.1, 0.002);

    hold_stick(s, 0, 0);
    run_for(s, 3);
    remove_solid(s, ground);
    run_for(s, 1);
    assert_near(hero(s).velocity.y, -G, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(accelerates_as_one_vector_up_to_top_speed),
        STAGE_TEST(steers_weakly_in_the_air_and_feels_drag),
        STAGE_TEST(keeps_speed_and_heading_every_way_on_a_slope),
        STAGE_TEST(any_frame_gives_two_whole_axes),
        STAGE_TEST(walks_a_great_circle_above_orbital_speed),
        STAGE_TEST(stays_grounded_round_a_cube),
        STAGE_TEST(a_flip_in_mid_jump_keeps_its_heading),
        STAGE_TEST(a_tall_capsule_turns_onto_the_thin_wall_beside_it),
        STAGE_TEST(keeps_its_up_and_its_stick_with_no_gravity),
        STAGE_TEST(stays_sane_through_a_planets_centre),
        STAGE_TEST(comes_gently_out_of_a_wall),
        STAGE_TEST(pushes_bodies_and_is_pushed),
        STAGE_TEST(sleeps_when_idle_and_wakes_at_once),
    };
    return run_on_every_stage(tests, COUNT_OF(tests));
}
