/* From the controls to the editor, the scene and the hand. */
#include "plumb/gravity.h"
#include "sandbox/game.h"

static bool toggles(const controls *asked, command which) { return asked->presses[which] % 2 == 1; }

static void flip_gravity(game *play)
{
    const plumb_scene_contents *contents = plumb_scene_read(play->work->scene);
    plumb_world *world = plumb_scene_world(play->work->scene);
    for (uint32_t i = 0; i < contents->field_count; i++) {
        plumb_field_def def = {.size = sizeof def};
        if (plumb_field_get_def(world, contents->fields[i].id, &def) == PLUMB_OK) {
            def.strength = -def.strength;
            plumb_field_set_def(world, contents->fields[i].id, &def);
        }
    }
    play->flipped = !play->flipped;
}

static void lock_mouse(game *play, bool wanted)
{
    play->devices.mouse_locked = SDL_SetRelativeMouseMode(wanted) == 0 && wanted;
}

/* One level out: from a drag, a selection, the editor, the mouse's lock, and at last the game. */
static void go_back(game *play)
{
    editor *tools = &play->tools;
    if (tools->is_open) {
        if (!gizmo_back_out(&tools->tool, play->work)) {
            editor_toggle(tools);
        }
    } else if (play->devices.mouse_locked) {
        lock_mouse(play, false);
    } else {
        keeper_quit(&tools->guard, play->work);
    }
}

static void obey_for_file(editor *tools, const controls *asked)
{
    if (asked->presses[COMMAND_SAVE] > 0) {
        keeper_save(&tools->guard, tools->work, NULL);
    }
    if (asked->presses[COMMAND_SAVE_AS] > 0 || asked->presses[COMMAND_OPEN] > 0) {
        editor_ask_path(tools, asked->presses[COMMAND_OPEN] > 0 ? PROMPT_OPEN : PROMPT_SAVE);
    }
    if (asked->dropped_file) {
        keeper_open(&tools->guard, tools->work, asked->dropped_file);
    }
}

static void obey_in_editor(editor *tools, const controls *asked)
{
    tools->wants_focus |= asked->presses[COMMAND_FOCUS] > 0;
    tools->follows_player ^= toggles(asked, COMMAND_CAMERA);
    if (asked->presses[COMMAND_DELETE] > 0) {
        gizmo_delete(&tools->tool, tools->work);
    }
    for (uint32_t i = 0; i < asked->presses[COMMAND_UNDO]; i++) {
        (void)session_undo(tools->work);
    }
    for (uint32_t i = 0; i < asked->presses[COMMAND_REDO]; i++) {
        (void)session_redo(tools->work);
    }
}

static void obey_for_time(game *play, const controls *asked)
{
    editor *tools = &play->tools;
    /* Rigging is for the gravity that the file gives. */
    if (toggles(asked, COMMAND_FLIP_GRAVITY) && play->work->rigging == RIG_NONE) {
        flip_gravity(play);
    }
    if (asked->presses[COMMAND_RESET] > 0 && !tools->tool.is_dragging) {
        (void)session_restart(play->work);
    }
    if (toggles(asked, COMMAND_PAUSE)) {
        editor_toggle_pause(tools);
    }
    for (uint32_t i = 0; i < asked->presses[COMMAND_STEP]; i++) {
        editor_step(tools);
    }
}

void game_obey(game *play, const controls *asked)
{
    editor *tools = &play->tools;
    if (asked->presses[COMMAND_QUIT] > 0 && !editor_is_asking(tools)) {
        keeper_quit(&tools->guard, play->work);
    }
    if (!editor_is_asking(tools)) {
        tools->shows_help ^= toggles(asked, COMMAND_HELP);
        if (toggles(asked, COMMAND_DEBUG_VIEW)) {
            tools->overlays = tools->overlays ? 0 : OVERLAYS_DEBUG;
        }
        if (toggles(asked, COMMAND_LOCK_MOUSE)) {
            lock_mouse(play, !play->devices.mouse_locked);
        }
        if (toggles(asked, COMMAND_EDITOR)) {
            editor_toggle(tools);
        }
        if (asked->presses[COMMAND_BACK] > 0) {
            go_back(play);
        }
        if (tools->is_open) {
            obey_in_editor(tools, asked);
        }
        obey_for_time(play, asked);
        obey_for_file(tools, asked);
    }
    if (play->devices.mouse_locked && (tools->is_open || editor_is_asking(tools))) {
        lock_mouse(play, false);
    }
}

void game_point(game *play, controls *asked)
{
    lens camera = game_lens(play);
    bool is_locked = play->devices.mouse_locked;
    pixel at = is_locked ? camera.center : (pixel){asked->pointer[0], asked->pointer[1]};
    bool is_inside = is_locked || (asked->has_pointer && !ui_wants_pointer());
    bool is_taken = ui_wants_pointer();
    if (is_taken) {
        asked->zoom = asked->slide[0] = asked->slide[1] = asked->turn[0] = asked->turn[1] = 0;
    }
    if (game_is_editing(play)) {
        hand_let_go(&play->mouse, play->work->scene);
        pointer mouse = {at,
                         is_inside,
                         asked->clicked,
                         asked->button_held,
                         asked->shift_held,
                         asked->control_held};
        is_taken |= gizmo_update(&play->tools.tool, play->work, &camera, mouse);
    } else {
        hand_input mouse = {.at = at,
                            .is_inside = is_inside,
                            .pressed = asked->clicked,
                            .is_down = asked->button_held,
                            .stays_level = asked->shift_held,
                            .cuts = asked->presses[COMMAND_CUT] > 0,
                            .push = asked->zoom};
        if (play->work->rigging == RIG_NONE &&
            hand_update(&play->mouse, play->work->scene, &camera, &mouse)) {
            is_taken = true;
            asked->zoom = 0;
        }
    }
    for (int axis = 0; axis < 2 && !is_taken; axis++) {
        asked->turn[axis] += asked->drag[axis];
    }
}
