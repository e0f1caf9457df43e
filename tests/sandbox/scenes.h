/* Scenes that a test writes for itself. */
#ifndef PLUMB_TESTS_SANDBOX_SCENES_H
#define PLUMB_TESTS_SANDBOX_SCENES_H

#include <string.h>

#include "plumb/scene.h"
#include "support/test.h"

static inline plumb_scene *load_scene(const char *text)
{
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load_text("test.yaml", text, strlen(text), NULL, &scene, &error)) {
        fail_msg("line %u: %s", error.line, error.message);
    }
    return scene;
}

static inline void run_scene(plumb_scene *scene, int steps)
{
    for (int step = 0; step < steps; step++) {
        assert_ok(plumb_scene_step(scene, NULL));
        assert_ok(plumb_scene_update_cameras(scene, 1 / 60.0f, 1, NULL));
    }
}

#endif
