/* One result, bit for bit: on every path, thread count and scheduler, and in any company. */
#include <fenv.h>

#include "core/fields.h"

enum { ROPES = 27, STEPS = 90 };

static plumb_rope_id add_varied_rope(rig *r, uint32_t index)
{
    uint64_t seed = 1000 + index;
    plumb_vec3 path[3];
    for (size_t i = 0; i < COUNT_OF(path); i++) {
        path[i] = random_point(&seed, 3);
    }
    plumb_rope_def def = default_rope();
    def.path = path;
    def.path_count = COUNT_OF(path);
    def.curve = index % 2;
    def.nodes = 2 + random_below(&seed, index % 4 ? 100 : 6);
    def.velocity = random_point(&seed, 2);
    def.start = index % 5 ? PLUMB_END_FIXED : PLUMB_END_FREE;
    def.end = index % 3 ? PLUMB_END_FREE : PLUMB_END_FIXED;
    def.length = index % 6 ? 0 : 4;
    def.density = random_between(&seed, 0.05f, 2);
    def.stiffness = index % 7 ? def.stiffness : 300;
    def.bend = index % 4 == 1 ? 0.05f : 0;
    def.drag = random_between(&seed, 0, 1);
    def.substeps = index % 9 ? 4 : 6;
    return rig_add_rope(r, &def);
}

static rig *open_scene(const plumb_world_def *def)
{
    rig *r = rig_open_with(def);
    uint64_t seed = 7;
    for (uint32_t type = 0; type <= PLUMB_FIELD_CALLBACK; type++) {
        plumb_field_def field = random_field(&seed, type);
        field.position = rig_to_world(r, field.position);
        add_field(r->world, &field);
    }
    rig_set_wind(r, v3(2, 0, -1));
    return r;
}

static uint64_t hash_of_scene(const plumb_world_def *def)
{
    rig *r = open_scene(def);
    plumb_rope_id ropes[ROPES];
    for (uint32_t i = 0; i < ROPES; i++) {
        ropes[i] = add_varied_rope(r, i);
    }
    plumb_pin_id pin = rig_add_pin(r, ropes[1], 1, NO_BODY);
    plumb_vec3 target = rig_sample(r, ropes[1], 1).position;
    for (int step = 0; step < STEPS; step++) {
        r->splits_steps = step % 3 != 0;
        target.x += 0.01f;
        rig_lead_pin(r, pin, target);
        if (step == STEPS / 2) {
            assert_ok(plumb_rope_cut(r->world, ropes[2], 1, &ropes[2]));
        }
        rig_step(r);
    }
    uint64_t hash = rig_hash(r);
    rig_close(r);
    return hash;
}

static uint64_t plainest_hash(void)
{
    plumb_world_def def = rig_world_def();
    def.simd = PLUMB_SIMD_SCALAR;
    return hash_of_scene(&def);
}

static void every_path_and_thread_count_agrees(void **state)
{
    (void)state;
    uint64_t want = plainest_hash();
    plumb_world_def def = rig_world_def();
    for (def.simd = PLUMB_SIMD_SCALAR; def.simd <= PLUMB_SIMD_NEON; def.simd++) {
        plumb_world *probe = world_on_path(def.simd);
        for (def.threads = 1; probe && def.threads <= 5; def.threads += 2) {
            assert_int_equal(hash_of_scene(&def), want);
        }
        plumb_world_destroy(probe);
    }
}

