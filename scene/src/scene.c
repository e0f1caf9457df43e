/* The public calls: they check what callers pass, and leave the work to read/ and run/. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "handle.h"
#include "text/spelling.h"

#define MAX_SCENE_BYTES (64 * SC_MEBIBYTE)

static plumb_status refuse_size(plumb_scene_error *error)
{
    return SC_REFUSE(error, ((sc_mark){1, 1}),
                     "the scene is over %lu MiB; keep large meshes in files of their own",
                     (unsigned long)(MAX_SCENE_BYTES / SC_MEBIBYTE));
}

/* Swaps the caller's name for the engine's own, which lasts. */
static plumb_status choose_host(plumb_scene_options *options, plumb_scene_error *error)
{
    sc_guess guess = {.typed = options->host ? options->host : ""};
    const char *name = NULL;
    for (uint32_t i = 0; (name = plumb_engine_name(i)) != NULL; i++) {
        if (!options->host || sc_same_word(name, options->host)) {
            options->host = name;
            return PLUMB_OK;
        }
        sc_guess_offer(&guess, name);
    }
    error->file[0] = '\0';
    return SC_REFUSE(error, SC_NOWHERE, "this build, on this CPU, has no host '%.60s'; %s",
                     guess.typed, guess.offered ? sc_guess_advice(&guess) : "it has none at all");
}

static plumb_status load(plumb_scene *scene, const char *path, const void *text, size_t size,
                         plumb_scene_error *error)
{
    PL_TRY(choose_host(&scene->options, error));
    PL_TRY(sc_read_description(path, text, size, &scene->description, error));
    scene->run.scene = &scene->description;
    PL_TRY(sc_build(&scene->run, &scene->options, error));
    return sc_rehearse(&scene->description, &scene->options, error);
}

plumb_status plumb_scene_load_text(const char *path, const void *text, size_t size,
                                   const plumb_scene_options *options, plumb_scene **out_scene,
                                   plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, path);
    if (out_scene) {
        *out_scene = NULL;
    }
    if (!path || !text || !out_scene) {
        return SC_NULL(error);
    }
    if (size > MAX_SCENE_BYTES) {
        return refuse_size(error);
    }
    plumb_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        return SC_NO_MEMORY(error);
    }
    scene->options = options ? *options : scene->options;
    plumb_status status = load(scene, path, text, size, error);
    if (status != PLUMB_OK) {
        plumb_scene_destroy(scene);
        return status;
    }
    *out_scene = scene;
    return PLUMB_OK;
}

plumb_status plumb_scene_load(const char *path, const plumb_scene_options *options,
                              plumb_scene **out_scene, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, path);
    if (out_scene) {
        *out_scene = NULL;
    }
    if (!path) {
        return SC_NULL(error);
    }
    sc_text text;
    int failure = sc_read_file(path, MAX_SCENE_BYTES, &text);
    plumb_status status =
        failure == 0 ? plumb_scene_load_text(path, text.bytes, text.size, options, out_scene, error)
        : failure == EFBIG  ? refuse_size(error)
        : failure == ENOMEM ? SC_NO_MEMORY(error)
                            : SC_REFUSE(error, SC_NOWHERE,
                                        "cannot read this scene: %s; give the path of a YAML file",
                                        strerror(failure));
    free(text.bytes);
    return status;
}

plumb_status plumb_scene_reset(plumb_scene *scene, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    if (!scene) {
        return SC_NULL(error);
    }
    sc_simulation fresh = {.scene = &scene->description};
    return sc_replace_run(scene, &fresh, sc_build(&fresh, &scene->options, error));
}

void plumb_scene_destroy(plumb_scene *scene)
{
    if (scene) {
        sc_demolish(&scene->run);
        sc_arena_free(&scene->description.arena);
        free(scene);
    }
}

plumb_world *plumb_scene_world(const plumb_scene *scene) { return scene ? scene->run.world : NULL; }

const plumb_host *plumb_scene_host(const plumb_scene *scene)
{
    return scene ? scene->run.host : NULL;
}

