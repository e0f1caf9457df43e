/* The API's promises for bodies, characters and cameras: refusals, lifetimes, state and memory. */
#include <string.h>

#include "movement/stage.h"

typedef struct setting {
    const char *name;
    size_t offset;
    float bad;
} setting;

#define SETTING(type, name, bad) ((setting){#name, offsetof(type, name), bad})

static uint64_t hash_of(const stage *s)
{
    uint64_t hash = 0;
    assert_ok(plumb_world_hash(s->world, &hash));
    return hash;
}

static void assert_refused(const stage *s, plumb_status got, plumb_status want, const char *field)
{
    assert_int_equal(got, want);
    assert_string_equal(plumb_world_last_error(s->world)->field, field);
    assert_non_null(strstr(plumb_world_last_error(s->world)->message, field));
}

/* Spoils a def with a setting's bad value on even turns, and with NaN on odd ones. */
static const char *spoil(void *def, const setting *settings, size_t turn)
{
    float value = turn % 2 ? NAN : settings[turn / 2].bad;
    memcpy((char *)def + settings[turn / 2].offset, &value, sizeof value);
    return settings[turn / 2].name;
}

static void refuses_a_bodys_bad_settings_by_name(void **state)
{
    stage *s = *state;
    const setting settings[] = {
        SETTING(plumb_body_def, gravity_scale, INFINITY),
        SETTING(plumb_body_def, drag, -1),
        SETTING(plumb_body_def, sleep, 1),
        SETTING(plumb_body_def, float_speed, 0),
        SETTING(plumb_body_def, float_delay, -1),
        SETTING(plumb_body_def, stairs, 1),
    };
    plumb_body_id added = add_body(s, (solid){.shape = ball(1), .mass = 1}, body_defaults());
    plumb_body_id other = add_floor(s);
    uint64_t hash = hash_of(s);
    for (size_t i = 0; i < 2 * COUNT_OF(settings); i++) {
        plumb_body_def def = body_defaults();
        const char *name = spoil(&def, settings, i);
        assert_refused(s, plumb_body_add(s->world, other, &def), PLUMB_ERROR_VALUE, name);
        assert_refused(s, plumb_body_set_def(s->world, added, &def), PLUMB_ERROR_VALUE, name);
    }
    assert_int_equal(hash_of(s), hash);
}

static void refuses_a_characters_bad_settings_by_name(void **state)
{
    stage *s = *state;
    typedef plumb_character_def def_type;
    const setting settings[] = {
        SETTING(def_type, radius, 0),
        SETTING(def_type, height, 0.9f),
        SETTING(def_type, max_speed, -1),
        SETTING(def_type, acceleration, -1),
        SETTING(def_type, air_acceleration, -1),
        SETTING(def_type, drag, -1),
        SETTING(def_type, climb_speed, -1),
        SETTING(def_type, jump_height, -1),
        SETTING(def_type, coyote_time, -1),
        SETTING(def_type, jump_buffer, -1),
        SETTING(def_type, jump_cut, 1.5f),
        SETTING(def_type, max_ground_angle, 25),
        SETTING(def_type, max_stairs_angle, -1),
        SETTING(def_type, max_snap_speed, -1),
        SETTING(def_type, probe_distance, -1),
        SETTING(def_type, step_height, -1),
    };
    add_hero(s, hero_defaults(), v3_zero());
    uint64_t hash = hash_of(s);
    for (size_t i = 0; i < 2 * COUNT_OF(settings); i++) {
        plumb_character_def def = hero_defaults();
        const char *name = spoil(&def, settings, i);
        plumb_character_id id;
        assert_refused(s, plumb_character_create(s->world, &def, &id), PLUMB_ERROR_VALUE, name);
        assert_refused(s, plumb_character_set_def(s->world, s->hero, &def), PLUMB_ERROR_VALUE,
                       name);
    }
    assert_refused(s, plumb_character_move(s->world, s->hero, NAN, 0), PLUMB_ERROR_VALUE, "right");
    assert_refused(s, plumb_character_set_frame(s->world, s->hero, &(plumb_quat){0}),
                   PLUMB_ERROR_VALUE, "rotation");
    assert_int_equal(hash_of(s), hash);
}

