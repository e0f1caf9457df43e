/* Ropes that start inside solids, are tied inside them, or are trapped between them. */
#include "contact/obstacles.h"

/* Steps, and returns the greatest speed of any node meanwhile. */
static float run_for_top_speed(rig *r, plumb_rope_id rope, float seconds)
{
    float top = 0;
    for (uint32_t step = rig_steps_in(r, seconds); step > 0; step--) {
        rig_step(r);
        top = pl_max(top, rig_motion(r, rope).top_speed);
    }
    return top;
}

static void leaves_a_floor_gently(void **state)
{
    for (obstacle_kind kind = BOX; kind <= CYLINDER; kind++) {
        rig *r = rig_open_on(*state);
        obstacle floor = add_floor(r, kind, 0.5f);
        plumb_rope_def def = loose_rope();
        float height = kind == MESH ? 0.002f : -0.05f;
        plumb_rope_id rope = rig_add_line(r, &def, v3(-1, height, 1), v3(1, height, 1.5f));
        assert_at_most(run_for_top_speed(r, rope, 1), 0.3);
        assert_near(clearance_of_rope(r, &floor, rope), def.radius, 2e-4);
        rig_close(r);
    }
}

static void leaves_a_solid_that_it_runs_through(void **state)
{
    static const obstacle_kind kinds[] = {BOX, HULL, CYLINDER, CAPSULE, SPHERE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, v3_zero());
        body.pose.rotation = quat_about(v3(1, 0, 0), PL_PI / 2);
        obstacle solid = add_obstacle(r, &body, kinds[i], v3(0.6f, 2, 0.6f));
        plumb_rope_def def = loose_rope();
        def.drag = 1;
        plumb_rope_id rope = rig_add_line(r, &def, v3(-1, 0.2f, 0), v3(1, 0.2f, 0));
        assert_at_most(run_for_top_speed(r, rope, 0.1f), 2.5);
        rig_run(r, 2);
        assert_at_least(clearance_of_rope(r, &solid, rope), 0.95 * def.radius);
        assert_near(rig_stretch(r, rope), 0, 1e-3);
        rig_close(r);
    }
}

static void recovers_from_a_press(void **state)
{
    for (obstacle_kind kind = BOX; kind <= MESH; kind++) {
        rig *r = rig_open_on(*state);
        obstacle floor = add_floor(r, kind, 0.5f);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3(0, 1, 1));
        body.velocity = v3(0, -1, 0);
        obstacle press = add_obstacle(r, &body, BOX, v3(1, 1, 1));
        plumb_rope_def def = loose_rope();
        plumb_rope_id rope = rig_add_line(r, &def, v3(-1, def.radius, 1), v3(1, def.radius, 1));
        float top = run_for_top_speed(r, rope, 0.5f);
        rig_set_velocity(r, press.body, v3_zero(), v3_zero());
        top = pl_max(top, run_for_top_speed(r, rope, 0.5f));
        rig_set_velocity(r, press.body, v3(0, 1, 0), v3_zero());
        top = pl_max(top, run_for_top_speed(r, rope, 1.5f));
        assert_at_most(top, 1);
        assert_near(clearance_of_rope(r, &floor, rope), def.radius, 1e-3);
        assert_near(rig_motion(r, rope).center.y, def.radius, 1e-3);
        assert_near(rig_stretch(r, rope), 0, 1e-3);
        rig_close(r);
    }
}

static void leaves_a_press_once_the_floor_has_gone(void **state)
{
    rig *r = rig_open_on(*state);
    obstacle floor = add_floor(r, BOX, 0.5f);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3(0, 0.6f, 1));
    body.velocity = v3(0, -0.4f, 0);
    obstacle press = add_obstacle(r, &body, SPHERE, v3(1, 1, 1));
    plumb_rope_def def = loose_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3(-1, def.radius, 1), v3(1, def.radius, 1));
    rig_run(r, 0.5f);
    rig_set_velocity(r, press.body, v3_zero(), v3_zero());
    rig_step(r);
    assert_at_most(clearance_of_rope(r, &press, rope), -0.05);
    rig_set_gravity(r, v3_zero());
    rig_remove_body(r, floor.body);
    rig_run(r, 2);
    assert_at_least(clearance_of_rope(r, &press, rope), 0.95 * def.radius);
    rig_close(r);
}

