/* Shader programs. */
#ifndef RENDER_PROGRAM_H
#define RENDER_PROGRAM_H

#include <epoxy/gl.h>
#include <stdbool.h>

#include "plumb/base.h"

typedef struct program_source {
    const char *vertex;
    const char *fragment[2]; /* one after the other; the second may be null */
    const char *variant;     /* a name that is defined for both */
} program_source;

/* Each shader is put after shaders/common.glsl. On failure the program is still the caller's to
 * delete. */
plumb_status program_build(const program_source *source, bool fine, GLuint *out_program,
                           plumb_error *error);

#endif
