/* All that the editor knows beside its session. It has no window: the panels show it, and the
 * sandbox's loop feeds it. */
#ifndef EDITOR_EDITOR_H
#define EDITOR_EDITOR_H

#include "editor/catalog.h"
#include "editor/gizmo.h"
#include "editor/journal.h"
#include "editor/keeper.h"
#include "editor/presets.h"
#include "editor/workflow.h"

typedef enum prompt { PROMPT_NONE, PROMPT_OPEN, PROMPT_SAVE } prompt;

typedef struct editor {
    session *work;
    keeper guard;
    gizmo tool;
    workflow flow;
    journal log;

    bool is_open;        /* the panels show */
    bool shows_help;     /* and the buttons in the corner, while they do not */
    bool uses_hand;      /* the mouse grabs ropes in the editor too */
    bool follows_player; /* the editor looks through the game's camera, and the player can move */
    uint32_t overlays;   /* a bit for each of these names */
    const char *const *overlay_names;
    uint32_t overlay_count;

    /* The loop keeps the view up to date, and meets the two wishes. */
    render_view view;
    bool wants_focus;
    uint32_t wanted_steps;

    const char *scenes_folder;
    buffer scenes; /* catalog_entry */
    prompt prompting;
    char typed_path[KEEPER_PATH_SIZE];

    float notice_seconds; /* for which the session's last notice still shows */
    uint32_t last_notice, last_file;
    double unwatched; /* seconds since the file was looked at */
    item last_listed; /* the selection that the outline last scrolled to */
} editor;

/* The session and the folder must outlive it. The folder may be null. */
void editor_start(editor *out, session *work, const char *scenes_folder);
void editor_finish(editor *tools);

/* Once a frame, between steps: settles, watches the file, and ages the notice. */
void editor_advance(editor *tools, double seconds);

static inline bool editor_is_asking(const editor *tools)
{
    return tools->guard.asking != QUESTION_NONE || tools->prompting != PROMPT_NONE;
}

void editor_toggle(editor *tools);
void editor_toggle_pause(editor *tools);
void editor_step(editor *tools);
void editor_add(editor *tools, preset which);
/* Gets ready for dragging the selection: at the start, paused, and looking at it. */
void editor_shape(editor *tools);
void editor_ask_path(editor *tools, prompt purpose);
void editor_open_shipped(editor *tools, const char *name);

/* Holds the selection; false if that is nothing that has a place. */
bool editor_bounds(const editor *tools, plumb_bounds *out_bounds);

/* For the window: the file, whether it is saved, and what the editor is doing. */
phrase editor_title(const editor *tools);

#endif
