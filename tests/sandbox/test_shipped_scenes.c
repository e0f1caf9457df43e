#include <glob.h>
#include <unistd.h>

#include "plumb/body.h"
#include "plumb/character.h"
#include "plumb/rope.h"
#include "sandbox/sandbox.h"
#include "sandbox/scenes.h"

#define REACH 40 /* every scene keeps within this distance of the origin */

static plumb_scene *load_file(const char *path, const char *host)
{
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load(path, &(plumb_scene_options){.host = host}, &scene, &error)) {
        fail_msg("%s:%u: %s", path, error.line, error.message);
    }
    return scene;
}

static plumb_vec3 place_of(const plumb_scene *scene, const plumb_scene_body *body)
{
    plumb_pose pose = body->pose;
    if (body->motion != PLUMB_MOTION_STATIC) {
        assert_ok(plumb_body_read_poses(plumb_scene_world(scene), &body->id, 1, 1, &pose));
    }
    return pose.position;
}

static plumb_character_info player_of(const plumb_scene *scene)
{
    plumb_character_info info = {.size = sizeof info};
    assert_ok(plumb_character_read_info(plumb_scene_world(scene),
                                        plumb_scene_read(scene)->characters->id, &info));
    return info;
}

static plumb_vec3 rope_point(const plumb_scene *scene, uint32_t rope, float at)
{
    plumb_rope_point point = {.size = sizeof point};
    assert_ok(plumb_rope_sample(plumb_scene_world(scene), plumb_scene_read(scene)->ropes[rope].id,
                                at, &point));
    return point.position;
}

static void check_nothing_is_lost(const plumb_scene *scene)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    for (uint32_t i = 0; i < contents->body_count; i++) {
        if (!contents->bodies[i].removed) {
            assert_at_most(v3_length(place_of(scene, &contents->bodies[i])), REACH);
        }
    }
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        for (int at = 0; at < 12; at++) {
            assert_at_most(v3_length(rope_point(scene, i, (float)at)), REACH);
        }
    }
    if (contents->character_count > 0) {
        assert_true(player_of(scene).grounded);
        assert_at_most(v3_length(player_of(scene).velocity), 0.05);
    }
}

static void every_scene_loads_and_keeps_together(void **state)
{
    (void)state;
    glob_t found;
    assert_int_equal(glob(SCENES "/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        for (uint32_t host = 0; plumb_engine_name(host); host++) {
            print_message("%s on %s\n", strrchr(found.gl_pathv[i], '/') + 1,
                          plumb_engine_name(host));
            plumb_scene *scene = load_file(found.gl_pathv[i], plumb_engine_name(host));
            run_scene(scene, 120);
            check_nothing_is_lost(scene);
            plumb_scene_destroy(scene);
        }
    }
    globfree(&found);
}

static void the_default_scene_is_found_from_any_folder(void **state)
{
    (void)state;
    char path[1024];
    assert_int_equal(chdir("/"), 0);
    assert_ok(sandbox_find_default_scene(path, sizeof path, NULL));
    plumb_scene_destroy(load_file(path, NULL));
}

static uint32_t count_bodies(const plumb_scene *scene, uint32_t wanted_activity)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    uint32_t count = 0;
    for (const plumb_scene_body *body = contents->bodies;
         body < contents->bodies + contents->body_count; body++) {
        uint32_t activity = 0;
        if (body->motion == PLUMB_MOTION_DYNAMIC) {
            assert_ok(plumb_body_read_activity(plumb_scene_world(scene), body->id, &activity));
            count += activity == wanted_activity;
        }
    }
    return count;
}

static void the_crates_fall_asleep_and_the_large_ones_float_first(void **state)
{
    (void)state;
    for (uint32_t host = 0; plumb_engine_name(host); host++) {
        plumb_scene *scene = load_file(SCENES "/crates.yaml", plumb_engine_name(host));
        uint32_t most_floating = 0;
        for (int step = 0; step < 180; step++) {
            run_scene(scene, 1);
            most_floating = pl_max_u32(most_floating, count_bodies(scene, PLUMB_BODY_FLOATING));
        }
        assert_int_equal(most_floating, 4);
        assert_int_equal(count_bodies(scene, PLUMB_BODY_ASLEEP), 25);
        plumb_scene_destroy(scene);
    }
}

