#include "editor/keeper.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void give_up(keeper *guard)
{
    guard->asking = QUESTION_NONE;
    guard->will_quit = false;
    guard->next_scene[0] = '\0';
}

/* Goes on with whatever was waiting for the work to be safe. */
static void proceed(keeper *guard, session *work)
{
    guard->may_quit = guard->will_quit;
    if (guard->next_scene[0] && !guard->will_quit) {
        (void)session_open_other(work, guard->next_scene);
    }
    give_up(guard);
}

static void leave(keeper *guard, session *work)
{
    (void)session_commit(work);
    if (plumb_document_is_modified(work->document)) {
        guard->asking = QUESTION_SAVE_FIRST;
    } else {
        proceed(guard, work);
    }
}

void keeper_quit(keeper *guard, session *work)
{
    guard->will_quit = true;
    leave(guard, work);
}

static bool keep_path(session *work, char kept[KEEPER_PATH_SIZE], const char *path)
{
    if (!*path || strlen(path) >= KEEPER_PATH_SIZE) {
        return session_complain(work, "Give a path of 1 to %d bytes", KEEPER_PATH_SIZE - 1);
    }
    memmove(kept, path, strlen(path) + 1);
    return true;
}

void keeper_open(keeper *guard, session *work, const char *path)
{
    give_up(guard);
    if (keep_path(work, guard->next_scene, path)) {
        leave(guard, work);
    }
}

/* A scene's meshes are found from its folder, so it may not load from another. */
static bool would_load_from(session *work, const char *path)
{
    size_t size = 0;
    const void *bytes = plumb_document_bytes(work->document, &size);
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    plumb_status status = plumb_scene_load_text(path, bytes, size, &work->options, &scene, &error);
    plumb_scene_destroy(scene);
    return status == PLUMB_OK ||
           session_complain(work, "Not saved, as it would not load from there: %s", error.message);
}

static void write_file(keeper *guard, session *work, bool overwrite)
{
    plumb_scene_error error;
    plumb_status status =
        plumb_document_save(work->document, guard->destination, overwrite, &error);
    if (status == PLUMB_ERROR_ORDER) {
        guard->asking = QUESTION_OVERWRITE;
    } else if (status != PLUMB_OK) {
        (void)session_complain(work, "%s: %s; Ctrl+Shift+S saves elsewhere", guard->destination,
                               error.message);
        give_up(guard);
    } else {
        session_tell(work, "Saved %s", guard->destination);
        proceed(guard, work);
    }
}

void keeper_save(keeper *guard, session *work, const char *path)
{
    (void)session_commit(work);
    if (keep_path(work, guard->destination, path ? path : plumb_document_path(work->document)) &&
        (!path || would_load_from(work, path))) {
        write_file(guard, work, false);
    } else {
        give_up(guard);
    }
}

static uint64_t stamp_of(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return 0;
    }
    const uint64_t parts[] = {facts.st_ino, (uint64_t)facts.st_size, (uint64_t)facts.st_ctim.tv_sec,
                              (uint64_t)facts.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        stamp = (stamp ^ parts[i]) * 0x9E3779B97F4A7C15u;
    }
    return stamp;
}

static void reread(session *work)
{
    session_tell(work, "Reloaded %s", file_name_of(plumb_document_path(work->document)));
    (void)session_reread(work);
}

void keeper_watch(keeper *guard, session *work)
{
    uint64_t stamp = stamp_of(plumb_document_path(work->document));
    if (stamp == guard->stamp || guard->asking != QUESTION_NONE || work->edit.is_open) {
        return;
    }
    guard->stamp = stamp;
    if (!plumb_document_file_changed(work->document)) {
        return;
    }
    if (plumb_document_is_modified(work->document)) {
        guard->asking = QUESTION_RELOAD;
    } else {
        reread(work);
    }
}

void keeper_answer(keeper *guard, session *work, answer reply)
{
    question asked = guard->asking;
    guard->asking = QUESTION_NONE;
    if (asked == QUESTION_SAVE_FIRST && reply == ANSWER_NO) {
        proceed(guard, work);
    } else if (reply != ANSWER_YES) {
        give_up(guard);
    } else if (asked == QUESTION_SAVE_FIRST) {
        keeper_save(guard, work, NULL);
    } else if (asked == QUESTION_OVERWRITE) {
        write_file(guard, work, true);
    } else if (asked == QUESTION_RELOAD) {
        reread(work);
    }
}
