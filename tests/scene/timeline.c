/* Each verb does what it says, at the step that it says, on every engine. */
#include "support.h"

#define FLOOR "{name: floor, shape: {type: box, size: [99, 1, 99]}, position: [0, -0.5, 0]}"
#define LINE(keys) "ropes: [{name: line, path: [[0, 0, 0], [0, -4, 0]], " keys "}]\n"

static plumb_scene *load_on(void **host, const char *text)
{
    return load_bytes(*host, text, strlen(text));
}

static plumb_camera_info camera_info(const plumb_scene *scene)
{
    plumb_camera_info info = {.size = sizeof info};
    assert_ok(plumb_camera_read_info(plumb_scene_world(scene),
                                     plumb_scene_read(scene)->cameras[0].id, &info));
    return info;
}

static void acts_at_the_nearest_step_in_file_order(void **host)
{
    plumb_scene *scene = load_on(host, "rate: 10\n"
                                       "bodies: [{name: b, motion: kinematic, " BALL "}]\n"
                                       "timeline:\n"
                                       "- {at: 0.56, body: b, velocity: [0, 0, 0]}\n"
                                       "- {at: 0.24, body: b, velocity: [7, 0, 0]}\n"
                                       "- {at: 0.16, body: b, velocity: [1, 0, 0]}\n");
    run_steps(scene, 2);
    assert_near(body_state(scene, 0).pose.position.x, 0, 0);
    run_steps(scene, 1);
    assert_near(body_state(scene, 0).pose.position.x, 0.1, 1e-6);
    run_steps(scene, 10);
    assert_near(body_state(scene, 0).pose.position.x, 0.4, 1e-6);
    plumb_scene_destroy(scene);
}

static void repeats(void **host)
{
    plumb_scene *scene = load_on(host, "repeat: 1\n"
                                       "bodies: [{name: b, motion: kinematic, " BALL "}]\n"
                                       "timeline:\n"
                                       "- {at: 0, body: b, velocity: [0, 2, 0]}\n"
                                       "- {at: 0.5, body: b, velocity: [0, -1, 0]}\n");
    run_steps(scene, 180);
    assert_near(body_state(scene, 0).pose.position.y, 1.5, 1e-4);
    plumb_scene_destroy(scene);
}

static void holds_a_force_however_gentle(void **host)
{
    plumb_scene *scene = load_on(host, "gravity: []\n"
                                       "bodies: [{name: b, mass: 50, " BALL "}]\n"
                                       "timeline: [{at: 2, body: b, force: [0, 0, 0.25]}]\n");
    run_steps(scene, 6 * 60);
    assert_vec3_near(body_state(scene, 0).velocity, v3(0, 0, 4 * 0.25f / 50), 1e-5);
    plumb_scene_destroy(scene);
}

static void teleports_spins_and_removes(void **host)
{
    plumb_scene *scene =
        load_on(host, "gravity: []\n"
                      "bodies: [{name: b, mass: 1, velocity: [6, 0, 0], " BALL "}, " FLOOR "]\n"
                      "cameras: [{follow: b}]\n"
                      "timeline:\n"
                      "- {at: 0, body: floor, position: [0, -50, 0]}\n"
                      "- {at: 1, body: b, position: [0, 9, 0], spin: [0, 180, 0]}\n"
                      "- {at: 2, body: b, remove: true}\n");
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    run_steps(scene, 90);
    plumb_body_state ball = body_state(scene, 0);
    assert_vec3_near(contents->bodies[1].pose.position, v3(0, -50, 0), 0);
    assert_vec3_near(ball.pose.position, v3(3, 9, 0), 1e-4);
    assert_vec3_near(quat_rotate(ball.pose.rotation, v3(0, 0, 1)), v3(1, 0, 0), 1e-3);
    run_steps(scene, 600);
    assert_true(contents->bodies[0].removed);
    assert_int_equal(body_state(scene, 0).motion, PLUMB_MOTION_MISSING);
    assert_vec3_near(camera_info(scene).focus, v3(6, 9, 0), 0.02);
    plumb_scene_destroy(scene);
}

