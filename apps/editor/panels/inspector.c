/* Every setting of the selection. The rows come from the scene library's description of its keys,
 * so a new key needs nothing here. */
#include <string.h>

#include "base/vec.h"
#include "editor/panels/panels.h"
#include "editor/panels/widgets.h"
#include "plumb/character.h"

#define LABEL_SHARE 0.42f
#define TEXT_LABEL_SHARE 0.18f
#define RESET_WIDTH 20.0f

/* Carried out after the last row, since it may replace the scene that the rows are read from. */
typedef struct request {
    enum { NOTHING, CHANGE, RESET, RENAME, MOVE_POINT } verb;
    plumb_scene_setting setting;
    buffer value;
    plumb_vec3 offset;
} request;

static void keep_text(request *asked, const char *text)
{
    asked->value.count = 0;
    buffer_append(&asked->value, text, 1, (uint32_t)strlen(text) + 1);
}

/* Returns how wide the row's value may be. */
static float begin_row(const char *label, ui_tone tone, const char *help, float label_share)
{
    float column = label_share * ui_room();
    ui_label(tone, label);
    ui_tooltip(help);
    ui_same_line(column);
    return ui_room() - RESET_WIDTH - 6;
}

static void show_setting(const editor *tools, const plumb_scene_setting *setting, request *asked)
{
    const session *work = tools->work;
    phrase place = item_place(tools->tool.selected, setting->group, setting->key);
    bool is_given = plumb_document_kind(work->document, place.text) != PLUMB_DOCUMENT_ABSENT;
    phrase help = phrase_of("%s%s%s%s%s", setting->help, *setting->unit ? " (" : "", setting->unit,
                            *setting->unit ? ")" : "",
                            setting->live ? "" : "\nChanging it starts the scene again.");
    bool is_text = setting->form == PLUMB_FORM_OTHER || setting->form == PLUMB_FORM_POINTS;
    float width = begin_row(setting->key, is_given ? UI_PLAIN : UI_DIM, help.text,
                            is_text ? TEXT_LABEL_SHARE : LABEL_SHARE);
    if (widget_edit(work, tools->tool.selected, setting, width, &asked->value)) {
        asked->verb = CHANGE;
        asked->setting = *setting;
    }
    if (is_given && !setting->required) {
        ui_same_line(0);
        if (ui_button("×", RESET_WIDTH, false)) {
            asked->verb = RESET;
            asked->setting = *setting;
        }
        ui_tooltip("Remove it from the file, and use the default");
    }
}

/* Those in groups, each under a heading that folds; or else the others. */
static void show_settings(const editor *tools, bool grouped, request *asked)
{
    const char *group = NULL;
    bool is_open = true;
    plumb_scene_setting setting;
    for (uint32_t i = 0; item_read_setting(tools->work, tools->tool.selected, i, &setting); i++) {
        if ((setting.group != NULL) != grouped) {
            continue;
        }
        if (grouped && (!group || strcmp(group, setting.group) != 0)) {
            group = setting.group;
            is_open = ui_section(group, false);
        }
        if (is_open) {
            ui_push_id(i);
            show_setting(tools, &setting, asked);
            ui_pop_id();
        }
    }
}

static void show_point(const gizmo *tool, request *asked)
{
    plumb_vec3 point = ((const plumb_vec3 *)tool->shape.points.items)[tool->point];
    double numbers[3] = {point.x, point.y, point.z};
    phrase label = phrase_of("point %lu of %lu", (unsigned long)tool->point + 1,
                             (unsigned long)tool->shape.points.count);
    if (widget_vector(numbers, 0.01,
                      begin_row(label.text, UI_ACCENT, "In the world (m)", LABEL_SHARE))) {
        asked->verb = MOVE_POINT;
        asked->offset = v3_sub(v3((float)numbers[0], (float)numbers[1], (float)numbers[2]), point);
    }
}

