#include "editor/editor.h"

#include <stdio.h>
#include <string.h>

#include "base/vec.h"

#define WATCH_SECONDS 0.25
#define NOTICE_SECONDS 2.5f
#define SECONDS_A_LETTER 0.06f /* more, to read a problem */

void editor_start(editor *out, session *work, const char *scenes_folder)
{
    *out = (editor){.work = work, .shows_help = true, .scenes_folder = scenes_folder};
    if (scenes_folder) {
        out->scenes = catalog_read(scenes_folder);
    }
}

void editor_finish(editor *tools)
{
    gizmo_free(&tools->tool);
    journal_free(&tools->log);
    buffer_free(&tools->scenes);
}

void editor_advance(editor *tools, double seconds)
{
    session *work = tools->work;
    workflow_advance(&tools->flow, work, seconds);
    tools->unwatched += seconds;
    if (tools->unwatched >= WATCH_SECONDS && tools->prompting == PROMPT_NONE) {
        tools->unwatched = 0;
        keeper_watch(&tools->guard, work);
    }
    if (tools->last_file != work->files) {
        tools->last_file = work->files;
        tools->log.written = 0;
        work->paused = false;
        gizmo_select(&tools->tool, (item){0});
    }
    gizmo_refresh(&tools->tool, work);
    tools->notice_seconds = pl_max(tools->notice_seconds - (float)seconds, 0);
    if (tools->last_notice != work->news.number) {
        tools->last_notice = work->news.number;
        size_t letters = work->news.is_problem ? strlen(work->news.text) : 0;
        tools->notice_seconds = NOTICE_SECONDS + SECONDS_A_LETTER * (float)letters;
    }
}

/* A scene that is being rigged is not the one that the game would have. */
static bool leave_rigging(session *work)
{
    return work->rigging == RIG_NONE || session_restart(work);
}

void editor_toggle(editor *tools)
{
    if (tools->tool.held.kind != HANDLE_NONE) {
        (void)gizmo_back_out(&tools->tool, tools->work);
    }
    tools->is_open = !tools->is_open;
    if (!tools->is_open) {
        tools->work->paused = !leave_rigging(tools->work);
    }
}

void editor_toggle_pause(editor *tools)
{
    session *work = tools->work;
    work->paused = !work->paused || tools->tool.is_dragging || !leave_rigging(work);
}

void editor_step(editor *tools)
{
    tools->work->paused = true;
    tools->wanted_steps += !tools->tool.is_dragging && leave_rigging(tools->work);
}

void editor_add(editor *tools, preset which)
{
    item added;
    if (preset_add(tools->work, which, tools->view.eye, tools->view.focus, &added)) {
        gizmo_select(&tools->tool, added);
        editor_shape(tools);
    }
}

void editor_shape(editor *tools)
{
    session *work = tools->work;
    if (plumb_scene_read(work->scene)->steps > 0 || work->rigging != RIG_NONE) {
        (void)session_restart(work);
    }
    work->paused = true;
    tools->uses_hand = tools->follows_player = false;
    tools->wants_focus = true;
}

void editor_ask_path(editor *tools, prompt purpose)
{
    tools->prompting = purpose;
    (void)snprintf(tools->typed_path, sizeof tools->typed_path, "%s",
                   plumb_document_path(tools->work->document));
}

void editor_open_shipped(editor *tools, const char *name)
{
    char path[KEEPER_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", tools->scenes_folder, name);
    keeper_open(&tools->guard, tools->work, path);
}

bool editor_bounds(const editor *tools, plumb_bounds *out_bounds)
{
    const plumb_scene *scene = tools->work->scene;
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    item which = tools->tool.selected;
    plumb_vec3 pivot;
    if (which.kind == PLUMB_ITEM_ROPE && !tools->tool.has_point) {
        plumb_rope_info info = {.size = sizeof info};
        (void)plumb_rope_read_info(plumb_scene_world(scene), contents->ropes[which.index].id,
                                   &info);
        *out_bounds = info.bounds;
    } else if (which.kind == PLUMB_ITEM_BODY || which.kind == PLUMB_ITEM_CHARACTER) {
        plumb_body_id body = which.kind == PLUMB_ITEM_BODY ? contents->bodies[which.index].id
                                                           : contents->characters[which.index].body;
        plumb_body_traits traits;
        plumb_scene_host(scene)->read_traits(plumb_scene_host(scene)->context, &body, 1, &traits);
        *out_bounds = traits.bounds;
    } else if (gizmo_pivot(&tools->tool, &pivot)) {
        *out_bounds = bounds_grow(bounds_of(pivot, pivot), tools->tool.has_point ? 0.3f : 2);
    } else {
        return false;
    }
    return true;
}

phrase editor_title(const editor *tools)
{
    static const char *const stages[] = {[RIG_NONE] = " (editing)",
                                         [RIG_SET_UP] = " (set up)",
                                         [RIG_SETTLING] = " (settling)",
                                         [RIG_AT_REST] = " (at rest)"};
    const session *work = tools->work;
    return phrase_of("%.180s%s%s - Plumbline", file_name_of(plumb_document_path(work->document)),
                     plumb_document_is_modified(work->document) ? "*" : "",
                     editor_is_asking(tools) ? " (waiting for you)"
                     : tools->is_open        ? stages[work->rigging]
                                             : "");
}
