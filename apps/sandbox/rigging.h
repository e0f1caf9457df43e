/* Meshes a scene's ropes for the renderer, frame after frame. */
#ifndef SANDBOX_RIGGING_H
#define SANDBOX_RIGGING_H

#include "plumb/scene.h"
#include "render/renderer.h"

/* All zeros is a new one. */
typedef struct rigging {
    buffer memories; /* plumb_tube_memory, for each of the scene's ropes */
    /* For each rope of this frame. */
    buffer tubes, defs, looks, ranges;
    buffer vertices, indices;
} rigging;

void rigging_free(rigging *ropes);

/* Starts a frame. */
plumb_status rigging_begin(rigging *ropes, const plumb_scene *scene, plumb_error *error);
/* Adds one of the scene's ropes, at most once, with as much detail as the view could show. */
void rigging_add(rigging *ropes, const plumb_scene *scene, uint32_t index, const render_view *view,
                 float blend, plumb_vec3 color, float glow);
plumb_status rigging_finish(rigging *ropes, const plumb_scene *scene, renderer *painter,
                            plumb_error *error);

#endif
