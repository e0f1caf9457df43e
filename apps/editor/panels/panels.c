#include "editor/panels/panels.h"

#include "base/scalar.h"

#define LEFT_WIDTH 230.0f
#define RIGHT_WIDTH 350.0f
#define BOTTOM_HEIGHT 118.0f
#define TIMINGS_WIDTH 320.0f
#define ROOMY_HEIGHT 560.0f /* a lower window does without the bottom panels */

static ui_box show_docked(editor *tools)
{
    ui_box screen = ui_screen();
    float top = panels_bar(tools);
    float height = screen.height - top;
    float left = pl_min(LEFT_WIDTH, 0.3f * screen.width);
    float right = pl_min(RIGHT_WIDTH, 0.35f * screen.width);
    float bottom = screen.height < ROOMY_HEIGHT ? 0 : BOTTOM_HEIGHT;
    ui_box scene = {left, top, screen.width - left - right, height - bottom};

    ui_begin_panel("left", (ui_box){0, top, left, height});
    panels_workflow(tools);
    panels_outline(tools);
    ui_end_panel();

    gizmo_refresh(&tools->tool, tools->work);
    ui_begin_panel("inspector", (ui_box){screen.width - right, top, right, height});
    panels_inspector(tools);
    ui_end_panel();

    if (bottom > 0) {
        float timings = pl_min(TIMINGS_WIDTH, scene.width / 2);
        float y = screen.height - bottom;
        ui_begin_panel("events", (ui_box){left, y, scene.width - timings, bottom});
        panels_events(tools);
        ui_end_panel();
        ui_begin_panel("timings", (ui_box){left + scene.width - timings, y, timings, bottom});
        panels_timings(tools);
        ui_end_panel();
    }
    return scene;
}

ui_box panels_show(editor *tools)
{
    ui_box scene = ui_screen();
    if (tools->is_open) {
        scene = show_docked(tools);
    } else {
        panels_corner(tools);
    }
    /* A change that the inspector began ends when its widget is let go. */
    if (!ui_is_busy() && !tools->tool.is_dragging) {
        (void)session_commit(tools->work);
    }
    panels_dialogs(tools);
    if (tools->notice_seconds > 0) {
        ui_begin_float("notice", scene.x + scene.width / 2, scene.y + 56, 0.5f, 0, false);
        ui_wrapped(tools->work->news.is_problem ? UI_BAD : UI_PLAIN, tools->work->news.text,
                   pl_min(scene.width - 60, 560));
        ui_end_panel();
    }
    return scene;
}
