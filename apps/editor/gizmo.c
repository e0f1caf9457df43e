#include "editor/gizmo.h"

#include "base/vec.h"

/* In pixels. */
#define HANDLE_REACH 10.0f
#define AXIS_LENGTH 70.0f
#define DRAG_THRESHOLD 4.0f

#define LIFT 1.1f /* of a point that is put on a surface, in rope radii */

static plumb_vec3 axis_of(uint32_t axis)
{
    return v3((float)(axis == 0), (float)(axis == 1), (float)(axis == 2));
}

static plumb_vec3 point_in(const buffer *points, uint32_t index)
{
    return ((const plumb_vec3 *)points->items)[index];
}

static float pixels_between(pixel a, pixel b) { return hypotf(a.x - b.x, a.y - b.y); }

static float pixels_to(const lens *camera, pixel at, plumb_vec3 point)
{
    pixel seen;
    return lens_project(camera, point, &seen) ? pixels_between(at, seen) : INFINITY;
}

/* ---- The selection ---- */

void gizmo_select(gizmo *tool, item which)
{
    tool->selected = which;
    tool->has_point = false;
}

void gizmo_refresh(gizmo *tool, const session *work)
{
    if (tool->selected.index >= item_count(work, tool->selected.kind)) {
        gizmo_select(tool, (item){0});
    }
    if (!tool->is_dragging) {
        sketch_read(&tool->shape, work, tool->selected);
        tool->has_point = tool->has_point && tool->point < tool->shape.points.count;
    }
}

static void let_go(gizmo *tool)
{
    tool->held = (handle){0};
    tool->is_dragging = false;
    tool->offset = v3_zero();
}

bool gizmo_back_out(gizmo *tool, session *work)
{
    if (tool->held.kind != HANDLE_NONE) {
        session_cancel(work);
        let_go(tool);
    } else if (tool->has_point) {
        tool->has_point = false;
    } else if (tool->selected.kind != PLUMB_ITEM_SCENE) {
        gizmo_select(tool, (item){0});
    } else {
        return false;
    }
    return true;
}

void gizmo_delete(gizmo *tool, session *work)
{
    if (tool->held.kind != HANDLE_NONE) {
        return;
    }
    gizmo_refresh(tool, work);
    if (tool->has_point) {
        /* Its neighbour takes over, so that a second press does not delete the whole rope. */
        bool is_gone = sketch_delete(&tool->shape, work, tool->point);
        tool->point -= is_gone && tool->point > 0;
    } else if (item_delete(work, tool->selected)) {
        gizmo_select(tool, (item){0});
    }
    gizmo_refresh(tool, work);
}

void gizmo_free(gizmo *tool)
{
    sketch_free(&tool->shape);
    sketch_free(&tool->preview);
}

/* ---- What is under the pointer ---- */

static plumb_vec3 resting_pivot(const gizmo *tool)
{
    if (tool->held.kind == HANDLE_MIDPOINT) {
        return point_in(&tool->shape.midpoints, tool->held.index);
    }
    return tool->has_point ? point_in(&tool->shape.points, tool->point) : tool->shape.origin;
}

bool gizmo_pivot(const gizmo *tool, plumb_vec3 *out_pivot)
{
    if (tool->shape.has_origin) {
        *out_pivot = v3_add(resting_pivot(tool), tool->offset);
    }
    return tool->shape.has_origin;
}

plumb_vec3 gizmo_axis_tip(const lens *camera, plumb_vec3 pivot, uint32_t axis)
{
    return v3_add_scaled(pivot, axis_of(axis), AXIS_LENGTH * lens_pixel_size(camera, pivot));
}

bool gizmo_shows_midpoint(const gizmo *tool, const lens *camera, uint32_t index)
{
    pixel from;
    return lens_project(camera, point_in(&tool->shape.points, index), &from) &&
           pixels_to(camera, from, point_in(&tool->shape.points, index + 1)) > 4 * HANDLE_REACH;
}

typedef struct search {
    const lens *camera;
    pixel at;
    handle best;
    float distance;
} search;

static void offer(search *look, plumb_vec3 point, handle candidate)
{
    float distance = pixels_to(look->camera, look->at, point);
    if (distance < look->distance) {
        look->distance = distance;
        look->best = candidate;
    }
}

static item item_of_body(const session *work, plumb_body_id body)
{
    const plumb_scene_contents *contents = plumb_scene_read(work->scene);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        if (contents->characters[i].body.bits == body.bits) {
            return (item){PLUMB_ITEM_CHARACTER, i};
        }
    }
    for (uint32_t i = 0; i < contents->body_count; i++) {
        if (contents->bodies[i].id.bits == body.bits) {
            return (item){PLUMB_ITEM_BODY, i};
        }
    }
    return (item){0};
}

