/* The pointer in the 3D view. Where it goes is given in the world, and projected. */
#include "editor/desk.h"

static const char yard[] =
    "gravity:\n"
    "  - {type: uniform, position: [0, 50, 0]}\n"
    "  - {type: line, points: [[0, 0, 0], [0, 0, 1]], strength: 0, frame: wall, position: [0, 0, "
    "2],\n"
    "     rotation: {axis: [0, 1, 0], degrees: 90}}\n"
    "bodies:\n"
    "  - " FLOOR "\n"
    "  - {name: crate, mass: 5, shape: {type: box, size: [0.6, 0.6, 0.6]}, position: [2, 1, 0]}\n"
    "  - {name: wall, shape: {type: box, size: [2, 2, 0.2]}, position: [-3, 3, -2]}\n"
    "ropes:\n"
    "  - {name: line, curve: spline, end: crate, path: [[-2, 2, 0], [0, 3, 0], [2, 1.3, 0]]}\n"
    "  - {name: hidden, path: [[-3, 3.5, -3], [-3, 2.5, -3]]}\n";

static lens lens_at(const desk *at) { return lens_of(&at->tools.view, (pixel){500, 300}, 600); }

static bool point_at(desk *at, plumb_vec3 point, pointer mouse)
{
    lens camera = lens_at(at);
    assert_true(lens_project(&camera, point, &mouse.at));
    mouse.is_inside = true;
    return gizmo_update(&at->tools.tool, &at->work, &camera, mouse);
}

static void click(desk *at, plumb_vec3 point)
{
    (void)point_at(at, point, (pointer){.pressed = true, .is_down = true});
    (void)point_at(at, point, (pointer){0});
}

/* Returns whether the editor kept the pointer. */
static bool drag(desk *at, plumb_vec3 from, plumb_vec3 to, bool sticks)
{
    (void)point_at(at, from, (pointer){.pressed = true, .is_down = true});
    bool is_kept = point_at(at, v3_lerp(from, to, 0.5f), (pointer){.is_down = true});
    (void)point_at(at, to, (pointer){.sticks = sticks});
    return is_kept;
}

static const char *selected(const desk *at)
{
    return item_name(&at->work, at->tools.tool.selected);
}

static void a_ray_passes_through_what_its_pixel_shows(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 100; i++) {
        render_view view = {.field_of_view = random_between(&seed, 0.3f, 2)};
        view.eye.position = random_point(&seed, 20);
        view.eye.rotation = random_rotation(&seed);
        lens camera = lens_of(&view, (pixel){400, 200}, 300);
        plumb_vec3 point = pose_apply(view.eye, v3_add(random_point(&seed, 3), v3(0, 0, -5)));
        pixel seen;
        assert_true(lens_project(&camera, point, &seen));
        sightline ray = lens_ray(&camera, seen);
        assert_vec3_near(v3_add_scaled(ray.origin, ray.direction, v3_distance(ray.origin, point)),
                         point, 1e-4);
        assert_false(lens_project(&camera, v3_lerp(point, view.eye.position, 1.1f), &seen));
    }
}

static void a_click_selects_what_is_in_sight(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    click(at, v3(0, 3, 0));
    assert_string_equal(selected(at), "line");
    click(at, v3(2, 0.9f, 0.3f));
    assert_string_equal(selected(at), "crate");
    click(at, v3(-3, 3, -3));
    assert_string_equal(selected(at), "wall");
    click(at, v3(3, 4, 0));
    assert_string_equal(selected(at), "scene.yaml");
    assert_false(plumb_document_is_modified(at->work.document));
    desk_close(at);
}

static void points_are_dragged_added_and_deleted(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    gizmo *tool = &at->tools.tool;
    click(at, v3(0, 3, 0));
    desk_run(at, 5);
    assert_true(drag(at, v3(0, 3, 0), v3(0.5f, 2.25f, 0), false));
    assert_non_null(strstr(desk_text(at), "[[-2, 2, 0], [0.5, 2.25, 0], [2, 1.3, 0]]"));
    assert_true(at->work.paused && plumb_scene_read(at->work.scene)->steps == 0);

    plumb_vec3 ring = *(const plumb_vec3 *)tool->shape.midpoints.items;
    assert_true(drag(at, ring, v3(-1, 0, 1), true));
    assert_vec3_near(desk_vector(at, "ropes/0/path/1"), v3(-1, 0.022f, 1), 0.002);

    (void)point_at(at, v3(-3.5f, 3.5f, -1.9f), (pointer){.pressed = true, .extends = true});
    assert_vec3_near(desk_vector(at, "ropes/0/path/2"), v3(-3.5f, 3.5f, -1.878f), 0.002);
    for (int left = 4; left >= 1; left--) {
        gizmo_delete(tool, &at->work);
        assert_int_equal(plumb_document_count(at->work.document, "ropes/0/path"),
                         left > 2 ? left : 2);
    }
    assert_told(at, "two points");
    for (int edits = 0; edits < 6; edits++) {
        assert_true(session_undo(&at->work));
    }
    assert_string_equal(desk_text(at), yard);
    desk_close(at);
}

