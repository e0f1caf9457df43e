/* A frame: shadows, the shade in corners, solids, the sky, water, and strokes. */
#include <cglm/cglm.h>

#include "base/check.h"
#include "render/state.h"
#include "render/uniforms.h"

#define STAR_COUNT 5000

typedef enum pass { PASS_SHADOWS, PASS_DEPTH, PASS_SOLIDS, PASS_WATER } pass;

static void set_enabled(GLenum feature, bool enabled)
{
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

static void draw_ropes(const renderer *painter, int program)
{
    glEnable(GL_CULL_FACE);
    glUseProgram(painter->programs[program]);
    const queued_rope *ropes = painter->ropes.items;
    for (uint32_t i = 0; i < painter->ropes.count; i++) {
        const render_rope *look = &ropes[i].look;
        glVertexAttrib4f(4, look->color.x, look->color.y, look->color.z, look->radius);
        glVertexAttrib2f(5, look->strands, look->glow);
        gpu_mesh_draw_range(&painter->uploaded_ropes, ropes[i].range.first_index,
                            ropes[i].range.index_count);
    }
}

/* Last added first: a level lists its ground before what stands on it, and a pixel that is already
 * covered costs nothing. */
static void draw_surfaces(const renderer *painter, pass stage)
{
    bool is_colored = stage == PASS_SOLIDS || stage == PASS_WATER;
    if (stage != PASS_WATER) {
        draw_ropes(painter, is_colored ? PROGRAM_ROPE : PROGRAM_ROPE_DEPTH);
    }
    for (uint32_t i = painter->models.count; i-- > 0;) {
        const model *drawn = model_at(painter, i);
        if ((drawn->style.finish == FINISH_WATER) == (stage == PASS_WATER) &&
            (stage != PASS_SHADOWS || drawn->style.casts_shadow)) {
            set_enabled(GL_CULL_FACE, !drawn->style.two_sided);
            glUseProgram(painter->programs[is_colored ? drawn->style.finish : PROGRAM_MESH_DEPTH]);
            gpu_mesh_draw(&drawn->uploaded);
        }
    }
    glDisable(GL_CULL_FACE);
}

static void use_uniforms(const renderer *painter, const render_uniforms *uniforms)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, painter->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *uniforms, uniforms, GL_STREAM_DRAW);
}

static void draw_shadows(const renderer *painter)
{
    canvas_draw_into(&painter->shadows);
    glClear(GL_DEPTH_BUFFER_BIT);
    /* Clamping keeps what lies between the map and the sun. */
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(painter->quality.fine ? 2.5f : 1.5f, 16);
    draw_surfaces(painter, PASS_SHADOWS);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

static void cover(const renderer *painter, const canvas *sheet, int program)
{
    canvas_draw_into(sheet);
    glUseProgram(painter->programs[program]);
    glBindVertexArray(painter->bare.array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Finds how much of the sky each pixel sees, from the depths round it. */
static plumb_status draw_occlusion(renderer *painter, const render_uniforms *uniforms,
                                   const render_target *target, plumb_error *error)
{
    int divisor = painter->quality.oversampled ? 2 : 1;
    int width = (target->width + divisor - 1) / divisor;
    int height = (target->height + divisor - 1) / divisor;
    PL_TRY(canvas_resize(&painter->depth, CANVAS_DEPTH, width, height, error));
    PL_TRY(canvas_resize(&painter->grainy_occlusion, CANVAS_GREY, width, height, error));
    PL_TRY(canvas_resize(&painter->occlusion, CANVAS_GREY, width, height, error));

    /* The depths are a shadow map from the eye. */
    render_uniforms from_eye = *uniforms;
    glm_mat4_ucopy(from_eye.to_screen, from_eye.to_shadow);
    from_eye.sun[3] = 0;
    use_uniforms(painter, &from_eye);
    texture_bind(UNIT_DEPTH, 0);
    texture_bind(UNIT_OCCLUSION, 0);
    canvas_draw_into(&painter->depth);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_surfaces(painter, PASS_DEPTH);

    texture_bind(UNIT_DEPTH, painter->depth.texture);
    cover(painter, &painter->grainy_occlusion, PROGRAM_OCCLUSION);
    texture_bind(UNIT_OCCLUSION, painter->grainy_occlusion.texture);
    cover(painter, &painter->occlusion, PROGRAM_BLUR);
    texture_bind(UNIT_OCCLUSION, painter->occlusion.texture);
    return PLUMB_OK;
}

/* At the far plane, behind all that is drawn already. */
static void draw_sky(const renderer *painter, const render_view *view)
{
    glEnable(GL_DEPTH_CLAMP);
    glUseProgram(painter->programs[PROGRAM_SKY]);
    gpu_mesh_draw(&painter->sky);
    if (view->space > 0) {
        glEnable(GL_BLEND);
        glEnable(GL_PROGRAM_POINT_SIZE);
        glBlendFunc(GL_ONE, GL_ONE);
        glUseProgram(painter->programs[PROGRAM_STARS]);
        glBindVertexArray(painter->bare.array);
        glDrawArrays(GL_POINTS, 0, STAR_COUNT);
        glDisable(GL_BLEND);
    }
    glDisable(GL_DEPTH_CLAMP);
}

static void draw_strokes(const renderer *painter, int program, GLenum depth_test)
{
    if (painter->uploaded_strokes.instance_count > 0) {
        glDepthFunc(depth_test);
        glUseProgram(painter->programs[program]);
        glBindVertexArray(painter->uploaded_strokes.array);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, painter->uploaded_strokes.instance_count);
    }
}

plumb_status draw_passes(renderer *painter, const render_view *view, const render_target *target,
                         plumb_error *error)
{
    render_uniforms uniforms;
    uniforms_fill(&uniforms, view, target, painter->quality);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    texture_bind(UNIT_NOISE, painter->noise);
    texture_bind(UNIT_FIBRES, painter->fibres);
    if (painter->quality.fine) {
        PL_TRY(draw_occlusion(painter, &uniforms, target, error));
    }
    use_uniforms(painter, &uniforms);
    texture_bind(UNIT_SHADOWS, 0);
    draw_shadows(painter);
    texture_bind(UNIT_SHADOWS, painter->shadows.texture);

    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_surfaces(painter, PASS_SOLIDS);
    glDepthMask(GL_FALSE);
    draw_sky(painter, view);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_surfaces(painter, PASS_WATER);
    draw_strokes(painter, PROGRAM_HIDDEN_STROKE, GL_GREATER);
    draw_strokes(painter, PROGRAM_STROKE, GL_LEQUAL);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    return PLUMB_OK;
}
