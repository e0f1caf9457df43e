#include "editor/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- Notices ---- */

static void announce(session *work, bool is_problem, const char *format, va_list arguments)
{
    (void)vsnprintf(work->news.text, sizeof work->news.text, format, arguments);
    work->news.is_problem = is_problem;
    work->news.number++;
}

void session_tell(session *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    announce(work, false, format, arguments);
    va_end(arguments);
}

bool session_complain(session *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    announce(work, true, format, arguments);
    va_end(arguments);
    return false;
}

const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool session_report(session *work, const plumb_scene_error *error)
{
    plumb_scene_error brief = *error;
    (void)snprintf(brief.file, sizeof brief.file, "%s", file_name_of(error->file));
    char text[sizeof work->news.text];
    return session_complain(work, "%s", plumb_scene_error_text(&brief, text, sizeof text));
}

/* ---- Loading ---- */

static plumb_status load(const session *work, const plumb_document *document,
                         plumb_scene **out_scene, plumb_scene_error *error)
{
    size_t size = 0;
    const void *bytes = plumb_document_bytes(document, &size);
    return plumb_scene_load_text(plumb_document_path(document), bytes, size, &work->options,
                                 out_scene, error);
}

/* Warns of the first bake that has gone stale since the last look. */
static void note_bakes(session *work, const plumb_scene *scene)
{
    buffer bakes = {0};
    bool has_warned = false;
    for (uint32_t i = 0; i < plumb_scene_read(scene)->rope_count; i++) {
        plumb_scene_error why = {0};
        bake_state bake = {plumb_scene_check_bake(scene, i, &why), ""};
        if (bake.status == PLUMB_BAKE_STALE) {
            (void)snprintf(bake.why, sizeof bake.why, "%s", why.message);
            if (!has_warned && strcmp(bake.why, session_bake_of(work, i)->why) != 0) {
                has_warned = !session_complain(work, "%s", bake.why);
            }
        }
        buffer_append(&bakes, &bake, sizeof bake, 1);
    }
    buffer_free(&work->bakes);
    work->bakes = bakes;
}

const bake_state *session_bake_of(const session *work, uint32_t rope)
{
    static const bake_state none = {PLUMB_BAKE_NONE, ""};
    return rope < work->bakes.count ? (const bake_state *)work->bakes.items + rope : &none;
}

static void install(session *work, plumb_scene *scene)
{
    plumb_scene_destroy(work->scene);
    work->scene = scene;
    work->builds++;
    work->rigging = RIG_NONE;
    note_bakes(work, scene);
}

static plumb_status reload(session *work, plumb_scene_error *error)
{
    plumb_scene *scene = NULL;
    PL_TRY(load(work, work->document, &scene, error));
    install(work, scene);
    return PLUMB_OK;
}

static plumb_status take_file(session *work, const char *path, plumb_scene_error *error)
{
    plumb_document *document = NULL;
    plumb_scene *scene = NULL;
    PL_TRY(plumb_document_open(path, &document, error));
    plumb_status status = load(work, document, &scene, error);
    plumb_document_destroy(status == PLUMB_OK ? work->document : document);
    PL_TRY(status);
    work->document = document;
    install(work, scene);
    return PLUMB_OK;
}

plumb_status session_open(session *out, const char *path, const plumb_scene_options *options,
                          plumb_scene_error *error)
{
    *out = (session){.options = options ? *options : (plumb_scene_options){0}};
    return take_file(out, path, error);
}

void session_close(session *work)
{
    buffer_free(&work->edit.before.bytes);
    buffer_free(&work->bakes);
    history_clear(&work->undo);
    history_clear(&work->redo);
    plumb_scene_destroy(work->scene);
    plumb_document_destroy(work->document);
    *work = (session){0};
}

bool session_open_other(session *work, const char *path)
{
    plumb_scene_error error;
    session_cancel(work);
    if (take_file(work, path, &error) != PLUMB_OK) {
        return session_report(work, &error);
    }
    history_clear(&work->undo);
    history_clear(&work->redo);
    work->files++;
    return true;
}

bool session_restart(session *work)
{
    plumb_scene_error error;
    return reload(work, &error) == PLUMB_OK || session_report(work, &error);
}

/* ---- Edits ---- */

static snapshot snapshot_now(const session *work, const char *label)
{
    size_t size = 0;
    const void *bytes = plumb_document_bytes(work->document, &size);
    return snapshot_of(bytes, size, label);
}

static bool is_text(const session *work, const snapshot *kept)
{
    size_t size = 0;
    const void *bytes = plumb_document_bytes(work->document, &size);
    return snapshot_equals(kept, bytes, size);
}