static void refuses_a_cameras_bad_settings_by_name(void **state)
{
    stage *s = *state;
    typedef plumb_camera_def def_type;
    const setting settings[] = {
        SETTING(def_type, target, INFINITY),     SETTING(def_type, pitch, 2),
        SETTING(def_type, distance, -1),         SETTING(def_type, focus_radius, -1),
        SETTING(def_type, focus_centering, 2),   SETTING(def_type, min_pitch, 1.2f),
        SETTING(def_type, max_pitch, 2),         SETTING(def_type, rotation_speed, -1),
        SETTING(def_type, align_delay, -1),      SETTING(def_type, align_smooth_range, 2),
        SETTING(def_type, up_speed, -1),         SETTING(def_type, near_distance, 0),
        SETTING(def_type, field_of_view, PL_PI), SETTING(def_type, aspect, 0),
    };
    plumb_camera_id camera = add_camera(s, camera_defaults());
    uint64_t hash = hash_of(s);
    for (size_t i = 0; i < 2 * COUNT_OF(settings); i++) {
        plumb_camera_def def = camera_defaults();
        const char *name = spoil(&def, settings, i);
        plumb_camera_id id;
        assert_refused(s, plumb_camera_create(s->world, &def, &id), PLUMB_ERROR_VALUE, name);
        assert_refused(s, plumb_camera_set_def(s->world, camera, &def), PLUMB_ERROR_VALUE, name);
    }
    assert_refused(s, plumb_camera_update(s->world, camera, &(plumb_vec3){0}, -1),
                   PLUMB_ERROR_VALUE, "seconds");
    assert_int_equal(hash_of(s), hash);
}

static void a_character_needs_a_dynamic_body_of_its_own(void **state)
{
    stage *s = *state;
    add_hero(s, hero_defaults(), v3_zero());
    plumb_body_def settings = body_defaults();
    const plumb_body_id unfit[] = {add_floor(s), s->hero_body,
                                   add_body(s, (solid){.shape = ball(1), .mass = 1}, settings)};
    plumb_character_def def = hero_defaults();
    plumb_character_id id;
    assert_refused(s, plumb_character_create(s->world, &def, &id), PLUMB_ERROR_STALE_ID, "body");
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        def.body = unfit[i];
        assert_refused(s, plumb_character_create(s->world, &def, &id), PLUMB_ERROR_VALUE, "body");
    }
    assert_refused(s, plumb_body_add(s->world, s->hero_body, &settings), PLUMB_ERROR_VALUE, "body");

    remove_solid(s, s->hero_body);
    assert_refused(s, plumb_character_jump(s->world, s->hero), PLUMB_ERROR_STALE_ID, "character");
    step(s);
}

static void only_input_is_allowed_while_the_host_steps(void **state)
{
    stage *s = *state;
    plumb_body_id ground = add_floor(s);
    add_hero(s, hero_defaults(), v3_zero());
    plumb_camera_id camera = add_camera(s, camera_defaults());
    assert_ok(plumb_world_pre_step(s->world, s->dt));
    assert_int_equal(plumb_character_destroy(s->world, s->hero), PLUMB_ERROR_ORDER);
    assert_int_equal(plumb_body_will_be_removed(s->world, ground), PLUMB_ERROR_ORDER);
    assert_int_equal(plumb_camera_update(s->world, camera, &(plumb_vec3){0}, 0), PLUMB_ERROR_ORDER);
    press_jump(s);
    assert_ok(plumb_engine_step(s->engine, s->dt));
    assert_ok(plumb_world_post_step(s->world));
    step(s);
    assert_int_equal(s->jumps, 1);
}

static void play(stage *s, plumb_camera_id camera, float seconds)
{
    for (long i = 0; i < lroundf(seconds / s->dt); i++) {
        if (i % 50 == 0) {
            press_jump(s);
        }
        step(s);
        plumb_pose pose;
        assert_ok(plumb_character_read_pose(s->world, s->hero, 1, &pose));
        assert_ok(plumb_camera_update(s->world, camera, &pose.position, s->dt));
    }
}

