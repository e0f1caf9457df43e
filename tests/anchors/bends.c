/* The taut path: bends come, slide and go, and leave no trace. An argument sets how many wanderings
 * there are of each sort. */
#include <stdlib.h>

#include "anchors/rigging.h"

enum { POSTS = 5, STOPS = 7 };

static uint32_t wandering_count = 4;

static bool is_clear_of_posts(const rig *r, const obstacle *posts, plumb_vec3 from, plumb_vec3 to)
{
    for (uint32_t i = 0; i < POSTS * 64; i++) {
        if (distance_to_obstacle(r, &posts[i / 64], v3_lerp(from, to, (float)(i % 64) / 63)) <
            0.07f) {
            return false;
        }
    }
    return true;
}

static void add_posts(rig *r, uint64_t *seed, obstacle *posts)
{
    for (uint32_t i = 0; i < POSTS; i++) {
        float angle = TURN * (float)i / POSTS;
        plumb_vec3 place =
            v3_add(v3(0.7f * pl_cos(angle), 0, 0.7f * pl_sin(angle)), random_point(seed, 0.15f));
        plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, place);
        def.pose.rotation = quat_about(v3(0, 1, 0), random_between(seed, 0, TURN));
        def.friction = random_below(seed, 3) ? random_between(seed, 0, 0.3f) : 0;
        float width = pl_exp(random_between(seed, pl_log(0.01f), pl_log(0.3f)));
        posts[i] = add_obstacle(r, &def, random_below(seed, SPHERE), v3(width, 40, width));
    }
}

/* A spool keeps the rope taut, or else it is long enough to stay slack, on a floor. */
static void wander(const char *engine, uint64_t seed, bool is_taut)
{
    rig *r = rig_open_on(engine);
    obstacle posts[POSTS];
    add_posts(r, &seed, posts);
    plumb_vec3 stops[STOPS] = {{0, 0, 0}};
    for (uint32_t i = 1; i < STOPS; i += is_clear_of_posts(r, posts, stops[i - 1], stops[i])) {
        stops[i] = random_point(&seed, 1.3f);
        stops[i].y *= 0.2f;
    }
    plumb_body_id hand = add_mover(r, stops[0]);
    plumb_rope_def def = default_rope();
    def.radius = LINE_RADIUS;
    def.spool_stored = 16;
    def.spool_force = is_taut ? 30 : 0;
    def.spool_speed = 20;
    def.spool_retract_speed = is_taut ? 20 : 0;
    def.nodes = 200;
    if (!is_taut) {
        plumb_engine_body_def floor = body_at(PLUMB_MOTION_STATIC, v3(0, -1, 0));
        add_obstacle(r, &floor, BOX, v3(20, 1, 20));
    }
    plumb_rope_id rope = add_route(r, &def, &(route){2, {{0, 0.5f, 0}, stops[0]}}, NO_BODY, hand);

    for (uint32_t leg = 0; leg < 2 * (STOPS - 1); leg++) {
        plumb_vec3 from = place_of(r, hand);
        plumb_vec3 to = stops[leg + 1 < STOPS ? leg + 1 : 2 * STOPS - 3 - leg];
        uint32_t steps =
            rig_steps_in(r, v3_distance(from, to) / random_between(&seed, 1.5f, 5)) + 1;
        for (uint32_t step = 1; step <= steps; step++) {
            move_to(r, hand, v3_lerp(from, to, (float)step / (float)steps));
            rig_step(r);
            assert_at_least(clearance_of_rope(r, &posts[step % POSTS], rope), 0);
        }
    }
    move_to(r, hand, stops[0]);
    rig_step(r);
    rig_set_velocity(r, hand, v3_zero(), v3_zero());
    rig_run(r, 1);
    plumb_rope_info info = rig_rope_info(r, rope);
    assert_int_equal(info.bends, 0);
    assert_int_equal(r->event_counts[PLUMB_EVENT_BEND_ADDED],
                     r->event_counts[PLUMB_EVENT_BEND_REMOVED]);
    assert_near(info.length + info.spooled, 16.5, 1e-4);
    assert_near(rig_length(r, rope) / info.length, 1, 0.005);
    if (is_taut) {
        assert_near(info.length, 0.5, 1e-3);
    }
    rig_close(r);
}

static void a_hand_that_retraces_its_way_leaves_no_bends(void **state)
{
    for (uint32_t i = 0; i < wandering_count; i++) {
        wander(*state, 1000 + i, true);
        wander(*state, 2000 + i, false);
    }
}