static plumb_status restore(session *work, const snapshot *kept, plumb_scene_error *error)
{
    return plumb_document_set_bytes(work->document, kept->bytes.items, kept->bytes.count, error);
}

void session_begin(session *work, const char *label)
{
    if (!work->edit.is_open) {
        work->edit = (open_edit){.is_open = true, .before = snapshot_now(work, label)};
        if (work->edit.before.bytes.failed) {
            work->edit.has_failed = !session_complain(work, "There is no memory for an edit");
        }
    }
}

void session_note(session *work, plumb_status status, const plumb_scene_error *error)
{
    work->edit.needs_reload = true;
    if (status != PLUMB_OK) {
        work->edit.has_failed = !session_report(work, error);
    }
}

void session_set(session *work, const char *place, const char *value)
{
    plumb_scene_error error;
    if (!work->edit.has_failed) {
        session_note(work, plumb_document_set(work->document, place, value, &error), &error);
    }
}

void session_insert(session *work, const char *place, uint32_t position, const char *value)
{
    plumb_scene_error error;
    if (!work->edit.has_failed) {
        plumb_status status = plumb_document_insert(work->document, place, position, value, &error);
        session_note(work, status, &error);
    }
}

void session_remove(session *work, const char *place)
{
    plumb_scene_error error;
    if (!work->edit.has_failed) {
        session_note(work, plumb_document_remove(work->document, place, &error), &error);
    }
}

bool session_preview(session *work)
{
    plumb_scene_error error;
    if (reload(work, &error) != PLUMB_OK) {
        return session_complain(work, "%s", error.message);
    }
    work->edit.needs_reload = false;
    work->edit.is_live = true;
    return true;
}

/* The edit ends, and its snapshot goes into the history or is dropped. */
static void close_edit(session *work, bool is_kept)
{
    if (is_kept && !is_text(work, &work->edit.before)) {
        history_push(&work->undo, work->edit.before);
        history_clear(&work->redo);
    } else {
        buffer_free(&work->edit.before.bytes);
    }
    work->edit = (open_edit){0};
}

void session_cancel(session *work)
{
    if (work->edit.is_open && !work->edit.before.bytes.failed) {
        plumb_scene_error error;
        if (restore(work, &work->edit.before, &error) != PLUMB_OK ||
            (work->edit.is_live && reload(work, &error) != PLUMB_OK)) {
            (void)session_report(work, &error);
        }
    }
    close_edit(work, false);
}

bool session_commit(session *work)
{
    if (!work->edit.is_open) {
        return true;
    }
    if (!work->edit.has_failed && !work->edit.is_live && is_text(work, &work->edit.before)) {
        close_edit(work, false);
        return true;
    }
    /* Even what the running scene took may not load: the timeline can disagree with it. */
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (!work->edit.has_failed && load(work, work->document, &scene, &error) != PLUMB_OK) {
        work->edit.has_failed = !session_complain(work, "Not changed: %s", error.message);
    }
    if (work->edit.has_failed) {
        notice why = work->news;
        session_cancel(work);
        return session_complain(work, "%s", why.text);
    }
    bool is_running = plumb_scene_read(work->scene)->steps > 0 && work->rigging == RIG_NONE;
    if (is_running && !work->edit.needs_reload) {
        note_bakes(work, scene);
        plumb_scene_destroy(scene);
    } else {
        install(work, scene);
    }
    close_edit(work, true);
    return true;
}

bool session_reread(session *work)
{
    session_cancel(work);
    session_begin(work, "the reload");
    plumb_scene_error error;
    bool is_taken = !work->edit.has_failed &&
                    (take_file(work, plumb_document_path(work->document), &error) == PLUMB_OK ||
                     session_report(work, &error));
    close_edit(work, is_taken);
    return is_taken;
}

static bool travel(session *work, history *from, history *to, const char *verb)
{
    (void)session_commit(work);
    const snapshot *there = history_newest(from);
    if (!there) {
        return false;
    }
    session_begin(work, there->label);
    session_tell(work, "%s %s", verb, there->label);
    plumb_scene_error error;
    if (work->edit.has_failed || restore(work, there, &error) != PLUMB_OK ||
        !session_restart(work)) {
        session_cancel(work);
        return false;
    }
    history_push(to, work->edit.before);
    work->edit = (open_edit){0};
    history_pop(from);
    return true;
}

bool session_undo(session *work) { return travel(work, &work->undo, &work->redo, "Undid"); }
bool session_redo(session *work) { return travel(work, &work->redo, &work->undo, "Redid"); }
