/* Ropes that lie and slide on things, against Coulomb's law. */
#include "contact/obstacles.h"

static const obstacle_kind flat_kinds[] = {BOX, HULL, MESH, COMPOUND, CYLINDER};

static plumb_rope_def wakeful_rope(void)
{
    plumb_rope_def def = loose_rope();
    def.sleep = 0;
    return def;
}

static plumb_rope_id lay_on_floor(rig *r, const plumb_rope_def *def)
{
    return rig_add_line(r, def, v3(-1, def->radius, -0.4f), v3(1, def->radius, 0.3f));
}

static void lands_without_a_bounce_and_lies_still(void **state)
{
    for (size_t i = 0; i < COUNT_OF(flat_kinds); i++) {
        rig *r = rig_open_on(*state);
        obstacle floor = add_floor(r, flat_kinds[i], 0.5f);
        plumb_rope_def def = wakeful_rope();
        plumb_rope_id rope = rig_add_line(r, &def, v3(-2, 1, -0.4f), v3(2, 1, 0.3f));
        rig_run(r, 0.47f);
        for (uint32_t step = rig_steps_in(r, 0.5f); step > 0; step--) {
            rig_step(r);
            assert_near(rig_motion(r, rope).center.y, def.radius, 1e-3);
        }
        rope_shape landed = rig_shape(r, rope);
        rig_run(r, 5);
        assert_at_most(rig_distance_from(r, rope, &landed), 5e-5);
        assert_at_most(rig_motion(r, rope).top_speed, 1e-3);
        assert_near(rig_stretch(r, rope), 0, 1e-4);
        assert_near(clearance_of_rope(r, &floor, rope), def.radius, 1e-4);
        rig_close(r);
    }
}

static void keeps_most_of_its_thickness_in_a_hard_landing(void **state)
{
    for (size_t i = 0; i < COUNT_OF(flat_kinds); i++) {
        rig *r = rig_open_on(*state);
        obstacle floor = add_floor(r, flat_kinds[i], 0.5f);
        plumb_rope_def def = wakeful_rope();
        def.radius = 0.008f;
        def.velocity = v3(1, -15 - 5 * (float)i, 0);
        plumb_rope_id rope =
            rig_add_line(r, &def, v3(-2, 0.5f, 0), v3(2, 1.2f + 0.5f * (float)i, 1));
        for (uint32_t step = rig_steps_in(r, 0.5f); step > 0; step--) {
            rig_step(r);
            assert_at_least(clearance_of_rope(r, &floor, rope), 0.5 * def.radius);
            assert_near(rig_stretch(r, rope), 0, 0.03);
        }
        rig_close(r);
    }
}

/* On a mesh this crosses an inner edge, which must not show. */
static void slides_as_far_as_friction_lets_it(void **state)
{
    for (size_t i = 0; i < COUNT_OF(flat_kinds); i++) {
        rig *r = rig_open_on(*state);
        add_floor(r, flat_kinds[i], 0.8f);
        plumb_rope_def def = wakeful_rope();
        def.friction = 0.2f;
        def.velocity = v3(2.4f, 0, -3.2f);
        plumb_rope_id rope = rig_add_line(r, &def, v3(-2, def.radius, 1), v3(0, def.radius, 0.5f));
        plumb_vec3 start = rig_motion(r, rope).center;
        rig_run(r, 2);
        float distance = 4 * 4 / (2 * 0.4f * EARTH_GRAVITY);
        assert_vec3_near(v3_sub(rig_motion(r, rope).center, start),
                         v3_scale(def.velocity, distance / 4), 0.02 * distance);
        rig_close(r);
    }
}

static float slide_on_a_slope(const char *engine, float slope, float heading)
{
    rig *r = rig_open_on(engine);
    add_floor(r, BOX, 0.5f);
    plumb_rope_def def = wakeful_rope();
    plumb_rope_id rope = lay_on_floor(r, &def);
    rig_run(r, 0.2f);
    plumb_vec3 downhill = v3(slope * pl_cos(heading), -1, slope * pl_sin(heading));
    rig_set_gravity(r, v3_scale(v3_unit_or(downhill, v3_zero()), EARTH_GRAVITY));
    rope_shape before = rig_shape(r, rope);
    rig_run(r, 2);
    float slide = rig_distance_from(r, rope, &before);
    rig_close(r);
    return slide;
}

static void holds_on_a_slope_up_to_its_friction(void **state)
{
    for (int i = 0; i < 4; i++) {
        assert_at_most(slide_on_a_slope(*state, 0.47f, (float)i), 3e-4);
        float acceleration = EARTH_GRAVITY * (0.6f - 0.5f) / sqrtf(1 + 0.6f * 0.6f);
        assert_near(slide_on_a_slope(*state, 0.6f, (float)i), 2 * acceleration, 0.1 * acceleration);
    }
}

