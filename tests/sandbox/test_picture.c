/* From a scene to a PNG, and back to pixels. Rows run downward here. */
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

#include "editor/session.h"
#include "sandbox/overlay.h"
#include "sandbox/picture.h"
#include "sandbox/pixels.h"
#include "sandbox/sandbox.h"
#include "sandbox/scenes.h"

#define WIDTH 160
#define HEIGHT 120
#define METRE (HEIGHT / 2.0f / (10 * tanf(20 * PL_DEGREE))) /* in pixels */
#define BALL "shape: {type: sphere, radius: 0.5}"

static const plumb_vec3 red = {1, 0, 0};
static const plumb_vec3 green = {0, 1, 0};
static const plumb_vec3 yellow = {1, 0.9f, 0};
static const plumb_vec3 magenta = {1, 0, 1};

static int forget_display(void **state)
{
    (void)state;
    return unsetenv("DISPLAY") || unsetenv("WAYLAND_DISPLAY");
}

/* From 10 m along +Z. */
static studio *open_studio(plumb_scene *scene, uint32_t overlays)
{
    picture_options options = {WIDTH, HEIGHT, &(plumb_vec3){0, 0, 10}, &(plumb_vec3){0},
                               .overlays = overlays};
    plumb_error error;
    studio *room = NULL;
    if (studio_open(scene, &options, &room, &error)) {
        fail_msg("%s", error.message);
    }
    return room;
}

static picture take_in(studio *room)
{
    FILE *file = tmpfile();
    assert_ok(studio_write_picture(room, file, NULL));
    picture shot;
    rewind(file);
    shot.pixels = stbi_load_from_file(file, &shot.width, &shot.height, NULL, 3);
    assert_int_equal(fclose(file), 0);
    assert_non_null(shot.pixels);
    assert_int_equal(shot.width, WIDTH);
    assert_int_equal(shot.height, HEIGHT);
    return shot;
}

static picture take(plumb_scene *scene, uint32_t overlays)
{
    studio *room = open_studio(scene, overlays);
    picture shot = take_in(room);
    studio_close(room);
    return shot;
}

/* Where the pixels of a hue lie, on the plane through the origin. */
static plumb_vec3 place_of_hue(picture shot, plumb_vec3 hue)
{
    patch found = find_hue(shot, hue);
    assert_at_least(found.area, 4);
    return v3((found.x - WIDTH / 2.0f) / METRE, (HEIGHT / 2.0f - found.y) / METRE, 0);
}

static void a_picture_shows_the_scene_as_it_now_stands(void **state)
{
    (void)state;
    plumb_scene *scene =
        load_scene("{plumb: 1, bodies: [{mass: 1, " BALL ", position: [2, 2, 0], color: [1, 0, 0]},"
                   "{name: gone, " BALL ", color: [1, 0, 1]}],"
                   "ropes: [{path: [[-2, 2, 0], [-2, -2, 0]], radius: 0.15, color: [0, 1, 0]}],"
                   "timeline: [{at: 0.1, body: gone, remove: true}]}");
    studio *room = open_studio(scene, 0);
    picture shot = take_in(room);
    assert_vec3_near(place_of_hue(shot, red), v3(2, 2, 0), 0.05);
    assert_vec3_near(place_of_hue(shot, magenta), v3_zero(), 0.05);
    stbi_image_free(shot.pixels);

    run_scene(scene, 54);
    shot = take_in(room);
    studio_close(room);
    assert_vec3_near(place_of_hue(shot, red), v3(2, 2 - EARTH_GRAVITY * 0.9f * 0.9f / 2, 0), 0.12);
    assert_vec3_near(place_of_hue(shot, green), v3(-2, 0, 0), 0.12);
    assert_int_equal(find_hue(shot, magenta).area, 0);
    stbi_image_free(shot.pixels);
    plumb_scene_destroy(scene);
}

/* Each shows one square metre, face on; the mesh shows its back. */
static void hulls_meshes_and_compounds_are_drawn_in_their_places(void **state)
{
    (void)state;
    plumb_scene *scene = load_scene(
        "{plumb: 1, bodies: ["
        "{color: [1, 0, 0], position: [-3, 0, 0], shape: {type: hull,"
        " points: [[0, 0, 0], [2, 0, 0], [0, 1, 0], [0.5, 0.3, -0.1], [0.5, 0.3, -0.05]]}},"
        "{color: [0, 1, 0], shape: {type: mesh, vertices: [[0, 0, 0], [2, 0, 0], [0, 1, 0]],"
        " triangles: [[0, 2, 1]]}},"
        "{color: [1, 0, 1], position: [0, -1, 0], shape: {type: compound, parts: ["
        " {type: box, size: [1, 0.5, 0.01], position: [-2, -1, 0]},"
        " {type: hull, position: [2, -1, 0],"
        "  points: [[-0.5, -0.33, 0], [0.5, -0.33, 0], [0, 0.67, 0], [0, 0, -0.1]]}]}}]}");
    picture shot = take(scene, 0);
    const plumb_vec3 hues[] = {red, green, magenta};
    const plumb_vec3 middles[] = {{-7 / 3.f, 1 / 3.f, 0}, {2 / 3.f, 1 / 3.f, 0}, {0, -2, 0}};
    for (size_t i = 0; i < COUNT_OF(hues); i++) {
        assert_near(find_hue(shot, hues[i]).area / (METRE * METRE), 1, 0.15);
        assert_vec3_near(place_of_hue(shot, hues[i]), middles[i], 0.15);
    }
    stbi_image_free(shot.pixels);
    plumb_scene_destroy(scene);
}

