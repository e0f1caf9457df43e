/* Calls made wrongly: with nulls, stale ids, other sizes of struct, or at the wrong time. */
#include <string.h>

#include "core/fields.h"

typedef struct objects {
    plumb_field_id field;
    plumb_rope_id rope;
    plumb_pin_id pin;
} objects;

static const plumb_vec3 path[] = {{0, 0, 0}, {2, 0, 0}};

static objects add_objects(rig *r)
{
    plumb_field_def field = field_of(PLUMB_FIELD_SPHERE);
    plumb_rope_def def = default_rope();
    objects made = {add_field(r->world, &field), rig_add_line(r, &def, path[0], path[1]), {0}};
    made.pin = rig_add_pin(r, made.rope, 1, NO_BODY);
    return made;
}

/* Every call that changes an object, with sound arguments besides the world and the ids. */
static void check_changes_give(plumb_world *world, objects ids, plumb_status want)
{
    plumb_field_def field = field_of(PLUMB_FIELD_PLANE);
    plumb_rope_def rope = default_rope();
    plumb_pin_def pin = {.size = sizeof pin, .at = 0.5f};
    assert_int_equal(plumb_field_set_def(world, ids.field, &field), want);
    assert_int_equal(plumb_field_destroy(world, ids.field), want);
    assert_int_equal(plumb_pin_create(world, ids.rope, &pin, &(plumb_pin_id){0}), want);
    assert_int_equal(plumb_pin_set_target(world, ids.pin, path), want);
    assert_int_equal(plumb_pin_destroy(world, ids.pin), want);
    assert_int_equal(plumb_rope_set_def(world, ids.rope, &rope), want);
    assert_int_equal(plumb_rope_cut(world, ids.rope, 1.5f, &(plumb_rope_id){0}), want);
    assert_int_equal(plumb_rope_destroy(world, ids.rope), want);
}

static void check_reads_give(const plumb_world *world, objects ids, plumb_status want)
{
    plumb_field_def field = {.size = sizeof field};
    plumb_rope_def rope = {.size = sizeof rope};
    plumb_rope_info info = {.size = sizeof info};
    plumb_rope_point point = {.size = sizeof point};
    assert_int_equal(plumb_field_get_def(world, ids.field, &field), want);
    assert_int_equal(plumb_rope_get_def(world, ids.rope, &rope), want);
    assert_int_equal(plumb_rope_read_info(world, ids.rope, &info), want);
    assert_int_equal(plumb_rope_read_points(world, ids.rope, 1, NULL, 0, &(uint32_t){0}), want);
    assert_int_equal(plumb_rope_sample(world, ids.rope, 1, &point), want);
    assert_int_equal(plumb_rope_closest_to_point(world, ids.rope, path, &point), want);
    assert_int_equal(plumb_rope_closest_to_ray(world, ids.rope, path, path + 1, &point), want);
}

static void check_world_changes_give(plumb_world *world, plumb_status want)
{
    plumb_field_def field = field_of(PLUMB_FIELD_PLANE);
    plumb_rope_def rope = default_rope();
    rope.path = path;
    rope.path_count = 2;
    assert_int_equal(plumb_field_create(world, &field, &(plumb_field_id){0}), want);
    assert_int_equal(plumb_rope_create(world, &rope, &(plumb_rope_id){0}), want);
    assert_int_equal(plumb_world_set_wind(world, path), want);
    assert_int_equal(plumb_world_set_viewer(world, path), want);
    assert_int_equal(plumb_world_shift_origin(world, path), want);
    assert_int_equal(plumb_world_hash(world, &(uint64_t){0}), want);
    assert_int_equal(plumb_world_pre_step(world, 0.01f), want);
}

static void stale_ids_are_refused_when_their_slots_are_reused(void **state)
{
    (void)state;
    rig *r = rig_open();
    objects stale = add_objects(r);
    check_changes_give(r->world, stale, PLUMB_OK);
    add_objects(r);
    add_objects(r);
    uint64_t hash = rig_hash(r);
    const objects wrong[] = {stale, {{0}, {0}, {0}}, {{UINT32_MAX}, {UINT32_MAX}, {UINT32_MAX}}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        check_changes_give(r->world, wrong[i], PLUMB_ERROR_STALE_ID);
        check_reads_give(r->world, wrong[i], PLUMB_ERROR_STALE_ID);
    }
    assert_int_equal(rig_hash(r), hash);
    rig_close(r);
}

