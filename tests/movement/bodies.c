/* Rigid bodies under the fields: falling, orbiting, sleeping and waking. */
#include "movement/stage.h"

static const uint32_t sleepy_modes[] = {PLUMB_SLEEP_REST, PLUMB_SLEEP_FLOAT};

static plumb_body_id add_crate(stage *s, plumb_vec3 at, uint32_t sleep)
{
    plumb_body_def def = body_defaults();
    def.sleep = sleep;
    return add_body(s, (solid){.shape = box(1, 1, 1), .at = at, .mass = 20}, def);
}

static void run_until(stage *s, plumb_body_id body, uint32_t activity)
{
    for (int i = 0; i < 600 && activity_of(s, body) != activity; i++) {
        step(s);
    }
    assert_int_equal(activity_of(s, body), activity);
}

static void gains_scaled_gravity_whatever_its_mass(void **state)
{
    stage *s = *state;
    const float scales[] = {1, 0.25f, -2, 0};
    plumb_body_id balls[COUNT_OF(scales)];
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        plumb_body_def def = body_defaults();
        def.gravity_scale = scales[i];
        solid sphere = {.shape = ball(0.5f), .at = {3 * (float)i, 0, 0}, .mass = 1 + 99 * (float)i};
        balls[i] = add_body(s, sphere, def);
    }
    run_for(s, 1);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        assert_vec3_near(velocity_of(s, balls[i]), v3(0, -G * scales[i], 0), 1e-3);
    }
}

static void drag_follows_its_equation_at_any_rate(void **state)
{
    stage *s = *state;
    const float rates[] = {20, 240};
    const float drags[] = {0.5f, 4, 500};
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(drags); i++) {
        restart(s, rates[i % 2]);
        plumb_body_def def = body_defaults();
        def.drag = drags[i / 2];
        plumb_body_id stone =
            add_body(s, (solid){.shape = ball(0.5f), .mass = 1, .velocity = {6, 0, 0}}, def);
        run_for(s, 3);
        float left = expf(-3 * def.drag);
        assert_vec3_near(velocity_of(s, stone), v3(6 * left, -G / def.drag * (1 - left), 0), 2e-3);
    }
}

static void keeps_a_circular_orbit(void **state)
{
    stage *s = *state;
    set_field(s, PLUMB_FIELD_SPHERE, G);
    solid moon = {.shape = ball(1), .at = {20, 0, 0}, .velocity = {0, 0, sqrtf(20 * G)}, .mass = 5};
    plumb_body_id id = add_body(s, moon, body_defaults());
    for (int i = 0; i < 1200; i++) {
        step(s);
        assert_near(v3_length(position_of(s, id)), 20, 0.2);
    }
}

static void sleepers_round_a_planet_cost_nothing(void **state)
{
    stage *s = *state;
    set_field(s, PLUMB_FIELD_SPHERE, G);
    add_solid(s, (solid){.shape = ball(15)});
    plumb_body_id crates[12];
    for (size_t i = 0; i < COUNT_OF(crates); i++) {
        plumb_vec3 turn = v3_scale(v3(0.6f, 0, 0.8f), 0.5f * (float)i);
        plumb_vec3 at = quat_rotate(quat_of_turn(turn), v3(0, 16, 0));
        solid crate = {.shape = box(1, 1, 1), .at = at, .turn = turn, .mass = 20};
        crates[i] = add_body(s, crate, body_defaults());
    }
    run_for(s, 8);
    assert_int_equal(costs_so_far().queries, 0);
    stage_costs before = costs_so_far();
    run_for(s, 1);
    stage_costs after = costs_so_far();
    assert_memory_equal(&before, &after, sizeof before);
    for (size_t i = 0; i < COUNT_OF(crates); i++) {
        assert_int_equal(activity_of(s, crates[i]), PLUMB_BODY_ASLEEP);
        assert_near(v3_length(position_of(s, crates[i])), 15.5, 0.03);
    }
}

