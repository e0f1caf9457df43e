/* The mouse as a hand: it takes hold of any rope with a tracked grip, and leads it about. */
#ifndef SANDBOX_HAND_H
#define SANDBOX_HAND_H

#include "editor/picking.h"
#include "plumb/anchor.h"

typedef struct hand_input {
    pixel at;
    bool is_inside;        /* the scene, and not over a panel */
    bool pressed, is_down; /* the button that grabs */
    bool stays_level;      /* it moves across gravity, and not across the screen */
    bool cuts;
    float push; /* notches of the wheel, away from the eye */
} hand_input;

/* All zeros holds nothing. Zero it when the scene's world is replaced. */
typedef struct hand {
    plumb_grip_id grip;
    plumb_vec3 wish; /* where the mouse wants it; it goes there at an arm's speed */
    bool is_near_rope;
    rope_pick near;
} hand;

/* Once a frame, between steps. Returns whether it holds a rope. */
bool hand_update(hand *mouse, plumb_scene *scene, const lens *camera, const hand_input *asked);
/* Before each step. */
void hand_step(hand *mouse, plumb_scene *scene);
void hand_let_go(hand *mouse, plumb_scene *scene);

/* False while it holds nothing. */
bool hand_read(const hand *mouse, const plumb_scene *scene, plumb_grip_info *out_info);

#endif
