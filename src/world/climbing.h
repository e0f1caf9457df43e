/* Characters on ropes: where the two subjects meet. A grip knows its character, and a character
 * knows of its rope only while it moves. */
#ifndef PL_WORLD_CLIMBING_H
#define PL_WORLD_CLIMBING_H

#include "world/world.h"

plumb_status pl_find_character(plumb_world *world, plumb_character_id id,
                               pl_character **out_character);

/* The stages before and after the characters move. */
void pl_climbers_feel_ropes(plumb_world *world);
void pl_climbers_work_ropes(plumb_world *world);

/* Lets go of the rope that a character holds, if there is one. */
void pl_climber_release(plumb_world *world, plumb_character_id character);

#endif
