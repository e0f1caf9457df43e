/* Turns that hold: cleats, their readings and events, and their bakes. */
#include "anchors/rigging.h"

#define CLEAT_RADIUS 0.04f

/* From below, so many turns and a half round a bar at the origin, and down again. */
static route round_a_cleat(float turns, float lead, float tail)
{
    route path = {1, {{-CLEAT_RADIUS - LINE_RADIUS, -lead, 0}}};
    route_round(&path, v3_zero(), CLEAT_RADIUS, PL_PI, -turns * TURN, 0.025f);
    route_to(&path, v3_add(route_end(&path), v3(0, -tail, 0)));
    return path;
}

static plumb_rope_def cleat_line(void)
{
    plumb_rope_def def = default_rope();
    def.radius = LINE_RADIUS;
    return def;
}

static float hanging_length(const rig *r, plumb_rope_id rope)
{
    plumb_anchor anchors[2];
    uint32_t count = 0;
    assert_ok(plumb_rope_read_anchors(r->world, rope, anchors, 2, &count));
    return anchors[1].at;
}

static plumb_pose carried(plumb_pose from, plumb_pose to, plumb_pose pose)
{
    return pose_mul(to, pose_mul(pose_inverse(from), pose));
}

static void three_turns_hold_on_a_rolling_ship(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_part parts[2] = {cylinder_part(CLEAT_RADIUS, 0.5f), box_part(v3(6, 0.2f, 6))};
    parts[0].pose.rotation = along_z();
    parts[1].pose.position.y = -2;
    plumb_engine_body_def hull = body_at(PLUMB_MOTION_KINEMATIC, v3_zero());
    hull.parts = parts;
    hull.part_count = 2;
    plumb_body_id ship = rig_add_body(r, &hull);
    route path = round_a_cleat(3, 1, 0.5f);
    plumb_body_id load = add_load(r, path.points[0], 500 / EARTH_GRAVITY);
    plumb_rope_def def = cleat_line();
    def.frame = ship;
    plumb_rope_id rope = add_route(r, &def, &path, load, NO_BODY);
    assert_int_equal(rig_rope_info(r, rope).tied_to.bits, ship.bits);
    rig_run(r, 1);
    float reach = v3_length(place_of(r, load));

    for (uint32_t step = 0; step < 3600; step++) {
        plumb_body_state now = rig_body(r, ship);
        float time = (float)step * r->dt;
        float eased = pl_min(time / 5, 1);
        plumb_vec3 roll = quat_rotate(now.pose.rotation, v3(0, 0, 0.2f * pl_cos(time)));
        rig_set_velocity(r, ship, quat_rotate(now.pose.rotation, v3(0, 0, -3 * eased)),
                         v3_scale(v3_add(roll, v3(0, 0.1f, 0)), eased));
        if (step == 1800) {
            plumb_quat turn = quat_about(v3(0, 1, 0), 2);
            plumb_pose there = pose_of(v3(300, 5, -200), quat_mul(turn, now.pose.rotation));
            plumb_body_state hung = rig_body(r, load);
            now = rig_body(r, ship);
            rig_set_velocity(r, ship, quat_rotate(turn, now.velocity), quat_rotate(turn, now.spin));
            rig_teleport(r, ship, there);
            rig_teleport(r, load, carried(now.pose, there, hung.pose));
            rig_set_velocity(r, load, quat_rotate(turn, hung.velocity), v3_zero());
        }
        rig_step(r);
        assert_true(rig_rope_info(r, rope).tied);
        assert_between(rig_rope_info(r, rope).tension[0], 400, 600);
    }
    assert_near(v3_distance(place_of(r, load), place_of(r, ship)), reach, 0.025);
    assert_near(hanging_length(r, rope), 1, 0.04);
    assert_int_equal(r->event_counts[PLUMB_EVENT_UNTIED], 0);
    rig_close(r);
}

static void too_few_turns_slip_unless_they_are_locked(void **state)
{
    for (uint32_t is_locked = 0; is_locked < 2; is_locked++) {
        rig *r = rig_open_on(*state);
        obstacle bar = add_bar(r, v3_zero(), CLEAT_RADIUS, 0.5f);
        route path = round_a_cleat(1, 1, 0.5f);
        plumb_body_id load = add_load(r, path.points[0], 50);
        plumb_rope_def def = cleat_line();
        def.tied_turns = 1;
        def.tied_lock = is_locked;
        plumb_rope_id rope = add_route(r, &def, &path, load, NO_BODY);
        while (r->time < 1.5) {
            rig_step(r);
            assert_at_least(clearance_of_rope(r, &bar, rope), 0);
        }
        assert_int_equal(rig_rope_info(r, rope).tied, is_locked);
        assert_int_equal(r->event_counts[PLUMB_EVENT_UNTIED], !is_locked);
        assert_between(place_of(r, load).y, is_locked ? -1.02 : -20, is_locked ? -0.98 : -3);
        rig_close(r);
    }
}

