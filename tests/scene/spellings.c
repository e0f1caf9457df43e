/* However a scene is saved or spelt, it is the same scene. */
#include <iconv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "support.h"

#define NAME "caf\xC3\xA9"

static const char plain[] = "plumb: 1\n"
                            "# A lamp on a cord.\n"
                            "bodies:\n"
                            "  - name: " NAME "\n"
                            "    mass: 1200\n"
                            "    continuous: true\n"
                            "    shape: {type: box, size: [1, 0.25, 1]}\n"
                            "    position: [3, -0.5, 0]\n"
                            "ropes:\n"
                            "  - path: [[0, 0, 0], [3, -0.25, 0]]\n"
                            "    radius: 0.015\n"
                            "    start: fixed\n"
                            "    end: " NAME "\n";

static uint64_t outcome_of(const void *bytes, size_t size)
{
    plumb_scene *scene = load_bytes(NULL, bytes, size);
    assert_string_equal(plumb_scene_read(scene)->bodies[0].name, NAME);
    run_steps(scene, 5);
    uint64_t hash = hash_of(scene);
    plumb_scene_destroy(scene);
    return hash;
}

static uint64_t outcome_with(const char *old, const char *replacement)
{
    char text[2048] = "";
    const char *rest = plain;
    assert_contains(plain, old);
    for (const char *found = NULL; (found = strstr(rest, old)); rest = found + strlen(old)) {
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, "%.*s%s", (int)(found - rest), rest,
                       replacement);
    }
    (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s", rest);
    return outcome_of(text, strlen(text));
}

static void reads_every_encoding(void **state)
{
    (void)state;
    static const char *const encodings[] = {"UTF-8",    "UTF-16LE", "UTF-16BE",
                                            "UTF-32LE", "UTF-32BE", "WINDOWS-1252"};
    uint64_t wanted = outcome_of(plain, strlen(plain));
    for (size_t i = 0; i < 2 * COUNT_OF(encodings) - 1; i++) {
        char source[sizeof plain + 3];
        char saved[4 * sizeof source];
        (void)snprintf(source, sizeof source, "%s%s", i % 2 ? "\xEF\xBB\xBF" : "", plain);
        char *from = source;
        char *to = saved;
        size_t left = strlen(source);
        size_t room = sizeof saved;
        iconv_t converter = iconv_open(encodings[i / 2], "UTF-8");
        assert_int_equal(iconv(converter, &from, &left, &to, &room), 0);
        (void)iconv_close(converter);
        assert_int_equal(outcome_of(saved, sizeof saved - room), wanted);
    }
}

static void reads_every_spelling(void **state)
{
    (void)state;
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "\r\r\n"},
        {"\n", " \t\n\t\n\t# an aside\n"},
        {"  ", "\xC2\xA0\xC2\xA0"},
        {": ", ":\xC2\xA0"},
        {": 1", ":\t1"},
        {"plumb: 1\n", "%YAML 1.1\n---\nplumb: 1.0\n"},
        {"plumb: 1\n", ""},
        {"plumb: 1\n", "```yaml\n  // as in: JSON\n"},
        {"end: " NAME "\n", "end: \"caf\\u00e9\"\n---\n\x1A"},
        {"ropes:", "\xEF\xBB\xBFROPES:"},
        {"ropes:", "cameras:\ntimeline: []\nropes:"},
        {"type: box", "Type: BOX"},
        {"fixed", "Fixed"},
        {"true", "Yes"},
        {"1200", "1_200"},
        {"1200", "+1200."},
        {"1200", "1.2E+3"},
        {"1200", "01200"},
        {"1200", "0x4B0"},
        {"1200", "' 1200 '"},
        {"1200", "!!float 1200"},
        {"0.015", "15e-3"},
        {"-0.5", "-.5"},
        {"-0.5", "\xE2\x88\x92"
                 "0.50"},
        {", 0]", ", -0.0,]"},
        {"[1, 0.25, 1]", "[&side 1, 0.25, *side]"},
        {"    mass: 1200\n", "    <<: [{mass: 1200}, {mass: 5, position: [9, 9, 9]}]\n"},
    };
    uint64_t wanted = outcome_of(plain, strlen(plain));
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (outcome_with(changes[i][0], changes[i][1]) != wanted) {
            fail_msg("'%s' for '%s' is another scene", changes[i][1], changes[i][0]);
        }
    }
    assert_int_not_equal(outcome_with("-0.5", "-0.51"), wanted);
    assert_int_not_equal(outcome_with("-0.25", "-0.26"), wanted);
}

static void reads_json_as_programs_write_it(void **state)
{
    (void)state;
    plumb_scene *scene =
        load("{\n\t\"bodies\":[{\"name\":\"a\\/\\ud83d\\ude80\",\"position\":[1e-07,"
             "2,3],\n\t\t\"shape\":{\"type\":\"sphere\",\"radius\":1}}]\n}");
    const plumb_scene_body *body = &plumb_scene_read(scene)->bodies[0];
    assert_string_equal(body->name, "a/\xF0\x9F\x9A\x80");
    assert_vec3_near(body->pose.position, v3(1e-7f, 2, 3), 0);
    plumb_scene_destroy(scene);
}

