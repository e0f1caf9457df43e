/* What can be dragged in the 3D view. */
#include "base/vec.h"
#include "editor/panels/panels.h"

#define WHITE 0xFFFFFFFFu
#define AMBER 0xFFC861FFu
#define VIOLET 0xC9A2FFFFu

static bool is_hot(const gizmo *tool, handle_kind kind, uint32_t index)
{
    const handle *hot = tool->held.kind != HANDLE_NONE ? &tool->held : &tool->hovered;
    return hot->kind == kind && hot->index == index;
}

static void draw_dot(const lens *camera, plumb_vec3 point, float radius, uint32_t color,
                     bool is_filled)
{
    pixel at;
    if (lens_project(camera, point, &at)) {
        ui_draw_dot(at.x, at.y, radius, color, is_filled);
    }
}

static void draw_fields(const editor *tools, const lens *camera)
{
    for (item field = {PLUMB_ITEM_FIELD, 0}; field.index < item_count(tools->work, field.kind);
         field.index++) {
        if (!field_has_place(tools->work, field.index)) {
            continue;
        }
        plumb_vec3 position = field_pose(tools->work, field.index, NULL).position;
        bool is_lit =
            item_equal(field, tools->tool.selected) || item_equal(field, tools->tool.hovered.owner);
        draw_dot(camera, position, is_lit ? 9 : 7, VIOLET, false);
        draw_dot(camera, position, 1.5f, VIOLET, true);
    }
}

static void draw_arrows(const gizmo *tool, const lens *camera)
{
    static const uint32_t colors[3] = {0xF0604DFFu, 0x7ED957FFu, 0x58A6FFFFu};
    plumb_vec3 pivot;
    pixel from;
    if (!gizmo_pivot(tool, &pivot) || !lens_project(camera, pivot, &from)) {
        return;
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        bool is_lit = is_hot(tool, HANDLE_AXIS, axis);
        pixel to;
        if ((is_lit || !tool->is_dragging) &&
            lens_project(camera, gizmo_axis_tip(camera, pivot, axis), &to)) {
            ui_draw_line(from.x, from.y, to.x, to.y, is_lit ? WHITE : colors[axis], true);
        }
    }
    if (tool->is_dragging) {
        ui_draw_text(from.x + 18, from.y + 22, WHITE, phrase_of_point(pivot).text);
    }
}

static void draw_points(const gizmo *tool, const lens *camera)
{
    const plumb_vec3 *midpoints = tool->shape.midpoints.items;
    for (uint32_t i = 0; !tool->is_dragging && i < tool->shape.midpoints.count; i++) {
        if (gizmo_shows_midpoint(tool, camera, i)) {
            draw_dot(camera, midpoints[i], is_hot(tool, HANDLE_MIDPOINT, i) ? 6 : 3.5f, WHITE,
                     false);
        }
    }
    const sketch *shape = tool->is_dragging ? &tool->preview : &tool->shape;
    const plumb_vec3 *points = shape->points.items;
    for (uint32_t i = 0; i < shape->points.count; i++) {
        bool is_selected = tool->held.kind == HANDLE_MIDPOINT ? i == tool->held.index + 1
                                                              : tool->has_point && tool->point == i;
        bool is_large = is_selected || is_hot(tool, HANDLE_POINT, i);
        draw_dot(camera, points[i], is_large ? 6.5f : 4.5f, is_selected ? AMBER : WHITE, true);
    }
}

/* Names what a click would select. */
static void draw_hint(const editor *tools)
{
    const gizmo *tool = &tools->tool;
    item owner = tool->hovered.owner;
    if (tool->hovered.kind == HANDLE_ITEM && tool->held.kind == HANDLE_NONE &&
        owner.kind != PLUMB_ITEM_SCENE && owner.index < item_count(tools->work, owner.kind) &&
        !item_equal(owner, tool->selected)) {
        ui_draw_text(tool->pointer_at.x + 20, tool->pointer_at.y + 18, WHITE,
                     item_name(tools->work, owner));
    }
}

void panels_draw_handles(const editor *tools, const lens *camera)
{
    if (tools->work->rigging == RIG_NONE) {
        draw_fields(tools, camera);
        draw_arrows(&tools->tool, camera);
        draw_points(&tools->tool, camera);
    }
    draw_hint(tools);
}
