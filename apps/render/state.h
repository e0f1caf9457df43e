/* What a renderer holds. renderer.c makes it and queues things in it, and passes.c draws them. */
#ifndef RENDER_STATE_H
#define RENDER_STATE_H

#include "render/gpu_mesh.h"
#include "render/renderer.h"
#include "render/textures.h"

/* The first of these are the finishes. */
enum {
    PROGRAM_ROPE = FINISH_COUNT,
    PROGRAM_MESH_DEPTH,
    PROGRAM_ROPE_DEPTH,
    PROGRAM_OCCLUSION,
    PROGRAM_BLUR,
    PROGRAM_SKY,
    PROGRAM_STARS,
    PROGRAM_STROKE,
    PROGRAM_HIDDEN_STROKE,
    PROGRAM_COUNT
};

typedef struct model {
    gpu_mesh uploaded;
    render_style style;
    buffer instances; /* render_instance */
} model;

typedef struct queued_rope {
    render_rope look;
    plumb_tube_range range;
} queued_rope;

struct renderer {
    render_quality quality;
    GLuint programs[PROGRAM_COUNT];
    GLuint uniforms, noise, fibres;
    canvas shadows, depth, grainy_occlusion, occlusion;
    gpu_mesh sky;
    gpu_mesh bare; /* for shaders that make their own vertices */
    buffer models; /* model */
    buffer ropes;  /* queued_rope */
    gpu_mesh uploaded_ropes;
    buffer strokes; /* render_stroke */
    gpu_mesh uploaded_strokes;
};

static inline model *model_at(const renderer *painter, uint32_t index)
{
    return (model *)painter->models.items + index;
}

/* Once the queue is uploaded. */
plumb_status draw_passes(renderer *painter, const render_view *view, const render_target *target,
                         plumb_error *error);

#endif
