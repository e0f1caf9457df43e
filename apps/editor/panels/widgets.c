#include "editor/panels/widgets.h"

#include <string.h>

#include "base/vec.h"
#include "editor/panels/ui.h"
#include "plumb/rope.h"

#define GAP 6.0f
#define PIXELS_A_RANGE 400.0
#define WIDE_RANGE 1000.0 /* a range whose ends differ by this factor is dragged by shares */

enum { LONGEST_TEXT = 2048 };

typedef struct row {
    const session *work;
    item which;
    const plumb_scene_setting *setting;
    float width;
    buffer *out;
} row;

static bool give(const row *line, const char *text)
{
    line->out->count = 0;
    buffer_append(line->out, text, 1, (uint32_t)strlen(text) + 1);
    return true;
}

static phrase phrase_of_doubles(const double *numbers, uint32_t count)
{
    float floats[4];
    for (uint32_t i = 0; i < count; i++) {
        floats[i] = (float)numbers[i];
    }
    return phrase_of_numbers(floats, count);
}

double widget_first_guess(const session *work, item which, const plumb_scene_setting *setting)
{
    if (!setting->value.automatic) {
        return setting->high;
    }
    plumb_rope_def def = {.size = sizeof def};
    if (which.kind == PLUMB_ITEM_ROPE && !setting->group &&
        plumb_rope_get_def(plumb_scene_world(work->scene),
                           plumb_scene_read(work->scene)->ropes[which.index].id,
                           &def) == PLUMB_OK) {
        return strcmp(setting->key, "nodes") == 0 ? def.nodes : round(def.length * 1e3) / 1e3;
    }
    return (setting->low + setting->high) / 2;
}

static bool edit_number(const row *line)
{
    const plumb_scene_setting *setting = line->setting;
    double number = setting->value.numbers[0];
    if (setting->value.automatic || isinf(number)) {
        bool is_pressed =
            ui_button(setting->value.automatic ? "automatic" : "no limit", line->width, false);
        ui_tooltip("Click to give a number");
        number = widget_first_guess(line->work, line->which, setting);
        return is_pressed && give(line, phrase_of_doubles(&number, 1).text);
    }
    bool is_wide = setting->low > 0 && setting->high >= WIDE_RANGE * setting->low;
    double step = is_wide ? fmax(fabs(number), setting->low) / 100
                          : fmax(setting->high - setting->low, 1e-3) / PIXELS_A_RANGE;
    bool is_whole = setting->form == PLUMB_FORM_WHOLE;
    ui_next_width(line->width);
    if (!ui_number(&number, step, setting->low, setting->high, is_whole, setting->unit)) {
        return false;
    }
    return give(line,
                is_whole ? phrase_of("%.0f", number).text : phrase_of_doubles(&number, 1).text);
}

static bool edit_flag(const row *line)
{
    bool flag = line->setting->value.numbers[0] != 0;
    return ui_checkbox(&flag) && give(line, flag ? "true" : "false");
}

bool widget_vector(double numbers[3], double step, float width)
{
    bool changed = false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (axis > 0) {
            ui_same_line(0);
        }
        ui_push_id(axis);
        ui_next_width((width - 2 * GAP) / 3);
        changed |= ui_number(&numbers[axis], step, -PL_HUGE, PL_HUGE, false, "");
        ui_pop_id();
    }
    return changed;
}

static bool edit_vector(const row *line)
{
    plumb_scene_value value = line->setting->value;
    return widget_vector(value.numbers, 0.02, line->width) &&
           give(line, phrase_of_doubles(value.numbers, 3).text);
}

/* As its axis times its degrees. Unlike three angles in turn, that never locks or jumps. */
static bool edit_rotation(const row *line)
{
    const double *xyzw = line->setting->value.numbers;
    double sine = sqrt(xyzw[0] * xyzw[0] + xyzw[1] * xyzw[1] + xyzw[2] * xyzw[2]);
    double scale = sine > 0 ? 2 * atan2(sine, xyzw[3]) / (double)PL_DEGREE / sine : 0;
    double turn[3];
    for (int i = 0; i < 3; i++) {
        turn[i] = round(xyzw[i] * scale * 100) / 100 + 0.0;
    }
    if (!widget_vector(turn, 0.5, line->width)) {
        return false;
    }
    double degrees = sqrt(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2]);
    if (degrees == 0) {
        return give(line, "[0, 0, 0, 1]");
    }
    for (int i = 0; i < 3; i++) {
        turn[i] /= degrees;
    }
    return give(line, phrase_of("{axis: %s, degrees: %s}", phrase_of_doubles(turn, 3).text,
                                phrase_of_doubles(&degrees, 1).text)
                          .text);
}

