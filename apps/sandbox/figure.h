/* A character as it is drawn: its shape as a suit, with a visor and a pack that show which way it
 * faces, and boots and gloves that show it walk. */
#ifndef SANDBOX_FIGURE_H
#define SANDBOX_FIGURE_H

#include "plumb/scene.h"
#include "render/renderer.h"

enum { FIGURE_SUIT, FIGURE_VISOR, FIGURE_PACK, FIGURE_BOOT, FIGURE_GLOVE, FIGURE_PARTS };

typedef struct figure {
    uint32_t models[FIGURE_PARTS];
    float heading; /* about its up, from its own forward */
    float pace;    /* radians through its stride */
    float stride;  /* 0 standing, to 1 running */
    float lift;    /* of its hands: 0 on the ground, to 1 in the air */
} figure;

plumb_status figure_create(figure *out, renderer *painter, const plumb_shape *shape,
                           plumb_error *error);

/* Moves it on by a frame of `seconds`, which may be infinite, and queues it. */
void figure_queue(figure *drawn, renderer *painter, const plumb_world *world,
                  const plumb_scene_character *character, float blend, float seconds, float glow);

#endif
