/* The overlays of gravity. */
#include "gravity/up.h"
#include "plumb/gravity.h"
#include "sandbox/colors.h"
#include "sandbox/overlay.h"

#define ARROW_CELLS 4 /* from the focus to the edge of the arrows' lattice */
#define CIRCLE_PIECES 48
#define PLANE_SIZE 8.0f
#define FULL_WIDTH 2.0f
#define FADED_WIDTH 1.0f

static const uint32_t arrow_color = 0x70ffe0;

/* Draws in a field's frame. */
typedef struct pen {
    renderer *painter;
    plumb_pose frame;
    plumb_vec3 color;
    float width;
} pen;

static void draw_line(const pen *ink, plumb_vec3 from, plumb_vec3 to)
{
    render_stroke stroke = {pose_apply(ink->frame, from), pose_apply(ink->frame, to), ink->color,
                            ink->width};
    renderer_add_stroke(ink->painter, &stroke);
}

static void draw_arc(const pen *ink, plumb_vec3 center, plumb_vec3 start, plumb_vec3 quarter,
                     int pieces)
{
    plumb_vec3 from = v3_add(center, start);
    for (int i = 1; i <= pieces; i++) {
        float angle = 2 * PL_PI * (float)i / CIRCLE_PIECES;
        plumb_vec3 to =
            v3_add_scaled(v3_add_scaled(center, start, cosf(angle)), quarter, sinf(angle));
        draw_line(ink, from, to);
        from = to;
    }
}

static void draw_level_circle(const pen *ink, float radius, float y)
{
    draw_arc(ink, v3(0, y, 0), v3(radius, 0, 0), v3(0, 0, radius), CIRCLE_PIECES);
}

static void draw_box(const pen *ink, plumb_vec3 size)
{
    for (int corner = 0; corner < 4; corner++) {
        float a = corner & 1 ? 0.5f : -0.5f;
        float b = corner & 2 ? 0.5f : -0.5f;
        draw_line(ink, v3(-size.x / 2, a * size.y, b * size.z),
                  v3(size.x / 2, a * size.y, b * size.z));
        draw_line(ink, v3(a * size.x, -size.y / 2, b * size.z),
                  v3(a * size.x, size.y / 2, b * size.z));
        draw_line(ink, v3(a * size.x, b * size.y, -size.z / 2),
                  v3(a * size.x, b * size.y, size.z / 2));
    }
}

/* A cylinder, or with round ends a capsule or a sphere. */
static void draw_rod(const pen *ink, float radius, float length, bool has_round_ends)
{
    const plumb_vec3 spokes[] = {{radius, 0, 0}, {0, 0, radius}};
    for (int end = -1; end <= 1; end += 2) {
        plumb_vec3 center = v3(0, (float)end * length / 2, 0);
        draw_level_circle(ink, radius, center.y);
        for (int i = 0; i < 2; i++) {
            plumb_vec3 side = v3_scale(spokes[i], (float)end);
            if (length > 0) {
                draw_line(ink, v3_sub(side, center), v3_add(side, center));
            }
            draw_arc(ink, center, side, v3(0, (float)end * radius, 0),
                     has_round_ends ? CIRCLE_PIECES / 2 : 0);
        }
    }
}

static void draw_volume(const pen *ink, const plumb_shape *volume)
{
    if (volume->type == PLUMB_SHAPE_BOX) {
        draw_box(ink, volume->size);
    } else if (volume->type != PLUMB_SHAPE_NONE) {
        draw_rod(ink, volume->radius, volume->type == PLUMB_SHAPE_SPHERE ? 0 : volume->length,
                 volume->type != PLUMB_SHAPE_CYLINDER);
    }
}

static void draw_polyline(const pen *ink, const plumb_field_def *def, float distance)
{
    for (uint32_t i = 0; i + 1 < def->point_count; i++) {
        plumb_vec3 edge = v3_sub(def->points[i + 1], def->points[i]);
        plumb_vec3 side = v3_scale(v3_perpendicular(edge), distance);
        if (distance > 0) {
            draw_arc(ink, v3_add_scaled(def->points[i], edge, 0.5f), side,
                     v3_cross(v3_unit_or(edge, edge), side), CIRCLE_PIECES);
        } else {
            draw_line(ink, def->points[i], def->points[i + 1]);
        }
    }
}

/* Some of the places at a distance from what the field pulls toward. */
static void draw_shell(const pen *ink, const plumb_field_def *def, float distance)
{
    switch (def->type) {
    case PLUMB_FIELD_PLANE:
        for (int i = -1; i <= 1; i++) {
            float half = PLANE_SIZE / 2;
            float at = (float)i * half;
            draw_line(ink, v3(at, distance, -half), v3(at, distance, half));
            draw_line(ink, v3(-half, distance, at), v3(half, distance, at));
        }
        break;
    case PLUMB_FIELD_SPHERE:
        draw_rod(ink, distance > 0 ? distance : 0.25f, 0, true);
        break;
    case PLUMB_FIELD_BOX:
        draw_box(ink, v3_add(def->box_size, v3_all(2 * distance)));
        break;
    case PLUMB_FIELD_LINE:
        draw_polyline(ink, def, distance);
        break;
    case PLUMB_FIELD_RING:
    case PLUMB_FIELD_DISC:
        draw_level_circle(ink, def->radius + distance, 0);
        if (distance > 0) {
            draw_level_circle(ink, def->radius, distance);
            draw_level_circle(ink, def->radius, -distance);
        }
        break;
    default:
        break;
    }
}