static bool edit_color(const row *line)
{
    const plumb_scene_value *value = &line->setting->value;
    float rgb[3];
    for (int i = 0; i < 3; i++) {
        rgb[i] = value->automatic ? 0.7f : (float)value->numbers[i];
    }
    bool changed = ui_color(rgb);
    phrase hex = phrase_of("#%02lx%02lx%02lx", lroundf(255 * rgb[0]), lroundf(255 * rgb[1]),
                           lroundf(255 * rgb[2]));
    ui_same_line(0);
    ui_label(UI_DIM, value->automatic ? "automatic" : hex.text);
    return changed && give(line, quote_name(hex.text).text);
}

typedef struct choosing {
    const row *line;
    uint32_t kind;
    bool is_chosen;
} choosing;

static void offer(choosing *choice, const char *text)
{
    const char *present = choice->line->setting->value.text;
    if (ui_row(text, present && strcmp(present, text) == 0)) {
        choice->is_chosen = give(choice->line, quote_name(text).text);
    }
}

static void offer_item(void *context, uint32_t index)
{
    choosing *choice = context;
    offer(choice, item_name(choice->line->work, (item){choice->kind, index}));
}

static bool edit_choice(const row *line)
{
    const plumb_scene_setting *setting = line->setting;
    phrase point = phrase_of_doubles(setting->value.numbers, 3);
    ui_next_width(line->width);
    if (!ui_begin_choice(setting->value.text ? setting->value.text : point.text)) {
        return false;
    }
    choosing choice = {.line = line};
    for (uint32_t i = 0; i < setting->word_count; i++) {
        offer(&choice, setting->words[i]);
    }
    for (choice.kind = PLUMB_ITEM_FIELD; choice.kind < ITEM_KINDS; choice.kind++) {
        if (setting->links >> choice.kind & 1) {
            ui_push_id(choice.kind);
            ui_rows(item_count(line->work, choice.kind), offer_item, &choice);
            ui_pop_id();
        }
    }
    ui_end_choice();
    return choice.is_chosen;
}

/* As the file has it, for whatever has no widget of its own. */
static bool edit_text(const row *line)
{
    const plumb_scene_setting *setting = line->setting;
    phrase place = item_place(line->which, setting->group, setting->key);
    char text[LONGEST_TEXT];
    if (plumb_document_get(line->work->document, place.text, text, sizeof text) >= sizeof text) {
        ui_label(UI_DIM, "too long to show");
        return false;
    }
    bool is_all = setting->form == PLUMB_FORM_MASK && setting->value.numbers[0] == PLUMB_ALL_LAYERS;
    ui_next_width(line->width);
    const char *typed = ui_field(*text || !is_all ? text : "all");
    if (*text) {
        ui_tooltip(text);
    }
    return typed && give(line, typed);
}

bool widget_edit(const session *work, item which, const plumb_scene_setting *setting, float width,
                 buffer *out_value)
{
    row line = {work, which, setting, width, out_value};
    switch (setting->form) {
    case PLUMB_FORM_NUMBER:
    case PLUMB_FORM_WHOLE:
        return edit_number(&line);
    case PLUMB_FORM_FLAG:
        return edit_flag(&line);
    case PLUMB_FORM_VECTOR:
        return edit_vector(&line);
    case PLUMB_FORM_ROTATION:
        return edit_rotation(&line);
    case PLUMB_FORM_COLOR:
        return edit_color(&line);
    case PLUMB_FORM_WORD:
    case PLUMB_FORM_LINK:
        return edit_choice(&line);
    default:
        return edit_text(&line);
    }
}
