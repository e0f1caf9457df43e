/* Every mistake is refused when the scene is loaded, with its place and its remedy. */
#include <stdio.h>
#include <stdlib.h>

#include "support.h"

/* A ^ in the scene stands just before the place that the error must give. */
typedef struct mistake {
    const char *scene, *advice;
} mistake;

#define BODY(keys) "bodies:\n- {name: ball, " BALL ", " keys "}\n"
#define SHAPE(keys) "bodies:\n- shape: " keys "\n"
#define ROPE(keys) "ropes:\n- {name: line, path: [[0, 0, 0], [2, 0, 0]], " keys "}\n"
#define HERO(keys) "characters:\n- {name: hero, " keys "}\n"
#define THEN(actions) "timeline: [" actions "]\n"

static bool is_caught(const mistake *made)
{
    char text[1024];
    const char *caret = strchr(made->scene, '^');
    assert_non_null(caret);
    (void)snprintf(text, sizeof text, "%.*s%s", (int)(caret - made->scene), made->scene, caret + 1);
    uint32_t line = 1;
    uint32_t column = 1;
    for (const char *letter = made->scene; letter < caret; letter++) {
        line += *letter == '\n';
        column = *letter == '\n' ? 1 : column + ((*letter & 0xC0) != 0x80);
    }
    plumb_scene_error error = refusal_of(text, strlen(text));
    bool caught =
        error.line == line && error.column == column && strstr(error.message, made->advice);
    if (!caught) {
        print_error("%s\ngave %u:%u: %s\nnot %u:%u: ...%s...\n\n", made->scene, error.line,
                    error.column, error.message, line, column, made->advice);
    }
    return caught;
}

static void expect_all_caught(const mistake *mistakes, size_t count)
{
    int missed = 0;
    for (size_t i = 0; i < count; i++) {
        missed += !is_caught(&mistakes[i]);
    }
    assert_int_equal(missed, 0);
}

static void explains_bad_yaml(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {"^", "plumb: 1"},
        {"^- 1\n- 2", "a scene is a mapping"},
        {"bodies:\n^\t- mass: 1", "tab"},
        {"wind: [1, 2, 3\nrate^: 60", "close the list with ]"},
        {"rate: 60\n^wind [0, 0, 0]\nplumb: 1", "key: value"},
        {"rate: 60\n  wind^: [0, 0, 0]", "line it up"},
        {"rate: ^'60", "close the quotes"},
        {"viewer: \"C:^\\models\"", "backslash"},
        {"rate: 60\n---\n^rate: 30", "one scene"},
        {"rate: ^*fast", "&fast"},
        {"wind: &gale [1, ^*gale, 3]", "&gale"},
        {"bodies: ^!include more.yaml", "!include"},
        {"<<: ^5", "needs a mapping"},
        {"rate: ^\x01", "not text"},
        {"\xEF\xBB\xBF# \xC3\xA9\n# ^\xE9\n", "UTF-8"},
        {"plumb: ^2\nportals: []", "newer"},
    };
    expect_all_caught(mistakes, COUNT_OF(mistakes));
}

static void explains_bad_keys(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {"^bodys: []", "did you mean 'bodies'?"},
        {"^zebra: 1", "the choices are plumb, rate"},
        {"bodies:\n- {name: \xC3\xA9t\xC3\xA9, ^mas: 1}", "did you mean 'mass'?"},
        {HERO("^maxSpeed: 3"), "did you mean 'max_speed'?"},
        {BODY("mass: 1,\n  ^MASS: 2"), "first on line 2"},
        {BODY("mass: 1,^5"), "decimals with a point"},
        {BODY("^mass:5"), "space after the colon"},
        {BODY("^force: [1, 0, 0]"), "move it to the timeline"},
        {ROPE("^winch: {stored: 3}"), "a rope has no key 'winch'"},
        {"gravity: [{type: sphere, ^radius: 3}]", "a sphere field has no key 'radius'"},
        {"gravity: [^{type: ring}]", "no 'radius'"},
        {"gravity: [^{strength: 3}]", "uniform, plane, sphere"},
        {"gravity: [{^tpye: sphere}]", "did you mean 'type'?"},
        {"gravity: [{type: ^disk}]", "did you mean 'disc'?"},
        {"gravity: ^9.81", "[] is none"},
        {"gravity:^", "[] is none"},
        {"gravity: [{type: uniform, volume: {type: ^mesh}}]", "capsule, cylinder"},
        {"bodies:\n  ^name: ball", "dash"},
        {"bodies: [^{mass: 1}]", "no 'shape'"},
        {"cameras: [^{distance: 3}]", "no 'follow'"},
        {ROPE("pins: [^{}]"), "no 'at'"},
    };
    expect_all_caught(mistakes, COUNT_OF(mistakes));
}