static void floats_after_its_delay_and_then_sleeps(void **state)
{
    stage *s = *state;
    add_floor(s);
    plumb_body_def def = body_defaults();
    def.sleep = PLUMB_SLEEP_FLOAT;
    def.float_delay = 3;
    plumb_body_id crate =
        add_body(s, (solid){.shape = box(1, 1, 1), .at = {0, 0.5f, 0}, .mass = 20}, def);
    for (int i = 0; i < 175; i++) {
        step(s);
        assert_int_equal(activity_of(s, crate), PLUMB_BODY_AWAKE);
    }
    run_for(s, 0.3f);
    assert_int_equal(activity_of(s, crate), PLUMB_BODY_FLOATING);
    uint32_t accelerated = costs_so_far().bodies_accelerated;
    run_until(s, crate, PLUMB_BODY_ASLEEP);
    assert_int_equal(costs_so_far().bodies_accelerated, accelerated);
}

static void never_sleeps_if_told_not_to(void **state)
{
    stage *s = *state;
    add_floor(s);
    plumb_body_id crate = add_crate(s, v3(0, 0.5f, 0), PLUMB_SLEEP_NEVER);
    for (int i = 0; i < 300; i++) {
        step(s);
        assert_int_equal(activity_of(s, crate), PLUMB_BODY_AWAKE);
    }
}

static void wakes_when_small_changes_add_up(void **state)
{
    stage *s = *state;
    const uint32_t states[] = {PLUMB_BODY_ASLEEP, PLUMB_BODY_ASLEEP, PLUMB_BODY_FLOATING};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        restart(s, 60);
        add_floor(s);
        plumb_body_id crate = add_crate(s, v3(0, 0.5f, 0), sleepy_modes[i > 0]);
        run_until(s, crate, states[i]);
        int percent = 0;
        while (percent < 20 && activity_of(s, crate) == states[i]) {
            set_gravity(s, v3(0.01f * G * (float)++percent, -G, 0));
            step(s);
        }
        assert_between(percent, 2, 5);
        assert_int_equal(activity_of(s, crate), PLUMB_BODY_AWAKE);
    }
}

static void a_stack_falls_however_its_support_goes(void **state)
{
    stage *s = *state;
    enum { REMOVED, TELEPORTED, DRIVEN_AWAY, WAYS };
    const uint32_t states[] = {PLUMB_BODY_ASLEEP, PLUMB_BODY_ASLEEP, PLUMB_BODY_FLOATING};
    for (size_t i = 0; i < WAYS * COUNT_OF(states); i++) {
        restart(s, 60);
        size_t way = i / COUNT_OF(states);
        uint32_t mode = sleepy_modes[i % COUNT_OF(states) > 0];
        solid slab = {.shape = box(4, 1, 4), .at = {0, -0.5f, 0}, .kinematic = way == DRIVEN_AWAY};
        plumb_body_id shelf = add_solid(s, slab);
        add_crate(s, v3(0, 0.5f, 0), mode);
        plumb_body_id top = add_crate(s, v3(0, 1.5f, 0), mode);
        run_until(s, top, states[i % COUNT_OF(states)]);
        if (way == REMOVED) {
            remove_solid(s, shelf);
        } else if (way == TELEPORTED) {
            teleport(s, shelf, v3(20, 0, 0));
        } else {
            set_velocity(s, shelf, v3(0, -20, 0));
        }
        run_for(s, 1);
        assert_near(1.5f - position_of(s, top).y, G / 2, 0.45);
    }
}

static void weak_gravity_never_freezes_it(void **state)
{
    stage *s = *state;
    const float strengths[] = {0.2f, 0.004f};
    for (size_t i = 0; i < 2 * COUNT_OF(strengths); i++) {
        restart(s, 60);
        float g = strengths[i / 2];
        set_field(s, PLUMB_FIELD_UNIFORM, g);
        plumb_body_id crate = add_crate(s, v3_zero(), sleepy_modes[i % 2]);
        set_velocity(s, crate, v3(0, 3 * g, 0)); /* so that it passes through a standstill */
        run_for(s, 10);
        assert_near(position_of(s, crate).y, 30 * g - 50 * g, 0.5 * g);
    }
}

