/* What an inspector reads and changes, and actions given while a scene runs. */
#include <stdio.h>

#include "plumb/scene_settings.h"
#include "support.h"

static const char one_of_each[] =
    "gravity: [{type: uniform, outer: 0}]\n"
    "bodies: [{name: b, mass: 3, spin: [0, 25, 0], position: [5, 0, 0], " BALL "}]\n"
    "characters: [{name: hero, position: [-5, 0, 0]}]\n"
    "cameras: [{follow: [1, 2, 3]}]\n"
    "ropes: [{name: line, path: [[0, 0, 0], [0, -2, 0]], radius: 0.25}]\n";

static plumb_scene_setting setting_of(const plumb_scene *scene, uint32_t kind, const char *key)
{
    plumb_scene_setting setting = {.size = sizeof setting};
    for (uint32_t i = 0; !setting.key || setting.group || strcmp(setting.key, key) != 0; i++) {
        assert_ok(plumb_scene_read_setting(scene, kind, 0, i, &setting));
    }
    return setting;
}

static void gives_values_in_the_files_units(void **state)
{
    (void)state;
    plumb_scene *scene = load(one_of_each);
    plumb_scene_setting radius = setting_of(scene, PLUMB_ITEM_ROPE, "radius");
    assert_int_equal(radius.form, PLUMB_FORM_NUMBER);
    assert_near(radius.value.numbers[0], 0.25, 0);
    assert_near(radius.fallback.numbers[0], 0.02, 1e-8);
    assert_true(radius.live && !radius.required);
    assert_near(setting_of(scene, PLUMB_ITEM_BODY, "spin").value.numbers[1], 25, 0);
    assert_near(setting_of(scene, PLUMB_ITEM_CAMERA, "follow").value.numbers[2], 3, 0);
    assert_near(setting_of(scene, PLUMB_ITEM_SCENE, "rate").value.numbers[0], 60, 0);
    assert_string_equal(setting_of(scene, PLUMB_ITEM_BODY, "motion").value.text, "dynamic");
    assert_string_equal(setting_of(scene, PLUMB_ITEM_ROPE, "start").value.text, "fixed");
    assert_int_equal(setting_of(scene, PLUMB_ITEM_ROPE, "path").value.point_count, 2);
    assert_true(setting_of(scene, PLUMB_ITEM_ROPE, "length").value.automatic);
    assert_false(setting_of(scene, PLUMB_ITEM_BODY, "mass").value.automatic);
    plumb_scene_destroy(scene);
}

/* The core takes a slider's far end, and the setting reads back as it was set. */
static void try_number(uint32_t kind, uint32_t number, plumb_scene_setting setting)
{
    assert_true(setting.low < setting.high);
    if (!setting.live || kind == PLUMB_ITEM_FIELD) { /* a field's distances limit each other */
        return;
    }
    plumb_scene *scene = load(one_of_each);
    plumb_scene_error error;
    char text[32];
    (void)snprintf(text, sizeof text, "%g", setting.high);
    if (plumb_scene_change_setting(scene, kind, 0, setting.group, setting.key, text, &error)) {
        fail_msg("%s", error.message);
    }
    assert_ok(plumb_scene_read_setting(scene, kind, 0, number, &setting));
    assert_near(setting.value.numbers[0], setting.high, 1e-6 * setting.high);
    assert_false(setting.value.automatic);
    plumb_scene_destroy(scene);
}

static void describes_every_setting(void **state)
{
    (void)state;
    plumb_scene *scene = load(one_of_each);
    for (uint32_t kind = PLUMB_ITEM_SCENE; kind <= PLUMB_ITEM_ROPE; kind++) {
        plumb_scene_setting setting = {.size = sizeof setting};
        uint32_t count = 0;
        for (; plumb_scene_read_setting(scene, kind, 0, count, &setting) == PLUMB_OK; count++) {
            assert_true(setting.help[0]);
            if (setting.form == PLUMB_FORM_NUMBER || setting.form == PLUMB_FORM_WHOLE) {
                try_number(kind, count, setting);
            }
        }
        assert_at_least(count, 4);
        assert_int_equal(plumb_scene_read_setting(scene, kind, 1, 0, &setting), PLUMB_ERROR_VALUE);
    }
    plumb_scene_destroy(scene);
}