static void on_the_planet_all_falls_toward_the_centre_and_comes_to_rest(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/planet.yaml", NULL);
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    run_scene(scene, 420);
    for (uint32_t i = 0; i < contents->body_count; i++) {
        assert_at_most(v3_length(place_of(scene, &contents->bodies[i])), 8);
    }

    plumb_vec3 hangs[28] = {0};
    assert_int_equal(contents->rope_count, COUNT_OF(hangs));
    for (int sample = 0; sample < 100; sample++) {
        run_scene(scene, 4);
        for (uint32_t i = 0; i < COUNT_OF(hangs); i++) {
            hangs[i] = v3_add(hangs[i], v3_sub(rope_point(scene, i, 9), rope_point(scene, i, 0)));
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(hangs); i++) {
        plumb_vec3 inward = v3_unit_or(v3_neg(rope_point(scene, i, 0)), v3_zero());
        assert_vec3_near(v3_unit_or(hangs[i], hangs[i]), inward, 0.2);
    }
    assert_int_equal(count_bodies(scene, PLUMB_BODY_ASLEEP), 20);
    plumb_scene_destroy(scene);
}

static void jump(plumb_scene *scene, int steps)
{
    assert_ok(plumb_scene_set_jump(scene, 0, 1));
    run_scene(scene, steps);
    assert_ok(plumb_scene_set_jump(scene, 0, 0));
}

static void run_ahead(plumb_scene *scene, int steps)
{
    assert_ok(plumb_scene_set_move(scene, 0, 0, 1));
    run_scene(scene, steps);
    assert_ok(plumb_scene_set_move(scene, 0, 0, 0));
}

static void the_moon_is_a_jump_away_and_so_is_home(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/moon.yaml", NULL);
    const plumb_scene_body *moon = &plumb_scene_read(scene)->bodies[1];
    run_ahead(scene, 57);
    run_scene(scene, 30);
    jump(scene, 200);
    assert_int_equal(player_of(scene).ground_body.bits, moon->id.bits);
    jump(scene, 200);
    assert_true(player_of(scene).grounded);
    assert_at_most(v3_length(player_of(scene).position), 8);
    plumb_scene_destroy(scene);
}

static void a_running_jump_is_caught_in_orbit(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/orbit.yaml", NULL);
    run_ahead(scene, 60);
    assert_ok(plumb_scene_set_move(scene, 0, 0, 1));
    jump(scene, 10);
    for (int step = 0; step < 600; step++) {
        run_scene(scene, 1);
        assert_false(player_of(scene).grounded);
    }
    assert_ok(plumb_scene_set_move(scene, 0, 0, 0));
    run_scene(scene, 360);
    assert_true(player_of(scene).grounded);
    plumb_scene_destroy(scene);
}

static void running_at_the_wall_leads_up_it(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/sideways.yaml", NULL);
    run_ahead(scene, 190);
    assert_vec3_near(player_of(scene).up, v3(0, 0, 1), 1e-3);
    assert_true(player_of(scene).grounded);
    assert_at_least(player_of(scene).position.y, 4);
    plumb_scene_destroy(scene);
}

/* Starts the player at the foot of a lane of the course, and returns the height that it runs up. */
static float height_gained(float lane)
{
    plumb_scene *scene = load_file(SCENES "/course.yaml", NULL);
    plumb_pose foot = pose_of(v3(lane, 0.7f, -3), quat_identity());
    assert_ok(plumb_body_teleport(plumb_scene_world(scene), player_of(scene).body, &foot));
    run_scene(scene, 5);
    float gained = 0;
    for (int step = 0; step < 110; step++) {
        run_ahead(scene, 1);
        plumb_character_info player = player_of(scene);
        gained = player.grounded ? pl_max(gained, player.position.y - foot.position.y) : gained;
    }
    plumb_scene_destroy(scene);
    return gained;
}

static void the_course_is_as_its_comment_says(void **state)
{
    (void)state;
    const float walkable[] = {-12, -8.5f, -1.5f, 2};
    for (size_t i = 0; i < COUNT_OF(walkable); i++) {
        assert_near(height_gained(walkable[i]), 2, 0.1);
    }
    assert_at_most(height_gained(-5), 0.5);
}

static void the_coil_keeps_its_place_on_the_rolling_deck(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/ship.yaml", NULL);
    uint32_t coil = plumb_scene_read(scene)->rope_count - 1;
    plumb_vec3 start = rope_point(scene, coil, 3);
    run_scene(scene, 90);
    assert_at_least(v3_distance(rope_point(scene, coil, 3), start), 0.2);
    run_scene(scene, 270);
    assert_vec3_near(rope_point(scene, coil, 3), start, 0.03);
    plumb_scene_destroy(scene);
}

static const plumb_scene_rope *rope_named(const plumb_scene *scene, const char *name)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    uint32_t i = 0;
    while (i + 1 < contents->rope_count && strcmp(contents->ropes[i].name, name) != 0) {
        i++;
    }
    assert_string_equal(contents->ropes[i].name, name);
    return &contents->ropes[i];
}

