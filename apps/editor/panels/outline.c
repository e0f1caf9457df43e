/* The list of all that is in the scene. */
#include "editor/panels/panels.h"

typedef struct listing {
    editor *tools;
    uint32_t kind;
} listing;

static void show_item(void *context, uint32_t index)
{
    const listing *list = context;
    editor *tools = list->tools;
    item which = {list->kind, index};
    if (ui_row(item_name(tools->work, which), item_equal(which, tools->tool.selected))) {
        gizmo_select(&tools->tool, which);
        tools->last_listed = which;
    }
    tools->wants_focus |= ui_was_double_clicked();
    uint32_t bake = which.kind == PLUMB_ITEM_ROPE ? session_bake_of(tools->work, index)->status
                                                  : PLUMB_BAKE_NONE;
    if (bake != PLUMB_BAKE_NONE) {
        ui_same_line(ui_room() - 42);
        ui_text(bake == PLUMB_BAKE_USED ? UI_GOOD : UI_BAD,
                bake == PLUMB_BAKE_USED ? "baked" : "stale");
    }
}

void panels_outline(editor *tools)
{
    static const uint32_t order[] = {PLUMB_ITEM_ROPE, PLUMB_ITEM_CHARACTER, PLUMB_ITEM_CAMERA,
                                     PLUMB_ITEM_HAND, PLUMB_ITEM_FIELD,     PLUMB_ITEM_BODY};
    item selected = tools->tool.selected;
    bool is_new = !item_equal(selected, tools->last_listed);
    tools->last_listed = selected;
    ui_begin_list("outline");
    show_item(&(listing){tools, PLUMB_ITEM_SCENE}, 0);
    for (size_t i = 0; i < sizeof order / sizeof order[0]; i++) {
        listing list = {tools, order[i]};
        uint32_t count = item_count(tools->work, list.kind);
        ui_push_id(list.kind);
        if (count > 0 && ui_section(item_kinds[list.kind].title, true)) {
            if (is_new && selected.kind == list.kind) {
                ui_reveal_row(selected.index);
            }
            ui_rows(count, show_item, &list);
        }
        ui_pop_id();
    }
    ui_end_list(false);
}
