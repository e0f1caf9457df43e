/* Saving a scene, and going back to it. */
#include <stdlib.h>

#include "base/seal.h"
#include "geometry/tree.h"
#include "plumb/scene_state.h"
#include "support.h"

typedef struct saved {
    char *bytes;
    size_t size;
} saved;

static saved save(plumb_scene *scene)
{
    saved state = {0};
    assert_ok(plumb_scene_save(scene, NULL, 0, &state.size, NULL));
    state.bytes = malloc(state.size);
    assert_int_equal(plumb_scene_save(scene, state.bytes, state.size - 1, &state.size, NULL),
                     PLUMB_ERROR_LIMIT);
    assert_ok(plumb_scene_save(scene, state.bytes, state.size, &state.size, NULL));
    return state;
}

static void restore(plumb_scene *scene, saved state)
{
    plumb_scene_error error;
    if (plumb_scene_restore(scene, state.bytes, state.size, &error) != PLUMB_OK) {
        fail_msg("%s", error.message);
    }
}

/* The fixture's timeline grabs, cuts, teleports and removes, so each save has more behind it. */
static void goes_on_as_it_would_have(void **host)
{
    enum { END = 55, EVERY = 9 };
    plumb_scene *whole = load_file(*host, FIXTURES "format1.yaml");
    plumb_scene *other = load_file(*host, FIXTURES "format1.yaml");
    saved states[END / EVERY + 1];
    uint64_t hashes[COUNT_OF(states)];
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        states[i] = save(whole);
        hashes[i] = hash_of(whole);
        run_steps(whole, i + 1 < COUNT_OF(states) ? EVERY : END % EVERY);
    }
    const plumb_scene_contents *contents = plumb_scene_read(other);
    for (size_t i = COUNT_OF(states); i-- > 0;) {
        restore(other, states[i]);
        free(states[i].bytes);
        assert_int_equal(contents->steps, i * EVERY);
        assert_int_equal(hash_of(other), hashes[i]);
        run_steps(other, (uint32_t)(END - i * EVERY));
        assert_string_equal(contents->ropes[contents->rope_count - 1].name, "rail.2");
        assert_int_equal(contents->grip_count, plumb_scene_read(whole)->grip_count);
        assert_vec3_near(contents->hands[0].target, plumb_scene_read(whole)->hands[0].target, 0);
        assert_vec3_near(body_state(other, 5).pose.position, v3(0, 0, -7), 0);
        assert_vec3_near(body_state(other, 1).pose.position, body_state(whole, 1).pose.position,
                         0.01);
        if (strcmp(*host, "jolt") == 0) {
            assert_int_equal(hash_of(other), hash_of(whole));
        }
    }
    plumb_scene_destroy(whole);
    plumb_scene_destroy(other);
}

static void keeps_its_place_in_a_timeline_that_repeats(void **host)
{
    plumb_scene *scene = load_file(*host, FIXTURES "repeat.yaml");
    run_steps(scene, 40);
    saved state = save(scene);
    run_steps(scene, 33);
    uint64_t wanted = hash_of(scene);
    const plumb_world *world = plumb_scene_world(scene);
    restore(scene, state);
    assert_ptr_equal(plumb_scene_world(scene), world);
    run_steps(scene, 33);
    assert_int_equal(hash_of(scene), wanted);
    free(state.bytes);
    plumb_scene_destroy(scene);
}

static void expect_refusal(plumb_scene *scene, saved state, const char *part)
{
    uint64_t before = hash_of(scene);
    plumb_scene_error error;
    assert_int_equal(plumb_scene_restore(scene, state.bytes, state.size, &error),
                     PLUMB_ERROR_STATE);
    assert_true(error.bad_input);
    assert_contains(error.message, part);
    assert_int_equal(hash_of(scene), before);
}

#define DROP(mass) "bodies: [{name: b, mass: " mass ", " BALL "}]\n"

static void fits_its_own_scene_alone(void **state)
{
    (void)state;
    plumb_scene *scene = load(DROP("2"));
    plumb_scene *respelt =
        load("# A note.\r\nBodies:\r\n- Mass: 2.0\r\n  " BALL "\r\n  name: b\r\n");
    plumb_scene *heavier = load(DROP("3"));
    run_steps(scene, 5);
    saved kept = save(scene);
    restore(respelt, kept);
    assert_int_equal(hash_of(respelt), hash_of(scene));
    expect_refusal(heavier, kept, "another scene: it was saved from 'test.yaml'");
    if (plumb_engine_name(1)) {
        plumb_scene *elsewhere = load_bytes(plumb_engine_name(1), DROP("2"), strlen(DROP("2")));
        expect_refusal(elsewhere, kept, "saved on the host jolt");
        plumb_scene_destroy(elsewhere);
    }
    free(kept.bytes);
    plumb_scene_destroy(scene);
    plumb_scene_destroy(respelt);
    plumb_scene_destroy(heavier);
}

static void refuses_damage_and_changes_nothing(void **state)
{
    (void)state;
    plumb_scene *scene = load(DROP("2"));
    saved kept = save(scene);
    run_steps(scene, 5);
    for (size_t i = 0; i < kept.size; i += 7) {
        expect_refusal(scene, (saved){kept.bytes, i}, "cut off");
        kept.bytes[i] ^= 4;
        expect_refusal(scene, kept, "state");
        kept.bytes[i] ^= 4;
    }

    /* Only the world's own seal can tell, and by then the engine has been restored. */
    pl_seal seal;
    memcpy(&seal, kept.bytes, sizeof seal);
    kept.bytes[kept.size - 1] ^= 1;
    assert_ok(pl_seal_if_whole(&seal, kept.bytes, kept.size, kept.size));
    expect_refusal(scene, kept, "checksum");
    free(kept.bytes);
    plumb_scene_destroy(scene);
}

/* Forged bounds reach this, and a cast out of range is undefined. */
static void ranks_points_outside_their_bounds(void **state)
{
    (void)state;
    const plumb_bounds unit = {v3_zero(), v3_all(1)};
    assert_int_equal(pl_morton_rank(v3_all(-4e6f), unit), 0);
    assert_int_equal(pl_morton_rank(v3_all(4e9f), unit), pl_morton_rank(unit.max, unit));
    assert_int_equal(pl_morton_rank(v3_all(NAN), unit), 0);
}

int main(void)
{
    const struct CMUnitTest once[] = {
        cmocka_unit_test(fits_its_own_scene_alone),
        cmocka_unit_test(refuses_damage_and_changes_nothing),
        cmocka_unit_test(ranks_points_outside_their_bounds),
    };
    int failures = cmocka_run_group_tests(once, NULL, NULL);
    for (uint32_t i = 0; plumb_engine_name(i); i++) {
        void *host = (void *)plumb_engine_name(i);
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(goes_on_as_it_would_have, host),
            cmocka_unit_test_prestate(keeps_its_place_in_a_timeline_that_repeats, host),
        };
        failures += cmocka_run_group_tests_name(host, tests, NULL, NULL);
    }
    return failures;
}