/* From a spool on the left, over something at the origin, to a hand on the right. */
static plumb_rope_id lay_over(rig *r, plumb_body_id hand, float friction)
{
    plumb_rope_def def = light_line();
    def.friction = friction;
    def.spool_stored = 3;
    def.spool_force = 50;
    def.spool_retract_speed = 5;
    def.spool_speed = 10;
    return add_route(r, &def, &(route){2, {{-1, 0.3f, 0}, place_of(r, hand)}}, NO_BODY, hand);
}

static void glide(rig *r, plumb_body_id hand, plumb_vec3 to)
{
    plumb_vec3 from = place_of(r, hand);
    for (uint32_t step = 1; step <= 70; step++) {
        move_to(r, hand, v3_lerp(from, to, pl_min((float)step / 60, 1)));
        rig_step(r);
    }
}

static plumb_anchor middle_anchor(const rig *r, plumb_rope_id rope)
{
    plumb_anchor anchors[64];
    uint32_t count = 0;
    assert_ok(plumb_rope_read_anchors(r->world, rope, anchors, 64, &count));
    assert_in_range(count, 3, 64);
    anchors[count / 2].position = rig_from_world(r, anchors[count / 2].position);
    anchors[count / 2].normal = rig_turn_from_world(r, anchors[count / 2].normal);
    return anchors[count / 2];
}

static void bends_slide_along_a_bar_as_friction_lets_them(void **state)
{
    for (int is_rough = 0; is_rough < 2; is_rough++) {
        rig *r = rig_open_on(*state);
        obstacle bar = add_bar(r, v3_zero(), 0.02f, 1);
        plumb_body_id hand = add_mover(r, v3(1, 0.3f, 0));
        plumb_rope_id rope = lay_over(r, hand, (float)is_rough);
        rig_edit_rope(r, rope, spool_force, 5);
        glide(r, hand, v3(0.738f, -0.738f, 0));
        glide(r, hand, v3(0.738f, -0.738f, 0.3f));
        plumb_anchor bend = middle_anchor(r, rope);
        assert_int_equal(bend.body.bits, bar.body.bits);
        assert_true(bend.loaded);
        assert_near(bend.position.z, is_rough ? 0 : 0.15, 0.005);
        assert_vec3_near(v3_scale(bend.normal, 0.03f), v3(bend.position.x, bend.position.y, 0),
                         1e-4);
        rig_close(r);
    }
}

static void a_rope_slips_off_a_ball_and_off_the_end_of_a_post(void **state)
{
    for (obstacle_kind kind = BOX; kind < OBSTACLE_KINDS; kind++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, v3_zero());
        def.pose.rotation = along_z();
        obstacle solid = add_obstacle(r, &def, kind, v3(0.3f, 0.3f, 0.3f));
        plumb_body_id hand = add_mover(r, v3(1, 0.3f, 0));
        plumb_rope_id rope = lay_over(r, hand, kind == SPHERE ? 0.05f : 0);
        glide(r, hand, v3(1, -0.3f, 0));
        assert_at_least(rig_rope_info(r, rope).bends, 1);
        glide(r, hand, v3(1, -0.3f, 1.5f));
        assert_int_equal(rig_rope_info(r, rope).bends, 0);
        assert_at_least(clearance_of_rope(r, &solid, rope), LINE_RADIUS);
        assert_near(rig_rope_info(r, rope).length, v3_length(v3(2, 0.6f, 1.5f)), 0.002);
        rig_close(r);
    }
}

static void bends_pass_from_one_body_to_the_next(void **state)
{
    rig *r = rig_open_on(*state);
    add_bar(r, v3(0, 0, -0.9f), 0.05f, 0);
    obstacle next = add_bar(r, v3(0, 0, 1.1f), 0.05f, 0);
    plumb_body_id hand = add_mover(r, v3(1, 0.3f, 0));
    plumb_rope_id rope = lay_over(r, hand, 0);
    glide(r, hand, v3(0.738f, -0.738f, 0));
    glide(r, hand, v3(0.738f, -0.738f, 1));
    assert_int_equal(middle_anchor(r, rope).body.bits, next.body.bits);
    assert_near(middle_anchor(r, rope).position.z, 0.5, 0.01);
    rig_close(r);
}

