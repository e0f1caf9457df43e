/* The engines behave alike, and as physics says. */
#include "engine_subject.h"

static const plumb_vec3 down = {0, -EARTH_GRAVITY, 0};

static plumb_body_id add_ground(rig *r, bool is_mesh, plumb_vec3 center, float friction)
{
    grid mesh;
    plumb_part part = is_mesh ? grid_part(&mesh, center) : box_part(200, 1, 200);
    if (is_mesh) {
        mesh.triangles[1] = mesh.triangles[0]; /* a triangle with no area */
    } else {
        part.pose.position = v3_add(center, v3(0, -0.5f, 0));
    }
    plumb_engine_body_def def = body_def(&part, PLUMB_MOTION_STATIC, v3_zero());
    def.friction = friction;
    return add_def(r, &def);
}

static void friction_is_the_root_of_the_product(void **state)
{
    rig *r = *state;
    add_ground(r, false, v3_zero(), 0.8f);
    plumb_part tile = box_part(1, 0.2f, 1);
    plumb_engine_body_def def = body_def(&tile, PLUMB_MOTION_DYNAMIC, v3(0, 0.1f, 0));
    def.friction = 0.2f;
    def.velocity = v3(6, 0, 8);
    plumb_body_id body = add_def(r, &def);
    run_pulled(r, body, down, 60);
    assert_near(v3_length(state_of(r->host, body).velocity), 10 - 0.4 * EARTH_GRAVITY, 0.15);
}

static void a_pair_bounces_by_the_greater_restitution(void **state)
{
    rig *r = *state;
    add_floor(r);
    plumb_part ball = ball_part(0.5f);
    for (int i = 0; i < 2; i++) {
        plumb_engine_body_def def =
            body_def(&ball, PLUMB_MOTION_DYNAMIC, v3(5.0f * (float)i, 1, 0));
        def.restitution = 0.6f * (float)i;
        def.velocity = v3(0, -5, 0);
        plumb_body_id body = add_def(r, &def);
        run(r, 20);
        assert_near(state_of(r->host, body).velocity.y, 5 * def.restitution, 0.1);
    }
}

static void every_shape_rests_on_every_ground_and_sleeps(void **state)
{
    rig *r = *state;
    plumb_part hull = cube_hull_part();
    hull.pose.position = v3_all(-0.5f);
    plumb_part log = rod_part(PLUMB_SHAPE_CAPSULE, 0.5f, 1);
    log.pose.rotation = quat_about(v3(0, 0, 1), PL_PI / 2);
    const plumb_part parts[] = {ball_part(0.5f), box_part(1, 1, 1), hull, log,
                                rod_part(PLUMB_SHAPE_CYLINDER, 0.7f, 1)};
    for (int ground = 0; ground < 3; ground++) {
        plumb_vec3 center = ground == 2 ? v3(4000, 1000, -3000) : v3_zero();
        plumb_body_id floor = add_ground(r, ground > 0, center, 0.5f);
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            plumb_vec3 start = v3_add(center, v3(0.3f, 0.6f, 0.2f));
            plumb_body_id body = add(r, parts[i], PLUMB_MOTION_DYNAMIC, start);
            run_pulled(r, body, down, 240);
            plumb_body_state last = state_of(r->host, body);
            assert_near(last.center.y - center.y, 0.5, 0.004);
            assert_vec3_near(last.center, start, 0.12);
            assert_int_equal(last.awake, 0);
            remove_body(r, body);
        }
        remove_body(r, floor);
    }
}

static void a_crate_stops_rocking_on_a_planet(void **state)
{
    rig *r = *state;
    uint64_t seed = 7;
    for (int trial = 0; trial < 24; trial++) {
        float radius = random_between(&seed, 4, 30);
        float size = random_between(&seed, 0.4f, 2);
        plumb_body_id planet = add(r, ball_part(radius), PLUMB_MOTION_STATIC, v3_zero());
        plumb_part cube = box_part(size, size, size);
        plumb_vec3 start = v3_scale(random_direction(&seed), radius + size);
        plumb_engine_body_def def = body_def(&cube, PLUMB_MOTION_DYNAMIC, start);
        def.pose.rotation = random_rotation(&seed);
        def.mass = random_between(&seed, 1, 300);
        plumb_body_id crate = add_def(r, &def);
        for (int step = 0; state_of(r->host, crate).awake; step++) {
            assert_at_most(step, 900);
            plumb_vec3 up = v3_unit_or(state_of(r->host, crate).center, v3_zero());
            run_pulled(r, crate, v3_scale(up, -EARTH_GRAVITY), 1);
        }
        assert_near(v3_length(state_of(r->host, crate).center), radius + size / 2, 0.01);
        remove_body(r, crate);
        remove_body(r, planet);
    }
}

