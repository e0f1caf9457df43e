/* A scene's state: a seal, where it came from, the simulation's record, and then the engine's and
 * the world's own states. Each run of bytes has its size before it. */
#include "plumb/scene_state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/seal.h"
#include "handle.h"
#include "plumb/body.h"
#include "plumb/state.h"
#include "read/digest.h"
#include "run/record.h"

#define MAX_STATE_BYTES (2048 * SC_MEBIBYTE)
#define REFUSE(error, ...) (sc_describe(error, true, SC_NOWHERE, __VA_ARGS__), PLUMB_ERROR_STATE)

/* Raise the format with any change to this file's layout or to run/record.c. */
static const pl_seal model = {.kind = "plumb scene", .format = 1};

typedef struct origin {
    uint64_t digest;
    sc_bytes file, host;
} origin;

static sc_bytes bytes_of(const char *text) { return (sc_bytes){text, strlen(text)}; }

static origin origin_of(plumb_scene *scene)
{
    const char *path = scene->description.path;
    const char *slash = strrchr(path, '/');
    scene->digest = scene->digest ? scene->digest : sc_digest_scene(&scene->description);
    return (origin){scene->digest, bytes_of(slash ? slash + 1 : path),
                    bytes_of(scene->options.host)};
}

static void record_origin(sc_record *record, origin *from)
{
    sc_record_value(record, &from->digest, sizeof from->digest);
    sc_record_bytes(record, &from->file);
    sc_record_bytes(record, &from->host);
}

typedef plumb_status part_saver(const sc_simulation *run, void *out, size_t capacity,
                                size_t *out_size);

static plumb_status save_engine(const sc_simulation *run, void *out, size_t capacity,
                                size_t *out_size)
{
    return plumb_engine_save(run->engine, out, capacity, out_size);
}

static plumb_status save_world(const sc_simulation *run, void *out, size_t capacity,
                               size_t *out_size)
{
    return plumb_world_save(run->world, 0, out, capacity, out_size);
}

static plumb_status put_part(const sc_simulation *run, part_saver *save, sc_buffer *out)
{
    size_t size = 0;
    PL_TRY(save(run, NULL, 0, &size));
    sc_append(out, &(uint64_t){size}, sizeof(uint64_t));
    void *room = sc_extend(out, size);
    return room ? save(run, room, size, &size) : PLUMB_ERROR_OUT_OF_MEMORY;
}

static plumb_status compose(plumb_scene *scene, sc_buffer *out)
{
    sc_record record = {.out = out};
    origin from = origin_of(scene);
    sc_append(out, &model, sizeof model);
    record_origin(&record, &from);
    sc_record_simulation(&record, &scene->run);
    PL_TRY(put_part(&scene->run, save_engine, out));
    return put_part(&scene->run, save_world, out);
}

plumb_status plumb_scene_save(plumb_scene *scene, void *out_state, size_t capacity,
                              size_t *out_size, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, NULL);
    PL_TRY(sc_check_rigging(out_size && (out_state || !capacity) ? scene : NULL, false, error));
    sc_buffer state = {0};
    plumb_status status = compose(scene, &state);
    *out_size = state.size;
    if (status == PLUMB_OK && out_state) {
        memcpy(out_state, state.bytes, state.size < capacity ? state.size : capacity);
        status = pl_seal_if_whole(&model, out_state, capacity, state.size);
    }
    sc_buffer_free(&state);
    if (status == PLUMB_ERROR_LIMIT) {
        return SC_FAIL(error, status, "the state has %zu bytes, but there is room for only %zu",
                       *out_size, capacity);
    }
    return status == PLUMB_OK
               ? PLUMB_OK
               : SC_FAIL(error, status, "cannot save the state: %s", plumb_status_message(status));
}

static int shown(sc_bytes text) { return text.size < 100 ? (int)text.size : 100; }

static plumb_status check_origin(plumb_scene *scene, sc_record *record, plumb_scene_error *error)
{
    origin own = origin_of(scene);
    origin theirs = {0};
    record_origin(record, &theirs);
    if (record->is_damaged) {
        return REFUSE(error, "the state is damaged: it does not say where it came from");
    }
    if (theirs.digest != own.digest) {
        return REFUSE(error,
                      "this state is of another scene: it was saved from '%.*s', and '%.*s' is not "
                      "what that was then",
                      shown(theirs.file), theirs.file.first, shown(own.file), own.file.first);
    }
    if (theirs.host.size != own.host.size ||
        memcmp(theirs.host.first, own.host.first, own.host.size) != 0) {
        return REFUSE(error, "this state was saved on the host %.*s, and cannot go on with %s",
                      shown(theirs.host), theirs.host.first, own.host.first);
    }
    return PLUMB_OK;
}

