/* The solver hook. Callbacks only take notes, since they may run on the host's threads. */
#include "conformance/rig.h"

enum { MOST_GROUPS = 3, MOST_BODIES = 160 };

typedef struct notes {
    uint32_t calls, out_of_turn;
    plumb_body_velocity first_seen[MOST_BODIES];
} notes;

/* Makes each group's bodies share their mean velocity, as if they were equal and welded. */
typedef struct weld {
    plumb_solver_group groups[MOST_GROUPS];
    notes seen[MOST_GROUPS];
} weld;

static void solve_weld(void *context, uint32_t group, uint32_t iteration,
                       plumb_body_velocity *velocities)
{
    weld *w = context;
    notes *seen = &w->seen[group];
    seen->out_of_turn += iteration != seen->calls++;
    uint32_t count = w->groups[group].count;
    plumb_body_velocity mean = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (iteration == 0) {
            seen->first_seen[i] = velocities[i];
        }
        mean.linear = v3_add_scaled(mean.linear, velocities[i].linear, 1 / (float)count);
        mean.angular = v3_add_scaled(mean.angular, velocities[i].angular, 1 / (float)count);
    }
    for (uint32_t i = 0; i < count; i++) {
        velocities[i] = mean;
    }
}

static void set_weld(rig *r, weld *w, const plumb_body_id *bodies, uint32_t group_count)
{
    if (!r->host->set_solver_hook) {
        skip();
        return;
    }
    /* The host must copy these: they are spoilt before it steps. */
    weld lent = *w;
    plumb_body_id ids[MOST_BODIES];
    uint32_t count = w->groups[group_count - 1].first + w->groups[group_count - 1].count;
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = bodies[i];
    }
    plumb_solver_hook hook = {ids, lent.groups, count, group_count, w, solve_weld};
    assert_int_equal(HOST(r->host, set_solver_hook, &hook), 1);
    *(volatile uint32_t *)&ids[0].bits = 0;
    *(volatile uint32_t *)&lent.groups[0].count = 0;
}

static void step_weld(rig *r, weld *w)
{
    for (int group = 0; group < MOST_GROUPS; group++) {
        w->seen[group].calls = 0;
    }
    run(r, 1);
    for (int group = 0; group < MOST_GROUPS; group++) {
        assert_int_equal(w->seen[group].out_of_turn, 0);
    }
}

static void add_row(rig *r, plumb_body_id *bodies, int count, float spacing)
{
    for (int i = 0; i < count; i++) {
        bodies[i] =
            add(r, box_part(1, 1, 1), PLUMB_MOTION_DYNAMIC, v3(spacing * (float)i, 0.5f, 0));
    }
}

static void it_runs_after_forces_and_before_anything_moves(void **state)
{
    rig *r = *state;
    plumb_body_id bodies[4];
    add_row(r, bodies, 4, 5);
    weld w = {.groups = {{0, 1}, {1, 3}}};
    set_weld(r, &w, bodies, 2);
    HOST(r->host, set_velocity, bodies[2], &(plumb_body_velocity){{0, 0, 3}, {6, 0, 0}});
    HOST(r->host, accelerate, &bodies[3], &(plumb_vec3){0, 9 / DT, 0}, 1);
    step_weld(r, &w);

    assert_vec3_near(w.seen[1].first_seen[0].linear, v3_zero(), 0);
    assert_vec3_near(w.seen[1].first_seen[1].linear, v3(0, 0, 3), 1e-5);
    assert_vec3_near(w.seen[1].first_seen[1].angular, v3(6, 0, 0), 1e-5);
    assert_vec3_near(w.seen[1].first_seen[2].linear, v3(0, 9, 0), 1e-5);
    for (int i = 1; i < 4; i++) {
        plumb_body_state after = state_of(r->host, bodies[i]);
        assert_vec3_near(after.velocity, v3(0, 3, 1), 1e-4);
        assert_vec3_near(after.spin, v3(2, 0, 0), 1e-4);
        assert_vec3_near(after.center, v3(5.0f * (float)i, 0.5f + 3 * DT, DT), 1e-5);
    }
    assert_true(v3_is_zero(state_of(r->host, bodies[0]).velocity));
    for (int step = 0; step < 3; step++) {
        step_weld(r, &w);
        assert_at_least(w.seen[0].calls, 4);
        assert_int_equal(w.seen[0].calls, w.seen[1].calls);
    }
}

/* Only a hook that takes turns with the contacts can hand one body's weight to another's floor. */
static void it_is_solved_together_with_contacts(void **state)
{
    rig *r = *state;
    add_floor(r);
    plumb_part cube = box_part(1, 1, 1);
    plumb_engine_body_def def = body_def(&cube, PLUMB_MOTION_DYNAMIC, v3(0, 0.5f, 0));
    def.upright = 1;
    plumb_body_id bodies[] = {add_def(r, &def), add(r, cube, PLUMB_MOTION_DYNAMIC, v3(3, 5, 0))};
    weld w = {.groups = {{0, 2}}};
    set_weld(r, &w, bodies, 1);
    for (int step = 0; step < 60; step++) {
        HOST(r->host, accelerate, &bodies[1], &(plumb_vec3){0, -EARTH_GRAVITY, 0}, 1);
        step_weld(r, &w);
    }
    assert_near(state_of(r->host, bodies[1]).center.y, 5, 0.01);
}

