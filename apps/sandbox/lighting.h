/* Chooses a scene's sky and sun. In space, the sun keeps to the player's side of things. */
#ifndef SANDBOX_LIGHTING_H
#define SANDBOX_LIGHTING_H

#include <stdbool.h>

#include "plumb/scene.h"
#include "render/view.h"

typedef struct lighting {
    bool in_space;      /* no field pulls one way everywhere, so there is no horizon */
    plumb_vec3 zenith;  /* up, as the scene began */
    plumb_vec3 up, sun; /* as of the last frame */
} lighting;

lighting lighting_for(const plumb_scene *scene, const render_view *first_view);

/* Fills in the light and the time of a view. A viewer that `circles` a planet sees each side by
 * day. */
void lighting_apply(lighting *light, const plumb_scene *scene, bool circles, render_view *view);

#endif