static void a_null_world_is_refused(void **state)
{
    (void)state;
    objects ids = {{1}, {1}, {1}};
    check_changes_give(NULL, ids, PLUMB_ERROR_NULL);
    check_reads_give(NULL, ids, PLUMB_ERROR_NULL);
    check_world_changes_give(NULL, PLUMB_ERROR_NULL);
    plumb_world_info info = {.size = sizeof info};
    const plumb_status statuses[] = {
        plumb_world_post_step(NULL),
        plumb_world_post_step_begin(NULL),
        plumb_world_post_step_finish(NULL),
        plumb_world_read_info(NULL, &info),
        plumb_world_read_events(NULL, NULL, 0, &(uint32_t){0}),
        plumb_gravity_at(NULL, path, &(plumb_vec3){0}, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_int_equal(statuses[i], PLUMB_ERROR_NULL);
    }
    assert_null(plumb_world_last_error(NULL));
    plumb_world_destroy(NULL);
}

static void null_arguments_are_refused(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_world *world = r->world;
    objects ids = add_objects(r);
    uint64_t hash = rig_hash(r);
    plumb_world_def world_def = rig_world_def();
    plumb_field_def field = field_of(PLUMB_FIELD_PLANE);
    plumb_rope_def rope = default_rope();
    plumb_pin_def pin = {.size = sizeof pin, .at = 0.5f};
    plumb_rope_point point = {.size = sizeof point};
    uint32_t total = 0;
    const plumb_status statuses[] = {
        plumb_world_def_init(NULL, sizeof world_def),
        plumb_world_create(&world_def, NULL, NULL),
        plumb_world_set_wind(world, NULL),
        plumb_world_shift_origin(world, NULL),
        plumb_world_hash(world, NULL),
        plumb_world_read_info(world, NULL),
        plumb_world_read_events(world, NULL, 1, &total),
        plumb_world_read_events(world, NULL, 0, NULL),
        plumb_field_def_init(NULL, sizeof field),
        plumb_field_create(world, NULL, &(plumb_field_id){0}),
        plumb_field_create(world, &field, NULL),
        plumb_field_get_def(world, ids.field, NULL),
        plumb_field_set_def(world, ids.field, NULL),
        plumb_gravity_at(world, NULL, &(plumb_vec3){0}, NULL),
        plumb_gravity_at(world, path, NULL, NULL),
        plumb_rope_def_init(NULL, sizeof rope),
        plumb_rope_create(world, NULL, &(plumb_rope_id){0}),
        plumb_rope_create(world, &rope, NULL),
        plumb_rope_get_def(world, ids.rope, NULL),
        plumb_rope_set_def(world, ids.rope, NULL),
        plumb_rope_cut(world, ids.rope, 1, NULL),
        plumb_rope_read_info(world, ids.rope, NULL),
        plumb_rope_read_points(world, ids.rope, 1, NULL, 1, &total),
        plumb_rope_read_points(world, ids.rope, 1, NULL, 0, NULL),
        plumb_rope_sample(world, ids.rope, 1, NULL),
        plumb_rope_closest_to_point(world, ids.rope, NULL, &point),
        plumb_rope_closest_to_ray(world, ids.rope, path, NULL, &point),
        plumb_rope_closest_to_ray(world, ids.rope, path, path, NULL),
        plumb_pin_def_init(NULL, sizeof pin),
        plumb_pin_create(world, ids.rope, NULL, &(plumb_pin_id){0}),
        plumb_pin_create(world, ids.rope, &pin, NULL),
        plumb_pin_set_target(world, ids.pin, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_int_equal(statuses[i], PLUMB_ERROR_NULL);
    }
    assert_int_equal(rig_hash(r), hash);
    rig_close(r);
}

static void during_a_step_only_reads_are_allowed(void **state)
{
    (void)state;
    rig *r = rig_open();
    rig *undisturbed = rig_open();
    objects ids = add_objects(r);
    add_objects(undisturbed);
    assert_int_equal(plumb_world_post_step(r->world), PLUMB_ERROR_ORDER);
    assert_int_equal(plumb_world_post_step_begin(r->world), PLUMB_ERROR_ORDER);
    assert_int_equal(plumb_world_post_step_finish(r->world), PLUMB_ERROR_ORDER);
    assert_non_null(strstr(plumb_world_last_error(r->world)->message, "plumb_world_pre_step"));

    assert_ok(plumb_world_pre_step(r->world, r->dt));
    assert_int_equal(plumb_world_post_step_finish(r->world), PLUMB_ERROR_ORDER);
    for (int stage = 0; stage < 2; stage++) {
        check_changes_give(r->world, ids, PLUMB_ERROR_ORDER);
        check_world_changes_give(r->world, PLUMB_ERROR_ORDER);
        check_reads_give(r->world, ids, PLUMB_OK);
        assert_int_equal(plumb_world_post_step_begin(r->world),
                         stage == 0 ? PLUMB_OK : PLUMB_ERROR_ORDER);
    }
    assert_int_equal(plumb_world_post_step(r->world), PLUMB_ERROR_ORDER);
    assert_ok(plumb_world_post_step_finish(r->world));
    rig_step(undisturbed);
    assert_int_equal(rig_hash(r), rig_hash(undisturbed));
    rig_close(r);
    rig_close(undisturbed);
}

/* The bytes past an older program's struct are not the library's to read or write. */
static void an_older_struct_takes_defaults_and_is_not_overrun(void **state)
{
    (void)state;
    const uint32_t old_size = offsetof(plumb_rope_def, radius);
    rig *r = rig_open();
    plumb_rope_def old;
    plumb_rope_def untouched;
    memset(&old, 0xFF, sizeof old);
    memset(&untouched, 0xFF, sizeof untouched);
    assert_ok(plumb_rope_def_init(&old, old_size));
    old.nodes = 12;
    plumb_rope_id rope = rig_add_line(r, &old, path[0], path[1]);
    assert_int_equal(rig_rope_def(r, rope).nodes, 12);
    assert_near(rig_rope_def(r, rope).radius, 0.02f, 0);

    rig_edit_rope(r, rope, radius, 0.5f);
    assert_ok(plumb_rope_get_def(r->world, rope, &old));
    assert_int_equal(old.size, old_size);
    assert_memory_equal(&old.radius, &untouched.radius, sizeof old - old_size);
    assert_ok(plumb_rope_set_def(r->world, rope, &old));
    assert_near(rig_rope_def(r, rope).radius, 0.5, 0);

    plumb_world_info info = {.size = offsetof(plumb_world_info, steps), .steps = 77};
    assert_ok(plumb_world_read_info(r->world, &info));
    assert_int_equal(info.ropes, 1);
    assert_int_equal(info.steps, 77);
    rig_close(r);
}

static void an_unset_or_newer_size_is_refused(void **state)
{
    (void)state;
    rig *r = rig_open();
    objects ids = add_objects(r);
    uint64_t hash = rig_hash(r);
    const uint32_t sizes[] = {0, 4, 10, 4096};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        plumb_world *world = NULL;
        plumb_field_def field = {.size = sizes[i]};
        plumb_rope_def rope = {.size = sizes[i]};
        const plumb_status statuses[] = {
            plumb_world_create(&(plumb_world_def){.size = sizes[i]}, &world, NULL),
            plumb_world_read_info(r->world, &(plumb_world_info){.size = sizes[i]}),
            plumb_field_def_init(&field, sizes[i]),
            plumb_field_create(r->world, &field, &(plumb_field_id){0}),
            plumb_field_get_def(r->world, ids.field, &field),
            plumb_rope_def_init(&rope, sizes[i]),
            plumb_rope_set_def(r->world, ids.rope, &rope),
            plumb_rope_read_info(r->world, ids.rope, &(plumb_rope_info){.size = sizes[i]}),
            plumb_pin_create(r->world, ids.rope, &(plumb_pin_def){.size = sizes[i]},
                             &(plumb_pin_id){0}),
        };
        for (size_t k = 0; k < COUNT_OF(statuses); k++) {
            assert_int_equal(statuses[k], PLUMB_ERROR_SIZE);
        }
        assert_string_equal(plumb_world_last_error(r->world)->field, "size");
    }
    assert_int_equal(rig_hash(r), hash);
    rig_close(r);
}

static void events_last_one_step_and_fit_the_buffer(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    plumb_rope_id first = rig_add_line(r, &def, v3_zero(), v3(0, -1, 0));
    rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    rig_run(r, 2);
    rig_set_gravity(r, v3(5, 0, 0));
    rig_step(r);
    plumb_event events[2] = {0};
    uint32_t total = 0;
    assert_ok(plumb_world_read_events(r->world, events, 1, &total));
    assert_int_equal(total, 2);
    assert_string_equal(plumb_event_name(events[0].type), "woke");
    assert_int_equal(events[0].rope.bits, first.bits);
    assert_int_equal(events[1].type, 0);
    rig_step(r);
    assert_ok(plumb_world_read_events(r->world, NULL, 0, &total));
    assert_int_equal(total, 0);
    rig_close(r);
}

static void every_status_and_event_has_its_own_words(void **state)
{
    (void)state;
    for (plumb_status a = PLUMB_OK; a <= PLUMB_ERROR_STATE; a++) {
        for (plumb_status b = -1; b < a; b++) {
            assert_string_not_equal(plumb_status_message(a), plumb_status_message(b));
        }
    }
    for (uint32_t a = PLUMB_EVENT_JUMPED; a <= PLUMB_EVENT_BROKE; a++) {
        for (uint32_t b = 0; b < a; b++) {
            assert_string_not_equal(plumb_event_name(a), plumb_event_name(b));
        }
    }
    assert_string_equal(plumb_version(), PLUMB_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_ids_are_refused_when_their_slots_are_reused),
        cmocka_unit_test(a_null_world_is_refused),
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(during_a_step_only_reads_are_allowed),
        cmocka_unit_test(an_older_struct_takes_defaults_and_is_not_overrun),
        cmocka_unit_test(an_unset_or_newer_size_is_refused),
        cmocka_unit_test(events_last_one_step_and_fit_the_buffer),
        cmocka_unit_test(every_status_and_event_has_its_own_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
