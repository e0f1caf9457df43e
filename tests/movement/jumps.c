/* The character's jumps, their timers and their events. */
#include "movement/stage.h"

/* How far above where it now is it gets before it stops rising. */
static float rise(stage *s)
{
    float start = hero(s).position.y;
    float highest = start;
    do {
        step(s);
        highest = pl_max(highest, hero(s).position.y);
    } while (hero(s).velocity.y > 0.01f);
    return highest - start;
}

static void stand_on_the_floor(stage *s, plumb_character_def def)
{
    add_floor(s);
    add_hero(s, def, v3_zero());
    run_for(s, 0.2f);
}

static void reaches_its_height_at_any_rate_and_gravity(void **state)
{
    stage *s = *state;
    uint64_t seed = 1;
    for (int i = 0; i < 12; i++) {
        restart(s, random_between(&seed, 30, 300));
        float g = random_between(&seed, 1.5f, 25);
        set_field(s, PLUMB_FIELD_UNIFORM, g);
        plumb_character_def def = hero_defaults();
        def.jump_height = random_between(&seed, 0.3f, 5);
        def.height = i % 2 ? 1.8f : 0;
        stand_on_the_floor(s, def);
        press_jump(s);
        assert_near(rise(s), def.jump_height, 0.005);

        float speed = sqrtf(2 * g * def.jump_height);
        run_for(s, speed / g + 0.2f);
        assert_int_equal(s->jumps, 1);
        assert_int_equal(s->landings, 1);
        assert_int_equal(s->last_landing.character.bits, s->hero.bits);
        assert_near(s->last_jump.value, speed, 1e-3);
        assert_near(s->last_landing.value, speed, g * s->dt + 0.03 * speed);
        assert_vec3_near(vector_out(s, s->last_landing.normal), v3(0, 1, 0), 2e-3);
    }
}

static void leaves_a_slope_halfway_between_up_and_its_normal(void **state)
{
    stage *s = *state;
    add_ramp(s, 20);
    add_hero(s, hero_defaults(), v3(0, 0.04f, 0));
    run_for(s, 0.5f);
    press_jump(s);
    step(s);
    plumb_vec3 launch = v3_add(hero(s).velocity, v3(0, G * s->dt / 2, 0));
    plumb_vec3 direction = v3(-sinf(10 * PL_DEGREE), cosf(10 * PL_DEGREE), 0);
    assert_vec3_near(launch, v3_scale(direction, sqrtf(4 * G)), 0.02);
}

static void air_jumps_top_up_a_rise_and_add_to_a_fall(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.air_jumps = 2;
    stand_on_the_floor(s, def);
    float launch = sqrtf(4 * G) - G * s->dt / 2;
    for (uint32_t i = 0; i < 2; i++) {
        press_jump(s);
        step(s);
        assert_near(hero(s).velocity.y, launch, 0.01);
        assert_int_equal(hero(s).air_jumps_left, 2 - i);
        run_for(s, 0.3f);
    }
    run_for(s, 0.6f);
    float falling = hero(s).velocity.y;
    assert_at_most(falling, -2);
    press_jump(s);
    step(s);
    assert_near(hero(s).velocity.y, falling + launch, 0.01);
    press_jump(s);
    run_for(s, 3);
    assert_int_equal(s->jumps, 3);
    assert_int_equal(hero(s).air_jumps_left, 2);
}

static void pressing_every_step_jumps_once_for_each_landing(void **state)
{
    stage *s = *state;
    restart(s, 500);
    stand_on_the_floor(s, hero_defaults());
    for (int i = 0; i < 1500; i++) {
        press_jump(s);
        step(s);
        assert_at_most(hero(s).position.y, 2.53);
    }
    assert_int_equal(s->jumps, 3);
    assert_int_equal(s->landings, 2);
}

static void run_off_a_ledge(stage *s, float rate, plumb_character_def def)
{
    restart(s, rate);
    add_block(s, v3(-5, -9, -6), v3(5, 0, 5));
    add_hero(s, def, v3_zero());
    hold_stick(s, 0, 1);
    do {
        step(s);
    } while (hero(s).grounded);
}

static void coyote_time_is_in_seconds_and_gives_a_full_jump(void **state)
{
    stage *s = *state;
    const float rates[] = {30, 240};
    plumb_character_def def = hero_defaults();
    def.coyote_time = 0.3f;
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        run_off_a_ledge(s, rates[i], def);
        run_for(s, 0.23f);
        press_jump(s);
        assert_near(rise(s), 2, 0.01);

        run_off_a_ledge(s, rates[i], def);
        run_for(s, 0.33f);
        press_jump(s);
        run_for(s, 0.2f);
        assert_int_equal(s->jumps, 0);
    }
}

static void walking_off_a_ledge_leaves_every_air_jump(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.air_jumps = 2;
    run_off_a_ledge(s, 60, def);
    for (int i = 0; i < 5; i++) {
        run_for(s, 0.3f);
        press_jump(s);
    }
    assert_int_equal(s->jumps, 2);
}