static void the_bend_settings_are_kept(void **state)
{
    enum { PLAIN, NO_NEW_BENDS, LEAST_ANGLE, MOST_ANGLE, SETTINGS };
    for (int setting = PLAIN; setting < SETTINGS; setting++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, v3(0, -0.1f, 0));
        def.pose.rotation = quat_about(v3(0, 0, 1), PL_PI / 4);
        add_obstacle(r, &def, BOX, v3(0.2f, 0.2f, 2));
        plumb_body_id hand = add_mover(r, v3(1, 0.3f, 0));
        plumb_rope_id rope = lay_over(r, hand, 0.2f);
        rig_edit_rope(r, rope, new_bends, setting != NO_NEW_BENDS);
        rig_edit_rope(r, rope, min_bend_angle, setting == LEAST_ANGLE ? 30 * PL_DEGREE : 0);
        rig_edit_rope(r, rope, max_bend_angle, setting == MOST_ANGLE ? 10 * PL_DEGREE : PL_PI);
        glide(r, hand, v3(1, -0.6f, 0));
        plumb_rope_info info = rig_rope_info(r, rope);
        bool is_counted = setting == PLAIN || setting == MOST_ANGLE;
        assert_near(info.turns * 360, is_counted ? 19.1 : 0, 0.5);
        assert_int_equal(info.bends > 0, is_counted);
        assert_true(setting != MOST_ANGLE || info.bends >= 2);
        rig_close(r);
    }
}

static void a_tie_in_or_on_a_solid_lets_its_rope_out(void **state)
{
    const float depths[] = {0, 0.015f, 0.12f};
    for (uint32_t sort = 0; sort < 3 * COUNT_OF(depths); sort++) {
        rig *r = rig_open_on(*state);
        plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, v3(0, 0.25f, 0));
        add_obstacle(r, &body, sort % 3, v3(0.3f, 0.5f, 0.3f));
        plumb_vec3 tie = v3(0.01f, depths[sort / 3], 0.02f);
        plumb_body_id load = add_load(r, v3(0.6f, -1.4f, 0), 10);
        plumb_rope_def def = default_rope();
        plumb_rope_id rope =
            add_route(r, &def, &(route){2, {tie, place_of(r, load)}}, NO_BODY, load);
        float length = rig_rope_info(r, rope).length;
        while (r->time < 3) {
            rig_step(r);
            assert_near(v3_distance(place_of(r, load), tie), length, 0.002);
            assert_near(rig_stretch(r, rope), 0, 0.002);
            assert_at_most(rig_rope_info(r, rope).tension[0], 130);
        }
        assert_int_equal(r->event_counts[PLUMB_EVENT_BEND_ADDED], 0);
        rig_close(r);
    }
}

static void a_rope_pulled_far_past_its_length_recovers(void **state)
{
    rig *r = rig_open_on(*state);
    obstacle bar = add_bar(r, v3_zero(), 0.05f, 0.5f);
    plumb_body_id hand = add_mover(r, v3(0.06f, -1, 0));
    route path = {1, {{-0.06f, -1, 0}}};
    route_round(&path, v3_zero(), 0.05f, PL_PI, 0, 0);
    route_to(&path, place_of(r, hand));
    plumb_rope_def def = default_rope();
    def.radius = LINE_RADIUS;
    plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, hand);
    glide(r, hand, v3(0.06f, -12, 0));
    assert_at_least(clearance_of_rope(r, &bar, rope), 0.5 * LINE_RADIUS);
    assert_near(rig_length(r, rope), 13 + 0.06 * PL_PI, 0.02);
    glide(r, hand, v3(0.3f, -0.6f, 0));
    rig_run(r, 2);
    assert_near(rig_stretch(r, rope), 0, 0.01);
    assert_at_least(rig_rope_info(r, rope).turns, 0.3);
    rig_close(r);
}

int main(int argc, char **argv)
{
    wandering_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : wandering_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_that_retraces_its_way_leaves_no_bends),
        cmocka_unit_test(bends_slide_along_a_bar_as_friction_lets_them),
        cmocka_unit_test(a_rope_slips_off_a_ball_and_off_the_end_of_a_post),
        cmocka_unit_test(bends_pass_from_one_body_to_the_next),
        cmocka_unit_test(the_bend_settings_are_kept),
        cmocka_unit_test(a_tie_in_or_on_a_solid_lets_its_rope_out),
        cmocka_unit_test(a_rope_pulled_far_past_its_length_recovers),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
