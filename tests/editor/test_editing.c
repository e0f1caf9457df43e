/* Settings, names, undo and the log: what the panels do, with no panels. */
#include "editor/desk.h"
#include "plumb/event.h"
#include "plumb/gravity.h"

static const char yard[] = "# A yard.\n"
                           "bodies:\n"
                           "  - " FLOOR "\n"
                           "  - {name: crate, mass: 5, shape: {type: sphere, radius: 0.2},\n"
                           "     position: [0, 2, 0]}  # it hangs\n"
                           "characters: [{name: hero, position: [3, 1, 0], input: view}]\n"
                           "cameras: [{name: view, follow: hero}]\n"
                           "ropes:\n"
                           "  - name: line\n"
                           "    path: [[0, 4, 0], [0, 2.2, 0]]\n"
                           "    end: crate\n"
                           "timeline:\n"
                           "  - {at: 5, rope: line, cut: 1.5}\n"
                           "  - {at: 6, body: crate, velocity: [1, 0, 0]}\n";

static const item line = {PLUMB_ITEM_ROPE, 0};
static const item crate = {PLUMB_ITEM_BODY, 1};

static float radius_of_line(const desk *at)
{
    plumb_rope_def def = {.size = sizeof def};
    assert_ok(plumb_rope_get_def(plumb_scene_world(at->work.scene),
                                 plumb_scene_read(at->work.scene)->ropes->id, &def));
    return def.radius;
}

static void a_live_change_leaves_the_scene_running_and_is_undone_as_one(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    desk_run(at, 10);
    plumb_scene_setting radius;
    assert_true(item_find_setting(&at->work, line, "radius", &radius));
    assert_true(item_change(&at->work, line, &radius, "0.03"));
    assert_false(item_change(&at->work, line, &radius, "-1"));
    assert_true(item_change(&at->work, line, &radius, "0.04"));
    assert_true(session_commit(&at->work));
    assert_int_equal(plumb_scene_read(at->work.scene)->steps, 10);
    assert_near(radius_of_line(at), 0.04, 1e-7);
    assert_non_null(strstr(desk_text(at), "    end: crate\n    radius: 0.04\ntimeline:"));

    assert_true(session_undo(&at->work));
    assert_string_equal(desk_text(at), yard);
    assert_near(radius_of_line(at), 0.02, 1e-7);
    assert_false(session_undo(&at->work));
    assert_true(session_redo(&at->work));
    assert_near(radius_of_line(at), 0.04, 1e-7);
    assert_true(desk_change(at, line, "radius", NULL));
    assert_string_equal(desk_text(at), yard);
    desk_close(at);
}

static void a_change_that_would_not_load_is_taken_back(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    assert_false(desk_change(at, crate, "mass", "-3"));
    assert_told(at, "mass");
    assert_false(desk_change(at, line, "path", "[[0, 0"));
    assert_false(item_delete(&at->work, crate));
    assert_told(at, "still needs crate");
    assert_false(item_rename(&at->work, crate, "floor"));
    assert_told(at, "is taken");
    assert_string_equal(desk_text(at), yard);
    assert_null(history_newest(&at->work.undo));
    desk_close(at);
}

static void the_gravity_that_a_file_leaves_out_can_be_edited(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    assert_true(desk_change(at, (item){PLUMB_ITEM_FIELD, 0}, "strength", "2"));
    assert_true(session_restart(&at->work));
    plumb_vec3 origin = v3_zero();
    plumb_vec3 gravity;
    assert_ok(plumb_gravity_at(plumb_scene_world(at->work.scene), &origin, &gravity, NULL));
    assert_vec3_near(gravity, v3(0, -2, 0), 1e-6);
    assert_true(session_undo(&at->work) && item_delete(&at->work, (item){PLUMB_ITEM_FIELD, 0}));
    assert_int_equal(item_count(&at->work, PLUMB_ITEM_FIELD), 0);
    desk_close(at);
}

static void a_field_can_become_any_type_from_any_other(void **state)
{
    (void)state;
    desk *at = desk_open("gravity: [{type: uniform, direction: [1, 0, 0], strength: 3}]");
    const item field = {PLUMB_ITEM_FIELD, 0};
    plumb_scene_setting type;
    assert_true(item_find_setting(&at->work, field, "type", &type));
    for (uint32_t i = 0; i < type.word_count * type.word_count; i++) {
        assert_done(at, desk_change(at, field, "type", type.words[i / type.word_count]));
        assert_done(at, desk_change(at, field, "type", type.words[i % type.word_count]));
    }
    assert_string_equal(desk_text(at), "gravity: [{type: disc, strength: 3, radius: 2}]");
    desk_close(at);
}