static void explains_bad_values(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {"rate: ^59,94", "decimal point"},
        {"rate: ^60 Hz", "no unit"},
        {"rate: ^0", "from 0.1"},
        {"rate: ^1e999", "number"},
        {BODY("mass: ^.NaN"), "must be a number"},
        {BODY("mass: ^0"), "above 0"},
        {BODY("position: ^[1, 2]"), "3 numbers"},
        {BODY("position: [1, ^.inf, 2]"), "to 1e9"},
        {BODY("rotation: ^[0, 90, 0]"), "degrees: 90"},
        {BODY("rotation: ^[0, 0, 0, 0]"), "[0, 0, 0, 1]"},
        {BODY("rotation: {axis: ^[0, 0, 0], degrees: 5}"), "axis is zero"},
        {BODY("continuous: ^maybe"), "true or false"},
        {BODY("layer: ^1.5"), "whole number"},
        {BODY("collision_mask: [1, ^32]"), "0 to 31"},
        {BODY("color: ^[255, 0, 0]"), "from 0 to 1"},
        {BODY("velocity: ^[1, 0, 0]"), "motion: kinematic"},
        {BODY("motion: ^dynamic"), "needs a 'mass'"},
        {SHAPE("{type: box, size: [1, ^0, 1]}"), "above 0"},
        {SHAPE("{type: cylinder, radius: 1, length: ^0}"), "above 0"},
        {SHAPE("^{type: sphere, radius: 1, hollow: true}\n  mass: 1"), "cannot be hollow"},
        {SHAPE("^{type: mesh, vertices: [[0, 0, 0]]}"), "'vertices' and 'triangles'"},
        {SHAPE("{type: mesh, vertices: [[0, 0, 0]], triangles: [[0, 0, ^1]]}"), "from 0 to 0"},
        {SHAPE("{type: mesh, vertices: [[0, 0, 0]], triangles: ^[[0, 0, 0]]}"), "no triangle"},
        {SHAPE("{type: mesh, file: ^absent.obj}"), "absent.obj"},
        {SHAPE("{type: mesh, file: ^level.blend}"), ".gltf or .glb"},
        {ROPE("nodes: ^0"), "at least 2"},
        {ROPE("length: ^0"), "above 0"},
        {"gravity: [{type: sphere, outer_falloff: ^-1}]", "at least 0"},
    };
    expect_all_caught(mistakes, COUNT_OF(mistakes));
}

