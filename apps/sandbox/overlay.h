/* What can be drawn over a scene, to show how it works. */
#ifndef SANDBOX_OVERLAY_H
#define SANDBOX_OVERLAY_H

#include "plumb/scene.h"
#include "render/renderer.h"

/* Bit n of a mask of overlays stands for the nth of these. */
enum {
    OVERLAY_STATES,   /* bodies and ropes are red awake, yellow floating, and grey asleep */
    OVERLAY_GRAVITY,  /* arrows */
    OVERLAY_FIELDS,   /* their shapes, ranges and volumes */
    OVERLAY_NODES,    /* the points of each rope's line */
    OVERLAY_ANCHORS,  /* the taut path: ties blue, pins violet, grips green, loaded bends orange */
    OVERLAY_CONTACTS, /* what presses on ropes, and what characters stand on */
    OVERLAY_TENSION,  /* blue at 1 N, then cyan, green and yellow, to red at 10 kN */
    OVERLAY_COUNT
};

#define OVERLAYS_DEBUG (1u << OVERLAY_STATES | 1u << OVERLAY_GRAVITY)

/* One word each, in lower case. */
extern const char *const overlay_names[OVERLAY_COUNT];

static inline bool overlay_is_on(uint32_t overlays, int overlay) { return overlays >> overlay & 1; }

/* Queues the outline of one of the scene's fields. */
void overlay_field(renderer *painter, const plumb_scene *scene, uint32_t index, plumb_vec3 color);

/* Queues arrows, which are instances of the model, on a lattice round the view's focus. */
void overlay_gravity(renderer *painter, const plumb_scene *scene, const render_view *view,
                     uint32_t arrow_model);

/* Queues those overlays that are made of strokes. `room` is kept from one frame to the next, and
 * fails when there is no memory. */
void overlay_strokes(renderer *painter, const plumb_scene *scene, uint32_t overlays, float blend,
                     buffer *room);

#endif