static void each_part_has_its_own_colour_whatever_its_finish(void **state)
{
    (void)state;
    plumb_scene *scene = load_scene(
        "{plumb: 1, bodies: [{color: [1, 0, 0], finish: planks, shape: {type: compound, parts: ["
        "{type: box, size: [1, 1, 0.01], position: [-2, 1, 0]},"
        "{type: box, size: [1, 1, 0.01], position: [-2, -1, 0], finish: stone},"
        "{<<: &wedge {type: hull, points: [[-0.5, -0.3, 0], [0.5, -0.3, 0], [0, 0.6, 0], [0, 0, "
        "-0.1]]},"
        " position: [1, 2, 0], color: [0, 1, 0], finish: grass},"
        "{<<: *wedge, position: [3, -1, 0], color: [1, 0, 1], finish: cloth}]}}]}");
    picture shot = take(scene, 0);
    assert_vec3_near(place_of_hue(shot, red), v3(-2, 0, 0), 0.1);
    assert_vec3_near(place_of_hue(shot, green), v3(1, 2, 0), 0.1);
    assert_vec3_near(place_of_hue(shot, magenta), v3(3, -1, 0), 0.1);
    stbi_image_free(shot.pixels);
    plumb_scene_destroy(scene);
}

static void the_tension_overlay_tells_a_heavy_rope_from_a_light_one(void **state)
{
    (void)state;
    plumb_scene *scene =
        load_scene("{plumb: 1, ropes: [{path: [[-2, 9, 0], [-2, -9, 0]], density: 1.1, nodes: 20},"
                   "{path: [[3, 9, 0], [3, -9, 0]], density: 160, nodes: 20}]}");
    run_scene(scene, 60);
    picture shot = take(scene, 1u << OVERLAY_TENSION);
    assert_vec3_near(place_of_hue(shot, v3(0.25f, 0.86f, 0.29f)), v3(-2, 0, 0), 0.1);
    assert_vec3_near(place_of_hue(shot, red), v3(3, 0, 0), 0.25);
    stbi_image_free(shot.pixels);
    plumb_scene_destroy(scene);
}

static void ties_grips_contacts_and_hands_are_drawn_where_they_are(void **state)
{
    (void)state;
    plumb_scene *scene =
        load_scene("{plumb: 1, bodies: [{shape: {type: box, size: [2, 1, 0.2]}, position: [-3, "
                   "-2.5, 0], color: [0, 0, 0]}],"
                   "ropes: [{name: held, path: [[1, 2, 0], [1, -2, 0]], color: [0, 0, 0]},"
                   "{path: [[-3.5, -1.95, 0], [-2.5, -1.95, 0]], start: free, radius: 0.05, sleep: "
                   "false, color: [0, 0, 0]}],"
                   "hands: [{name: right, position: [1, -1, 0]}], timeline: [{at: 0, rope: held, "
                   "grab: right}]}");
    run_scene(scene, 20);
    picture shot = take(scene, 1u << OVERLAY_ANCHORS | 1u << OVERLAY_CONTACTS);
    assert_vec3_near(pixel_at(shot, (int)(WIDTH / 2.0f + METRE), (int)(HEIGHT / 2.0f - 2 * METRE)),
                     v3(63, 123, 255), 5);
    assert_vec3_near(place_of_hue(shot, v3(0.25f, 0.86f, 0.29f)), v3(1, -1, 0), 0.1);
    assert_vec3_near(place_of_hue(shot, v3(1, 0.2f, 0.85f)), v3(-3, -1.85f, 0), 0.2);
    stbi_image_free(shot.pixels);

    shot = take(scene, 0);
    assert_at_least(pixel_at(shot, (int)(WIDTH / 2.0f + METRE), (int)(HEIGHT / 2.0f + METRE)).x,
                    150);
    stbi_image_free(shot.pixels);
    plumb_scene_destroy(scene);
}

