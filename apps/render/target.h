/* Something to draw into, off the screen. */
#ifndef RENDER_TARGET_H
#define RENDER_TARGET_H

#include "plumb/base.h"

/* All zeros is one with no size yet. */
typedef struct render_target {
    int width, height;
    int samples;          /* for each pixel; 0 for no anti-aliasing */
    unsigned framebuffer; /* OpenGL's names */
    unsigned buffers[2];
} render_target;

/* Does nothing if it is already so. */
plumb_status target_resize(render_target *target, int width, int height, int samples,
                           plumb_error *error);
void target_destroy(render_target *target);

/* Resolves its samples into a target of the same size. */
void target_copy(const render_target *from, const render_target *to);
/* Three bytes a pixel, from the bottom row up. The target must have no samples. */
void target_read(const render_target *target, uint8_t *out_pixels);

#endif
