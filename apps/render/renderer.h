/* Draws meshes and ropes under a sun and a sky, and strokes over them. It knows nothing of scenes.
 *
 * Every call needs one OpenGL 3.3 context to be current. Colours are sRGB, from 0 to 1. */
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "plumb/tube.h"
#include "render/mesh.h"
#include "render/target.h"
#include "render/view.h"

typedef struct renderer renderer;

/* Tiles and a crate's frame are as large as the mesh's `tile`. The rest have their natural size
 * when that is RENDER_NATURAL_TILE. */
typedef enum render_finish {
    FINISH_TILES,
    FINISH_PLAIN,
    FINISH_PLANKS,
    FINISH_WOOD,
    FINISH_METAL,
    FINISH_STONE,
    FINISH_GRASS,
    FINISH_WATER, /* seen through, and casts no shadow */
    FINISH_CRATE,
    FINISH_CLOTH,
    FINISH_COUNT
} render_finish;

#define RENDER_NATURAL_TILE 0.01f

typedef struct render_style {
    render_finish finish;
    bool two_sided;
    bool casts_shadow;
} render_style;

typedef struct render_instance {
    plumb_pose pose;
    plumb_vec3 color;
    float scale;
    float glow; /* 0 to 1, to pick it out */
} render_instance;

typedef struct render_rope {
    plumb_vec3 color;
    float radius;
    float strands; /* that are shaded, whether or not the mesh has their grooves */
    float glow;
} render_rope;

/* A line with round ends and a dark rim, as wide anywhere on the screen. It is dimmed where
 * something hides it. With both ends in one place it is a dot. */
typedef struct render_stroke {
    plumb_vec3 from, to;
    plumb_vec3 color;
    float width; /* pixels */
} render_stroke;

typedef struct render_quality {
    int shadow_size; /* texels along a side of the shadow map */
    /* Soft shadows, shade in corners, relief and clouds: too slow to play with on a CPU. */
    bool fine;
    /* Targets are twice as wide and high as the picture that is made of them. */
    bool oversampled;
} render_quality;

/* Whether the current context draws on the CPU. */
bool renderer_is_software(void);

plumb_status renderer_create(render_quality quality, renderer **out_renderer, plumb_error *error);
/* Null is ignored. */
void renderer_destroy(renderer *painter);

/* A model is a mesh that is kept, to be drawn any number of times in one call. */
plumb_status renderer_add_model(renderer *painter, const mesh *triangles, render_style style,
                                uint32_t *out_model, plumb_error *error);
void renderer_clear_models(renderer *painter);

/* These three queue things for the next renderer_draw: a model by its index, a stroke, and all the
 * frame's ropes, one for each of the mesh's ranges. */
void renderer_add_instance(renderer *painter, uint32_t index, const render_instance *instance);
void renderer_add_stroke(renderer *painter, const render_stroke *stroke);
void renderer_set_ropes(renderer *painter, const plumb_tube_mesh *tubes, const render_rope *ropes,
                        uint32_t count);

/* Draws what is queued, and empties the queue. A target's framebuffer may be 0, the window. */
plumb_status renderer_draw(renderer *painter, const render_view *view, const render_target *target,
                           plumb_error *error);

#endif
