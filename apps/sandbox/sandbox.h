/* Plays and edits a scene in a window. Call these on the main thread. On failure, `out_error` says
 * why. */
#ifndef PLUMB_SANDBOX_H
#define PLUMB_SANDBOX_H

#include <stdbool.h>
#include <stddef.h>

#include "plumb/base.h"

struct plumb_scene;
struct session;

#define SANDBOX_DEFAULT_WIDTH 1280
#define SANDBOX_DEFAULT_HEIGHT 720
#define SANDBOX_MAX_PICTURE_SIDE 8192

typedef struct sandbox_play_options {
    uint32_t width, height; /* of the window; 0 for the default */
    uint32_t overlays;      /* to start with; see overlay.h */
    /* Called after each step, between steps; may be null. Returning false ends the play. */
    bool (*after_step)(void *context, struct plumb_scene *scene);
    void *context;
} sandbox_play_options;

/* Runs until the window is closed, by when the session may have another scene.
 * PLUMB_ERROR_SYSTEM when there is no display. */
plumb_status sandbox_play(struct session *work, const sandbox_play_options *options,
                          plumb_error *out_error);

/* The folder of the scenes that come with Plumbline, from any working directory. */
bool sandbox_find_scenes(char *out_folder, size_t capacity);
/* The path of the scene to play when none is given. */
plumb_status sandbox_find_default_scene(char *out_path, size_t capacity, plumb_error *out_error);

#endif
