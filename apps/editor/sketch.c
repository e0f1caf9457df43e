#include "editor/sketch.h"

#include <string.h>

#include "base/vec.h"
#include "plumb/gravity.h"
#include "plumb/rope.h"

enum { CURVE_POINTS_A_SPAN = 24 };

static plumb_vec3 vector_of(const plumb_scene_value *value)
{
    return v3((float)value->numbers[0], (float)value->numbers[1], (float)value->numbers[2]);
}

static plumb_field_def def_of_field(const session *work, uint32_t index)
{
    plumb_field_def def = {.size = sizeof def};
    (void)plumb_field_get_def(plumb_scene_world(work->scene),
                              plumb_scene_read(work->scene)->fields[index].id, &def);
    return def;
}

bool field_has_place(const session *work, uint32_t index)
{
    plumb_field_def def = def_of_field(work, index);
    return def.type != PLUMB_FIELD_UNIFORM || def.volume.type != PLUMB_SHAPE_NONE;
}

plumb_pose field_pose(const session *work, uint32_t index, plumb_pose *out_frame)
{
    plumb_field_def def = def_of_field(work, index);
    const plumb_host *host = plumb_scene_host(work->scene);
    plumb_body_state frame;
    host->read_states(host->context, &def.frame, 1, &frame);
    if (out_frame) {
        *out_frame = frame.pose;
    }
    return pose_mul(frame.pose, pose_of(def.position, def.rotation));
}

static void take_points(sketch *shape, const plumb_scene_setting *setting)
{
    plumb_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < setting->value.point_count; i++) {
        plumb_vec3 point = pose_apply(shape->point_frame, setting->value.points[i]);
        buffer_append(&shape->points, &point, sizeof point, 1);
        bounds = bounds_include(bounds, point);
    }
    shape->points_key = setting->key;
    if (!shape->has_origin) {
        shape->has_origin = true;
        shape->origin = bounds_center(bounds);
    }
}

void sketch_read(sketch *shape, const session *work, item subject)
{
    shape->subject = subject;
    shape->points.count = 0;
    shape->origin_frame = shape->point_frame = pose_identity();
    if (subject.kind == PLUMB_ITEM_FIELD) {
        shape->point_frame = field_pose(work, subject.index, &shape->origin_frame);
    }
    plumb_scene_setting setting;
    shape->has_origin = item_find_setting(work, subject, "position", &setting);
    if (shape->has_origin) {
        shape->origin = pose_apply(shape->origin_frame, vector_of(&setting.value));
    }
    shape->is_smooth = item_find_setting(work, subject, "curve", &setting) &&
                       strcmp(setting.value.text, "spline") == 0;
    if (item_find_setting(work, subject, "path", &setting) ||
        item_find_setting(work, subject, "points", &setting)) {
        take_points(shape, &setting);
    }
    sketch_trace(shape);
}

/* A rope is made in a world with nothing in it, so that the curve is the library's own. */
static bool trace_spline(sketch *shape)
{
    plumb_world_def world;
    (void)plumb_world_def_init(&world, sizeof world);
    world.threads = 1;
    plumb_rope_def def;
    (void)plumb_rope_def_init(&def, sizeof def);
    def.path = shape->points.items;
    def.path_count = shape->points.count;
    def.curve = PLUMB_CURVE_SPLINE;
    def.nodes = pl_min_u32(CURVE_POINTS_A_SPAN * def.path_count, PLUMB_MAX_ROPE_NODES);
    plumb_rope_id rope = {0};
    if ((!shape->scratch && plumb_world_create(&world, &shape->scratch, NULL) != PLUMB_OK) ||
        plumb_rope_create(shape->scratch, &def, &rope) != PLUMB_OK) {
        return false;
    }
    plumb_vec3 *curve = buffer_extend(&shape->curve, sizeof *curve, def.nodes);
    uint32_t total = 0;
    if (curve) {
        (void)plumb_rope_read_points(shape->scratch, rope, 1, curve, def.nodes, &total);
        shape->curve.count = pl_min_u32(total, def.nodes);
    }
    (void)plumb_rope_destroy(shape->scratch, rope);
    return shape->curve.count >= 2;
}

void sketch_trace(sketch *shape)
{
    const plumb_vec3 *points = shape->points.items;
    uint32_t count = shape->points.count;
    bool is_curved = shape->is_smooth && count > 2;
    if (is_curved && shape->traced.count == count &&
        memcmp(shape->traced.items, points, count * sizeof *points) == 0) {
        return;
    }
    shape->curve.count = shape->midpoints.count = shape->traced.count = 0;
    is_curved = is_curved && trace_spline(shape);
    if (is_curved) {
        buffer_append(&shape->traced, points, sizeof *points, count);
    }
    if (!is_curved && count > 0) {
        buffer_append(&shape->curve, points, sizeof *points, count);
    }
    const plumb_vec3 *curve = shape->curve.items;
    float spacing = is_curved ? v3_distance(curve[0], curve[1]) : 0;
    for (uint32_t i = 1, from = 0; i < shape->points.count; i++) {
        uint32_t to = from;
        while (is_curved && to + 1 < shape->curve.count &&
               v3_distance(curve[to], points[i]) > 0.75f * spacing) {
            to++;
        }
        plumb_vec3 middle =
            is_curved ? curve[(from + to) / 2] : v3_lerp(points[i - 1], points[i], 0.5f);
        buffer_append(&shape->midpoints, &middle, sizeof middle, 1);
        from = to;
    }
}