/* So many that the workers share even a whole step, several batches at a time. */
static void a_crowd_is_the_same_on_several_threads(void **state)
{
    (void)state;
    uint64_t hashes[2];
    for (uint32_t run = 0; run < 2; run++) {
        plumb_world_def def = rig_world_def();
        def.threads = run ? 3 : 1;
        rig *r = rig_open_with(&def);
        plumb_rope_def line = default_rope();
        for (uint32_t i = 0; i < 600; i++) {
            line.nodes = 10 + i % 7;
            rig_add_line(r, &line, v3_zero(), v3(1, 0, 0));
        }
        rig_run(r, 0.2f);
        hashes[run] = rig_hash(r);
        rig_close(r);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

/* A game's scheduler at its least helpful: it runs tasks backwards, at once or only when asked,
 * and on a thread that rounds upward. */
typedef struct scheduler {
    plumb_task *task;
    void *task_context;
    uint32_t left, started, waited;
} scheduler;

static void run_tasks(scheduler *s)
{
    fesetround(FE_UPWARD);
    while (s->left > 0) {
        s->task(s->task_context, --s->left);
    }
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
}

static void *start_tasks(void *context, plumb_task *task, void *task_context, uint32_t count)
{
    scheduler *s = context;
    assert_int_equal(s->started, s->waited);
    *s = (scheduler){task, task_context, count, s->started + 1, s->waited};
    if (s->started % 2) {
        run_tasks(s);
    }
    return &s->left;
}

static void wait_tasks(void *context, void *handle)
{
    scheduler *s = context;
    assert_ptr_equal(handle, &s->left);
    run_tasks(s);
    s->waited++;
}

static void the_games_own_scheduler_agrees(void **state)
{
    (void)state;
    scheduler s = {0};
    plumb_world_def def = rig_world_def();
    def.threads = 4;
    def.task_context = &s;
    def.start_tasks = start_tasks;
    def.wait_tasks = wait_tasks;
    assert_int_equal(hash_of_scene(&def), plainest_hash());
    assert_at_least(s.started, 2.0 * STEPS / 3);
    assert_int_equal(s.waited, s.started);
}

static void a_rope_is_the_same_alone_as_in_company(void **state)
{
    (void)state;
    plumb_world_def def = rig_world_def();
    rig *crowd = open_scene(&def);
    plumb_rope_id ropes[ROPES];
    for (uint32_t i = 0; i < ROPES; i++) {
        ropes[i] = add_varied_rope(crowd, i);
    }
    rig_run(crowd, 1);
    for (uint32_t i = 0; i < ROPES; i++) {
        rig *alone = open_scene(&def);
        plumb_rope_id rope = add_varied_rope(alone, i);
        rig_run(alone, 1);
        rope_shape want = rig_shape(alone, rope);
        assert_near(rig_distance_from(crowd, ropes[i], &want), 0, 0);
        assert_near(rig_rope_info(crowd, ropes[i]).tension[0],
                    rig_rope_info(alone, rope).tension[0], 0);
        rig_close(alone);
    }
    rig_close(crowd);
}

static void the_hash_sees_each_kind_of_change(void **state)
{
    (void)state;
    enum { NOTHING, STEP, WIND, GRAVITY, DEF, PIN, SHIFT, CHANGES };
    uint64_t hashes[CHANGES];
    for (int change = 0; change < CHANGES; change++) {
        rig *r = rig_open();
        plumb_rope_id rope = add_varied_rope(r, 1);
        rig_run(r, change == STEP ? r->dt : 0);
        rig_set_wind(r, v3(change == WIND ? 1e-3f : 0, 0, 0));
        rig_set_gravity(r, v3(0, change == GRAVITY ? -9.8f : -9.81f, 0));
        rig_edit_rope(r, rope, friction, change == DEF ? 0.6f : 0.5f);
        rig_add_pin(r, rope, change == PIN ? 1 : 2, NO_BODY);
        rig_shift_origin(r, v3(change == SHIFT ? 1e-3f : 0, 0, 0));
        hashes[change] = rig_hash(r);
        for (int earlier = 0; earlier < change; earlier++) {
            assert_int_not_equal(hashes[change], hashes[earlier]);
        }
        rig_close(r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_and_thread_count_agrees),
        cmocka_unit_test(a_crowd_is_the_same_on_several_threads),
        cmocka_unit_test(the_games_own_scheduler_agrees),
        cmocka_unit_test(a_rope_is_the_same_alone_as_in_company),
        cmocka_unit_test(the_hash_sees_each_kind_of_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
