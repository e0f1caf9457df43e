/* Pictures of a loaded scene, with no display. Call these on one thread. The scene stays the
 * caller's. On failure `error` says why: PLUMB_ERROR_VALUE is a mistake in the options, and any
 * other status is the system's. */
#ifndef SANDBOX_PICTURE_H
#define SANDBOX_PICTURE_H

#include <stdio.h>

#include "plumb/scene.h"

#define PICTURE_DEFAULT_WIDTH 1280
#define PICTURE_DEFAULT_HEIGHT 720
#define PICTURE_MAX_SIDE 8192

/* All zeros gives the defaults. */
typedef struct picture_options {
    uint32_t width, height; /* pixels, up to PICTURE_MAX_SIDE */
    /* Where to look from, and at. With neither, the view is the scene's first camera, or else its
     * `view`, or else is framed on what moves. Either may be null. */
    const plumb_vec3 *eye, *target;
    float field_of_view; /* vertical, in radians */
    uint32_t overlays;   /* see overlay.h */
} picture_options;

typedef struct studio studio;

/* A view that is not a camera's is chosen now, and kept for every picture. */
plumb_status studio_open(plumb_scene *scene, const picture_options *options, studio **out_studio,
                         plumb_error *error);
/* Null is ignored. */
void studio_close(studio *room);

/* Writes a PNG of the scene as it now stands. A write that fails shows in the file's error flag. */
plumb_status studio_write_picture(studio *room, FILE *file, plumb_error *error);

#endif
