#include <stdio.h>

#include "sandbox/lighting.h"
#include "sandbox/scenes.h"
#include "sandbox/viewer.h"

#define FLOOR "{shape: {type: box, size: [200, 1, 200]}, position: [0, -0.5, 0]}"

/* How far from the picture's middle a point is: 1 at its border. */
static float off_center(const render_view *view, float aspect, plumb_vec3 point)
{
    plumb_vec3 at = pose_unapply(view->eye, point);
    assert_at_least(-at.z, view->near);
    return pl_max(fabsf(at.x) / aspect, fabsf(at.y)) / (-at.z * tanf(view->field_of_view / 2));
}

static render_view framed(const char *text, float aspect, int steps)
{
    plumb_scene *scene = load_scene(text);
    run_scene(scene, steps);
    viewer eye;
    assert_ok(viewer_for_picture(&eye, scene, aspect, NULL, NULL, NULL));
    render_view view = viewer_view(&eye);
    plumb_scene_destroy(scene);
    return view;
}

static void a_turntable_looks_from_the_eye_to_the_target(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        plumb_vec3 up = trial == 0 ? v3(0, -1, 0) : random_direction(&seed);
        plumb_vec3 target = random_point(&seed, 10);
        plumb_vec3 eye = trial % 4 ? random_point(&seed, 10) : v3_add(target, up);
        turntable table = turntable_between(eye, target, up);
        plumb_pose pose = turntable_pose(&table);
        assert_vec3_near(pose.position, eye, 1e-3);
        assert_vec3_near(pose_apply(pose, v3(0, 0, -table.distance)), target, 1e-3);
        assert_near(v3_dot(quat_rotate(pose.rotation, v3(1, 0, 0)), up), 0, 1e-4);
        assert_at_least(v3_dot(quat_rotate(pose.rotation, v3(0, 1, 0)), up), -1e-4);
    }
}

static void a_framing_fills_the_picture_and_stands_upright(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < 20; trial++) {
        plumb_vec3 down = random_direction(&seed);
        plumb_vec3 a = random_point(&seed, 50);
        plumb_vec3 b = v3_add_scaled(a, random_direction(&seed), 6);
        float aspect = random_between(&seed, 0.5f, 2.5f);
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{plumb: 1, gravity: [{type: uniform, direction: [%f, %f, %f]}], "
                       "ropes: [{path: [[%f, %f, %f], [%f, %f, %f]], end: fixed}]}",
                       down.x, down.y, down.z, a.x, a.y, a.z, b.x, b.y, b.z);
        render_view view = framed(text, aspect, 0);
        assert_between(pl_max(off_center(&view, aspect, a), off_center(&view, aspect, b)), 0.8, 1);
        assert_vec3_near(view.up, v3_neg(down), 1e-3);
    }
}

static void a_framing_ignores_a_vast_floor_and_what_fell_off_it(void **state)
{
    (void)state;
    render_view view =
        framed("{plumb: 1, bodies: [" FLOOR ", "
               "{mass: 1, shape: {type: sphere, radius: 0.5}, position: [9, 0.5, 0]},"
               "{mass: 1, shape: {type: sphere, radius: 1}, position: [150, 0, 0]}]}",
               1, 400);
    assert_at_most(v3_distance(view.eye.position, v3(9, 0.5f, 0)), 5);
    assert_at_most(off_center(&view, 1, v3(9, 0.5f, 0)), 0.2);
}

static void a_framing_leaves_room_to_fall_and_to_hang(void **state)
{
    (void)state;
    render_view view =
        framed("{plumb: 1, bodies: [" FLOOR ", "
               "{mass: 1, shape: {type: sphere, radius: 0.5}, position: [0, 9, 0]}]}",
               1, 0);
    assert_at_most(off_center(&view, 1, v3_zero()), 1);
    view = framed("{plumb: 1, ropes: [{path: [[0, 0, 0], [4, 0, 0]]}]}", 2, 0);
    assert_at_most(off_center(&view, 2, v3(0, -4, 0)), 1);
    view = framed("{plumb: 1, gravity: []}", 1, 0);
    assert_at_most(off_center(&view, 1, v3_zero()), 0.01);
}

static void a_character_with_no_camera_is_given_one(void **state)
{
    (void)state;
    plumb_scene *scene = load_scene("{plumb: 1, gravity: [{type: uniform, direction: [1, 0, 0]}], "
                                    "characters: [{position: [3, 0, 0], forward: [0, 1, 0]}]}");
    viewer eye;
    assert_ok(viewer_for_play(&eye, scene, 1, NULL));
    render_view first = viewer_view(&eye);
    assert_vec3_near(first.up, v3(-1, 0, 0), 1e-5);
    assert_at_most(first.eye.position.y, -3);

    viewer_update(&eye, &(viewer_input){.turn = {PL_PI, 0}, .zoom = 3, .aspect = 1}, 0.01f, 1);
    render_view turned = viewer_view(&eye);
    assert_between(turned.eye.position.y / -first.eye.position.y, 0.5, 0.9);
    assert_at_most(off_center(&turned, 1, v3(3, 0, 0)), 0.01);
    plumb_scene_destroy(scene);
}

static void the_sun_stays_above_a_player_who_rounds_a_planet(void **state)
{
    (void)state;
    plumb_scene *scene = load_scene("{plumb: 1, gravity: [{type: sphere}]}");
    render_view view = {.eye = pose_identity(), .up = v3(0, 1, 0)};
    lighting light = lighting_for(scene, &view);
    uint64_t seed = 3;
    plumb_vec3 up = view.up;
    for (int frame = 0; frame < 2000; frame++) {
        plumb_vec3 last_sun = light.sun;
        view.up = up = v3_unit_or(v3_add_scaled(up, random_direction(&seed), 0.1f), up);
        lighting_apply(&light, scene, false, &view);
        assert_between(v3_dot(view.sun, up), 0.6, 0.9);
        assert_at_most(v3_distance(view.sun, last_sun), 0.11);
    }
    assert_near(view.space, 1, 0);
    plumb_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turntable_looks_from_the_eye_to_the_target),
        cmocka_unit_test(a_framing_fills_the_picture_and_stands_upright),
        cmocka_unit_test(a_framing_ignores_a_vast_floor_and_what_fell_off_it),
        cmocka_unit_test(a_framing_leaves_room_to_fall_and_to_hang),
        cmocka_unit_test(a_character_with_no_camera_is_given_one),
        cmocka_unit_test(the_sun_stays_above_a_player_who_rounds_a_planet)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