static void changes_only_what_an_action_gives(void **host)
{
    plumb_scene *scene = load_on(host, "gravity: [{name: g, type: uniform, strength: 3}]\n"
                                       "bodies: [{name: b, mass: 1, gravity_scale: 2, " BALL "}]\n"
                                       "timeline:\n"
                                       "- {at: 0, field: g, direction: [2, 0, 0]}\n"
                                       "- {at: 0, body: b, sleep: never}\n"
                                       "- {at: 1, field: g, enabled: false}\n");
    run_steps(scene, 120);
    assert_vec3_near(body_state(scene, 0).velocity, v3(6, 0, 0), 1e-3);
    plumb_scene_destroy(scene);
}

static void walks_where_the_camera_looks(void **host)
{
    plumb_scene *scene =
        load_on(host, "bodies: [" FLOOR "]\n"
                      "characters: [{name: hero, position: [0, 0.5, 0], input: view}]\n"
                      "cameras: [{name: view, follow: hero}]\n"
                      "timeline:\n"
                      "- {at: 0, camera: view, look: [1, 0]}\n"
                      "- {at: 1, camera: view, look: [0, 0]}\n"
                      "- {at: 1, character: hero, max_speed: 3, move: [0, 1]}\n");
    run_steps(scene, 120);
    assert_vec3_near(hero_info(scene).velocity, v3(3, 0, 0), 0.05);

    assert_ok(plumb_scene_set_move(scene, 0, 1, 0));
    run_steps(scene, 60);
    assert_vec3_near(hero_info(scene).velocity, v3(0, 0, 3), 0.05);

    /* A button that stays down is one press. */
    int launches = 0;
    for (int step = 0; step < 180; step++) {
        float before = hero_info(scene).velocity.y;
        assert_ok(plumb_scene_set_jump(scene, 0, 1));
        run_steps(scene, 1);
        launches += before < 1 && hero_info(scene).velocity.y > 5;
    }
    assert_int_equal(launches, 1);
    plumb_scene_destroy(scene);
}

static void turns_a_camera_once_by_the_sum_of_its_turns(void **host)
{
    plumb_scene *scene = load_on(host, "cameras: [{name: eye, follow: [0, 0, 0], pitch: 10}]\n");
    plumb_camera_id camera = plumb_scene_read(scene)->cameras->id;
    plumb_camera_info before = {.size = sizeof before};
    plumb_camera_info after = before;
    assert_ok(plumb_camera_read_info(plumb_scene_world(scene), camera, &before));
    assert_ok(plumb_scene_turn_camera(scene, 0, 0.1f, 0.05f));
    assert_ok(plumb_scene_turn_camera(scene, 0, 0.2f, 0.05f));
    assert_int_not_equal(plumb_scene_turn_camera(scene, 1, 0, 0), PLUMB_OK);
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(plumb_scene_update_cameras(scene, 0.01f, 1, NULL));
        assert_ok(plumb_camera_read_info(plumb_scene_world(scene), camera, &after));
        assert_near(fabsf(after.yaw - before.yaw), 0.3, 1e-5);
        assert_near(after.pitch - before.pitch, 0.1, 1e-5);
    }
    plumb_scene_destroy(scene);
}

static void names_the_pieces_of_a_cut_rope(void **host)
{
    plumb_scene *scene =
        load_on(host, LINE("color: '#f00'") "timeline:\n"
                                            "- {at: 0, rope: line, cut: 1}\n"
                                            "- {at: 0, rope: line.2, cut: 1.25}\n"
                                            "- {at: 0, rope: line.3, end: fixed}\n");
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    assert_int_equal(contents->rope_count, 1);
    run_steps(scene, 30);
    assert_int_equal(contents->rope_count, 3);
    assert_string_equal(contents->ropes[1].name, "line.2");
    assert_string_equal(contents->ropes[2].name, "line.3");
    assert_near(contents->ropes[2].color.red, 1, 0);
    assert_near(rope_info(scene, 0).length, 1, 1e-4);
    assert_near(rope_info(scene, 1).length, 1.25, 1e-4);
    assert_near(rope_point(scene, 1, 0).y, -1 - EARTH_GRAVITY / 8, 0.05);
    assert_vec3_near(rope_point(scene, 2, 9), v3(0, -4, 0), 1e-3);
    plumb_scene_destroy(scene);
}

