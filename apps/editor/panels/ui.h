/* The little of Dear ImGui that the panels use, for C. It keeps its state to itself, so there is
 * one interface, on the main thread. Sizes and places are in the mouse's units.
 *
 * Labels are the program's own, and name a widget. What users wrote goes in as text. */
#ifndef EDITOR_UI_H
#define EDITOR_UI_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_Window;
union SDL_Event;

typedef enum ui_tone { UI_PLAIN, UI_DIM, UI_ACCENT, UI_GOOD, UI_BAD } ui_tone;

typedef struct ui_box {
    float x, y, width, height;
} ui_box;

/* As the events so far have left them: SDL's own idea of them may be further on. */
typedef struct ui_hands {
    float x, y;
    bool has_pointer, button_held, shift_held, control_held;
} ui_hands;

/* ---- The frame. The window's OpenGL context must be current. ---- */

bool ui_open(struct SDL_Window *window, void *context);
/* Does nothing unless it is open. */
void ui_close(void);
void ui_take_event(const union SDL_Event *event);
void ui_begin_frame(const ui_hands *hands);
void ui_draw(void);
ui_box ui_screen(void);
bool ui_wants_pointer(void);
bool ui_wants_keys(void);
/* A widget is being dragged or typed in. */
bool ui_is_busy(void);

/* ---- Containers. End one only if its beginning returned true, where it returns anything. ---- */

/* Returns its height. */
float ui_begin_bar(void);
void ui_end_bar(void);
void ui_begin_panel(const char *label, ui_box box);
/* As large as what is in it, and placed by a point of itself, from (0, 0) to (1, 1). */
void ui_begin_float(const char *label, float x, float y, float pivot_x, float pivot_y,
                    bool takes_pointer);
void ui_end_panel(void);
/* Scrolls, and fills the rest of its panel. One that `follows` stays at its end as it grows. */
void ui_begin_list(const char *label);
void ui_end_list(bool follows);
bool ui_begin_menu(const char *label);
void ui_end_menu(void);
/* A button that drops a menu. */
bool ui_begin_dropdown(const char *label, float width);
/* Shown in each frame that calls it, and takes all input. */
bool ui_begin_dialog(const char *title);
/* Ends either of the two above. */
void ui_end_popup(bool closes);
bool ui_begin_choice(const char *text);
void ui_end_choice(void);
/* A heading that folds. It needs no end. */
bool ui_section(const char *label, bool starts_open);
void ui_push_id(uint32_t id);
void ui_pop_id(void);

/* Calls back for those of many rows of one height that are in sight. */
void ui_rows(uint32_t count, void (*row)(void *context, uint32_t index), void *context);

/* Before such rows: scrolls to one of them, if it is out of sight. */
void ui_reveal_row(uint32_t index);

/* ---- Layout ---- */

/* `x` is from the panel's margin; 0 is just after the last widget. */
void ui_same_line(float x);
float ui_room(void);
/* Of the next field, number or choice. */
void ui_next_width(float width);
void ui_separator(void);
void ui_tooltip(const char *text);
void ui_begin_disabled(bool is_disabled);
void ui_end_disabled(void);

/* ---- Widgets. They return whether they were used. ---- */

void ui_text(ui_tone tone, const char *text);
/* Lined up with a widget beside it. */
void ui_label(ui_tone tone, const char *text);
/* `width` 0 is the panel's. */
void ui_wrapped(ui_tone tone, const char *text, float width);
/* What stands between braces is highlighted. */
void ui_keys(const char *text);
/* A width of 0 fits the label. */
bool ui_button(const char *label, float width, bool is_lit);
bool ui_menu_item(const char *text, const char *aside, bool is_ticked, bool is_enabled);
bool ui_row(const char *text, bool is_selected);
/* Of the last widget. */
bool ui_was_double_clicked(void);
bool ui_checkbox(bool *value);
bool ui_color(float rgb[3]);
/* Dragging keeps it from `low` to `high`; typing does not, and counts when it ends. */
bool ui_number(double *value, double step, double low, double high, bool is_whole,
               const char *unit);
/* The new text once typing has ended, until the next call; or else null. */
const char *ui_field(const char *text);
/* Edits the caller's buffer, and holds the keyboard. True on Enter. */
bool ui_prompt(char *buffer, uint32_t capacity);
bool ui_escape_pressed(void);
bool ui_enter_pressed(void);
void ui_plot(const float *samples, uint32_t count, uint32_t first, float top);
void ui_progress(float share, const char *caption);

/* ---- Drawing over the scene, and under the panels. Colours are 0xRRGGBBAA. ---- */

void ui_draw_dot(float x, float y, float radius, uint32_t color, bool is_filled);
void ui_draw_line(float x, float y, float to_x, float to_y, uint32_t color, bool has_head);
void ui_draw_text(float x, float y, uint32_t color, const char *text);

#ifdef __cplusplus
}
#endif

#endif