static plumb_camera_id build_a_playground(stage *s)
{
    restart(s, 60);
    set_field(s, PLUMB_FIELD_SPHERE, G);
    add_solid(s, (solid){.shape = ball(5)});
    for (int i = 1; i < 6; i++) {
        plumb_vec3 at = v3(0, 6 * cosf((float)i), -6 * sinf((float)i));
        add_body(s, (solid){.shape = box(1, 1, 1), .at = at, .mass = 5}, body_defaults());
    }
    plumb_character_def def = hero_defaults();
    plumb_camera_def view = camera_defaults();
    view.target = v3(0, 5.5f, 0);
    def.input = add_camera(s, view);
    add_hero(s, def, v3(0, 5, 0));
    hold_stick(s, 0, 0.5f);
    return def.input;
}

static void a_replay_gives_the_same_hash_and_allocates_nothing(void **state)
{
    stage *s = *state;
    uint64_t hashes[2];
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        plumb_camera_id camera = build_a_playground(s);
        play(s, camera, 3);
        uint32_t allocations = costs_so_far().allocations;
        play(s, camera, 5);
        assert_int_equal(costs_so_far().allocations, allocations);
        hashes[i] = hash_of(s);

        press_jump(s);
        uint64_t pressed = hash_of(s);
        assert_int_not_equal(pressed, hashes[i]);
        assert_ok(plumb_camera_turn(s->world, camera, 1, 0));
        assert_int_not_equal(hash_of(s), pressed);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void shifting_the_origin_moves_every_reading(void **state)
{
    stage *s = *state;
    plumb_camera_id camera = build_a_playground(s);
    plumb_body_id stone =
        add_body(s, (solid){.shape = ball(1), .at = {20, 0, 0}, .mass = 1}, body_defaults());
    play(s, camera, 0.5f);
    const plumb_vec3 offset = {100, -200, 300};
    plumb_pose poses[2][3];
    for (int shifted = 0; shifted < 2; shifted++) {
        plumb_camera_info view = {.size = sizeof view};
        assert_ok(plumb_camera_read_info(s->world, camera, &view));
        poses[shifted][0] = view.pose;
        assert_ok(plumb_character_read_pose(s->world, s->hero, 0.5f, &poses[shifted][1]));
        assert_ok(plumb_body_read_poses(s->world, &stone, 1, 0.5f, &poses[shifted][2]));
        assert_ok(plumb_world_shift_origin(s->world, &offset));
    }
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(poses[1][i].position, v3_add(poses[0][i].position, offset), 1e-4);
    }
}

static void a_refused_allocation_changes_nothing(void **state)
{
    stage *s = *state;
    plumb_body_def settings = body_defaults();
    plumb_character_def def = hero_defaults();
    plumb_camera_def view = camera_defaults();
    plumb_body_id ground = add_floor(s);
    def.body = add_character_body(s, &def, v3_zero());
    plumb_camera_id camera;
    for (int call = 0; call < 3; call++) {
        uint64_t hash = hash_of(s);
        plumb_status status = PLUMB_ERROR_OUT_OF_MEMORY;
        int allowed = 0;
        for (; status == PLUMB_ERROR_OUT_OF_MEMORY; allowed++) {
            assert_int_equal(hash_of(s), hash);
            refuse_allocations_after(allowed);
            status = call == 0   ? plumb_body_add(s->world, ground, &settings)
                     : call == 1 ? plumb_character_create(s->world, &def, &s->hero)
                                 : plumb_camera_create(s->world, &view, &camera);
        }
        assert_ok(status);
        assert_at_least(allowed, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(refuses_a_bodys_bad_settings_by_name),
        STAGE_TEST(refuses_a_characters_bad_settings_by_name),
        STAGE_TEST(refuses_a_cameras_bad_settings_by_name),
        STAGE_TEST(a_character_needs_a_dynamic_body_of_its_own),
        STAGE_TEST(only_input_is_allowed_while_the_host_steps),
        STAGE_TEST(a_replay_gives_the_same_hash_and_allocates_nothing),
        STAGE_TEST(shifting_the_origin_moves_every_reading),
        STAGE_TEST(a_refused_allocation_changes_nothing),
    };
    return run_on_every_stage(tests, COUNT_OF(tests));
}