static phrase readings_of_rope(const plumb_world *world, plumb_rope_id rope)
{
    plumb_rope_info info = {.size = sizeof info};
    (void)plumb_rope_read_info(world, rope, &info);
    return phrase_of("%.2f m out, %.2f m spooled, %.0f%% slack\n"
                     "Tension %.1f N at the start, %.1f N at the end\n"
                     "%lu bends, %.2f turns%s%s%s",
                     info.length, info.spooled, 100 * info.slack, info.tension[0], info.tension[1],
                     (unsigned long)info.bends, info.turns, info.taut ? ", taut" : "",
                     info.tied ? ", tied" : "", info.asleep ? ", asleep" : "");
}

static phrase readings_of(const session *work, item which)
{
    const plumb_scene_contents *contents = plumb_scene_read(work->scene);
    const plumb_world *world = plumb_scene_world(work->scene);
    if (which.kind == PLUMB_ITEM_ROPE) {
        return readings_of_rope(world, contents->ropes[which.index].id);
    }
    if (which.kind == PLUMB_ITEM_CHARACTER) {
        plumb_character_info info = {.size = sizeof info};
        (void)plumb_character_read_info(world, contents->characters[which.index].id, &info);
        return phrase_of("%.2f m/s, %s", v3_length(info.velocity),
                         info.grounded ? "on the ground" : "in the air");
    }
    if (which.kind == PLUMB_ITEM_BODY &&
        contents->bodies[which.index].motion != PLUMB_MOTION_STATIC) {
        const plumb_host *host = plumb_scene_host(work->scene);
        plumb_body_state state;
        host->read_states(host->context, &contents->bodies[which.index].id, 1, &state);
        return phrase_of("%.2f m/s, %s", v3_length(state.velocity),
                         state.awake ? "awake" : "asleep");
    }
    return (phrase){""};
}

static void carry_out(editor *tools, const request *asked)
{
    session *work = tools->work;
    const gizmo *tool = &tools->tool;
    if (asked->value.failed) {
        (void)session_complain(work, "There is no memory for that");
    } else if (asked->verb == CHANGE || asked->verb == RESET) {
        (void)item_change(work, tool->selected, &asked->setting,
                          asked->verb == CHANGE ? asked->value.items : NULL);
    } else if (asked->verb == RENAME) {
        (void)item_rename(work, tool->selected, asked->value.items);
    } else if (asked->verb == MOVE_POINT) {
        work->paused = true;
        sketch_move(&tool->shape, work, tool->point, asked->offset);
        (void)session_preview(work);
    }
}

void panels_inspector(editor *tools)
{
    const session *work = tools->work;
    item which = tools->tool.selected;
    request asked = {0};
    ui_push_id(which.index * ITEM_KINDS + which.kind);
    bool is_editable = item_is_editable(work, which);
    float width = begin_row(item_kinds[which.kind].noun, UI_ACCENT, "Its name", LABEL_SHARE);
    if (which.kind == PLUMB_ITEM_SCENE || !is_editable) {
        ui_label(UI_PLAIN, item_name(work, which));
    } else {
        ui_next_width(width);
        const char *name = ui_field(item_name(work, which));
        if (name) {
            asked.verb = RENAME;
            keep_text(&asked, name);
        }
    }
    phrase readings = readings_of(work, which);
    if (*readings.text) {
        ui_text(UI_DIM, readings.text);
    }
    if (!is_editable) {
        ui_wrapped(UI_DIM, "This piece was cut off while the scene ran, so it is not in the file.",
                   0);
    }
    if (tools->tool.has_point) {
        show_point(&tools->tool, &asked);
    }
    ui_pop_id();
    ui_separator();
    ui_begin_list("settings");
    ui_push_id(which.kind);
    show_settings(tools, true, &asked);
    show_settings(tools, false, &asked);
    ui_pop_id();
    ui_end_list(false);
    carry_out(tools, &asked);
    buffer_free(&asked.value);
}
