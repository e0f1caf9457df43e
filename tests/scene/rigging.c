/* Setting up, settling and baking. */
#include <stdio.h>
#include <stdlib.h>

#include "plumb/scene_rigging.h"
#include "support.h"

/* A lamp that starts off to one side on two cords, a line over a rail, and a ball in the air. */
static const char yard[] =
    "# Kept.\n"
    "bodies:\n"
    "- {name: lamp, mass: 4, position: [0, 2.4, 0.8], shape: {type: sphere, radius: 0.05}}\n"
    "- {name: rail, position: [5, 2, 0], shape: {type: box, size: [0.3, 0.3, 2]}}\n"
    "- {name: ball, mass: 1, position: [9, 9, 0], velocity: [1, 0, 0], " BALL "}\n"
    "characters: [{position: [-9, 9, 0]}]\n"
    "ropes:\n"
    "- {name: left, path: [[-1, 3, 0], [0, 2.4, 0.8]], end: lamp, nodes: 12}\n"
    "- {name: right, path: [[1, 3, 0], [0, 2.4, 0.8]], end: lamp, nodes: 12}\n"
    "- {name: line, path: [[4, 2.3, 0], [5.2, 2.3, 0], [5.2, 1.3, 0]], nodes: 30}\n"
    "timeline: [{at: 5, body: rail, remove: true}]\n";

enum { LEFT, RIGHT, LINE, LAMP = 0, BALL_BODY = 2 };

static plumb_document *open_text(const char *text)
{
    plumb_document *document = NULL;
    assert_ok(plumb_document_open_text("test.yaml", text, strlen(text), &document, NULL));
    return document;
}

static plumb_scene *load_document(const char *host, const plumb_document *document)
{
    size_t size = 0;
    const void *bytes = plumb_document_bytes(document, &size);
    return load_bytes(host, bytes, size);
}

static plumb_scene_settling settle(plumb_scene *scene, uint32_t rope, uint32_t steps)
{
    plumb_scene_settling settling = {.size = sizeof settling};
    assert_ok(plumb_scene_set_up(scene, rope, NULL));
    assert_ok(plumb_scene_settle(scene, steps, &settling, NULL));
    return settling;
}

/* Returns how many ropes that took. */
static uint32_t bake(const char *host, plumb_document *document, uint32_t rope)
{
    plumb_scene *scene = load_document(host, document);
    uint32_t count = 0;
    assert_int_equal(settle(scene, rope, 60 * PLUMB_SETTLING_SECONDS).moving, 0);
    assert_ok(plumb_scene_bake(scene, document, &count, NULL));
    plumb_scene_destroy(scene);
    return count;
}

static void expect_rest(plumb_scene *scene)
{
    enum { SAMPLES = 9, MOST_ROPES = 4 };
    plumb_vec3 first[MOST_ROPES * SAMPLES];
    uint32_t count = plumb_scene_read(scene)->rope_count * SAMPLES;
    assert_true(count <= MOST_ROPES * SAMPLES);
    for (int step = 0; step <= 60; step++, run_steps(scene, 1)) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t rope = i / SAMPLES;
            float share = (float)(i % SAMPLES) / (float)(SAMPLES - 1);
            plumb_vec3 now = rope_point(scene, rope, share * rope_info(scene, rope).length);
            first[i] = step == 0 ? now : first[i];
            assert_int_equal(plumb_scene_check_bake(scene, rope, NULL), PLUMB_BAKE_USED);
            assert_vec3_near(now, first[i], 0.002);
        }
    }
}

static void starts_at_rest_with_its_load(void **host)
{
    plumb_document *document = open_text(yard);
    assert_int_equal(bake(*host, document, PLUMB_SCENE_NONE), 3);
    plumb_scene *scene = load_document(*host, document);
    assert_vec3_near(body_state(scene, LAMP).pose.position, v3(0, 2, 0), 0.005);
    assert_vec3_near(body_state(scene, BALL_BODY).velocity, v3(1, 0, 0), 0);
    assert_near(rope_info(scene, LINE).length, 2.2, 1e-5);
    expect_rest(scene);
    plumb_scene_destroy(scene);

    size_t size = 0;
    assert_ok(plumb_document_remove(document, "ropes/0/baked", NULL));
    assert_ok(plumb_document_remove(document, "ropes/1/baked", NULL));
    assert_ok(plumb_document_remove(document, "ropes/2/baked", NULL));
    const void *bytes = plumb_document_bytes(document, &size);
    assert_int_equal(size, strlen(yard));
    assert_memory_equal(bytes, yard, size);
    plumb_document_destroy(document);
}

