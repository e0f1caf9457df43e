#include "render/textures.h"

#include <stdlib.h>

#include "base/check.h"
#include "plumb/tube.h"

#define NOISE_SIDE 32 /* as in shaders/common.glsl */
#define FIBRES_SIDE 256

const char *const texture_unit_names[UNIT_COUNT] = {"shadow_map", "noise_map", "fibre_map",
                                                    "depth_map", "occlusion_map"};

static GLenum shape_of(int unit) { return unit == UNIT_NOISE ? GL_TEXTURE_3D : GL_TEXTURE_2D; }

void texture_bind(int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(shape_of(unit), texture);
    glActiveTexture(GL_TEXTURE0);
}

static GLuint new_texture(GLenum shape, GLint filter, GLint shrinking_filter)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(shape, texture);
    glTexParameteri(shape, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(shape, GL_TEXTURE_MIN_FILTER, shrinking_filter);
    return texture;
}

plumb_status texture_of_noise(GLuint *out_texture, plumb_error *error)
{
    enum { BYTES = 4 * NOISE_SIDE * NOISE_SIDE * NOISE_SIDE };
    uint8_t *cells = malloc(BYTES);
    if (!cells) {
        return pl_fail_memory(error);
    }
    uint64_t state = 1;
    for (int i = 0; i < BYTES; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        cells[i] = (uint8_t)(state >> 56);
    }
    *out_texture = new_texture(GL_TEXTURE_3D, GL_LINEAR, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, NOISE_SIDE, NOISE_SIDE, NOISE_SIDE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, cells);
    free(cells);
    return PLUMB_OK;
}

plumb_status texture_of_fibres(GLuint *out_texture, plumb_error *error)
{
    uint8_t *pixels = malloc(4 * FIBRES_SIDE * FIBRES_SIDE);
    if (!pixels) {
        return pl_fail_memory(error);
    }
    plumb_tube_normal_map(FIBRES_SIDE, pixels);
    *out_texture = new_texture(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, FIBRES_SIDE, FIBRES_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(pixels);
    return PLUMB_OK;
}

plumb_status canvas_resize(canvas *sheet, canvas_kind kind, int width, int height,
                           plumb_error *error)
{
    if (sheet->width == width && sheet->height == height) {
        return PLUMB_OK;
    }
    canvas_destroy(sheet);
    bool is_grey = kind == CANVAS_GREY;
    GLint filter = kind == CANVAS_DEPTH ? GL_NEAREST : GL_LINEAR;
    *sheet = (canvas){new_texture(GL_TEXTURE_2D, filter, filter), 0, width, height};
    glTexImage2D(GL_TEXTURE_2D, 0, is_grey ? GL_R8 : GL_DEPTH_COMPONENT32F, width, height, 0,
                 is_grey ? GL_RED : GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (kind == CANVAS_SHADOWS) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    glGenFramebuffers(1, &sheet->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    GLenum colors = is_grey ? GL_COLOR_ATTACHMENT0 : GL_NONE;
    glFramebufferTexture(GL_FRAMEBUFFER, is_grey ? colors : GL_DEPTH_ATTACHMENT, sheet->texture, 0);
    glDrawBuffer(colors);
    glReadBuffer(colors);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        canvas_destroy(sheet);
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "", "OpenGL refused a texture of %d by %d texels",
                       width, height);
    }
    return PLUMB_OK;
}

void canvas_draw_into(const canvas *sheet)
{
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    glViewport(0, 0, sheet->width, sheet->height);
}

void canvas_destroy(canvas *sheet)
{
    glDeleteFramebuffers(1, &sheet->framebuffer);
    glDeleteTextures(1, &sheet->texture);
    *sheet = (canvas){0};
}