void sketch_free(sketch *shape)
{
    buffer_free(&shape->points);
    buffer_free(&shape->curve);
    buffer_free(&shape->traced);
    buffer_free(&shape->midpoints);
    plumb_world_destroy(shape->scratch);
    *shape = (sketch){0};
}

/* ---- Edits ---- */

static phrase place_of_point(item subject, const char *key, uint32_t index)
{
    return phrase_of("%s/%lu", item_place(subject, NULL, key).text, (unsigned long)index);
}

static void set_point(const sketch *shape, session *work, uint32_t index, plumb_vec3 point)
{
    session_set(work, place_of_point(shape->subject, shape->points_key, index).text,
                phrase_of_point(pose_unapply(shape->point_frame, point)).text);
}

void sketch_preview_origin(const sketch *shape, session *work, plumb_vec3 origin)
{
    session_begin(work, "the move");
    phrase value = phrase_of_point(pose_unapply(shape->origin_frame, origin));
    work->edit.is_live |=
        plumb_scene_change_setting(work->scene, shape->subject.kind, shape->subject.index, NULL,
                                   "position", value.text, NULL) == PLUMB_OK;
}

static bool links_to(const session *work, item rope, const char *key, const char *name)
{
    plumb_scene_setting link;
    return item_find_setting(work, rope, key, &link) && link.value.text &&
           strcmp(link.value.text, name) == 0;
}

static void carry_rope_ends(session *work, const char *body, plumb_vec3 offset)
{
    for (item rope = {PLUMB_ITEM_ROPE, 0}; rope.index < item_count(work, rope.kind); rope.index++) {
        plumb_scene_setting path;
        for (int end = 0; end < 2 && item_find_setting(work, rope, "path", &path); end++) {
            uint32_t index = end ? path.value.point_count - 1 : 0;
            if (links_to(work, rope, end ? "end" : "start", body)) {
                session_set(work, place_of_point(rope, path.key, index).text,
                            phrase_of_point(v3_add(path.value.points[index], offset)).text);
            }
        }
    }
}

/* The list is set as a whole, so that a long path is one change to the text. */
static void shift_points(const sketch *shape, session *work, plumb_vec3 offset)
{
    const plumb_vec3 *points = shape->points.items;
    buffer text = {0};
    for (uint32_t i = 0; i < shape->points.count; i++) {
        phrase point =
            phrase_of("%c%s", i ? ',' : '[', phrase_of_point(v3_add(points[i], offset)).text);
        buffer_append(&text, point.text, 1, (uint32_t)strlen(point.text));
    }
    buffer_append(&text, "]", 1, 2);
    session_set(work, item_place(shape->subject, NULL, shape->points_key).text,
                text.failed ? NULL : text.items);
    buffer_free(&text);
}

void sketch_move(const sketch *shape, session *work, uint32_t index, plumb_vec3 offset)
{
    item subject = shape->subject;
    session_begin(work, "the move");
    item_spell_out(work, subject.kind);
    if (index != SKETCH_WHOLE) {
        const plumb_vec3 *points = shape->points.items;
        set_point(shape, work, index, v3_add(points[index], offset));
    } else if (subject.kind == PLUMB_ITEM_ROPE) {
        shift_points(shape, work, offset);
    } else {
        plumb_vec3 origin = pose_unapply(shape->origin_frame, v3_add(shape->origin, offset));
        session_set(work, item_place(subject, NULL, "position").text, phrase_of_point(origin).text);
        if (subject.kind != PLUMB_ITEM_FIELD) {
            carry_rope_ends(work, item_name(work, subject), offset);
        }
    }
}

bool sketch_insert(const sketch *shape, session *work, uint32_t index, plumb_vec3 point)
{
    session_begin(work, "adding a point");
    session_insert(work, item_place(shape->subject, NULL, shape->points_key).text, index,
                   phrase_of_point(pose_unapply(shape->point_frame, point)).text);
    return session_commit(work);
}

bool sketch_delete(const sketch *shape, session *work, uint32_t index)
{
    if (shape->points.count <= 2) {
        return session_complain(work, "A line needs two points at least");
    }
    session_begin(work, "deleting a point");
    session_remove(work, place_of_point(shape->subject, shape->points_key, index).text);
    return session_commit(work);
}