static void starts_at_rest_on_a_long_bungee(void **host)
{
    plumb_document *document = open_text(
        "bodies: [{name: jumper, mass: 70, position: [3, -15, 0], " BALL "}]\n"
        "ropes: [{path: [[0, 0, 0], [3, -15, 0]], end: jumper, stiffness: 1000, nodes: 20}]\n");
    assert_int_equal(bake(*host, document, PLUMB_SCENE_NONE), 1);
    plumb_scene *scene = load_document(*host, document);
    assert_near(rope_info(scene, 0).tension[1], 70 * EARTH_GRAVITY, 1);
    expect_rest(scene);
    plumb_scene_destroy(scene);
    plumb_document_destroy(document);
}

static void holds_all_else_still_until_a_reset(void **host)
{
    plumb_scene *scene = load_bytes(*host, yard, strlen(yard));
    uint64_t as_loaded = hash_of(scene);
    plumb_scene_settling settling = {.size = sizeof settling};
    assert_int_equal(plumb_scene_settle(scene, 1, &settling, NULL), PLUMB_ERROR_ORDER);
    assert_int_equal(plumb_scene_set_up(scene, 3, NULL), PLUMB_ERROR_VALUE);

    assert_at_most(settle(scene, RIGHT, 1).speed, EARTH_GRAVITY / 60);
    settling = settle(scene, RIGHT, 10);
    assert_true(settling.ropes == 2 && settling.moving == 2);
    assert_between(settling.speed, 0.1, EARTH_GRAVITY / 6);
    assert_true(plumb_scene_is_settling(scene, LEFT) && !plumb_scene_is_settling(scene, LINE));
    run_steps(scene, 6 * 60);
    assert_false(plumb_scene_read(scene)->bodies[1].removed);
    assert_vec3_near(body_state(scene, BALL_BODY).pose.position, v3(9, 9, 0), 0);
    assert_vec3_near(hero_info(scene).position, v3(-9, 9, 0), 1e-6);

    assert_ok(plumb_scene_reset(scene, NULL));
    assert_int_equal(hash_of(scene), as_loaded);
    plumb_scene_destroy(scene);
}

static void bakes_only_what_settles(void **state)
{
    (void)state;
    plumb_document *document =
        open_text("ropes:\n"
                  "- {path: [[0, 0, 0], [0, -1, 0]], nodes: 8}\n"
                  "- {path: [[1, 0, 0], [2, 0, 0]], nodes: 8, start: free}\n");
    plumb_scene *scene = load_document(NULL, document);
    plumb_scene_settling settling = settle(scene, PLUMB_SCENE_NONE, 300);
    assert_true(settling.moving == 1 && settling.fastest == 1);
    assert_near(settling.seconds, 5, 1e-6);
    assert_ok(plumb_scene_bake(scene, document, NULL, NULL));
    assert_int_equal(plumb_document_count(document, "ropes/0/baked/nodes"), 8);
    assert_int_equal(plumb_document_kind(document, "ropes/1/baked"), PLUMB_DOCUMENT_ABSENT);
    plumb_scene_destroy(scene);
    plumb_document_destroy(document);
}

