/* The step has quick ways for ropes with little going on. They must not show in the results. */
#include "contact/obstacles.h"

enum { ROPE_COUNT = 11, STEPS = 200 };

/* Half of the ropes hang over bars to the floor, and half swing clear of both. */
static void fill_yard(rig *r, plumb_rope_id ropes[ROPE_COUNT])
{
    add_floor(r, BOX, 0.5f);
    for (uint32_t i = 0; i < ROPE_COUNT; i++) {
        plumb_vec3 start = v3(0, i % 2 ? 1.2f : 6, (float)i - 5);
        plumb_engine_body_def bar = body_at(PLUMB_MOTION_STATIC, v3(0.7f, 0.8f, start.z));
        bar.pose.rotation = quat_about(v3(1, 0, 0), PL_PI / 2);
        add_obstacle(r, &bar, i % 4 == 1 ? CAPSULE : CYLINDER, v3(0.3f, 0.6f, 0));
        plumb_rope_def def = default_rope();
        def.nodes = 20 + i;
        def.coarse_distance = 9;
        ropes[i] = rig_add_line(r, &def, start, v3_add(start, v3(2.5f, 0, 0)));
    }
    plumb_engine_body_def pole = body_at(PLUMB_MOTION_KINEMATIC, v3(1, 0, -14));
    pole.velocity = v3(0, 0, 4);
    add_obstacle(r, &pole, BOX, v3(0.1f, 1, 0.1f));
}

/* Each of these takes some rope off its routine. */
static void meddle(rig *r, const plumb_rope_id ropes[ROPE_COUNT], uint64_t *seed)
{
    plumb_rope_id rope = ropes[random_below(seed, ROPE_COUNT)];
    switch (random_below(seed, 40)) {
    case 0:
        r->dt = random_between(seed, 1.0f / 120, 1.0f / 45);
        break;
    case 1:
        rig_set_wind(r, random_point(seed, 3));
        break;
    case 2:
        rig_set_viewer(r, random_point(seed, 9));
        break;
    case 3:
        rig_edit_rope(r, rope, length, random_between(seed, 2, 3));
        break;
    case 4:
        rig_edit_rope(r, rope, drag, random_between(seed, 0, 1));
        break;
    default:
        break;
    }
}

static void a_rope_steps_alike_whether_or_not_its_worker_readied_it(void **state)
{
    enum { PLAIN, SPLIT, RESTORED, WAYS };
    uint64_t hashes[STEPS];
    for (int way = PLAIN; way < WAYS; way++) {
        plumb_world_def def = rig_world_def();
        def.threads = way == SPLIT ? 3 : 1;
        rig *r = rig_open_on_with(*state, &def, true);
        r->splits_steps = way == SPLIT;
        plumb_rope_id ropes[ROPE_COUNT];
        fill_yard(r, ropes);
        uint64_t seed = 11;
        for (int step = 0; step < STEPS; step++) {
            meddle(r, ropes, &seed);
            rig_step(r);
            if (way == RESTORED) {
                rig_save_and_restore(r);
            }
            hashes[step] = way == PLAIN ? rig_hash(r) : hashes[step];
            assert_int_equal(rig_hash(r), hashes[step]);
        }
        assert_at_least(rig_rope_info(r, ropes[1]).contacts, 1);
        rig_close(r);
    }
}

static rope_shape drape_over(const char *engine, obstacle_kind kind, uint32_t motion, uint64_t seed)
{
    rig *r = rig_open_on(engine);
    plumb_engine_body_def body = body_at(motion, v3_zero());
    body.pose.rotation = quat_mul(quat_about(v3(0, 1, 0), random_between(&seed, -0.4f, 0.4f)),
                                  quat_about(v3(1, 0, 0), PL_PI / 2));
    float width = random_between(&seed, 0.1f, 0.6f);
    obstacle solid = add_obstacle(r, &body, kind, v3(width, 1, width));
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    def.nodes = 15 + random_below(&seed, 40);
    def.drag = 8;
    def.length = 2.3f;
    float height = width / 2 + 0.03f;
    plumb_rope_id rope = rig_add_line(r, &def, v3(-1, height, 0), v3(1, height, 0));
    rig_run(r, 3);
    assert_near(clearance_of_rope(r, &solid, rope), def.radius, 0.02 * def.radius);
    rope_shape shape = rig_shape(r, rope);
    rig_close(r);
    return shape;
}

/* A kinematic body is left to the full search, even while it stands still. */
static void the_quick_search_for_contacts_agrees_with_the_full_one(void **state)
{
    const obstacle_kind kinds[] = {BOX, CYLINDER, CAPSULE, SPHERE};
    for (uint64_t seed = 0; seed < 12; seed++) {
        rope_shape quick = drape_over(*state, kinds[seed % 4], PLUMB_MOTION_STATIC, seed);
        rope_shape full = drape_over(*state, kinds[seed % 4], PLUMB_MOTION_KINEMATIC, seed);
        assert_int_equal(quick.count, full.count);
        for (uint32_t i = 0; i < quick.count; i++) {
            assert_vec3_near(quick.points[i], full.points[i], 1e-3);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rope_steps_alike_whether_or_not_its_worker_readied_it),
        cmocka_unit_test(the_quick_search_for_contacts_agrees_with_the_full_one),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