static void is_dragged_with_the_force_of_its_friction(void **state)
{
    rig *r = rig_open_on(*state);
    add_floor(r, BOX, 0.5f);
    plumb_rope_def def = wakeful_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3(0, def.radius, 0), v3(-4, def.radius, 0));
    plumb_pin_id hand = rig_add_pin(r, rope, 0, NO_BODY);
    for (uint32_t step = rig_steps_in(r, 2); step > 0; step--) {
        rig_lead_pin(r, hand, v3(0.5f * ((float)r->time + r->dt), def.radius, 0));
        rig_step(r);
    }
    float friction = 0.5f * 4 * def.density * EARTH_GRAVITY;
    assert_near(rig_rope_info(r, rope).tension[0], friction, 0.03 * friction);
    assert_near(rig_sample(r, rope, 2).tension, friction / 2, 0.03 * friction);
    rig_close(r);
}

static void rides_a_turntable(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def table = body_at(PLUMB_MOTION_KINEMATIC, v3(0, -0.5f, 0));
    table.spin = v3(0, 1, 0);
    table.velocity = v3(1, 0, 0);
    obstacle top = add_obstacle(r, &table, CYLINDER, v3(8, 1, 8));
    plumb_rope_def def = wakeful_rope();
    plumb_rope_id rope = lay_on_floor(r, &def);
    rig_run(r, 1.5f);
    plumb_vec3 place = pose_unapply(rig_body(r, top.body).pose, rig_tip(r, rope).position);
    rig_run(r, 6);
    assert_vec3_near(pose_unapply(rig_body(r, top.body).pose, rig_tip(r, rope).position), place,
                     2e-3);
    rig_close(r);
}

/* How far the longer tail falls, of a rope over a rail whose tails differ by this factor. */
static float fall_over_a_rail(const char *engine, obstacle_kind kind, float ratio)
{
    rig *r = rig_open_on(engine);
    plumb_engine_body_def rail = body_at(PLUMB_MOTION_STATIC, v3_zero());
    rail.pose.rotation = quat_about(v3(1, 0, 0), PL_PI / 2);
    rail.friction = 0.3f;
    add_obstacle(r, &rail, kind, v3(0.2f, 2, 0.2f));
    plumb_vec3 path[19] = {{-0.123f, -2, 0}, [18] = {0.123f, -2 * ratio, 0}};
    for (int i = 0; i <= 16; i++) {
        float angle = PL_PI * (float)i / 16;
        path[i + 1] = v3(-0.123f * pl_cos(angle), 0.123f * pl_sin(angle), 0);
    }
    plumb_rope_def def = wakeful_rope();
    def.friction = 0.3f;
    def.path = path;
    def.path_count = COUNT_OF(path);
    plumb_rope_id rope = rig_add_rope(r, &def);
    rig_run(r, 3);
    float fall = -2 * ratio - rig_tip(r, rope).position.y;
    rig_close(r);
    return fall;
}

static void obeys_the_capstan_law_on_a_rail(void **state)
{
    float limit = pl_exp(0.3f * PL_PI);
    for (obstacle_kind kind = CYLINDER; kind <= CAPSULE; kind++) {
        assert_at_most(fall_over_a_rail(*state, kind, 0.85f * limit), 0.03);
        assert_at_least(fall_over_a_rail(*state, kind, 1.25f * limit), 2);
    }
}

static void falls_asleep_across_an_edge(void **state)
{
    for (obstacle_kind kind = BOX; kind <= COMPOUND; kind++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def table = body_at(PLUMB_MOTION_STATIC, v3(-2, -1, 0));
        obstacle top = add_obstacle(r, &table, kind, v3(4, 2, 4));
        plumb_rope_def def = default_rope();
        def.start = PLUMB_END_FREE;
        def.drag = 2;
        plumb_rope_id rope = rig_add_line(r, &def, v3(-3, 0.03f, -0.5f), v3(0.43f, 0.03f, 0.3f));
        rig_run(r, 10);
        assert_true(rig_rope_info(r, rope).asleep);
        assert_near(clearance_of_rope(r, &top, rope), def.radius, 2e-4);
        rig_close(r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lands_without_a_bounce_and_lies_still),
        cmocka_unit_test(keeps_most_of_its_thickness_in_a_hard_landing),
        cmocka_unit_test(slides_as_far_as_friction_lets_it),
        cmocka_unit_test(holds_on_a_slope_up_to_its_friction),
        cmocka_unit_test(is_dragged_with_the_force_of_its_friction),
        cmocka_unit_test(rides_a_turntable),
        cmocka_unit_test(obeys_the_capstan_law_on_a_rail),
        cmocka_unit_test(falls_asleep_across_an_edge),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
