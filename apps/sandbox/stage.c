#include "sandbox/stage.h"

#include "base/check.h"
#include "base/vec.h"
#include "plumb/body.h"
#include "plumb/rope.h"
#include "sandbox/colors.h"
#include "sandbox/figure.h"
#include "sandbox/models.h"

#define PALETTE_SIZE 6

/* Scenery is quiet, so that what moves stands out. */
static const uint32_t static_colors[PALETTE_SIZE] = {0x7fa878, 0xb9b2a4, 0x8f9db3,
                                                     0xc0a98a, 0x9fb0a8, 0xa99db0};
static const uint32_t kinematic_colors[PALETTE_SIZE] = {0x4fa3c7, 0x56b8a6, 0x6f8fd6,
                                                        0x8b7fd1, 0x5bb3d9, 0x62a88a};
static const uint32_t dynamic_colors[PALETTE_SIZE] = {0xe0a458, 0xd9744f, 0x5fa8d3,
                                                      0xe8c766, 0xc98a52, 0xb583c9};
/* What a material looks like when the scene does not say. */
static const uint32_t finish_colors[PLUMB_FINISH_CLOTH + 1] = {
    [PLUMB_FINISH_PLANKS] = 0xc39a68, [PLUMB_FINISH_WOOD] = 0x9a6a3e,
    [PLUMB_FINISH_METAL] = 0x7d838c,  [PLUMB_FINISH_STONE] = 0xa8a398,
    [PLUMB_FINISH_GRASS] = 0x68a04e,  [PLUMB_FINISH_WATER] = 0x17709f,
    [PLUMB_FINISH_CRATE] = 0xd9a25f,  [PLUMB_FINISH_CLOTH] = 0xf0e8d4};
static const uint32_t rope_colors[PALETTE_SIZE] = {0xf2dcae, 0xf0604d, 0xffc94a,
                                                   0x58c4e8, 0xf4f1ea, 0xff9142};
static const uint32_t activity_colors[] = {[PLUMB_BODY_AWAKE] = 0xf02820,
                                           [PLUMB_BODY_FLOATING] = 0xf8e020,
                                           [PLUMB_BODY_ASLEEP] = 0x9a9a9a};
static const uint32_t debug_scenery_color = 0x46608c;
static const uint32_t glove_color = 0xf1f1ec;

typedef struct outfit {
    uint32_t first_piece, end_piece;
} outfit;

/* `firsts` lists the first body of each look. */
static plumb_status model_bodies(stage *set, buffer *firsts, plumb_error *error)
{
    const plumb_scene_contents *contents = plumb_scene_read(set->scene);
    outfit *outfits = buffer_extend(&set->outfits, sizeof *outfits, contents->body_count);
    for (uint32_t i = 0; outfits && i < contents->body_count; i++) {
        const plumb_scene_body *body = &contents->bodies[i];
        if (body->removed) {
            continue;
        }
        const uint32_t *first = firsts->items;
        uint32_t look = 0;
        while (look < firsts->count && !bodies_look_alike(body, &contents->bodies[first[look]])) {
            look++;
        }
        if (look < firsts->count) {
            outfits[i] = outfits[first[look]];
        } else {
            outfits[i].first_piece = set->pieces.count;
            PL_TRY(
                model_body(set->painter, plumb_scene_host(set->scene), body, &set->pieces, error));
            outfits[i].end_piece = set->pieces.count;
            buffer_append(firsts, &i, sizeof i, 1);
        }
    }
    return outfits ? PLUMB_OK : pl_fail_memory(error);
}

static plumb_status model_figures(stage *set, plumb_error *error)
{
    const plumb_scene_contents *contents = plumb_scene_read(set->scene);
    figure *figures = buffer_extend(&set->figures, sizeof *figures, contents->character_count);
    for (uint32_t i = 0; figures && i < contents->character_count; i++) {
        PL_TRY(figure_create(&figures[i], set->painter, &contents->characters[i].shape, error));
    }
    return figures ? PLUMB_OK : pl_fail_memory(error);
}

plumb_status stage_open(stage *out, const plumb_scene *scene, renderer *painter, plumb_error *error)
{
    *out = (stage){.scene = scene, .painter = painter};
    buffer firsts = {0};
    plumb_status status = model_bodies(out, &firsts, error);
    buffer_free(&firsts);
    PL_TRY(status);
    PL_TRY(model_figures(out, error));
    PL_TRY(model_glove(painter, &out->glove_model, error));
    return model_arrow(painter, &out->arrow_model, error);
}

void stage_close(stage *set)
{
    if (set->painter) {
        renderer_clear_models(set->painter);
    }
    buffer_free(&set->pieces);
    buffer_free(&set->outfits);
    buffer_free(&set->figures);
    buffer_free(&set->overlay_room);
    rigging_free(&set->ropes);
    *set = (stage){0};
}

static float glow_of(const stage_frame *frame, uint32_t kind, uint32_t index)
{
    if (frame->selected.kind == kind && frame->selected.index == index) {
        return 1;
    }
    return frame->hovered.kind == kind && frame->hovered.index == index ? 0.45f : 0;
}

