/* Any state is taken, or is refused with the scene unchanged.
 *
 * Random bytes would get no further than a checksum. So an input is a list of edits to a real
 * state, which is then sealed again: each is an offset of three bytes, and four to put there. The
 * engine's part is left sealed as it was, since Jolt trusts what it reads. */
#include <string.h>

#include "base/seal.h"
#include "fuzz.h"
#include "plumb/scene_state.h"

enum { OFFSET_SIZE = 3, VALUE_SIZE = 4, EDIT_SIZE = OFFSET_SIZE + VALUE_SIZE };
enum { STEPS_BEFORE_SAVING = 24, ROOM = 1 << 18 };

static plumb_scene *scene;
static char original[ROOM];
static size_t state_size, world_at;

static void save_the_original(void)
{
    plumb_scene_error error;
    plumb_status status = plumb_scene_load(FIXTURES "format1.yaml",
                                           &(plumb_scene_options){.threads = 1}, &scene, &error);
    for (int step = 0; step < STEPS_BEFORE_SAVING && status == PLUMB_OK; step++) {
        status = plumb_scene_step(scene, &error);
    }
    REQUIRE(status == PLUMB_OK, error.message);
    REQUIRE(plumb_scene_save(scene, original, ROOM, &state_size, &error) == PLUMB_OK,
            error.message);
    while (strcmp(original + world_at, "plumb world") != 0) {
        REQUIRE(++world_at < state_size, "the world's part is the last");
    }
}

static void seal_again(char *state, size_t at)
{
    pl_seal seal;
    memcpy(&seal, state + at, sizeof seal);
    (void)pl_seal_if_whole(&seal, state + at, state_size - at, state_size - at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!scene) {
        save_the_original();
    }
    char *state = malloc(state_size);
    REQUIRE(state, "");
    memcpy(state, original, state_size);
    for (; size >= EDIT_SIZE; data += EDIT_SIZE, size -= EDIT_SIZE) {
        size_t offset = data[0] | (size_t)data[1] << 8 | (size_t)data[2] << 16;
        memcpy(state + offset % (state_size - VALUE_SIZE + 1), data + OFFSET_SIZE, VALUE_SIZE);
    }
    seal_again(state, world_at);
    seal_again(state, 0);

    plumb_scene_error error;
    uint64_t hashes[2];
    REQUIRE(plumb_scene_restore(scene, original, state_size, &error) == PLUMB_OK, error.message);
    (void)plumb_scene_hash(scene, &hashes[0]);
    if (plumb_scene_restore(scene, state, state_size, &error) == PLUMB_OK) {
        exercise(scene);
    } else {
        (void)plumb_scene_hash(scene, &hashes[1]);
        REQUIRE(error.bad_input && hashes[0] == hashes[1], error.message);
    }
    free(state);
    return 0;
}
