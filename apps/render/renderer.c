#include <stdlib.h>
#include <string.h>

#include "base/check.h"
#include "base/vec.h"
#include "render/program.h"
#include "render/shaders.h"
#include "render/state.h"

#define SURFACE(finish)                                                                            \
    [FINISH_##finish] = {shader_mesh_vert, {shader_finishes_glsl, shader_surface_frag}, #finish}

static const program_source program_sources[PROGRAM_COUNT] = {
    SURFACE(TILES),
    SURFACE(PLAIN),
    SURFACE(PLANKS),
    SURFACE(WOOD),
    SURFACE(METAL),
    SURFACE(STONE),
    SURFACE(GRASS),
    SURFACE(WATER),
    SURFACE(CRATE),
    SURFACE(CLOTH),
    [PROGRAM_ROPE] = {shader_rope_vert, {shader_finishes_glsl, shader_surface_frag}, "ROPE"},
    [PROGRAM_MESH_DEPTH] = {shader_mesh_vert, {shader_depth_frag}, "DEPTH_PASS"},
    [PROGRAM_ROPE_DEPTH] = {shader_rope_vert, {shader_depth_frag}, "DEPTH_PASS"},
    [PROGRAM_OCCLUSION] = {shader_screen_vert, {shader_occlusion_frag}, "GATHER"},
    [PROGRAM_BLUR] = {shader_screen_vert, {shader_occlusion_frag}, "BLUR"},
    [PROGRAM_SKY] = {shader_sky_vert, {shader_sky_frag}, "SKY"},
    [PROGRAM_STARS] = {shader_stars_vert, {shader_stars_frag}, "STARS"},
    [PROGRAM_STROKE] = {shader_stroke_vert, {shader_stroke_frag}, "IN_SIGHT"},
    [PROGRAM_HIDDEN_STROKE] = {shader_stroke_vert, {shader_stroke_frag}, "HIDDEN"}};

static const vertex_layout model_layout = {.vertex = {3, 3, 4, 1}, .instance = {3, 4, 4, 1}};
static const vertex_layout rope_layout = {.vertex = {3, 3, 4, 2}};
static const vertex_layout stroke_layout = {.instance = {3, 3, 4}};
static const vertex_layout sky_layout = {.vertex = {3, 3, 4, 1}};
static const vertex_layout no_layout = {0};

bool renderer_is_software(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static plumb_status make_sky(renderer *painter, plumb_error *error)
{
    /* Only its normals are used: the radius sets how finely it is divided. */
    const plumb_shape sphere = {.type = PLUMB_SHAPE_SPHERE, .radius = 8};
    mesh dome = {0};
    mesh_add_shape(&dome, &sphere, pose_identity(), 1);
    gpu_mesh_set_triangles(&painter->sky, &dome, GL_STATIC_DRAW);
    bool failed = mesh_failed(&dome);
    mesh_free(&dome);
    return failed ? pl_fail_memory(error) : PLUMB_OK;
}

static plumb_status set_up(renderer *painter, plumb_error *error)
{
    glGenBuffers(1, &painter->uniforms);
    painter->sky = gpu_mesh_create(&sky_layout);
    painter->bare = gpu_mesh_create(&no_layout);
    painter->uploaded_ropes = gpu_mesh_create(&rope_layout);
    painter->uploaded_strokes = gpu_mesh_create(&stroke_layout);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        PL_TRY(program_build(&program_sources[i], painter->quality.fine, &painter->programs[i],
                             error));
    }
    int size = painter->quality.shadow_size;
    PL_TRY(canvas_resize(&painter->shadows, CANVAS_SHADOWS, size, size, error));
    PL_TRY(texture_of_noise(&painter->noise, error));
    PL_TRY(texture_of_fibres(&painter->fibres, error));
    return make_sky(painter, error);
}

plumb_status renderer_create(render_quality quality, renderer **out_renderer, plumb_error *error)
{
    *out_renderer = NULL;
    renderer *painter = calloc(1, sizeof *painter);
    if (!painter) {
        return pl_fail_memory(error);
    }
    painter->quality = quality;
    plumb_status status = set_up(painter, error);
    if (status != PLUMB_OK) {
        renderer_destroy(painter);
        return status;
    }
    *out_renderer = painter;
    return PLUMB_OK;
}

void renderer_destroy(renderer *painter)
{
    if (!painter) {
        return;
    }
    renderer_clear_models(painter);
    buffer_free(&painter->strokes);
    buffer_free(&painter->ropes);
    gpu_mesh_destroy(&painter->uploaded_strokes);
    gpu_mesh_destroy(&painter->uploaded_ropes);
    gpu_mesh_destroy(&painter->bare);
    gpu_mesh_destroy(&painter->sky);
    canvas_destroy(&painter->occlusion);
    canvas_destroy(&painter->grainy_occlusion);
    canvas_destroy(&painter->depth);
    canvas_destroy(&painter->shadows);
    glDeleteTextures(2, (GLuint[]){painter->noise, painter->fibres});
    glDeleteBuffers(1, &painter->uniforms);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(painter->programs[i]);
    }
    free(painter);
}

