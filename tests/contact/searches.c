/* The quick search for contacts finds what the full one does. */
#include "contact/obstacles.h"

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
        cmocka_unit_test(the_quick_search_for_contacts_agrees_with_the_full_one),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