static plumb_rope_def rope_def(const plumb_scene *scene)
{
    plumb_rope_def def = {.size = sizeof def};
    assert_ok(
        plumb_rope_get_def(plumb_scene_world(scene), plumb_scene_read(scene)->ropes[0].id, &def));
    return def;
}

static void keeps_a_setting_but_not_an_action_through_a_reset(void **state)
{
    (void)state;
    plumb_scene *scene = load(one_of_each);
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    assert_ok(plumb_scene_change_setting(scene, PLUMB_ITEM_ROPE, 0, NULL, "end", "b", NULL));
    assert_ok(plumb_scene_change_setting(scene, PLUMB_ITEM_ROPE, 0, NULL, "start", "free", NULL));
    assert_ok(plumb_scene_change_setting(scene, PLUMB_ITEM_BODY, 0, NULL, "color", "'#0f0'", NULL));
    assert_ok(plumb_scene_act(scene, "{rope: line, density: 2}", NULL));
    assert_near(rope_def(scene).density, 2, 0);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(rope_def(scene).start, PLUMB_END_FREE);
        assert_int_equal(rope_def(scene).end_body.bits, contents->bodies[0].id.bits);
        assert_near(contents->bodies[0].color.green, 1, 0);
        assert_ok(plumb_scene_reset(scene, NULL));
    }
    assert_near(rope_def(scene).density, 0.1, 1e-8);

    assert_ok(plumb_scene_cut(scene, 0, 0.5f, NULL));
    assert_ok(plumb_scene_act(scene, "{rope: line.2, cut: 0.5}", NULL));
    assert_string_equal(contents->ropes[2].name, "line.3");
    plumb_scene_destroy(scene);
}

static void refuses_bad_changes_and_changes_nothing(void **state)
{
    (void)state;
    static const char *const settings[][3] = {{"radius", "-1", "radius is -1"},
                                              {"radius", "[", "bracket"},
                                              {"radius", "", "a number"},
                                              {"curve", "spline", "cannot change 'curve'"},
                                              {"cut", "1", "no setting 'cut'"}};
    static const char *const actions[][2] = {{"{rope: lien, cut: 1}", "did you mean 'line'?"},
                                             {"{at: 1, rope: line, cut: 1}", "happens now"},
                                             {"{rope: line, pins: [{at: 1}]}", "plumb_pin_create"},
                                             {"{rope: line.2, drag: 1}", "no 'line.2'"},
                                             {"{rope: line}", "does nothing"},
                                             {"", "must be a mapping"}};
    plumb_scene *scene = load(one_of_each);
    uint64_t before = hash_of(scene);
    plumb_scene_error error;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        assert_int_equal(plumb_scene_change_setting(scene, PLUMB_ITEM_ROPE, 0, NULL, settings[i][0],
                                                    settings[i][1], &error),
                         PLUMB_ERROR_VALUE);
        assert_contains(error.message, settings[i][2]);
    }
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        assert_int_equal(plumb_scene_act(scene, actions[i][0], &error), PLUMB_ERROR_VALUE);
        assert_contains(error.message, actions[i][1]);
    }
    assert_int_equal(plumb_scene_cut(scene, 1, 1, NULL), PLUMB_ERROR_VALUE);
    assert_int_equal(plumb_scene_act(scene, NULL, NULL), PLUMB_ERROR_NULL);
    assert_int_equal(hash_of(scene), before);
    assert_near(setting_of(scene, PLUMB_ITEM_ROPE, "radius").value.numbers[0], 0.25, 0);

    assert_ok(plumb_scene_step_begin(scene, NULL));
    assert_int_equal(plumb_scene_act(scene, "{wind: [1, 0, 0]}", NULL), PLUMB_ERROR_ORDER);
    plumb_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_values_in_the_files_units),
        cmocka_unit_test(describes_every_setting),
        cmocka_unit_test(keeps_a_setting_but_not_an_action_through_a_reset),
        cmocka_unit_test(refuses_bad_changes_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
