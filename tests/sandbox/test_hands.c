/* Ropes in the player's hands: the mouse's, and the character's. */
#include "plumb/character.h"
#include "sandbox/hand.h"
#include "sandbox/player.h"
#include "sandbox/scenes.h"

typedef struct mouse_rig {
    plumb_scene *scene;
    lens camera;
    hand mouse;
    bool was_down;
} mouse_rig;

static mouse_rig look_at(const char *text, plumb_pose eye)
{
    render_view view = {.eye = eye, .field_of_view = 50 * PL_DEGREE};
    return (mouse_rig){.scene = load_scene(text), .camera = lens_of(&view, (pixel){400, 300}, 600)};
}

/* A frame and a step, with the mouse over a point. */
static bool hover(mouse_rig *rig, plumb_vec3 point, hand_input asked)
{
    assert_true(lens_project(&rig->camera, point, &asked.at));
    asked.is_inside = true;
    asked.pressed = asked.is_down && !rig->was_down;
    rig->was_down = asked.is_down;
    bool holds = hand_update(&rig->mouse, rig->scene, &rig->camera, &asked);
    hand_step(&rig->mouse, rig->scene);
    run_scene(rig->scene, 1);
    return holds;
}

static plumb_rope_info info_of(const plumb_scene *scene, uint32_t index)
{
    plumb_rope_info info = {.size = sizeof info};
    assert_ok(plumb_rope_read_info(plumb_scene_world(scene),
                                   plumb_scene_read(scene)->ropes[index].id, &info));
    return info;
}

static void the_mouse_leads_a_rope_as_far_as_it_reaches_and_cuts_it(void **state)
{
    (void)state;
    mouse_rig rig =
        look_at("ropes: [{path: [[0, 2, 0], [0, 0, 0]]}]", pose_of(v3(0, 1, 6), quat_identity()));
    assert_false(hover(&rig, v3(0.5f, 1, 0), (hand_input){.is_down = true}));
    assert_false(hover(&rig, v3(0, 1, 0), (hand_input){.is_down = true}));
    assert_false(hover(&rig, v3(0, 1, 0), (hand_input){0}));
    assert_true(hover(&rig, v3(0, 1, 0), (hand_input){.is_down = true}));

    const plumb_vec3 wishes[] = {{0.5f, 1.6f, 0}, {3, 2, 0}};
    const plumb_vec3 reached[] = {{0.5f, 1.6f, 0}, {1, 2, 0}};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        for (int step = 0; step < 90; step++) {
            assert_true(hover(&rig, wishes[i], (hand_input){.is_down = true}));
        }
        plumb_grip_info held;
        assert_true(hand_read(&rig.mouse, rig.scene, &held));
        assert_vec3_near(held.position, reached[i], 0.05);
    }
    assert_false(hover(&rig, wishes[1], (hand_input){.is_down = true, .cuts = true}));
    assert_int_equal(plumb_scene_read(rig.scene)->rope_count, 2);
    assert_near(info_of(rig.scene, 0).length, 1, 0.05);
    plumb_scene_destroy(rig.scene);
}

static void the_mouse_slides_along_the_floor_and_not_into_it(void **state)
{
    (void)state;
    mouse_rig rig =
        look_at("bodies: [{shape: {type: box, size: [9, 1, 9]}, position: [0, -0.5, 0]}]\n"
                "ropes: [{path: [[0, 1, 0], [3, 1, 0]], start: free}]",
                pose_of(v3(0, 1, 6), quat_identity()));
    assert_true(hover(&rig, v3(0.5f, 1, 0), (hand_input){.is_down = true}));
    for (int step = 0; step < 90; step++) {
        assert_true(hover(&rig, v3(-1, -0.6f, 0), (hand_input){.is_down = true}));
    }
    plumb_grip_info held;
    assert_true(hand_read(&rig.mouse, rig.scene, &held));
    assert_vec3_near(held.position, v3(-1, 0.02f, 0), 0.02);
    plumb_scene_destroy(rig.scene);
}

/* The rope starts beside the post, and the mouse goes round it one and a half times. */
static void the_mouse_wraps_a_post_by_circling_it(void **state)
{
    (void)state;
    mouse_rig rig = look_at("bodies: [{shape: {type: cylinder, radius: 0.1, length: 6}}]\n"
                            "ropes: [{path: [[-1.5, 0, 0.12], [2, 0, 0.12]]}]",
                            pose_of(v3(0, 6, 6), quat_about(v3(1, 0, 0), -PL_PI / 4)));
    hand_input level = {.is_down = true, .stays_level = true};
    assert_true(hover(&rig, v3(1.95f, 0, 0.12f), level));
    for (int step = 0; step < 300; step++) {
        float angle = 2 * PL_PI * (float)pl_min_u32(step, 270) / 180;
        assert_true(hover(&rig, v3(2.2f * cosf(angle), 0, -2.2f * sinf(angle)), level));
    }
    assert_near(info_of(rig.scene, 0).turns, 1.5, 0.1);
    plumb_scene_destroy(rig.scene);
}

static plumb_character_info steer(plumb_scene *scene, player *hero, controls asked, int steps)
{
    for (int i = 0; i < steps; i++) {
        player_steer(hero, scene, &asked, quat_identity());
        run_scene(scene, 1);
        memset(asked.presses, 0, sizeof asked.presses);
    }
    plumb_character_info info = {.size = sizeof info};
    assert_ok(plumb_character_read_info(plumb_scene_world(scene),
                                        plumb_scene_read(scene)->characters->id, &info));
    return info;
}

static void the_character_grabs_climbs_swings_and_jumps_off(void **state)
{
    (void)state;
    plumb_scene *scene =
        load_scene("bodies: [{shape: {type: box, size: [40, 1, 40]}, position: [0, -0.5, 0]}]\n"
                   "characters: [{position: [-3, 0.5, 0], max_speed: 2}]\n"
                   "ropes: [{path: [[0, 6, 0], [0, 0.6, 0]]}]");
    player hero = {0};
    (void)steer(scene, &hero, (controls){.presses[COMMAND_GRAB] = 1}, 2);
    assert_int_equal(player_stance_in(scene), PLAYER_FREE);
    (void)steer(scene, &hero,
                (controls){.move = {1, 0}, .grab_held = true, .presses[COMMAND_GRAB] = 1}, 75);
    assert_int_equal(player_stance_in(scene), PLAYER_ON_ROPE);

    plumb_character_info info = steer(scene, &hero, (controls){.climb = 1}, 120);
    assert_between(info.position.y, 2, 3);
    info = steer(scene, &hero, (controls){.move = {0, 1}}, 45);
    assert_at_most(info.position.z, -0.3);
    (void)steer(scene, &hero, (controls){.jump_held = true, .presses[COMMAND_JUMP] = 1}, 2);
    assert_int_not_equal(player_stance_in(scene), PLAYER_ON_ROPE);
    assert_true(steer(scene, &hero, (controls){0}, 150).grounded);
    plumb_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_leads_a_rope_as_far_as_it_reaches_and_cuts_it),
        cmocka_unit_test(the_mouse_slides_along_the_floor_and_not_into_it),
        cmocka_unit_test(the_mouse_wraps_a_post_by_circling_it),
        cmocka_unit_test(the_character_grabs_climbs_swings_and_jumps_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