static void draw_arrow(const pen *ink, plumb_vec3 direction)
{
    plumb_vec3 tip = v3_unit_or(direction, direction);
    plumb_vec3 barb = v3_scale(v3_perpendicular(tip), 0.15f);
    draw_line(ink, v3_zero(), tip);
    for (int i = 0; i < 4; i++, barb = v3_cross(tip, barb)) {
        draw_line(ink, tip, v3_add_scaled(barb, tip, 0.7f));
    }
}

void overlay_field(renderer *painter, const plumb_scene *scene, uint32_t index, plumb_vec3 color)
{
    plumb_field_def def = {.size = sizeof def};
    if (plumb_field_get_def(plumb_scene_world(scene), plumb_scene_read(scene)->fields[index].id,
                            &def)) {
        return;
    }
    pen ink = {painter, pose_of(def.position, quat_normalize(def.rotation)),
               v3_scale(color, def.enabled ? 1 : 0.5f), FULL_WIDTH};
    if (def.frame.bits) {
        const plumb_host *host = plumb_scene_host(scene);
        plumb_body_state carrier;
        host->read_states(host->context, &def.frame, 1, &carrier);
        ink.frame = pose_mul(carrier.pose, ink.frame);
    }
    if (def.type == PLUMB_FIELD_UNIFORM) {
        draw_arrow(&ink, v3_scale(def.direction, def.strength));
    }
    draw_volume(&ink, &def.volume);
    draw_shell(&ink, &def, 0);

    /* Inside a box, the inner two are depths. */
    float inward = def.type == PLUMB_FIELD_BOX ? -1 : 1;
    const float ranges[] = {def.inner, def.outer, def.inner_falloff, def.outer_falloff};
    for (int i = 0; i < 4; i++) {
        ink.width = i < 2 ? FULL_WIDTH : FADED_WIDTH;
        if (ranges[i] > 0 && isfinite(ranges[i])) {
            draw_shell(&ink, &def, i % 2 ? ranges[i] : inward * ranges[i]);
        }
    }
}

/* Arrows shrink toward the lattice's edge and near the eye, so that none pops in. */
static render_instance arrow_at(const plumb_scene *scene, const render_view *view, plumb_vec3 place,
                                float spacing)
{
    plumb_vec3 gravity = v3_zero();
    plumb_gravity_at(plumb_scene_world(scene), &place, &gravity, NULL);
    float from_edge = ARROW_CELLS - v3_distance(place, view->focus) / spacing;
    float from_eye = v3_distance(place, view->eye.position) / spacing - 1;
    float strength = pl_min(sqrtf(v3_length(gravity) / 9.81f), 1.5f);
    plumb_quat rotation =
        pl_turn_toward(v3(0, 1, 0), v3_unit_or(gravity, v3(0, 1, 0)), v3(0, 0, 1), PL_PI);
    return (render_instance){.pose = pose_of(place, rotation),
                             .color = color_of(arrow_color),
                             .scale = 0.33f * spacing * strength *
                                      pl_clamp(pl_min(from_edge, from_eye), 0, 1)};
}

/* The lattice is fixed in the world, and as fine as suits the view. */
void overlay_gravity(renderer *painter, const plumb_scene *scene, const render_view *view,
                     uint32_t arrow_model)
{
    float range = pl_max(v3_distance(view->eye.position, view->focus), 1);
    float wanted = 2.2f * range * tanf(view->field_of_view / 2) / ARROW_CELLS;
    float spacing = exp2f(roundf(2 * log2f(wanted)) / 2);
    plumb_vec3 middle = v3(roundf(view->focus.x / spacing), roundf(view->focus.y / spacing),
                           roundf(view->focus.z / spacing));
    for (int x = -ARROW_CELLS; x <= ARROW_CELLS; x++) {
        for (int y = -ARROW_CELLS; y <= ARROW_CELLS; y++) {
            for (int z = -ARROW_CELLS; z <= ARROW_CELLS; z++) {
                plumb_vec3 cell =
                    v3_add(middle, v3((float)x + .5f, (float)y + .5f, (float)z + .5f));
                render_instance arrow = arrow_at(scene, view, v3_scale(cell, spacing), spacing);
                if (arrow.scale > 0.01f * spacing) {
                    renderer_add_instance(painter, arrow_model, &arrow);
                }
            }
        }
    }
}