plumb_status renderer_add_model(renderer *painter, const mesh *triangles, render_style style,
                                uint32_t *out_model, plumb_error *error)
{
    model *added =
        mesh_failed(triangles) ? NULL : buffer_extend(&painter->models, sizeof *added, 1);
    if (!added) {
        return pl_fail_memory(error);
    }
    *added = (model){.uploaded = gpu_mesh_create(&model_layout), .style = style};
    gpu_mesh_set_triangles(&added->uploaded, triangles, GL_STATIC_DRAW);
    *out_model = painter->models.count - 1;
    return PLUMB_OK;
}

void renderer_clear_models(renderer *painter)
{
    for (uint32_t i = 0; i < painter->models.count; i++) {
        gpu_mesh_destroy(&model_at(painter, i)->uploaded);
        buffer_free(&model_at(painter, i)->instances);
    }
    buffer_free(&painter->models);
}

void renderer_add_instance(renderer *painter, uint32_t index, const render_instance *instance)
{
    buffer_append(&model_at(painter, index)->instances, instance, sizeof *instance, 1);
}

void renderer_add_stroke(renderer *painter, const render_stroke *stroke)
{
    buffer_append(&painter->strokes, stroke, sizeof *stroke, 1);
}

void renderer_set_ropes(renderer *painter, const plumb_tube_mesh *tubes, const render_rope *ropes,
                        uint32_t count)
{
    const mesh triangles = {.vertices = {.items = tubes->vertices, .count = tubes->vertex_count},
                            .indices = {.items = tubes->indices, .count = tubes->index_count}};
    gpu_mesh_set_triangles(&painter->uploaded_ropes, &triangles, GL_STREAM_DRAW);
    painter->ropes.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        buffer_append(&painter->ropes, &(queued_rope){ropes[i], tubes->ranges[i]},
                      sizeof(queued_rope), 1);
    }
}

/* Hands instances to OpenGL. Returns false if some were lost for want of memory. */
static bool upload_instances(gpu_mesh *uploaded, buffer *queued)
{
    gpu_mesh_set_instances(uploaded, queued);
    queued->count = 0;
    return !queued->failed;
}

plumb_status renderer_draw(renderer *painter, const render_view *view, const render_target *target,
                           plumb_error *error)
{
    bool whole = upload_instances(&painter->uploaded_strokes, &painter->strokes);
    for (uint32_t i = 0; i < painter->models.count; i++) {
        model *queued = model_at(painter, i);
        whole = upload_instances(&queued->uploaded, &queued->instances) && whole;
    }
    plumb_status status = whole && !painter->ropes.failed
                              ? draw_passes(painter, view, target, error)
                              : pl_fail_memory(error);
    painter->ropes.count = 0;
    PL_TRY(status);
    GLenum fault = glGetError();
    return fault == GL_NO_ERROR
               ? PLUMB_OK
               : PL_FAIL(error, PLUMB_ERROR_SYSTEM, "", "OpenGL failed with error 0x%04x", fault);
}
