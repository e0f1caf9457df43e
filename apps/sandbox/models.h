/* Makes the renderer's models of a scene's bodies. */
#ifndef SANDBOX_MODELS_H
#define SANDBOX_MODELS_H

#include "plumb/scene.h"
#include "render/renderer.h"

/* Whether it is one sphere, solid or hollow. */
bool body_is_round(const plumb_scene_body *body);

/* Whether the same models serve for both. */
bool bodies_look_alike(const plumb_scene_body *a, const plumb_scene_body *b);

/* All of a body's parts that have one colour and finish. */
typedef struct model_piece {
    uint32_t model;
    uint32_t part; /* the first of them */
} model_piece;

/* Appends the body's pieces. */
plumb_status model_body(renderer *painter, const plumb_host *host, const plumb_scene_body *body,
                        buffer *pieces, plumb_error *error);
/* A fist, for a tracked hand. */
plumb_status model_glove(renderer *painter, uint32_t *out_model, plumb_error *error);
plumb_status model_arrow(renderer *painter, uint32_t *out_model, plumb_error *error);

#endif