static void a_new_name_reaches_all_that_used_the_old(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    const item named[] = {crate, line, {PLUMB_ITEM_CHARACTER, 0}, {PLUMB_ITEM_CAMERA, 0}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        phrase name = phrase_of("no: \"é\", #%zu}", i);
        assert_done(at, item_rename(&at->work, named[i], name.text));
        assert_string_equal(item_name(&at->work, named[i]), name.text);
    }
    assert_string_equal(plumb_document_scalar(at->work.document, "ropes/0/end"),
                        item_name(&at->work, crate));
    desk_close(at);
}

static phrase other_value(const plumb_scene_setting *setting, uint64_t *seed)
{
    float number = random_between(seed, (float)setting->low, (float)setting->high);
    switch (setting->form) {
    case PLUMB_FORM_NUMBER:
        return phrase_of_numbers(&number, 1);
    case PLUMB_FORM_WHOLE:
        return phrase_of("%.0f", number);
    case PLUMB_FORM_FLAG:
        return phrase_of(setting->value.numbers[0] != 0 ? "false" : "true");
    case PLUMB_FORM_VECTOR:
        return phrase_of_point(random_point(seed, 1));
    case PLUMB_FORM_WORD:
        return phrase_of("%s", setting->words[random_below(seed, setting->word_count)]);
    default:
        return (phrase){""};
    }
}

/* The keys come from the library, so this also tries those that are added later. */
static void every_setting_changes_as_the_file_would_or_not_at_all(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    uint64_t seed = 1;
    int taken = 0;
    for (item each = {0}; each.kind < ITEM_KINDS; each.kind++) {
        plumb_scene_setting setting;
        for (uint32_t i = 0; item_read_setting(&at->work, each, i, &setting); i++) {
            phrase value = other_value(&setting, &seed);
            if (!*value.text) {
                continue;
            }
            bool is_taken = item_change(&at->work, each, &setting, value.text);
            plumb_scene_setting shown;
            assert_true(item_read_setting(&at->work, each, i, &shown));
            if (session_commit(&at->work) && is_taken) {
                assert_true(item_read_setting(&at->work, each, i, &setting));
                assert_memory_equal(shown.value.numbers, setting.value.numbers,
                                    sizeof shown.value.numbers);
                taken += session_undo(&at->work);
            }
            assert_string_equal(desk_text(at), yard);
        }
    }
    assert_at_least(taken, 80);
    desk_close(at);
}

static void the_log_names_events_and_keeps_the_latest(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    desk_run(at, 40);
    const journal *log = &at->tools.log;
    uint32_t landings = 0;
    for (uint32_t i = 0; i < journal_count(log); i++) {
        const journal_entry *entry = journal_at(log, i);
        if (entry->type == PLUMB_EVENT_LANDED) {
            landings++;
            assert_string_equal(entry->subject, "hero, floor");
            assert_near(entry->time, sqrt(2 * 0.5 / EARTH_GRAVITY), 0.04);
        }
    }
    assert_int_equal(landings, 1);

    timing series = {0};
    for (int i = 0; i < 2 * TIMING_SAMPLES; i++) {
        timing_add(&series, i < TIMING_SAMPLES ? 1 : 0.001 * (1 + i % 2));
    }
    float mean = 0;
    float worst = 0;
    timing_summarise(&series, &mean, &worst);
    assert_near(mean, 1.5, 1e-3);
    assert_near(worst, 2, 1e-6);
    desk_close(at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_live_change_leaves_the_scene_running_and_is_undone_as_one),
        cmocka_unit_test(a_change_that_would_not_load_is_taken_back),
        cmocka_unit_test(the_gravity_that_a_file_leaves_out_can_be_edited),
        cmocka_unit_test(a_field_can_become_any_type_from_any_other),
        cmocka_unit_test(a_new_name_reaches_all_that_used_the_old),
        cmocka_unit_test(every_setting_changes_as_the_file_would_or_not_at_all),
        cmocka_unit_test(the_log_names_events_and_keeps_the_latest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