static void places_what_the_core_refuses(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {BODY("restitution: ^2"), "restitution is 2"},
        {BODY("layer: ^32"), "31"},
        {BODY("mass: 1, drag: ^-1"), "drag is -1"},
        {SHAPE("{type: compound, parts: [{type: sphere, radius: 1},\n"
               "  {type: hull, points: ^[[0, 0, 0], [1, 0, 0]]}]}"),
         "points"},
        {"gravity: [{type: box, size: ^[1, 0, 1]}]", "size"},
        {"gravity: [{type: line, points: ^[[0, 0, 0]]}]", "points needs"},
        {"gravity: [{type: uniform, direction: ^[0, 0, 0]}]", "direction is zero"},
        {HERO("max_ground_angle: ^100"), "100 degrees"},
        {HERO("mass: ^-1"), "mass is -1"},
        {"cameras: [{follow: [0, 0, 0], near: ^0}]", "near is 0"},
        {"cameras: [{follow: [0, 0, 0], min_pitch: ^70}]", "min_pitch"},
        {ROPE("nodes: ^5000"), "4096"},
        {ROPE("spool: {stored: 1, speed: ^-1}"), "spool.speed is -1"},
        {ROPE("spool: {reel: ^1e6}"), "spool.reel is"},
        {ROPE("tied: {slack: ^2}, taut: {slack: 0.1}"), "tied.slack is 2"},
        {ROPE("tube: {indent: ^1}"), "tube.indent is 1"},
        {ROPE("spool: ^5"), "as in {stored: ...}"},
        {ROPE("spool: {^stord: 5}"), "did you mean 'stored'?"},
        {ROPE("radius: ^-1"), "radius is -1"},
        {ROPE("pins: [{at: ^3}]"), "at is 3"},
        {"ropes: [{path: ^[[0, 0, 0]]}]", "path needs"},
    };
    expect_all_caught(mistakes, COUNT_OF(mistakes));
}

static void explains_bad_names(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {BODY("") ROPE("end: ^Ball"), "did you mean 'ball'?"},
        {ROPE("end: ^fre"), "did you mean 'free'?"},
        {ROPE("frame: ^line"), "'line' is a rope"},
        {BODY("") "characters: [{name: ^ball}]", "taken by the body on line 2"},
        {"bodies: [{name: free, " BALL "}]\n" ROPE("end: ^free"), "rename the body"},
        {HERO("input: ^view"), "no camera named 'view'"},
        {"characters: [{name: ^[a]}]", "text"},
    };
    expect_all_caught(mistakes, COUNT_OF(mistakes));
}

static void checks_the_whole_timeline(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {HERO("") THEN("^{character: hero, jump: true}"), "no 'at'"},
        {HERO("") THEN("{at: ^-1, character: hero, jump: true}"), "from 0"},
        {HERO("") THEN("{at: 9, ^charcter: hero, jump: true}"), "did you mean 'character'?"},
        {HERO("") THEN("^{at: 9, jump: true}"), "no target"},
        {HERO("") THEN("^{at: 9, character: hero}"), "does nothing"},
        {HERO("") THEN("{at: 9, character: hero, grab: ^line}"), "no rope named 'line'"},
        {HERO("") ROPE("") THEN("{at: 9, character: hero, grab: ^line.2}"), "is cut or breaks"},
        {ROPE("") THEN("{at: 9, rope: line, slip_force: ^5}"), "goes with a 'grab'"},
        {BODY("") ROPE("") THEN("{at: 9, rope: line, grab: ball, slip_speed: ^1e6}"),
         "slip_speed is"},
        {ROPE("") THEN("{at: 9, rope: line, reel: ^1e6}"), "reel is"},
        {ROPE("") THEN("{at: 9, rope: line, tube: {sides: ^2}}"), "tube.sides is 2"},
        {HERO("") THEN("{at: 9, character: hero, ^radius: 1}"), "cannot change 'radius'"},
        {HERO("") THEN("{at: 9, character: hero, jump_height: ^-1}"), "jump_height is -1"},
        {BODY("") HERO("") THEN("{at: 9, body: ball, character: ^hero}"), "two actions"},
        {BODY("") THEN("{at: 9, body: ball, velocity: ^[1, 0, 0]}"), "is static"},
        {BODY("") THEN("{at: 9, body: ball, force: ^[1, 0, 0]}"), "give it a mass"},
        {BODY("") THEN("{at: 9, body: ^ball, position: [1, 0, 0]}, {at: 8, body: ball, remove: y}"),
         "removed by then"},
        {BODY("") ROPE("") THEN("{at: 8, body: ball, remove: y}, {at: 9, rope: line, end: ^ball}"),
         "removed by then"},
        {"gravity: [{name: g, type: sphere}]\n" THEN("{at: 9, field: g, ^direction: [1, 0, 0]}"),
         "no key 'direction'"},
        {"gravity: [{name: g, type: uniform}]\n" THEN("{at: 9, field: g, strength: ^.inf}"),
         "strength"},
        {ROPE("") THEN("{at: 9, rope: line, cut: ^3}"), "cut is 3"},
        {ROPE("") THEN("{at: 8, rope: line, cut: 1}, {at: 9, rope: line, cut: ^1.5}"),
         "cut is 1.5"},
        {ROPE("") THEN("{at: 9, rope: ^line.2, end: fixed}"), "is cut or breaks"},
        {ROPE("")
             THEN("{at: 8, pin: ^p, remove: y}, {at: 9, rope: line, pins: [{name: p, at: 1}]}"),
         "after it is added"},
        {"repeat: 5\n" THEN("{at: ^5, wind: [1, 0, 0]}"), "less than"},
        {"repeat: 5\n" BODY("") THEN("{at: 1, body: ball, remove: ^true}"), "only once"},
    };
    expect_all_caught(mistakes, COUNT_OF(mistakes));
}

