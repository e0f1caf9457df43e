/* What the parts of `plumb play` share. */
#ifndef SANDBOX_GAME_H
#define SANDBOX_GAME_H

#include "editor/editor.h"
#include "editor/panels/ui.h"
#include "sandbox/clock.h"
#include "sandbox/hand.h"
#include "sandbox/lighting.h"
#include "sandbox/player.h"
#include "sandbox/sandbox.h"
#include "sandbox/stage.h"
#include "sandbox/viewer.h"
#include "sandbox/window.h"

typedef struct game {
    session *work;
    const sandbox_play_options *options;
    plumb_error *error;
    window pane;
    input devices;
    editor tools;

    /* These are made anew for each of the session's builds. */
    uint32_t build, file;
    stage set;
    viewer eye;
    lighting light;
    step_clock clock;
    hand mouse;
    player hero;
    bool flipped;

    ui_box area;     /* of the window, that shows the scene */
    viewer free_eye; /* the editor's turntable */
    bool was_free;   /* it was in use in the last frame */
    render_view first_view;
    float frame_seconds; /* what the state to be drawn next is ahead of the last drawn */
    bool over;
} game;

static inline bool game_is_editing(const game *play)
{
    return play->tools.is_open && !play->tools.uses_hand;
}

static inline bool game_has_free_eye(const game *play)
{
    return play->tools.is_open && !play->tools.follows_player;
}

static inline lens game_lens(const game *play)
{
    ui_box area = play->area;
    return lens_of(&play->tools.view, (pixel){area.x + area.width / 2, area.y + area.height / 2},
                   area.height);
}

/* ---- commands.c ---- */

/* Does what the keys and the buttons say. */
void game_obey(game *play, const controls *asked);
/* Gives the pointer to the editor's handles or to the hand, and takes what they use out of the
 * controls. */
void game_point(game *play, controls *asked);

/* ---- hud.c ---- */

/* Queues the strokes of the selection, and says what glows. */
void game_mark_scene(game *play, stage_frame *frame);
/* Draws the handles, the hand, the help and the status. */
void game_show_hud(game *play);

#endif