static plumb_status restore_parts(const sc_simulation *run, sc_bytes engine, sc_bytes world,
                                  plumb_scene_error *error)
{
    plumb_error cause;
    if (plumb_engine_restore(run->engine, engine.first, (size_t)engine.size, &cause) != PLUMB_OK) {
        return sc_relay(error, SC_NOWHERE, &cause);
    }
    if (plumb_world_restore(run->world, 0, world.first, (size_t)world.size) != PLUMB_OK) {
        return sc_relay(error, SC_NOWHERE, plumb_world_last_error(run->world));
    }
    return PLUMB_OK;
}

/* The engine goes first, so it is put back if the world then refuses. */
static plumb_status restore_in_place(const sc_simulation *run, sc_bytes engine, sc_bytes world,
                                     plumb_scene_error *error)
{
    sc_buffer before = {0};
    plumb_status status =
        put_part(run, save_engine, &before) == PLUMB_OK ? PLUMB_OK : SC_NO_MEMORY(error);
    if (status == PLUMB_OK && (status = restore_parts(run, engine, world, error)) != PLUMB_OK) {
        (void)plumb_engine_restore(run->engine, before.bytes + sizeof(uint64_t),
                                   before.size - sizeof(uint64_t), NULL);
    }
    sc_buffer_free(&before);
    return status;
}

static bool has_same_bodies(const sc_simulation *a, const sc_simulation *b)
{
    for (uint32_t i = 0; i < a->contents.body_count; i++) {
        if (a->bodies[i].removed != b->bodies[i].removed) {
            return false;
        }
    }
    return true;
}

/* No engine can bring a body back, so this builds another. It gives out the same ids. */
static plumb_status restore_afresh(plumb_scene *scene, sc_simulation *next, sc_bytes engine,
                                   sc_bytes world, plumb_scene_error *error)
{
    sc_simulation fresh = {.scene = &scene->description};
    plumb_status status = sc_build(&fresh, &scene->options, error);
    for (uint32_t i = 0; status == PLUMB_OK && i < next->contents.body_count; i++) {
        if (next->bodies[i].removed) {
            status = sc_remove_body(&fresh, i, error);
        }
    }
    if (status == PLUMB_OK && (status = restore_parts(&fresh, engine, world, error)) == PLUMB_OK) {
        sc_simulation old = *next;
        next->engine = fresh.engine;
        next->host = fresh.host;
        next->world = fresh.world;
        fresh.engine = old.engine;
        fresh.world = old.world;
    }
    sc_demolish(&fresh);
    return status;
}

static plumb_status restore_into(plumb_scene *scene, sc_record *record, sc_simulation *next,
                                 plumb_scene_error *error)
{
    sc_bytes engine = {0};
    sc_bytes world = {0};
    PL_TRY(sc_copy_lists(&scene->run, next, error));
    sc_record_simulation(record, next);
    sc_record_bytes(record, &engine);
    sc_record_bytes(record, &world);
    if (record->out_of_memory) {
        return SC_NO_MEMORY(error);
    }
    if (record->is_damaged || record->in.size > 0) {
        return REFUSE(error, "the state is damaged: it does not fit its own scene");
    }
    return has_same_bodies(&scene->run, next) ? restore_in_place(next, engine, world, error)
                                              : restore_afresh(scene, next, engine, world, error);
}

static plumb_status restore(plumb_scene *scene, const char *state, size_t size,
                            plumb_scene_error *error)
{
    plumb_error cause;
    if (pl_check_seal(&cause, &model, state, size) != PLUMB_OK) {
        return sc_relay(error, SC_NOWHERE, &cause);
    }
    sc_record record = {.in = {state + sizeof model, size - sizeof model}};
    PL_TRY(check_origin(scene, &record, error));
    sc_simulation next = {0};
    plumb_status status = restore_into(scene, &record, &next, error);
    sc_arena_free(status == PLUMB_OK ? &scene->run.arena : &next.arena);
    if (status == PLUMB_OK) {
        scene->run = next;
    }
    return status;
}

plumb_status plumb_scene_restore(plumb_scene *scene, const void *state, size_t size,
                                 plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, NULL);
    PL_TRY(sc_check_rigging(scene, false, error));
    return restore(scene, state, size, error);
}

plumb_status plumb_scene_restore_file(plumb_scene *scene, const char *path,
                                      plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, path);
    PL_TRY(sc_check_rigging(path ? scene : NULL, false, error));
    sc_text state;
    int failure = sc_read_file(path, MAX_STATE_BYTES, &state);
    plumb_status status =
        failure == 0 ? restore(scene, state.bytes, state.size, error)
        : failure == ENOMEM
            ? SC_NO_MEMORY(error)
            : SC_REFUSE(error, SC_NOWHERE, "cannot read this state: %s", strerror(failure));
    free(state.bytes);
    return status;
}
