/* What is drawn over the scene, but for the editor's panels. */
#include <string.h>

#include "base/vec.h"
#include "editor/panels/panels.h"
#include "sandbox/game.h"

#define MARGIN 12.0f
#define AMBER 0xFFC861FFu

/* ---- In the scene ---- */

static stage_pick pick_of(item which)
{
    static const uint32_t kinds[ITEM_KINDS] = {[PLUMB_ITEM_BODY] = PICK_BODY,
                                               [PLUMB_ITEM_CHARACTER] = PICK_CHARACTER,
                                               [PLUMB_ITEM_ROPE] = PICK_ROPE};
    return (stage_pick){kinds[which.kind], which.index};
}

void game_mark_scene(game *play, stage_frame *frame)
{
    const gizmo *tool = &play->tools.tool;
    if (!game_is_editing(play)) {
        frame->hovered =
            (stage_pick){play->mouse.is_near_rope ? PICK_ROPE : PICK_NONE, play->mouse.near.index};
        return;
    }
    frame->selected = pick_of(tool->selected);
    /* Ground that lit up under every move of the mouse would only distract. */
    if (tool->hovered.kind == HANDLE_ITEM && tool->hovered.owner.kind != PLUMB_ITEM_BODY) {
        frame->hovered = pick_of(tool->hovered.owner);
    }
    if (play->work->rigging != RIG_NONE) {
        frame->overlays |= 1u << OVERLAY_ANCHORS;
        frame->overlays |= play->work->rigging == RIG_SET_UP ? 1u << OVERLAY_NODES : 0;
    }
    if (tool->selected.kind == PLUMB_ITEM_FIELD) {
        overlay_field(play->pane.painter, play->work->scene, tool->selected.index,
                      v3(0.79f, 0.64f, 1));
    }
    const buffer *curve = tool->is_dragging ? &tool->preview.curve : &tool->shape.curve;
    const plumb_vec3 *points = curve->items;
    for (uint32_t i = 1; play->work->rigging == RIG_NONE && i < curve->count; i++) {
        renderer_add_stroke(play->pane.painter,
                            &(render_stroke){points[i - 1], points[i], v3_all(1), 1.5f});
    }
}

static void draw_hand(const game *play, const lens *camera)
{
    const hand *mouse = &play->mouse;
    plumb_grip_info held;
    pixel at;
    pixel wish;
    if (hand_read(mouse, play->work->scene, &held)) {
        if (lens_project(camera, held.position, &at) && lens_project(camera, mouse->wish, &wish)) {
            ui_draw_line(at.x, at.y, wish.x, wish.y, 0xFFFFFFB0u, false);
            ui_draw_dot(at.x, at.y, 6, AMBER, true);
            ui_draw_text(wish.x + 22, wish.y - 14, AMBER,
                         phrase_of("%.0f N", v3_length(held.force)).text);
        }
    } else if (mouse->is_near_rope && lens_project(camera, mouse->near.point.position, &at)) {
        ui_draw_dot(at.x, at.y, 8, AMBER, false);
    } else if (play->devices.mouse_locked) {
        ui_draw_dot(camera->center.x, camera->center.y, 1.5f, 0xFFFFFFC0u, true);
    }
}

/* ---- Words ---- */

static const char *help_for_editing(const game *play)
{
    if (play->tools.tool.shape.points.count > 0 && play->work->rigging == RIG_NONE) {
        return "{Drag} a point, or a ring for a new one\n"
               "{Shift+drag} onto a surface\n"
               "{Ctrl+click} add a point    {Del} delete";
    }
    return "{Click} select    {F} look at it\n"
           "{Drag} move it, or turn the view\n"
           "{WASD} or {middle drag} pan";
}

static const char *help_for_moving(const game *play, bool has_gamepad)
{
    if (plumb_scene_read(play->work->scene)->character_count == 0 || game_has_free_eye(play)) {
        return has_gamepad ? "{Right stick} turn    {Left stick} pan    {Triggers} zoom"
                           : "{Drag} or {arrows} turn    {Wheel} zoom    {WASD} pan";
    }
    if (player_stance_in(play->work->scene) == PLAYER_ON_ROPE) {
        return has_gamepad
                   ? "{Left stick} swing    {RB}, {LB} climb    {A} jump off    {B} let go"
                   : "{WASD} swing    {Q} climb up    {Z} down    {Space} jump off    {E} let go";
    }
    return has_gamepad
               ? "{Left stick} move    {A} jump    {B} grab a rope    {Right stick} look"
               : "{WASD} move    {Space} jump    {E} grab a rope    {Drag} look    {Wheel} zoom";
}

static void show_help(const game *play)
{
    if (game_is_editing(play) && !play->tools.follows_player) {
        ui_keys(help_for_editing(play));
        return;
    }
    bool has_gamepad = input_has_gamepad(&play->devices);
    ui_keys(help_for_moving(play, has_gamepad));
    if (play->mouse.grip.bits) {
        ui_keys("{Wheel} nearer or further    {Shift} keep it level, to wrap a post    {X} cut");
    } else if (plumb_scene_read(play->work->scene)->rope_count > 0 && !game_is_editing(play)) {
        ui_keys("{Drag a rope} to pull it or wrap it    {X} cuts the one under the mouse");
    }
    if (!play->tools.is_open) {
        ui_keys(has_gamepad ? "{Y} flip gravity    {X} debug view    {Start} pause    {Back} reset"
                            : "{G} flip gravity    {V} debug view    {P} pause    {R} reset    "
                              "{H} help    {Esc} quit");
    }
}

static void show_status(const game *play, ui_box area)
{
    bool can_grab = !game_has_free_eye(play) && play->tools.shows_help &&
                    player_stance_in(play->work->scene) == PLAYER_NEAR_ROPE;
    const char *grab =
        input_has_gamepad(&play->devices) ? "    {B} grabs the rope" : "    {E} grabs the rope";
    phrase status =
        phrase_of("%s%s%s%s", play->work->paused && !play->tools.is_open ? "    {Paused}" : "",
                  play->flipped ? "    {Gravity flipped}" : "",
                  overlay_is_on(play->tools.overlays, OVERLAY_STATES)
                      ? "    {Red} awake, {yellow} floating, {grey} asleep"
                      : "",
                  can_grab ? grab : "");
    if (*status.text) {
        ui_begin_float("status", area.x + MARGIN, area.y + MARGIN, 0, 0, false);
        ui_keys(status.text + strspn(status.text, " "));
        ui_end_panel();
    }
}

void game_show_hud(game *play)
{
    ui_box area = play->area;
    lens camera = game_lens(play);
    if (!game_is_editing(play)) {
        draw_hand(play, &camera);
    } else {
        panels_draw_handles(&play->tools, &camera);
    }
    show_status(play, area);
    if (play->tools.shows_help) {
        ui_begin_float("help", area.x + MARGIN, area.y + area.height - MARGIN, 0, 1, false);
        show_help(play);
        ui_end_panel();
    }
}
