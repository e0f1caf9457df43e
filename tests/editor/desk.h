/* An editor with no window, on a scene in a folder of its own. */
#ifndef PLUMB_TESTS_DESK_H
#define PLUMB_TESTS_DESK_H

#include "editor/editor.h"
#include "editor/folder.h"

#define FLOOR "{name: floor, shape: {type: box, size: [40, 1, 40]}, position: [0, -0.5, 0]}"

typedef struct desk {
    file_path folder, path;
    session work;
    editor tools;
} desk;

/* It looks along -Z, at a point 1 m above the origin. */
static inline desk *desk_open(const char *text)
{
    desk *at = test_calloc(1, sizeof *at);
    at->folder = folder_make();
    at->path = path_in(&at->folder, "scene.yaml");
    file_write(&at->path, text);
    plumb_scene_error error;
    if (session_open(&at->work, at->path.text, &(plumb_scene_options){.threads = 1}, &error)) {
        fail_msg("line %u: %s", error.line, error.message);
    }
    editor_start(&at->tools, &at->work, at->folder.text);
    at->tools.view = (render_view){.eye = pose_of(v3(0, 1, 8), quat_identity()),
                                   .field_of_view = 50 * PL_DEGREE,
                                   .focus = v3(0, 1, 0)};
    return at;
}

static inline void desk_close(desk *at)
{
    editor_finish(&at->tools);
    session_close(&at->work);
    (void)folder_remove(&at->folder);
    test_free(at);
}

static inline const char *desk_text(const desk *at)
{
    return plumb_document_bytes(at->work.document, NULL);
}

static inline plumb_vec3 desk_vector(const desk *at, const char *place)
{
    float xyz[3] = {0};
    assert_int_equal(plumb_document_numbers(at->work.document, place, xyz, 3), 3);
    return v3(xyz[0], xyz[1], xyz[2]);
}

/* As the inspector does, from pressing a widget to letting it go. */
static inline bool desk_change(desk *at, item which, const char *key, const char *value)
{
    plumb_scene_setting setting;
    assert_true(item_find_setting(&at->work, which, key, &setting));
    bool is_taken = item_change(&at->work, which, &setting, value);
    return session_commit(&at->work) && is_taken;
}

static inline void desk_run(desk *at, int steps)
{
    for (int i = 0; i < steps; i++) {
        assert_ok(plumb_scene_step(at->work.scene, NULL));
        journal_record(&at->tools.log, at->work.scene);
    }
}

#define assert_told(at, words)                                                                     \
    do {                                                                                           \
        if (!strstr((at)->work.news.text, words)) {                                                \
            fail_msg("'%s' does not say '%s'", (at)->work.news.text, words);                       \
        }                                                                                          \
    } while (0)

#define assert_done(at, call)                                                                      \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, (at)->work.news.text);                                       \
        }                                                                                          \
    } while (0)

#endif