const plumb_scene_contents *plumb_scene_read(const plumb_scene *scene)
{
    return scene ? &scene->run.contents : NULL;
}

const char *plumb_scene_body_name(const plumb_scene *scene, plumb_body_id body)
{
    uint32_t place = scene ? sc_place_of_id(&scene->run.body_ids, body.bits) : PLUMB_SCENE_NONE;
    if (place == PLUMB_SCENE_NONE) {
        return NULL;
    }
    uint32_t bodies = scene->run.contents.body_count;
    return place < bodies ? scene->run.bodies[place].name
                          : scene->run.characters[place - bodies].name;
}

const char *plumb_scene_rope_name(const plumb_scene *scene, plumb_rope_id rope)
{
    uint32_t place = scene ? sc_place_of_id(&scene->run.rope_ids, rope.bits) : PLUMB_SCENE_NONE;
    return place == PLUMB_SCENE_NONE ? NULL : scene->run.ropes[place].name;
}

plumb_status plumb_scene_hash(const plumb_scene *scene, uint64_t *out_hash)
{
    return scene && out_hash ? sc_hash_state(&scene->run, out_hash) : PLUMB_ERROR_NULL;
}

plumb_status plumb_scene_step(plumb_scene *scene, plumb_scene_error *out_error)
{
    PL_TRY(plumb_scene_step_begin(scene, out_error));
    return plumb_scene_step_finish(scene, out_error);
}

plumb_status plumb_scene_step_begin(plumb_scene *scene, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    return scene ? sc_step_begin(&scene->run, error) : SC_NULL(error);
}

plumb_status plumb_scene_step_finish(plumb_scene *scene, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    return scene ? sc_step_finish(&scene->run, error) : SC_NULL(error);
}

plumb_status plumb_scene_update_cameras(plumb_scene *scene, float seconds, float blend,
                                        plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    return scene ? sc_update_cameras(&scene->run, seconds, blend, error) : SC_NULL(error);
}

static plumb_status check_place(const plumb_scene *scene, sc_kind kind, uint32_t index)
{
    if (!scene) {
        return PLUMB_ERROR_NULL;
    }
    return index < scene->description.lists[kind].count ? PLUMB_OK : PLUMB_ERROR_VALUE;
}

plumb_status plumb_scene_set_move(plumb_scene *scene, uint32_t index, float right, float forward)
{
    PL_TRY(check_place(scene, SC_CHARACTER, index));
    return plumb_character_move(scene->run.world, scene->run.characters[index].id, right, forward);
}

plumb_status plumb_scene_set_jump(plumb_scene *scene, uint32_t index, uint32_t held)
{
    PL_TRY(check_place(scene, SC_CHARACTER, index));
    sc_simulation *run = &scene->run;
    if (run->jump_held[index] == (held != 0)) {
        return PLUMB_OK;
    }
    run->jump_held[index] = held != 0;
    return held ? plumb_character_jump(run->world, run->characters[index].id)
                : plumb_character_release_jump(run->world, run->characters[index].id);
}

plumb_status plumb_scene_set_look(plumb_scene *scene, uint32_t index, float yaw, float pitch)
{
    PL_TRY(check_place(scene, SC_CAMERA, index));
    return plumb_camera_look(scene->run.world, scene->run.cameras[index].id, yaw, pitch);
}

plumb_status plumb_scene_turn_camera(plumb_scene *scene, uint32_t index, float yaw, float pitch)
{
    PL_TRY(check_place(scene, SC_CAMERA, index));
    return plumb_camera_turn(scene->run.world, scene->run.cameras[index].id, yaw, pitch);
}

plumb_status plumb_scene_cut(plumb_scene *scene, uint32_t index, float at,
                             plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, NULL);
    PL_TRY(sc_check_between_steps(scene, error));
    if (index >= scene->run.contents.rope_count) {
        return SC_FAIL(error, PLUMB_ERROR_VALUE, "there is no rope %lu", (unsigned long)index);
    }
    return sc_cut(&scene->run, index, at, SC_NOWHERE, error);
}