static plumb_rope_info info_of(const plumb_scene *scene, const char *rope)
{
    plumb_rope_info info = {.size = sizeof info};
    assert_ok(plumb_rope_read_info(plumb_scene_world(scene), rope_named(scene, rope)->id, &info));
    return info;
}

static const plumb_scene_body *body_named(const plumb_scene *scene, const char *name)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    uint32_t i = 0;
    while (i + 1 < contents->body_count && strcmp(contents->bodies[i].name, name) != 0) {
        i++;
    }
    assert_string_equal(contents->bodies[i].name, name);
    return &contents->bodies[i];
}

static plumb_vec3 place_named(const plumb_scene *scene, const char *body)
{
    return place_of(scene, body_named(scene, body));
}

static void run_until(plumb_scene *scene, int seconds)
{
    run_scene(scene, 60 * seconds - (int)plumb_scene_read(scene)->steps);
}

static void act(plumb_scene *scene, const char *action)
{
    plumb_scene_error error;
    if (plumb_scene_act(scene, action, &error)) {
        fail_msg("%s: %s", action, error.message);
    }
}

static void the_crane_lifts_its_load_with_a_quarter_of_the_weight(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/crane.yaml", NULL);
    run_until(scene, 3);
    float pull = 0;
    for (int step = 0; step < 120; step++) {
        run_scene(scene, 1);
        pull += info_of(scene, "fall").tension[0] / 120;
    }
    assert_near(pull / (200 * EARTH_GRAVITY), 0.25, 0.01);
    assert_near(place_named(scene, "load").y, 0.4 + 4 * 1.5 / 4, 0.05);
    plumb_scene_destroy(scene);
}

static void the_sheet_is_drawn_out_and_tied_and_holds_the_sail(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/sail.yaml", NULL);
    run_until(scene, 15);
    plumb_rope_info sheet = info_of(scene, "sheet");
    assert_int_equal(sheet.tied_to.bits, body_named(scene, "cleat")->id.bits);
    assert_at_least(sheet.paid_share, 0.99);
    assert_at_most(rope_point(scene, 0, 0).x, 1.2);
    /* The head of the sail bears the other half of the wind, and nothing shakes. */
    assert_near(sheet.tension[0], 500, 100);
    plumb_scene_destroy(scene);
}

static void the_moored_boat_pulls_on_its_lines_and_stays(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/mooring.yaml", NULL);
    float hardest = 0;
    for (int step = 0; step < 360; step++) {
        run_scene(scene, 1);
        hardest = pl_max(hardest, info_of(scene, "stern_line").tension[0]);
        assert_at_most(place_named(scene, "boat").z, 2.2);
    }
    assert_at_least(hardest, 250);
    assert_at_least(info_of(scene, "stern_line").turns, 3);
    plumb_scene_destroy(scene);
}

static void the_buoy_flies_far_and_is_hauled_back(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/buoy.yaml", NULL);
    run_until(scene, 3);
    assert_at_least(place_named(scene, "buoy").x, 8);
    run_until(scene, 13);
    assert_at_most(place_named(scene, "buoy").x, 2.5);
    plumb_scene_destroy(scene);
}

static void the_harpoon_strikes_and_winches_its_catch_home(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/harpoon.yaml", NULL);
    run_until(scene, 2);
    assert_vec3_near(rope_point(scene, 0, 99), v3(14.7f, 0.8f, 0), 0.5);
    run_until(scene, 13);
    assert_at_most(v3_distance(place_named(scene, "catch"), place_named(scene, "gun")), 7.5);
    plumb_scene_destroy(scene);
}

static void put_player(plumb_scene *scene, plumb_vec3 place)
{
    plumb_pose pose = pose_of(place, quat_identity());
    assert_ok(plumb_body_teleport(plumb_scene_world(scene), player_of(scene).body, &pose));
}

