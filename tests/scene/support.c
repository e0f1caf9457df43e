#include "support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int enter_scratch(void **state)
{
    static char folder[4096];
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/plumb-test-XXXXXX", parent ? parent : "/tmp");
    *state = mkdtemp(folder);
    return *state ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch(void **state)
{
    return chdir("/") != 0 ? -1 : nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

char *read_text(const char *path)
{
    enum { ROOM = 1 << 20 };
    FILE *file = fopen(path, "rb");
    char *text = calloc(1, ROOM);
    assert_non_null(file);
    assert_non_null(text);
    assert_true(fread(text, 1, ROOM, file) < ROOM);
    assert_int_equal(fclose(file), 0);
    return text;
}

static void fail_with(const plumb_scene_error *error)
{
    char text[sizeof *error];
    fail_msg("%s", plumb_scene_error_text(error, text, sizeof text));
}

plumb_scene *load_bytes(const char *host, const void *bytes, size_t size)
{
    plumb_scene_options options = {.host = host, .threads = 1};
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load_text("test.yaml", bytes, size, &options, &scene, &error) != PLUMB_OK) {
        fail_with(&error);
    }
    return scene;
}

plumb_scene *load(const char *text) { return load_bytes(NULL, text, strlen(text)); }

plumb_scene *load_file(const char *host, const char *path)
{
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load(path, &(plumb_scene_options){.host = host, .threads = 1}, &scene,
                         &error) != PLUMB_OK) {
        fail_with(&error);
    }
    return scene;
}

void run_steps(plumb_scene *scene, uint32_t steps)
{
    float dt = (float)(1 / plumb_scene_read(scene)->rate);
    plumb_scene_error error;
    for (uint32_t i = 0; i < steps; i++) {
        if (plumb_scene_step(scene, &error) != PLUMB_OK ||
            plumb_scene_update_cameras(scene, dt, 1, &error) != PLUMB_OK) {
            fail_with(&error);
        }
    }
}

uint64_t hash_of(const plumb_scene *scene)
{
    uint64_t hash = 0;
    assert_ok(plumb_scene_hash(scene, &hash));
    return hash;
}

plumb_body_state body_state(const plumb_scene *scene, uint32_t place)
{
    const plumb_host *host = plumb_scene_host(scene);
    plumb_body_state state;
    host->read_states(host->context, &plumb_scene_read(scene)->bodies[place].id, 1, &state);
    return state;
}

plumb_rope_info rope_info(const plumb_scene *scene, uint32_t place)
{
    plumb_rope_info info = {.size = sizeof info};
    assert_true(place < plumb_scene_read(scene)->rope_count);
    assert_ok(plumb_rope_read_info(plumb_scene_world(scene),
                                   plumb_scene_read(scene)->ropes[place].id, &info));
    return info;
}

plumb_vec3 rope_point(const plumb_scene *scene, uint32_t place, float at)
{
    plumb_rope_point point = {.size = sizeof point};
    assert_ok(plumb_rope_sample(plumb_scene_world(scene), plumb_scene_read(scene)->ropes[place].id,
                                at, &point));
    return point.position;
}

plumb_character_info hero_info(const plumb_scene *scene)
{
    plumb_character_info info = {.size = sizeof info};
    assert_ok(plumb_character_read_info(plumb_scene_world(scene),
                                        plumb_scene_read(scene)->characters[0].id, &info));
    return info;
}

plumb_scene_error refusal_of(const void *bytes, size_t size)
{
    plumb_scene_options options = {.threads = 1};
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load_text("test.yaml", bytes, size, &options, &scene, &error) == PLUMB_OK) {
        plumb_scene_destroy(scene);
        fail_msg("this was accepted: %.200s", (const char *)bytes);
    }
    assert_null(scene);
    assert_true(error.bad_input);
    assert_string_equal(error.file, "test.yaml");
    return error;
}
