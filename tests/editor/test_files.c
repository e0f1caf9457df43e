/* Nothing is lost: not the user's edits, and not another program's. */
#include "editor/desk.h"

static const char calm[] = "# Calm. Or is it?\nwind: [0, 0, 0]\n";
static const char theirs[] = "wind: [9, 0, 0] # by hand\n";

static desk *open_with_an_edit(void)
{
    desk *at = desk_open(calm);
    assert_true(desk_change(at, (item){0}, "wind", "[1, 0, 0]"));
    return at;
}

static void reply(desk *at, question expected, answer given)
{
    assert_int_equal(at->tools.guard.asking, expected);
    keeper_answer(&at->tools.guard, &at->work, given);
}

static void an_outside_edit_is_loaded_and_a_broken_one_reported(void **state)
{
    (void)state;
    desk *at = desk_open(calm);
    file_write(&at->path, "wnid: [9, 0, 0]\n");
    editor_advance(&at->tools, 1);
    assert_told(at, "scene.yaml:1:1:");
    assert_string_equal(desk_text(at), calm);
    uint32_t notices = at->work.news.number;
    editor_advance(&at->tools, 1);
    assert_int_equal(at->work.news.number, notices);

    file_write(&at->path, theirs);
    editor_advance(&at->tools, 1);
    assert_string_equal(desk_text(at), theirs);
    assert_false(plumb_document_is_modified(at->work.document) || editor_is_asking(&at->tools));
    desk_close(at);
}

static void two_edits_of_one_file_need_an_answer(void **state)
{
    (void)state;
    desk *at = open_with_an_edit();
    file_write(&at->path, theirs);
    editor_advance(&at->tools, 1);
    reply(at, QUESTION_RELOAD, ANSWER_CANCEL);
    editor_advance(&at->tools, 1);
    assert_false(editor_is_asking(&at->tools));

    keeper_save(&at->tools.guard, &at->work, NULL);
    reply(at, QUESTION_OVERWRITE, ANSWER_CANCEL);
    assert_string_equal(file_read(&at->path).text, theirs);
    keeper_save(&at->tools.guard, &at->work, NULL);
    reply(at, QUESTION_OVERWRITE, ANSWER_YES);
    assert_string_equal(file_read(&at->path).text, "# Calm. Or is it?\nwind: [1, 0, 0]\n");
    desk_close(at);
}

static void a_reload_over_unsaved_work_can_be_undone(void **state)
{
    (void)state;
    desk *at = open_with_an_edit();
    file_write(&at->path, theirs);
    editor_advance(&at->tools, 1);
    reply(at, QUESTION_RELOAD, ANSWER_YES);
    assert_string_equal(desk_text(at), theirs);
    assert_true(session_undo(&at->work));
    assert_vec3_near(desk_vector(at, "wind"), v3(1, 0, 0), 0);
    desk_close(at);
}

static void quitting_waits_until_the_work_is_safe(void **state)
{
    (void)state;
    desk *at = open_with_an_edit();
    keeper *guard = &at->tools.guard;
    keeper_quit(guard, &at->work);
    reply(at, QUESTION_SAVE_FIRST, ANSWER_CANCEL);
    keeper_save(guard, &at->work, NULL);
    assert_false(guard->may_quit);

    assert_true(desk_change(at, (item){0}, "wind", "[2, 0, 0]"));
    file_write(&at->path, theirs);
    keeper_quit(guard, &at->work);
    reply(at, QUESTION_SAVE_FIRST, ANSWER_YES);
    assert_false(guard->may_quit);
    reply(at, QUESTION_OVERWRITE, ANSWER_YES);
    assert_true(guard->may_quit);
    assert_non_null(strstr(file_read(&at->path).text, "[2, 0, 0]"));
    desk_close(at);
}

static void a_save_that_fails_ends_nothing(void **state)
{
    (void)state;
    desk *at = open_with_an_edit();
    (void)folder_remove(&at->folder);
    keeper_quit(&at->tools.guard, &at->work);
    reply(at, QUESTION_SAVE_FIRST, ANSWER_YES);
    assert_told(at, "cannot save");
    assert_true(!at->tools.guard.may_quit && plumb_document_is_modified(at->work.document));
    at->folder = folder_make();
    desk_close(at);
}

static void another_scene_opens_only_if_it_loads(void **state)
{
    (void)state;
    desk *at = open_with_an_edit();
    file_path other = path_in(&at->folder, "other.yaml");
    file_write(&other, "rate: fast\n");
    editor_open_shipped(&at->tools, "other.yaml");
    reply(at, QUESTION_SAVE_FIRST, ANSWER_NO);
    assert_told(at, "other.yaml:1:7:");
    assert_vec3_near(desk_vector(at, "wind"), v3(1, 0, 0), 0);

    file_write(&other, theirs);
    editor_open_shipped(&at->tools, "other.yaml");
    reply(at, QUESTION_SAVE_FIRST, ANSWER_NO);
    assert_string_equal(editor_title(&at->tools).text, "other.yaml - Plumbline");
    assert_false(session_undo(&at->work));
    assert_string_equal(file_read(&at->path).text, calm);

    buffer scenes = catalog_read(at->folder.text);
    const catalog_entry *entries = scenes.items;
    assert_int_equal(scenes.count, 2);
    assert_string_equal(entries[1].name, "scene.yaml");
    assert_string_equal(entries[1].summary, "Calm");
    buffer_free(&scenes);
    desk_close(at);
}

static void a_scene_is_not_saved_away_from_its_meshes(void **state)
{
    (void)state;
    desk *at = desk_open(calm);
    file_path mesh = path_in(&at->folder, "tile.obj");
    file_write(&mesh, "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n");
    file_write(&at->path, "bodies: [{shape: {type: mesh, file: tile.obj}}]\n");
    assert_done(at, session_reread(&at->work));
    file_path elsewhere = folder_make();
    keeper_save(&at->tools.guard, &at->work, path_in(&elsewhere, "copy.yaml").text);
    assert_told(at, "would not load");
    assert_int_equal(folder_remove(&elsewhere), 0);
    keeper_save(&at->tools.guard, &at->work, path_in(&at->folder, "copy.yaml").text);
    assert_string_equal(editor_title(&at->tools).text, "copy.yaml - Plumbline");
    desk_close(at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outside_edit_is_loaded_and_a_broken_one_reported),
        cmocka_unit_test(two_edits_of_one_file_need_an_answer),
        cmocka_unit_test(a_reload_over_unsaved_work_can_be_undone),
        cmocka_unit_test(quitting_waits_until_the_work_is_safe),
        cmocka_unit_test(a_save_that_fails_ends_nothing),
        cmocka_unit_test(another_scene_opens_only_if_it_loads),
        cmocka_unit_test(a_scene_is_not_saved_away_from_its_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