static void a_buffered_press_gives_a_full_jump_on_landing(void **state)
{
    stage *s = *state;
    const float rates[] = {30, 240};
    const float fall_time = sqrtf(2 * 5 / G);
    plumb_character_def def = hero_defaults();
    def.jump_buffer = 0.25f;
    for (size_t i = 0; i < 2 * COUNT_OF(rates); i++) {
        bool in_time = i % 2;
        restart(s, rates[i / 2]);
        add_floor(s);
        add_hero(s, def, v3(0, 5, 0));
        run_for(s, fall_time - (in_time ? 0.19f : 0.31f));
        press_jump(s);
        run_for(s, 0.5f);
        assert_int_equal(s->jumps, in_time);
        assert_near(hero(s).position.y + rise(s), in_time ? 2.5 : 0.5, 0.03);
    }
}

static void letting_go_cuts_a_jump_only_if_asked_to(void **state)
{
    stage *s = *state;
    const float cuts[] = {0, 0.5f, 1};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        restart(s, 240);
        plumb_character_def def = hero_defaults();
        def.jump_cut = cuts[i];
        stand_on_the_floor(s, def);
        press_jump(s);
        run_for(s, 0.2f);
        float left = 2.5f - hero(s).position.y;
        assert_ok(plumb_character_release_jump(s->world, s->hero));
        assert_near(rise(s), left * (1 - cuts[i]) * (1 - cuts[i]), 0.01);
    }
}

static void a_wall_jump_goes_out_and_up_and_refills_air_jumps(void **state)
{
    stage *s = *state;
    plumb_character_def def = hero_defaults();
    def.air_jumps = 1;
    def.air_acceleration = 0;
    add_block(s, v3(-1, -50, -9), v3(0, 50, 9));
    add_hero(s, def, v3(1.5f, 0, 0));
    set_velocity(s, s->hero_body, v3(-2, 0, 0));
    press_jump(s);
    run_for(s, 0.65f);
    assert_true(hero(s).on_steep);
    assert_int_equal(hero(s).air_jumps_left, 0);
    press_jump(s);
    step(s);
    assert_vec3_near(hero(s).velocity, v3(sqrtf(2 * G), sqrtf(2 * G), 0), 0.3);
    assert_int_equal(hero(s).air_jumps_left, 1);
}

static void a_ceiling_is_nothing_to_jump_off(void **state)
{
    stage *s = *state;
    add_block(s, v3(-9, 1.5f, -9), v3(9, 2, 9));
    add_hero(s, hero_defaults(), v3_zero());
    set_velocity(s, s->hero_body, v3(0, 8, 0));
    for (int i = 0; i < 30; i++) {
        press_jump(s);
        step(s);
        assert_at_most(hero(s).position.y, 1.01);
    }
    assert_int_equal(s->jumps, 0);
}

static void a_crevice_is_ground(void **state)
{
    stage *s = *state;
    add_ramp(s, 50);
    add_ramp(s, -50);
    add_hero(s, hero_defaults(), v3(0, 1, 0));
    run_for(s, 1);
    assert_int_equal(hero(s).support, PLUMB_SUPPORT_CREVICE);
    hold_stick(s, 0, 0.3f);
    run_for(s, 1);
    assert_vec3_near(hero(s).velocity, v3(0, 0, -3), 0.05);
    press_jump(s);
    assert_near(rise(s), 2, 0.02);
    assert_near(hero(s).position.x, 0, 0.03);
}

static void a_jump_is_relative_to_a_lift(void **state)
{
    stage *s = *state;
    const float speeds[] = {-8, 8};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        restart(s, 60);
        solid lift = {box(3, 1, 3), .at = {0, -0.5f, 0}, .velocity = {0, speeds[i], 0},
                      .kinematic = true};
        plumb_body_id id = add_solid(s, lift);
        add_hero(s, hero_defaults(), v3_zero());
        set_velocity(s, s->hero_body, lift.velocity);
        run_for(s, 0.5f);
        press_jump(s);
        run_for(s, sqrtf(4 / G));
        assert_near(hero(s).position.y - position_of(s, id).y, 3, 0.01);
        run_for(s, 1);
        assert_near(s->last_landing.value, sqrtf(4 * G), 0.25);
    }
}

static void the_game_can_throw_it(void **state)
{
    stage *s = *state;
    stand_on_the_floor(s, hero_defaults());
    set_velocity(s, s->hero_body, v3(2, 5, 0));
    assert_near(rise(s), 25 / (2 * G), 0.05);
    assert_int_equal(s->jumps, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(reaches_its_height_at_any_rate_and_gravity),
        STAGE_TEST(leaves_a_slope_halfway_between_up_and_its_normal),
        STAGE_TEST(air_jumps_top_up_a_rise_and_add_to_a_fall),
        STAGE_TEST(pressing_every_step_jumps_once_for_each_landing),
        STAGE_TEST(coyote_time_is_in_seconds_and_gives_a_full_jump),
        STAGE_TEST(walking_off_a_ledge_leaves_every_air_jump),
        STAGE_TEST(a_buffered_press_gives_a_full_jump_on_landing),
        STAGE_TEST(letting_go_cuts_a_jump_only_if_asked_to),
        STAGE_TEST(a_wall_jump_goes_out_and_up_and_refills_air_jumps),
        STAGE_TEST(a_ceiling_is_nothing_to_jump_off),
        STAGE_TEST(a_crevice_is_ground),
        STAGE_TEST(a_jump_is_relative_to_a_lift),
        STAGE_TEST(the_game_can_throw_it),
    };
    return run_on_every_stage(tests, COUNT_OF(tests));
}
