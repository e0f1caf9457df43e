/* What ropes and the bodies near them do to each other: pushes, events, layers and waking. */
#include "contact/obstacles.h"

/* A rope is thrown at a floating plate. Returns the plate's speed, and the rope's. */
static void throw_at_a_plate(const char *engine, float mass, uint32_t pushes, float speeds[2])
{
    rig *r = rig_open_on(engine);
    rig_set_gravity(r, v3_zero());
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(0, -1, 0));
    body.mass = mass;
    obstacle plate = add_obstacle(r, &body, BOX, v3(3, 0.2f, 3));
    plumb_rope_def def = loose_rope();
    def.density = 0.5f;
    def.velocity = v3(0, -4, 0);
    def.pushes_bodies = pushes;
    plumb_rope_id rope = rig_add_line(r, &def, v3(-1, 0, 0), v3(1, 0, 0));
    rig_run(r, 0.5f);
    speeds[0] = -rig_body(r, plate.body).velocity.y;
    speeds[1] = -rig_motion(r, rope).velocity.y;
    rig_close(r);
}

static void gives_its_momentum_to_what_it_hits(void **state)
{
    float speeds[2];
    throw_at_a_plate(*state, 10, 1, speeds);
    assert_near(10 * speeds[0] + speeds[1], 4, 0.1);
    assert_near(speeds[0], 0.38, 0.03);
    throw_at_a_plate(*state, 10, 0, speeds);
    assert_near(speeds[0], 0, 0);
}

static void never_flings_a_light_body(void **state)
{
    float speeds[2];
    throw_at_a_plate(*state, 0.01f, 1, speeds);
    assert_between(speeds[0], 3, 4.2);
}

static void a_crate_sleeps_under_a_rope_and_on_one(void **state)
{
    rig *r = rig_open_on(*state);
    add_floor(r, BOX, 0.5f);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(0, 0.8f, 0));
    body.mass = 10;
    obstacle crate = add_obstacle(r, &body, BOX, v3_all(1));
    plumb_rope_def def = loose_rope();
    def.drag = 2;
    plumb_rope_id over = rig_add_line(r, &def, v3(-2, 1.6f, 0), v3(2, 1.6f, 0));
    plumb_rope_id under = rig_add_line(r, &def, v3(0.1f, def.radius, -2), v3(0.1f, def.radius, 2));
    rig_run(r, 10);
    assert_false(rig_body(r, crate.body).awake);
    assert_true(rig_rope_info(r, over).asleep);
    assert_true(rig_rope_info(r, under).asleep);
    assert_vec3_near(rig_body(r, crate.body).pose.position, v3(0, 0.5f, 0), 0.03);
    rig_close(r);
}

static void reports_each_new_contact_once(void **state)
{
    rig *r = rig_open_on(*state);
    obstacle floor = add_floor(r, MESH, 0.5f);
    plumb_rope_def def = loose_rope();
    rig_add_line(r, &def, v3(5, 0.5f, 0), v3(6, 0.5f, 0));
    def.reports_contacts = 1;
    plumb_rope_id rope = rig_add_line(r, &def, v3(0, 0.7f, 0), v3(2, 0.5f, 0));
    rig_run(r, 3);
    assert_int_equal(r->event_counts[PLUMB_EVENT_CONTACT], 1);
    plumb_event event = r->last_events[PLUMB_EVENT_CONTACT];
    assert_int_equal(event.rope.bits, rope.bits);
    assert_int_equal(event.body.bits, floor.body.bits);
    assert_vec3_near(event.normal, v3(0, 1, 0), 0.03);
    assert_vec3_near(event.position, v3(event.at, 0, 0), 0.03);
    assert_between(event.at, 1.4, 2.02);
    assert_at_least(event.value, def.density * EARTH_GRAVITY);
    rig_close(r);
}

static void touches_only_the_layers_in_its_mask(void **state)
{
    for (uint32_t motion = PLUMB_MOTION_STATIC; motion <= PLUMB_MOTION_KINEMATIC; motion++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def body = body_at(motion, v3(0, -0.5f, 0));
        body.layer = 31;
        body.velocity = v3(motion == PLUMB_MOTION_STATIC ? 0 : 0.1f, 0, 0);
        add_obstacle(r, &body, BOX, v3(9, 1, 9));
        plumb_rope_def def = loose_rope();
        def.collision_mask = 1u << 31;
        plumb_rope_id caught = rig_add_line(r, &def, v3(0, 0.2f, 0), v3(1, 0.2f, 0));
        def.collision_mask = ~def.collision_mask;
        plumb_rope_id missed = rig_add_line(r, &def, v3(0, 0.2f, 0), v3(1, 0.2f, 0));
        rig_run(r, 1);
        assert_near(rig_motion(r, caught).center.y, def.radius, 1e-3);
        assert_at_most(rig_motion(r, missed).center.y, -4);
        rig_close(r);
    }
}