static void inner_edges_do_not_bump(void **state)
{
    rig *r = *state;
    add_ground(r, true, v3_zero(), 0);
    const plumb_part parts[] = {ball_part(0.5f), rod_part(PLUMB_SHAPE_CAPSULE, 0.3f, 0.4f),
                                box_part(1, 1, 1)};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        plumb_engine_body_def def = body_def(&parts[i], PLUMB_MOTION_DYNAMIC, v3(-6, 0.5f, -2));
        def.velocity = v3(5.3f, 0, 1.7f);
        def.upright = 1;
        plumb_body_id body = add_def(r, &def);
        for (int step = 0; step < 120; step++) {
            run_pulled(r, body, down, 1);
            assert_near(state_of(r->host, body).center.y, 0.5, 0.004);
        }
        assert_vec3_near(state_of(r->host, body).velocity, def.velocity, 0.03);
        remove_body(r, body);
    }
}

static void a_frictionless_ball_keeps_its_course_on_a_large_slope(void **state)
{
    rig *r = *state;
    plumb_part slab = box_part(400, 1, 400);
    plumb_engine_body_def def = body_def(&slab, PLUMB_MOTION_STATIC, v3_zero());
    plumb_pose frame = def.pose = pose_of(v3(3, -2, 5), quat_about(v3(0.6f, 0, 0.8f), 0.9f));
    add_def(r, &def);
    plumb_part ball = ball_part(0.5f);
    def = body_def(&ball, PLUMB_MOTION_DYNAMIC, pose_apply(frame, v3(0, 1, 0)));
    def.friction = 0;
    def.velocity = quat_rotate(frame.rotation, v3(2, 0, 1));
    plumb_body_id body = add_def(r, &def);
    for (int step = 0; step < 300; step++) {
        run_pulled(r, body, quat_rotate(frame.rotation, down), 1);
        assert_near(pose_unapply(frame, state_of(r->host, body).center).y, 1, 0.003);
    }
    assert_vec3_near(state_of(r->host, body).velocity, def.velocity, 0.01);
}

static void a_continuous_body_stops_at_a_thin_wall(void **state)
{
    rig *r = *state;
    plumb_part parts[] = {ball_part(0.1f), box_part(0.2f, 0.2f, 0.2f)};
    parts[1].pose.position.x = 0.15f;
    for (uint32_t trial = 0; trial < 4; trial++) {
        plumb_body_id wall = trial / 2
                                 ? add_ground(r, true, v3_zero(), 0.5f)
                                 : add(r, box_part(9, 0.05f, 9), PLUMB_MOTION_STATIC, v3_zero());
        plumb_engine_body_def def = body_def(parts, PLUMB_MOTION_DYNAMIC, v3(0.3f, 4, 0.4f));
        def.part_count = 1 + trial % 2;
        def.velocity = v3(0, -100, 0);
        def.continuous = 1;
        plumb_body_id body = add_def(r, &def);
        run(r, 10);
        assert_at_least(state_of(r->host, body).center.y, 0);
        assert_at_least(state_of(r->host, body).velocity.y, -1);
        remove_body(r, body);
        remove_body(r, wall);
    }
}

static void a_kinematic_body_turns_about_its_origin_however_slowly(void **state)
{
    rig *r = *state;
    grid mesh;
    plumb_part parts[] = {cube_hull_part(), grid_part(&mesh, v3(50, 0, 0))};
    for (int i = 0; i < 2; i++) {
        plumb_engine_body_def def = body_def(&parts[i], PLUMB_MOTION_KINEMATIC, v3_zero());
        def.velocity = v3(0.002f, 0, 0);
        def.spin = v3(0, 0.002f, 0);
        plumb_body_id body = add_def(r, &def);
        run(r, 300);
        plumb_body_state last = state_of(r->host, body);
        assert_int_equal(last.awake, 1);
        assert_vec3_near(last.pose.position, v3(0.01f, 0, 0), 1e-4);
        assert_near(last.pose.rotation.y, 0.005, 1e-5);
        HOST(r->host, set_velocity, body, &(plumb_body_velocity){0});
        let_sleep(r);
    }
}