/* Where no such locale is installed, this still shows that floats come back exactly. */
static void reads_floats_exactly_in_a_locale_with_decimal_commas(void **state)
{
    (void)state;
    enum { POINTS = 500 };
    static char text[POINTS * 64];
    plumb_vec3 points[POINTS];
    uint64_t seed = 11;
    int used = snprintf(text, sizeof text, "gravity: [{type: line, points: [");
    for (int i = 0; i < POINTS; i++) {
        points[i] = random_point(&seed, pl_exp(random_between(&seed, -20, 20)));
        used += snprintf(text + used, sizeof text - (size_t)used, "[%.9g, %.8e, %.9g],",
                         points[i].x, points[i].y, points[i].z);
    }
    (void)snprintf(text + used, sizeof text - (size_t)used, "]}]");
    (void)setlocale(LC_ALL, "de_DE.UTF-8");
    plumb_scene *scene = load(text);
    (void)setlocale(LC_ALL, "C");

    plumb_field_def def = {.size = sizeof def};
    assert_ok(
        plumb_field_get_def(plumb_scene_world(scene), plumb_scene_read(scene)->fields[0].id, &def));
    assert_int_equal(def.point_count, POINTS);
    assert_memory_equal(def.points, points, sizeof points);
    plumb_scene_destroy(scene);
}

static void converts_degrees_masks_and_colours(void **state)
{
    (void)state;
    plumb_scene *scene =
        load("view: {eye: [1, 2, 3], target: [0, 0, 0]}\n"
             "bodies:\n"
             "- {" BALL ", motion: kinematic, spin: [0, 90, 0], color: '#ff8000',\n"
             "   rotation: {axis: [0, 0, 5], degrees: 90}}\n"
             "- {" BALL ", color: [0, 0.5, 1], rotation: [0, 0, 0, 2]}\n"
             "cameras: [{follow: [0, 9, 0], aspect: '4:3', near: 0.5, field_of_view: 90,\n"
             "           obstruction_mask: [0, 3, 31]}]");
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    plumb_body_state turning = body_state(scene, 0);
    assert_vec3_near(turning.spin, v3(0, PL_PI / 2, 0), 1e-6);
    assert_vec3_near(quat_rotate(turning.pose.rotation, v3(1, 0, 0)), v3(0, 1, 0), 1e-6);
    assert_near(contents->bodies[1].pose.rotation.w, 1, 0);
    assert_near(contents->bodies[0].color.green, 128 / 255.0, 1e-6);
    assert_near(contents->bodies[1].color.blue, 1, 0);
    assert_string_equal(contents->bodies[1].name, "body#2");
    assert_vec3_near(contents->view.eye, v3(1, 2, 3), 0);

    plumb_camera_def camera = {.size = sizeof camera};
    assert_ok(plumb_camera_get_def(plumb_scene_world(scene), contents->cameras[0].id, &camera));
    assert_near(camera.aspect, 4.0 / 3, 1e-6);
    assert_near(camera.near_distance, 0.5, 0);
    assert_near(camera.field_of_view, PL_PI / 2, 1e-6);
    assert_int_equal(camera.obstruction_mask, 0x80000009u);
    plumb_scene_destroy(scene);
}

static void hands_looks_down_to_parts(void **state)
{
    (void)state;
    plumb_scene *scene = load("bodies:\n"
                              "- finish: wood\n"
                              "  shape: {type: compound, color: [1, 0, 0], parts: [\n"
                              "    {type: sphere, radius: 1, color: [0, 1, 0]},\n"
                              "    {type: sphere, radius: 1, finish: metal}]}");
    const plumb_scene_look *looks = plumb_scene_read(scene)->bodies[0].looks;
    assert_true(looks[0].color.green == 1 && looks[0].finish == PLUMB_FINISH_WOOD);
    assert_true(looks[1].color.red == 1 && looks[1].finish == PLUMB_FINISH_METAL);
    plumb_scene_destroy(scene);
}

static void has_gravity_unless_told_otherwise(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        float pull;
    } cases[] = {{"plumb: 1", -EARTH_GRAVITY}, {"gravity: []", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        plumb_scene *scene = load(cases[i].text);
        plumb_vec3 gravity = v3_zero();
        assert_ok(plumb_gravity_at(plumb_scene_world(scene), &(plumb_vec3){0}, &gravity, NULL));
        assert_vec3_near(gravity, v3(0, cases[i].pull, 0), 1e-6);
        plumb_scene_destroy(scene);
    }
}

/* A damaged scene either runs, or is refused with a place in the file. */
static void survives_random_damage(void **state)
{
    (void)state;
    static const char marks[] = "[]{},:-#&*!|>'\"\\%\n\t 019e.\xFF";
    uint64_t seed = 3;
    int refused = 0;
    for (int trial = 0; trial < 500; trial++) {
        char text[sizeof plain];
        memcpy(text, plain, sizeof plain);
        for (int i = 0; i <= trial % 3; i++) {
            uint32_t at = random_below(&seed, sizeof plain - 1);
            text[at] = marks[random_below(&seed, sizeof marks)];
        }
        plumb_scene *scene = NULL;
        plumb_scene_error error;
        if (plumb_scene_load_text("", text, sizeof plain - 1, &(plumb_scene_options){.threads = 1},
                                  &scene, &error) == PLUMB_OK) {
            run_steps(scene, 1);
        } else {
            assert_true(error.bad_input && error.line >= 1 && error.column >= 1);
            refused++;
        }
        plumb_scene_destroy(scene);
    }
    assert_between(refused, 250, 495);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_encoding),
        cmocka_unit_test(reads_every_spelling),
        cmocka_unit_test(reads_json_as_programs_write_it),
        cmocka_unit_test(reads_floats_exactly_in_a_locale_with_decimal_commas),
        cmocka_unit_test(converts_degrees_masks_and_colours),
        cmocka_unit_test(hands_looks_down_to_parts),
        cmocka_unit_test(has_gravity_unless_told_otherwise),
        cmocka_unit_test(survives_random_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
