/* The checks that the calls on ropes, and on their anchors, begin with. */
#ifndef PL_WORLD_ROPE_API_H
#define PL_WORLD_ROPE_API_H

#include "world/world.h"

plumb_status pl_check_place(plumb_error *error, const char *field, const plumb_vec3 *value);

/* To change it, and to read it into a caller's array. */
plumb_status pl_find_rope(plumb_world *world, plumb_rope_id id, pl_rope **out_rope);
plumb_status pl_find_rope_to_list(const plumb_world *world, plumb_rope_id id, const void *items,
                                  uint32_t capacity, const uint32_t *total,
                                  const pl_rope **out_rope);

#endif