static void a_platform_wakes_and_carries_its_load(void **state)
{
    rig *r = *state;
    plumb_body_id platform = add(r, box_part(9, 1, 9), PLUMB_MOTION_KINEMATIC, v3(0, -0.5f, 0));
    plumb_body_id crate = add(r, box_part(1, 1, 1), PLUMB_MOTION_DYNAMIC, v3(0, 0.5f, 0));
    run_pulled(r, crate, down, 120);
    assert_int_equal(HOST(r->host, list_awake, NULL, 0), 0);
    plumb_body_velocity moving = {.linear = {1, 0.2f, 0}};
    HOST(r->host, set_velocity, platform, &moving);
    run_pulled(r, crate, down, 120);
    assert_vec3_near(state_of(r->host, crate).velocity, moving.linear, 0.01);
}

static void bodies_collide_only_if_both_masks_agree(void **state)
{
    rig *r = *state;
    plumb_part part = box_part(1, 1, 1);
    for (uint32_t trial = 0; trial < 4; trial++) {
        plumb_engine_body_def def =
            body_def(&part, PLUMB_MOTION_STATIC, v3(5.0f * (float)trial, 0, 0));
        def.layer = 31;
        def.collision_mask = trial & 1 ? 1u << 3 : 0;
        add_def(r, &def);
        def.motion = PLUMB_MOTION_DYNAMIC;
        def.pose.position.y = 1;
        def.layer = 3;
        def.collision_mask = trial & 2 ? 1u << 31 : 1;
        plumb_body_id body = add_def(r, &def);
        run_pulled(r, body, down, 30);
        assert_int_equal(state_of(r->host, body).center.y > 0.9f, trial == 3);
    }
}

/* Two unit cubes, one a box and one a hull, make a bar 2 m long. */
static void a_compound_has_the_inertia_of_its_parts(void **state)
{
    rig *r = *state;
    plumb_part parts[] = {box_part(1, 1, 1), cube_hull_part()};
    plumb_quat turn = quat_about(v3(0, 0, 1), PL_PI / 4);
    parts[0].pose = pose_of(quat_rotate(turn, v3(-0.5f, 0.5f, 0.5f)), turn);
    parts[1].pose.rotation = turn;
    plumb_engine_body_def def = body_def(parts, PLUMB_MOTION_DYNAMIC, v3_zero());
    def.part_count = 2;
    def.mass = 12;
    def.pose.rotation = quat_inverse(turn);
    plumb_body_id body = add_def(r, &def);
    assert_vec3_near(state_of(r->host, body).center, v3(0, 0.5f, 0.5f), 1e-4);
    plumb_body_traits traits = traits_of(r->host, body);
    assert_vec3_near(traits.inverse_inertia[0], v3(1 / 2.0f, 0, 0), 1e-3);
    assert_vec3_near(traits.inverse_inertia[1], v3(0, 1 / 5.0f, 0), 1e-3);

    plumb_part capsule = rod_part(PLUMB_SHAPE_CAPSULE, 1, 2);
    traits = traits_of(r->host, add(r, capsule, PLUMB_MOTION_DYNAMIC, v3(9, 0, 0)));
    assert_near(1 / traits.inverse_inertia[1].y, 0.46, 1e-4);
    assert_near(1 / traits.inverse_inertia[0].x, 1.21, 1e-4);
}

static int run_behavior_tests(void *subject)
{
    const struct CMUnitTest behavior[] = {
        RIG_TEST(friction_is_the_root_of_the_product),
        RIG_TEST(a_pair_bounces_by_the_greater_restitution),
        RIG_TEST(every_shape_rests_on_every_ground_and_sleeps),
        RIG_TEST(a_crate_stops_rocking_on_a_planet),
        RIG_TEST(inner_edges_do_not_bump),
        RIG_TEST(a_frictionless_ball_keeps_its_course_on_a_large_slope),
        RIG_TEST(a_continuous_body_stops_at_a_thin_wall),
        RIG_TEST(a_kinematic_body_turns_about_its_origin_however_slowly),
        RIG_TEST(a_platform_wakes_and_carries_its_load),
        RIG_TEST(bodies_collide_only_if_both_masks_agree),
        RIG_TEST(a_compound_has_the_inertia_of_its_parts),
    };
    return cmocka_run_group_tests(behavior, NULL, NULL);
}

int main(void)
{
    int failures = 0;
    for (uint32_t i = 0; plumb_engine_name(i); i++) {
        host_subject subject = engine_subject(plumb_engine_name(i));
        print_message("Engine: %s\n", subject.name);
        failures += run_behavior_tests(&subject);
        failures += run_engine_error_tests(&subject);
    }
    return failures;
}
