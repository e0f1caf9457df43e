/* Scenes from text, and a scratch folder to work in. */
#ifndef PLUMB_TESTS_SCENE_SUPPORT_H
#define PLUMB_TESTS_SCENE_SUPPORT_H

#include <string.h>

#include "plumb/plumb.h"
#include "plumb/scene.h"
#include "support/test.h"

#define BALL "shape: {type: sphere, radius: 0.5}"

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part)) {                                                                 \
            fail_msg("'%s' is not in: %s", part, text);                                            \
        }                                                                                          \
    } while (0)

/* A group's setup and teardown: they enter a new folder, and delete it. */
int enter_scratch(void **state);
int leave_scratch(void **state);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
/* The caller frees it. */
char *read_text(const char *path);

/* These fail the test on an error. They use one thread; a null host is the default. */
plumb_scene *load_bytes(const char *host, const void *bytes, size_t size);
plumb_scene *load(const char *text);
plumb_scene *load_file(const char *host, const char *path);
void run_steps(plumb_scene *scene, uint32_t steps);
uint64_t hash_of(const plumb_scene *scene);
plumb_body_state body_state(const plumb_scene *scene, uint32_t place);
plumb_rope_info rope_info(const plumb_scene *scene, uint32_t place);
plumb_vec3 rope_point(const plumb_scene *scene, uint32_t place, float at);
plumb_character_info hero_info(const plumb_scene *scene); /* of the first character */

/* Fails the test unless the scene is refused as bad input. */
plumb_scene_error refusal_of(const void *bytes, size_t size);

#endif