static void the_swing_leads_up_to_the_other_planet(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/swing.yaml", NULL);
    put_player(scene, v3(0, 7.8f, 0.45f));
    act(scene, "{character: player, grab: swing}");
    act(scene, "{character: player, climb: 1}");
    while (player_of(scene).up.y > 0) {
        assert_at_most(plumb_scene_read(scene)->steps, 300);
        run_scene(scene, 1);
    }
    act(scene, "{character: player, release: true}");
    run_scene(scene, 120);
    assert_int_equal(player_of(scene).ground_body.bits, body_named(scene, "other")->id.bits);
    jump(scene, 200);
    assert_int_equal(player_of(scene).ground_body.bits, body_named(scene, "home")->id.bits);
    plumb_scene_destroy(scene);
}

/* Holds the stick toward a direction in the world. */
static void steer_along(plumb_scene *scene, plumb_vec3 way)
{
    plumb_character_info player = player_of(scene);
    way = v3_unit_or(v3_flatten(way, player.up), v3_zero());
    assert_ok(plumb_scene_set_move(scene, 0, v3_dot(way, v3_cross(player.forward, player.up)),
                                   v3_dot(way, player.forward)));
}

static void in_the_showcase_the_rigging_works_and_the_swing_reaches_the_moon(void **state)
{
    (void)state;
    plumb_scene *scene = load_file(SCENES "/showcase.yaml", NULL);
    plumb_vec3 moon = place_named(scene, "moon");
    plumb_vec3 cargo = place_named(scene, "cargo");
    plumb_vec3 hung = place_named(scene, "barrel");
    run_until(scene, 5);
    plumb_vec3 barrel = place_named(scene, "barrel");
    assert_near(barrel.y, hung.y, 0.06); /* its turns give a little as they draw tight */
    assert_at_least(v3_distance(place_named(scene, "cargo"), cargo), 0.7);
    plumb_character_info sailor = {.size = sizeof sailor};
    assert_ok(plumb_character_read_info(plumb_scene_world(scene),
                                        plumb_scene_read(scene)->characters[1].id, &sailor));
    assert_int_equal(sailor.ground_body.bits, body_named(scene, "moon")->id.bits);

    /* From a standstill under the swing, the player pumps, and jumps off on the moon's side. */
    plumb_vec3 foot = pose_apply(body_named(scene, "swing_frame")->pose, v3(0, 1, 0));
    plumb_vec3 ahead = v3_sub(moon, foot);
    put_player(scene, foot);
    act(scene, "{character: player, input: none, grab: swing}");
    while (v3_distance(player_of(scene).position, moon) > 6.3f) {
        assert_at_most(plumb_scene_read(scene)->steps, 1200);
        steer_along(scene, v3_scale(ahead, v3_dot(player_of(scene).velocity, ahead) < 0 ? -1 : 1));
        run_scene(scene, 1);
    }
    assert_ok(plumb_scene_set_move(scene, 0, 0, 0));
    jump(scene, 150);
    assert_int_equal(player_of(scene).ground_body.bits, body_named(scene, "moon")->id.bits);
    assert_near(place_named(scene, "barrel").y, barrel.y, 0.02);
    plumb_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_loads_and_keeps_together),
        cmocka_unit_test(the_default_scene_is_found_from_any_folder),
        cmocka_unit_test(the_crates_fall_asleep_and_the_large_ones_float_first),
        cmocka_unit_test(on_the_planet_all_falls_toward_the_centre_and_comes_to_rest),
        cmocka_unit_test(the_moon_is_a_jump_away_and_so_is_home),
        cmocka_unit_test(a_running_jump_is_caught_in_orbit),
        cmocka_unit_test(running_at_the_wall_leads_up_it),
        cmocka_unit_test(the_coil_keeps_its_place_on_the_rolling_deck),
        cmocka_unit_test(the_course_is_as_its_comment_says),
        cmocka_unit_test(the_crane_lifts_its_load_with_a_quarter_of_the_weight),
        cmocka_unit_test(the_sheet_is_drawn_out_and_tied_and_holds_the_sail),
        cmocka_unit_test(the_moored_boat_pulls_on_its_lines_and_stays),
        cmocka_unit_test(the_buoy_flies_far_and_is_hauled_back),
        cmocka_unit_test(the_harpoon_strikes_and_winches_its_catch_home),
        cmocka_unit_test(the_swing_leads_up_to_the_other_planet),
        cmocka_unit_test(in_the_showcase_the_rigging_works_and_the_swing_reaches_the_moon)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
