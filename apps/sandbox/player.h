/* The player's hold on the scene's first character. What the player leaves alone, the timeline has.
 */
#ifndef SANDBOX_PLAYER_H
#define SANDBOX_PLAYER_H

#include "plumb/scene.h"
#include "sandbox/input.h"

/* All zeros at first. */
typedef struct player {
    bool steering, jumping, climbing; /* the player holds these controls */
    bool reaching;                    /* the grab button is down, and has caught nothing yet */
} player;

typedef enum player_stance { PLAYER_FREE, PLAYER_NEAR_ROPE, PLAYER_ON_ROPE } player_stance;

/* Once a frame, between steps. `view` is the rotation that moving is relative to. */
void player_steer(player *hero, plumb_scene *scene, const controls *asked, plumb_quat view);

player_stance player_stance_in(const plumb_scene *scene);

#endif
