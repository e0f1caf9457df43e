/* Hands what is in a scene to the renderer, frame after frame. */
#ifndef SANDBOX_STAGE_H
#define SANDBOX_STAGE_H

#include "sandbox/overlay.h"
#include "sandbox/rigging.h"

typedef struct stage {
    const plumb_scene *scene;
    renderer *painter;
    buffer pieces;  /* model_piece; bodies that look alike share theirs */
    buffer outfits; /* for each body, which pieces are its */
    buffer figures; /* for each character */
    rigging ropes;
    buffer overlay_room;
    uint32_t arrow_model, glove_model;
} stage;

enum { PICK_NONE, PICK_BODY, PICK_CHARACTER, PICK_ROPE };

typedef struct stage_pick {
    uint32_t kind;  /* PICK_... */
    uint32_t index; /* in the scene's list of that kind */
} stage_pick;

typedef struct stage_frame {
    float blend;                  /* from 0, before the last step, to 1, after it */
    float seconds;                /* since the last frame; infinity for a first one */
    uint32_t overlays;            /* see overlay.h */
    stage_pick selected, hovered; /* these glow */
} stage_frame;

/* Gives the renderer its models. Close the stage whether or not this succeeds. */
plumb_status stage_open(stage *out, const plumb_scene *scene, renderer *painter,
                        plumb_error *error);
void stage_close(stage *set);

/* Queues a frame, between steps. The scene may then move on while the renderer draws it. */
plumb_status stage_queue(stage *set, const render_view *view, stage_frame frame,
                         plumb_error *error);

#endif
