/* The six steps of rigging a rope, with the next one lit. */
#include "editor/panels/panels.h"
#include "editor/panels/widgets.h"

#define INDENT 18.0f

static bool step_button(const char *number, const char *label, bool is_next, const char *help)
{
    ui_label(UI_ACCENT, number);
    ui_same_line(INDENT);
    bool is_pressed = ui_button(label, ui_room(), is_next);
    ui_tooltip(help);
    return is_pressed;
}

static void show_adding(editor *tools)
{
    ui_label(UI_ACCENT, "1");
    ui_same_line(INDENT);
    if (ui_begin_dropdown("Add a rope", ui_room())) {
        for (preset which = 0; which < PRESET_ROPES_END; which++) {
            if (ui_menu_item(preset_title(which), preset_help(which), false, true)) {
                editor_add(tools, which);
            }
        }
        ui_end_popup(ui_escape_pressed());
    }
}

static void show_length(editor *tools, uint32_t rope)
{
    item which = {PLUMB_ITEM_ROPE, rope};
    plumb_scene_setting length;
    ui_label(UI_DIM, "");
    ui_same_line(INDENT);
    if (rope == PLUMB_SCENE_NONE || !item_find_setting(tools->work, which, "length", &length)) {
        ui_label(UI_DIM, "Select one to set its length");
        return;
    }
    bool follows_path = length.value.automatic;
    double metres =
        follows_path ? widget_first_guess(tools->work, which, &length) : length.value.numbers[0];
    ui_begin_disabled(follows_path);
    ui_next_width(76);
    bool changed = ui_number(&metres, 0.01, length.low, length.high, false, "m");
    ui_end_disabled();
    ui_tooltip("Its total length");
    ui_same_line(0);
    changed |= ui_checkbox(&follows_path);
    ui_same_line(0);
    ui_label(UI_PLAIN, "from path");
    if (changed) {
        float number = (float)metres;
        (void)item_change(tools->work, which, &length,
                          follows_path ? NULL : phrase_of_numbers(&number, 1).text);
    }
}

static void show_rope_state(editor *tools, uint32_t rope)
{
    const bake_state *bake = session_bake_of(tools->work, rope);
    if (bake->status == PLUMB_BAKE_NONE) {
        ui_label(UI_DIM, "Not baked");
        return;
    }
    ui_label(bake->status == PLUMB_BAKE_USED ? UI_GOOD : UI_BAD,
             bake->status == PLUMB_BAKE_USED ? "Baked" : "Stale bake, not used");
    ui_tooltip(bake->status == PLUMB_BAKE_USED ? "It starts at rest" : bake->why);
    ui_same_line(ui_room() - 66);
    if (ui_button("Remove", ui_room(), false)) {
        (void)workflow_remove_bake(tools->work, rope);
    }
}

static void show_state(editor *tools, uint32_t rope)
{
    const session *work = tools->work;
    const plumb_scene_settling *progress = &tools->flow.progress;
    if (work->rigging == RIG_SETTLING) {
        ui_progress((progress->seconds - tools->flow.started) / PLUMB_SETTLING_SECONDS,
                    phrase_of("%.0f s, %.3f m/s", progress->seconds, progress->speed).text);
    } else if (work->rigging == RIG_AT_REST) {
        ui_label(UI_GOOD, "At rest");
    } else if (rope != PLUMB_SCENE_NONE) {
        show_rope_state(tools, rope);
    } else {
        unsigned long baked = 0;
        for (uint32_t i = 0; i < work->bakes.count; i++) {
            baked += session_bake_of(work, i)->status == PLUMB_BAKE_USED;
        }
        ui_label(UI_DIM,
                 phrase_of("%lu of %lu baked", baked, (unsigned long)work->bakes.count).text);
    }
}

void panels_workflow(editor *tools)
{
    session *work = tools->work;
    uint32_t rope = workflow_target(work, tools->tool.selected);
    ui_text(UI_DIM, rope == PLUMB_SCENE_NONE
                        ? "Rigging all ropes"
                        : phrase_of("Rigging %s", item_name(work, tools->tool.selected)).text);
    show_adding(tools);
    rope = workflow_target(work, tools->tool.selected);
    bool is_unbaked =
        rope != PLUMB_SCENE_NONE && session_bake_of(work, rope)->status != PLUMB_BAKE_USED;

    ui_begin_disabled(rope == PLUMB_SCENE_NONE);
    if (step_button("2", "Shape its path", false,
                    "Goes to the selected rope at the scene's start, to drag its points")) {
        editor_shape(tools);
    }
    ui_end_disabled();

    ui_begin_disabled(work->bakes.count == 0);
    if (step_button(
            "3", "Set up nodes", is_unbaked && work->rigging == RIG_NONE,
            "Lays nodes along the path, and finds the bends where it lies against things")) {
        (void)workflow_set_up(&tools->flow, work, rope);
    }
    show_length(tools, rope);
    bool is_settling = work->rigging == RIG_SETTLING;
    if (step_button("4", is_settling ? "Stop###settle" : "Settle###settle",
                    work->rigging == RIG_SET_UP, "Simulates until it is at rest")) {
        if (is_settling) {
            work->rigging = RIG_SET_UP;
        } else {
            (void)workflow_settle(&tools->flow, work, rope);
        }
    }
    ui_end_disabled();

    ui_begin_disabled(!workflow_can_bake(&tools->flow, work));
    if (step_button("5", "Bake", work->rigging == RIG_AT_REST,
                    "Copies the settled nodes into the scene, with their exact rest lengths")) {
        (void)workflow_bake(&tools->flow, work);
    }
    ui_end_disabled();
    bool is_ready =
        plumb_document_is_modified(work->document) && !is_unbaked && work->rigging == RIG_NONE;
    if (step_button("6", "Save", is_ready, "Writes the file, with your comments kept (Ctrl+S)")) {
        keeper_save(&tools->guard, work, NULL);
    }
    show_state(tools, rope);
    ui_separator();
}
