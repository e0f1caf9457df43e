/* Questions that need an answer before anything else. */
#include "base/scalar.h"
#include "editor/panels/panels.h"

#define BUTTON_WIDTH 120.0f

static float text_width(void) { return pl_min(420, ui_screen().width - 50); }

static void ask(editor *tools)
{
    static const struct {
        const char *title, *text, *yes, *no;
    } questions[] = {
        [QUESTION_SAVE_FIRST] = {"Unsaved changes", "This scene has changes that are not saved.",
                                 "Save", "Don't save"},
        [QUESTION_OVERWRITE] = {"Overwrite the file?",
                                "The file holds something that the editor has not read. Saving "
                                "would destroy that.",
                                "Overwrite", NULL},
        [QUESTION_RELOAD] = {"The file has changed",
                             "Another program has changed the file, and you have changes here "
                             "that are not saved. After a reload, Undo brings yours back.",
                             "Reload", NULL}};
    question asked = tools->guard.asking;
    if (!ui_begin_dialog(questions[asked].title)) {
        return;
    }
    ui_wrapped(UI_ACCENT,
               asked == QUESTION_OVERWRITE ? tools->guard.destination
                                           : plumb_document_path(tools->work->document),
               text_width());
    ui_wrapped(UI_PLAIN, questions[asked].text, text_width());
    ui_separator();
    float width = pl_min(BUTTON_WIDTH, text_width() / 3 - 4);
    bool is_safe = asked == QUESTION_SAVE_FIRST;
    bool yes = ui_button(questions[asked].yes, width, is_safe) || (is_safe && ui_enter_pressed());
    ui_same_line(0);
    bool no = false;
    if (questions[asked].no) {
        no = ui_button(questions[asked].no, width, false);
        ui_same_line(0);
    }
    bool cancel = ui_button(asked == QUESTION_RELOAD ? "Keep mine" : "Cancel", width, false) ||
                  ui_escape_pressed();
    ui_end_popup(yes || no || cancel);
    if (yes || no || cancel) {
        keeper_answer(&tools->guard, tools->work,
                      yes  ? ANSWER_YES
                      : no ? ANSWER_NO
                           : ANSWER_CANCEL);
    }
}

static void ask_path(editor *tools)
{
    bool is_save = tools->prompting == PROMPT_SAVE;
    if (!ui_begin_dialog(is_save ? "Save the scene as" : "Open a scene")) {
        return;
    }
    ui_next_width(text_width());
    bool accepted = ui_prompt(tools->typed_path, sizeof tools->typed_path);
    accepted |= ui_button(is_save ? "Save" : "Open", BUTTON_WIDTH, true);
    ui_same_line(0);
    bool ended = ui_button("Cancel", BUTTON_WIDTH, false) || ui_escape_pressed() || accepted;
    ui_end_popup(ended);
    tools->prompting = ended ? PROMPT_NONE : tools->prompting;
    if (accepted) {
        (is_save ? keeper_save : keeper_open)(&tools->guard, tools->work, tools->typed_path);
    }
}

void panels_dialogs(editor *tools)
{
    if (tools->guard.asking != QUESTION_NONE) {
        ask(tools);
    } else if (tools->prompting != PROMPT_NONE) {
        ask_path(tools);
    }
}
