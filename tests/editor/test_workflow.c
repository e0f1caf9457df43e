/* From a preset to a rope that starts at rest. */
#include "editor/desk.h"

enum { MOST_POINTS = 1024 };

static const char ground[] = "bodies:\n  - " FLOOR "\n";

/* The eye sees its side, where up is +Z. */
static const char planet[] = "gravity: [{type: sphere, position: [0, 1, -20]}]\n"
                             "bodies: [{shape: {type: sphere, radius: 20}, position: [0, 1, -20]}]";

static void settle(desk *at, uint32_t rope)
{
    assert_done(at, workflow_settle(&at->tools.flow, &at->work, rope));
    while (at->work.rigging == RIG_SETTLING) {
        editor_advance(&at->tools, 0.1);
    }
}

static plumb_rope_info info_of(const plumb_scene *scene)
{
    plumb_rope_info info = {.size = sizeof info};
    assert_ok(
        plumb_rope_read_info(plumb_scene_world(scene), plumb_scene_read(scene)->ropes->id, &info));
    return info;
}

/* How far the first rope strays from where it starts, in half a second. */
static float drift_of(plumb_scene *scene)
{
    static plumb_vec3 start[MOST_POINTS];
    const plumb_world *world = plumb_scene_world(scene);
    plumb_rope_id rope = plumb_scene_read(scene)->ropes->id;
    uint32_t count = 0;
    assert_ok(plumb_rope_read_points(world, rope, 1, start, MOST_POINTS, &count));
    float drift = 0;
    for (int step = 0; step < 30; step++) {
        assert_ok(plumb_scene_step(scene, NULL));
        for (uint32_t i = 0; i < count; i += 7) {
            plumb_rope_point nearest = {.size = sizeof nearest};
            assert_ok(plumb_rope_closest_to_point(world, rope, &start[i], &nearest));
            drift = pl_max(drift, nearest.distance);
        }
    }
    return drift;
}

static void rig_each_preset(const char *text)
{
    for (preset which = 0; which < PRESET_ROPES_END; which++) {
        desk *at = desk_open(text);
        editor_add(&at->tools, which);
        assert_done(at, at->tools.tool.selected.kind == PLUMB_ITEM_ROPE);
        assert_false(workflow_bake(&at->tools.flow, &at->work));
        settle(at, 0);
        assert_done(at, at->work.rigging == RIG_AT_REST);
        assert_done(at, workflow_bake(&at->tools.flow, &at->work));
        keeper_save(&at->tools.guard, &at->work, NULL);

        plumb_scene *game = NULL;
        assert_ok(plumb_scene_load(at->path.text, &at->work.options, &game, NULL));
        assert_int_equal(plumb_scene_check_bake(game, 0, NULL), PLUMB_BAKE_USED);
        assert_int_equal(info_of(game).tied, which == PRESET_MOORING);
        assert_int_equal(info_of(game).spooled > 1, which == PRESET_SAIL_CONTROL);
        assert_at_most(drift_of(game), 0.002);
        plumb_scene_destroy(game);
        desk_close(at);
    }
}

static void each_preset_bakes_to_rest_on_the_ground(void **state)
{
    (void)state;
    rig_each_preset(ground);
}

static void each_preset_bakes_to_rest_on_the_side_of_a_planet(void **state)
{
    (void)state;
    rig_each_preset(planet);
}

static void an_edit_makes_a_bake_stale_and_an_undo_fresh(void **state)
{
    (void)state;
    desk *at = desk_open(ground);
    editor_add(&at->tools, PRESET_HANGING_LINE);
    assert_true(desk_change(at, at->tools.tool.selected, "length", "1.25"));
    settle(at, PLUMB_SCENE_NONE);
    assert_done(at, workflow_bake(&at->tools.flow, &at->work));
    assert_near(info_of(at->work.scene).length, 1.25, 1e-5);

    desk_run(at, 2);
    assert_true(desk_change(at, at->tools.tool.selected, "length", "2"));
    assert_int_equal(session_bake_of(&at->work, 0)->status, PLUMB_BAKE_STALE);
    assert_true(at->work.news.is_problem);
    assert_true(session_undo(&at->work));
    assert_int_equal(session_bake_of(&at->work, 0)->status, PLUMB_BAKE_USED);
    assert_true(workflow_remove_bake(&at->work, 0));
    assert_null(strstr(desk_text(at), "baked"));
    desk_close(at);
}

static void a_rope_that_never_settles_is_named_and_not_baked(void **state)
{
    (void)state;
    desk *at = desk_open("ropes: [{name: loose, start: free, path: [[0, 0, 0], [0.4, 0, 0]]}]");
    settle(at, 0);
    assert_told(at, "loose still moves");
    assert_false(workflow_bake(&at->tools.flow, &at->work));
    editor_toggle_pause(&at->tools);
    assert_true(!at->work.paused && at->work.rigging == RIG_NONE);
    desk_close(at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_preset_bakes_to_rest_on_the_ground),
        cmocka_unit_test(each_preset_bakes_to_rest_on_the_side_of_a_planet),
        cmocka_unit_test(an_edit_makes_a_bake_stale_and_an_undo_fresh),
        cmocka_unit_test(a_rope_that_never_settles_is_named_and_not_baked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
