/* The overlays of ropes and characters. */
#include "sandbox/overlay.h"

#include "plumb/anchor.h"
#include "plumb/character.h"
#include "plumb/rope.h"
#include "sandbox/colors.h"

#define MOST_TENSION_SAMPLES 200

const char *const overlay_names[OVERLAY_COUNT] = {"states",  "gravity",  "fields", "nodes",
                                                  "anchors", "contacts", "tension"};

static const uint32_t field_color = 0x70ffe0;
static const uint32_t node_color = 0xffffff;
static const uint32_t contact_color = 0xff4fd8;
static const uint32_t path_color = 0x9fe8ff;
static const uint32_t anchor_colors[] = {[PLUMB_ANCHOR_FREE_END] = 0x9a9a9a,
                                         [PLUMB_ANCHOR_TIE] = 0x3f7bff,
                                         [PLUMB_ANCHOR_PIN] = 0xb06bff,
                                         [PLUMB_ANCHOR_GRIP] = 0x3fdc4a,
                                         [PLUMB_ANCHOR_BEND] = 0xff9a1f};
/* One for each power of ten, from 1 N. */
static const uint32_t tension_colors[] = {0x2f55ff, 0x22d8e8, 0x3fdc4a, 0xffe03a, 0xff2e1f};

typedef struct sheet {
    renderer *painter;
    const plumb_world *world;
    buffer *room; /* bytes */
    float blend;
} sheet;

static void draw(const sheet *on, plumb_vec3 from, plumb_vec3 to, uint32_t color, float width)
{
    renderer_add_stroke(on->painter, &(render_stroke){from, to, color_of(color), width});
}

static void *borrow(const sheet *on, size_t item_size, uint32_t count)
{
    on->room->count = 0;
    return buffer_extend(on->room, 1, (uint32_t)item_size * count);
}

static void draw_nodes(const sheet *on, plumb_rope_id rope)
{
    uint32_t count = 0;
    plumb_rope_read_points(on->world, rope, on->blend, NULL, 0, &count);
    plumb_vec3 *points = borrow(on, sizeof *points, count);
    if (points && !plumb_rope_read_points(on->world, rope, on->blend, points, count, &count)) {
        for (uint32_t i = 0; i < count; i++) {
            draw(on, points[i], points[i], node_color, 3);
        }
    }
}

static plumb_vec3 color_of_tension(float newtons)
{
    float decade = log10f(pl_clamp(newtons, 1, 9999));
    const uint32_t *below = &tension_colors[(int)decade];
    return v3_lerp(color_of(below[0]), color_of(below[1]), decade - floorf(decade));
}

static void draw_tension(const sheet *on, plumb_rope_id rope)
{
    plumb_rope_info info = {.size = sizeof info};
    plumb_rope_point from = {.size = sizeof from};
    if (plumb_rope_read_info(on->world, rope, &info) ||
        plumb_rope_sample(on->world, rope, 0, &from)) {
        return;
    }
    uint32_t count = pl_min_u32(info.point_count - 1, MOST_TENSION_SAMPLES);
    for (uint32_t i = 1; i <= count; i++) {
        plumb_rope_point to = {.size = sizeof to};
        plumb_rope_sample(on->world, rope, info.length * (float)i / (float)count, &to);
        plumb_vec3 color = color_of_tension((from.tension + to.tension) / 2);
        renderer_add_stroke(on->painter, &(render_stroke){from.position, to.position, color, 5});
        from = to;
    }
}

static void draw_anchors(const sheet *on, plumb_rope_id rope)
{
    uint32_t count = 0;
    plumb_rope_read_anchors(on->world, rope, NULL, 0, &count);
    plumb_anchor *anchors = borrow(on, sizeof *anchors, count);
    if (!anchors || plumb_rope_read_anchors(on->world, rope, anchors, count, &count)) {
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        draw(on, anchors[i - 1].position, anchors[i].position, path_color, 1.5f);
    }
    for (const plumb_anchor *anchor = anchors; anchor < anchors + count; anchor++) {
        bool is_bend = anchor->kind == PLUMB_ANCHOR_BEND;
        uint32_t color = is_bend && !anchor->loaded ? path_color : anchor_colors[anchor->kind];
        draw(on, anchor->position, anchor->position, color, is_bend ? 5 : 9);
    }
}

/* Each force is drawn two radii long, and two more for each power of ten above 0.1 N. */
static void draw_contacts(const sheet *on, plumb_rope_id rope)
{
    uint32_t count = 0;
    plumb_rope_def def = {.size = sizeof def};
    plumb_rope_read_contacts(on->world, rope, NULL, 0, &count);
    plumb_rope_contact *contacts = borrow(on, sizeof *contacts, count);
    if (!contacts || plumb_rope_get_def(on->world, rope, &def) ||
        plumb_rope_read_contacts(on->world, rope, contacts, count, &count)) {
        return;
    }
    for (const plumb_rope_contact *contact = contacts; contact < contacts + count; contact++) {
        float radii = 2 + 2 * log10f(pl_max(10 * v3_length(contact->force), 1));
        plumb_vec3 way = v3_unit_or(contact->force, v3_zero());
        draw(on, v3_add_scaled(contact->position, way, -def.radius),
             v3_add_scaled(contact->position, way, radii * def.radius), contact_color, 1.5f);
    }
}

static void draw_footing(const sheet *on, const plumb_scene_character *character)
{
    plumb_character_info info = {.size = sizeof info};
    if (!plumb_character_read_info(on->world, character->id, &info) && info.grounded) {
        float neck = character->shape.type == PLUMB_SHAPE_CAPSULE ? character->shape.length / 2 : 0;
        plumb_vec3 foot = v3_add_scaled(v3_add_scaled(info.position, info.up, -neck),
                                        info.ground_normal, -character->shape.radius);
        draw(on, foot, v3_add_scaled(foot, info.ground_normal, 0.5f), contact_color, 2);
        draw(on, foot, foot, contact_color, 8);
    }
}

void overlay_strokes(renderer *painter, const plumb_scene *scene, uint32_t overlays, float blend,
                     buffer *room)
{
    /* In the order that they cover each other. */
    static const struct {
        int overlay;
        void (*draw)(const sheet *on, plumb_rope_id rope);
    } layers[] = {{OVERLAY_TENSION, draw_tension},
                  {OVERLAY_CONTACTS, draw_contacts},
                  {OVERLAY_NODES, draw_nodes},
                  {OVERLAY_ANCHORS, draw_anchors}};

    const plumb_scene_contents *contents = plumb_scene_read(scene);
    const sheet on = {painter, plumb_scene_world(scene), room, blend};
    for (uint32_t i = 0; overlay_is_on(overlays, OVERLAY_FIELDS) && i < contents->field_count;
         i++) {
        overlay_field(painter, scene, i, color_of(field_color));
    }
    for (size_t layer = 0; layer < sizeof layers / sizeof *layers; layer++) {
        for (uint32_t i = 0;
             overlay_is_on(overlays, layers[layer].overlay) && i < contents->rope_count; i++) {
            layers[layer].draw(&on, contents->ropes[i].id);
        }
    }
    for (uint32_t i = 0; overlay_is_on(overlays, OVERLAY_CONTACTS) && i < contents->character_count;
         i++) {
        draw_footing(&on, &contents->characters[i]);
    }
}
