#include "sandbox/picture.h"

#include <stb_image_write.h>
#include <stdlib.h>

#include "base/check.h"
#include "base/vec.h"
#include "render/headless.h"
#include "sandbox/lighting.h"
#include "sandbox/stage.h"
#include "sandbox/viewer.h"

/* Pictures up to this size are drawn twice as large and shrunk, which smooths patterns too. */
#define LARGEST_OVERSAMPLED 2048

#define SHADOW_SIZE 4096
#define SAMPLES 4

/* All zeros is one with nothing open. */
struct studio {
    plumb_scene *scene;
    size_t width, height;
    size_t factor; /* by which it is drawn larger */
    float field_of_view;
    uint32_t overlays;
    viewer eye;
    lighting light;
    double last_time; /* the scene's, at the last picture */

    headless context;
    renderer *painter;
    stage set;
    render_target sampled, resolved;
    uint8_t *drawn, *shrunk;
};

void studio_close(studio *room)
{
    if (!room) {
        return;
    }
    free(room->shrunk);
    free(room->drawn);
    target_destroy(&room->resolved);
    target_destroy(&room->sampled);
    stage_close(&room->set);
    renderer_destroy(room->painter);
    headless_close(&room->context);
    free(room);
}

static plumb_status check_options(const picture_options *options, plumb_error *error)
{
    PL_TRY(pl_check_count(error, "width", options->width, 0, PICTURE_MAX_SIDE));
    PL_TRY(pl_check_count(error, "height", options->height, 0, PICTURE_MAX_SIDE));
    if (options->field_of_view != 0) {
        PL_TRY(pl_check_angle(error, "field_of_view", options->field_of_view, PL_DEGREE,
                              170 * PL_DEGREE));
    }
    PL_TRY(pl_check_vector(error, "eye", options->eye ? *options->eye : v3_zero()));
    return pl_check_vector(error, "target", options->target ? *options->target : v3_zero());
}

static plumb_status equip(studio *room, const picture_options *options, plumb_error *error)
{
    PL_TRY(viewer_for_picture(&room->eye, room->scene, (float)room->width / (float)room->height,
                              options->eye, options->target, error));
    render_view view = viewer_view(&room->eye);
    room->light = lighting_for(room->scene, &view);

    room->shrunk = calloc(room->width * room->height, 3);
    room->drawn = calloc(room->width * room->height, 3 * room->factor * room->factor);
    if (!room->shrunk || !room->drawn) {
        return pl_fail_memory(error);
    }
    int width = (int)(room->factor * room->width);
    int height = (int)(room->factor * room->height);
    render_quality quality = {SHADOW_SIZE, .fine = true, .oversampled = room->factor > 1};
    PL_TRY(headless_open(&room->context, error));
    PL_TRY(renderer_create(quality, &room->painter, error));
    PL_TRY(stage_open(&room->set, room->scene, room->painter, error));
    PL_TRY(target_resize(&room->sampled, width, height, SAMPLES, error));
    return target_resize(&room->resolved, width, height, 0, error);
}

plumb_status studio_open(plumb_scene *scene, const picture_options *options, studio **out_studio,
                         plumb_error *error)
{
    *out_studio = NULL;
    PL_TRY(check_options(options, error));
    studio *room = malloc(sizeof *room);
    if (!room) {
        return pl_fail_memory(error);
    }
    *room = (studio){.scene = scene,
                     .width = options->width ? options->width : PICTURE_DEFAULT_WIDTH,
                     .height = options->height ? options->height : PICTURE_DEFAULT_HEIGHT,
                     .field_of_view = options->field_of_view,
                     .overlays = options->overlays,
                     .last_time = -INFINITY};
    room->factor =
        room->width <= LARGEST_OVERSAMPLED && room->height <= LARGEST_OVERSAMPLED ? 2 : 1;
    plumb_status status = equip(room, options, error);
    if (status != PLUMB_OK) {
        studio_close(room);
        return status;
    }
    *out_studio = room;
    return PLUMB_OK;
}

/* Averages squares of pixels if it was drawn larger, and puts the top row first. */
static void shrink(const uint8_t *drawn, bool halves, size_t width, size_t height, uint8_t *out)
{
    size_t factor = halves ? 2 : 1;
    size_t row_bytes = 3 * factor * width;
    size_t samples = factor > 1 ? factor * factor : 1;
    for (size_t row = height; row-- > 0;) {
        for (size_t byte = 0; byte < 3 * width; byte++) {
            const uint8_t *corner = drawn + factor * (row * row_bytes + byte / 3 * 3) + byte % 3;
            size_t sum = samples / 2;
            for (size_t sample = 0; sample < samples; sample++) {
                sum += corner[sample / factor * row_bytes + sample % factor * 3];
            }
            *out++ = (uint8_t)(sum / samples);
        }
    }
}

static void write_bytes(void *file, void *bytes, int count)
{
    (void)fwrite(bytes, 1, (size_t)count, file);
}

plumb_status studio_write_picture(studio *room, FILE *file, plumb_error *error)
{
    render_view view = viewer_view(&room->eye);
    view.field_of_view = room->field_of_view > 0 ? room->field_of_view : view.field_of_view;
    lighting_apply(&room->light, room->scene, !room->eye.camera.bits, &view);
    stage_frame frame = {
        .blend = 1, .seconds = (float)(view.seconds - room->last_time), .overlays = room->overlays};
    room->last_time = view.seconds;
    PL_TRY(stage_queue(&room->set, &view, frame, error));
    PL_TRY(renderer_draw(room->painter, &view, &room->sampled, error));
    target_copy(&room->sampled, &room->resolved);
    target_read(&room->resolved, room->drawn);
    shrink(room->drawn, room->factor > 1, room->width, room->height, room->shrunk);
    return stbi_write_png_to_func(write_bytes, file, (int)room->width, (int)room->height, 3,
                                  room->shrunk, 0)
               ? PLUMB_OK
               : pl_fail_memory(error);
}
