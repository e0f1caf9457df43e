/* The window, and all that draws into it. */
#ifndef SANDBOX_WINDOW_H
#define SANDBOX_WINDOW_H

#include <SDL.h>

#include "editor/panels/ui.h"
#include "render/renderer.h"

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    renderer *painter;
    render_target screen, sampled, inset;
    bool software; /* OpenGL runs on the CPU */
    bool antialiased;
    double slowness; /* seconds by which recent frames have run late */
} window;

/* Starts SDL. Close the window whether or not this succeeds. */
plumb_status window_open(window *out, const char *title, int width, int height, plumb_error *error);
void window_close(window *pane);

void window_set_title(window *pane, const char *title);

/* Draws what the renderer has queued into a part of the window, and the interface's frame over it,
 * and shows them. */
plumb_status window_show(window *pane, const render_view *view, ui_box area, plumb_error *error);

#endif
