/* A scene that is open: its text, and the simulation that the text makes.
 *
 * The text is the truth. Every edit goes into it, and is kept only if the text still loads, so what
 * is saved is always what was seen. All calls are for between steps. */
#ifndef EDITOR_SESSION_H
#define EDITOR_SESSION_H

#include "base/check.h"
#include "editor/history.h"
#include "plumb/scene_rigging.h"

/* How far a rope's rigging has come. The scene is in its rigging mode for all but the first. */
typedef enum rig_stage { RIG_NONE, RIG_SET_UP, RIG_SETTLING, RIG_AT_REST } rig_stage;

/* The last thing that the user was told. */
typedef struct notice {
    char text[768];
    bool is_problem;
    uint32_t number; /* counts them */
} notice;

typedef struct bake_state {
    uint32_t status; /* PLUMB_BAKE_... */
    char why[512];   /* a stale one is not used */
} bake_state;

/* Changes to the text that will be undone as one. */
typedef struct open_edit {
    bool is_open;
    bool has_failed;
    bool needs_reload; /* the running scene lacks some of it */
    bool is_live;      /* the running scene has some of it */
    snapshot before;
} open_edit;

typedef struct session {
    plumb_scene_options options;
    plumb_document *document;
    plumb_scene *scene;
    uint32_t builds; /* counts the worlds that there have been: each has new ids and pointers */
    uint32_t files;  /* counts the files that have been opened */
    bool paused;
    rig_stage rigging;
    buffer bakes; /* bake_state, for each rope of the text */
    open_edit edit;
    history undo, redo;
    notice news;
} session;

/* Close the session whether or not this succeeds. */
plumb_status session_open(session *out, const char *path, const plumb_scene_options *options,
                          plumb_scene_error *error);
void session_close(session *work);

/* As the text now stands, which may be ahead of the running scene. */
const bake_state *session_bake_of(const session *work, uint32_t rope);

/* Those below that return a bool have told the user why, when it is false, and changed nothing. */

/* Drops this file, and its history, for another. */
bool session_open_other(session *work, const char *path);
/* Takes in what the file now holds, as an edit that can be undone. */
bool session_reread(session *work);
/* Goes back to the scene's start. */
bool session_restart(session *work);

/* An edit is a begin, any changes, and a commit, which takes them all back if one failed or the
 * scene no longer loads. Beginning while one is open goes on with that, as a drag does. */
void session_begin(session *work, const char *label);
void session_set(session *work, const char *place, const char *value);
void session_insert(session *work, const char *place, uint32_t position, const char *value);
void session_remove(session *work, const char *place);
/* Takes the outcome of a change that the caller made to the document. */
void session_note(session *work, plumb_status status, const plumb_scene_error *error);
/* Shows the open edit so far, by loading the text. */
bool session_preview(session *work);
bool session_commit(session *work);
void session_cancel(session *work);

bool session_undo(session *work);
bool session_redo(session *work);

PL_PRINTF(2, 3) void session_tell(session *work, const char *format, ...);
/* Returns false, for a caller to pass on. */
PL_PRINTF(2, 3) bool session_complain(session *work, const char *format, ...);
/* The same, with the error's file and line. */
bool session_report(session *work, const plumb_scene_error *error);

/* The last part of a path. */
const char *file_name_of(const char *path);

#endif
