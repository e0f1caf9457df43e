/* Steps and stairs, with no ramp. */
#include "movement/stage.h"

typedef struct flight {
    float rate, speed, rise, tread, radius, height;
} flight;

/* Walks until it has passed `z`, never leaving the ground. Returns the seconds that took. */
static float walk_past(stage *s, float forward, float z, float highest)
{
    hold_stick(s, 0, forward);
    int steps = 0;
    for (; (z - hero(s).position.z) * forward < 0; steps++) {
        step(s);
        assert_true(hero(s).grounded);
        assert_at_most(hero(s).position.y, highest);
        assert_near(hero(s).position.x, 0, 0.05);
        assert_at_most((float)steps * s->dt, 30);
    }
    return (float)steps * s->dt;
}

static void walks_up_and_down_stairs_at_speed(void **state)
{
    stage *s = *state;
    const flight flights[] = {
        {60, 2, 0.2f, 0.3f, 0.5f, 0},     {60, 10, 0.2f, 0.3f, 0.5f, 0},
        {30, 6, 0.18f, 0.28f, 0.5f, 0},   {240, 1, 0.29f, 0.3f, 0.5f, 0},
        {60, 4, 0.3f, 1, 0.5f, 0},        {60, 5, 0.18f, 0.28f, 0.3f, 1.8f},
        {90, 2, 0.28f, 0.4f, 0.2f, 1.7f}, {60, 8, 0.05f, 0.5f, 0.4f, 1.8f},
    };
    for (size_t i = 0; i < COUNT_OF(flights); i++) {
        flight f = flights[i];
        restart(s, f.rate);
        add_floor(s);
        for (int n = 0; n < 8; n++) {
            add_block(s, v3(-2, f.rise * (float)n, -40),
                      v3(2, f.rise * (float)(n + 1), -f.tread * (float)n));
        }
        plumb_character_def def = hero_defaults();
        def.max_speed = f.speed;
        def.acceleration = 50;
        def.radius = f.radius;
        def.height = f.height;
        add_hero(s, def, v3(0, 0, 2));
        float standing = hero(s).position.y;
        float top = standing + 8 * f.rise;
        float run = 8 * f.tread + 4;
        assert_at_most(walk_past(s, 1, 2 - run, top + 0.07f), 1.35f * run / f.speed + 0.1f);
        assert_near(hero(s).position.y, top, 0.01);
        assert_at_most(walk_past(s, -1, 2, top + 0.07f), 1.1f * run / f.speed + 0.5f);
        assert_near(hero(s).position.y, standing, 0.01);
    }
}

static void is_stopped_by_a_step_that_is_too_high_at_any_speed(void **state)
{
    stage *s = *state;
    const float limits[] = {0.1f, 0.3f, 0.6f};
    const float speeds[] = {1, 10};
    for (size_t i = 0; i < 2 * COUNT_OF(limits); i++) {
        restart(s, 60);
        plumb_character_def def = hero_defaults();
        def.step_height = limits[i / 2];
        def.max_speed = speeds[i % 2];
        add_floor(s);
        float first = def.step_height - 0.02f;
        add_block(s, v3(-2, 0, -40), v3(2, first, -1));
        add_block(s, v3(-2, 0, -40), v3(2, first + def.step_height + 0.04f, -3 - def.max_speed));
        add_hero(s, def, v3_zero());
        hold_stick(s, 0, 1);
        for (int j = 0; j < 360; j++) {
            step(s);
            assert_at_most(hero(s).position.y, 0.57f + first);
        }
        assert_near(hero(s).position.y, 0.5f + first, 0.01);
        assert_near(hero(s).position.z, -2.6f - def.max_speed, 0.11);
    }
}

static void stands_still_halfway_up_a_step(void **state)
{
    stage *s = *state;
    add_floor(s);
    add_block(s, v3(-2, 0, -9), v3(2, 0.25f, 0));
    add_hero(s, hero_defaults(), v3(0, 0.17f, 0.3f));
    run_for(s, 0.5f);
    plumb_vec3 start = hero(s).position;
    run_for(s, 3);
    assert_true(hero(s).grounded);
    assert_vec3_near(hero(s).position, start, 0.002);
    assert_near(start.z, 0.3, 0.03);
}