static void refuses_what_passes_a_limit(void **state)
{
    (void)state;
    enum { LARGE = (64 << 20) + 1 };
    char *text = malloc(LARGE);
    assert_non_null(text);
    memset(text, '[', LARGE);
    assert_contains(refusal_of(text, LARGE).message, "64 MiB");
    assert_contains(refusal_of(text, 1000000).message, "nested more than 64");

    int used = snprintf(text, LARGE, "a0: &a0 [1, 1]\n");
    for (int i = 1; i < 40; i++) {
        used += snprintf(text + used, 100, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    }
    assert_contains(refusal_of(text, (size_t)used).message, "more than 10000000 values");

    used = snprintf(text, LARGE, "a0: &a0 [1]\n");
    for (int i = 1; i < 300; i++) {
        used += snprintf(text + used, 100, "a%d: &a%d [*a%d]\n", i, i, i - 1);
    }
    assert_contains(refusal_of(text, (size_t)used).message, "nested more than 64");
    free(text);
}

static void refuses_a_callers_mistakes(void **state)
{
    (void)state;
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    char text[64];
    assert_int_equal(plumb_scene_load(NULL, NULL, &scene, NULL), PLUMB_ERROR_NULL);
    assert_int_equal(plumb_scene_step(NULL, &error), PLUMB_ERROR_NULL);
    assert_int_equal(plumb_scene_load_text("a", "{}", 2, &(plumb_scene_options){.host = "bulet"},
                                           &scene, &error),
                     PLUMB_ERROR_VALUE);
    assert_contains(error.message, "did you mean 'bullet'?");
    error = (plumb_scene_error){.line = 3, .column = 14, .file = "a.yaml", .message = "no"};
    assert_string_equal(plumb_scene_error_text(&error, text, sizeof text), "a.yaml:3:14: no");

    scene = load("plumb: 1");
    assert_int_equal(plumb_scene_set_move(scene, 0, 1, 0), PLUMB_ERROR_VALUE);
    assert_int_equal(plumb_scene_step_finish(scene, NULL), PLUMB_ERROR_ORDER);
    assert_ok(plumb_scene_step_begin(scene, NULL));
    assert_int_equal(plumb_scene_step_begin(scene, NULL), PLUMB_ERROR_ORDER);
    plumb_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(explains_bad_yaml),
        cmocka_unit_test(explains_bad_keys),
        cmocka_unit_test(explains_bad_values),
        cmocka_unit_test(places_what_the_core_refuses),
        cmocka_unit_test(explains_bad_names),
        cmocka_unit_test(checks_the_whole_timeline),
        cmocka_unit_test(refuses_what_passes_a_limit),
        cmocka_unit_test(refuses_a_callers_mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