static void reports_a_stale_bake_and_does_not_use_it(void **state)
{
    (void)state;
    static const struct {
        const char *place, *value, *left, *right; /* why each is stale; null if it is not */
    } edits[] = {
        {"ropes/0/color", "[1, 0, 0]", NULL, NULL},
        {"ropes/0/drag", "2", NULL, NULL},
        {"bodies/2/mass", "2", NULL, NULL},
        {"ropes/0/path/0/0", "-1.01", "its path", "shares a load"},
        {"ropes/1/length", "2", "shares a load", "its length"},
        {"ropes/0/radius", "0.03", "its radius", "shares a load"},
        {"ropes/0/start", "free", "its start", "shares a load"},
        {"bodies/0/mass", "5", "moved or changed", "moved or changed"},
        {"bodies/0/shape/radius", "0.06", "moved or changed", "moved or changed"},
        {"ropes/0/baked/bodies/0/name", "lantern", "another name", "shares a load"},
        {"ropes/0/baked/bodies/0/position/0", "1", "shares a load", "shares a load"},
        {"ropes/1/baked/digest", "abc", "shares a load", "edited"},
        {"ropes/2/end", "lamp", "shares a load", "shares a load"},
    };
    plumb_document *baked = open_text(yard);
    assert_int_equal(bake(NULL, baked, LEFT), 2);
    size_t size = 0;
    const void *bytes = plumb_document_bytes(baked, &size);
    plumb_document *document = open_text(yard);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_ok(plumb_document_set_bytes(document, bytes, size, NULL));
        assert_ok(plumb_document_set(document, edits[i].place, edits[i].value, NULL));
        plumb_scene *scene = load_document(NULL, document);
        for (uint32_t rope = LEFT; rope <= RIGHT; rope++) {
            const char *reason = rope == LEFT ? edits[i].left : edits[i].right;
            plumb_scene_error why;
            assert_int_equal(plumb_scene_check_bake(scene, rope, &why),
                             reason ? PLUMB_BAKE_STALE : PLUMB_BAKE_USED);
            assert_contains(why.message, reason ? reason : "");
            assert_int_equal(why.line > 0, reason != NULL);
            assert_near(rope_point(scene, rope, 9).z, reason ? 0.8 : 0, 0.005);
            assert_near(body_state(scene, LAMP).pose.position.z, reason ? 0.8 : 0, 0.005);
        }
        assert_int_equal(plumb_scene_check_bake(scene, LINE, NULL), PLUMB_BAKE_NONE);
        plumb_scene_destroy(scene);
    }
    plumb_document_destroy(document);
    plumb_document_destroy(baked);
}

static void goes_along_with_its_frame(void **state)
{
    (void)state;
    plumb_document *document =
        open_text("bodies: [{name: ship, motion: kinematic, " BALL "}]\n"
                  "ropes: [{path: [[2, 0, 0], [3, 0, 0]], nodes: 8, frame: ship}]\n");
    assert_int_equal(bake(NULL, document, 0), 1);
    assert_ok(plumb_document_set(document, "bodies/0/position", "[0, 0, 7]", NULL));
    plumb_scene *scene = load_document(NULL, document);
    assert_vec3_near(rope_point(scene, 0, 1), v3(2, -1, 7), 0.002);
    expect_rest(scene);
    plumb_scene_destroy(scene);
    plumb_document_destroy(document);
}

/* A later solver may seat the turns a little differently, but they must still hold the weight. */
static void still_uses_a_bake_of_format_1(void **host)
{
    plumb_scene *scene = load_file(*host, FIXTURES "baked1.yaml");
    assert_int_equal(plumb_scene_check_bake(scene, 0, NULL), PLUMB_BAKE_USED);
    for (int round = 0; round < 2; round++, run_steps(scene, 60)) {
        assert_true(rope_info(scene, 0).tied);
        assert_near(rope_info(scene, 0).tension[1], 2 * EARTH_GRAVITY, 1);
        assert_vec3_near(body_state(scene, 1).pose.position, v3(0.06f, 0.7639f, -0.0883f), 0.005);
    }
    plumb_scene_destroy(scene);
}

static void starts_at_rest_in_a_loaded_wrap(void **host)
{
    plumb_document *document = NULL;
    assert_ok(plumb_document_open(FIXTURES "baked1.yaml", &document, NULL));
    assert_int_equal(bake(*host, document, 0), 1);
    plumb_scene *scene = load_document(*host, document);
    assert_true(rope_info(scene, 0).tied);
    expect_rest(scene);
    plumb_scene_destroy(scene);
    plumb_document_destroy(document);
}

int main(void)
{
    const struct CMUnitTest once[] = {
        cmocka_unit_test(bakes_only_what_settles),
        cmocka_unit_test(reports_a_stale_bake_and_does_not_use_it),
        cmocka_unit_test(goes_along_with_its_frame),
    };
    int failures = cmocka_run_group_tests(once, NULL, NULL);
    for (uint32_t i = 0; plumb_engine_name(i); i++) {
        void *host = (void *)plumb_engine_name(i);
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(starts_at_rest_with_its_load, host),
            cmocka_unit_test_prestate(starts_at_rest_on_a_long_bungee, host),
            cmocka_unit_test_prestate(holds_all_else_still_until_a_reset, host),
            cmocka_unit_test_prestate(starts_at_rest_in_a_loaded_wrap, host),
            cmocka_unit_test_prestate(still_uses_a_bake_of_format_1, host),
        };
        failures += cmocka_run_group_tests_name(host, tests, NULL, NULL);
    }
    return failures;
}
