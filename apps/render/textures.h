/* The textures that every picture shares. All are made here: none is loaded. */
#ifndef RENDER_TEXTURES_H
#define RENDER_TEXTURES_H

#include <epoxy/gl.h>

#include "plumb/base.h"

/* The unit that each sampler of the shaders reads. */
enum { UNIT_SHADOWS, UNIT_NOISE, UNIT_FIBRES, UNIT_DEPTH, UNIT_OCCLUSION, UNIT_COUNT };
extern const char *const texture_unit_names[UNIT_COUNT];

void texture_bind(int unit, GLuint texture);

/* A cube of random numbers, four to a cell, that tiles. */
plumb_status texture_of_noise(GLuint *out_texture, plumb_error *error);
/* The library's normal map for ropes. */
plumb_status texture_of_fibres(GLuint *out_texture, plumb_error *error);

/* A texture that is drawn into. All zeros is one with no size yet. */
typedef struct canvas {
    GLuint texture, framebuffer;
    int width, height;
} canvas;

typedef enum canvas_kind { CANVAS_SHADOWS, CANVAS_DEPTH, CANVAS_GREY } canvas_kind;

/* Does nothing if it is of that size already. */
plumb_status canvas_resize(canvas *sheet, canvas_kind kind, int width, int height,
                           plumb_error *error);
void canvas_draw_into(const canvas *sheet);
void canvas_destroy(canvas *sheet);

#endif
