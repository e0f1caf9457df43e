/* An OpenGL 3.3 context with no display, through EGL. */
#ifndef RENDER_HEADLESS_H
#define RENDER_HEADLESS_H

#include "plumb/base.h"

typedef struct headless {
    void *display, *context;
} headless;

/* Makes the context current. Close it whether or not this succeeds. */
plumb_status headless_open(headless *out, plumb_error *error);
void headless_close(headless *opened);

#endif