static void an_arrow_moves_along_its_axis_alone(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    click(at, v3(2, 0.9f, 0.3f));
    lens camera = lens_at(at);
    plumb_vec3 tip = gizmo_axis_tip(&camera, v3(2, 1, 0), 2);
    assert_true(drag(at, tip, v3_add(tip, v3(0, 0.3f, 1.5f)), false));
    assert_vec3_near(desk_vector(at, "bodies/1/position"), v3(2, 1, 1.5f), 0.002);
    assert_vec3_near(desk_vector(at, "ropes/0/path/2"), v3(2, 1.3f, 1.5f), 0.002);
    desk_close(at);
}

static void a_field_and_its_points_move_in_their_own_frames(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    assert_true(drag(at, v3(-3, 3, 0), v3(-3, 1, 0), false));
    assert_vec3_near(desk_vector(at, "gravity/1/position"), v3(0, -2, 2), 0.002);
    assert_true(drag(at, v3(-2, 1, 0), v3(-1, 1.5f, 0), false));
    assert_vec3_near(desk_vector(at, "gravity/1/points/1"), v3(0, 0.5f, 2), 0.002);
    desk_close(at);
}

static void a_drag_on_scenery_is_the_views_and_an_abandoned_one_leaves_nothing(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    click(at, v3(-2, 0, 3));
    assert_string_equal(selected(at), "floor");
    assert_false(drag(at, v3(-2, 0, 3), v3(1, 0, 3), false));
    assert_false(drag(at, v3(2, 0.9f, 0.3f), v3(1, 2, 0), false));

    click(at, v3(1.8f, 0.8f, 0.3f));
    (void)point_at(at, v3(1.8f, 0.8f, 0.3f), (pointer){.pressed = true, .is_down = true});
    (void)point_at(at, v3(0, 0.8f, 0.3f), (pointer){.is_down = true});
    assert_at_most(plumb_scene_read(at->work.scene)->bodies[1].pose.position.x, 0.5);
    assert_true(gizmo_back_out(&at->tools.tool, &at->work));
    (void)point_at(at, v3(0, 0.8f, 0.3f), (pointer){0});
    assert_near(plumb_scene_read(at->work.scene)->bodies[1].pose.position.x, 2, 0);
    assert_string_equal(desk_text(at), yard);
    desk_close(at);
}

/* Commands come in the middle of drags, as they do from a user with two hands. */
static void any_fumbling_can_be_undone(void **state)
{
    (void)state;
    desk *at = desk_open(yard);
    gizmo *tool = &at->tools.tool;
    uint64_t seed = 7;
    bool is_down = false;
    for (int i = 0; i < 600; i++) {
        plumb_vec3 target = v3_add(random_point(&seed, 2), v3(0, 2, 0));
        if (tool->shape.points.count > 0 && !is_down) {
            const plumb_vec3 *points = tool->shape.points.items;
            target = points[random_below(&seed, tool->shape.points.count)];
            target.z = pl_min(target.z, 7);
        }
        uint32_t roll = random_below(&seed, 24);
        bool was_down = is_down;
        is_down ^= roll % 2;
        (void)point_at(at, target,
                       (pointer){.pressed = is_down && !was_down,
                                 .is_down = is_down,
                                 .sticks = roll % 5 == 0,
                                 .extends = roll == 3});
        if (roll == 0) {
            gizmo_delete(tool, &at->work);
        } else if (roll == 2 || roll == 4) {
            (void)(roll == 2 ? session_undo : session_redo)(&at->work);
        } else if (roll == 6) {
            (void)gizmo_back_out(tool, &at->work);
        } else if (roll == 8) {
            editor_add(&at->tools, (preset)random_below(&seed, PRESET_COUNT));
        }
    }
    int edits = 0;
    while (session_undo(&at->work)) {
        edits++;
    }
    assert_at_least(edits, 30);
    assert_string_equal(desk_text(at), yard);
    desk_close(at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_passes_through_what_its_pixel_shows),
        cmocka_unit_test(a_click_selects_what_is_in_sight),
        cmocka_unit_test(points_are_dragged_added_and_deleted),
        cmocka_unit_test(an_arrow_moves_along_its_axis_alone),
        cmocka_unit_test(a_field_and_its_points_move_in_their_own_frames),
        cmocka_unit_test(a_drag_on_scenery_is_the_views_and_an_abandoned_one_leaves_nothing),
        cmocka_unit_test(any_fumbling_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