static void the_fields_overlay_outlines_a_field_on_its_body(void **state)
{
    (void)state;
    plumb_scene *scene =
        load_scene("{plumb: 1, gravity: [{type: ring, radius: 1.5, frame: hub, position: [1, 0, 0],"
                   " rotation: {axis: [1, 0, 0], degrees: 90}, strength: 0}, {type: uniform, "
                   "position: [0, 99, 0]}],"
                   "bodies: [{name: hub, " BALL ", position: [1, 1, 0]}]}");
    picture shot = take(scene, 1u << OVERLAY_FIELDS);
    for (int degrees = 0; degrees < 360; degrees += 30) {
        plumb_vec3 on_ring =
            v3_add(v3(2, 1, 0), quat_rotate(quat_about(v3(0, 0, 1), (float)degrees * PL_DEGREE),
                                            v3(1.5f, 0, 0)));
        plumb_vec3 color = pixel_at(shot, (int)(WIDTH / 2.0f + METRE * on_ring.x),
                                    (int)(HEIGHT / 2.0f - METRE * on_ring.y));
        assert_at_least(color.y - color.x, 70);
    }
    plumb_vec3 outside = pixel_at(shot, WIDTH / 2 - 30, HEIGHT / 2 - 16);
    assert_at_most(outside.y - outside.x, 40);
    stbi_image_free(shot.pixels);
    plumb_scene_destroy(scene);
}

static void the_debug_view_colours_bodies_by_state(void **state)
{
    (void)state;
    plumb_scene *scene = load_scene(
        "{plumb: 1, bodies: [{shape: {type: box, size: [9, 1, 2]}, position: [0, -1, 0]},"
        "{mass: 1, " BALL ", position: [-2, 0, 0], sleep: never},"
        "{mass: 1, " BALL ", color: [0, 1, 0]},"
        "{mass: 1, " BALL ", position: [2, 0, 0], sleep: float, float_delay: 2.9}]}");
    run_scene(scene, 183);
    picture shot = take(scene, OVERLAYS_DEBUG);
    assert_between(find_hue(shot, red).x, 40, 55);
    assert_between(find_hue(shot, yellow).x, 105, 120);
    plumb_vec3 grey = pixel_at(shot, WIDTH / 2, HEIGHT / 2);
    assert_vec3_near(grey, v3_all(grey.y), 12);

    int arrows = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        arrows += shot.pixels[3 * i + 1] > 1.5 * shot.pixels[3 * i] + 20 &&
                  shot.pixels[3 * i + 1] > shot.pixels[3 * i + 2];
    }
    assert_at_least(arrows, 50);
    stbi_image_free(shot.pixels);
    plumb_scene_destroy(scene);
}

static void a_mistake_in_the_options_is_named(void **state)
{
    (void)state;
    plumb_scene *scene = load_scene("{plumb: 1}");
    const plumb_vec3 point = {1, 2, 3};
    const plumb_vec3 nowhere = {NAN, 0, 0};
    const struct {
        picture_options options;
        const char *field;
    } mistakes[] = {{{.eye = &point, .target = &point}, "eye"},
                    {{.target = &nowhere}, "target"},
                    {{.height = PICTURE_MAX_SIDE + 1}, "height"},
                    {{.field_of_view = PL_PI}, "field_of_view"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        plumb_error error;
        studio *room = NULL;
        assert_int_equal(studio_open(scene, &mistakes[i].options, &room, &error),
                         PLUMB_ERROR_VALUE);
        assert_string_equal(error.field, mistakes[i].field);
        assert_null(room);
    }
    plumb_scene_destroy(scene);
}

static void playing_with_no_display_says_so(void **state)
{
    (void)state;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    char path[4096];
    session work;
    assert_ok(sandbox_find_default_scene(path, sizeof path, NULL));
    assert_ok(session_open(&work, path, NULL, NULL));
    plumb_error error;
    assert_int_equal(sandbox_play(&work, &(sandbox_play_options){0}, &error), PLUMB_ERROR_SYSTEM);
    assert_non_null(strstr(error.message, "no display"));
    session_close(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_shows_the_scene_as_it_now_stands),
        cmocka_unit_test(hulls_meshes_and_compounds_are_drawn_in_their_places),
        cmocka_unit_test(each_part_has_its_own_colour_whatever_its_finish),
        cmocka_unit_test(the_tension_overlay_tells_a_heavy_rope_from_a_light_one),
        cmocka_unit_test(ties_grips_contacts_and_hands_are_drawn_where_they_are),
        cmocka_unit_test(the_fields_overlay_outlines_a_field_on_its_body),
        cmocka_unit_test(the_debug_view_colours_bodies_by_state),
        cmocka_unit_test(a_mistake_in_the_options_is_named),
        cmocka_unit_test(playing_with_no_display_says_so)};
    return cmocka_run_group_tests(tests, forget_display, NULL);
}