/* A hand takes turns round a cleat, with rope from a spool, and lets go of the tail. The rope is
 * slippery meanwhile, or the first turns would keep the spool from the hand. */
static void a_hand_makes_a_line_fast(void **state)
{
    rig *r = rig_open_on(*state);
    r->dt = 1 / 90.0f;
    obstacle cleat = add_bar(r, v3_zero(), CLEAT_RADIUS, 0.5f);
    plumb_rope_def def = cleat_line();
    def.spool_stored = 1.3f;
    def.spool_force = 20;
    def.friction = 0.01f;
    def.spool_retract_speed = 1;
    plumb_rope_id rope = rig_add_line(r, &def, v3(-1.5f, 0.3f, 0), v3(0.1f, 0.3f, 0));
    plumb_grip_id hand = grab_by_hand(r, rope, v3(0, 0.3f, 0));
    for (uint32_t step = 1; step <= 3 * 120 + 60; step++) {
        float angle = TURN * (float)step / 120;
        aim_hand(r, hand, v3(0.3f * pl_sin(angle), 0.3f * pl_cos(angle), 0.02f * angle));
        assert_at_most(step_and_measure_jolt(r, rope), 0.05);
        assert_at_least(clearance_of_rope(r, &cleat, rope), 0.5 * LINE_RADIUS);
    }
    assert_int_equal(r->event_counts[PLUMB_EVENT_TIED], 1);
    assert_int_equal(r->last_events[PLUMB_EVENT_TIED].body.bits, cleat.body.bits);
    assert_int_equal(r->event_counts[PLUMB_EVENT_SPOOLED_AND_TIED], 1);
    assert_int_equal(r->event_counts[PLUMB_EVENT_BEND_REMOVED], 0);
    assert_near(r->event_counts[PLUMB_EVENT_BEND_ADDED], rig_rope_info(r, rope).bends, 1);

    float length = rig_rope_info(r, rope).length;
    rig_edit_rope(r, rope, friction, 0.5f);
    rig_run(r, 0.2f);
    assert_ok(plumb_grip_destroy(r->world, hand));
    rig_run(r, 5);
    assert_near(rig_rope_info(r, rope).length, length, 0.02);
    assert_true(rig_rope_info(r, rope).tied);
    assert_int_equal(r->event_counts[PLUMB_EVENT_TIED], 1);
    rig_close(r);
}

static void only_the_named_body_ties(void **state)
{
    rig *r = rig_open_on(*state);
    obstacle cleat = add_bar(r, v3_zero(), CLEAT_RADIUS, 0.5f);
    route path = round_a_cleat(3, 1, 0.5f);
    plumb_rope_def def = cleat_line();
    def.tied_on = add_bar(r, v3(5, 0, 0), CLEAT_RADIUS, 0.5f).body;
    plumb_rope_id rope = add_route(r, &def, &path, add_load(r, path.points[0], 5), NO_BODY);
    assert_near(rig_rope_info(r, rope).turns, 3.5, 0.05);
    assert_false(rig_rope_info(r, rope).tied);
    rig_edit_rope(r, rope, tied_on, cleat.body);
    rig_step(r);
    assert_int_equal(r->event_counts[PLUMB_EVENT_TIED], 1);
    rig_close(r);
}

static void taut_and_slack_do_not_chatter(void **state)
{
    rig *r = rig_open_on(*state);
    plumb_rope_def def = default_rope();
    plumb_body_id end = add_mover(r, v3(2, 0, 0));
    add_route(r, &def, &(route){2, {v3_zero(), {2, 0, 0}}}, NO_BODY, end);
    for (uint32_t step = 0; step <= 600; step++) {
        float slack = 0.03f * (1 - pl_cos(TURN * (float)step / 600));
        float tremor = 0.1f * slack * (float)(step % 2);
        move_to(r, end, v3(2 * (1 - slack - tremor), 0, 0));
        rig_step(r);
    }
    assert_int_equal(r->event_counts[PLUMB_EVENT_SLACKENED], 1);
    assert_int_equal(r->event_counts[PLUMB_EVENT_TAUT], 1);
    rig_close(r);
}

