/* A view, as the shaders read it. */
#ifndef RENDER_UNIFORMS_H
#define RENDER_UNIFORMS_H

#include <cglm/types.h>

#include "render/renderer.h"

/* Mirrors the block in shaders/common.glsl, which says what each field is. */
typedef struct render_uniforms {
    mat4 to_screen, to_shadow;
    vec4 eye, sun, up, sky, haze, screen;
    vec4 halos[RENDER_MAX_HALOS];
} render_uniforms;

void uniforms_fill(render_uniforms *out, const render_view *view, const render_target *target,
                   render_quality quality);

#endif