static void names_the_piece_of_a_broken_rope(void **host)
{
    /* It weighs 3.9 N. */
    plumb_scene *scene = load_on(host, LINE("") "timeline:\n"
                                                "- {at: 0.5, rope: line, strength: 3}\n"
                                                "- {at: 1, rope: line.2, drag: 1}\n");
    run_steps(scene, 70);
    assert_int_equal(plumb_scene_read(scene)->rope_count, 2);
    assert_string_equal(plumb_scene_read(scene)->ropes[1].name, "line.2");
    assert_near(rope_info(scene, 0).length + rope_info(scene, 1).length, 4, 1e-3);
    plumb_scene_destroy(scene);

    scene = load_on(host, LINE("strength: 99") "timeline: [{at: 0, rope: line.2, drag: 1}]");
    plumb_scene_error error;
    assert_int_equal(plumb_scene_step(scene, &error), PLUMB_ERROR_VALUE);
    assert_true(error.bad_input && error.line == 2);
    plumb_scene_destroy(scene);
}

static void cuts_a_rope_that_has_grown(void **host)
{
    plumb_scene *scene =
        load_on(host, LINE("length: 5") "timeline: [{at: 9, rope: line, cut: 4.5}]");
    run_steps(scene, 9 * 60 + 1);
    assert_near(rope_info(scene, 1).length, 0.5, 1e-3);
    plumb_scene_destroy(scene);
}

static void ties_pins_and_lets_go(void **host)
{
    plumb_scene *scene = load_on(
        host,
        "bodies: [{name: b, motion: kinematic, position: [9, 0, 0], " BALL
        "}]\n" LINE("nodes: 41") "timeline:\n"
                                 "- {at: 1, pin: peg, position: [0.01, -2, 0]}\n"
                                 "- {at: 0, rope: line, start: b, pins: [{name: peg, at: 2}]}\n"
                                 "- {at: 0, body: b, velocity: [0, -0.5, 0]}\n"
                                 "- {at: 2, rope: line, start: free}\n"
                                 "- {at: 3, pin: peg, remove: true}\n");
    run_steps(scene, 120);
    assert_vec3_near(rope_point(scene, 0, 0), v3(0, -1, 0), 1e-3);
    run_steps(scene, 60);
    assert_at_most(rope_point(scene, 0, 0).y, -2);
    assert_vec3_near(rope_point(scene, 0, 2), v3(0.01f, -2, 0), 1e-3);
    run_steps(scene, 60);
    assert_at_most(rope_point(scene, 0, 2).y, -5);
    plumb_scene_destroy(scene);
}

static void leads_a_hand_round_a_circle(void **host)
{
    plumb_scene *scene =
        load_on(host, "hands: [{name: h, position: [5, 0, 0], velocity: [0, 9, 0]}]\n"
                      "timeline:\n"
                      "- {at: 0, hand: h, seconds: 2, path: [[5, 0, 0], [4, 3, 0], [3, 4, 0], [0, "
                      "5, 0], [-3, 4, 0], [-4, 3, 0], [-5, 0, 0]]}\n");
    const plumb_scene_hand *hand = plumb_scene_read(scene)->hands;
    for (int step = 0; step < 120; step++) {
        plumb_vec3 before = hand->target;
        run_steps(scene, 1);
        assert_near(v3_length(hand->target), 5, 0.2); /* the chords alone are 0.26 inside */
        assert_near(60 * v3_distance(before, hand->target), 5 * PL_PI / 2, 0.5);
    }
    run_steps(scene, 5);
    assert_vec3_near(hand->target, v3(-5, 0, 0), 0);
    plumb_scene_destroy(scene);
}