/* Three steps of 0.25 m that rise toward -Z, each over one cell of a mesh. */
static float bevelled_steps(void *context, float x, float z)
{
    (void)context;
    (void)x;
    return 0.25f * pl_clamp(floorf(-z / 1.5f + 0.01f), 0, 3);
}

static void crosses_bevelled_steps_of_a_mesh(void **state)
{
    stage *s = *state;
    const float bevels[] = {0.1f, 0.25f};
    for (size_t i = 0; i < COUNT_OF(bevels); i++) {
        restart(s, 60);
        plumb_character_def def = hero_defaults();
        def.max_speed = 1.5f;
        add_terrain(s, (uint32_t)(14.01f / bevels[i]), bevels[i], bevelled_steps, NULL);
        add_hero(s, def, v3_zero());
        assert_at_most(walk_past(s, 1, -6, 1.3f), 4.6);
        assert_near(hero(s).position.y, 1.25, 0.01);
        assert_at_most(walk_past(s, -1, 0, 1.3f), 4.6);
    }
}

static void keeps_its_heading_across_stairs_at_a_slant(void **state)
{
    stage *s = *state;
    add_floor(s);
    for (int n = 0; n < 6; n++) {
        add_block(s, v3(-40, 0, -40), v3(40, 0.25f * (float)(n + 1), -0.4f * (float)n));
    }
    plumb_character_def def = hero_defaults();
    def.max_speed = 3;
    add_hero(s, def, v3(0, 0, 1));
    hold_stick(s, 0.96f, 0.28f);
    run_for(s, 5);
    plumb_vec3 moved = v3_sub(hero(s).position, v3(0, 2, 1));
    assert_near(moved.y, 0, 0.01);
    assert_at_most(degrees_between(moved, v3(0.96f, 0, -0.28f)), 1);
    assert_int_equal(s->landings, 0);
}

static void steps_from_a_slope_and_across_a_gap(void **state)
{
    stage *s = *state;
    add_ramp(s, 20);
    float ramp_height = 2 * tanf(20 * PL_DEGREE);
    add_block(s, v3(2, 0, -2), v3(2.6f, ramp_height + 0.27f, 2));
    add_block(s, v3(2.6f, 0, -2), v3(3.2f, ramp_height + 0.5f, 2));
    add_block(s, v3(3.35f, 0, -2), v3(9, ramp_height + 0.75f, 2));
    plumb_character_def def = hero_defaults();
    def.max_speed = 1;
    add_hero(s, def, v3(0, 0.04f, 0));
    hold_stick(s, 1, 0);
    run_for(s, 3.9f);
    assert_between(hero(s).position.x, 3.5, 3.9);
    assert_near(hero(s).position.y, ramp_height + 1.25f, 0.01);
}

static void does_not_climb_a_wall_of_low_blocks_or_squeeze_under_a_lintel(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.radius = 0.2f;
    def.height = 1.7f;
    add_floor(s);
    for (int n = 0; n < 8; n++) {
        add_block(s, v3(-2, 0.25f * (float)n, -2), v3(2, 0.25f * (float)(n + 1), -1));
    }
    add_block(s, v3(-2, 0, 1), v3(2, 0.25f, 9));
    add_block(s, v3(-2, 1.8f, 0), v3(2, 2.5f, 9));
    add_hero(s, def, v3(0, 0, -0.5f));
    for (int i = 0; i < 240; i++) {
        hold_stick(s, 0, i < 120 ? 0.3f : -0.3f);
        step(s);
        assert_between(hero(s).position.y, 0.84, i < 120 ? 0.86 : 0.96);
        assert_between(hero(s).position.z, -0.81, 0.85);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(walks_up_and_down_stairs_at_speed),
        STAGE_TEST(is_stopped_by_a_step_that_is_too_high_at_any_speed),
        STAGE_TEST(stands_still_halfway_up_a_step),
        STAGE_TEST(crosses_bevelled_steps_of_a_mesh),
        STAGE_TEST(keeps_its_heading_across_stairs_at_a_slant),
        STAGE_TEST(steps_from_a_slope_and_across_a_gap),
        STAGE_TEST(does_not_climb_a_wall_of_low_blocks_or_squeeze_under_a_lintel),
    };
    return run_on_every_stage(tests, COUNT_OF(tests));
}