/* Of the selection and of fields. Points win over the arrows that pass by them. */
static handle find_marker(const gizmo *tool, const session *work, const lens *camera, pixel at)
{
    search look = {camera, at, {0}, HANDLE_REACH};
    for (uint32_t i = 0; i < tool->shape.points.count; i++) {
        offer(&look, point_in(&tool->shape.points, i), (handle){HANDLE_POINT, i, tool->selected});
    }
    for (uint32_t i = 0; i < tool->shape.midpoints.count; i++) {
        if (gizmo_shows_midpoint(tool, camera, i)) {
            offer(&look, point_in(&tool->shape.midpoints, i),
                  (handle){HANDLE_MIDPOINT, i, tool->selected});
        }
    }
    for (uint32_t i = 0; i < item_count(work, PLUMB_ITEM_FIELD); i++) {
        if (field_has_place(work, i)) {
            offer(&look, field_pose(work, i, NULL).position,
                  (handle){HANDLE_ITEM, 0, {PLUMB_ITEM_FIELD, i}});
        }
    }
    plumb_vec3 pivot;
    bool has_arrows = look.best.kind == HANDLE_NONE && gizmo_pivot(tool, &pivot);
    for (uint32_t axis = 0; has_arrows && axis < 3; axis++) {
        for (int step = 2; step <= 8; step++) {
            offer(&look, v3_lerp(pivot, gizmo_axis_tip(camera, pivot, axis), (float)step / 8),
                  (handle){HANDLE_AXIS, axis, tool->selected});
        }
    }
    return look.best;
}

/* Small things win over the large ones that they lie in front of, or behind. */
static handle find_handle(const gizmo *tool, const session *work, const lens *camera, pixel at)
{
    handle marker = work->rigging == RIG_NONE ? find_marker(tool, work, camera, at) : (handle){0};
    rope_pick rope;
    plumb_hit hit;
    if (marker.kind != HANDLE_NONE) {
        return marker;
    }
    if (pick_rope(work->scene, camera, at, &rope)) {
        return (handle){HANDLE_ITEM, 0, {PLUMB_ITEM_ROPE, rope.index}};
    }
    if (pick_surface(work->scene, lens_ray(camera, at), (plumb_body_id){0}, &hit)) {
        return (handle){HANDLE_ITEM, 0, item_of_body(work, hit.body)};
    }
    return (handle){0};
}

/* ---- Dragging ---- */

static bool stick_to_surface(const gizmo *tool, const session *work, sightline ray,
                             plumb_vec3 *out_point)
{
    plumb_hit hit;
    plumb_scene_setting radius;
    if (!pick_surface(work->scene, ray, (plumb_body_id){0}, &hit)) {
        return false;
    }
    bool is_rope = tool->selected.kind == PLUMB_ITEM_ROPE &&
                   item_find_setting(work, tool->selected, "radius", &radius);
    *out_point = v3_add_scaled(hit.position, hit.normal,
                               is_rope ? LIFT * (float)radius.value.numbers[0] : 0);
    return true;
}

/* Where the pointer is, on the plane through the pivot that faces the eye, or on the held axis. */
static bool locate(const gizmo *tool, const lens *camera, pixel at, plumb_vec3 *out_point)
{
    plumb_vec3 pivot = resting_pivot(tool);
    plumb_vec3 facing = quat_rotate(camera->eye.rotation, v3(0, 0, 1));
    if (tool->held.kind != HANDLE_AXIS) {
        return ray_meets_plane(lens_ray(camera, at), pivot, facing, out_point);
    }
    plumb_vec3 axis = axis_of(tool->held.index);
    facing = v3_unit_or(v3_flatten(v3_sub(camera->eye.position, pivot), axis), facing);
    plumb_vec3 point;
    if (!ray_meets_plane(lens_ray(camera, at), pivot, facing, &point)) {
        return false;
    }
    *out_point = v3_add_scaled(pivot, axis, v3_dot(v3_sub(point, pivot), axis));
    return true;
}

static void show_drag(gizmo *tool, session *work)
{
    sketch *preview = &tool->preview;
    bool is_new = tool->held.kind == HANDLE_MIDPOINT;
    preview->is_smooth = tool->shape.is_smooth;
    preview->points.count = 0;
    for (uint32_t i = 0; i < tool->shape.points.count; i++) {
        bool moves = !is_new && (!tool->has_point || i == tool->point);
        plumb_vec3 point = v3_add_scaled(point_in(&tool->shape.points, i), tool->offset, moves);
        buffer_append(&preview->points, &point, sizeof point, 1);
        if (is_new && i == tool->held.index && gizmo_pivot(tool, &point)) {
            buffer_append(&preview->points, &point, sizeof point, 1);
        }
    }
    sketch_trace(preview);
    if (!is_new && !tool->has_point && tool->selected.kind != PLUMB_ITEM_ROPE) {
        sketch_preview_origin(&tool->shape, work, v3_add(tool->shape.origin, tool->offset));
    }
}

/* The file says how things start, so they are placed with the scene at its start. */
static void start_drag(gizmo *tool, session *work, const lens *camera)
{
    work->paused = true;
    if (plumb_scene_read(work->scene)->steps > 0) {
        (void)session_restart(work);
        gizmo_refresh(tool, work);
    }
    tool->is_dragging =
        tool->shape.has_origin && locate(tool, camera, tool->pressed_at, &tool->grip);
    if (tool->is_dragging) {
        session_begin(work, tool->held.kind == HANDLE_MIDPOINT ? "adding a point" : "the move");
    } else {
        let_go(tool);
    }
}