static void a_sleeper_wakes_in_the_step_that_a_fast_pole_crosses_it(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3(-2.1f, -1, 0));
    body.pose.rotation = quat_about(v3(1, 0, 0), PL_PI / 2);
    obstacle pole = add_obstacle(r, &body, CAPSULE, v3(0.02f, 2, 0.02f));
    plumb_rope_def def = default_rope();
    plumb_rope_id hit = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    plumb_rope_id missed = rig_add_line(r, &def, v3(0, 0, 4), v3(0, -3, 4));
    rig_run(r, 2);
    assert_true(rig_rope_info(r, hit).asleep);
    rig_set_velocity(r, pole.body, v3(48, 0, 0), v3_zero());
    rig_run(r, 3 * r->dt);
    assert_at_least(rig_sample(r, hit, 1.05f).position.x, 0.25);
    assert_true(rig_rope_info(r, missed).asleep);
    rig_close(r);
}

static void a_sleeper_falls_when_its_support_goes(void **state)
{
    for (int how = 0; how < 3; how++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3(0, -0.5f, 0));
        obstacle shelf = add_obstacle(r, &body, BOX, v3(4, 1, 4));
        plumb_rope_def def = loose_rope();
        plumb_rope_id rope = rig_add_line(r, &def, v3(0, 0.03f, 0), v3(1, 0.03f, 0));
        rig_run(r, 2);
        assert_true(rig_rope_info(r, rope).asleep);
        if (how == 0) {
            rig_remove_body(r, shelf.body);
        } else if (how == 1) {
            rig_teleport(r, shelf.body, pose_of(v3(50, 0, 0), quat_identity()));
        } else {
            rig_set_velocity(r, shelf.body, v3(0, -20, 0), v3_zero());
        }
        rig_run(r, 1);
        assert_near(rig_motion(r, rope).center.y, -EARTH_GRAVITY / 2, 0.1);
        rig_close(r);
    }
}

static void sleeps_on_a_moving_deck_until_it_is_carried_into_a_post(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_engine_body_def body = body_at(PLUMB_MOTION_KINEMATIC, v3(0, -0.5f, 0));
    body.velocity = v3(3, 0, 0);
    plumb_rope_def def = loose_rope();
    def.frame = add_obstacle(r, &body, COMPOUND, v3(6, 1, 6)).body;
    def.velocity = body.velocity;
    plumb_rope_id rope = rig_add_line(r, &def, v3(0, 0.03f, -1), v3(0, 0.03f, 1));
    body = body_at(PLUMB_MOTION_STATIC, v3(9, 0, 0));
    obstacle post = add_obstacle(r, &body, CYLINDER, v3(0.1f, 2, 0.1f));
    rig_run(r, 2.5f);
    assert_true(rig_rope_info(r, rope).asleep);
    rig_run(r, 0.7f);
    assert_near(rig_sample(r, rope, 1).position.x, 8.95f - def.radius, 0.02);
    assert_at_least(clearance_of_rope(r, &post, rope), 0.9 * def.radius);
    rig_close(r);
}

static void a_far_rope_does_not_fall_through_its_floor(void **state)
{
    rig *r = rig_open_on(*state);
    add_floor(r, BOX, 0.5f);
    plumb_rope_def def = loose_rope();
    def.sleep = 0;
    def.ghost_distance = 10;
    plumb_rope_id rope = rig_add_line(r, &def, v3(0, 0.1f, 0), v3(1, 0.1f, 0));
    rig_run(r, 0.5f);
    rig_set_viewer(r, v3(50, 0, 0));
    rig_run(r, 1);
    assert_int_equal(rig_rope_info(r, rope).detail, PLUMB_DETAIL_FROZEN);
    rig_set_viewer(r, v3_zero());
    rig_run(r, 1);
    assert_int_equal(rig_rope_info(r, rope).detail, PLUMB_DETAIL_FULL);
    assert_near(rig_motion(r, rope).center.y, def.radius, 1e-3);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_its_momentum_to_what_it_hits),
        cmocka_unit_test(never_flings_a_light_body),
        cmocka_unit_test(a_crate_sleeps_under_a_rope_and_on_one),
        cmocka_unit_test(reports_each_new_contact_once),
        cmocka_unit_test(touches_only_the_layers_in_its_mask),
        cmocka_unit_test(a_sleeper_wakes_in_the_step_that_a_fast_pole_crosses_it),
        cmocka_unit_test(a_sleeper_falls_when_its_support_goes),
        cmocka_unit_test(sleeps_on_a_moving_deck_until_it_is_carried_into_a_post),
        cmocka_unit_test(a_far_rope_does_not_fall_through_its_floor),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