static void recovers_from_being_pulled_to_twice_its_length(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3(0, 0, -0.2f));
    body.velocity = v3(0, 0, 2);
    obstacle pole = add_obstacle(r, &body, CAPSULE, v3(0.1f, 8, 0.1f));
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    def.drag = 2;
    plumb_rope_id rope = rig_add_catenary(r, &def, 2, 2.1f);
    rig_run(r, 1);
    assert_at_least(rig_stretch(r, rope), 0.9);
    assert_at_least(clearance_of_rope(r, &pole, rope), 0);
    rig_set_velocity(r, pole.body, v3(0, 0, -2), v3_zero());
    rig_run(r, 4);
    assert_near(rig_stretch(r, rope), 0, 1e-3);
    assert_at_most(rig_motion(r, rope).top_speed, 0.5);
    rig_close(r);
}

/* The rope is tied inside a post, and lies over a bar of the same body. */
static void passes_only_through_the_shape_that_it_is_tied_in(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_part parts[] = {sphere_part(0.2f), box_part(v3(0.2f, 0.2f, 2))};
    parts[1].pose.position = v3(0.6f, -0.15f, 0);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, v3_zero());
    body.parts = parts;
    body.part_count = 2;
    plumb_rope_def def = default_rope();
    def.start = PLUMB_END_BODY;
    def.start_body = rig_add_body(r, &body);
    def.drag = 3;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(3, 0, 0));
    rig_run(r, 8);
    assert_near(rig_tip(r, rope).position.x, 0.7f + def.radius, 0.02);
    assert_near(rig_sample(r, rope, 0.2f).position.y, -0.02, 0.02);
    assert_true(rig_rope_info(r, rope).asleep);
    rig_close(r);
}

static void a_hand_that_lets_go_parts_before_it_touches(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3(0.03f, -1, 0));
    obstacle hand = add_obstacle(r, &body, SPHERE, v3_all(0.2f));
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    plumb_pin_id grip = rig_add_pin(r, rope, 1, hand.body);
    rig_run(r, 0.2f);
    assert_ok(plumb_pin_destroy(r->world, grip));
    rig_set_velocity(r, hand.body, v3(-0.5f, 0, 0), v3_zero());
    assert_at_most(run_for_top_speed(r, rope, 1), 0.01);
    rig_set_velocity(r, hand.body, v3(0.5f, 0, 0), v3_zero());
    for (uint32_t step = rig_steps_in(r, 1); step > 0; step--) {
        rig_step(r);
        assert_at_least(clearance_of_rope(r, &hand, rope), 0.9 * def.radius);
    }
    rig_close(r);
}

static void lies_on_a_mesh_far_from_the_origin(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_vec3 far = v3(5000, 0, 5000);
    plumb_vec3 points[] = {
        {4995, 0, 4995}, {4995, 0, 5005}, {5005, 0, 5005}, {5005, 0, 4995}, {5000, 0, 5000}};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 3,
                                  0, 4, 2, 1, 1, 3}; /* the last two have no area */
    plumb_part mesh = {.kind = PLUMB_PART_MESH,
                       .pose = pose_identity(),
                       .point_count = 5,
                       .triangle_count = 4,
                       .points = points,
                       .triangles = triangles};
    plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, v3_zero());
    rig_add_solid(r, &body, mesh);
    plumb_rope_def def = loose_rope();
    plumb_rope_id below =
        rig_add_line(r, &def, v3_add(far, v3(-2, -1, 1)), v3_add(far, v3(2, -1.5f, 0)));
    plumb_rope_id above =
        rig_add_line(r, &def, v3_add(far, v3(-2, 1, 1)), v3_add(far, v3(2, 1.5f, 0)));
    rig_set_gravity(r, v3(0, EARTH_GRAVITY, 0));
    rig_run(r, 0.8f);
    assert_near(rig_motion(r, below).center.y, -def.radius, 3e-3);
    rig_set_gravity(r, v3(0, -EARTH_GRAVITY, 0));
    rig_run(r, 5);
    assert_near(rig_motion(r, above).center.y, def.radius, 3e-3);
    assert_true(rig_rope_info(r, above).asleep);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_a_floor_gently),
        cmocka_unit_test(leaves_a_solid_that_it_runs_through),
        cmocka_unit_test(recovers_from_a_press),
        cmocka_unit_test(leaves_a_press_once_the_floor_has_gone),
        cmocka_unit_test(recovers_from_being_pulled_to_twice_its_length),
        cmocka_unit_test(passes_only_through_the_shape_that_it_is_tied_in),
        cmocka_unit_test(a_hand_that_lets_go_parts_before_it_touches),
        cmocka_unit_test(lies_on_a_mesh_far_from_the_origin),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