static void drifts_on_with_no_gravity(void **state)
{
    stage *s = *state;
    set_field(s, PLUMB_FIELD_SPHERE, 0);
    plumb_body_id crate = add_crate(s, v3_zero(), PLUMB_SLEEP_REST);
    set_velocity(s, crate, v3(0.02f, 0, 0));
    run_for(s, 10);
    assert_vec3_near(position_of(s, crate), v3(0.2f, 0, 0), 0.005);
}

static plumb_vec3 drawn_at(const stage *s, plumb_body_id body, float blend)
{
    plumb_pose pose;
    assert_ok(plumb_body_read_poses(s->world, &body, 1, blend, &pose));
    return point_out(s, pose.position);
}

static void poses_span_each_step_until_it_sleeps(void **state)
{
    stage *s = *state;
    add_floor(s);
    plumb_body_id crate = add_crate(s, v3(0, 3, 0), PLUMB_SLEEP_REST);
    for (int i = 0; i < 300; i++) {
        plumb_vec3 before = position_of(s, crate);
        step(s);
        plumb_vec3 after = position_of(s, crate);
        assert_vec3_near(drawn_at(s, crate, 0), before, 2e-5);
        assert_vec3_near(drawn_at(s, crate, 0.25f), v3_lerp(before, after, 0.25f), 2e-5);
        assert_vec3_near(drawn_at(s, crate, 1), after, 2e-5);
    }
    assert_int_equal(activity_of(s, crate), PLUMB_BODY_ASLEEP);
    teleport(s, crate, v3(9, 9, 9));
    assert_vec3_near(drawn_at(s, crate, 0), v3(9, 9, 9), 2e-5);
    run_for(s, 0.5f);
    assert_at_most(position_of(s, crate).y, 8);
}

static void any_order_of_adding_and_releasing_keeps_each_bodys_settings(void **state)
{
    stage *s = *state;
    uint64_t seed = 3;
    plumb_body_id ids[100];
    bool added[COUNT_OF(ids)] = {0};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        ids[i] = add_solid(s, (solid){.shape = ball(0.4f), .at = {(float)i, 0, 0}, .mass = 1});
    }
    for (int round = 0; round < 2000; round++) {
        uint32_t i = random_below(&seed, COUNT_OF(ids));
        plumb_body_def def = body_defaults();
        def.gravity_scale = (float)i;
        assert_ok(added[i] ? plumb_body_release(s->world, ids[i])
                           : plumb_body_add(s->world, ids[i], &def));
        added[i] = !added[i];
    }
    step(s);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_near(velocity_of(s, ids[i]).y, added[i] ? -G * s->dt * (float)i : 0, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(gains_scaled_gravity_whatever_its_mass),
        STAGE_TEST(drag_follows_its_equation_at_any_rate),
        STAGE_TEST(keeps_a_circular_orbit),
        STAGE_TEST(sleepers_round_a_planet_cost_nothing),
        STAGE_TEST(floats_after_its_delay_and_then_sleeps),
        STAGE_TEST(never_sleeps_if_told_not_to),
        STAGE_TEST(wakes_when_small_changes_add_up),
        STAGE_TEST(a_stack_falls_however_its_support_goes),
        STAGE_TEST(weak_gravity_never_freezes_it),
        STAGE_TEST(drifts_on_with_no_gravity),
        STAGE_TEST(poses_span_each_step_until_it_sleeps),
        STAGE_TEST(any_order_of_adding_and_releasing_keeps_each_bodys_settings),
    };
    return run_on_every_stage(tests, COUNT_OF(tests));
}