static void drag(gizmo *tool, session *work, const lens *camera, pointer mouse)
{
    bool is_point = tool->held.kind == HANDLE_POINT || tool->held.kind == HANDLE_MIDPOINT;
    plumb_vec3 point;
    if (is_point && mouse.sticks &&
        stick_to_surface(tool, work, lens_ray(camera, mouse.at), &point)) {
        tool->offset = v3_sub(point, resting_pivot(tool));
    } else if (locate(tool, camera, mouse.at, &point)) {
        tool->offset = v3_sub(point, tool->grip);
    }
    show_drag(tool, work);
}

static void add_point(gizmo *tool, session *work, uint32_t index, plumb_vec3 point)
{
    if (sketch_insert(&tool->shape, work, index, point)) {
        work->paused = true;
        tool->has_point = true;
        tool->point = index;
    }
}

static void release(gizmo *tool, session *work)
{
    plumb_vec3 pivot;
    if (tool->held.kind == HANDLE_MIDPOINT && gizmo_pivot(tool, &pivot)) {
        add_point(tool, work, tool->held.index + 1, pivot);
    } else if (tool->is_dragging) {
        sketch_move(&tool->shape, work, tool->has_point ? tool->point : SKETCH_WHOLE, tool->offset);
        (void)session_commit(work);
    } else if (tool->held.kind == HANDLE_ITEM || tool->held.kind == HANDLE_NONE) {
        gizmo_select(tool, tool->held.owner);
    }
    let_go(tool);
}

/* After the selected point, or the last: on the surface there, or else as far off as that point. */
static void extend(gizmo *tool, session *work, const lens *camera, pixel at)
{
    tool->point = tool->has_point ? tool->point : tool->shape.points.count - 1;
    tool->has_point = true;
    plumb_vec3 point;
    if (stick_to_surface(tool, work, lens_ray(camera, at), &point) ||
        locate(tool, camera, at, &point)) {
        add_point(tool, work, tool->point + 1, point);
    }
}

/* Scenery fills the view, so a drag on it turns the view, even once it is selected. */
static bool can_drag(const gizmo *tool, const session *work, const lens *camera)
{
    item owner = tool->held.owner;
    if (tool->held.kind != HANDLE_ITEM || owner.kind == PLUMB_ITEM_FIELD) {
        return tool->held.kind != HANDLE_NONE;
    }
    if (!item_equal(owner, tool->selected) || !tool->shape.has_origin ||
        work->rigging != RIG_NONE) {
        return false;
    }
    if (owner.kind != PLUMB_ITEM_BODY) {
        return true;
    }
    const plumb_host *host = plumb_scene_host(work->scene);
    plumb_body_traits traits;
    host->read_traits(host->context, &plumb_scene_read(work->scene)->bodies[owner.index].id, 1,
                      &traits);
    return v3_largest(bounds_size(traits.bounds)) <
           camera->height * lens_pixel_size(camera, bounds_center(traits.bounds));
}

static void press(gizmo *tool, session *work, const lens *camera, pointer mouse)
{
    tool->pressed_at = mouse.at;
    if (mouse.extends && tool->shape.points.count > 0 && work->rigging == RIG_NONE) {
        extend(tool, work, camera, mouse.at);
        return;
    }
    tool->held = tool->hovered.kind == HANDLE_NONE ? (handle){.kind = HANDLE_ITEM} : tool->hovered;
    if (tool->held.kind == HANDLE_POINT) {
        tool->has_point = true;
        tool->point = tool->held.index;
    }
}

bool gizmo_update(gizmo *tool, session *work, const lens *camera, pointer mouse)
{
    tool->pointer_at = mouse.at;
    if (tool->is_dragging && !work->edit.is_open) {
        let_go(tool); /* an undo, say, has ended its edit */
    }
    gizmo_refresh(tool, work);
    if (tool->held.kind == HANDLE_MIDPOINT && tool->held.index >= tool->shape.midpoints.count) {
        let_go(tool);
    }
    if (tool->held.kind == HANDLE_NONE) {
        tool->hovered = mouse.is_inside ? find_handle(tool, work, camera, mouse.at) : (handle){0};
        if (mouse.pressed && mouse.is_inside) {
            press(tool, work, camera, mouse);
        }
    }
    if (tool->held.kind != HANDLE_NONE && !tool->is_dragging &&
        pixels_between(mouse.at, tool->pressed_at) > DRAG_THRESHOLD) {
        if (!can_drag(tool, work, camera)) {
            let_go(tool);
            return false;
        }
        if (tool->held.kind == HANDLE_ITEM) {
            gizmo_select(tool, tool->held.owner);
            gizmo_refresh(tool, work);
        }
        start_drag(tool, work, camera);
    }
    if (tool->is_dragging) {
        drag(tool, work, camera, mouse);
    }
    bool has_pointer = tool->held.kind != HANDLE_NONE;
    if (has_pointer && !mouse.is_down) {
        release(tool, work);
    }
    gizmo_refresh(tool, work);
    return has_pointer;
}