static void follows_the_viewer_and_the_wind(void **host)
{
    plumb_scene *scene =
        load_on(host, "viewer: [0, 0, 90]\n" LINE(
                          "freeze_distance: 50, drag: 2") "timeline:\n"
                                                          "- {at: 0, wind: [4.905, 0, 0]}\n"
                                                          "- {at: 1, viewer: [0, 0, 5]}\n");
    run_steps(scene, 60);
    assert_int_equal(rope_info(scene, 0).detail, PLUMB_DETAIL_FROZEN);
    run_steps(scene, 600);
    assert_int_equal(rope_info(scene, 0).detail, PLUMB_DETAIL_FULL);
    /* The drag equals the weight, so it streams at 45 degrees. */
    assert_vec3_near(rope_point(scene, 0, 4), v3(sqrtf(8), -sqrtf(8), 0), 0.05);
    plumb_scene_destroy(scene);
}

static void replays_after_a_reset_and_with_a_split_step(void **host)
{
    plumb_scene *scene =
        load_on(host, "bodies: [" FLOOR ", {name: b, mass: 1, position: [3, 2, 0], " BALL "}]\n"
                      "characters: [{name: hero, position: [-3, 0.5, 0]}]\n"
                      "ropes: [{name: line, path: [[0, 2, 0], [0, 2, 3]]}]\n"
                      "timeline:\n"
                      "- {at: 0.1, character: hero, move: [1, 1], jump: true}\n"
                      "- {at: 0.2, rope: line, cut: 1}\n"
                      "- {at: 0.9, body: floor, remove: true}\n");
    uint64_t at_first = hash_of(scene);
    run_steps(scene, 60);
    uint64_t at_last = hash_of(scene);
    assert_int_not_equal(at_first, at_last);

    assert_ok(plumb_scene_reset(scene, NULL));
    assert_int_equal(hash_of(scene), at_first);
    for (int step = 0; step < 60; step++) {
        assert_ok(plumb_scene_step_begin(scene, NULL));
        assert_ok(plumb_scene_step_finish(scene, NULL));
    }
    assert_int_equal(hash_of(scene), at_last);
    assert_int_equal(plumb_scene_read(scene)->steps, 60);
    plumb_scene_destroy(scene);
}

int main(void)
{
    int failures = 0;
    for (uint32_t i = 0; plumb_engine_name(i); i++) {
        void *host = (void *)plumb_engine_name(i);
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(acts_at_the_nearest_step_in_file_order, host),
            cmocka_unit_test_prestate(repeats, host),
            cmocka_unit_test_prestate(holds_a_force_however_gentle, host),
            cmocka_unit_test_prestate(teleports_spins_and_removes, host),
            cmocka_unit_test_prestate(changes_only_what_an_action_gives, host),
            cmocka_unit_test_prestate(walks_where_the_camera_looks, host),
            cmocka_unit_test_prestate(turns_a_camera_once_by_the_sum_of_its_turns, host),
            cmocka_unit_test_prestate(names_the_pieces_of_a_cut_rope, host),
            cmocka_unit_test_prestate(names_the_piece_of_a_broken_rope, host),
            cmocka_unit_test_prestate(cuts_a_rope_that_has_grown, host),
            cmocka_unit_test_prestate(ties_pins_and_lets_go, host),
            cmocka_unit_test_prestate(leads_a_hand_round_a_circle, host),
            cmocka_unit_test_prestate(follows_the_viewer_and_the_wind, host),
            cmocka_unit_test_prestate(replays_after_a_reset_and_with_a_split_step, host),
        };
        failures += cmocka_run_group_tests_name(host, tests, NULL, NULL);
    }
    return failures;
}