static void a_baked_cleat_starts_at_rest_and_loaded(void **state)
{
    static plumb_baked_node nodes[512];
    rig *r = rig_open_on(*state);
    add_bar(r, v3_zero(), CLEAT_RADIUS, 0.5f);
    route path = round_a_cleat(3, 1, 0.5f);
    plumb_rope_def def = cleat_line();
    def.drag = 2;
    plumb_body_id load = add_load(r, path.points[0], 20);
    plumb_rope_id rope = add_route(r, &def, &path, load, NO_BODY);
    while (!rig_rope_info(r, rope).asleep) {
        rig_step(r);
        assert_at_most(r->time, 20);
    }
    def = rig_rope_def(r, rope);
    def.bake = nodes;
    assert_ok(plumb_rope_read_bake(r->world, rope, nodes, COUNT_OF(nodes), &def.bake_count));
    plumb_rope_info settled = rig_rope_info(r, rope);
    rope_shape shape = rig_shape(r, rope);
    assert_ok(plumb_rope_destroy(r->world, rope));

    assert_ok(plumb_rope_create(r->world, &def, &rope));
    assert_ok(plumb_world_find_bends(r->world));
    for (uint32_t step = 0; step < 60; step++) {
        plumb_rope_info info = rig_rope_info(r, rope);
        assert_true(info.tied);
        assert_near(info.turns, settled.turns, 0.02);
        assert_near(info.tension[0] / settled.tension[0], 1, 0.03);
        rope_shape now = rig_shape(r, rope);
        for (uint32_t i = 0; i < now.count; i++) {
            assert_at_most(distance_to_shape(&shape, now.points[i]), 0.001);
        }
        rig_step(r);
    }
    rig_close(r);
}

static void cutting_the_tail_leaves_a_cleat_holding(void **state)
{
    rig *r = rig_open_on(*state);
    obstacle cleat = add_bar(r, v3_zero(), CLEAT_RADIUS, 0.5f);
    route path = round_a_cleat(3, 1, 2);
    plumb_rope_def def = cleat_line();
    plumb_body_id load = add_load(r, path.points[0], 20);
    plumb_rope_id rope = add_route(r, &def, &path, load, NO_BODY);
    rig_run(r, 1);
    float height = place_of(r, load).y;
    assert_ok(
        plumb_rope_cut(r->world, rope, rig_rope_info(r, rope).length - 1, &(plumb_rope_id){0}));
    rig_run(r, 3);
    assert_near(place_of(r, load).y, height, 0.005);
    assert_int_equal(r->event_counts[PLUMB_EVENT_UNTIED], 0);

    rig_remove_body(r, cleat.body);
    rig_run(r, 0.5f);
    assert_int_equal(rig_rope_info(r, rope).bends, 0);
    assert_int_equal(r->event_counts[PLUMB_EVENT_UNTIED], 1);
    assert_near(rig_body(r, load).velocity.y, -EARTH_GRAVITY / 2, 0.1);
    rig_close(r);
}

static void a_locked_wrap_stays_put_with_no_friction(void **state)
{
    rig *r = rig_open_on(*state);
    add_bar(r, v3_zero(), CLEAT_RADIUS, 0);
    route path = round_a_cleat(3, 1, 0.5f);
    plumb_body_id load = add_load(r, path.points[0], 30);
    plumb_rope_def def = cleat_line();
    def.tied_lock = 1;
    add_route(r, &def, &path, load, NO_BODY);
    while (r->time < 15) {
        rig_step(r);
        assert_near(place_of(r, load).y, -1, 0.02);
        assert_between(place_of(r, load).z, -0.05, route_end(&path).z + 0.05f);
    }
    assert_int_equal(r->event_counts[PLUMB_EVENT_UNTIED], 0);
    rig_close(r);
}

static void turns_stay_on_their_cleat_when_the_load_teleports(void **state)
{
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 8; trial++) {
        rig *r = rig_open_on(*state);
        add_bar(r, v3_zero(), CLEAT_RADIUS, 0.8f);
        route path = round_a_cleat(3, 2, 0.5f);
        plumb_body_id load = add_load(r, path.points[0], 10);
        plumb_rope_def def = cleat_line();
        def.end = trial % 2 ? PLUMB_END_FIXED : PLUMB_END_FREE;
        plumb_rope_id rope = add_route(r, &def, &path, load, NO_BODY);
        rig_run(r, 1);
        plumb_vec3 there = v3_add(v3(0, -1.6f, 0), random_point(&seed, 0.3f));
        there.x -= 0.6f;
        there.y -= trial < 4 ? 0 : 0.6f;
        rig_teleport(r, load, pose_of(there, quat_identity()));
        rig_run(r, 3);
        assert_near(rig_rope_info(r, rope).turns, 3.5, 0.15);
        assert_near(v3_length(place_of(r, load)), 2, 0.1);
        rig_close(r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_turns_hold_on_a_rolling_ship),
        cmocka_unit_test(too_few_turns_slip_unless_they_are_locked),
        cmocka_unit_test(a_hand_makes_a_line_fast),
        cmocka_unit_test(only_the_named_body_ties),
        cmocka_unit_test(taut_and_slack_do_not_chatter),
        cmocka_unit_test(a_baked_cleat_starts_at_rest_and_loaded),
        cmocka_unit_test(cutting_the_tail_leaves_a_cleat_holding),
        cmocka_unit_test(a_locked_wrap_stays_put_with_no_friction),
        cmocka_unit_test(turns_stay_on_their_cleat_when_the_load_teleports),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
