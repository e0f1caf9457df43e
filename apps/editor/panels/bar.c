/* The menus, and the buttons that run the scene. */
#include <string.h>

#include "editor/panels/panels.h"

static void list_scenes(editor *tools)
{
    const catalog_entry *entries = tools->scenes.items;
    for (uint32_t i = 0; i < tools->scenes.count; i++) {
        const char *name = entries[i].name;
        bool is_open = strcmp(name, file_name_of(plumb_document_path(tools->work->document))) == 0;
        phrase title = phrase_of("%.*s", (int)(strrchr(name, '.') - name), name);
        if (ui_menu_item(title.text, entries[i].summary, is_open, true)) {
            editor_open_shipped(tools, name);
        }
    }
    if (tools->scenes.count == 0) {
        ui_text(UI_DIM, "No scenes are installed");
    }
}

static void file_menu(editor *tools)
{
    if (ui_menu_item("Open...", "Ctrl+O", false, true)) {
        editor_ask_path(tools, PROMPT_OPEN);
    }
    if (ui_menu_item("Save", "Ctrl+S", false, true)) {
        keeper_save(&tools->guard, tools->work, NULL);
    }
    if (ui_menu_item("Save as...", "Ctrl+Shift+S", false, true)) {
        editor_ask_path(tools, PROMPT_SAVE);
    }
    ui_separator();
    if (ui_menu_item("Quit", "Ctrl+Q", false, true)) {
        keeper_quit(&tools->guard, tools->work);
    }
}

static bool history_item(const char *verb, const char *keys, const history *steps)
{
    const snapshot *newest = history_newest(steps);
    return ui_menu_item(phrase_of("%s %s", verb, newest ? newest->label : "").text, keys, false,
                        newest != NULL);
}

static void edit_menu(editor *tools)
{
    if (history_item("Undo", "Ctrl+Z", &tools->work->undo)) {
        (void)session_undo(tools->work);
    }
    if (history_item("Redo", "Ctrl+Y", &tools->work->redo)) {
        (void)session_redo(tools->work);
    }
    ui_separator();
    if (ui_menu_item(tools->tool.has_point ? "Delete the point" : "Delete", "Del", false,
                     tools->tool.selected.kind != PLUMB_ITEM_SCENE)) {
        gizmo_delete(&tools->tool, tools->work);
    }
}

static void add_menu(editor *tools)
{
    for (preset which = 0; which < PRESET_COUNT; which++) {
        if (which == PRESET_ROPES_END) {
            ui_separator();
        }
        if (ui_menu_item(preset_title(which), preset_help(which), false, true)) {
            editor_add(tools, which);
        }
    }
}

static void view_menu(editor *tools)
{
    tools->wants_focus |= ui_menu_item("Look at the selection", "F", false, true);
    tools->follows_player ^=
        ui_menu_item("Through the game's camera", "C", tools->follows_player, true);
    ui_separator();
    for (uint32_t i = 0; i < tools->overlay_count; i++) {
        if (ui_menu_item(tools->overlay_names[i], NULL, tools->overlays >> i & 1, true)) {
            tools->overlays ^= 1u << i;
        }
    }
}

static void show_transport(editor *tools)
{
    if (ui_button(tools->work->paused ? "Play###run" : "Pause###run", 64, !tools->work->paused)) {
        editor_toggle_pause(tools);
    }
    ui_tooltip("Run the scene, or stop it (P)");
    if (ui_button("Step", 0, false)) {
        editor_step(tools);
    }
    ui_tooltip("Take one step (.)");
    if (ui_button("Reset", 0, false)) {
        (void)session_restart(tools->work);
    }
    ui_tooltip("Go back to the scene's start (R)");
    ui_separator();
    tools->uses_hand ^= ui_button("Hand", 0, tools->uses_hand);
    ui_tooltip("The mouse grabs ropes while the scene runs, in place of selecting them");
    ui_separator();
    const plumb_scene_contents *contents = plumb_scene_read(tools->work->scene);
    ui_text(UI_DIM, phrase_of("%.2f s, step %llu", (double)contents->steps / contents->rate,
                              (unsigned long long)contents->steps)
                        .text);
}

float panels_bar(editor *tools)
{
    static const struct {
        const char *label;
        void (*show)(editor *tools);
    } menus[] = {{"File", file_menu},
                 {"Edit", edit_menu},
                 {"Add", add_menu},
                 {"View", view_menu},
                 {"Scenes", list_scenes}};
    float height = ui_begin_bar();
    for (size_t i = 0; i < sizeof menus / sizeof menus[0]; i++) {
        if (ui_begin_menu(menus[i].label)) {
            menus[i].show(tools);
            ui_end_menu();
        }
    }
    ui_separator();
    show_transport(tools);
    ui_same_line(ui_screen().width - 164);
    if (ui_button("Close editor (Tab)", 140, false)) {
        editor_toggle(tools);
    }
    ui_end_bar();
    return height;
}

void panels_corner(editor *tools)
{
    if (!tools->shows_help) {
        return;
    }
    ui_begin_float("corner", ui_screen().width - 12, 12, 1, 0, true);
    if (ui_button("Editor (Tab)", 100, false)) {
        editor_toggle(tools);
    }
    ui_same_line(0);
    if (ui_begin_dropdown("Scenes", 70)) {
        list_scenes(tools);
        ui_end_popup(ui_escape_pressed());
    }
    ui_end_panel();
}