static void a_group_sleeps_and_wakes_together(void **state)
{
    rig *r = *state;
    plumb_body_id bodies[4];
    add_row(r, bodies, 4, 5);
    weld w = {.groups = {{0, 3}, {3, 1}}};
    for (int step = 0; step < 150; step++) {
        set_weld(r, &w, bodies, 2);
        HOST(r->host, wake, &bodies[2], 1);
        step_weld(r, &w);
        assert_true(state_of(r->host, bodies[0]).awake && state_of(r->host, bodies[1]).awake);
    }
    assert_int_equal(state_of(r->host, bodies[3]).awake, 0);
    assert_int_equal(w.seen[1].calls, 0);

    let_sleep(r);
    w.seen[0].out_of_turn = 0;
    step_weld(r, &w);
    assert_int_equal(w.seen[0].calls, 0);
    HOST(r->host, set_velocity, bodies[1], &(plumb_body_velocity){.linear = {0, 3, 0}});
    step_weld(r, &w);
    assert_int_equal(HOST(r->host, list_awake, NULL, 0), 3);
    assert_vec3_near(state_of(r->host, bodies[0]).velocity, v3(0, 1, 0), 1e-4);
}

static void it_can_be_replaced_and_cleared(void **state)
{
    rig *r = *state;
    plumb_body_id bodies[3];
    add_row(r, bodies, 3, 5);
    weld three = {.groups = {{0, 1}, {1, 1}, {2, 1}}};
    weld one = {.groups = {{0, 3}}};
    set_weld(r, &three, bodies, 3);
    set_weld(r, &one, bodies, 1);
    step_weld(r, &one);
    assert_int_equal(three.seen[0].calls + three.seen[1].calls + three.seen[2].calls, 0);
    assert_int_equal(one.seen[1].calls + one.seen[2].calls, 0);
    assert_int_not_equal(one.seen[0].calls, 0);

    assert_int_equal(HOST(r->host, set_solver_hook, NULL), 1);
    step_weld(r, &one);
    assert_int_equal(one.seen[0].calls, 0);
}

static void a_removed_body_drops_out_of_its_group(void **state)
{
    rig *r = *state;
    plumb_body_id bodies[4];
    add_row(r, bodies, 4, 5);
    weld w = {.groups = {{0, 3}, {3, 1}}};
    set_weld(r, &w, bodies, 2);
    HOST(r->host, set_velocity, bodies[0], &(plumb_body_velocity){.linear = {0, 3, 0}});
    step_weld(r, &w);
    remove_body(r, bodies[0]);
    remove_body(r, bodies[3]);
    step_weld(r, &w);
    assert_true(v3_is_zero(w.seen[0].first_seen[0].linear));
    assert_vec3_near(w.seen[0].first_seen[2].linear, v3(0, 1, 0), 1e-4);
    assert_int_equal(w.seen[1].calls, 0);
}

/* An engine may share a large island among its threads. */
static void it_works_in_a_large_island(void **state)
{
    rig *r = *state;
    r->subject->destroy(r->world);
    *r = rig_open(r->subject, 4);
    add(r, box_part(400, 1, 4), PLUMB_MOTION_STATIC, v3(0, -0.5f, 0));
    plumb_body_id bodies[MOST_BODIES];
    add_row(r, bodies, MOST_BODIES, 1);
    weld w = {.groups = {{0, MOST_BODIES / 2}, {MOST_BODIES / 2, MOST_BODIES / 2}}};
    set_weld(r, &w, bodies, 2);
    HOST(r->host, set_velocity, bodies[7], &(plumb_body_velocity){.linear = {0, 80, 0}});
    step_weld(r, &w);
    assert_at_least(w.seen[0].calls, 4);
    assert_int_equal(w.seen[0].calls, w.seen[1].calls);
    assert_vec3_near(state_of(r->host, bodies[40]).velocity, v3(0, 1, 0), 0.02);
}

int run_hook_tests(void *subject)
{
    const struct CMUnitTest hook[] = {
        RIG_TEST(it_runs_after_forces_and_before_anything_moves),
        RIG_TEST(it_is_solved_together_with_contacts),
        RIG_TEST(a_group_sleeps_and_wakes_together),
        RIG_TEST(it_can_be_replaced_and_cleared),
        RIG_TEST(a_removed_body_drops_out_of_its_group),
        RIG_TEST(it_works_in_a_large_island),
    };
    return cmocka_run_group_tests(hook, NULL, NULL);
}