static plumb_vec3 state_color(const stage *set, const plumb_scene_body *body)
{
    uint32_t activity = 0;
    bool known = body->motion == PLUMB_MOTION_DYNAMIC &&
                 !plumb_body_read_activity(plumb_scene_world(set->scene), body->id, &activity);
    return color_of(known ? activity_colors[activity] : debug_scenery_color);
}

static plumb_vec3 part_color(const plumb_scene_body *body, uint32_t index, uint32_t part)
{
    const uint32_t *palette = body->motion == PLUMB_MOTION_STATIC    ? static_colors
                              : body->motion == PLUMB_MOTION_DYNAMIC ? dynamic_colors
                                                                     : kinematic_colors;
    uint32_t natural = finish_colors[body->looks[part].finish];
    plumb_vec3 usual = color_of(natural ? natural : palette[index % PALETTE_SIZE]);
    return color_or(body->looks[part].color, color_or(body->color, usual));
}

static void queue_bodies(const stage *set, const stage_frame *frame)
{
    const plumb_scene_contents *contents = plumb_scene_read(set->scene);
    const outfit *outfits = set->outfits.items;
    const model_piece *pieces = set->pieces.items;
    bool shows_states = overlay_is_on(frame->overlays, OVERLAY_STATES);
    for (uint32_t i = 0; i < contents->body_count; i++) {
        const plumb_scene_body *body = &contents->bodies[i];
        if (body->removed) {
            continue;
        }
        render_instance instance = {body->pose, .scale = 1, .glow = glow_of(frame, PICK_BODY, i)};
        if (body->motion != PLUMB_MOTION_STATIC) {
            plumb_body_read_poses(plumb_scene_world(set->scene), &body->id, 1, frame->blend,
                                  &instance.pose);
        }
        for (uint32_t at = outfits[i].first_piece; at < outfits[i].end_piece; at++) {
            instance.color =
                shows_states ? state_color(set, body) : part_color(body, i, pieces[at].part);
            renderer_add_instance(set->painter, pieces[at].model, &instance);
        }
    }
}

static void queue_figures(const stage *set, const stage_frame *frame)
{
    const plumb_scene_contents *contents = plumb_scene_read(set->scene);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        figure_queue((figure *)set->figures.items + i, set->painter, plumb_scene_world(set->scene),
                     &contents->characters[i], frame->blend, frame->seconds,
                     glow_of(frame, PICK_CHARACTER, i));
    }
}

/* A hand is drawn where its rope lets it be. */
static void queue_hands(const stage *set)
{
    const plumb_scene_contents *contents = plumb_scene_read(set->scene);
    for (uint32_t i = 0; i < contents->hand_count; i++) {
        const plumb_scene_hand *hand = &contents->hands[i];
        plumb_grip_info grip = {.size = sizeof grip};
        bool holds =
            plumb_grip_read_info(plumb_scene_world(set->scene), hand->grip, &grip) == PLUMB_OK;
        render_instance glove = {pose_of(holds ? grip.position : hand->target, quat_identity()),
                                 color_of(glove_color), .scale = holds ? 1 : 1.2f};
        renderer_add_instance(set->painter, set->glove_model, &glove);
    }
}

static plumb_vec3 rope_color(const stage *set, uint32_t index, const stage_frame *frame)
{
    const plumb_scene_rope *ropes = plumb_scene_read(set->scene)->ropes;
    plumb_rope_info info = {.size = sizeof info};
    if (overlay_is_on(frame->overlays, OVERLAY_STATES) &&
        !plumb_rope_read_info(plumb_scene_world(set->scene), ropes[index].id, &info)) {
        return color_of(activity_colors[info.asleep ? PLUMB_BODY_ASLEEP : PLUMB_BODY_AWAKE]);
    }
    uint32_t whole = index;
    while (ropes[whole].parent != PLUMB_SCENE_NONE) {
        whole = ropes[whole].parent;
    }
    return color_or(ropes[index].color, color_of(rope_colors[whole % PALETTE_SIZE]));
}

plumb_status stage_queue(stage *set, const render_view *view, stage_frame frame, plumb_error *error)
{
    queue_bodies(set, &frame);
    queue_figures(set, &frame);
    queue_hands(set);
    if (overlay_is_on(frame.overlays, OVERLAY_GRAVITY)) {
        overlay_gravity(set->painter, set->scene, view, set->arrow_model);
    }
    overlay_strokes(set->painter, set->scene, frame.overlays, frame.blend, &set->overlay_room);
    if (set->overlay_room.failed) {
        return pl_fail_memory(error);
    }
    PL_TRY(rigging_begin(&set->ropes, set->scene, error));
    for (uint32_t i = 0; i < plumb_scene_read(set->scene)->rope_count; i++) {
        rigging_add(&set->ropes, set->scene, i, view, frame.blend, rope_color(set, i, &frame),
                    glow_of(&frame, PICK_ROPE, i));
    }
    return rigging_finish(&set->ropes, set->scene, set->painter, error);
}
