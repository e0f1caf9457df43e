#include "sandbox/window.h"

#include <epoxy/gl.h>

#include "base/check.h"
#include "base/scalar.h"

#define SLOWEST_GOOD_FRAME (1 / 28.0) /* seconds */
#define PATIENCE 0.75                 /* seconds of lateness, before anti-aliasing is given up */

static const render_quality hardware_quality = {.shadow_size = 4096, .fine = true};
static const render_quality software_quality = {.shadow_size = 1024, .fine = false};

/* With no display, SDL falls back on a driver that shows nothing. */
static bool open_display(void)
{
#ifdef __linux__
    /* Left to search, the Wayland library prints a misleading error of its own. */
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") &&
        !SDL_getenv("SDL_VIDEODRIVER")) {
        return false;
    }
#endif
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    return driver && SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

static plumb_status start_sdl(plumb_error *error)
{
    if (!open_display()) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "",
                       "there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, "
                       "or use `plumb render` for a picture and `plumb run` for a trace");
    }
    /* One can play without gamepads. */
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return PLUMB_OK;
}

static plumb_status open_context(window *pane, const char *title, int width, int height,
                                 plumb_error *error)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    pane->handle =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    pane->context = pane->handle ? SDL_GL_CreateContext(pane->handle) : NULL;
    if (!pane->context) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "", "cannot open a window with OpenGL 3.3: %s",
                       SDL_GetError());
    }
    (void)SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput();
    return PLUMB_OK;
}

plumb_status window_open(window *out, const char *title, int width, int height, plumb_error *error)
{
    *out = (window){.antialiased = true};
    PL_TRY(start_sdl(error));
    PL_TRY(open_context(out, title, width, height, error));
    out->software = renderer_is_software();
    PL_TRY(
        renderer_create(out->software ? software_quality : hardware_quality, &out->painter, error));
    return ui_open(out->handle, out->context)
               ? PLUMB_OK
               : PL_FAIL(error, PLUMB_ERROR_SYSTEM, "", "cannot start Dear ImGui on this OpenGL");
}

void window_close(window *pane)
{
    if (pane->context) {
        ui_close();
        target_destroy(&pane->sampled);
        target_destroy(&pane->inset);
        renderer_destroy(pane->painter);
        SDL_GL_DeleteContext(pane->context);
    }
    if (pane->handle) {
        SDL_DestroyWindow(pane->handle);
    }
    SDL_Quit();
    *pane = (window){0};
}

static plumb_status draw_into(window *pane, const render_view *view, const render_target *target,
                              plumb_error *error)
{
    if (!pane->antialiased) {
        return renderer_draw(pane->painter, view, target, error);
    }
    PL_TRY(target_resize(&pane->sampled, target->width, target->height, 4, error));
    PL_TRY(renderer_draw(pane->painter, view, &pane->sampled, error));
    target_copy(&pane->sampled, target);
    return PLUMB_OK;
}

static plumb_status draw_scene(window *pane, const render_view *view, ui_box area,
                               plumb_error *error)
{
    render_target *screen = &pane->screen;
    SDL_GL_GetDrawableSize(pane->handle, &screen->width, &screen->height);
    screen->width = SDL_max(screen->width, 1);
    screen->height = SDL_max(screen->height, 1);
    ui_box whole = ui_screen();
    if (area.width >= whole.width) {
        return draw_into(pane, view, screen, error);
    }
    float density = (float)screen->width / whole.width;
    int left = (int)(density * area.x);
    int bottom = (int)(density * (whole.height - area.y - area.height));
    int width = (int)ceilf(density * area.width) + 1;
    int height = (int)ceilf(density * pl_max(area.height, 0)) + 1;
    PL_TRY(target_resize(&pane->inset, width, height, 0, error));
    PL_TRY(draw_into(pane, view, &pane->inset, error));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, pane->inset.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, left, bottom, left + width, bottom + height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return PLUMB_OK;
}

/* Smooth motion matters more than smooth edges. One long frame alone is forgiven. */
static void judge_speed(window *pane, double seconds)
{
    pane->slowness = fmax(pane->slowness + fmin(seconds - SLOWEST_GOOD_FRAME, PATIENCE / 2.5), 0);
    pane->antialiased = pane->antialiased && pane->slowness < PATIENCE;
}

void window_set_title(window *pane, const char *title)
{
    if (SDL_strcmp(SDL_GetWindowTitle(pane->handle), title) != 0) {
        SDL_SetWindowTitle(pane->handle, title);
    }
}

plumb_status window_show(window *pane, const render_view *view, ui_box area, plumb_error *error)
{
    Uint64 start = SDL_GetTicks64();
    PL_TRY(draw_scene(pane, view, area, error));
    ui_draw();
    SDL_GL_SwapWindow(pane->handle);
    if (pane->software) {
        judge_speed(pane, (double)(SDL_GetTicks64() - start) / 1000);
    }
    return PLUMB_OK;
}
